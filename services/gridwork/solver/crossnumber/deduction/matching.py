"""Unplaced clues: each must fit an entry of its own."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from gridwork.solver.crossnumber.deduction.relations import (
    DEAD,
    Finding,
    Propagator,
    either,
    narrowed_keys,
    reexamined,
)
from gridwork.solver.crossnumber.tables.columns import among
from gridwork.solver.crossnumber.tables.state import State

# A clue's position (or, below 0, a place in a sorted list), and an entry's name.
Edge = tuple[int, str]


class Matching:
    def __init__(self, clues: Sequence[int], fits: dict[Edge, Propagator]) -> None:
        self.clues = clues
        self.fits = fits
        self.scope = list(dict.fromkeys(key for fit in fits.values() for key in fit.scope))

    def examine(self, state: State, allowance: float, memo: Any) -> Finding:
        clues = [clue for clue in self.clues if clue < 0 or not state.left_out >> clue & 1]
        had, earlier = memo or ([], {})
        if new := set(clues).difference(had):
            earlier = earlier | {edge: None for edge in self.fits if edge[0] in new}
        alive = {}
        for edge, before in earlier.items():
            seen = reexamined(self.fits[edge], state, allowance, before)
            if not seen.finding.is_dead:
                alive[edge] = seen
        usable = _usable(clues, alive)
        if usable is None:
            return DEAD
        edges, needed = usable
        groups: dict[int | str, list[Finding]] = {}
        for edge in edges:
            for end in edge if edge[1] in needed else edge[:1]:
                groups.setdefault(end, []).append(alive[edge].finding)
        result = Finding(memo=(clues, {edge: alive[edge] for edge in edges}))
        result.cost = min(filter(None, (alive[edge].finding.cost for edge in edges)), default=0)
        for findings in groups.values():
            keys = narrowed_keys(state, findings[0])
            for finding in findings[1:]:
                keys = keys and keys & narrowed_keys(state, finding)
            _include(result, either(state, findings, keys))
        return result


def _include(result: Finding, other: Finding) -> None:
    for key, table in other.tables.items():
        result.tables[key] = (
            table[among(table, result.tables[key])] if key in result.tables else table
        )
    for key, (low, high) in other.limits.items():
        least, most = result.limits.get(key, (-np.inf, np.inf))
        result.limits[key] = max(low, least), min(high, most)


def _usable(clues: list[int], edges: Iterable[Edge]) -> tuple[list[Edge], set[str]] | None:
    """The edges that some full matching uses, and the entries that every one does."""
    homes: dict[int, list[str]] = {clue: [] for clue in clues}
    for clue, entry in edges:
        homes[clue].append(entry)
    tenants: dict[str, int] = {}
    if not all(_house(clue, homes, tenants, set()) for clue in clues):
        return None
    # The entries that a chain of moves from each entry can reach, were its tenant turned out.
    reach: dict[str, set[str]] = {}
    for start in tenants:
        reach[start], waiting = {start}, [start]
        while waiting:
            entry = waiting.pop()
            further = set(homes[tenants[entry]]) - reach[start] if entry in tenants else set()
            reach[start] |= further
            waiting += further
    needed = {entry for entry in tenants if reach[entry] <= tenants.keys()}
    own = {clue: entry for entry, clue in tenants.items()}
    usable = [
        (clue, entry)
        for clue in clues
        for entry in homes[clue]
        if entry not in needed or own[clue] in reach[entry]
    ]
    return usable, needed


def _house(
    clue: int, homes: dict[int, list[str]], tenants: dict[str, int], tried: set[str]
) -> bool:
    for entry in homes[clue]:
        if entry not in tried:
            tried.add(entry)
            if entry not in tenants or _house(tenants[entry], homes, tenants, tried):
                tenants[entry] = clue
                return True
    return False
