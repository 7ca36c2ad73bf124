"""Rich text: building it in its one normal form, and reading it as plain text."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from gridwork.v1.text_pb2 import RichText, Span

# A letter, and the marks that Unicode may compose with it.
_ACCENTED = re.compile(
    "(?s).[\u0300-\u036f\u0653-\u0655\u093c\u09be\u09d7\u0b3e\u0b56\u0b57\u0bbe\u0bd7\u0c56\u0cc2"
    "\u0cd5\u0cd6\u0d3e\u0d57\u0dca\u0dcf\u0ddf\u102e\u1161-\u1175\u11a8-\u11c2\u3099\u309a]{1,8}"
)
_SCHEME = re.compile(r"([a-z][a-z0-9+.-]*):")
_RAISED = dict(zip("0123456789+-=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True))


def rich_text(text: str) -> RichText:
    """Literal text, with no styles."""
    return RichText(spans=[Span(text=text)] if text else [])


def plain_text(text: RichText) -> str:
    """The words without their styles. A picture gives its description."""
    return spans_text(text.spans)


def spans_text(spans: Iterable[Span]) -> str:
    return "".join([span.text or spans_text(span.children) for span in spans])


def unstyled_text(spans: Iterable[Span]) -> str:
    """For a format with no styles: like `spans_text`, but 10² does not become 102."""
    parts = []
    for span in spans:
        text = span.text or unstyled_text(span.children)
        if span.style in (Span.STYLE_SUPERSCRIPT, Span.STYLE_SUBSCRIPT):
            sign, forms = (
                ("^", _RAISED) if span.style == Span.STYLE_SUPERSCRIPT else ("_", _LOWERED)
            )
            whole = all(character in forms for character in text)
            text = "".join(map(forms.__getitem__, text)) if whole else f"{sign}({text})"
        parts.append(text)
    return "".join(parts)


def all_spans(spans: Iterable[Span]) -> Iterator[Span]:
    for span in spans:
        yield span
        yield from all_spans(span.children)


def is_safe_url(url: str) -> bool:
    """Whether following or showing the URL runs no script."""
    # Browsers pass over spaces and control characters in a scheme.
    bare = re.sub(r"[\x00-\x20]", "", url[:200]).lower()
    scheme = _SCHEME.match(bare)
    if not scheme:
        return bool(bare) and (len(bare) > 20 or len(url) <= 200)
    return scheme[1] in ("http", "https", "mailto") or bool(
        re.match(r"data:image/(png|jpe?g|gif|webp)[;,]", bare)
    )


def composed(text: str) -> str:
    """The text with its accents composed. Unlike NFC, it changes no other character."""
    return text if unicodedata.is_normalized("NFC", text) else _ACCENTED.sub(_compose, text)


def _compose(found: re.Match[str]) -> str:
    letter = unicodedata.normalize("NFC", found[0])
    return letter if len(letter) == 1 else found[0]


def _tidy_lines(text: str) -> str:
    text = composed(text)
    if text.isprintable():
        return text
    # The dot keeps a last line that is empty.
    first, *lines = f"{text}.".splitlines()
    if not lines:
        return text
    return "\n".join([first.rstrip(), *map(str.strip, lines[:-1]), lines[-1][:-1].lstrip()])


def tidy(text: str) -> str:
    """Text in normal form: accents composed, LF line breaks, no space at the ends of a line."""
    return _tidy_lines(text).strip()


def one_line(text: str) -> str:
    return tidy(text).replace("\n", " ")


def capitals(letters: str) -> str:
    """A cell's text in upper case, less any letter that would become two, such as ß."""
    upper = letters.upper()
    if len(upper) == len(letters):
        return upper
    return "".join(c.upper() if len(c.upper()) == 1 else c for c in letters)


def is_plain(span: Span) -> bool:
    return not (span.style or span.extensions)


def tidy_spans(spans: Iterable[Span]) -> RichText:
    """Spans in normal form: no empty or needless span, and `tidy` text."""
    merged = _merged(spans)
    while _trim(merged, 0) | _trim(merged, -1):
        merged = _merged(merged)
    return RichText(spans=merged)


def _merged(spans: Iterable[Span]) -> list[Span]:
    merged: list[Span] = []
    run: list[str] = []

    def end_run() -> None:
        if text := _tidy_lines("".join(run)):
            merged.append(Span(text=text))
        run.clear()

    for span in _unwrapped(spans):
        if is_plain(span):
            run.append(span.text)
            continue
        inner = _merged(span.children or [Span(text=span.text)])
        if not inner and span.style != Span.STYLE_IMAGE:
            continue
        end_run()
        styled = Span(style=span.style, url=span.url, extensions=span.extensions)
        if span.color.ByteSize():
            styled.color.CopyFrom(span.color)
        if len(inner) == 1 and is_plain(inner[0]):
            styled.text = inner[0].text
        else:
            styled.children.extend(inner)
        merged.append(styled)
    end_run()
    return merged


def _unwrapped(spans: Iterable[Span]) -> Iterator[Span]:
    for span in spans:
        if span.children and is_plain(span):
            yield from _unwrapped(span.children)
        else:
            yield span


def _trim(spans: list[Span], end: int) -> bool:
    """Strips the white space at one end, and says whether there was any."""
    trimmed = False
    for leaf in list(all_spans(spans))[:: -1 if end else 1]:
        if leaf.children:
            continue
        text = leaf.text.rstrip() if end else leaf.text.lstrip()
        trimmed |= text != leaf.text
        leaf.text = text
        if text or leaf.style == Span.STYLE_IMAGE:
            break
    return trimmed
