"""Reading the puzzles that an editor brings, and finding what is wrong with them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from gridwork.errors import InvalidInputError
from gridwork.formats.placeholders import without_fillers
from gridwork.formats.reading import puzzles_from, read_file
from gridwork.puzzle.lint import editorial_findings, structural_findings
from gridwork.v1.checking_pb2 import VERDICT_WRONG, CheckRequest, CheckResponse
from gridwork.v1.conversion_pb2 import Diagnostic
from gridwork.v1.puzzle_pb2 import Document, Progress, Puzzle, PuzzleSource
from gridwork.xnum.compiling import examine

MAX_PUZZLES = 1000
_MAX_FINDINGS = 20


@dataclass
class Examined:
    """A valid puzzle. Put its `trial` to the checker, if it has one, before it is stored."""

    puzzle: Puzzle
    place: str
    findings: list[Diagnostic]

    def trial(self) -> CheckRequest | None:
        if self.puzzle.HasField("logic"):
            # It is refused if the clues do not suit the genre.
            return CheckRequest(source=PuzzleSource(puzzle=self.puzzle), progress=Progress())
        digits = [cell.solution for cell in self.puzzle.crossnumber.grid.cells]
        if not any(digits) or self._errors():
            return None
        check = CheckRequest(
            source=PuzzleSource(puzzle=self.puzzle), progress=Progress(cells=digits)
        )
        for cell in check.source.puzzle.crossnumber.grid.cells:
            cell.ClearField("solution")
        return check

    def hear(self, outcome: CheckResponse) -> None:
        if self.puzzle.HasField("crossnumber") and outcome.verdict == VERDICT_WRONG:
            self.findings += (
                finding(True, "WRONG_SOLUTION", f"the solution breaks a rule: {broken.message}")
                for broken in outcome.violations
            )

    def kept_findings(self, *, refuse_errors: bool) -> list[Diagnostic]:
        errors = self._errors()
        if errors and refuse_errors:
            more = f" (and {len(errors) - 1} more)" if errors[1:] else ""
            message = errors[0].message + more
            raise InvalidInputError(message, place=self.place, reason=errors[0].reason)
        return sorted(self.findings, key=lambda each: each.severity)[:_MAX_FINDINGS]

    def _errors(self) -> list[Diagnostic]:
        return [each for each in self.findings if each.severity == Diagnostic.SEVERITY_ERROR]


def finding(is_error: bool, reason: str, message: str) -> Diagnostic:
    severity = Diagnostic.SEVERITY_ERROR if is_error else Diagnostic.SEVERITY_WARNING
    return Diagnostic(severity=severity, reason=reason, message=message[:300])


def examine_puzzle(puzzle: Puzzle) -> list[Examined]:
    puzzles_from(PuzzleSource(puzzle=puzzle))
    return [_examined(puzzle, "stored_puzzle.puzzle", ())]


def examine_files(documents: Sequence[Document]) -> list[Examined]:
    found: list[Examined] = []
    for document in documents:
        _, puzzles, warnings = read_file(document)
        if len(found) + len(puzzles) > MAX_PUZZLES:
            raise InvalidInputError(f"give at most {MAX_PUZZLES:,} puzzles", place="documents")
        for number, puzzle in enumerate(puzzles, 1):
            place = (document.filename or "document") + f", puzzle {number}" * (len(puzzles) > 1)
            found.append(_examined(puzzle, place, warnings if number == 1 else ()))
    return found


def _examined(puzzle: Puzzle, place: str, warnings: Iterable[Any]) -> Examined:
    puzzle = without_fillers(puzzle)
    # A reader may have said the same as lint does.
    problems = {each.message: each for each in (*warnings, *_lint(puzzle))}
    findings = [finding(each.is_error, each.reason, each.message) for each in problems.values()]
    return Examined(puzzle, place, findings)


def _lint(puzzle: Puzzle) -> Iterator[Any]:
    yield from structural_findings(puzzle)
    yield from editorial_findings(puzzle)
    if puzzle.HasField("crossnumber"):
        yield from examine(puzzle.crossnumber)[1]
    if puzzle.HasField("logic"):
        # Only a logic puzzle needs the genres, which are slow to load.
        from gridwork.logic.lint import logic_findings

        yield from logic_findings(puzzle.logic)
