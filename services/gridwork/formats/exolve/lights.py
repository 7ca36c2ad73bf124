"""How Exolve finds and numbers lights, and how it names cells."""

import re
from collections.abc import Collection, Iterator

from gridwork.puzzle.assembly import Direction, Path
from gridwork.puzzle.normal_form import FORWARD
from gridwork.puzzle.numbering import find_lights
from gridwork.v1 import crossword_pb2 as pb

ACROSS, DOWN, AWAY = pb.DIRECTION_ACROSS, pb.DIRECTION_DOWN, pb.DIRECTION_AWAY
NO_DIRECTION = pb.DIRECTION_UNSPECIFIED
_REVERSED = {forward: reverse for reverse, forward in FORWARD.items()}
FLAT_SECTIONS = {"across": ACROSS, "down": DOWN, "nodir": NO_DIRECTION}
LAYERED_SECTIONS = {"3d-across": ACROSS, "3d-away": AWAY, "3d-down": DOWN, "nodir": NO_DIRECTION}
_FLAT_SUFFIXES = {ACROSS: "a", DOWN: "d", pb.DIRECTION_BACK: "b", pb.DIRECTION_UP: "u"}
_LAYERED_SUFFIXES = {
    ACROSS: "ac",
    AWAY: "aw",
    DOWN: "dn",
    pb.DIRECTION_BACK: "ba",
    pb.DIRECTION_TOWARDS: "to",
    pb.DIRECTION_UP: "up",
}
_WORDS = {"across": ACROSS, "down": DOWN, "back": ACROSS, "up": DOWN, "away": AWAY, "towards": AWAY}
_CELL = re.compile(r"([a-z])(\d{1,3})|c(\d{1,3})r(\d{1,3})|r(\d{1,3})c(\d{1,3})", re.ASCII)

SHAPE = "exolve:shape"


def forward(direction: Direction) -> Direction:
    return FORWARD.get(direction, direction)


def suffix(grid: pb.Grid, direction: Direction) -> str:
    return (_LAYERED_SUFFIXES if grid.layers > 1 else _FLAT_SUFFIXES)[direction]


def direction_called(grid: pb.Grid, word: str) -> Direction:
    """The list that `a`, `dn` or `back` points to, if any."""
    word = "down" if word.lower() == "dn" else word.lower()
    names = list(_WORDS) if grid.layers > 1 else list(_WORDS)[:4]
    if len(word) < (2 if grid.layers > 1 else 1):
        return NO_DIRECTION
    return next((_WORDS[name] for name in names if name.startswith(word)), NO_DIRECTION)


def cell_called(grid: pb.Grid, name: str) -> int | None:
    """The cell at `a3`, `c1r3` or `r3c1`. Rows count from the bottom."""
    found = _CELL.fullmatch(name)
    if not found:
        return None
    column = ord(found[1]) - ord("a") + 1 if found[1] else int(found[3] or found[6])
    row = int(found[2] or found[4] or found[5])
    inside = 1 <= column <= grid.width and 1 <= row <= grid.height
    return (grid.height - row) * grid.width + column - 1 if inside else None


def looks_like_cell(name: str) -> bool:
    return bool(_CELL.fullmatch(name))


def name_of_cell(grid: pb.Grid, index: int) -> str:
    row, column = grid.height - index // grid.width, index % grid.width
    return f"{chr(ord('a') + column)}{row}" if column < 26 else f"c{column + 1}r{row}"


def unreversed_lights(grid: pb.Grid) -> Iterator[Path]:
    cells, width = list(grid.cells), grid.width
    is_light = [
        cell.kind in (pb.Cell.KIND_UNSPECIFIED, pb.Cell.KIND_CLUE) and SHAPE not in cell.extensions
        for cell in cells
    ]
    layer = len(cells) // max(1, grid.layers)
    right = [i for i, cell in enumerate(cells) if cell.bar_right]
    below = [i for i, cell in enumerate(cells) if cell.bar_below or i % layer >= layer - width]
    for _, direction, path in find_lights(width, is_light, right, below):
        if direction == DOWN and grid.layers > 1:
            yield Path(tuple(reversed(path)), AWAY, "")
        else:
            yield Path(tuple(path), direction, "")
    if grid.layers > 1:
        for _, _, path in find_lights(layer, is_light, range(len(cells))):
            yield Path(tuple(path), DOWN, "")


def lights_by_start(grid: pb.Grid, reversals: Collection[tuple[int, int]]) -> dict[int, list[Path]]:
    """In the order of their numbers. A reversal is the first and last cell, before it."""
    starts: dict[int, list[Path]] = {}
    for path in unreversed_lights(grid):
        if (path.cells[0], path.cells[-1]) in reversals:
            path = Path(path.cells[::-1], _REVERSED[path.direction], "")
        starts.setdefault(path.cells[0], []).append(path)
    if grid.layers <= 1:
        return dict(sorted(starts.items()))
    # A layer is numbered from its front row, which is its last.
    layer = len(grid.cells) // grid.layers
    order = sorted(starts, key=lambda cell: (cell // layer, -(cell // grid.width), cell))
    return {cell: starts[cell] for cell in order}
