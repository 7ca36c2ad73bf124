"""Gives a part of a crossword's solution, with just the texts that belong to that part."""

from collections.abc import Iterable, Iterator

from gridwork.checking.crosswords.fill import Fill, scoped_clue, scoped_questions, variants
from gridwork.errors import FailedPreconditionError
from gridwork.puzzle.clues import clue_cells
from gridwork.puzzle.text import all_spans
from gridwork.v1 import checking_pb2 as pb
from gridwork.v1.crossword_pb2 import Clue, Crossword, Nina
from gridwork.v1.puzzle_pb2 import Progress, Puzzle


def reveal_crossword(puzzle: Puzzle, progress: Progress, scope: pb.Scope) -> pb.RevealResponse:
    crossword, part = puzzle.crossword, scope.WhichOneof("part")
    if part == "ninas":
        return _reveal_ninas(crossword)
    fill, response = Fill(crossword, progress, puzzle.metadata.language), pb.RevealResponse()
    cells = fill.scoped_cells(scope)
    if cells and crossword.HasField("scramble"):
        message = "the solution is scrambled, so it cannot be revealed"
        raise FailedPreconditionError(message, reason="SCRAMBLED")
    values = {}
    for index in cells if fill.has_solution else ():
        if right := fill.right_values(index):
            value = values[index] = next((v for v in right if fill.matches(index, v)), right[0])
            others = [other for other in variants(fill.cells[index]) if other != value]
            response.cells.add(index=index, value=value, alternatives=others)
    for at in scoped_questions(crossword, scope):
        if crossword.questions[at].answer:
            response.question_answers[at] = crossword.questions[at].answer
    if part in (None, "grid"):
        response.ninas.extend(crossword.ninas)
    nina_classes = _classes_of(response.ninas)
    for place, clue in _scoped_clues(crossword, scope):
        path = [cell for cell in clue_cells(crossword, clue) if fill.is_open(cell)]
        in_grid = "".join(values[c] for c in path) if all(c in values for c in path) else ""
        if in_grid or clue.answer or clue.HasField("annotation") or _marks(clue, nina_classes):
            response.clues.add(
                clue=place,
                answer=clue.answer or in_grid,
                annotation=clue.annotation if clue.HasField("annotation") else None,
                text=clue.text,
                entries=clue.entries,
            )
    if not (response.cells or response.clues or response.question_answers or response.ninas):
        message = "the puzzle has no solution to reveal" + " there" * (part is not None)
        raise FailedPreconditionError(message, reason="NO_SOLUTION")
    # An explanation may give the questions' answers away.
    is_explained = part is None or (part == "grid" and not crossword.questions)
    if is_explained and puzzle.metadata.HasField("explanation"):
        response.explanation.CopyFrom(puzzle.metadata.explanation)
    return response


def _reveal_ninas(crossword: Crossword) -> pb.RevealResponse:
    response, classes = pb.RevealResponse(ninas=crossword.ninas), _classes_of(crossword.ninas)
    for place, clue in _scoped_clues(crossword, pb.Scope()):
        if _marks(clue, classes):
            response.clues.add(clue=place, text=clue.text)
    return response


def _classes_of(ninas: Iterable[Nina]) -> set[str]:
    return {name for nina in ninas for name in nina.extensions.get("exolve:classes", "").split()}


def _marks(clue: Clue, classes: set[str]) -> bool:
    return any(
        classes.intersection(span.extensions.get("exolve:class", "").split())
        for span in all_spans(clue.text.spans)
    )


def _scoped_clues(crossword: Crossword, scope: pb.Scope) -> Iterator[tuple[pb.ClueIndex, Clue]]:
    part = scope.WhichOneof("part")
    if part == "clue":
        yield scope.clue, scoped_clue(crossword, scope)
    for at, clue_list in enumerate(crossword.clue_lists):
        for index, clue in enumerate(clue_list.clues):
            if part in (None, "grid") or (part == "entry" and clue.entries == [scope.entry]):
                yield pb.ClueIndex(list=at, index=index), clue
