"""Accepting jobs and batches. Each is committed before its reply."""

import hashlib
import secrets
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa
import structlog

from gridwork.errors import (
    AlreadyExistsError,
    FailedPreconditionError,
    InvalidInputError,
    ResourceExhaustedError,
)
from gridwork.jobs.messages import batch_message
from gridwork.jobs.queries import batch_row, job_in
from gridwork.jobs.store import Change, JobStore
from gridwork.jobs.tables import BATCHES, JOBS, PIECES, QUEUES, TASK, State
from gridwork.limits import CHUNK_BYTES, MAX_BATCH_ITEMS_PER_CALL
from gridwork.runtime.caller import Caller
from gridwork.runtime.clock import new_id
from gridwork.runtime.names import checked_key, id_in
from gridwork.runtime.tasks import TASK_KINDS
from gridwork.v1 import jobs_pb2 as pb
from gridwork.v1.tasks_pb2 import Task

log = structlog.get_logger(__name__)

_MAX_TIMEOUT_SECONDS = 365 * 24 * 3600
_FULL_QUEUE_RETRY_SECONDS = 1

_KEYED = sa.select(JOBS.c.key, JOBS.c.id, JOBS.c.task_digest).where(
    JOBS.c.batch_id == sa.bindparam("batch_id"),
    JOBS.c.key.in_(sa.bindparam("keys", expanding=True)),
    JOBS.c.key.is_not(None),
    JOBS.c.app == sa.bindparam("app"),
)
_OPEN_COUNT = sa.select(sa.func.sum(QUEUES.c.open_count)).where(QUEUES.c.app == sa.bindparam("app"))


@dataclass
class _NewJob:
    id: str
    key: str | None
    kind: str
    task: bytes
    digest: str


def submit_job(store: JobStore, request: pb.SubmitJobRequest, caller: Caller, quota: int) -> pb.Job:
    key = checked_key(request.idempotency_key, "idempotency_key") or None
    job = _new_job(new_id(), key, request.task, "task")
    timeout = _timeout_in(request)
    with store.changing(caller.app) as change:
        if _unseen(change, "", [job]):
            _insert(store, change, [job], "", timeout, caller.trace_id, quota)
            log.info("job accepted", trace_id=caller.trace_id, app=caller.app, job=job.id)
        return job_in(change.connection, caller.app, job.id)


def create_batch(store: JobStore, app: str, request: pb.CreateBatchRequest) -> pb.Batch:
    key = checked_key(request.idempotency_key, "idempotency_key") or None
    with store.changing(app) as change:
        row = key and change.execute(sa.select(BATCHES).filter_by(app=app, key=key)).first()
        if not row:
            counts = ("job_count", "ended_count", "succeeded_count", "last_end_order")
            values: dict[str, object] = {"id": new_id(), "app": app, "key": key, "sealed": False}
            values |= dict.fromkeys(counts, 0) | {
                "created_at": change.now,
                "changed_at": change.now,
            }
            row = change.execute(sa.insert(BATCHES).returning(BATCHES), values).one()
        return batch_message(row)


def add_batch_items(
    store: JobStore, request: pb.AddBatchItemsRequest, caller: Caller, quota: int
) -> pb.AddBatchItemsResponse:
    batch_id = id_in(request.batch, "batches", "batch")
    timeout = _timeout_in(request)
    jobs = _items_in(request)
    with store.changing(caller.app) as change:
        batch = batch_row(change.connection, caller.app, batch_id)
        jobs = _unseen(change, batch_id, jobs)
        if jobs and batch.sealed:
            raise FailedPreconditionError(f"{request.batch} is sealed, and takes no new items")
        if jobs:
            _insert(store, change, jobs, batch_id, timeout, caller.trace_id, quota)
            change.execute(
                sa.update(BATCHES).filter_by(id=batch_id),
                {"job_count": batch.job_count + len(jobs), "changed_at": change.now},
            )
            change.touched.add(batch_id)
            log.info("jobs accepted", trace_id=caller.trace_id, batch=batch_id, count=len(jobs))
    return pb.AddBatchItemsResponse(added_count=len(jobs))


def seal_batch(store: JobStore, app: str, batch_id: str) -> pb.Batch:
    with store.changing(app) as change:
        seal = sa.update(BATCHES).filter_by(id=batch_id, app=app, sealed=False)
        change.execute(seal.values(sealed=True, changed_at=change.now))
        change.touched.add(batch_id)
        return batch_message(batch_row(change.connection, app, batch_id))


def _items_in(request: pb.AddBatchItemsRequest) -> list[_NewJob]:
    if len(request.items) > MAX_BATCH_ITEMS_PER_CALL:
        raise InvalidInputError(
            f"there are {len(request.items):,}; add at most {MAX_BATCH_ITEMS_PER_CALL:,} a call",
            place="items",
        )
    jobs: dict[str, _NewJob] = {}
    started = time.time_ns()
    for index, item in enumerate(request.items):
        place = f"items[{index}]"
        key = checked_key(item.key, f"{place}.key")
        if not key or key in jobs:
            raise InvalidInputError("each item needs a key of its own", place=f"{place}.key")
        # Like `new_id`, but in the items' order even where the clock is coarse.
        job_id = f"{started + index:016x}{secrets.token_hex(8)}"
        jobs[key] = _new_job(job_id, key, item.task, f"{place}.task")
    return list(jobs.values())


def _new_job(job_id: str, key: str | None, task: Task, place: str) -> _NewJob:
    kind = task.WhichOneof("kind")
    if kind is None:
        raise InvalidInputError(f"set one of {', '.join(TASK_KINDS)}", place=place)
    serialized = task.SerializeToString(deterministic=True)
    return _NewJob(job_id, key, kind, serialized, hashlib.sha256(serialized).hexdigest()[:32])


def _timeout_in(request: pb.SubmitJobRequest | pb.AddBatchItemsRequest) -> float | None:
    if not request.HasField("timeout"):
        return None
    seconds = request.timeout.seconds + request.timeout.nanos / 1e9
    if not 0 < seconds <= _MAX_TIMEOUT_SECONDS:
        raise InvalidInputError("it must be above zero, and at most a year", place="timeout")
    return seconds


def _unseen(change: Change, batch_id: str, jobs: Sequence[_NewJob]) -> list[_NewJob]:
    """The jobs whose keys are new. Each of the others takes the id that its key already has."""
    keys = [job.key for job in jobs if job.key is not None]
    found = {"batch_id": batch_id, "keys": keys, "app": change.app}
    known = {row.key: row for row in change.execute(_KEYED, found)} if keys else {}
    for job in jobs:
        if earlier := known.get(job.key):
            if earlier.task_digest != job.digest:
                raise AlreadyExistsError(
                    f"the key {job.key!r} belongs to jobs/{earlier.id}, which has another task",
                    reason="KEY_REUSED",
                )
            job.id = earlier.id
    return [job for job in jobs if job.key not in known]


def _insert(
    store: JobStore,
    change: Change,
    jobs: Sequence[_NewJob],
    batch_id: str,
    timeout: float | None,
    trace_id: str,
    quota: int,
) -> None:
    open_count = change.execute(_OPEN_COUNT, {"app": change.app}).scalar() or 0
    if open_count + len(jobs) > quota:
        raise ResourceExhaustedError(
            f"this app has {open_count:,} jobs that have not ended, and {len(jobs):,} more would "
            f"pass its limit of {quota:,}",
            reason="QUEUE_FULL",
            retry_after=_FULL_QUEUE_RETRY_SECONDS,
        )
    shared = {
        "app": change.app,
        "batch_id": batch_id,
        "trace_id": trace_id,
        "state": State.QUEUED.value,
        "version": 1,
        "attempts": 0,
        "committed": False,
        "created_at": change.now,
        "deadline_at": timeout and change.now + timeout,
    }
    rows = [
        {"id": job.id, "key": job.key, "kind": job.kind, "service": TASK_KINDS[job.kind].service}
        | {"task_size": len(job.task), "task_digest": job.digest}
        | shared
        for job in jobs
    ]
    pieces = [
        {"job_id": job.id, "source": TASK, "part": part, "data": job.task[at : at + CHUNK_BYTES]}
        for job in jobs
        for part, at in enumerate(range(0, len(job.task), CHUNK_BYTES))
    ]
    store.database.insert_rows(change.connection, JOBS, rows)
    store.database.insert_rows(change.connection, PIECES, pieces)
    for service, count in Counter(TASK_KINDS[job.kind].service for job in jobs).items():
        queue = {"app": change.app, "service": service}
        grow = sa.update(QUEUES).filter_by(**queue).values(open_count=QUEUES.c.open_count + count)
        if not change.execute(grow).rowcount:
            change.execute(sa.insert(QUEUES), queue | {"open_count": count, "last_turn_at": 0})
