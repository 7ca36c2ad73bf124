"""From a file of any supported kind to its words."""

from collections.abc import Iterator
from typing import NamedTuple

from gridwork.dictionary.sources.mythes import MyThes, looks_like_mythes
from gridwork.dictionary.sources.tables import read_rows
from gridwork.dictionary.sources.wordnet import looks_like_wordnet, wordnet_in_file
from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import decode_text
from gridwork.formats.reading import NOT_A_PUZZLE, check_file_size, choose_format, read_puzzles
from gridwork.formats.source import Source
from gridwork.formats.word_lists import Listing, read_kryss_dictionary
from gridwork.puzzle.clues import all_clues, clue_answer, clue_name
from gridwork.puzzle.text import plain_text
from gridwork.v1.puzzle_pb2 import Document

FORMATS = ("kryss", "list", "table", "mythes", "wordnet", "crossword")
_HEAD_CHARACTERS = 8000


class Listings(NamedTuple):
    listings: Iterator[Listing]
    curated: bool = True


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
    match document.format or _detect(content, document.filename):
        case "crossword":
            return Listings(
                _clues_and_answers(Document(content=content, filename=document.filename))
            )
        case "kryss":
            return Listings(read_kryss_dictionary(decode_text(content)))
        case "mythes":
            return Listings(MyThes(content).listings(), curated=False)
        case "wordnet":
            return Listings(wordnet_in_file(content).listings(), curated=False)
        case kind:
            text = decode_text(content)
            if "\0" in text:
                raise InvalidInputError("it is not text: save a spreadsheet as CSV or TSV first")
            return Listings(read_rows(text, is_list={"list": True, "table": False}.get(kind)))


def _detect(content: bytes, filename: str) -> str:
    if content.startswith(b"PK\3\4") and b"data.noun" in content:
        return "wordnet"
    try:
        choose_format(Source(content, filename))
    except InvalidInputError as error:
        if error.reason != NOT_A_PUZZLE:
            raise
    else:
        return "crossword"
    head = decode_text(content)[:_HEAD_CHARACTERS]
    if head.lstrip().startswith("{") or filename.lower().endswith(".json"):
        return "kryss"
    if head.lstrip().startswith("<"):
        raise InvalidInputError("it is XML or HTML, but no crossword that Gridwork reads")
    if looks_like_mythes(head):
        return "mythes"
    return "wordnet" if looks_like_wordnet(head) else "rows"


def _clues_and_answers(document: Document) -> Iterator[Listing]:
    for puzzle in read_puzzles(document)[1]:
        crossword = puzzle.crossword
        if not puzzle.HasField("crossword") or crossword.HasField("scramble"):
            yield Listing("", place="a puzzle that is scrambled, or no crossword")
            continue
        for clue_list, clue in all_clues(crossword):
            if keyword := plain_text(clue.text):
                answer = clue.answer or clue_answer(crossword, clue)
                yield Listing(answer, keyword, place=f"clue {clue_name(clue_list, clue)}")
