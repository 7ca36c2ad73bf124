"""The New York Times' JSON: what its site is sent today, and the older `gamePageData`."""

from typing import Any

from gridwork.formats.format import Format
from gridwork.formats.html_text import from_html, html_words, unescape
from gridwork.formats.json_fields import list_of, object_of, whole_number, wrong
from gridwork.formats.json_text import has_keys, load_object, text_of
from gridwork.formats.source import Source
from gridwork.puzzle.assembly import Assembly, Lights, blank_puzzle, direction_named
from gridwork.puzzle.text import capitals, rich_text
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Metadata, Puzzle
from gridwork.v1.text_pb2 import RichText

_BLOCK, _CIRCLED, _SHADED, _VOID = 0, 2, 3, 4


def _looks_like_nyt(source: Source) -> bool:
    wrapped = has_keys(source, "body") or has_keys(source, "gamePageData")
    return wrapped and has_keys(source, "cells", "clues", "dimensions")


def _read_nyt(source: Source) -> list[Puzzle]:
    document = load_object(source)
    if page := object_of(document.get("gamePageData"), "gamePageData"):
        return [_read_body(source, page, object_of(page.get("meta"), "meta"))]
    bodies = list_of(document.get("body"), "body")
    return [_read_body(source, object_of(body, "body"), document) for body in bodies]


def _read_body(source: Source, body: dict[str, Any], facts: dict[str, Any]) -> Puzzle:
    size = object_of(body.get("dimensions"), "dimensions")
    width = whole_number(size.get("width", size.get("columnCount")), "dimensions.width")
    height = whole_number(size.get("height", size.get("rowCount")), "dimensions.height")
    puzzle = blank_puzzle(width, height, "dimensions")
    _read_metadata(source, facts, puzzle.metadata)
    grid, cells = puzzle.crossword.grid, list_of(body.get("cells"), "cells")
    if len(cells) != len(grid.cells):
        raise wrong("cells", f"it has {len(cells)} cells, but the size makes {len(grid.cells)}")
    for index, cell in enumerate(cells):
        _read_cell(object_of(cell, f"cells[{index}]"), grid.cells[index], f"cells[{index}]")
    if any(object_of(body.get("overlays"), "overlays").values()):
        message = "a picture lies over the grid, and the file has only its address"
        source.warn(message, reason="PICTURE_DROPPED")
    assembly, lights = Assembly(puzzle), Lights(grid)
    _read_clues(source, body, assembly, lights)
    return assembly.finish(lights)


def _read_metadata(source: Source, facts: dict[str, Any], metadata: Metadata) -> None:
    for name in ("title", "editor", "copyright", "id"):
        setattr(metadata, name, html_words(text_of(facts.get(name)), source))
    names = [html_words(text_of(n)) for n in list_of(facts.get("constructors"), "constructors")]
    metadata.author = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    metadata.date = text_of(facts.get("publicationDate"))
    notes = [object_of(note, "notes") for note in list_of(facts.get("notes"), "notes")]
    # A note may be worded again for each of the paper's apps.
    for_web = [note for note in notes if object_of(note.get("platforms"), "notes").get("web")]
    texts = (text_of(note.get("text")) for note in for_web or notes[:1])
    metadata.preamble.CopyFrom(from_html("<br>".join(texts), source))


def _read_cell(written: dict[str, Any], cell: pb.Cell, place: str) -> None:
    answer = capitals(unescape(text_of(written.get("answer"))).strip())
    kind = whole_number(written.get("type", int(bool(answer))), f"{place}.type")
    if kind in (_BLOCK, _VOID):
        cell.kind = pb.Cell.KIND_BLOCK if kind == _BLOCK else pb.Cell.KIND_VOID
        return
    cell.solution, cell.label = answer, text_of(written.get("label"))
    cell.circled, cell.shaded = kind == _CIRCLED, kind == _SHADED
    valid = list_of(object_of(written.get("moreAnswers"), place).get("valid"), place)
    others = dict.fromkeys(capitals(unescape(text_of(value)).strip()) for value in valid)
    values = [value for value in others if value not in ("", answer)]
    # Any rebus may be typed as its first letter, which makes it no Schrödinger square.
    if values != [answer[:1]]:
        cell.alternatives.extend(values)


def _wording(source: Source, text: object, place: str) -> RichText:
    if isinstance(text, str):
        return from_html(text, source)
    first = object_of(next(iter(list_of(text, place)), None), place)
    if formatted := text_of(first.get("formatted")):
        return from_html(formatted, source)
    return rich_text(unescape(text_of(first.get("plain"))))


def _indexes(values: object, count: int, place: str) -> list[int]:
    indexes = [whole_number(value, place) for value in list_of(values, place)]
    if stray := [index for index in indexes if not 0 <= index < count]:
        raise wrong(place, f"there is no index {stray[0]} among {count}")
    return indexes


def _read_clues(source: Source, body: dict[str, Any], assembly: Assembly, lights: Lights) -> None:
    clues = [object_of(clue, "clues") for clue in list_of(body.get("clues"), "clues")]
    titles: dict[int, str] = {}
    for own in (object_of(x, "clueLists") for x in list_of(body.get("clueLists"), "clueLists")):
        for index in _indexes(own.get("clues"), len(clues), "clueLists"):
            titles[index] = text_of(own.get("name")) or text_of(clues[index].get("direction"))
    for index, clue in enumerate(clues):
        titles.setdefault(index, text_of(clue.get("direction")))
    lists = {t: assembly.add_list(direction_named(t), t) for t in dict.fromkeys(titles.values())}
    size = len(assembly.crossword.grid.cells)
    for index, title in titles.items():
        clue, place = clues[index], f"clues[{index}]"
        label, cells = (
            text_of(clue.get("label")),
            _indexes(clue.get("cells"), size, f"{place}.cells"),
        )
        text = _wording(source, clue.get("text"), f"{place}.text")
        assembly.add_clue(
            lists[title], label, text, lights.along(cells, label, lists[title].direction)
        )


NYT = Format(
    name="nyt",
    title="New York Times JSON",
    extensions=(".json",),
    media_type="application/json",
    sniff=_looks_like_nyt,
    read=_read_nyt,
)
