import pytest

from gridwork.errors import InvalidInputError
from tests.xnum.evaluating import cases, evaluate

MEANINGS = cases("""
1 + 2 * 3 ** 2 -> 19; -2 ** 2 -> -4; 2 ** 3 ** 2 -> 512; 7 - 2 - 1 -> 4; 2 ** -2 -> 1/4
0.25 * 8 -> 2; 6 × 7 − 2 ^ 3 ÷ 4 -> 40; -7 // 2 -> -4; -7 % 3 -> 2; 1 < 2 < 2 -> false
not 1 > 2 and 3 in 1..3 -> true; 1 if 1A > 3A else 2 -> 2; [1, 2, 3][-2:] -> [2, 3]
(1..9)[::4] -> [1, 5, 9]; [1] + [2] -> [1, 2]; [[x for x in 1..2]] -> [[1, 2]]
[[x, y] for x in 1..2 for y in 1..x if x != y] -> [[2, 1]]
[x for x in 1..2 for x in [x, x]] -> [1, 1, 2, 2]; "ee" in english(3) -> true; 2.5 in 1..3 -> false
entries -> [12, 34, 13, 24]; rows -> [[1, 2], [3, 4]]; column(2) -> [2, 4]; cell(2, 1) -> 3
others(1D) -> [12, 34, 24]; entry(1 + 2, "A") -> 34; clue_number(max(down)) -> 2
grid -> [1, 2, 3, 4]; 1 / 0 -> undefined; 1 / 0 == 1 / 0 -> false; 1 / 0 != 1 -> false
not 1 / 0 == 1 -> true; [1][5] + 1 -> undefined; prime(7 / 2) -> false; digits(-1) -> undefined
all(d > 0 for d in digits(-1)) -> false; (3 ** 10 ** 30 + 1) % 1000 -> 2; (2 ** -1) % 3 -> 1/2
10 ** 30 in 1..10 ** 40 -> true; smallest(n for n in 1.. if n == 3 * reverse(n) + 1) -> 742
largest(n for n in 1..10 ** 12 if prime(n)) -> 999999999989
smallest(n for n in 1.. if digit_sum(n) == 100) -> 199999999999
smallest(n for n in 1..5 if n > 5) -> undefined
[9 ** (k / 2) for k in [3, -1]] -> [27, 1/3]; [(8 / 27) ** (2 / k) for k in [3]] -> [4/9]
count(n ** (1 / k) > 0 for n in [-8, 8, 9] for k in [3]) -> 1
""")


@pytest.mark.parametrize(("source", "value"), MEANINGS)
def test_an_expression_has_its_documented_value(source, value):
    assert evaluate(source) == value


def test_smallest_sees_through_a_users_definition_to_the_digit_product():
    definition = "def steps(n) = 0 if n < 10 else 1 + steps(digit_product(n))"
    assert evaluate("smallest(n for n in 1.. if steps(n) == 9)", definition) == "26888999"


def test_smallest_does_not_skip_numbers_when_the_order_of_digits_matters():
    assert evaluate("smallest(n for n in 1.. if digit_sum(n) == 10 and n > 50)") == "55"


def test_holds_tests_an_entrys_clue_on_another_value():
    assert (
        evaluate("[holds(1A), holds(1A, 21), holds(3A)]", "1A?: odd(it)") == "[false, true, true]"
    )


@pytest.mark.parametrize(
    ("source", "reason", "place"),
    [
        ("1 + 9**9**9", "TOO_LARGE", "1:6"),
        ("factorial(10 ** 9)", "TOO_LARGE", "1:1"),
        ("sorted(1..10 ** 12)", "TOO_LARGE", "1:1"),
        ("permutations(1..30)", "TOO_LARGE", "1:1"),
        ("doubled([2 ** 99999], 60)", "TOO_LARGE", "5:46"),
        ("forever(1)", "RECURSION_LIMIT", "4:18"),
        ("any(n % 2 == 2 for n in 1..10 ** 12)", "STEP_LIMIT", "1:11"),
        ("digits(1A) + 1", "WRONG_TYPE", "1:12"),
        ("1A and true", "WRONG_TYPE", "1:1"),
        ("sum(1..)", "WRONG_TYPE", "1:1"),
        ("'1' in digits(1A)", "WRONG_TYPE", "1:5"),
        ("digits(1A) in [12]", "WRONG_TYPE", "1:12"),
        ("2 ** 0.5", "WRONG_TYPE", "1:3"),
    ],
)
def test_a_runaway_or_a_mismatch_is_refused_at_its_place(source, reason, place):
    definitions = "def forever(n) = forever(n + 1)\n"
    definitions += "def doubled(x, n) = x if n == 0 else doubled([x, x], n - 1)"
    with pytest.raises(InvalidInputError) as raised:
        evaluate(source, definitions, steps=100_000 if reason == "STEP_LIMIT" else 10**7)
    assert raised.value.reason == reason
    assert raised.value.place == place


def test_evaluation_stops_at_its_deadline():
    with pytest.raises(InvalidInputError, match="time ran out"):
        evaluate("smallest(n for n in 1.. if n < 0)", deadline=0)
