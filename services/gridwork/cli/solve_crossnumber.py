"""`gridwork solve` for a crossnumber: following the solve, and printing its result."""

import gc
import os
import sys
from collections.abc import Iterable, Iterator

from gridwork.cli.files import read_document
from gridwork.cli.searches import VERDICTS, run_search, status_name
from gridwork.cli.terminal import EXIT_FAILED, printable
from gridwork.limits import MIB
from gridwork.v1 import solver_pb2 as pb
from gridwork.v1.puzzle_pb2 import PuzzleSource


def solve_plainly(arguments: list[str]) -> None:
    """Solves a file, with no option but --json, and exits. Returns if it is no crossnumber."""
    from gridwork.formats.source import Source
    from gridwork.formats.xnum import looks_like_xnum

    document = read_document(next(each for each in arguments if each != "--json"))
    if not looks_like_xnum(Source(document.content, document.filename)):
        return
    # NumPy's linear algebra, which we never use, would start a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Loading and solving make many objects, and few cycles.
    gc.set_threshold(200_000)
    # Once glibc has freed a large block, it keeps each array's memory for the next.
    bytes(30 * MIB)
    request = pb.SolveCrossnumberRequest(source=PuzzleSource(document=document))
    result = run(request, None)
    print_result(request, result, as_json="--json" in arguments)
    # What is frozen is not searched for cycles on the way out.
    gc.freeze()
    sys.exit(0 if result.status == pb.SOLVE_STATUS_UNIQUE else EXIT_FAILED)


def run(request: pb.SolveCrossnumberRequest, server: str | None) -> pb.CrossnumberResult:
    def describe(progress: pb.SolveProgress) -> str:
        guesses = f", {progress.guesses:,} guesses" if progress.guesses else ""
        return f"Pass {progress.pass_number}{guesses}"

    result: pb.CrossnumberResult = run_search("solve_crossnumber", request, server, describe)
    return result


def print_result(
    request: pb.SolveCrossnumberRequest, result: pb.CrossnumberResult, *, as_json: bool
) -> None:
    status = status_name(result.status)
    if as_json:
        import json

        from google.protobuf.json_format import MessageToDict

        print(json.dumps(MessageToDict(result) | {"status": status}, indent=2))
        return
    for step in result.deductions:
        clues = f"By {', '.join(step.clues)}: " if step.clues else ""
        print(printable(f"{'  ' * step.depth}{clues}{step.text}"))
    if result.omitted_deductions:
        print(f"... and {result.omitted_deductions:,} more steps")
    print("\n" * bool(result.deductions) + f"{status}: {VERDICTS[result.status]}")
    for line in _details(result):
        print(printable(line))
    is_weighed = request.find_redundant and result.status == pb.SOLVE_STATUS_UNIQUE
    if is_weighed and not result.redundant_clues and not result.undecided_clues:
        print("\nEvery clue is needed.")


def _details(result: pb.CrossnumberResult) -> Iterator[str]:
    if result.status == pb.SOLVE_STATUS_NONE:
        note = "" if result.conflict_is_minimal else ", though fewer may"
        yield from _clues(f"These clues conflict{note}:", result.conflict)
        if not result.conflict:
            yield "The grid's own digits, or an unknown with no values, rule out every fill."
    elif result.status == pb.SOLVE_STATUS_UNFINISHED:
        yield from ("", *result.grid, "", "Candidates:")
        for entry in result.open_entries:
            yield f"  {entry.name}: {'at most ' * entry.is_upper_bound}{int(entry.candidates):,}"
    for number, solution in enumerate(result.solutions, 1):
        yield ""
        if result.status != pb.SOLVE_STATUS_UNIQUE:
            yield f"Solution {number}:"
        yield from _with_bars(solution)
        if values := [*solution.unknowns, *solution.expressions]:
            yield from ("", *(f"{each.name} = {each.value}" for each in values))
        yield from _clues("False clues:", solution.false_clues)
    if result.status == pb.SOLVE_STATUS_MULTIPLE:
        yield ""
        if result.differing_entries:
            yield f"They differ in {', '.join(result.differing_entries)}."
        yield "There are no others." if result.all_solutions_listed else "There may be others."
    yield from _clues("Any one of these clues can go:", result.redundant_clues)
    yield from _clues(
        "Without one of these clues, the solve did not finish:", result.undecided_clues
    )


def _with_bars(solution: pb.CrossnumberSolution) -> Iterator[str]:
    """Bars that the solver found are drawn as a file draws them."""
    for at, digits in enumerate(solution.grid):
        drawn = solution.diagram[at] if solution.diagram else ""
        is_barred = any(mark in row for row in solution.diagram for mark in "|_+")
        yield (
            "".join(map(str.__add__, digits, drawn.ljust(2 * len(digits))[1::2])).rstrip()
            if is_barred
            else digits
        )


def _clues(heading: str, clues: Iterable[pb.ClueReference]) -> list[str]:
    lines = [f"  {clue.name}: {clue.text}" for clue in clues]
    return ["", heading, *lines] if lines else []
