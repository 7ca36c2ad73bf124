"""A file that is being read, and what its reader has to say about it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import decode_text

MAX_PROBLEMS = 1000


class Problem(NamedTuple):
    is_error: bool
    reason: str
    message: str
    # From 1; 0 where the format has no lines.
    line: int
    column: int

    @property
    def place(self) -> str:
        return f"{self.line}:{self.column}" if self.line else ""


class Line(NamedTuple):
    number: int
    column: int
    text: str

    @property
    def end(self) -> int:
        return self.column + len(self.text)


class Position(NamedTuple):
    """Where something stands in the text. Lines and columns are from 1; the end is past it."""

    # `section`, `metadata`, `clue` or `cell`.
    kind: str
    # A section's or field's name, a clue's (list, clue) indexes, or a cell's index.
    key: str | int | tuple[int, int]
    line: int
    column: int
    end_line: int
    end_column: int


@dataclass
class Source:
    """A reader raises InvalidInputError, or calls `error` and goes on to find more."""

    content: bytes
    filename: str = ""
    problems: list[Problem] = field(default_factory=list)
    # A list when the caller wants positions.
    positions: list[Position] | None = None
    is_marking: bool = True
    # What one format's sniffing has parsed, for the next to use.
    parsed: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def text(self) -> str:
        return decode_text(self.content)

    def error(self, message: str, line: int = 0, column: int = 1, reason: str = "SYNTAX") -> None:
        self.problems.append(Problem(True, reason, message, line, column if line else 0))
        if len(self.problems) > MAX_PROBLEMS:
            raise InvalidInputError("there are too many errors to go on", reason="SYNTAX")

    def warn(self, message: str, line: int = 0, column: int = 1, reason: str = "SYNTAX") -> None:
        if len(self.problems) < MAX_PROBLEMS:
            self.problems.append(Problem(False, reason, message, line, column if line else 0))

    def mark(
        self,
        kind: str,
        key: str | int | tuple[int, int],
        line: int,
        column: int,
        end_column: int,
        end_line: int = 0,
    ) -> None:
        if self.positions is not None and self.is_marking:
            self.positions.append(Position(kind, key, line, column, end_line or line, end_column))
