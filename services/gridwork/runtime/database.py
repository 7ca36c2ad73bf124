"""A service's tables, in PostgreSQL or in its own SQLite file, migrated when they are opened."""

import sqlite3
import time
import zlib
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from gridwork.errors import FailedPreconditionError, InvalidInputError, UnavailableError
from gridwork.runtime import disk
from gridwork.runtime.prepared import driver_of

_SQLITE_WAIT_SECONDS = 60
# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_FEWEST_COPIED_ROWS = 2
_PAGES_FREED_AT_ONCE = 256
_POSTGRES_DISK_FULL = "53100"
_POSTGRES_BALLAST_BYTES = 500_000
_OUTAGES = (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError)
# Either end gives up on a peer that has been silent for 10 s. Keep-alives cover an idle
# connection, and the user timeout one with data in flight.
_TCP = {"keepalives_idle": 4, "keepalives_interval": 2, "keepalives_count": 3}
_TCP_USER_TIMEOUT_MS = 10_000
_SERVER_SETTINGS = {
    **{f"tcp_{name}": value for name, value in _TCP.items()},
    "tcp_user_timeout": _TCP_USER_TIMEOUT_MS,
    # For a process that is frozen, and whose kernel still answers.
    "idle_in_transaction_session_timeout": 30_000,
}


class Database:
    """Blocking transactions: call them through `asyncio.to_thread` on a server."""

    def __init__(self, service: str, home: Path, url: str = "") -> None:
        self.service = service
        self.engine = _postgres_engine(url) if url else _sqlite_engine(home / f"{service}.sqlite3")
        self.is_sqlite = not url
        self._home = home

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection on which each statement sees the latest commits."""
        with self._connection() as connection:
            yield connection

    @contextmanager
    def write(self, lock: str = "", *further: str, durable: bool = True) -> Iterator[sa.Connection]:
        """A transaction. Those that name the same lock run one at a time, across all servers.

        One that is not `durable` does not wait for the disk, and a power cut may undo it.
        """
        with self._connection() as connection:
            connection.begin()  # It sends nothing, but Alembic would otherwise commit by itself.
            with driver_of(connection) as driver:
                if self.is_sqlite:
                    driver.execute(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
                    # SQLite cannot wait for a lock that it takes halfway through a transaction.
                    driver.execute("BEGIN IMMEDIATE")
                else:
                    relaxed = [] if durable else ["SET LOCAL synchronous_commit = off"]
                    taken = [self._locking(name) for name in (lock, *further) if name]
                    driver.execute("; ".join(["BEGIN", *relaxed, *taken]), prepare=False)
            yield connection
            with driver_of(connection) as driver:
                driver.execute("COMMIT")

    def lock(self, connection: sa.Connection, name: str) -> None:
        """Holds a further lock until the transaction ends. Take locks in one fixed order."""
        if not self.is_sqlite:
            connection.exec_driver_sql(self._locking(name))

    def ping(self) -> None:
        with self.read() as connection:
            connection.exec_driver_sql("SELECT 1")

    def notify(self, channel: str, notice: str) -> None:
        """Tells every server that listens. PostgreSQL only."""
        with self.read() as connection, driver_of(connection) as driver:
            driver.execute("SELECT pg_notify(%s, %s)", (channel, notice))

    async def listen(self, channel: str) -> AsyncIterator[str]:
        """The notices that are sent from now on. PostgreSQL only."""
        import psycopg

        url = self.engine.url.set(drivername="postgresql").render_as_string(hide_password=False)
        try:
            async with await psycopg.AsyncConnection.connect(url, autocommit=True) as connection:
                await connection.execute(f"LISTEN {channel}")
                async for notice in connection.notifies():
                    yield notice.payload
        except psycopg.OperationalError as error:
            raise _unavailable() from error

    def insert(self, table: Any) -> postgresql.Insert | sqlite.Insert:
        """An INSERT that has `on_conflict_do_nothing` and `on_conflict_do_update`."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def insert_rows(
        self, connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]
    ) -> None:
        """Inserts rows that all have the same keys, the fastest way that the database has."""
        if self.is_sqlite or len(rows) < _FEWEST_COPIED_ROWS:
            if rows:
                connection.execute(sa.insert(table), rows)
            return
        columns = list(rows[0])
        quoted = ", ".join(f'"{column}"' for column in columns)
        statement = f'COPY "{table.name}" ({quoted}) FROM STDIN (FORMAT BINARY)'
        with driver_of(connection) as driver, driver.cursor().copy(statement) as copy:
            copy.set_types([_postgres_type(table.c[column]) for column in columns])
            for row in rows:
                copy.write_row([row[column] for column in columns])

    @contextmanager
    def room_to_undo(self, size: int) -> Iterator[None]:
        """Keeps disk space back during a large write, since deleting rows needs some too."""
        if self.is_sqlite:
            with disk.reserved(self._home, size):
                yield
            return
        with self.read() as connection:
            # VACUUM needs a few pages. A user who may make no temporary table does without.
            rows = f"SELECT generate_series(1, {min(size, _POSTGRES_BALLAST_BYTES) // 32})"
            with suppress(sa.exc.ProgrammingError):
                connection.exec_driver_sql(f"CREATE TEMPORARY TABLE ballast AS {rows}")
            try:
                yield
            finally:
                connection.exec_driver_sql("DROP TABLE IF EXISTS pg_temp.ballast")

    def empty_log(self) -> None:
        """Frees the space that SQLite's log of recent changes takes."""
        if not self.is_sqlite:
            return
        deadline = time.monotonic() + _SQLITE_WAIT_SECONDS
        with self.read() as connection:
            # It says "busy" without waiting if another process, even a killed one, is doing this.
            while (
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar_one()
                and time.monotonic() < deadline
            ):
                time.sleep(0.01)

    def shrink(self, table: sa.Table) -> None:
        """Gives the space of deleted rows back to the disk."""
        with self.read() as connection:
            if not self.is_sqlite:
                connection.exec_driver_sql(f'VACUUM "{table.name}"')
                return

            def pragma(name: str) -> int:
                return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

            if not pragma("auto_vacuum") and 2 * pragma("freelist_count") > pragma("page_count"):
                # A file of release 1.0.0 can shrink in steps only once it has been rewritten.
                connection.exec_driver_sql("PRAGMA auto_vacuum=INCREMENTAL")
                connection.exec_driver_sql("VACUUM")
            while pragma("auto_vacuum") and pragma("freelist_count"):
                # Unlike `execute`, this runs the pragma past its first page.
                with driver_of(connection) as driver:
                    driver.executescript(f"PRAGMA incremental_vacuum({_PAGES_FREED_AT_ONCE})")
                connection.exec_driver_sql("PRAGMA wal_checkpoint")
        self.empty_log()

    def close(self) -> None:
        self.engine.dispose()

    def _locking(self, name: str) -> str:
        # The part before a colon is the kind of lock: a clash of hashes stays within a kind.
        kind = f"{self.service}:{name.partition(':')[0]}"
        first, second = (zlib.crc32(text.encode()) >> 1 for text in (kind, name))
        return f"SELECT pg_advisory_xact_lock({first}, {second})"

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
            cause = getattr(error, "orig", error)
            if self._is_for_lack_of_space(cause):
                raise disk.full() from cause
            is_outage = isinstance(error, _OUTAGES) or getattr(
                error, "connection_invalidated", False
            )
            if not is_outage:
                raise
            raise _unavailable() from cause

    def _is_for_lack_of_space(self, error: BaseException) -> bool:
        if not self.is_sqlite:
            return getattr(error, "sqlstate", "") == _POSTGRES_DISK_FULL
        # SQLite has other names for it when it cannot make or grow a file beside the database.
        name = getattr(error, "sqlite_errorname", "")
        is_of_files = name.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN"))
        return name == "SQLITE_FULL" or (is_of_files and disk.is_full(self._home))


def _unavailable() -> UnavailableError:
    # The cause names hosts and users, so it goes to the logs and not to the caller.
    return UnavailableError(
        "the database is not available", reason="DATABASE_UNAVAILABLE", retry_after=1
    )


def open_database(service: str, migrations: Path, home: Path, url: str = "") -> Database:
    """Opens a service's tables, and applies the `NNNN_name.py` migrations that they lack."""
    database = Database(service, home, url)
    known = sorted(path.name[:4] for path in migrations.glob("[0-9][0-9][0-9][0-9]_*.py"))
    version_table = f"{service}_schema_version"
    try:
        with database.read() as connection:
            current = _revision(connection, version_table)
        if current is not None and current not in known:
            raise FailedPreconditionError(
                f"a newer Gridwork has upgraded the {service} tables (to revision {current}); "
                "upgrade this one too"
            )
        if current != known[-1]:
            with database.write("migration") as connection:
                _upgrade(connection, migrations, version_table)
    except BaseException as error:
        database.close()
        if isinstance(error, sa.exc.DatabaseError):
            raise FailedPreconditionError(
                f"cannot open the {service} tables: {error.orig}"
            ) from None
        raise
    return database


def _revision(connection: sa.Connection, version_table: str) -> str | None:
    if not sa.inspect(connection).has_table(version_table):
        return None
    return connection.scalar(sa.select(sa.table(version_table, sa.column("version_num"))))


def _upgrade(connection: sa.Connection, migrations: Path, version_table: str) -> None:
    # Alembic takes longer to import than a lookup takes to run.
    from alembic.operations import Operations
    from alembic.runtime.migration import MigrationContext
    from alembic.script import ScriptDirectory

    scripts = ScriptDirectory(migrations, version_locations=[migrations])
    context = MigrationContext.configure(
        connection,
        opts={
            "version_table": version_table,
            "script": scripts,
            "fn": lambda current, _: scripts._upgrade_revs("head", current),
        },
    )
    with Operations.context(context):
        context.run_migrations()


@cache
def _postgres_type(column: sa.Column[Any]) -> str:
    return column.type.compile(postgresql.dialect()).lower()  # type: ignore[no-untyped-call]


def _postgres_engine(url: str) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        parsed = None
    if parsed is None or parsed.get_backend_name() not in ("postgres", "postgresql"):
        raise InvalidInputError(
            "expected postgresql://USER:PASSWORD@HOST:PORT/DATABASE; leave it unset for SQLite",
            place="GRIDWORK_DATABASE_URL",
        )
    timeouts = {"connect_timeout": 5, "tcp_user_timeout": _TCP_USER_TIMEOUT_MS, **_TCP}
    patience = {name: str(value) for name, value in timeouts.items()}
    engine = sa.create_engine(
        parsed.set(drivername="postgresql+psycopg", query={**patience, **parsed.query}),
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=5,
        max_overflow=5,
    )
    sa.event.listen(engine, "connect", _prepare_postgres)
    return engine


def _prepare_postgres(connection: Any, _record: object) -> None:
    # The server must give up on us too, or a node that vanishes keeps its locks for two hours.
    connection.execute("; ".join(f"SET {k} = {v}" for k, v in _SERVER_SETTINGS.items()))
    connection.commit()


def _sqlite_engine(path: Path) -> sa.Engine:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise FailedPreconditionError(
            f"this Python has SQLite {sqlite3.sqlite_version}, and Gridwork needs 3.35 or later: "
            "use a newer Python, or set GRIDWORK_DATABASE_URL"
        )
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise InvalidInputError(
            f"cannot make the data folder: {error.strerror}", place=str(path.parent)
        ) from None
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        connect_args={"timeout": _SQLITE_WAIT_SECONDS},
    )
    sa.event.listen(engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Switching a new file to WAL does not wait for another process that is doing the same.
    for tries_left in reversed(range(100)):
        try:
            if not connection.execute("PRAGMA page_count").fetchone()[0]:
                connection.execute("PRAGMA auto_vacuum=INCREMENTAL")
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if not tries_left or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.05)
    connection.execute("PRAGMA foreign_keys=ON")
