"""A service's tables, in PostgreSQL or in its own SQLite file, migrated when they are opened."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from gridwork.errors import FailedPreconditionError, InvalidInputError, UnavailableError

_SQLITE_WAIT_SECONDS = 60
_FEWEST_COPIED_ROWS = 8


class Database:
    """Blocking transactions: call them through `asyncio.to_thread` on a server."""

    def __init__(self, service: str, home: Path, url: str = "") -> None:
        self.service = service
        self.engine = _postgres_engine(url) if url else _sqlite_engine(home / f"{service}.sqlite3")
        self.is_sqlite = not url

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection on which each statement sees the latest commits."""
        with self._connection() as connection:
            yield connection

    @contextmanager
    def write(self, lock: str = "", *, durable: bool = True) -> Iterator[sa.Connection]:
        """A transaction. Those that name the same lock run one at a time, across all servers.

        One that is not `durable` does not wait for the disk, and a power cut may undo it.
        """
        with self._connection() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql(f"PRAGMA synchronous={'FULL' if durable else 'NORMAL'}")
                # SQLite cannot wait for a lock that it takes halfway through a transaction.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                relaxed = "" if durable else "; SET LOCAL synchronous_commit = off"
                connection.exec_driver_sql(f"BEGIN{relaxed}")
            if lock:
                self.lock(connection, lock)
            yield connection
            connection.exec_driver_sql("COMMIT")

    def lock(self, connection: sa.Connection, name: str) -> None:
        """Holds a further lock until the transaction ends. Take locks in one fixed order."""
        if not self.is_sqlite:
            # The part before a colon is the kind of lock: a clash of hashes stays within a kind.
            kind = f"{self.service}:{name.partition(':')[0]}"
            first, second = (zlib.crc32(text.encode()) >> 1 for text in (kind, name))
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({first}, {second})")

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
        import psycopg

        columns = list(rows[0])
        quoted = ", ".join(f'"{column}"' for column in columns)
        statement = f'COPY "{table.name}" ({quoted}) FROM STDIN (FORMAT BINARY)'
        driver: Any = connection.connection.driver_connection
        try:
            with driver.cursor() as cursor, cursor.copy(statement) as copy:
                copy.set_types([_postgres_type(table.c[column]) for column in columns])
                for row in rows:
                    copy.write_row([row[column] for column in columns])
        except psycopg.OperationalError as error:
            connection.invalidate()
            raise sa.exc.OperationalError(statement, None, error) from None

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _connection(self) -> Iterator[sa.Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.OperationalError, sa.exc.InterfaceError, sa.exc.TimeoutError) as error:
            # The cause names hosts and users, so it goes to the logs and not to the caller.
            raise UnavailableError(
                "the database is not available", reason="DATABASE_UNAVAILABLE", retry_after=1
            ) from getattr(error, "orig", error)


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
    # Keep-alives turn a vanished server into an error in seconds, not in hours.
    patience = {"connect_timeout": "5", "keepalives_idle": "10", "keepalives_interval": "3"}
    return sa.create_engine(
        parsed.set(drivername="postgresql+psycopg", query={**patience, **parsed.query}),
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
        pool_size=5,
        max_overflow=5,
    )


def _sqlite_engine(path: Path) -> sa.Engine:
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
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            if not tries_left or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(0.05)
    connection.execute("PRAGMA foreign_keys=ON")
