import json

from tests.formats.trips import CRYPTIC, MINI, read, written


def test_an_unknown_letter_is_an_empty_string_even_among_digits():
    puzzle = read(MINI)
    cells = puzzle.crossword.grid.cells
    cells[0].solution, cells[1].solution = "", "7"
    content = written(puzzle, "ipuz", strict=True)
    assert json.loads(content)["solution"][0] == ["", "7", "E", "S", "S"]


def test_if_one_clue_lists_its_cells_then_all_do():
    source = CRYPTIC.replace("exolve-end", "exolve-nodir:\n#a5 #c3 [Z] Odd one\nexolve-end")
    lists = json.loads(written(source, "ipuz"))["clues"].values()
    assert [len(clue["cells"]) for clues in lists for clue in clues] == [5] * 6 + [2]
