"""Bases."""

from gridwork.xnum.maths.digits import digits, from_digits
from gridwork.xnum.maths.function import function

_SYMBOLS = "0123456789abcdefghijklmnopqrstuvwxyz"


@function(least=0)
def to_base(n: int, base: int) -> str | None:
    """n as a text in a base from 2 to 36: `"ff"` for 255 in base 16."""
    if not 2 <= base <= len(_SYMBOLS):
        return None
    return "".join(_SYMBOLS[digit] for digit in digits(n, base) or ())


@function()
def from_base(text: str, base: int) -> int | None:
    """The number that a text stands for in a base."""
    return from_digits([_SYMBOLS.find(symbol) for symbol in text.lower()], base) if text else None


@function(least=0, limits=lambda n: (0, n.bit_length()))
def bit_count(n: int) -> int:
    """The number of ones in n in binary."""
    return n.bit_count()
