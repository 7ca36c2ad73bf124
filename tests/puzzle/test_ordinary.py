import random

import pytest

from gridwork.puzzle.memo import Memo
from gridwork.puzzle.numbering import number_grid
from gridwork.puzzle.ordinary import lay_out, ordinary_layout, with_clues
from gridwork.v1.crossword_pb2 import Cell, Crossword


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 255), (255, 2), (24, 24)])
def test_a_layout_has_the_bytes_of_the_message(width, height):
    rng = random.Random(width)
    letters = rng.choices([*"ABCÉ%#?", "", "STAR", None], k=width * height)
    circles = tuple(range(0, len(letters), 7))
    crossword = Crossword(grid={"width": width, "height": height})
    for index, letter in enumerate(letters):
        kind = Cell.KIND_BLOCK if letter is None else None
        crossword.grid.cells.add(kind=kind, solution=letter, circled=index in circles)
    crossword.entries.extend(number_grid(crossword.grid))
    assert lay_out(width, letters, circles).wire == crossword.SerializeToString()


def just_built():
    layout = lay_out(2, "ABC#", ())
    return Crossword.FromString(layout.wire + with_clues(layout, ("One  (2)", "Two (3)")))


def test_clues_are_printed_alike_whether_or_not_they_were_just_built():
    crossword = just_built()
    assert ordinary_layout(crossword)[1] == ("One (2)", "Two (3)")
    with_clues(lay_out(2, "AB", ()), ("Other",))
    assert ordinary_layout(crossword)[1] == ("One (2)", "Two (3)")


def test_a_change_to_what_was_just_built_is_seen():
    crossword = just_built()
    crossword.grid.cells[1].solution = "Z"
    crossword.clue_lists[1].clues[0].text.spans[0].text = "New"
    layout, texts = ordinary_layout(crossword)
    assert (layout.sketch, texts) == ("AZC#", ("One (2)", "New"))
    crossword = just_built()
    crossword.clue_lists.add(title="More")
    assert ordinary_layout(crossword)[1] is None
    crossword.entries.add(cells=[0])
    assert ordinary_layout(crossword) is None


def test_a_memo_works_each_value_out_once_until_it_is_full():
    asked = []
    doubles = Memo(lambda number: asked.append(number) or 2 * number)
    assert doubles.of([1, 2, 1]) == (2, 4, 2)
    assert (doubles[2], doubles[3], sorted(asked)) == (4, 6, [1, 2, 3])
    doubles.of(range(4, 20_000))
    asked.clear()
    assert doubles.of([0, 1]) == (0, 2)
    assert sorted(asked) == [0, 1]
