"""Place each word that has exactly one candidate, filter its crossings, and repeat."""

from collections import deque

from gridwork.solver.keyword.board import Board, Candidate, Candidates, Fill


def forced_words(board: Board, candidates: Candidates, fill: Fill) -> dict[int, Candidate]:
    """The further words that `fill` forces, in the order that they are placed.

    Only curated candidates count: a lone word from a thesaurus is wrong two times in three.
    """
    letters = board.letters(fill)
    forced: dict[int, Candidate] = {}
    waiting = deque(range(len(board.slots)))
    while waiting:
        index = waiting.popleft()
        if index in fill or index in forced:
            continue
        curated = [candidate for candidate in candidates[index] if candidate.word.curated]
        fitting = board.fitting(index, curated, letters)
        if len(fitting) == 1:
            forced[index] = fitting[0]
            letters.update(zip(board.slots[index].cells, fitting[0].letters, strict=True))
            waiting.extend(other for _, other, _ in board.crossings(index))
    return forced
