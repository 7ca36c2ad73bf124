"""Reading .puz files."""

import re
from collections.abc import Callable, Sequence
from itertools import compress, count

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import check_encoding, decode_as, decode_field
from gridwork.formats.placeholders import UNKNOWN, marks_unknowns
from gridwork.formats.puz import layout
from gridwork.formats.puz.facts import FACTS_SECTION, read_facts
from gridwork.formats.puz.layout import HEADER, MAGIC, SECTION, Header
from gridwork.formats.source import Source
from gridwork.puzzle.assembly import hide_numbers
from gridwork.puzzle.memo import picked
from gridwork.puzzle.normal_form import clear_empty_parts
from gridwork.puzzle.ordinary import BLOCK, Layout, is_sketch, lay_out, with_clues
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
    for letter in layout.WINDOWS_1252
]
_Decoder = Callable[[bytes], str]
_NOT_ZERO = re.compile(rb"[^\0]")
_TIMER = re.compile(rb"(\d{1,9}),(\d)")
_PRINTABLE_ASCII = bytes(range(0x20, 0x7F))
_IS_CIRCLED = bytes(bool(flags & layout.CIRCLED) for flags in range(256))
_NOT_JUST_A_CIRCLE = re.compile(rb"[^\0\x80]")


def looks_like_puz(source: Source) -> bool:
    return source.content.find(MAGIC, 2, _MAX_JUNK) > 0


def _broken(message: str, offset: int) -> InvalidInputError:
    return InvalidInputError(message, place=f"byte {offset}", reason="SYNTAX")


def _decoder(source: Source) -> _Decoder:
    """Version 2 should be UTF-8, and the older ones Windows-1252, but apps put either in both."""
    encoding = source.encoding

    def decode(content: bytes) -> str:
        try:
            return composed(decode_as(content, encoding) if encoding else decode_field(content))
        except InvalidInputError as error:
            error.place = "its text"
            raise

    return decode


def _alphabet(encoding: str) -> Sequence[str | None]:
    """Each byte's letter. A grid has a byte to a cell, so only a code page changes them."""
    if not encoding:
        return _LETTERS
    check_encoding(encoding)
    upper = (capitals(bytes([byte]).decode(encoding, "ignore")) for byte in range(128, 256))
    return _LETTERS[:128] + [own or usual for own, usual in zip(upper, _LETTERS[128:], strict=True)]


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

    decode, alphabet = _decoder(source), _alphabet(source.encoding)
    letters, shorts = _letters(source, header, solution, sections, alphabet, decode)
    flags = sections.get(b"GEXT", b"")[:size]
    circles = tuple(compress(count(), flags.translate(_IS_CIRCLED)))
    laid_out = lay_out(header.width, letters, circles)
    is_locked = header.state == layout.SCRAMBLED
    if b"?" in solution and marks_unknowns(letters, laid_out.plan.runs.paths):
        laid_out = lay_out(header.width, ["" if x == UNKNOWN else x for x in letters], circles)
        is_locked = False
        source.warn("the solution's ? is read as a letter that is not given", reason="NO_SOLUTION")
    puzzle = Puzzle()
    puzzle.crossword.MergeFromString(laid_out.wire)
    for index, short in shorts.items():
        puzzle.crossword.grid.cells[index].short_solution = short

    title, author, copyright_notice, *clues, notes = _texts(strings, decode)
    metadata = puzzle.metadata
    metadata.title, metadata.author, metadata.copyright = title, author, copyright_notice
    if notes:
        metadata.preamble.CopyFrom(rich_text(notes))
    _add_clues(puzzle, laid_out, clues)

    if is_locked:
        puzzle.crossword.scramble.checksum = header.scramble_checksum
    if header.kind == layout.DIAGRAMLESS:
        hide_numbers(puzzle.crossword.grid)
    elif b":" in solution:
        for found in re.finditer(b":", solution):
            puzzle.crossword.grid.cells[found.start()].kind = Cell.KIND_VOID
    if fill.strip(b"-.:") or b"RUSR" in sections:
        # In a diagramless grid, the solver may write in a block.
        blocks = "" if header.kind == layout.DIAGRAMLESS else laid_out.sketch
        _read_fill(puzzle, blocks, fill, sections.get(b"RUSR", b""), alphabet, decode)
    if sections:
        _read_sections(puzzle, sections)
    clear_empty_parts(puzzle)
    return [puzzle]


def _letters(
    source: Source,
    header: Header,
    solution: bytes,
    sections: dict[bytes, bytes],
    alphabet: Sequence[str | None],
    decode: _Decoder,
) -> tuple[Sequence[str | None], dict[int, str]]:
    """As `lay_out` takes them; and the rebuses' short forms that are not the usual ones."""
    if header.state != layout.UNSOLVED and b"GRBS" not in sections:
        marks = solution.decode("latin-1")
        if BLOCK not in marks and is_sketch(sketch := marks.replace(".", BLOCK)):
            return sketch, {}
    letters = list(picked(alphabet, solution))
    if header.state == layout.UNSOLVED:
        letters = [letter and "" for letter in letters]
    shorts = _expand_rebuses(source, sections, letters, decode) if b"GRBS" in sections else {}
    return letters, shorts


def _texts(strings: list[bytes], decode: _Decoder) -> list[str]:
    """Tidy. Most are printable ASCII, which is the same in any encoding and needs only a strip."""
    whole = b"\0".join(strings)
    texts = whole.decode("latin-1").split("\0")
    if odd := list(compress(count(), whole.translate(None, _PRINTABLE_ASCII).split(b"\0"))):
        for at, text in zip(
            odd, decode(b"\0".join(picked(strings, odd))).split("\0"), strict=False
        ):
            texts[at] = tidy(text)
    return list(map(str.strip, texts))


def _clue_count(header: Header, solution: bytes) -> int:
    """A count that is beyond any grid of its size was written with its bytes swapped."""
    stated = header.clue_count
    return stated >> 8 if stated > len(solution) * 2 and not stated & 0xFF else stated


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
    source: Source, sections: dict[bytes, bytes], letters: list[str | None], decode: _Decoder
) -> dict[int, str]:
    """Returns the short forms that are not the usual ones."""
    pairs = re.findall(r"(\d{1,3}):([^;]*)", decode(sections.get(b"RTBL", b"")))
    table = {int(key) + 1: capitals(tidy(text)) for key, text in pairs}
    shorts = {}
    for found in _NOT_ZERO.finditer(sections[b"GRBS"][: len(letters)]):
        index, text = found.start(), table.get(found[0][0])
        short = letters[index]
        if not text:
            source.warn(f"the rebus table has no entry {found[0][0] - 1}")
        elif short:
            letters[index] = text
            if short not in (layout.grid_letter(text), layout.grid_letter(text, ascii_only=True)):
                shorts[index] = short
    return shorts


def _add_clues(puzzle: Puzzle, laid_out: Layout, clues: list[str]) -> None:
    lights = laid_out.plan.listed
    if len(clues) < len(lights):
        raise InvalidInputError(
            f"the grid needs {len(lights)} clues, but the file has {len(clues)}", reason="SYNTAX"
        )
    puzzle.crossword.MergeFromString(with_clues(laid_out, picked(clues, lights)))
    if spare := list(filter(None, clues[len(lights) :])):
        raise InvalidInputError(
            f"the grid needs {len(lights)} clues, but the file has {len(spare)} more,"
            " so which clue is whose cannot be told",
            reason="SYNTAX",
        )


def _read_fill(
    puzzle: Puzzle,
    sketch: str,
    fill: bytes,
    rebuses: bytes,
    alphabet: Sequence[str | None],
    decode: _Decoder,
) -> None:
    texts = [letter or "" for letter in picked(alphabet, fill.replace(b"-", b"."))]
    typed = rebuses.split(b"\0", len(fill))[: len(fill)]
    for index in compress(count(), typed):
        texts[index] = capitals(decode(typed[index]))
    for found in re.finditer(BLOCK, sketch):
        texts[found.start()] = ""
    if any(texts):
        puzzle.progress.cells.extend(texts)


def _read_sections(puzzle: Puzzle, sections: dict[bytes, bytes]) -> None:
    cells, progress = puzzle.crossword.grid.cells, puzzle.progress
    for found in _NOT_JUST_A_CIRCLE.finditer(sections.get(b"GEXT", b"")[: len(cells)]):
        index, flags = found.start(), found[0][0]
        if flags & layout.WAS_WRONG:
            cells[index].extensions[layout.WAS_WRONG_KEY] = "true"
        if flags & layout.PENCILLED:
            progress.pencilled_cells.append(index)
        if flags & layout.WRONG:
            progress.wrong_cells.append(index)
        if flags & layout.REVEALED:
            progress.revealed_cells.append(index)
    timer = _TIMER.fullmatch(sections.get(b"LTIM", b""))
    if timer and int(timer[1]):
        progress.elapsed_seconds, progress.timer_stopped = int(timer[1]), timer[2] != b"0"
    for name, data in sections.items():
        is_read = name == FACTS_SECTION and read_facts(data, puzzle.metadata)
        if not is_read and name not in _KNOWN_SECTIONS:
            puzzle.extensions[layout.SECTION_KEY + name.decode()] = data.hex()
