"""Files as other programs write them."""

import io
import json
import re
import zipfile

import puz
import pytest

from gridwork.checking.checks import check
from gridwork.conversion.authoring import diff, lint
from gridwork.conversion.convert import convert
from gridwork.dictionary.sources.files import read_words
from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.formats.reading import read_file
from gridwork.library.findings import examine_files
from gridwork.puzzle.clues import clue_answer
from gridwork.puzzle.text import plain_text
from gridwork.v1.checking_pb2 import CheckRequest
from gridwork.v1.conversion_pb2 import ConvertRequest, Diagnostic, DiffRequest, LintRequest
from tests.formats.trips import (
    BOTH_WAYS,
    MINI,
    clues,
    document,
    lost,
    read,
    rows,
    warnings,
    wild,
    written,
)


def changed_puz(**fields):
    theirs = puz.load(wild("puz-unknown.puz"))
    vars(theirs).update({"solution": "BATOREWED"} | fields)
    return theirs.tobytes()


def said(content, target="ipuz"):
    request = ConvertRequest(source={"document": document(content)}, target_format=target)
    return [(w.reason, w.line, w.message) for w in convert(request).warnings]


@pytest.mark.parametrize(
    ("solution", "expected"),
    [
        ("?????????", "___/___/___"),
        ("BAT???W?D", "BAT/___/W_D"),
        ("BATO?EWED", "BAT/O?E/WED"),
    ],
)
def test_fillers_are_unknown_letters_but_one_among_letters_is_real(solution, expected):
    content = changed_puz(solution=solution)
    assert rows(read(content)) == rows(read(written(content, "xd"))) == expected
    assert (b"Rebus" in written(content, "xd")) == ("?" in expected)
    assert warnings(content) == [("NO_SOLUTION", 0)] * ("_" in expected)


@pytest.mark.parametrize("content", [wild("puz-unknown.puz"), changed_puz(solution="X" * 9)])
def test_no_answer_is_wrong_against_unknown_letters(content):
    for source in ({"document": document(content)}, {"puzzle": read(content)}):
        with pytest.raises(FailedPreconditionError, match="solution"):
            check(CheckRequest(source=source, answer_file=document("BAT\nORE\nWED\n")))


@pytest.mark.parametrize("target", BOTH_WAYS)
def test_a_grid_of_xs_is_kept_only_where_it_stays_marked_as_no_solution(target):
    content = changed_puz(solution="X" * 9)
    assert warnings(content) == [("NO_SOLUTION", 0)]
    if target in ("puz", "puz-1.3", "json", "pb"):
        assert read(written(content, target, strict=True)) == read(content)
        assert rows(read(content)) == "XXX/XXX/XXX"
    else:
        assert written(content, target) == written(wild("puz-unknown.puz"), target)
        assert lost(content, target) == lost(wild("puz-unknown.puz"), target) | {"filler"}


def test_a_grid_of_xs_is_linted_stored_and_imported_as_one_of_unknown_letters():
    def uses(content):
        given = document(content)
        linted = lint(LintRequest(source={"document": given}, with_notes=True))
        (stored,) = examine_files([given])
        words = [*read_words(document(content, format="crossword"))[0]]
        return [each.reason for each in linted.diagnostics], linted.statistics, stored.puzzle, words

    assert uses(changed_puz(solution="X" * 9)) == uses(wild("puz-unknown.puz"))


@pytest.mark.parametrize(
    ("letters", "expected"), [("BATOREWAX", "BAT/ORE/WAX"), ("BATXXXXXX", "BAT/___/___")]
)
def test_answers_that_an_app_puts_in_place_of_the_xs_are_real(letters, expected):
    puzzle = read(changed_puz(solution="X" * 9))
    for cell, letter in zip(puzzle.crossword.grid.cells, letters, strict=True):
        cell.solution = letter
    assert rows(read(written(puzzle, "xd", strict=True))) == expected
    assert read(written(puzzle, "json")) == puzzle


def test_a_grid_of_xs_passes_strict_and_does_not_differ_from_its_copy():
    content = changed_puz(solution="X" * 9)
    files = (content, written(content, "ipuz", strict=True))
    before, after = ({"document": document(each)} for each in files)
    assert not diff(DiffRequest(before=before, after=after)).differences


def test_real_xs_that_a_puz_would_give_as_fillers_are_a_loss():
    puzzle = read(changed_puz(solution="X" * 9))
    puzzle.ClearField("extensions")
    assert lost(puzzle, "puz") == {"solution"}


@pytest.mark.parametrize(
    "content", [wild("puz-fakelock.puz"), changed_puz(solution_state=4, scrambled_cksum=1)]
)
def test_a_lock_with_no_key_gives_the_blank_grid_and_a_warning(content):
    back = read(written(content, "ipuz"))
    assert (rows(back), len(clues(back))) == ("___/___/___", 6)
    assert [reason for reason, *_ in said(content)] == ["NO_SOLUTION"]


def test_html_in_plain_text_is_a_warning_until_it_is_asked_for():
    content = changed_puz(title="Salt &amp; pepper", clues=["B&O <i>and</i> R&amp;B (3)"] * 6)
    assert read(content).metadata.title == "Salt &amp; pepper"
    assert warnings(content) == warnings(wild("puz-entities.puz")) == [("HTML_IN_TEXT", 0)]
    text = written(read(content, html_in_text=True), "xd").decode()
    assert "Title: Salt & pepper" in text
    assert "A1. B&O {/and/} R&B (3) ~ BAT" in text
    assert warnings(changed_puz(title="B&O; x <y> z; R&b;")) == []


def test_an_amuse_date_is_in_its_publishers_zone():
    assert read(wild("amuse-tz.json")).metadata.date == "2024-03-09"
    assert read(wild("amuse-tz.json").replace(b"America", b"../x")).metadata.date == "2024-03-10"


def test_an_amuse_word_runs_as_its_section_says():
    puzzle = read(wild("amuse-direction.json"))
    answers = [clue_answer(puzzle.crossword, clues(puzzle)[name]) for name in ("1a", "4a", "5a")]
    assert answers == ["BAT", "ORE", "WED"]


def test_an_amuse_filler_in_no_word_is_a_block():
    assert b"\nBAT#SUN\n" in written(wild("amuse-dash.json"), "xd")


def test_a_conversion_warns_of_a_wrong_answer_and_of_missing_clues():
    message = "4 Across's answer ARE disagrees with the grid, which has ORE (from row 2, column 1)"
    assert said(wild("xd-wrong-answer.xd")) == [("WRONG_ANSWER", 10, message)]
    cut = wild("xd-wrong-answer.xd").replace(b"~ ARE", b"~ ORE", 1).partition(b"D3.")[0]
    assert said(cut) == [("MISSING_CLUE", 4, "3 Down has no clue")]


@pytest.mark.parametrize("name", ["xd", "puz", "ipuz", "jpz", "xpf"])
def test_a_number_that_does_not_fit_its_light_stays_in_the_clue(name):
    clue = clues(read(written(wild("number-in-brackets.xd"), name, strict=True)))["1a"]
    assert (plain_text(clue.text)[-10:], clue.enumeration) == ("an ant (8)", "")
    fitting = wild("number-in-brackets.xd").replace(b"(8)", b"(6)")
    assert clues(read(written(fitting, name)))["1a"].enumeration == "6"


@pytest.mark.parametrize("name", ["puz", "jpz-zip"])
def test_half_a_zip_is_damaged(name):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(20):
            archive.writestr(f"{number}.{name}", written(MINI, name))
    with pytest.raises(InvalidInputError, match="the zip is damaged"):
        read(packed.getvalue()[: packed.tell() // 2])


@pytest.mark.parametrize("name", ["json", "pb"])
def test_a_cut_file_of_the_schema_is_broken_and_not_foreign(name):
    content = written(MINI, name)
    for end in range(1, len(content) - 2, 7):
        with pytest.raises(InvalidInputError) as refused:
            read(content[:end], filename=f"a.{name}")
        assert refused.value.reason != "NOT_A_PUZZLE"


@pytest.mark.parametrize(("content", "name"), [('{"a": "{"}', "a.json"), (b"\n\2\n\5", "a.pb")])
def test_another_programs_file_is_still_no_puzzle(content, name):
    with pytest.raises(InvalidInputError, match="not a puzzle"):
        read(content, filename=name)


SUDOKU = wild("sudoku-trailing.sdk")[:81]


@pytest.mark.parametrize(
    "content",
    [
        *(wild(f"sudoku-{name}.sdk") for name in ("header", "trailing", "boxed")),
        wild("sudoku-header.sdk") + b"[State]\n" + b"111111111\n" * 9,
        b"quizzes,solutions\n" + SUDOKU.replace(b".", b"0") + b",\n",
        b'id,puzzle,difficulty\n7,"' + SUDOKU + b'",2.5\n',
    ],
)
def test_a_sudoku_is_found_among_headings_borders_and_remarks(content):
    assert written(content, "sudoku") == SUDOKU + b"\n"


def test_an_exolve_page_may_be_indented_with_no_break_spaces():
    assert rows(read(wild("nbsp-indent.html"))) == "CAT"


JPZ = wild("jpz-anonymous.jpz").decode()
XPF_2 = """<Crosswords Version="2.0"><Crossword><Size><Rows>3</Rows><Cols>3</Cols></Size>
<Grid><Row>0AT</Row><Row>OrE</Row><Row>WED</Row></Grid><HasCircles>true</HasCircles>
<IsRebus Codes="0:COMB:C">true</IsRebus>
<Across><Clue Num="1" Ans="COMBAT">Hint for 1ac</Clue><Clue Num="4"/><Clue Num="5"/></Across>
<Down><Clue Num="1"/><Clue Num="2"/><Clue Num="3"/></Down></Crossword></Crosswords>"""
CROSSFIRE = (
    wild("crossfire.cfp")
    .replace(b"BAT", b"@AT")
    .replace(b"<WORDS>", b'<REBUSES><REBUS display="C" input="@" letters="comb"/></REBUSES><WORDS>')
    .replace(b"<WORDS>", b"<CIRCLES>4</CIRCLES><WORDS>")
)
NYT = wild("nyt-json.json").decode()


@pytest.mark.parametrize(
    ("content", "name", "first"),
    [
        (JPZ, "jpz", "B"),
        (XPF_2, "xpf", "COMB"),
        (wild("crossfire.cfp"), "crossfire", "B"),
        (CROSSFIRE, "crossfire", "COMB"),
        (NYT, "nyt", "COMB"),
        (wild("guardian-page.html"), "page", "B"),
        (f"var CrosswordPuzzleData = {json.dumps(JPZ)};", "page", "B"),
        (f"<html><script>var CrosswordPuzzleData = {json.dumps(JPZ)};</script>", "page", "B"),
        (
            f'<!doctype html><script>x = {{"a": 1}}; window.gameData = {NYT};</script>',
            "page",
            "COMB",
        ),
    ],
    ids=range(9),
)
def test_other_publishers_files_are_read(content, name, first):
    found, (puzzle,), problems = read_file(document(content))
    assert (found, rows(puzzle), problems) == (name, f"{first}AT/ORE/WED", [])
    assert list(clues(puzzle)) == ["1a", "4a", "5a", "1d", "2d", "3d"]
    assert plain_text(clues(puzzle)["1a"].text) == "Hint for 1ac"
    assert puzzle.crossword.grid.cells[4].circled == (content in (XPF_2, CROSSFIRE))


def test_the_cells_of_a_times_puzzle_keep_their_marks():
    fields = json.loads(NYT)
    cells = fields["body"][0]["cells"]
    cells[0]["moreAnswers"], cells[1]["moreAnswers"] = {"valid": ["C"]}, {"valid": ["E"]}
    cells[2]["type"], cells[3]["type"] = 2, 3
    cells = read(json.dumps(fields)).crossword.grid.cells
    assert [cell.alternatives for cell in cells[:2]] == [[], ["E"]]
    assert (cells[2].circled, cells[3].shaded) == (True, True)
    assert lost(NYT, "ipuz") == set()


def test_a_times_list_with_no_name_runs_as_its_clues_do():
    fields = json.loads(NYT)
    for own in fields["body"][0]["clueLists"]:
        del own["name"]
    assert read(json.dumps(fields)) == read(NYT)


def test_xpf_2_has_the_grid_of_across_lites_text():
    def with_row(row):
        return XPF_2.replace("WED", row).replace('<Clue Num="5"/>', f'<Clue Num="5" Ans="{row}"/>')

    partly = with_row("W-D")
    assert (rows(read(partly)), warnings(partly)) == ("COMBAT/ORE/W_D", [])
    assert clues(read(partly))["5a"].answer == ""
    grid = read(with_row("WE:")).crossword.grid
    assert (bool(grid.cells[8].kind), all(cell.diagramless for cell in grid.cells)) == (True, True)
    unsolved = re.sub(r'(?<=<Row>)\w+| Ans="\w+"', lambda x: "XXX" * (len(x[0]) == 3), XPF_2)
    assert (rows(read(unsolved)), warnings(unsolved)) == ("___/___/___", [("NO_SOLUTION", 0)])


@pytest.mark.parametrize(
    "marked", ['<HasCircles ShadeCircles="true">', "<ShadeCircles>true</ShadeCircles><HasCircles>"]
)
def test_xpf_2_may_shade_its_circles(marked):
    cell = read(XPF_2.replace("<HasCircles>", marked)).crossword.grid.cells[4]
    assert (cell.circled, cell.shaded) == (False, True)


def test_xpf_2_from_a_converter_is_one_puzzle_with_its_curly_quotes_as_control_codes():
    alone = re.sub("</?Crosswords[^>]*>", "", XPF_2).replace("Hint for", "It\x92s")
    content = f'\ufeff<?xml version="1.0" encoding="utf-8"?>\n<!--Generated-->\n{alone}'
    assert plain_text(clues(read(content))["1a"].text) == "It’s 1ac"


def test_a_guardian_page_has_other_islands_and_scripts_around_its_puzzle():
    page = wild("guardian-page.html").decode()
    others = (
        '<script>window.guardian = {"config": {"page": {"dimensions": 1}}};</script>'
        '<gu-island name="Nav" props="{&quot;entries&quot;:[]}"></gu-island>'
    )
    crowded = page.replace("<body>", f"<body>{others}").replace("Hint", "It&#x27;s &lt;br&gt;a")
    (puzzle,) = read_file(document(crowded))[1]
    assert plain_text(clues(puzzle)["1a"].text) == "It's\na for 1ac"


def test_the_order_of_an_ipuz_files_keys_says_nothing():
    content = written(MINI, "ipuz")
    fields = json.loads(content, object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    assert list(fields["clues"]) == ["Down", "Across"]
    assert read(json.dumps(fields)) == read(content)


def test_down_before_across_survives_ipuz():
    puzzle = read(MINI)
    puzzle.crossword.clue_lists.reverse()
    assert read(written(puzzle, "ipuz", strict=True)) == puzzle


def test_an_ipuz_circle_may_be_typed_in_any_case():
    content = written(XPF_2, "ipuz")
    assert read(content.replace(b'"circle"', b'" Circle"')).crossword.grid.cells[4].circled


def test_a_page_with_no_puzzle_is_no_puzzle():
    with pytest.raises(InvalidInputError, match="not a puzzle"):
        read('<html><script>a = {"b": 1}</script>')


@pytest.mark.parametrize(
    ("name", "reasons"),
    [
        ("twoones.sdk", {"CLUES_BREAK_RULE"}),
        ("akari-wrong-solution.json", {"WRONG_SOLUTION"}),
        ("sudoku-header.sdk", set()),
    ],
)
def test_lint_finds_what_breaks_a_logic_puzzles_rules(name, reasons):
    found = lint(LintRequest(source={"document": document(wild(name))})).diagnostics
    assert {own.reason for own in found if own.severity == Diagnostic.SEVERITY_ERROR} == reasons
