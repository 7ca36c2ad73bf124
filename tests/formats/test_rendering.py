import shutil
import subprocess
from unittest.mock import Mock

import pytest
from lxml import etree

from gridwork.conversion.convert import convert
from gridwork.formats.rendering import page
from gridwork.v1.conversion_pb2 import ConvertRequest
from tests.formats.trips import CRYPTIC, MINI, document, lost, read, written


def pdf_text(content):
    if not shutil.which("pdftotext"):
        pytest.skip("no pdftotext: install poppler-utils")
    return subprocess.run(
        ["pdftotext", "-raw", "-", "-"], input=content, capture_output=True, check=True
    ).stdout.decode()


def test_an_svg_is_blank_unless_the_solution_is_asked_for():
    def texts(**options):
        return list(etree.fromstring(written(MINI, "svg", **options)).itertext("{*}tspan"))

    assert "Game with two kings" in texts()
    assert "H" not in texts()
    assert (
        "".join(t for t in texts(with_solution=True) if len(t) == 1 and t.isalpha())
        == "CHESSRATANGLENEEENROL"
    )


@pytest.mark.parametrize("repeats", [1, 40, 400])
def test_an_svg_of_any_length_is_measured_once_and_tried_at_few_heights(monkeypatch, repeats):
    puzzle = read(MINI)
    across = puzzle.crossword.clue_lists[0].clues
    across.extend(list(across) * (repeats - 1))
    spies = {name: Mock(wraps=getattr(page, name)) for name in ("draw_grid", "wrapped", "_flow")}
    for name, spy in spies.items():
        monkeypatch.setattr(page, name, spy)
    (marks,), height = page.lay_out(puzzle, lambda text, pen: len(text) * 5, paged=False)
    clues = sum(len(own.clues) for own in puzzle.crossword.clue_lists)
    assert len(marks) > 2 * clues
    assert (height > page.HEIGHT) == (repeats > 1)
    assert spies["draw_grid"].call_count == 1
    # The others are the heading's three parts, the lists' titles and the credits.
    assert spies["wrapped"].call_count < clues + 10
    assert spies["_flow"].call_count <= 2


def test_a_picture_reports_what_it_does_not_show():
    assert lost(CRYPTIC, "svg", with_solution=True) == {"hints", "ninas"}


@pytest.mark.parametrize("words", ["Кроссворд", "σταυρόλεξο", "नमस्ते"])
def test_a_pdf_keeps_text_in_other_scripts(words):
    """It needs fonts-noto-core."""
    assert words in pdf_text(written(MINI.replace("kings", words), "pdf", strict=True))


def test_long_clues_run_on_to_further_pages():
    text = pdf_text(written(MINI.replace("two kings", "word " * 3000 + "end"), "pdf"))
    assert (text.count("word"), text.count("\f") > 1, "carbon" in text) == (3000, True, True)


def test_a_character_with_no_font_is_a_loss_with_advice(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDWORK_FONTS", str(tmp_path))
    source = {"document": document(MINI.replace("kings", "café Ж"))}
    response = convert(ConvertRequest(source=source, target_format="pdf"))
    assert "U+0416" in response.warnings[0].message
    assert [loss.feature for loss in response.outputs[0].losses] == ["clue text"]
    assert "café ?" in pdf_text(response.outputs[0].content)
