"""Text as people save it."""

import codecs

from gridwork.errors import InvalidInputError
from gridwork.puzzle.text import composed

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)

# Windows reads the five bytes that its code page leaves out as Latin-1; Python refuses them.
WINDOWS_1252 = "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(256))


def decode_windows_1252(content: bytes) -> str:
    return codecs.charmap_decode(content, "strict", WINDOWS_1252)[0]


def _declared_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    # UTF-16 with no mark: every format starts with ASCII, whose other byte is zero.
    head = content[:8]
    if len(head) == 8 and 0 in head:
        if not any(head[1::2]) and all(head[::2]):
            return "utf-16-le"
        if not any(head[::2]) and all(head[1::2]):
            return "utf-16-be"
    return None


def decode_text(content: bytes) -> str:
    """Reads UTF-8, UTF-16, UTF-32 or Windows-1252. Lines end in LF, and accents are composed."""
    encoding = _declared_encoding(content)
    try:
        text = content.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InvalidInputError(
                f"the file starts as {encoding.removesuffix('-sig').upper()}, but is not",
                place=f"byte {error.start}",
                reason="BAD_ENCODING",
            ) from None
        text = decode_windows_1252(content)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return composed(text.lstrip("\ufeff"))
