"""Converting a file: the one function behind the RPC, the job and the command."""

from hashlib import sha256

from gridwork.conversion.findings import damage_warnings
from gridwork.errors import GridworkError, InvalidInputError
from gridwork.formats.format import Format
from gridwork.formats.losses import held_by, losses_of, refusal, strict_losses, written_with_losses
from gridwork.formats.placeholders import FILLER_LOSS, without_fillers
from gridwork.formats.reading import place_in, read_file
from gridwork.formats.registry import all_formats, format_named
from gridwork.formats.source import Problem, diagnostic
from gridwork.puzzle.blanking import blanked
from gridwork.puzzle.differences import Change, differences
from gridwork.puzzle.fingerprint import fingerprint
from gridwork.puzzle.normal_form import normalise
from gridwork.puzzle.unlocking import unlock
from gridwork.puzzle.validation import validate
from gridwork.v1 import conversion_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle, PuzzleSource

_KIND_NAMES = {
    "crossword": "a crossword",
    "crossnumber": "a crossnumber",
    "logic": "a logic puzzle",
}


def writable_format(name: str) -> Format:
    target = format_named(name)
    if not target.write:
        raise InvalidInputError(f"{target.name} can be read but not written", reason="UNWRITABLE")
    return target


def convert(request: pb.ConvertRequest) -> pb.ConvertResponse:
    try:
        target = writable_format(request.target_format)
    except InvalidInputError as error:
        error.place = "target_format"
        raise
    source_format, puzzles, problems = normal_puzzles(request.source)
    if source_format:
        problems += damage_warnings(request.source.document, source_format, puzzles, problems)
    response = pb.ConvertResponse(
        source_format=source_format,
        extension=target.extensions[0],
        media_type=target.media_type,
        warnings=map(diagnostic, problems),
    )
    try:
        if target.bind and len(puzzles) > 1 and all(each.HasField("logic") for each in puzzles):
            _bind(puzzles, target, request, response)
        else:
            for puzzle in puzzles:
                _write(puzzle, target, request, response)
        if request.strict and (losses := strict_losses(response)):
            raise refusal(target.name, losses)
    except GridworkError as error:
        error.place = place_in(request.source.document.filename, error.place)
        raise
    return response


def normal_puzzles(source: PuzzleSource) -> tuple[str, list[Puzzle], list[Problem]]:
    """The format's name, the puzzles in normal form, and the reader's warnings."""
    if source.HasField("document"):
        return read_file(source.document)
    if not source.HasField("puzzle"):
        raise InvalidInputError("give a puzzle or a document", place="source", reason="NO_PUZZLE")
    puzzle = _copy(source.puzzle)
    validate(puzzle)
    normalise(puzzle)
    return "", [puzzle], []


def _copy(puzzle: Puzzle) -> Puzzle:
    copy = Puzzle()
    copy.CopyFrom(puzzle)
    return copy


def _write(
    puzzle: Puzzle, target: Format, request: pb.ConvertRequest, response: pb.ConvertResponse
) -> None:
    solved = (
        request.with_solution if request.HasField("with_solution") else target.solved_by_default
    )
    output = response.outputs.add()
    if puzzle.crossword.HasField("scramble") and solved:
        _unlock(puzzle, target, request, response)
    if request.with_fingerprint:
        output.fingerprint = fingerprint(without_fillers(puzzle))
    if solved:
        puzzle = _with_fillers_for(target, puzzle, output)
    puzzle = _of_a_kind_for(target, puzzle, output)
    if not solved:
        puzzle = blanked(puzzle)
    output.content, losses = written_with_losses(target, puzzle)
    output.losses.extend(losses)
    for notice in target.notices(puzzle) if target.notices else ():
        response.warnings.append(diagnostic(Problem(False, "RENDERING", notice, 0, 0)))


def _bind(
    puzzles: list[Puzzle], target: Format, request: pb.ConvertRequest, response: pb.ConvertResponse
) -> None:
    assert target.bind
    notices = []
    if request.HasField("with_solution") and not request.with_solution:
        puzzles = [*map(blanked, puzzles)]
    elif unsolved := sum(not puzzle.logic.HasField("solution") for puzzle in puzzles):
        notices.append(f"{unsolved} of the {len(puzzles)} puzzles store no solution to print")
    output = response.outputs.add(content=target.bind(puzzles))
    if request.with_fingerprint:
        output.fingerprint = sha256(" ".join(map(fingerprint, puzzles)).encode()).hexdigest()
    changes: list[Change] = []
    for number, puzzle in enumerate(puzzles, 1):
        own = differences(puzzle, held_by(target, puzzle, output.content))
        changes += (change._replace(place=f"puzzle {number}") for change in own)
        notices += target.notices(puzzle) if target.notices else ()
    output.losses.extend(losses_of(changes))
    for notice in dict.fromkeys(notices):
        response.warnings.append(diagnostic(Problem(False, "RENDERING", notice, 0, 0)))


def _unlock(
    puzzle: Puzzle, target: Format, request: pb.ConvertRequest, response: pb.ConvertResponse
) -> None:
    is_asked = request.unlock or request.unlock_key
    if target.holds_scramble and not is_asked:
        return
    if key := unlock(puzzle.crossword, request.unlock_key):
        substitute, severity = (
            f"the solution is unlocked, with the key {key}",
            pb.Loss.SEVERITY_MINOR,
        )
    else:
        # A prize puzzle may be marked as scrambled, and hold no solution at all.
        puzzle.crossword.ClearField("scramble")
        for cell in puzzle.crossword.grid.cells:
            cell.solution = cell.short_solution = ""
        substitute, severity = (
            "no key unlocks the solution, so it is left out",
            pb.Loss.SEVERITY_MAJOR,
        )
        response.warnings.append(diagnostic(Problem(False, "NO_SOLUTION", substitute, 0, 0)))
    if not (is_asked and key):
        response.outputs[-1].losses.add(
            feature="scramble", places=["puzzle"], count=1, substitute=substitute, severity=severity
        )


def _with_fillers_for(target: Format, puzzle: Puzzle, output: pb.ConvertedPuzzle) -> Puzzle:
    if target.holds_scramble or (cleared := without_fillers(puzzle)) is puzzle:
        return puzzle
    output.losses.add(
        feature=FILLER_LOSS,
        places=["puzzle"],
        count=1,
        substitute="the letters that stand in for the solution, and their mark, are left out",
        severity=pb.Loss.SEVERITY_MINOR,
    )
    return cleared


def _of_a_kind_for(target: Format, puzzle: Puzzle, output: pb.ConvertedPuzzle) -> Puzzle:
    kind = puzzle.WhichOneof("kind") or ""
    if kind in target.kinds:
        return puzzle
    if kind != "crossnumber" or "crossword" not in target.kinds:
        holding = [found.name for found in all_formats() if found.write and kind in found.kinds]
        names = ", ".join(sorted(holding))
        raise InvalidInputError(
            f"{target.name} cannot hold {_KIND_NAMES[kind]}; these can: {names}",
            reason="WRONG_KIND",
        )
    from gridwork.xnum.playable import as_crossword

    if labels := [statement.label or "a rule" for statement in puzzle.crossnumber.statements]:
        substitute = "only the printed wording is written"
        output.losses.add(
            feature="formal clues",
            places=labels[:100],
            count=len(labels),
            substitute=substitute,
            severity=pb.Loss.SEVERITY_MINOR,
        )
    playable = as_crossword(puzzle)
    normalise(playable)
    return playable


def list_formats() -> pb.ListFormatsResponse:
    return pb.ListFormatsResponse(
        formats=[
            pb.FormatInfo(
                name=found.name,
                title=found.title,
                extensions=found.extensions,
                media_type=found.media_type,
                readable=bool(found.read),
                writable=bool(found.write),
                kinds=found.kinds,
            )
            for found in sorted(all_formats(), key=lambda found: found.name)
        ]
    )
