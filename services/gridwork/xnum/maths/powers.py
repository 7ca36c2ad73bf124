"""Powers and roots."""

import math
from fractions import Fraction

from gridwork.xnum.budget import check_at_most
from gridwork.xnum.maths.function import function
from gridwork.xnum.maths.primes import prime, primes
from gridwork.xnum.values import ARITHMETIC, Number, simplest

_MAX_ROOT_BITS = 4096


@function(least=0, limits=lambda n: (0, math.isqrt(n)))
def isqrt(n: int) -> int:
    """The square root, rounded down."""
    return math.isqrt(n)


@function(least=0)
def sqrt(x: Number) -> Number | None:
    """The exact square root; undefined unless that is a whole number or a fraction."""
    return exact_root(x, 2)


def exact_root(x: Number, k: int) -> Number | None:
    if x < 0:
        return None
    top, bottom = root(x.numerator, k), root(x.denominator, k)
    return None if top is None or bottom is None else simplest(Fraction(top, bottom))


@function(least=0, cost=2)
def iroot(n: int, k: int) -> int | None:
    """The k-th root, rounded down."""
    if k < 1:
        return None
    if k <= 2:
        return n if k == 1 else math.isqrt(n)
    if k >= n.bit_length():
        return min(n, 1)
    check_at_most(n.bit_length(), _MAX_ROOT_BITS, "the number of bits under a root")
    guess = 1 << -(-n.bit_length() // k)
    while (better := ((k - 1) * guess + n // guess ** (k - 1)) // k) < guess:
        guess = better
    return guess


@function(least=0, cost=2)
def root(n: int, k: int) -> int | None:
    """The exact k-th root; undefined unless that is a whole number."""
    found = iroot(n, k)
    return found if found is not None and found**k == n else None


@function(least=0, nth=lambda k: k * k)
def square(n: int) -> bool:
    """n is one of 0, 1, 4, 9, ..."""
    return math.isqrt(n) ** 2 == n


@function(least=0, cost=2, nth=lambda k: k * k * k)
def cube(n: int) -> bool:
    """n is one of 0, 1, 8, 27, ..."""
    return root(n, 3) is not None


@function(least=0, cost=2)
def nth_power(n: int, k: int) -> bool:
    """n is a whole number to the power k."""
    return root(n, k) is not None


@function(least=1)
def power_of(n: int, base: int) -> bool:
    """n is one of 1, base, base², ..., for a positive base."""
    if base < 2:
        return n == base == 1
    return bool(ARITHMETIC["**"](base, round(math.log(n, base))) == n)


@function(least=1, cost=8)
def perfect_power(n: int) -> bool:
    """n is a square, a cube or a higher power."""
    return n == 1 or any(root(n, k) for k in primes(n.bit_length()))


@function(least=2, cost=12)
def prime_power(n: int) -> bool:
    """n is a prime, or a power of one."""
    return any(prime(root(n, k) or 0) for k in range(1, n.bit_length()))


@function(least=0, cost=20)
def sum_of_powers(n: int, count: int, k: int) -> bool:
    """n is the sum of count k-th powers of positive numbers, which may be equal."""
    if count < 1 or k < 1 or n < count:
        return False
    if k == 1:
        return True
    top = iroot(n, k) or 0
    check_at_most(count, 20, "the number of terms")
    check_at_most(math.comb(top + count - 2, count - 1), 5_000_000, "the number of sums to try")

    def splits(rest: int, terms: int, most: int) -> bool:
        if terms == 1:
            return bool(root(rest, k))
        # The greatest term is at least the mean.
        bases = range(max(1, iroot(rest // terms, k) or 0), min(most, iroot(rest, k) or 0) + 1)
        return any(splits(rest - base**k, terms - 1, base) for base in bases)

    return splits(n, count, top)
