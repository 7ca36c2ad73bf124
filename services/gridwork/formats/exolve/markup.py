"""Exolve's text: HTML, with `~{definitions}~` and a closing enumeration."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from gridwork.formats import html_text
from gridwork.formats.source import Source
from gridwork.v1.text_pb2 import RichText, Span

_DEFINITION = re.compile(r"~\{(?:\{([^{}]*)\})?((?:(?!~\{).)*?)\}~")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_NUMERIC = re.compile(r"[1-9][0-9\-,.'’\s]*")
_IN_WORDS = re.compile(r"\s(?:wo?r?d?s?|le?t?t?e?r?s?)[^a-z]*$|^\s*\?\s*$", re.IGNORECASE)
_ABBREVIATED = re.compile(r"(?:ab?br?e?v?i?a?t?i?o?n?|acro?n?y?m?)[^a-z]*$", re.IGNORECASE)
_CLOSING_TAGS = re.compile(r"(?:\s*</[^<>]*>)*")
_THEN_SQUARE = re.compile(r" *\[")
# What Exolve, or the script that a puzzle is usually pasted into, would take as its own.
_SYNTAX = re.compile(r"#(?=\s|$)|~(?=\{|$)|(?:(?<=\})|^)~|[`\\]|\$(?=\{|$)|\[(?=\]|$)")


class Ending(NamedTuple):
    """A clue's or question's line, cut at its enumeration."""

    wording: str
    enumeration: str
    hidden: bool
    rest: str


def entity(character: str) -> str:
    return f"&#{ord(character)};"


def escape(text: str) -> str:
    return _SYNTAX.sub(lambda found: entity(found[0]), html_text.escape(text))


def _definition(span: Span, inner: str) -> str:
    name = html_text.class_of(span)
    if "~{" in inner:
        return inner
    inner = entity("{") + inner[1:] if inner.startswith("{") else inner
    return f"~{{{{{name}}}{inner}}}~" if name else f"~{{{inner}}}~"


def write_text(spans: Iterable[Span], *, in_clue: bool = False) -> str:
    return html_text.to_html(spans, escape, _definition if in_clue else None)


def write_words(text: str) -> str:
    return escape(text).replace("\n", "<br>")


def as_own_line(markup: str) -> str:
    """Text that starts a line must not look like a section, a clue or a hint."""
    if re.match(r"(?i)exolve-|hint:|concise:|---|[\[#\d]|[a-z]+\s*[\d\[]", markup):
        return entity(markup[0]) + markup[1:]
    return markup


def without_enumerations(markup: str) -> str:
    """The same text, in which Exolve finds no enumeration."""
    return _BRACKETED.sub(
        lambda found: entity("(") + found[0][1:] if _could_end(found[1]) else found[0], markup
    )


def _could_end(inner: str) -> bool:
    return any(p(inner[-100:]) for p in (_NUMERIC.fullmatch, _IN_WORDS.search, _ABBREVIATED.search))


def read_text(markup: str, source: Source | None = None, line: int = 0) -> RichText:
    def as_element(found: re.Match[str]) -> str:
        name = (found[1] or "").strip().replace('"', "")
        return f'<dfn class="{name}">{found[2]}</dfn>'

    return html_text.from_html(_DEFINITION.sub(as_element, markup), source, line)


def _enumeration(line: str) -> re.Match[str] | None:
    """The last one, with numbers before words, unless an earlier one has `[` after it."""
    candidates = list(_BRACKETED.finditer(line))
    numeric = [found for found in candidates if _NUMERIC.fullmatch(found[1])]
    after = numeric[-1].end() if numeric else 0
    later = [found for found in candidates if found.start() >= after]
    ordered = numeric + [found for found in later if _IN_WORDS.search(found[1][-100:])]
    ordered = ordered or [found for found in later if _ABBREVIATED.search(found[1][-100:])][:1]
    closed = (found for found in ordered if _THEN_SQUARE.match(line, found.end()))
    return next(closed, ordered[-1] if ordered else None)


def cut_at_enumeration(line: str) -> Ending:
    found = _enumeration(line)
    marker = line.rfind("[]")
    if not found or 0 <= marker < found.start():
        cut = marker if marker >= 0 else len(line)
        return Ending(line[:cut].strip(), "", False, line[cut:].strip())
    before, inner, after = line[: found.start()], found[1].strip(), line[found.end() :]
    if after.startswith("*"):
        return Ending(
            before.strip(), "" if inner == "?" else inner, inner != "?", after[1:].strip()
        )
    tags = _CLOSING_TAGS.match(after)
    closing, rest = (tags[0], after[tags.end() :].strip()) if tags else ("", after)
    if _NUMERIC.fullmatch(inner):
        return Ending(before.strip() + closing, inner, False, rest)
    # Other formats have no place for "(two words)" but the wording.
    return Ending((before + found[0] + closing).strip(), "", False, rest)


def with_ending(wording: str, enumeration: str, hidden: bool, rest: str) -> str:
    """The line that `cut_at_enumeration` cuts into these parts."""
    enumeration = write_words(enumeration)
    ending = f" ({enumeration}){'*' * hidden}" if enumeration else ""
    rest = rest and f" {rest}"
    for safe_wording, safe_rest in (
        (wording, rest),
        (wording, without_enumerations(rest)),
        (without_enumerations(wording), without_enumerations(rest)),
    ):
        for marker in ("", " []" if enumeration else " (?)*"):
            line = f"{safe_wording}{ending}{marker}{safe_rest}".strip()
            cut = cut_at_enumeration(line)
            if cut[:2] == (safe_wording, enumeration):
                return line
    return line


_SVG_ELEMENTS = "circle|ellipse|line|path|polygon|polyline|rect|text|textPath|tspan|g"
_SVG_TAG = re.compile(rf"""</?(?:{_SVG_ELEMENTS})(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*/?>""")


def is_plain_svg(markup: str) -> bool:
    """Whether a cell's decorator or shape only draws."""
    return not (
        "<" in _SVG_TAG.sub("", markup)
        or re.search(r"(?i)\s(?:on\w+|href)=|url\s*\(|[`\\\n]|\$\{", markup)
    )
