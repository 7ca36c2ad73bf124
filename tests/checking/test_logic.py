"""Verdicts on unfinished answers, malformed input, stored solutions, and PuzzleDuel's call."""

import pytest

from gridwork.checking.checks import check, is_quick, reveal
from gridwork.checking.duel import check_duel
from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.v1 import checking_pb2 as pb
from gridwork.v1.logic_pb2 import Element
from tests.checking.boards import areas, cells, duel, fence, named, path, request_for, typed

RIGHT, WRONG, INCOMPLETE = pb.VERDICT_RIGHT, pb.VERDICT_WRONG, pb.VERDICT_INCOMPLETE


@pytest.mark.parametrize(
    ("puzzle", "verdict", "marked"),
    [
        (("sudoku_classic", "4x4", cells("1"), cells(".2")), INCOMPLETE, {}),
        (("sudoku_classic", "4x4", cells("1"), cells("...1")), WRONG, {"row_symbols": "a1 d1"}),
        (("nurikabe", "5x1", cells("1"), cells("..k.k")), INCOMPLETE, {}),
        (("nurikabe", "3x1", cells("2"), cells(".k")), WRONG, {"unshaded_area_size": "a1"}),
        (("fence", "2x1", cells("3"), {"edges": {"a1-0": "1"}}), INCOMPLETE, {}),
        (("fence", "2x1", cells("0"), {"edges": {"a1-0": "1"}}), WRONG, {"sides_drawn": "a1"}),
        (("fence", "3x1", cells("..3"), fence("#..")), WRONG, {"sides_drawn": "c1"}),
        (("shikaku", "4x1", cells("2..2"), areas("AA..")), INCOMPLETE, {}),
        (("shikaku", "4x1", cells("2..2"), {}), INCOMPLETE, {}),
        (("shikaku", "4x1", cells("2..2"), {"edges": {"b1-1": "1"}}), RIGHT, {}),
        (("shikaku", "4x1", cells("2..2"), {"edges": {"a1-1": "1"}}), WRONG, {"region_size": "a1"}),
    ],
)
def test_an_unfinished_answer_has_only_definite_conflicts_marked(puzzle, verdict, marked):
    response = typed(*puzzle)
    assert response.verdict == verdict
    assert {each.code: named(each.elements) for each in response.violations} == marked


def test_an_answer_that_is_handed_in_is_right_or_wrong():
    puzzle = ("nurikabe", "5x1", cells("1"), cells("..k.k"))
    unmet = [rule.code for rule in typed(*puzzle).unmet_rules]
    response = typed(*puzzle, finished=True)
    assert response.verdict == WRONG
    assert [each.code for each in response.violations] == unmet
    assert unmet == ["shaded_connected", "unshaded_area_clues", "unshaded_area_size"]


def test_messages_are_in_the_language_asked_for():
    puzzle = ("simple_loop", "2x2", {}, {})
    assert duel(*puzzle, language="ru-RU").status == "Петля должна быть ровно одна."
    assert duel(*puzzle, language="../xx").status == "There must be exactly one loop."


@pytest.mark.parametrize(
    ("puzzle", "reason", "words"),
    [
        (("nurikabi", "2x2", {}, {}), "UNKNOWN_GENRE", "did you mean nurikabe"),
        (("nurikabe", "2x2", {}, {"c2": "black"}), "OFF_BOARD", "c2 is off the 2x2 board"),
        (("nurikabe", "2x2", {"a1": "one"}, {}), "ILLEGAL_VALUE", "a1 holds 'one'"),
        (("hexa_paint", "2x2", {}, {"c1": "1"}), "OFF_BOARD", "c1"),
        (("sudoku_classic", "4x4", {}, {"a1": "5"}), "ILLEGAL_VALUE", "1, 2, 3, 4"),
        (("sudoku_classic", "4x6", {}, {}), "BAD_SIZE", "square board"),
        (("masyu", "2x2", {}, path("b1 c1")), "OFF_BOARD", "connector b1-1"),
        (
            ("shikaku", "2x1", {}, {"areas": [["a1", "b1"], ["b1"]]}),
            "BAD_REGIONS",
            "b1 is listed twice",
        ),
        (("lits", "2x1", areas("A."), {}), "BAD_REGIONS", "b1 is in no region"),
        (("easy_as_abc", "3x3-AA", {}, {}), "BAD_PARAMETER", "twice"),
        (("clouds", "2x1", {"left": ["1"]}, {}), "ILLEGAL_VALUE", "takes nothing"),
    ],
)
def test_malformed_input_is_refused_with_its_cause(puzzle, reason, words):
    with pytest.raises(InvalidInputError, match=words) as refused:
        typed(*puzzle)
    assert refused.value.reason == duel(*puzzle).code == reason


@pytest.mark.parametrize("answer", [{"a1": "mine"}, {"c1": "flag"}, {"connectors": {"a1-h": "1"}}])
def test_only_the_spec_s_call_ignores_stray_values(answer):
    puzzle = ("minesweeper_classic", "3x1", cells("1"), {"b1": "mine", "time": 5, **answer})
    assert duel(*puzzle).status == "OK"
    with pytest.raises(InvalidInputError):
        typed(*puzzle)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "null",
        '{"a1": {}}',
        '{"A1": "1"}',
        '{"a1": "\\ud800"}',
        "[" * 100_000,
        '{"a0": 1}',
    ],
    ids=lambda text: text[:12],
)
def test_the_spec_s_call_answers_any_text_with_a_status(text):
    fields = {"genre": "hexa_paint", "dimensions": "1x1", "clues": "{}", "answer": "{}"}
    assert check_duel(pb.CheckPuzzleDuelRequest(**fields)).status == "OK"
    for name in ("genre", "dimensions", "clues"):
        assert check_duel(pb.CheckPuzzleDuelRequest(**fields | {name: text})).code.isupper()


def test_dimensions_are_columns_first_unless_asked_otherwise():
    loop = path("a1 c1 c2 a2 a1")
    assert duel("simple_loop", "3x2", {}, loop).status == "OK"
    assert duel("simple_loop", "2x3", {}, loop, rows_first=True).status == "OK"
    with pytest.raises(InvalidInputError, match="columns come first"):
        typed("simple_loop", "3x4", {}, path("a2 d2"))
    assert "rows first" in duel("simple_loop", "2x3", {}, loop).status
    assert "columns first" in duel("simple_loop", "3x2", {}, loop, rows_first=True).status


def test_the_error_list_has_the_cells_of_an_outer_clue_s_line():
    assert duel("clouds", "2x2", {"right": [None, "2"]}, {}).error_list == ["a2", "b2"]


def test_a_board_of_100_by_100_is_checked_off_the_event_loop():
    request = request_for("yin_yang_classic", "100x100", {}, {})
    for y in range(100):
        for x in range(100):
            black = y == 0 or (x % 2 and y < 99)
            value = "black_circle" if black else "white_circle"
            request.progress.answer.marks.add(element=Element(column=x, row=y), value=value)
    assert not is_quick(request)
    assert check(request).verdict == RIGHT
    request.source.puzzle.logic.width = 101
    with pytest.raises(InvalidInputError, match="from 1 to 100"):
        check(request)


def stored(genre, dimensions, solution):
    source = request_for(genre, dimensions, {}, solution).source
    source.puzzle.logic.solution.CopyFrom(source.puzzle.progress.answer)
    return source


@pytest.mark.parametrize(("answer", "verdict"), [("1", RIGHT), ("2", WRONG), (".1", INCOMPLETE)])
def test_one_cell_is_checked_by_the_stored_solution(answer, verdict):
    progress = request_for("kropki", "2x2", {}, cells(answer)).source.puzzle.progress
    source = stored("kropki", "2x2", cells("12/21"))
    request = pb.CheckRequest(source=source, progress=progress, scope={"element": {}})
    assert check(request).verdict == verdict


def test_revealing_a_cell_of_a_division_gives_only_its_borders():
    source = stored("shikaku", "4x1", areas("ABBC"))
    response = reveal(pb.RevealRequest(source=source, scope={"element": {"column": 1}}))
    assert named(mark.element for mark in response.marks.marks) == "e:a1-1"
    assert named(response.empty_elements) == "e:b1-1"
    assert len(reveal(pb.RevealRequest(source=source)).marks.regions) == 3


def test_nothing_is_revealed_without_a_stored_solution():
    with pytest.raises(FailedPreconditionError, match="no solution"):
        reveal(pb.RevealRequest(source=request_for("kropki", "2x2", {}, {}).source))


@pytest.mark.parametrize(
    ("puzzle", "rows"),
    [
        (("shikaku", "3x1", cells("2.1")), "AAB"),
        (("shikaku", "3x1", cells("2.1")), '{"edges": {"b1-1": "1"}}'),
        (("nurikabe", "3x1", cells("1.1")), "1#1"),
        (("yin_yang_classic", "2x1", cells("w")), "WB"),
        (("xo", "3x1", cells(".k.")), "X#O"),
    ],
)
def test_a_logic_answer_is_read_from_a_file(puzzle, rows):
    request = request_for(*puzzle, None, answer_file={"content": rows.encode()})
    assert check(request).verdict == RIGHT
