"""Runs propagators until none can do more: all that are cheap, then the cheapest that waits."""

from collections import Counter
from collections.abc import Callable

from gridwork.solver.crossnumber.algebra.terms import Key
from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.deduction.relations import AT_ONCE, Finding
from gridwork.solver.crossnumber.tables.state import FINISHED, ContradictionError, State


class Propagation:
    def __init__(self, model: Model) -> None:
        self._model = model
        # Runs of a propagator so far, a large one counting as several: a clock that never varies.
        self.work = 0.0
        # How often each key was in a propagator that met a contradiction.
        self.blame: Counter[Key] = Counter()
        # For each propagator, the greatest allowance with which it has found something.
        self.fruitful: dict[int, float] = {}
        # Called with a propagator's clues after it has narrowed the state, and after each pass.
        self.on_deduction: Callable[[tuple[str, ...], State], None] | None = None
        self.on_pass: Callable[[], None] | None = None

    def run(self, state: State, ceiling: float, raised: dict[int, float] | None = None) -> None:
        """Work that costs more than `ceiling` is left waiting. Raises ContradictionError.

        Some propagators may have `raised` ceilings.
        """
        try:
            state.settle()
        except ContradictionError as error:
            error.reasons = state.cause
            raise
        woken = self._woken(state, {})
        while True:
            while woken:
                upcoming: dict[int, None] = {}
                for index in list(woken):
                    del woken[index]
                    if self._examine(state, index, AT_ONCE):
                        upcoming.update(self._woken(state, woken))
                woken = upcoming
                if self.on_pass:
                    self.on_pass()
            waiting, ceilings = state.waiting, raised or {}
            ready = [x for x, cost in waiting.items() if cost <= ceilings.get(x, ceiling)]
            if not ready:
                return
            index = min(ready, key=waiting.__getitem__)
            allowance = min(max(2 * waiting[index], AT_ONCE), ceilings.get(index, ceiling))
            self._examine(state, index, allowance)
            if state.waiting.get(index, 2 * allowance) <= allowance:
                state.waiting[index] = 2 * allowance
            woken = self._woken(state, {})

    def _woken(self, state: State, already: dict[int, None]) -> dict[int, None]:
        watchers, memos = self._model.watchers, state.memos
        woken = {
            index: None
            for key in state.changed
            for index in watchers.get(key, ())
            if index not in already and memos.get(index) is not FINISHED
        }
        state.changed.clear()
        return woken

    def _examine(self, state: State, index: int, allowance: float) -> bool:
        memo, propagator = state.memos.get(index), self._model.propagators[index]
        if memo is FINISHED:
            return False
        self._model.budget.check_time()
        self.work += (
            1 + allowance / (2 * AT_ONCE) * (allowance > AT_ONCE) + len(propagator.scope) / 8
        )
        try:
            finding = propagator.examine(state, allowance, memo)
            if finding.is_dead or finding.tables or finding.limits:
                state.blame(propagator.scope, 1 << index)
                if allowance > AT_ONCE and (finding.is_dead or finding.tables):
                    self.fruitful[index] = max(allowance, self.fruitful.get(index, 0))
                _apply(state, finding)
        except ContradictionError as error:
            error.clues, error.propagator = self._model.origins[index], index
            error.keys, error.reasons = tuple(propagator.scope), state.cause | 1 << index
            self.blame.update(propagator.scope)
            raise
        state.memos[index] = FINISHED if finding.is_done else finding.memo
        if finding.cost and not finding.is_done:
            state.waiting[index] = finding.cost
        else:
            state.waiting.pop(index, None)
        if state.changed and self.on_deduction:
            self.on_deduction(self._model.origins[index], state)
        return bool(state.changed)


def _apply(state: State, finding: Finding) -> None:
    if finding.is_dead:
        raise ContradictionError
    for key, table in finding.tables.items():
        state.restrict(key, table)
    for key, (low, high) in finding.limits.items():
        state.clamp(key, low, high)
    state.settle()
