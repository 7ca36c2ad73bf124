"""Figurate numbers and sequences."""

import math
from collections.abc import Callable

from gridwork.xnum.budget import check_at_most, check_bits
from gridwork.xnum.maths.function import function


def first_index_from(nth: Callable[[int], int], value: int) -> int:
    """The least k from 0 for which the rising sequence `nth` is at least `value`."""
    low, high = 0, 1
    while nth(high) < value:
        low, high = high + 1, 2 * high
    while low < high:
        middle = (low + high) // 2
        if nth(middle) < value:
            low = middle + 1
        else:
            high = middle
    return low


def _occurs(nth: Callable[[int], int], n: int) -> bool:
    check_at_most(n.bit_length(), 4096, "the number of bits to look for in a sequence")
    return nth(first_index_from(nth, n)) == n


@function(least=0)
def nth_polygonal(k: int, sides: int) -> int:
    """The k-th polygonal number with that many sides: 1 is the first."""
    check_bits(2 * k.bit_length() + sides.bit_length())
    return ((sides - 2) * k * k - (sides - 4) * k) // 2


@function(least=1)
def polygonal(n: int, sides: int) -> bool:
    """n is a polygonal number with that many sides, 3 or more."""
    if sides < 3:
        return False
    k = (math.isqrt(8 * (sides - 2) * n + (sides - 4) ** 2) + sides - 4) // (2 * sides - 4)
    return nth_polygonal(k, sides) == n


@function(least=1, nth=lambda k: (k + 1) * (k + 2) // 2)
def triangular(n: int) -> bool:
    """n is one of 1, 3, 6, 10, ..."""
    return polygonal(n, 3)


@function(least=1, nth=lambda k: (k + 1) * (3 * k + 2) // 2)
def pentagonal(n: int) -> bool:
    """n is one of 1, 5, 12, 22, ..."""
    return polygonal(n, 5)


@function(least=1, nth=lambda k: (k + 1) * (2 * k + 1))
def hexagonal(n: int) -> bool:
    """n is one of 1, 6, 15, 28, ..."""
    return polygonal(n, 6)


def _tetrahedral(k: int) -> int:
    return (k + 1) * (k + 2) * (k + 3) // 6


@function(least=1, cost=5, nth=_tetrahedral)
def tetrahedral(n: int) -> bool:
    """n is one of 1, 4, 10, 20, ..."""
    return _occurs(_tetrahedral, n)


def _pyramidal(k: int) -> int:
    return (k + 1) * (k + 2) * (2 * k + 3) // 6


@function(least=1, cost=5, nth=_pyramidal)
def pyramidal(n: int) -> bool:
    """n is a sum of the first squares: one of 1, 5, 14, 30, ..."""
    return _occurs(_pyramidal, n)


def _fibonacci_pair(k: int) -> tuple[int, int]:
    check_bits(k)
    a, b = 0, 1
    for bit in f"{k:b}":
        a, b = a * (2 * b - a), a * a + b * b
        if bit == "1":
            a, b = b, a + b
    return a, b


@function(least=0, cost=2)
def nth_fibonacci(k: int) -> int:
    """The k-th Fibonacci number: the first two are 1 and 1."""
    return _fibonacci_pair(k)[0]


@function(least=1, nth=lambda k: nth_fibonacci(k + 2))
def fibonacci(n: int) -> bool:
    """n is one of 1, 2, 3, 5, 8, ..."""
    return any(math.isqrt(m) ** 2 == m for m in (5 * n * n + 4, 5 * n * n - 4))


@function(least=0, cost=2)
def nth_lucas(k: int) -> int:
    """The k-th Lucas number: 2 for k = 0, then 1, 3, 4, 7, ..."""
    a, b = _fibonacci_pair(k)
    return 2 * b - a


def _lucas(k: int) -> int:
    return k + 1 if k < 2 else nth_lucas(k)


@function(least=1, cost=10, nth=_lucas)
def lucas(n: int) -> bool:
    """n is one of 1, 2, 3, 4, 7, 11, ..."""
    return _occurs(_lucas, n)


@function(least=0, cost=2)
def nth_catalan(k: int) -> int:
    """The k-th Catalan number: 1 for k = 0, then 1, 2, 5, 14, ..."""
    check_at_most(k, 10_000, "k")
    return math.comb(2 * k, k) // (k + 1)


@function(least=1, cost=10, nth=lambda k: nth_catalan(k + 1))
def catalan(n: int) -> bool:
    """n is one of 1, 2, 5, 14, 42, ..."""
    return _occurs(lambda k: nth_catalan(k + 1), n)


@function(least=1, cost=15)
def collatz_steps(n: int) -> int:
    """How many steps of halving, or tripling and adding 1, take n to 1."""
    check_at_most(n.bit_length(), 4096, "the number of bits of n")
    steps = 0
    while n > 1:
        n, steps = 3 * n + 1 if n % 2 else n // 2, steps + 1
    return steps
