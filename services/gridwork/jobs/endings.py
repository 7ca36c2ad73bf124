"""How jobs end, or go back to the queue."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa
import structlog

from gridwork.errors import FailedPreconditionError, GridworkError, NotFoundError
from gridwork.jobs.intake import seal_batch
from gridwork.jobs.queries import get_batch, job_in
from gridwork.jobs.store import Change, JobStore
from gridwork.jobs.tables import BATCHES, DELIVERIES, JOBS, NEXT_VERSION, OUTCOMES, QUEUES, State
from gridwork.runtime import metrics
from gridwork.runtime.outcomes import failure_of
from gridwork.v1 import jobs_pb2 as pb

log = structlog.get_logger(__name__)

_MAX_RETRY_SECONDS = 300
_CANCELLED_AT_ONCE = 2000

_GIVEN_IDS = JOBS.c.id.in_(sa.bindparam("ids", expanding=True))
_RANKED = (
    sa.select(
        JOBS.c.id,
        (
            sa.select(BATCHES.c.last_end_order).filter_by(id=JOBS.c.batch_id).scalar_subquery()
            + sa.func.row_number().over(partition_by=JOBS.c.batch_id, order_by=JOBS.c.id)
        ).label("end_order"),
    )
    .where(_GIVEN_IDS, JOBS.c.ended_at.is_(None))
    .subquery()
)
# A result, a cancellation and a deadline all compete in this one statement.
_END = (
    sa.update(JOBS)
    .where(JOBS.c.id == _RANKED.c.id, JOBS.c.ended_at.is_(None))
    .values(
        state=sa.bindparam("end_state"),
        ended_at=sa.bindparam("now"),
        end_order=_RANKED.c.end_order,
        delivery_id=None,
        **NEXT_VERSION,
    )
    .returning(*JOBS.c["id", "service", "batch_id", "state", "trace_id", "created_at"])
)
_COUNT_IN_BATCH = (
    sa.update(BATCHES)
    .where(BATCHES.c.id == sa.bindparam("batch_id"))
    .values(
        ended_count=BATCHES.c.ended_count + sa.bindparam("ended"),
        succeeded_count=BATCHES.c.succeeded_count + sa.bindparam("succeeded"),
        last_end_order=BATCHES.c.last_end_order + sa.bindparam("ordered"),
        changed_at=sa.bindparam("now"),
    )
)
_COUNT_IN_QUEUE = (
    sa.update(QUEUES)
    .where(QUEUES.c.app == sa.bindparam("of_app"), QUEUES.c.service == sa.bindparam("of_service"))
    .values(open_count=QUEUES.c.open_count - sa.bindparam("ended"))
)


def end_jobs(change: Change, job_ids: Sequence[str], state: State) -> list[str]:
    """Ends those of the jobs that have not ended, and returns their ids."""
    if not job_ids:
        return []
    ended = change.execute(
        _END, {"ids": job_ids, "end_state": state.value, "now": change.now}
    ).all()
    for batch_id, count in Counter(job.batch_id for job in ended if job.batch_id).items():
        _count_in_batch(change, batch_id, count, succeeded=count * (state is State.SUCCEEDED))
    for service, count in Counter(job.service for job in ended).items():
        _count_in_queue(change, service, count)
    ended_ids = [job.id for job in ended]
    change.ended += ended
    change.touched.update(ended_ids)
    return ended_ids


def end_with_outcomes(
    store: JobStore, change: Change, outcomes: Mapping[str, Mapping[str, Any]], state: State
) -> None:
    blank = {"result_size": 0, "result": None, "staged_by": None, "failure": None}
    rows = [
        {"job_id": job_id, **blank, **outcomes[job_id]}
        for job_id in end_jobs(change, list(outcomes), state)
    ]
    store.database.insert_rows(change.connection, OUTCOMES, rows)


def interrupt_jobs(change: Change, jobs: Sequence[Any], state: State) -> None:
    """Ends jobs from outside. Their workers lose the leases, and so stop the work."""
    end_jobs(change, [job.id for job in jobs], state)
    for delivery_id in {job.delivery_id for job in jobs} - {None}:
        withdraw_delivery(change, delivery_id)


def withdraw_delivery(change: Change, delivery_id: str) -> None:
    """Its jobs that have not ended go back to the queue, with no attempt counted."""
    change.execute(sa.delete(DELIVERIES).filter_by(id=delivery_id))
    counted = sa.case((JOBS.c.state == State.RUNNING.value, 1), else_=0)
    requeue = (
        sa.update(JOBS)
        .filter_by(delivery_id=delivery_id)
        .values(_unassigned(State.QUEUED) | {"attempts": JOBS.c.attempts - counted})
    )
    change.touched.update(change.execute(requeue.returning(JOBS.c.id)).scalars())


def fail_attempts(
    store: JobStore, change: Change, delivery_id: str, causes: Mapping[str, str] | str
) -> None:
    """Each job rests and is tried again, or is dead if it has had all its attempts.

    `causes` has the cause for each job, or is one cause for every job in the delivery.
    """
    jobs = change.execute(sa.select(JOBS).filter_by(delivery_id=delivery_id)).all()
    if isinstance(causes, str):
        causes = dict.fromkeys((job.id for job in jobs), causes)
    dead = {}
    for job in jobs:
        if job.id not in causes:
            continue
        cause = causes[job.id]
        metrics.JOBS_RETRIED.labels(job.service).inc()
        log.warning("attempt failed", trace_id=job.trace_id, job=job.id, cause=cause)
        # No job dies for a neighbour's fault. One that may have taken effect is tried for longer.
        if len(jobs) == 1 and job.attempts >= store.settings.max_attempts * (1 + job.committed):
            error = GridworkError(
                f"all {job.attempts} attempts failed; in the last, {cause}",
                reason="ATTEMPTS_USED_UP",
            )
            dead[job.id] = {"failure": failure_of(error).SerializeToString()}
        else:
            pause = min(store.settings.retry_seconds * 2 ** (job.attempts - 1), _MAX_RETRY_SECONDS)
            rest = _unassigned(State.RESTING) | {"due_at": change.now + pause}
            change.execute(sa.update(JOBS).filter_by(id=job.id).values(rest))
            change.touched.add(job.id)
    end_with_outcomes(store, change, dead, State.DEAD)


def cancel_job(store: JobStore, app: str, job_id: str) -> pb.Job:
    with store.changing(app) as change:
        _cancel(change, [JOBS.c.id == job_id])
        return job_in(change.connection, app, job_id)


def cancel_batch(store: JobStore, app: str, batch_id: str) -> pb.Batch:
    seal_batch(store, app, batch_id)
    in_batch = (JOBS.c.batch_id == batch_id, JOBS.c.key.is_not(None))
    # In short transactions, so that the app's other jobs move, and each starts with running work.
    after = ""
    while True:
        with store.changing(app) as change:
            _cancel(change, [*in_batch, JOBS.c.delivery_id.is_not(None)])
            keys = sa.select(JOBS.c.key).where(*in_batch, JOBS.c.key > after).order_by(JOBS.c.key)
            last = change.execute(keys.offset(_CANCELLED_AT_ONCE).limit(1)).scalar()
            up_to_last = [] if last is None else [JOBS.c.key <= last]
            _cancel(change, [*in_batch, JOBS.c.key > after, *up_to_last])
        if last is None:
            return get_batch(store, app, batch_id)
        after = last


def replay_job(store: JobStore, job_id: str) -> pb.Job:
    with store.database.read() as connection:
        app = connection.scalar(sa.select(JOBS.c.app).filter_by(id=job_id))
    if app is None:
        raise NotFoundError(f"there is no jobs/{job_id}; an old job may have expired")
    fresh = {"attempts": 0, "ended_at": None, "end_order": None, "deadline_at": None}
    revive = sa.update(JOBS).filter_by(id=job_id, state=State.DEAD.value)
    with store.changing(app) as change:
        job = change.execute(
            revive.values(_unassigned(State.QUEUED) | fresh).returning(JOBS)
        ).first()
        if job is None:
            raise FailedPreconditionError(f"jobs/{job_id} is not dead, so it cannot be replayed")
        change.execute(sa.delete(OUTCOMES).filter_by(job_id=job_id))
        _count_in_queue(change, job.service, -1)
        if job.batch_id:
            _count_in_batch(change, job.batch_id, -1)
        change.touched.add(job_id)
        return job_in(change.connection, app, job_id)


def _cancel(change: Change, conditions: Iterable[sa.ColumnElement[bool]]) -> None:
    query = sa.select(JOBS.c.id, JOBS.c.delivery_id).filter_by(app=change.app, ended_at=None)
    query = query.where(~JOBS.c.committed)
    interrupt_jobs(change, change.execute(query.where(*conditions)).all(), State.CANCELLED)


def _unassigned(state: State) -> dict[str, Any]:
    return {"state": state.value, "delivery_id": None, "progress": None, **NEXT_VERSION}


def _count_in_batch(change: Change, batch_id: str, ended: int, succeeded: int = 0) -> None:
    counts = {"ended": ended, "succeeded": succeeded, "ordered": max(0, ended)}
    change.execute(_COUNT_IN_BATCH, {"batch_id": batch_id, "now": change.now, **counts})
    change.touched.add(batch_id)


def _count_in_queue(change: Change, service: str, ended: int) -> None:
    change.execute(_COUNT_IN_QUEUE, {"of_app": change.app, "of_service": service, "ended": ended})
