"""xd's markup: today's `{*braces*}`, and the older `*Markdown*` kind."""

import re
from collections.abc import Iterable

from gridwork.puzzle.colors import normal_color
from gridwork.puzzle.text import is_safe_url, rich_text, tidy, tidy_spans, unstyled_text
from gridwork.puzzle.validation import MAX_SPAN_DEPTH
from gridwork.v1.text_pb2 import Color, RichText, Span

# xd has no escapes, so an invisible word joiner breaks up text that would be taken as syntax.
JOINER = "\u2060"
IMAGE_BLOCK, IMAGE_SIZE = "xd:block", "xd:size"

_STYLES = {
    "/": Span.STYLE_ITALIC,
    "*": Span.STYLE_BOLD,
    "_": Span.STYLE_UNDERLINE,
    "-": Span.STYLE_STRIKE,
    "~": Span.STYLE_SUBSCRIPT,
    "^": Span.STYLE_SUPERSCRIPT,
    "=": Span.STYLE_SMALL_CAPS,
    "@": Span.STYLE_LINK,
    "!": Span.STYLE_IMAGE,
    "#": Span.STYLE_COLOR,
}
_SIGILS = {style: sigil for sigil, style in _STYLES.items()}
_IN_SPEC = "/*_-"
_SIGIL = r"[/*_\-~^=@!#]"
BRACES = re.compile(rf"\{{({_SIGIL})")
MARKDOWN = re.compile(
    r"""(?<![^\s("“])([*/~])(?=[\w"“'])((?:(?!\1)[^\n]){1,200})(?<=\S)\1(?![^\s.,;:!?)"”'’])"""
    r"|\[([^\[\]\n]{1,200})\]\((https?://[^\s()]{1,2000})\)"
)
_MARKDOWN_STYLES = {"*": Span.STYLE_BOLD, "/": Span.STYLE_ITALIC, "~": Span.STYLE_STRIKE}
# Text with none of these is read and written as it is.
SPECIAL = re.compile(rf"[{{}}\\*/~\[\n{JOINER}]")
_SYNTAX = re.compile(rf"(?<=\{{)(?={_SIGIL}|$)|(?:(?<={_SIGIL})|^)(?=\}})|(?<=\\)(?!_)")
LINE_BREAK = re.compile(rf"\\(?![_{JOINER}])")


def read_markup(text: str, *, markdown: bool) -> RichText:
    if not (SPECIAL.search(text) if markdown else "{" in text or "\\" in text or JOINER in text):
        return rich_text(tidy(text))
    return tidy_spans(_spans(LINE_BREAK.sub("\n", text), markdown, 1))


def _literal(text: str) -> Span:
    return Span(text=text.replace(JOINER, ""))


def _spans(text: str, markdown: bool, depth: int) -> list[Span]:
    if depth >= MAX_SPAN_DEPTH - 1:
        return [_literal(text)]
    if markdown:
        return _markdown_spans(text, depth)
    spans: list[Span] = []
    done = at = 0
    unclosed = set()
    while found := BRACES.search(text, at):
        sigil, at = found[1], found.end()
        end = -1 if sigil in unclosed else _closing(text, sigil, at)
        if end < 0:
            unclosed.add(sigil)
            continue
        spans += (_literal(text[done : found.start()]), _styled(sigil, text[at:end], depth))
        done = at = end + 2
    return [*spans, _literal(text[done:])]


def _closing(text: str, sigil: str, start: int) -> int:
    nested = 0
    for found in re.compile(rf"\{{\{sigil}|\{sigil}\}}").finditer(text, start):
        nested += 1 if found[0][0] == "{" else -1
        if nested < 0:
            return found.start()
    return -1


def _styled(sigil: str, inner: str, depth: int) -> Span:
    span = Span(style=_STYLES[sigil])
    if sigil == "!":
        if inner.startswith("!"):
            span.extensions[IMAGE_BLOCK] = "true"
        url, _, rest = inner.removeprefix("!").partition("|")
        description, _, size = rest.partition("|")
        if size := size.replace(" ", ""):
            span.extensions[IMAGE_SIZE] = size
        span.url, span.text = url.strip(), _literal(description).text.strip()
        return span if is_safe_url(span.url) else Span(text=span.text)
    if sigil == "@":
        words, bar, url = inner.rpartition("|")
        inner, span.url = words if bar else inner, url.strip()
        span = span if is_safe_url(span.url) else Span()
    elif sigil == "#":
        inner, light, dark = [*inner.rsplit("|", 2), "", ""][:3]
        light, dark = normal_color(light), normal_color(dark)
        color = Color(light=light, dark="" if dark == light else dark)
        span = Span(style=span.style, color=color) if light else Span()
    span.children.extend(_spans(inner, False, depth + 1))
    return span


def _markdown_spans(text: str, depth: int) -> list[Span]:
    spans: list[Span] = []
    done = 0
    for found in MARKDOWN.finditer(text):
        style = _MARKDOWN_STYLES[found[1]] if found[1] else Span.STYLE_LINK
        inner = _spans(found[2] or found[3], True, depth + 1)
        spans += (
            _literal(text[done : found.start()]),
            Span(style=style, url=found[4], children=inner),
        )
        done = found.end()
    return [*spans, _literal(text[done:])]


def literal_text(text: str) -> str:
    """Text that will be read back as it is, unless as Markdown. Its line breaks are left."""
    return _SYNTAX.sub(JOINER, text) if "{" in text or "}" in text or "\\" in text else text


def on_one_line(text: str) -> str:
    return text.replace("\n_", "\\ _").replace("\n", "\\")


def write_markup(spans: Iterable[Span], *, strict: bool) -> str:
    parts = []
    for span in spans:
        inner = literal_text(span.text) or write_markup(span.children, strict=strict)
        sigil = _SIGILS.get(span.style, "")
        if strict and sigil not in _IN_SPEC:
            inner, sigil = literal_text(unstyled_text([span])), ""
        elif sigil in ("@", "!") and not is_safe_url(span.url):
            sigil = ""
        elif sigil == "@":
            inner += f"|{_url(span)}"
        elif sigil == "!":
            size = re.sub(r"[^\w|%.]", "", span.extensions.get(IMAGE_SIZE, ""))
            fields = [_url(span), inner.replace("|", "/"), *filter(None, [size])]
            inner = "!" * (IMAGE_BLOCK in span.extensions) + "|".join(fields)
        elif sigil == "#":
            light = normal_color(span.color.light)
            inner += f"|{light}|{normal_color(span.color.dark) or light}"
        parts.append(f"{{{sigil}{inner}{sigil}}}" if sigil else inner)
    return "".join(parts)


def _url(span: Span) -> str:
    return re.sub(r"[|{}\\\x00-\x20]", lambda found: f"%{ord(found[0]):02X}", span.url)
