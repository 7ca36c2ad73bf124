"""The shared crossword corpus, and a puzzle in the terms of its `expected.jsonl`."""

import json

from gridwork.puzzle.clues import all_clues
from gridwork.puzzle.enumeration import with_enumeration
from gridwork.puzzle.text import plain_text
from gridwork.v1.crossword_pb2 import DIRECTION_ACROSS, DIRECTION_DOWN, Cell
from gridwork.v1.puzzle_pb2 import Document
from tests.support.paths import SHARED

CORPUS = SHARED / "crosswords"


def _lines():
    listing = CORPUS / "expected.jsonl"
    return [json.loads(line) for line in listing.open(encoding="utf-8")] if listing.exists() else []


EXPECTED = {line["file"]: line for line in _lines()}
VALID = [name for name, line in EXPECTED.items() if "invalid" not in line]
INVALID = [name for name, line in EXPECTED.items() if "invalid" in line]


def document(name):
    """With no name, so that only its content tells its format."""
    return Document(content=(CORPUS / name).read_bytes())


def squeezed(text):
    return " ".join(text.split())


def solution_rows(grid):
    texts = ["#" if cell.kind == Cell.KIND_BLOCK else cell.solution for cell in grid.cells]
    return [texts[at : at + grid.width] for at in range(0, len(texts), grid.width)]


def observed(puzzle):
    crossword = puzzle.crossword
    grid = crossword.grid
    places = [(list(divmod(i, grid.width)), cell) for i, cell in enumerate(grid.cells)]
    return {
        "width": grid.width,
        "height": grid.height,
        "title": squeezed(puzzle.metadata.title),
        "author": squeezed(puzzle.metadata.author),
        "solution": solution_rows(grid),
        "circled": [place for place, cell in places if cell.circled],
        "alternatives": [
            [*place, [cell.solution, *cell.alternatives]]
            for place, cell in places
            if cell.alternatives
        ],
        "clue_count": sum(1 for _ in all_clues(crossword)),
    }


def _own_direction(crossword, clue):
    return crossword.entries[clue.entries[0]].direction if clue.entries else None


def clue_rows(puzzle):
    """(direction, label, the text without its enumeration, the text with it)."""
    return [
        (name, clue.label, squeezed(text), squeezed(with_enumeration(text, clue)))
        for name, direction in (("across", DIRECTION_ACROSS), ("down", DIRECTION_DOWN))
        for clue_list, clue in all_clues(puzzle.crossword)
        if (clue_list.direction or _own_direction(puzzle.crossword, clue)) == direction
        for text in [plain_text(clue.text)]
    ]
