"""What is still possible at one point of a solve."""

from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

from gridwork.solver.crossnumber.algebra.intervals import Interval
from gridwork.solver.crossnumber.algebra.terms import Key
from gridwork.solver.crossnumber.algebra.variables import ALL_DIGITS, DIGITS_IN, Variables
from gridwork.solver.crossnumber.tables.columns import (
    Column,
    among,
    column_of,
    counting,
    digit_at,
)

# A variable with no more values than this always has a table of them.
TABLE_AT_ONCE = 2000
# The memo of a propagator that has nothing more to say, or is switched off.
FINISHED = object()

_DIGIT_COLUMNS: dict[int, Column] = {}
# Four digits at a time: ten bits for each, with the bit of the digit set.
_CHUNK = 4
_ONE_HOT = sum(1 << (10 * k + digit_at(np.arange(10**_CHUNK), k)) for k in range(_CHUNK))
_STAMPS = count(1)


class ContradictionError(Exception):
    """No solution is left."""

    # The clues that showed it and the keys that they are about, if they are known.
    clues: tuple[str, ...] = ()
    keys: tuple[Key, ...] = ()
    # The propagator that met it, and a bit for each that may have led to it.
    propagator: int | None = None
    reasons = -1


def digit_column(mask: int) -> Column:
    if mask not in _DIGIT_COLUMNS:
        _DIGIT_COLUMNS[mask] = np.array(DIGITS_IN[mask], dtype=np.int64)
    return _DIGIT_COLUMNS[mask]


class State:
    """A cell has a mask of digits. A variable has bounds, and a rising table once that is small.

    Tables are never changed in place, so a copy shares them.
    """

    def __init__(self, variables: Variables) -> None:
        self.variables = variables
        self.masks: list[int] = []
        self.tables: list[Column | None] = []
        self.limits: list[Interval] = []
        # Each change to a key gives it a stamp that nothing else has.
        self.stamps: dict[Key, int] = {}
        # What each propagator remembers, and the cost of each that has put work off.
        self.memos: dict[int, Any] = {}
        self.waiting: dict[int, float] = {}
        # For each key, a bit for each propagator that led to its changes, and those now at work.
        self.reasons: dict[Key, int] = {}
        self.cause = 0
        self.changed: dict[Key, None] = {}
        self._unsettled: dict[Key, None] = {}
        # A bit for the position of each clue that need not hold here.
        self.left_out = 0

    def copy(self) -> "State":
        other = State(self.variables)
        other.masks, other.tables, other.limits = self.masks[:], self.tables[:], self.limits[:]
        other.stamps, other.memos = self.stamps.copy(), self.memos.copy()
        other.waiting, other.reasons = self.waiting.copy(), self.reasons.copy()
        other.changed, other._unsettled = self.changed.copy(), self._unsettled.copy()
        other.left_out = self.left_out
        return other

    def switch_on(self, propagators: Iterable[int]) -> None:
        for index in propagators:
            if self.memos.get(index) is FINISHED:
                del self.memos[index]
            self.waiting[index] = 1

    def catch_up(self) -> None:
        """Takes in the cells and variables that have been added to the model."""
        for mask in self.variables.masks[len(self.masks) :]:
            self.stamps[~len(self.masks)] = 0
            self.masks.append(mask)
        for variable in self.variables.all[len(self.tables) :]:
            self.stamps[len(self.tables)] = 0
            self._unsettled[len(self.tables)] = None
            self.tables.append(None if variable.values is None else column_of(variable.values))
            self.limits.append((variable.low, variable.high))

    def bounds(self, key: Key) -> Interval:
        if key >= 0:
            return self.limits[key]
        digits = DIGITS_IN[self.masks[~key]]
        return digits[0], digits[-1]

    def size(self, key: Key) -> int:
        """Exact for a cell or a table, and otherwise an upper bound."""
        if key < 0:
            return self.masks[~key].bit_count()
        if (table := self.tables[key]) is not None:
            return len(table)
        low, high = self.limits[key]
        return int(min(high - low + 1, self._spellings(key)))

    def _spellings(self, key: Key) -> float:
        cells, masks, ways = self.variables.all[key].cells, self.masks, 1
        for cell in set(cells):
            ways *= masks[cell].bit_count()
        return ways if cells else np.inf

    def table(self, key: Key) -> Column | None:
        return self.tables[key] if key >= 0 else digit_column(self.masks[~key])

    def values(self, key: Key) -> Column:
        """A table of the key's values, made for the occasion if it has none."""
        if (table := self.table(key)) is not None:
            return table
        low, high = self.limits[key]
        if high - low < self._spellings(key):
            found = counting(low, high)
            return found[self.allows(key, found)]
        cells = self.variables.all[key].cells
        found = np.zeros(1, dtype=np.int64 if len(cells) < 19 else object)
        for cell in dict.fromkeys(cells):
            worth = sum(10**place for place, each in enumerate(cells[::-1]) if each == cell)
            digits = digit_column(self.masks[cell]).astype(found.dtype, copy=False)
            found = np.add.outer(found, digits * worth).ravel()
        return found[(found >= low) & (found <= high)]

    def allows(self, key: Key, values: Column) -> Column:
        if (table := self.table(key)) is not None:
            return among(values, table)
        low, high = self.limits[key]
        allowed: Column = (values >= low) & (values <= high)
        if cells := self.variables.all[key].cells:
            for masks, codes in zip(*self._coded(cells, values), strict=True):
                allowed &= codes & ~masks == 0
            for place, cell in enumerate(cells[::-1]):
                if (first := cells[::-1].index(cell)) < place:
                    allowed &= digit_at(values, place) == digit_at(values, first)
        return allowed

    def _coded(self, cells: tuple[int, ...], values: Column) -> tuple[list[int], list[Column]]:
        """From the right, chunk by chunk: the cells' masks side by side, and the values' bits."""
        all_masks, all_codes = [], []
        for end in range(len(cells), 0, -_CHUNK):
            masks = ALL_DIGITS * (1 + (1 << 10) + (1 << 20))
            for cell in cells[max(0, end - _CHUNK) : end]:
                masks = masks << 10 & (1 << 10 * _CHUNK) - 1 | self.masks[cell]
            chunk = values
            if end > _CHUNK:
                values = values // 10**_CHUNK
                chunk = chunk - values * 10**_CHUNK
            if chunk.dtype == object:
                chunk = (chunk % 10**_CHUNK).astype(np.int64)
            all_masks.append(masks)
            all_codes.append(np.take(_ONE_HOT, chunk, mode="clip"))
        return all_masks, all_codes

    def _touch(self, key: Key) -> None:
        self.stamps[key] = next(_STAMPS)
        self.changed[key] = None
        self.reasons[key] = self.reasons.get(key, 0) | self.cause

    def blame(self, keys: Iterable[Key], cause: int = 0) -> None:
        """What follows is due to a cause, and to whatever has changed these keys."""
        for key in keys:
            cause |= self.reasons.get(key, 0)
        self.cause = cause

    def narrow_cell(self, cell: int, mask: int, by: Key | None = None) -> None:
        mask &= self.masks[cell]
        if mask != self.masks[cell]:
            if not mask:
                raise ContradictionError
            self.masks[cell] = mask
            self._touch(~cell)
            for owner in self.variables.owners.get(cell, ()):
                if owner != by:
                    self._unsettled[owner] = None
                if self.tables[owner] is None:
                    self._touch(owner)

    def restrict(self, key: Key, values: Column) -> None:
        """`values` rise, and are all possible now."""
        if not len(values):
            raise ContradictionError
        if key < 0:
            self.narrow_cell(~key, sum(1 << digit for digit in values.tolist()))
        elif (table := self.tables[key]) is None or len(values) < len(table):
            self.tables[key] = values
            self.limits[key] = int(values[0]), int(values[-1])
            self._touch(key)
            self._unsettled[key] = None

    def clamp(self, key: Key, low: Any, high: Any) -> None:
        least, most = self.bounds(key)
        low, high = max(low, least), min(high, most)
        if low > high:
            raise ContradictionError
        if (low, high) == (least, most):
            return
        if (table := self.table(key)) is not None:
            kept = table[table.searchsorted(low) : table.searchsorted(high, "right")]
            # Bounds that chase each other by tiny steps would never finish.
            if len(table) <= TABLE_AT_ONCE or 50 * len(kept) < 49 * len(table):
                self.restrict(key, kept)
        elif 10 * (high - low) < 9 * (most - least):
            self.limits[key] = low, high
            self._touch(key)
            self._unsettled[key] = None

    def settle(self) -> None:
        """Makes entries and their cells agree."""
        while self._unsettled:
            key = next(iter(self._unsettled))
            del self._unsettled[key]
            self.blame([key, *[~cell for cell in self.variables.all[key].cells]])
            if self.tables[key] is None:
                self._settle_bounds(key)
            if (table := self.tables[key]) is not None:
                self._settle_table(key, table)

    def _settle_table(self, key: Key, table: Column) -> None:
        cells = self.variables.all[key].cells
        if not cells:
            return
        all_masks, all_codes = self._coded(cells, table)
        unions = [int(np.bitwise_or.reduce(codes)) for codes in all_codes]
        keep = None
        for masks, codes, union in zip(all_masks, all_codes, unions, strict=True):
            if union & ~masks:
                fits = codes & ~masks == 0
                keep = fits if keep is None else keep & fits
        if keep is not None:
            self.restrict(key, table[keep])
            unions = [int(np.bitwise_or.reduce(codes[keep])) for codes in all_codes]
        self._unsettled.pop(key, None)
        for place, cell in enumerate(cells[::-1]):
            mask = unions[place // _CHUNK] >> 10 * (place % _CHUNK) & ALL_DIGITS
            if mask != self.masks[cell]:
                self.narrow_cell(cell, mask, key)

    def _settle_bounds(self, key: Key) -> None:
        if cells := self.variables.all[key].cells:
            options = [DIGITS_IN[self.masks[cell]] for cell in cells]
            low, high = self.limits[key]
            nines = 10 ** len(cells) - 1
            mirrored = [tuple(9 - digit for digit in digits[::-1]) for digits in options]
            low, high = _least_from(options, low), nines - _least_from(mirrored, nines - high)
            if low > high:
                raise ContradictionError
            self.limits[key] = low, high
            ends = (f"{end:0{len(cells)}}" for end in (low, high))
            for cell, first, last in zip(cells, *ends, strict=True):
                self.narrow_cell(cell, (2 << int(last)) - (1 << int(first)))
                if first != last:
                    break
        if self.size(key) <= TABLE_AT_ONCE:
            self.restrict(key, self.values(key))


def _least_from(options: list[tuple[int, ...]], floor: int) -> int:
    """The least number from `floor` up whose digits are among the options."""
    wanted = [int(digit) for digit in f"{floor:0{len(options)}}"]
    matched = next((at for at, d in enumerate(wanted) if d not in options[at]), None)
    if matched is None:
        return floor
    for at in range(matched, -1, -1):
        if options[at][-1] > wanted[at]:
            raised = next(digit for digit in options[at] if digit > wanted[at])
            digits = [*wanted[:at], raised, *(rest[0] for rest in options[at + 1 :])]
            return int("".join(map(str, digits)))
    raise ContradictionError
