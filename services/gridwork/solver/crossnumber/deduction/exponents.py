"""Products of digits as bits. A bit's place spells its exponents, so to multiply is to shift."""

from collections import Counter
from functools import lru_cache
from math import prod

import numpy as np

from gridwork.solver.crossnumber.tables.columns import Column
from gridwork.xnum.maths.divisors import prime_factors

_MAX_BITS = 600_000


class Exponents:
    """The products of some positive factors, up to a limit."""

    def __init__(self, factors: frozenset[int], limit: int, radixes: dict[int, int]) -> None:
        self.values: Column = np.ones(1, dtype=np.int64)
        self.places: Column = np.zeros(1, dtype=np.int64)
        self._size, strides = 1, {}
        for prime, radix in radixes.items():
            powers = [prime**k for k in range(_greatest_exponent(prime, limit) + 1)]
            fits = self.values[:, None] <= limit // np.array(powers)
            self.values = np.multiply.outer(self.values, powers)[fits]
            self.places = np.add.outer(self.places, self._size * np.arange(len(powers)))[fits]
            strides[prime], self._size = self._size, self._size * radix
        order = self.values.argsort()
        self.values, self.places = self.values[order], self.places[order]
        self.shifts = {x: sum(strides[p] for p in prime_factors(x)) for x in factors}
        self.all = self.bits_of(self.places)

    def bits_of(self, places: Column) -> int:
        flags = np.zeros(self._size, dtype=np.uint8)
        flags[places] = 1
        return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")

    def set_in(self, bits: int) -> Column:
        """Which of the values have their bit."""
        packed = np.frombuffer(bits.to_bytes(self._size // 8 + 1, "little"), dtype=np.uint8)
        return np.unpackbits(packed, bitorder="little").view(bool)[self.places]


@lru_cache(64)
def exponents_of(factors: frozenset[int], limit: int) -> Exponents | None:
    """None if that would take too many bits."""
    steps: Counter[int] = Counter()
    for factor in factors:
        steps |= Counter(prime_factors(factor))
    # One step past the limit must not carry into the next prime's exponent.
    radixes = {p: _greatest_exponent(p, limit) + 1 + step for p, step in sorted(steps.items())}
    return Exponents(factors, limit, radixes) if prod(radixes.values()) <= _MAX_BITS else None


def _greatest_exponent(prime: int, limit: int) -> int:
    return next(k for k in range(limit.bit_length() + 1) if prime ** (k + 1) > limit)
