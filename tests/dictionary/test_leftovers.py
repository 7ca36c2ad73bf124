import asyncio
import sqlite3
import threading
import time

import pytest
import sqlalchemy as sa

from gridwork.dictionary import importing
from gridwork.dictionary.service import DictionaryServicer
from gridwork.dictionary.store import Store
from gridwork.dictionary.tables import WORDS
from gridwork.errors import UnavailableError
from gridwork.runtime.service import Host
from gridwork.runtime.settings import Settings
from tests.dictionary.calls import import_request
from tests.support.waiting import eventually


def test_the_words_of_a_killed_import_go_after_an_hour(tmp_path, database_url, monkeypatch):
    def stored():
        importing.clear_leftovers(store)
        with store.database.read() as connection:
            return sorted(connection.scalars(sa.select(WORDS.c.letters)))

    monkeypatch.setattr(importing, "_ROWS_DELETED_AT_ONCE", 2)
    store = Store(tmp_path, database_url)
    importing.import_words(store, "a", import_request("cow\nzebra\n"))
    importing.stage(store, "a", import_request("ox\ncat\ndog\nemu\nhorse\n"), lambda _: None)
    assert len(stored()) == 7
    later = time.time() + 3601
    monkeypatch.setattr(time, "time", lambda: later)
    assert stored() == ["cow", "zebra"]
    store.database.close()


def staged_loads(store):
    loads, words = [], "\n".join(f"word{number}" for number in range(20_000))
    importing.stage(store, "a", import_request(words), lambda _: None, loads.append)
    return loads


def bytes_in(home):
    return sum(path.stat().st_size for path in home.glob("dictionary.*"))


def test_an_import_that_was_killed_as_it_cleaned_up_gives_its_space_back(tmp_path, monkeypatch):
    store = Store(tmp_path, "")
    loads = staged_loads(store)
    with monkeypatch.context() as killed:
        killed.setattr(store.database, "shrink", lambda _: None)
        importing.discard(store, loads)
    taken = bytes_in(tmp_path)
    importing.discard(store, loads)
    assert bytes_in(tmp_path) < taken / 5
    store.database.close()


async def test_a_cancelled_import_is_discarded_once_the_disk_has_room(tmp_path, monkeypatch):
    def discard(store, loads):
        if refusals:
            raise refusals.pop()
        usual(store, loads)
        host.loop.call_soon_threadsafe(discarded.set)

    host, discarded = Host(Settings(home=tmp_path), None, None, asyncio.Event()), asyncio.Event()
    servicer, store = DictionaryServicer(host), Store(tmp_path, "")
    usual, refusals = importing.discard, [UnavailableError("the disk is full")] * 2
    monkeypatch.setattr(importing, "discard", discard)
    with pytest.raises(asyncio.CancelledError), servicer._loads_of_an_import() as loads:
        loads += staged_loads(store)
        taken = bytes_in(tmp_path)
        raise asyncio.CancelledError
    finishing = asyncio.create_task(servicer.finish_discarding())
    await asyncio.wait_for(discarded.wait(), 60)
    finishing.cancel()
    assert bytes_in(tmp_path) < taken / 5
    store.database.close()


def test_the_log_is_emptied_though_another_checkpoint_is_under_way(tmp_path):
    def connect():
        return sqlite3.connect(tmp_path / "dictionary.sqlite3", 60, check_same_thread=False)

    def checkpoint_unless_locked():
        while other.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            pass

    store = Store(tmp_path, "")
    staged_loads(store)
    reader, other, probe = connect(), connect(), connect()
    reader.execute("BEGIN").execute("SELECT count(*) FROM sqlite_master")
    # It waits for the reader, and holds the checkpoint's lock meanwhile.
    holder = threading.Thread(target=checkpoint_unless_locked)
    holder.start()
    eventually(lambda: probe.execute("PRAGMA wal_checkpoint").fetchone()[0])
    threading.Timer(0.2, reader.close).start()
    store.database.empty_log()
    assert (tmp_path / "dictionary.sqlite3-wal").stat().st_size == 0
    holder.join()
    for each in (other, probe, store.database):
        each.close()
