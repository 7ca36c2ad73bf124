"""The language's functions, by topic. Each module adds its own to FUNCTIONS."""

from gridwork.xnum.maths import (
    arithmetic,
    bases,
    combinatorics,
    dates,
    digits,
    divisors,
    entries,
    lists,
    powers,
    primes,
    sequences,
    words,
)
from gridwork.xnum.maths.function import FUNCTIONS, Function

TOPICS = (
    arithmetic,
    lists,
    entries,
    digits,
    bases,
    primes,
    divisors,
    powers,
    sequences,
    combinatorics,
    words,
    dates,
)

__all__ = ["FUNCTIONS", "TOPICS", "Function"]
