"""From a file in any format to its puzzles."""

from collections.abc import Sequence
from pathlib import PurePath

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import NOT_TEXT
from gridwork.formats.format import Format
from gridwork.formats.json_text import refuse_if_cut
from gridwork.formats.placeholders import clear_placeholders, without_fillers
from gridwork.formats.registry import all_formats, format_named
from gridwork.formats.source import Problem, Source
from gridwork.formats.stray_html import handle_stray_html
from gridwork.formats.zips import unzipped
from gridwork.limits import MAX_DOCUMENT_BYTES, MIB
from gridwork.puzzle.validation import validate
from gridwork.v1.puzzle_pb2 import Document, Puzzle, PuzzleSource

NOT_A_PUZZLE = "NOT_A_PUZZLE"

# Other files have these too, so they are no sign of a puzzle.
_GENERAL_EXTENSIONS = {"", ".txt", ".json", ".xml", ".html", ".htm", ".pb"}
# macOS puts a `._a.puz` beside `a.puz`, in zips and on foreign disks.
_APPLE_DOUBLE = b"\0\5\26\7"


def puzzle_from(source: PuzzleSource) -> Puzzle:
    """The valid puzzle that a request holds or whose file it holds; the first, of several."""
    return puzzles_from(source)[1][0]


def puzzles_from(source: PuzzleSource) -> tuple[str, Sequence[Puzzle]]:
    """The name of the format that was read, if any was, and the puzzles, with no fillers."""
    if source.HasField("document"):
        name, puzzles = read_puzzles(source.document)
        return name, [*map(without_fillers, puzzles)]
    if not source.HasField("puzzle"):
        raise InvalidInputError("give a puzzle or a document", place="source", reason="NO_PUZZLE")
    validate(source.puzzle)
    return "", [without_fillers(source.puzzle)]


def read_puzzles(document: Document) -> tuple[str, Sequence[Puzzle]]:
    return read_file(document)[:2]


def read_file(document: Document) -> tuple[str, list[Puzzle], list[Problem]]:
    """The name of the file's format, its puzzles, and the reader's warnings."""
    source = Source.of(document)
    try:
        found = choose_format(source, document.format)
        puzzles = list(read_as(found, source))
        if found.has_plain_text:
            handle_stray_html(source, puzzles, is_html=document.html_in_text)
        if doubt := unzipped(source).doubt:
            source.warn(doubt, reason="GUESSED_ENCODING")
        return found.name, puzzles, list(dict.fromkeys(source.problems))
    except InvalidInputError as error:
        error.place = place_in(document.filename, error.place)
        raise


def place_in(filename: str, place: str) -> str:
    """`mini.xd:14:1`, or `mini.ipuz: solution[2]`."""
    if not filename or not place or place.startswith(filename):
        return place or filename
    return f"{filename}:{place}" if place[0].isdigit() else f"{filename}: {place}"


def check_file_size(size: int) -> None:
    if size > MAX_DOCUMENT_BYTES:
        limit = MAX_DOCUMENT_BYTES // MIB
        raise InvalidInputError(f"the file is larger than {limit} MiB", reason="TOO_LARGE")


def choose_format(source: Source, name: str = "") -> Format:
    """The format that is named, or else the one that the content shows."""
    check_file_size(len(source.content))
    # A zip may hold its files as they are, and a reader would take the first for the whole.
    unzipped(source)
    if name:
        return format_named(name)
    if source.content.startswith(_APPLE_DOUBLE):
        raise InvalidInputError("the file is macOS's notes on another file", reason=NOT_A_PUZZLE)
    for candidate in all_formats():
        try:
            if candidate.sniff and candidate.sniff(source):
                return candidate
        except InvalidInputError as error:
            if error.reason != NOT_TEXT:
                raise
    # A file that is named as a puzzle is a broken one: its reader can say how.
    extension = PurePath(source.filename).suffix.lower()
    if extension not in _GENERAL_EXTENSIONS:
        for candidate in all_formats():
            if candidate.read and extension in candidate.extensions:
                return candidate
    if extension == ".json":
        refuse_if_cut(source)
    cause = "is not a puzzle in any known format" if source.content.strip() else "is empty"
    raise InvalidInputError(f"the file {cause}", reason=NOT_A_PUZZLE)


def read_leniently(found: Format, source: Source) -> Sequence[Puzzle]:
    """The errors that the reader can go on from are left in `source.problems`."""
    assert found.read
    puzzles = found.read(source)
    for puzzle in puzzles:
        clear_placeholders(puzzle, source, found.fillers, keeps_letters=found.holds_scramble)
    return puzzles


def read_as(found: Format, source: Source) -> Sequence[Puzzle]:
    """Raises the file's first error. `source.problems` has all that the reader found."""
    if not found.read:
        raise InvalidInputError(f"{found.name} can be written but not read", reason="UNREADABLE")
    if not source.content:
        raise InvalidInputError("the file is empty", reason="EMPTY_FILE")
    puzzles: Sequence[Puzzle] = ()
    try:
        puzzles = read_leniently(found, source)
    except InvalidInputError:
        if not any(problem.is_error for problem in source.problems):
            raise
    for problem in sorted(source.problems, key=lambda problem: problem.line):
        if problem.is_error:
            raise InvalidInputError(problem.message, place=problem.place, reason=problem.reason)
    if not puzzles:
        raise InvalidInputError("the file holds no puzzle", reason="NO_PUZZLE")
    return puzzles
