"""What a player may see. It is an allow-list, so a field that joins the schema starts hidden."""

from typing import Any

from google.protobuf.message import Message

from gridwork.puzzle.clues import all_clues
from gridwork.puzzle.text import all_spans, tidy_spans
from gridwork.v1.crossword_pb2 import Cell, Crossword, Grid
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import RichText, Span
from gridwork.xnum.playable import as_crossword

# By message. The fields of a message that is not named here are all hidden.
VISIBLE_FIELDS = {
    name: frozenset(fields.split())
    for name, fields in {
        "Puzzle": "metadata crossword logic",
        "Metadata": "title author editor publisher copyright date id language preamble postscript "
        "credits difficulty url",
        "RichText": "spans",
        "Span": "style text children url color",
        "Color": "light dark",
        "Crossword": "grid entries clue_lists questions sentence_entries",
        "Grid": "width height cells layers",
        "Cell": "kind label prefilled circled shaded background foreground bar_right bar_below "
        "bar_left bar_above diagramless marks image_url",
        "CornerMark": "corner text",
        "Entry": "cells label direction",
        "ClueList": "title direction clues",
        "Clue": "label text entries enumeration enumeration_hidden printed_label hints "
        "placement_hidden placeholder fillers",
        "Placeholder": "length prompt",
        "Question": "text enumeration enumeration_hidden metapuzzle hints",
        "LogicPuzzle": "genre width height parameters clues",
        "LogicParameters": "quantity letters pieces fleet",
        "Marks": "marks regions",
        "Mark": "element value",
        "Element": "kind column row side",
        "Region": "cells",
    }.items()
}

# The few extensions that only say how to draw a puzzle, or how to take its input.
DISPLAY_SETTINGS = frozenset({"exolve:options"})


def player_view(puzzle: Puzzle) -> Puzzle:
    if puzzle.HasField("crossnumber"):
        puzzle = as_crossword(puzzle)
    view = Puzzle()
    _copy_visible(puzzle, view)
    if view.HasField("crossword"):
        _hide_what_the_solver_must_find(puzzle.crossword, view.crossword)
    return view


def _copy_visible(source: Message, target: Any) -> None:
    visible = VISIBLE_FIELDS.get(source.DESCRIPTOR.name, ())
    for field, value in source.ListFields():
        if field.name == "extensions":
            target.extensions.update((key, value[key]) for key in DISPLAY_SETTINGS if key in value)
        elif field.name not in visible:
            continue
        elif field.message_type is None and field.is_repeated:
            getattr(target, field.name).extend(value)
        elif field.message_type is None:
            setattr(target, field.name, value)
        elif field.is_repeated:
            for item in value:
                _copy_visible(item, getattr(target, field.name).add())
        else:
            getattr(target, field.name).SetInParent()
            _copy_visible(value, getattr(target, field.name))
    if isinstance(target, RichText):
        _unmark_definitions(target)


def _unmark_definitions(text: RichText) -> None:
    definitions = [span for span in all_spans(text.spans) if span.style == Span.STYLE_DEFINITION]
    for span in definitions:
        span.style = Span.STYLE_UNSPECIFIED
    if definitions:
        # The joins between the spans would still show where the definition is.
        text.CopyFrom(tidy_spans(text.spans))


def _hide_what_the_solver_must_find(whole: Crossword, view: Crossword) -> None:
    """Every list keeps its length, so that an index means the same in a check or a reveal."""
    is_solved = _has_solution(whole.grid)
    for cell, shown in zip(whole.grid.cells, view.grid.cells, strict=True):
        if cell.kind == Cell.KIND_CLUE:
            shown.solution = cell.solution
        if cell.diagramless:
            shown.kind = Cell.KIND_UNSPECIFIED
            # With no solution to number the grid from, a label is one that the setter gave.
            shown.label = "" if is_solved else cell.label
            hidden_bars = cell.extensions.get("exolve:hidden-bars", "")
            shown.bar_right &= "right" not in hidden_bars
            shown.bar_below &= "below" not in hidden_bars
    hidden = {index for index, cell in enumerate(whole.grid.cells) if cell.diagramless}
    for entry in view.entries:
        if not hidden.isdisjoint(entry.cells):
            entry.Clear()
    for _, clue in all_clues(view):
        if clue.placement_hidden or not all(view.entries[n].cells for n in clue.entries):
            del clue.entries[:]
        if clue.enumeration_hidden:
            clue.enumeration = ""
    for question in view.questions:
        if question.enumeration_hidden:
            question.enumeration = ""


def _has_solution(grid: Grid) -> bool:
    lights = (cell for cell in grid.cells if cell.kind == Cell.KIND_UNSPECIFIED)
    return any(cell.solution and cell.solution != cell.prefilled for cell in lights)


def can_be_checked(puzzle: Puzzle) -> bool:
    """A crossnumber or a logic puzzle is checked against its rules."""
    return not puzzle.HasField("crossword") or _has_solution(puzzle.crossword.grid)


def has_secrets(puzzle: Puzzle) -> bool:
    """Whether a reveal would give anything."""
    crossword = puzzle.crossword
    return (
        puzzle.logic.HasField("solution")
        or _has_solution(puzzle.crossnumber.grid)
        or (_has_solution(crossword.grid) and not crossword.HasField("scramble"))
        or any(clue.answer or clue.annotation.spans for _, clue in all_clues(crossword))
    )
