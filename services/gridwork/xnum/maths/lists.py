"""Lists."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from gridwork.xnum.budget import MAX_ITEMS, check_at_most, check_items
from gridwork.xnum.maths.function import Items, Numbers, Parts, function
from gridwork.xnum.values import (
    ARITHMETIC,
    Number,
    NumberSet,
    Value,
    items_of,
    iterable,
    length_of,
    mismatch,
    simplest,
    truth,
    weight,
)

_MAX_ARRANGED = 10_000


def _ordered(items: Items) -> Parts:
    try:
        return tuple(sorted(items))
    except TypeError:
        raise mismatch("items of different kinds have no order") from None


@function()
def range_(start: int, stop: object = ..., step: int = 1) -> range | None:
    """As in Python: from start up to, but not including, stop. range(n) starts at 0."""
    if stop is ...:
        return range(start)
    return range(start, stop, step) if step and isinstance(stop, int) else None


@function()
def len_(items: object) -> int:
    """The number of items in a list, or of characters in a text."""
    return length_of(iterable(items))


@function()
def any_(conditions: Parts) -> bool:
    """At least one is true."""
    return any(map(truth, conditions))


@function()
def all_(conditions: Parts) -> bool:
    """Every one is true."""
    return all(map(truth, conditions))


@function()
def count(conditions: Parts) -> int:
    """How many are true."""
    return sum(map(truth, conditions))


@function(spreads=True)
def sum_(numbers: Numbers) -> Number:
    """The total."""
    total: Number = 0
    for number in numbers:
        total = simplest(total + number)
    return total


@function(spreads=True)
def product(numbers: Numbers) -> Number:
    """The product."""
    total: Number = 1
    for number in numbers:
        total = ARITHMETIC["*"](total, number)
    return total


@function(spreads=True)
def mean(numbers: Numbers) -> Number | None:
    """The exact average."""
    return simplest(Fraction(sum_(numbers), len(numbers))) if numbers else None


@function(spreads=True)
def median(numbers: Numbers) -> Number | None:
    """The middle value, or the mean of the middle two."""
    return mean(sorted(numbers)[(len(numbers) - 1) // 2 : len(numbers) // 2 + 1])


def _extreme(items: Any, end: int) -> Value:
    if isinstance(items, NumberSet):
        bits = items.bits if end else items.bits & -items.bits
        return bits.bit_length() - 1 if bits else None
    listed = items_of(items)
    return _ordered(listed)[end] if listed and None not in listed else None


@function(spreads=True)
def min_(items: object) -> Value:
    """The least item."""
    return _extreme(items, 0)


@function(spreads=True)
def max_(items: object) -> Value:
    """The greatest item."""
    return _extreme(items, -1)


@function()
def smallest(items: object) -> Value:
    """Like min, but `smallest(n for n in 1.. if ...)` stops at the first n that fits."""
    return _extreme(items, 0)


@function()
def largest(items: object) -> Value:
    """Like max, but `largest(n for n in 1..999 if ...)` works down from the top."""
    return _extreme(items, -1)


@function()
def sorted_(items: Items) -> Parts:
    """The items in rising order."""
    return _ordered(items)


@function()
def reversed_(items: Parts) -> Parts:
    """The items, last first."""
    return items[::-1]


@function()
def unique(items: Items) -> Parts:
    """The different items, in rising order."""
    return _ordered(list(dict.fromkeys(items)))


@function(spreads=True)
def distinct(items: Items) -> bool:
    """No two items are equal."""
    return len(set(items)) == len(items)


@function(spreads=True)
def all_equal(items: Items) -> bool:
    """No two items differ."""
    return len(set(items)) <= 1


@function()
def increasing(numbers: Numbers) -> bool:
    """Each is greater than the one before."""
    return all(a < b for a, b in itertools.pairwise(numbers))


@function()
def decreasing(numbers: Numbers) -> bool:
    """Each is less than the one before."""
    return all(a > b for a, b in itertools.pairwise(numbers))


@function()
def occurrences(items: Parts, item: object) -> int:
    """How many of the items equal item."""
    return items.count(item)


@function()
def frequencies(items: Items) -> Parts:
    """How often each different item occurs, in rising order: [1, 2] for the digits of 707."""
    return tuple(sorted(Counter(items).values()))


def _gathered(lists: Iterable[Parts], count: int, each: int, source: Parts) -> Parts:
    check_items(count * (1 + each * weight(source) // (len(source) + 1)))
    return tuple(lists)


@function()
def windows(items: Parts, size: int) -> Parts | None:
    """Every run of size neighbouring items."""
    if size < 1:
        return None
    starts = range(len(items) - size + 1)
    return _gathered((items[at : at + size] for at in starts), len(starts), size, items)


@function()
def zip_(first: Parts, second: Parts) -> Parts:
    """Pairs of items at the same position, as far as the shorter list goes."""
    pairs = tuple(zip(first, second, strict=False))
    check_items(weight(pairs))
    return pairs


@function()
def enumerate_(items: Parts, start: int = 0) -> Parts:
    """Pairs of a position and its item."""
    return zip_(items_of(range(start, start + len(items))), items)


@function()
def combinations(items: Parts, size: int) -> Parts | None:
    """Every choice of size items, in their order."""
    if not 0 <= size <= len(items):
        return None if size < 0 else ()
    check_at_most(len(items), _MAX_ARRANGED, "the number of items to choose from")
    choices = itertools.combinations(items, size)
    return _gathered(choices, math.comb(len(items), size), size, items)


@function()
def permutations(items: Parts) -> Parts:
    """Every order of the items."""
    orders = math.factorial(len(items)) if len(items) < 20 else MAX_ITEMS
    return _gathered(itertools.permutations(items), orders, len(items), items)
