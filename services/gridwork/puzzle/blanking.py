"""A puzzle as it is handed out: without its solution, or anything that gives it away."""

from collections.abc import MutableMapping

from gridwork.puzzle.clues import all_clues
from gridwork.puzzle.normal_form import normalise, rich_texts
from gridwork.puzzle.numbering import grid_lights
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
    secret = secret_entries(crossword)
    _blank_grid(crossword.grid)
    crossword.ClearField("ninas")
    crossword.ClearField("scramble")
    for question in crossword.questions:
        question.answer = ""
    for index in secret:
        crossword.entries[index].Clear()
    hide_placements_and_enumerations(crossword)
    kept = [index for index in range(len(crossword.entries)) if index not in secret]
    new_index = {old: new for new, old in enumerate(kept)}
    for index in sorted(secret, reverse=True):
        del crossword.entries[index]
    crossword.sentence_entries[:] = [
        new_index[n] for n in crossword.sentence_entries if n in new_index
    ]
    for _, clue in all_clues(crossword):
        for name in ("answer", "annotation", "properties"):
            clue.ClearField(name)
        _keep_harmless(clue.extensions)
        clue.entries[:] = [new_index[index] for index in clue.entries]


def secret_entries(crossword: Crossword) -> set[int]:
    """The entries that show where a diagramless grid's blocks are, or a jigsaw's answers go."""
    diagramless = {index for index, cell in enumerate(crossword.grid.cells) if cell.diagramless}
    secret = {n for n, entry in enumerate(crossword.entries) if diagramless & set(entry.cells)}
    clues = [clue for _, clue in all_clues(crossword)]
    hidden = {entry for clue in clues if clue.placement_hidden for entry in clue.entries}
    hidden -= {entry for clue in clues if not clue.placement_hidden for entry in clue.entries}
    if not hidden or crossword.grid.layers > 1:
        return secret | {entry for entry in hidden if not crossword.entries[entry].direction}
    lights = {frozenset(cells) for _, _, cells in grid_lights(crossword.grid)}
    return secret | {n for n in hidden if frozenset(crossword.entries[n].cells) not in lights}


def hide_placements_and_enumerations(crossword: Crossword) -> None:
    """For a crossword whose secret entries have been emptied."""
    for _, clue in all_clues(crossword):
        if clue.placement_hidden or not all(crossword.entries[n].cells for n in clue.entries):
            del clue.entries[:]
        if clue.enumeration_hidden:
            clue.enumeration = ""
    for question in crossword.questions:
        if question.enumeration_hidden:
            question.enumeration = ""
