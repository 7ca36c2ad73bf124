"""Fields as Protobuf writes them."""

import re
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple

from gridwork.puzzle.memo import Memo
from gridwork.v1.crossword_pb2 import Crossword
from gridwork.v1.puzzle_pb2 import Puzzle

_CROSSWORD_HEAD = re.compile(
    rb"\x%02x([\x80-\xff]*[\0-\x7f])" % (Puzzle.CROSSWORD_FIELD_NUMBER << 3 | 2)
)


def varint(value: int) -> bytes:
    return b"%c" % value if value < 0x80 else b"%c%b" % (value & 0x7F | 0x80, varint(value >> 7))


def field_head(number: int, length: int) -> bytes:
    """What comes before a message or a text of this length. The number is under 16."""
    return b"%c%b" % (number << 3 | 2, varint(length))


def field(number: int, content: bytes) -> bytes:
    return field_head(number, len(content)) + content


def field_heads(number: int) -> Memo[int, bytes]:
    return Memo(partial(field_head, number))


class Snapshot(NamedTuple):
    """A puzzle's bytes, with its crossword's apart from the rest."""

    message: Crossword
    crossword: bytes
    rest: bytes


# Set while its puzzle is being written, and so cannot change.
FROZEN: ContextVar[Snapshot | None] = ContextVar("frozen", default=None)


def snapshot_of(puzzle: Puzzle) -> Snapshot | None:
    wire, size = puzzle.SerializeToString(), puzzle.metadata.ByteSize()
    at = 1 + len(varint(size)) + size if puzzle.HasField("metadata") else 0
    if not (head := _CROSSWORD_HEAD.match(wire, at)):
        return None
    end = head.end() + sum([(byte & 0x7F) << 7 * n for n, byte in enumerate(head[1])])
    return Snapshot(puzzle.crossword, wire[head.end() : end], wire[:at] + wire[end:])


def bytes_of(crossword: Crossword) -> bytes:
    frozen = FROZEN.get()
    if frozen and frozen.message is crossword:
        return frozen.crossword
    return crossword.SerializeToString()
