"""`gridwork check` and `gridwork genres`."""

import json

import pytest

from tests.support.paths import EXAMPLES

LOGIC = EXAMPLES / "logic"


@pytest.fixture(params=["local", "server"])
def where(request):
    return (
        ["--server", request.getfixturevalue("embedded").address]
        if request.param == "server"
        else []
    )


@pytest.mark.parametrize(
    "files", [("sudoku.json", "sudoku-answer.json"), ("sudoku.sdk", "sudoku-rows.txt")]
)
def test_a_right_answer_exits_with_0(gridwork, where, files):
    done = gridwork("check", *(LOGIC / name for name in files), *where)
    assert (done.returncode, done.stdout) == (0, "RIGHT: That is right.\n")


@pytest.mark.parametrize(
    ("answer", "status", "words"),
    [
        ('{"answer": {"marks": [{"element": {"column": 1}, "value": "2"}]}}', 1, "INCOMPLETE"),
        ('{"b1": "1"}', 1, "a1; b1"),
        ("12\n21\n", 0, "RIGHT"),
        ("12\n2\n", 2, "answer:2:1: expected 2 cells"),
        ('{"b1": "7"}', 2, "b1 holds '7'"),
        ('{"b1": ', 2, "answer:1:8"),
    ],
)
def test_the_exit_status_tells_wrong_from_unreadable(gridwork, tmp_path, answer, status, words):
    (tmp_path / "puzzle").write_text(
        '{"genre": "skyscrapers", "dimensions": "2x2", "clues": {"a1": "1"}}'
    )
    (tmp_path / "answer").write_text(answer)
    done = gridwork("check", "puzzle", "answer")
    assert done.returncode == status
    assert words in (done.stderr if status == 2 else done.stdout)


def test_a_batch_has_a_result_for_each_line_in_order(gridwork, where, tmp_path):
    case = {"genre": "minesweeper_classic", "dimensions": "2x1", "clues": {"a1": "1"}, "id": 7}
    lines = [
        json.dumps(case | {"answer": {"b1": "mine"}}),
        "not json",
        json.dumps(case | {"answer": {}}),
        json.dumps(case | {"answer": {}, "genre": None}),
        json.dumps(case),
    ]
    (tmp_path / "cases.jsonl").write_text("\r\n".join(lines), encoding="utf-16")
    done = gridwork("check", "--batch", "cases.jsonl", *where)
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [result["status"] == "OK" for result in results] == [True, False, False, False, False]
    assert (done.returncode, results[2]["errorList"]) == (1, ["a1"])


def test_a_genre_is_edited_hidden_and_listed(gridwork):
    assert (
        gridwork(
            "genres", "edit", "chaos", "--title", "Order", "--activate", "2999-01-01"
        ).returncode
        == 0
    )
    assert "chaos" not in gridwork("genres", "list", "--family", "other").stdout
    assert gridwork("genres", "show", "chaos", "--hidden").stdout.startswith("Order\n")
