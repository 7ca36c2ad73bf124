"""The letters that apps and publishers write where they have no solution to give."""

from collections.abc import Container, Iterable, Sequence

from gridwork.formats.source import Source
from gridwork.puzzle.clues import all_clues
from gridwork.v1.puzzle_pb2 import Puzzle

UNKNOWN = "?"
ACROSS_LITE_FILLERS = (UNKNOWN, "X", "-")
# Fewer cells than this may spell an answer, such as XXX.
_FEWEST_FILLERS = 4


def clear_placeholders(puzzle: Puzzle, source: Source, fillers: Container[str]) -> None:
    """A grid that is all one filler has no solution, and so no lock on one."""
    crossword = puzzle.crossword
    filler, lights = "", []
    for cell in crossword.grid.cells:
        if cell.solution and not (cell.kind or cell.prefilled):
            filler = filler or cell.solution
            if cell.solution != filler or filler not in fillers:
                return
            lights.append(cell)
    if len(lights) < _FEWEST_FILLERS:
        return
    for cell in lights:
        cell.solution = ""
    for _, clue in all_clues(crossword):
        clue.answer = clue.answer if clue.answer.strip(filler) else ""
    crossword.ClearField("scramble")
    source.warn(f"the solution is all {filler}, so it is read as not given", reason="NO_SOLUTION")


def marks_unknowns(letters: Sequence[str | None], lights: Iterable[range]) -> bool:
    """Whether `?` stands for an unknown letter. Among letters it may be real, but no answer is
    made of it, or mostly so."""
    return any(
        2 * sum(letters[index] == UNKNOWN for index in light) > len(light) for light in lights
    )
