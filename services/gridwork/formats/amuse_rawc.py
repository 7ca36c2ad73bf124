"""PuzzleMe's `rawc`: base64 that is cut into chunks, each of them reversed.

The chunks' lengths repeat after seven, and change from time to time, so they are searched for.
"""

import base64
import binascii
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, cycle, islice

from gridwork.errors import InvalidInputError

_KEY_LENGTH = 7
_CHUNKS = range(2, 21)
# How many repeats of the key a guess is tried on, and how many guesses are made.
_SAMPLES = 80
_MAX_GUESSES = 200_000
_NOT_TEXT = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\xc0\xc1\xf5-\xff]")


def _restored(text: str, key: Sequence[int]) -> str:
    parts, at = [], 0
    for length in cycle(key):
        if at >= len(text):
            break
        parts.append(text[at : at + length][::-1])
        at += length
    return "".join(parts)


def _reads_as_text(text: str, key: Sequence[int], period: int) -> bool:
    """Whether these first lengths give text, at each place where a key of this sum repeats."""
    known = sum(key)
    for start in range(0, min(len(text) - known - 2, _SAMPLES * period), period):
        ends = [start, *(start + end for end in accumulate(key))]
        piece = "".join(text[a : a + length][::-1] for a, length in zip(ends, key, strict=False))
        piece = piece[-start % 4 :]
        data = base64.b64decode(piece[: len(piece) // 4 * 4])
        if _NOT_TEXT.search(data) or (not start and data and not data.startswith(b"{")):
            return False
        if not data.isascii() and "\ufffd" in data.decode(errors="replace").strip("\ufffd"):
            return False
    return True


def _guesses(text: str, key: list[int], period: int) -> Iterator[list[int] | None]:
    """A key for each guess that holds to the end, and None for each other."""
    left = _KEY_LENGTH - len(key) - 1
    for length in _CHUNKS:
        longer = [*key, length]
        if not _CHUNKS[0] * left <= period - sum(longer) <= _CHUNKS[-1] * left:
            continue
        fits = _reads_as_text(text, longer, period)
        yield longer if fits and not left else None
        if fits and left:
            yield from _guesses(text, longer, period)


def _as_json_text(text: str) -> str:
    try:
        decoded = base64.b64decode(text + "==").decode()
    except (binascii.Error, UnicodeDecodeError):
        return ""
    return decoded if decoded.startswith("{") else ""


def candidate_texts(rawc: str) -> Iterator[str]:
    """What the text may decode to. The caller takes the first that parses."""
    text = re.sub(r"\s|\\", "", rawc)
    if not re.fullmatch(r"[A-Za-z0-9+/=]+", text):
        raise InvalidInputError("it is not base64", place="rawc", reason="SYNTAX")
    yield from filter(None, [_as_json_text(text)])
    sample = text.replace("=", "A")[: -_CHUNKS[-1] * _KEY_LENGTH] or "A"
    # Short chunks say too little to rule a guess out, so the likelier, longer keys go first.
    periods = sorted(
        range(_CHUNKS[0] * _KEY_LENGTH, _CHUNKS[-1] * _KEY_LENGTH + 1), key=lambda p: abs(p - 85)
    )
    guesses = (key for period in periods for key in _guesses(sample, [], period))
    keys = islice(filter(None, islice(guesses, _MAX_GUESSES)), 50)
    yield from filter(None, (_as_json_text(_restored(text, key)) for key in keys))
