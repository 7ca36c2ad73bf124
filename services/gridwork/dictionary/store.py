"""The dictionaries' database, and what every change to a dictionary's words must do."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Any

import regex
import sqlalchemy as sa

from gridwork.dictionary.tables import DICTIONARIES, LOADS, SHELVES, TERMS, WORDS
from gridwork.errors import InvalidInputError, ResourceExhaustedError
from gridwork.formats.word_lists import Listing
from gridwork.limits import MAX_WORD_LETTERS
from gridwork.puzzle.letters import fold_keyword, fold_word, split_letters
from gridwork.puzzle.text import composed
from gridwork.runtime.clock import new_id
from gridwork.runtime.database import Database, open_database

MIGRATIONS = Path(__file__).parent / "migrations"
DEFAULT = "default"
# PostgreSQL cannot index a much longer one.
MAX_KEYWORD_BYTES = 2000
_MAX_TITLE = 200
_TERM = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}]|[\p{L}\p{M}\p{N}]{1,100}")

# The words that can be seen, with their sources.
PUBLISHED_WORDS = (
    sa.select(WORDS, LOADS.c.source, LOADS.c.curated)
    .join(LOADS, LOADS.c.id == WORDS.c.load_id)
    .where(LOADS.c.published)
)


@dataclass(frozen=True)
class Store:
    """Where the database is. It can be sent to another process, which opens it again."""

    home: Path
    url: str = ""
    # The limit of the app that it is used for; 0 for none.
    most_words: int = field(default=0, compare=False)

    @property
    def database(self) -> Database:
        return _opened(self)

    @contextmanager
    def changing(self, dictionary: str) -> Iterator[sa.Connection]:
        with self.database.write(f"dictionary:{dictionary}") as connection:
            yield connection

    def check_room(self, connection: sa.Connection, app: str) -> None:
        """Call it last in a transaction that adds words, which it undoes if they are too many."""
        if self.most_words:
            self.database.lock(connection, f"room:{app}")
            ids = connection.scalars(sa.select(DICTIONARIES.c.id).filter_by(app=app)).all()
            own = WORDS.c.dictionary.in_([f"{app}/{each}" for each in (*ids, DEFAULT)])
            counted = PUBLISHED_WORDS.with_only_columns(sa.func.count()).where(own)
            self.check_count(connection.execute(counted).scalar_one())

    def check_count(self, word_count: int) -> None:
        if 0 < self.most_words < word_count:
            raise ResourceExhaustedError(
                f"this app's limit is {self.most_words:,} stored words, so none was added",
                reason="TOO_MANY_WORDS",
            )

    def insert_words(
        self, connection: sa.Connection, rows: Sequence[dict[str, Any]], *, curated: bool = True
    ) -> None:
        self.database.insert_rows(connection, WORDS, rows)
        self.database.insert_rows(connection, TERMS, term_rows(rows) if curated else ())

    def outdate_shelves(
        self, connection: sa.Connection, dictionary: str, lengths: Iterable[int]
    ) -> None:
        """Has every replica build these lengths' index again, when it next needs it."""
        fresh = {"version": new_id(), "data": None}
        upsert = self.database.insert(SHELVES).on_conflict_do_update(
            index_elements=["dictionary", "length"], set_=fresh
        )
        for length in sorted(lengths):
            connection.execute(upsert, {"dictionary": dictionary, "length": length, **fresh})


@cache
def _opened(store: Store) -> Database:
    return open_database("dictionary", MIGRATIONS, store.home, store.url)


def new_load(
    connection: sa.Connection,
    dictionary: str,
    source: str,
    *,
    curated: bool = True,
    digest: str = "",
    published: bool = True,
) -> int:
    row = {"dictionary": dictionary, "source": source, "curated": curated, "digest": digest}
    row |= {"published": published, "touched_at": time.time()}
    load_id: int = connection.execute(sa.insert(LOADS).returning(LOADS.c.id), row).scalar_one()
    return load_id


def terms_in(keyword: str) -> list[str]:
    """The different words of a folded keyword. `cat's` has `cat`, and `s`."""
    return list(dict.fromkeys(_TERM.findall(keyword)))


def term_rows(words: Iterable[Mapping[Any, Any]]) -> list[dict[str, Any]]:
    """In the order of their index, which takes them faster so."""
    rows: list[dict[str, Any]] = []
    for word in words:
        if word["keyword"]:
            shared = {name: word[name] for name in ("dictionary", "load_id", "position", "letters")}
            rows += [{"term": term, **shared} for term in terms_in(word["keyword"])]
    return sorted(rows, key=itemgetter("term"))


def _short(text: str) -> str | None:
    return " ".join(text.replace("\0", "").split())[:_MAX_TITLE] if text else None


def word_row(listing: Listing, dictionary: str, load_id: int, position: int) -> dict[str, Any]:
    """Raises InvalidInputError for what cannot be a word."""
    text = listing.word if listing.word.isalnum() else " ".join(listing.word.split())
    letters = fold_word(text)
    length = len(split_letters(letters))
    keyword_text = listing.keyword and composed(" ".join(listing.keyword.split()))
    keyword = keyword_text and fold_keyword(keyword_text)
    if not length:
        problem = f"{text[:40]!r} has no letters" if text else "there is no answer"
        problem = listing.reason or problem
    elif length > MAX_WORD_LETTERS or len(text) > 10 * MAX_WORD_LETTERS:
        problem = f"the word has more than {MAX_WORD_LETTERS} letters"
    elif len(keyword.encode()) > MAX_KEYWORD_BYTES:
        problem = f"the keyword has more than {MAX_KEYWORD_BYTES} bytes"
    elif "\0" in text or "\0" in keyword:
        problem = "it has a NUL character"
    else:
        return {
            "dictionary": dictionary,
            "length": length,
            "keyword": keyword,
            "load_id": load_id,
            "position": position,
            "letters": letters,
            "keyword_text": None if keyword_text == keyword else keyword_text,
            "text": None if text == letters else composed(text),
            "score": listing.score,
            "title": _short(listing.title),
            "date": _short(listing.date),
        }
    raise InvalidInputError(problem, place=listing.place)
