"""`gridwork convert --to html`, and puzzles that try to run a script."""

import json

import pytest
from google.protobuf.json_format import MessageToDict
from playwright.sync_api import expect

from gridwork.formats.html_page import HTML
from gridwork.puzzle.scramble import scramble_checksum
from gridwork.v1.text_pb2 import RichText, Span
from tests.player.solving import Solver, add, exolve, exolve_file, show

MARKUP = "</script></title><!--<script>window.ran=1</script><img src=x onerror=window.ran=1>\"'{0}"


def opened(page, path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    expect(page.locator("gridwork-puzzle")).to_have_attribute("state", "ready")
    assert requests == [path.as_uri()]
    return Solver(page)


def test_the_page_is_solved_offline_and_keeps_its_progress(new_page, gridwork, tmp_path):
    (tmp_path / "a.exolve").write_text(exolve_file())
    finished = gridwork("convert", "a.exolve", "--to", "html", "--strict", "-o", "a.html")
    assert finished.returncode == 0, finished.stderr
    page = new_page(offline=True)
    solver = opened(page, tmp_path / "a.html")
    solver.cell(0).click()
    solver.keys("cat", "<Tab>", "bow")
    solver = opened(page, tmp_path / "a.html")
    solver.cell(3).click()
    solver.keys("a", "<Tab>", "to")
    solver.says("Solved")


def test_without_its_solution_the_page_is_the_same_whatever_that_is(page, gridwork, tmp_path):
    other = exolve_file().replace("CAT", "COT").replace("purrs", "rocks").replace("~{pet}~", "pet")
    for name, text in (("a", exolve_file()), ("b", other)):
        (tmp_path / name).write_text(text)
        gridwork("convert", name, "--to", "html", "--no-solution", "-o", f"{name}.html")
    assert (tmp_path / "a.html").read_bytes() == (tmp_path / "b.html").read_bytes()
    solver = opened(page, tmp_path / "a.html")
    assert (solver.fill(), solver.button("Check all").count()) == ("........", 0)


def test_a_scrambled_puzzle_is_checked_whole_by_its_checksum(page, embedded):
    puzzle = exolve()
    grid = puzzle.crossword.grid
    puzzle.crossword.scramble.checksum = scramble_checksum(grid, "CATA#OBOW")
    grid.cells[0].solution = "Z"
    solver = show(page, embedded, puzzle)
    assert solver.button("Check entry").count() == 0
    solver.cell(0).click()
    solver.keys("cat", "<Tab>", "bow", "<Tab>", "cab", "<Tab>", "tx")
    solver.says("something is wrong")
    solver.keys("<ArrowUp>", "o")
    solver.says("Solved")


def hostile_puzzle():
    """As a message, which unlike a file has been through no reader."""
    puzzle = exolve()
    text = RichText(
        spans=[
            Span(text=MARKUP),
            Span(style=Span.STYLE_LINK, text="link", url=" jav\tascript:window.ran=1"),
            Span(style=Span.STYLE_LINK, text="link", url="data:text/html,<script>1</script>"),
            Span(style=Span.STYLE_IMAGE, url="data:image/svg+xml,<svg onload='window.ran=1'/>"),
            Span(style=Span.STYLE_COLOR, text="red", color={"light": "var(--a,url(/seen))"}),
        ]
    )
    metadata, cell = puzzle.metadata, puzzle.crossword.grid.cells[0]
    metadata.title = metadata.author = metadata.language = metadata.copyright = MARKUP
    clue = puzzle.crossword.clue_lists[0].clues[0]
    for place in (metadata.preamble, metadata.explanation, clue.text, clue.annotation):
        place.CopyFrom(text)
    cell.label, cell.image_url, cell.background.light = MARKUP, "/seen", "url(/seen)"
    cell.extensions.update({"exolve:decorators": f"1:{MARKUP}", "exolve:shape": "1"})
    drawing = (
        '<script>window.ran=1</script><a href="javascript:window.ran=1"><image href="/seen">'
        '<rect onclick="window.ran=1" width="31" height="31" style="fill:url(/seen)"><text>$1'
    )
    puzzle.extensions.update(
        {
            "exolve:cell-decorator": json.dumps([drawing]),
            "exolve:shaped-cell": json.dumps([f"1 9 {drawing}"]),
            "exolve:relabel": json.dumps({"clear": MARKUP}),
            "exolve:submit": "javascript:window.ran=1 k",
            "exolve:options": "color-cell:url(/seen) font-size:url(/seen)",
            "exolve:host": MARKUP,
        }
    )
    return puzzle


@pytest.mark.parametrize("place", ["exported page", "page with no policy"])
def test_a_hostile_puzzle_stays_text_and_fetches_nothing(page, embedded, tmp_path, place):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    if place == "exported page":
        (tmp_path / "a.html").write_bytes(HTML.write(hostile_puzzle()))
        solver = opened(page, tmp_path / "a.html")
        assert page.title() == MARKUP
    else:
        body = (
            '<link rel="icon" href="data:,"><script type="module" src="/player/gridwork-puzzle.js">'
        )
        page.route(
            "**/open", lambda r: r.fulfill(body=body + "</script>", content_type="text/html")
        )
        page.goto(f"{embedded.url}/open")
        solver = add(page, MessageToDict(hostile_puzzle()))
    solver.cell(1).click()
    solver.press("Reveal all", confirm=True)
    expect(solver.find("h2")).to_have_text(MARKUP)
    expect(solver.find(".explanation")).to_contain_text(MARKUP)
    assert solver.find("script, a, img, image, [onclick], [onerror]").count() == 0
    assert solver.button("Submit").count() == 0
    assert page.evaluate("window.ran") is None
    assert not [url for url in requests if "seen" in url]
