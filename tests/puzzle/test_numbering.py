from gridwork.puzzle.numbering import find_lights
from gridwork.v1.crossword_pb2 import DIRECTION_ACROSS, DIRECTION_DOWN


def lights(rows, **bars):
    found = find_lights(len(rows[0]), [mark != "#" for mark in "".join(rows)], **bars)
    return [(number, way, list(cells)) for number, way, cells in found]


def test_blocks_and_bars_end_lights():
    assert lights(["..#", "..."], bars_right=[3]) == [
        (1, DIRECTION_ACROSS, [0, 1]),
        (1, DIRECTION_DOWN, [0, 3]),
        (2, DIRECTION_DOWN, [1, 4]),
        (3, DIRECTION_ACROSS, [4, 5]),
    ]


def test_a_single_row_or_column_has_one_light():
    assert lights(["..."]) == [(1, DIRECTION_ACROSS, [0, 1, 2])]
    assert lights([".", "."]) == [(1, DIRECTION_DOWN, [0, 1])]
    assert lights(["."]) == []


def test_a_layer_of_a_3d_grid_may_be_taken_as_one_wide_row():
    found = lights(["." * 400] * 3, bars_right=range(1200))
    assert found == [(n + 1, DIRECTION_DOWN, [n, n + 400, n + 800]) for n in range(400)]
