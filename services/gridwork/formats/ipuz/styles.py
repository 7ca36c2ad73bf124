"""A cell's ipuz style."""

import unicodedata
from typing import Any

from gridwork.formats.json_text import compact, extension_value, text_of
from gridwork.puzzle.assembly import set_bar
from gridwork.puzzle.colors import normal_color, opaque_hex, set_background
from gridwork.puzzle.text import is_safe_url
from gridwork.v1.crossword_pb2 import Cell, Grid

# The parts of a style that have no field, as a JSON object.
OTHER_STYLES = "ipuz:style"
_CORNERS = ("TL", "T", "TR", "L", "C", "R", "BL", "B", "BR")


def apply_style(grid: Grid, index: int, style: dict[str, Any]) -> None:
    cell, rest = grid.cells[index], dict(style)
    if unicodedata.normalize("NFKC", text_of(rest.get("shapebg"))).strip(" .").lower() == "circle":
        cell.circled = bool(rest.pop("shapebg"))
    cell.shaded |= bool(rest.pop("highlight", False))
    for side in text_of(rest.pop("barred", "")).upper():
        set_bar(grid, index, side)
    # A number is one of the app's own colours, which only ipuz can ask for.
    if isinstance(rest.get("color"), str):
        set_background(cell, rest.pop("color"))
    if isinstance(rest.get("colortext"), str) and (color := normal_color(rest.pop("colortext"))):
        cell.foreground.light = color
    for key in ("imagebg", "image"):
        if not is_safe_url(text_of(rest.get(key))):
            rest.pop(key, None)
    cell.image_url = rest.pop("imagebg", "") if isinstance(rest.get("imagebg"), str) else ""
    marks = rest.pop("mark", None)
    for corner, text in marks.items() if isinstance(marks, dict) else ():
        if corner in _CORNERS:
            cell.marks.add(corner=corner, text=text_of(text))
    if rest:
        cell.extensions[OTHER_STYLES] = compact(rest)


def style_of(cell: Cell) -> dict[str, Any]:
    others = extension_value(cell.extensions.get(OTHER_STYLES, "null"))
    sides = (cell.bar_above, cell.bar_right, cell.bar_below, cell.bar_left)
    style = {
        "shapebg": cell.circled and "circle",
        "highlight": cell.shaded,
        "barred": "".join(side for side, barred in zip("TRBL", sides, strict=True) if barred),
        "color": opaque_hex(cell.background.light)[1:].upper(),
        "colortext": opaque_hex(cell.foreground.light)[1:].upper(),
        "imagebg": is_safe_url(cell.image_url) and cell.image_url,
        "mark": {mark.corner: mark.text for mark in cell.marks if mark.corner in _CORNERS},
    }
    own = {key: value for key, value in style.items() if value}
    return others | own if isinstance(others, dict) else own
