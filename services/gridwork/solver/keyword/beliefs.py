"""How likely each candidate is, given its crossings, by loopy belief propagation.

A slot's answer may be missing from its candidates, so no crossing can rule a candidate out: it can
only fail to support it.
"""

import time
from collections import Counter
from collections.abc import Mapping, Sequence

from gridwork.solver.keyword.board import Board, Candidate

_ROUNDS = 25
_MISSING_ANSWER = 0.2
_SUGGESTION_WEIGHT = 0.3
_MAX_SUPPORT = 1e3

Options = Mapping[int, Sequence[Candidate]]


def beliefs(board: Board, options: Options, deadline: float) -> dict[int, list[float]]:
    """A probability for each of each slot's options."""
    counts = Counter(a for each in options.values() for option in each for a in option.letters)
    # Smoothed, so that a few candidates do not make their own letters look common.
    rarity = {a: (counts.total() + 26 * 5) / (count + 5) for a, count in counts.items()}
    priors = {slot: _priors(each) for slot, each in options.items()}
    crossings = {
        slot: [crossing for crossing in board.crossings(slot) if crossing[1] in options]
        for slot in options
    }
    # What a slot says of a letter at a position: how much likelier than chance it is. The second
    # part holds for the letters that are not named.
    support: dict[tuple[int, int], tuple[dict[str, float], float]] = {}
    result = dict(priors)
    for _ in range(_ROUNDS):
        if time.monotonic() > deadline:
            break
        for slot, each in options.items():
            heard: dict[int, list[float]] = {}
            for position, other, other_position in crossings[slot]:
                named, unnamed = support.get((other, other_position), ({}, 1.0))
                factors = heard.setdefault(position, [1.0] * len(each))
                for n, option in enumerate(each):
                    factors[n] *= named.get(option.letters[position], unnamed)
            weights = priors[slot]
            for factors in heard.values():
                weights = [min(w * f, 1e200) for w, f in zip(weights, factors, strict=True)]
            total = sum(weights) + _MISSING_ANSWER
            result[slot] = [weight / total for weight in weights]
            for position, factors in heard.items():
                # Less what the crossing itself said, which it must not hear back.
                shares: dict[str, float] = {}
                for option, weight, factor in zip(each, weights, factors, strict=True):
                    letter = option.letters[position]
                    shares[letter] = shares.get(letter, 0) + weight / factor
                whole = sum(shares.values()) + _MISSING_ANSWER
                rest = max(_MISSING_ANSWER / whole, 1 / _MAX_SUPPORT)
                named = {a: rest + share / whole * rarity[a] for a, share in shares.items()}
                support[slot, position] = (named, rest)
    return result


def _priors(options: Sequence[Candidate]) -> list[float]:
    weights = [
        min(max(option.word.score or 50, 1), 100) * (option.word.curated or _SUGGESTION_WEIGHT)
        for option in options
    ]
    total = sum(weights)
    return [(1 - _MISSING_ANSWER) * weight / total for weight in weights]
