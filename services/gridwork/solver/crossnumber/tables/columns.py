"""Exact arithmetic on arrays: int64 where that cannot overflow, and Python's integers elsewhere."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from gridwork.solver.crossnumber.algebra.terms import INT64_SAFE

# A one-dimensional array. NumPy's own types cannot follow arithmetic on arrays of either kind.
Column = Any

_SORTED_QUICKLY = 1500


def column_of(values: Iterable[int]) -> Column:
    listed = list(values)
    fits = not listed or (min(listed) > -INT64_SAFE and max(listed) < INT64_SAFE)
    return np.array(listed, dtype=np.int64 if fits else object)


def counting(first: int, last: int) -> Column:
    if first > -INT64_SAFE and last < INT64_SAFE:
        return np.arange(first, last + 1, dtype=np.int64)
    return column_of(range(first, last + 1))


def magnitude(column: Column) -> int:
    return max(int(column.max()), -int(column.min())) if len(column) else 0


def wide(column: Column) -> Column:
    return column if column.dtype == object else column.astype(object)


def compact(column: Column) -> Column:
    if column.dtype == object and magnitude(column) < INT64_SAFE:
        return column.astype(np.int64)
    return column


def added(a: Column, b: Column) -> Column:
    fits = magnitude(a) + magnitude(b) < INT64_SAFE
    return a + b if fits else compact(wide(a) + wide(b))


def multiplied(a: Column, b: Column) -> Column:
    fits = magnitude(a) * magnitude(b) < INT64_SAFE
    return compact(a * b) if fits else wide(a) * wide(b)


def distinct(column: Column) -> Column:
    """The different values, rising."""
    if len(column) < 2:
        return column
    if len(column) > _SORTED_QUICKLY and column.dtype != object:
        low = column.min()
        if (span := int(column.max()) - int(low)) < 2 * len(column):
            is_there = np.zeros(span + 1, dtype=bool)
            is_there[column - low] = True
            return np.flatnonzero(is_there) + low
    ordered = np.sort(column)
    keep = np.empty(len(ordered), dtype=bool)
    keep[0] = True
    keep[1:] = ordered[1:] != ordered[:-1]
    return ordered[keep]


def among(column: Column, table: Column) -> Column:
    """Which of the values are in a rising table."""
    if len(table) < 2:
        return column == table[0] if len(table) else np.zeros(len(column), dtype=bool)
    if column.dtype != table.dtype:
        column, table = wide(column), wide(table)
    return table.take(table.searchsorted(column), mode="clip") == column


def digit_at(column: Column, place: int) -> Column:
    """The digits at a place, counted from 0 on the right."""
    if column.dtype == object:
        return (column // 10**place % 10).astype(np.int64)
    if place > 18:
        return np.zeros(len(column), dtype=np.int64)
    # NumPy divides by a constant much faster than it takes a remainder.
    shifted = column // 10**place if place else column
    return shifted - shifted // 10 * 10


def spread(column: Column, count: int) -> Column:
    """A column of one value stands for that value in every row."""
    return column if len(column) == count else column.repeat(count)


def fanned(counts: Column) -> tuple[Column, Column]:
    """For runs of these lengths: the run of each item, and its position in the run."""
    runs = np.arange(len(counts)).repeat(counts)
    return runs, np.arange(len(runs)) - (counts.cumsum() - counts)[runs]
