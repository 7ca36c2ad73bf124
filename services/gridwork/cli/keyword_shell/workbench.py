"""What the shell works on: a board, a dict.json, and the steps that can be undone."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gridwork.cli.files import read_document, write_atomically
from gridwork.cli.terminal import say
from gridwork.cli.words import found_words, read_dictionary_file
from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import decode_text
from gridwork.formats.kryss import mark_unplaced
from gridwork.formats.reading import puzzles_from
from gridwork.formats.registry import format_named
from gridwork.formats.word_lists import UNREAD_CLUE, Listing, write_kryss_dictionary
from gridwork.puzzle.letters import fits, fold_keyword, letters_of
from gridwork.solver.keyword.board import Candidate, candidate_for, read_board
from gridwork.solver.keyword.candidates import Gathering
from gridwork.solver.keyword.propagation import forced_words
from gridwork.solver.keyword.solving import best_fill
from gridwork.v1.crossword_pb2 import Cell
from gridwork.v1.dictionary_pb2 import (
    FindAnagramsRequest,
    LookUpWordsRequest,
    MatchWordsRequest,
    Word,
    WordScope,
)
from gridwork.v1.puzzle_pb2 import Document, Puzzle, PuzzleSource

_SEARCH_SECONDS = 10


@dataclass(frozen=True)
class State:
    placed: dict[int, Candidate]
    # Chosen by the search. They are shown apart, force nothing, and are not stored.
    guessed: dict[int, Candidate] = field(default_factory=dict)
    added: tuple[Word, ...] = ()


def _comments_in(kryss: Document) -> bytes:
    lines = map(str.strip, decode_text(kryss.content, kryss.encoding).split("\n"))
    return "".join(f"{line}\n" for line in lines if line.startswith("#")).encode()


class Workbench:
    def __init__(
        self,
        board_file: Path,
        dictionary_file: Path,
        service: Any,
        scope: WordScope,
        encoding: str = "",
    ) -> None:
        document = read_document(board_file, encoding)
        source_format, puzzles = puzzles_from(PuzzleSource(document=document))
        # The schema has no place for them, and storing the board replaces the user's own file.
        self._comments = _comments_in(document) if source_format == "kryss" else b""
        self._puzzle = puzzles[0]
        self.board, given = read_board(self._puzzle, source_format)
        self.state = State(given)
        # A board is stored as kryss, so it must not replace a file of another format.
        self.board_file = board_file if source_format == "kryss" else Path(f"{board_file}.kryss")
        self.dictionary_file = dictionary_file
        self._service, self._scope = service, scope
        self._history: list[State] = []
        self._file_words = read_dictionary_file(dictionary_file) if dictionary_file.exists() else []
        self._looked_up = self._gather()
        self._stored_words: tuple[Word, ...] = ()
        self._stored_fill = given

    def _gather(self) -> list[list[Candidate]]:
        gathering = Gathering(self.board, self._file_words, self._scope)
        for request in gathering.requests():
            gathering.take(self._service.BatchLookUpWords(request))
        for warning in gathering.warnings[:5]:
            say(warning)
        return gathering.candidates()

    @property
    def board_changed(self) -> bool:
        return self.state.placed != self._stored_fill

    @property
    def dictionary_changed(self) -> bool:
        return self.state.added != self._stored_words

    def start(self) -> dict[int, Candidate]:
        """Solves what is forced. That is no unsaved work, since it is found again every time."""
        forced = self.solve()
        self._stored_fill = self.state.placed
        self._history.clear()
        return forced

    def candidates(self) -> list[list[Candidate]]:
        """Each slot's candidates, whether they fit the grid or not."""
        added = Gathering(self.board, self.state.added, self._scope).candidates()
        return [
            [*own, *(other for other in others if all(other.letters != o.letters for o in own))]
            for own, others in zip(added, self._looked_up, strict=True)
        ]

    def fitting(self) -> list[list[Candidate]]:
        letters = self.board.letters(self.state.placed)
        return [self.board.fitting(n, each, letters) for n, each in enumerate(self.candidates())]

    def solve(self) -> dict[int, Candidate]:
        forced = forced_words(self.board, self.candidates(), self.state.placed)
        if forced:
            self._become(State(self.state.placed | forced, added=self.state.added))
        return forced

    def guess(self) -> dict[int, Candidate]:
        found = best_fill(
            self.board, self.candidates(), self.state.placed, _SEARCH_SECONDS, from_suggestions=True
        )
        self._become(replace(self.state, guessed=found.fill))
        return found.fill

    def place(self, index: int, text: str) -> dict[int, Candidate]:
        """Also adds the word to the dictionary. Returns the clashing words that it unplaced."""
        slot = self.board.slots[index]
        word = candidate_for(Word(text=text, keyword=slot.keyword, source="added", curated=True))
        if len(word.letters) != len(slot.cells):
            raise InvalidInputError(
                f"{text} has {len(word.letters)} letters, but [{index}] has {len(slot.cells)} cells"
            )
        if not fits(word.letters, self.board.pattern(index, self.board.fixed)):
            raise InvalidInputError(f"{text} disagrees with a letter that the puzzle gives")
        placed = self.state.placed
        clashing = {
            other: placed[other]
            for position, other, other_position in self.board.crossings(index)
            if other in placed and placed[other].letters[other_position] != word.letters[position]
        }
        kept = {other: each for other, each in placed.items() if other not in clashing}
        self._become(State(kept | {index: word}, added=self._with_word(word.word)))
        return clashing

    def unplace(self, index: int) -> None:
        if index not in self.state.placed:
            raise InvalidInputError(f"[{index}] is not placed")
        kept = {other: each for other, each in self.state.placed.items() if other != index}
        self._become(State(kept, added=self.state.added))

    def add(self, keyword: str, text: str) -> bool:
        if not letters_of(text):
            raise InvalidInputError(f"{text!r} has no letters")
        added = self._with_word(Word(text=text, keyword=keyword, source="added", curated=True))
        is_new = added != self.state.added
        self._become(replace(self.state, added=added))
        return is_new

    def undo(self) -> bool:
        if not self._history:
            return False
        self.state = self._history.pop()
        return True

    @contextmanager
    def one_step(self) -> Iterator[None]:
        """What is done inside is undone together."""
        depth = len(self._history)
        yield
        del self._history[depth + 1 :]

    def look_up(self, keyword: str, pattern: list[str] | None) -> list[Word]:
        words = self._own_words(keyword)
        if not self._own_words(keyword, added_too=False):
            request = LookUpWordsRequest(keyword=keyword, scope=self._scope)
            words += found_words(self._service.LookUpWords, request)
        distinct: dict[tuple[str, ...], Word] = {}
        for candidate in map(candidate_for, words):
            if pattern is None or fits(candidate.letters, pattern):
                distinct.setdefault(candidate.letters, candidate.word)
        return list(distinct.values())

    def match(self, pattern: str) -> Iterator[Word]:
        request = MatchWordsRequest(pattern=pattern, scope=self._scope)
        return found_words(self._service.MatchWords, request)

    def anagrams(self, letters: str) -> Iterator[Word]:
        request = FindAnagramsRequest(letters=letters, scope=self._scope)
        return found_words(self._service.FindAnagrams, request)

    def store_board(self, file: Path | None) -> Path:
        puzzle, letters = Puzzle(), self.board.letters(self.state.placed)
        puzzle.CopyFrom(self._puzzle)
        for index, cell in enumerate(puzzle.crossword.grid.cells):
            if cell.kind == Cell.KIND_UNSPECIFIED:
                cell.solution = letters.get(index, "")
        placed = [set(self.board.slots[index].cells) for index in self.state.placed]
        paths = (entry.cells for entry in puzzle.crossword.entries)
        mark_unplaced(puzzle, (x for x in paths if not any(own.issuperset(x) for own in placed)))
        write = format_named("kryss").write
        assert write is not None
        write_atomically(file or self.board_file, self._comments + write(puzzle))
        self.board_file, self._stored_fill = file or self.board_file, self.state.placed
        return self.board_file

    def store_dictionary(self, file: Path | None) -> Path:
        words = (*self._file_words, *self.state.added)
        content = write_kryss_dictionary(Listing(word.text, word.keyword) for word in words)
        write_atomically(file or self.dictionary_file, content)
        self.dictionary_file, self._stored_words = file or self.dictionary_file, self.state.added
        return self.dictionary_file

    def _own_words(self, keyword: str, *, added_too: bool = True) -> list[Word]:
        folded = fold_keyword(keyword)
        words = (*self._file_words, *(self.state.added if added_too else ()))
        return [word for word in words if fold_keyword(word.keyword) == folded]

    def _with_word(self, word: Word) -> tuple[Word, ...]:
        known = [letters_of(each.text) for each in self._own_words(word.keyword)]
        # A clue that could not be read says nothing about the next one that cannot.
        if not word.keyword or UNREAD_CLUE in word.keyword or letters_of(word.text) in known:
            return self.state.added
        return (*self.state.added, word)

    def _become(self, state: State) -> None:
        if state != self.state:
            self._history.append(self.state)
            self.state = state
