"""The best consistent fill of the slots that propagation left open."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

from gridwork.solver.keyword.beliefs import Options, beliefs
from gridwork.solver.keyword.board import Board, Candidate

# Counted in steps and not in seconds, so that a puzzle gets the same fill on every machine.
_STEPS_FOR_FULL_FILLS = 20_000
_STEPS_FOR_BETTER_FILLS = 5_000
_MAX_SLOTS_TO_IMPROVE = 40

# Each slot's options that are still possible, as a bit for each.
Domains = dict[int, int]


@dataclass
class Found:
    fill: dict[int, Candidate] = field(default_factory=dict)
    # The slots whose word is the same in every fill that uses all the slots that it crosses.
    proved: set[int] = field(default_factory=set)
    has_rival: bool = False


class _OutOfStepsError(Exception):
    pass


def search(board: Board, options: Options, deadline: float) -> Found:
    """`options` holds, for each open slot that has any, the candidates that fit the grid."""
    found = Found()
    for group in _connected_groups(board, options):
        _Group(board, {slot: options[slot] for slot in group}, deadline).solve(found)
    return found


def _connected_groups(board: Board, options: Options) -> Iterator[list[int]]:
    seen: set[int] = set()
    for first in options:
        if first not in seen:
            seen.add(first)
            group = [first]
            for slot in group:
                for _, other, _ in board.crossings(slot):
                    if other in options and other not in seen:
                        seen.add(other)
                        group.append(other)
            yield group


def _members(domain: int) -> Iterator[int]:
    while domain:
        lowest = domain & -domain
        yield lowest.bit_length() - 1
        domain ^= lowest


class _Group:
    """Slots that cross one another. Each slot's options are ordered from the likeliest down."""

    def __init__(self, board: Board, options: Options, deadline: float) -> None:
        self._deadline = deadline
        self._steps_left = 0
        self._options: dict[int, list[Candidate]] = {}
        self._belief: dict[int, list[float]] = {}
        for slot, likelihoods in beliefs(board, options, deadline).items():
            order = sorted(range(len(likelihoods)), key=likelihoods.__getitem__, reverse=True)
            self._options[slot] = [options[slot][n] for n in order]
            self._belief[slot] = [likelihoods[n] for n in order]
        self._crossings = {s: [c for c in board.crossings(s) if c[1] in options] for s in options}
        # For a slot and a position: the options that have each letter there.
        self._having: dict[tuple[int, int], dict[str, int]] = {}
        for slot, each in self._options.items():
            for position in {position for position, _, _ in self._crossings[slot]}:
                having = self._having[slot, position] = {}
                for n, option in enumerate(each):
                    letter = option.letters[position]
                    having[letter] = having.get(letter, 0) | 1 << n
        self._everything = {slot: (1 << len(each)) - 1 for slot, each in self._options.items()}

    def solve(self, found: Found) -> None:
        fills, exhausted = self._two_full_fills()
        chosen = fills[0] if fills else self._best_partial_fill()
        found.fill.update((slot, self._options[slot][n]) for slot, n in chosen.items())
        found.has_rival |= len(fills) > 1
        if len(fills) == 1 and exhausted:
            found.proved.update(chosen)
        elif fills and (narrowed := self._consistent(dict(self._everything), list(self._options))):
            found.proved.update(slot for slot, left in narrowed.items() if left.bit_count() == 1)

    def _step(self) -> None:
        self._steps_left -= 1
        if self._steps_left < 0 or time.monotonic() > self._deadline:
            raise _OutOfStepsError

    def _two_full_fills(self) -> tuple[list[dict[int, int]], bool]:
        """Up to two fills that use every slot, and whether there is surely no other."""
        self._steps_left = _STEPS_FOR_FULL_FILLS
        fills: list[dict[int, int]] = []
        stack = [(dict(self._everything), list(self._options))]
        try:
            while stack and len(fills) < 2:
                self._step()
                domains = self._consistent(*stack.pop())
                if domains is None:
                    continue
                unsettled = [slot for slot, left in domains.items() if left & (left - 1)]
                if not unsettled:
                    fills.append({slot: left.bit_length() - 1 for slot, left in domains.items()})
                    continue
                slot = min(unsettled, key=lambda slot: domains[slot].bit_count())
                likeliest = domains[slot] & -domains[slot]
                stack.append((domains | {slot: domains[slot] ^ likeliest}, [slot]))
                stack.append((domains | {slot: likeliest}, [slot]))
        except _OutOfStepsError:
            return fills, False
        return fills, not stack

    def _consistent(self, domains: Domains, changed: list[int]) -> Domains | None:
        """Drops each option that no option of a crossing slot agrees with. None if one runs out."""
        while changed:
            slot = changed.pop()
            for position, other, other_position in self._crossings[slot]:
                theirs, allowed = self._having[other, other_position], 0
                for letter, having in self._having[slot, position].items():
                    if having & domains[slot]:
                        allowed |= theirs.get(letter, 0)
                if domains[other] & ~allowed:
                    domains[other] &= allowed
                    if not domains[other]:
                        return None
                    changed.append(other)
        return domains

    def _place(self, domains: Domains, slot: int, n: int) -> None:
        """Takes the slot out of `domains`, and narrows those that cross it."""
        del domains[slot]
        for position, other, other_position in self._crossings[slot]:
            if other in domains:
                letter = self._options[slot][n].letters[position]
                domains[other] &= self._having[other, other_position].get(letter, 0)

    def _best_partial_fill(self) -> dict[int, int]:
        """The likeliest words that agree. In a small group, a fill with more words beats it."""
        ranked = [(-p, slot, n) for slot, each in self._belief.items() for n, p in enumerate(each)]
        domains, best = dict(self._everything), {}
        for _, slot, n in sorted(ranked):
            if domains.get(slot, 0) >> n & 1:
                self._place(domains, slot, n)
                best[slot] = n
        if len(self._options) > _MAX_SLOTS_TO_IMPROVE:
            return best
        self._steps_left = _STEPS_FOR_BETTER_FILLS

        def improve(domains: Domains, chosen: dict[int, int]) -> None:
            nonlocal best
            self._step()
            domains = {slot: left for slot, left in domains.items() if left}
            if len(chosen) + len(domains) <= len(best):
                return
            if not domains:
                best = chosen
                return
            slot = min(domains, key=lambda slot: domains[slot].bit_count())
            for n in _members(domains[slot]):
                narrowed = dict(domains)
                self._place(narrowed, slot, n)
                improve(narrowed, chosen | {slot: n})
            improve(domains | {slot: 0}, chosen)

        with contextlib.suppress(_OutOfStepsError):
            improve(self._everything, {})
        return best
