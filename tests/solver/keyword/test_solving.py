import itertools
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwork.formats.reading import read_puzzles
from gridwork.puzzle.clues import all_clues, clue_answer
from gridwork.puzzle.text import plain_text
from gridwork.solver.keyword.solving import solve_keywords
from gridwork.v1 import dictionary_pb2, solver_pb2
from gridwork.v1.keywords_pb2 import KeywordEntry, SolveKeywordsRequest
from gridwork.v1.puzzle_pb2 import Document
from tests.support.puzzles import crossword

FORCED, GUESSED, OPEN = (
    KeywordEntry.STATE_FORCED,
    KeywordEntry.STATE_GUESSED,
    KeywordEntry.STATE_OPEN,
)


def solve(source, curated, suggested=None, calls=None, **options):
    """Both dictionaries hold, for each keyword, its words with spaces between them."""

    def look_up(batch):
        (calls if calls is not None else []).append(batch)
        response = dictionary_pb2.BatchLookUpWordsResponse()
        for request in batch.requests:
            page = response.pages.add()
            for words, is_curated in ((curated, True), (suggested or {}, False)):
                for text in words.get(request.keyword, "").split():
                    page.words.add(text=text, curated=is_curated)
        return response

    source = (
        {"document": {"content": source.encode()}}
        if isinstance(source, str)
        else {"puzzle": source}
    )
    return solve_keywords(SolveKeywordsRequest(source=source, **options), look_up)


def states(result):
    return {entry.keyword: entry.state for entry in result.entries}


def test_a_lone_candidate_narrows_its_crossings_until_all_is_forced():
    words = {"pet": "cat", "taxi": "van cab", "pull": "tug tow lug", "knot": "tie bow"}
    result = solve(crossword(), words)
    assert (result.status, list(result.grid)) == (
        solver_pb2.SOLVE_STATUS_UNIQUE,
        ["cat", "a#o", "bow"],
    )
    assert set(states(result).values()) == {FORCED}


def test_words_run_in_all_four_directions_and_spell_the_sentence():
    board = "R,0,0,3,a\nD,2,0,3,b\nL,2,2,3,c\nU,0,2,3,d=båt\nS,R,0,0,2,D,2,1,2\n"
    result = solve(board, {"a": "tær sær", "b": "rød blå", "c": "deb dem"})
    assert (list(result.grid), result.sentence) == (["tær", "å#ø", "bed"], "tæ ød")
    assert states(result)["d"] == KeywordEntry.STATE_GIVEN


def test_a_thesaurus_word_is_only_suggested_unless_guesses_from_them_are_asked_for():
    result = solve(crossword(), {}, {"pet": "dog"})
    assert (result.grid[0], result.entries[0].state) == ("...", OPEN)
    assert [word.text for word in result.entries[0].suggestions] == ["dog"]
    result = solve(crossword(), {}, {"pet": "dog"}, guess_from_suggestions=True)
    assert (result.grid[0], result.forced_grid[0], result.entries[0].state) == (
        "dog",
        "...",
        GUESSED,
    )


def test_two_full_fills_are_multiple_and_what_they_share_is_forced():
    words = {"pet": "cat pug", "taxi": "cab van", "pull": "tow taw", "knot": "bow tie"}
    result = solve(crossword(), words)
    assert result.status == solver_pb2.SOLVE_STATUS_MULTIPLE
    assert (list(result.forced_grid), states(result)["pull"]) == (["cat", "a#.", "bow"], GUESSED)


def test_a_word_with_no_candidate_stays_open_and_the_rest_is_still_searched():
    result = solve(crossword(), {"pet": "dog cat", "taxi": "van cab", "knot": "tie bow"})
    assert (result.status, list(result.grid)) == (
        solver_pb2.SOLVE_STATUS_UNFINISHED,
        ["cat", "a#.", "bow"],
    )
    assert states(result)["pull"] == OPEN


WORDS = st.lists(st.text("abc", min_size=3, max_size=3), min_size=2, max_size=3, unique=True)


@given(st.tuples(WORDS, WORDS, WORDS, WORDS))
def test_the_search_places_as_many_words_as_brute_force_and_knows_when_it_is_unique(options):
    def agree(top, left, right, bottom):
        corners = (
            (top, 0, left, 0),
            (top, 2, right, 0),
            (bottom, 0, left, 2),
            (bottom, 2, right, 2),
        )
        return all(not (a and b) or a[i] == b[j] for a, i, b, j in corners)

    fills = [fill for fill in itertools.product(*([*each, ""] for each in options)) if agree(*fill)]
    result = solve(
        crossword(), dict(zip(("pet", "taxi", "pull", "knot"), map(" ".join, options), strict=True))
    )
    assert sum(entry.state != OPEN for entry in result.entries) == max(
        sum(map(bool, f)) for f in fills
    )
    assert (result.status == solver_pb2.SOLVE_STATUS_UNIQUE) == (sum(map(all, fills)) == 1)


def with_decoys(shared, name, missing_share=0.0):
    """A real puzzle, and a dictionary of its answers among 20 real decoys of the same length."""
    from wordfreq import top_n_list

    chance, by_length = random.Random(name), {}
    for word in filter(str.isalpha, filter(str.isascii, top_n_list("en", 100_000))):
        by_length.setdefault(len(word), []).append(word)
    (puzzle,) = read_puzzles(Document(content=(shared / "crosswords" / name).read_bytes()))[1]
    words = {}
    for _, clue in all_clues(puzzle.crossword):
        answer = clue_answer(puzzle.crossword, clue).lower()
        pool = by_length.get(len(answer), [])
        pool = (
            pool
            if len(pool) > 20
            else ["".join(chance.sample(answer, len(answer))) for _ in range(20)]
        )
        options = chance.sample(pool, 20) + [answer] * (chance.random() >= missing_share)
        chance.shuffle(options)
        keyword = " ".join(plain_text(clue.text).casefold().split())
        words[keyword] = " ".join([words.get(keyword, ""), *options])
    return (
        puzzle,
        words,
        "".join(cell.solution.lower() or "#" for cell in puzzle.crossword.grid.cells),
    )


REAL = ["puz/puzpy-washpost.puz", "puz/puzpy-av110622.puz", "puz/puzpy-wsj110624.puz"]
REAL += [
    "puz/puzpy-cs080904.puz",
    "xd/xdtools-alpha-bits.xd",
    "guardian/mycrossword-guardian-cryptic-28505.json",
]


@pytest.mark.parametrize("name", REAL)
def test_the_published_fill_is_found_among_twenty_decoys_a_clue(shared, name):
    puzzle, words, published = with_decoys(shared, name)
    calls = []
    assert "".join(solve(puzzle, words, calls=calls).grid) == published
    assert len(calls) == 1


@pytest.mark.parametrize("name", REAL[:3])
def test_most_of_the_fill_is_found_when_a_tenth_of_the_answers_are_missing(shared, name):
    puzzle, words, published = with_decoys(shared, name, missing_share=0.1)
    grid = "".join(solve(puzzle, words).grid)
    letters = [(found, right) for found, right in zip(grid, published, strict=True) if right != "#"]
    assert sum(found == right for found, right in letters) > 0.9 * len(letters)


def test_a_full_grid_that_contradicts_the_dictionary_is_not_unique():
    board = "R,0,0,2,top\nR,0,1,2,bottom\nD,0,0,2,side\n"
    words = {"top": "ål", "bottom": "ny"}
    assert solve(board, words).status == solver_pb2.SOLVE_STATUS_UNIQUE
    result = solve(board, words | {"side": "øy"})
    assert result.status == solver_pb2.SOLVE_STATUS_UNFINISHED
    assert result.warnings[0].startswith("no word for 'side' fits ån")
