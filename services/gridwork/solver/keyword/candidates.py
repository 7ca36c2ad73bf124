"""Gathers each slot's candidates, in as few calls to the dictionary as it can."""

from collections.abc import Iterable, Iterator

from gridwork.limits import MAX_LOOKUPS_PER_CALL, MAX_WORD_LETTERS
from gridwork.puzzle.letters import fold_keyword
from gridwork.solver.keyword.board import Board, Candidate, Slot, candidate_for
from gridwork.v1 import dictionary_pb2 as pb


class Gathering:
    """Send each of `requests()` to the dictionary, and `take` its response before the next."""

    def __init__(self, board: Board, known_words: Iterable[pb.Word], scope: pb.WordScope) -> None:
        self.warnings: list[str] = []
        self._board = board
        self._scope = scope
        self._found: dict[tuple[str, int], dict[tuple[str, ...], Candidate]] = {
            _query_of(slot): {} for slot in board.slots
        }
        wanted, known = {keyword for keyword, _ in self._found}, {""}
        for word in known_words:
            if (keyword := fold_keyword(word.keyword)) and keyword in wanted:
                known.add(keyword)
                curated = pb.Word(curated=True)
                curated.MergeFrom(word)
                self._add(keyword, curated)
        self._waiting = [
            pb.LookUpWordsRequest(keyword=keyword, length=length, page_size=1000)
            for keyword, length in self._found
            if keyword not in known and "\0" not in keyword and length <= MAX_WORD_LETTERS
        ]
        self._asked: list[pb.LookUpWordsRequest] = []

    def requests(self) -> Iterator[pb.BatchLookUpWordsRequest]:
        while self._waiting:
            self._asked = self._waiting[:MAX_LOOKUPS_PER_CALL]
            del self._waiting[:MAX_LOOKUPS_PER_CALL]
            yield pb.BatchLookUpWordsRequest(requests=self._asked, scope=self._scope)

    def take(self, response: pb.BatchLookUpWordsResponse) -> None:
        for request, page in zip(self._asked, response.pages, strict=True):
            self.warnings += [text for text in page.warnings if text not in self.warnings]
            for word in page.words:
                self._add(request.keyword, word)
            if page.next_page_token:
                request.page_token = page.next_page_token
                self._waiting.append(request)

    def candidates(self) -> list[list[Candidate]]:
        return [
            [found for found in self._found[_query_of(slot)].values() if _agrees(found, slot)]
            for slot in self._board.slots
        ]

    def _add(self, keyword: str, word: pb.Word) -> None:
        candidate = candidate_for(word)
        same_length = self._found.get((keyword, len(candidate.letters)))
        if same_length is not None:
            same_length.setdefault(candidate.letters, candidate)


def _query_of(slot: Slot) -> tuple[str, int]:
    return fold_keyword(slot.keyword), len(slot.cells)


def _agrees(candidate: Candidate, slot: Slot) -> bool:
    """A linked clue can cross itself, and must have one letter there."""
    return len(set(zip(slot.cells, candidate.letters, strict=True))) == len(set(slot.cells))
