"""The entries and numbers that a grid's blocks and bars imply."""

from collections.abc import Collection, Sequence
from itertools import compress
from typing import NamedTuple

from gridwork.v1.crossword_pb2 import (
    DIRECTION_ACROSS,
    DIRECTION_DOWN,
    Cell,
    Direction,
    Entry,
    Grid,
)


class Light(NamedTuple):
    """A run of two or more cells, left to right or top to bottom."""

    number: int
    direction: Direction.ValueType
    cells: range


def find_lights(
    width: int,
    is_light: Sequence[bool],
    bars_right: Collection[int] = (),
    bars_below: Collection[int] = (),
) -> list[Light]:
    """The lights of a grid in the order of their numbers, across before down."""
    size = len(is_light)
    # A byte for each cell, so that one shift lines every cell up with its neighbour.
    cells = int.from_bytes(bytes(is_light), "little")
    joins_right = bytearray((cells & cells >> 8).to_bytes(size, "little"))
    joins_below = bytearray((cells & cells >> 8 * width).to_bytes(size, "little"))
    joins_right[width - 1 :: width] = bytes(size // width)
    for index in bars_right:
        joins_right[index] = 0
    for index in bars_below:
        joins_below[index] = 0
    right, below = int.from_bytes(joins_right, "little"), int.from_bytes(joins_below, "little")
    across, down = right & ~(right << 8), below & ~(below << 8 * width)
    starts = (across | down << 1).to_bytes(size, "little")

    lights = []
    for number, index in enumerate(compress(range(size), starts), 1):
        if starts[index] & 1:
            end = joins_right.index(0, index)
            lights.append(Light(number, DIRECTION_ACROSS, range(index, end + 1)))
        if starts[index] & 2:
            end = index + width * joins_below[index::width].index(0)
            lights.append(Light(number, DIRECTION_DOWN, range(index, end + 1, width)))
    return lights


def grid_lights(grid: Grid) -> list[Light]:
    cells = list(grid.cells)
    return find_lights(
        grid.width,
        [cell.kind == Cell.KIND_UNSPECIFIED for cell in cells],
        [index for index, cell in enumerate(cells) if cell.bar_right],
        [index for index, cell in enumerate(cells) if cell.bar_below],
    )


def number_grid(grid: Grid) -> list[Entry]:
    """Labels the cells in the usual way. Returns the entries by number, across before down."""
    entries = []
    for number, direction, cells in grid_lights(grid):
        grid.cells[cells[0]].label = label = str(number)
        entries.append(Entry(cells=cells, label=label, direction=direction))
    return entries
