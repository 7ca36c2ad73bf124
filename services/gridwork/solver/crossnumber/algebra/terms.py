"""Terms: clues as graphs of operations on whole numbers, with no loops, lists or fractions.

A condition is a term that is 0 or 1, and never undefined. Equal terms are one object.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from math import comb, gcd
from typing import Any
from weakref import WeakValueDictionary

from gridwork.solver.crossnumber.algebra.intervals import Interval, capped, interval_of
from gridwork.xnum.maths import FUNCTIONS

# A variable's index, or the complement (~) of a cell's.
Key = int

CONDITIONS = frozenset({"eq", "ne", "le", "and", "or", "not", "member", "test", "opaque test"})
_DIVISIONS = frozenset({"quotient", "remainder", "power remainder"})
_SIGNS = {"eq": operator.eq, "ne": operator.ne, "le": operator.le}
_RING = frozenset({"linear", "product", "power"})
INT64_SAFE = 1 << 62
# Counts of each digit, packed into one number: equal for anagrams, and for nothing else.
SIGNATURE_BASE = 64


class Term:
    """`eq`, `ne` and `le` compare their one argument with 0, and are false if it is undefined."""

    __slots__ = ("__weakref__", "args", "data", "high", "is_total", "keys", "low", "op", "size")

    def __init__(self, op: str, args: tuple["Term", ...], data: Any) -> None:
        self.op = op
        self.args = args
        self.data = data
        self.keys: frozenset[Key]
        # Of its sums, products and powers, were they written out as a tree.
        self.size: int = 1 + sum([arg.size for arg in args]) if op in _RING else 1
        # It is never undefined.
        self.is_total = True
        if op == "constant":
            self.keys = frozenset()
            self.low, self.high = capped(data, data)
        elif op == "leaf":
            self.keys = frozenset(data[:1])
            self.low, self.high = capped(*data[1:3])
        else:
            keys, defined, parts = [], True, []
            for arg in args:
                keys.append(arg.keys)
                parts.append((arg.low, arg.high))
                defined &= arg.is_total
            self.keys = keys[0] if len(keys) == 1 else frozenset().union(*keys)
            self.low, self.high = interval_of(op, data, parts, defined)
            self.is_total = op in CONDITIONS or (defined and _applies_everywhere(op, data, args))

    @property
    def key(self) -> Key:
        """A leaf's key."""
        return int(self.data[0])

    @property
    def is_small(self) -> bool:
        return bool(self.low > -INT64_SAFE and self.high < INT64_SAFE)


def _applies_everywhere(op: str, data: Any, args: Sequence[Term]) -> bool:
    if op in _DIVISIONS:
        return bool(args[-1].low > 0 or args[-1].high < 0)
    if op == "call":
        function = FUNCTIONS[data]
        return function.limits is not None and args[0].low >= function.least
    if op == "signature":
        return bool(args[0].low >= 0)
    return op not in ("exact", "opaque")


_INTERNED: WeakValueDictionary[tuple[Any, ...], Term] = WeakValueDictionary()


def make(op: str, args: Iterable[Term] = (), data: Any = None) -> Term:
    identity = (op, tuple(args), data)
    term = _INTERNED.get(identity)
    if term is None:
        term = Term(*identity)
        if term.low == term.high and term.is_total and op not in ("constant", "leaf"):
            return constant(term.low)
        _INTERNED[identity] = term
    return term


# Most are used for a moment only, and would be made again and again.
@lru_cache(4096)
def constant(value: int) -> Term:
    return make("constant", (), int(value))


FALSE, TRUE = constant(0), constant(1)


def leaf(key: Key, interval: Interval, digits: tuple[Term, ...] = ()) -> Term:
    """An entry's leaf knows the leaves of its cells."""
    return make("leaf", (), (key, *interval, digits))


def digits_of(term: Term) -> tuple[Term, ...]:
    """The cells that spell a term, leading zeros included; empty if cells do not."""
    if term.op == "leaf":
        return (term,) if term.key < 0 else tuple(term.data[3])
    return term.args if term.op == "number" else ()


def walk(roots: Iterable[Term]) -> Iterator[Term]:
    """Each term under the roots, once."""
    waiting = list(dict.fromkeys(roots))
    seen = set(waiting)
    while waiting:
        term = waiting.pop()
        yield term
        for arg in term.args:
            if arg not in seen:
                seen.add(arg)
                waiting.append(arg)


def linear(parts: Iterable[tuple[int, Term]], offset: int = 0) -> Term:
    factors: dict[Term, int] = {}
    for factor, term in parts:
        if term.op == "constant":
            offset += factor * term.data
        elif term.op == "linear":
            offset += factor * term.data[0]
            for inner, arg in zip(term.data[1], term.args, strict=True):
                factors[arg] = factors.get(arg, 0) + factor * inner
        else:
            factors[term] = factors.get(term, 0) + factor
    # Zero times something undefined is still undefined.
    if 0 in factors.values():
        factors = {term: factor for term, factor in factors.items() if factor or not term.is_total}
    if not factors:
        return constant(offset)
    if offset == 0 and list(factors.values()) == [1]:
        return next(iter(factors))
    return make("linear", factors, (offset, tuple(factors.values())))


def parts_of(term: Term) -> tuple[int, list[tuple[int, Term]]]:
    """Any term as an offset and its multiples of other terms."""
    if term.op == "linear":
        return term.data[0], list(zip(term.data[1], term.args, strict=True))
    return (term.data, []) if term.op == "constant" else (0, [(1, term)])


def minus(a: Term, b: Term, offset: int = 0) -> Term:
    return linear([(1, a), (-1, b)], offset)


def total(terms: Iterable[Term]) -> Term:
    return linear((1, term) for term in terms)


def collected(terms: Sequence[Term]) -> Term:
    """A total, with powers of `x + c` multiplied out if that makes it shorter."""
    parts = []
    for term in terms:
        offset, inner = parts_of(term.args[0]) if term.op == "power" else (0, [])
        if len(inner) == 1 and offset and (n := term.args[1].data) in (2, 3, 4, 5):
            ((factor, x),) = inner
            powers = [TRUE, x, *(make("power", (x, constant(k))) for k in range(2, n + 1))]
            parts += [(comb(n, k) * factor**k * offset ** (n - k), powers[k]) for k in range(n + 1)]
        else:
            parts.append((1, term))
    return min(total(terms), linear(parts), key=lambda whole: len(parts_of(whole)[1]))


def product(terms: Iterable[Term]) -> Term:
    factor = 1
    rest: list[Term] = []
    for term in terms:
        if term.op == "constant":
            factor *= term.data
        else:
            rest += term.args if term.op == "product" else [term]
    if not rest:
        return constant(factor)
    whole = rest[0] if len(rest) == 1 else make("product", rest)
    return whole if factor == 1 and whole.op != "linear" else linear([(factor, whole)])


def remainder(a: Term, m: Term) -> Term:
    """Powers are reduced as they are taken, as the interpreter does."""
    return make("remainder", (_reduced(a, m), m))


def _reduced(term: Term, m: Term) -> Term:
    if term.is_small:
        return term
    if term.op == "power":
        return make("power remainder", (_reduced(term.args[0], m), term.args[1], m))
    if term.op in ("linear", "product"):
        return make(term.op, [_reduced(arg, m) for arg in term.args], term.data)
    return term


def _against_zero(op: str, term: Term) -> Term:
    offset, parts = parts_of(term)
    if not parts:
        return constant(_SIGNS[op](offset, 0))
    if len(parts) == 1 and parts[0][1].op == "tally":
        return _by_count(parts[0][1], lambda count: _SIGNS[op](parts[0][0] * count + offset, 0))
    divisor = gcd(*[factor for factor, _ in parts]) or 1
    if op != "le":
        divisor *= -1 if parts[0][0] < 0 else 1
        if offset % divisor:
            return FALSE if op == "eq" else make(op, (term,))
    if divisor != 1:
        term = linear([(factor // divisor, arg) for factor, arg in parts], -(-offset // divisor))
    return make(op, (term,))


def _by_count(tally: Term, passes: Callable[[int], bool]) -> Term:
    """A tally has a count for each of some values, and is 0 for the rest."""
    others = passes(0)
    listed = member(
        tally.args[0], (x for x, count in zip(*tally.data, strict=True) if passes(count) != others)
    )
    return negation(listed) if others else listed


def is_zero(term: Term) -> Term:
    return _against_zero("eq", term)


def is_nonzero(term: Term) -> Term:
    return _against_zero("ne", term)


def equal(a: Term, b: Term) -> Term:
    return FALSE if a.high < b.low or b.high < a.low else is_zero(minus(a, b))


def compare(sign: str, a: Term, b: Term) -> Term:
    if sign in ("==", "!="):
        return equal(a, b) if sign == "==" else is_nonzero(minus(a, b))
    if sign in (">", ">="):
        a, b = b, a
    return _against_zero("le", minus(a, b, 1 if sign in ("<", ">") else 0))


def member(term: Term, values: Iterable[int]) -> Term:
    within = tuple(sorted({int(value) for value in values if term.low <= value <= term.high}))
    if len(within) < 2:
        return equal(term, constant(within[0])) if within else FALSE
    return make("member", (term,), within)


def _joined(op: str, conditions: Iterable[Term], decisive: Term, neutral: Term) -> Term:
    parts: dict[Term, None] = {}
    for condition in conditions:
        if condition is decisive:
            return decisive
        if condition is not neutral:
            parts.update(dict.fromkeys(condition.args if condition.op == op else (condition,)))
    if op == "or" and len(parts) > 1:
        parts = _with_values_gathered(parts)
    return make(op, parts) if len(parts) > 1 else next(iter(parts), neutral)


def _with_values_gathered(alternatives: Iterable[Term]) -> dict[Term, None]:
    """`x == 1 or x == 2` is `x in [1, 2]`."""
    values: dict[Term, list[int]] = {}
    rest = []
    for each in alternatives:
        offset, parts = parts_of(each.args[0]) if each.op == "eq" else (0, [])
        if len(parts) == 1 and parts[0][0] == 1:
            values.setdefault(parts[0][1], []).append(-offset)
        elif each.op == "member":
            values.setdefault(each.args[0], []).extend(each.data)
        else:
            rest.append(each)
    gathered = [member(term, options) for term, options in values.items()]
    return dict.fromkeys(each for each in gathered + rest if each is not FALSE)


def all_of(conditions: Iterable[Term]) -> Term:
    return _joined("and", conditions, FALSE, TRUE)


def any_of(conditions: Iterable[Term]) -> Term:
    return _joined("or", conditions, TRUE, FALSE)


def conjuncts(condition: Term) -> tuple[Term, ...]:
    if condition.op == "and":
        return condition.args
    return () if condition is TRUE else (condition,)


def negation(condition: Term) -> Term:
    op, args = condition.op, condition.args
    if op == "constant":
        return constant(not condition.data)
    if op == "not":
        return args[0]
    if op in ("and", "or"):
        return (any_of if op == "and" else all_of)(map(negation, args))
    if op in ("eq", "ne") and args[0].is_total:
        return make("ne" if op == "eq" else "eq", args)
    if op == "le" and args[0].is_total:
        return compare(">", args[0], FALSE)
    return make("not", (condition,))


def choice(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition.op == "constant":
        return then if condition.data else otherwise
    if then.op == otherwise.op == "constant":
        return linear([(then.data - otherwise.data, condition)], otherwise.data)
    return make("choice", (condition, then, otherwise))


def multiple_of(n: Term, m: Term) -> Term:
    return is_zero(remainder(n, m))
