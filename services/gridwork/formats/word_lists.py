"""What every source of words yields, and kryss's `dict.json`."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridwork.errors import InvalidInputError

DEFAULT_SCORE = 50
# kryss puts this in the keyword of a clue that could not be read.
UNREAD_CLUE = "xxxx"


class Listing(NamedTuple):
    """A word, under a keyword or none."""

    word: str
    keyword: str = ""
    score: int = DEFAULT_SCORE
    # Where its file has it: a line's number, or a path.
    place: str = ""
    # Of the puzzle that had it.
    title: str = ""
    date: str = ""
    # Why a row that has no word is passed over, if it seemed to have one.
    reason: str = ""


def read_kryss_dictionary(text: str) -> Iterator[Listing]:
    """Reads `{"words": {KEYWORD: {LENGTH: [WORD, ...]}}}`."""
    try:
        document = json.loads(text, object_pairs_hook=_merged)
    except json.JSONDecodeError as error:
        raise InvalidInputError(
            f"it is not valid JSON: {error.msg}", place=f"{error.lineno}:{error.colno}"
        ) from None
    except (RecursionError, ValueError):
        raise InvalidInputError("its JSON is too deeply nested, or a number too long") from None
    keywords = document.get("words") if isinstance(document, dict) else None
    if not isinstance(keywords, dict):
        raise InvalidInputError('expected {"words": {KEYWORD: {LENGTH: [WORD, ...]}}}')
    for keyword, by_length in keywords.items():
        place = f"words[{json.dumps(keyword[:80])}]"
        if not isinstance(by_length, dict):
            raise InvalidInputError("expected {LENGTH: [WORD, ...]}", place=place)
        for words in by_length.values():
            if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
                raise InvalidInputError("expected a list of words for each length", place=place)
            if not _is_unicode("".join([keyword, *words])):
                raise InvalidInputError("it has half of a UTF-16 surrogate pair", place=place)
            yield from (Listing(word, keyword, place=place) for word in words)


def _merged(pairs: Iterable[tuple[str, Any]], into: dict[str, Any] | None = None) -> dict[str, Any]:
    """A file that was edited by hand may repeat a key, and `json` would keep only the last."""
    merged = {} if into is None else into
    for key, value in pairs:
        earlier = merged.setdefault(key, value)
        if earlier is value:
            continue
        if isinstance(earlier, dict) and isinstance(value, dict):
            _merged(value.items(), earlier)
        elif isinstance(earlier, list) and isinstance(value, list):
            earlier.extend(value)
        else:
            # Nothing may be null, so the reader refuses it and names its place.
            merged[key] = None
    return merged


def _is_unicode(text: str) -> bool:
    try:
        text.encode()
    except UnicodeEncodeError:
        return False
    return True


def write_kryss_dictionary(listings: Iterable[Listing]) -> bytes:
    keywords: dict[str, dict[str, list[str]]] = {}
    for listing in listings:
        # kryss counts a word's characters, punctuation included.
        by_length = keywords.setdefault(listing.keyword, {})
        by_length.setdefault(str(len(listing.word)), []).append(listing.word)
    return (json.dumps({"words": keywords}, ensure_ascii=False, indent=1) + "\n").encode()
