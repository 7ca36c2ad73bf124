import json
import secrets

import pytest

from gridwork import errors
from gridwork.v1.keywords_pb2 import SolveKeywordsRequest
from gridwork.v1.solver_pb2 import SOLVE_STATUS_UNIQUE
from gridwork.v1.tasks_pb2 import Task
from tests.dictionary.calls import load
from tests.support.paths import EXAMPLES

BOARD, WORDS = EXAMPLES / "keywords/small.kryss", EXAMPLES / "keywords/dict.json"
GRID = ["table", "a#r#n", "sweet", "t#a#e", "elder"]


def test_a_solve_asks_the_dictionary_service_as_a_call_and_as_a_job(client):
    name = f"dictionaries/{secrets.token_hex(4)}"
    load(client.dictionary, WORDS.read_bytes(), dictionary=name)
    source = {"document": {"content": BOARD.read_bytes()}}
    request = SolveKeywordsRequest(source=source, scope={"dictionaries": [name]})
    result = client.keywords.SolveKeywords(request)
    assert (result.status, list(result.grid), result.sentence) == (
        SOLVE_STATUS_UNIQUE,
        GRID,
        "sweet bread",
    )
    assert client.run(Task(solve_keywords=request)).solve_keywords == result


def test_only_a_crossword_can_be_solved_by_keyword(client):
    source = {"document": {"content": (EXAMPLES / "logic/sudoku.json").read_bytes()}}
    with pytest.raises(errors.InvalidInputError, match="only a crossword"):
        client.keywords.SolveKeywords(SolveKeywordsRequest(source=source))


@pytest.mark.parametrize("remote", [False, True])
def test_the_command_takes_a_dictionary_file(deployment, gridwork, remote):
    server = ["--server", deployment.address] * remote
    solved = gridwork("solve", BOARD, "--json", "--dictionary", WORDS, *server)
    result = json.loads(solved.stdout)
    assert (solved.returncode, result["status"], result["grid"]) == (0, "UNIQUE", GRID)
    unaided = gridwork("solve", BOARD, "--json", "--in", "default", *server)
    assert (unaided.returncode, json.loads(unaided.stdout)["status"]) == (1, "UNFINISHED")
