"""Roman numerals, English names and texts."""

from gridwork.xnum.maths.function import Items, function
from gridwork.xnum.values import mismatch

_ROMAN_PLACES = ("M??", "CDM", "XLC", "IVX")
# Each digit as positions in its place's letters: one, five, ten.
_ROMAN_DIGITS = ("", "0", "00", "000", "01", "1", "10", "100", "1000", "02")
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100, "D": 500, "M": 1000}

_UNITS = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SCALES = ("thousand", "million", "billion", "trillion", "quadrillion", "quintillion")


@function(least=1, cost=2)
def roman(n: int) -> str | None:
    """The standard Roman numeral, from 1 to 3999: `"XIV"`."""
    if n > 3999:
        return None
    places = zip(_ROMAN_PLACES, f"{n:04}", strict=True)
    return "".join(signs[int(at)] for signs, digit in places for at in _ROMAN_DIGITS[int(digit)])


@function(cost=3)
def from_roman(numeral: str) -> int | None:
    """The value of a standard Roman numeral."""
    values = [_ROMAN_VALUES.get(letter, 0) for letter in numeral.upper()]
    total = sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=False))
    return total if total > 0 and roman(total) == numeral.upper() else None


def _name(n: int, joiner: str) -> str:
    if n < 20:
        return _UNITS[n]
    if n < 100:
        return _TENS[n // 10 - 2] + (f"-{_UNITS[n % 10]}" if n % 10 else "")
    groups = (len(str(n)) - 1) // 3
    many, rest = divmod(n, 1000**groups if groups else 100)
    head = f"{_name(many, joiner)} {_SCALES[groups - 1] if groups else 'hundred'}"
    return f"{head}{joiner if rest < 100 else ' '}{_name(rest, joiner)}" if rest else head


@function(least=0, cost=3)
def english(n: int) -> str | None:
    """The British name, below 10^21: `"one hundred and twenty-one"`."""
    return _name(n, " and ") if n < 10**21 else None


@function(least=0, cost=3)
def american(n: int) -> str | None:
    """The name with no "and": `"one hundred twenty-one"`."""
    return _name(n, " ") if n < 10**21 else None


@function()
def letters(text: str) -> str:
    """The text's letters alone, without spaces or hyphens."""
    return "".join(filter(str.isalpha, text))


@function()
def letter_sum(text: str) -> int:
    """The total of the letters, with A as 1 and Z as 26."""
    return sum(ord(letter) - 96 for letter in text.lower() if "a" <= letter <= "z")


@function()
def join(texts: Items) -> str:
    """The texts, one after another."""
    if not all(isinstance(text, str) for text in texts):
        raise mismatch("join needs texts; for numbers, write concat")
    return "".join(texts)
