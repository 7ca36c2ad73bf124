"""Lists every way to satisfy some conditions, by the cheapest source of values at each step."""

from collections.abc import Sequence
from functools import cached_property, reduce
from math import inf, prod
from typing import NamedTuple

from gridwork.solver.crossnumber.algebra.terms import Key, Term, walk
from gridwork.solver.crossnumber.tables.bounding import Bounds
from gridwork.solver.crossnumber.tables.columns import Column, counting, digit_at, spread, wide
from gridwork.solver.crossnumber.tables.digitwise import TooCostlyError, can_prune, spell
from gridwork.solver.crossnumber.tables.evaluation import Rows, weight_of
from gridwork.solver.crossnumber.tables.sources import Inversion, Source, crossed
from gridwork.solver.crossnumber.tables.state import State
from gridwork.xnum.budget import Budget

# Below this many rows, planning costs more than it saves.
_FEW = 1000
# An opaque condition is timed on this many rows before it is trusted with more.
_TRIAL_ROWS = 20
# Half-spelled rows have many columns, so memory limits them before time does.
_MAX_SPELLED = 400_000


class Check:
    """A condition, with what is worth knowing about it."""

    def __init__(self, term: Term) -> None:
        self.term = term
        self.is_opaque = any(part.op.startswith("opaque") for part in walk([term]))
        self._weight = weight_of(term)
        # As a hint, it holds only in states that have this clue.
        self.clue_bit = 0

    @cached_property
    def prunes(self) -> bool:
        return can_prune(self.term)

    @property
    def weight(self) -> float:
        return weight_of(self.term) if self.is_opaque else self._weight


class Joined(NamedTuple):
    size: int
    # For the keys that were open.
    columns: dict[Key, Column]


class Join:
    """`hints` are other conditions that must hold. They only help to keep the rows few.

    `last` is a key that a check should give once the others are known, however few its values.
    """

    def __init__(
        self,
        state: State,
        budget: Budget,
        scope: Sequence[Key],
        checks: Sequence[Check],
        hints: Sequence[Check],
        last: Key | None = None,
    ) -> None:
        self._last = last
        self._state = state
        self._open = [key for key in scope if state.size(key) > 1]
        self._checks = sorted([*checks, *hints], key=lambda check: check.weight)
        self._hints = hints
        self._bounds = Bounds(state)
        keys = {key for check in self._checks for key in check.term.keys}
        keys |= {~cell for key in self._open for cell in state.variables.cells_of(key)}
        fixed = {key: state.values(key) for key in keys if state.size(key) == 1}
        self._rows = Rows(budget, fixed)
        # Whether spelling digit by digit was tried and failed, or could yet be tried.
        self.could_gamble = False

    def run(self, allowance: float, may_gamble: bool) -> Joined:
        """Raises TooCostlyError. A gamble spells entries out, hoping that enough is pruned."""
        while True:
            self._filter(allowance)
            rows = self._rows
            missing = [key for key in self._open if key not in rows.known]
            if not rows.count:
                return Joined(0, {})
            if not missing:
                return Joined(
                    rows.count, {k: spread(rows.column(k), rows.count) for k in self._open}
                )
            if spelled := [key for key in missing if self._is_spelled(key)]:
                self._rows = composed(rows, self._state, spelled[0])
                continue
            source = self._cheapest(missing, allowance)
            if source.cost <= allowance:
                rows.budget.check_time()
                self._rows = extended(rows, self._state, source.key, *source.make())
            else:
                self._gamble(missing, source.cost, allowance, may_gamble)

    def _filter(self, allowance: float) -> None:
        for check in [check for check in self._checks if check.term.keys <= self._rows.known]:
            rows = self._rows
            if not rows.count:
                return
            if check.is_opaque and _TRIAL_ROWS < rows.count <= allowance / check.weight:
                rows.take(counting(0, _TRIAL_ROWS - 1)).holds(check.term)
            self._checks.remove(check)
            if rows.count > 1 and (cost := rows.count * check.weight) > allowance:
                if check in self._hints:
                    continue
                raise TooCostlyError(cost)
            self._rows = rows.where(rows.holds(check.term))

    def _is_spelled(self, key: Key) -> bool:
        cells = self._state.variables.cells_of(key)
        return bool(cells) and all(~cell in self._rows.known for cell in cells)

    def _cheapest(self, missing: list[Key], allowance: float) -> Source:
        state, rows = self._state, self._rows
        key = min(missing, key=lambda each: (each == self._last, state.size(each)))
        best = Source(
            rows.count * state.size(key), key, lambda: crossed(rows.count, state.values(key))
        )
        if best.cost > _FEW or (rows.count > 1 and best.cost > _FEW / 4):
            inversion = Inversion(rows, self._bounds, state.variables)
            for check in self._checks:
                # Running a check backwards evaluates it, and a slow one could take seconds.
                cost = check.is_opaque * rows.count * check.weight
                if rows.count > 1 and cost > allowance and len(check.term.keys - rows.known) == 1:
                    best = best._replace(cost=min(best.cost, cost))
                    continue
                source = inversion.source(check.term)
                if source and source.cost < best.cost and source.key in missing:
                    best = source.within(state)
        return best

    def _gamble(self, missing: list[Key], cost: float, allowance: float, may_gamble: bool) -> None:
        state = self._state
        lazy = [key for key in missing if key >= 0 and state.tables[key] is None]
        words = [
            [~cell for cell in cells] for key in lazy if (cells := state.variables.cells_of(key))
        ]
        words += [loose] if (loose := [key for key in missing if key < 0]) else []
        pruning = [check for check in self._checks if check.prunes]
        self.could_gamble = bool(words and pruning)
        if not (self.could_gamble and may_gamble):
            raise TooCostlyError(cost)
        weight = 1 + sum(check.weight for check in pruning) / 4
        try:
            terms = [check.term for check in pruning]
            self._rows = spell(
                self._rows, state, words, terms, min(allowance / weight, _MAX_SPELLED)
            )
        except TooCostlyError:
            raise TooCostlyError(cost) from None


def composed(rows: Rows, state: State, key: Key) -> Rows:
    """With a column for an entry whose cells are all known."""
    first, *rest = (rows.column(~cell) for cell in state.variables.cells_of(key))
    values = reduce(
        lambda high, digit: 10 * high + digit, rest, wide(first) if len(rest) > 17 else first
    )
    rows.assign(key, values)
    return rows.where(state.allows(key, values))


def extended(rows: Rows, state: State, key: Key, indexes: Column, values: Column) -> Rows:
    """Those rows, with these values of a key, where they agree with the cells that are known."""
    rows = rows.take(indexes)
    rows.assign(key, values)
    cells = state.variables.cells_of(key)[::-1]
    shared = [
        digit_at(values, place) == rows.column(~cell)
        for place, cell in enumerate(cells)
        if ~cell in rows.known and state.size(~cell) > 1
    ]
    for place, cell in enumerate(cells):
        if ~cell not in rows.known:
            rows.derived[~cell] = (key, place)
            rows.known.add(~cell)
    return rows.where(reduce(lambda a, b: a & b, shared)) if shared else rows


def space_of(state: State, scope: Sequence[Key]) -> float:
    """How many ways there are to fill the keys, with no conditions."""
    ways = prod(map(state.size, scope))
    return ways if ways < 10**300 else inf
