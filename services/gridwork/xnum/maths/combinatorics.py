"""Combinatorics."""

import math
from functools import cache
from itertools import count as counting

from gridwork.xnum.budget import check_at_most, check_bits
from gridwork.xnum.maths.function import Integers, function
from gridwork.xnum.maths.sequences import first_index_from
from gridwork.xnum.values import NumberSet, items_of, mismatch

_MAX_SUM = 100_000_000
# Bits shifted in all, which is a few seconds' work.
_MAX_SHIFTED = 10**11

Shape = frozenset[tuple[int, int]]


@function(least=0, cost=2)
def factorial(n: int) -> int:
    """n!"""
    check_at_most(n, 20_000, "a factorial's argument")
    return math.factorial(n)


@function(least=0)
def binomial(n: int, k: int) -> int:
    """The number of ways to choose k of n things."""
    if not 0 <= k <= n:
        return 0
    check_bits(min(n, min(k, n - k) * n.bit_length()) * 4)
    return math.comb(n, k)


@function(least=2, cost=30)
def pascal_count(n: int) -> int:
    """How many times n occurs in Pascal's triangle."""
    check_at_most(n.bit_length(), 256, "the number of bits of n")
    total = 1 if n == 2 else 2
    for k in counting(2):
        if math.comb(2 * k, k) > n:
            break
        past = first_index_from(lambda row, k=k: math.comb(2 * k + row, k), n)  # type: ignore[misc]
        if math.comb(2 * k + past, k) == n:
            total += 2 if past else 1
    return total


@cache
def _partition_counts(bits: int) -> list[int]:
    ways = [1]
    for n in range(1, 1 << bits):
        total = 0
        for k in range(1, math.isqrt(n) + 2):
            for pentagon in (k * (3 * k - 1) // 2, k * (3 * k + 1) // 2):
                if pentagon <= n:
                    total += ways[n - pentagon] if k % 2 else -ways[n - pentagon]
        ways.append(total)
    return ways


@function(least=0, cost=2)
def partitions(n: int) -> int:
    """The number of ways to write n as a sum of positive numbers, in any order."""
    check_at_most(n, 10_000, "n")
    return _partition_counts(n.bit_length())[n]


@function(least=0, cost=5)
def derangements(n: int) -> int:
    """The number of orders of n things that leave none in its place."""
    check_at_most(n, 10_000, "n")
    ways = 1
    for k in range(1, n + 1):
        ways = k * ways + (-1) ** k
    return ways


def _at_origin(cells: list[tuple[int, int]]) -> Shape:
    left, top = min(x for x, _ in cells), min(y for _, y in cells)
    return frozenset((x - left, y - top) for x, y in cells)


@cache
def _fixed_polyominoes(n: int) -> set[Shape]:
    if n == 1:
        return {frozenset({(0, 0)})}
    return {
        _at_origin([*shape, cell])
        for shape in _fixed_polyominoes(n - 1)
        for x, y in shape
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
        if cell not in shape
    }


@function(least=1, cost=1000)
def polyominoes(n: int, kind: str = "free") -> int:
    """The number of shapes of n squares; kind is `"free"`, `"one-sided"` or `"fixed"`."""
    if kind not in ("free", "one-sided", "fixed"):
        raise mismatch('the kinds of polyomino are "free", "one-sided" and "fixed"')
    check_at_most(n, 10, "the size of a polyomino")
    shapes, total = set(_fixed_polyominoes(n)), 0
    while shapes:
        shape, total = shapes.pop(), total + 1
        for _ in range(0 if kind == "fixed" else 4):
            shape = _at_origin([(y, -x) for x, y in shape])
            shapes.discard(shape)
            if kind == "free":
                shapes.discard(_at_origin([(y, x) for x, y in shape]))
    return total


def _terms(numbers: Integers, limit: int, rounds: int = 1) -> list[int] | None:
    if limit < 0 or rounds < 0 or any(number < 0 for number in numbers):
        return None
    check_at_most(limit, _MAX_SUM, "the limit of a list of sums")
    terms = [number for number in numbers if number <= limit]
    work = (len(terms) + 1) * rounds * (limit + 10_000)
    check_at_most(work, _MAX_SHIFTED, "the limit times the number of terms")
    return terms


@function(cost=1000)
def subset_sums(numbers: Integers, limit: int) -> NumberSet | None:
    """The totals up to limit that can be made with each of the numbers used at most once."""
    if (terms := _terms(numbers, limit)) is None:
        return None
    totals, within = 1, (2 << limit) - 1
    for term in terms:
        totals |= (totals << term) & within
    return NumberSet(totals)


@function(cost=1000)
def sums_of(numbers: Integers, count: int, limit: int) -> NumberSet | None:
    """The totals up to limit of exactly count of the numbers, repeats allowed."""
    if (terms := _terms(numbers, limit, count)) is None:
        return None
    totals, within = 1, (2 << limit) - 1
    terms.sort()
    for _ in range(count):
        gaps = within
        for term in terms:
            if gaps.bit_length() <= term:
                break
            gaps ^= gaps & totals << term
        totals = within ^ gaps
    return NumberSet(totals)


@function(cost=1000)
def missing(numbers: object, limit: int) -> NumberSet:
    """The numbers from 1 to limit that are not in the list."""
    check_at_most(limit, _MAX_SUM, "the limit")
    limit = max(limit, 0)
    if not isinstance(numbers, NumberSet):
        flags = bytearray(limit // 8 + 1)
        for number in items_of(numbers):
            if isinstance(number, int) and 0 <= number <= limit:
                flags[number >> 3] |= 1 << number % 8
        numbers = NumberSet(int.from_bytes(flags, "little"))
    return NumberSet(((2 << limit) - 2) & ~numbers.bits)
