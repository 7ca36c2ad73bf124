import json
import re
from itertools import chain, combinations
from random import Random

import pytest

from gridwork.solver.crossnumber.solving import solve_crossnumber
from gridwork.v1 import solver_pb2 as pb
from gridwork.xnum.compiling import examine
from gridwork.xnum.diagrams import Diagram, edges_of, fault_in_blocks, settled
from gridwork.xnum.text import parse_text, rows_of
from gridwork.xnum.verify import failing_statements
from tests.solver.crossnumber.random_puzzles import brute_force
from tests.solver.crossnumber.requests import example, request_for

CLUES = ("odd(it)", "it > 30", "multiple_of(it, 3)", "not prime(it)", "digit_sum(it) < 12", "true")


def solve(text, **options):
    return solve_crossnumber(request_for(text, **options))


def subsets(items):
    return map(
        frozenset, chain.from_iterable(combinations(items, n) for n in range(len(items) + 1))
    )


def found_by_solver(text):
    result = solve(text, max_solutions=1000)
    assert result.all_solutions_listed
    return {(tuple(x.diagram), re.sub("#", "", "".join(x.grid))) for x in result.solutions}


def found_in(drawn):
    program, problems = examine(drawn)
    fills = () if any(x.is_error for x in problems) else brute_force(program, most=1000)
    return {(tuple(rows_of(drawn.grid, "prefilled")), "".join(map(str, fill))) for fill in fills}


@pytest.mark.parametrize("seed", range(24))
def test_unknown_blocks_are_found_exactly_as_brute_force_finds_them(seed):
    random = Random(seed)
    marks = [random.choice("123456#") for _ in range(9)]
    hidden = random.choice([(0, 8), (1, 7), (2, 4), (3, 5), (0, 4)])
    for at in hidden:
        marks[at] = "?"
    head = random.choice(["", "", "symmetry: diagonal\n", "symmetry: half turn\n"])
    if head:
        marks = [mark.replace("#", "7") for mark in marks]
    head += "grid:\n" + "".join(f"  {''.join(marks[at : at + 3])}\n" for at in (0, 3, 6))
    planted = Diagram(random.choice(list(subsets(hidden))), frozenset())
    entries = settled(parse_text(head).puzzle.crossnumber, planted).entries
    labels = [
        x.label + " AD"[x.direction] + random.choice(["", f" ({len(x.cells)})"]) for x in entries
    ]
    labels = labels if seed % 3 else ["row 1", "row 3", "column 2"]
    text = head + "".join(f"{label}: {random.choice(CLUES)}\n" for label in labels)
    puzzle = parse_text(text).puzzle.crossnumber

    expected = set()
    for blocks in subsets(hidden):
        if not fault_in_blocks(puzzle, blocks):
            expected |= found_in(settled(puzzle, Diagram(blocks, frozenset())))
    assert found_by_solver(text) == expected, text


@pytest.mark.parametrize("seed", range(4))
def test_unknown_bars_are_found_exactly_as_brute_force_finds_them(seed):
    random = Random(seed)
    text = "bars: unknown\ngrid:\n  123\n  456\n"
    text += "".join(f"{line}: {random.choice(CLUES)}\n" for line in ("row 1", "column 2"))
    puzzle = parse_text(text).puzzle.crossnumber

    drawings = (settled(puzzle, Diagram(frozenset(), x)) for x in subsets(edges_of(puzzle.grid)))
    whole = (x for x in drawings if len({at for entry in x.entries for at in entry.cells}) == 6)
    assert found_by_solver(text) == set().union(*map(found_in, whole)), text


def test_chalkdust_15_needs_neither_its_zeros_nor_its_lengths(shared):
    text = re.sub(r"(?m)^  [?0]{13}$", "  " + "?" * 13, example("chalkdust-15"))
    result = solve(re.sub(r"(?m)^(\d+[AD]) \(\d\)", r"\1", text))
    stated = json.loads((shared / "crossnumbers" / "chalkdust-15.json").read_text())
    assert (result.status, result.grid) == (pb.SOLVE_STATUS_UNIQUE, stated["solution"])


def test_a_fill_is_checked_with_its_own_blocks():
    text = "symmetry: diagonal\ngrid:\n  ??\n  ??\n1A: it == 12\n1D: it == 13\n"
    puzzle = parse_text(text).puzzle.crossnumber

    def broken(fill):
        return [each.label or each.wording for each in failing_statements(puzzle, fill)]

    assert solve(text).grid == ["12", "3#"]
    assert broken("123#") == broken("12..") == []
    assert broken("124#") == ["1D"]
    assert broken("12#4") == ["The blocks have the grid's symmetry"]
    assert broken("1234") == ["The entries have the numbers and lengths of the clues"]


def test_a_diagram_that_nothing_fits_has_no_solution():
    result = solve("grid:\n  ??\n  ??\n1A: it == 12\n1D: it == 23\n")
    assert (result.status, result.conflict_is_minimal) == (pb.SOLVE_STATUS_NONE, False)


def test_a_conflict_is_narrowed_when_the_lengths_settle_the_diagram():
    clues = "1A (2): it == 12\n3A (2): odd(it)\n1D (2): it == 23\n2D (2): it > 10\n"
    result = solve(f"grid:\n  ??\n  ??\n{clues}")
    assert ([clue.name for clue in result.conflict], result.conflict_is_minimal) == (
        ["1A", "1D"],
        True,
    )
