"""A short text that is equal for copies of one puzzle, whatever their formats and titles."""

import hashlib
import re

from gridwork.puzzle.clues import all_clues
from gridwork.puzzle.text import plain_text
from gridwork.v1.puzzle_pb2 import Puzzle

_NOT_WORDS = re.compile(r"[^\w\0]+|_+")


def fingerprint(puzzle: Puzzle) -> str:
    """It covers the grid's letters and the clues' words, less their case and punctuation."""
    if puzzle.HasField("crossword"):
        grid = puzzle.crossword.grid
        cells = ["#" if cell.kind else cell.solution for cell in grid.cells]
        texts = [plain_text(clue.text) for _, clue in all_clues(puzzle.crossword)]
        words = sorted(filter(None, _NOT_WORDS.sub("", "\0".join(texts).casefold()).split("\0")))
        content = "\0".join([str(grid.width), *cells, *words]).encode()
    else:
        kind = puzzle.logic if puzzle.HasField("logic") else puzzle.crossnumber
        content = kind.SerializeToString(deterministic=True)
    return hashlib.sha256(content).hexdigest()[:32]
