"""Reading an xd grid: blocks, rebuses, Schrödinger squares, design and starting letters."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gridwork.errors import InvalidInputError
from gridwork.formats.placeholders import UNKNOWN, marks_unknowns
from gridwork.formats.source import Source
from gridwork.formats.xd.design import CIRCLE, OTHER_STYLES, Style, has_bar, read_design
from gridwork.formats.xd.sections import Section
from gridwork.puzzle.assembly import set_bar
from gridwork.puzzle.colors import normal_color, set_background
from gridwork.puzzle.memo import picked
from gridwork.puzzle.numbering import Light, find_lights
from gridwork.puzzle.ordinary import Layout, is_sketch, lay_out
from gridwork.puzzle.text import capitals
from gridwork.puzzle.validation import check_size
from gridwork.v1.crossword_pb2 import DIRECTION_ACROSS, Cell, Crossword

_BLOCKS = "#■"
_SIDES = {"top": "T", "left": "L", "right": "R", "bottom": "B"}
_REBUS_START = re.compile(r"(?:^|(?<![\s,])[\s,]+)(\S)=")


class Rebus(NamedTuple):
    values: list[str]
    # Whether a word's squares must all take the value at the same position.
    in_step: bool


class ReadGrid(NamedTuple):
    layout: Layout
    marks: str
    rebuses: dict[str, Rebus]
    # Those that are more than a circle.
    styles: dict[int, Style]


def read_rebuses(header: str, answers: str) -> dict[str, Rebus]:
    _, *parts = _REBUS_START.split(header)
    rebuses: dict[str, Rebus] = {}
    for key, written in zip(parts[::2], parts[1::2], strict=True):
        text = capitals(written.strip())
        separator = next((s for s in "|&/" if s in text and all(text.split(s))), None)
        # R&B is literal where an answer spells it so.
        values = text.split(separator) if separator and text not in answers else [text]
        earlier = rebuses[key].values if key in rebuses else []
        if text:
            rebuses[key] = Rebus(earlier + values, bool(earlier) or separator == "&")
    return rebuses


def _rows(source: Source, section: Section) -> tuple[int, str]:
    """The grid's width, and its cells' marks."""
    texts = section.filled_texts()
    if not texts:
        raise InvalidInputError("there is no grid", place=f"{section.start}:1", reason="SYNTAX")
    widths = list(map(len, texts[:255]))
    width = max(dict.fromkeys(widths), key=widths.count)
    check_size(width, len(texts), f"{section.numbers[section.texts.index(texts[0])]}:1")
    if widths.count(width) < len(widths) or source.positions is not None:
        for index, (line, start, text) in enumerate(section.filled()):
            if len(text) != width:
                message = f"this row has {len(text)} cells, but the others have {width}"
                source.error(message, line, start + min(width, len(text)))
                texts[index] = text[:width].ljust(width, "?")
            for at in range(width):
                source.mark("cell", index * width + at, line, start + at, start + at + 1)
    return width, "".join(texts)


def _dots_are_blocks(
    marks: str, width: int, headers: dict[str, str], names: Collection[str]
) -> bool:
    """A dot is an unknown letter in the spec, and a block in xd-crossword-tools."""
    if "block" in headers or not marks.strip("._" + _BLOCKS):
        return headers.get("block") == "."

    def misfits(blocks: str) -> int:
        lights = find_lights(width, [mark not in blocks for mark in marks])
        own = {f"{'A' if way == DIRECTION_ACROSS else 'D'}{number}" for number, way, _ in lights}
        return len(own.symmetric_difference(names))

    usual = not any(block in marks for block in _BLOCKS)
    as_blocks, as_letters = misfits("._" + _BLOCKS), misfits("_" + _BLOCKS)
    return usual if min(as_blocks, as_letters) or as_blocks == as_letters else not as_blocks


def _letters(marks: str, meaning: dict[str, str | None]) -> Sequence[str | None]:
    distinct = "".join(set(marks))
    usual = dict(zip(distinct, capitals(distinct), strict=True)) | dict.fromkeys("_" + _BLOCKS)
    return picked(usual | meaning, marks)


def read_grid(
    source: Source,
    sections: dict[str, Section],
    headers: dict[str, str],
    answers: dict[str, str],
) -> ReadGrid:
    """`answers` has each clue's answer, by its name, such as A1."""
    width, marks = _rows(source, sections["grid"])
    rebuses = {}
    if "rebus" in headers:
        rebuses = read_rebuses(headers["rebus"], capitals(" ".join(answers.values())))
    # The marks that do not stand for what they usually do.
    meaning: dict[str, str | None] = {}
    if "." in marks:
        meaning["."] = None if _dots_are_blocks(marks, width, headers, answers) else ""
    if rebuses:
        rebuses = {
            key.swapcase(): rebus
            for key, rebus in rebuses.items()
            if key.swapcase() in marks and key not in marks
        } | rebuses
        meaning |= {key: rebus.values[0] for key, rebus in rebuses.items()}
    letters = marks if not meaning and is_sketch(marks) else _letters(marks, meaning)

    styles = {}
    if "design" in sections:
        styles = read_design(
            source, sections["design"], headers.get("design", ""), width, len(marks) // width
        )
    right, below = _bars_from_styles(width, styles)
    if headers.get("form", "").lower() == "barred" and not (right or below):
        right, below = _bars_from_answers(width, letters, answers)
        styles = {i: {} for i in right | below} | styles
        for side, barred in (("right", right), ("bottom", below)):
            styles |= {i: styles[i] | {f"bar-{side}": "true"} for i in barred}
    bars = (frozenset(right), frozenset(below)) if right or below else ()
    circles = tuple([index for index, style in styles.items() if style == CIRCLE])
    layout = lay_out(width, letters, circles, *bars)
    if (
        UNKNOWN in marks
        and UNKNOWN not in rebuses
        and (headers.get("unknown") == UNKNOWN or marks_unknowns(marks, layout.plan.runs.paths))
    ):
        layout = lay_out(width, _letters(marks, meaning | {UNKNOWN: ""}), circles, *bars)
    return ReadGrid(layout, marks, rebuses, {i: x for i, x in styles.items() if x != CIRCLE})


def is_just_its_layout(grid: ReadGrid, headers: dict[str, str]) -> bool:
    """Whether `add_grid` would add only the layout, given no Start and no Schrödinger square."""
    marks = grid.marks
    return not (grid.styles or "_" in marks or "special" in headers) and marks.upper() == marks


def add_grid(
    source: Source,
    crossword: Crossword,
    grid: ReadGrid,
    sections: dict[str, Section],
    headers: dict[str, str],
) -> bool:
    """Returns whether any cell has a second value or a starting letter."""
    layout, marks, rebuses, styles = grid
    crossword.MergeFromString(layout.wire)
    cells = crossword.grid.cells
    for index, style in styles.items():
        _apply_style(crossword, index, style)
    if "_" in marks and "_" not in rebuses:
        for found in re.finditer("_", marks):
            cells[found.start()].kind = Cell.KIND_VOID
    _mark_special(source, cells, marks, headers.get("special", "").lower(), sections["grid"])
    doubles = {key: rebus for key, rebus in rebuses.items() if len(rebus.values) > 1}
    if doubles:
        squares = {index: doubles[mark] for index, mark in enumerate(marks) if mark in doubles}
        for index, rebus in squares.items():
            cells[index].alternatives.extend(rebus.values[1:])
        in_step = {index for index, rebus in squares.items() if rebus.in_step}
        group_by_word(cells, layout.lights, in_step)
    if "start" in sections:
        _read_start(source, sections["start"], crossword, rebuses)
    return bool(doubles or "start" in sections)


def _bars_from_styles(width: int, styles: dict[int, Style]) -> tuple[set[int], set[int]]:
    right, below = set(), set()
    for index, style in styles.items():
        if style != CIRCLE:
            if has_bar(style, "left") and index % width:
                right.add(index - 1)
            if has_bar(style, "right"):
                right.add(index)
            if has_bar(style, "top") and index >= width:
                below.add(index - width)
            if has_bar(style, "bottom"):
                below.add(index)
    return right, below


def _bars_from_answers(
    width: int, letters: Sequence[str | None], answers: dict[str, str]
) -> tuple[set[int], set[int]]:
    """Version 10 of xd-crossword-tools left the bars out: they are where the answers end."""
    marks = "".join((letter or "#")[0] for letter in letters)
    joined: dict[int, set[int]] = {1: set(), width: set()}
    numbered = sorted(
        (int(name[1:]), name[0]) for name in answers if re.fullmatch(r"[AD]\d{1,5}", name)
    )
    start, last = -1, 0
    for number, _ in numbered:
        if number == last:
            continue
        words = [
            (step, re.sub(r"\W", "", capitals(answers[f"{way}{number}"])))
            for way, step in (("A", 1), ("D", width))
            if f"{way}{number}" in answers
        ]
        last = number
        for start in range(start + 1, len(marks)):  # noqa: B020
            room = {width: len(marks), 1: width - start % width}
            if all(
                len(w) <= room[s]
                and marks[start::s].startswith(w)
                and start not in joined[s]
                and start - s not in joined[s]
                for s, w in words
            ):
                for step, word in words:
                    joined[step].update(range(start, start + step * (len(word) - 1), step))
                break
    open_cells = {index for index, mark in enumerate(marks) if mark != "#"}
    right = {i for i in open_cells - joined[1] if (i + 1) % width and i + 1 in open_cells}
    return right, {i for i in open_cells - joined[width] if i + width in open_cells}


def _apply_style(crossword: Crossword, index: int, style: Style) -> None:
    cell, rest = crossword.grid.cells[index], dict(style)
    background = rest.pop("background", "")
    cell.circled = background.lower() == "circle"
    color = "" if cell.circled or not background else normal_color(background)
    if background and not cell.circled and not color.startswith("#"):
        rest["background"], color = background, ""
    if color or "background-light" in rest or "background-dark" in rest:
        set_background(cell, rest.pop("background-light", color), rest.pop("background-dark", ""))
    for name, side in _SIDES.items():
        if rest.pop(f"bar-{name}", "").lower() == "true":
            set_bar(crossword.grid, index, side)
    if rest:
        cell.extensions[OTHER_STYLES] = "; ".join(f"{k}: {v}" for k, v in sorted(rest.items()))


def _mark_special(
    source: Source, cells: Sequence[Cell], marks: str, special: str, section: Section
) -> None:
    if special:
        for index, mark in enumerate(marks):
            if mark.islower() and capitals(mark) != mark:
                cells[index].circled |= "shade" not in special
                cells[index].shaded |= "shade" in special
    elif capitals(marks) != marks != marks.lower():
        source.warn(
            "with no Special header, lower-case letters mark nothing", section.filled()[0].number
        )


def group_by_word(cells: Sequence[Cell], lights: Sequence[Light], squares: set[int]) -> None:
    """Squares that share a word keep in step, and so do those that share a word with them."""
    groups = {index: [index] for index in squares}
    for light in lights:
        met = [index for index in light.cells if index in squares]
        for index in met[1:]:
            smaller, larger = sorted((groups[index], groups[met[0]]), key=len)
            if smaller is not larger:
                larger += smaller
                groups |= dict.fromkeys(smaller, larger)
    for index, group in groups.items():
        cells[index].alternative_group = group[0] + 1


def _read_start(
    source: Source, section: Section, crossword: Crossword, rebuses: dict[str, Rebus]
) -> None:
    grid = crossword.grid
    for row, line in enumerate(section.filled()):
        for found in re.finditer(r"[^.#_■ ]", line.text):
            column, mark = found.start(), found[0]
            if (
                row >= grid.height
                or column >= grid.width
                or grid.cells[row * grid.width + column].kind
            ):
                source.error(f"the grid has no light for {mark}", line.number, line.column + column)
            else:
                text = rebuses[mark].values[0] if mark in rebuses else capitals(mark)
                grid.cells[row * grid.width + column].prefilled = text
