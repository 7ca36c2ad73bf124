"""Imports: words are staged unseen, and then published in one short transaction."""

import contextlib
import hashlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import Any

import sqlalchemy as sa

from gridwork.dictionary.catalogue import Dictionary, checked_language, register, writable
from gridwork.dictionary.sources.files import read_words
from gridwork.dictionary.store import DEFAULT, Store, new_load, word_row
from gridwork.dictionary.tables import IMPORTS, LOADS, TERMS, WORDS
from gridwork.errors import (
    AbortedError,
    InvalidInputError,
    ResourceExhaustedError,
    UnavailableError,
)
from gridwork.formats.reading import NOT_A_PUZZLE, place_in
from gridwork.limits import MIB
from gridwork.puzzle.clues import is_cross_reference
from gridwork.runtime import disk
from gridwork.v1 import dictionary_pb2 as pb
from gridwork.v1.puzzle_pb2 import Document
from gridwork.v1.tasks_pb2 import TaskProgress

_ROWS_AT_ONCE = 20_000
_MAX_WARNINGS = 100
# Enough to save SQLite's log into its file, and then to delete the words in steps.
_ROOM_TO_UNDO = 8 * MIB
_ROWS_DELETED_AT_ONCE = 5000
# A load that no import has touched for this long belongs to one that was killed.
_ABANDONED_SECONDS = 3600
_REMEMBER_JOBS_SECONDS = 90 * 24 * 3600

Report = Callable[[TaskProgress], None]


@dataclass(frozen=True)
class Load:
    """Staged words, which whoever stops an import must `discard`."""

    dictionary: str
    id: int


@dataclass
class Staged:
    dictionary: Dictionary
    # The id of each file's load, by the digest of its content.
    loads: dict[str, int] = field(default_factory=dict)
    lengths: set[int] = field(default_factory=set)
    outcome: pb.ImportWordsResponse = field(default_factory=pb.ImportWordsResponse)

    def skip(self, warning: str) -> None:
        self.outcome.skipped_count += 1
        if len(self.outcome.warnings) < _MAX_WARNINGS:
            self.outcome.warnings.append(warning)


def import_words(
    store: Store, app: str, request: pb.ImportWordsRequest, report: Report = lambda _: None
) -> pb.ImportWordsResponse:
    return publish(store, stage(store, app, request, report))


def import_telling_loads(
    store: Store, app: str, request: pb.ImportWordsRequest, report: Callable[[Load], None]
) -> pb.ImportWordsResponse:
    """For a process that may be killed."""
    return publish(store, stage(store, app, request, lambda _: None, report))


def stage_telling_loads(
    store: Store,
    app: str,
    request: pb.ImportWordsRequest,
    report: Callable[[TaskProgress | Load], None],
) -> Staged:
    """For a process that may be killed."""
    return stage(store, app, request, report, report)


def stage(
    store: Store,
    app: str,
    request: pb.ImportWordsRequest,
    report: Report,
    on_load: Callable[[Load], None] = lambda _: None,
) -> Staged:
    language = checked_language(request.language, "language")
    staged = Staged(writable(app, request.dictionary)._replace(language=language))
    if not request.documents:
        raise InvalidInputError("give at least one file", place="documents")
    try:
        with store.database.room_to_undo(min(_ROOM_TO_UNDO, 50 * request.ByteSize())):
            _stage_files(store, staged, request.documents, report, on_load)
    except BaseException as error:
        # What cannot be deleted now is left to `clear_leftovers`.
        with contextlib.suppress(UnavailableError):
            discard(store, [Load(staged.dictionary.key, each) for each in staged.loads.values()])
        if isinstance(error, UnavailableError) and error.reason == disk.DISK_FULL:
            # Trying again would only fill the disk again.
            raise ResourceExhaustedError(
                f"{error.message}, so no word was imported", reason=disk.DISK_FULL
            ) from None
        raise
    return staged


def _stage_files(
    store: Store,
    staged: Staged,
    documents: Sequence[Document],
    report: Report,
    on_load: Callable[[Load], None],
) -> None:
    for number, document in enumerate(documents):
        name = document.filename or f"documents[{number}]"

        def report_share(share: float, number: int = number, name: str = name) -> None:
            fraction = (number + share) / len(documents)
            message = f"{name}: {staged.outcome.imported_count:,} words so far"
            report(TaskProgress(fraction=fraction, message=message))

        try:
            _stage_file(store, staged, document, name, report_share, on_load)
        except InvalidInputError as error:
            error.place = place_in(name, error.place)
            # A folder of crosswords may hold other files too.
            is_stray = error.reason == NOT_A_PUZZLE and document.format == "crossword"
            if not is_stray or len(documents) == 1:
                raise
            staged.skip(str(error))
    if not staged.outcome.imported_count and staged.outcome.skipped_count:
        raise InvalidInputError(f"there is no word to import ({staged.outcome.warnings[0]})")


def _stage_file(
    store: Store,
    staged: Staged,
    document: Document,
    name: str,
    report: Callable[[float], None],
    on_load: Callable[[Load], None],
) -> None:
    content, key = document.content, staged.dictionary.key
    digest = hashlib.sha256(content + document.format.encode()).hexdigest()
    if digest in staged.loads:
        return
    listings, curated, warning = read_words(document)
    if warning and len(staged.outcome.warnings) < _MAX_WARNINGS:
        staged.outcome.warnings.append(f"{name}: {warning}")
    source = PurePath(name).name.replace("\0", "")[:200]
    with store.database.write(durable=False) as connection:
        load_id = new_load(connection, key, source, curated=curated, digest=digest, published=False)
    staged.loads[digest] = load_id
    on_load(Load(key, load_id))
    line_count = content.count(b"\n") + 1
    rows: list[dict[str, Any]] = []
    for position, listing in enumerate(listings):
        if listing.keyword and is_cross_reference(listing.keyword):
            listing = listing._replace(keyword="")
        try:
            rows.append(word_row(listing, key, load_id, position))
        except InvalidInputError as error:
            staged.skip(f"{place_in(name, error.place)}: {error.message}")
        if len(rows) == _ROWS_AT_ONCE:
            _store_rows(store, staged, rows, curated=curated)
            # Only a list or a table can say how far through its file it is.
            report(min(1, int(listing.place) / line_count) if listing.place.isdigit() else 0)
    _store_rows(store, staged, rows, curated=curated)
    report(1)


def _store_rows(store: Store, staged: Staged, rows: list[dict[str, Any]], *, curated: bool) -> None:
    store.check_count(staged.outcome.imported_count + len(rows))
    with store.database.write(durable=False) as connection:
        store.insert_words(connection, rows, curated=curated)
        if rows:
            touch = sa.update(LOADS).filter_by(id=rows[0]["load_id"])
            connection.execute(touch.values(touched_at=time.time()))
    staged.lengths.update(row["length"] for row in rows)
    staged.outcome.imported_count += len(rows)
    rows.clear()


def publish(store: Store, staged: Staged, job_id: str = "") -> pb.ImportWordsResponse:
    """A job's words are published once, however many attempts reach this."""
    try:
        return _publish(store, staged, job_id)
    except ResourceExhaustedError:
        discard(store, [Load(staged.dictionary.key, each) for each in staged.loads.values()])
        raise


def _publish(store: Store, staged: Staged, job_id: str) -> pb.ImportWordsResponse:
    dictionary, now = staged.dictionary, time.time()
    of_dictionary = sa.update(LOADS).filter_by(dictionary=dictionary.key)
    with store.changing(dictionary.key) as connection:
        if job_id:
            note = store.database.insert(IMPORTS).on_conflict_do_nothing()
            row = {"job_id": job_id, "app": dictionary.app, "published_at": now}
            if not connection.execute(note.returning(IMPORTS.c.job_id), row).all():
                return staged.outcome
        for digest, load_id in staged.loads.items():
            earlier = of_dictionary.filter_by(digest=digest, published=True)
            connection.execute(earlier.values(published=False, touched_at=0))
            this = of_dictionary.filter_by(id=load_id).where(LOADS.c.touched_at > 0)
            this = this.values(published=True)
            if not connection.execute(this).rowcount:
                raise AbortedError(f"{dictionary.name} was deleted during the import")
        if dictionary.id != DEFAULT or dictionary.language:
            register(store, connection, dictionary)
        store.outdate_shelves(connection, dictionary.key, staged.lengths)
        store.check_room(connection, dictionary.app)
    return staged.outcome


def clear_leftovers(store: Store) -> None:
    """Deletes the words of imports that were killed, or replaced by the same file."""
    now = time.time()
    abandoned = sa.select(LOADS).where(
        ~LOADS.c.published, LOADS.c.touched_at < now - _ABANDONED_SECONDS
    )
    with store.database.read() as connection:
        loads = [Load(row.dictionary, row.id) for row in connection.execute(abandoned)]
    discard(store, loads)
    with store.database.write() as connection:
        old_jobs = IMPORTS.c.published_at < now - _REMEMBER_JOBS_SECONDS
        connection.execute(sa.delete(IMPORTS).where(old_jobs))


def discard(store: Store, loads: Sequence[Load]) -> None:
    """Deletes those that are not published, in steps that fit on a disk that is nearly full."""
    deleted = 0
    for dictionary in {load.dictionary for load in loads}:
        load_ids = [load.id for load in loads if load.dictionary == dictionary]
        for start in range(0, len(load_ids), _ROWS_AT_ONCE):
            deleted += _discard(store, dictionary, load_ids[start : start + _ROWS_AT_ONCE])
    # A process that was killed may have deleted the rows already. PostgreSQL vacuums by itself.
    if deleted >= _ROWS_DELETED_AT_ONCE or (loads and store.database.is_sqlite):
        store.database.shrink(WORDS)
        store.database.shrink(TERMS)


def _discard(store: Store, dictionary: str, load_ids: Sequence[int]) -> int:
    unpublished = (LOADS.c.id.in_(load_ids), ~LOADS.c.published, LOADS.c.dictionary == dictionary)
    store.database.empty_log()
    with store.changing(dictionary) as connection:
        # From here on they cannot be published, and if this stops, `clear_leftovers` goes on.
        doom = sa.update(LOADS).where(*unpublished).values(touched_at=0)
        doomed = connection.scalars(doom.returning(LOADS.c.id)).all()
    if not doomed:
        return 0
    # An id can be given out again once its load is gone, so each step looks for the mark.
    marked = (*unpublished, LOADS.c.touched_at == 0)
    deleted = sum(_delete_rows(store, table, dictionary, marked) for table in (TERMS, WORDS))
    with store.changing(dictionary) as connection:
        connection.execute(sa.delete(LOADS).where(*marked))
    return deleted


def _delete_rows(
    store: Store, table: sa.Table, dictionary: str, marked: Sequence[sa.ColumnElement[bool]]
) -> int:
    doomed = (
        table.c.dictionary == dictionary,
        table.c.load_id.in_(sa.select(LOADS.c.id).where(*marked)),
    )
    columns = list(table.primary_key)[1:]
    key = sa.tuple_(*columns)
    rest: list[sa.ColumnElement[bool]] = []
    deleted = 0
    while True:
        with store.changing(dictionary) as connection:
            last = None
            if store.database.is_sqlite:  # PostgreSQL deletes in place.
                keys = sa.select(*columns).where(*doomed, *rest).order_by(*columns)
                last = connection.execute(keys.offset(_ROWS_DELETED_AT_ONCE).limit(1)).first()
            up_to_last = [] if last is None else [key <= tuple(last)]
            deleted += connection.execute(
                sa.delete(table).where(*doomed, *rest, *up_to_last)
            ).rowcount
        store.database.empty_log()
        if last is None:
            return deleted
        rest = [key > tuple(last)]
