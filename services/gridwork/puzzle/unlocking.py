"""Unscrambling a solution that Across Lite has locked with a four-digit key."""

import math
import re
from collections.abc import Callable, Sequence
from string import ascii_uppercase

from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.puzzle.ordinary import BLOCK, lay_out, ordinary_layout
from gridwork.puzzle.scramble import checksum, lights_by_column
from gridwork.v1.crossword_pb2 import Crossword, Grid

# Trying every key on this many letters takes about 100 MB.
MAX_SEARCHED_LETTERS = 2500

_ALPHABET = ascii_uppercase.encode()
_SHIFTED_BACK = [bytes.maketrans(_ALPHABET[n:] + _ALPHABET[:n], _ALPHABET) for n in range(10)]
# By rank in English. A wrong key that fits the checksum gives letters of any rank.
_RARITY = {letter: math.log(rank + 4) for rank, letter in enumerate(b"EATSROINLDCMPHUGBYFWKVXZJQ")}

# A grid's letters in the order of the scramble, and a way to replace them.
_Letters = tuple[str, Callable[[str], None]]


def _unscramble(letters: bytes, key: Sequence[int]) -> bytes:
    for digit in reversed(key):
        half = len(letters) // 2 * 2
        letters = letters[1::2] + letters[:half:2] + letters[half:]
        cut = max(0, len(letters) - digit)
        shifted = bytearray(letters[cut:] + letters[:cut])
        for position, amount in enumerate(key):
            shifted[position::4] = shifted[position::4].translate(_SHIFTED_BACK[amount])
        letters = bytes(shifted)
    return letters


def _likely_keys(locked: bytes, wanted: int) -> list[str]:
    """The keys that give the wanted checksum: `_unscramble`, with every key at once."""
    import numpy as np

    size = len(locked)
    keys = np.indices((10,) * 4, np.uint8).reshape(4, -1)
    # A row for each letter, and a column for each key.
    letters = np.repeat((np.frombuffer(locked, np.uint8) - 65)[:, None], 10_000, axis=1)
    shifts = (26 - keys)[np.arange(size) % 4]
    half = size // 2 * 2
    order = np.r_[1:size:2, 0:half:2, half:size]
    for position in reversed(range(4)):
        by_digit = letters.reshape(size, 10**position, 10, -1)
        for digit in range(10):
            by_digit[:, :, digit] = by_digit[np.roll(order, -max(0, size - digit)), :, digit]
        letters += shifts
        letters = np.minimum(letters, letters - np.uint8(26))
    sums = np.zeros(10_000, np.uint16)
    for row in letters:
        sums = (sums >> 1 | sums << 15) + row + np.uint16(65)
    return [f"{number:04}" for number in np.flatnonzero(sums == wanted & 0xFFFF)]


def _letters_of_cells(grid: Grid) -> _Letters:
    cells = [grid.cells[index] for index in lights_by_column(grid)]

    def write(letters: str) -> None:
        for cell, letter in zip(cells, letters, strict=True):
            if len(cell.solution) > 1:
                cell.short_solution = "" if letter == cell.solution[0] else letter
            else:
                cell.solution, cell.short_solution = letter, ""

    return "".join([(cell.short_solution or cell.solution or "?")[0] for cell in cells]), write


def _sketched_letters(crossword: Crossword) -> _Letters | None:
    """The same in a third of the time, for a grid of just letters and blocks."""
    layout, _ = ordinary_layout(crossword) or (None, None)
    if layout is None or layout.odd:
        return None
    width, height = crossword.grid.width, crossword.grid.height
    columns = "".join([layout.sketch[column::width] for column in range(width)])

    def write(letters: str) -> None:
        filled = BLOCK.join(["%c" * len(run) for run in columns.split(BLOCK)]) % tuple(letters)
        sketch = "".join([filled[row::height] for row in range(height)])
        crossword.ClearField("grid")
        crossword.ClearField("entries")
        crossword.MergeFromString(lay_out(width, sketch, layout.circles).wire)

    return columns.replace(BLOCK, ""), write


def unlock(crossword: Crossword, key: str = "") -> str:
    """Unscrambles the solution, and returns its key.

    With no key given it tries them all, and returns nothing if none fits.
    """
    if key and not re.fullmatch("[0-9]{4}", key):
        raise InvalidInputError("a key has four digits", place="unlock_key", reason="BAD_KEY")
    locked, write = _sketched_letters(crossword) or _letters_of_cells(crossword.grid)
    if not key and len(locked) > MAX_SEARCHED_LETTERS:
        raise FailedPreconditionError(
            "the grid is too large to search: give its key", reason="LOCKED"
        )
    fitting, wanted = {}, crossword.scramble.checksum
    if re.fullmatch("[A-Z]+", locked):
        for candidate in [key] if key else _likely_keys(locked.encode(), wanted):
            letters = _unscramble(locked.encode(), list(map(int, candidate)))
            if checksum(letters) == wanted:
                fitting[candidate] = letters
    if not fitting and key:
        raise InvalidInputError(f"the key {key} does not unlock the solution", reason="BAD_KEY")
    if not fitting:
        return ""
    key = key or min(fitting, key=lambda found: sum(map(_RARITY.__getitem__, fitting[found])))
    write(fitting[key].decode())
    crossword.ClearField("scramble")
    return key
