"""Writing Exolve's clue lists, so that its own numbering gives each clue its cells."""

import re
from collections.abc import Collection, Iterator

from gridwork.formats.exolve import lights, markup
from gridwork.formats.exolve.lights import NO_DIRECTION, forward, name_of_cell
from gridwork.formats.exolve.read_clues import CONCISE, LINKS
from gridwork.puzzle.assembly import Direction, Path
from gridwork.puzzle.clues import all_clues, clue_cells, list_title
from gridwork.puzzle.text import one_line
from gridwork.v1 import crossword_pb2 as pb

_SAFE_LINKS = re.compile(r"(?:(?:\d+[a-z]*|\[[\w .-]*\])(?:, |$))+")


class ClueWriter:
    def __init__(self, crossword: pb.Crossword, options: Collection[str]) -> None:
        self._crossword, self._grid = crossword, crossword.grid
        self._entries = {tuple(entry.cells): entry for entry in crossword.entries}
        self.reversals = [
            (path.cells[0], path.cells[-1])
            for path in lights.unreversed_lights(self._grid)
            if path.cells[::-1] in self._entries and path.cells not in self._entries
        ]
        self._starts = lights.lights_by_start(self._grid, set(self.reversals))
        cells = self._grid.cells
        self._diagramless = any(cell.diagramless for cell in cells)
        self._is_known = not self._diagramless or any(c.solution and not c.prefilled for c in cells)
        self.skipped: set[int] = set()
        # Each of Exolve's own lights, with the number that Exolve will give it.
        self._lights: dict[tuple[int, ...], Path] = {}
        self._number_lights()
        shows_numbers = not self._diagramless and "hide-inferred-numbers" not in options
        shown = {path.cells[0]: path.label for path in self._lights.values() if shows_numbers}
        # The labels that only a clue's `#cell` can put in the grid.
        self._forced: dict[str, list[int]] = {}
        for index, cell in enumerate(cells):
            if cell.label and shown.get(index) != cell.label:
                self._forced.setdefault(cell.label, []).append(index)
        self._numbers: set[tuple[str, Direction]] = set()
        self._firsts = {clue.entries[0]: clue for _, clue in all_clues(crossword) if clue.entries}

    def _number_lights(self) -> None:
        wanted = {}
        for start, paths in self._starts.items():
            labels = [self._entries[p.cells].label for p in paths if p.cells in self._entries]
            numbers = (
                x for x in (self._grid.cells[start].label, *labels) if re.fullmatch("[0-9]{1,9}", x)
            )
            wanted[start] = int(next(numbers, 0))
        upcoming, following = 0, {}
        for start in reversed(wanted):
            following[start], upcoming = upcoming, wanted[start] or upcoming
        number = 1
        for start, paths in self._starts.items():
            is_unwanted = not any(path.cells in self._entries for path in paths)
            takes_number = wanted[start] == number or following[start] > number
            # Only a numbered light can be deleted.
            takes_number |= self._diagramless or (is_unwanted and not following[start])
            if not takes_number:
                self.skipped.add(start)
            for path in paths:
                label = str(number) if takes_number and self._is_known else ""
                self._lights[path.cells] = path._replace(label=label)
            number += takes_number

    def lines(self) -> Iterator[str]:
        names = lights.LAYERED_SECTIONS if self._grid.layers > 1 else lights.FLAT_SECTIONS
        sections: dict[Direction, list[str]] = {}
        first_title = ""
        for clue_list in self._crossword.clue_lists:
            usual = clue_list.direction if clue_list.direction in names.values() else NO_DIRECTION
            begun = set()
            for clue in clue_list.clues:
                direction, head = self._head(clue, usual)
                title = (
                    clue_list.title if direction == clue_list.direction else list_title(clue_list)
                )
                lines = sections.setdefault(direction, [])
                if direction not in begun and not (direction or lines):
                    first_title = markup.write_words(title)
                elif direction not in begun and (lines or title):
                    lines.append(f"--- {markup.write_words(title)}".rstrip())
                begun.add(direction)
                lines += self._clue_lines(clue, head)
        for path in self._lights.values():
            key = path.label, forward(path.direction)
            if path.label and path.cells not in self._entries and key not in self._numbers:
                sections.setdefault(key[1], []).append(f"{path.label} *")
        for direction, lines in sections.items():
            name = next(name for name, own in names.items() if own == direction)
            yield f"exolve-{name}: {'' if direction else first_title}".rstrip()
            yield from (f"  {line}" for line in lines)

    def _light(self, entry: int) -> Path | None:
        return self._lights.get(tuple(self._crossword.entries[entry].cells))

    def _light_name(self, entry: int) -> str:
        light = self._light(entry)
        return (
            light.label + lights.suffix(self._grid, light.direction)
            if light and light.label
            else ""
        )

    def _child_name(self, entry: int) -> str:
        own = self._firsts.get(entry)
        light = self._light(entry)
        if (
            own
            and len(own.entries) == 1
            and not own.placement_hidden
            and not (light and light.label == own.label)
        ):
            return _bracketed(own.label)
        return self._light_name(entry)

    def _at(self, cells: Collection[int]) -> str:
        return "".join(f"#{name_of_cell(self._grid, cell)} " for cell in cells)

    def _label(self, label: str, direction: Direction, *, as_number: bool) -> str:
        if (
            as_number
            and re.fullmatch("[1-9][0-9]{0,8}", label)
            and (label, direction) not in self._numbers
        ):
            self._numbers.add((label, direction))
            return label
        return _bracketed(label)

    def _head(self, clue: pb.Clue, direction: Direction) -> tuple[Direction, str]:
        """The section that a clue can go in, and what comes before its wording."""
        links = clue.extensions.get(LINKS, "")
        links = f", {links}" if _SAFE_LINKS.fullmatch(links) else ""
        forced = self._forced.get(clue.label, [])
        if not clue.entries or clue.placement_hidden:
            # A number would find a light, and so would a first cell where one starts.
            free = [
                cell
                for cell in forced
                if not (
                    self._is_known
                    and not clue.entries
                    and any(
                        forward(path.direction) == direction for path in self._starts.get(cell, ())
                    )
                )
            ]
            label = self._label(clue.label, direction, as_number=not self._is_known)
            return direction, self._at(free[:1]) + label + links
        children = [self._child_name(entry) for entry in clue.entries[1:]]
        if not all(children) or len(set(clue.entries)) < len(clue.entries):
            return NO_DIRECTION, self._at(clue_cells(self._crossword, clue)) + _bracketed(
                clue.label
            )
        links += "".join(f", {child}" for child in children)
        cells, light = self._crossword.entries[clue.entries[0]].cells, self._light(clue.entries[0])
        if not light or forward(light.direction) != direction:
            return NO_DIRECTION, self._at(cells) + _bracketed(clue.label) + links
        label = self._label(
            clue.label, direction, as_number=light.label == clue.label or self._diagramless
        )
        is_placed = label == light.label and cells[0] not in forced
        return direction, self._at([] if is_placed else cells[:1]) + label + links

    def _clue_lines(self, clue: pb.Clue, head: str) -> Iterator[str]:
        for filler in clue.fillers:
            yield markup.as_own_line(markup.write_text(filler.spans)) or "<span></span>"
        wording = markup.write_text(clue.text.spans, in_clue=True)
        # These would be read as part of the label, or as the mark of a deleted clue.
        linking = r"(?i:and|&amp;|&|/)\s*[1-9]|,|\.(?!\.)|\*$"
        if re.match(linking, wording) or (
            "," in head and re.match(r"(?i)(?:a|d|ac|dn|across|down)\b", wording)
        ):
            wording = f"<span></span>{wording}"
        line = markup.with_ending(
            wording, clue.enumeration, clue.enumeration_hidden, self._annotation(clue)
        )
        # Exolve does not list a clue that has no text at all.
        yield f"{head} {line or '<span></span>'}"
        if CONCISE in clue.extensions:
            yield f"  Concise: {markup.write_words(clue.extensions[CONCISE])}"
        for hint in clue.hints:
            yield f"  Hint: {markup.write_text(hint.spans)}"

    def _annotation(self, clue: pb.Clue) -> str:
        parts = []
        if clue.placement_hidden and clue.entries:
            entries = self._crossword.entries
            places = (
                self._light_name(e) or self._at(entries[e].cells).replace("#", "").strip()
                for e in clue.entries
            )
            parts.append(f"[{' '.join(places)}]")
        if clue.answer:
            answer = _bracketed(clue.answer, is_label=False)
            parts.append(
                f"[{markup.entity(answer[1])}{answer[2:]}"
                if re.match(r"\[\w{0,2}\d", answer)
                else answer
            )
        if clue.HasField("placeholder"):
            prompt = (
                _bracketed(clue.placeholder.prompt, is_label=False)
                if clue.placeholder.prompt
                else ""
            )
            parts.append("_" * min(max(1, clue.placeholder.length), 1000) + prompt)
        if annotation := markup.write_text(clue.annotation.spans):
            is_syntax = annotation[0] in "[_"
            parts.append(markup.entity(annotation[0]) + annotation[1:] if is_syntax else annotation)
        return " ".join(parts)


def _bracketed(text: str, *, is_label: bool = True) -> str:
    inner = markup.escape(one_line(text)).replace("]", markup.entity("]"))
    # Exolve drops a label's last full stop.
    return f"[{inner}{'.' * (is_label and inner.endswith('.'))}]"
