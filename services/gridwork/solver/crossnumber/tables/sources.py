"""Ways to get a variable's values from a condition, without trying them all.

A condition names the values of some term: 0, a list, the primes. Those are carried down through
the term's operations, each run backwards, to the one variable that is not yet known. A source may
give too many values, since the condition is tested afterwards, but never too few, and none twice.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

import numpy as np

from gridwork.solver.crossnumber.algebra import terms
from gridwork.solver.crossnumber.algebra.terms import Key, Term, linear
from gridwork.solver.crossnumber.algebra.variables import Variables
from gridwork.solver.crossnumber.tables import kernels
from gridwork.solver.crossnumber.tables.bounding import Bounds
from gridwork.solver.crossnumber.tables.columns import (
    Column,
    added,
    column_of,
    compact,
    counting,
    digit_at,
    fanned,
    magnitude,
    multiplied,
    spread,
)
from gridwork.solver.crossnumber.tables.evaluation import STEP_WEIGHT, Rows, listed_in
from gridwork.solver.crossnumber.tables.state import State
from gridwork.xnum.maths.divisors import divisors
from gridwork.xnum.maths.powers import iroot

# The rows to extend, which may repeat, and a value for each.
Extension = tuple[Column, Column]
Step = Callable[[Column, Column], Extension]

_MAX_FACTORED = 10**18
_DIVISORS_WEIGHT = 20 * STEP_WEIGHT
_MAX_PARAMETER_ROWS = 3000


class Source(NamedTuple):
    cost: float
    key: Key
    make: Callable[[], Extension]

    def within(self, state: State) -> "Source":
        """Without the values that the state has ruled out."""

        def make() -> Extension:
            indexes, values = self.make()
            keep = state.allows(self.key, values)
            return indexes[keep], values[keep]

        return self._replace(make=make)


def crossed(count: int, values: Column) -> Extension:
    """Every row with every value."""
    if count == 1:
        return np.zeros(len(values), dtype=np.intp), values
    return np.arange(count).repeat(len(values)), np.tile(values, count)


class Inversion:
    def __init__(self, rows: Rows, bounds: Bounds, variables: Variables) -> None:
        self._rows = rows
        self._bounds = bounds
        self._variables = variables

    def source(self, condition: Term) -> Source | None:
        if condition.op not in ("eq", "member", "test") or self._is_known(condition.args[0]):
            return None
        term, steps, spreading = condition.args[0], [], 1.0
        while term.op != "leaf":
            if term.op == "number":
                if (spelled := self._spelled(term)) is None:
                    return None
                key, step = spelled
                steps.append(step)
                break
            if term.op == "product" and len(set(term.args)) == 1:
                term = terms.make("power", (term.args[0], terms.constant(len(term.args))))
            unknown = [at for at, arg in enumerate(term.args) if not self._is_known(arg)]
            undo = _UNDOINGS.get(term.op)
            is_zero = not steps and condition.op == "eq"
            if (
                len(unknown) != 1
                or not undo
                or not (found := undo(self, term, unknown[0], is_zero))
            ):
                return None
            spreading *= found[0]
            steps.append(found[1])
            term = term.args[unknown[0]]
        else:
            key = term.key
        if (start := self._start(condition)) is None:
            return None

        def make() -> Extension:
            indexes, values = start[1]()
            for step in steps:
                if len(indexes):
                    indexes, values = step(indexes, values)
            return indexes, compact(values)

        return Source(start[0] * spreading, key, make)

    def _is_known(self, term: Term) -> bool:
        return term.keys <= self._rows.known

    def _column(self, term: Term) -> Column:
        """Rows in which it is undefined get some value, and fail the condition later."""
        values, defined = self._rows.number(term)
        return spread(values if defined is None else np.where(defined, values, 1), self._rows.count)

    def _start(self, condition: Term) -> tuple[float, Callable[[], Extension]] | None:
        count = self._rows.count
        if condition.op != "test":
            values = listed_in(condition) if condition.data else column_of([0])
            return count * len(values), lambda: crossed(count, values)
        name, (subject, *parameters) = condition.data, condition.args
        if not kernels.can_list(name) or not all(map(self._is_known, parameters)):
            return None
        low, high = self._bounds.of(subject)
        if all(parameter.op == "constant" for parameter in parameters):
            listed = kernels.listing(name, low, high, *(each.data for each in parameters))
            return listed and (count * listed.cost, lambda: crossed(count, listed.make()))
        if count > _MAX_PARAMETER_ROWS:
            return None
        lists = (self._column(parameter).tolist() for parameter in parameters)
        each = [kernels.listing(name, low, high, *row) for row in zip(*lists, strict=True)]
        listings = [listed for listed in each if listed]
        if len(listings) < count:
            return None

        def make() -> Extension:
            parts = [listed.make() for listed in listings]
            return np.arange(count).repeat([len(part) for part in parts]), np.concatenate(parts)

        return sum(listed.cost + STEP_WEIGHT for listed in listings), make

    def _spelled(self, term: Term) -> tuple[Key, Step] | None:
        """An entry whose digits, in some other order, are the term's."""
        cells = [~arg.key for arg in term.args]
        for key in self._variables.owners.get(cells[0], ()):
            own = self._variables.cells_of(key)
            if key not in self._rows.known and sorted(own) == sorted(cells):
                break
        else:
            return None

        def step(indexes: Column, values: Column) -> Extension:
            keep = (values >= 0) & (values < 10 ** len(cells))
            for place, cell in enumerate(cells[::-1]):
                if (first := cells[::-1].index(cell)) < place:
                    keep &= digit_at(values, place) == digit_at(values, first)
            values = values[keep]
            result = np.zeros(len(values), dtype=np.int64 if len(own) < 19 else object)
            for cell in own:
                result = 10 * result + digit_at(values, cells[::-1].index(cell))
            return indexes[keep], result

        return key, step

    def undo_linear(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        offset, factors = term.data
        if not factors[at]:
            return None

        def step(indexes: Column, values: Column) -> Extension:
            parts = zip(factors, term.args, strict=True)
            rest = linear([(-f, arg) for each, (f, arg) in enumerate(parts) if each != at], -offset)
            return _exactly(
                indexes, added(values, self._column(rest)[indexes]), column_of([factors[at]])
            )

        return 1, step

    def undo_product(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        others = column_of([1])
        for arg in term.args[:at] + term.args[at + 1 :]:
            others = multiplied(others, self._column(arg))
        if (others == 0).any():
            return None
        return 1, lambda indexes, values: _exactly(indexes, values, others[indexes])

    def undo_exact(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        if at != 0:
            return None

        def step(indexes: Column, values: Column) -> Extension:
            divisor = self._column(term.args[1])[indexes]
            keep = divisor != 0
            return indexes[keep], multiplied(values[keep], divisor[keep])

        return 1, step

    def undo_abs(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        return 2, _with_negatives

    def undo_power(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        exponent = term.args[1].data if term.args[1].op == "constant" else 0
        is_signed = self._bounds.of(term.args[0])[0] < 0
        if at != 0 or exponent < 2 or (is_signed and exponent % 2):
            return None

        def step(indexes: Column, values: Column) -> Extension:
            keep = values >= 0
            indexes, values = indexes[keep], compact(values[keep])
            if values.dtype == object or exponent > 60:
                roots = column_of(iroot(value, exponent) or 0 for value in values.tolist())
                keep = roots.astype(object) ** exponent == values
            else:
                roots = np.rint(values ** (1 / exponent)).astype(np.int64)
                keep = roots**exponent == values
            found = indexes[keep], roots[keep]
            return _with_negatives(*found) if is_signed else found

        return (1 if term.is_small else STEP_WEIGHT), step

    def undo_quotient(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        divisor = term.args[1]
        if at != 0 or divisor.op != "constant" or divisor.data < 1 or not divisor.is_small:
            return None

        def step(indexes: Column, values: Column) -> Extension:
            runs, extras = crossed(len(values), counting(0, divisor.data - 1))
            return indexes[runs], added(multiplied(values, column_of([divisor.data]))[runs], extras)

        return divisor.data, step

    def undo_remainder(self, term: Term, at: int, is_zero: bool) -> tuple[float, Step] | None:
        known = self._column(term.args[1 - at])
        low, high = self._bounds.of(term.args[at])
        if at == 1:
            if not is_zero or low < 0 or (known == 0).any() or magnitude(known) > _MAX_FACTORED:
                return None
            return _DIVISORS_WEIGHT, lambda indexes, _: _divisors(indexes, known[indexes])
        if inf in (-low, high) or (known < 0).any():
            return None
        known = np.maximum(known, 1)

        def step(indexes: Column, values: Column) -> Extension:
            keep = (values >= 0) & (values < known[indexes])
            indexes, values = indexes[keep], values[keep]
            moduli = known[indexes]
            first = -(added(values, column_of([-low])) // moduli)
            last = added(-values, column_of([high])) // moduli
            runs, extras = fanned(np.maximum(last - first + 1, 0).astype(np.int64))
            return indexes[runs], added(
                multiplied(added(first[runs], extras), moduli[runs]), values[runs]
            )

        return 1 + (high - low) * float(np.mean(1 / known)), step


def _exactly(indexes: Column, values: Column, divisors: Column) -> Extension:
    if len(divisors) == 1 and divisors[0] in (1, -1):
        return indexes, values if divisors[0] == 1 else -values
    keep = values % divisors == 0
    return indexes[keep], (values // divisors)[keep]


def _with_negatives(indexes: Column, values: Column) -> Extension:
    plus, minus = values >= 0, values > 0
    return np.concatenate([indexes[plus], indexes[minus]]), np.concatenate(
        [values[plus], -values[minus]]
    )


def _divisors(indexes: Column, numbers: Column) -> Extension:
    found = [divisors(abs(number)) for number in numbers.tolist()]
    return indexes.repeat(list(map(len, found))), column_of(d for each in found for d in each)


# Each gives how many values one becomes, and the step that makes them.
_UNDOINGS: dict[str, Callable[[Inversion, Term, int, bool], tuple[float, Step] | None]] = {
    "linear": Inversion.undo_linear,
    "product": Inversion.undo_product,
    "exact": Inversion.undo_exact,
    "abs": Inversion.undo_abs,
    "power": Inversion.undo_power,
    "quotient": Inversion.undo_quotient,
    "remainder": Inversion.undo_remainder,
}
