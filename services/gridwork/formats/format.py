"""What a file format is to the rest of Gridwork."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gridwork.formats.source import Source
from gridwork.v1.puzzle_pb2 import Puzzle


@dataclass(frozen=True)
class Format:
    """A reader and a writer. It knows the schema, and no other format.

    A format states nothing about what it loses: a conversion finds that out by reading back
    what it wrote.
    """

    name: str
    # For people: "Across Lite binary".
    title: str
    # The first is given to the files that we write.
    extensions: tuple[str, ...]
    media_type: str = "text/plain; charset=utf-8"
    # Whether a file looks like this format. It is quick, and raises only what decoding does.
    sniff: Callable[[Source], bool] | None = None
    # A file's puzzles. An error's place is `LINE:COLUMN` or a field: the caller adds the file.
    read: Callable[[Source], Sequence[Puzzle]] | None = None
    # What `read` gives for a flawless file of an ordinary crossword, and None for any other: the
    # puzzle less its crossword, and the crossword as Protobuf bytes, which are quicker to compare.
    read_apart: Callable[[Source], tuple[Puzzle, bytes] | None] | None = None
    # It takes a valid puzzle of one of `kinds`, and leaves it unchanged. A puzzle that is to be
    # written without its solution has had it taken out.
    write: Callable[[Puzzle], bytes] | None = None
    # The fields of `Puzzle.kind` that it holds. A crossnumber is given to a writer that lacks
    # "crossnumber" as a playable crossword.
    kinds: tuple[str, ...] = ("crossword",)
    # Writes several logic puzzles as one booklet, with their solutions at the back.
    bind: Callable[[Sequence[Puzzle]], bytes] | None = None
    # For a format that cannot be read: the puzzle as far as the output shows it, which the loss
    # report is made from. Without it, nothing counts as lost.
    shows: Callable[[Puzzle], Puzzle] | None = None
    # What apps put in every cell of a grid whose solution they do not give.
    fillers: tuple[str, ...] = ("?",)
    # Of the files that we write; empty if each states its own.
    encoding: str = "utf-8"
    # Whether its text has no HTML, though some publishers put it there.
    has_plain_text: bool = False
    # Whether it keeps a solution that is not the answers: one that is scrambled, or all X. For any
    # other format, that is first unlocked or left out.
    holds_scramble: bool = False
    # Whether the solution is written when the caller does not say.
    solved_by_default: bool = True
    # What the caller should be told about writing this puzzle here, besides the losses.
    notices: Callable[[Puzzle], Sequence[str]] | None = None
