"""Unscrambling a solution that Across Lite has locked with a four-digit key."""

import math
import re
from collections.abc import Sequence
from string import ascii_uppercase

from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.puzzle.scramble import checksum, lights_by_column
from gridwork.v1.crossword_pb2 import Crossword

# Trying every key on this many letters takes a few seconds.
MAX_SEARCHED_LETTERS = 2500

_ALPHABET = ascii_uppercase.encode()
_SHIFTED_BACK = [bytes.maketrans(_ALPHABET[n:] + _ALPHABET[:n], _ALPHABET) for n in range(10)]
# By rank in English. A wrong key that fits the checksum gives letters of any rank.
_RARITY = {letter: math.log(rank + 4) for rank, letter in enumerate(b"EATSROINLDCMPHUGBYFWKVXZJQ")}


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


def unlock(crossword: Crossword, key: str = "") -> str:
    """Unscrambles the solution, and returns its key. With no key given, it tries them all."""
    if key and not re.fullmatch("[0-9]{4}", key):
        raise InvalidInputError("a key has four digits", place="unlock_key", reason="BAD_KEY")
    cells = [crossword.grid.cells[index] for index in lights_by_column(crossword.grid)]
    locked = "".join((cell.short_solution or cell.solution or "?")[0] for cell in cells)
    if not re.fullmatch("[A-Z]+", locked):
        raise FailedPreconditionError("the scrambled solution is not all A to Z", reason="LOCKED")
    if not key and len(locked) > MAX_SEARCHED_LETTERS:
        raise FailedPreconditionError(
            "the grid is too large to search: give its key", reason="LOCKED"
        )
    fitting = {}
    for candidate in [key] if key else (f"{number:04}" for number in range(10_000)):
        letters = _unscramble(locked.encode(), list(map(int, candidate)))
        if checksum(letters) == crossword.scramble.checksum:
            fitting[candidate] = letters
    if not fitting and key:
        raise InvalidInputError(f"the key {key} does not unlock the solution", reason="BAD_KEY")
    if not fitting:
        raise FailedPreconditionError("no key unlocks the scrambled solution", reason="LOCKED")
    key = min(fitting, key=lambda found: sum(map(_RARITY.__getitem__, fitting[found])))
    for cell, letter in zip(cells, fitting[key].decode(), strict=True):
        if len(cell.solution) > 1:
            cell.short_solution = "" if letter == cell.solution[0] else letter
        else:
            cell.solution, cell.short_solution = letter, ""
    crossword.ClearField("scramble")
    return key
