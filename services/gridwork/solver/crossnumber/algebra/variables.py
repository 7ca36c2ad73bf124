"""The things whose values a solve must find: cells, entries, unknowns and auxiliaries."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from gridwork.solver.crossnumber.algebra.terms import Key, Term, leaf, make
from gridwork.xnum.program import Layout

# A cell's possible digits are the set bits of its mask.
ALL_DIGITS = (1 << 10) - 1
DIGITS_IN: tuple[tuple[int, ...], ...] = ((),)
for _digit in range(10):
    DIGITS_IN += tuple([(*lower, _digit) for lower in DIGITS_IN])


@dataclass(frozen=True)
class Variable:
    low: int
    high: int
    # An entry's cells. Cells that must be equal are one cell, so they may repeat.
    cells: tuple[int, ...] = ()
    # Its values, if they are not all those from `low` to `high`.
    values: Sequence[int] | None = None


class CellFacts:
    """What clues say outright about single cells: their digits, and which are equal."""

    def __init__(self, layout: Layout) -> None:
        size = layout.width * layout.height
        self._parents = list(range(size))
        self.masks = [1] * size
        for cell in layout.cells:
            self.masks[cell] = 1 << layout.givens[cell] if cell in layout.givens else ALL_DIGITS
        if not layout.allow_leading_zeros:
            for light in layout.lights.values():
                self.masks[light.cells[0]] &= ~1

    def representative(self, cell: int) -> int:
        while self._parents[cell] != cell:
            cell = self._parents[cell]
        return cell

    def merge(self, first: int, second: int) -> bool:
        first, second = sorted((self.representative(first), self.representative(second)))
        self._parents[second] = first
        self.masks[first] &= self.masks[second]
        return first != second

    def narrow(self, cell: int, mask: int) -> None:
        self.masks[self.representative(cell)] &= mask


class Variables:
    def __init__(
        self, layout: Layout, facts: CellFacts, unknowns: dict[str, Sequence[int]]
    ) -> None:
        """No cell or unknown may be without a value."""
        self.all: list[Variable] = []
        # Cells past the grid's own are truths, as 0 or 1.
        self.masks = list(facts.masks)
        self.representatives = {cell: facts.representative(cell) for cell in layout.cells}
        self.truths: dict[int, str] = {}
        self.owners: dict[int, list[Key]] = {}
        self.named: dict[str, Term] = {}
        self._by_cells: dict[tuple[int, ...], Term] = {}
        for light in layout.lights.values():
            cells = tuple(self.representatives[cell] for cell in light.cells)
            if cells not in self._by_cells:
                self._by_cells[cells] = self._entry(cells)
            self.named[light.name] = self._by_cells[cells]
        for name, values in unknowns.items():
            listed = None if isinstance(values, range) else values
            self.named[name] = self._add(Variable(values[0], values[-1], values=listed))

    def scratch(self) -> "Variables":
        """A copy, whose auxiliaries this will not have."""
        other = copy(self)
        other.all = self.all[:]
        return other

    def cell(self, index: int) -> Term:
        index = self.representatives.get(index, index)
        digits = DIGITS_IN[self.masks[index]]
        return leaf(~index, (digits[0], digits[-1]))

    def auxiliary(self, low: int, high: int, values: Sequence[int] | None = None) -> Term:
        return self._add(Variable(low, high, values=values))

    def truth(self, about: frozenset[Key]) -> Term:
        names = [name for name, term in self.named.items() if term.key in about]
        self.truths[len(self.masks)] = f"a condition on {', '.join(names) or 'some cells'}"
        self.masks.append(0b11)
        return self.cell(len(self.masks) - 1)

    def _entry(self, cells: tuple[int, ...]) -> Term:
        digits = tuple(map(self.cell, cells))
        spelled = make("number", digits)
        for cell in dict.fromkeys(cells):
            self.owners.setdefault(cell, []).append(len(self.all))
        return self._add(Variable(spelled.low, spelled.high, cells), digits)

    def _add(self, variable: Variable, digits: tuple[Term, ...] = ()) -> Term:
        self.all.append(variable)
        return leaf(len(self.all) - 1, (variable.low, variable.high), digits)

    def cells_of(self, key: Key) -> tuple[int, ...]:
        return self.all[key].cells if key >= 0 else ()
