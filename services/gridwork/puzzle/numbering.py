"""The entries and numbers that a grid's blocks and bars imply."""

from collections.abc import Collection, Sequence
from itertools import pairwise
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
    joins_right = [a and b for a, b in pairwise(is_light)] + [False]
    joins_below = [a and b for a, b in zip(is_light, is_light[width:], strict=False)]
    joins_below += [False] * width
    joins_right[width - 1 :: width] = [False] * (size // width)
    for index in bars_right:
        joins_right[index] = False
    for index in bars_below:
        joins_below[index] = False

    lights = []
    number = 0
    # A negative index reads the last cell or row, which joins nothing.
    for index in range(size):
        across = joins_right[index] and not joins_right[index - 1]
        down = joins_below[index] and not joins_below[index - width]
        if across or down:
            number += 1
            if across:
                end = joins_right.index(False, index)
                lights.append(Light(number, DIRECTION_ACROSS, range(index, end + 1)))
            if down:
                end = index + width
                while joins_below[end]:
                    end += width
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
