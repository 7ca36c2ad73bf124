from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridwork.errors import FailedPreconditionError, InvalidInputError
from gridwork.formats.losses import held_by, losses_between, written_with_losses
from gridwork.formats.registry import all_formats
from gridwork.formats.xd import XD
from gridwork.puzzle.differences import differences
from tests.formats.strategies import crosswords
from tests.formats.trips import (
    BOTH_WAYS,
    CRYPTIC,
    DISTINCT,
    MAIN,
    MINI,
    converted,
    lost,
    read,
    written,
)


def test_every_format_that_is_read_and_written_is_tested():
    both = {f.name for f in all_formats() if f.read and f.write and "crossword" in f.kinds}
    assert both == set(BOTH_WAYS)


def trip(puzzle, target):
    """The puzzle that comes back, having checked that the report says exactly if it differs."""
    try:
        output = converted(puzzle, target)
    except InvalidInputError as error:
        if target == "kryss" and "straight" in error.message:
            return None
        raise
    back = read(output.content)
    assert bool(output.losses) == (back != puzzle)
    assert "encoding" not in {loss.feature for loss in output.losses}
    assert all(loss.places and loss.substitute for loss in output.losses)
    return back


@pytest.mark.parametrize("first", BOTH_WAYS)
@settings(max_examples=25)
@given(puzzle=crosswords(ordinary=False))
def test_a_trip_reports_what_differs_and_a_second_one_loses_nothing(first, puzzle):
    if (held := trip(puzzle, first)) is not None:
        assert differences(held, read(written(held, first))) == []
        for second in DISTINCT:
            trip(held, second)


@settings(max_examples=100)
@given(puzzle=crosswords(ordinary=True))
def test_an_ordinary_crossword_passes_strict_between_the_main_formats(puzzle):
    for target in MAIN:
        assert read(written(puzzle, target, strict=True)) == puzzle


@settings(max_examples=50)
@given(before=crosswords(ordinary=False), data=st.data())
def test_a_change_to_any_one_field_is_found(before, data):
    def leaves(message):
        for field in message.DESCRIPTOR.fields:
            value = getattr(message, field.name)
            if not field.message_type and not field.is_repeated:
                yield message, field
            elif field.message_type and not field.message_type.GetOptions().map_entry:
                for part in value if field.is_repeated else [value] * message.HasField(field.name):
                    yield from leaves(part)

    after = type(before).FromString(before.SerializeToString())
    changeable = [(m, f) for m, f in leaves(after) if f.name not in ("width", "height")]
    message, field = data.draw(st.sampled_from(changeable))
    old = getattr(message, field.name)
    setattr(message, field.name, old + "!" if isinstance(old, str) else type(old)(not old))
    assert {change.feature for change in differences(before, after)} - {"encoding"}


def test_a_loss_names_the_feature_the_place_and_what_was_done():
    losses = {loss.feature: loss for loss in converted(CRYPTIC, "puz").losses}
    assert set(losses) == {"markup", "annotation", "hints", "ninas"}
    assert (list(losses["hints"].places), losses["hints"].substitute) == (["4 Across"], "left out")
    assert losses["annotation"].count == 6
    assert "written as" in losses["markup"].substitute


def test_strict_refuses_a_lossy_conversion_and_says_why():
    with pytest.raises(FailedPreconditionError, match=r"hints \(4 Across\)") as refused:
        converted(CRYPTIC, "puz", strict=True)
    assert refused.value.reason == "LOSSY_CONVERSION"


def test_a_clue_that_has_no_light_is_kept_in_the_notes():
    puzzle = read(CRYPTIC.replace("exolve-end", "exolve-nodir:\n#a5 #c3 [Z] Odd one\nexolve-end"))
    assert b"Z: Odd one" in written(puzzle, "puz")
    assert {"clue", "preamble"} <= lost(puzzle, "puz")


@pytest.mark.parametrize("target", [*BOTH_WAYS, "svg"])
def test_without_the_solution_nothing_gives_it_away(target):
    content = written(CRYPTIC, target, with_solution=False)
    assert not any(word in content.upper() for word in (b"STEAM", b"ANAGRAM", b"NINA", b"DFN"))
    if target != "svg":
        assert not any(cell.solution for cell in read(content).crossword.grid.cells)


def test_without_the_solution_a_hidden_enumeration_and_a_jigsaws_path_are_gone():
    jigsaw = (
        "exolve-begin\nexolve-width: 2\nexolve-height: 2\nexolve-grid:\nAB\nCD\n"
        "exolve-across:\n1 Top (1,1)*\nexolve-nodir:\n[X] Slant (2) [a2 b1]\nexolve-end"
    )
    whole, blank = (read(written(jigsaw, "pb", with_solution=on)).crossword for on in (True, False))
    for crossword, is_there in ((whole, True), (blank, False)):
        top = crossword.clue_lists[0].clues[0]
        assert (top.enumeration == "1,1") == is_there
        assert ([0, 3] in [entry.cells for entry in crossword.entries]) == is_there
        assert crossword.entries[top.entries[0]].cells == [0, 1]


def test_copies_of_a_puzzle_share_a_fingerprint_in_any_format():
    copies = [written(MINI, target) for target in MAIN] + [MINI.replace("First Steps", "Other")]
    prints = {converted(copy, "pb", with_fingerprint=True).fingerprint for copy in copies}
    other = converted(MINI.replace("kings", "queens"), "pb", with_fingerprint=True).fingerprint
    assert len(prints) == 1
    assert other not in prints


@pytest.mark.parametrize(
    ("right", "wrong", "features"),
    [
        (b"A1. ", b"A1. Not ", {"clue text"}),
        (b"Title: ", b"Title: Not ", {"title"}),
        (b"## Grid", b"## Notes\nMore\n## Grid", {"preamble"}),
        (b"## Grid", b"## Metapuzzle\nWhy?\n## Grid", {"questions"}),
        (b"## Grid", b"## Design\n<style>O { background: circle }</style>\nO\n## Grid", {"circle"}),
        (
            b"## Grid",
            b"## Design\n<style>O { background: red }</style>\nO\n## Grid",
            {"cell colour"},
        ),
        (b"\n\nD1.", b"\n\nD9.", {"clue number", "clue cells", "hidden placement", "answer"}),
    ],
)
def test_the_report_finds_a_fault_in_the_writer(right, wrong, features):
    plain = "Title: T\n\n\nAB\nC#\n\n\nA1. One ~ AB\n\nD1. Two ~ AC\n"
    puzzle, content = read(plain), written(plain, "xd")
    assert written_with_losses(XD, puzzle) == (content, [])
    faulty = content.replace(right, wrong)
    _, losses = written_with_losses(replace(XD, write=lambda _: faulty), puzzle)
    assert {loss.feature for loss in losses} == features
    assert losses == losses_between(puzzle, held_by(XD, puzzle, faulty))


def test_a_puzzles_bytes_serve_no_other_puzzle_and_no_later_write():
    def write_another(_):
        return XD.write(read(MINI.replace("kings", "queens")))

    puzzle = read(MINI)
    content, losses = written_with_losses(replace(XD, write=write_another), puzzle)
    assert b"queens" in content and [loss.feature for loss in losses] == ["clue text"]
    puzzle.crossword.clue_lists[0].clues[0].text.spans[0].text = "Changed"
    assert b"Changed" in XD.write(puzzle)
