"""XWord Info's JSON."""

import re
from typing import Any

from gridwork.formats.dates import from_american, to_american
from gridwork.formats.fitting import fit_clues, is_marked, left_over_lines
from gridwork.formats.format import Format
from gridwork.formats.html_text import from_html, html_words, to_html, words_html
from gridwork.formats.json_fields import list_of, object_of, whole_number, wrong
from gridwork.formats.json_text import dump, has_keys, load_object, text_of
from gridwork.formats.source import Source
from gridwork.puzzle.assembly import Assembly, blank_puzzle, hide_numbers
from gridwork.puzzle.enumeration import with_enumeration
from gridwork.puzzle.numbering import find_lights
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle

_FIELDS = ("title", "author", "editor", "publisher", "copyright")
_LISTS = {"across": pb.DIRECTION_ACROSS, "down": pb.DIRECTION_DOWN}
_BARS = {"rbars": "bar_right", "bbars": "bar_below"}


def _looks_like_xwordinfo(source: Source) -> bool:
    return has_keys(source, "size", "grid", "cols", "rows")


def _per_cell(document: dict[str, Any], key: str, count: int) -> list[Any]:
    values = list_of(document.get(key), key)
    if len(values) != count and (values or key == "grid"):
        raise wrong(key, f"it has {len(values)} cells, but the size makes {count}")
    return values


def _read_xwordinfo(source: Source) -> list[Puzzle]:
    document = load_object(source)
    size = object_of(document.get("size"), "size")
    width, height = (whole_number(size.get(key), f"size.{key}") for key in ("cols", "rows"))
    puzzle = blank_puzzle(width, height, "size")
    cells, metadata = puzzle.crossword.grid.cells, puzzle.metadata
    for name in _FIELDS:
        setattr(metadata, name, html_words(text_of(document.get(name)), source))
    metadata.date = from_american(text_of(document.get("date")))
    metadata.preamble.CopyFrom(from_html(text_of(document.get("notepad")), source))
    metadata.explanation.CopyFrom(from_html(text_of(document.get("jnotes")), source))
    for cell, text in zip(cells, _per_cell(document, "grid", len(cells)), strict=True):
        if text == ".":
            cell.kind = pb.Cell.KIND_BLOCK
        else:
            cell.solution = html_words(text_of(text))
    mark = "shaded" if document.get("shadecircles") in (True, "true") else "circled"
    for key, field in {"circles": mark, **_BARS}.items():
        for cell, value in zip(cells, _per_cell(document, key, len(cells)), strict=False):
            setattr(cell, field, value not in (0, "0", None))

    assembly = Assembly(puzzle)
    lights = assembly.number_grid()
    for name, direction in _LISTS.items():
        clue_list = assembly.add_list(direction)
        answers = list_of(
            object_of(document.get("answers"), "answers").get(name), f"answers.{name}"
        )
        for position, line in enumerate(
            list_of(object_of(document.get("clues"), "clues").get(name), f"clues.{name}")
        ):
            found = re.fullmatch(r"(?s)\s*(\w+)\.(.*)", text_of(line))
            if not found:
                raise wrong(f"clues.{name}[{position}]", "a clue must be written as `12. Text`")
            paths = lights.labelled(found[1], direction)
            clue = assembly.add_clue(clue_list, found[1], from_html(found[2], source), paths)
            clue.answer = html_words("".join(map(text_of, answers[position : position + 1])))
    if document.get("type") == "diagramless":
        hide_numbers(puzzle.crossword.grid)
    return [assembly.finish(lights)]


def _write_xwordinfo(puzzle: Puzzle) -> bytes:
    grid, metadata = puzzle.crossword.grid, puzzle.metadata
    cells = list(grid.cells)
    is_light = [cell.kind in (pb.Cell.KIND_UNSPECIFIED, pb.Cell.KIND_CLUE) for cell in cells]
    bars = {key: [int(getattr(cell, field)) for cell in cells] for key, field in _BARS.items()}
    lights = find_lights(
        grid.width, is_light, *([i for i, bar in enumerate(own) if bar] for own in bars.values())
    )
    fitted = fit_clues(puzzle.crossword, lights)
    numbers = {light.cells[0]: light.number for light in lights}
    clues: dict[str, list[str]] = {name: [] for name in _LISTS}
    answers: dict[str, list[str]] = {name: [] for name in _LISTS}
    for light, clue in zip(lights, fitted.clues, strict=True):
        if clue is not None:
            name = "across" if light.direction == pb.DIRECTION_ACROSS else "down"
            letters = [cells[index].solution for index in light.cells]
            clues[name].append(
                f"{light.number}. {with_enumeration(to_html(clue.text.spans), clue)}"
            )
            answers[name].append(words_html(clue.answer or "".join(letters) * all(letters)))
    notes = [to_html(metadata.preamble.spans), *map(words_html, left_over_lines(fitted))]
    marks = [int(is_marked(cell)) for cell in cells]
    return dump(
        {
            **{name: words_html(getattr(metadata, name)) for name in _FIELDS},
            "date": to_american(metadata.date) or None,
            "type": "diagramless" if all(cell.diagramless for cell in cells) else None,
            "notepad": "<br>".join(filter(None, notes)) or None,
            "jnotes": to_html(metadata.explanation.spans) or None,
            "size": {"rows": grid.height, "cols": grid.width},
            "grid": [
                "." if not light else "&#46;" if cell.solution == "." else words_html(cell.solution)
                for cell, light in zip(cells, is_light, strict=True)
            ],
            "gridnums": [numbers.get(index, 0) for index in range(len(cells))],
            "circles": marks if any(marks) else None,
            "shadecircles": any(marks) and not any(cell.circled for cell in cells),
            **{key: own if any(own) else None for key, own in bars.items()},
            "clues": clues,
            "answers": answers,
        }
    )


XWORDINFO = Format(
    name="xwordinfo",
    title="XWord Info JSON",
    extensions=(".json",),
    media_type="application/json",
    sniff=_looks_like_xwordinfo,
    read=_read_xwordinfo,
    write=_write_xwordinfo,
)
