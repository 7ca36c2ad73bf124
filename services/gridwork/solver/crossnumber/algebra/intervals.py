"""The least and greatest value that an operation can have, where it is defined."""

from collections.abc import Sequence
from math import inf, log10
from typing import Any

from gridwork.xnum.maths import FUNCTIONS

# Whole numbers, or infinite.
Bound = Any
Interval = tuple[Bound, Bound]

# Beyond this, a bound is not worth keeping.
_FAR = 10**120
ANYTHING: Interval = (-inf, inf)


def times(a: Bound, b: Bound) -> Bound:
    if a == 0 or b == 0:
        return 0
    if type(a) is float or type(b) is float:
        return inf if (a > 0) == (b > 0) else -inf
    return a * b


def capped(low: Bound, high: Bound) -> Interval:
    if low >= -_FAR and high <= _FAR:
        return low, high
    return (-inf if low < -_FAR else min(low, _FAR)), (inf if high > _FAR else max(high, -_FAR))


def scaled(factor: int, interval: Interval) -> Interval:
    low, high = interval
    if type(low) is type(high) is int:
        low, high = factor * low, factor * high
    else:
        low, high = times(factor, low), times(factor, high)
    return capped(low, high) if factor >= 0 else capped(high, low)


def _product(a: Interval, b: Interval) -> Interval:
    corners = [times(x, y) for x in a for y in b]
    return capped(min(corners), max(corners))


def _magnitude(interval: Interval) -> Interval:
    low, high = interval
    return max(low, -high, 0), max(-low, high)


def _raised(base: Bound, exponent: Bound, beyond: Bound) -> Bound:
    if exponent == 0 or base <= 1:
        return 1 if exponent == 0 else base
    return beyond if exponent > 400 or exponent * log10(base) > 121 else base**exponent


def _power(base: Interval, exponent: Interval) -> Interval:
    """The exponent is never negative."""
    least, most = _magnitude(base)
    high = max(1, _raised(most, exponent[1], inf))
    if base[0] < 0 and (exponent[0] != exponent[1] or exponent[0] % 2):
        return -high, high
    return (_raised(least, exponent[0], _FAR) if least else 0), high


def _quotient(a: Interval, b: Interval) -> Interval:
    if b[0] < 0 or b[1] < 1 or inf in (-a[0], a[1], b[1]):
        most = _magnitude(a)[1]
        return (0 if a[0] >= 0 and b[0] >= 0 else -most), most
    corners = [x // y for x in a for y in (max(b[0], 1), b[1])]
    return min(corners), max(corners)


def _remainder(a: Interval, m: Interval) -> Interval:
    if m[0] < 0:
        return m[0], max(m[1], 0)
    if m[0] == m[1] != 0 and inf not in (-a[0], a[1]) and a[0] // m[0] == a[1] // m[0]:
        return a[0] % m[0], a[1] % m[0]
    if a[0] < 0:
        return 0, max(m[1] - 1, 0)
    return a if a[1] < m[0] else (0, min(a[1], max(m[1] - 1, 0)))


def _called(name: str, first: Interval) -> Interval:
    function = FUNCTIONS[name]
    if function.limits is None or first[1] == inf:
        return ANYTHING
    return function.limits(max(first[1], function.least or 0))


def interval_of(op: str, data: Any, parts: Sequence[Interval], defined: bool) -> Interval:
    """`parts` are the arguments' intervals, and `defined` says that those are never undefined."""
    match op:
        case "linear":
            low, high = capped(data[0], data[0])
            for factor, part in zip(data[1], parts, strict=True):
                least, most = scaled(factor, part)
                low, high = low + least, high + most
            return capped(low, high)
        case "eq" | "ne":
            low, high = parts[0]
            may_be_zero, may_differ = low <= 0 <= high, low != 0 or high != 0
            may, may_not = (may_be_zero, may_differ) if op == "eq" else (may_differ, may_be_zero)
            return int(defined and not may_not), int(may)
        case "le":
            return int(defined and parts[0][1] <= 0), int(parts[0][0] <= 0)
        case "and" | "min":
            return min(low for low, _ in parts), min(high for _, high in parts)
        case "or" | "max":
            return max(low for low, _ in parts), max(high for _, high in parts)
        case "not":
            return 1 - parts[0][1], 1 - parts[0][0]
        case "member":
            return 0, int(parts[0][0] <= data[-1] and parts[0][1] >= data[0])
        case "test" | "opaque test":
            return 0, 1
        case "number":
            low = high = 0
            for least, most in parts:
                low, high = 10 * low + least, 10 * high + most
            return low, high
        case "product":
            result = parts[0]
            for part in parts[1:]:
                result = _product(result, part)
            return result
        case "quotient" | "exact":
            return _quotient(*parts)
        case "remainder":
            return _remainder(*parts)
        case "power":
            return capped(*_power(*parts))
        case "power remainder":
            return _remainder(ANYTHING, parts[2])
        case "abs":
            return _magnitude(parts[0])
        case "gcd":
            sizes = [_magnitude(part) for part in parts]
            caps = [most for least, most in sizes if least > 0]
            return (1, min(caps)) if caps else (0, max(most for _, most in sizes))
        case "lookup":
            return min(data), max(data)
        case "tally":
            return 0, max(data[1])
        case "signature":
            return 1, 64**10
        case "choice":
            (must, may), *branches = parts
            taken = [part for part, can in zip(branches, (may, not must), strict=True) if can]
            return min(low for low, _ in taken), max(high for _, high in taken)
        case "call":
            return capped(*_called(data, parts[0]))
    return ANYTHING
