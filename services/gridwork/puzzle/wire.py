"""Fields as Protobuf writes them."""

from functools import partial

from gridwork.puzzle.memo import Memo
from gridwork.v1.puzzle_pb2 import Puzzle


def varint(value: int) -> bytes:
    return b"%c" % value if value < 0x80 else b"%c%b" % (value & 0x7F | 0x80, varint(value >> 7))


def field_head(number: int, length: int) -> bytes:
    """What comes before a message or a text of this length. The number is under 16."""
    return b"%c%b" % (number << 3 | 2, varint(length))


def field(number: int, content: bytes) -> bytes:
    return field_head(number, len(content)) + content


def field_heads(number: int) -> Memo[int, bytes]:
    return Memo(partial(field_head, number))


def without_crossword(puzzle: Puzzle, crossword: bytes) -> Puzzle | None:
    """The rest of the puzzle, if these are the very bytes of its crossword."""
    wire, size = puzzle.SerializeToString(), puzzle.metadata.ByteSize()
    at = 1 + len(varint(size)) + size if puzzle.HasField("metadata") else 0
    wanted = field(Puzzle.CROSSWORD_FIELD_NUMBER, crossword)
    if not wire.startswith(wanted, at):
        return None
    return Puzzle.FromString(wire[:at] + wire[at + len(wanted) :])
