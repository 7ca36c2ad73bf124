"""Digits."""

import math
from collections import Counter

from gridwork.xnum.budget import check_at_most, check_bits
from gridwork.xnum.maths.function import Integers, function
from gridwork.xnum.values import decimal

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))


def _digit_bytes(n: int) -> bytes:
    return decimal(n).encode().translate(_DIGIT_VALUES)


@function(least=0)
def digits(n: int, base: int = 10) -> Integers | None:
    """The digits of n, most significant first."""
    if base == 10:
        return tuple(_digit_bytes(n))
    if base < 2:
        return None
    check_at_most(n.bit_length(), 20_000, "the number of bits to write in another base")
    if base == 2:
        return tuple(f"{n:b}".encode().translate(_DIGIT_VALUES))
    found = []
    while n:
        n, digit = divmod(n, base)
        found.append(digit)
    return tuple(reversed(found)) or (0,)


@function()
def from_digits(digits: Integers, base: int = 10) -> int | None:
    """The number with these digits; undefined if one is not a digit of the base."""
    if base < 2 or not all(0 <= digit < base for digit in digits):
        return None
    check_bits(len(digits) * (base - 1).bit_length())
    number = 0
    for digit in digits:
        number = number * base + digit
    return number


@function(least=0, sees=(), limits=lambda n: (1, len(decimal(n))))
def length(n: int) -> int:
    """The number of digits of n."""
    return len(decimal(n))


@function(least=0, sees=("digit_sum",), limits=lambda n: (0, 9 * length(n)))
def digit_sum(n: int) -> int:
    """The sum of the digits."""
    return sum(_digit_bytes(n))


@function(least=0, sees=("digit_product",), limits=lambda n: (0, n))
def digit_product(n: int) -> int:
    """The product of the digits."""
    found = _digit_bytes(n)
    return 0 if 0 in found else math.prod(found)


@function(least=0, sees=("digit_sum",), limits=lambda n: (0, 9))
def digital_root(n: int) -> int:
    """The one digit that is left by taking the digit sum again and again."""
    return n and 1 + (n - 1) % 9


@function(least=0, sees=("digit_product",), limits=lambda n: (0, 4 * length(n) ** 2))
def persistence(n: int) -> int:
    """How many times the digit product must be taken to reach one digit."""
    steps = 0
    while n >= 10:
        n, steps = digit_product(n), steps + 1
    return steps


@function(least=0, limits=lambda n: (0, 9))
def first_digit(n: int) -> int:
    """The leftmost digit."""
    return _digit_bytes(n)[0]


@function(least=0, limits=lambda n: (0, 9))
def last_digit(n: int) -> int:
    """The rightmost digit."""
    return n % 10


@function(least=0, limits=lambda n: (0, 10 ** length(n) - 1))
def reverse(n: int) -> int:
    """n read backwards: 21 for 120."""
    if n < 10**100:
        return int(str(n)[::-1])
    return from_digits(_digit_bytes(n)[::-1]) or 0


@function(spreads=True)
def concat(numbers: Integers) -> int | None:
    """The numbers written one after another: 1234 for 12 and 34."""
    joined = 0
    for number in numbers:
        if number < 0:
            return None
        joined = joined * 10 ** length(number) + number
        check_bits(joined.bit_length())
    return joined


@function(least=0)
def has_digit(n: int, digit: int) -> bool:
    """digit is one of the digits of n."""
    return 0 <= digit <= 9 and digit in _digit_bytes(n)


@function(least=0)
def palindrome(n: int, base: int = 10) -> bool:
    """n reads the same backwards."""
    found = digits(n, base)
    return found is not None and found == found[::-1]


@function(least=0)
def anagram(n: int, m: int) -> bool:
    """n and m have the same digits, each as often, in any order; n may be m."""
    return m >= 0 and sorted(decimal(n)) == sorted(decimal(m))


@function(least=0, cost=50)
def anagrams(n: int) -> Integers:
    """The anagrams of n that do not start with 0, in rising order, n among them."""
    check_at_most(length(n), 9, "the number of digits to rearrange")
    found = {""}
    for digit in str(n):
        found = {word[:at] + digit + word[at:] for word in found for at in range(len(word) + 1)}
    return tuple(sorted(int(word) for word in found if word[0] != "0" or n == 0))


@function(least=0)
def repdigit(n: int) -> bool:
    """All the digits are equal."""
    return len(set(decimal(n))) == 1


@function(least=0)
def near_repdigit(n: int) -> bool:
    """One digit differs from the others, which are all equal."""
    counts = Counter(decimal(n)).values()
    return len(counts) == 2 and 1 in counts


@function(least=1)
def harshad(n: int) -> bool:
    """n is a multiple of its digit sum."""
    return n % digit_sum(n) == 0


@function(least=1, cost=3)
def happy(n: int) -> bool:
    """Summing the squares of the digits again and again reaches 1."""
    while n not in (1, 4):
        n = sum(digit * digit for digit in _digit_bytes(n))
    return n == 1


@function(least=10, cost=3)
def keith(n: int) -> bool:
    """n occurs in the sequence that starts with its k digits and goes on by adding the last k."""
    check_at_most(length(n), 100, "the number of digits of a Keith number")
    terms = list(_digit_bytes(n))
    while terms[-1] < n:
        terms = [*terms[1:], sum(terms)]
    return terms[-1] == n
