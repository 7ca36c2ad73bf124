import json
import re
from functools import partialmethod
from itertools import count

import pytest

from gridwork.errors import InvalidInputError
from gridwork.solver.crossnumber.searching import setters
from gridwork.solver.crossnumber.searching.search import Search
from gridwork.solver.crossnumber.solving import solve_crossnumber
from gridwork.v1 import solver_pb2 as pb
from gridwork.xnum import budget
from gridwork.xnum.text import parse_text
from tests.solver.crossnumber.requests import ENDLESS, SMALL, example, request_for
from tests.xnum.evaluating import SQUARE

CHALKDUST = (1, 2, 3, 4, 6, 7, 8, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21)
LEGS = "for a in 1..it for b in a..it"
TAXICAB = "count(it == a ** 3 + b ** 3 for b in 1..it for a in 1..b)"


def solve(text, **options):
    return solve_crossnumber(request_for(text, **options))


def names(clues):
    return [clue.name for clue in clues]


@pytest.mark.parametrize("number", CHALKDUST)
def test_a_chalkdust_puzzle_has_exactly_its_published_solutions(shared, number):
    stated = json.loads((shared / "crossnumbers" / f"chalkdust-{number:02}.json").read_text())
    result = solve(example(f"chalkdust-{number:02}"), max_solutions=10)

    assert result.status == (pb.SOLVE_STATUS_MULTIPLE if number == 17 else pb.SOLVE_STATUS_UNIQUE)
    assert result.all_solutions_listed
    grids = sorted(list(solution.grid) for solution in result.solutions)
    assert grids == sorted([stated["solution"], *stated.get("other_solutions", [])])
    if number == 15:
        assert [int(each.value) for each in result.solutions[0].unknowns] == [
            5,
            9,
            2,
            4,
            1,
            3,
            6,
            8,
            7,
        ]
    if number == 16:
        false = ["1A", "12A", "41A", "48A", "3D", "16D", "25D", "29D"]
        assert names(result.solutions[0].false_clues) == false


@pytest.mark.parametrize(
    ("length", "clue", "answers"),
    [
        (
            10,
            "distinct(digits(it)) and all(it // 10 ** (10 - k) % k == 0 for k in 1..10)",
            [3816547290],
        ),
        (
            10,
            "all(d == occurrences(digits(it), i) for i, d in enumerate(digits(it)))",
            [6210001000],
        ),
        (12, "it * it % 10 ** 12 == it", [918212890625]),
        (8, "it == sum(d ** 8 for d in digits(it))", [24678050, 24678051, 88593477]),
        (6, "all(anagram(k * it, it) for k in 2..6)", [142857]),
        (5, "it == sum(factorial(d) for d in digits(it))", [40585]),
        (10, "pronic(it) and palindrome(it)", [2704884072]),
        (12, "any(it == k ** k for k in 1..it)", [11**11]),
        (12, "any(it == p * p for p in primes(10 ** 6)) and it > 999960 * 10 ** 6", [999983**2]),
        (12, "it % 9973 == 5 and it % 9967 == 7 and it % 9949 == 11", [279283373409]),
        (15, "all(it % k == k - 1 for k in 2..37)", []),
        (12, "largest_prime_factor(it) == 99999999977 and it % 10 == 1", [299999999931]),
        (12, "gcd(it, 7 ** 15) == 7 ** 14", [7**14]),
        (13, "any(it == factorial(k) for k in 1..it)", [1307674368000]),
        (12, "any(it == nth_fibonacci(k) + 1 for k in 1..it) and it % 10 == 6", [139583862446]),
        (12, "it % 6 == 1 and it % 4 == 2", []),
        (5, "sum(divisors(it)) == 4 * it", [30240, 32760]),
        (4, "it == sum(d for d in 1..it - 1 if it % d == 0)", [8128]),
        (3, f"count(a * a + b * b == (it - a - b) ** 2 {LEGS} if a + b < it) == 8", [840]),
        (3, f"count(a * a + b * b == c * c {LEGS} for c in b..it if a + b + c == it) == 8", [840]),
        (4, "count(divides(d, it) for d in 1..it) == 64", [7560, 9240]),
        (4, "count(d > 1 and multiple_of(it, d) for d in 0..it) == 63", [7560, 9240]),
        (4, f"{TAXICAB} == 2 and it < 2000", [1729]),
        (8, f"{TAXICAB} == 3", [87539319]),
        (9, "count(it == a ** 4 + b ** 4 for a in 1..it for b in a..it) == 2", [635318657]),
        (3, "not any(it == a * a + b * b for a in 0..it for b in 0..a) and it > 996", [998, 999]),
        (
            10,
            "any(it == from_digits([5, 0, 0, 0, 0, 7], b) for b in 2..it) and it < 11 * 10 ** 8",
            [5 * 46**5 + 7],
        ),
        (
            2,
            "it == largest(n for n in 1.. if all((n - 9 * b) % 7 != 0 for b in 0..n // 9))",
            [47],
        ),
        (3, "it == max(missing(subset_sums([k * k for k in 1..])))", [128]),
        (24, "power_of(it, 3) and last_digit(it) == 3", [3**49]),
        (21, "fibonacci(it) and it % 100 == 75", [354224848179261915075]),
        (9, "square(it) and len(unique(digits(it) + [0])) == 10 and it > 9 * 10 ** 8", [923187456]),
    ],
)
def test_a_long_entry_with_no_crossings_is_found(length, clue, answers):
    head = "allow: irregular grid\ndef pronic(n) = any(n == k * (k + 1) for k in 1..n)\n"
    result = solve(f"{head}grid:\n  {'.' * length}\n1A: {clue}", max_solutions=9)
    assert sorted(int(solution.grid[0]) for solution in result.solutions) == answers
    assert result.all_solutions_listed


def test_chalkdust_22_is_numbered_as_printed_and_its_counts_settle_it(shared):
    result = solve(example("chalkdust-22"))
    stated = json.loads((shared / "faults" / "chalkdust-22.json").read_text())
    assert (result.status, result.grid) == (pb.SOLVE_STATUS_UNIQUE, stated["solution"])
    assert {each.name: each.value for each in result.solutions[0].entries}["25A"] == "222"


@pytest.mark.parametrize("digits", ["9", "0", "27"])
def test_counts_of_most_digits_are_solved_in_two_rounds(digits, monkeypatch):
    monkeypatch.setattr(Search, "run", partialmethod(Search.run, rounds=2))
    text = re.sub(rf"it == occurrences\(grid, [{digits}]\)", "true", example("chalkdust-22"))
    assert solve(text).status == pb.SOLVE_STATUS_MULTIPLE


@pytest.mark.parametrize(
    ("name", "first_row"),
    [
        ("a-needle-match", "3612415"),
        ("after-nicholas", "11327"),
        ("almost-fermat", "71113"),
        ("different", "3566674"),
        ("four-seasons", "817299"),
        ("inbetweeners", "5669223"),
        ("listener-4816", "61987316"),
        ("numeri-in-italiano", "32125"),
        ("seven-rules", "43232"),
        ("ten-increasing-clues-oyler", "24421"),
        ("three-squares", "3024679"),
    ],
)
def test_a_puzzle_by_another_setter_has_the_solution_that_its_source_gives(name, first_row):
    result = solve(example(name))
    assert (result.status, result.grid[0]) == (pb.SOLVE_STATUS_UNIQUE, first_row)


def test_letter_clues_with_no_places_are_solved_from_their_order():
    placed = example("numeri-in-italiano")
    (solution,) = solve(placed).solutions
    values = {each.name: int(each.value) for each in solution.entries}
    head, clues = placed.split("\n1A", 1)
    lines = sorted(filter(None, f"1A{clues}".split("\n")), key=lambda x: values[x.split()[0]])
    text = "\n".join(
        [head, "rule: increasing(answers)", *("? " + x.split(" ", 1)[1] for x in lines)]
    )
    result = solve(text)
    assert (result.status, result.grid) == (pb.SOLVE_STATUS_UNIQUE, solution.grid)
    assert result.solutions[0].unknowns == solution.unknowns


def test_many_ordered_clues_with_a_mistake_conflict_with_no_hopeless_trials(monkeypatch):
    monkeypatch.delattr(setters, "_Shrinking")
    result = solve(example("three-squares").replace("it == B ** 2 + D", "it + 1 == B ** 2 + D"))
    assert (result.status, len(result.conflict)) == (pb.SOLVE_STATUS_NONE, 29)
    assert not result.conflict_is_minimal


def test_a_conflict_waits_for_no_constant_that_it_does_not_need():
    broken = "digits(count(len(english(n)) == 20 for n in 1..150000)) + 1"
    result = solve(f"{SQUARE}1A: it > 100\n3A: it == 35\n2D: it == {broken}\n")
    assert ([x.name for x in result.conflict], result.conflict_is_minimal) == (["1A"], True)


def test_an_unplaced_clue_may_have_a_name_for_others_to_use():
    text = SQUARE + "?A low: square(it)\n?A: it == 2 * low + 1\n1D: it == 52\n"
    (solution,) = solve(text).solutions
    assert solution.grid == ["51", "25"]
    assert [(each.name, each.value) for each in solution.unknowns] == [("low", "25")]


def test_rules_alone_can_make_a_puzzle():
    rules = """
rule: sorted(grid) == 1..9
rule: all(sum(line) == 15 for line in rows + columns)
rule: sum(cell(k, k) for k in 1..3) == sum(cell(k, 4 - k) for k in 1..3) == 15
"""
    assert len(solve("grid:\n  ...\n  ...\n  ..." + rules, max_solutions=99).solutions) == 8


def test_two_solutions_come_with_the_entries_that_differ():
    result = solve(SMALL.replace("digit_sum(it) == 11", "odd(it)"))
    assert result.status == pb.SOLVE_STATUS_MULTIPLE
    assert [solution.grid[3] for solution in result.solutions] == ["#233", "#239"]
    assert result.differing_entries == ["7A", "5D"]


def test_a_list_that_was_cut_short_says_so():
    result = solve(SQUARE + "1A: it == 12", max_solutions=5)
    assert (len(result.solutions), result.all_solutions_listed) == (5, False)


def test_uniqueness_is_of_the_digits_and_not_of_the_unknowns():
    result = solve(SQUARE + "unknown a, b in 1..12\n1A: it == a * b == 12\n3A: it == 34")
    assert result.status == pb.SOLVE_STATUS_UNIQUE


def test_a_conflict_has_only_the_clues_that_it_needs():
    result = solve(SMALL.replace("digit_sum(it) == 11", "even(it)"))
    assert (result.status, result.conflict_is_minimal) == (pb.SOLVE_STATUS_NONE, True)
    assert names(result.conflict) == ["7A", "5D"]


@pytest.mark.parametrize(
    ("number", "right", "wrong", "name"),
    [
        (22, "it == occurrences(grid, 7)", "it + 1 == occurrences(grid, 7)", "15D"),
        (22, "multiple_of(it, 16)", "multiple_of(it + 1, 16)", "38D"),
        (8, "divides(it, 3A)", "divides(it + 1, 3A)", "21D"),
        (7, "it == digit_product(9A)", "it + 1 == digit_product(9A)", "33D"),
    ],
)
def test_a_conflict_that_needs_search_is_minimal(number, right, wrong, name):
    result = solve(example(f"chalkdust-{number:02}").replace(right, wrong))
    assert name in names(result.conflict) and result.conflict_is_minimal


def test_a_mistake_in_a_large_puzzle_is_in_its_conflict():
    text = example("chalkdust-12").replace("it == 3 * 67A", "it == 3 * 67A + 1")
    result = solve(text)
    assert "26A" in names(result.conflict) and result.conflict_is_minimal
    head, clues = text.split("\n\n", 1)
    kept = [line for line in clues.split("\n") if line.split(" ")[0] in names(result.conflict)]
    assert solve("\n".join([head, *kept])).status == pb.SOLVE_STATUS_NONE
    for line in kept:
        assert solve("\n".join([head, *(x for x in kept if x != line)])).solutions


def test_redundant_clues_are_those_that_can_each_go():
    text = SQUARE + "1A: it == 12\n3A: it == 34\n1D: it == 13\n2D: it > 10"
    assert names(solve(text, find_redundant=True).redundant_clues) == ["1D", "2D"]


def test_expressions_are_worked_out_for_the_solution():
    (solution,) = solve(SMALL, expressions=["sum(across)", "1A / 2"]).solutions
    assert [each.value for each in solution.expressions] == ["9124", "343/2"]


def test_the_explanation_names_each_clue_and_what_it_gave():
    steps = solve(SMALL, explain=True).deductions
    assert steps[0].text == "some cells must hold equal digits"
    assert any(step.clues == ["1A"] and "1A has 5 candidates" in step.text for step in steps)


def test_a_solve_with_guesses_and_costly_constants_is_the_same_each_time():
    text = example("chalkdust-17").replace(
        'polyominoes(5, "one-sided")', "count(n < 19 for n in 1..99999)"
    )
    first, second = (solve(text, explain=True, max_solutions=9) for _ in range(2))
    assert first == second and len(first.solutions) == 5


def test_progress_is_reported_pass_by_pass():
    passes = []
    solve_crossnumber(request_for(example("chalkdust-12")), report=passes.append)
    assert [each.pass_number for each in passes] == list(range(1, len(passes) + 1))
    assert passes[0].known_cells < passes[-1].known_cells == passes[-1].total_cells


def test_an_unfinished_solve_gives_what_it_has_proved(monkeypatch):
    ticks = count()
    monkeypatch.setattr(budget, "monotonic", lambda: float("inf") if next(ticks) > 5000 else 0)
    result = solve(ENDLESS, timeout={"seconds": 1000})
    assert result.status == pb.SOLVE_STATUS_UNFINISHED
    assert result.grid[2] == "42" + "#" * 18
    assert [(each.name, each.is_upper_bound) for each in result.open_entries] == [("1A", True)]


def test_a_puzzle_in_the_schema_solves_like_its_file():
    request = pb.SolveCrossnumberRequest(source={"puzzle": parse_text(SMALL).puzzle})
    assert solve_crossnumber(request) == solve(SMALL)


@pytest.mark.parametrize(
    ("statements", "error"),
    [
        ("1A: it == 9**9**9", "p.xnum:4:12: this makes a number of more than"),
        ("def f(n) = f(n + 1)\n1A: it == f(it)", "p.xnum:4:12: f calls itself"),
        ("1A: 42", "p.xnum:4:5: this is a number, where true or false is needed"),
        ("1A: prme(it)", "p.xnum:4:5: unknown function prme; did you mean prime"),
        ("1A: palindrome(2 ** (it * 10 ** 9))", "p.xnum:4:18: this makes a number of more than"),
    ],
)
def test_a_fault_in_a_clue_is_an_error_and_never_a_verdict(statements, error):
    with pytest.raises(InvalidInputError, match=error):
        solve(SQUARE + statements)
