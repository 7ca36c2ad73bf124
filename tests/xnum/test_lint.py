import pytest

from gridwork.xnum.lint import lint
from gridwork.xnum.text import parse_text
from tests.xnum.evaluating import SQUARE


def errors(text):
    return [f"{problem.place}: {problem.message}" for problem in lint(text) if problem.is_error]


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("1A: is_prime(it)", "4:5: unknown function is_prime; did you mean prime?"),
        ("1A: it in acros", "4:11: unknown name acros; did you mean across?"),
        ("1A: prime", "4:5: prime is a function; did you mean prime(it)?"),
        ("2A: odd(it)", "4:1: the grid has no entry 2A; did you mean 2D?"),
        ("1A: it ==\n   9D", "5:4: the grid has no entry 9D"),
        ("1A: it = 3", "4:8: write == to compare two values"),
        ("1A: odd(it", "4:11: expected `,` or `)`, but the statement ends"),
        ("1A: it == 3!", "4:12: unexpected '!': write factorial(n), or `not`"),
        ("1A: odd(it, 2)", "4:5: odd(n) cannot take 2 arguments"),
        ("1A: __import__('os')", "4:5: unknown function __import__"),
        ("rule: cell(3, 1) == 1", "4:7: the grid has no such cell to fill"),
        ("rule: it > 1", "4:7: only a clue has an `it`; name the entry, or pass it as an argument"),
        (
            "1A: any(it == k * k for k in 1..)",
            "4:30: only `smallest` can search a range with no end; give it one, as in 1..it",
        ),
        (
            "1A: it == floor(sqrt(1D))",
            "4:17: sqrt is undefined unless it is exact, so it cannot be rounded; "
            "write isqrt(n) to round down",
        ),
        ("1A: 'across' == direction(it)", '4:5: direction gives one of "A", "D"'),
        (
            "1A: it == count(n for n in 1..99 if odd(n))",
            "4:17: count takes conditions, as in count(prime(n) for n in 1..99); "
            "for items, use len",
        ),
        ("1A: it == pow(2, 5)", "4:11: unknown function pow; write a ** b"),
        ("1A: it in {1, 2}", "4:11: unexpected '{': write a list in square brackets"),
        (
            "1A: palindrome(it, base=2)",
            "4:24: give arguments in order, without their names; to compare, write ==",
        ),
        ("titel: x", "4:1: unknown field titel; did you mean title?"),
        ("def a = 1\nunknown a in 1..2", "5:9: a is already defined"),
        (
            "?A: true\n?A: true\n?A: true",
            "6:1: there are more unplaced clues than entries without a clue",
        ),
        ("1A: " + "(" * 500, "4:105: the expression nests more than 100 deep"),
    ],
)
def test_an_error_gives_its_line_column_and_cause(statement, error):
    assert errors(SQUARE + statement) == [error]


def test_every_error_is_listed():
    assert len(errors(SQUARE + "1A: (\n3A: nope\n7D: true")) == 3


def test_an_entry_with_no_clue_is_a_warning_at_its_first_cell():
    (problem,) = lint(SQUARE + "1A: true\n1D: true\n2D: true")
    assert (problem.is_error, problem.message, str(problem.place)) == (
        False,
        "3A has no clue",
        "3:3",
    )


@pytest.mark.parametrize(
    ("rows", "cause"),
    [("...\n  ...", "not square"), ("..#\n  ...\n  ...", "block"), (".|..\n  ...\n  ...", "bar")],
)
def test_an_irregular_grid_is_an_error_unless_it_is_allowed(rows, cause):
    (error,) = errors(f"grid:\n  {rows}\n")
    assert cause in error
    assert errors(f"allow: irregular grid\ngrid:\n  {rows}\n") == []


def test_a_ragged_row_is_an_error():
    assert errors("grid:\n  ..\n  ...\n") == ["3:3: this row has 3 cells, but the first has 2"]


def test_bars_end_entries():
    entries = parse_text("grid:\n  . .|.\n  ._. .\n  . . .\n").puzzle.crossnumber.entries
    assert [list(entry.cells) for entry in entries][:2] == [[0, 1], [0, 3]]
