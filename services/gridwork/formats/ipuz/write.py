"""Writing ipuz files."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from gridwork.formats.dates import to_american
from gridwork.formats.html_text import to_html, words_html
from gridwork.formats.ipuz import read
from gridwork.formats.ipuz.styles import style_of
from gridwork.formats.json_text import dump, extension_value
from gridwork.puzzle.assembly import Lights
from gridwork.puzzle.clues import DIRECTION_NAMES, all_clues, clue_cells, list_title
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Metadata, Puzzle

VERSION = "http://ipuz.org/v2"
_USUAL = (pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN)


def write_ipuz(puzzle: Puzzle) -> bytes:
    if puzzle.HasField("logic"):
        from gridwork.formats.ipuz.sudoku import FIELDS, sudoku_fields

        fields, kept = (
            sudoku_fields(puzzle),
            _extensions(puzzle.extensions, {*read.KNOWN_FIELDS, *FIELDS}),
        )
        return dump(
            {
                "version": VERSION,
                "kind": fields["kind"],
                **_metadata(puzzle.metadata),
                **fields,
                **kept,
            }
        )
    crossword = puzzle.crossword
    grid = pb.Grid()
    grid.CopyFrom(crossword.grid)
    cells = list(grid.cells)
    diagramless = all(cell.diagramless for cell in cells)
    if diagramless:
        for entry in crossword.entries:
            cells[entry.cells[0]].label = entry.label
    texts = {text for cell in cells for text in (cell.solution, cell.label)}
    texts.update(puzzle.progress.cells)
    block = next(mark for mark in ("#", "■", "(block)") if mark not in texts or len(mark) > 1)
    empty: str | int = next(
        mark for mark in ("0", ":", "(empty)") if mark not in texts or len(mark) > 1
    )
    empty = 0 if empty == "0" else empty

    def rows(squares: Sequence[Any]) -> list[Sequence[Any]]:
        return [squares[at : at + grid.width] for at in range(0, len(squares), grid.width)]

    def filled(values: Sequence[Any]) -> list[Sequence[Any]]:
        closed: dict[int, str | None] = {pb.Cell.KIND_BLOCK: block, pb.Cell.KIND_VOID: None}
        # Some readers take only strings here, and "0" could be a digit.
        pairs = zip(cells, values, strict=True)
        return rows([closed.get(cell.kind, value or empty or "") for cell, value in pairs])

    others = _extensions(puzzle.extensions, read.KNOWN_FIELDS - {"kind"})
    kinds = others.pop("kind", None)
    document: dict[str, Any] = {
        "version": VERSION,
        "kind": [
            read.DIAGRAMLESS if diagramless else read.CROSSWORD,
            *(kinds if isinstance(kinds, list) else ()),
        ],
        **_metadata(puzzle.metadata),
        **({"block": block} if block != "#" else {}),
        **({"empty": empty} if empty else {}),
        "dimensions": {"width": grid.width, "height": grid.height},
        "puzzle": rows([_square(cell, block, empty) for cell in cells]),
    }
    if any(cell.solution for cell in cells):
        document["solution"] = filled(
            [[c.solution, *c.alternatives] if c.alternatives else c.solution for c in cells]
        )
    if puzzle.progress.cells:
        document["saved"] = filled(puzzle.progress.cells)
    return dump(document | _clues(crossword, Lights(grid)) | others)


def _extensions(extensions: Mapping[str, str], reserved: set[str]) -> dict[str, Any]:
    own = {
        key[len(read.PREFIX) :]: text
        for key, text in extensions.items()
        if key.startswith(read.PREFIX)
    }
    return {key: extension_value(own[key]) for key in sorted(own.keys() - reserved)}


def _metadata(metadata: Metadata) -> dict[str, str]:
    fields = {name: words_html(getattr(metadata, name)) for name in read.HTML_FIELDS}
    fields |= {"date": to_american(metadata.date), "uniqueid": metadata.id, "url": metadata.url}
    preamble, postscript = to_html(metadata.preamble.spans), to_html(metadata.postscript.spans)
    if postscript:
        fields |= {"intro": preamble or read.NO_INTRO, "notes": postscript}
    else:
        fields["notes"] = preamble
    fields["explanation"] = to_html(metadata.explanation.spans)
    return {name: value for name, value in fields.items() if value}


def _number(label: str) -> str | int:
    return int(label) if re.fullmatch("[1-9][0-9]{0,8}", label) else label


def _square(cell: pb.Cell, block: str, empty: str | int) -> Any:
    closed: dict[int, str | None] = {pb.Cell.KIND_BLOCK: block, pb.Cell.KIND_VOID: None}
    label = closed.get(cell.kind, _number(cell.label) or empty)
    given = cell.solution if cell.kind == pb.Cell.KIND_CLUE else cell.prefilled
    fields = {key: value for key, value in (("style", style_of(cell)), ("value", given)) if value}
    return {"cell": label, **fields} if fields else label


def _clues(crossword: pb.Crossword, lights: Lights) -> dict[str, Any]:
    lists: dict[str, list[Any]] = {}
    newer: dict[str, dict[str, Any]] = {}
    enumerated = [clue for own in crossword.clue_lists for clue in own.clues if clue.enumeration]
    shows = not all(clue.enumeration_hidden for clue in enumerated)
    placements = iter(_placements(crossword, lights))
    for clue_list in crossword.clue_lists:
        name = _list_name(clue_list)
        while name in lists:
            name += " " if ":" in name else ":"
        lists[name] = []
        for position, clue in enumerate(clue_list.clues):
            fields = {
                "number": _number(clue.label),
                "clue": to_html(clue.text.spans),
                **next(placements),
            }
            optional = {
                "enumeration": clue.enumeration if shows != clue.enumeration_hidden else "",
                "answer": clue.answer,
                "hints": [to_html(hint.spans) for hint in clue.hints],
                "explanation": to_html(clue.annotation.spans),
                "label": clue.printed_label if len(clue.entries) < 2 else "",
            }
            fields |= {key: value for key, value in optional.items() if value}
            fields |= _extensions(clue.extensions, read.KNOWN_CLUE_FIELDS)
            if late := {
                key: fields.pop(key)
                for key in ("explanation", "label", "continued")
                if key in fields
            }:
                newer.setdefault(name, {})[str(position)] = late
            lists[name].append(list(fields.values()) if len(fields) == 2 else fields)
    document: dict[str, Any] = {"showenumerations": shows} if enumerated else {}
    document["clues"] = lists
    if read.across_first(lists) != list(lists):
        document[read.LIST_ORDER] = list(lists)
    return document | ({read.NEWER_CLUE_FIELDS: newer} if newer else {})


def _list_name(clue_list: pb.ClueList) -> str:
    if clue_list.direction in _USUAL:
        return DIRECTION_NAMES[clue_list.direction] + (clue_list.title and f":{clue_list.title}")
    return f"{clue_list.extensions.get(read.PREFIX + 'direction', 'Clues')}:{list_title(clue_list)}"


def _placements(crossword: pb.Crossword, lights: Lights) -> list[dict[str, Any]]:
    """If any clue lists its cells then all do, for some readers then look at nothing else."""
    clues = list(all_clues(crossword))
    placements = [_placement(crossword, clue, own.direction, lights) for own, clue in clues]
    if any("cells" in placement for placement in placements):
        for placement, (_, clue) in zip(placements, clues, strict=True):
            if clue.entries:
                placement["cells"] = _cell_pairs(crossword, clue)
    return placements


def _cell_pairs(crossword: pb.Crossword, clue: pb.Clue) -> list[list[int]]:
    width = crossword.grid.width
    return [[cell % width + 1, cell // width + 1] for cell in clue_cells(crossword, clue)]


def _placement(
    crossword: pb.Crossword, clue: pb.Clue, direction: pb.Direction.ValueType, lights: Lights
) -> dict[str, Any]:
    """As little as will lead a reader to the clue's cells."""
    entries = [crossword.entries[index] for index in clue.entries]
    wanted = [tuple(entry.cells) for entry in entries]
    numbers = [clue.label, *(entry.label for entry in entries[1:])]
    if not entries:
        return {}
    if direction in _USUAL:
        linked = {"numbers": list(map(_number, numbers))} if len(entries) > 1 else {}
        if [path.cells for path in read.linked_lights(lights, numbers, direction)] == wanted:
            return linked
        ways = [direction, *(entry.direction for entry in entries[1:])]
        if [
            p.cells for pair in zip(numbers, ways, strict=True) for p in lights.labelled(*pair)
        ] == wanted:
            parts = [
                {"direction": DIRECTION_NAMES[e.direction], "number": e.label} for e in entries[1:]
            ]
            return {**linked, "continued": parts}
    return {"cells": _cell_pairs(crossword, clue)}
