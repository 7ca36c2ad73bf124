"""The manual's `sh` and `python` blocks are run, page by page, against a real server."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from deploy.local.server import Server, environment
from gridwork.runtime.roles import all_methods, audience_of
from gridwork.runtime.settings import Settings
from gridwork.v1.options_pb2 import AUDIENCE_INTERNAL
from tests.support.paths import EXAMPLES, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@pytest.mark.parametrize(
    "page", [p for p in PAGES if BLOCK.search(p.read_text())], ids=lambda p: p.name
)
def test_what_a_page_shows_runs(page, tmp_path):
    work = tmp_path / "work"
    shutil.copytree(EXAMPLES, work / "examples", ignore=shutil.ignore_patterns("clients"))
    (work / ".venv").symlink_to(sys.prefix)
    with Server(tmp_path) as server:
        variables = environment({"home": tmp_path / "home"})
        variables |= {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        variables |= {
            "SERVER": server.address,
            "HTTP": server.url,
            "PORT": str(server.settings["port"]),
        }
        for language, code in BLOCK.findall(page.read_text()):
            runner = ["bash", "-e", "-c"] if language == "sh" else [sys.executable, "-c"]
            done = subprocess.run(
                [*runner, code],
                cwd=work,
                env=variables,
                stdin=subprocess.DEVNULL,
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@each_page
def test_the_make_targets_that_a_page_names_exist(page):
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    assert set(re.findall(r"(?:^|`)make ([a-z][\w-]*)", page.read_text(), re.MULTILINE)) <= targets


def test_the_readme_lists_every_page():
    assert [p.name for p in PAGES[1:] if f"(docs/{p.name})" not in PAGES[0].read_text()] == []


def test_every_setting_and_public_method_is_described():
    operations, api = ((ROOT / "docs" / name).read_text() for name in ("operations.md", "api.md"))
    assert [name for name in Settings.model_fields if f"`{name.upper()}`" not in operations] == []
    public = [method.name for method in all_methods() if audience_of(method) != AUDIENCE_INTERNAL]
    assert [name for name in public if f"`{name}`" not in api] == []
