"""Reading xd files."""

import re
from typing import NamedTuple

from gridwork.errors import InvalidInputError
from gridwork.formats.placeholders import UNKNOWN
from gridwork.formats.source import Line, Source
from gridwork.formats.xd.grid import (
    ReadGrid,
    add_grid,
    group_by_word,
    is_just_its_layout,
    read_grid,
)
from gridwork.formats.xd.markup import BRACES, LINE_BREAK, MARKDOWN, SPECIAL, read_markup
from gridwork.formats.xd.ordinary import may_be_markdown, read_ordinary_clues
from gridwork.formats.xd.sections import Section, split_sections
from gridwork.puzzle.enumeration import take_enumeration
from gridwork.puzzle.normal_form import clear_empty_parts, normalise
from gridwork.puzzle.ordinary import plain_clues
from gridwork.puzzle.text import capitals, tidy
from gridwork.puzzle.validation import MAX_CLUES
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import RichText

TEXT_FIELDS = (
    "title",
    "author",
    "editor",
    "publisher",
    "copyright",
    "date",
    "id",
    "language",
    "difficulty",
    "url",
)
RICH_FIELDS = ("explanation", "postscript")
# These say how to read the file, and nothing about the puzzle.
SYNTAX_HEADERS = (
    "rebus",
    "special",
    "splitcharacter",
    "cluegroup",
    "design",
    "block",
    "unknown",
    "markup",
)
PLACEHOLDERS = ("not set", "n/a")
SECTION_KEY = "xd:section:"
KNOWN_SECTIONS = ("metadata", "grid", "clues", "notes", "design", "start", "metapuzzle")
DIRECTIONS = {"A": pb.DIRECTION_ACROSS, "D": pb.DIRECTION_DOWN}

_CLUE = re.compile(r"([A-Za-z]?\d{1,5}|[A-Z]{2,3})(?:\.|\s+\^([^:]+):)(.*)", re.ASCII | re.DOTALL)
# Pasted text has tabs and no-break spaces around its tildes.
_ANSWERED = re.compile(r"(.*)\s~\s(.*)", re.DOTALL)


class _Clue(NamedTuple):
    # As `A1`.
    name: str
    text: str
    answer: str
    line: Line
    # The `^Key: value` lines.
    notes: list[tuple[str, str, Line]]


def read_xd(source: Source) -> list[Puzzle]:
    sections, headers = _sections_and_headers(source)
    ordinary = _read_ordinary(source, sections, headers)
    if ordinary and (parts := _parts(ordinary, sections, headers)):
        puzzle, crossword = parts
        puzzle.crossword.MergeFromString(crossword)
        return [puzzle]
    puzzle = Puzzle()
    if ordinary:
        add_grid(source, puzzle.crossword, ordinary[0], sections, headers)
        puzzle.crossword.MergeFromString(ordinary[1])
        _read_metadata(puzzle, headers, sections)
    else:
        clues = _clue_lines(source, sections["clues"]) if "clues" in sections else []
        if "grid" not in sections:
            raise InvalidInputError("there is no grid", place="1:1", reason="SYNTAX")
        grid = read_grid(source, sections, headers, {clue.name: clue.answer for clue in clues})
        is_decorated = add_grid(source, puzzle.crossword, grid, sections, headers)
        markdown = "markup" not in headers and not _is_recent(source.text)
        _read_metadata(puzzle, headers, sections)
        if _add_clues(source, puzzle, clues, grid, headers, markdown) or is_decorated:
            normalise(puzzle)
    clear_empty_parts(puzzle)
    return [puzzle]


def read_xd_apart(source: Source) -> tuple[Puzzle, bytes] | None:
    """`read_xd` less its last step, which is to parse the crossword's bytes."""
    try:
        sections, headers = _sections_and_headers(source)
        ordinary = _read_ordinary(source, sections, headers)
    except InvalidInputError:
        return None
    # A rebus may spell a filler, which only a whole puzzle is cleared of.
    if not ordinary or source.problems or UNKNOWN in ordinary[0].layout.odd.values():
        return None
    return _parts(ordinary, sections, headers)


def _parts(
    ordinary: tuple[ReadGrid, bytes], sections: dict[str, Section], headers: dict[str, str]
) -> tuple[Puzzle, bytes] | None:
    grid, clues = ordinary
    if "metapuzzle" in sections or not is_just_its_layout(grid, headers):
        return None
    rest = Puzzle()
    _read_metadata(rest, headers, sections)
    clear_empty_parts(rest)
    return rest, grid.layout.wire + clues


def _sections_and_headers(source: Source) -> tuple[dict[str, Section], dict[str, str]]:
    sections: dict[str, Section] = {}
    for section in split_sections(source):
        earlier = sections.get(section.name)
        sections[section.name] = earlier.followed_by(section) if earlier else section
    return sections, _headers(source, sections["metadata"]) if "metadata" in sections else {}


def _read_ordinary(
    source: Source, sections: dict[str, Section], headers: dict[str, str]
) -> tuple[ReadGrid, bytes] | None:
    """Most files need nothing from their clues to make sense of their grids."""
    if source.positions is not None or "grid" not in sections or "clues" not in sections:
        return None
    if "form" in headers or "cluegroup" in headers:
        return None
    if "rebus" in headers and re.search("[|&/]", headers["rebus"]):
        return None
    clues, rows = sections["clues"], sections["grid"].text()
    if "." in rows or "?" in rows or ("markup" not in headers and may_be_markdown(clues.text())):
        return None
    trial = Source(b"")
    grid = read_grid(trial, sections, headers, {})
    has_doubles = grid.rebuses and any(len(own.values) > 1 for own in grid.rebuses.values())
    if trial.problems or has_doubles or "start" in sections:
        return None
    wire = read_ordinary_clues(clues.filled_texts(), grid.layout)
    return None if wire is None else (grid, wire)


def _is_recent(text: str) -> bool:
    """Whether the file uses what came after the Markdown kind of markup had gone."""
    return "background-light" in text or "bar-top" in text or bool(BRACES.search(text))


def _headers(source: Source, section: Section) -> dict[str, str]:
    headers: dict[str, str] = {}
    for line in section.filled():
        key, colon, value = line.text.partition(":")
        key, value = key.strip().lower(), value.strip()
        if not (colon and key):
            source.error("a line of metadata must be `Key: value`", line.number, line.column)
            continue
        source.mark("metadata", key, line.number, line.column, line.end)
        if key in headers and value != headers[key]:
            if key != "rebus":
                source.warn(
                    f"{key} is given twice, so both values are kept", line.number, line.column
                )
            value = f"{headers[key]}{' ' if key == 'rebus' else '; '}{value}"
        if value and value.lower() not in PLACEHOLDERS:
            headers[key] = value
    return headers


def _words(value: str) -> str:
    """A header's or property's value, which has line breaks but no styles."""
    return tidy(LINE_BREAK.sub("\n", value).replace("\u2060", ""))


def _read_metadata(puzzle: Puzzle, headers: dict[str, str], sections: dict[str, Section]) -> None:
    metadata = puzzle.metadata
    notes = sections["notes"].text() if "notes" in sections else ""
    for key, value in headers.items():
        if key in TEXT_FIELDS:
            setattr(metadata, key, _words(value))
        elif key in RICH_FIELDS:
            getattr(metadata, key).CopyFrom(read_markup(value, markdown=False))
        elif key in ("description", "notes") and not notes:
            notes = value
        elif key == "credits":
            metadata.credits.extend(_words(value).split("\n"))
        elif key not in SYNTAX_HEADERS and (key, value.lower()) != ("form", "barred"):
            metadata.properties[key] = _words(value)
    if notes:
        metadata.preamble.CopyFrom(read_markup(notes, markdown=False))
    for name, section in sections.items():
        if name == "metapuzzle" and section.text():
            lines = section.text().split("\n")
            question = "\n".join(line for line in lines if not line.startswith(">"))
            answer = "\n".join(line[1:] for line in lines if line.startswith(">"))
            puzzle.crossword.questions.add(
                text=read_markup(question, markdown=False) if question.strip() else None,
                answer=_words(answer),
                metapuzzle=True,
            )
        elif name not in KNOWN_SECTIONS:
            puzzle.extensions[SECTION_KEY + section.title] = section.text().replace("\u2060", "")


def _clue_lines(source: Source, section: Section) -> list[_Clue]:
    clues: list[_Clue] = []
    by_name: dict[str, _Clue] = {}
    for line in section.filled():
        found = _CLUE.match(line.text)
        if not found:
            source.error("a clue must be written as `A1. Clue ~ ANSWER`", line.number, line.column)
            continue
        name, key, rest = found.groups()
        name = name.upper()
        if key is None:
            answered = _ANSWERED.fullmatch(f"{rest} ")
            text, answer = answered.groups() if answered else (rest, "")
            if not answered and not text.strip():
                source.error(f"{name} has neither a clue nor an answer", line.number, line.column)
            if name in by_name and (hint := re.fullmatch(r"(?s) *\^(\w+):(.*)", rest)):
                by_name[name].notes.append((hint[1].lower(), hint[2].strip(), line))
                continue
            by_name[name] = clue = _Clue(name, text.strip(), answer.strip(), line, [])
            clues.append(clue)
        elif name in by_name:
            by_name[name].notes.append((key.strip().lower(), rest.strip(), line))
        else:
            source.error(f"there is no clue {name} above this line", line.number, line.column)
    if len(clues) > MAX_CLUES:
        raise InvalidInputError(
            f"a crossword may have {MAX_CLUES:,} clues at most", reason="TOO_LARGE"
        )
    return clues


def _add_clues(
    source: Source,
    puzzle: Puzzle,
    clues: list[_Clue],
    grid: ReadGrid,
    headers: dict[str, str],
    markdown: bool,
) -> bool:
    """Returns whether any clue has more than plain words and its own light."""
    crossword = puzzle.crossword
    entries = {
        f"{'A' if way == pb.DIRECTION_ACROSS else 'D'}{number}": index
        for index, (number, way, _) in enumerate(grid.layout.lights)
    }
    titles = dict(
        re.findall(
            r"(?:^|[\s,])([A-Z])=(.*?)(?=(?<![\s,])[\s,]+[A-Z]=|$)", headers.get("cluegroup", "")
        )
    )
    groups: dict[str, list[_Clue]] = {}
    for clue in clues:
        groups.setdefault(clue.name[0] if clue.name[0] > "9" else "", []).append(clue)
    letters = grid.layout.spelled({"": "."})
    is_elaborate = False
    for list_index, (letter, group) in enumerate(groups.items()):
        title = _words(titles.get(letter, "" if letter in DIRECTIONS else letter))
        clue_list = crossword.clue_lists.add(direction=DIRECTIONS.get(letter), title=title or None)
        plain: dict[int, str] = {}
        for index, clue in enumerate(group):
            entry = entries.pop(clue.name, None)
            if source.positions is not None:
                for line in (clue.line, *(line for _, _, line in clue.notes)):
                    source.mark("clue", (list_index, index), line.number, line.column, line.end)
            if entry is not None and not clue.notes and _is_plain(clue.text, markdown):
                cells = grid.layout.lights[entry].cells
                if clue.answer == "".join(letters[cells.start : cells.stop : cells.step]):
                    plain[entry] = clue.text
                    continue
            is_elaborate = True
            clue_list.MergeFromString(plain_clues(grid.layout, [*plain], [*plain.values()]))
            plain.clear()
            own = [entry] if letter else [entries.pop(way + clue.name, None) for way in "AD"]
            added = clue_list.clues.add(
                label=clue.name[len(letter) :], entries=[e for e in own if e is not None]
            )
            in_grid = "".join(
                letters[i] for e in added.entries for i in grid.layout.lights[e].cells
            )
            _fill_clue(crossword, added, clue, in_grid, headers.get("splitcharacter", ""), markdown)
        clue_list.MergeFromString(plain_clues(grid.layout, [*plain], [*plain.values()]))
    if "*" in letters and is_elaborate:
        _read_starred_squares(crossword, grid)
    return is_elaborate or bool(titles)


def _is_plain(text: str, markdown: bool) -> bool:
    if not text.isprintable():
        return False
    if not SPECIAL.search(text):
        return True
    return not ("{" in text or "\\" in text or (markdown and MARKDOWN.search(text)))


def _fill_clue(
    crossword: pb.Crossword, clue: pb.Clue, written: _Clue, in_grid: str, split: str, markdown: bool
) -> None:
    def marked_up(text: str) -> RichText:
        return read_markup(text, markdown=markdown)

    clue.text.CopyFrom(marked_up(written.text))
    take_enumeration(clue, crossword)
    words = list(filter(None, written.answer.split(split))) if split else [written.answer]
    answer = _words("".join(words))
    # Dots or question marks stand for the letters that are not known.
    is_partial = "." in in_grid and answer.replace("?", ".") == in_grid.replace("?", ".")
    clue.answer = "" if is_partial or not answer.strip("?.") else answer
    if len(words) > 1 and not clue.enumeration:
        clue.enumeration = ",".join(str(len(word)) for word in words)
        clue.enumeration_hidden = True
    for key, value, _ in written.notes:
        if re.fullmatch(r"hint\d*", key):
            clue.hints.append(marked_up(value.removesuffix(f" ~ {written.answer}")))
        elif key == "annotation":
            clue.annotation.CopyFrom(marked_up(value))
        else:
            clue.properties[key] = _words(value)


def _read_starred_squares(crossword: pb.Crossword, grid: ReadGrid) -> None:
    """The older Schrödinger square: a `*` whose values are in its clues' `^alt` answers."""
    cells, letters = crossword.grid.cells, grid.layout.spelled({})
    squares: dict[int, list[str]] = {}
    for clue in (clue for clue_list in crossword.clue_lists for clue in clue_list.clues):
        keys = sorted(
            (k for k in clue.properties if re.fullmatch(r"alt\d*", k)), key=lambda k: (len(k), k)
        )
        path = grid.layout.lights[clue.entries[0]].cells if clue.entries else range(0)
        stars = [index for index in path if letters[index] == "*"]
        if not (keys and stars):
            continue
        readings = [
            _star_values(capitals(answer), [letters[index] for index in path])
            for answer in (clue.answer, *(clue.properties[key] for key in keys))
        ]
        if all(readings):
            for index, *values in zip(stars, *readings, strict=True):
                values = [grid.rebuses[v].values[0] if v in grid.rebuses else v for v in values]
                if len(values) > len(squares.get(index, ())):
                    squares[index] = values
            clue.answer = ""
            for key in keys:
                del clue.properties[key]
    for index, values in squares.items():
        cells[index].solution = values[0]
        cells[index].alternatives.extend(values[1:])
    group_by_word(cells, grid.layout.lights, set(squares))


def _star_values(answer: str, letters: list[str]) -> list[str]:
    """What the answer has in each starred cell; nothing if it does not fit."""
    spare = len(answer) - len("".join(letters))
    values: list[str] = []
    at = 0
    for letter in letters:
        length = len(letter) + (spare if letter == "*" and not values else 0)
        if letter == "*":
            values.append(answer[at : at + length])
        at += length
    return values if spare >= 0 else []
