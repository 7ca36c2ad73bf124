"""A small crossword, built from the schema alone."""

from gridwork.puzzle.numbering import number_grid
from gridwork.puzzle.text import rich_text
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Progress, Puzzle

ROWS = ("CAT", "A#O", "BOW")
RIGHT = Progress(cells=[letter.strip("#") for letter in "".join(ROWS)])
WRONG = Progress(cells=["X", *RIGHT.cells[1:]])


def crossword(rows=ROWS, keywords=("pet", "taxi", "pull", "knot")):
    """`keywords` clue the entries by number, across before down. A `.` is an unknown letter."""
    puzzle = Puzzle(metadata={"title": "Small"})
    grid = puzzle.crossword.grid
    grid.width, grid.height = len(rows[0]), len(rows)
    for letter in "".join(rows):
        kind = pb.Cell.KIND_BLOCK if letter == "#" else pb.Cell.KIND_UNSPECIFIED
        grid.cells.add(kind=kind, solution=letter.strip("#."))
    puzzle.crossword.entries.extend(number_grid(grid))
    directions = (pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN)
    lists = {way: puzzle.crossword.clue_lists.add(direction=way) for way in directions}
    for index, (entry, keyword) in enumerate(zip(puzzle.crossword.entries, keywords, strict=True)):
        lists[entry.direction].clues.add(
            label=entry.label, text=rich_text(keyword), entries=[index]
        )
    return puzzle
