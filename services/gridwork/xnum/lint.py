"""Every error and warning in a crossnumber, each with its line and column."""

from gridwork.xnum.compiling import examine
from gridwork.xnum.syntax import Problem
from gridwork.xnum.text import Parsed, parse_text


def lint(text: str) -> list[Problem]:
    """The problems of a .xnum file, in the order of their lines."""
    return problems_of(parse_text(text))


def problems_of(parsed: Parsed) -> list[Problem]:
    problems = list(parsed.problems)
    if parsed.puzzle.crossnumber.grid.cells:
        problems += examine(parsed.puzzle.crossnumber, parsed.places)[1]
    return sorted(problems, key=lambda problem: problem.place[:2])
