"""A puzzle as it is handed out: without its solution, or anything that gives it away."""

from collections.abc import MutableMapping

from gridwork.puzzle.clues import all_clues
from gridwork.puzzle.normal_form import normalise, rich_texts
from gridwork.puzzle.text import all_spans
from gridwork.v1.crossword_pb2 import Cell, Crossword, Grid
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import Span

# Any other extension or property might hold an answer.
_HARMLESS_PREFIXES = ("exolve:", "ipuz:style", "ipuz:image", "jpz:kind", "jpz:cell", "xd:design")


def blanked(puzzle: Puzzle) -> Puzzle:
    blank = Puzzle()
    blank.CopyFrom(puzzle)
    blank.ClearField("progress")
    blank.metadata.ClearField("explanation")
    blank.metadata.ClearField("properties")
    _keep_harmless(blank.extensions)
    blank.extensions.pop("exolve:maker", None)
    if blank.HasField("crossword"):
        _blank_crossword(blank.crossword)
        for text in rich_texts(blank):
            for span in all_spans(text.spans):
                span.ClearField("extensions")
                if span.style == Span.STYLE_DEFINITION:
                    span.style = Span.STYLE_UNSPECIFIED
        normalise(blank)
    elif blank.HasField("crossnumber"):
        _blank_grid(blank.crossnumber.grid)
    elif "solution" in blank.logic.DESCRIPTOR.fields_by_name:
        blank.logic.ClearField("solution")
    return blank


def _keep_harmless(extensions: MutableMapping[str, str]) -> None:
    for key in [key for key in extensions if not key.startswith(_HARMLESS_PREFIXES)]:
        del extensions[key]


def _blank_grid(grid: Grid) -> None:
    for cell in grid.cells:
        if cell.kind != Cell.KIND_CLUE:
            cell.solution = cell.prefilled
        for name in ("alternatives", "alternative_group", "short_solution"):
            cell.ClearField(name)
        _keep_harmless(cell.extensions)
        if cell.diagramless:
            cell.kind = Cell.KIND_UNSPECIFIED
            hidden = cell.extensions.pop("exolve:hidden-bars", "")
            cell.bar_right &= "right" not in hidden
            cell.bar_below &= "below" not in hidden


def _blank_crossword(crossword: Crossword) -> None:
    _blank_grid(crossword.grid)
    crossword.ClearField("ninas")
    crossword.ClearField("scramble")
    for question in crossword.questions:
        question.answer = ""
    # In a diagramless grid, the entries would show where the blocks are.
    diagramless = any(cell.diagramless for cell in crossword.grid.cells)
    for _, clue in all_clues(crossword):
        for name in ("answer", "annotation", "properties"):
            clue.ClearField(name)
        _keep_harmless(clue.extensions)
        if diagramless or clue.placement_hidden:
            del clue.entries[:]
    if diagramless:
        del crossword.entries[:]
        del crossword.sentence_entries[:]
