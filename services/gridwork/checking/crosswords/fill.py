"""A player's fill beside a crossword's solution, and the part of it that a scope names."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

from gridwork.errors import InvalidInputError
from gridwork.puzzle.clues import clue_cells
from gridwork.v1.checking_pb2 import Scope
from gridwork.v1.crossword_pb2 import Cell, Clue, Crossword
from gridwork.v1.puzzle_pb2 import Progress

BLOCK = "#"
_TURKIC = ("tr", "az")
# They change how a letter is drawn, and not which letter it is.
_INVISIBLE = dict.fromkeys(map(ord, "\u200c\u200d\ufe0e\ufe0f"))

Item = TypeVar("Item")


def folded(text: str, language: str = "") -> str:
    """One spelling for texts that differ only in letter case, spacing or Unicode form."""
    if text.isascii() and language[:2] not in _TURKIC:
        return "".join(text.split()).lower()
    text = unicodedata.normalize("NFC", "".join(text.split()).translate(_INVISIBLE))
    if language[:2] in _TURKIC:
        text = text.replace("I", "ı").replace("İ", "i")
    else:
        text = text.replace("İ", "i").upper()
    return unicodedata.normalize("NFC", text.casefold())


def words_match(first: str, second: str, language: str) -> bool:
    """For whole answers, in which punctuation does not count either."""

    def bare(text: str) -> str:
        kept = folded(text, language)
        return "".join(c for c in kept if unicodedata.category(c)[0] != "P") or kept

    return bare(first) == bare(second)


def item(items: Sequence[Item], index: int, field: str) -> Item:
    if not 0 <= index < len(items):
        message = f"there is none at index {index}; the puzzle has {len(items)}"
        raise InvalidInputError(message, place=f"scope.{field}", reason="BAD_SCOPE")
    return items[index]


def scoped_clue(crossword: Crossword, scope: Scope) -> Clue:
    clue_list = item(crossword.clue_lists, scope.clue.list, "clue.list")
    return item(clue_list.clues, scope.clue.index, "clue.index")


def is_whole(scope: Scope) -> bool:
    """Whether a scope is the whole puzzle, with its questions."""
    return scope.WhichOneof("part") in (None, "grid") and not scope.grid


def scoped_questions(crossword: Crossword, scope: Scope) -> Sequence[int]:
    if scope.HasField("question"):
        item(crossword.questions, scope.question, "question")
        return [scope.question]
    return range(len(crossword.questions) if is_whole(scope) else 0)


class Fill:
    def __init__(
        self, crossword: Crossword, progress: Progress, language: str, short_rebus: bool = False
    ) -> None:
        self.crossword, self.language, self.short_rebus = crossword, language.lower(), short_rebus
        self.cells = crossword.grid.cells[:]
        if progress.cells and len(progress.cells) != len(self.cells):
            message = f"the grid has {len(self.cells)} cells, not {len(progress.cells)}"
            raise InvalidInputError(message, place="progress.cells", reason="WRONG_SIZE")
        texts = progress.cells or [""] * len(self.cells)
        self.entered = [
            text.strip() or cell.prefilled for text, cell in zip(texts, self.cells, strict=True)
        ]

    def is_open(self, index: int) -> bool:
        """Whether the solver has anything to decide in a cell."""
        cell = self.cells[index]
        return cell.kind == Cell.KIND_UNSPECIFIED or (
            cell.kind == Cell.KIND_BLOCK and cell.diagramless
        )

    def scoped_cells(self, scope: Scope) -> list[int]:
        part = scope.WhichOneof("part")
        cells: Sequence[int] = range(len(self.cells))
        if part == "element":
            message = "an element is a place of a logic puzzle; name a cell"
            raise InvalidInputError(message, place="scope.element", reason="BAD_SCOPE")
        if part == "ninas":
            message = "ninas can be revealed, but not checked"
            raise InvalidInputError(message, place="scope.ninas", reason="BAD_SCOPE")
        if part == "cell":
            cells = [item(cells, scope.cell, "cell")]
        elif part == "entry":
            cells = item(self.crossword.entries, scope.entry, "entry").cells
        elif part == "clue":
            cells = clue_cells(self.crossword, scoped_clue(self.crossword, scope))
        elif part == "question":
            cells = []
        return [index for index in dict.fromkeys(cells) if self.is_open(index)]

    @cached_property
    def has_solution(self) -> bool:
        """Blocks and prefilled cells alone are no solution."""
        lights = (cell for cell in self.cells if cell.kind == Cell.KIND_UNSPECIFIED)
        return any(cell.solution and not cell.prefilled for cell in lights)

    def right_values(self, index: int) -> list[str]:
        """Empty if they are not known. A linked square's one value follows its group's fill."""
        cell = self.cells[index]
        if cell.kind == Cell.KIND_BLOCK:
            return [BLOCK]
        values = variants(cell)
        if cell.alternative_group and cell.alternatives:
            chosen = self._chosen_variants[cell.alternative_group]
            return [values[chosen if chosen < len(values) else 0]]
        return values

    def matches(self, index: int, value: str) -> bool:
        entered, cell = folded(self.entered[index], self.language), self.cells[index]
        if entered == folded(value, self.language):
            return True
        short = (value == cell.solution and cell.short_solution) or value[:1]
        is_rebus = sum(unicodedata.category(letter)[0] != "M" for letter in value) > 1
        return self.short_rebus and is_rebus and entered == folded(short, self.language)

    @cached_property
    def _chosen_variants(self) -> dict[int, int]:
        """For each group of linked squares, the first variant that the most of them agree with."""
        groups = defaultdict(list)
        for index, cell in enumerate(self.cells):
            if cell.alternative_group and cell.alternatives:
                groups[cell.alternative_group].append(index)
        chosen = {}
        for group, cells in groups.items():
            # A square with fewer values than the others takes its first in the further variants.
            votes: Counter[int] = Counter()
            first_from: Counter[int] = Counter()
            for index in cells:
                values = variants(self.cells[index])
                votes.update(at for at, value in enumerate(values) if self.matches(index, value))
                first_from[len(values)] += self.matches(index, values[0])
            carried, scores = 0, []
            for at in range(max(first_from)):
                carried += first_from[at]
                scores.append(votes[at] + carried)
            chosen[group] = scores.index(max(scores))
        return chosen


def variants(cell: Cell) -> list[str]:
    first = cell.solution or cell.prefilled
    return [first, *cell.alternatives] if first else []
