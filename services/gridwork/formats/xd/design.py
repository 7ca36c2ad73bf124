"""The Design section: a style sheet, and a map of the cells that each style is for."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count
from string import ascii_uppercase

from gridwork.formats.source import Line, Source
from gridwork.formats.xd.sections import Section
from gridwork.puzzle.colors import normal_color
from gridwork.puzzle.ordinary import Letters
from gridwork.v1.crossword_pb2 import Cell, Grid

# A cell's declarations that have no field.
OTHER_STYLES = "xd:design"

Style = dict[str, str]
CIRCLE: Style = {"background": "circle"}

_RULE = re.compile(r"([^{}]*+)\{([^{}]*+)\}")
_SAFE_DECLARATION = re.compile(r"[\w-]+: [^<>{};\n]+")


def read_design(
    source: Source, section: Section, header: str, width: int, height: int
) -> dict[int, Style]:
    """The style of each cell that has one. Old files keep the sheet in a `Design` header."""
    sheet, rows = [header.replace("={", " {")], []
    in_sheet = False
    for line in section.filled():
        in_sheet |= line.text.lower().startswith("<style")
        if in_sheet:
            sheet.append(re.sub(r"(?i)</?style>", "", line.text))
            in_sheet = "</style>" not in line.text.lower()
        else:
            rows.append(line)
    if in_sheet:
        source.error("<style> is never closed with </style>", section.start)
    styles: dict[str, Style] = {}
    text, at = ";".join(sheet), 0
    while rule := _RULE.match(text, at):
        at = rule.end()
        pairs = (part.partition(":") for part in rule[2].split(";"))
        style = {name.strip().lower(): value.strip() for name, _, value in pairs if value.strip()}
        for key in re.findall(r"[^\s,;]+", rule[1]):
            styles.setdefault(key, {}).update(style)
    return dict(_styled_cells(source, rows, styles, width, height))


def _styled_cells(
    source: Source, rows: list[Line], styles: dict[str, Style], width: int, height: int
) -> Iterator[tuple[int, Style]]:
    for row, line in enumerate(rows):
        for found in re.finditer(r"[^.#_]", line.text):
            column = found.start()
            if row >= height or column >= width:
                source.error(
                    "the design is larger than the grid", line.number, line.column + column
                )
                return
            if style := styles.get(found[0]) or styles.get(found[0].swapcase()):
                yield row * width + column, style
            else:
                source.warn(f"no style is given for {found[0]}", line.number, line.column + column)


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


def circles_design(letters: Letters, circles: Iterable[int], width: int) -> str:
    """What `write_design` gives for a grid whose only style is the circle."""
    marks = ["#" if letter is None else "." for letter in letters]
    for index in circles:
        marks[index] = "O"
    rows = ("".join(marks[at : at + width]) for at in range(0, len(marks), width))
    return "\n".join(["<style>", "O { background: circle }", "</style>", "", *rows])
