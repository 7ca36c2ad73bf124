"""Drawing a grid."""

from collections.abc import Iterator

from gridwork.formats.rendering.marks import BLACK, Bar, Box, Mark, Measure, Pen, Ring, Run, Text
from gridwork.puzzle.colors import background_of, opaque_hex
from gridwork.v1.crossword_pb2 import Cell, Grid

# Between the layers of a 3-D grid, in cells.
_LAYER_GAP = 0.5


def rows_needed(grid: Grid) -> float:
    return grid.height + _LAYER_GAP * max(0, grid.layers - 1)


def draw_grid(grid: Grid, left: float, top: float, side: float, measure: Measure) -> list[Mark]:
    boxes: list[Mark] = []
    details: list[Mark] = []
    for index, cell in enumerate(grid.cells):
        row, column = divmod(index, grid.width)
        layer = row // (grid.height // max(1, grid.layers))
        x, y = left + column * side, top + (row + layer * _LAYER_GAP) * side
        if cell.kind != Cell.KIND_VOID:
            usual = BLACK if cell.kind == Cell.KIND_BLOCK else "#ffffff"
            boxes.append(Box(x, y, side, opaque_hex(background_of(cell)) or usual))
        details += _details(cell, x, y, side, measure)
    return boxes + details


def _details(cell: Cell, x: float, y: float, side: float, measure: Measure) -> Iterator[Mark]:
    right, bottom = x + side, y + side
    if cell.circled:
        yield Ring(x + side / 2, y + side / 2, side * 0.48)
    for is_barred, ends in (
        (cell.bar_above, (x, y, right, y)),
        (cell.bar_right, (right, y, right, bottom)),
        (cell.bar_below, (x, bottom, right, bottom)),
        (cell.bar_left, (x, y, x, bottom)),
    ):
        if is_barred:
            yield Bar(*ends, side * 0.11)
    for corner, text in (("TL", cell.label), *((mark.corner, mark.text) for mark in cell.marks)):
        if text:
            anchor = 0 if "L" in corner else 1 if "R" in corner else 0.5
            height = 0.3 if "T" in corner else 0.92 if "B" in corner else 0.6
            yield Text(
                x + side * (0.08 + 0.84 * anchor),
                y + side * height,
                [Run(text, Pen(side * 0.26))],
                anchor,
            )
    if text := "/".join(filter(None, [cell.solution, *cell.alternatives])):
        pen = Pen(side * 0.58, color=opaque_hex(cell.foreground.light) or BLACK)
        size = pen.size * min(1, side * 0.86 / max(measure(text, pen), 0.01))
        yield Text(
            x + side / 2, y + side * 0.6 + size * 0.36, [Run(text, pen._replace(size=size))], 0.5
        )
