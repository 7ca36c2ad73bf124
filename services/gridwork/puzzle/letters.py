"""Words as a grid holds them: a letter to a cell, with no case, spaces or punctuation."""

import re
import unicodedata
from collections.abc import Sequence

import regex

UNKNOWN = "."

_NOT_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]")
_NOT_IN_PATTERN = regex.compile(r"[^\p{L}\p{M}\p{N}.]")
_MARK = regex.compile(r"\p{M}")
_LETTER = regex.compile(r"\X")
_WILDCARDS = re.compile(r"[?_]")


def _fold_character(character: str) -> str:
    # Full case folding would make two letters of ß, and put a mark on the i of İ.
    folded = character.casefold()
    return folded if len(folded) == 1 else character.lower()[0]


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", text)
    folded = text.casefold()
    return folded if len(folded) == len(text) else "".join(map(_fold_character, text))


def fold_word(word: str) -> str:
    """`Ice-cream` and `ICE CREAM` are both `icecream`."""
    folded = _folded(word)
    return folded if folded.isalnum() else _NOT_LETTER.sub("", folded)


def split_letters(folded: str) -> Sequence[str]:
    """A letter may be several code points, as in Devanagari."""
    if folded.isalnum() or not _MARK.search(folded):
        return folded
    return _LETTER.findall(folded)


def letters_of(word: str) -> Sequence[str]:
    return split_letters(fold_word(word))


def pattern_letters(pattern: str) -> Sequence[str]:
    """The letters of `..ab.c.`, with UNKNOWN for each `.`, `?` or `_`."""
    return split_letters(_NOT_IN_PATTERN.sub("", _WILDCARDS.sub(UNKNOWN, _folded(pattern))))


def fits(letters: Sequence[str], pattern: Sequence[str]) -> bool:
    return len(letters) == len(pattern) and all(
        wanted in (UNKNOWN, letter) for letter, wanted in zip(letters, pattern, strict=True)
    )


def fold_keyword(keyword: str) -> str:
    """A keyword or clue, less its letter case and spare white space."""
    return " ".join(unicodedata.normalize("NFKC", keyword).casefold().split())
