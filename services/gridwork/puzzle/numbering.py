"""The entries and numbers that a grid's blocks and bars imply."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import accumulate, compress
from typing import NamedTuple

from gridwork.puzzle.memo import picked
from gridwork.v1.crossword_pb2 import (
    DIRECTION_ACROSS,
    DIRECTION_DOWN,
    Cell,
    Direction,
    Entry,
    Grid,
)

DIRECTIONS = (DIRECTION_ACROSS, DIRECTION_DOWN)
# A light starts across (1), down (2), or down from where one starts across (3).
_IS_DOWN = bytes.maketrans(b"\1\2\3", b"\0\1\1")
_TAKES_A_NUMBER = bytes.maketrans(b"\1\2\3", b"\1\1\0")


class Light(NamedTuple):
    """A run of two or more cells, left to right or top to bottom."""

    number: int
    direction: Direction.ValueType
    cells: range


class Runs(NamedTuple):
    """A grid's lights as parallel lists, in the order of their numbers, across before down."""

    numbers: list[int]
    # 1 for a light that runs down.
    downs: bytes
    # Each light's first cell, and how many follow it.
    starts: list[int]
    joins: bytes
    # The cells that have numbers.
    numbered: list[int]
    width: int

    @property
    def paths(self) -> list[range]:
        steps = picked((1, self.width), self.downs)
        return [
            range(start, start + more * step + 1, step)
            for start, more, step in zip(self.starts, self.joins, steps, strict=True)
        ]


@lru_cache(maxsize=8)
def _each_twice(size: int) -> list[int]:
    return sorted([*range(size)] * 2)


def _starts_and_joins(joined: int, shift: int) -> tuple[int, int]:
    """The cells that start lights; and in each, how many cells follow it."""
    starts = reaching = joined & ~(joined << shift)
    joins = 0
    while reaching:
        joins += reaching
        joined >>= shift
        reaching &= joined
    return starts, joins


def find_runs(
    width: int, is_light: bytes, bars_right: Collection[int] = (), bars_below: Collection[int] = ()
) -> Runs:
    """Bulk conversion lives here, so no step is a loop in Python over the cells or the lights.

    A light has 255 cells at most, as in any valid grid.
    """
    size = len(is_light)
    # A byte for each cell, so that one shift lines every cell up with its neighbour.
    cells = int.from_bytes(is_light, "little")
    joins_right = bytearray((cells & cells >> 8).to_bytes(size, "little"))
    joins_below = bytearray((cells & cells >> 8 * width).to_bytes(size, "little"))
    joins_right[width - 1 :: width] = bytes(size // width)
    for index in bars_right:
        joins_right[index] = 0
    for index in bars_below:
        joins_below[index] = 0
    across, across_joins = _starts_and_joins(int.from_bytes(joins_right, "little"), 8)
    down, down_joins = _starts_and_joins(int.from_bytes(joins_below, "little"), 8 * width)

    # Two bytes for each cell: of the lights that start there across, and down.
    joins, kinds = bytearray(2 * size), bytearray(2 * size)
    joins[::2] = across_joins.to_bytes(size, "little")
    joins[1::2] = down_joins.to_bytes(size, "little")
    kinds[::2] = across.to_bytes(size, "little")
    kinds[1::2] = (2 * down + (down & across)).to_bytes(size, "little")
    return Runs(
        list(accumulate(kinds.translate(_TAKES_A_NUMBER, b"\0"))),
        bytes(kinds.translate(_IS_DOWN, b"\0")),
        list(compress(_each_twice(size), joins)),
        bytes(joins.translate(None, b"\0")),
        list(compress(range(size), (across | down).to_bytes(size, "little"))),
        width,
    )


def lights_of(runs: Runs) -> list[Light]:
    return list(map(Light, runs.numbers, map(DIRECTIONS.__getitem__, runs.downs), runs.paths))


def find_lights(
    width: int,
    is_light: Sequence[bool],
    bars_right: Collection[int] = (),
    bars_below: Collection[int] = (),
) -> list[Light]:
    """The lights of a grid in the order of their numbers, across before down."""
    return lights_of(find_runs(width, bytes(is_light), bars_right, bars_below))


def grid_lights(grid: Grid) -> list[Light]:
    cells = list(grid.cells)
    return find_lights(
        grid.width,
        [cell.kind == Cell.KIND_UNSPECIFIED for cell in cells],
        [index for index, cell in enumerate(cells) if cell.bar_right],
        [index for index, cell in enumerate(cells) if cell.bar_below],
    )


def number_grid(grid: Grid) -> list[Entry]:
    """Labels the cells in the usual way. Returns the entries by number, across before down."""
    entries = []
    for number, direction, cells in grid_lights(grid):
        grid.cells[cells[0]].label = label = str(number)
        entries.append(Entry(cells=cells, label=label, direction=direction))
    return entries


def connected_areas(width: int, is_light: Sequence[bool]) -> list[list[int]]:
    """The light cells, in groups that share no side."""
    unseen = {index for index, light in enumerate(is_light) if light}
    areas = []
    for first in sorted(unseen):
        if first in unseen:
            unseen.remove(first)
            areas.append(area := [first])
            for cell in area:
                beside = unseen.intersection(neighbours(width, cell))
                unseen -= beside
                area += sorted(beside)
    return areas


def neighbours(width: int, cell: int) -> list[int]:
    """Those above and below may be outside the grid."""
    left, right = [cell - 1] * (cell % width > 0), [cell + 1] * (cell % width < width - 1)
    return [cell - width, *left, *right, cell + width]


def images(row: int, column: int, width: int, height: int) -> dict[str, tuple[int, int]]:
    """The row and column that match a cell's, under each symmetry that a grid may have."""
    bottom, right = height - 1, width - 1
    return {
        "half-turn": (bottom - row, right - column),
        "left-right": (row, right - column),
        "top-bottom": (bottom - row, column),
        "diagonal": (column, row),
        "antidiagonal": (right - column, bottom - row),
    }
