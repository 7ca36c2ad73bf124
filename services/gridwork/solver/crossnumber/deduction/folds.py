"""A sum or product with a part for each of many cells, followed cell by cell like an automaton."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gridwork.solver.crossnumber.algebra.terms import Key
from gridwork.solver.crossnumber.algebra.variables import DIGITS_IN
from gridwork.solver.crossnumber.deduction.exponents import Exponents, exponents_of
from gridwork.solver.crossnumber.deduction.relations import DEAD, Finding
from gridwork.solver.crossnumber.tables.columns import Column, column_of
from gridwork.solver.crossnumber.tables.state import State, digit_column

# Sums that span less than this are followed as the bits of one integer.
_MAX_BITS = 4096
_MAX_FACTOR = 100
_ZERO = column_of([0])

# For each cell: its digits, and how far each shifts the bits.
Moves = dict[Key, list[tuple[int, int]]]


class Fold:
    """`total` is the sum or product of `worths[cell][digit]` over the cells. All fit 64 bits."""

    def __init__(self, total: Key, worths: dict[Key, Sequence[int]], is_product: bool) -> None:
        self.total = total
        self.worths = worths
        self.is_product = is_product
        self._is_narrow = (
            not is_product and sum(max(x) - min(x) for x in worths.values()) < _MAX_BITS
        )
        factors = frozenset(x for worth in worths.values() for x in worth if x)
        is_smooth = is_product and all(0 < x < _MAX_FACTOR for x in factors)
        self._factors = factors if is_smooth else None
        self.scope = [total, *worths]

    def examine(self, state: State, allowance: float, memo: Any) -> Finding:
        if self._is_narrow:
            return self._sum_by_bits(state)
        if self._factors:
            limit = 2 ** int(state.bounds(self.total)[1]).bit_length()
            if exponents := exponents_of(self._factors, limit):
                return self._product_by_bits(state, exponents)
        return self._by_layers(state, allowance)

    def _sum_by_bits(self, state: State) -> Finding:
        base, moves = 0, {}
        for cell, worth in self.worths.items():
            digits, least = DIGITS_IN[state.masks[~cell]], min(worth)
            if len(digits) == 1:
                base += worth[digits[0]]
            else:
                base += least
                moves[cell] = [(digit, worth[digit] - least) for digit in digits]
        *before, reached = _forwards(moves, -1)
        totals = column_of(base + at for at in range(reached.bit_length()) if reached >> at & 1)
        totals = totals[state.allows(self.total, totals)]
        masks = _backwards(moves, before, sum(1 << total - base for total in totals.tolist()))
        return self._finding(state, totals, masks, is_done=not moves)

    def _product_by_bits(self, state: State, exponents: Exponents) -> Finding:
        moves, zeros = {}, {}
        for cell, worth in self.worths.items():
            digits = DIGITS_IN[state.masks[~cell]]
            moves[cell] = [(x, exponents.shifts[worth[x]]) for x in digits if worth[x]]
            if mask := sum(1 << x for x in digits if not worth[x]):
                zeros[cell] = mask
        *before, reached = _forwards(moves, exponents.all)
        kept = np.flatnonzero(exponents.set_in(reached))
        kept = kept[state.allows(self.total, exponents.values[kept])]
        totals = exponents.values[kept]
        masks = _backwards(moves, before, exponents.bits_of(exponents.places[kept]))
        if zeros and state.allows(self.total, _ZERO)[0]:
            totals = np.concatenate([_ZERO, totals])
            # While another cell may make the product 0, any digit will do.
            masks = {cell: masks[cell] | x for cell, x in zeros.items() if len(zeros) == 1}
        return self._finding(state, totals, masks, all(state.size(x) == 1 for x in moves))

    def _finding(
        self, state: State, totals: Column, masks: dict[Key, int], is_done: bool
    ) -> Finding:
        if not len(totals):
            return DEAD
        tables = {cell: digit_column(x) for cell, x in masks.items() if x != state.masks[~cell]}
        return Finding(is_done=is_done, tables={self.total: totals} | tables)

    def _by_layers(self, state: State, allowance: float) -> Finding:
        operation = np.multiply if self.is_product else np.add
        reached: Column = column_of([int(self.is_product)])
        steps, spent = [], 0
        for cell in sorted(self.worths, key=state.size):
            digits = state.values(cell)
            spent += len(reached) * len(digits)
            if spent > allowance:
                return Finding(cost=4 * spent)
            moved = operation.outer(column_of(self.worths[cell])[digits], reached)
            reached, moves = np.unique(moved.ravel(), return_inverse=True)
            steps.append((cell, digits, moves.reshape(moved.shape)))
        wanted = state.allows(self.total, reached)
        if not wanted.any():
            return DEAD
        tables = {self.total: reached[wanted]}
        for cell, digits, moves in reversed(steps):
            leads = wanted[moves]
            tables[cell], wanted = digits[leads.any(axis=1)], leads.any(axis=0)
        return Finding(tables=tables)


def _forwards(moves: Moves, within: int) -> list[int]:
    """The bits that can be reached before each cell, and at the end."""
    layers = [1]
    for ways in moves.values():
        reached = 0
        for _, shift in ways:
            reached |= layers[-1] << shift
        layers.append(reached & within)
    return layers


def _backwards(moves: Moves, before: list[int], wanted: int) -> dict[Key, int]:
    """For each cell, the mask of the digits that lead to a wanted bit."""
    masks = {}
    for cell, reached in zip(reversed(moves), reversed(before), strict=True):
        mask = earlier = 0
        for digit, shift in moves[cell]:
            if leading := wanted >> shift & reached:
                mask, earlier = mask | 1 << digit, earlier | leading
        masks[cell], wanted = mask, earlier
    return masks
