"""Fitting a crossword into a format that has only letters, blocks, and across and down clues."""

from collections.abc import Sequence
from typing import NamedTuple

from gridwork.puzzle.clues import all_clues, clue_name
from gridwork.puzzle.enumeration import with_enumeration
from gridwork.puzzle.normal_form import FORWARD
from gridwork.puzzle.numbering import Light
from gridwork.puzzle.text import unstyled_text
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle


class Fitted(NamedTuple):
    # For each light, its clue.
    clues: list[pb.Clue | None]
    # The clues that have no light.
    left_over: list[tuple[pb.ClueList, pb.Clue]]


def fit_clues(crossword: pb.Crossword, lights: Sequence[Light]) -> Fitted:
    """A light takes the first clue that starts with its cells, or failing that, at its start."""
    by_start = {(light.cells[0], light.direction): index for index, light in enumerate(lights)}
    by_label = {(str(light.number), light.direction): index for index, light in enumerate(lights)}
    entries = crossword.entries
    fitted = Fitted([None] * len(lights), [])
    for clue_list, clue in all_clues(crossword):
        if not (own := clue.entries):
            index = by_label.get((clue.label, clue_list.direction))
        elif clue.placement_hidden:
            index = None
        else:
            entry = entries[own[0]]
            direction = entry.direction
            start = entry.cells[-1 if direction in FORWARD else 0]
            index = by_start.get((start, FORWARD.get(direction, direction)))
        if index is None or fitted.clues[index] is not None:
            fitted.left_over.append((clue_list, clue))
        else:
            fitted.clues[index] = clue
    return fitted


def printed_clue(clue: pb.Clue | None) -> str:
    """With its enumeration, and no styles."""
    return "" if clue is None else with_enumeration(unstyled_text(clue.text.spans), clue)


def left_over_lines(fitted: Fitted) -> list[str]:
    """The clues with no light, for the notes, where a solver can still read them."""
    return [f"{clue_name(*pair)}: {printed_clue(pair[1])}".strip() for pair in fitted.left_over]


def plain_notes(puzzle: Puzzle, fitted: Fitted) -> str:
    notes = unstyled_text(puzzle.metadata.preamble.spans)
    return "\n".join(filter(None, [notes, *left_over_lines(fitted)]))


def short_letter(cell: pb.Cell) -> str:
    """The one character that stands for a cell's solution."""
    return (cell.short_solution or cell.solution)[:1]


def set_rebus(cell: pb.Cell, solution: str, short: str) -> None:
    cell.solution = solution
    cell.short_solution = short if short != solution[:1] else ""


def is_marked(cell: pb.Cell) -> bool:
    """Whether a format whose only mark is the circle should circle the cell."""
    plain_background = cell.background.light in ("", "#ffffff")
    return cell.circled or (not cell.kind and (cell.shaded or not plain_background))
