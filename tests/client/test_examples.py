"""The example clients, generated from protos/ and run against a live server."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.paths import EXAMPLES, ROOT

BUF = Path(sys.executable).with_name("buf")
FIRST_ROW = "672#999#741#324"


def run_example(language, tmp_path, *commands):
    if not shutil.which(commands[-1][0]):
        pytest.skip(f"no {commands[-1][0]}: install it, to run the {language} client")
    shutil.copytree(ROOT / "protos", tmp_path / "protos")
    shutil.copytree(
        EXAMPLES, tmp_path / "examples", ignore=shutil.ignore_patterns("node_modules", "gen")
    )
    for command in commands:
        done = subprocess.run(
            command, cwd=tmp_path / "examples/clients" / language, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def assert_did_all_three(output):
    lines = output.splitlines()
    assert any(line.startswith("converted: ") and line.endswith(" 0 losses") for line in lines)
    assert any(line.startswith("checked: ") and line.endswith("RIGHT") for line in lines)
    assert lines[lines.index(FIRST_ROW) - 1].endswith("UNIQUE")


@pytest.mark.timeout(600)
def test_the_typescript_client_converts_checks_and_follows_a_solve(embedded, tmp_path):
    steps = [["npm", "ci", "--no-audit"], ["npm", "run", "generate"], ["npm", "run", "check"]]
    assert_did_all_three(
        run_example("typescript", tmp_path, *steps, ["npm", "start", "--", embedded.url])
    )


@pytest.mark.timeout(600)
def test_the_go_client_converts_checks_and_follows_a_solve(embedded, tmp_path):
    steps = [BUF, "generate", "../../../protos"], ["go", "run", ".", embedded.address]
    assert_did_all_three(run_example("go", tmp_path, *steps))


def test_the_demo_converts_checks_looks_up_and_solves():
    output = subprocess.check_output([sys.executable, EXAMPLES / "demo.py"], text=True)
    for expected in ("exolve-begin", "grid", FIRST_ROW):
        assert expected in output
