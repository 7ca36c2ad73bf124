"""A MyThes thesaurus: its encoding, then `HEADWORD|n` and n lines of `PART|WORD|WORD...`."""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import decode_text
from gridwork.formats.word_lists import Listing
from gridwork.puzzle.letters import fold_keyword
from gridwork.puzzle.text import composed

_START = re.compile(r"\s*([\w-]{3,20})[ \t]*\n\s*[^|\n]*\|\d+[ \t]*\n")
_HEADWORD = re.compile(r"^([^|\n]*)\|(\d{1,4})[ \t]*$", re.MULTILINE)
_NOTE = re.compile(r"\s*\([^)]*\)")
_SYNONYM_SCORE = 40
_RELATED_SCORE = 30


def looks_like_mythes(head: str) -> bool:
    return _START.match(head) is not None


class MyThes:
    def __init__(self, content: bytes) -> None:
        self._text = _decoded(content)
        if not looks_like_mythes(self._text[:1000]):
            raise InvalidInputError("expected an encoding's name, then HEADWORD|COUNT", place="1")

    def listings(self) -> Iterator[Listing]:
        for headword in _HEADWORD.finditer(self._text):
            yield from self._meanings(headword.start())

    def look_up(self, keyword: str) -> Iterator[Listing]:
        for start in self._starts.get(keyword, ()):
            yield from self._meanings(start)

    @cached_property
    def _starts(self) -> dict[str, list[int]]:
        starts: dict[str, list[int]] = {}
        for headword in _HEADWORD.finditer(self._text):
            starts.setdefault(fold_keyword(_bare(headword[1])), []).append(headword.start())
        return starts

    def _meanings(self, start: int) -> Iterator[Listing]:
        headword = _HEADWORD.match(self._text, start)
        assert headword is not None
        following = _HEADWORD.search(self._text, headword.end())
        block = self._text[headword.end() : following.start() if following else None]
        keyword = _bare(headword[1])
        for meaning in block.split("\n") if keyword else ():
            for term in meaning.split("|")[1:]:
                word = _bare(term)
                if word and word != keyword and "(antonym)" not in term:
                    related = term.rstrip().endswith(" term)")
                    yield Listing(word, keyword, _RELATED_SCORE if related else _SYNONYM_SCORE)


def _bare(term: str) -> str:
    return (_NOTE.sub("", term) if "(" in term else term).strip()


def _decoded(content: bytes) -> str:
    """By the encoding on its first line, unless an editor has saved it again as Unicode."""
    try:
        content.decode()
    except UnicodeDecodeError:
        try:
            encoding = codecs.lookup(content[:40].split()[0].decode()).name
            return composed(content.decode(encoding)).replace("\r\n", "\n")
        except (LookupError, ValueError):
            pass
    return decode_text(content)
