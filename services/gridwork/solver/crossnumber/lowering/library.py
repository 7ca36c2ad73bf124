"""The language's functions on symbolic values: what each says about cells, where it can."""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import combinations, pairwise

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.terms import (
    FALSE,
    SIGNATURE_BASE,
    TRUE,
    Term,
    constant,
    digits_of,
    make,
)
from gridwork.solver.crossnumber.lowering.symbolic import (
    Entry,
    Ratio,
    UnlowerableError,
    arithmetic,
    comparison,
    condition_of,
    is_concrete,
    is_integer,
    list_of,
    number_value,
    spelled,
    term_of,
    truth_value,
    whole,
)
from gridwork.xnum.maths import FUNCTIONS
from gridwork.xnum.maths.function import Function
from gridwork.xnum.values import EntryValue, Value

_SIGNATURES = tuple(SIGNATURE_BASE**digit for digit in range(10))
_FEW_SORTED, _MAX_SORTED, _MAX_RANKED = 8, 20, 80
_MAX_CHAINED = 200
_TWO = constant(2)

# These only move their arguments' items about, so they work on symbols as they stand.
_STRUCTURAL = frozenset(
    {"len", "windows", "zip", "enumerate", "reversed", "combinations", "permutations"}
)
_OF_THE_LIGHT = frozenset({"clue_number", "direction", "cell_count", "crosses"})

# A function of a list that another function makes, as one function of a number.
FUSED = {
    ("len", "digits"): "length",
    ("sum", "digits"): "digit_sum",
    ("product", "digits"): "digit_product",
    ("len", "divisors"): "divisor_count",
    ("sum", "divisors"): "divisor_sum",
    ("max", "prime_factors"): "largest_prime_factor",
    ("min", "prime_factors"): "smallest_prime_factor",
}


def call(name: str, arguments: Sequence[Value]) -> Value:
    function = FUNCTIONS[name]
    if function.spreads and len(arguments) > 1:
        arguments = [tuple(arguments)]
    if any(argument is None for argument in arguments):
        return False if function.is_test else None
    if name in _OF_THE_LIGHT:
        if not all(isinstance(argument, Entry) for argument in arguments):
            raise UnlowerableError
        return function(*(EntryValue.of(argument.light, 0) for argument in arguments))
    is_structural = name in _STRUCTURAL and all(map(_is_plain_or_list, arguments))
    if is_structural or all(map(is_concrete, arguments)):
        return function(*arguments)
    result = _RULES[name](*arguments) if name in _RULES else None
    if result is None:
        takes_integers = all(kind is int for kind in function.kinds[: len(arguments)])
        if not (takes_integers and (function.is_test or function.gives_integer)):
            raise UnlowerableError
        result = _tabulated(function, arguments) or make(
            "test" if function.is_test else "call", map(whole, arguments), name
        )
    if isinstance(result, Term):
        return truth_value(result) if function.is_test else number_value(result)
    return result


def _tabulated(function: Function, arguments: Sequence[Value]) -> Term | None:
    """A number that depends on one cell is worked out once for each digit."""
    cell, *rest = arguments
    is_cell = isinstance(cell, Term) and cell.op == "leaf" and cell.key < 0
    if function.is_test or not is_cell or not all(map(is_concrete, rest)):
        return None
    table = [function(digit, *rest) for digit in range(10)]
    return None if None in table else make("lookup", (cell,), tuple(map(int, table)))


def _is_plain_or_list(value: Value) -> bool:
    return isinstance(value, tuple) or is_concrete(value)


def _written(value: Value) -> tuple[Term, ...]:
    """The digits of a number that always has the same count of them; otherwise empty."""
    if not is_integer(value):
        return ()
    term = term_of(value)
    if not (term.is_total and term.low >= 0 and term.high < 10**60):
        return ()
    size = len(str(term.high))
    if len(str(term.low)) != size:
        return ()
    if term.op == "constant":
        return tuple(constant(int(digit)) for digit in str(term.data))
    if cells := digits_of(term):
        return cells[-size:]
    shifted = [make("quotient", (term, constant(10**k))) for k in range(size - 1, 0, -1)]
    return tuple(terms.remainder(part, constant(10)) for part in [*shifted, term])


def _cells(value: Value) -> tuple[Term, ...]:
    """As `_written`, but only where the digits are cells."""
    return _written(value) if is_integer(value) and digits_of(term_of(value)) else ()


def _integers(items: Value) -> list[Term]:
    """The items of a list that must be whole numbers and never undefined."""
    found = [term_of(item) for item in list_of(items)]
    if not all(term.is_total for term in found):
        raise UnlowerableError
    return found


def _short(items: Value) -> tuple[Value, ...]:
    """For a function whose term is as deep, or as wide again, as its list is long."""
    if len(listed := list_of(items)) > _MAX_CHAINED:
        raise UnlowerableError
    return listed


def _digits(n: Value, base: Value = 10) -> Value:
    if base != 10 or not (found := _written(n)):
        raise UnlowerableError
    return tuple(map(number_value, found))


def _from_digits(items: Value, base: Value = 10) -> Term:
    found, (radix,) = _integers(_short(items)), _integers((base,))
    if base == 10 and all(digit.op == "leaf" and digit.key < 0 for digit in found):
        return spelled(tuple(found))
    number = reduce(
        lambda high, digit: terms.total([terms.product([high, radix]), digit]), found, FALSE
    )
    limits = [
        (_TWO, "<=", radix),
        *((x, "<", radix) for x in found),
        *((FALSE, "<=", x) for x in found),
    ]
    valid = terms.all_of(terms.compare(sign, a, b) for a, sign, b in limits)
    # Divided by 0, it is undefined.
    return number if valid is TRUE else make("exact", (number, valid))


def _concat(numbers: Value) -> Term:
    parts = [_written(number) for number in list_of(numbers)]
    if not all(parts):
        raise UnlowerableError
    if all(_cells(number) for number in numbers):
        return spelled(tuple(digit for part in parts for digit in part))
    joined = FALSE
    for number, part in zip(numbers, parts, strict=True):
        joined = terms.linear([(10 ** len(part), joined), (1, term_of(number))])
    return joined


def _digit_sum(n: Value) -> Term | None:
    cells = digits_of(whole(n))
    return terms.total(cells) if cells else None


def _on_cells(rule: Callable[..., Term]) -> Callable[..., Term | None]:
    """A rule on an entry's digits, for a function that other numbers call in the usual way."""
    return lambda n, *rest: rule(cells, *rest) if (cells := _cells(n)) else None


def _palindrome(n: Value, base: Value = 10) -> Term | None:
    cells = _cells(n) if base == 10 else ()
    halves = zip(cells[: len(cells) // 2], cells[::-1], strict=False)
    return terms.all_of(terms.equal(a, b) for a, b in halves) if cells else None


def _signature(n: Value) -> Term:
    if is_concrete(n) and (found := _written(n)):
        return constant(sum(_SIGNATURES[digit.data] for digit in found))
    if cells := _cells(n):
        return terms.total(make("lookup", (cell,), _SIGNATURES) for cell in cells)
    if whole(n).high >= 10 ** (SIGNATURE_BASE - 1):
        raise UnlowerableError
    return make("signature", (whole(n),))


def _sorted(items: Value) -> Value:
    found = _integers(items)
    if len(found) > _MAX_SORTED:
        raise UnlowerableError
    for end in range(len(found)):
        for at in range(end, 0, -1):
            pair = found[at - 1 : at + 1]
            found[at - 1 : at + 1] = make("min", pair), make("max", pair)
    return _plain_numbers(items, tuple(map(number_value, found)))


def long_list(value: Value) -> tuple[Term, ...]:
    """Its items, if a network of comparisons would sort them badly; otherwise empty."""
    if type(value) is not tuple or is_concrete(value) or not _FEW_SORTED < len(value) < _MAX_RANKED:
        return ()
    found = _plain_numbers(value, tuple(_integers(value)))
    is_digits = len(found) <= _MAX_SORTED and all(0 <= x.low <= x.high <= 9 for x in found)
    # A table of a few keys is quicker still.
    has_few_keys = 2 * len(frozenset().union(*(x.keys for x in found))) < len(found)
    return () if is_digits or has_few_keys or not all(x.is_small for x in found) else found


def _plain_numbers(items: Value, result: Value) -> Value:
    """Picking from a list of truths would give a truth, which terms do not keep track of."""
    if any(
        isinstance(x, bool) or (isinstance(x, Term) and x.op in terms.CONDITIONS) for x in items
    ):
        raise UnlowerableError
    return result


def _extreme(op: str) -> Callable[[Value], Value]:
    return lambda items: _plain_numbers(list_of(items), make(op, map(term_of, list_of(items))))


def _fold(sign: str, start: int) -> Callable[[Value], Value]:
    def rule(items: Value) -> Value:
        listed = list_of(items)
        if all(map(is_integer, listed)):
            parts = list(map(term_of, listed))
            return terms.collected(parts) if sign == "+" else terms.product(parts)
        if any(isinstance(item, (tuple, str)) for item in listed):
            raise UnlowerableError
        return reduce(lambda a, b: arithmetic(sign, a, b), listed, start)

    return rule


def _gcd(items: Value) -> Term:
    first, *rest = map(whole, _short(items))
    return reduce(lambda a, b: make("gcd", (a, b)), rest or [FALSE], first)


def _lcm(items: Value) -> Term:
    first, *rest = map(whole, _short(items))
    if not all(term.low > 0 for term in (first, *rest)):
        raise UnlowerableError
    for term in rest:
        first = terms.product([make("quotient", (first, make("gcd", (first, term)))), term])
    return first


def _abs(x: Value) -> Value:
    if isinstance(x, Ratio):
        return Ratio(make("abs", (x.top,)), make("abs", (x.bottom,)))
    return make("abs", (term_of(x),))


def _floor(x: Value) -> Term:
    return make("quotient", (x.top, x.bottom)) if isinstance(x, Ratio) else term_of(x)


def _integer(x: Value) -> Term:
    return terms.multiple_of(x.top, x.bottom) if isinstance(x, Ratio) else comparison("==", x, x)


def _chain(sign: str) -> Callable[[Value], Term]:
    return lambda items: terms.all_of(terms.compare(sign, *x) for x in pairwise(_integers(items)))


def _distinct(items: Value) -> Term:
    found = _integers(_short(items))
    return terms.all_of(terms.compare("!=", a, b) for a, b in combinations(found, 2))


def count_different(items: Value) -> Value:
    """Each item counts if none before it is the same."""
    found = _integers(items)
    if len(found) > _MAX_SORTED:
        raise UnlowerableError
    firsts = (
        terms.all_of(terms.compare("!=", x, y) for y in found[:at]) for at, x in enumerate(found)
    )
    return number_value(terms.total(firsts))


def _occurrences(items: Value, item: Value) -> Term:
    (wanted,) = _integers((item,))
    return terms.total(terms.equal(each, wanted) for each in _integers(items))


def _entry_cells(entry: Value) -> Value:
    if not isinstance(entry, Entry):
        raise UnlowerableError
    return digits_of(entry.term)


def _has_digit(cells: tuple[Term, ...], digit: Value) -> Term:
    return terms.any_of(terms.equal(cell, whole(digit)) for cell in cells)


# A rule that gives None leaves the function to be called number by number.
_RULES: dict[str, Callable[..., Value]] = {
    "abs": _abs,
    "floor": _floor,
    "ceil": lambda x: terms.linear([(-1, _floor(arithmetic("-", 0, x)))]),
    "integer": _integer,
    "even": lambda n: terms.multiple_of(whole(n), _TWO),
    "odd": lambda n: terms.equal(terms.remainder(whole(n), _TWO), TRUE),
    "multiple_of": lambda n, m: terms.multiple_of(whole(n), whole(m)),
    "divides": lambda m, n: terms.multiple_of(whole(n), whole(m)),
    "gcd": _gcd,
    "lcm": _lcm,
    "coprime": lambda a, b: terms.equal(_gcd((a, b)), TRUE),
    "sqrt": lambda x: make("call", (term_of(x), _TWO), "root"),
    "any": lambda items: terms.any_of(map(condition_of, list_of(items))),
    "all": lambda items: terms.all_of(map(condition_of, list_of(items))),
    "count": lambda items: terms.total(map(condition_of, list_of(items))),
    "sum": _fold("+", 0),
    "product": _fold("*", 1),
    "mean": lambda items: arithmetic("/", _fold("+", 0)(items), len(list_of(items))),
    "min": _extreme("min"),
    "max": _extreme("max"),
    "smallest": _extreme("min"),
    "largest": _extreme("max"),
    "sorted": _sorted,
    "distinct": _distinct,
    "all_equal": _chain("=="),
    "increasing": _chain("<"),
    "decreasing": _chain(">"),
    "occurrences": _occurrences,
    "cells": _entry_cells,
    "digits": _digits,
    "from_digits": _from_digits,
    "concat": _concat,
    "length": lambda n: len(_written(n)) or None,
    "digit_sum": _digit_sum,
    "digit_product": _on_cells(terms.product),
    "first_digit": _on_cells(lambda cells: cells[0]),
    "last_digit": lambda n: next(reversed(digits_of(whole(n))), None),
    "reverse": _on_cells(lambda cells: spelled(cells[::-1])),
    "has_digit": _on_cells(_has_digit),
    "palindrome": _palindrome,
    "repdigit": _on_cells(_chain("==")),
    "anagram": lambda n, m: terms.equal(_signature(n), _signature(m)),
    "harshad": _on_cells(lambda cells: terms.multiple_of(spelled(cells), terms.total(cells))),
}
