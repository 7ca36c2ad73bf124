import pytest

from gridwork.puzzle.text import plain_text
from gridwork.v1.text_pb2 import Span
from tests.formats.trips import MINI, clues, lost, read, written


def xd(headers="", grid="AB\nCD", lines="A1. Top ~ AB", more=""):
    return (
        f"## Metadata\n\nTitle: T\n{headers}\n\n## Grid\n\n{grid}\n\n## Clues\n\n{lines}\n\n{more}"
    )


def kept(text):
    puzzle = read(text)
    assert read(written(puzzle, "xd", strict=True)) == puzzle
    return puzzle


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n\n\n"])
def test_implicit_sections_are_found_however_they_are_spaced(gap):
    parts = [part.partition("\n\n")[2].strip() for part in MINI.split("## ")[1:]]
    assert read(f"\n{gap}".join(parts)) == read(MINI)


@pytest.mark.parametrize(
    "text", ["{*b*} {/i/} {-s-} {@t|https://example.com@}", "*b* /i/ ~s~ [t](https://example.com)"]
)
def test_both_kinds_of_markup_are_read(text):
    spans = clues(kept(xd(lines=f"A1. {text} ~ AB")))["1a"].text.spans[::2]
    styles = [Span.STYLE_BOLD, Span.STYLE_ITALIC, Span.STYLE_STRIKE, Span.STYLE_LINK]
    assert [(span.text, span.style) for span in spans] == list(zip("bist", styles, strict=True))


@pytest.mark.parametrize("text", ["*Starred, and/or he/she", "2*3*4", "{1, 2}", "___ ~ ___"])
def test_text_that_only_looks_like_markup_is_literal(text):
    assert plain_text(clues(kept(xd(lines=f"A1. {text} ~ AB")))["1a"].text) == text


def test_comments_clue_metadata_and_split_characters():
    lines = "<!-- A1. Old\n-->\nA1. Top ~ A|B\nA1 ^Hint: First\nA1 ^Refs: D1"
    clue = clues(kept(xd("SplitCharacter: |", lines=lines)))["1a"]
    assert (clue.enumeration, clue.enumeration_hidden, clue.answer) == ("1,1", True, "")
    assert (plain_text(clue.hints[0]), dict(clue.properties)) == ("First", {"refs": "D1"})


@pytest.mark.parametrize(
    ("headers", "grid", "lines", "group"),
    [
        ("Rebus: 1=M|F 2=L|T", "12\nCD", "A1. Top ~ ML", 0),
        ("Rebus: 1=M&F 2=L&T", "12\nCD", "A1. Top ~ ML", 1),
        ("rebus: 1=M 1=F 2=L 2=T", "12\nCD", "A1. Top ~ ML", 1),
        ("", "**\nCD", "A1. Top ~ ML\nA1 ^alt: FT", 1),
    ],
)
def test_every_form_of_schrodinger_square(headers, grid, lines, group):
    cells = kept(xd(headers, grid, lines)).crossword.grid.cells[:2]
    assert [(c.solution, *c.alternatives, c.alternative_group) for c in cells] == [
        ("M", "F", group),
        ("L", "T", group),
    ]


def test_design_start_metapuzzle_and_notes():
    more = (
        "## Design\n<style>O { background: circle; bar-left: true }</style>\n.O\n..\n"
        "## Start\n..\nC.\n## Metapuzzle\nWhy?\n\n> Because\n## Notes\nRead me\n## Other\nKept"
    )
    puzzle = kept(xd(lines="A3. Low ~ CD", more=more))
    cells, question = puzzle.crossword.grid.cells, puzzle.crossword.questions[0]
    assert (cells[0].bar_right, cells[1].circled, cells[2].prefilled) == (True, True, "C")
    assert (plain_text(question.text), question.answer) == ("Why?", "Because")
    assert plain_text(puzzle.metadata.preamble) == "Read me"
    assert puzzle.extensions["xd:section:Other"] == "Kept"


def test_bars_are_worked_out_from_the_answers_of_a_barred_form():
    lines = "A1. a ~ AB\nA3. b ~ DEF\nD1. c ~ AD\nD2. d ~ CF"
    puzzle = kept(xd("Form: barred", "ABC\nDEF", lines))
    assert [(c.bar_right, c.bar_below) for c in puzzle.crossword.grid.cells[:2]] == [
        (False, False),
        (True, True),
    ]


def test_a_dot_is_a_block_or_an_unknown_letter_as_the_clues_show():
    assert read(MINI.replace("R#A#T", "R.A.T").replace("N#E#E", "N.E.E")) == read(MINI)
    unknown = kept(xd(grid="A.\nCD", lines="A1. a ~ A.\nA3. b ~ CD\nD1. c ~ AC\nD2. d ~ .D"))
    assert (unknown.crossword.grid.cells[1].kind, unknown.crossword.grid.cells[1].solution) == (
        0,
        "",
    )


def test_the_strict_writer_uses_only_what_the_specification_has():
    source = xd("Special: circle\nRebus: z=STAR", "aB\nCz", "A1. {*Top*} ~ AB")
    assert written(source, "xd-strict", strict=True).decode() == (
        "Title: T\nSpecial: circle\nRebus: z=STAR\n\n\naB\nCz\n\n\nA1. {*Top*} ~ AB\n"
    )
    assert lost(xd(lines="A1. 10{^2^} ~ AB"), "xd-strict") == {"clue text"}


@pytest.mark.parametrize("space", ["\xa0", "\t"])
def test_any_space_parts_a_clue_from_its_answer(space):
    assert read(MINI.replace(" ~ ", f"{space}~{space}")) == read(MINI)


def test_the_rebus_header_is_written_in_both_letter_cases():
    assert b"\nRebus: 1=STAR\nrebus: 1=STAR\n" in written(xd("Rebus: 1=STAR", "AB\nC1"), "xd")


def test_a_file_with_no_clues_does_not_end_in_a_heading():
    assert written(kept(xd(lines="")), "xd").endswith(b"## Grid\n\nAB\nCD\n")


@pytest.mark.parametrize("header", ["Rebus: 1=X", "Cluegroup: A=Top"])
def test_a_header_with_a_long_run_of_separators_is_read(header):
    assert read(xd(header + " ," * 200_000 + "x")).metadata.title == "T"
