import re

import pytest

from gridwork.xnum.grid_functions import GRID_FUNCTIONS
from gridwork.xnum.maths import FUNCTIONS
from tests.support.paths import ROOT
from tests.xnum.evaluating import cases, evaluate

KNOWN = cases("""
abs(-7/2) -> 7/2; floor(-7/2) -> -4; ceil(7/2) -> 4; round(5/2) -> 3; integer(6/3) -> true
numerator(6/4) -> 3; denominator(6/4) -> 2; even(0) -> true; odd(-3) -> true; even(1/2) -> false
multiple_of(0, 5) -> true; multiple_of(5, 0) -> false; divides(7, 91) -> true; gcd(12, 18, 8) -> 2
lcm(1..10) -> 2520; coprime(8, 15) -> true; range(1, 8, 3) -> [1, 4, 7]; len("abc") -> 3
any([]) -> false; all([]) -> true; count([true, 1 > 2]) -> 1; sum(1..100) -> 5050
product(2, 3/4) -> 3/2; mean(1, 2) -> 3/2; median(5, 1, 9, 2) -> 7/2; min([]) -> undefined
max(3, 9, 4) -> 9; smallest([4, 2]) -> 2; largest([4, 2]) -> 4; sorted([3, 1, 2]) -> [1, 2, 3]
reversed(1..3) -> [3, 2, 1]; unique([3, 1, 3]) -> [1, 3]; distinct(1, 2, 1) -> false
all_equal([2, 2]) -> true; increasing([1, 1]) -> false; decreasing([2, 1]) -> true
occurrences("banana", "a") -> 3; frequencies(digits(707)) -> [1, 2]
windows(1..3, 2) -> [[1, 2], [2, 3]]; zip([1, 2], [3]) -> [[1, 3]]; enumerate([7], 1) -> [[1, 7]]
len(combinations(1..6, 3)) -> 20; len(permutations(1..5)) -> 120; clue_number(3A) -> 3
direction(2D) -> "D"; cells(1D) -> [1, 3]; cell_count(1A) -> 2; crosses(1A, 2D) -> true
crosses(1A, 3A) -> false; digits(255, 16) -> [15, 15]; digits(0) -> [0]
from_digits([2, 5, 6], 7) -> 139; from_digits([7], 7) -> undefined; length(factorial(5000)) -> 16326
digit_sum(2 ** 1000) -> 1366; digit_product(278) -> 112; digital_root(65536) -> 7
persistence(277777788888899) -> 11; first_digit(907) -> 9; last_digit(907) -> 7; reverse(120) -> 21
concat(12, 0, 34) -> 12034; has_digit(105, 0) -> true; palindrome(585, 2) -> true
palindrome(10) -> false; anagram(142857, 285714) -> true; anagrams(110) -> [101, 110]
repdigit(777) -> true; near_repdigit(7177) -> true; near_repdigit(7117) -> false
harshad(1729) -> true; [n for n in 1..30 if happy(n)] -> [1, 7, 10, 13, 19, 23, 28]
[n for n in 1..200 if keith(n)] -> [14, 19, 28, 47, 61, 75, 197]; to_base(2766, 16) -> "ace"
from_base("ZZ", 36) -> 1295; from_base("2", 2) -> undefined; bit_count(255) -> 8
prime(2 ** 61 - 1) -> true; prime(3215031751) -> false; prime(341550071728321) -> false
prime(1) -> false; composite(1) -> false; composite(561) -> true; primes(13) -> [2, 3, 5, 7, 11, 13]
nth_prime(10001) -> 104743; next_prime(370261) -> 370373; previous_prime(10 ** 10) -> 9999999967
count_primes(10 ** 9) -> 50847534; count_primes(97) -> 25
sum_of_consecutive_primes(953, 21) -> true; sum_of_consecutive_primes(954, 21) -> false
prime_factors(2 ** 67 - 1) -> [193707721, 761838257287]; largest_prime_factor(600851475143) -> 6857
smallest_prime_factor(1009 * 1013) -> 1009; semiprime(49) -> true; squarefree(18) -> false
divisors(28) -> [1, 2, 4, 7, 14, 28]; divisor_count(720720) -> 240; divisor_sum(220) -> 504
totient(100) -> 40; [n for n in 1..9000 if perfect(n)] -> [6, 28, 496, 8128]; abundant(945) -> true
deficient(6) -> false; isqrt(99) -> 9; sqrt(9/4) -> 3/2; sqrt(2) -> undefined
iroot(10 ** 30 - 1, 3) -> 9999999999; root(243, 5) -> 3; square(10 ** 40 + 1) -> false
cube(343) -> true; nth_power(28561, 4) -> true; power_of(3 ** 50, 3) -> true
power_of(3 ** 50 + 1, 3) -> false; count(perfect_power(n) for n in 1..100) -> 13
count(prime_power(n) for n in 1..100) -> 35; sum_of_powers(1729, 2, 3) -> true
sum_of_powers(25, 3, 2) -> false; nth_polygonal(4, 7) -> 34; polygonal(34, 7) -> true
triangular(40755) -> true; triangular(0) -> false; pentagonal(40755) -> true
hexagonal(40755) -> true; tetrahedral(19600) -> true; pyramidal(4900) -> true
nth_fibonacci(100) -> 354224848179261915075; fibonacci(28657) -> true; fibonacci(28658) -> false
nth_lucas(10) -> 123; [n for n in 1..20 if lucas(n)] -> [1, 2, 3, 4, 7, 11, 18]
nth_catalan(10) -> 16796; catalan(429) -> true; collatz_steps(27) -> 111; factorial(10) -> 3628800
binomial(52, 5) -> 2598960; pascal_count(3003) -> 8; pascal_count(6) -> 3
partitions(100) -> 190569292; derangements(6) -> 265; polyominoes(6) -> 35
polyominoes(5, "one-sided") -> 18; polyominoes(4, "fixed") -> 19
subset_sums([1, 4], 9) -> [0, 1, 4, 5]; sums_of([1, 4], 2, 9) -> [2, 5, 8]
missing([2], 3) -> [1, 3]; max(missing(subset_sums([k * k for k in 1..30], 900), 900)) -> 128
roman(1994) -> "MCMXCIV"; roman(4000) -> undefined; from_roman("xlii") -> 42
from_roman("IIII") -> undefined; english(1005) -> "one thousand and five"
american(121) -> "one hundred twenty-one"; sum(len(letters(english(n))) for n in 1..1000) -> 21124
letter_sum("Sky") -> 55; join(["a", "b"]) -> "ab"; leap_year(1900) -> false
day_number(2000, 1, 1) -> 10957; valid_date(2023, 2, 29) -> false; weekday(1969, 7, 20) -> "Sunday"
unix_time(2001, 9, 9, 1, 46, 40) -> 1000000000
""")


@pytest.mark.parametrize(("source", "value"), KNOWN)
def test_a_function_gives_its_known_value(source, value):
    assert evaluate(source) == value


def test_every_function_has_a_known_value():
    called = {name for source, _ in KNOWN for name in re.findall(r"(\w+)\(", source)}
    assert called == set(FUNCTIONS)


@pytest.mark.parametrize("name", [name for name, each in FUNCTIONS.items() if each.nth])
def test_a_sequence_lists_exactly_the_numbers_that_pass_its_test(name):
    function = FUNCTIONS[name]
    listed = [value for k in range(100) if (value := function.nth(k)) < 2000]
    assert listed == [n for n in range(-3, 2000) if function(n)]


@pytest.mark.parametrize("name", [name for name, each in FUNCTIONS.items() if each.limits])
def test_a_function_keeps_within_the_limits_that_it_declares(name):
    function = FUNCTIONS[name]
    values = []
    for n in range(function.least, 1100):
        values.append(function(n))
        low, high = function.limits(n)
        assert low <= min(values) and max(values) <= high


def test_the_manual_lists_every_function_and_no_other():
    page = (ROOT / "docs" / "crossnumbers.md").read_text().split("## Functions")[1]
    assert set(re.findall(r"^\| `(\w+)", page, re.MULTILINE)) == {*FUNCTIONS, *GRID_FUNCTIONS}
    for function in FUNCTIONS.values():
        assert f"| `{function.signature}` | {function.body.__doc__} |" in page


def test_sums_of_consecutive_primes_are_found_beyond_the_listed_primes():
    # The primes around 10^9 are that less 107, 71 and 63, and that plus 7 and 9.
    found = "[k for k in -250..-40 if sum_of_consecutive_primes(3 * 10 ** 9 + k, 3)]"
    assert evaluate(found) == "[-241, -127, -47]"
