"""Finds a small part of a contradiction, by halving: Junker's QuickXplain, on shared states."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gridwork.solver.crossnumber.tables.state import ContradictionError, State

Item = TypeVar("Item")


def needed_of(
    items: Sequence[Item],
    state: State,
    extended: Callable[[State, Sequence[Item]], State],
    may_stand: Callable[[State, Item], bool] = lambda state, item: True,
) -> list[Item]:
    """The state cannot take all the items, nor all that this returns. It keeps the first if it can.

    `extended` may raise ContradictionError. An item stays if the state `may_stand` with all the
    others that are still there.
    """

    def beside(others: Sequence[Item], part: Sequence[Item]) -> list[Item]:
        try:
            given = extended(state, others) if others else state
        except ContradictionError:
            return []
        return needed_of(part, given, extended, may_stand)

    if len(items) < 2:
        return [item for item in items if may_stand(state, item)]
    early, late = items[: len(items) // 2], items[len(items) // 2 :]
    kept = beside(early, late)
    return beside(kept, early) + kept
