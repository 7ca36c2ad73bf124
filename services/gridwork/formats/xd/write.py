"""Writing xd files: with xd-crossword-tools' extensions, or strictly to the specification."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, count
from string import ascii_lowercase, ascii_uppercase

from gridwork.formats.fitting import fit_clues, is_marked, left_over_lines
from gridwork.formats.placeholders import UNKNOWN
from gridwork.formats.xd import read
from gridwork.formats.xd.design import circles_design, write_design
from gridwork.formats.xd.markup import JOINER, literal_text, on_one_line, write_markup
from gridwork.formats.xd.ordinary import may_be_markdown, write_ordinary_clues
from gridwork.puzzle.clues import clue_answer
from gridwork.puzzle.colors import SHADE
from gridwork.puzzle.enumeration import with_enumeration, word_lengths
from gridwork.puzzle.numbering import Light, find_lights
from gridwork.puzzle.ordinary import Layout, ordinary_layout
from gridwork.puzzle.text import one_line, tidy
from gridwork.v1 import crossword_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import RichText

_SPLIT = "|"
_KEY = re.compile(r"\w[\w -]*")
_RESERVED_HEADERS = {*read.TEXT_FIELDS, *read.RICH_FIELDS, *read.SYNTAX_HEADERS, "credits"}
# A line that starts so would be a heading, a comment, an answer or a sign of another format.
_OPENS_SOMETHING = re.compile(r"^(?=##|<!--|>|(?i:exolve-))", re.MULTILINE)
_LIKE_A_CLUE = re.compile(r"[A-Za-z]?\d|.* ~")
_NOT_LITERAL = re.compile(r"[{}\\\n]")


def write_xd(puzzle: Puzzle, *, strict: bool = False) -> bytes:
    return _Writer(puzzle, strict).text().encode()


def _value(text: str) -> str:
    text = on_one_line(literal_text(tidy(text)))
    return text + JOINER if text.lower() in read.PLACEHOLDERS else text


def _block(text: str) -> str:
    return _OPENS_SOMETHING.sub(JOINER, tidy(text))


class _Writer:
    def __init__(self, puzzle: Puzzle, strict: bool) -> None:
        self.puzzle, self.crossword, self.strict = puzzle, puzzle.crossword, strict
        self.grid = puzzle.crossword.grid
        # The specification's mark for it is a block to xd-crossword-tools.
        self.unknown = "." if strict else UNKNOWN
        # Those that say how to read the file.
        self.headers: dict[str, str] = {}
        self.sections: dict[str, str] = {}
        self.keys: dict[tuple[tuple[str, ...], bool], str] = {}
        self.notes = [self._marked_up(puzzle.metadata.preamble)]

    def text(self) -> str:
        rows, clues = self._grid_and_clues()
        if may_be_markdown(clues):
            self.headers["Markup"] = "braces"
        if notes := _block("\n".join(self.notes)):
            self.sections = {"Notes": notes, **self.sections}
        if self.strict and notes and not clues:
            # Sections go by their order, so other readers would take these notes for the clues.
            self.headers["Notes"], notes = (
                on_one_line(notes) + JOINER * (notes.lower() in read.PLACEHOLDERS),
                "",
            )
        # xdformat refuses a file in which no header has a value.
        metadata = "\n".join(self._metadata()) or "Title: N/A"
        if self.strict:
            # With no heading, notes that look like a clue or a row would be read as one.
            is_ambiguous = _LIKE_A_CLUE.match(notes)
            parts = [metadata, rows, clues, JOINER + notes if is_ambiguous else notes]
            return "\n\n\n".join(parts).rstrip() + "\n"
        sections = {"Metadata": metadata, "Grid": rows, "Clues": clues, **self.sections}
        if not clues:
            # Kotwords takes a heading on the last line for a row of the grid.
            sections["Grid"] = sections.pop("Grid")
            sections |= {title: sections.pop(title) for title in self.sections}
        sections |= self._further_sections()
        return "\n".join([f"## {title}\n\n{text}\n" for title, text in sections.items()])

    def _marked_up(self, text: RichText) -> str:
        return write_markup(text.spans, strict=self.strict)

    def _metadata(self) -> Iterator[str]:
        metadata = self.puzzle.metadata
        for name in read.TEXT_FIELDS:
            if value := getattr(metadata, name):
                yield f"{name.capitalize()}: {_value(value)}"
        for name in read.RICH_FIELDS:
            if getattr(metadata, name).spans:
                text = self._marked_up(getattr(metadata, name))
                yield f"{name.capitalize()}: {on_one_line(text)}"
        if metadata.credits:
            yield "Credits: " + _value("\n".join(metadata.credits))
        for key in sorted(metadata.properties):
            if _KEY.fullmatch(key) and key.lower() not in _RESERVED_HEADERS:
                yield f"{key.capitalize()}: {_value(metadata.properties[key])}"
        for key, value in self.headers.items():
            yield f"{key}: {value}"

    def _further_sections(self) -> dict[str, str]:
        sections = {}
        if questions := self.crossword.questions:
            question = max(questions, key=lambda question: question.metapuzzle)
            answer = f"\n\n> {_value(question.answer)}" if question.answer else ""
            sections["Metapuzzle"] = _block(self._marked_up(question.text)) + answer
        for key in sorted(self.puzzle.extensions):
            title = key.removeprefix(read.SECTION_KEY)
            if (
                title != key
                and re.fullmatch(r"\w[^#\n]*", title)
                and title.lower() not in read.KNOWN_SECTIONS
            ):
                sections[one_line(title)] = _block(self.puzzle.extensions[key])
        return sections

    def _grid_and_clues(self) -> tuple[str, str]:
        width = self.grid.width
        layout, texts = ordinary_layout(self.crossword) or (None, None)
        if layout is None or (layout.circles and self.strict):
            marks, lights, letters = self._decorated_grid()
            clues = self._clues(lights, letters)
        else:
            marks, respelled = self._ordinary_marks(layout)
            if layout.circles:
                self.sections["Design"] = circles_design(layout, width)
            quick = None if respelled or not texts else write_ordinary_clues(layout, texts)
            if quick is None:
                quick = self._clues(layout.lights, layout.spelled(respelled))
            clues = quick
        return "\n".join([marks[at : at + width] for at in range(0, len(marks), width)]), clues

    def _ordinary_marks(self, layout: Layout) -> tuple[str, dict[str, str]]:
        """The grid, and the cells' texts that an answer spells in another way."""
        if not layout.odd:
            return layout.sketch, {}
        odd = dict.fromkeys(layout.odd.values())
        self._reserve_keys({*layout.sketch, *odd})
        marks = {text: self._mark(text) for text in odd}
        self._add_grid_headers(set(marks.values()))
        spellings = {text: one_line(text) or self.unknown for text in odd}
        return "".join(layout.spelled(marks)), {x: y for x, y in spellings.items() if x != y}

    def _reserve_keys(self, used: set[str]) -> None:
        keys = chain("123456789", "❶❷❸❹❺❻❼❽❾❿", map(chr, count(0x4E00)))
        self._free_keys = (key for key in keys if key not in used)

    def _add_grid_headers(self, marks: set[str]) -> None:
        if "." in marks:
            self.headers["Block"] = "#"
        if UNKNOWN in marks:
            self.headers["Unknown"] = UNKNOWN
        if self.keys:
            pairs = (f"{key}={value}" for (values, _), key in self.keys.items() for value in values)
            self.headers["Rebus"] = " ".join(pairs)
            if not self.strict:
                # xdformat knows only `Rebus`, and Kotwords only `rebus`.
                self.headers["rebus"] = self.headers["Rebus"]

    def _decorated_grid(self) -> tuple[str, list[Light], list[str]]:
        cells, width = list(self.grid.cells), self.grid.width
        is_light = [cell.kind in (pb.Cell.KIND_UNSPECIFIED, pb.Cell.KIND_CLUE) for cell in cells]
        right = [i for i, cell in enumerate(cells) if cell.bar_right and not self.strict]
        below = [i for i, cell in enumerate(cells) if cell.bar_below and not self.strict]
        lights = find_lights(width, is_light, right, below)
        if right or below:
            self.headers["Form"] = "barred"
        circles = self.strict and any(cell.circled for cell in cells)
        special = [
            light and self.strict and is_marked(cell)
            for cell, light in zip(cells, is_light, strict=True)
        ]
        if any(special):
            self.headers["Special"] = "circle" if circles else "shaded"

        self._reserve_keys({text for cell in cells for text in (cell.solution, cell.prefilled)})
        taken = {cell.solution.lower() for cell, lower in zip(cells, special, strict=True) if lower}
        self._free_special_keys = (
            key for key in ascii_lowercase[::-1] + "αβγδεζηθλμξπ" if key not in taken
        )
        loose = self._loose_squares(cells, lights)
        marks = "".join(
            self._mark(cell.solution, cell.alternatives, index in loose, special[index])
            if is_light[index]
            else "_#"[cell.kind == pb.Cell.KIND_BLOCK]
            for index, cell in enumerate(cells)
        )
        if not self.strict:
            self._add_design_and_start(cells, is_light)
        self._add_grid_headers(set(marks))
        return marks, lights, [one_line(cell.solution) or self.unknown for cell in cells]

    @staticmethod
    def _loose_squares(cells: Sequence[pb.Cell], lights: Sequence[Light]) -> set[int]:
        """The Schrödinger squares that share a word with another, but need not keep in step."""
        loose: set[int] = set()
        for light in lights:
            squares = [index for index in light.cells if cells[index].alternatives]
            if len(squares) > 1:
                loose.update(index for index in squares if not cells[index].alternative_group)
        return loose

    def _mark(
        self,
        text: str,
        alternatives: Sequence[str] = (),
        loose: bool = False,
        special: bool = False,
    ) -> str:
        values = tuple(
            filter(None, map(one_line, [text] if self.strict else [text, *alternatives]))
        )
        if not values:
            return self.unknown
        if len(values) == len(text) == 1 and text.isalnum():
            if not special:
                return text
            if text.isupper() and text.lower().upper() == text:
                return text.lower()
        key = (("|".join(values),) if loose else values), special
        if key not in self.keys:
            lower_key = next(self._free_special_keys, "") if special else ""
            self.keys[key] = lower_key or next(self._free_keys)
        return self.keys[key]

    def _add_design_and_start(self, cells: Sequence[pb.Cell], is_light: Sequence[bool]) -> None:
        shaded = {
            i: SHADE for i, cell in enumerate(cells) if cell.shaded and not cell.background.light
        }
        if design := write_design(self.grid, shaded):
            self.sections["Design"] = "\n".join(design)
        given = [c.solution if c.kind == pb.Cell.KIND_CLUE else c.prefilled for c in cells]
        if any(given):
            marks = "".join(
                "#" if not light else self._mark(text) if text.strip() else "."
                for text, light in zip(given, is_light, strict=True)
            )
            width = self.grid.width
            self.sections["Start"] = "\n".join(
                marks[at : at + width] for at in range(0, len(marks), width)
            )

    def _clues(self, lights: list[Light], letters: list[str]) -> str:
        fitted = fit_clues(self.crossword, lights)
        groups: dict[str, list[str]] = {"A": [], "D": []}
        if (
            self.crossword.clue_lists
            and self.crossword.clue_lists[0].direction == pb.DIRECTION_DOWN
        ):
            groups = {"D": [], "A": []}
        for (number, direction, cells), clue in zip(lights, fitted.clues, strict=True):
            if clue is not None:
                letter = "A" if direction == pb.DIRECTION_ACROSS else "D"
                answer = "".join(letters[cells.start : cells.stop : cells.step])
                groups[letter].append(self._clue(f"{letter}{number}", clue, answer))
        if fitted.left_over or any(clue_list.title for clue_list in self.crossword.clue_lists):
            self._add_further_groups(groups, fitted.left_over, lights)
            self.notes += map(literal_text, left_over_lines(fitted))
        return "\n\n".join(["\n".join(lines) for lines in groups.values() if lines])

    def _add_further_groups(
        self,
        groups: dict[str, list[str]],
        left_over: list[tuple[pb.ClueList, pb.Clue]],
        lights: list[Light],
    ) -> None:
        """Takes from `left_over` the clues that can be written with no light."""
        free = iter(ascii_uppercase.replace("A", "").replace("D", ""))
        taken = {(str(light.number), light.direction) for light in lights}
        usual = {direction: letter for letter, direction in read.DIRECTIONS.items()}
        waiting = list(left_over)
        titles: dict[str, str] = {}
        left_over.clear()
        for clue_list in self.crossword.clue_lists:
            letter = usual.get(clue_list.direction) or (next(free, "") if clue_list.title else "")
            for clue in (clue for own, clue in waiting if own is clue_list):
                lightless = (clue.label, clue_list.direction) not in taken
                numbered = re.fullmatch(r"[0-9]{1,5}" + "|[A-Z]{1,2}" * bool(letter), clue.label)
                if lightless and numbered:
                    answer = one_line(clue_answer(self.crossword, clue))
                    groups.setdefault(letter, []).append(
                        self._clue(letter + clue.label, clue, answer)
                    )
                else:
                    left_over.append((clue_list, clue))
            if letter and clue_list.title and groups.get(letter):
                titles.setdefault(letter, _value(clue_list.title))
        if titles:
            self.headers["Cluegroup"] = " ".join(f"{k}={title}" for k, title in titles.items())

    def _clue(self, name: str, clue: pb.Clue, answer: str) -> str:
        spans = clue.text.spans
        text = spans[0].text if len(spans) == 1 and not spans[0].style else "\n"
        if _NOT_LITERAL.search(text) or not text:
            text = on_one_line(self._marked_up(clue.text))
        if text[:1] == "^":
            text = JOINER + text
        # A label, a text and an entry are all that most clues have.
        if len(clue.ListFields()) == 3 and text and clue.label and clue.entries:
            return f"{name}. {text} ~ {answer}"
        answer = _value(clue.answer).replace("~", f"~{JOINER}") or answer
        lengths = (
            word_lengths(clue.enumeration) if clue.enumeration_hidden and not self.strict else []
        )
        if len(lengths) > 1 and sum(lengths) == len(answer):
            ends = [0, *accumulate(lengths)]
            answer = _SPLIT.join(answer[at : at + n] for at, n in zip(ends, lengths, strict=False))
            self.headers["SplitCharacter"] = _SPLIT
        lines = [f"{name}. {on_one_line(with_enumeration(text, clue))} ~ {answer}".rstrip()]
        notes = {
            f"Hint{n if n > 1 else ''}": self._marked_up(hint)
            for n, hint in enumerate(clue.hints, 1)
        }
        if clue.annotation.spans:
            notes["Annotation"] = self._marked_up(clue.annotation)
        for key, value in sorted(clue.properties.items()):
            if _KEY.fullmatch(key):
                notes.setdefault(key.capitalize(), literal_text(tidy(value)))
        lines += (f"{name} ^{key}: {on_one_line(value)}" for key, value in notes.items())
        return "\n".join(lines)
