"""Across Lite's text format, versions 1 and 2."""

import re
from typing import NamedTuple

from gridwork.errors import InvalidInputError
from gridwork.formats.fitting import (
    fit_clues,
    is_marked,
    plain_notes,
    printed_clue,
    set_rebus,
    short_letter,
)
from gridwork.formats.format import Format
from gridwork.formats.placeholders import ACROSS_LITE_FILLERS
from gridwork.formats.source import Source
from gridwork.puzzle.assembly import Assembly, blank_puzzle, hide_numbers
from gridwork.puzzle.numbering import find_lights
from gridwork.puzzle.text import capitals, one_line, rich_text
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle

_HEADER = re.compile(r"\s*<ACROSS PUZZLE(?: V2)?>", re.IGNORECASE)
_TAG = re.compile(r"<(TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>", re.IGNORECASE)
_FIELDS = ("title", "author", "copyright")
_LISTS = {"across": pb.DIRECTION_ACROSS, "down": pb.DIRECTION_DOWN}
_REBUS_MARKERS = "1234567890@#$%&+?"
_UNKNOWN = "-"
# The format has no escapes. This invisible character keeps a line from being a tag, or blank.
_JOINER = "\u2060"


class _Section(NamedTuple):
    start: int
    lines: list[tuple[int, str]]

    def filled(self) -> list[tuple[int, str]]:
        return [(number, text.replace(_JOINER, "")) for number, text in self.lines if text]


def _looks_like_across_text(source: Source) -> bool:
    return bool(_HEADER.match(source.text))


def _sections(source: Source) -> dict[str, _Section]:
    sections: dict[str, _Section] = {}
    current = _Section(1, [])
    for number, line in enumerate(map(str.strip, source.text.split("\n")), 1):
        # The notepad runs to the end of the file, whatever it holds.
        if (tag := _TAG.fullmatch(line)) and not {"notepad", "down"} <= sections.keys():
            current = sections.setdefault(tag[1].lower(), _Section(number, []))
        else:
            current.lines.append((number, line))
    for name in ("size", "grid"):
        if name not in sections:
            raise InvalidInputError(f"<{name.upper()}> is missing", place="1:1", reason="SYNTAX")
    return sections


def _read_across_text(source: Source) -> list[Puzzle]:
    sections = _sections(source)
    nothing = _Section(1, [])
    place = f"{sections['size'].start + 1}:1"
    size = re.fullmatch(
        r"([0-9]{1,9}) *[xX×] *([0-9]{1,9})", "".join(t for _, t in sections["size"].lines)
    )
    if not size:
        raise InvalidInputError(
            "the size must be COLUMNSxROWS, such as 15x15", place=place, reason="SYNTAX"
        )
    puzzle = blank_puzzle(int(size[1]), int(size[2]), place)
    for name in _FIELDS:
        setattr(
            puzzle.metadata,
            name,
            " ".join(text for _, text in sections.get(name, nothing).filled()),
        )
    notes = "\n".join(text for _, text in sections.get("notepad", nothing).lines)
    puzzle.metadata.preamble.CopyFrom(rich_text(notes.replace(_JOINER, "")))
    grid = puzzle.crossword.grid
    marks = _read_grid(source, sections["grid"], sections.get("rebus", nothing), grid)

    assembly = Assembly(puzzle)
    lights = assembly.number_grid()
    for name, direction in _LISTS.items():
        section, clue_list = sections.get(name, nothing), assembly.add_list(direction)
        paths = [path for path in lights.paths if path.direction == direction]
        clues = section.filled()
        # A blank line is an empty clue only where the count needs it to be.
        if len(clues) < len(paths) <= len(section.lines) and not any(
            t for _, t in section.lines[len(paths) :]
        ):
            clues = section.lines[: len(paths)]
        if len(clues) != len(paths):
            source.error(
                f"the grid needs {len(paths)} {name} clues, but there are {len(clues)}",
                section.start,
            )
        for path, (_, text) in zip(paths, clues, strict=False):
            assembly.add_clue(clue_list, path.label, rich_text(text), [path])
    if ":" in marks:
        hide_numbers(grid)
    return [assembly.finish(lights)]


def _read_grid(source: Source, section: _Section, rebus: _Section, grid: pb.Grid) -> str:
    rebuses, has_circles = {}, False
    for number, line in rebus.filled():
        if found := re.fullmatch(r"(.):(.+):(.)", line):
            rebuses[found[1]] = capitals(found[2]), capitals(found[3])
        elif re.fullmatch(r"(?:\w+; *)+", line):
            has_circles |= "MARK;" in line.upper()
        else:
            source.error("a rebus must be written as `marker:TEXT:letter`", number)
    rows = section.filled()
    if len(rows) != grid.height:
        source.error(
            f"the grid has {len(rows)} rows, but the size says {grid.height}", section.start
        )
    for number, row in rows:
        if len(row) != grid.width:
            source.error(f"this row has {len(row)} cells, but the size says {grid.width}", number)
    marks = "".join(row[: grid.width].ljust(grid.width) for _, row in rows)
    for cell, mark in zip(grid.cells, marks, strict=False):
        cell.circled = has_circles and mark.islower() and capitals(mark) != mark
        if mark in ".:":
            cell.kind = pb.Cell.KIND_BLOCK
        elif mark in rebuses:
            text, short = rebuses[mark]
            set_rebus(cell, text, "" if short == _stand_in(text) else short)
        elif mark != _UNKNOWN:
            cell.solution = mark.strip()
    return marks


def _stand_in(text: str) -> str:
    return text[0] if text[0].isalnum() else "X"


def _line(text: str) -> str:
    return _JOINER + text if _TAG.fullmatch(text) or _HEADER.match(text) else text


def _write_across_text(puzzle: Puzzle) -> bytes:
    grid = puzzle.crossword.grid
    cells = list(grid.cells)
    is_light = [cell.kind in (pb.Cell.KIND_UNSPECIFIED, pb.Cell.KIND_CLUE) for cell in cells]
    block = ":" if all(cell.diagramless for cell in cells) else "."
    used = {cell.solution for cell in cells}
    circled = {cell.solution.lower() for cell in cells if is_marked(cell)}
    free = {
        False: [mark for mark in _REBUS_MARKERS if mark not in used],
        True: [mark for mark in "zyxwvutsrqponmlkjihgfedcba" if mark not in circled],
    }
    rebuses: dict[tuple[str, str, bool], str] = {}

    def mark_of(cell: pb.Cell) -> str:
        text, is_circled = one_line(cell.solution), is_marked(cell)
        if not text:
            return _UNKNOWN
        is_letter = (
            len(text) == 1 and not cell.short_solution and text not in ".:-<" and text.isprintable()
        )
        if is_letter and (not is_circled or (len(text.lower()) == 1 and text.lower() != text)):
            return text.lower() if is_circled else text
        key = text, _stand_in(short_letter(cell)), is_circled
        if key not in rebuses and free[is_circled]:
            rebuses[key] = free[is_circled].pop(0)
        return rebuses.get(key, key[1])

    marks = "".join(
        mark_of(cell) if light else block for cell, light in zip(cells, is_light, strict=True)
    )
    lights = find_lights(grid.width, is_light)
    fitted = fit_clues(puzzle.crossword, lights)
    flags = ["MARK;"] * any(is_marked(cell) for cell in cells)
    sections = {
        **{name: [one_line(getattr(puzzle.metadata, name))] for name in _FIELDS},
        "size": [f"{grid.width}x{grid.height}"],
        "grid": [marks[at : at + grid.width] for at in range(0, len(marks), grid.width)],
        "rebus": flags + [f"{mark}:{text}:{short}" for (text, short, _), mark in rebuses.items()],
    }
    for name, direction in _LISTS.items():
        own = (
            clue
            for light, clue in zip(lights, fitted.clues, strict=True)
            if light.direction == direction
        )
        sections[name] = [one_line(printed_clue(clue)) or _JOINER for clue in own]
    lines = ["<ACROSS PUZZLE V2>" if sections["rebus"] else "<ACROSS PUZZLE>"]
    for name, texts in sections.items():
        if texts or name != "rebus":
            lines += [f"<{name.upper()}>", *(f"\t{_line(text)}" for text in texts)]
    if notes := plain_notes(puzzle, fitted):
        lines += ["<NOTEPAD>", *map(_line, notes.split("\n"))]
    return "\n".join([*lines, ""]).encode()


ACROSS_TEXT = Format(
    name="across-text",
    title="Across Lite text",
    extensions=(".txt",),
    fillers=ACROSS_LITE_FILLERS,
    has_plain_text=True,
    sniff=_looks_like_across_text,
    read=_read_across_text,
    write=_write_across_text,
)
