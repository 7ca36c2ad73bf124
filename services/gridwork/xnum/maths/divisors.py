"""Factors and divisors."""

import math
from collections import Counter
from functools import lru_cache

from gridwork.xnum.budget import check_at_most, check_items, too_large
from gridwork.xnum.maths.function import Integers, function
from gridwork.xnum.maths.primes import prime, primes

_TRIAL_PRIMES = primes(1000)
_MAX_RHO_STEPS = 1 << 21
_MAX_FACTORED_BITS = 256


def _split(n: int) -> int:
    """A proper factor of a composite number, by Pollard's rho with Brent's cycle finding."""
    check_at_most(n.bit_length(), _MAX_FACTORED_BITS, "the number of bits to factorise")
    if (root := math.isqrt(n)) ** 2 == n:
        return root
    for shift in range(1, 20):
        x = anchor = 2
        for step in range(1, _MAX_RHO_STEPS):
            x = (x * x + shift) % n
            if (factor := math.gcd(x - anchor, n)) > 1:
                break
            if step & (step - 1) == 0:
                anchor = x
        else:
            break
        if factor < n:
            return factor
    raise too_large("this number's prime factors are too large to find")


@lru_cache(maxsize=64)
def _large_factors(n: int) -> tuple[int, ...]:
    if prime(n):
        return (n,)
    factor = _split(n)
    return _large_factors(factor) + _large_factors(n // factor)


@function(least=1, cost=4)
def prime_factors(n: int) -> Integers:
    """The primes whose product is n, rising, with repeats: [2, 2, 3] for 12."""
    check_at_most(n.bit_length(), 20_000, "the number of bits to factorise")
    found: list[int] = []
    for p in _TRIAL_PRIMES:
        if p * p > n:
            return (*found, n) if n > 1 else tuple(found)
        while n % p == 0:
            found.append(p)
            n //= p
    return (*found, *sorted(_large_factors(n) if n > 1 else ()))


def _powers(n: int) -> list[tuple[int, int]]:
    factors = prime_factors(n)
    return [(p, factors.count(p)) for p in dict.fromkeys(factors)]


@function(least=2, cost=4, limits=lambda n: (2, n))
def largest_prime_factor(n: int) -> int:
    """The largest prime that divides n."""
    return prime_factors(n)[-1]


@function(least=2, cost=4, limits=lambda n: (2, n))
def smallest_prime_factor(n: int) -> int:
    """The smallest prime that divides n."""
    return next((p for p in _TRIAL_PRIMES if n % p == 0), 0) or prime_factors(n)[0]


@function(least=1, cost=4)
def semiprime(n: int) -> bool:
    """n is the product of two primes, which may be equal."""
    return len(prime_factors(n)) == 2


@function(least=1, cost=4)
def squarefree(n: int) -> bool:
    """No square above 1 divides n."""
    return all(power == 1 for power in Counter(prime_factors(n)).values())


@function(least=1, cost=8)
def divisors(n: int) -> Integers:
    """The positive divisors, rising, 1 and n included."""
    found = [1]
    for p, power in _powers(n):
        check_items(len(found) * (power + 1) * (1 + n.bit_length() // 64))
        found = [divisor * p**k for k in range(power + 1) for divisor in found]
    return tuple(sorted(found))


@function(least=1, cost=5, limits=lambda n: (1, 2 * math.isqrt(n)))
def divisor_count(n: int) -> int:
    """The number of divisors, 1 and n included."""
    return math.prod(power + 1 for _, power in _powers(n))


@function(least=1, cost=5, limits=lambda n: (1, n * n.bit_length()))
def divisor_sum(n: int) -> int:
    """The sum of the divisors, 1 and n included."""
    total = without = last = 1
    for p in prime_factors(n):
        without, last = (without if p == last else total), p
        total = total * p + without
    return total


@function(least=1, cost=5, limits=lambda n: (1, n))
def totient(n: int) -> int:
    """How many numbers from 1 to n are coprime to n."""
    return math.prod(p ** (power - 1) * (p - 1) for p, power in _powers(n))


@function(least=1)
def perfect(n: int) -> bool:
    """n is the sum of its other divisors."""
    # An even one is 2^(k-1) (2^k - 1) with the second factor prime; no odd one is below 10^1500.
    check_at_most(n.bit_length(), 4900, "the number of bits of a perfect number")
    twos = n & -n
    return n == twos * (2 * twos - 1) and prime(2 * twos - 1)


@function(least=1, cost=5)
def abundant(n: int) -> bool:
    """n is less than the sum of its other divisors."""
    return divisor_sum(n) > 2 * n


@function(least=1, cost=5)
def deficient(n: int) -> bool:
    """n is more than the sum of its other divisors."""
    return divisor_sum(n) < 2 * n
