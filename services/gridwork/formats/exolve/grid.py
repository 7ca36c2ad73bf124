"""The lines of exolve-grid, and the options that a grid's letters need."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from gridwork.formats.exolve.lights import SHAPE
from gridwork.formats.exolve.sections import Section
from gridwork.formats.source import Line, Source
from gridwork.puzzle.text import capitals
from gridwork.v1.crossword_pb2 import Cell, Grid

DECORATORS, HIDDEN_BARS = "exolve:decorators", "exolve:hidden-bars"

_MARKS = r"((?:[\s|_+@!*~]|\{[^{}]*\}|\[[^\[\]]*\])*+)"
_ONE_LETTER = re.compile(r"(&.|[^&])" + _MARKS)
_MANY_LETTERS = re.compile(r"([.0]|(?:&.|[^.0&\s|_+@!*~{\[])++|.)" + _MARKS)
_MARK = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|\S")
_SAFE_PARAMETERS = re.compile(r"[^\s{}\[\]<>\"'`\\]+")


class Language(NamedTuple):
    script: str = ""
    # How many code points make a letter, at most.
    codes: int = 1


def language_of(specification: str) -> Language:
    """From `Devanagari` or `Tamil 4`."""
    script, _, codes = specification.partition(" ")
    usual = 5 if script.lower() == "devanagari" else 1
    return Language(script, int(codes) if re.fullmatch("[0-9]{1,2}", codes) else usual)


def _script(letter: str) -> str:
    name = unicodedata.name(letter, "").partition(" ")[0].capitalize()
    is_letter = unicodedata.category(letter)[0] in "LM"
    return {"Cjk": "Han"}.get(name, name) if is_letter else ""


def _texts(grid: Grid) -> list[str]:
    return [text for cell in grid.cells for text in (cell.solution, *cell.alternatives) if text]


def usual_script(grid: Grid) -> str:
    scripts = Counter(filter(None, map(_script, "".join(_texts(grid)))))
    return scripts.most_common(1)[0][0] if scripts else "Latin"


def needed_options(grid: Grid, language: Language, options: Collection[str]) -> list[str]:
    """Those that Exolve needs, besides `options`, to accept the grid."""
    texts = _texts(grid)
    needed = []
    if language.codes == 1 and any(len(text) > 1 for text in texts):
        needed.append("rebus-cells")
    if any(HIDDEN_BARS in cell.extensions for cell in grid.cells):
        needed.append("diagramless-bars")
    strange = {c for c in "".join(texts) if not c.isspace()}
    strange = {c for c in strange if _script(c) != language.script or not _script(c)}
    if not language.script:
        strange = {c for c in strange if not "A" <= c <= "Z"}
    for option in options:
        if option.startswith("allow-chars:"):
            strange -= set(option.removeprefix("allow-chars:"))
    if strange & set("0123456789"):
        needed.append("allow-digits")
    if characters := "".join(sorted(strange - set("0123456789"))):
        # A # at the end of a line would be a comment.
        needed.append(f"allow-chars:{characters}{'A' * characters.endswith('#')}")
    return [option for option in needed if option not in options]


def read_grid(source: Source, section: Section, grid: Grid, many_letters: bool) -> set[int]:
    """Returns the cells whose numbers are skipped."""
    rows = section.lines
    if len(rows) != grid.height:
        message = f"the grid has {len(rows)} rows, but exolve-height is {grid.height}"
        source.error(message, section.value.number)
    skipped: set[int] = set()
    zeros = []
    for row, line in enumerate(rows[: grid.height]):
        for column, found in enumerate(_row(source, line, grid.width, many_letters)):
            index = row * grid.width + column
            cell = grid.cells[index]
            source.mark(
                "cell",
                index,
                line.number,
                line.column + found.start(),
                line.column + len(line.text[: found.end()].rstrip()),
            )
            if found[1] == ".":
                cell.kind = Cell.KIND_BLOCK
            elif found[1] != "?":
                cell.solution = capitals(re.sub("&(.)", r"\1", found[1]))
            marks = _MARK.findall(found[2])
            _decorate(cell, marks)
            if "~" in marks:
                skipped.add(index)
            if "!" in marks and not cell.solution:
                source.error(
                    "a prefilled cell needs a letter", line.number, line.column + found.start()
                )
            if found[1] == "0" and not cell.prefilled:
                zeros.append(cell)
    # 0 is a digit as soon as any other cell has a solution.
    if len(zeros) == sum(1 for cell in grid.cells if cell.solution and not cell.prefilled):
        for cell in zeros:
            cell.solution = ""
    return skipped


def _row(source: Source, line: Line, width: int, many_letters: bool) -> list[re.Match[str]]:
    text = line.text[: 100 * width + 10_000]
    cells = list((_MANY_LETTERS if many_letters else _ONE_LETTER).finditer(text))
    if len(cells) != width:
        advice = " (with rebus cells, put spaces between them)" * (
            many_letters and len(cells) < width
        )
        column = line.column + cells[width].start() if len(cells) > width else line.end
        source.error(
            f"this row has {len(cells)} cells, but exolve-width is {width}{advice}",
            line.number,
            column,
        )
    return cells[:width]


def _decorate(cell: Cell, marks: Sequence[str]) -> None:
    for mark in marks:
        cell.bar_right |= mark in "|+"
        cell.bar_below |= mark in "_+"
        cell.circled |= mark == "@"
        if mark == "!":
            cell.prefilled = cell.solution
        elif mark == "*":
            cell.diagramless = True
            if hidden := ["right"] * cell.bar_right + ["below"] * cell.bar_below:
                cell.extensions[HIDDEN_BARS] = " ".join(hidden)
        elif len(mark) > 2 and _SAFE_PARAMETERS.fullmatch(inner := mark[1:-1].replace(" ", "")):
            cell.extensions[DECORATORS if mark[0] == "{" else SHAPE] = inner


def write_grid(grid: Grid, skipped: Collection[int], many_letters: bool) -> list[str]:
    solved = any(cell.solution and not (cell.prefilled or cell.kind) for cell in grid.cells)
    cells = [
        _letter(cell, solved, many_letters) + _marks(cell) + "~" * (index in skipped)
        for index, cell in enumerate(grid.cells)
    ]
    widths = [max(map(len, cells[column :: grid.width])) for column in range(grid.width)]
    rows = [
        " ".join(map(str.ljust, cells[at : at + grid.width], widths)).rstrip()
        for at in range(0, len(cells), grid.width)
    ]
    # Exolve takes a # at the end of a line for a comment, even an escaped one.
    return [row + " # end" * row.endswith("#") for row in rows]


def _letter(cell: Cell, solved: bool, many_letters: bool) -> str:
    if cell.kind in (Cell.KIND_BLOCK, Cell.KIND_VOID):
        return "."
    text = "".join(capitals(cell.solution or cell.prefilled).split())
    if not text:
        return "?" if solved else "0"
    # "-" is escaped too, so that no row can start as "exolve-" does.
    return re.sub(r"[|_+@!~*.?{\[&#0-]", r"&\g<0>", text if many_letters else text[0])


def _marks(cell: Cell) -> str:
    hidden = cell.extensions.get(HIDDEN_BARS, "") if cell.diagramless else ""

    def bars(are_hidden: bool) -> str:
        right = cell.bar_right and ("right" in hidden) == are_hidden
        below = cell.bar_below and ("below" in hidden) == are_hidden
        return ("", "|", "_", "+")[right + 2 * below]

    is_given = (cell.prefilled and not cell.kind) or (
        cell.kind == Cell.KIND_CLUE and cell.solution.strip()
    )
    marks = (
        bars(True)
        + "*" * cell.diagramless
        + bars(False)
        + "@" * cell.circled
        + "!" * bool(is_given)
    )
    for key, (opening, closing) in ((SHAPE, "[]"), (DECORATORS, "{}")):
        if _SAFE_PARAMETERS.fullmatch(value := cell.extensions.get(key, "")):
            marks += f"{opening}{value}{closing}"
    return marks
