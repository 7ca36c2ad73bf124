import pytest

from gridwork.errors import InvalidInputError
from gridwork.formats.reading import read_file
from gridwork.puzzle.clues import clue_answer, clue_cells
from gridwork.puzzle.text import plain_text
from gridwork.v1.text_pb2 import Span
from tests.formats.trips import CRYPTIC, MAIN, clues, document, read, warnings, written


def exolve(body, grid="ACE\nR.R\nEAR", size=(3, 3)):
    head = f"exolve-begin\nexolve-width: {size[0]}\nexolve-height: {size[1]}\nexolve-grid:\n"
    return f"{head}{grid}\n{body}\nexolve-end\n"


def kept(text):
    """The puzzle, having checked that it survives being written again."""
    puzzle = read(text)
    assert read(written(puzzle, "exolve", strict=True)) == puzzle
    return puzzle


@pytest.mark.parametrize(
    ("line", "text", "enumeration", "answer", "annotation"),
    [
        ("One (13) two (word) end (3)", "One (13) two (word) end", "3", "", ""),
        ("Top (3) [A CE] Why (4)", "Top", "3", "A CE", "Why (4)"),
        ("Top (3) [] [t]OP", "Top", "3", "", "[t]OP"),
        ("Top (?)* Because", "Top", "", "", "Because"),
        ("Top [] Because", "Top", "", "", "Because"),
        ("Top (two words) Because", "Top (two words)", "", "", "Because"),
        ("<i>Top (1-2)</i> So", "Top", "1-2", "", "So"),
        ("No. #1 hit # a comment", "No. #1 hit", "", "", ""),
    ],
)
def test_a_clue_ends_at_its_enumeration(line, text, enumeration, answer, annotation):
    clue = clues(kept(exolve(f"exolve-across:\n1 {line}")))["1a"]
    assert (plain_text(clue.text), clue.enumeration) == (text, enumeration)
    assert (clue.answer, plain_text(clue.annotation)) == (answer, annotation)


def test_what_follows_a_clue_is_kept():
    line = "1 ~{{red}Top}~ card (3)* _ _ _ [A??] Why"
    body = f"exolve-across:\nA filler\n{line}\nHint: One\n--- More\n3 Organ"
    puzzle = kept(exolve(body))
    clue = clues(puzzle)["1a"]
    definition = clue.text.spans[0]
    assert (definition.style, definition.extensions["exolve:class"]) == (
        Span.STYLE_DEFINITION,
        "red",
    )
    assert (clue.enumeration_hidden, clue.placeholder.length, clue.placeholder.prompt) == (
        True,
        3,
        "A??",
    )
    assert [plain_text(text) for text in (*clue.fillers, *clue.hints)] == ["A filler", "One"]
    assert [own.title for own in puzzle.crossword.clue_lists] == ["", "More"]


def test_linked_lights_share_the_cell_where_they_meet():
    puzzle = kept(exolve("exolve-across:\n1 and 2 Bent (5)\nexolve-down:\n2 See 1"))
    clue = clues(puzzle)["1a"]
    assert (clue_answer(puzzle.crossword, clue), clue.printed_label) == ("ACERR", "1, 2d")


def test_a_reversal_moves_the_number_and_rows_count_from_the_bottom():
    puzzle = kept(
        exolve("exolve-reversals: a1-c1\nexolve-across:\n3 Back (3)\nexolve-nina: r3c1 3b gold")
    )
    assert clue_cells(puzzle.crossword, clues(puzzle)["3a"]) == [8, 7, 6]
    assert (list(puzzle.crossword.ninas[0].cells), puzzle.crossword.ninas[0].color.light) == (
        [0, 8, 7, 6],
        "#ffd700",
    )


def test_jigsaw_and_scattered_clues_find_their_cells():
    puzzle = kept(
        exolve("exolve-nodir: Others\n[P] Hidden (3) [2d]\n#a3 #c1 [Q] Corners (2)\n[R] Lost")
    )
    found = {
        name: (clue_cells(puzzle.crossword, c), c.placement_hidden)
        for name, c in clues(puzzle).items()
    }
    assert found == {"P": ([2, 5, 8], True), "Q": ([0, 8], False), "R": ([], True)}


def test_a_3d_grid_is_numbered_from_the_front_of_each_layer():
    body = "exolve-3d: 2\nexolve-3d-away:\n1 Away\nexolve-3d-down:\n1 Down"
    puzzle = kept(exolve(body, "AB\nCD\nEF\nGH", (2, 4)))
    assert {n: clue_answer(puzzle.crossword, c) for n, c in clues(puzzle).items()} == {
        "1aw": "CA",
        "1d": "CG",
    }


def test_decorators_rebuses_and_escapes():
    puzzle = kept(
        exolve("exolve-option: rebus-cells allow-chars:@", "STAR@ &@! C|\nD_ ? F", (3, 2))
    )
    cells = puzzle.crossword.grid.cells
    assert [cell.solution for cell in cells] == ["STAR", "@", "C", "D", "", "F"]
    assert cells[0].circled and cells[1].prefilled == "@" and cells[2].bar_right
    assert cells[3].bar_below
    assert kept(exolve("", "ACE\nR.*R\nEAR")).crossword.grid.cells[4].diagramless


def test_warnings_name_their_lines_and_options_turn_them_off():
    body = "exolve-across:\n1 Top (4)\n3 Organ (3)\nexolve-down:\n1 Exist (3)"
    assert warnings(exolve(body)) == [("MISSING_CLUE", 5), ("WRONG_ENUMERATION", 9)]
    assert warnings(exolve(f"{body}\nexolve-option: ignore-unclued ignore-enum-mismatch")) == []


def test_a_page_gives_each_of_its_puzzles_with_script_escapes_undone():
    first = exolve(r"exolve-title: Caf\u00e9 \`one\`")
    page = f"<html><script>createExolve(`\n{first}`);\ncreateExolve(`{CRYPTIC}`)</script></html>"
    titles = [puzzle.metadata.title for puzzle in read_file(document(page))[1]]
    assert titles == ["Café `one`", "Short Measures"]


def test_a_short_row_is_an_error_at_its_place():
    with pytest.raises(InvalidInputError, match=r"a\.exolve:6:3: this row has 2 cells"):
        read(exolve("", "ACE\nR.\nEAR"), filename="a.exolve")


@pytest.mark.parametrize("target", MAIN)
@pytest.mark.parametrize("grid", ["ACE\nR.R\nEAR", "000\n0.0\n000"])
def test_an_ordinary_puzzle_passes_strict_to_the_main_formats(grid, target):
    body = (
        "exolve-id: tiny-1\nexolve-title: T\nexolve-copyright: 2024 Gridwork\n"
        "exolve-across:\n1 Top (3)\n3 Low (1,2)\nexolve-down:\n1 Left (3)\n2 Right (3)"
    )
    assert read(written(exolve(body, grid), target, strict=True)) == read(exolve(body, grid))
