"""Reading .puz files."""

import re

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import WINDOWS_1252, decode_windows_1252
from gridwork.formats.puz import layout
from gridwork.formats.puz.facts import FACTS_SECTION, read_facts
from gridwork.formats.puz.layout import HEADER, MAGIC, SECTION, Header
from gridwork.formats.source import Source
from gridwork.puzzle.assembly import hide_numbers
from gridwork.puzzle.normal_form import clear_empty_parts
from gridwork.puzzle.ordinary import Layout, lay_out
from gridwork.puzzle.scramble import checksum
from gridwork.puzzle.text import capitals, composed, rich_text, tidy
from gridwork.puzzle.validation import check_size
from gridwork.v1.crossword_pb2 import Cell
from gridwork.v1.puzzle_pb2 import Puzzle

_MAX_JUNK = 4096
_MAX_SECTIONS = 64
_KNOWN_SECTIONS = (b"GRBS", b"RTBL", b"GEXT", b"LTIM", b"RUSR")
_LETTERS: list[str | None] = [
    None if letter in ".:" else "" if letter <= layout.UNKNOWN else capitals(letter)
    for letter in WINDOWS_1252
]
_NOT_ZERO = re.compile(rb"[^\0]")


def looks_like_puz(source: Source) -> bool:
    return source.content.find(MAGIC, 2, _MAX_JUNK) > 0


def _broken(message: str, offset: int) -> InvalidInputError:
    return InvalidInputError(message, place=f"byte {offset}", reason="SYNTAX")


def _decode(content: bytes) -> str:
    """UTF-8 turns up under any version, and other bytes are hardly ever valid as UTF-8."""
    try:
        return composed(content.decode())
    except UnicodeDecodeError:
        return decode_windows_1252(content)


def read_puz(source: Source) -> list[Puzzle]:
    content = source.content
    start = content.find(MAGIC, 2, _MAX_JUNK) - 2
    if start < 0:
        raise InvalidInputError("it is not a .puz file: ACROSS&DOWN is missing", reason="SYNTAX")
    if len(content) < start + HEADER.size:
        raise _broken("the file ends inside its header", len(content))
    header = Header._make(HEADER.unpack_from(content, start))
    check_size(header.width, header.height, f"byte {start + 44}")
    size, at = header.width * header.height, start + HEADER.size
    solution, fill = content[at : at + size], content[at + size : at + 2 * size]
    if len(fill) < size:
        raise _broken("the file ends inside its grid", len(content))
    strings, rest = _strings(content[at + 2 * size :], _clue_count(header, solution), len(content))
    _check_sums(source, header, solution + fill + layout.checked_text(header, strings))
    sections = _sections(source, rest) if rest else {}

    letters = list(map(_LETTERS.__getitem__, solution))
    if header.state == layout.UNSOLVED:
        letters = [letter and "" for letter in letters]
    shorts = _expand_rebuses(source, sections, letters) if b"GRBS" in sections else {}
    laid_out = lay_out(header.width, tuple(letters))
    puzzle = Puzzle()
    puzzle.crossword.MergeFromString(laid_out.wire)
    for index, short in shorts.items():
        puzzle.crossword.grid.cells[index].short_solution = short

    joined = _decode(b"\0".join(strings))
    clean = str.strip if joined.replace("\0", "").isprintable() else tidy
    title, author, copyright_notice, *clues, notes = map(clean, joined.split("\0"))
    metadata = puzzle.metadata
    metadata.title, metadata.author, metadata.copyright = title, author, copyright_notice
    if notes:
        metadata.preamble.CopyFrom(rich_text(notes))
    _add_clues(puzzle, laid_out, clues)

    if header.state == layout.SCRAMBLED:
        puzzle.crossword.scramble.checksum = header.scramble_checksum
    if header.kind == layout.DIAGRAMLESS:
        hide_numbers(puzzle.crossword.grid)
    elif b":" in solution:
        for found in re.finditer(b":", solution):
            puzzle.crossword.grid.cells[found.start()].kind = Cell.KIND_VOID
    if fill.strip(b"-.:") or b"RUSR" in sections:
        _read_fill(puzzle, fill, sections.get(b"RUSR", b""))
    _read_sections(puzzle, sections)
    clear_empty_parts(puzzle)
    return [puzzle]


def _clue_count(header: Header, solution: bytes) -> int:
    """A count that is beyond any grid of its size was written with its bytes swapped."""
    count = header.clue_count
    return count >> 8 if count > len(solution) * 2 and not count & 0xFF else count


def _strings(content: bytes, clue_count: int, end: int) -> tuple[list[bytes], bytes]:
    """(title, author, copyright, clues..., notes), and what follows them."""
    needed = clue_count + 3
    strings = content.split(b"\0", needed + 1)
    if len(strings) <= needed:
        found = max(0, len(strings) - 4)
        raise _broken(f"the file ends after {found} of its {clue_count} clues", end)
    rest = strings.pop() if len(strings) > needed + 1 else b""
    return strings, rest


def _check_sums(source: Source, header: Header, covered: bytes) -> None:
    # The other checksums cover the same bytes as this one does.
    if checksum(covered, layout.shape_checksum(header)) != header.file_checksum:
        source.warn("the checksum is wrong, so the file may be damaged", reason="BAD_CHECKSUM")


def _sections(source: Source, content: bytes) -> dict[bytes, bytes]:
    sections: dict[bytes, bytes] = {}
    at = 0
    while len(content) - at >= SECTION.size and len(sections) < _MAX_SECTIONS:
        name, length, total = SECTION.unpack_from(content, at)
        if not name.isalnum() or name in sections:
            break
        data = content[at + SECTION.size : at + SECTION.size + length]
        if len(data) < length:
            raise _broken(f"the file ends inside its {name.decode()} section", len(source.content))
        if checksum(data) != total:
            source.warn(f"the {name.decode()} section's checksum is wrong", reason="BAD_CHECKSUM")
        sections[name] = data
        at += SECTION.size + length + 1
    if stray := content[at:].strip(b"\0\x1a \r\n"):
        source.warn(f"{len(stray)} bytes at the end of the file are passed over")
    return sections


def _expand_rebuses(
    source: Source, sections: dict[bytes, bytes], letters: list[str | None]
) -> dict[int, str]:
    """Returns the short forms that are not the usual ones."""
    pairs = re.findall(r"(\d{1,3}):([^;]*)", _decode(sections.get(b"RTBL", b"")))
    table = {int(key) + 1: capitals(tidy(text)) for key, text in pairs}
    shorts = {}
    for found in _NOT_ZERO.finditer(sections[b"GRBS"][: len(letters)]):
        index, text = found.start(), table.get(found[0][0])
        short = letters[index]
        if not text:
            source.warn(f"the rebus table has no entry {found[0][0] - 1}")
        elif short:
            letters[index] = text
            if short != layout.grid_letter(text):
                shorts[index] = short
    return shorts


def _add_clues(puzzle: Puzzle, laid_out: Layout, clues: list[str]) -> None:
    lights = laid_out.lights
    if len(clues) < len(lights):
        raise InvalidInputError(
            f"the grid needs {len(lights)} clues, but the file has {len(clues)}", reason="SYNTAX"
        )
    for own in laid_out.lists:
        wire = own.clues(map(clues.__getitem__, own.entries))
        puzzle.crossword.clue_lists.add(direction=own.direction).MergeFromString(wire)
    if spare := list(filter(None, clues[len(lights) :])):
        raise InvalidInputError(
            f"the grid needs {len(lights)} clues, but the file has {len(spare)} more,"
            " so which clue is whose cannot be told",
            reason="SYNTAX",
        )


def _read_fill(puzzle: Puzzle, fill: bytes, rebuses: bytes) -> None:
    cells = puzzle.crossword.grid.cells
    texts = ["" if byte == ord("-") else _LETTERS[byte] or "" for byte in fill]
    for index, text in enumerate(rebuses.split(b"\0", len(fill))[: len(fill)]):
        texts[index] = capitals(_decode(text)) or texts[index]
    texts = [
        "" if cell.kind and not cell.diagramless else t
        for cell, t in zip(cells, texts, strict=True)
    ]
    if any(texts):
        puzzle.progress.cells.extend(texts)


def _read_sections(puzzle: Puzzle, sections: dict[bytes, bytes]) -> None:
    cells, progress = puzzle.crossword.grid.cells, puzzle.progress
    for found in _NOT_ZERO.finditer(sections.get(b"GEXT", b"")[: len(cells)]):
        index, flags = found.start(), found[0][0]
        cells[index].circled = bool(flags & layout.CIRCLED)
        if flags & layout.WAS_WRONG:
            cells[index].extensions[layout.WAS_WRONG_KEY] = "true"
        if flags & layout.PENCILLED:
            progress.pencilled_cells.append(index)
        if flags & layout.WRONG:
            progress.wrong_cells.append(index)
        if flags & layout.REVEALED:
            progress.revealed_cells.append(index)
    timer = re.fullmatch(rb"(\d{1,9}),(\d)", sections.get(b"LTIM", b""))
    if timer and int(timer[1]):
        progress.elapsed_seconds, progress.timer_stopped = int(timer[1]), timer[2] != b"0"
    for name, data in sections.items():
        is_read = name == FACTS_SECTION and read_facts(data, puzzle.metadata)
        if not is_read and name not in _KNOWN_SECTIONS:
            puzzle.extensions[layout.SECTION_KEY + name.decode()] = data.hex()
