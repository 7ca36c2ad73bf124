"""An app's own view of its puzzles: create, get, list, update and delete."""

import secrets
import time
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from google.protobuf.timestamp_pb2 import Timestamp

from gridwork.errors import AbortedError, AlreadyExistsError, InvalidInputError, NotFoundError
from gridwork.formats.reading import puzzles_from
from gridwork.library.tables import PLAYS, PUZZLES, SUBMISSIONS
from gridwork.runtime.clock import timestamp
from gridwork.runtime.database import Database
from gridwork.runtime.names import checked_key, id_in
from gridwork.runtime.paging import page_of
from gridwork.v1 import library_pb2 as pb
from gridwork.v1.puzzle_pb2 import Puzzle, PuzzleSource

MIGRATIONS = Path(__file__).parent / "migrations"
_SETTINGS = ("series", "difficulty", "publish_time", "checking_off", "solution_time")
# The last second of the year 9999, which is as far as a Timestamp goes.
_LAST_SECOND = 253_402_300_799

Change = pb.CreatePuzzleRequest | pb.UpdatePuzzleRequest


def puzzle_in(request: Change) -> Puzzle | None:
    """The valid puzzle that a request brings. None for an update that leaves the puzzle alone."""
    if request.HasField("document"):
        source = PuzzleSource(document=request.document)
    elif isinstance(request, pb.UpdatePuzzleRequest) and "puzzle" not in _changed_fields(request):
        return None
    elif request.stored_puzzle.HasField("puzzle"):
        source = PuzzleSource(puzzle=request.stored_puzzle.puzzle)
    else:
        raise InvalidInputError("give a puzzle, or a document", place="stored_puzzle.puzzle")
    _, puzzles = puzzles_from(source)
    if len(puzzles) > 1:
        raise InvalidInputError(
            f"the file holds {len(puzzles)} puzzles: convert it, and store each of them",
            place=request.document.filename or "document",
        )
    return puzzles[0]


def create_puzzle(
    database: Database, app: str, request: pb.CreatePuzzleRequest, puzzle: Puzzle
) -> pb.StoredPuzzle:
    wanted = request.stored_puzzle
    row = {"app": app, "id": id_in(wanted.name, "puzzles", "stored_puzzle.name")}
    values = _columns(wanted, set(_SETTINGS), puzzle)
    _check_contest(values, wanted.checking_off)
    insert = database.insert(PUZZLES).values(**row, **values, created_at=values["updated_at"])
    with database.write() as connection:
        made = connection.execute(insert.on_conflict_do_nothing().returning(PUZZLES)).first()
    if made is None:
        raise AlreadyExistsError(f"{wanted.name} exists already: update it, or choose another id")
    return _message(made, made.puzzle)


def get_puzzle(database: Database, app: str, request: pb.GetPuzzleRequest) -> pb.StoredPuzzle:
    with database.read() as connection:
        row = puzzle_row(connection, app, id_in(request.name, "puzzles"))
    return _message(row, row.puzzle)


def list_puzzles(
    database: Database, app: str, request: pb.ListPuzzlesRequest
) -> pb.ListPuzzlesResponse:
    page = page_of(request)
    query = sa.select(*(column for column in PUZZLES.c if column.name != "puzzle"))
    query = query.where(PUZZLES.c.app == app, PUZZLES.c.id > page.after).order_by(PUZZLES.c.id)
    if request.series:
        query = query.where(PUZZLES.c.series == checked_key(request.series, "series"))
    with database.read() as connection:
        found = connection.execute(query.limit(page.size + 1)).all()
    rows, token = page.cut(found, lambda row: str(row.id))
    return pb.ListPuzzlesResponse(stored_puzzles=map(_message, rows), next_page_token=token)


def update_puzzle(
    database: Database, app: str, request: pb.UpdatePuzzleRequest, puzzle: Puzzle | None
) -> pb.StoredPuzzle:
    wanted = request.stored_puzzle
    puzzle_id = id_in(wanted.name, "puzzles", "stored_puzzle.name")
    values = _columns(wanted, _changed_fields(request), puzzle)
    with database.write(_lock_of(app, puzzle_id)) as connection:
        before = puzzle_row(connection, app, puzzle_id)
        _check_etag(before, wanted.etag)
        if values.get("solution_at") != before.solution_at:
            _check_contest(values, values.get("checking_off", before.checking_off))
        update = sa.update(PUZZLES).filter_by(app=app, id=puzzle_id).values(values)
        row = connection.execute(update.returning(PUZZLES)).one()
    return _message(row, row.puzzle)


def delete_puzzle(database: Database, app: str, request: pb.DeletePuzzleRequest) -> None:
    puzzle_id = id_in(request.name, "puzzles")
    with database.write(_lock_of(app, puzzle_id)) as connection:
        _check_etag(puzzle_row(connection, app, puzzle_id), request.etag)
        # First, because it waits for the players who are saving.
        connection.execute(sa.delete(PUZZLES).filter_by(app=app, id=puzzle_id))
        for table in (PLAYS, SUBMISSIONS):
            connection.execute(sa.delete(table).filter_by(app=app, puzzle_id=puzzle_id))


def _lock_of(app: str, puzzle_id: str) -> str:
    return f"puzzle:{app}/{puzzle_id}"


def puzzle_row(connection: sa.Connection, app: str, puzzle_id: str) -> Any:
    row = connection.execute(sa.select(PUZZLES).filter_by(app=app, id=puzzle_id)).first()
    if row is None:
        raise no_such_puzzle(puzzle_id)
    return row


def no_such_puzzle(puzzle_id: str) -> NotFoundError:
    return NotFoundError(f"there is no puzzles/{puzzle_id}")


def _check_etag(row: Any, etag: str) -> None:
    if etag and etag != row.etag:
        raise AbortedError(
            f"puzzles/{row.id} has changed since it was read: get it again", reason="STALE_ETAG"
        )


def _check_contest(values: dict[str, Any], checking_off: bool) -> None:
    if (values.get("solution_at") or 0) > time.time() and not checking_off:
        raise InvalidInputError(
            "players could reveal the solution before then: set checking_off too",
            place="stored_puzzle.solution_time",
        )


def _changed_fields(request: pb.UpdatePuzzleRequest) -> set[str]:
    changeable = {"puzzle", *_SETTINGS}
    paths = set(request.update_mask.paths)
    if paths == {"*"}:
        return changeable
    if unknown := paths - changeable:
        raise InvalidInputError(
            f"{min(unknown)[:80]!r} cannot be changed: choose from {', '.join(sorted(changeable))}",
            place="update_mask",
        )
    return paths or changeable & {field.name for field, _ in request.stored_puzzle.ListFields()}


def _columns(wanted: pb.StoredPuzzle, fields: set[str], puzzle: Puzzle | None) -> dict[str, Any]:
    now = time.time()
    values: dict[str, Any] = {"etag": secrets.token_hex(8), "updated_at": now}
    for name in fields & {"series", "difficulty"}:
        values[name] = checked_key(getattr(wanted, name), f"stored_puzzle.{name}")
    if "checking_off" in fields:
        values["checking_off"] = wanted.checking_off
    if "publish_time" in fields:
        given = wanted.HasField("publish_time")
        values["publish_at"] = _seconds(wanted.publish_time, "publish_time") if given else now
    if "solution_time" in fields:
        given = wanted.HasField("solution_time")
        values["solution_at"] = _seconds(wanted.solution_time, "solution_time") if given else None
    if puzzle is not None:
        values["puzzle"] = puzzle.SerializeToString()
        values["title"] = puzzle.metadata.title.replace("\0", "")[:500]
        values["kind"] = puzzle.WhichOneof("kind")
    return values


def _seconds(moment: Timestamp, field: str) -> float:
    if not (0 <= moment.seconds < _LAST_SECOND and 0 <= moment.nanos < 10**9):
        raise InvalidInputError("it must be from 1970 to 9999", place=f"stored_puzzle.{field}")
    return moment.seconds + moment.nanos / 1e9


def _message(row: Any, puzzle: bytes | None = None) -> pb.StoredPuzzle:
    return pb.StoredPuzzle(
        name=f"puzzles/{row.id}",
        puzzle=None if puzzle is None else Puzzle.FromString(puzzle),
        series=row.series,
        difficulty=row.difficulty,
        publish_time=timestamp(row.publish_at),
        checking_off=row.checking_off,
        solution_time=timestamp(row.solution_at),
        etag=row.etag,
        title=row.title,
        kind=row.kind,
        create_time=timestamp(row.created_at),
        update_time=timestamp(row.updated_at),
    )
