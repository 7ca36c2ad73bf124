"""Resource names, `COLLECTION/ID`, and the other texts that users choose as keys."""

import re

from gridwork.errors import InvalidInputError

_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,127}")
MAX_KEY_BYTES = 1024


def checked_id(text: str, field: str) -> str:
    if not _ID.fullmatch(text):
        raise InvalidInputError(
            f"{text[:140]!r} is not an id: use up to 128 letters, digits, '.', '_' and '-', "
            "and start with a letter or digit",
            place=field,
        )
    return text


def id_in(name: str, collection: str, field: str = "name") -> str:
    """The ID of `COLLECTION/ID`."""
    prefix, _, rest = name.partition("/")
    if prefix != collection or not rest:
        raise InvalidInputError(f"expected {collection}/ID, not {name[:140]!r}", place=field)
    return checked_id(rest, field)


def checked_key(text: str, field: str) -> str:
    """Free text that is going into an index. PostgreSQL can hold neither NUL nor a long key."""
    if "\0" in text or len(text.encode()) > MAX_KEY_BYTES:
        raise InvalidInputError(f"use at most {MAX_KEY_BYTES} bytes, and no NUL", place=field)
    return text
