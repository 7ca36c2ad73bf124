"""From a request to its result: what the command, the call and the job all run."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count, islice
from math import inf
from time import monotonic

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import decode_text
from gridwork.limits import MAX_DOCUMENT_BYTES
from gridwork.solver.crossnumber.lowering.constants import Constants
from gridwork.solver.crossnumber.narration import (
    MAX_DEDUCTIONS,
    Narrator,
    Reporter,
    known_digits,
)
from gridwork.solver.crossnumber.searching import setters
from gridwork.solver.crossnumber.searching.search import Search
from gridwork.solver.following import Report, deadline_of
from gridwork.v1 import solver_pb2 as pb
from gridwork.v1.crossnumber_pb2 import Crossnumber
from gridwork.v1.puzzle_pb2 import PuzzleSource
from gridwork.xnum.budget import OutOfTimeError
from gridwork.xnum.compiling import Places, compile_crossnumber, compile_expression, examine
from gridwork.xnum.diagrams import is_open, numbered_clues, settled
from gridwork.xnum.interpreter import Fill, Interpreter
from gridwork.xnum.playable import printed
from gridwork.xnum.program import Clue, Program
from gridwork.xnum.syntax import LanguageError, Node, Place
from gridwork.xnum.text import parse_text, rows_of
from gridwork.xnum.values import show

MAX_SOLUTIONS = 1000
MAX_EXPRESSIONS = 20
_MAX_EXPRESSION_CHARACTERS = 10_000
# For describing the solutions that were found, once the time to search is up.
_GRACE_SECONDS = 1
_FEW_DIAGRAMS = 8


def solve_crossnumber(
    request: pb.SolveCrossnumberRequest, seconds: float = inf, report: Report | None = None
) -> pb.CrossnumberResult:
    """It stops after `seconds` or the request's timeout, whichever is less, with what it knows."""
    _check(request)
    deadline = deadline_of(request.timeout, seconds)
    try:
        crossnumber, places = _load(request.source)
        program = compile_crossnumber(crossnumber, places)
        if is_open(crossnumber):
            return _solve_open(request, crossnumber, places, Interpreter(program, deadline), report)
        return _Solve(request, crossnumber, program, deadline).run(report)
    except LanguageError as error:
        from gridwork.formats.reading import place_in

        where = error.where or Place(0, 0)
        is_in_file = not where.field.startswith("expression")
        place = place_in(request.source.document.filename * is_in_file, str(where))
        raise InvalidInputError(error.message, place=place, reason=error.reason) from None
    except (MemoryError, RecursionError):
        place = request.source.document.filename or "source"
        message = "the clues are too large for the solver's memory"
        raise InvalidInputError(message, place=place, reason="TOO_LARGE") from None


def _check(request: pb.SolveCrossnumberRequest) -> None:
    if not 0 <= request.max_solutions <= MAX_SOLUTIONS:
        raise InvalidInputError(f"it must be from 0 to {MAX_SOLUTIONS}", place="max_solutions")
    size = sum(map(len, request.expressions))
    if len(request.expressions) > MAX_EXPRESSIONS or size > _MAX_EXPRESSION_CHARACTERS:
        limits = f"{MAX_EXPRESSIONS}, of {_MAX_EXPRESSION_CHARACTERS:,} characters in all"
        raise InvalidInputError(f"there may be {limits}", place="expressions", reason="TOO_LARGE")


def _load(source: PuzzleSource) -> tuple[Crossnumber, Places | None]:
    document = source.document
    # Read as text, a file keeps its lines for errors that only evaluating can find.
    if 0 < len(document.content) <= MAX_DOCUMENT_BYTES and not document.format:
        with suppress(InvalidInputError):
            parsed = parse_text(decode_text(document.content, document.encoding))
            if not parsed.problems:
                return parsed.puzzle.crossnumber, parsed.places
    # The other readers take longer to load than a small puzzle does to solve.
    from gridwork.formats.reading import puzzle_from

    puzzle = puzzle_from(source)
    if not puzzle.HasField("crossnumber"):
        place = document.filename or "source"
        raise InvalidInputError("it is not a crossnumber", place=place, reason="WRONG_KIND")
    return puzzle.crossnumber, None


def _solve_open(
    request: pb.SolveCrossnumberRequest,
    crossnumber: Crossnumber,
    places: Places | None,
    interpreter: Interpreter,
    report: Report | None,
) -> pb.CrossnumberResult:
    """Each diagram that the clues allow is solved as an ordinary puzzle."""
    whole, deadline = interpreter.program, interpreter.budget.deadline
    result, listed, passes = pb.CrossnumberResult(), max(2, request.max_solutions), count(1)

    def relay(progress: pb.SolveProgress) -> None:
        progress.pass_number = next(passes)
        if report:
            report(progress)

    is_complete = False
    with suppress(OutOfTimeError):
        for drawn, program in _drawings(crossnumber, places, interpreter):
            if not program:
                continue
            part = _Solve(request, drawn, program, deadline).run(relay, weighs_clues=False)
            for solution in part.solutions:
                solution.diagram.extend(rows_of(drawn.grid, "prefilled"))
            result.solutions.extend(part.solutions)
            if request.explain:
                text = "Suppose the diagram is " + " / ".join(rows_of(drawn.grid, "prefilled"))
                steps = [pb.Deduction(text=text), *part.deductions]
                room = MAX_DEDUCTIONS - len(result.deductions)
                result.deductions.extend(steps[:room])
                result.omitted_deductions += len(steps[room:]) + part.omitted_deductions
            if not part.all_solutions_listed or len(result.solutions) >= listed + bool(
                request.max_solutions
            ):
                break
        else:
            is_complete = True
    result.all_solutions_listed = is_complete and len(result.solutions) <= listed
    del result.solutions[listed:]
    result.status = _status(len(result.solutions), is_complete)
    _add_differences(result)
    clues = _references(crossnumber, (clue for clue in whole.clues if clue.kind != "doubtful"))
    if result.status == pb.SOLVE_STATUS_NONE:
        result.conflict.extend(clues)
        with suppress(OutOfTimeError, LanguageError):
            _narrow_conflict(result, crossnumber, interpreter)
    elif result.status == pb.SOLVE_STATUS_UNIQUE and request.find_redundant:
        result.undecided_clues.extend(clues)
    is_solved = result.status in (pb.SOLVE_STATUS_UNIQUE, pb.SOLVE_STATUS_MULTIPLE)
    result.grid.extend(
        result.solutions[0].grid
        if is_solved
        else whole.layout.draw(known_digits(whole.layout, None))
    )
    return result


def _drawings(
    crossnumber: Crossnumber, places: Places | None, interpreter: Interpreter
) -> Iterator[tuple[Crossnumber, Program | None]]:
    """The puzzle in each possible diagram; with no program if its clues do not fit that."""
    from gridwork.solver.crossnumber.searching.diagrams import possible_diagrams

    for diagram in possible_diagrams(crossnumber, interpreter):
        drawn = settled(crossnumber, diagram)
        program, problems = examine(drawn, places)
        yield drawn, None if any(problem.is_error for problem in problems) else program


def _narrow_conflict(
    result: pb.CrossnumberResult, crossnumber: Crossnumber, whole: Interpreter
) -> None:
    """If the numbers and lengths alone leave few diagrams, it takes the conflict in each."""
    # Without lengths there are seldom few, and finding that out may take long.
    if not all(numbered_clues(crossnumber).values()):
        return
    bare = whole.of(replace(whole.program, clues=[]))
    drawings = list(islice(_drawings(crossnumber, None, bare), _FEW_DIAGRAMS + 1))
    if not 0 < len(drawings) <= _FEW_DIAGRAMS:
        return
    parts = []
    for drawn, program in drawings:
        if not program:
            return
        request = pb.SolveCrossnumberRequest()
        parts.append(_Solve(request, drawn, program, whole.budget.deadline).run(None))
    if all(part.status == pb.SOLVE_STATUS_NONE for part in parts):
        used = {clue.statement_index for part in parts for clue in part.conflict}
        del result.conflict[:]
        kept = (clue for clue in whole.program.clues if clue.position in used)
        result.conflict.extend(_references(crossnumber, kept))
        result.conflict_is_minimal = len(parts) == 1 and parts[0].conflict_is_minimal


def _status(solutions: int, is_complete: bool) -> pb.SolveStatus.ValueType:
    if solutions > 1:
        return pb.SOLVE_STATUS_MULTIPLE
    if not is_complete:
        return pb.SOLVE_STATUS_UNFINISHED
    return pb.SOLVE_STATUS_UNIQUE if solutions else pb.SOLVE_STATUS_NONE


def _add_differences(result: pb.CrossnumberResult) -> None:
    values = [{x.name: x.value for x in solution.entries} for solution in result.solutions]
    names = dict.fromkeys(name for each in values for name in each)
    result.differing_entries.extend(x for x in names if len({each.get(x) for each in values}) > 1)


def _references(crossnumber: Crossnumber, clues: Iterable[Clue]) -> list[pb.ClueReference]:
    statements = crossnumber.statements
    return [
        pb.ClueReference(
            name=x.name, statement_index=x.position, text=printed(statements[x.position])
        )
        for x in clues
    ]


class _Solve:
    def __init__(
        self,
        request: pb.SolveCrossnumberRequest,
        crossnumber: Crossnumber,
        program: Program,
        deadline: float,
    ) -> None:
        self._request = request
        self._crossnumber = crossnumber
        self._program = program
        self._interpreter = Interpreter(program, deadline)
        self._expressions: list[tuple[str, Node]] = [
            (source, compile_expression(program, source, f"expression {number}"))
            for number, source in enumerate(request.expressions, 1)
        ]

    def run(self, report: Report | None, *, weighs_clues: bool = True) -> pb.CrossnumberResult:
        request, layout, interpreter = self._request, self._program.layout, self._interpreter
        observer = (Narrator if request.explain else Reporter)(layout, report)
        listed = max(2, request.max_solutions)
        is_complete = False
        with closing(Constants(interpreter)) as constants, suppress(OutOfTimeError):
            search = Search(interpreter, constants, observer)
            # One more than was asked for shows whether the list is whole.
            is_complete = search.run(listed + bool(request.max_solutions))
        fills = list(search.solutions.values())
        result = pb.CrossnumberResult(all_solutions_listed=is_complete and len(fills) <= listed)
        self._add_solutions(result, fills[:listed])
        result.status = _status(len(fills), is_complete)
        if result.status == pb.SOLVE_STATUS_UNFINISHED:
            self._add_unfinished(result, search)
        elif result.status == pb.SOLVE_STATUS_UNIQUE and request.find_redundant and weighs_clues:
            self._add_redundant(result)
        elif result.status == pb.SOLVE_STATUS_NONE and weighs_clues:
            result.grid.extend(layout.draw(known_digits(layout, None)))
            clues, result.conflict_is_minimal = setters.conflict(interpreter, search)
            result.conflict.extend(_references(self._crossnumber, clues))
        if isinstance(observer, Narrator):
            result.deductions.extend(observer.deductions)
            result.omitted_deductions = observer.omitted
        return result

    def _add_solutions(self, result: pb.CrossnumberResult, fills: list[Fill]) -> None:
        budget = self._interpreter.budget
        deadline = budget.deadline
        budget.deadline = max(deadline, monotonic() + _GRACE_SECONDS)
        result.solutions.extend(map(self._solution, fills))
        budget.deadline = deadline
        if fills:
            result.grid.extend(result.solutions[0].grid)
        _add_differences(result)

    def _solution(self, fill: Fill) -> pb.CrossnumberSolution:
        interpreter, layout = self._interpreter, self._program.layout
        interpreter.fill = fill
        texts = {cell: str(digit) for cell, digit in fill.digits.items()}
        solution = pb.CrossnumberSolution(grid=layout.draw(texts))
        for name, light in layout.lights.items():
            solution.entries.add(name=name, value="".join(texts[cell] for cell in light.cells))
        for name, value in fill.named.items():
            if name.isidentifier():
                solution.unknowns.add(name=name, value=show(value))
        for source, node in self._expressions:
            try:
                solution.expressions.add(name=source, value=show(interpreter.evaluate(node)))
            except LanguageError as error:
                raise error.at(node.place) from None
        false = [
            clue
            for clue in self._program.clues
            if clue.kind == "doubtful"
            and not interpreter.test(clue.body, {"it": fill.entry(clue.lights[0])})
        ]
        solution.false_clues.extend(_references(self._crossnumber, false))
        return solution

    def _add_unfinished(self, result: pb.CrossnumberResult, search: Search) -> None:
        layout, root = self._program.layout, search.root
        result.grid[:] = layout.draw(known_digits(layout, root))
        for name, light in layout.lights.items():
            size, is_listed = 10 ** sum(cell not in layout.givens for cell in light.cells), False
            if root and root.masks:
                key = root.variables.named[name].key
                size, is_listed = root.size(key), root.table(key) is not None
            if size > 1:
                result.open_entries.add(
                    name=name, candidates=str(size), is_upper_bound=not is_listed
                )

    def _add_redundant(self, result: pb.CrossnumberResult) -> None:
        for clue, is_redundant in setters.redundancy(self._interpreter):
            if is_redundant is not False:
                found = result.redundant_clues if is_redundant else result.undecided_clues
                found.extend(_references(self._crossnumber, [clue]))
