import pytest

from gridwork.errors import InvalidInputError
from gridwork.xnum.builder import Clue, crossnumber, entry, it, maths
from gridwork.xnum.text import parse_text
from tests.xnum.evaluating import SQUARE, evaluate


def test_it_builds_the_puzzle_that_the_file_gives():
    built = crossnumber(
        ["..", ".."],
        {
            "1A": maths.odd(it).worded("Odd") + Clue("prime(it)", "prime"),
            "3A?": it == 2 * entry("1A"),
        },
        unknowns=["k in 1..3"],
        rules=["holds(3A)"],
        unplaced={"D": [it > entry("k")]},
    )
    text = "unknown k in 1..3\nrule: holds(3A)\n?D: it > k\n"
    text += '1A "Odd; prime": odd(it) and prime(it)\n3A?: it == (2 * 1A)'
    assert built == parse_text(SQUARE + text).puzzle


def test_combined_clues_keep_their_own_meanings():
    assert evaluate((Clue("true or true") + "false").source) == "false"
    assert evaluate((~Clue("false and false") | "false").source) == "true"
    assert evaluate(((-2) ** (entry("1A") - 10) == 4).source) == "true"


def test_a_fault_is_found_when_the_puzzle_is_built():
    with pytest.raises(InvalidInputError, match="no entry 9A"):
        crossnumber("..\n..", {"9A": "odd(it)"})


def test_pythons_own_logic_is_refused_rather_than_misread():
    with pytest.raises(TypeError, match="combine clues"):
        _ = 1 < it < 5
