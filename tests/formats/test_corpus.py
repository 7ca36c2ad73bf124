import copy
import random

import pytest

from gridwork.errors import InvalidInputError
from gridwork.formats.reading import read_file
from gridwork.puzzle.clues import all_clues
from gridwork.puzzle.numbering import number_grid
from gridwork.puzzle.unlocking import unlock
from gridwork.v1.crossword_pb2 import Cell, Grid
from tests.formats import corpus
from tests.formats.test_losses import trip
from tests.formats.trips import BOTH_WAYS, DISTINCT, MAIN, converted, read

pytestmark = pytest.mark.usefixtures("shared")


def corrected(name):
    """The corpus has fillers in two cells that ../shared/faults/files.md says are blocks."""
    expected = copy.deepcopy(corpus.EXPECTED[name])
    if name == "amuse/xdtools-team_bakery.json":
        expected["solution"][10][10] = expected["solution"][5][11] = "#"
    return expected


@pytest.mark.parametrize("name", corpus.VALID or [None])
def test_a_valid_file_has_its_expected_values(name):
    expected = corrected(name)
    found, (puzzle,), _ = read_file(corpus.document(name))
    assert found == name.partition("/")[0]
    observed = corpus.observed(puzzle)
    assert {k: observed[k] for k in observed if k in expected} == {
        k: expected[k] for k in observed if k in expected
    }
    if "clues" in expected:
        for wanted, (direction, label, *texts) in zip(
            expected["clues"], corpus.clue_rows(puzzle), strict=True
        ):
            assert (direction, label) == (wanted["direction"], wanted["label"])
            assert wanted["text"] in texts
    if "scramble_key" in expected:
        assert int(unlock(puzzle.crossword)) == int(expected["scramble_key"])
        assert corpus.solution_rows(puzzle.crossword.grid) == expected["unscrambled_solution"]
    if "words" in expected:
        assert sorted(kryss_words(puzzle.crossword), key=str) == sorted(expected["words"], key=str)


def kryss_words(crossword):
    keyed = [
        (c.entries[0], c.text.spans[0].text) for own in crossword.clue_lists for c in own.clues
    ]
    for index, key in [*keyed, *((index, None) for index in crossword.sentence_entries)]:
        entry = crossword.entries[index]
        yield [
            " RDLU"[entry.direction],
            *divmod(entry.cells[0], crossword.grid.width),
            len(entry.cells),
            key,
        ]


def test_the_five_invalid_files_are_refused_with_a_cause():
    assert len(corpus.INVALID) == 5
    for name in corpus.INVALID:
        with pytest.raises(InvalidInputError) as refused:
            read(corpus.document(name).content, filename=name)
        assert refused.value.place.startswith(name)
        assert refused.value.reason == "SYNTAX"


@pytest.mark.parametrize("name", corpus.VALID or [None])
def test_every_trip_reports_what_differs_and_its_own_format_loses_nothing(name):
    own, (puzzle,), _ = read_file(corpus.document(name))
    if own in BOTH_WAYS:
        assert trip(puzzle, own) == puzzle
    if puzzle.crossword.HasField("scramble"):
        unlock(puzzle.crossword, f"{int(corpus.EXPECTED[name]['scramble_key']):04}")
    for target in set(DISTINCT) - {own}:
        trip(puzzle, target)


ORDINARY = {"rebus", "circles", "notes", "dot-blocks", "utf8", "enumerations", "zipped"}


def test_ordinary_puzzles_pass_strict_along_chains_of_the_main_formats():
    passed = []
    for name in corpus.VALID:
        expected = corpus.EXPECTED[name]
        if not expected.get("clues") or set(expected.get("features", ())) - ORDINARY:
            continue
        content = corpus.document(name).content
        puzzle = read(content)
        if is_unusual(puzzle):
            continue
        for target in random.Random(name).sample(MAIN, len(MAIN)):
            content = converted(content, target, strict=True).content
        assert read(content) == puzzle
        passed.append(name.partition("/")[0])
    assert len(passed) >= 35
    # Its Exolve files all show off some feature: test_exolve.py has an ordinary one.
    assert set(passed) >= set(MAIN) - {"exolve"}


def is_unusual(puzzle):
    """What the corpus's own labels leave out."""
    crossword, metadata = puzzle.crossword, puzzle.metadata
    numbered = Grid()
    numbered.CopyFrom(crossword.grid)
    return (
        number_grid(numbered) != list(crossword.entries)
        or any(c.short_solution or c.extensions or c.kind == Cell.KIND_VOID for c in numbered.cells)
        or any(clue.answer or clue.enumeration_hidden for _, clue in all_clues(crossword))
        or metadata.properties
        or metadata.explanation.spans
        or metadata.postscript.spans
        or puzzle.extensions
        or puzzle.HasField("progress")
    )
