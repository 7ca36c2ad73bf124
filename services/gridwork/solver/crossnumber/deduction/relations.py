"""Propagators for conditions: all of some, one of some, and the truth of one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf, prod
from typing import Any, NamedTuple, Protocol

import numpy as np

from gridwork.solver.crossnumber.algebra.intervals import Interval
from gridwork.solver.crossnumber.algebra.terms import Key, Term
from gridwork.solver.crossnumber.tables.bounding import Bounds
from gridwork.solver.crossnumber.tables.columns import Column, distinct
from gridwork.solver.crossnumber.tables.digitwise import TooCostlyError
from gridwork.solver.crossnumber.tables.joining import Check, Join, Joined, space_of
from gridwork.solver.crossnumber.tables.state import ContradictionError, State, digit_column
from gridwork.xnum.budget import Budget, BudgetError, OutOfTimeError

# Allowances and costs are in rows of array arithmetic.
AT_ONCE = 3000
_FIRST_GAMBLE = 20_000
_MAX_KEPT_ROWS = 200_000
_FEW_ROWS = 300


@dataclass(slots=True)
class Finding:
    """What a propagator found. It changes nothing itself, so that findings can be combined."""

    is_dead: bool = False
    # Once the tables are applied, it holds whatever else is chosen.
    is_done: bool = False
    tables: dict[Key, Column] = field(default_factory=dict)
    limits: dict[Key, Interval] = field(default_factory=dict)
    # What it would cost to find more; 0 if there is no more to find.
    cost: float = 0
    memo: Any = None


DEAD = Finding(is_dead=True)
DONE = Finding(is_done=True)


class Propagator(Protocol):
    @property
    def scope(self) -> Sequence[Key]: ...

    def examine(self, state: State, allowance: float, memo: Any) -> Finding: ...


class Context(Protocol):
    budget: Budget
    # By variable: conditions on it that every solution satisfies.
    hints: dict[Key, list[Check]]
    # Gambles lost on so many values of a variable. They make the next one wait its turn longer.
    losses: Counter[tuple[int, Key]]


class _Kept(NamedTuple):
    joined: Joined
    tables: dict[Key, Column]
    stamps: dict[Key, int]


class _LostGamble(NamedTuple):
    allowance: float
    space: float


class Relation:
    """All of some conditions. It lists their rows when it can, and narrows bounds until then."""

    def __init__(self, context: Context, scope: Sequence[Key], conditions: Sequence[Term]) -> None:
        self.scope = scope
        self._context = context
        self.conditions = conditions
        self._checks: list[Check] = []
        self._only_differs = all(condition.op == "ne" for condition in conditions)
        self._is_weak = all(map(_is_weak, conditions))

    def examine(self, state: State, allowance: float, memo: Any) -> Finding:
        if isinstance(memo, _Kept):
            return self._refreshed(state, memo)
        sizes = [state.size(key) for key in self.scope]
        space, limits = space_of(state, self.scope), {}
        if self._only_differs and space > max([*sizes, 30]):
            return Finding()
        if space > _FEW_ROWS or len(sizes) > 1:
            bounds = Bounds(state)
            try:
                if all(bounds.of(condition)[0] for condition in self.conditions):
                    return DONE
                limits = bounds.implied_by(self.conditions)
            except ContradictionError:
                return DEAD
        if self._is_weak and space > max([*sizes, AT_ONCE]):
            return Finding(limits=limits)
        finding = self._joined(state, allowance, memo, space, sizes)
        if not finding.tables and not finding.is_dead and not finding.is_done:
            finding.limits = limits
        return finding

    def _joined(
        self,
        state: State,
        allowance: float,
        lost: _LostGamble | None,
        space: float,
        sizes: list[int],
    ) -> Finding:
        self._checks = self._checks or [Check(condition) for condition in self.conditions]
        widest = max(zip(sizes, self.scope, strict=True), default=(0, 0))
        stake = _FIRST_GAMBLE * (1 + self._context.losses[widest])
        # A lost gamble is worth another try with a greater allowance, or on a far smaller space.
        if lost and lost.space < inf:
            stake = max(stake, int(6 * lost.allowance * (space / lost.space) ** 0.5))
        elif lost:
            stake = int(6 * lost.allowance)
        join = Join(state, self._context.budget, self.scope, self._checks, self._hints(state))
        try:
            return self._projected(state, join.run(allowance, allowance >= stake))
        except TooCostlyError as error:
            if not join.could_gamble:
                return Finding(cost=error.cost, memo=lost)
            if allowance >= stake:
                lost, stake = _LostGamble(allowance, space), int(6 * allowance)
                self._context.losses[widest] += 1
            return Finding(cost=min(error.cost, stake), memo=lost)
        except BudgetError as error:
            if isinstance(error, OutOfTimeError) or (error.reason != "TOO_LARGE" and error.where):
                raise
            # A number was too large in some row, which other clues may yet rule out.
            return Finding()

    def rows(self, state: State, allowance: float) -> Joined | None:
        """Every way to satisfy it, if they can be listed."""
        self._checks = self._checks or [Check(condition) for condition in self.conditions]
        join = Join(state, self._context.budget, self.scope, self._checks, self._hints(state))
        try:
            return join.run(allowance, True)
        except OutOfTimeError:
            raise
        except (TooCostlyError, BudgetError):
            return None

    def _hints(self, state: State) -> list[Check]:
        lazy = [key for key in self.scope if key >= 0 and state.tables[key] is None]
        if not lazy:
            return []
        within = {~cell for key in self.scope for cell in state.variables.cells_of(key)}
        within.update(self.scope)
        return [
            check
            for check in dict.fromkeys(x for key in lazy for x in self._context.hints.get(key, ()))
            if check.term not in self.conditions
            and not check.clue_bit & state.left_out
            and all(state.size(key) == 1 for key in check.term.keys - within)
        ]

    def _refreshed(self, state: State, kept: _Kept) -> Finding:
        count, columns = kept.joined
        keep = None
        for key, column in columns.items():
            if state.stamps[key] != kept.stamps[key] and state.table(key) is not kept.tables[key]:
                allowed = state.allows(key, column)
                keep = allowed if keep is None else keep & allowed
        if keep is None or (left := int(np.count_nonzero(keep))) == count:
            return self._projected(state, kept.joined, kept.tables)
        return self._projected(state, Joined(left, {key: x[keep] for key, x in columns.items()}))

    def _projected(
        self, state: State, joined: Joined, tables: dict[Key, Column] | None = None
    ) -> Finding:
        if not joined.size:
            return DEAD
        tables = tables or {key: distinct(column) for key, column in joined.columns.items()}
        if joined.size == prod(map(len, tables.values())):
            return Finding(is_done=True, tables=tables)
        kept = _Kept(joined, tables, {key: state.stamps[key] for key in tables})
        return Finding(tables=tables, memo=kept if joined.size <= _MAX_KEPT_ROWS else None)


def _is_weak(condition: Term) -> bool:
    """Whether bounds say all that a table of its rows would."""
    if condition.op == "ne":
        return True
    inner = condition.args[0] if condition.op == "le" else condition
    return inner.op == "linear" and all(arg.op == "leaf" and arg.key >= 0 for arg in inner.args)


class Seen(NamedTuple):
    """An earlier finding of a propagator inside another, and the stamps that it was made at."""

    stamps: list[int]
    finding: Finding


def reexamined(part: Propagator, state: State, allowance: float, seen: Seen | None) -> Seen:
    if seen and seen.finding.is_dead:
        return seen
    stamps = [state.stamps[key] for key in part.scope]
    if seen and seen.stamps == stamps and not 0 < seen.finding.cost <= allowance:
        return seen
    return Seen(stamps, part.examine(state, allowance, seen and seen.finding.memo))


def is_certain(state: State, finding: Finding) -> bool:
    """Whether the condition holds whatever is chosen, with nothing removed."""
    return finding.is_done and all(
        state.table(key) is not None and len(table) == state.size(key)
        for key, table in finding.tables.items()
    )


def narrowed_keys(state: State, finding: Finding) -> set[Key]:
    keys = set(finding.limits)
    for key, table in finding.tables.items():
        if len(table) < state.size(key):
            keys.add(key)
    return keys


def either(state: State, findings: Sequence[Finding], keys: set[Key]) -> Finding:
    """What follows if one of the findings must. Each of them narrows all the keys."""
    result = Finding()
    for key in sorted(keys):
        tables = [finding.tables[key] for finding in findings if key in finding.tables]
        spans = [finding.limits[key] for finding in findings if key not in finding.tables]
        if spans and (table := state.table(key)) is not None:
            tables += [
                table[table.searchsorted(a) : table.searchsorted(b, "right")] for a, b in set(spans)
            ]
        elif spans:
            spans += [(int(table[0]), int(table[-1])) for table in tables]
            result.limits[key] = min(low for low, _ in spans), max(high for _, high in spans)
            continue
        result.tables[key] = distinct(np.concatenate(tables))
    return result


class Disjunction:
    """At least one of some alternatives. A value goes when every alternative rules it out."""

    def __init__(self, alternatives: Sequence[Propagator]) -> None:
        self.alternatives = alternatives
        self.scope = list(dict.fromkeys(key for each in alternatives for key in each.scope))

    def examine(self, state: State, allowance: float, memo: Any) -> Finding:
        alive: dict[int, Seen | None] = dict(memo or dict.fromkeys(range(len(self.alternatives))))
        share = max(1, len(alive) // 8)
        findings: list[Finding] = []
        common: set[Key] = set()
        for index, earlier in list(alive.items()):
            alive[index] = seen = reexamined(
                self.alternatives[index], state, allowance / share, earlier
            )
            finding = seen.finding
            if finding.is_dead:
                del alive[index]
                continue
            if is_certain(state, finding):
                return DONE
            keys = narrowed_keys(state, finding)
            common = common & keys if findings else keys
            findings.append(finding)
            if len(findings) > 1 and not common:
                break
        if not findings:
            return DEAD
        if len(findings) == 1:
            only = findings[0]
            return Finding(False, only.is_done, only.tables, only.limits, only.cost * share, alive)
        result = either(state, findings, common)
        result.memo = alive
        result.cost = share * max(finding.cost for finding in findings)
        return result


class Reified:
    """A cell that is 1 if a condition holds, and 0 if not."""

    def __init__(self, truth: Key, holds: Propagator, fails: Propagator) -> None:
        self.truth = truth
        self.sides = (fails, holds)
        self.scope = list(dict.fromkeys([truth, *holds.scope, *fails.scope]))

    def examine(self, state: State, allowance: float, memo: Any) -> Finding:
        seen: list[Any] = list(memo or (None, None))
        value, other = state.bounds(self.truth)
        if value == other:
            seen[value] = reexamined(self.sides[value], state, allowance, seen[value])
            found = seen[value].finding
            return Finding(
                found.is_dead, found.is_done, found.tables, found.limits, found.cost, seen
            )
        seen[1] = reexamined(self.sides[1], state, allowance, seen[1])
        found = seen[1].finding
        if found.is_dead or is_certain(state, found):
            value = int(not found.is_dead)
            return Finding(is_done=True, tables={self.truth: digit_column(1 << value)})
        return Finding(cost=found.cost, memo=seen)
