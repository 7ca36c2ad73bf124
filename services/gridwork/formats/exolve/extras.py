"""The sections that only Exolve has, which are kept in the puzzle's extensions."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from gridwork.formats.exolve import markup
from gridwork.formats.exolve.sections import Section
from gridwork.formats.html_text import html_words
from gridwork.formats.json_text import compact, extension_value
from gridwork.formats.source import Source
from gridwork.puzzle.text import is_safe_url, one_line
from gridwork.v1.puzzle_pb2 import Puzzle

PREFIX = "exolve:"
OPTIONS, SCRIPT, VIEW = "exolve:options", "exolve:script", "exolve:3d"
NINA_CLASSES, LOWERCASE_OK = "exolve:classes", "exolve:lowercase-ok"
# Each lists cells, and is kept as an extension of each of them.
CELL_LISTS = (
    "force-hyphen-right",
    "force-hyphen-below",
    "force-bar-right",
    "force-bar-below",
    "no-rebus",
)

_VALUES = {
    "cell-size": re.compile(r"[\d.]+ [\d.]+"),
    "grid-spacing": re.compile(r"[\d.]+ [\d.]+"),
    "grid-bounds": re.compile(r"[\d.]+ [\d.]+"),
    "email": re.compile(r"[^<>\"`\\]+"),
    "submit": re.compile(r"[^<>\"`\\]+"),
}
_TEXTS = ("host", "maker")
_DRAWINGS = ("cell-decorator", "shaped-cell")
SECTIONS = (*_VALUES, *_TEXTS, *_DRAWINGS, "relabel")
SAFE_OPTION = re.compile(r"allow-chars:\S+|[^\s<>\"`\\]+")


def _is_valid(name: str, value: str) -> bool:
    return bool(_VALUES[name].fullmatch(value)) and (name != "submit" or is_safe_url(value))


def read_extras(source: Source, sections: Sequence[Section], puzzle: Puzzle) -> None:
    drawings: dict[str, list[str]] = {}
    labels: dict[str, str] = {}
    for section in sections:
        name, line = section.name, section.value
        if name in _VALUES:
            value = " ".join(line.text.split())
            if _is_valid(name, value):
                puzzle.extensions[PREFIX + name] = value
            else:
                source.warn(
                    f"exolve-{name}'s value is not valid, and is left out", line.number, line.column
                )
        elif name in _TEXTS and section.text():
            text = markup.read_text(section.text(), source, line.number)
            puzzle.extensions[PREFIX + name] = markup.write_text(text.spans)
        elif name in _DRAWINGS:
            is_plain = markup.is_plain_svg(line.text)
            drawings.setdefault(name, []).append(line.text if is_plain else "<g>")
            if not is_plain:
                source.warn(
                    "this does more than draw, and is left out",
                    line.number,
                    line.column,
                    "MARKUP_DROPPED",
                )
        elif name == "relabel":
            for relabel in section.lines:
                key, colon, text_html = relabel.text.partition(":")
                if colon and _is_label_name(key.strip()):
                    labels[key.strip()] = html_words(text_html, source, relabel.number)
                else:
                    source.error(
                        "a relabel line must be `name: text`", relabel.number, relabel.column
                    )
    for name, items in drawings.items():
        puzzle.extensions[PREFIX + name] = json.dumps(items, ensure_ascii=False)
    if labels:
        puzzle.extensions[PREFIX + "relabel"] = compact(labels)


def _is_label_name(name: str) -> bool:
    return bool(re.fullmatch(r"(?i)(?!exolve-)[\w.-]+", name))


def write_extras(extensions: Mapping[str, str]) -> Iterator[str]:
    for name in _VALUES:
        if _is_valid(name, value := one_line(extensions.get(PREFIX + name, ""))):
            yield f"exolve-{name}: {value}"
    for name in _TEXTS:
        if text := markup.write_text(markup.read_text(extensions.get(PREFIX + name, "")).spans):
            yield from (
                (f"exolve-host: {text}",)
                if name == "host"
                else ("exolve-maker:", f"  {markup.as_own_line(text)}")
            )
    for name in _DRAWINGS:
        items = extension_value(extensions.get(PREFIX + name, ""))
        for item in items if isinstance(items, list) else ():
            is_plain = isinstance(item, str) and markup.is_plain_svg(item)
            yield f"exolve-{name}: {one_line(item) if is_plain else '<g>'}"
    labels = extension_value(extensions.get(PREFIX + "relabel", ""))
    if isinstance(labels, dict):
        yield "exolve-relabel:"
        for key in filter(_is_label_name, labels):
            yield f"  {key}: {markup.write_words(str(labels[key]))}".replace('"', "&quot;")
