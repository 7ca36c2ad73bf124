import pytest

from gridwork.conversion.authoring import describe_cursor, diff, lint, parse
from gridwork.v1 import conversion_pb2 as pb
from tests.formats.trips import CRYPTIC, MINI, document, written


def linted(text):
    response = lint(pb.LintRequest(source={"document": document(text)}))
    return [(found.reason, found.line) for found in response.diagnostics]


def test_clean_puzzles_have_no_findings():
    assert linted(MINI) == linted(CRYPTIC) == []


@pytest.mark.parametrize(
    ("old", "new", "findings"),
    [
        ("Game with", "Chess, with", [("ANSWER_IN_CLUE", 16)]),
        ("~ ANGLE", "~ ANGLE\nA4 ^Hint: A right angle", [("ANSWER_IN_CLUE", 17)]),
        ("~ ANGLE", "~ ANGEL", [("WRONG_ANSWER", 17)]),
        ("~ ANGLE", "~ ANGLES", [("WRONG_ANSWER", 17)]),
        ("meet ~", "meet (2,4) ~", [("WRONG_ENUMERATION", 17)]),
        ("A4.", "A9.", [("MISSING_CLUE", 10), ("DANGLING_CLUE", 17)]),
        ("two kings", "1- and 7-Down", [("DANGLING_REFERENCE", 16)]),
        ("~ CHESS", "~ CHESS\nA1 ^Refs: D1 A2", [("DANGLING_REFERENCE", 16)]),
    ],
)
def test_lint_finds_each_fault_at_its_line(old, new, findings):
    assert linted(MINI.replace(old, new)) == findings


def test_lint_finds_a_repeated_answer():
    text = "Title: T\n\n\nAT\nTO\n\n\nA1. a ~ AT\nA3. b ~ TO\nD1. c ~ AT\nD2. d ~ TO\n"
    assert linted(text) == [("REPEATED_ANSWER", 10), ("REPEATED_ANSWER", 11)]


def test_parse_gives_every_error_and_what_it_could_read():
    broken = MINI.replace("Author:", "Author").replace("N#E#E", "  N#E#").replace("D2.", "D2")
    response = parse(pb.ParseRequest(document=document(broken)))
    errors = [(d.line, d.column) for d in response.diagnostics if d.severity == d.SEVERITY_ERROR]
    assert {(4, 1), (11, 7), (21, 1)} <= set(errors)
    assert response.puzzle.metadata.title == "First Steps"


def test_parse_gives_the_positions_of_sections_metadata_and_clues():
    positions = parse(pb.ParseRequest(document=document(MINI))).positions
    found = {
        p.section or p.metadata or p.clue.name: (p.line, p.end_line, p.end_column)
        for p in positions
    }
    assert (found["grid"], found["title"], found["2 Down"]) == (
        (6, 12, 6),
        (3, 3, 19),
        (21, 21, 26),
    )


@pytest.mark.parametrize(
    ("text", "line", "column", "section", "clues", "cells"),
    [
        (MINI, 10, 3, "grid", ["4 Across", "2 Down"], [(2, 2)]),
        (MINI, 21, 9, "clues", ["2 Down"], [(row, 2) for row in range(5)]),
        (MINI, 3, 2, "metadata", [], []),
        (MINI, 99, 1, "", [], []),
        (CRYPTIC, 9, 18, "grid", ["1 Across", "3 Down"], [(0, 4)]),
        (CRYPTIC, 17, 9, "across", ["4 Across"], [(2, column) for column in range(5)]),
    ],
)
def test_the_cursor_finds_cells_and_clues(text, line, column, section, clues, cells):
    response = describe_cursor(
        pb.DescribeCursorRequest(document=document(text), line=line, column=column)
    )
    assert (response.section, [clue.name for clue in response.clues]) == (section, clues)
    assert [(cell.row, cell.column) for cell in response.cells] == cells


def test_a_diff_is_by_meaning_in_any_two_formats():
    def changes(after):
        request = pb.DiffRequest(
            before={"document": document(MINI)}, after={"document": document(written(after, "jpz"))}
        )
        return [(d.feature, d.place, d.before, d.after) for d in diff(request).differences]

    assert changes(MINI) == []
    assert changes(
        MINI.replace("First", "Next").replace("CHESS", "CRESS").replace("Keen", "Glad")
    ) == [
        ("title", "metadata", "First Steps", "Next Steps"),
        ("solution", "row 1, column 2", "H", "R"),
        ("clue text", "2 Down", "Keen to begin", "Glad to begin"),
    ]


def test_a_second_clue_for_a_light_is_named_as_that():
    document = {"content": (MINI + "D3. Again ~ STEEL\n").encode()}
    (found,) = lint(pb.LintRequest(source={"document": document})).diagnostics
    assert (found.message, found.line) == ("3 Down has a clue already", 23)
