"""Colours in one spelling, so that `gold` in one format equals `FFD700` in another."""

import re

from gridwork.v1.crossword_pb2 import Cell

# How a shaded cell is written in a format that has only colours.
SHADE = "#dcdcdc"

_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{8})")
_KEPT = re.compile(r"[a-z]{3,30}|(?:rgb|hsl)a?\([0-9.,%]{1,40}\)")


def normal_color(written: str) -> str:
    """`#rrggbb` where the colour has such a form; empty for what is no colour."""
    color = written.strip().lower().replace(" ", "")
    if found := _HEX.fullmatch(color):
        return f"#{found[1]}"
    if not color or len(color) > 50:
        return ""
    from PIL import ImageColor

    try:
        channels = ImageColor.getrgb(color)
    except ValueError:
        return color if _KEPT.fullmatch(color) else ""
    return "#" + bytes(min(channel, 255) for channel in channels).hex()


def opaque_hex(written: str) -> str:
    """`#rrggbb`, or empty for a colour that has no such form."""
    color = normal_color(written)
    return color[:7] if color.startswith("#") else ""


def set_background(cell: Cell, light: str, dark: str = "") -> None:
    light, dark = normal_color(light), normal_color(dark)
    dark = "" if dark == light else dark
    if light == SHADE and not dark:
        cell.shaded = True
        cell.ClearField("background")
    elif light or dark:
        cell.background.light, cell.background.dark = light, dark


def background_of(cell: Cell) -> str:
    """The colour to show on a light page, if any."""
    return normal_color(cell.background.light) or (SHADE if cell.shaded else "")
