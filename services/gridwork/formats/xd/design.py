"""The Design section: a style sheet, and a map of the cells that each style is for."""

import re
from itertools import chain, count
from string import ascii_uppercase

from gridwork.formats.source import Line, Source
from gridwork.formats.xd.sections import Section
from gridwork.puzzle.colors import normal_color
from gridwork.puzzle.ordinary import BLOCK, Layout
from gridwork.v1.crossword_pb2 import Cell, Grid

# A cell's declarations that have no field.
OTHER_STYLES = "xd:design"

Style = dict[str, str]
CIRCLE: Style = {"background": "circle"}

_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}")
_TAG = re.compile(r"(?i)</?style>")
_KEY = re.compile(r"[^\s,;]+")
_MARK = re.compile(r"[^.#_]")
_UNMARKED = bytes(byte if byte == ord(BLOCK) else ord(".") for byte in range(256))
_SAFE_DECLARATION = re.compile(r"[\w-]+: [^<>{};\n]+")


def read_design(
    source: Source, section: Section, header: str, width: int, height: int
) -> dict[int, Style]:
    """The style of each cell that has one. Old files keep the sheet in a `Design` header."""
    sheet, texts = [header.replace("={", " {")], section.filled_texts()
    # The map's rows, as indexes into `texts`.
    rows = []
    in_sheet = False
    for index, text in enumerate(texts):
        if in_sheet or (text[0] == "<" and text.lower().startswith("<style")):
            sheet.append(_TAG.sub("", text))
            in_sheet = "</style>" not in text.lower()
        else:
            rows.append(index)
    if in_sheet:
        source.error("<style> is never closed with </style>", section.start)
    styles: dict[str, Style] = {}
    text, at = ";".join(sheet), 0
    while rule := _RULE.match(text, at):
        at = rule.end()
        pairs = (part.partition(":") for part in rule[2].split(";"))
        style = {name.strip().lower(): value.strip() for name, _, value in pairs if value.strip()}
        for key in _KEY.findall(rule[1]):
            styles.setdefault(key, {}).update(style)
    styled: dict[int, Style] = {}
    lines: list[Line] = []
    for row, index in enumerate(rows):
        for found in _MARK.finditer(texts[index]) if texts[index].strip(".#") else ():
            column = found.start()
            is_inside = row < height and column < width
            if is_inside and (own := styles.get(found[0]) or styles.get(found[0].swapcase())):
                styled[row * width + column] = own
                continue
            lines = lines or section.filled()
            place = lines[index].number, lines[index].column + column
            if not is_inside:
                source.error("the design is larger than the grid", *place)
                return styled
            source.warn(f"no style is given for {found[0]}", *place)
    return styled


def has_bar(style: Style, side: str) -> bool:
    return style.get(f"bar-{side}", "").lower() == "true"


def _style(grid: Grid, index: int, cell: Cell) -> str:
    declarations = ["background: circle"] * cell.circled
    if light := normal_color(cell.background.light):
        declarations.append(f"background-light: {light}")
    if dark := normal_color(cell.background.dark) or light:
        declarations.append(f"background-dark: {dark}")
    if cell.bar_above or (index >= grid.width and grid.cells[index - grid.width].bar_below):
        declarations.append("bar-top: true")
    if cell.bar_left or (index % grid.width and grid.cells[index - 1].bar_right):
        declarations.append("bar-left: true")
    if cell.bar_right and index % grid.width == grid.width - 1:
        declarations.append("bar-right: true")
    if cell.bar_below and index >= len(grid.cells) - grid.width:
        declarations.append("bar-bottom: true")
    others = cell.extensions.get(OTHER_STYLES, "").split("; ")
    return "; ".join([*declarations, *filter(_SAFE_DECLARATION.fullmatch, others)])


def write_design(grid: Grid, shaded: dict[int, str]) -> list[str]:
    """`shaded` has the colours of the cells whose shading the grid does not show."""
    names = chain("O", ascii_uppercase.replace("O", ""), map(chr, count(0x4E00)))
    keys: dict[str, str] = {}
    marks = []
    for index, cell in enumerate(grid.cells):
        style = _style(grid, index, cell)
        if color := shaded.get(index):
            style = f"background-light: {color}; background-dark: {color}; {style}".strip("; ")
        if style and style not in keys:
            keys[style] = next(names)
        marks.append(keys[style] if style else "#" if cell.kind == Cell.KIND_BLOCK else ".")
    if not keys:
        return []
    rows = ["".join(marks[at : at + grid.width]) for at in range(0, len(marks), grid.width)]
    return [
        "<style>",
        *(f"{key} {{ {style} }}" for style, key in keys.items()),
        "</style>",
        "",
        *rows,
    ]


def circles_design(layout: Layout, width: int) -> str:
    """What `write_design` gives for a grid whose only style is the circle."""
    marks = bytearray(layout.sketch.encode("ascii", "replace").translate(_UNMARKED))
    for index in layout.circles:
        marks[index] = ord("O")
    text = marks.decode()
    rows = [text[at : at + width] for at in range(0, len(text), width)]
    return "\n".join(["<style>", "O { background: circle }", "</style>", "", *rows])
