"""How two puzzles differ. It walks the schema, so a new field is compared without a word here."""

import json
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from google.protobuf import text_format
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from gridwork.puzzle.clues import DIRECTION_NAMES, cell_name, clue_name, list_title
from gridwork.puzzle.lattice import Place
from gridwork.puzzle.text import plain_text
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.logic_pb2 import Marks
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import Color, RichText, Span


class Change(NamedTuple):
    feature: str
    place: str
    # In words; empty for what is not there.
    before: str
    after: str


# A feature has its field's name, but for these.
_FEATURES = {
    "Cell.kind": "cell kind",
    "Cell.label": "cell number",
    "Cell.alternatives": "Schrödinger square",
    "Cell.alternative_group": "Schrödinger square",
    "Cell.circled": "circle",
    "Cell.shaded": "shading",
    "Cell.background": "cell colour",
    "Cell.foreground": "letter colour",
    "Cell.bar_right": "bars",
    "Cell.bar_below": "bars",
    "Cell.bar_left": "bars",
    "Cell.bar_above": "bars",
    "Cell.short_solution": "rebus short form",
    "Cell.marks": "corner marks",
    "Cell.image_url": "cell picture",
    "Grid.layers": "3-D layers",
    "Clue.label": "clue number",
    "Clue.text": "clue text",
    "Clue.enumeration_hidden": "hidden enumeration",
    "Clue.placement_hidden": "hidden placement",
    "Clue.fillers": "filler lines",
    "Progress.cells": "saved fill",
    "Progress.elapsed_seconds": "timer",
    "Progress.timer_stopped": "timer",
}


def differences(before: Puzzle, after: Puzzle) -> list[Change]:
    """Empty exactly when the messages are equal. Both should be in normal form."""
    if _are_equal(before, after):
        return []
    changes: list[Change] = []
    if before.metadata != after.metadata:
        changes += _fields(before.metadata, after.metadata, "metadata")
    kinds = before.WhichOneof("kind") or "", after.WhichOneof("kind") or ""
    if kinds[0] != kinds[1]:
        changes.append(Change("puzzle kind", "puzzle", *kinds))
    elif kinds[0] == "crossword":
        changes += _crosswords(before.crossword, after.crossword)
    elif kinds[0] == "crossnumber":
        changes += _grids(before.crossnumber.grid, after.crossnumber.grid)
        changes += _fields(before.crossnumber, after.crossnumber, "crossnumber", skip={"grid"})
    elif kinds[0] == "logic":
        clues = [*_logic_clues(before.logic.clues, after.logic.clues)]
        changes += [
            *_fields(before.logic, after.logic, "puzzle", {"clues"} if clues else set()),
            *clues,
        ]
    changes += _fields(before.progress, after.progress, "progress")
    changes += _maps(before.extensions, after.extensions, "puzzle")
    return changes or [Change("encoding", "puzzle", "fields that this version does not know", "")]


def _are_equal(before: Message, after: Message) -> bool:
    """As `==`, in less than half the time."""
    return before.SerializeToString(deterministic=True) == after.SerializeToString(
        deterministic=True
    )


def _logic_clues(before: Marks, after: Marks) -> Iterator[Change]:
    """Those that are gone, changed or added. If any is, then redrawn regions too."""

    def by_place(marks: Marks) -> dict[str, str]:
        found = {str(Place.of(mark.element)): mark.value for mark in marks.marks}
        return found | {", ".join(str(Place.of(c)) for c in g.cells): g.value for g in marks.groups}

    def regions(marks: Marks) -> set[frozenset[Place]]:
        return {frozenset(map(Place.of, region.cells)) for region in marks.regions}

    old, now = by_place(before), by_place(after)
    changed = [place for place in old | now if old.get(place) != now.get(place)]
    for place in changed:
        yield Change("clues", place, old.get(place, ""), now.get(place, ""))
    if changed and regions(before) != regions(after):
        yield Change("clues", "regions", "as drawn", "redrawn" * bool(after.regions))


def _fields(
    before: Message, after: Message, place: str, skip: frozenset[str] | set[str] = frozenset()
) -> Iterator[Change]:
    fields = {field.number: field for m in (before, after) for field, _ in m.ListFields()}
    for _, field in sorted(fields.items()):
        old, new = getattr(before, field.name), getattr(after, field.name)
        if field.name in skip:
            continue
        name = f"{before.DESCRIPTOR.name}.{field.name}"
        feature = _FEATURES.get(name, field.name.replace("_", " "))
        if field.message_type and field.message_type.GetOptions().map_entry:
            yield from _maps(old, new, place)
        elif field.is_repeated:
            if (old := old[:]) != (new := new[:]):
                yield from _lists(feature, place, old, new, field)
        elif isinstance(old, RichText):
            if old != new:
                same_words = plain_text(old) == plain_text(new)
                yield Change("markup" if same_words else feature, place, _words(old), _words(new))
        elif field.message_type:
            there = before.HasField(field.name), after.HasField(field.name)
            if old != new or there[0] != there[1]:
                shown = (
                    _words(m) or "yes" if has else ""
                    for m, has in zip((old, new), there, strict=True)
                )
                yield Change(feature, place, *shown)
        elif old != new:
            yield Change(feature, place, _words(old, field), _words(new, field))


def _lists(
    feature: str, place: str, old: Sequence[Any], new: Sequence[Any], field: FieldDescriptor
) -> Iterator[Change]:
    if field.name in ("ninas", "questions", "statements"):
        for number, (a, b) in enumerate(zip_longest(old, new), 1):
            if a != b:
                shown = ("" if item is None else _words(item) or "empty" for item in (a, b))
                yield Change(feature, f"{field.name[:-1]} {number}", *shown)
    else:
        if field.type != field.TYPE_STRING:
            old, new = ([*map(_words if field.message_type else str, own)] for own in (old, new))
        shown = (", ".join([text or "·" for text in texts]) for texts in (old, new))
        yield Change(feature, place, *shown)


def _maps(before: Any, after: Any, place: str) -> Iterator[Change]:
    for key in sorted({*before, *after}):
        values = [(found[key] or "yes") if key in found else "" for found in (before, after)]
        if before.get(key) != after.get(key):
            yield Change(key, place, *values)


def _words(value: object, field: FieldDescriptor | None = None) -> str:
    if isinstance(value, bool):
        side = field.name.removeprefix("bar_") if field and field.name.startswith("bar_") else "yes"
        return side if value else ""
    if isinstance(value, RichText):
        return _marked(value.spans)
    if isinstance(value, Color):
        return f"{value.light} (dark: {value.dark})" if value.dark else value.light
    if isinstance(value, pb.Question):
        rest = pb.Question()
        rest.CopyFrom(value)
        rest.ClearField("text")
        return f"{_words(value.text)} {text_format.MessageToString(rest, as_one_line=True)}".strip()
    if isinstance(value, Message):
        return text_format.MessageToString(value, as_one_line=True, as_utf8=True)
    if field and field.name == "kind" and isinstance(value, int):
        return ("light", "block", "void", "printed")[value]
    return str(value) if value or not field else ""


def _marked(spans: Sequence[Span]) -> str:
    parts = []
    for span in spans:
        text = span.text or _marked(span.children)
        if span.style or span.extensions:
            known = span.style in Span.Style.values() and span.style
            style = Span.Style.Name(span.style)[6:].lower() if known else "span"
            details = [span.url[:80], _words(span.color), *sorted(span.extensions.values())]
            text = f"[{' '.join([style, *filter(None, details)])}: {text}]"
        parts.append(text)
    return "".join(parts)


def _grids(before: pb.Grid, after: pb.Grid) -> Iterator[Change]:
    if before == after:
        return
    sizes = [f"{grid.width} by {grid.height}" for grid in (before, after)]
    if sizes[0] != sizes[1]:
        yield Change("grid size", "grid", *sizes)
    yield from _fields(before, after, "grid", skip={"width", "height", "cells"})
    for row in range(min(before.height, after.height)):
        for column in range(min(before.width, after.width)):
            index = row * before.width + column
            old, new = before.cells[index], after.cells[row * after.width + column]
            if old != new:
                for change in _fields(old, new, cell_name(before, index)):
                    rebus = change.feature == "solution" and change.after == old.solution[:1] != ""
                    yield change._replace(feature="rebus") if rebus else change


def _path(crossword: pb.Crossword, entry: pb.Entry) -> str:
    """An entry's cells in words, which do not depend on the grid's width."""
    places = [divmod(cell, crossword.grid.width) for cell in entry.cells]
    names = [f"r{row + 1}c{column + 1}" for row, column in places]
    rows, columns = zip(*places, strict=True)
    for fixed, moving in ((rows, columns), (columns, rows)):
        step = 1 if moving[-1] > moving[0] else -1
        if len(set(fixed)) == 1 and moving == tuple(range(moving[0], moving[-1] + step, step)):
            return f"{names[0]}-{names[-1]}"
    return " ".join(names)


def _crosswords(before: pb.Crossword, after: pb.Crossword) -> Iterator[Change]:
    if _are_equal(before, after):
        return
    yield from _grids(before.grid, after.grid)
    paths = [
        [_path(crossword, entry) for entry in crossword.entries] for crossword in (before, after)
    ]
    named: list[dict[str, list[str]]] = [{}, {}]
    for side, crossword in enumerate((before, after)):
        for path, entry in zip(paths[side], crossword.entries, strict=True):
            name = f"{entry.label} {DIRECTION_NAMES[entry.direction]}".strip() or "unlabelled"
            named[side].setdefault(path, []).append(name)
    for path in named[0] | named[1]:
        old, new = (", ".join(side.get(path, ())) for side in named)
        if old != new:
            yield Change("entry", path, old, new)
    yield from _clues(_placed(before, paths[0]), _placed(after, paths[1]))
    old, new = (
        "; ".join(side[index] for index in crossword.sentence_entries)
        for side, crossword in zip(paths, (before, after), strict=True)
    )
    if old != new:
        yield Change("solution sentence", "puzzle", old, new)
    skip = {"grid", "entries", "clue_lists", "sentence_entries"}
    yield from _fields(before, after, "puzzle", skip)


class _Placed(NamedTuple):
    clue: pb.Clue
    clue_list: pb.ClueList
    heading: str
    paths: str
    first_path: str


def _placed(crossword: pb.Crossword, paths: Sequence[str]) -> list[_Placed]:
    placed = []
    seen: dict[str, int] = {}
    for clue_list in crossword.clue_lists:
        heading = list_title(clue_list) or "untitled"
        if clue_list.title:
            heading += f" ({DIRECTION_NAMES[clue_list.direction].lower() or 'no direction'})"
        seen[heading] = seen.get(heading, 0) + 1
        heading += f", part {seen[heading]}" if seen[heading] > 1 else ""
        heading += f" {json.dumps(dict(sorted(clue_list.extensions.items())))}" * bool(
            clue_list.extensions
        )
        for clue in clue_list.clues:
            own = [paths[entry] for entry in clue.entries]
            placed.append(_Placed(clue, clue_list, heading, " + ".join(own), "".join(own[:1])))
    return placed


# From the surest sign that two clues are the same one, to the weakest. None is no sign.
_SIGNS: Sequence[Callable[[_Placed], Hashable]] = (
    lambda p: (p.heading, p.clue.label, p.paths, plain_text(p.clue.text)),
    lambda p: (p.first_path, plain_text(p.clue.text)) if p.first_path else None,
    lambda p: plain_text(p.clue.text) or None,
    lambda p: p.first_path or None,
    lambda p: (p.heading, p.clue.label),
)


def _pair(before: Sequence[_Placed], after: Sequence[_Placed]) -> dict[int, int]:
    pairs: dict[int, int] = {}
    for sign in _SIGNS:
        taken = set(pairs.values())
        waiting: dict[Hashable, deque[int]] = {}
        for index, placed in enumerate(after):
            if index not in taken and (key := sign(placed)) is not None:
                waiting.setdefault(key, deque()).append(index)
        for index, placed in enumerate(before):
            if index not in pairs and (queue := waiting.get(sign(placed))):
                pairs[index] = queue.popleft()
    return pairs


def _clues(before: Sequence[_Placed], after: Sequence[_Placed]) -> Iterator[Change]:
    pairs = _pair(before, after)
    for index, old in enumerate(before):
        place = clue_name(old.clue_list, old.clue)
        if index not in pairs:
            yield Change("clue", place, _words(old.clue.text) or "an empty clue", "")
            continue
        new = after[pairs[index]]
        if old.heading != new.heading:
            yield Change("clue list", place, old.heading, new.heading)
        if old.paths != new.paths:
            linked = max(len(old.clue.entries), len(new.clue.entries)) > 1
            yield Change("linked clue" if linked else "clue cells", place, old.paths, new.paths)
        if old.clue != new.clue:
            yield from _fields(old.clue, new.clue, place, skip={"entries"})
    for index in sorted(set(range(len(after))) - set(pairs.values())):
        new = after[index]
        text = _words(new.clue.text) or "an empty clue"
        yield Change("clue", clue_name(new.clue_list, new.clue), "", text)
    order = [pairs[index] for index in sorted(pairs)]
    for mine, theirs in zip(order, sorted(order), strict=True):
        if mine != theirs:
            names = [clue_name(after[i].clue_list, after[i].clue) for i in (mine, theirs)]
            yield Change("clue order", names[0], *(f"{name} first" for name in names))
            break
