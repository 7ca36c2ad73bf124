"""A crossnumber with its statements parsed and their names resolved, ready to evaluate."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from gridwork.xnum.syntax import Node, Place
from gridwork.xnum.values import Light


class Layout(NamedTuple):
    width: int
    height: int
    # The indexes of the cells that hold digits.
    cells: tuple[int, ...]
    # By name: across entries, then down.
    lights: dict[str, Light]
    givens: dict[int, int]
    allow_leading_zeros: bool

    def row(self, number: int) -> list[int] | None:
        if not 1 <= number <= self.height:
            return None
        return [cell for cell in self.cells if cell // self.width == number - 1]

    def column(self, number: int) -> list[int] | None:
        if not 1 <= number <= self.width:
            return None
        return [cell for cell in self.cells if cell % self.width == number - 1]

    def draw(self, texts: dict[int, str]) -> list[str]:
        """A string for each row, with `#` for a block and `.` for a cell that has no text."""
        marks = dict.fromkeys(self.cells, ".") | texts
        starts = range(0, self.width * self.height, self.width)
        return ["".join(marks.get(at + x, "#") for x in range(self.width)) for at in starts]


class Clue(NamedTuple):
    """A statement that is true or false: a clue of any kind, or a rule."""

    # Its position among the puzzle's statements.
    position: int
    kind: Literal["placed", "doubtful", "unplaced", "rule"]
    # For people: `12A`, `rule 2`, `?A 3`.
    name: str
    # The clued entry; for an unplaced clue, those that it may belong to.
    lights: tuple[Light, ...]
    body: Node


@dataclass
class Definition:
    name: str
    # None for a value, which is used without brackets.
    parameters: tuple[str, ...] | None
    body: Node
    place: Place
    is_recursive: bool = False


@dataclass
class Program:
    layout: Layout
    clues: list[Clue] = field(default_factory=list)
    definitions: dict[str, Definition] = field(default_factory=dict)
    # The values that each may take.
    unknowns: dict[str, Node] = field(default_factory=dict)

    def clues_of(self, light: Light) -> list[Clue]:
        return [
            clue
            for clue in self.clues
            if clue.kind in ("placed", "doubtful") and clue.lights[0] == light
        ]
