"""Every file of the corpus in the player, and the page's own judge beside the service's."""

import json
import random

from google.protobuf.json_format import MessageToDict, ParseDict

from gridwork.checking.checks import check, reveal
from gridwork.formats.reading import puzzle_from
from gridwork.library.view import can_be_checked, player_view
from gridwork.v1.checking_pb2 import CheckRequest, RevealRequest
from gridwork.v1.puzzle_pb2 import PuzzleSource
from tests.formats.corpus import VALID, document

_PLAY = """async (json) => {
  const element = document.createElement("gridwork-puzzle");
  element.data = JSON.parse(json);
  await new Promise((settled) => {
    element.addEventListener("gridwork-ready", settled);
    element.addEventListener("gridwork-error", settled);
    document.body.replaceChildren(element);
  });
  const root = element.shadowRoot;
  if (element.getAttribute("state") !== "ready") return root.textContent;
  for (const cell of [...root.querySelectorAll(".cell.light")].slice(0, 2)) {
    cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
  return root.querySelectorAll(".clue").length;
}"""
_JUDGE = """async (json) => {
  const { pageJudge } = await import("/player/crossword/judge.js");
  const [puzzle, requests] = JSON.parse(json);
  const judge = pageJudge(puzzle);
  const outcomes = requests.map(async (request) => {
    const { verdict, violations = [] } = await judge.check(request);
    const { cells } = await judge.reveal(request);
    return [verdict, violations.flatMap((v) => v.cells ?? []), cells.map((cell) => cell.value)];
  });
  return JSON.stringify(await Promise.all(outcomes));
}"""


def corpus():
    assert len(VALID) > 200
    return ((name, puzzle_from(PuzzleSource(document=document(name)))) for name in VALID)


def test_every_valid_file_is_shown_with_all_its_clues(page, embedded, shared):
    page.goto(f"{embedded.url}/blank.html")
    for name, puzzle in corpus():
        count = sum(len(clue_list.clues) for clue_list in puzzle.crossword.clue_lists)
        # Exolve's puzzles have the most for the library's view to take out.
        for shown in (puzzle, player_view(puzzle))[: 1 + name.startswith("exolve/")]:
            assert page.evaluate(_PLAY, json.dumps(MessageToDict(shown))) == count, name


def test_the_page_checks_and_reveals_as_the_service_does(page, embedded, shared):
    page.goto(f"{embedded.url}/blank.html")
    chance, compared = random.Random(1), 0
    for name, puzzle in corpus():
        cells = puzzle.crossword.grid.cells
        is_known = all(cell.solution or cell.kind for cell in cells)
        if puzzle.crossword.HasField("scramble") or not (is_known and can_be_checked(puzzle)):
            continue
        right = ["#" * c.diagramless if c.kind else c.solution.lower() for c in cells]
        mixed = [
            chance.choice([text, "", "q", *list(cell.alternatives) * 5]) if text else ""
            for text, cell in zip(right, cells, strict=True)
        ]
        requests = [{"progress": {"cells": fill}} for fill in (right, mixed)]
        expected = []
        for request in requests:
            source = PuzzleSource(puzzle=puzzle)
            checked = MessageToDict(check(ParseDict(request, CheckRequest(source=source))))
            wrong = [at for each in checked.get("violations", []) for at in each.get("cells", [])]
            revealed = reveal(ParseDict(request, RevealRequest(source=source))).cells
            expected.append([checked["verdict"], wrong, [cell.value for cell in revealed]])
        found = page.evaluate(_JUDGE, json.dumps([MessageToDict(puzzle), requests]))
        assert json.loads(found) == expected, name
        compared += 1
    assert compared > 150
