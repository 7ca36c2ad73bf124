"""Reading Exolve's clue lists, and working out which cells each clue is for."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from gridwork.formats.exolve import lights, markup
from gridwork.formats.exolve.lights import NO_DIRECTION, cell_called, forward
from gridwork.formats.exolve.sections import Section
from gridwork.formats.html_text import html_words, unescape
from gridwork.formats.source import Line, Source
from gridwork.puzzle.assembly import Assembly, Direction, Path, direction_of
from gridwork.puzzle.clues import clue_cells
from gridwork.puzzle.enumeration import word_lengths
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.text_pb2 import RichText

CONCISE, LINKS = "exolve:concise", "exolve:links"

_CELL_PREFIX = re.compile(r"#([a-z0-9]+)\s*")
_LABEL = re.compile(r"\s*(?:([A-Za-z]{1,7}) ?)?(?:([1-9][0-9]{0,8})|\[([^\]]*)\])")
_SUFFIX = re.compile(r"[A-Za-z]*")
_SPACED_SUFFIX = re.compile(r"(?i: (across|down|ac|dn|a|d))(?=, ?\d| [A-Z0-9])")
_SEPARATOR = re.compile(r"\s*(?:,|(?:and|&amp;|&#038;|&|/)(?=\s*[1-9]))", re.IGNORECASE)
_PERIOD = re.compile(r"\s*\.(?!\.)")
_LIGHT_NAME = re.compile(r"([A-Z]{1,2})(\d{1,5})|(\d{1,5})([A-Za-z]{1,7})")
_BLANKS = re.compile(r"((?:_\s*)+)(?:\[([^\]]*)\])?")


class _Label(NamedTuple):
    text: str
    is_number: bool
    direction: Direction
    end: int


@dataclass
class _Draft:
    """A clue whose cells may depend on the clues that follow it."""

    line: Line
    direction: Direction
    label: _Label
    clue: pb.Clue
    cells: list[int]
    children: list[_Label]
    # The cells in square brackets, which the solver is not shown.
    hidden_cells: list[str] = field(default_factory=list)
    own: Path | None = None


class ClueReader:
    def __init__(
        self,
        source: Source,
        assembly: Assembly,
        skipped: Collection[int],
        reversals: Collection[tuple[int, int]],
        options: Collection[str],
    ) -> None:
        self._source, self._assembly = source, assembly
        self._grid = grid = assembly.crossword.grid
        self._drafts: list[_Draft] = []
        self._written: dict[tuple[str, Direction], _Draft] = {}
        self._off_number: dict[str, _Draft] = {}
        self.lines: dict[tuple[int, int], Line] = {}
        self._starts = lights.lights_by_start(grid, reversals)
        self._is_diagramless = diagramless = any(cell.diagramless for cell in grid.cells)
        # With no solution, a diagramless grid does not say where its blocks are.
        is_known = not diagramless or any(c.solution and not c.prefilled for c in grid.cells)
        self._numbered: dict[tuple[str, Direction], Path] = {}
        self._labels: dict[tuple[int, ...], str] = {}
        self._entries: dict[tuple[int, ...], Path] = {}
        number = 0
        for start, paths in self._starts.items() if is_known else ():
            number += start not in skipped
            label = "" if start in skipped else str(number)
            if not diagramless and "hide-inferred-numbers" not in options:
                grid.cells[start].label = label
            for path in paths:
                self._entries[path.cells] = path = path._replace(label=label)
                self._numbered[label, forward(path.direction)] = path

    def read_list(self, section: Section, direction: Direction) -> None:
        title = html_words(section.value.text, self._source, section.value.number)
        clue_list: pb.ClueList | None = None
        draft: _Draft | None = None
        fillers: list[Line] = []
        for line in section.lines:
            kind, colon, rest = line.text.partition(":")
            if line.text.startswith("---"):
                clue_list, title = None, html_words(line.text[3:], self._source, line.number)
            elif colon and kind.lower() in ("hint", "concise"):
                self._add_to_clue(draft, kind.lower(), rest, line)
            elif not (parsed := self._parse(line, direction)):
                fillers.append(line)
            elif not self._deletes(parsed):
                draft, clue_list = parsed, clue_list or self._assembly.add_list(direction, title)
                draft.clue.fillers.extend(self._text(filler.text, filler) for filler in fillers)
                fillers.clear()
                self._keep(draft, clue_list)
        for line in fillers:
            self._source.error(
                "this is not a clue, and a filler line cannot end a list", line.number, line.column
            )

    def _text(self, text: str, line: Line) -> RichText:
        return markup.read_text(text, self._source, line.number)

    def _mark(self, line: Line) -> tuple[int, int]:
        lists = self._assembly.crossword.clue_lists
        key = len(lists) - 1, len(lists[-1].clues) - 1
        self._source.mark("clue", key, line.number, line.column, line.end)
        return key

    def _add_to_clue(self, draft: _Draft | None, kind: str, text: str, line: Line) -> None:
        if not draft:
            self._source.error(f"this {kind} line follows no clue", line.number, line.column)
            return
        self._mark(line)
        if kind == "hint":
            draft.clue.hints.append(self._text(text, line))
        else:
            draft.clue.extensions[CONCISE] = html_words(text, self._source, line.number)

    def _keep(self, draft: _Draft, clue_list: pb.ClueList) -> None:
        label, line = draft.label, draft.line
        kept = self._assembly.add_clue(clue_list, label.text, draft.clue.text, ())
        kept.CopyFrom(draft.clue)
        draft.clue = kept
        self._drafts.append(draft)
        self.lines[self._mark(line)] = line
        if not label.is_number:
            self._off_number.setdefault(label.text, draft)
        elif self._written.setdefault((label.text, draft.direction), draft) is not draft:
            self._source.error(
                f"this list already has a clue {label.text}", line.number, line.column
            )
        if draft.cells:
            self._grid.cells[draft.cells[0]].label = label.text
        draft.own = self._own_path(draft)
        if draft.own:
            self._labels.setdefault(draft.own.cells, label.text)
            self._entries.setdefault(draft.own.cells, draft.own)

    def _deletes(self, draft: _Draft) -> bool:
        if draft.line.text[draft.label.end :].strip(" .") != "*":
            return False
        if path := self._numbered.get((draft.label.text, draft.direction)):
            self._entries.pop(path.cells, None)
        return True

    def _label(self, text: str, at: int, *, is_child: bool) -> _Label | None:
        found = _LABEL.match(text, at)
        direction = lights.direction_called(self._grid, found[1] or "") if found else NO_DIRECTION
        if not found or (found[1] and not direction):
            return None
        end = found.end()
        for suffix in (_SUFFIX.match(text, end), is_child and _SPACED_SUFFIX.match(text, end)):
            if (
                suffix
                and not direction
                and (direction := lights.direction_called(self._grid, suffix[0].strip()))
            ):
                end = suffix.end()
        name = found[2] or unescape(found[3].strip().removesuffix(".").strip())
        return _Label(name, bool(found[2]), direction, end)

    def _parse(self, line: Line, direction: Direction) -> _Draft | None:
        text, at, cells = line.text, 0, []
        while (found := _CELL_PREFIX.match(text, at)) and lights.looks_like_cell(found[1]):
            cell = cell_called(self._grid, found[1])
            if cell is None:
                self._source.error(
                    f"the grid has no cell {found[1]}", line.number, line.column + at
                )
            else:
                cells.append(cell)
            at = found.end()
        label = self._label(text, at, is_child=False)
        if not label:
            return None
        if label.direction and label.direction != direction:
            self._source.error(
                "this clue's direction is not its list's", line.number, line.column + at
            )
        children, at = [], label.end
        while separator := _SEPARATOR.match(text, at):
            child = self._label(text, separator.end(), is_child=True)
            at = child.end if child else separator.end()
            children += [child] if child else []
        at = period.end() if (period := _PERIOD.match(text, at)) else at
        ending = markup.cut_at_enumeration(text[at:])
        clue = pb.Clue(
            label=label.text,
            text=self._text(ending.wording, line),
            enumeration=unescape(ending.enumeration),
            enumeration_hidden=ending.hidden,
        )
        draft = _Draft(line, direction, label, clue, cells, children)
        self._read_annotation(draft, ending.rest)
        return draft

    def _read_annotation(self, draft: _Draft, rest: str) -> None:
        clue = draft.clue
        # After the `[]` that ends a clue, `[t]WITTER` is an annotation and not an answer.
        is_marked = False
        while rest.startswith("[") and "]" in rest:
            inner, _, after = rest[1:].partition("]")
            names = inner.split()
            if names and not draft.hidden_cells and all(map(self._is_place, names)):
                draft.hidden_cells = names
            elif names and (clue.answer or (is_marked and after[:1].strip())):
                break
            elif names:
                clue.answer = html_words(inner)
            rest, is_marked = after.strip(), not names
        if blanks := _BLANKS.match(rest):
            count = blanks[1].count("_")
            clue.placeholder.length = count if count > 1 else 0
            clue.placeholder.prompt = unescape(blanks[2] or "")
            rest = rest[blanks.end() :]
        clue.annotation.CopyFrom(self._text(rest, draft.line))

    def _is_place(self, name: str) -> bool:
        return cell_called(self._grid, name) is not None or self._light_key(name) is not None

    def _light_key(self, name: str) -> tuple[str, Direction] | None:
        found = _LIGHT_NAME.fullmatch(name)
        direction = found and lights.direction_called(self._grid, found[1] or found[4])
        return (found[2] or found[3], direction) if found and direction else None

    def _own_path(self, draft: _Draft) -> Path | None:
        cells, label = tuple(draft.cells), draft.label
        length = sum(word_lengths(draft.clue.enumeration))
        if len(cells) > 1 or (cells and not draft.direction and length == 1):
            return self._entries.get(cells) or Path(
                cells, direction_of(cells, self._grid.width), ""
            )
        if not cells:
            return self._numbered.get((label.text, draft.direction)) if label.is_number else None
        for path in self._starts.get(cells[0], ()):
            if forward(path.direction) == draft.direction:
                return self._entries.get(path.cells) or (
                    path if length == len(path.cells) else None
                )
        return None

    def _light(self, key: tuple[str, Direction]) -> Path | None:
        draft = self._written.get(key)
        return draft.own if draft else self._numbered.get(key)

    def _child(
        self, parent: _Draft, child: _Label, used: Collection[tuple[str, Direction]]
    ) -> tuple[str, Direction]:
        """With no suffix, a child is the light of that number that has no enumeration."""
        others = (lights.ACROSS, lights.DOWN, lights.AWAY, NO_DIRECTION)
        directions = [child.direction] if child.direction else [parent.direction, *others]
        keys = [(child.text, direction) for direction in directions]
        known = [
            key
            for key in keys
            if key not in used and (key in self._written or key in self._numbered)
        ]
        known.sort(
            key=lambda key: (
                bool(self._written[key].clue.enumeration) * 2 if key in self._written else 1
            )
        )
        return known[0] if known else ("", NO_DIRECTION)

    def _linked(self, draft: _Draft) -> list[Path]:
        used = [(draft.label.text, draft.direction)]
        paths, names = [draft.own], []
        for child in draft.children:
            if child.is_number:
                key = self._child(draft, child, used)
                used.append(key)
                is_there, path = bool(key[0]), self._light(key) if key[0] else None
                names.append(child.text + (lights.suffix(self._grid, key[1]) if key[1] else ""))
            else:
                other = self._off_number.get(child.text)
                is_there, path = other is not None, other.own if other else None
                names.append(f"[{child.text}]")
            if not is_there:
                message = f"there is no light {child.text} to link to"
                self._source.error(message, draft.line.number, draft.line.column)
            paths.append(path)
        if names and (draft.hidden_cells or not all(paths)):
            draft.clue.extensions[LINKS] = ", ".join(names)
            draft.clue.printed_label = ", ".join(
                [draft.label.text, *(c.text for c in draft.children)]
            )
            paths = paths[:1]
        return [path for path in paths if path]

    def _hidden_paths(self, draft: _Draft) -> list[Path]:
        paths: list[Path] = []
        run: list[int] = []
        for name in [*draft.hidden_cells, ""]:
            cell, key = cell_called(self._grid, name), self._light_key(name)
            light = self._light(key) if key else None
            if cell is not None:
                run.append(cell)
            elif key and not light:
                run += self._written[key].cells if key in self._written else []
            elif run:
                paths.append(
                    self._entries.get(tuple(run))
                    or Path(tuple(run), direction_of(run, self._grid.width), "")
                )
                run = []
            paths += [light] if light else []
        return paths

    def cells_named(self, name: str) -> Sequence[int] | None:
        """The cells of `a3`, `12d` or `A12`."""
        cell, key = cell_called(self._grid, name), self._light_key(name)
        if cell is not None:
            return [cell]
        draft = self._written.get(key) if key else None
        paths = self._linked(draft) if draft else [self._light(key)] if key else []
        return [cell for path in paths if path for cell in path.cells] or None

    def finish(self) -> None:
        def entry(path: Path) -> Path:
            return path._replace(label=self._labels.get(path.cells, path.label))

        for path in self._entries.values():
            self._assembly.entry(entry(path))
        for draft in self._drafts:
            linked, hidden = self._linked(draft), self._hidden_paths(draft)
            draft.clue.placement_hidden = bool(hidden)
            self._assembly.place(draft.clue, map(entry, hidden or linked))
            self._fill_in(draft.clue)

    def _fill_in(self, clue: pb.Clue) -> None:
        """An answer in square brackets solves its cells, where the grid does not."""
        letters = [letter for letter in clue.answer if letter.isalpha()]
        cells = (
            [self._grid.cells[index] for index in clue_cells(self._assembly.crossword, clue)]
            if letters
            else []
        )
        if len(letters) == len(cells) and not self._is_diagramless:
            for cell, letter in zip(cells, letters, strict=True):
                cell.solution = cell.solution or ("" if cell.kind else letter)
