"""The model as clauses, for a search that learns from its conflicts.

A propagator that is too large to state is left out, so the engine's grids are only candidates.
"""

from collections.abc import Iterator, Sequence
from functools import singledispatchmethod
from itertools import pairwise
from math import prod

from gridwork.solver import engine as sat
from gridwork.solver.crossnumber.algebra.terms import Key, Term, parts_of
from gridwork.solver.crossnumber.deduction.differences import Differences
from gridwork.solver.crossnumber.deduction.folds import Fold
from gridwork.solver.crossnumber.deduction.matching import Matching
from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.deduction.relations import Disjunction, Reified, Relation
from gridwork.solver.crossnumber.searching.clauses import Choice, add_paths, choice, layers_of
from gridwork.solver.crossnumber.searching.cores import Exceptions
from gridwork.solver.crossnumber.tables.columns import Column, digit_at
from gridwork.solver.crossnumber.tables.state import FINISHED, State

_MAX_ROWS = 30_000
_MAX_VALUES = 2000
_MAX_UNARY = 250
_CONFLICTS = 500
# What these cost, in runs of a propagator.
_ROW_WORK, _EDGE_WORK, _CONFLICT_WORK = 0.02, 0.1, 1.0

# For each part of a sum or product: its literals, and what each value is worth.
Worths = list[tuple[Choice, dict[int, int]]]


class Learning:
    """Each of the `optional` groups of propagators holds only while its number is in `chosen`."""

    def __init__(self, model: Model, root: State, optional: Sequence[Sequence[int]] = ()) -> None:
        self.work = 0.0
        self.chosen: Sequence[int] = ()
        # Whether the clauses say all that the clues do.
        self.is_whole = True
        self._model = model
        self._state = root
        self._engine = sat.Engine(model.budget.deadline)
        self._choices: dict[Key, Choice] = {}
        cells = {~cell for cell in model.variables.representatives.values()}
        self._open_cells = sorted(key for key in cells if root.size(key) > 1)
        self._optional = [(group, self._engine.variable()) for group in optional]
        self._unstated = self._steps()

    def stating(self) -> Iterator[None]:
        """Writes the clauses, a propagator at a time. Once that is done, it does nothing."""
        try:
            yield from self._unstated
        except sat.OutOfTimeError:
            self._model.budget.check_time()
            raise

    def candidates(self) -> Iterator[dict[Key, int] | None]:
        """Digits for the open cells, which the caller must `forbid`; None while it works."""
        engine = self._engine
        yield from self.stating()
        while True:
            try:
                if not engine.solve(self._guards(), _CONFLICTS):
                    return
            except sat.OutOfTimeError:
                self._model.budget.check_time()
                self.work += _CONFLICTS * _CONFLICT_WORK
                yield None
                continue
            self.work += 10 + engine.variables / 1000
            yield {
                key: next(digit for digit, x in self._choices[key].items() if engine.holds(x))
                for key in self._open_cells
            }

    def forbid(self, digits: dict[Key, int]) -> None:
        literals = [self._choices[key][digit] for key, digit in digits.items()]
        self._engine.add([-literal for literal in literals + self._guards()] or [sat.FALSE])

    def core(self) -> list[int]:
        """Once the candidates have run out: those of `chosen` that the proof used."""
        used = set(self._engine.core())
        return [number for number in self.chosen if self._optional[number][1] in used]

    def _guards(self) -> list[int]:
        return [self._optional[number][1] for number in self.chosen]

    def _steps(self) -> Iterator[None]:
        state, propagators = self._state, self._model.propagators
        for key in self._open_cells:
            self._choice(key)
        for key, variable in enumerate(state.variables.all):
            if variable.cells and (table := state.table(key)) is not None:
                self._add_rows({key: table}, sat.TRUE)
                yield None
        always = [x for x in range(len(propagators)) if state.memos.get(x) is not FINISHED]
        for group, guard in [(always, sat.TRUE), *self._optional]:
            for index in group:
                self._add(propagators[index], guard)
                yield None

    def _choice(self, key: Key) -> Choice:
        if key not in self._choices:
            self._choices[key] = choice(self._engine, self._state.values(key).tolist())
        return self._choices[key]

    def _add_rows(self, columns: dict[Key, Column], guard: int) -> None:
        """An entry is stated by its cells, and a variable with many values not at all."""
        state = self._state
        parts: dict[Key, Column] = {}
        for key, column in columns.items():
            cells = state.variables.cells_of(key)
            parts |= {~cell: digit_at(column, at) for at, cell in enumerate(cells[::-1])}
            if not cells and state.size(key) <= _MAX_VALUES:
                parts[key] = column
        parts = {key: column for key, column in parts.items() if state.size(key) > 1}
        size = max(map(len, parts.values()), default=0)
        if 0 < size <= _MAX_ROWS:
            rows = set(zip(*(column.tolist() for column in parts.values()), strict=True))
            if len(rows) < prod(map(state.size, parts)):
                choices = list(map(self._choice, parts))
                edges = add_paths(self._engine, choices, layers_of(rows, len(parts)), guard)
                self.work += size * _ROW_WORK + edges * _EDGE_WORK

    def _guarded(self, propagator: object) -> int:
        guard = self._engine.variable()
        self._add(propagator, guard)
        return guard

    @singledispatchmethod
    def _add(self, propagator: object, guard: int) -> None:
        raise TypeError(propagator)

    @_add.register
    def _(self, relation: Relation, guard: int) -> None:
        self.work += 10
        joined = relation.rows(self._state, 10 * _MAX_ROWS)
        if not joined or joined.size > _MAX_ROWS:
            stated = [self._add_linear(condition, guard) for condition in relation.conditions]
            self.is_whole &= all(stated)
        elif not joined.size:
            self._engine.add([-guard])
        else:
            self._add_rows(joined.columns, guard)

    def _add_linear(self, condition: Term, guard: int) -> bool:
        """A sum of many small numbers has too many rows, but few totals. False if not stated."""
        if condition.op not in ("eq", "le"):
            return False
        offset, parts = parts_of(condition.args[0])
        if any(x.op != "leaf" or self._state.size(x.key) > _MAX_UNARY for _, x in parts):
            return False
        choices = [
            (factor * 10**place, self._choice(part))
            for factor, x in parts
            for place, part in enumerate(self._parts(x.key)[::-1])
        ]
        worths = [(each, {value: factor * value for value in each}) for factor, each in choices]
        room = -offset - sum(min(worth.values()) for _, worth in worths)
        if not 0 <= room < _MAX_UNARY:
            return False
        at_least = self._unary_sum(worths, room + 1)
        self._engine.add([-guard, -at_least[room + 1]])
        if condition.op == "eq":
            self._engine.add([-guard, at_least[room]])
        return True

    @_add.register
    def _(self, disjunction: Disjunction, guard: int) -> None:
        self._engine.add([-guard, *map(self._guarded, disjunction.alternatives)])

    @_add.register
    def _(self, reified: Reified, guard: int) -> None:
        for value, literal in self._choice(reified.truth).items():
            self._add(reified.sides[value], literal)

    @_add.register
    def _(self, exceptions: Exceptions, guard: int) -> None:
        """The counts imply it."""

    @_add.register
    def _(self, matching: Matching, guard: int) -> None:
        ends: dict[int | str, list[int]] = {}
        for edge, fit in matching.fits.items():
            literal = self._guarded(fit)
            for end in edge:
                ends.setdefault(end, []).append(literal)
        is_full = len(ends) == 2 * len(matching.clues)
        for end, literals in ends.items():
            self._engine.at_most_one(literals)
            if is_full or isinstance(end, int):
                self._engine.add(literals)

    @_add.register
    def _(self, differences: Differences, guard: int) -> None:
        for first, rivals in differences.rivals.items():
            for second in (key for key in rivals if key > first):
                pairs = list(zip(self._parts(first), self._parts(second), strict=False))
                (low, high), (least, most) = map(self._state.bounds, (first, second))
                is_alike = len(self._parts(first)) == len(self._parts(second))
                if pairs and is_alike and low <= most and least <= high:
                    same = (self._same(*map(self._choice, pair)) for pair in pairs)
                    self._engine.add([-guard, *(-literal for literal in same)])
                    self.work += len(pairs)

    def _parts(self, key: Key) -> list[Key]:
        cells = [~cell for cell in self._state.variables.cells_of(key)]
        return cells or [key] * (self._state.size(key) <= _MAX_VALUES)

    def _same(self, first: Choice, second: Choice) -> int:
        """A literal that is true if they are equal."""
        same = self._engine.variable()
        for value in first.keys() & second.keys():
            self._engine.add([-first[value], -second[value], same])
        return same

    @_add.register
    def _(self, fold: Fold, guard: int) -> None:
        if self._state.size(fold.total) > _MAX_VALUES:
            return
        totals = self._choice(fold.total)
        worths = [
            (literals, {digit: fold.worths[key][digit] for digit in literals})
            for key, literals in zip(fold.worths, map(self._choice, fold.worths), strict=True)
        ]
        least = sum(min(worth.values()) for _, worth in worths)
        if not fold.is_product and max(totals) - least < _MAX_UNARY:
            self._add_sum(worths, {total - least: literal for total, literal in totals.items()})
        else:
            self._add_steps(worths, totals, is_product=fold.is_product)

    def _unary_sum(self, worths: Worths, limit: int) -> list[int]:
        """Whether the sum is at least 0, at least 1, and so on to `limit`, above its least."""
        engine = self._engine
        numbers = [
            [
                engine.any_of(literals[digit] for digit in worth if worth[digit] > floor)
                for floor in range(min(worth.values()), max(worth.values()))[:limit]
            ]
            for literals, worth in worths
        ]
        while len(numbers) > 1:
            pairs = zip(numbers[::2], [*numbers[1::2], []], strict=False)
            numbers = [engine.total(*pair, up_to=limit) for pair in pairs]
            self.work += sum(len(number) ** 2 for number in numbers) * _ROW_WORK
        return [sat.TRUE, *numbers[0], *[sat.FALSE] * limit][: limit + 1]

    def _add_sum(self, worths: Worths, totals: Choice) -> None:
        engine, limit = self._engine, max(0, *totals) + 1
        at_least = self._unary_sum(worths, limit)
        engine.add([-at_least[limit]])
        for total, (reached, passed) in enumerate(pairwise(at_least)):
            literal = totals.get(total, sat.FALSE)
            for clause in ([-literal, reached], [-literal, -passed], [-reached, passed, literal]):
                engine.add(clause)

    def _add_steps(self, worths: Worths, totals: Choice, *, is_product: bool) -> None:
        """A node for each value that the sum or product can have reached."""
        reached, layers = {int(is_product): 0}, []
        for _, worth in worths:
            following: dict[int, int] = {}
            layers.append(
                [
                    tuple(
                        (
                            digit,
                            following.setdefault(
                                so_far * x if is_product else so_far + x, len(following)
                            ),
                        )
                        for digit, x in worth.items()
                    )
                    for so_far in reached
                ]
            )
            reached = following
            if len(reached) > _MAX_VALUES:
                return
        layers.append([((total, 0),) for total in reached])
        choices = [*(literals for literals, _ in worths), totals]
        self.work += add_paths(self._engine, choices, layers, sat.TRUE) * _EDGE_WORK
