import io
import json
import zipfile

import pytest
import sqlalchemy as sa

from gridwork import errors
from gridwork.dictionary import importing
from gridwork.dictionary.sources.files import read_words
from gridwork.dictionary.tables import WORDS
from gridwork.v1 import dictionary_pb2 as pb
from gridwork.v1.puzzle_pb2 import Document
from tests.dictionary.calls import exported, import_request, load, look_up, match, texts
from tests.formats.trips import wild
from tests.support.paths import EXAMPLES

KRYSS = {"words": {"Spansk elv": {"4": ["Ebro", "tajo"], "5": ["duero"]}, "øl": {"4": ["pils"]}}}
PAIRS = [("Øl, lyst", "pils"), ("dyr", "blåhval")]


def read(content, encoding="utf-8"):
    listings = read_words(Document(content=content.encode(encoding), filename="f")).listings
    return [(listing.keyword, listing.word, listing.score) for listing in listings]


def stored_count(words):
    with words.store.database.read() as connection:
        return connection.scalar(sa.select(sa.func.count()).select_from(WORDS))


def test_a_kryss_dictionary_comes_back_as_it_went_in(words):
    assert load(words, json.dumps(KRYSS), "dict.json").imported_count == 4
    content, warnings = exported(words)
    assert (json.loads(content), warnings) == (KRYSS, [])


def test_an_export_says_what_its_format_cannot_hold(words):
    load(words, "cat;60\n")
    assert exported(words)[1] == ["kryss cannot hold words with no keyword: 1 left out; table can"]
    assert exported(words, "list") == ("cat;60\n", [])


def test_an_exported_table_holds_no_formula_and_reads_back_the_same(words):
    load(words, "clue\tanswer\n=1+1\ttwo\n")
    content, _ = exported(words, "table")
    assert content == "clue,answer,score\n'=1+1,two,50\n"
    assert read(content) == [("=1+1", "two", 50)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "content",
    [
        '"Øl, lyst",pils\ndyr,blåhval\n',
        "Clue;Answer\r\nØl, lyst;pils\r\n;\r\ndyr;blåhval;;\r\n",
        "Øl, lyst\tpils\n\ndyr\t blåhval \n",
        'My clues,,\n,,\nNo.,ANSWER,Clue\n1,pils,"Øl, lyst"\n2,blåhval,dyr\n',
        "sep=;\nØl, lyst;pils\ndyr;blåhval",
    ],
)
def test_a_table_reads_the_same_however_a_spreadsheet_saved_it(content, encoding):
    assert read(content, encoding) == [(*pair, 50) for pair in PAIRS]


@pytest.mark.parametrize(
    "content",
    [
        "# mine\nCAT;60\nice cream\n",
        "word,score\nCAT,60.0\nice cream,\n",
        "CAT\t60\nice cream\n",
        "My words\n\nCAT;6.0E+01\nice cream;49,6\n",
    ],
)
def test_a_list_may_have_scores_comments_and_headings(content):
    assert read(content) == [("", "CAT", 60), ("", "ice cream", 50)]


def test_mythes_gives_suggestions_with_no_notes_or_antonyms(words):
    thesaurus = "ISO8859-1\nblå|1\n(adj)|asur (similar term)|rød (antonym)|himmelblå\n"
    load(words, thesaurus.encode("latin-1"), "th.dat")
    found = [(word.text, word.curated) for word in look_up(words, "blå").words]
    assert found == [("himmelblå", False), ("asur", False)]


def test_wordnet_gives_synonyms_and_then_linked_words(words):
    data = (
        "  1 licence text\n"
        "00000017 05 n 02 dog 0 domestic_dog 0 002 ~ 00000099 n 0000 ! 00000200 n 0101 | a pet\n"
        "00000099 05 n 01 Poodle 0 001 @ 00000017 n 0000 | a dog\n"
        "00000200 05 n 01 cat 0 000 | no dog\n"
    )
    load(words, data, "data.noun")
    assert texts(look_up(words, "dog")) == ["domestic dog", "Poodle"]


def test_clues_and_answers_are_learned_from_a_crossword(words):
    content = (EXAMPLES / "crosswords/mini.xd").read_text()
    load(words, content, "mini.xd")
    line = next(line for line in content.splitlines() if line.startswith("A1. "))
    clue, answer = line.removeprefix("A1. ").split(" ~ ")
    (word,) = look_up(words, clue).words
    assert (word.text, word.source, word.curated) == (answer, "mini.xd", True)


def test_entries_that_are_no_words_are_counted_and_named(words):
    outcome = load(words, "clue,answer\npet,cat\nempty,\ndash,--\n", "t.csv")
    assert (outcome.imported_count, outcome.skipped_count) == (1, 2)
    assert outcome.warnings == ["t.csv:3: there is no answer", "t.csv:4: '--' has no letters"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("cat;50\ndog;50\nemu;many\n", "f:3: the score 'many' is not a number"),
        ('{"words": {"a": [1]}}', r'f: words\["a"\]: expected'),
        ('{"words": ', "f:1:11: it is not valid JSON"),
        ("pet,cat\nbird,emu\nbig, grey,elephant\n", "f:3: the row has more columns"),
        ("a,b,c,d\ne,f,g,h\n", "f:1: there are 4 columns"),
        ("\n", "f: the file is empty"),
        ("PK\3\4\0\0\0\0", "f: "),
    ],
)
def test_a_bad_file_names_its_place_and_changes_nothing(words, monkeypatch, content, message):
    monkeypatch.setattr(importing, "_ROWS_AT_ONCE", 1)
    request = import_request("good\n", dictionary="dictionaries/new")
    request.documents.add(content=content.encode(), filename="f")
    with pytest.raises(errors.InvalidInputError, match=f"^{message}"):
        words.ImportWords(request)
    listed = words.ListDictionaries(pb.ListDictionariesRequest()).dictionaries
    assert "dictionaries/new" not in [each.name for each in listed]
    assert stored_count(words) == 0


def test_staged_words_are_unseen_and_a_job_publishes_once(words):
    attempts = [
        importing.stage(words.store, "default", import_request(content), lambda _: None)
        for content in ("cat\n", "cot\n")
    ]
    assert texts(match(words, "c.t")) == []
    for staged in attempts:
        importing.publish(words.store, staged, "job")
    assert texts(match(words, "c.t")) == ["cat"]


def test_importing_a_file_again_stores_it_once(words):
    for _ in range(2):
        load(words, "cat\ndog\n")
    assert (stored_count(words), texts(match(words, "..."))) == (2, ["cat", "dog"])


def pairs_in(content):
    return [(keyword, word) for keyword, word, _ in read(content)]


def test_a_repeated_key_in_a_kryss_dictionary_loses_no_words():
    content = '{"words": {"a": {"3": ["cat"]}, "a": {"3": ["dog"], "3": ["emu"]}}}'
    assert pairs_in(content) == [("a", "cat"), ("a", "dog"), ("a", "emu")]


@pytest.mark.parametrize(
    ("content", "clues"),
    [
        ('"Hamlet" role\ta\n"Oh no\tb\npet\tc\n', ['"Hamlet" role', '"Oh no', "pet"]),
        ('"Hello, Dolly!" star,a\n12" disc,b\n', ['"Hello, Dolly!" star', '12" disc']),
        ('"Say ""hi""" ,a\n"two\nlines", "b"\n', ['Say "hi"', "two\nlines"]),
    ],
)
def test_quotation_marks_that_enclose_no_whole_cell_are_text(content, clues):
    assert [clue for clue, _ in pairs_in(content)] == clues


@pytest.mark.parametrize("rest", ["bird,emu\n", 'bird,emu\n"Fish" dish,cod\n'])
def test_an_unclosed_quotation_mark_is_refused_and_swallows_no_rows(rest):
    with pytest.raises(errors.InvalidInputError, match=r"^3: .*never closed"):
        read(f'clue,answer\npet,cat\n"Big cat,lion\n{rest}')


def test_a_pair_that_looks_like_headings_loses_no_rows():
    assert pairs_in("pet,cat\nkey,solution\n") == [("pet", "cat"), ("key", "solution")]


@pytest.mark.parametrize(
    "content",
    [
        "Nøkkel;Ord\npet;cat\nbird;emu\n",
        "cat,pet\nAnswer,Clue\nemu,bird\n",
        "clue,answer\npet,cat\nclue,answer\nbird,emu\n",
        "By,Gridwork\n,\nkey,word\npet,cat\nbird,emu\n",
    ],
)
def test_headings_are_no_words_wherever_they_stand(content):
    assert pairs_in(content) == [("pet", "cat"), ("bird", "emu")]


def test_a_failed_formula_is_skipped_and_named(words):
    outcome = load(words, "clue,answer\npet,cat\nbird,#N/A\n", "t.csv")
    assert (outcome.imported_count, outcome.warnings) == (1, ["t.csv:3: there is no answer"])


def test_a_score_is_not_joined_to_its_word_where_few_words_have_one():
    assert read("cat\ndog\nemu,30\nant\t20\n")[2:] == [("", "emu", 30), ("", "ant", 20)]


def test_an_export_warns_that_suggestions_would_come_back_curated(words):
    load(words, "UTF-8\nblå|1\n(adj)|asur\n", "th.dat")
    assert "count as curated" in exported(words, "table")[1][0]


def test_an_unclosed_quotation_mark_in_the_first_row_makes_no_list_of_a_table():
    with pytest.raises(errors.InvalidInputError, match=r"^1: .*never closed"):
        read('"Big cat,lion\nbird,emu\n')


def test_a_guessed_encoding_is_named_and_a_given_one_replaces_its_import(words):
    (warning,) = load(words, wild("words-cp1251.csv"), "w.csv").warnings
    assert "read as Windows-1252; if that is wrong, give --encoding" in warning
    assert not load(words, wild("words-cp1251.csv"), "w.csv", encoding="cp1251").warnings
    assert texts(match(words, "......")) == ["МОСКВА"]


def test_a_number_after_a_space_is_a_score_if_most_lines_have_one():
    assert read(wild("words-space-score.txt").decode()) == [("", "ZORBAT", 50), ("", "QUIMBLE", 45)]
    assert read("CAT\nCATCH 22\nDOG\n")[1] == ("", "CATCH 22", 50)


@pytest.mark.parametrize(
    "table",
    [
        "clue,answer,notes\nPet,cat,\nBig, bad beast,wolf\nLead,dog,\n",
        "clue,answer,notes\nPet,CAT,easy\n1,000 dollars,GRAND\nLead,DOG,hard\n",
        "answer,clue,notes\nCAT,Pet\nWOLF,Big, bad beast\nDOG,Lead\n",
        "clue,answer,score,notes\nPet,cat,5\nBig, bad beast,7\nLead,dog,6\n".replace(
            ",7", ",wolf,7"
        ),
    ],
)
def test_a_clue_that_spills_into_a_spare_column_is_refused(table):
    with pytest.raises(errors.InvalidInputError, match=r"^3: .*quote a clue"):
        read(table)


def test_a_table_with_a_space_after_every_comma_is_not_shifted():
    assert read("clue, answer, notes\nPet, cat, easy\nLead, dog\n")[0] == ("Pet", "cat", 50)


def test_a_slash_in_a_thesaurus_parts_words():
    found = read("UTF-8\nbåt|1\n-|tanker/tankskip|gi/ta tid|farmor/-far|TCP/IP|km/h\n")
    expected = ["tanker", "tankskip", "gi tid", "ta tid", "farmor", "TCP/IP", "km/h"]
    assert [word for _, word, _ in found] == expected


def test_a_wordnet_zip_meets_the_same_guard_as_any_other():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("data.noun", "x")
    with pytest.raises(errors.InvalidInputError, match="only stored and deflated"):
        read_words(Document(content=packed.getvalue()))


@pytest.mark.parametrize(
    "content",
    [
        "CAT;60\nEMU;45\nTotal;105\n",
        "CAT 60\nEMU 45\nTOTAL 105\n",
        "word,score\nCAT,60.4\nEMU,45.4\nSum:,105.8\n",
        "answer\tclue\tscore\nCAT\tPet\t60\nEMU\tBird\t45\nGrand total\t\t105\n",
    ],
)
def test_a_spreadsheets_total_is_no_word(content):
    assert [(word, score) for _, word, score in read(content) if word] == [("CAT", 60), ("EMU", 45)]


def test_totals_and_markup_are_skipped_and_named(words):
    rows = "A;1\nB;2\nSubtotal;3\nC;4\nD;\nE;5\nSubtotal;9\nTotal;12\n<b>F</b>;6\n"
    outcome = load(words, rows, "t.csv")
    totals = [f"t.csv:{line}: it is the total of the scores above" for line in (3, 7, 8)]
    assert outcome.warnings == [*totals, "t.csv:9: '<b>F</b>' has markup in it"]
    assert outcome.imported_count == 5


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("CAT;60\nEMU;45\nTOTAL;70\n", "CAT EMU TOTAL"),
        ("CAT;50\nSUM;50\n", "CAT SUM"),
        ("clue,answer,score\nPet,CAT,20\nPet,DOG,30\nAddition,SUM,50\n", "CAT DOG SUM"),
        ("```csv\nCAT;60\nEMU;45\n```\n", "CAT EMU"),
        ("```\nCAT\nEMU\n```", "CAT EMU"),
        ("answer\nCAT\nEMU\n", "CAT EMU"),
        ("Words\ncat\nemu\n", "cat emu"),
        ("ANSWER\nCAT\nEMU\n", "ANSWER CAT EMU"),
    ],
)
def test_words_are_told_from_what_frames_them(content, expected):
    assert [word for _, word, _ in read(content) if word] == expected.split()


def test_a_first_word_that_is_taken_for_a_heading_is_named(words):
    outcome = load(words, "Entry\nexit\ndoor\n", "t.txt")
    assert outcome.warnings == ["t.txt:1: 'Entry' looks like a heading"]


def test_utf_16_with_no_byte_order_mark_is_named_as_a_guess():
    found = read_words(Document(content="CAT;60\nEMU;45\nDOG;70\n".encode("utf-16-le")))
    assert [listing.word for listing in found.listings] == ["CAT", "EMU", "DOG"]
    assert "read as UTF-16-LE; if that is wrong" in found.warning
