import json
from pathlib import Path

from playwright.sync_api import expect

from deploy.local.server import Server
from tests.support.keys import make_key
from tests.support.paths import EXAMPLES

READY = "section:not([hidden]) gridwork-puzzle[state=ready]"
expect.set_options(timeout=30_000)


def test_a_file_shows_its_losses_downloads_and_plays(page, embedded):
    page.goto(embedded.url)
    expect(page.get_by_label("Convert to")).to_have_value("puz")
    page.locator("input[type=file]").set_input_files(EXAMPLES / "crosswords/cryptic.exolve")
    expect(page.locator(".report table")).to_contain_text("annotation")
    expect(page.locator(READY)).to_be_visible()
    page.get_by_label("Convert to").select_option("json")
    expect(page.locator(".report")).to_contain_text("Nothing is lost")
    with page.expect_download() as started:
        page.get_by_role("link", name="Download cryptic.exolve.json").click()
    assert "crossword" in json.loads(Path(started.value.path()).read_text())


def test_a_file_that_is_no_puzzle_says_so(page, embedded, console_errors):
    page.goto(embedded.url)
    expect(page.get_by_label("Convert to")).to_have_value("puz")
    file = {"name": "<b>notes.txt", "mimeType": "text/plain", "buffer": b"hello"}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_role("alert")).to_contain_text("<b>notes.txt: the file is not a puzzle")
    assert "400" in console_errors.pop()


def test_the_example_the_genres_the_words_and_the_solver_work(page, embedded):
    page.goto(embedded.url)
    expect(page.get_by_label("Convert to")).to_have_value("puz")
    page.get_by_role("button", name="Use an example").click()
    expect(page.locator(READY)).to_be_visible()

    page.get_by_role("link", name="Logic puzzles").click()
    page.get_by_label("Genre").select_option("genres/nurikabe")
    expect(page.locator(READY).locator("summary")).to_contain_text("Nurikabe")

    page.get_by_role("link", name="Words").click()
    page.get_by_role("button", name="Match").click()
    expect(page.locator(".found")).to_contain_text("crossword")

    page.get_by_role("link", name="Crossnumbers").click()
    expect(page.locator("#solve textarea")).not_to_be_empty()
    page.get_by_role("button", name="Solve").click()
    expect(page.locator("#solve [role=status]")).to_have_text("Solved, and proved unique.")
    assert page.locator(".digits tr").all_text_contents() == ["343 ", "2772", "5776", " 233"]


def test_a_server_with_keys_asks_for_one(page, tmp_path, console_errors):
    key = make_key("app", tmp_path)
    with Server(tmp_path, settings={"home": tmp_path}) as server:
        page.goto(server.url)
        page.get_by_label("needs an API key").fill(key.secret)
        page.get_by_role("button", name="Use it").click()
        expect(page.get_by_label("Convert to")).to_have_value("puz")
    assert "401" in console_errors.pop()
