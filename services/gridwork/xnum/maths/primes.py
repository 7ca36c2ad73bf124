"""Primes."""

import math
from functools import cache
from itertools import accumulate, compress

from gridwork.xnum.budget import check_at_most
from gridwork.xnum.maths.function import Integers, function

MAX_SIEVE = 30_000_000
_MAX_COUNTED = 10**11
_MAX_TOTALLED = 1 << 23
_MAX_TESTED_BITS = 4096
_WITNESSES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61, 67, 71)
_WITNESS_PRODUCT = math.prod(_WITNESSES)
# Below each limit, that many of the first primes are known to expose every composite number.
_WITNESSES_NEEDED = ((3_215_031_751, 4), (341_550_071_728_321, 7), (33 * 10**23, 13))


@cache
def _sieve(bits: int) -> bytes:
    size = 1 << bits
    flags = bytearray(b"\0\1") * (size // 2)
    flags[1:3] = b"\0\1"
    for p in range(3, math.isqrt(size) + 1, 2):
        if flags[p]:
            flags[p * p :: 2 * p] = bytes(len(range(p * p, size, 2 * p)))
    return bytes(flags)


def sieve(limit: int) -> bytes:
    """A byte for each number up to `limit` at least, which is 1 for a prime."""
    check_at_most(limit, MAX_SIEVE, "a listed prime")
    return _sieve(max(14, limit.bit_length()))


@function(cost=2)
def prime(n: int) -> bool:
    """n is prime. The test is exact below 3 × 10^24, and a strong probable-prime test above."""
    if n < 1 << 20:
        return n > 1 and sieve(n)[n] == 1
    if math.gcd(n, _WITNESS_PRODUCT) > 1:
        return False
    check_at_most(n.bit_length(), _MAX_TESTED_BITS, "the number of bits of a prime")
    needed = next((count for limit, count in _WITNESSES_NEEDED if n < limit), len(_WITNESSES))
    twos = ((n - 1) & (1 - n)).bit_length() - 1
    for witness in _WITNESSES[:needed]:
        x = pow(witness, (n - 1) >> twos, n)
        if x != 1:
            for _ in range(twos):
                if x == n - 1:
                    break
                x = x * x % n
            else:
                return False
    return True


@function(cost=2)
def composite(n: int) -> bool:
    """n is above 1 and not prime."""
    return n > 1 and not prime(n)


@function()
def primes(limit: int) -> Integers:
    """The primes up to and including limit."""
    return tuple(compress(range(limit + 1), sieve(max(limit, 0))))


@function(least=1, cost=100)
def nth_prime(k: int) -> int:
    """The k-th prime: 2 is the first."""
    check_at_most(k, 1_000_000, "k")
    return _first_primes(k.bit_length())[k - 1]


@cache
def _first_primes(bits: int) -> Integers:
    # The k-th prime is below k (ln k + ln ln k) from k = 6.
    k = max(6, 1 << bits)
    return primes(int(k * (math.log(k) + math.log(math.log(k)))))


@function(cost=20)
def next_prime(n: int) -> int:
    """The smallest prime above n."""
    check_at_most(n.bit_length(), _MAX_TESTED_BITS // 4, "the number of bits of n")
    n = max(n + 1, 2)
    while not prime(n):
        n += 1
    return n


@function(least=3, cost=20)
def previous_prime(n: int) -> int:
    """The largest prime below n."""
    check_at_most(n.bit_length(), _MAX_TESTED_BITS // 4, "the number of bits of n")
    n -= 1
    while not prime(n):
        n -= 1
    return n


@function(cost=100)
def count_primes(limit: int) -> int:
    """The number of primes up to and including limit."""
    if limit < 1 << 16:
        return sieve(max(limit, 0)).count(1, 0, max(limit + 1, 0))
    check_at_most(limit, _MAX_COUNTED, "the limit of a count of primes")
    import numpy as np

    # Sieves counts, not numbers: only those up to each limit // k are ever needed.
    root = math.isqrt(limit)
    ks = np.arange(root + 1)
    low, high = ks - 1, limit // np.maximum(ks, 1) - 1
    for p in primes(root):
        fewer, last = low[p - 1], min(root, limit // (p * p))
        near = min(last, root // p)
        high[1 : near + 1] -= high[p : near * p + 1 : p] - fewer
        high[near + 1 : last + 1] -= low[limit // (ks[near + 1 : last + 1] * p)] - fewer
        low[p * p :] -= low[ks[p * p :] // p] - fewer
    return int(high[1])


@cache
def _prime_totals(bits: int) -> Integers:
    check_at_most(1 << bits, MAX_SIEVE, "a listed prime")
    return (0, *accumulate(primes(1 << bits)))


def _is_sum_of_nearby_primes(n: int, count: int) -> bool:
    """The run that ends at or below the mean is too small or just right, so it only moves up."""
    check_at_most(count, 1000, "a count of primes this large")
    run = [previous_prime(n // count + 1)]
    while len(run) < count:
        run.insert(0, previous_prime(run[0]))
    while sum(run) < n:
        run = [*run[1:], next_prime(run[-1])]
    return sum(run) == n


@function(least=2, cost=5)
def sum_of_consecutive_primes(n: int, count: int) -> bool:
    """n is the sum of count consecutive primes."""
    if not 0 < count <= math.isqrt(n):
        return False
    if n // count >= _MAX_TOTALLED:
        return _is_sum_of_nearby_primes(n, count)
    totals = _prime_totals(max(8, (n // count).bit_length()))
    while len(totals) <= count or totals[-1] - totals[-1 - count] < n:
        totals = _prime_totals((totals[-1] - totals[-2]).bit_length() + 1)
    low, high = 0, len(totals) - count - 1
    while low < high:
        middle = (low + high) // 2
        if totals[middle + count] - totals[middle] < n:
            low = middle + 1
        else:
            high = middle
    return totals[low + count] - totals[low] == n
