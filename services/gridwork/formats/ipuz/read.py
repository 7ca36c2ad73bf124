"""Reading ipuz files."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from gridwork.errors import InvalidInputError
from gridwork.formats.dates import from_american
from gridwork.formats.html_text import from_html, html_words
from gridwork.formats.ipuz.styles import apply_style
from gridwork.formats.json_fields import cell_at, list_of, object_of, whole_number, wrong
from gridwork.formats.json_text import compact, has_keys, load_object, text_of
from gridwork.formats.source import Source
from gridwork.puzzle.assembly import (
    Assembly,
    Direction,
    Lights,
    Path,
    blank_puzzle,
    direction_named,
    hide_numbers,
)
from gridwork.puzzle.text import capitals
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle

PREFIX = "ipuz:"
CROSSWORD, DIAGRAMLESS = "http://ipuz.org/crossword#1", "http://ipuz.org/crossword/diagramless#1"
NO_INTRO = "<p></p>"
HTML_FIELDS = ("title", "author", "editor", "publisher", "copyright", "difficulty")
# The clue fields of ipuz 2.0.2 that older validators refuse, by list and position.
NEWER_CLUE_FIELDS = "gridwork:clues"
# The names of the clue lists, where Down is meant to come before Across.
LIST_ORDER = "gridwork:order"
# The fields that have a place in the schema, or that describe the file and not the puzzle.
KNOWN_FIELDS = {
    *("version", "kind", "origin", "charset", "block", "empty", "styles", "dimensions", "puzzle"),
    *("solution", "saved", "clues", "showenumerations", "intro", "notes", "explanation"),
    *("date", "uniqueid", "url", "volatile", NEWER_CLUE_FIELDS, LIST_ORDER, *HTML_FIELDS),
}
KNOWN_CLUE_FIELDS = {
    *("number", "numbers", "label", "clue", "cells", "continued", "enumeration", "hints"),
    *("explanation", "answer"),
}


def looks_like_ipuz(source: Source) -> bool:
    return has_keys(source, "kind") and bool(
        re.search(r"""(?i)"(?:version|kind)"\s*:\s*\[?\s*"[^"]*ipuz""", source.text)
    )


def read_ipuz(source: Source) -> list[Puzzle]:
    document = load_object(source)
    kinds = list(map(text_of, list_of(document.get("kind"), "kind")))
    if any("ipuz.org/sudoku" in kind for kind in kinds):
        from gridwork.formats.ipuz.sudoku import FIELDS, read_sudoku

        sudoku = read_sudoku(document)
        _read_metadata(source, {k: v for k, v in document.items() if k not in FIELDS}, sudoku)
        return [sudoku]
    others = [kind for kind in kinds if re.search(r"ipuz\.org/(?!crossword|acrostic)", kind)]
    if others and len(others) == len(kinds):
        raise InvalidInputError(
            f"{others[0]} is not a crossword or a Sudoku", place="kind", reason="UNSUPPORTED"
        )
    size = object_of(document.get("dimensions"), "dimensions")
    width, height = (whole_number(size.get(k), f"dimensions.{k}") for k in ("width", "height"))
    puzzle = blank_puzzle(width, height, "dimensions")
    _read_metadata(source, document, puzzle)
    if unusual := [
        kind for kind in kinds if not re.search(r"ipuz\.org/crossword(/diagramless)?(#|$)", kind)
    ]:
        puzzle.extensions[PREFIX + "kind"] = compact(unusual)
    _read_grid(document, puzzle)

    assembly = Assembly(puzzle)
    grid = puzzle.crossword.grid
    lists = dict(_clue_lists(document))
    is_placed = lists and all(clue.get("cells") for clues in lists.values() for clue in clues)
    is_numbered = is_placed or any(cell.label for cell in grid.cells)
    lights = Lights(grid) if is_numbered else assembly.number_grid()
    _read_clues(source, lists, assembly, lights, document.get("showenumerations") is False)
    if any("diagramless" in kind for kind in kinds):
        hide_numbers(grid)
    return [assembly.finish(lights)]


def _read_metadata(source: Source, document: dict[str, Any], puzzle: Puzzle) -> None:
    metadata = puzzle.metadata
    for name in HTML_FIELDS:
        setattr(metadata, name, html_words(text_of(document.get(name)), source))
    metadata.date = from_american(text_of(document.get("date")))
    metadata.id, metadata.url = text_of(document.get("uniqueid")), text_of(document.get("url"))
    intro, notes, explanation = (
        from_html(text_of(document.get(name)), source) for name in ("intro", "notes", "explanation")
    )
    # Most files put their instructions in `notes`, and have no `intro`.
    if intro.spans or document.get("intro") == NO_INTRO:
        metadata.preamble.CopyFrom(intro)
        metadata.postscript.CopyFrom(notes)
    else:
        metadata.preamble.CopyFrom(notes)
    metadata.explanation.CopyFrom(explanation)
    for key, value in document.items():
        if key not in KNOWN_FIELDS and value not in (None, "", [], {}):
            puzzle.extensions[PREFIX + key] = compact(value)


def _squares(document: dict[str, Any], name: str, grid: pb.Grid) -> Iterator[tuple[int, Any]]:
    rows = list_of(document.get(name), name)
    if len(rows) != grid.height and (rows or name == "puzzle"):
        raise wrong(name, f"it has {len(rows)} rows, but the height is {grid.height}")
    for number, row in enumerate(rows):
        if len(list_of(row, f"{name}[{number}]")) != grid.width:
            raise wrong(
                f"{name}[{number}]", f"it has {len(row or ())} cells, but the width is {grid.width}"
            )
        yield from enumerate(row, number * grid.width)


def _values(square: Any) -> list[Any]:
    """A solution's values: one, or those of a Schrödinger square."""
    if isinstance(square, dict):
        own = [value for key, value in square.items() if key != "style"]
        return (
            _values(square["value"])
            if "value" in square
            else list(dict.fromkeys(map(text_of, own)))
        )
    return square if isinstance(square, list) else [square]


def _read_grid(document: dict[str, Any], puzzle: Puzzle) -> None:
    grid = puzzle.crossword.grid
    block, empty = text_of(document.get("block", "#")), text_of(document.get("empty", 0))
    named = object_of(document.get("styles"), "styles")
    for index, square in _squares(document, "puzzle", grid):
        cell, fields = grid.cells[index], square if isinstance(square, dict) else {"cell": square}
        label = fields.get("cell", empty)
        if label is None:
            cell.kind = pb.Cell.KIND_VOID
        elif text_of(label) == block:
            cell.kind = pb.Cell.KIND_BLOCK
        elif text_of(label) != empty and label != 0:
            cell.label = text_of(label)
        cell.prefilled = "" if cell.kind else text_of(fields.get("value"))
        style = fields.get("style")
        style = named.get(style) if isinstance(style, str) else style
        if isinstance(style, dict):
            apply_style(grid, index, style)

    def texts(square: Any) -> list[str]:
        return [
            capitals(text_of(v))
            for v in _values(square)
            if v != 0 and text_of(v) not in ("", *blank)
        ]

    solution = list(_squares(document, "solution", grid))
    # "0" is the default for an empty cell, but a digit in a grid of digits.
    has_digits = any(
        re.search("[1-9]", text_of(v)) for _, square in solution for v in _values(square)
    )
    blank = () if empty == "0" and has_digits else (empty,)
    for index, square in solution:
        cell = grid.cells[index]
        if not cell.kind and _values(square) == [block]:
            cell.kind, cell.prefilled = pb.Cell.KIND_BLOCK, ""
        elif not cell.kind and (values := texts(square)):
            cell.solution = values[0]
            cell.alternatives.extend(values[1:])
    for index, square in _squares(document, "saved", grid):
        cell, typed = grid.cells[index], "".join(texts(square)[:1])
        puzzle.progress.cells.append("" if cell.kind or typed in (block, cell.prefilled) else typed)


def across_first(names: Collection[str]) -> list[str]:
    """A JSON object's keys have no order. Lists with no direction keep their places."""
    ways = {name: direction_named(name.partition(":")[0]) for name in names}
    directed = iter(sorted(filter(ways.__getitem__, names), key=ways.__getitem__))
    return [next(directed) if ways[name] else name for name in names]


def _clue_lists(document: dict[str, Any]) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    newer = object_of(document.get(NEWER_CLUE_FIELDS), NEWER_CLUE_FIELDS)
    lists = object_of(document.get("clues"), "clues")
    stated = list(map(text_of, list_of(document.get(LIST_ORDER), LIST_ORDER)))
    for name in stated if sorted(stated) == sorted(lists) else across_first(lists):
        clues = []
        additions = object_of(newer.get(name), NEWER_CLUE_FIELDS)
        for position, clue in enumerate(list_of(lists[name], f"clues.{name}")):
            if isinstance(clue, list) and len(clue) >= 2:
                clue = {"number": clue[0], "clue": clue[1]}
            elif isinstance(clue, str):
                clue = {"clue": clue}
            elif not isinstance(clue, dict):
                raise wrong(
                    f"clues.{name}[{position}]", "a clue must be [number, text] or an object"
                )
            clues.append(object_of(additions.get(str(position)), NEWER_CLUE_FIELDS) | clue)
        yield name, clues


def linked_lights(lights: Lights, numbers: Sequence[str], direction: Direction) -> list[Path]:
    """Each number's light in the list's own direction, or else in the other."""
    other = pb.DIRECTION_DOWN if direction == pb.DIRECTION_ACROSS else pb.DIRECTION_ACROSS
    paths = lights.labelled(numbers[0], direction)
    for number in numbers[1:] if paths else ():
        unused = (
            p for way in (direction, other) for p in lights.labelled(number, way) if p not in paths
        )
        paths += list(unused)[:1]
    return paths


def _read_clues(
    source: Source,
    lists: dict[str, list[dict[str, Any]]],
    assembly: Assembly,
    lights: Lights,
    hides_enumerations: bool,
) -> None:
    grid = assembly.crossword.grid
    pairs = [
        pair
        for clues in lists.values()
        for clue in clues
        for pair in list_of(clue.get("cells"), "cells")
    ]
    # Most files count cells from 1, and some from 0.
    base = 0 if any(isinstance(pair, list) and 0 in pair for pair in pairs) else 1
    marked = {mark.text: index for index, cell in enumerate(grid.cells) for mark in cell.marks}
    for name, clues in lists.items():
        kind, colon, title = name.partition(":")
        direction = direction_named(kind)
        clue_list = assembly.add_list(
            direction, (title if colon else "" if direction else kind).strip()
        )
        if colon and not direction and kind != "Clues":
            clue_list.extensions[PREFIX + "direction"] = kind
        for position, fields in enumerate(clues):
            place = f"clues.{name}[{position}]"
            numbers = list(map(text_of, list_of(fields.get("numbers"), f"{place}.numbers")))
            label = text_of(fields.get("number")) or "".join(numbers[:1])
            cells = [
                _cell(pair, base, grid, f"{place}.cells") for pair in fields.get("cells") or ()
            ]
            paths = lights.along(cells, label, direction)
            if not cells and direction:
                paths = _lights_of(fields, numbers or [label], lights, direction, place)
                first = re.match(r"\w*", label)
                if not paths and first and first[0] != label:
                    paths = _lights_in_label(label, first[0], lights, direction, marked)
                    label = first[0] if len(paths) > 1 else label
            clue = assembly.add_clue(
                clue_list, label, from_html(text_of(fields.get("clue")), source), paths
            )
            _fill_clue(source, clue, fields, place)
            clue.enumeration_hidden = hides_enumerations


def _cell(pair: Any, base: int, grid: pb.Grid, place: str) -> int:
    if len(list_of(pair, place)) != 2:
        raise wrong(place, "a cell must be [column, row]")
    column, row = (whole_number(value, place) - base for value in pair)
    return cell_at(column, row, grid.width, grid.height, place)


def _lights_of(
    fields: dict[str, Any], numbers: list[str], lights: Lights, direction: Direction, place: str
) -> list[Path]:
    continued = list_of(fields.get("continued"), f"{place}.continued")
    paths = linked_lights(lights, numbers[:1] if continued else numbers, direction)
    for part in (object_of(part, f"{place}.continued") for part in continued):
        way = direction_named(text_of(part.get("direction")).partition(":")[0]) or direction
        paths += lights.labelled(text_of(part.get("number")), way)
    return paths


def _lights_in_label(
    label: str, first: str, lights: Lights, direction: Direction, marked: dict[str, int]
) -> list[Path]:
    """`2-3` runs from the cell marked 2 to the cell marked 3, and `4, 23` is linked."""
    if "-" not in label:
        return linked_lights(lights, re.findall(r"\d+", label) or [first], direction)
    paths = lights.labelled(first, direction) or lights.starting_at(
        marked.get(first, -1), direction
    )
    return [path._replace(label=path.label or label) for path in paths]


def _fill_clue(source: Source, clue: pb.Clue, fields: dict[str, Any], place: str) -> None:
    clue.printed_label = text_of(fields.get("label"))
    clue.enumeration = (
        text_of(fields.get("enumeration")).strip().removeprefix("(").removesuffix(")")
    )
    clue.answer = text_of(fields.get("answer")).strip()
    clue.annotation.CopyFrom(from_html(text_of(fields.get("explanation")), source))
    for hint in list_of(fields.get("hints"), f"{place}.hints"):
        clue.hints.append(from_html(text_of(hint), source))
    for key in fields.keys() - KNOWN_CLUE_FIELDS:
        clue.extensions[PREFIX + key] = compact(fields[key])
