"""A crossnumber's grid, checked, as the language sees it."""

from gridwork.puzzle.numbering import grid_lights
from gridwork.v1.crossnumber_pb2 import Crossnumber
from gridwork.v1.crossword_pb2 import DIRECTION_ACROSS, DIRECTION_DOWN, Cell, Grid
from gridwork.xnum.program import Layout
from gridwork.xnum.syntax import LanguageError
from gridwork.xnum.values import Light

MAX_SIDE = 50
DIGITS = frozenset("0123456789")
_DIRECTIONS = {DIRECTION_ACROSS: "A", DIRECTION_DOWN: "D"}


def _bad_grid(message: str) -> LanguageError:
    return LanguageError(message, reason="BAD_GRID")


def layout_of(crossnumber: Crossnumber) -> Layout:
    grid = crossnumber.grid
    if not (0 < grid.width <= MAX_SIDE and 0 < grid.height <= MAX_SIDE):
        raise _bad_grid(f"each side of a crossnumber's grid must be from 1 to {MAX_SIDE}")
    if len(grid.cells) != grid.width * grid.height:
        raise _bad_grid(f"a {grid.width} by {grid.height} grid cannot have {len(grid.cells)} cells")
    cells = {at: cell for at, cell in enumerate(grid.cells) if cell.kind == Cell.KIND_UNSPECIFIED}
    if not cells:
        raise _bad_grid("the grid has no cell to fill")
    givens = {at: cell.prefilled for at, cell in cells.items() if cell.prefilled}
    if not DIGITS.issuperset(givens.values()):
        raise _bad_grid("a prefilled cell must hold one digit")
    lights = sorted(_lights(crossnumber), key=lambda light: (light.direction, light.number))
    by_name = {light.name: light for light in lights}
    if len(by_name) < len(lights):
        raise _bad_grid("two entries have the same number and direction")
    for light in lights:
        if not 0 < len(light.cells) <= MAX_SIDE or not all(cell in cells for cell in light.cells):
            raise _bad_grid(f"{light.name} must have from 1 to {MAX_SIDE} cells, and no blocks")
    digits = {at: int(text) for at, text in givens.items()}
    zeros = crossnumber.allow_leading_zeros
    return Layout(grid.width, grid.height, tuple(cells), by_name, digits, zeros)


def _lights(crossnumber: Crossnumber) -> list[Light]:
    found = [(entry.label, entry.direction, tuple(entry.cells)) for entry in crossnumber.entries]
    if not found:
        found = [(str(n), way, tuple(cells)) for n, way, cells in grid_lights(crossnumber.grid)]
    lights = []
    for label, direction, cells in found:
        if direction not in _DIRECTIONS or not (0 < len(label) < 6 and DIGITS.issuperset(label)):
            raise _bad_grid("each entry must have a number, and run across or down")
        way = _DIRECTIONS[direction]
        lights.append(Light(f"{int(label)}{way}", int(label), way, cells))
    return lights


def irregularity(grid: Grid) -> tuple[int, str] | None:
    """The first cell that spoils a square grid with half-turn symmetry, and how it does."""
    advice = "; if that is meant, add `allow: irregular grid`"
    width, cells = grid.width, list(grid.cells)
    if width != grid.height:
        return 0, f"the grid has {grid.height} rows of {width} cells, so it is not square{advice}"

    def joins(at: int, step: int) -> bool:
        barred = cells[at].bar_right if step == 1 else cells[at].bar_below
        return not (barred or cells[at].kind or cells[at + step].kind)

    def unlike(what: str, at: int, opposite: int) -> tuple[int, str]:
        here, there = (f"row {x // width + 1}, column {x % width + 1}" for x in (at, opposite))
        return at, f"the {what} at {here} has no partner at {there} for half-turn symmetry{advice}"

    last = len(cells) - 1
    for at, cell in enumerate(cells):
        if cell.kind and not cells[last - at].kind:
            return unlike("block", at, last - at)
    for at in range(last):
        for step, inside in ((1, at % width < width - 1), (width, at + width <= last)):
            if inside and not joins(at, step) and joins(last - at - step, step):
                return unlike("bar", at, last - at - step)
    return None
