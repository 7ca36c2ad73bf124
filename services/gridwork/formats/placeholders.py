"""The letters that apps and publishers write where they have no solution to give."""

from collections.abc import Container, Iterable, Sequence

from gridwork.formats.source import Source
from gridwork.puzzle.clues import all_clues
from gridwork.v1.crossword_pb2 import Cell, Crossword
from gridwork.v1.puzzle_pb2 import Puzzle

UNKNOWN = "?"
ACROSS_LITE_FILLERS = (UNKNOWN, "X", "-")
FILLER_KEY = "puz:filler"
# Its loss is reported, but a strict conversion goes on: those letters were no answers.
FILLER_LOSS = "filler"
# Fewer cells than this may spell an answer, such as XXX.
_FEWEST_FILLERS = 4


def clear_placeholders(
    puzzle: Puzzle, source: Source, fillers: Container[str], *, keeps_letters: bool = False
) -> None:
    """A grid that is all one filler has no solution, and so no lock on one.

    With `keeps_letters`, a filler that is a letter stays, marked for `without_fillers`.
    """
    if not (lights := _filled_with(puzzle.crossword, fillers)):
        return
    filler = lights[0].solution
    if keeps_letters and filler.isalpha() and not puzzle.crossword.HasField("scramble"):
        puzzle.extensions[FILLER_KEY] = filler
    else:
        _clear(puzzle.crossword, lights)
    source.warn(f"the solution is all {filler}, so it is read as not given", reason="NO_SOLUTION")


def without_fillers(puzzle: Puzzle) -> Puzzle:
    """For whatever would take the letters for answers. The puzzle that is given stays as it is."""
    if FILLER_KEY not in puzzle.extensions:
        return puzzle
    cleared = Puzzle()
    cleared.CopyFrom(puzzle)
    filler, cells = cleared.extensions.pop(FILLER_KEY), cleared.crossword.grid.cells
    letters = ["" if cell.kind or cell.prefilled else cell.solution for cell in cells]
    # An app may since have put in some of the real answers, or all.
    if filler and marks_unknowns(letters, (x.cells for x in cleared.crossword.entries), filler):
        _clear(cleared.crossword, [cells[at] for at, x in enumerate(letters) if x == filler])
    return cleared


def _filled_with(crossword: Crossword, fillers: Container[str]) -> list[Cell]:
    """The cells that have a solution, if that is one and the same filler."""
    filler, lights = "", []
    for cell in crossword.grid.cells:
        if cell.solution and not (cell.kind or cell.prefilled):
            filler = filler or cell.solution
            if cell.solution != filler or filler not in fillers:
                return []
            lights.append(cell)
    return lights if len(lights) >= _FEWEST_FILLERS else []


def _clear(crossword: Crossword, lights: Sequence[Cell]) -> None:
    for _, clue in all_clues(crossword):
        clue.answer = clue.answer if clue.answer.strip(lights[0].solution) else ""
    for cell in lights:
        cell.solution = ""
    crossword.ClearField("scramble")


def marks_unknowns(
    letters: Sequence[str | None], lights: Iterable[Sequence[int]], mark: str = UNKNOWN
) -> bool:
    """Whether the mark stands for an unknown letter. Among letters it may be real, but no answer
    is made of it, or mostly so."""
    return any(2 * sum(letters[index] == mark for index in light) > len(light) for light in lights)
