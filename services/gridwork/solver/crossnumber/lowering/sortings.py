"""Long sorted lists, as a variable for each place. The model matches those to the items."""

from collections.abc import Iterable

from gridwork.solver.crossnumber.algebra.terms import Term
from gridwork.solver.crossnumber.algebra.variables import Variables

Items = tuple[Term, ...]


class Sortings:
    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        # For each list, the variables for its items in rising order.
        self.ranked: dict[Items, Items] = {}
        # Lists that are better sorted in the usual way.
        self.loose: set[Items] = set()

    def of(self, items: Items) -> Items:
        if items not in self.ranked:
            ends = sorted(x.low for x in items), sorted(x.high for x in items)
            self.ranked[items] = tuple(map(self._variables.auxiliary, *ends))
        return self.ranked[items]

    def drop_loose(self, conditions: Iterable[Term]) -> set[Items]:
        """Variables pay only if equations pin most of a list's places. Returns the other lists."""
        equations = [x for x in conditions if x.op == "eq"] if self.ranked else []
        dropped = {items for items, x in self.ranked.items() if not _is_pinned(x, equations)}
        self.ranked = {items: x for items, x in self.ranked.items() if items not in dropped}
        self.loose |= dropped
        return dropped


def _is_pinned(ranked: Items, equations: Iterable[Term]) -> bool:
    keys = {variable.key for variable in ranked}
    pins = [keys & x.keys for x in equations if not keys.isdisjoint(x.keys)]
    return 4 * len(pins) >= len(keys) and 2 * len(set().union(*pins)) >= len(keys)
