"""From bytes to text. The libraries are slow to import, so each waits until it is needed."""

from typing import NamedTuple

from gridwork.errors import InvalidInputError
from gridwork.puzzle.text import composed

NOT_TEXT = "NOT_TEXT"

# Editors save a file again as Unicode, and leave the name of its old encoding in it.
_UNICODE: tuple[str, ...] = ("ascii", "utf-8", "utf-8-sig")
_UNICODE += tuple(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-be", "-le"))
# The one code page that is tried unasked. With more, a short Western list may be read as Cyrillic.
_CODE_PAGE = "cp1252"
_DOUBT = "it is not UTF-8, so it is read as {}; if that is wrong, give --encoding"


class Decoded(NamedTuple):
    # Lines end in LF, and accents are composed.
    text: str
    # What the user should be told, if the encoding is a guess.
    doubt: str = ""


def decode(content: bytes, encoding: str = "", *, stated: str = "") -> Decoded:
    """`encoding` is the user's word, and `stated` is the file's own."""
    guess = ""
    if not encoding:
        encoding, guess = _detected(content, stated)
    text = decode_as(content, encoding)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(composed(text.lstrip("\ufeff")), guess and _DOUBT.format(guess))


def decode_text(content: bytes, encoding: str = "") -> str:
    return decode(content, encoding).text


def _detected(content: bytes, stated: str) -> tuple[str, str]:
    """The encoding; and its name for people, if it is a guess."""
    import chardet
    from chardet.registry import lookup_encoding

    # As in a browser, Latin-1 stands for Windows-1252.
    own = lookup_encoding(stated) if stated else None
    page = _CODE_PAGE if own in (None, "iso8859-1", *_UNICODE) else str(own)
    found = chardet.detect(
        # It takes a word list that starts with BM, MZ or OTTO for a picture, program or font.
        b"\n\n" * content[:2].isalnum() + content,
        max_bytes=len(content) + 3,
        include_encodings=[*_UNICODE, page],
        no_match_encoding="utf-8",
        compat_names=False,
    )["encoding"]
    if found is None:
        cause = "it does not look like text; if it is, give --encoding"
        raise InvalidInputError(cause, reason=NOT_TEXT)
    # With no byte-order mark, one stray NUL makes a short file look like these.
    if found.endswith(("-be", "-le")):
        return found, found.upper()
    # It names a code page for ASCII with a form feed too, which reads the same in either.
    is_guess = found == page and own in (None, *_UNICODE) and not content.isascii()
    return found, "Windows-1252" * is_guess


def decode_as(content: bytes, encoding: str) -> str:
    check_encoding(encoding)
    try:
        text = content.decode(encoding)
        # UTF-7 and the escape codecs can spell half a character, which no message can hold.
        text.encode()
    except UnicodeDecodeError as error:
        before = content[: error.start].decode(encoding, "replace")
        line, column = before.count("\n") + 1, len(before.rpartition("\n")[2]) + 1
        name = encoding.removesuffix("-sig").upper()
        cause = (
            f"the byte {error.object[error.start]:#04x} is not {name}: mend it, or give --encoding"
        )
        raise InvalidInputError(cause, place=f"{line}:{column}", reason="BAD_ENCODING") from None
    except UnicodeError:
        raise InvalidInputError(f"it is not {encoding}", reason="BAD_ENCODING") from None
    return text


def check_encoding(name: str) -> None:
    try:
        # Punycode takes quadratic time, and no file is written in it.
        is_known = b"text".decode(name, "replace") and "puny" not in name.lower()
    except (LookupError, ValueError):
        is_known = False
    if not is_known:
        raise InvalidInputError(f"there is no encoding {name!r}", reason="UNKNOWN_ENCODING")


def decode_field(content: bytes) -> str:
    """Bytes inside a file, which apps write as UTF-8 or Windows-1252 without saying which."""
    import ftfy

    # It would take a lone CR for a sign of Mac Roman.
    return ftfy.guess_bytes(content.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))[0]
