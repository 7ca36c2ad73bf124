"""How the shell shows the board and its words."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from gridwork.cli.keyword_shell.workbench import Workbench
from gridwork.cli.terminal import printable
from gridwork.puzzle.letters import UNKNOWN
from gridwork.v1.crossword_pb2 import Cell
from gridwork.v1.dictionary_pb2 import Word

_SENTENCE, _GUESS, _FAINT = "1;32", "33", "2"


@dataclass
class Views:
    workbench: Workbench
    colors: bool = False

    def _painted(self, text: str, style: str) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.colors else text

    def board(self) -> Iterator[str]:
        """Placed letters are capitals, and guessed ones are not."""
        board, state = self.workbench.board, self.workbench.state
        placed, guessed = board.letters(state.placed), board.letters(state.guessed)
        in_sentence = {cell for index in board.sentence for cell in board.slots[index].cells}

        def shown(index: int, cell: Cell) -> str:
            if cell.kind != Cell.KIND_UNSPECIFIED:
                return self._painted("#", _FAINT)
            if index in guessed and index not in placed:
                return self._painted(guessed[index], _GUESS)
            letter = placed.get(index, UNKNOWN)
            capital = letter.upper() if len(letter.upper()) == len(letter) else letter
            return self._painted(capital, _SENTENCE) if index in in_sentence else capital

        cells = [shown(index, cell) for index, cell in enumerate(board.grid.cells)]
        for start in range(0, len(cells), board.grid.width):
            yield " ".join(cells[start : start + board.grid.width])

    def word(self, index: int) -> str:
        """`[3] dyr = katt` when it is placed, and `[3] dyr = k..t ?` when it is not."""
        board, state = self.workbench.board, self.workbench.state
        keyword = printable(board.slots[index].keyword)
        head = f"[{index}] {keyword} =" if keyword else f"[{index}]"
        if index in state.placed:
            return f"{head} {''.join(state.placed[index].letters)}"
        pattern = "".join(board.pattern(index, board.letters(state.placed)))
        if index in state.guessed:
            guess = self._painted("".join(state.guessed[index].letters), _GUESS)
            return f"{head} {pattern} ? (guess: {guess})"
        return f"{head} {pattern} ?"

    def candidate(self, word: Word) -> str:
        is_suggestion = not word.curated and word.dictionary
        note = self._painted(f" (suggested by {printable(word.source)})", _FAINT)
        return f"  {printable(word.text)}{note if is_suggestion else ''}"

    def place_of(self, index: int) -> str:
        cells, width = self.workbench.board.slots[index].cells, self.workbench.board.grid.width
        steps = {later - earlier for earlier, later in pairwise(cells)}
        names = {1: "right", -1: "left", width: "down", -width: "up"}
        orientation = names.get(steps.pop(), "other") if len(steps) == 1 else "other"
        row, column = divmod(cells[0], width)
        return f"Orientation: {orientation}, X: {column}, Y: {row}, Length: {len(cells)}"
