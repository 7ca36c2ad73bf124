"""Finds a puzzle's solutions, in a fixed order: deduction, then search where that stalls.

No one search suits every puzzle, so three take turns, for a fixed amount of work each: guessing,
sweeping and learning. The first to run out of candidates has proved that there are no others.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, repeat
from math import inf
from random import Random
from typing import TYPE_CHECKING

import numpy as np

from gridwork.solver.crossnumber.algebra.terms import Key
from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.deduction.propagation import Propagation
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.searching.cores import exceptions_in
from gridwork.solver.crossnumber.tables.columns import Column, column_of, digit_at
from gridwork.solver.crossnumber.tables.state import FINISHED, ContradictionError, State
from gridwork.xnum.budget import BudgetError, OutOfTimeError
from gridwork.xnum.interpreter import Fill, Interpreter
from gridwork.xnum.program import Clue
from gridwork.xnum.verify import broken_conventions, failing_clues

if TYPE_CHECKING:
    from gridwork.solver.crossnumber.searching.learning import Learning

# Each round may do costlier work before it guesses, and search for longer, than the last.
FIRST_CEILING = 150_000
LAST_CEILING = 3_000_000
# How far dead ends can raise a propagator's ceiling. One with so many keys gets no rise: it
# tends to be a matching or a long `or`, which spends its allowance on each of its parts.
_EAGER_CEILING, _EAGER_KEYS = 200_000, 20
_FIRST_WORK = 6000
# A method that suits a puzzle has so many times the turn of one that does not.
_FAVOURED = 4
# Under a guess, work is repeated for each alternative, so it must be cheaper.
_GUESSING_SHARE = 8
_WORK_PER_REPORT = 2000
# Guessing that a condition is true sets its whole propagator to work.
_TRUTH_FIRST = 4


class Observer:
    """Hears how a search goes. States are only lent to it; a depth is a number of guesses."""

    def on_start(self, model: Model, state: State) -> None:
        """A round of deduction starts from what holds in every solution."""

    def on_pass(self, search: "Search") -> None:
        pass

    def on_deduction(self, clues: tuple[str, ...], state: State) -> None:
        pass

    def on_guess(self, key: Key, state: State, depth: int) -> None:
        pass

    def on_method(self, description: str) -> None:
        """A method has steps that are too many to tell."""

    def on_dead_end(self, clues: tuple[str, ...], depth: int) -> None:
        pass


class Search:
    def __init__(
        self, interpreter: Interpreter, constants: Constants, observer: Observer | None = None
    ) -> None:
        self._interpreter = interpreter
        self._constants = constants
        self._observer = observer or Observer()
        self.model: Model | None = None
        # What holds in every solution, as far as that is known.
        self.root: State | None = None
        self.solutions: dict[tuple[int, ...], Fill] = {}
        self.guesses = self.dead_ends = 0
        # The clues that met the last contradiction.
        self.culprits: tuple[str, ...] = ()
        self._reasons = 0
        # Digits by cell, which guesses try first.
        self.hunch: dict[int, int] = {}
        # Given this, a guess is one value. That is quicker to hit on one of many solutions.
        self.random: Random | None = None
        self._lists_first = False
        # With `random`: raised ceilings. A propagator that fails value after value may see why.
        self._eager: dict[int, float] = {}
        # What a solution must satisfy, and the cells that matter to that.
        self._clues: Sequence[Clue] = interpreter.program.clues
        self._cells: Sequence[int] = interpreter.program.layout.cells

    def suspects(self) -> set[str] | None:
        """After a proof that there is no solution: the clues that it seems to rest on, if known."""
        if not self.model or self._reasons < 0:
            return None
        used = (names for at, names in enumerate(self.model.origins) if self._reasons >> at & 1)
        return set(self.model.merging).union(*used)

    def run(self, wanted: float, rounds: float = inf, ceiling: float = 0) -> bool:
        """Stops at so many solutions, or rounds. Returns whether it proved there are no others.

        With no rounds it only deduces, and with part of one it also guesses.
        Raises OutOfTimeError, and leaves what it has found.
        """
        try:
            self.model = model = Model(self._interpreter, self._constants)
            self._propagation = Propagation(model)
            self.root = State(model.variables)
            self._start(model, self.root)
            ceiling, work = ceiling or FIRST_CEILING, _FIRST_WORK
            self._deduce(model, self.root, ceiling)
            self._add_exceptions(model, self.root, ceiling)
            sweeping, learning = self._sweeping(model), self._learning(model)
            has_letters = bool(self._interpreter.program.unknowns)
            for number in count(1):
                guessing = self._guessing(self.root.copy(), ceiling, self._observer)
                turns: list[tuple[Iterator[float], float]] = [(guessing, work), (learning, work)]
                # A sweep is costly to start, and seldom wins without letters.
                turns += [(sweeping, work / 2)] * (has_letters or number > 1)
                if rounds < 1:
                    turns = [(guessing, rounds * work)] * (rounds > 0)
                elif model.has_unplaced and has_letters:
                    turns = [
                        (sweeping, _FAVOURED * work),
                        (guessing, work / 2),
                        (learning, work / 2),
                    ]
                for method, share in turns:
                    if (outcome := self._turn(method, wanted, share)) is not None:
                        self._reasons |= 0 if method is guessing else -1
                        return outcome
                if number >= rounds:
                    break
                ceiling, work = min(3 * ceiling, LAST_CEILING), 2 * work
                self._deduce(model, self.root, ceiling)
        except ContradictionError as error:
            self.culprits = error.clues or self.culprits
            self._reasons |= error.reasons
            self._observer.on_dead_end(error.clues, 0)
            return True
        return False

    def _start(self, model: Model, root: State) -> None:
        posted = 0
        while True:
            root.catch_up()
            root.switch_on(range(posted, len(model.propagators)))
            root.changed.update(dict.fromkeys(model.watchers))
            posted = len(model.propagators)
            if not model.pending:
                return
            self._deduce(model, root, FIRST_CEILING / _GUESSING_SHARE)
            model.add_pending()

    def _add_exceptions(self, model: Model, root: State, ceiling: float) -> None:
        if exceptions := exceptions_in(model, root):
            self._observer.on_method(exceptions.description)
            root.switch_on([model.add_implied(exceptions)])
            self._deduce(model, root, ceiling)

    def _deduce(self, model: Model, state: State, ceiling: float) -> None:
        propagation, observer = self._propagation, self._observer
        observer.on_start(model, state)
        propagation.on_deduction = observer.on_deduction
        propagation.on_pass = lambda: observer.on_pass(self)
        propagation.run(state, ceiling)
        propagation.on_pass = None

    def _turn(self, method: Iterator[float], wanted: float, share: float) -> bool | None:
        """A method yields the work of each step that is not propagation. None if it is not done."""
        propagation = self._propagation
        limit, reported = propagation.work + share, propagation.work
        for work in method:
            propagation.work += min(work, share)
            if len(self.solutions) >= wanted:
                return False
            if propagation.work > reported + _WORK_PER_REPORT:
                reported = propagation.work
                self._observer.on_pass(self)
            if propagation.work >= limit:
                return None
        return True

    def _guessing(
        self, start: State, ceiling: float, observer: Observer | None = None
    ) -> Iterator[float]:
        """Depth first. One that has an observer starts from the root."""
        stack: list[tuple[State, Key | None, int]] = [(start, None, 0)]
        self._propagation.on_deduction = observer.on_deduction if observer else None
        while stack:
            state, guessed, depth = stack.pop()
            if observer and guessed is not None:
                observer.on_guess(guessed, state, depth)
            try:
                self._propagation.run(state, ceiling / _GUESSING_SHARE, self._eager)
                if observer and not stack and not self.solutions:
                    self.root = state.copy()
                if (key := self._choose(state)) is None:
                    self._judge(state)
                else:
                    self.guesses += 1
                    first, second = _halves(state, key, self._likeliest(state, key))
                    stack += [(second, key, depth), (first, key, depth + 1)]
            except ContradictionError as error:
                self.culprits = error.clues or self.culprits
                self._reasons |= error.reasons
                self.dead_ends += 1
                index = error.propagator
                if self.random and index is not None and len(error.keys) < _EAGER_KEYS:
                    had = self._eager.get(index, ceiling / _GUESSING_SHARE)
                    self._eager[index] = max(had, min(2 * had, _EAGER_CEILING))
                if observer:
                    observer.on_dead_end(error.clues, depth)
            if stack:
                yield len(state.stamps) / 10

    def _likeliest(self, state: State, key: Key) -> int | None:
        """The index of the value that has most digits of the hunch, in a table of the key's."""
        if not self.random or (table := state.table(key)) is None:
            return None
        cells = [~key] if key < 0 else state.variables.cells_of(key)
        hits = np.zeros(len(table), dtype=np.int64)
        for place, cell in enumerate(cells[::-1]):
            hits += digit_at(table, place) == self.hunch.get(cell)
        best = np.flatnonzero(hits == hits.max())
        return int(best[self.random.randrange(len(best))])

    def _given(self, values: dict[Key, Column]) -> State:
        """Raises ContradictionError if deduction rules the values out."""
        assert self.root
        self._propagation.on_deduction = None
        state = self.root.copy()
        for key, value in values.items():
            state.restrict(key, value[state.allows(key, value)])
        self._propagation.run(state, FIRST_CEILING / _GUESSING_SHARE)
        return state

    def _sweeping(self, model: Model) -> Iterator[float]:
        from gridwork.solver.crossnumber.searching.sweeping import Sweep, UnsuitedError

        assert self.root
        self._observer.on_method("Try many values at once, clue by clue")
        sweep = Sweep(model, self.root.copy())
        try:
            for values in sweep.candidates():
                if values is not None:
                    self.guesses += 1
                    with suppress(ContradictionError):
                        yield from self._guessing(self._given(values), FIRST_CEILING)
                work, sweep.work = sweep.work, 0
                yield work
        except OutOfTimeError:
            raise
        except (UnsuitedError, BudgetError):
            yield from repeat(inf)

    def _learning(self, model: Model) -> Iterator[float]:
        from gridwork.solver.crossnumber.searching.learning import Learning

        assert self.root
        self._observer.on_method("Search with a memory of each dead end")
        yield from self._checking(Learning(model, self.root.copy()))

    def _checking(self, learning: "Learning") -> Iterator[float]:
        for digits in learning.candidates():
            if digits is not None:
                self.guesses += 1
                try:
                    state = self._given({key: column_of([x]) for key, x in digits.items()})
                except ContradictionError as error:
                    learning.forbid(self._to_blame(digits, error))
                else:
                    yield from self._guessing(state, FIRST_CEILING)
                    learning.forbid(digits)
            work, learning.work = learning.work, 0
            yield work * (1 if learning.is_whole else _FAVOURED)

    def _to_blame(self, digits: dict[Key, int], error: ContradictionError) -> dict[Key, int]:
        """The digits that the failing clue is about, if they fail by themselves."""
        assert self.root
        cells = {
            *error.keys,
            *(~x for key in error.keys for x in self.root.variables.cells_of(key)),
        }
        own = {key: digit for key, digit in digits.items() if key in cells}
        try:
            self._given({key: column_of([digit]) for key, digit in own.items()})
        except ContradictionError:
            return own
        return digits

    def _digits(self, state: State) -> tuple[int, ...] | None:
        masks, same = state.masks, state.variables.representatives
        if any(masks[same[cell]].bit_count() > 1 for cell in self._cells):
            return None
        return tuple(masks[cell].bit_length() - 1 for cell in same.values())

    def _choose(self, state: State) -> Key | None:
        """The key with the fewest values for the trouble it has caused; None at a full grid."""
        assert self.model
        variables, blame = state.variables, self._propagation.blame
        unknowns = [variables.named[name].key for name in self._interpreter.program.unknowns]
        if (digits := self._digits(state)) is not None:
            if digits in self.solutions:
                raise ContradictionError
            if all(state.size(key) == 1 for key in unknowns):
                return None
        live: Counter[Key] = Counter()
        for index, propagator in enumerate(self.model.propagators):
            if state.memos.get(index) is not FINISHED:
                live.update(propagator.scope)
        troubles: dict[Key, float] = {}
        for key, uses in live.items():
            if state.size(key) > 1:
                trouble = uses / 4 + blame[key]
                if key < 0 and ~key in variables.truths:
                    trouble *= _TRUTH_FIRST
                cells = variables.cells_of(key)
                if key < 0 or cells or key in unknowns:
                    troubles[key] = troubles.get(key, 0) + trouble
                for cell in cells:
                    if state.masks[cell].bit_count() > 1:
                        troubles[~cell] = troubles.get(~cell, 0) + trouble / 2
        if self._lists_first:
            listed = {k: x for k, x in troubles.items() if k >= 0 and state.tables[k] is not None}
            troubles = listed or troubles
        if troubles:
            return min(troubles, key=lambda key: min(state.size(key), 10**300) / troubles[key])
        rest = (*(~variables.representatives[cell] for cell in self._cells), *unknowns)
        return next(key for key in rest if state.size(key) > 1)

    def _judge(self, state: State) -> None:
        """The plain interpreter has the last word on a full grid."""
        interpreter, digits = self._interpreter, self._digits(state)
        program = interpreter.program
        assert digits is not None
        named = {
            name: state.bounds(state.variables.named[name].key)[0] for name in program.unknowns
        }
        interpreter.fill = fill = Fill(dict(zip(program.layout.cells, digits, strict=True)), named)
        if broken_conventions(program.layout, fill.digits) or failing_clues(
            interpreter, self._clues
        ):
            raise ContradictionError
        self.solutions[digits] = fill


def _halves(state: State, key: Key, chosen: int | None) -> tuple[State, State]:
    first, second, table = state.copy(), state, state.table(key)
    second.cause = 0
    if table is not None and chosen is not None:
        first.restrict(key, table[chosen : chosen + 1])
        second.restrict(key, np.delete(table, chosen))
    elif table is not None:
        cut = 1 if len(table) <= 10 else len(table) // 2
        # A truth is first taken to be true, which says more.
        is_truth = key < 0 and ~key not in state.variables.representatives
        first.restrict(key, table[cut:] if is_truth else table[:cut])
        second.restrict(key, table[:cut] if is_truth else table[cut:])
    else:
        low, high = state.bounds(key)
        first.clamp(key, low, (low + high) // 2)
        second.clamp(key, (low + high) // 2 + 1, high)
    return first, second
