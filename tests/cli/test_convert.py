import json
import resource
import subprocess
import sys
import zipfile

import pytest

from tests.formats.trips import CRYPTIC, MINI, wild, written


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in" / "deep").mkdir(parents=True)
    (tmp_path / "in" / "a.puz").write_bytes(written(MINI, "puz"))
    (tmp_path / "in" / "deep" / "b.txt").write_text(CRYPTIC + CRYPTIC.replace("Short", "Long"))
    (tmp_path / "in" / "broken.xd").write_text(MINI.replace("D2.", "D2"))
    (tmp_path / "in" / "readme.md").write_text("Hello")
    with zipfile.ZipFile(tmp_path / "in" / "more.zip", "w") as archive:
        archive.writestr("inner/c.xd", MINI)
        archive.writestr("../../escape.xd", MINI)
    return tmp_path


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def report(folder):
    return {
        line["input"]: line
        for line in map(json.loads, (folder / "r.jsonl").read_text().splitlines())
    }


def test_one_file_goes_to_standard_output_and_its_losses_to_standard_error(gridwork):
    done = gridwork("convert", "-", "--to", "xd", stdin=CRYPTIC)
    assert (done.returncode, done.stdout) == (0, written(CRYPTIC, "xd").decode())
    assert "lost: ninas (nina 1): left out" in done.stderr


def test_strict_writes_nothing(gridwork, tmp_path):
    done = gridwork("convert", "-", "--to", "puz", "--strict", "-o", "a.puz", stdin=CRYPTIC)
    assert (done.returncode, (tmp_path / "a.puz").exists()) == (1, False)


def test_a_broken_file_is_named_with_its_place(gridwork, folder):
    done = gridwork("convert", "in/broken.xd", "--to", "puz")
    assert (done.returncode, done.stderr.partition(" ")[0]) == (2, "in/broken.xd:21:1:")


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_folder_is_mirrored_and_reported(gridwork, folder, jobs):
    done = gridwork(
        "convert", "in", "--to", "xd", "-o", "out", "--report", "r.jsonl", "--jobs", jobs
    )
    assert done.returncode == 1
    assert "3 converted, 2 failed, 1 skipped" in done.stderr
    assert files(folder / "out") == [
        "a.puz.xd",
        "deep/b.txt.2.xd",
        "deep/b.txt.xd",
        "more.zip/inner/c.xd.xd",
    ]
    assert not list(folder.glob("escape*"))
    lines = report(folder)
    assert (lines["in/a.puz"]["format"], lines["in/a.puz"]["output"]) == ("puz", "out/a.puz.xd")
    assert lines["in/more.zip/inner/c.xd"]["duplicate_of"] == "in/a.puz"
    assert lines["in/broken.xd"]["error"].startswith("in/broken.xd:21:1: ")
    assert lines["in/broken.xd"]["format"] == "xd"
    assert lines["in/readme.md"]["status"] == "skipped"
    assert "ninas" in [loss["feature"] for loss in lines["in/deep/b.txt"]["losses"]]


def test_a_dry_run_writes_only_the_report(gridwork, folder):
    gridwork(
        "convert", "in", "--to", "xd", "-o", "out", "--dry-run", "--strict", "--report", "r.jsonl"
    )
    assert not (folder / "out").exists()
    assert report(folder)["in/deep/b.txt"]["reason"] == "LOSSY_CONVERSION"


def test_skip_existing_leaves_outputs_alone(gridwork, folder):
    (folder / "out").mkdir()
    (folder / "out" / "a.puz.xd").write_text("mine")
    gridwork("convert", "in", "--to", "xd", "-o", "out", "--skip-existing")
    assert (folder / "out" / "a.puz.xd").read_text() == "mine"
    assert (folder / "out" / "deep" / "b.txt.xd").exists()


def test_no_output_replaces_an_input_or_another_output(gridwork, folder):
    (folder / "in" / "a.puz.xd").write_text(CRYPTIC)
    assert "would replace the input" in gridwork("convert", "in", "--to", "xd", "-o", "in").stderr
    assert gridwork("convert", "in/a.puz.xd", "--to", "xd", "-o", "in/a.puz.xd").returncode == 2
    assert (folder / "in" / "a.puz.xd").read_text() == CRYPTIC
    (folder / "a.puz").write_text(CRYPTIC)
    done = gridwork("convert", "in/a.puz", "a.puz", "--to", "xd", "-o", "out")
    assert (done.returncode, "already the output of in/a.puz" in done.stderr) == (1, True)
    assert (folder / "out" / "a.puz.xd").read_text() == MINI


def test_strict_can_allow_named_losses(gridwork, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.exolve").write_text(CRYPTIC)
    for source in ("in", "in/a.exolve"):
        command = ("convert", source, "--to", "ipuz", "-o", "out/", "--strict", "--allow-loss")
        assert gridwork(*command, "hints").returncode == 1
        assert not (tmp_path / "out" / "a.exolve.ipuz").exists()
        assert gridwork(*command, "Ninas").returncode == 0
        (tmp_path / "out" / "a.exolve.ipuz").unlink()


def test_an_output_that_ends_in_a_slash_is_a_folder(gridwork, folder):
    gridwork("convert", "in/a.puz", "--to", "xd", "-o", "new/")
    assert files(folder / "new") == ["a.puz.xd"]


def test_the_report_replaces_no_input_and_no_output(gridwork, folder):
    (folder / "in" / "misnamed.jsonl").write_text(MINI)
    done = gridwork("convert", "in", "--to", "xd", "-o", "out", "--report", "in/misnamed.jsonl")
    assert (done.returncode, (folder / "in" / "misnamed.jsonl").read_text()) == (2, MINI)
    for source, output in (("in", "out"), ("in/a.puz", "out/a.puz.xd")):
        done = gridwork("convert", source, "--to", "xd", "-o", output, "--report", "out/a.puz.xd")
        assert "is also the report" in done.stderr


def test_a_rerun_in_place_does_not_convert_its_own_outputs(gridwork, folder):
    command = ("convert", "in/deep", "--to", "xd", "-o", "in/deep", "--skip-existing")
    assert [gridwork(*command).returncode for _ in range(2)] == [0, 0]
    assert files(folder / "in" / "deep") == ["b.txt", "b.txt.2.xd", "b.txt.xd"]


def test_macos_notes_are_skipped_and_a_zip_in_a_zip_fails(gridwork, folder):
    with zipfile.ZipFile(folder / "all.zip", "w") as archive:
        archive.writestr("__MACOSX/._a.puz", b"\0\5\26\7\0\2\0\0Mac OS X")
        archive.write(folder / "in" / "more.zip", "more.zip")
    gridwork("convert", "all.zip", "--to", "xd", "--dry-run", "--report", "r.jsonl")
    assert [(line["status"], line["reason"]) for line in report(folder).values()] == [
        ("skipped", "NOT_A_PUZZLE"),
        ("failed", "NESTED_ZIP"),
    ]


def test_the_authoring_commands(gridwork, folder):
    (folder / "b.xd").write_text(MINI.replace("Game", "Chess"))
    linted = gridwork("lint", "b.xd")
    assert (linted.returncode, linted.stdout.startswith("b.xd:16:1: warning: 1 Across's clue")) == (
        1,
        True,
    )
    compared = gridwork("diff", "in/a.puz", "b.xd")
    assert compared.stdout == "1 Across: clue text: Game with two kings -> Chess with two kings\n"
    assert (
        gridwork("cursor", "b.xd", 8, 1).stdout
        == "section: grid\nclues: 1 Across, 1 Down\ncells: r1c1\n"
    )
    parsed = gridwork("parse", "in/broken.xd")
    assert (parsed.returncode, json.loads(parsed.stdout)["format"]) == (1, "xd")


def test_a_run_sets_the_unsolvable_apart_and_can_replace_extensions(gridwork, tmp_path):
    (tmp_path / "in").mkdir()
    contents = {"a.exolve": wild("barred.exolve"), "b.exolve": CRYPTIC.encode("cp1252")}
    contents["d.pb"] = written(MINI, "pb")[:200]
    for name, content in (contents | {"b.xd": MINI.encode(), "c.json": b'{"crossw'}).items():
        (tmp_path / "in" / name).write_bytes(content)
    options = ("--report", "r.jsonl", "--replace-extension", "--encoding", "cp1252")
    done = gridwork("convert", "in", "--to", "puz", "-o", "out", *options)
    assert files(tmp_path / "out") == ["a.puz", "b.puz"]
    assert "  1 converted: no longer solvable\n  1 converted: with losses\n" in done.stderr
    lines = report(tmp_path)
    assert lines["in/d.pb"]["status"] == "failed"
    assert lines["in/a.exolve"]["severity"] == "unsolvable"
    assert {x["feature"]: x["severity"] for x in lines["in/a.exolve"]["losses"]}[
        "bars"
    ] == "unsolvable"
    assert (lines["in/b.xd"]["reason"], lines["in/c.json"]["status"]) == (
        "NAME_COLLISION",
        "failed",
    )


def test_half_a_zip_is_an_unreadable_input(gridwork, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for number in range(20):
            archive.writestr(f"{number}.jpz", written(MINI, "jpz-zip"))
    whole = (tmp_path / "a.zip").read_bytes()
    (tmp_path / "a.zip").write_bytes(whole[: len(whole) // 2])
    done = gridwork("convert", "a.zip", "--to", "xd", "-o", "out")
    assert (done.returncode, "the zip is damaged" in done.stderr) == (2, True)


def test_a_report_that_cannot_be_written_is_named_and_leaves_no_draft(tmp_path):
    (tmp_path / "a.xd").write_text(MINI)
    arguments = ["convert", "a.xd", "--to", "puz", "--dry-run", "--report", "r.jsonl"]
    done = subprocess.run(
        [sys.executable, "-B", "-m", "gridwork", *arguments],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert "r.jsonl: File too large" in done.stderr
    assert files(tmp_path) == ["a.xd"]
