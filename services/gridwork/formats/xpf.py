"""XPF, XWord Info's XML: 1.0 and 2.0 are read, and 1.0 is written. A file may hold many puzzles."""

import re
from collections.abc import Iterator, Sequence

from lxml import etree

from gridwork.formats.dates import from_american, to_american
from gridwork.formats.fitting import fit_clues, left_over_lines, set_rebus, short_letter
from gridwork.formats.format import Format
from gridwork.formats.html_text import from_html, html_words, to_html, words_html
from gridwork.formats.json_fields import cell_at
from gridwork.formats.placeholders import ACROSS_LITE_FILLERS, clear_placeholders
from gridwork.formats.source import Source
from gridwork.formats.xml_tree import (
    Element,
    add,
    attribute,
    child,
    number_in,
    parse_xml,
    place_of,
    root_name,
    serialise,
    wrong_at,
)
from gridwork.puzzle.assembly import Assembly, blank_puzzle, direction_named, hide_numbers
from gridwork.puzzle.clues import DIRECTION_NAMES
from gridwork.puzzle.colors import opaque_hex, set_background
from gridwork.puzzle.enumeration import with_enumeration
from gridwork.puzzle.numbering import find_lights
from gridwork.puzzle.text import capitals
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle

_FIELDS = ("title", "author", "editor", "publisher", "copyright")
_KINDS = {".": pb.Cell.KIND_BLOCK, "~": pb.Cell.KIND_VOID}
_MARKS = {kind: mark for mark, kind in _KINDS.items()}
# 2.0 has the grid of Across Lite's text, where a colon is a diagramless block.
_SECOND_VERSION_KINDS = _KINDS | {":": pb.Cell.KIND_BLOCK}
_FLAGS = {"Pencil": "pencilled_cells", "Revealed": "revealed_cells", "Incorrect": "wrong_cells"}


def _looks_like_xpf(source: Source) -> bool:
    return root_name(source) in ("puzzles", "puzzle", "crosswords", "crossword") and all(
        tag in source.text.lower() for tag in ("<grid", "<row")
    )


def _read_xpf(source: Source) -> list[Puzzle]:
    root = parse_xml(source)
    for puzzle in root.iter("crossword"):
        _mend_controls(puzzle)
    return [_read_puzzle(source, element) for element in root.iter("puzzle", "crossword")]


def _mend_controls(puzzle: Element) -> None:
    """XWord Info's converter takes a .puz for Latin-1, so a curly quote becomes a control code."""
    for element in puzzle.iter():
        if element.text and re.search("[\x80-\x9f]", element.text):
            from ftfy.fixes import fix_c1_controls

            element.text = fix_c1_controls(element.text)


def _markup(element: Element | None) -> str:
    """An element's HTML, whether it is escaped or written as elements."""
    if element is None or not len(element):
        return "" if element is None else element.text or ""
    inner = (etree.tostring(part, encoding="unicode") for part in element)
    return words_html(element.text or "") + "".join(inner)


def _located(parent: Element, path: str, grid: pb.Grid) -> Iterator[tuple[int, Element]]:
    for element in parent.iterfind(path):
        column, row = (
            number_in(element, attribute(element, name), name) - 1 for name in ("Col", "Row")
        )
        yield cell_at(column, row, grid.width, grid.height, place_of(element)), element


def _letters(element: Element, grid: pb.Grid) -> str:
    rows = element.findall("row")
    if len(rows) != grid.height:
        raise wrong_at(element, f"the grid has {len(rows)} rows, but its size says {grid.height}")
    texts = [(row.text or "").ljust(grid.width) for row in rows]
    for row, text in zip(rows, texts, strict=True):
        if len(text.rstrip()) > grid.width:
            raise wrong_at(row, f"this row has {len(text)} cells, but the size says {grid.width}")
    return "".join(text[: grid.width] for text in texts)


def _read_puzzle(source: Source, element: Element) -> Puzzle:
    sides = [child(element, f"size/{name}") for name in ("cols", "rows")]
    width, height = (number_in(side, side.text, "its text") for side in sides)
    puzzle = blank_puzzle(width, height, place_of(sides[0]))
    grid, metadata = puzzle.crossword.grid, puzzle.metadata
    for name in _FIELDS:
        setattr(metadata, name, html_words(_markup(element.find(name)), source))
    metadata.date = from_american(element.findtext("date", ""))
    notes = [from_html(_markup(element.find(name)), source) for name in ("notepad", "description")]
    for field, note in zip(
        (metadata.preamble, metadata.postscript), (n for n in notes if n.spans), strict=False
    ):
        field.CopyFrom(note)
    letters = _letters(child(element, "grid"), grid)
    is_second_version = element.tag == "crossword"
    kinds, unknown = (_SECOND_VERSION_KINDS, "-") if is_second_version else (_KINDS, "")
    for cell, letter in zip(grid.cells, letters, strict=True):
        cell.kind = kinds.get(letter, pb.Cell.KIND_UNSPECIFIED)
        cell.solution = "" if cell.kind or letter in unknown else capitals(letter.strip())
    if is_second_version:
        _read_second_version_marks(element, grid, letters)
    for index, _ in _located(element, "circles/circle", grid):
        grid.cells[index].circled = True
    for index, rebus in _located(element, "rebusentries/rebus", grid):
        if (text := capitals((rebus.text or "").strip())) and not grid.cells[index].kind:
            short = grid.cells[index].solution
            set_rebus(grid.cells[index], text, "" if short == _grid_letter(text) else short)
    for index, shade in _located(element, "shades/shade", grid):
        if (color := (shade.text or "gray").strip().lower()) == "gray":
            grid.cells[index].shaded = True
        else:
            set_background(grid.cells[index], color)
    _read_progress(element, puzzle)

    assembly = Assembly(puzzle)
    lights = assembly.number_grid()
    lists = {way: assembly.add_list(way) for way in (pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN)}
    for written, heading in (
        (clue, own.tag)
        for own in element.iterchildren("clues", "across", "down")
        for clue in own.iterfind("clue")
    ):
        title = attribute(written, "Dir") if heading == "clues" else str(heading)
        label = attribute(written, "Num").strip()
        direction = direction_named(title)
        if direction not in lists:
            lists[direction] = assembly.add_list(direction, title)
        paths = lights.labelled(label, direction)
        if attribute(written, "Row"):
            paths = lights.starting_at(next(_located(written, ".", grid))[0], direction)
        wording = from_html(_markup(written), source, written.sourceline or 0)
        clue = assembly.add_clue(
            lists[direction], label or "".join(p.label for p in paths), wording, paths
        )
        clue.answer = attribute(written, "Ans").strip()
        if "-" in clue.answer and any(letters[i] in unknown for p in paths for i in p.cells):
            clue.answer = ""
    # 2.0 has no type, and leaves it to the title or the blocks.
    kind = metadata.title if is_second_version else element.findtext("type", "")
    if "diagramless" in kind.lower() or (is_second_version and ":" in letters):
        hide_numbers(grid)
    if is_second_version:
        clear_placeholders(puzzle, source, ACROSS_LITE_FILLERS)
    return assembly.finish(lights)


def _read_second_version_marks(element: Element, grid: pb.Grid, letters: str) -> None:
    """As in Across Lite's text: lower case is a circle, and a rebus is `MARK:TEXT:SHORT`."""
    circles = element.findtext("hascircles", "").strip().lower() == "true"
    shading = [attribute(own, "ShadeCircles") for own in element.iterchildren("hascircles")]
    shades = "true" in (x.strip().lower() for x in [*shading, element.findtext("shadecircles", "")])
    codes = ";".join(attribute(own, "Codes") for own in element.iterchildren("isrebus", "rebus"))
    rebuses = {mark: own for mark, *own in re.findall(r"([^;\s]):([^:;]+):?([^;]?)", codes)}
    for cell, letter in zip(grid.cells, letters, strict=True):
        if letter in rebuses:
            set_rebus(cell, *map(capitals, rebuses[letter]))
        if letter.islower():
            cell.circled, cell.shaded = circles and not shades, shades


def _read_progress(element: Element, puzzle: Puzzle) -> None:
    grid, progress = puzzle.crossword.grid, puzzle.progress
    if (rows := element.find("usergrid")) is not None:
        progress.cells.extend(letter.strip(" .~") for letter in _letters(rows, grid))
        for index, rebus in _located(element, "userrebusentries/rebus", grid):
            progress.cells[index] = (rebus.text or "").strip()
    for index, flag in _located(element, "squareflags/flag", grid):
        for name, field in _FLAGS.items():
            if attribute(flag, name) == "true":
                getattr(progress, field).append(index)
    if (timer := element.find("timer")) is not None:
        progress.elapsed_seconds = number_in(timer, attribute(timer, "Seconds") or "0", "Seconds")
        progress.timer_stopped = (
            bool(progress.elapsed_seconds) and attribute(timer, "Running") != "true"
        )


def _grid_letter(text: str) -> str:
    return " " if not text else "X" if text[0] in ".~" or not text[0].isprintable() else text[0]


def _at(grid: pb.Grid, index: int) -> dict[str, str]:
    return {"Row": str(index // grid.width + 1), "Col": str(index % grid.width + 1)}


def _add_grid(
    parent: Element, prefix: str, grid: pb.Grid, texts: Sequence[str], shorts: Sequence[str]
) -> None:
    letters = [
        _MARKS.get(cell.kind) or _grid_letter(short)
        for cell, short in zip(grid.cells, shorts, strict=True)
    ]
    rows = add(parent, f"{prefix}Grid")
    for at in range(0, len(letters), grid.width):
        add(rows, "Row", "".join(letters[at : at + grid.width]))
    if rebuses := [index for index, text in enumerate(texts) if text and text != letters[index]]:
        entries = add(parent, f"{prefix}RebusEntries")
        for index in rebuses:
            add(entries, "Rebus", texts[index], {**_at(grid, index), "Short": letters[index]})


def _write_xpf(puzzle: Puzzle) -> bytes:
    grid, metadata, progress = puzzle.crossword.grid, puzzle.metadata, puzzle.progress
    cells = list(grid.cells)
    lights = find_lights(grid.width, [cell.kind not in _MARKS for cell in cells])
    fitted = fit_clues(puzzle.crossword, lights)
    root = etree.Element("Puzzles", Version="1.0")
    element = add(root, "Puzzle")
    notes = [to_html(metadata.preamble.spans), *map(words_html, left_over_lines(fitted))]
    facts = {
        "Type": "diagramless" * all(cell.diagramless for cell in cells),
        **{name.capitalize(): words_html(getattr(metadata, name)) for name in _FIELDS},
        "Date": to_american(metadata.date),
        "Notepad": "<br>".join(filter(None, notes)),
        "Description": to_html(metadata.postscript.spans),
    }
    for tag, text in facts.items():
        if text:
            add(element, tag, text)
    size = add(element, "Size")
    add(size, "Rows", str(grid.height))
    add(size, "Cols", str(grid.width))
    _add_grid(element, "", grid, [cell.solution for cell in cells], list(map(short_letter, cells)))
    circles, shades, clues = (add(element, tag) for tag in ("Circles", "Shades", "Clues"))
    for index, cell in enumerate(cells):
        if cell.circled:
            add(circles, "Circle", "", _at(grid, index))
        if color := opaque_hex(cell.background.light) or "gray" * cell.shaded:
            add(shades, "Shade", color, _at(grid, index))
    for light, clue in sorted(
        zip(lights, fitted.clues, strict=True), key=lambda pair: pair[0].direction
    ):
        if clue is not None:
            letters = [cells[index].solution for index in light.cells]
            attributes = _at(grid, light.cells[0]) | {
                "Num": str(light.number),
                "Dir": DIRECTION_NAMES[light.direction],
                "Ans": clue.answer or "".join(letters) * all(letters),
            }
            add(clues, "Clue", with_enumeration(to_html(clue.text.spans), clue), attributes)
    if progress.cells:
        _add_grid(element, "User", grid, progress.cells, progress.cells)
    if flagged := [(i, name) for name, field in _FLAGS.items() for i in getattr(progress, field)]:
        flags = add(element, "SquareFlags")
        for index, name in flagged:
            add(flags, "Flag", "", {**_at(grid, index), name: "true"})
    if progress.elapsed_seconds > 0:
        running = "false" if progress.timer_stopped else "true"
        add(element, "Timer", "", {"Seconds": str(progress.elapsed_seconds), "Running": running})
    return serialise(root)


XPF = Format(
    name="xpf",
    title="XPF",
    extensions=(".xpf", ".xml"),
    media_type="application/xml",
    sniff=_looks_like_xpf,
    read=_read_xpf,
    write=_write_xpf,
)
