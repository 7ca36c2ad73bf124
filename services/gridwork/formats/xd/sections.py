"""Splitting an xd file into its sections, by headings or by blank lines."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from gridwork.formats.source import Line, Source
from gridwork.formats.xd.markup import JOINER

_HEADING = re.compile(r"##(?<![^\n]##)[^\S\n]+(\w[^#\n]*)$", re.MULTILINE)
_HEADED = re.compile(
    r"^[^\S\n]*##[^\S\n]+(?:metadata|grid|clues)[^\S\n]*$", re.IGNORECASE | re.MULTILINE
)
_ANSWERED_CLUE = re.compile(r"^[^\S\n]*[A-Za-z]?\d{1,5}\.[^\S\n].*[^\S\n]~[^\S\n]*\S", re.MULTILINE)
_BARE_GRID = re.compile(
    r"\s*[\w-]+:.*\n(?:.+\n)*+\s*?[ \t]*([^\s:]{2,})[ \t]*\n\s*([^\s:]+)(?:[ \t]*$|\n)"
)
_CLUE_START = re.compile(r"[A-Za-z]?\d+(?:\.\s|\s+\^)")
_HEADER_START = re.compile(r"\w[\w -]+:")
_ORDER = ("metadata", "grid", "clues", "notes")


class Section(NamedTuple):
    # In lower case.
    name: str
    title: str
    start: int
    # Its lines, stripped and with the blank ones, and the number of each.
    texts: list[str]
    numbers: Sequence[int]
    # By a line's number, where its text starts; only if the caller wants positions.
    columns: Mapping[int, int]

    def filled(self) -> list[Line]:
        lines = zip(self.numbers, self.texts, strict=True)
        return [Line(number, self.columns.get(number, 1), text) for number, text in lines if text]

    def filled_texts(self) -> list[str]:
        """Far quicker than `filled`, for as long as no place needs naming."""
        return list(filter(None, self.texts))

    def text(self) -> str:
        return "\n".join(self.texts).strip()

    def followed_by(self, more: "Section") -> "Section":
        return self._replace(texts=self.texts + more.texts, numbers=[*self.numbers, *more.numbers])


def looks_like_xd(source: Source) -> bool:
    text = source.text
    if _HEADED.search(text):
        return bool(
            re.search(r"(?im)^[^\S\n]*##[^\S\n]+grid[^\S\n]*$", text) or _ANSWERED_CLUE.search(text)
        )
    if not re.match(r"\s*(?:<!--|\w[\w -]*:)", text):
        return False
    rows = _BARE_GRID.match(text[:100_000])
    return bool(_ANSWERED_CLUE.search(text) or (rows and len(rows[1]) == len(rows[2])))


def split_sections(source: Source) -> list[Section]:
    raw = source.text.split("\n")
    texts = list(map(str.strip, raw))
    numbers: Sequence[int] = range(1, len(raw) + 1)
    columns = {}
    if source.positions is not None:
        columns = {n: len(text) - len(text.lstrip()) + 1 for n, text in enumerate(raw, 1)}
    if "<" in source.text and "<!--" in source.text:
        numbers = _uncommented(source, texts)
        texts = [texts[number - 1] for number in numbers]
    whole = "\n".join(texts)
    titles, indexes, at, index = [], [], 0, 0
    for found in _HEADING.finditer(whole):
        index += whole.count("\n", at, at := found.start())
        titles.append(found[1])
        indexes.append(index)
    indexes.append(len(texts))
    sections = []
    if any(texts[: indexes[0]]):
        sections = [
            Section(name, name, numbers[first], texts[first:end], numbers[first:end], columns)
            for name, first, end in _implicit(texts[: indexes[0]])
        ]
        if any(title.lower() in ("metadata", "grid") for title in titles):
            # What comes before the headings is then no grid, and may be no metadata either.
            sections = [s for s in sections[:1] if all(map(_HEADER_START.match, s.filled_texts()))]
            if not sections:
                source.warn("the text before the first heading is passed over", 1)
    for title, (index, end) in zip(titles, pairwise(indexes), strict=True):
        own = slice(index + 1, end)
        sections.append(
            Section(title.lower(), title, numbers[index], texts[own], numbers[own], columns)
        )
    if source.positions is not None:
        for section in sections:
            last = section.filled()[-1:] or [Line(section.start, 1, raw[section.start - 1])]
            source.mark("section", section.name, section.start, 1, last[0].end, last[0].number)
    return sections


def _uncommented(source: Source, texts: list[str]) -> list[int]:
    """The numbers of the lines that are in no comment."""
    kept = []
    opened = 0
    for number, text in enumerate(texts, 1):
        if opened or text.startswith("<!--"):
            opened = 0 if text.endswith("-->") else opened or number
        else:
            kept.append(number)
    if opened:
        source.error("this comment is never closed with -->", opened)
    return kept


def _implicit(texts: list[str]) -> list[tuple[str, int, int]]:
    """Each section's name and bounds.

    The spec parts sections with two blank lines; people leave more or fewer, anywhere.
    """
    names: list[str] = []
    firsts: list[int] = []
    stage, blanks = -1, 2
    for index, text in enumerate(texts):
        if text:
            reached = _stage(text, stage, blanks, texts[firsts[-1]] if firsts else "")
            if reached != stage:
                stage = reached
                names.append(_ORDER[stage])
                firsts.append(index)
        blanks = 0 if text else blanks + 1
    return list(zip(names, firsts, [*firsts[1:], len(texts)], strict=True))


def _stage(text: str, stage: int, blanks: int, first: str) -> int:
    if stage <= 0:
        return 1 if blanks and " " not in text and not _HEADER_START.match(text) else 0
    if blanks >= 2 and text.startswith(JOINER):
        return 3
    if stage < 3 and _CLUE_START.match(text):
        return 2
    if stage == 1:
        is_row = " " not in text and (blanks < 2 or len(text) == len(first))
        return 1 if is_row or not blanks else 2 if " ~" in text or blanks < 2 else 3
    return 3 if blanks >= 2 and " ~" not in text else stage
