"""Arithmetic."""

import math
from fractions import Fraction

from gridwork.xnum.budget import check_bits
from gridwork.xnum.maths.function import Integers, function
from gridwork.xnum.values import Number


@function()
def abs_(x: Number) -> Number:
    """x without its sign."""
    return -x if x < 0 else x


@function()
def floor(x: Number) -> int:
    """x rounded down."""
    return math.floor(x)


@function()
def ceil(x: Number) -> int:
    """x rounded up."""
    return math.ceil(x)


@function()
def round_(x: Number) -> int:
    """The nearest whole number; a half goes up."""
    return math.floor(x + Fraction(1, 2))


@function()
def integer(x: Number) -> bool:
    """x is a whole number."""
    return isinstance(x, int)


@function()
def numerator(x: Number) -> int:
    """The top of x in lowest terms."""
    return x.numerator


@function()
def denominator(x: Number) -> int:
    """The bottom of x in lowest terms."""
    return x.denominator


@function()
def even(n: int) -> bool:
    """n is even."""
    return n % 2 == 0


@function()
def odd(n: int) -> bool:
    """n is odd."""
    return n % 2 == 1


@function()
def multiple_of(n: int, m: int) -> bool:
    """m is not 0, and n is m times a whole number."""
    return m != 0 and n % m == 0


@function()
def divides(m: int, n: int) -> bool:
    """m is a factor of n: the same as multiple_of(n, m)."""
    return multiple_of(n, m)


@function(spreads=True)
def gcd(numbers: Integers) -> int:
    """The greatest common divisor."""
    return math.gcd(*numbers)


@function(spreads=True)
def lcm(numbers: Integers) -> int:
    """The least common multiple."""
    multiple = 1
    for number in numbers:
        multiple = math.lcm(multiple, number)
        check_bits(multiple.bit_length())
    return multiple


@function()
def coprime(a: int, b: int) -> bool:
    """a and b have no common factor above 1."""
    return math.gcd(a, b) == 1
