import pytest

from gridwork.errors import InvalidInputError
from gridwork.formats.decoding import decode
from tests.formats.trips import MINI, read, warnings, written

POLISH = MINI.replace("First Steps", "Żółw")


def test_a_guessed_encoding_is_a_warning_and_a_given_one_is_used():
    content = POLISH.encode("cp1250")
    assert warnings(content) == [("GUESSED_ENCODING", 0)]
    assert read(content, encoding="windows-1250") == read(POLISH)


@pytest.mark.parametrize("control", ["\f", "\x1a", "\x1b[0m"])
def test_a_control_character_casts_no_doubt_on_ascii(control):
    assert decode((MINI + control).encode("ascii")) == (MINI + control, "")


@pytest.mark.parametrize("saved_as", ["iso-8859-2", "utf-8", "utf-16"])
def test_xml_is_read_as_it_states_unless_it_was_saved_again_as_unicode(saved_as):
    content = written(POLISH, "jpz").decode().replace("UTF-8", "ISO-8859-2").encode(saved_as)
    assert (read(content), warnings(content)) == (read(POLISH), [])


def test_a_stray_byte_is_never_silent_and_can_be_found():
    content = POLISH.replace("Żółw", "Café").encode().replace(b"kings", b"king\x92s")
    assert warnings(content) == [("GUESSED_ENCODING", 0)]
    with pytest.raises(InvalidInputError, match=r"^\d+:\d+: the byte 0x92 is not UTF-8"):
        read(content, encoding="utf-8")


@pytest.mark.parametrize(("saved_as", "given"), [("utf-8", ""), ("cp1251", "cp1251")])
def test_an_old_puz_may_hold_utf_8_or_a_given_code_page(saved_as, given):
    content = written(MINI, "puz").replace(b"First Steps", "Шаги".encode(saved_as))
    assert read(content, encoding=given).metadata.title == "Шаги"


@pytest.mark.parametrize("name", ["klingon", "base64", "punycode", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(InvalidInputError, match="there is no encoding"):
        read(MINI, encoding=name)
