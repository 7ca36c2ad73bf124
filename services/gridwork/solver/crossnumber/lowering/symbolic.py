"""Values during lowering: the interpreter's own, with terms wherever the fill matters."""

from dataclasses import dataclass
from fractions import Fraction

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.terms import CONDITIONS, FALSE, TRUE, Term, constant, make
from gridwork.xnum import values
from gridwork.xnum.values import LISTS, Light, Value

MAX_UNROLLED = 2000
# Definitions that use an argument twice can double a term again and again.
_MAX_TERM_SIZE = 10_000


class UnlowerableError(Exception):
    """Terms cannot say this, so the interpreter must evaluate the condition around it."""


@dataclass(frozen=True, eq=False)
class Entry:
    light: Light
    term: Term


@dataclass(eq=False, slots=True)
class Ratio:
    """It is undefined where `bottom` is 0."""

    top: Term
    bottom: Term


_SYMBOLIC = frozenset({Term, Entry, Ratio})


def is_concrete(value: Value) -> bool:
    if type(value) is tuple:
        return all(map(is_concrete, value))
    return type(value) not in _SYMBOLIC


def is_integer(value: Value) -> bool:
    return isinstance(value, (int, Term, Entry))


def is_fractional(value: Value) -> bool:
    return type(value) in (Ratio, Fraction)


def term_of(value: Value) -> Term:
    if isinstance(value, Term) and value.size < _MAX_TERM_SIZE:
        return value
    if isinstance(value, Entry):
        return value.term
    if isinstance(value, int):
        return constant(value)
    raise UnlowerableError


def whole(value: Value) -> Term:
    """A number as a function of whole numbers sees it: undefined if it is a fraction."""
    if isinstance(value, Ratio):
        return make("exact", (value.top, value.bottom))
    return term_of(value)


def ratio_of(value: Value) -> Ratio:
    if isinstance(value, Fraction):
        return Ratio(constant(value.numerator), constant(value.denominator))
    if isinstance(value, Ratio):
        return Ratio(term_of(value.top), term_of(value.bottom))
    return Ratio(term_of(value), TRUE)


def number_value(term: Term) -> Value:
    return term.data if term.op == "constant" else _as_number(term)


def _as_number(term: Term) -> Term:
    """Arithmetic on a truth gives a number, which is no longer a truth."""
    return make("linear", (term,), (0, (1,))) if term.op in CONDITIONS else term


def truth_value(condition: Term) -> Value:
    return bool(condition.data) if condition.op == "constant" else condition


def condition_of(value: Value) -> Term:
    if value is None or isinstance(value, bool):
        return TRUE if value else FALSE
    if isinstance(value, Term) and value.op in CONDITIONS:
        return value
    raise UnlowerableError


def list_of(value: Value) -> tuple[Value, ...]:
    if not isinstance(value, (tuple, range, str, values.NumberSet)):
        raise UnlowerableError
    if values.length_of(value) > MAX_UNROLLED:
        raise UnlowerableError
    return tuple(value)


def arithmetic(sign: str, a: Value, b: Value) -> Value:
    if a is None or b is None:
        return None
    if is_concrete(a) and is_concrete(b):
        return values.ARITHMETIC[sign](a, b)
    if sign == "+" and isinstance(a, LISTS):
        return list_of(a) + list_of(b if isinstance(b, LISTS) else None)
    if is_fractional(a) or is_fractional(b):
        return _on_ratios(sign, ratio_of(a), b)
    x, y = term_of(a), term_of(b)
    if sign == "/":
        return Ratio(x, y)
    if sign in ("+", "-"):
        return number_value(terms.linear([(1, x), (1 if sign == "+" else -1, y)]))
    if sign == "*":
        return number_value(terms.product([x, y]))
    if sign == "**":
        if y.low < 0:
            raise UnlowerableError
        return number_value(x if y is TRUE else make("power", (x, y)))
    if (cells := terms.digits_of(x)) and (places := _places(y)):
        return number_value(spelled(cells[:-places] if sign == "//" else cells[-places:]))
    return number_value(make("quotient", (x, y)) if sign == "//" else terms.remainder(x, y))


def _places(term: Term) -> int:
    """k, for the constant 10^k; otherwise 0."""
    text = str(term.data) if term.op == "constant" and term.is_small else ""
    return len(text) - 1 if text.rstrip("0") == "1" else 0


def spelled(cells: tuple[Term, ...]) -> Term:
    """The number that these digits spell."""
    if len(cells) < 2:
        return cells[0] if cells else FALSE
    return make("number", cells)


def _on_ratios(sign: str, a: Ratio, other: Value) -> Ratio:
    b, times = ratio_of(other), terms.product
    if sign in ("+", "-"):
        parts = [
            (1, times([a.top, b.bottom])),
            (1 if sign == "+" else -1, times([b.top, a.bottom])),
        ]
        return Ratio(terms.linear(parts), times([a.bottom, b.bottom]))
    if sign == "*":
        return Ratio(times([a.top, b.top]), times([a.bottom, b.bottom]))
    if sign == "/":
        # Where the divisor is undefined, its bottom must make ours 0 too.
        guard = [] if b.bottom.low > 0 else [b.bottom]
        return Ratio(times([a.top, b.bottom, *guard]), times([a.bottom, b.top, *guard]))
    if sign == "**" and isinstance(other, int) and other > 0:
        return Ratio(make("power", (a.top, b.top)), make("power", (a.bottom, b.top)))
    raise UnlowerableError


def comparison(sign: str, a: Value, b: Value) -> Term:
    if a is None or b is None:
        return FALSE
    if is_concrete(a) and is_concrete(b):
        return constant(values.compare(sign, a, b))
    if sign in ("in", "not in"):
        return _membership(sign, a, b)
    if isinstance(a, LISTS) and isinstance(b, LISTS):
        first, second = ([_defined(item) for item in list_of(items)] for items in (a, b))
        if sign not in ("==", "!="):
            raise UnlowerableError
        same = terms.all_of(map(terms.equal, first, second)) if len(first) == len(second) else FALSE
        return same if sign == "==" else terms.negation(same)
    if not (is_fractional(a) or is_fractional(b)):
        return terms.compare(sign, term_of(a), term_of(b))
    if isinstance(b, Ratio) and is_integer(a) and sign == "==" and b.bottom.low > 0:
        return terms.equal(terms.product([term_of(a), term_of(b.bottom)]), term_of(b.top))
    difference = _on_ratios("-", ratio_of(a), b)
    top, bottom = difference.top, difference.bottom
    if bottom.low < 0 and sign not in ("==", "!="):
        top = terms.product([top, bottom])
    return terms.all_of([terms.is_nonzero(bottom), terms.compare(sign, top, FALSE)])


def _defined(value: Value) -> Term:
    term = term_of(value)
    if not term.is_total:
        raise UnlowerableError
    return term


def _membership(sign: str, value: Value, items: Value) -> Term:
    if not isinstance(items, LISTS):
        raise UnlowerableError
    if sign == "not in":
        _defined(value)
        return terms.negation(_membership("in", value, items))
    if isinstance(items, values.Endless):
        return terms.compare(">=", whole(value), constant(items.first))
    if isinstance(items, range):
        if not items:
            return FALSE
        term, (low, high) = whole(value), sorted((items[0], items[-1]))
        on_step = terms.multiple_of(terms.linear([(1, term)], -low), constant(abs(items.step)))
        ends = [terms.compare(">=", term, constant(low)), terms.compare("<=", term, constant(high))]
        return terms.all_of(ends if abs(items.step) == 1 else [*ends, on_step])
    listed = values.items_of(items)
    if all(isinstance(item, int) for item in listed):
        return terms.member(whole(value), listed)
    return terms.any_of(comparison("==", value, item) for item in list_of(listed))
