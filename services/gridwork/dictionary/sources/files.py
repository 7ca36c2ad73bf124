"""From a file of any supported kind to its words."""

from collections.abc import Iterator
from typing import NamedTuple

from gridwork.dictionary.sources.mythes import MyThes, looks_like_mythes
from gridwork.dictionary.sources.wordnet import looks_like_wordnet, wordnet_in_file
from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import NOT_TEXT, Decoded, decode
from gridwork.formats.reading import NOT_A_PUZZLE, check_file_size, choose_format, puzzles_from
from gridwork.formats.source import Source
from gridwork.formats.word_lists import Listing, read_kryss_dictionary
from gridwork.formats.word_tables import read_rows
from gridwork.formats.zips import is_zip
from gridwork.puzzle.clues import all_clues, clue_answer, clue_name
from gridwork.puzzle.text import plain_text
from gridwork.v1.puzzle_pb2 import Document, PuzzleSource

FORMATS = ("kryss", "list", "table", "mythes", "wordnet", "crossword")
_HEAD_CHARACTERS = 8000
_NOT_TEXT = "it is not text: save a spreadsheet as CSV or TSV first. If it is text, give --encoding"


class Listings(NamedTuple):
    listings: Iterator[Listing]
    curated: bool = True
    warning: str = ""


def read_words(document: Document) -> Listings:
    """An error's place is a line or a path within the file."""
    content = document.content
    check_file_size(len(content))
    if not content.strip():
        raise InvalidInputError("the file is empty", reason=NOT_A_PUZZLE)
    if document.format and document.format not in FORMATS:
        raise InvalidInputError(
            f"there is no format {document.format!r}; the formats are {', '.join(FORMATS)}"
        )
    match kind := document.format or _detect(document):
        case "crossword":
            puzzle_file = Document(
                content=content, filename=document.filename, encoding=document.encoding
            )
            return Listings(_clues_and_answers(puzzle_file))
        case "mythes":
            return Listings(MyThes(content, document.encoding).listings(), curated=False)
        case "wordnet":
            return Listings(wordnet_in_file(content).listings(), curated=False)
    text, doubt = _decoded(document)
    if kind == "kryss":
        return Listings(read_kryss_dictionary(text), warning=doubt)
    is_list = {"list": True, "table": False}.get(kind)
    return Listings(read_rows(text, is_list=is_list), warning=doubt)


def _decoded(document: Document) -> Decoded:
    try:
        decoded = decode(document.content, document.encoding)
    except InvalidInputError as error:
        if error.reason != NOT_TEXT:
            raise
        raise InvalidInputError(_NOT_TEXT) from None
    if "\0" in decoded.text:
        raise InvalidInputError(_NOT_TEXT)
    return decoded


def _detect(document: Document) -> str:
    if is_zip(document.content) and b"data.noun" in document.content:
        return "wordnet"
    try:
        choose_format(Source.of(document))
    except InvalidInputError as error:
        if error.reason != NOT_A_PUZZLE:
            raise
    else:
        return "crossword"
    head = _decoded(document).text[:_HEAD_CHARACTERS]
    if head.lstrip().startswith("{") or document.filename.lower().endswith(".json"):
        return "kryss"
    if head.lstrip().startswith("<"):
        raise InvalidInputError("it is XML or HTML, but no crossword that Gridwork reads")
    if looks_like_mythes(head):
        return "mythes"
    return "wordnet" if looks_like_wordnet(head) else "rows"


def _clues_and_answers(document: Document) -> Iterator[Listing]:
    for puzzle in puzzles_from(PuzzleSource(document=document))[1]:
        crossword = puzzle.crossword
        if not puzzle.HasField("crossword") or crossword.HasField("scramble"):
            yield Listing("", place="a puzzle that is scrambled, or no crossword")
            continue
        for clue_list, clue in all_clues(crossword):
            if keyword := plain_text(clue.text):
                answer = clue.answer or clue_answer(crossword, clue)
                place, about = f"clue {clue_name(clue_list, clue)}", puzzle.metadata
                yield Listing(answer, keyword, place=place, title=about.title, date=about.date)
