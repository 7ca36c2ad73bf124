"""Each kind of crossword, solved as a person would solve it."""

import pytest
from playwright.sync_api import expect

from gridwork.formats.reading import puzzle_from, read_puzzles
from gridwork.v1.puzzle_pb2 import Document, PuzzleSource
from tests.player.solving import SMALL, add, exolve, read, show
from tests.support.paths import EXAMPLES

HINDI = """
exolve-language: hi Devanagari
exolve-grid:
  न म स्ते
  दी . .
  . . .
exolve-across:
  1 अभिवादन (3)
exolve-down:
  1 सरिता (2)
"""


def test_a_plain_crossword_is_solved_by_keyboard_alone_with_a_reload_halfway(page, embedded):
    solver = show(page, embedded, exolve())
    solver.keys("<Tab>", "<Tab>", "<Tab>", "cat", "<Tab>", "bow")
    solver = show(page, embedded, exolve())
    assert solver.fill() == "CAT..BOW"
    solver.find(".typing").focus()
    solver.keys("<Enter>", "cab", "<Tab>", "tx")
    solver.says("something is wrong")
    assert "solved" not in solver.events()
    solver.keys("<ArrowUp>", "o")
    solver.says("Solved")
    assert solver.events().count("solved") == 1
    assert "progress" in solver.events()


def test_a_barred_crossword_keeps_typing_within_the_bars(page, embedded):
    grid = "exolve-grid:\nG O|U P\nO H|S O\n"
    clues = "exolve-across:\n1 Leave\n3 Aloft\n5 Ah\n6 Thus\n"
    solver = show(page, embedded, exolve(grid + clues, 4, 2))
    assert solver.find(".bar").count() == 2
    solver.cell(0).click()
    solver.keys("gxo")
    assert solver.fill() == "GO......"
    solver.keys("<Tab>", "up", "<Tab>", "oh", "<Tab>", "so")
    solver.says("Solved")


@pytest.mark.parametrize("way", ["insert", "button"])
def test_a_rebus_crossword_is_solved(page, embedded, way):
    grid = "exolve-option: rebus-cells\nexolve-grid:\nRAN G E\nDO . A\nM E T"
    solver = show(page, embedded, exolve(grid))
    solver.cell(0).click()
    if way == "button":
        solver.press("Rebus")
        solver.keys("ran")
        solver.press("Rebus")
    else:
        solver.keys("<Insert>", "ran", "<Enter>")
    solver.keys("ge", "<Enter>", "eat", "<Enter>", "<Home>", "met")
    solver.cell(0).click()
    # Typing a rebus cell's letters again passes over it.
    solver.keys("<Enter>", "ran", "<Insert>", "do", "<Enter>")
    assert solver.fill() == "RANGEDOAMET"
    solver.says("Solved")


def test_a_diagramless_crossword_hides_its_blocks_and_mirrors_the_solvers(page, embedded):
    grid = "exolve-grid:\n.*A*T*\nO*R*E*\nF*E*.*\nexolve-across:\n1 Near\n3 Rock\n4 Iron"
    solver = show(page, embedded, exolve(grid))
    assert (solver.find(".cell.block").count(), solver.find(".label").count()) == (0, 0)
    solver.cell(0).click()
    solver.keys(" ")
    assert solver.fill() == "#.......#"
    solver.keys("<Backspace>")
    assert solver.fill() == "........."
    solver.keys("|")
    assert solver.find(".own-bar").count() == 2
    solver.keys("|", " at", "<ArrowDown>", "<ArrowLeft>", "<ArrowLeft>", "<Enter>", "of")
    solver.cell(4).click()
    solver.keys("re")
    solver.cell(5).click()
    solver.keys("e")
    assert solver.find(".own-bar").count() == 0
    solver.says("Solved")


def test_a_hindi_crossword_is_solved_a_code_point_at_a_time(page, embedded):
    solver = show(page, embedded, exolve(HINDI))
    solver.cell(0).click()
    solver.keys("नमस्ते", "<Tab>", "नदी")
    assert solver.find(".letters").all_text_contents() == ["न", "म", "स्ते", "दी"]
    solver.says("Solved")


def test_an_input_methods_drafts_leave_only_the_word_that_is_chosen(page, embedded):
    solver = show(page, embedded, exolve(HINDI))
    solver.cell(0).click()
    solver.keys("<Enter>")
    session = page.context.new_cdp_session(page)
    for draft in ("n", "nad", "nadi"):
        session.send(
            "Input.imeSetComposition", {"text": draft, "selectionStart": 1, "selectionEnd": 1}
        )
    session.send("Input.insertText", {"text": "नदी "})
    assert solver.fill() == "न..दी"


def test_a_phone_types_by_composing_and_erases_without_naming_a_key(new_page, embedded):
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    solver = show(page, embedded, exolve())
    solver.cell(0).tap()
    expect(solver.find(".typing")).to_be_focused()
    session = page.context.new_cdp_session(page)
    for draft in ("c", "co", "c", "ca"):
        ends = {"selectionStart": len(draft), "selectionEnd": len(draft)}
        session.send("Input.imeSetComposition", {"text": draft, **ends})
    solver.cell(6).tap()
    page.keyboard.insert_text("bo")
    assert solver.fill() == "CA...BO."
    page.evaluate("document.execCommand('delete')")
    assert solver.fill() == "CA...B.."
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_3d_crossword_is_solved_across_away_and_down_through_its_layers(page, embedded):
    grid = "exolve-3d: 2\nexolve-grid:\nN.\nOF\n..\nR.\n"
    clues = "exolve-3d-across:\n1 From\nexolve-3d-away:\n1 Lit\nexolve-3d-down:\n1 Else"
    solver = show(page, embedded, exolve(grid + clues, 2, 4))
    solver.cell(2).click()
    solver.keys("of", "<Home>", "<Enter>")
    assert solver.current_clue() == "1 Away Lit"
    solver.keys("on", "<Tab>")
    assert solver.cells_that_are("active") == [6]
    solver.keys("or")
    solver.says("Solved")


def test_linked_and_reversed_lights_are_typed_as_one_with_their_word_breaks(page, embedded):
    grid = "exolve-grid:\nCAT\nA.O\nBOW\nexolve-reversals: a1-c1\n"
    clues = "exolve-across:\n1, 2d, 3 Winding (2-3,2)\n3 See 1\nexolve-down:\n2 See 1"
    solver = show(page, embedded, exolve(grid + clues))
    assert (solver.find(".hyphen").count(), solver.find(".word-break").count()) == (1, 1)
    solver.find(".clue", has_text="See 1").first.click()
    assert solver.cells_that_are("current") == [8]
    assert solver.current_clue() == "1, 2d, 3b Across Winding (2-3,2)"
    solver.keys("<Home>", "catowob")
    assert solver.fill() == "CAT.OBOW"


def test_a_jigsaws_answer_is_noted_checked_copied_and_revealed(page, embedded):
    clues = "exolve-nodir:\n[P] Knot (3) [3a]\n[Q] Pet (3) [1a]"
    body = "exolve-option: add-extraction-slots\nexolve-grid:\nCAT\nA.O\nBOW\n" + clues
    solver = show(page, embedded, exolve(body))
    solver.find(".slot").first.fill("k")
    solver.find(".clue .placeholder input").first.click()
    solver.keys("bow")
    solver.press("Check entry")
    solver.says("That is right")
    solver = show(page, embedded, exolve(body))
    assert solver.find(".slot").first.input_value() == "k"
    solver.cell(7).click()
    solver.find(".clue .placeholder button").first.click()
    assert solver.fill() == ".....BOW"
    solver.press("Next clue")
    solver.press("Reveal entry")
    assert solver.fill() == "CAT..BOW"
    assert solver.cells_that_are("current") == [0]
    assert solver.find(".clue .placeholder input").last.input_value() == "CAT"
    solver.press("Clear all", confirm=True)
    assert solver.find(".clue .placeholder input").last.input_value() == "CAT"
    solver.press("Clear all", confirm=True)
    assert solver.find(".clue .placeholder input").last.input_value() == ""


def test_xds_start_is_locked_and_its_metapuzzle_is_asked(page, embedded):
    text = (
        "## Metadata\n\nTitle: T\n\n## Grid\n\nGO\n\n## Clues\n\nA1. Leave ~ GO\n\n"
        "## Start\n\nG.\n\n## Metapuzzle\n\nHow is it sorted?\n\n> Alphabetic\n"
    )
    solver = show(page, embedded, read(text))
    solver.cell(0).click()
    solver.keys("<Delete>", "xo")
    assert solver.fill() == "GO"
    solver.says("still a question")
    solver.element.get_by_label("How is it sorted?").fill("alphaBETIC")
    solver.says("Solved")


def test_a_kryss_shows_its_solution_sentence_as_it_is_filled(page, embedded):
    solver = show(page, embedded, read("R,0,0,3,dyr\nD,0,0,3,drikk\nS,R,0,0,3\n"))
    solver.cell(0).click()
    solver.keys("rå")
    expect(solver.find(".sentence")).to_have_text("RÅ·")


def test_a_crossnumber_is_checked_by_its_clues(page, embedded):
    text = 'allow: irregular grid\ngrid:\n  ..\n\n1A "A square over 70": square(it) and it > 70\n'
    solver = show(page, embedded, read(text))
    assert solver.find(".typing").get_attribute("inputmode") == "numeric"
    solver.cell(0).click()
    solver.keys("64")
    solver.press("Check entry")
    solver.says("A square over 70")
    solver.keys("<Home>", "81")
    solver.says("Solved")


def test_a_codewords_cells_with_one_number_share_their_letter(page, embedded):
    puzzle = exolve()
    puzzle.extensions["jpz:kind"] = "coded"
    puzzle.crossword.grid.cells[1].label = puzzle.crossword.grid.cells[3].label = "9"
    solver = show(page, embedded, puzzle)
    solver.cell(1).click()
    solver.keys("a")
    assert solver.fill() == ".A.A...."


def test_several_puzzles_on_a_page_keep_apart(page, embedded):
    first = show(page, embedded, exolve())
    second = add(page, exolve("exolve-title: Other" + SMALL))
    third = add(page, read((EXAMPLES / "crosswords/mini.xd").read_text()))
    first.cell(0).click()
    first.keys("cat")
    second.cell(6).click()
    second.keys("bow")
    assert (first.fill(), second.fill(), set(third.fill())) == ("CAT.....", ".....BOW", {"."})


def test_a_diagramless_that_lacks_symmetry_is_finished_even_with_mirroring_on(
    page, embedded, shared
):
    content = (shared / "crosswords/puz/puzpy-diagramless.puz").read_bytes()
    puzzle = puzzle_from(PuzzleSource(document={"content": content}))
    grid = puzzle.crossword.grid
    solver = show(page, embedded, puzzle)
    solver.press("Mirror")
    expect(solver.button("Mirror")).to_have_attribute("aria-pressed", "true")
    for start in range(0, len(grid.cells), grid.width):
        solver.cell(start).dispatch_event("click", {"shiftKey": True})
        row = grid.cells[start : start + grid.width]
        page.keyboard.insert_text("".join(cell.solution or " " for cell in row))
    solver.says("Solved")


def test_a_puz_that_is_all_xs_has_nothing_to_check_or_reveal(page, embedded, shared):
    content = (shared / "crosswords/puz/kotwords-gaps.puz").read_bytes()
    (puzzle,) = read_puzzles(Document(content=content))[1]
    solver = show(page, embedded, puzzle)
    solver.cell(0).click()
    solver.keys("cat")
    assert solver.fill().startswith("CAT")
    expect(solver.button("Check entry")).to_have_count(0)
    expect(solver.button("Reveal entry")).to_have_count(0)


def test_a_diagramless_entry_is_checked_as_far_as_its_letters_go(page, embedded):
    solver = show(page, embedded, exolve("exolve-grid:\nC*A*T*S*.*\n", 5, 1))
    solver.cell(0).click()
    solver.keys("kots")
    solver.press("Check entry")
    assert solver.cells_that_are("wrong") == [0, 1]


def test_only_insert_starts_a_rebus_and_a_hyphen_takes_no_cell_and_a_solve_is_kept(page, embedded):
    puzzle = exolve("exolve-option: rebus-cells\nexolve-grid:\nSTAR A B C D", 5, 1)
    solver = show(page, embedded, puzzle)
    solver.cell(0).dblclick()
    solver.keys("<Shift+S>", "a-b'c")
    assert solver.find(".letters").all_text_contents() == ["S", "A", "B", "C", ""]
    solver.keys("<Home>", "<Insert>", "star", "<Enter>", "<End>", "d")
    solver.says("Solved in ")
    said = solver.find(".message").inner_text()
    solver = show(page, embedded, puzzle)
    solver.says(said)
    assert "solved" not in solver.events()


def test_clues_come_in_order_and_an_acrostics_has_its_own_label(page, embedded, shared):
    def opened(name):
        document = {"content": (shared / "crosswords" / name).read_bytes()}
        return show(page, embedded, puzzle_from(PuzzleSource(document=document)))

    for clues in opened("kryss/dagogtid-2017-12-22.kryss").find(".lists ol").all():
        numbers = list(map(int, clues.locator(".number").all_text_contents()))
        assert numbers == sorted(numbers)
    solver = opened("jpz/kotwords-acrostic.jpz")
    solver.find(".clue").first.click()
    expect(solver.find(".current-clue .name")).to_have_text("A")
