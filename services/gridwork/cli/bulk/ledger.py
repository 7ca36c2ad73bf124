"""What a run knows about its files. It is kept on disk, so that memory does not grow with them."""

import hashlib
import os
import threading
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

_PAGE = 500
_SCHEMA = """
PRAGMA cache_size = -256;
PRAGMA journal_mode = OFF;
PRAGMA temp_store = FILE;
CREATE TABLE found (root, path BLOB, member, name BLOB, real BLOB, size, modified, fault,
                    PRIMARY KEY (root, name, member)) WITHOUT ROWID;
CREATE TABLE inputs (id INTEGER PRIMARY KEY, path, member, name, size, modified, fault, done);
CREATE TABLE taken (path BLOB PRIMARY KEY, input) WITHOUT ROWID;
CREATE TABLE fingerprints (fingerprint PRIMARY KEY, input) WITHOUT ROWID;
"""
# The owner of a path that is an input.
AN_INPUT = 0


class Found(NamedTuple):
    """An input, as the search for them finds it."""

    path: str
    # Its position in the zip at `path`, or -1.
    member: int
    # Its path below the output folder, less the new extension.
    name: str
    # The file, with links followed.
    real: str
    size: int
    # A time, or a zip member's checksum.
    modified: int
    # Why it cannot be read, as `REASON: cause`.
    fault: str = ""


class Input(NamedTuple):
    id: int
    path: str
    member: int
    name: str
    fault: str


class Ledger:
    def __init__(self, roots: Iterable[Iterable[Found]]) -> None:
        """Inputs are numbered in the order of their roots, and then of their names."""
        import sqlite3  # Not at the top: converting one file loads no SQL code.

        # An empty name is a temporary file that SQLite removes.
        self._database = sqlite3.connect("", check_same_thread=False)
        self._lock = threading.Lock()
        self._database.executescript(_SCHEMA)
        encode = os.fsencode
        self._database.executemany(
            "INSERT OR IGNORE INTO found VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                (root, encode(f.path), f.member, encode(f.name), encode(f.real), *f[4:])
                for root, found in enumerate(roots)
                for f in found
            ),
        )
        self._database.executescript(f"""
            INSERT INTO inputs SELECT NULL, path, member, name, size, modified, fault, 0
                FROM found ORDER BY root, name, member;
            INSERT OR IGNORE INTO taken SELECT real, {AN_INPUT} FROM found;
        """)
        self.count: int = self._rows("SELECT count(*) FROM inputs")[0][0]

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._database.execute(statement, values).fetchall()

    def _select(self, condition: str, *values: object) -> list[Input]:
        rows = self._rows(
            f"SELECT id, path, member, name, fault FROM inputs WHERE {condition}", *values
        )
        return [
            Input(n, os.fsdecode(path), m, os.fsdecode(name), f) for n, path, m, name, f in rows
        ]

    def digest(self, options: bytes) -> str:
        """It changes when any input's path, size or time does."""
        digest = hashlib.sha256(options)
        for row in self._database.execute("SELECT real, member, name, size, modified FROM found"):
            digest.update(repr(row).encode())
        return digest.hexdigest()[:40]

    def pending(self) -> Iterator[Input]:
        last = 0
        while page := self._select(f"id > ? AND NOT done ORDER BY id LIMIT {_PAGE}", last):
            yield from page
            last = page[-1].id

    def input(self, number: int) -> Input:
        return self._select("id = ?", number)[0]

    def if_pending(self, number: int) -> Input | None:
        return next(iter(self._select("id = ? AND NOT done", number)), None)

    def finish(self, number: int) -> None:
        self._rows("UPDATE inputs SET done = 1 WHERE id = ?", number)

    def _first(self, table: str, key: object, number: int) -> int:
        statement = f"""INSERT INTO {table} VALUES (?, ?)
            ON CONFLICT DO UPDATE SET input = input RETURNING input"""
        owner: int = self._rows(statement, key, number)[0][0]
        return owner

    def claim(self, real_path: str, number: int) -> int:
        """Returns the path's owner: this input, an earlier one, or AN_INPUT."""
        return self._first("taken", os.fsencode(real_path), number)

    def first_with(self, fingerprint: str, number: int) -> int:
        return self._first("fingerprints", fingerprint, number)

    def close(self) -> None:
        self._database.close()
