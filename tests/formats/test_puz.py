import puz
import pytest

from gridwork.errors import InvalidInputError
from tests.formats.trips import MINI, converted, lost, read, warnings, written


def locked(key):
    theirs = puz.load(written(MINI, "puz"))
    theirs.lock_solution(key)
    return theirs.tobytes()


@pytest.mark.parametrize("options", [{"unlock_key": "4071"}, {"unlock": True}])
def test_a_scrambled_file_is_unlocked_by_key_or_by_search(options):
    assert written(locked(4071), "xd", strict=True, **options).decode() == MINI


def test_the_lock_is_kept_where_it_can_be_and_is_a_loss_elsewhere():
    assert puz.load(written(locked(4071), "puz", strict=True)).unlock_solution(4071)
    assert lost(locked(4071), "xd") == {"scramble"}
    assert written(locked(4071), "xd").decode() == MINI


def test_a_wrong_key_is_refused():
    with pytest.raises(InvalidInputError, match="does not unlock"):
        converted(locked(4071), "xd", unlock_key="1234")


@pytest.mark.parametrize(
    ("title", "version"), [("Café ©", b"1.3"), ("“Ω”", b"2.0"), ("Ã©", b"2.0")]
)
def test_text_is_one_byte_a_character_unless_it_needs_utf_8(title, version):
    theirs = puz.load(written(MINI.replace("First Steps", title), "puz", strict=True))
    assert (theirs.title, theirs.version) == (title, version)


def test_windows_1252_punctuation_is_read():
    content = written(MINI, "puz").replace(b"First Steps", b"\x93Steps\x94 \x96")
    assert read(content).metadata.title == "“Steps” –"


def test_the_fill_the_timer_and_the_marks_are_kept():
    puzzle = read(MINI)
    puzzle.progress.cells.extend(["C", "STAR", *[""] * 23])
    puzzle.progress.revealed_cells.append(0)
    puzzle.progress.elapsed_seconds, puzzle.progress.timer_stopped = 75, True
    assert read(written(puzzle, "puz", strict=True)) == puzzle


def test_a_wrong_checksum_is_a_warning_and_leading_junk_is_passed_over():
    content = written(MINI, "puz")
    assert read(b"junk" + content) == read(MINI)
    assert warnings(content) == []
    assert warnings(content.replace(b"kings", b"rings")) == [("BAD_CHECKSUM", 0)]


def test_an_editor_and_a_date_are_kept_where_other_apps_pass_them_over():
    source = MINI.replace("Author", "Editor: Ω\nDate: 2024-05-01\nId: mini-1\nAuthor")
    content = written(source, "puz", strict=True)
    theirs, plain = puz.load(content), puz.load(written(MINI, "puz"))
    assert (theirs.author, theirs.notes, theirs.clues) == (plain.author, plain.notes, plain.clues)
    assert read(theirs.tobytes()) == read(source)


def test_another_apps_section_of_the_same_name_is_kept_as_it_is():
    theirs = puz.load(written(MINI, "puz"))
    theirs.extensions[b"GWMD"] = b'{"preamble": "x"}'
    assert puz.load(written(theirs.tobytes(), "puz", strict=True)).extensions == theirs.extensions
