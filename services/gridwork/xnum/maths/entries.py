"""Entries."""

from gridwork.xnum.maths.function import Integers, function
from gridwork.xnum.values import EntryValue, decimal


@function()
def clue_number(entry: EntryValue) -> int:
    """The number in an entry's name: 12 for 12A."""
    return entry.light.number


@function()
def direction(entry: EntryValue) -> str:
    """`"A"` or `"D"`."""
    return entry.light.direction


@function()
def cells(entry: EntryValue) -> Integers:
    """The digits in an entry's cells, leading zeros included."""
    return tuple(map(int, decimal(entry).zfill(len(entry.light.cells))))


@function()
def cell_count(entry: EntryValue) -> int:
    """The number of an entry's cells."""
    return len(entry.light.cells)


@function()
def crosses(entry: EntryValue, other: EntryValue) -> bool:
    """They are two entries that share a cell."""
    return entry.light != other.light and not set(entry.light.cells).isdisjoint(other.light.cells)
