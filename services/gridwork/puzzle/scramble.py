"""The checksum by which a full grid is checked against a scrambled solution."""

from collections.abc import Sequence
from operator import lshift

from gridwork.v1.crossword_pb2 import Cell, Grid

_STRETCH = 1024
# Text has about eight doubtful steps in a stretch. With many more, leaping saves nothing.
_MAX_DOUBTS = 48
# Times this, a bit comes round again every 16 steps.
_ROUNDS = sum(1 << shift for shift in range(0, _STRETCH + 16, 16))
_SHIFTS = tuple(range(1, 16))


def checksum(data: bytes, start: int = 0) -> int:
    """The .puz checksum: rotate right by a bit, then add a byte."""
    for at in range(0, len(data), _STRETCH):
        stretch = data[at : at + _STRETCH]
        if len(stretch) > 32 and (leapt := _leap(stretch, start)) is not None:
            start = leapt
        else:
            for byte in stretch:
                start = ((start >> 1 | start << 15) + byte) & 0xFFFF
    return start


def _leap(data: bytes, start: int) -> int | None:
    """The checksum without its steps, which are a seventh of a conversion's time.

    But for the carries that overflow its 16 bits, the sum is linear. So one product gives
    `rotated`, whose bit n is the one that step n rotates, with the sum after the last. A step can
    overflow only if it and the six before it rotate ones, or seven in ASCII. Those few steps are
    looked at one by one.
    """
    size, before = len(data), 7 if data.isascii() else 6
    weighted = sum([int.from_bytes(data[bit::8], "little") << bit for bit in range(8)])
    rotated = (start + 2 * weighted) * _ROUNDS
    steps, done, doubts = (1 << size) - 1, 0, None
    for _ in range(_MAX_DOUBTS):
        if doubts is None:
            # The steps before the first left their bits at the top of `start`.
            ones = (rotated & steps) << before | start >> 16 - before
            ones &= ones >> 1
            ones &= ones >> 2
            doubts = (ones & ones >> before - 3) >> done
        if not doubts:
            return rotated >> size & 0xFFFF
        skipped = (doubts & -doubts).bit_length()
        doubts >>= skipped
        done += skipped
        later = sum(map(lshift, data[done : done + 15], _SHIFTS))
        if ((rotated >> done) - later) & 0xFFFF < data[done - 1]:
            rotated -= _ROUNDS << done + 16
            # What overflows leaves too little for the next six steps to do so.
            done, doubts = done + 6, None
    return None


def lights_by_column(grid: Grid) -> list[int]:
    """The indexes of the lights, down each column in turn: the order of the scramble."""
    cells, width = grid.cells, grid.width
    return [
        index
        for column in range(width)
        for index in range(column, len(cells), width)
        if cells[index].kind == Cell.KIND_UNSPECIFIED
    ]


def scramble_checksum(grid: Grid, fill: Sequence[str]) -> int:
    """What `Scramble.checksum` is if `fill`, a text for each cell, is the solution."""
    letters = "".join([fill[index][:1] for index in lights_by_column(grid)])
    return checksum(letters.upper().encode("cp1252", "replace"))
