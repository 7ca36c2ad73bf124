"""Clues as people paste them, or as a PDF prints them: no puzzle until they have a grid."""

import re
from collections.abc import Callable, Iterator

from gridwork.errors import InvalidInputError
from gridwork.formats.pasted.columns import by_columns, runs_in, side_by_side
from gridwork.formats.pasted.lists import ACROSS, DOWN, read_lists
from gridwork.formats.pasted.sheet import Sheet
from gridwork.formats.source import Line, Source
from gridwork.v1.crossword_pb2 import DIRECTION_ACROSS, DIRECTION_DOWN

_MAX_CHARACTERS = 200_000
_HEADINGS = rf"(?is)\A(?=.*?\b(?:{ACROSS})\b).*?\b(?:{DOWN})\b"
_BULLET = re.compile(r"^[ \t]*+[-•*·][ \t]+(?=\d)", re.MULTILINE)
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[mK]")
# Labels in other forms, and the plain form of each. A form counts if half of the lines have it.
_RESTYLED: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"^[ \t]*+([AD])(\d{1,3})[.:)]?(?=\s)": r"\2\1",
    r"(?i)^[ \t]*+(\d{1,3})[ -]?(?=across|down)(.)\w+[.:]?(?=\s)": r"\1\2",
    r"^([ \t]*+\d{1,3})[ \t]++[-–—](?=\s)": r"\1",
    r'^(\d{1,3})[,;](?![\d\s])(?:"(.*)"$)?': lambda x: f"{x[1]} " + (x[2] or "").replace('""', '"'),
}
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff")) | {0xA0: " "}


def read_sheet(source: Source) -> Sheet:
    """Of the ways to read the page, the one that makes most sense."""
    sheet = max(map(read_lists, _readings(source)), key=_sense)
    for direction, name in ((DIRECTION_ACROSS, "Across"), (DIRECTION_DOWN, "Down")):
        if not any(light.direction == direction for light in sheet.clues):
            raise InvalidInputError(
                f"there are no {name} clues: expected the heading {name}, and then numbered clues",
                reason="NO_CLUES",
            )
    if source.doubt:
        sheet.warn("GUESSED_ENCODING", source.doubt, 0)
    return sheet


def is_sheet(source: Source) -> bool:
    """Whether a file that is in no format is surely a list of clues."""
    try:
        if not _is_pdf(source) and not re.search(_HEADINGS, source.text[:_MAX_CHARACTERS]):
            return False
        sheet = read_sheet(source)
    except InvalidInputError:
        return False
    return len(sheet.clues) > 3 + 2 * len(sheet.missing_numbers)


def _is_pdf(source: Source) -> bool:
    return b"%PDF-" in source.content[:1024]


def _readings(source: Source) -> Iterator[list[Line]]:
    if _is_pdf(source):
        from gridwork.formats.pasted.pdf_text import runs_in_pdf

        runs = runs_in_pdf(source.content)
        lines = [run.line for run in runs]
    else:
        if len(source.content) > 4 * _MAX_CHARACTERS or len(source.text) > _MAX_CHARACTERS:
            raise InvalidInputError(
                f"clues may have {_MAX_CHARACTERS:,} characters at most", reason="TOO_LARGE"
            )
        visible = _TERMINAL_COLOUR.sub("", source.text.translate(_INVISIBLE))
        texts = _restyled(_BULLET.sub("", visible)).split("\n")
        lines = [Line(number, 1, text.rstrip()) for number, text in enumerate(texts, 1)]
        runs = runs_in(lines)
    yield lines
    yield by_columns(runs, is_banded=False)
    yield by_columns(runs, is_banded=True)
    yield side_by_side(lines)


def _restyled(text: str) -> str:
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    for form, plain in _RESTYLED.items():
        changed, times = re.subn(form, plain, text, flags=re.MULTILINE)
        if 2 * times >= lines:
            return changed
    return text


def _sense(sheet: Sheet) -> tuple[int, int]:
    directions = {light.direction for light in sheet.clues}
    faults = sum(problem.reason == "REPEATED_NUMBER" for problem in sheet.problems)
    faults += sheet.disorder + min(len(sheet.missing_numbers), 5)
    return len(directions), len(sheet.clues) - 2 * faults
