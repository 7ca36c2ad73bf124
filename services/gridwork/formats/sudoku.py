"""A classic 9 by 9 Sudoku as 81 characters, row by row, with `.` or `0` for an empty cell.

A file holds a puzzle on each line, which its solution may follow; or one puzzle in nine rows.
"""

import re

from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.formats.format import Format
from gridwork.formats.source import Source
from gridwork.puzzle.lattice import CELL, Place
from gridwork.v1.logic_pb2 import Element, Marks
from gridwork.v1.puzzle_pb2 import Puzzle

GENRE = "sudoku_classic"
MAX_PUZZLES = 10_000

_DIGITS = frozenset("123456789")
_CELLS = "[0-9._*]"
_LINE = re.compile(rf"({_CELLS}{{81}})(?:[\s,;:]+({_CELLS}{{81}}))?")
_NEARLY = re.compile(rf"{_CELLS}{{60}}")
_RULING = re.compile(r"[\s|+-]")


def _lines(text: str) -> list[tuple[int, str]]:
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    return [(number, line) for number, line in numbered if line and not line.startswith("#")]


def _as_one_line(lines: list[tuple[int, str]]) -> str:
    rows = [row for _, line in lines[:20] if (row := _RULING.sub("", line))]
    return "".join(rows) if [len(row) for row in rows] == [9] * 9 else ""


def _looks_like_sudoku(source: Source) -> bool:
    lines = _lines(source.text[:4096])
    return bool(lines and (_NEARLY.match(lines[0][1]) or _LINE.fullmatch(_as_one_line(lines))))


def _read(source: Source) -> list[Puzzle]:
    lines = _lines(source.text)
    if len(lines) < 20 and (joined := _as_one_line(lines)):
        lines = [(lines[0][0], joined)]
    if len(lines) > MAX_PUZZLES:
        raise InvalidInputError(f"the file has over {MAX_PUZZLES} puzzles", reason="TOO_LARGE")
    return [_read_line(number, line) for number, line in lines]


def _read_line(number: int, line: str) -> Puzzle:
    found = _LINE.fullmatch(line)
    if not found:
        stray = re.search(r"[^0-9._*\s,;:]", line)
        cause = f"{stray[0]!r} is not a digit or '.'" if stray else f"it has {len(line)}"
        place = f"{number}:{stray.start() + 1 if stray else 1}"
        raise InvalidInputError(f"expected 81 cells, but {cause}", place=place, reason="SYNTAX")
    givens, solution = found[1], found[2] or ""
    puzzle = Puzzle()
    logic = puzzle.logic
    logic.genre, logic.width, logic.height = GENRE, 9, 9
    logic.clues.SetInParent()
    for cell, given in enumerate(givens):
        element = Element(column=cell % 9, row=cell // 9)
        if solution and (solution[cell] not in _DIGITS or given in _DIGITS - {solution[cell]}):
            place = f"{number}:{found.start(2) + cell + 1}"
            message = "the solution must fill this cell, and agree with the givens"
            raise InvalidInputError(message, place=place, reason="SYNTAX")
        if given in _DIGITS:
            logic.clues.marks.add(element=element, value=given)
        elif solution:
            logic.solution.marks.add(element=element, value=solution[cell])
    return puzzle


def _spelled(*layers: Marks) -> str:
    cells = ["."] * 81
    for mark in (mark for marks in layers for mark in marks.marks):
        place = Place.of(mark.element)
        on_grid = place.kind == CELL and 0 <= place.column < 9 and 0 <= place.row < 9
        if not on_grid or mark.value not in _DIGITS:
            message = "a Sudoku has only the digits 1 to 9, in its 81 cells"
            raise InvalidInputError(message, place=str(place), reason="ILLEGAL_VALUE")
        cells[place.row * 9 + place.column] = mark.value
    return "".join(cells)


def _write(puzzle: Puzzle) -> bytes:
    logic = puzzle.logic
    if (logic.genre, logic.width, logic.height) != (GENRE, 9, 9):
        message = f"this format holds only a 9x9 {GENRE}; use puzzleduel"
        raise FailedPreconditionError(message, reason="UNSUPPORTED")
    line, solution = _spelled(logic.clues), _spelled(logic.solution, logic.clues)
    if logic.solution.marks and "." not in solution:
        line += f" {solution}"
    return f"{line}\n".encode()


SUDOKU = Format(
    name="sudoku",
    title="Sudoku as 81 characters",
    extensions=(".sdk", ".sdm", ".sudoku"),
    sniff=_looks_like_sudoku,
    read=_read,
    write=_write,
    kinds=("logic",),
)
