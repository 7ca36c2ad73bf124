"""Reading a zip's members within limits."""

import zipfile
import zlib

from gridwork.errors import InvalidInputError
from gridwork.limits import MAX_DOCUMENT_BYTES, MIB

# A member that is over 1 MiB may be this many times its compressed size.
MAX_RATIO = 200


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    size = member.file_size
    if size > MAX_DOCUMENT_BYTES:
        message = f"the zipped file is larger than {MAX_DOCUMENT_BYTES // MIB} MiB"
        raise InvalidInputError(message, reason="TOO_LARGE")
    if size > max(MIB, MAX_RATIO * member.compress_size):
        message = f"the zipped file would grow over {MAX_RATIO} times, as a zip bomb does"
        raise InvalidInputError(message, reason="TOO_LARGE")
    # The other methods unpack without a bound, whatever size the member claims.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InvalidInputError("only stored and deflated zips can be read", reason="BAD_ZIP")
    if member.flag_bits & 1:
        raise InvalidInputError("the zipped file has a password", reason="BAD_ZIP")
    try:
        with archive.open(member) as file:
            return file.read(size + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise InvalidInputError(f"the zip is damaged: {error}", reason="BAD_ZIP") from None
