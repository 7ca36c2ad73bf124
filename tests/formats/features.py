"""The tables of docs/formats.md, made by trying each feature in each format.

`python -m tests.formats.features` writes them into the page.
"""

import re

from gridwork.formats.registry import all_formats
from tests.formats.trips import CRYPTIC, MINI, lost, read
from tests.support.paths import EXAMPLES

PAGE = EXAMPLES.parent / "docs" / "formats.md"
COLUMNS = (
    "exolve",
    "xd",
    "xd-strict",
    "puz",
    "across-text",
    "ipuz",
    "jpz",
    "uclick",
    "xpf",
    "xwordinfo",
    "kryss",
    "svg",
)


def _samples():
    """For each feature, a puzzle that has it, and the name that its loss has."""

    def cell(**fields):
        puzzle = read(MINI)
        square = puzzle.crossword.grid.cells[6 if "kind" in fields else 1]
        square.MergeFrom(type(square)(**fields))
        return puzzle

    def xd(old, new):
        return read(MINI.replace(old, new))

    def exolve(old, new):
        return read(CRYPTIC.replace(old, new))

    filled, timed, cryptic = read(MINI), read(MINI), read(CRYPTIC)
    filled.progress.cells.extend(["C", *[""] * 24])
    timed.progress.elapsed_seconds = 60
    diagramless = read(MINI)
    for square in diagramless.crossword.grid.cells:
        square.diagramless, square.label = True, ""
    return {
        "Title": (read(MINI), "title"),
        "Editor": (xd("Author", "Editor"), "editor"),
        "Date": (xd("Author: Gridwork", "Date: 2024-05-01"), "date"),
        "Notes": (read(MINI + "\n## Notes\nRead me"), "preamble"),
        "Rebus": (cell(solution="STAR"), "rebus"),
        "Circles": (cell(circled=True), "circle"),
        "Shading": (cell(shaded=True), "shading"),
        "Colours": (cell(background={"light": "#ffcc00"}), "cell colour"),
        "Bars": (exolve("S@ T ", "S@|T "), "bars"),
        "Void cells": (cell(kind="KIND_VOID"), "cell kind"),
        "Prefilled cells": (cell(prefilled="H"), "prefilled"),
        "Schrödinger squares": (cell(alternatives=["R"]), "Schrödinger square"),
        "Diagramless": (diagramless, "diagramless"),
        "Bold and italic": (xd("kings", "{*k*}{/ings/}"), "markup"),
        "Enumerations": (cryptic, "enumeration"),
        "Linked clues": (exolve("1 Mates", "1, 3 Mates"), "linked clue"),
        "Scattered lights": (
            exolve("exolve-end", "exolve-nodir:\n#b5 #c3 [Z] Odd\nexolve-end"),
            "entry",
        ),
        "Hints": (cryptic, "hints"),
        "Annotations": (cryptic, "annotation"),
        "Ninas": (cryptic, "ninas"),
        "Saved fill": (filled, "saved fill"),
        "Timer": (timed, "timer"),
    }


def _table(rows):
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def tables():
    formats = [
        [f"`{f.name}`", f.title, f.extensions[0], "yes" * bool(f.read), "yes" * bool(f.write)]
        for f in sorted(all_formats(), key=lambda found: found.name)
    ]
    features = [
        [
            name,
            *("yes" * (loss not in lost(puzzle, target, with_solution=True)) for target in COLUMNS),
        ]
        for name, (puzzle, loss) in _samples().items()
    ]
    return {
        "formats": _table([["Name", "Format", "Extension", "Read", "Write"], *formats]),
        "features": _table([["Feature", *COLUMNS], *features]),
    }


def current_page():
    page = PAGE.read_text(encoding="utf-8")
    for name, table in tables().items():
        page, count = re.subn(
            rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)", rf"\g<1>{table}\2", page
        )
        assert count == 1
    return page


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8")
