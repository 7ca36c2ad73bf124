import pytest

from gridwork.formats.reading import puzzle_from
from gridwork.formats.xnum import write_xnum
from gridwork.puzzle.text import plain_text
from gridwork.v1.puzzle_pb2 import Document, PuzzleSource
from gridwork.xnum.playable import as_crossword
from tests.support.paths import EXAMPLES, ROOT

FOLDER = EXAMPLES / "crossnumbers"
SMALL = (FOLDER / "small.xnum").read_text()
EVERYTHING = r"""title: Everything
credit: One
credit: Two
preamble: First line
  second line
allow: leading zeros, irregular grid
grid:
  . .|.
  ._. 5
  # . .
# A comment.
def twice(n) =  # why
  2 * n
unknown k in 1..3
rule all_differ "No two \"entries\" agree": distinct(entries)
1A? "Maybe: even": even(it)
?D: it == twice(k)
solution:
  123
  455
  #78
"""


def read(content):
    return puzzle_from(PuzzleSource(document=Document(content=content)))


@pytest.mark.parametrize("path", sorted(FOLDER.iterdir()), ids=lambda path: path.name)
def test_an_example_survives_being_written_and_read(path):
    puzzle = read(path.read_bytes())
    assert read(write_xnum(puzzle)) == puzzle


def test_every_kind_of_line_survives_being_written_and_read():
    puzzle = read(EVERYTHING.encode())
    assert puzzle.crossnumber.statements[2].wording == 'No two "entries" agree'
    assert puzzle.crossnumber.grid.cells[8].solution == "8"
    assert read(write_xnum(puzzle)) == puzzle


@pytest.mark.parametrize(
    "content",
    [
        SMALL.replace("\n", "\r\n").encode("utf-8-sig"),
        SMALL.encode("utf-16"),
        SMALL.replace("\n", "  \n").encode(),
        SMALL.replace("\n  ", "\n\t").encode(),
        SMALL.replace("\n  ", "\n").encode(),
        SMALL.replace("\n", "\n\n").encode(),
        SMALL.replace(' "', " “").replace('":', "”:").replace("...", "…").encode("cp1252"),
        "".join(f"    {line}\n" for line in SMALL.split("\n")).encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    assert read(content) == read(SMALL.encode())


def test_a_playable_crossword_shows_wording_and_keeps_the_rules():
    playable = as_crossword(read(EVERYTHING.encode()))
    assert plain_text(playable.crossword.clue_lists[0].clues[0].text) == "Maybe: even"
    preamble = plain_text(playable.metadata.preamble)
    assert 'No two "entries" agree' in preamble
    assert "A down entry: it == twice(k)" in preamble


def test_the_manual_shows_the_small_puzzle_as_it_is():
    assert SMALL in (ROOT / "docs" / "crossnumbers.md").read_text()
