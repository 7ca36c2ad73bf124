"""The syntax tree of an expression, and errors that point into its text."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gridwork.errors import InvalidInputError


class Place(NamedTuple):
    """A line and column from 1: in a file, or within the statement that `field` names."""

    line: int
    column: int
    field: str = ""

    def __str__(self) -> str:
        if not self.line:
            return self.field
        return f"{self.field}:{self.line}:{self.column}".removeprefix(":")


class Problem(NamedTuple):
    is_error: bool
    reason: str
    message: str
    place: Place


class LanguageError(InvalidInputError):
    """A fault in a puzzle's text. Code that knows no place leaves `where` for its caller to set."""

    def __init__(self, message: str, where: Place | None = None, reason: str = "SYNTAX") -> None:
        super().__init__(message, place=str(where or ""), reason=reason)
        self.where = where

    def at(self, where: Place) -> "LanguageError":
        if self.where is None:
            self.where, self.place = where, str(where)
        return self

    def as_problem(self) -> Problem:
        return Problem(True, self.reason, self.message, self.where or Place(0, 0))


class Node:
    """One node of an expression.

    kind           value              children
    literal        the value
    entry          `12A`
    name           the name           (resolved to local, unknown, apply or grid)
    call           the name           arguments (resolved to call, apply or grid)
    arithmetic     the operator       left, right
    compare        the operators      operands
    negate, not                       operand
    and, or, list                     operands
    if                                condition, then, otherwise
    index                             list, position
    slice                             list, start, stop, step (a literal `...` where left out)
    span                              first, and last unless it is endless
    comprehension                     element, then `for` clauses and conditions
    for            the names bound    the list
    """

    __slots__ = ("children", "depth", "free", "kind", "place", "reads", "value")

    def __init__(self, kind: str, place: Place, value: Any = None, *children: "Node") -> None:
        self.kind = kind
        self.place = place
        self.value = value
        self.children = children
        self.depth: int = 1 + max([child.depth for child in children], default=0)
        # The local names that it uses and does not bind.
        self.free: frozenset[str] = frozenset()
        # What it needs of a fill: cells by index, and entries and unknowns by name.
        self.reads: frozenset[int | str] = frozenset()

    @property
    def is_constant(self) -> bool:
        return not self.free and not self.reads

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """The end of a message about a word that is not known; empty if nothing is like it."""
    from difflib import get_close_matches

    names = sorted(known)
    plain = word.lower().removeprefix("is_")
    close = [plain] if plain in names else get_close_matches(plain, names, 1, 0.65)
    return f"; did you mean {close[0]}?" if close else ""
