import pytest

from gridwork.xnum.text import parse_text
from gridwork.xnum.verify import failing_statements
from tests.xnum.evaluating import SQUARE


@pytest.mark.parametrize(
    ("statements", "fill", "failing"),
    [
        ("1A: even(it)\n3A: odd(it)", "1234", ["odd(it)"]),
        ("1A: odd(it)\n3A: odd(it)", "123.", ["odd(it)"]),
        ("1A: true", "1204", ["cells(it)[0] != 0"]),
        ("allow: leading zeros\n3A: it == 4", "1204", []),
        ("1A: true", "123x", ["cell(2, 2) in 0..9"]),
        ("unknown k in 1..9\n1A: it == 3 * k\n3A: it == 30 + k", "1234", []),
        ("unknown k in 1..9\n1A: it == 3 * k\n3A: it == k\n2D: it == 6 * k", "1234", ["it == k"]),
        ("?A: even(it)\n?A: it == 12", "1234", []),
        ("?A: it < 20\n?A: it == 12", "1234", ["it == 12"]),
        ("1A?: odd(it)\nrule: not holds(1A)", "1234", []),
        ("1A?: even(it)\nrule: not holds(1A)", "1234", ["not holds(1A)"]),
    ],
)
def test_the_statements_that_a_fill_breaks_are_named(statements, fill, failing):
    crossnumber = parse_text(SQUARE + statements).puzzle.crossnumber
    cells = [mark.strip(".") for mark in fill]
    assert [each.source for each in failing_statements(crossnumber, cells)] == failing
