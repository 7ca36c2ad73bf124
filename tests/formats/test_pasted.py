import re
import textwrap
from itertools import zip_longest

import pytest

from benchmarks.pastes import clues_of
from gridwork import convert, errors, puzzle_from
from gridwork.formats.pasted import is_sheet, read_sheet
from gridwork.formats.source import Source
from gridwork.v1.conversion_pb2 import ConvertRequest
from gridwork.v1.puzzle_pb2 import Document, PuzzleSource
from tests.support.paths import EXAMPLES

PUZZLES = [
    "guardian/mycrossword-guardian-cryptic-28505.json",
    "guardian/mycrossword-guardian-prize-25220.json",
    "puz/puzpy-washpost.puz",
    "puz/puzpy-av110622.puz",
    "xwordinfo/perivar-nyt-20140422.json",
]


def read(text):
    return read_sheet(Source(text if isinstance(text, bytes) else text.encode()))


def facts(sheet):
    """Spaces aside, as a wrapped line may have been broken at a hyphen."""
    return {
        str(light): (clue.text.replace(" ", ""), clue.enumeration, [x.number for x in clue.links])
        for light, clue in sheet.clues.items()
    }


def wrapped(lines, width=30, indent=""):
    wrapper = textwrap.TextWrapper(width, subsequent_indent=indent, break_long_words=False)
    return [part for line in lines for part in wrapper.wrap(line)]


def halves(lines):
    return lines[: lines.index("Down")], lines[lines.index("Down") :]


def beside(*columns):
    return ["".join(x.ljust(34) for x in row) for row in zip_longest(*columns, fillvalue="")]


def flowed(lines, count):
    height = -(-len(lines) // count)
    return beside(*(lines[start : start + height] for start in range(0, len(lines), height)))


def relabelled(lines, template):
    return [re.sub(r"^([\d,]+) ", template, line) for line in lines]


LAYOUTS = {
    "wrapped": wrapped,
    "hanging": lambda lines: wrapped(lines, 24, "   "),
    "full stops": lambda lines: wrapped(relabelled(lines, r"\1. ")),
    "bullets": lambda lines: relabelled(lines, r"• \1 "),
    "tabs": lambda lines: relabelled(lines, r"\1\t"),
    "a terminal's colours": lambda lines: [f"\x1b[1;32m{x}\x1b[0m" for x in lines[:2]] + lines[2:],
    "numbers above": lambda lines: relabelled(lines, r"\1\n"),
    "blank lines": lambda lines: [f"{line}\r\n\r" for line in lines],
    "no headings": lambda lines: [line for line in lines if line not in ("Across", "Down")],
    "a line a list": lambda lines: [f"{h[0].upper()}: {' '.join(h[1:])}" for h in halves(lines)],
    "run on": lambda lines: [
        x for h in halves(lines) for x in (h[0], *wrapped([" ".join(h[1:])], 70))
    ],
    "side by side": lambda lines: beside(*(wrapped(half, 30, "  ") for half in halves(lines))),
    "a spreadsheet": lambda lines: map("\t".join, zip_longest(*halves(lines), fillvalue="")),
    "three columns": lambda lines: flowed(wrapped(lines, 30, "  "), 3),
    "two bands": lambda lines: [
        x for h in halves(lines) for x in (h[0], *flowed(wrapped(h[1:]), 2))
    ],
}


@pytest.fixture(params=PUZZLES, ids=lambda name: name[-16:])
def puzzle(request, shared):
    content = (shared / "crosswords" / request.param).read_bytes()
    return puzzle_from(PuzzleSource(document=Document(content=content)))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_layout_does_not_change_the_clues(puzzle, layout):
    plain = clues_of(puzzle.crossword)
    sheet = read("\n".join(["The Title", "by A. Setter", *LAYOUTS[layout](plain.splitlines())]))
    assert len(sheet.clues) == plain.count("\n") - 2
    assert facts(sheet) == facts(read(plain))
    assert (sheet.title, sheet.author, sheet.problems) == ("The Title", "A. Setter", [])


def test_a_printed_puzzle_is_read_without_the_numbers_in_its_grid(puzzle):
    request = ConvertRequest(source=PuzzleSource(puzzle=puzzle), target_format="pdf")
    sheet = read(convert(request).outputs[0].content)
    expected = facts(read(clues_of(puzzle.crossword)))
    assert facts(sheet) == expected
    assert sheet.title.startswith(puzzle.metadata.title[:10])


def test_solutions_go_to_their_clues():
    sheet = read((EXAMPLES / "making" / "clues.txt").read_text())
    answers = [clue.answer for clue in sheet.clues.values()]
    assert answers == ["CRAFT", "BLOCK", "NEEDS", "CABIN", "ALONE", "TAKES"]
    assert (sheet.title, sheet.author, sheet.problems) == ("Workshop Mini", "Gridwork", [])


@pytest.mark.parametrize(
    ("line", "links", "text"),
    [
        ("1,17 Clue (6,9)", ["17"], "Clue"),
        ("1/17. Clue (6,9)", ["17"], "Clue"),
        ("1 & 17dn, 4 Clue (6,9)", ["17 Down", "4"], "Clue"),
        ("1 and 17 across Clue (6,9)", ["17 Across"], "Clue"),
        ("1, 17 Down under (6,9)", ["17"], "Down under"),
        ("1 Down payment (7)", [], "Down payment"),
        ("1 10,000 men (3)", [], "10,000 men"),
        ("1 Like 3\nDown (4)", [], "Like 3 Down"),
        ("1 Spent\n2 years away (4)", [], "Spent 2 years away"),
    ],
)
def test_a_label_is_told_from_its_clue(line, links, text):
    sheet = read(f"Across\n{line}\n20 Last (4)\nDown\n2 Other (3)")
    first, *rest = sheet.clues.values()
    assert ([str(link) for link in first.links], first.text, len(rest)) == (links, text, 2)


def test_a_line_that_is_no_clue_is_named():
    sheet = read("Across\n1 One (3)\nl4 Smudged (3)\n1 Again (3)\nDown\n1 Two (3)")
    assert [(p.line, p.reason) for p in sheet.problems] == [
        (3, "UNREAD_LINE"),
        (4, "REPEATED_NUMBER"),
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no Across clues"),
        (b"Across\n1 One (3)", "no Down clues"),
        (b"%PDF-1.4 cut", "the PDF cannot be read"),
        (b"1 a\n" * 60_000, "200,000 characters at most"),
    ],
    ids=["empty", "half", "cut", "long"],
)
def test_what_is_no_list_of_clues_is_refused(content, cause):
    assert not is_sheet(Source(content))
    with pytest.raises(errors.InvalidInputError, match=cause):
        read(content)
