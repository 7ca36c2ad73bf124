"""Checks that a Puzzle is whole, so that the code that takes one can trust its indexes."""

from collections.abc import Iterable, Sequence

from gridwork.errors import InvalidInputError
from gridwork.v1.crossword_pb2 import Cell, Crossword, Direction, Entry, Grid
from gridwork.v1.puzzle_pb2 import Progress, Puzzle
from gridwork.v1.text_pb2 import Span

MAX_SIDE = 255
MAX_CLUES = 65_535
# Entries may overlap, so their cells are bounded apart from the grid's.
MAX_ENTRY_CELLS = 1_000_000
MAX_SPAN_DEPTH = 20


def check_size(width: int, height: int, place: str = "") -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise InvalidInputError(
            f"the grid is {width} by {height}, but each side must be from 1 to {MAX_SIDE}",
            place=place,
            reason="GRID_SIZE",
        )


def validate(puzzle: Puzzle) -> None:
    """Raises InvalidInputError, with the path of the field at fault as its place."""
    kind = puzzle.WhichOneof("kind")
    if kind is None:
        raise _invalid("puzzle", "it must hold a crossword, a crossnumber or a logic puzzle")
    for name in ("preamble", "explanation", "postscript"):
        _validate_spans(getattr(puzzle.metadata, name).spans, f"metadata.{name}")
    if kind == "crossword":
        _validate_grid(puzzle.crossword.grid, puzzle.crossword.entries, kind)
        _validate_crossword(puzzle.crossword)
        _validate_progress(puzzle.progress, len(puzzle.crossword.grid.cells))
    elif kind == "crossnumber":
        _validate_grid(puzzle.crossnumber.grid, puzzle.crossnumber.entries, kind)
        _validate_progress(puzzle.progress, len(puzzle.crossnumber.grid.cells))


def _invalid(place: str, message: str) -> InvalidInputError:
    return InvalidInputError(message, place=place, reason="INVALID_PUZZLE")


def _validate_indexes(indexes: Sequence[int], count: int, place: str, things: str) -> None:
    if indexes and not (min(indexes) >= 0 and max(indexes) < count):
        stray = next(index for index in indexes if not 0 <= index < count)
        raise _invalid(place, f"there is no index {stray} among the {count} {things}")


def _validate_direction(direction: int, place: str) -> None:
    if direction not in Direction.values():
        raise _invalid(f"{place}.direction", f"{direction} is not a direction")


def _validate_grid(grid: Grid, entries: Sequence[Entry], kind: str) -> None:
    check_size(grid.width, grid.height, f"{kind}.grid")
    size = grid.width * grid.height
    if len(grid.cells) != size:
        raise _invalid(
            f"{kind}.grid.cells",
            f"a {grid.width} by {grid.height} grid has {size} cells, not {len(grid.cells)}",
        )
    if grid.layers < 0 or (grid.layers and grid.height % grid.layers):
        raise _invalid(f"{kind}.grid.layers", f"{grid.height} rows make no {grid.layers} layers")
    if strange := {cell.kind for cell in grid.cells}.difference(Cell.Kind.values()):
        raise _invalid(f"{kind}.grid.cells", f"{min(strange)} is not a kind of cell")
    if sum(len(entry.cells) for entry in entries) > MAX_ENTRY_CELLS:
        raise _invalid(f"{kind}.entries", f"the entries cover over {MAX_ENTRY_CELLS:,} cells")
    for number, entry in enumerate(entries):
        place = f"{kind}.entries[{number}]"
        if not entry.cells:
            raise _invalid(f"{place}.cells", "an entry needs at least one cell")
        _validate_indexes(entry.cells, size, f"{place}.cells", "cells")
        _validate_direction(entry.direction, place)


def _validate_crossword(crossword: Crossword) -> None:
    lengths = [len(entry.cells) for entry in crossword.entries]
    if sum(len(clue_list.clues) for clue_list in crossword.clue_lists) > MAX_CLUES:
        raise _invalid("crossword.clue_lists", f"a crossword may have {MAX_CLUES:,} clues at most")
    clued_cells = 0
    for list_number, clue_list in enumerate(crossword.clue_lists):
        _validate_direction(clue_list.direction, f"crossword.clue_lists[{list_number}]")
        for number, clue in enumerate(clue_list.clues):
            place = f"crossword.clue_lists[{list_number}].clues[{number}]"
            _validate_indexes(clue.entries, len(lengths), f"{place}.entries", "entries")
            clued_cells += sum([lengths[entry] for entry in clue.entries])
            for text in (clue.text, clue.annotation, *clue.hints, *clue.fillers):
                _validate_spans(text.spans, place)
    if clued_cells > MAX_ENTRY_CELLS:
        raise _invalid("crossword.clue_lists", f"the clues cover over {MAX_ENTRY_CELLS:,} cells")
    size = len(crossword.grid.cells)
    for number, nina in enumerate(crossword.ninas):
        _validate_indexes(nina.cells, size, f"crossword.ninas[{number}].cells", "cells")
    for number, question in enumerate(crossword.questions):
        for text in (question.text, *question.hints):
            _validate_spans(text.spans, f"crossword.questions[{number}]")
    place = "crossword.sentence_entries"
    _validate_indexes(crossword.sentence_entries, len(lengths), place, "entries")


def _validate_spans(spans: Iterable[Span], place: str, depth: int = 1) -> None:
    for span in spans:
        if span.children:
            if span.text:
                raise _invalid(place, "a span has text or children, never both")
            if depth >= MAX_SPAN_DEPTH:
                raise _invalid(place, f"styles may be nested {MAX_SPAN_DEPTH} deep at most")
            _validate_spans(span.children, place, depth + 1)


def _validate_progress(progress: Progress, size: int) -> None:
    if progress.cells and len(progress.cells) != size:
        raise _invalid("progress.cells", f"the grid has {size} cells, not {len(progress.cells)}")
    for name in ("pencilled_cells", "revealed_cells", "wrong_cells"):
        _validate_indexes(getattr(progress, name), size, f"progress.{name}", "cells")
