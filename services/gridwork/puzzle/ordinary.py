"""Ordinary grids and clues, to and from Protobuf bytes.

Bulk conversion spends most of its time on messages, and working on their bytes is several times
as quick as getting or setting their fields from Python. The bytes are those that Protobuf itself
writes, so a message is ordinary exactly when building it again gives the same bytes.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain, compress, count
from operator import attrgetter
from typing import NamedTuple, TypeVar

from gridwork.puzzle.enumeration import split_enumeration, with_enumeration
from gridwork.puzzle.memo import Memo, picked
from gridwork.puzzle.numbering import DIRECTIONS, Light, Runs, find_runs, lights_of
from gridwork.puzzle.wire import bytes_of, field, field_head, field_heads, varint
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.text_pb2 import RichText, Span

# In `Layout.sketch`: a block, and a light whose solution is not just a letter.
BLOCK, ODD = "#", "?"
_Cell = TypeVar("_Cell")


@dataclass(eq=False)
class Plan:
    """What follows from a grid's blocks and bars alone."""

    runs: Runs
    # Where each entry lies among the cells, when they are listed by rows and again by columns.
    stretches: list[tuple[int, int]]
    # A Crossword with the entries alone.
    wire: bytes
    # The entries in the order of their clues, their numbers, and how many run across.
    listed: tuple[int, ...]
    numbers: tuple[int, ...]
    across: int


@dataclass(eq=False)
class Layout:
    # A character for each cell.
    sketch: str
    # The solutions of the cells that the sketch has as ODD, by index.
    odd: dict[int, str]
    circles: tuple[int, ...]
    plan: Plan
    # A Crossword with a numbered grid and its entries.
    wire: bytes

    def spelled(self, spellings: Mapping[str, str]) -> list[str]:
        """Each cell's solution, or what `spellings` has for an odd one."""
        texts = list(self.sketch)
        for index, text in self.odd.items():
            texts[index] = spellings.get(text, text)
        return texts

    def answers(self, spellings: Mapping[str, str]) -> list[str]:
        """In the order of the entries."""
        width, stretches = self.plan.runs.width, self.plan.stretches
        if self.odd:
            cells = _with_columns(self.spelled(spellings), width)
            return ["".join(cells[first:end]) for first, end in stretches]
        lines = self.sketch + "".join([self.sketch[column::width] for column in range(width)])
        return [lines[first:end] for first, end in stretches]

    @cached_property
    def lights(self) -> list[Light]:
        """In the order of the entries."""
        return lights_of(self.plan.runs)

    def answer_lengths(self, entry: int) -> tuple[int, int]:
        if not self.odd:
            return (length := self.plan.runs.joins[entry] + 1), length
        letters = [self.odd.get(index, self.sketch[index]) for index in self.lights[entry].cells]
        return len(letters), len("".join(letters)) if all(letters) else len(letters)


class _Clues(NamedTuple):
    """A plain clue for each light of a layout."""

    layout: Layout
    # As they are printed, in the order of `Plan.listed`.
    texts: tuple[str, ...]
    # A Crossword with the clue lists alone.
    wire: bytes


@dataclass
class _Latest:
    """What a conversion has just read is what it writes and reads back, so it is built only once.

    Either is used only for the same input, or for a message that has its very bytes.
    """

    layout: Layout | None = None
    clues: _Clues | None = None


_latest = _Latest()


def _cell(mark: str, digits: int = 0, circled: bool = False, odd: str = "") -> bytes:
    """A template for `%`, with `%d` for the number if it has any digits."""
    solution = (odd if mark == ODD else mark).encode()
    before = _BLOCK_KIND if mark == BLOCK else solution and field(_SOLUTION, solution)
    before += field_head(pb.Cell.LABEL_FIELD_NUMBER, digits) if digits else b""
    after = _CIRCLE * circled
    before = field_head(pb.Grid.CELLS_FIELD_NUMBER, len(before) + digits + len(after)) + before
    return before.replace(b"%", b"%%") + b"%d" * bool(digits) + after


def _text_head(length: int) -> bytes:
    """What comes before a wording of this length. An empty wording has no field."""
    head = b""
    for number in (Span.TEXT_FIELD_NUMBER, RichText.SPANS_FIELD_NUMBER, pb.Clue.TEXT_FIELD_NUMBER):
        head = field_head(number, len(head) + length) + head
    return head if length else b""


def _entry_head(sizes: int) -> bytes:
    """What comes before an entry's cells. `sizes` is 8 times their bytes, plus its label's."""
    path, label = divmod(sizes, 8)
    head = field_head(pb.Entry.CELLS_FIELD_NUMBER, path)
    length = len(head) + path + label + len(_ENTRY_WAYS[0])
    return field_head(pb.Crossword.ENTRIES_FIELD_NUMBER, length) + head


_SOLUTION = pb.Cell.SOLUTION_FIELD_NUMBER
_BLOCK_KIND = pb.Cell(kind=pb.Cell.KIND_BLOCK).SerializeToString()
_CIRCLE = pb.Cell(circled=True).SerializeToString()
_ODD = re.compile(re.escape(ODD))
_IS_LIGHT = bytes(byte != ord(BLOCK) for byte in range(256))
# By the number of digits in the label.
_CELLS: list[Memo[str, bytes]] = [Memo(partial(_cell, digits=digits)) for digits in range(6)]
_CIRCLED_CELLS: Memo[tuple[str, int], bytes] = Memo(lambda key: _cell(*key, circled=True))
_SIZES: Memo[tuple[int, int], bytes] = Memo(
    lambda size: pb.Grid(width=size[0], height=size[1]).SerializeToString()
)
_ENTRY_LABELS: Memo[int, bytes] = Memo(lambda n: field(pb.Entry.LABEL_FIELD_NUMBER, b"%d" % n))
_ENTRY_WAYS = [pb.Entry(direction=way).SerializeToString() for way in DIRECTIONS]
_LABELS: Memo[int, bytes] = Memo(lambda n: field(pb.Clue.LABEL_FIELD_NUMBER, b"%d" % n))
_PLACES: Memo[int, bytes] = Memo(lambda entry: field(pb.Clue.ENTRIES_FIELD_NUMBER, varint(entry)))
_TEXT_HEADS = Memo(_text_head)
_ENTRY_HEADS = Memo(_entry_head)
_CLUE_HEADS = field_heads(pb.ClueList.CLUES_FIELD_NUMBER)
_HEADINGS = [pb.ClueList(direction=way).SerializeToString() for way in DIRECTIONS]
_FLIPPED = bytes.maketrans(b"\0\1", b"\1\0")


def _with_columns(cells: list[_Cell], width: int) -> list[_Cell]:
    return [*cells, *chain.from_iterable([cells[column::width] for column in range(width)])]


@lru_cache(maxsize=8)
def _packed_indexes(width: int, size: int) -> tuple[bytes, list[int]]:
    """The cells' indexes by rows and again by columns, and where each starts in those bytes."""
    indexes = _with_columns(list(map(varint, range(size))), width)
    return b"".join(indexes), [0, *accumulate(map(len, indexes))]


def _stretches(runs: Runs, size: int) -> list[tuple[int, int]]:
    width, height = runs.width, size // runs.width
    return [
        (first := size + at % width * height + at // width if down else at, first + more + 1)
        for at, down, more in zip(runs.starts, runs.downs, runs.joins, strict=True)
    ]


def _entries(runs: Runs, stretches: list[tuple[int, int]], size: int) -> bytes:
    packed, offsets = _packed_indexes(runs.width, size)
    paths = [packed[offsets[first] : offsets[end]] for first, end in stretches]
    labels, pieces = _ENTRY_LABELS.of(runs.numbers), paths * 4
    sizes = [len(path) << 3 | len(label) for path, label in zip(paths, labels, strict=True)]
    pieces[::4], pieces[1::4], pieces[2::4] = _ENTRY_HEADS.of(sizes), paths, labels
    pieces[3::4] = picked(_ENTRY_WAYS, runs.downs)
    return b"".join(pieces)


# A conversion numbers one grid as it reads, as it unlocks and as it reads back.
@lru_cache(maxsize=1)
def _plan(
    width: int, is_light: bytes, bars_right: frozenset[int], bars_below: frozenset[int]
) -> Plan:
    runs = find_runs(width, is_light, bars_right, bars_below)
    downs, stretches = runs.downs, _stretches(runs, len(is_light))
    listed = (*compress(count(), downs.translate(_FLIPPED)), *compress(count(), downs))
    wire = _entries(runs, stretches, len(is_light))
    return Plan(runs, stretches, wire, listed, picked(runs.numbers, listed), downs.count(0))


def _sketch(letters: Sequence[str | None]) -> str:
    marks = {
        text: BLOCK if text is None else text if len(text) == 1 and text.isalpha() else ODD
        for text in set(letters)
    }
    return "".join(picked(marks, letters))


def is_sketch(marks: str) -> bool:
    """Whether it has nothing but A to Z and blocks."""
    letters = marks.replace(BLOCK, "").encode()
    return letters.isalpha() and letters.isupper()


def lay_out(
    width: int,
    letters: Sequence[str | None],
    circles: tuple[int, ...],
    bars_right: frozenset[int] = frozenset(),
    bars_below: frozenset[int] = frozenset(),
) -> Layout:
    """`letters` has each cell's solution, or None for a block; or it is a string that `is_sketch`.

    The bars end lights; the caller marks them on the cells.
    """
    sketch = letters if isinstance(letters, str) else _sketch(letters)
    odd = {found.start(): letters[found.start()] or "" for found in _ODD.finditer(sketch)}
    is_light = sketch.encode("ascii", "replace").translate(_IS_LIGHT)
    plan, layout = _plan(width, is_light, bars_right, bars_below), _latest.layout
    if not layout or (layout.plan, layout.sketch, layout.odd, layout.circles) != (
        plan,
        sketch,
        odd,
        circles,
    ):
        wire = _grid(width, sketch, odd, circles, plan.runs.numbered) + plan.wire
        _latest.layout = layout = Layout(sketch, odd, circles, plan, wire)
    return layout


def _grid(
    width: int, sketch: str, odd: dict[int, str], circles: tuple[int, ...], numbered: list[int]
) -> bytes:
    cells = list(_CELLS[0].of(sketch))
    digits_at: dict[int, int] = {}
    for digits in range(1, len(str(len(numbered))) + 1):
        own = numbered[10 ** (digits - 1) - 1 : 10**digits - 1]
        for index, cell in zip(own, _CELLS[digits].of(picked(sketch, own)), strict=True):
            cells[index] = cell
        if circles or odd:
            digits_at |= dict.fromkeys(own, digits)
    for index in circles:
        cells[index] = _CIRCLED_CELLS[sketch[index], digits_at.get(index, 0)]
    circled = set(circles)
    for index, text in odd.items():
        cells[index] = _cell(ODD, digits_at.get(index, 0), index in circled, text)
    grid = b"".join(cells) % tuple(range(1, len(numbered) + 1))
    return field(pb.Crossword.GRID_FIELD_NUMBER, _SIZES[width, len(sketch) // width] + grid)


def _clue_pieces(
    layout: Layout, entries: Sequence[int], numbers: Sequence[int], texts: Sequence[str]
) -> tuple[list[bytes], tuple[str, ...]]:
    """Two pieces of a ClueList for each entry, and its text as it is printed."""
    wordings, places, printed = list(map(str.encode, texts)), list(_PLACES.of(entries)), list(texts)
    for at in [at for at, text in enumerate(texts) if ")" in text and text[-2:-1].isdigit()]:
        wording, enumeration = split_enumeration(texts[at], layout.answer_lengths(entries[at]))
        if enumeration:
            wordings[at], printed[at] = wording.encode(), f"{wording} ({enumeration})".lstrip()
            places[at] += field(pb.Clue.ENUMERATION_FIELD_NUMBER, enumeration.encode())
    heads = _TEXT_HEADS.of(list(map(len, wordings)))
    bodies = list(map(b"".join, zip(_LABELS.of(numbers), heads, wordings, places, strict=True)))
    pieces = bodies * 2
    pieces[::2], pieces[1::2] = _CLUE_HEADS.of(list(map(len, bodies))), bodies
    return pieces, tuple(printed)


def plain_clues(layout: Layout, entries: Sequence[int], texts: Sequence[str]) -> bytes:
    """A ClueList with a tidy text for each entry, and the enumerations split from the texts."""
    return b"".join(
        _clue_pieces(layout, entries, picked(layout.plan.runs.numbers, entries), texts)[0]
    )


def with_clues(layout: Layout, texts: tuple[str, ...]) -> bytes:
    """A Crossword with the clue lists alone. `texts` are tidy, in the order of `Plan.listed`."""
    return _clues(layout, texts).wire


def _clues(layout: Layout, texts: tuple[str, ...]) -> _Clues:
    plan, clues, wire = layout.plan, _latest.clues, b""
    # Of a grid's letters, only the odd ones bear on what is an enumeration.
    if clues and (clues.layout.plan, clues.layout.odd, clues.texts) == (plan, layout.odd, texts):
        return clues
    pieces, printed = _clue_pieces(layout, plan.listed, plan.numbers, texts)
    lists = pieces[: 2 * plan.across], pieces[2 * plan.across :]
    for heading, own in zip(_HEADINGS, lists, strict=True):
        if own:
            wire += field(pb.Crossword.CLUE_LISTS_FIELD_NUMBER, heading + b"".join(own))
    _latest.clues = clues = _Clues(layout, printed, wire)
    return clues


def ordinary_layout(crossword: pb.Crossword) -> tuple[Layout, tuple[str, ...] | None] | None:
    """None unless it has only letters, blocks, circles and the usual entries.

    With its clues' printed texts, in the order of `Plan.listed`, if each light has a plain one.
    """
    wire, layout, clues = bytes_of(crossword), _latest.layout, _latest.clues
    if not (layout and _has_layout(crossword, wire, layout)):
        cells = crossword.grid.cells[:]
        letters = [cell.solution or (None if cell.kind else "") for cell in cells]
        circles = tuple(compress(count(), map(attrgetter("circled"), cells)))
        layout = lay_out(crossword.grid.width, letters, circles)
        if not _has_layout(crossword, wire, layout):
            return None
    plan = layout.plan
    if len(crossword.clue_lists) != (plan.across > 0) + (plan.across < len(plan.listed)):
        return layout, None
    if clues and clues.layout.plan is plan and wire.startswith(clues.wire, len(layout.wire)):
        return layout, clues.texts
    texts = tuple(
        with_enumeration(spans[0].text if (spans := clue.text.spans) else "", clue)
        for clue_list in crossword.clue_lists
        for clue in clue_list.clues
    )
    if len(texts) != len(plan.listed):
        return layout, None
    clues = _clues(layout, texts)
    return layout, clues.texts if wire.startswith(clues.wire, len(layout.wire)) else None


def _has_layout(crossword: pb.Crossword, wire: bytes, layout: Layout) -> bool:
    return wire.startswith(layout.wire) and len(crossword.entries) == len(layout.plan.listed)
