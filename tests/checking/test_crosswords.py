"""Checks and reveals of crosswords and crossnumbers."""

import pytest

from gridwork.checking.checks import check, reveal
from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.formats.reading import puzzle_from
from gridwork.puzzle.scramble import scramble_checksum
from gridwork.puzzle.text import plain_text, rich_text
from gridwork.v1 import checking_pb2 as pb
from gridwork.v1.crossword_pb2 import Cell
from gridwork.v1.puzzle_pb2 import Document, Puzzle, PuzzleSource

RIGHT, WRONG, INCOMPLETE = pb.VERDICT_RIGHT, pb.VERDICT_WRONG, pb.VERDICT_INCOMPLETE
LINKED = {"clue": {"list": 0, "index": 0}}


def crossword(*solutions):
    """2 by 2. One clue links the top row to the bottom row reversed; one is the left column."""
    puzzle = Puzzle()
    words = puzzle.crossword
    words.grid.width = words.grid.height = 2
    words.grid.cells.extend(
        Cell(solution=s) if isinstance(s, str) else s for s in solutions or "ABCD"
    )
    for path in ([0, 1], [3, 2], [0, 2]):
        words.entries.add(cells=path)
    clues = words.clue_lists.add().clues
    clues.add(entries=[0, 1], annotation=rich_text("linked"))
    clues.add(entries=[2], annotation=rich_text("down"))
    return puzzle


def checked(puzzle, cells, answers=(), **options):
    progress = {"cells": [cell.strip(".") for cell in cells], "question_answers": answers}
    response = check(pb.CheckRequest(source={"puzzle": puzzle}, progress=progress, **options))
    return response.verdict, [cell for each in response.violations for cell in each.cells]


def revealed(puzzle, **options):
    return reveal(pb.RevealRequest(source={"puzzle": puzzle}, **options))


@pytest.mark.parametrize(
    ("fill", "scope", "outcome"),
    [
        ("abcd", {}, (RIGHT, [])),
        ("AB.D", {}, (INCOMPLETE, [])),
        ("AX.Y", {}, (WRONG, [1, 3])),
        ("AX.Y", {"cell": 0}, (RIGHT, [])),
        ("AX.Y", {"entry": 2}, (INCOMPLETE, [])),
        ("ABXY", {"entry": 0}, (RIGHT, [])),
        ("ABXY", LINKED, (WRONG, [3, 2])),
    ],
)
def test_only_the_scope_is_judged(fill, scope, outcome):
    assert checked(crossword(), fill, scope=scope) == outcome


@pytest.mark.parametrize(
    "scope", [{"cell": 4}, {"entry": -1}, {"clue": {"index": 2}}, {"element": {}}]
)
def test_a_scope_that_the_puzzle_lacks_is_refused(scope):
    with pytest.raises(InvalidInputError, match="scope"):
        checked(crossword(), "ABCD", scope=scope)


def test_case_and_unicode_form_do_not_count_but_accents_and_vowel_signs_do():
    puzzle = crossword("É", "Σ", "Ж", "कि")
    assert checked(puzzle, ["e\u0301", "ς", "ж", "कि"]) == (RIGHT, [])
    assert checked(puzzle, ["e", "σ", "ж", "क"], accept_short_rebus=True) == (WRONG, [0, 3])


def test_turkish_keeps_its_two_letters_i_apart():
    puzzle = crossword("I", "İ", "I", "İ")
    puzzle.metadata.language = "tr"
    assert checked(puzzle, "ıiiı") == (WRONG, [2, 3])


def test_a_rebus_needs_its_whole_text_unless_its_letter_is_accepted():
    puzzle = crossword("HEART", Cell(solution="ONE", short_solution="1"), "C", "D")
    assert checked(puzzle, ["heart", "one", "C", "D"]) == (RIGHT, [])
    assert checked(puzzle, "H1CD") == (WRONG, [0, 1])
    assert checked(puzzle, "H1CD", accept_short_rebus=True) == (RIGHT, [])


def schroedinger(group):
    pairs = zip("ABC", "XYZ", strict=True)
    return crossword(
        *(Cell(solution=a, alternatives=[b], alternative_group=group) for a, b in pairs), "D"
    )


def test_free_squares_take_any_value_and_linked_ones_must_agree():
    assert checked(schroedinger(0), "XBZD") == (RIGHT, [])
    assert checked(schroedinger(1), "XYZD") == checked(schroedinger(1), "ABCD") == (RIGHT, [])
    assert checked(schroedinger(1), "XBZD") == (WRONG, [1])


def test_a_linked_square_is_revealed_to_agree_with_the_fill():
    response = revealed(schroedinger(1), progress={"cells": ["x", "", "", ""]}, scope={"cell": 1})
    assert [(cell.value, cell.alternatives) for cell in response.cells] == [("Y", ["B"])]


def test_a_diagramless_block_must_be_placed():
    puzzle = crossword(*"ABC", Cell(kind=Cell.KIND_BLOCK, diagramless=True))
    del puzzle.crossword.entries[1].cells[0]
    outcomes = [checked(puzzle, fill) for fill in ("ABC#", "ABC.", "AB#D")]
    assert outcomes == [(RIGHT, []), (INCOMPLETE, []), (WRONG, [2, 3])]
    assert revealed(puzzle, scope={"cell": 3}).cells[0].value == "#"


def test_a_prefilled_cell_need_not_be_sent():
    assert checked(crossword(Cell(prefilled="A"), *"BCD"), ".BCD") == (RIGHT, [])


def test_questions_are_checked_with_the_whole_puzzle_or_alone():
    puzzle = crossword()
    puzzle.crossword.questions.add(answer="Jack-in-the-box", metapuzzle=True)
    assert checked(puzzle, "ABCD", ["jack in the BOX"])[0] == RIGHT
    assert checked(puzzle, "ABCD")[0] == INCOMPLETE
    assert checked(puzzle, "ABCD", ["jill"], scope={"grid": True})[0] == RIGHT
    assert checked(puzzle, "....", ["jill"], scope={"question": 0})[0] == WRONG


def test_a_jigsaw_clue_is_checked_before_it_is_placed():
    assert checked(crossword(), "....", scope=LINKED, clue_answer="ab dc")[0] == RIGHT
    assert checked(crossword(), "....", scope=LINKED, clue_answer="abcd")[0] == WRONG


def test_a_scrambled_grid_is_checked_whole_by_its_checksum():
    puzzle = crossword(*"QRST")
    puzzle.crossword.scramble.checksum = scramble_checksum(puzzle.crossword.grid, "ABCD")
    outcomes = [checked(puzzle, fill) for fill in ("abcd", "ABC.", "QRST")]
    assert outcomes == [(RIGHT, []), (INCOMPLETE, []), (WRONG, [])]
    with pytest.raises(FailedPreconditionError, match="scrambled"):
        checked(puzzle, "ABCD", scope={"cell": 0})
    with pytest.raises(FailedPreconditionError, match="scrambled"):
        revealed(puzzle)


def test_a_puzzle_with_no_solution_says_so():
    puzzle = crossword("", "", "", "")
    with pytest.raises(FailedPreconditionError, match="no solution"):
        checked(puzzle, "AB..")
    for clue in puzzle.crossword.clue_lists[0].clues:
        clue.ClearField("annotation")
    with pytest.raises(FailedPreconditionError, match="no solution"):
        revealed(puzzle)


def test_a_partial_solution_finds_mistakes_but_passes_nothing():
    puzzle = crossword("A", "", "C", "D")
    assert checked(puzzle, "XBCD") == (WRONG, [0])
    with pytest.raises(FailedPreconditionError, match="row 1, column 2"):
        checked(puzzle, "ABCD")


@pytest.mark.parametrize(
    ("scope", "letters", "annotations", "extras"),
    [
        ({"cell": 1}, "B", [], False),
        ({"entry": 0}, "AB", [], False),
        ({"entry": 2}, "AC", ["down"], False),
        (LINKED, "ABDC", ["linked"], False),
        ({}, "ABCD", ["linked", "down"], True),
    ],
)
def test_a_reveal_gives_only_what_belongs_to_its_scope(scope, letters, annotations, extras):
    puzzle = crossword()
    puzzle.crossword.ninas.add(cells=[0, 3])
    puzzle.crossword.questions.add(answer="AD")
    puzzle.metadata.explanation.CopyFrom(rich_text("why"))
    response = revealed(puzzle, scope=scope)
    assert "".join(cell.value for cell in response.cells) == letters
    assert [plain_text(clue.annotation) for clue in response.clues] == annotations
    shown = (response.ninas, response.question_answers, response.explanation.spans)
    assert list(map(bool, shown)) == [extras] * 3


@pytest.mark.parametrize("rows", ["[HEART]किं\nक्षD\n", "\ufeffheart किं\r\n\r\nक्ष d"])
def test_plain_rows_can_hold_rebuses_and_any_script(rows):
    request = pb.CheckRequest(source={"puzzle": crossword("HEART", "किं", "क्ष", "D")})
    request.answer_file.content = rows.encode()
    assert check(request).verdict == RIGHT


def test_in_plain_rows_a_sign_that_the_solution_uses_is_no_blank():
    def verdict(rows):
        source = {"puzzle": crossword("1", ".", "-", "5")}
        return check(pb.CheckRequest(source=source, answer_file={"content": rows})).verdict

    assert [verdict(rows) for rows in (b"1.\n-5", b"1.\n_5")] == [RIGHT, INCOMPLETE]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"\n", "empty"), (b'```json\n{"cells": []}\n```', "code fence")]
)
def test_an_answer_file_that_is_not_rows_is_refused_with_its_cause(content, cause):
    with pytest.raises(InvalidInputError, match=cause):
        check(pb.CheckRequest(source={"puzzle": crossword()}, answer_file={"content": content}))


def test_a_crossnumber_names_the_clues_that_fail():
    text = b"grid:\n  ..\n  ..\n1A: it == 12\n3A: it == 34\n1D: it == 13\n2D: it == 24\n"
    puzzle = puzzle_from(PuzzleSource(document=Document(content=text, format="xnum")))
    assert checked(puzzle, "1234") == (RIGHT, [])
    assert checked(puzzle, "12..") == (INCOMPLETE, [])
    assert checked(puzzle, "1235", scope={"entry": 0}) == (RIGHT, [])
    response = check(pb.CheckRequest(source={"puzzle": puzzle}, progress={"cells": "1235"}))
    assert {each.label: each.cells for each in response.violations} == {"3A": [2, 3], "2D": [1, 3]}


def test_a_grid_with_no_solution_still_reveals_its_annotations():
    response = revealed(crossword("", "", "", ""), scope=LINKED)
    assert [plain_text(clue.annotation) for clue in response.clues] == ["linked"]
    assert not response.cells


def test_the_ninas_can_be_revealed_with_nothing_of_the_solution():
    text = b"exolve-begin\nexolve-width: 2\nexolve-height: 1\nexolve-grid:\nHI\nexolve-across:\n"
    text += b"1 Hello (2) Why\nexolve-nina: b1\nexolve-end"
    puzzle = puzzle_from(PuzzleSource(document=Document(content=text)))
    response = revealed(puzzle, scope={"ninas": True})
    assert [field.name for field, _ in response.ListFields()] == ["ninas"]
    assert response.ninas[0].cells == [1]


def test_a_grid_with_no_solution_still_reveals_its_ninas_and_the_clues_that_hide_them():
    text = (
        b"exolve-begin\nexolve-width: 2\nexolve-height: 2\nexolve-grid:\n00\n00\nexolve-across:\n"
        b'1 Plain\n3 <span class="top">M</span>arked\nexolve-nina: a1 top\nexolve-end'
    )
    puzzle = puzzle_from(PuzzleSource(document=Document(content=text)))
    response = revealed(puzzle, scope={"grid": True})
    assert [nina.cells for nina in response.ninas] == [[2]]
    assert [plain_text(clue.text) for clue in response.clues] == ["Marked"]
    with pytest.raises(FailedPreconditionError, match="no solution to reveal there"):
        revealed(puzzle, scope={"cell": 2})


def test_every_corpus_crossword_passes_its_own_revealed_solution(shared):
    passed = 0
    for path in sorted((shared / "crosswords").glob("*/*")):
        try:
            puzzle = puzzle_from(PuzzleSource(document={"content": path.read_bytes()}))
            answer = revealed(puzzle)
            fill = [""] * len(puzzle.crossword.grid.cells)
            for cell in answer.cells:
                fill[cell.index] = cell.value
            request = pb.CheckRequest(source={"puzzle": puzzle}, progress={"cells": fill})
            request.scope.grid = True
            verdict = check(request).verdict
        except (InvalidInputError, FailedPreconditionError, IsADirectoryError):
            continue
        assert verdict != WRONG, path.name
        passed += verdict == RIGHT
    assert passed > 100
