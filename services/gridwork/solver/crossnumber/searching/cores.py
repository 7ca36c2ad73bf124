"""For a count that allows few exceptions, as in "four clues are false": where they must lie.

A core is a set of conditions that cannot all hold. Each of some disjoint cores takes up one
exception, and a count alone would not see that until the core's last condition was guessed.
"""

from collections.abc import Sequence
from typing import Any

from gridwork.solver.crossnumber.algebra.terms import Key
from gridwork.solver.crossnumber.deduction.folds import Fold
from gridwork.solver.crossnumber.deduction.model import Model
from gridwork.solver.crossnumber.deduction.propagation import Propagation
from gridwork.solver.crossnumber.deduction.relations import AT_ONCE, DEAD, Finding, Reified
from gridwork.solver.crossnumber.searching.explaining import needed_of
from gridwork.solver.crossnumber.tables.state import (
    FINISHED,
    ContradictionError,
    State,
    digit_column,
)

# Exceptions are few if no more than one in so many conditions is one.
_RARITY = 4


class Exceptions:
    """At most `allowed` truths lack their usual mask, and at least one of each core does."""

    def __init__(self, usual: dict[Key, int], cores: list[list[Key]], allowed: int) -> None:
        self.scope = list(usual)
        self._usual, self._cores, self._allowed = usual, cores, allowed
        self.description = (
            f"The counts allow {allowed} exceptions. Trials show where {len(cores)} of them lie: "
            "each is in its own group of conditions that cannot all hold"
        )

    def examine(self, state: State, allowance: float, memo: Any) -> Finding:
        unusual = {key for key, mask in self._usual.items() if not state.masks[~key] & mask}
        owing = [core for core in self._cores if unusual.isdisjoint(core)]
        spare = self._allowed - len(unusual) - len(owing)
        if spare:
            return DEAD if spare < 0 else Finding()
        rest = self._usual.keys() - unusual.union(*owing)
        return Finding(tables={key: digit_column(self._usual[key]) for key in sorted(rest)})


def exceptions_in(model: Model, root: State) -> Exceptions | None:
    """None if no count allows few exceptions, or if deduction finds no core."""
    counts = {
        index: found
        for index, fold in enumerate(model.propagators)
        if isinstance(fold, Fold) and (found := _few_exceptions(fold, root))
    }
    if not counts:
        return None
    usual = {key: mask for masks, _ in counts.values() for key, mask in masks.items()}
    allowed = sum(each for _, each in counts.values())
    deciding = {
        each.truth: index
        for index, each in enumerate(model.propagators)
        if isinstance(each, Reified) and each.truth in usual
    }
    free = root.copy()
    free.memos |= dict.fromkeys([*counts, *deciding.values()], FINISHED)
    free.waiting.clear()
    propagation = Propagation(model)

    def supposing(state: State, truths: Sequence[Key]) -> State:
        state = state.copy()
        state.switch_on(deciding[key] for key in truths)
        for key in truths:
            state.narrow_cell(~key, usual[key])
        propagation.run(state, AT_ONCE)
        return state

    def blamed(truths: Sequence[Key]) -> list[Key] | None:
        """Those that a contradiction seems to rest on; None if there is none."""
        try:
            supposing(free, truths)
        except ContradictionError as error:
            return [key for key in truths if error.reasons >> deciding[key] & 1]
        return None

    cores: list[list[Key]] = []
    rest = list(deciding)
    while rest and len(cores) <= allowed and (suspects := blamed(rest)) is not None:
        cores.append(needed_of(rest if blamed(suspects) is None else suspects, free, supposing))
        rest = [key for key in rest if key not in cores[-1]]
    return Exceptions(usual, cores, allowed) if cores else None


def _few_exceptions(fold: Fold, state: State) -> tuple[dict[Key, int], int] | None:
    """The usual mask of each open truth, and how many may have the other."""
    if fold.is_product or any(~key not in state.variables.truths for key in fold.worths):
        return None
    worths = {key: [worth[x] for x in state.values(key)] for key, worth in fold.worths.items()}
    undecided = {key: worth for key, worth in worths.items() if min(worth) < max(worth)}
    low, high = state.bounds(fold.total)
    for pick, end in ((min, high), (max, low)):
        allowed = abs(end - sum(map(pick, worths.values())))
        if 0 < _RARITY * allowed <= len(undecided):
            return {key: 1 << x.index(pick(x)) for key, x in undecided.items()}, allowed
    return None
