import pytest

from gridwork.errors import InvalidInputError
from gridwork.puzzle.validation import validate
from tests.formats.trips import MINI, read

FAULTS = {
    "crossword.grid.cells": lambda puzzle: puzzle.crossword.grid.cells.pop(),
    "crossword.entries[0].cells": lambda puzzle: puzzle.crossword.entries[0].cells.append(25),
    "crossword.clue_lists[1].clues[0].entries": lambda puzzle: (
        puzzle.crossword.clue_lists[1].clues[0].entries.append(-1)
    ),
    "progress.cells": lambda puzzle: puzzle.progress.cells.append("A"),
    "puzzle": lambda puzzle: puzzle.ClearField("crossword"),
}


@pytest.mark.parametrize("place", FAULTS)
def test_a_broken_message_is_refused_with_the_field_at_fault(place):
    puzzle = read(MINI)
    validate(puzzle)
    FAULTS[place](puzzle)
    with pytest.raises(InvalidInputError) as refused:
        validate(puzzle)
    assert refused.value.place == place
