"""Putting a crossword together: first the grid, then clues that point at paths through it."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from gridwork.errors import InvalidInputError
from gridwork.puzzle.clues import DIRECTION_NAMES
from gridwork.puzzle.normal_form import normalise
from gridwork.puzzle.numbering import grid_lights
from gridwork.puzzle.validation import MAX_CLUES, MAX_ENTRY_CELLS, check_size
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import RichText

Direction: TypeAlias = pb.Direction.ValueType


class Path(NamedTuple):
    """An entry that has no index yet."""

    cells: tuple[int, ...]
    direction: Direction
    label: str


def blank_puzzle(width: int, height: int, place: str = "") -> Puzzle:
    check_size(width, height, place)
    grid = pb.Grid(width=width, height=height, cells=[pb.Cell()] * (width * height))
    return Puzzle(crossword=pb.Crossword(grid=grid))


def set_bar(grid: pb.Grid, index: int, side: str) -> None:
    """`side` is T, R, B or L."""
    cells, width = grid.cells, grid.width
    if side == "R":
        cells[index].bar_right = True
    elif side == "B":
        cells[index].bar_below = True
    elif side == "L" and index % width:
        cells[index - 1].bar_right = True
    elif side == "L":
        cells[index].bar_left = True
    elif side == "T" and index >= width:
        cells[index - width].bar_below = True
    elif side == "T":
        cells[index].bar_above = True


def direction_named(title: str) -> Direction:
    """The direction of a clue list that is headed `Across` or `Down`."""
    for direction in (pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN):
        if title.strip(" :").lower() == DIRECTION_NAMES[direction].lower():
            return direction
    return pb.DIRECTION_UNSPECIFIED


def direction_of(cells: Sequence[int], width: int) -> Direction:
    steps = {(b // width - a // width, b % width - a % width) for a, b in pairwise(cells)}
    straight = {
        (0, 1): pb.DIRECTION_ACROSS,
        (1, 0): pb.DIRECTION_DOWN,
        (0, -1): pb.DIRECTION_BACK,
        (-1, 0): pb.DIRECTION_UP,
    }
    step = steps.pop() if len(steps) == 1 else (0, 0)
    return straight.get(step, pb.DIRECTION_UNSPECIFIED)


class Lights:
    """The lights that a grid's blocks and bars imply, under the labels that its cells have.

    With `numbered`, they have their usual numbers instead.
    """

    def __init__(self, grid: pb.Grid, *, numbered: bool = False) -> None:
        self._width = grid.width
        self.paths = [
            Path(tuple(cells), direction, str(number) if numbered else grid.cells[cells[0]].label)
            for number, direction, cells in grid_lights(grid)
        ]
        self._by_start = {(path.cells[0], path.direction): path for path in self.paths}
        self._by_label = {(path.label, path.direction): path for path in reversed(self.paths)}

    def labelled(self, label: str, direction: Direction) -> list[Path]:
        found = self._by_label.get((label, direction)) if label else None
        return [found] if found else []

    def starting_at(self, cell: int, direction: Direction) -> list[Path]:
        found = self._by_start.get((cell, direction))
        return [found] if found else []

    def along(self, cells: Sequence[int], label: str, direction: Direction) -> list[Path]:
        """The linked lights that make up an across or down clue's cells; or else one path."""
        if not cells:
            return []
        linked: list[Path] = []
        at = 0
        while at < len(cells):
            light = self._light_at(cells, at) or (at and self._light_at(cells, at - 1))
            if not light or light in linked or (linked and not (direction and light.label)):
                return [Path(tuple(cells), direction_of(cells, self._width), label)]
            at += len(light.cells) - (light.cells[0] != cells[at])
            linked.append(light if light.label else light._replace(label=label))
        return linked

    def _light_at(self, cells: Sequence[int], at: int) -> Path | None:
        for direction in (pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN):
            light = self._by_start.get((cells[at], direction))
            if light and light.cells == tuple(cells[at : at + len(light.cells)]):
                return light
        return None


class Assembly:
    """Adds entries and clues to a puzzle whose grid is complete."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.crossword = puzzle.crossword
        self._indexes: dict[tuple[tuple[int, ...], Direction], int] = {}
        self._cell_count = self._clue_count = 0

    def number_grid(self) -> Lights:
        lights = Lights(self.crossword.grid, numbered=True)
        for path in lights.paths:
            self.crossword.grid.cells[path.cells[0]].label = path.label
        return lights

    def entry(self, path: Path) -> int:
        key = path.cells, path.direction
        if key not in self._indexes:
            self._count(0, len(path.cells))
            self._indexes[key] = len(self.crossword.entries)
            self.crossword.entries.add(cells=path.cells, direction=path.direction, label=path.label)
        return self._indexes[key]

    def add_list(self, direction: Direction, title: str = "") -> pb.ClueList:
        return self.crossword.clue_lists.add(direction=direction, title=title)

    def add_clue(
        self, clue_list: pb.ClueList, label: str, text: RichText, paths: Iterable[Path]
    ) -> pb.Clue:
        clue = clue_list.clues.add(label=label, text=text)
        self._count(1, 0)
        self.place(clue, paths)
        return clue

    def place(self, clue: pb.Clue, paths: Iterable[Path]) -> None:
        for path in paths:
            self._count(0, len(path.cells))
            clue.entries.append(self.entry(path))

    def _count(self, clues: int, cells: int) -> None:
        self._clue_count += clues
        self._cell_count += cells
        if self._clue_count > MAX_CLUES or self._cell_count > MAX_ENTRY_CELLS:
            raise InvalidInputError(
                f"a crossword may have {MAX_CLUES:,} clues over {MAX_ENTRY_CELLS:,} cells at most",
                reason="TOO_LARGE",
            )

    def finish(self, lights: Lights | None = None) -> Puzzle:
        """Adds the unclued `lights`, unless the clues show that the grid does not work so."""
        if lights and set(self._indexes) <= {path[:2] for path in lights.paths}:
            for path in lights.paths:
                if path.label:
                    self.entry(path)
        normalise(self.puzzle)
        return self.puzzle


def hide_numbers(grid: pb.Grid) -> None:
    """Makes the whole grid diagramless."""
    for cell in grid.cells:
        cell.diagramless = True
        cell.label = ""
