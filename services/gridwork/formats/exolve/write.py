"""Writing Exolve files and pages."""

import re
from collections.abc import Iterable, Iterator

from gridwork.formats import html_text
from gridwork.formats.exolve import extras, markup, read
from gridwork.formats.exolve.grid import (
    Language,
    language_of,
    needed_options,
    usual_script,
    write_grid,
)
from gridwork.formats.exolve.lights import name_of_cell
from gridwork.formats.exolve.write_clues import ClueWriter
from gridwork.puzzle.colors import background_of, normal_color
from gridwork.v1.crossword_pb2 import Cell, Crossword, Grid, Question
from gridwork.v1.puzzle_pb2 import Metadata, Puzzle

_PAGE = """\
<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="stylesheet" href="https://viresh-ratnakar.github.io/exolve-m.css">
<script src="https://viresh-ratnakar.github.io/exolve-m.js"></script>
</head>
<body>
<script>
createExolve(`
{specification}`);
</script>
</body>
</html>
"""
_LANGUAGE_TAG = re.compile(r"[A-Za-z0-9_-]+")


def write_exolve(puzzle: Puzzle) -> bytes:
    return _specification(puzzle).encode()


def write_exolve_page(puzzle: Puzzle) -> bytes:
    literal = re.sub(r"(?i)[\\`]|\$(?=\{)", r"\\\g<0>", _specification(puzzle))
    language = puzzle.metadata.language
    return _PAGE.format(
        language=language if _LANGUAGE_TAG.fullmatch(language) else "en",
        title=html_text.escape(" ".join(puzzle.metadata.title.split())) or "Crossword",
        specification=re.sub(r"(?i)<(?=/?script|!--)", r"\\x3c", literal),
    ).encode()


def _specification(puzzle: Puzzle) -> str:
    crossword, extensions = _playable(puzzle.crossword), puzzle.extensions
    grid = crossword.grid
    lines = [
        *_metadata(puzzle.metadata),
        f"exolve-width: {grid.width}",
        f"exolve-height: {grid.height}",
    ]
    if grid.layers > 1:
        view = re.findall(r"[\d.]+", extensions.get(extras.VIEW, ""))
        lines.append(" ".join(["exolve-3d:", str(grid.layers), *view]))
    language = Language()
    if _LANGUAGE_TAG.fullmatch(puzzle.metadata.language):
        script = extensions.get(extras.SCRIPT, "")
        script = script if re.fullmatch(r"\w+(?: \d+)?", script) else usual_script(grid)
        language = language_of(script)
        lines.append(f"exolve-language: {puzzle.metadata.language} {script}")
    options = list(filter(extras.SAFE_OPTION.fullmatch, extensions.get(extras.OPTIONS, "").split()))
    options += needed_options(grid, language, options)
    lines += (f"exolve-option: {option}" for option in options)

    clues = ClueWriter(crossword, options)
    rows = write_grid(grid, clues.skipped, "rebus-cells" in options or language.codes > 1)
    lines += ["exolve-grid:", *(f"  {row}" for row in rows)]
    if clues.reversals:
        pairs = (_cells(grid, ends).replace(" ", "-") for ends in clues.reversals)
        lines.append(f"exolve-reversals: {' '.join(pairs)}")
    lines += (*clues.lines(), *_cell_lists(crossword), *_alternatives(grid))
    for question in crossword.questions:
        lines += _question(question)
    lines += extras.write_extras(extensions)
    return "".join(["exolve-begin\n", *(f"  {line}\n" for line in lines), "exolve-end\n"])


def _playable(crossword: Crossword) -> Crossword:
    """Exolve refuses a grid that has both rebuses and diagramless cells, so the blocks show."""
    cells = crossword.grid.cells
    if not (
        any(c.diagramless for c in cells)
        and any(len(c.solution) > 1 and c.solution.isascii() for c in cells)
    ):
        return crossword
    shown = Crossword()
    shown.CopyFrom(crossword)
    for cell in shown.grid.cells:
        cell.diagramless = False
    return shown


def _metadata(metadata: Metadata) -> Iterator[str]:
    for section, name in read.WORD_FIELDS.items():
        if value := getattr(metadata, name):
            yield f"exolve-{section}: {markup.write_words(value)}"
    for name in read.CREDITED_FIELDS:
        if value := getattr(metadata, name):
            yield f"exolve-credits: {name.capitalize()}: {markup.write_words(value)}"
    for credit in metadata.credits:
        yield f"exolve-credits: {markup.write_words(credit)}"
    for section, name in read.TEXT_FIELDS.items():
        if text := markup.write_text(getattr(metadata, name).spans):
            yield f"exolve-{section}:"
            yield f"  {markup.as_own_line(text) if text[:7].lower() == 'exolve-' else text}"


def _cells(grid: Grid, cells: Iterable[int]) -> str:
    return " ".join(name_of_cell(grid, cell) for cell in cells)


def _cell_lists(crossword: Crossword) -> Iterator[str]:
    grid = crossword.grid
    lists: dict[str, list[int]] = {}
    for index, cell in enumerate(grid.cells):
        if color := background_of(cell):
            lists.setdefault(f"colour: {color}", []).append(index)
        for name in extras.CELL_LISTS if cell.extensions else ():
            if extras.PREFIX + name in cell.extensions:
                lists.setdefault(f"{name}:", []).append(index)
    for head, cells in lists.items():
        yield f"exolve-{head} {_cells(grid, cells)}"
    for nina in crossword.ninas:
        classes = re.findall(r"[\w-]+", nina.extensions.get(extras.NINA_CLASSES, ""))
        words = [normal_color(nina.color.light), _cells(grid, nina.cells), *classes]
        yield " ".join(["exolve-nina:", *filter(None, words)])


def _alternatives(grid: Grid) -> Iterator[str]:
    """Exolve takes one alternative for a cell, and none in a grid that is not wholly solved."""
    if any(cell.diagramless or not (cell.solution or cell.kind) for cell in grid.cells):
        return
    groups: dict[int, list[str]] = {}
    for index, cell in enumerate(grid.cells):
        if (
            cell.alternatives
            and cell.kind == Cell.KIND_UNSPECIFIED
            and cell.alternatives[0].strip()
        ):
            word = f"{name_of_cell(grid, index)}:{''.join(cell.alternatives[0].split())}"
            groups.setdefault(cell.alternative_group or -1 - index, []).append(word)
    for words in groups.values():
        yield f"exolve-alternatives: {' '.join(words)}"


def _question(question: Question) -> Iterator[str]:
    answer = markup.write_words(question.answer).replace("[", markup.entity("["))
    if extras.LOWERCASE_OK in question.extensions:
        answer = f"[lowercase-ok] {answer}".rstrip()
    wording = markup.write_text(question.text.spans)
    line = markup.with_ending(wording, question.enumeration, question.enumeration_hidden, answer)
    yield f"exolve-question: {line}"
    for hint in question.hints:
        yield f"  Hint: {markup.write_text(hint.spans)}"
