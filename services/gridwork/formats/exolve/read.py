"""Reading Exolve files."""

import re
from collections.abc import Sequence

from gridwork.errors import InvalidInputError
from gridwork.formats.exolve import extras, lights, markup
from gridwork.formats.exolve.grid import (
    Language,
    language_of,
    needed_options,
    read_grid,
    usual_script,
)
from gridwork.formats.exolve.read_clues import ClueReader
from gridwork.formats.exolve.sections import METADATA, Section, puzzles_in
from gridwork.formats.html_text import class_of, html_words, unescape
from gridwork.formats.source import Line, Source
from gridwork.puzzle.assembly import Assembly, blank_puzzle
from gridwork.puzzle.colors import normal_color, set_background
from gridwork.puzzle.lint import missing_clues, wrong_enumerations
from gridwork.puzzle.normal_form import rich_texts
from gridwork.puzzle.text import all_spans, capitals
from gridwork.v1.crossword_pb2 import Grid, Question
from gridwork.v1.puzzle_pb2 import Puzzle
from gridwork.v1.text_pb2 import Color

WORD_FIELDS = {"id": "id", "title": "title", "setter": "author", "copyright": "copyright"}
TEXT_FIELDS = {"preamble": "preamble", "explanations": "explanation", "postscript": "postscript"}
# Exolve has no sections for these, so they are shown as credits: "Editor: ...".
CREDITED_FIELDS = ("editor", "publisher", "date", "difficulty", "url")

_KNOWN = {
    *("begin", "width", "height", "3d", "grid", "option", "reversals", "alternatives"),
    *("nina", "colour", "question", *METADATA, *TEXT_FIELDS),
    *(*lights.FLAT_SECTIONS, *lights.LAYERED_SECTIONS, *extras.SECTIONS, *extras.CELL_LISTS),
}


def read_exolve(source: Source) -> list[Puzzle]:
    return [_read_puzzle(source, sections) for sections in puzzles_in(source)]


def _last(sections: Sequence[Section], name: str) -> Section:
    found = [section for section in sections if section.name == name]
    if not found:
        place = f"{sections[0].value.number if sections else 1}:1"
        raise InvalidInputError(f"exolve-{name} is missing", place=place, reason="SYNTAX")
    return found[-1]


def _number(section: Section) -> int:
    found = re.match(r"[0-9]{1,9}", section.value.text)
    if not found:
        place = f"{section.value.number}:{section.value.column}"
        raise InvalidInputError(
            f"exolve-{section.name} needs a number", place=place, reason="SYNTAX"
        )
    return int(found[0])


def _words(sections: Sequence[Section], name: str) -> list[Line]:
    """The words of all the sections of one name, each with its place."""
    return [word for section in sections if section.name == name for word in _split(section.value)]


def _split(line: Line) -> list[Line]:
    return [
        Line(line.number, line.column + f.start(), f[0]) for f in re.finditer(r"\S+", line.text)
    ]


def _read_puzzle(source: Source, sections: list[Section]) -> Puzzle:
    width, height = _last(sections, "width"), _last(sections, "height")
    puzzle = blank_puzzle(
        _number(width), _number(height), f"{width.value.number}:{width.value.column}"
    )
    grid = puzzle.crossword.grid
    for section in sections:
        if section.name not in _KNOWN:
            source.warn(f"there is no section exolve-{section.name}", section.value.number)
        elif section.name == "3d":
            _read_layers(source, section, puzzle)
    options = list(dict.fromkeys(word.text for word in _words(sections, "option")))
    script = _read_metadata(source, sections, puzzle)
    language = language_of(script) if script else Language()
    many_letters = "rebus-cells" in options or language.codes > 1
    skipped = read_grid(source, _last(sections, "grid"), grid, many_letters)
    _read_alternatives(source, sections, grid)
    if script and script != usual_script(grid):
        puzzle.extensions[extras.SCRIPT] = script
    _keep_options(puzzle, language, options)

    assembly = Assembly(puzzle)
    clues = ClueReader(source, assembly, skipped, _reversals(source, sections, grid), options)
    lists = lights.LAYERED_SECTIONS if grid.layers > 1 else lights.FLAT_SECTIONS
    for section in sections:
        if section.name in lists:
            clues.read_list(section, lists[section.name])
        elif section.name in lights.LAYERED_SECTIONS | lights.FLAT_SECTIONS:
            kind = "3-D" if grid.layers > 1 else "flat"
            source.error(f"exolve-{section.name} is not for a {kind} grid", section.value.number)
        elif section.name == "question":
            puzzle.crossword.questions.append(_question(source, section))
    clues.finish()
    _read_cell_lists(source, sections, puzzle, clues)
    extras.read_extras(source, sections, puzzle)
    assembly.finish()
    rows = _last(sections, "grid").lines
    for reason, message, about, _ in (*missing_clues(puzzle), *wrong_enumerations(puzzle)):
        row = rows[about // grid.width :][:1] if isinstance(about, int) else [clues.lines[about]]
        line = row[0] if row else width.value
        source.warn(message, line.number, line.column, reason)
    return puzzle


def _read_layers(source: Source, section: Section, puzzle: Puzzle) -> None:
    layers, line = _number(section), section.value
    if layers < 2 or puzzle.crossword.grid.height % layers:
        source.error(
            "the layers must be two or more, and divide the height", line.number, line.column
        )
        return
    puzzle.crossword.grid.layers = layers
    if view := re.findall(r"[\d.]+", line.text)[1:3]:
        puzzle.extensions[extras.VIEW] = " ".join(view)


def _read_metadata(source: Source, sections: Sequence[Section], puzzle: Puzzle) -> str:
    """Returns what exolve-language says after the language."""
    metadata, script = puzzle.metadata, ""
    for section in sections:
        name, line = section.name, section.value
        if name in WORD_FIELDS:
            setattr(metadata, WORD_FIELDS[name], html_words(line.text, source, line.number))
        elif name in TEXT_FIELDS:
            text = markup.read_text(section.text(), source, line.number)
            getattr(metadata, TEXT_FIELDS[name]).CopyFrom(text)
        elif name == "credits":
            credit = html_words(line.text, source, line.number)
            key, _, value = credit.partition(": ")
            if key.lower() in CREDITED_FIELDS and value and not getattr(metadata, key.lower()):
                setattr(metadata, key.lower(), value)
            else:
                metadata.credits.append(credit)
        elif name == "language":
            metadata.language, _, script = " ".join(line.text.split()).partition(" ")
            if not script:
                source.error(
                    "exolve-language needs a language and a script", line.number, line.column
                )
    return script


def _keep_options(puzzle: Puzzle, language: Language, options: list[str]) -> None:
    """An option that the grid itself calls for is not worth keeping."""
    allowances = [option for option in options if option.startswith("allow-chars:")]
    grid = puzzle.crossword.grid
    implied = needed_options(grid, language, ())
    implied += needed_options(grid, language, allowances[:-1])
    kept = [
        option
        for option in options
        if option not in implied and extras.SAFE_OPTION.fullmatch(option)
    ]
    if kept:
        puzzle.extensions[extras.OPTIONS] = " ".join(kept)


def _reversals(source: Source, sections: Sequence[Section], grid: Grid) -> set[tuple[int, int]]:
    words = _words(sections, "reversals")
    ends = (
        {(path.cells[0], path.cells[-1]) for path in lights.unreversed_lights(grid)}
        if words
        else ()
    )
    reversals = set()
    for word in words:
        first, last = (lights.cell_called(grid, name) for name in word.text.partition("-")[::2])
        if first is not None and last is not None and (first, last) in ends:
            reversals.add((first, last))
        else:
            source.warn(f"no light runs {word.text}, so none is reversed", word.number, word.column)
    return reversals


def _read_alternatives(source: Source, sections: Sequence[Section], grid: Grid) -> None:
    for group, section in enumerate(sections, 1):
        for word in _split(section.value) if section.name == "alternatives" else ():
            name, _, letters = word.text.partition(":")
            index = lights.cell_called(grid, name)
            if index is None or not letters or not grid.cells[index].solution:
                source.error(
                    "an alternative must be `CELL:LETTER`, for a solved cell",
                    word.number,
                    word.column,
                )
            else:
                grid.cells[index].alternatives.append(capitals(letters))
                grid.cells[index].alternative_group = group


def _question(source: Source, section: Section) -> Question:
    ending = markup.cut_at_enumeration(section.value.text)
    rest = ending.rest.removeprefix("[]").strip()
    question = Question(
        text=markup.read_text(ending.wording, source, section.value.number),
        enumeration=unescape(ending.enumeration),
        enumeration_hidden=ending.hidden,
        answer=html_words(rest.removeprefix("[lowercase-ok]")),
    )
    if rest.startswith("[lowercase-ok]"):
        question.extensions[extras.LOWERCASE_OK] = "true"
    for line in section.lines:
        if line.text.lower().startswith("hint:"):
            question.hints.append(markup.read_text(line.text[5:], source, line.number))
    return question


def _read_cell_lists(
    source: Source, sections: Sequence[Section], puzzle: Puzzle, clues: ClueReader
) -> None:
    crossword = puzzle.crossword
    classes = {
        name
        for text in rich_texts(puzzle)
        for span in all_spans(text.spans)
        for name in class_of(span).split()
    }
    for section in sections:
        if section.name not in ("nina", "colour", *extras.CELL_LISTS):
            continue
        cells: dict[int, None] = {}
        color, own_classes = "", []
        for word in _split(section.value):
            if named := clues.cells_named(word.text):
                cells |= dict.fromkeys(named)
            elif word.text in classes and section.name == "nina":
                own_classes.append(word.text)
            elif section.name in ("nina", "colour") and normal_color(word.text):
                color = normal_color(word.text)
            else:
                source.warn(f"{word.text} names no cell, light or colour", word.number, word.column)
        if section.name == "nina":
            nina = crossword.ninas.add(cells=cells, color=Color(light=color) if color else None)
            if own_classes:
                nina.extensions[extras.NINA_CLASSES] = " ".join(own_classes)
        for cell in (crossword.grid.cells[index] for index in cells):
            if section.name == "colour":
                cell.shaded = False
                set_background(cell, color)
            elif section.name != "nina":
                cell.extensions[extras.PREFIX + section.name] = "true"
