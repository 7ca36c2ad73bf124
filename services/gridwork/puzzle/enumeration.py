"""Enumerations: the word lengths that follow a clue, such as (3,4-2)."""

import re

from gridwork.puzzle.text import is_plain, plain_text, tidy_spans
from gridwork.v1.crossword_pb2 import Clue

# Two digits at most, so that "Best Picture (1984)" keeps its year.
_LENGTHS = r"[1-9]\d?(?:[-,.'’ ]{1,3}[1-9]\d?)*"
_TRAILING = re.compile(rf"\(({_LENGTHS})\)", re.ASCII)
_NUMERIC = re.compile(r"[1-9][\d\-,.'’ ]*", re.ASCII)
_IN_WORDS = re.compile(r"\((\d{1,3})(?: ?l[etrs]*|, ?\w+ ?w[ords]*)\.?\)$", re.IGNORECASE)


def split_enumeration(text: str) -> tuple[str, str]:
    """`Listener (3)` as its wording and its enumeration, which may be empty."""
    start = text.rfind("(")
    if start == 0 or (start > 0 and text[start - 1] == " "):
        found = _TRAILING.fullmatch(text, start)
        if found:
            return text[:start].rstrip(), found[1]
    return text, ""


def take_enumeration(clue: Clue) -> None:
    """Moves an enumeration from the end of a clue's wording to its own field."""
    spans = clue.text.spans
    if clue.enumeration or not spans or not is_plain(spans[-1]):
        return
    wording, enumeration = split_enumeration(spans[-1].text)
    if enumeration:
        clue.enumeration = enumeration
        spans[-1].text = wording
        clue.text.CopyFrom(tidy_spans(spans))


def with_enumeration(wording: str, clue: Clue) -> str:
    """The clue as it is printed."""
    if not clue.enumeration or clue.enumeration_hidden:
        return wording
    return f"{wording} ({clue.enumeration})".lstrip()


def word_lengths(enumeration: str) -> list[int]:
    """Empty for an enumeration that is not all numbers."""
    if not _NUMERIC.fullmatch(enumeration):
        return []
    return [int(length[:9]) for length in re.findall(r"\d+", enumeration)]


def stated_length(clue: Clue) -> int:
    """How long the clue says that its answer is, as `(3,4)` or `(7, 2 words)`; else 0."""
    if lengths := word_lengths(clue.enumeration):
        return sum(lengths)
    ending = f"({clue.enumeration})" if clue.enumeration else plain_text(clue.text)[-40:]
    found = _IN_WORDS.search(ending)
    return int(found[1]) if found else 0
