"""The bytes of a .puz file, as its reader and writer both see them."""

import struct
from collections.abc import Sequence
from typing import NamedTuple

from gridwork.puzzle.scramble import checksum

MAGIC = b"ACROSS&DOWN\0"
HEADER = struct.Struct("<H12sH8s4s2sH12sBBHHH")
SECTION = struct.Struct("<4sHH")

NORMAL, DIAGRAMLESS = 0x0001, 0x0401
SOLVED, UNSOLVED, SCRAMBLED = 0, 2, 4
PENCILLED, WAS_WRONG, WRONG, REVEALED, CIRCLED = 0x08, 0x10, 0x20, 0x40, 0x80

WAS_WRONG_KEY = "puz:was-wrong"
SECTION_KEY = "puz:section:"

# In the solution, the letter of a cell whose solution is not known.
UNKNOWN = " "
# The letter of each byte of a grid, in any version. Python leaves five of the code page's out.
WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))
_GRID_LETTERS = set(WINDOWS_1252[0x21:]) - set(".:\x7f")


class Header(NamedTuple):
    file_checksum: int
    magic: bytes
    shape_checksum: int
    masked_checksums: bytes
    version: bytes
    reserved: bytes
    scramble_checksum: int
    more_reserved: bytes
    width: int
    height: int
    clue_count: int
    kind: int
    state: int


def grid_letter(solution: str, *, ascii_only: bool = False) -> str:
    """The byte that stands for a solution in the grid. The rest is in the rebus table."""
    letter = solution[0]
    return letter if letter in _GRID_LETTERS and (letter.isascii() or not ascii_only) else "X"


def checked_text(header: Header, strings: Sequence[bytes]) -> bytes:
    """The part of (title, author, copyright, clues..., notes) that the checksums cover."""
    notes = strings[-1] if header.version[:3] >= b"1.3" else b""
    heads = b"".join([text + b"\0" for text in strings[:3] if text])
    return heads + b"".join(strings[3:-1]) + (notes and notes + b"\0")


def shape_checksum(header: Header) -> int:
    return checksum(HEADER.pack(*header)[-8:])


def with_checksums(header: Header, solution: bytes, fill: bytes, text: bytes) -> Header:
    shape = shape_checksum(header)
    sums = [shape, checksum(solution), checksum(fill), checksum(text)]
    halves = [total & 0xFF for total in sums] + [total >> 8 for total in sums]
    return header._replace(
        file_checksum=checksum(solution + fill + text, shape),
        shape_checksum=shape,
        masked_checksums=bytes(a ^ b for a, b in zip(b"ICHEATED", halves, strict=True)),
    )
