"""The loss report: whatever differs between a puzzle and what its written file holds.

No writer is trusted to say what it dropped. Its output is read back and compared, so a loss
cannot be forgotten, and nothing is reported that was not lost.
"""

from collections.abc import Iterable, Sequence

from gridwork.errors import FailedPreconditionError, GridworkError, InvalidInputError
from gridwork.formats.format import Format
from gridwork.formats.placeholders import FILLER_KEY, FILLER_LOSS, without_fillers
from gridwork.formats.reading import read_as
from gridwork.formats.severity import STRUCTURAL, clues_mislead, severity_of
from gridwork.formats.source import Source
from gridwork.puzzle.differences import Change, differences
from gridwork.puzzle.wire import FROZEN, snapshot_of
from gridwork.v1.conversion_pb2 import ConvertResponse, Loss
from gridwork.v1.puzzle_pb2 import Puzzle

LOSSY = "LOSSY_CONVERSION"
MAX_PLACES = 100
_MAX_QUOTED = 60


def written_with_losses(target: Format, puzzle: Puzzle) -> tuple[bytes, list[Loss]]:
    """The file, and what it does not hold of the puzzle when it is read back."""
    assert target.write
    before = snapshot_of(puzzle) if target.read_apart else None
    token = FROZEN.set(before)
    try:
        content = target.write(puzzle)
    finally:
        FROZEN.reset(token)
    held = target.read_apart and target.read_apart(Source(content, encoding=target.encoding))
    if before and held and held[1] == before.crossword:
        return content, losses_between(Puzzle.FromString(before.rest), held[0])
    return content, losses_between(puzzle, held_by(target, puzzle, content))


def held_by(target: Format, puzzle: Puzzle, content: bytes) -> Puzzle:
    """The puzzle as far as `content`, which was written from it, holds it."""
    if not target.read:
        return target.shows(puzzle) if target.shows else puzzle
    try:
        held = read_as(target, Source(content, encoding=target.encoding))[0]
    except InvalidInputError as error:
        message = f"this puzzle cannot be written as {target.name}: {error.message}"
        raise InvalidInputError(message, reason="UNWRITABLE") from None
    if FILLER_KEY not in puzzle.extensions:
        held = without_fillers(held)
    if puzzle.HasField("logic") and held != puzzle:
        from gridwork.logic.likeness import spell_alike

        spell_alike(held, puzzle)
        if [change.feature for change in differences(puzzle, held)] == ["encoding"]:
            # An empty part is there in one and not in the other, or else a field is unknown.
            held.CopyFrom(puzzle)
            held.DiscardUnknownFields()
    return held


def losses_between(puzzle: Puzzle, held: Puzzle) -> list[Loss]:
    changes = differences(puzzle, held)
    misleads = any(each.feature in STRUCTURAL for each in changes) and clues_mislead(puzzle, held)
    return losses_of(changes, misleads=misleads)


def losses_of(found: Iterable[Change], *, misleads: bool = False) -> list[Loss]:
    """A loss for each feature and each thing that was done about it."""
    groups: dict[tuple[str, bool, bool], list[Change]] = {}
    for change in found:
        groups.setdefault((change.feature, bool(change.before), bool(change.after)), []).append(
            change
        )
    losses = []
    for (feature, _, _), changes in groups.items():
        places = list(dict.fromkeys(change.place for change in changes))
        losses.append(
            Loss(
                feature=feature,
                places=places[:MAX_PLACES],
                count=len(places),
                substitute=_substitute(changes),
                severity=severity_of(feature, *changes[0][2:], misleads=misleads),
            )
        )
    return losses


def _quoted(text: str, other: str = "") -> str:
    """A long text is cut to the part where it differs from the other."""
    same = next(
        (i for i, (a, b) in enumerate(zip(text, other, strict=False)) if a != b),
        min(len(text), len(other)),
    )
    start = max(0, same - 20) if len(text) > _MAX_QUOTED else 0
    part = text[start : start + _MAX_QUOTED].replace("\n", " / ")
    return f"“{'…' * bool(start)}{part}{'…' * (len(text) > start + _MAX_QUOTED)}”"


def _substitute(changes: Sequence[Change]) -> str:
    _, _, before, after = changes[0]
    more = ", and so on" if len({change[2:] for change in changes}) > 1 else ""
    if not after:
        return "left out"
    if not before:
        return "added" if after == "yes" else f"added as {_quoted(after)}{more}"
    return f"{_quoted(before, after)} written as {_quoted(after, before)}{more}"


def describe(loss: Loss) -> str:
    """One line for people."""
    places = "; ".join(loss.places[:3])
    more = f"; and {loss.count - 3} more" if loss.count > 3 else ""
    return f"{loss.feature} ({places}{more}): {loss.substitute}"


def severity_name(severity: Loss.Severity.ValueType) -> str:
    return Loss.Severity.Name(severity).removeprefix("SEVERITY_").lower()


def fatal_features(losses: Iterable[Loss]) -> list[str]:
    """Those whose loss leaves the puzzle unsolvable."""
    fatal = (loss.feature for loss in losses if loss.severity == Loss.SEVERITY_UNSOLVABLE)
    return list(dict.fromkeys(fatal))


def strict_losses(response: ConvertResponse) -> list[Loss]:
    """Those for which a strict conversion is refused."""
    return [x for output in response.outputs for x in output.losses if x.feature != FILLER_LOSS]


def refusal(target: str, losses: Sequence[Loss]) -> GridworkError:
    """The error of a strict conversion."""
    listed = ". ".join(map(describe, losses[:10])) + (". And more" if len(losses) > 10 else "")
    return FailedPreconditionError(
        f"{target} cannot hold all of this puzzle. {listed}", reason=LOSSY
    )
