"""The values of the language, and its operators.

A value is a whole number, an exact fraction, a truth, a text or a list. None is "undefined": it
passes through arithmetic, and makes the nearest comparison or test false.
"""

import operator
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from math import log2
from typing import Any, NamedTuple

from gridwork.xnum.budget import check_bits, check_items
from gridwork.xnum.syntax import LanguageError

Value = Any
Number = int | Fraction


class Light(NamedTuple):
    """Where an entry lies."""

    name: str
    number: int
    direction: str
    cells: tuple[int, ...]


class EntryValue(int):
    """An entry's value, which remembers its entry."""

    light: Light

    @classmethod
    def of(cls, light: Light, value: int) -> "EntryValue":
        made = cls(value)
        made.light = light
        return made


class Endless:
    """The whole numbers from `first` upwards."""

    def __init__(self, first: int) -> None:
        self.first = first

    def __iter__(self) -> Iterator[int]:
        return count(self.first)

    def __contains__(self, number: int) -> bool:
        return number >= self.first


class NumberSet:
    """A rising list of whole numbers from 0, held as bits so that it may have millions."""

    def __init__(self, bits: int) -> None:
        self.bits = bits
        self._bytes = bits.to_bytes(bits.bit_length() // 8 + 1, "little")

    def __iter__(self) -> Iterator[int]:
        for index, byte in enumerate(self._bytes):
            if byte:
                yield from (8 * index + bit for bit in range(8) if byte >> bit & 1)

    def __contains__(self, number: int) -> bool:
        return 0 <= number < 8 * len(self._bytes) and bool(
            self._bytes[number >> 3] >> number % 8 & 1
        )

    def __len__(self) -> int:
        return self.bits.bit_count()


NUMBERS = (int, Fraction)
LISTS = (tuple, range, NumberSet, Endless)


def kind_of(value: Value) -> str:
    if isinstance(value, bool):
        return "true or false"
    if isinstance(value, NUMBERS):
        return "a number"
    return "a text" if isinstance(value, str) else "a list"


def mismatch(message: str) -> LanguageError:
    return LanguageError(message, reason="WRONG_TYPE")


def simplest(number: Number) -> Number:
    if isinstance(number, int):
        return number
    check_bits(number.denominator.bit_length() + number.numerator.bit_length())
    return number.numerator if number.denominator == 1 else number


def decimal(number: int) -> str:
    """`str` refuses very long numbers."""
    if number.bit_length() < 10_000:
        return int.__repr__(number)
    width = number.bit_length() * 3 // 20
    high, low = divmod(abs(number), 10**width)
    return "-" * (number < 0) + decimal(high) + decimal(low).zfill(width)


def show(value: Value) -> str:
    """A value as the language writes it."""
    if value is None:
        return "undefined"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int):
        return decimal(value)
    if isinstance(value, Fraction):
        return f"{decimal(value.numerator)}/{decimal(value.denominator)}"
    if isinstance(value, str):
        return f'"{value}"'
    return f"[{', '.join(map(show, items_of(value)))}]"


def truth(value: Value) -> bool:
    if value is True or value is False:
        return value
    if value is None:
        return False
    raise mismatch(f"this is {kind_of(value)}, where true or false is needed; is `it ==` missing?")


def length_of(items: Value) -> int:
    if isinstance(items, Endless):
        raise mismatch("this range has no end; give it one, as in 1..100")
    if isinstance(items, range):
        return max(0, -((items.start - items.stop) // items.step))
    return len(items)


def iterable(value: Value) -> Value:
    if not isinstance(value, (*LISTS, str)):
        raise mismatch(f"this is {kind_of(value)}, where a list is needed; is digits() missing?")
    return value


def items_of(value: Value) -> tuple[Value, ...]:
    """A list of any kind, or a text's letters, written out."""
    if type(value) is tuple:
        return value
    check_items(length_of(iterable(value)))
    if isinstance(value, range):
        check_items(
            length_of(value) * (1 + max(abs(value.start), abs(value.stop)).bit_length() // 64)
        )
    return tuple(value)


def weight(value: Value) -> int:
    """Roughly, the words of memory that a value stands for."""
    if isinstance(value, int):
        return 1 + (value.bit_length() >> 6)
    if isinstance(value, tuple):
        if len(value) > 20 and {*map(type, value)} == {int} and max(map(abs, value)) < 1 << 63:
            return 1 + len(value)
        return 1 + sum(map(weight, value))
    if isinstance(value, Fraction):
        return weight(value.numerator) + weight(value.denominator)
    if isinstance(value, NumberSet):
        return 1 + (value.bits.bit_length() >> 6)
    return 1 + len(value) // 8 if isinstance(value, str) else 1


def _check_numbers(sign: str, a: Value, b: Value) -> None:
    for value in (a, b):
        if not isinstance(value, NUMBERS):
            raise mismatch(f"{sign} needs numbers, not {kind_of(value)}")


def _add(a: Value, b: Value) -> Value:
    if isinstance(a, str) and isinstance(b, str):
        check_items(len(a) + len(b))
        return a + b
    if isinstance(a, LISTS) and isinstance(b, LISTS):
        joined = items_of(a) + items_of(b)
        check_items(weight(joined))
        return joined
    _check_numbers("+", a, b)
    return simplest(a + b)


def _subtract(a: Value, b: Value) -> Value:
    _check_numbers("-", a, b)
    return simplest(a - b)


def _multiply(a: Value, b: Value) -> Value:
    _check_numbers("*", a, b)
    check_bits(a.numerator.bit_length() + b.numerator.bit_length())
    return simplest(a * b)


def _divide(a: Value, b: Value) -> Value:
    _check_numbers("/", a, b)
    return simplest(Fraction(a, b)) if b else None


def _floor_divide(a: Value, b: Value) -> Value:
    _check_numbers("//", a, b)
    return a // b if b else None


def _remainder(a: Value, b: Value) -> Value:
    _check_numbers("%", a, b)
    return simplest(a % b) if b else None


def _power(base: Value, exponent: Value) -> Value:
    _check_numbers("**", base, exponent)
    if not isinstance(exponent, int):
        # The functions are built on this module.
        from gridwork.xnum.maths.powers import exact_root

        base, exponent = exact_root(base, exponent.denominator), exponent.numerator
        if base is None:
            return None
    if exponent < 0 and not base:
        return None
    if (size := max(abs(base.numerator), base.denominator)) > 1:
        check_bits(abs(exponent))
        check_bits(log2(size) * abs(exponent))
    return simplest(base**exponent if exponent >= 0 else Fraction(base) ** exponent)


def whole_power(base: Value, exponent: Value) -> Value:
    """For a fixed exponent: whoever writes `x ** 0.5` seldom means that the root must be exact."""
    if isinstance(exponent, Fraction):
        raise mismatch("an exponent must be a whole number; for a root, write root(n, k)")
    return _power(base, exponent)


# These take defined values.
ARITHMETIC: dict[str, Callable[[Value, Value], Value]] = {
    "+": _add,
    "-": _subtract,
    "*": _multiply,
    "/": _divide,
    "//": _floor_divide,
    "%": _remainder,
    "**": _power,
}


def is_defined(value: Value) -> bool:
    return all(map(is_defined, value)) if type(value) is tuple else value is not None


def _alike(sign: str, a: Value, b: Value) -> tuple[Value, Value]:
    if isinstance(a, LISTS) and isinstance(b, LISTS):
        return items_of(a), items_of(b)
    if any(isinstance(a, kind) and isinstance(b, kind) for kind in (NUMBERS, str)):
        return a, b
    raise mismatch(f"{sign} cannot compare {kind_of(a)} with {kind_of(b)}")


def _check_could_hold(items: tuple[Value, ...], value: Value) -> None:
    """`"5" in digits(n)` is a mistake, and not just false."""
    kind = NUMBERS if isinstance(value, NUMBERS) else str if isinstance(value, str) else LISTS
    if items and not any(item is None or isinstance(item, kind) for item in items):
        raise mismatch(f"in cannot compare {kind_of(value)} with {kind_of(items[0])}")


def _contains(items: Value, value: Value) -> bool:
    if isinstance(iterable(items), str):
        return _alike("in", value, items)[0] in items
    if isinstance(items, tuple):
        if (items_of(value) if isinstance(value, LISTS) else value) in items:
            return True
        _check_could_hold(items, value)
        return False
    # A range finds a plain int at once, and anything else by counting through itself.
    return isinstance(value, int) and int(value) in items


ORDERINGS: dict[str, Callable[[Value, Value], Value]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def compare(sign: str, a: Value, b: Value) -> bool:
    if b is None or not is_defined(a):
        return False
    if sign not in ORDERINGS:
        return _contains(b, a) == (sign == "in")
    if not is_defined(b):
        return False
    try:
        return bool(ORDERINGS[sign](*_alike(sign, a, b)))
    except TypeError:
        raise mismatch(f"{sign} cannot compare the items of these lists") from None


def _sequence(items: Value) -> Value:
    return items if isinstance(items, (tuple, str, range)) else items_of(items)


def item_at(items: Value, position: Value) -> Value:
    if items is None or position is None or isinstance(position, Fraction):
        return None
    if not isinstance(position, int):
        raise mismatch(f"a position must be a number, not {kind_of(position)}")
    try:
        return _sequence(items)[position]
    except IndexError:
        return None


def sliced(items: Value, *limits: Value) -> Value:
    """A limit that was left out is `...`."""
    if items is None or limits[2] == 0 or any(x is None or type(x) is Fraction for x in limits):
        return None
    if not all(limit is ... or isinstance(limit, int) for limit in limits):
        raise mismatch("the limits of a slice must be numbers")
    return _sequence(items)[slice(*(None if limit is ... else limit for limit in limits))]


def span(*ends: Value) -> Value:
    """The whole numbers from the first end to the last, both included."""
    if len(ends) == 2 and type(ends[0]) is type(ends[1]) is int:
        return range(ends[0], ends[1] + 1)
    if None in ends:
        return None
    _check_numbers("..", ends[0], ends[-1])
    first = -(-ends[0] // 1)
    return range(first, ends[1] // 1 + 1) if len(ends) == 2 else Endless(first)
