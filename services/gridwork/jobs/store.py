"""The job tables' transactions, and the news that each leaves for watchers, logs and metrics."""

import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import sqlalchemy as sa
import structlog

from gridwork.jobs.tables import State
from gridwork.runtime import metrics
from gridwork.runtime.database import Database
from gridwork.runtime.settings import Settings
from gridwork.runtime.tasks import TASK_KINDS

log = structlog.get_logger(__name__)

MIGRATIONS = Path(__file__).parent / "migrations"


@dataclass
class Change:
    """A transaction on one app's jobs."""

    connection: sa.Connection
    app: str
    now: float
    # The ids of the jobs and batches whose watchers have something to see.
    touched: set[str] = field(default_factory=set)
    ended: list[Any] = field(default_factory=list)

    def execute(self, statement: sa.Executable, parameters: Any = None) -> sa.CursorResult[Any]:
        return self.connection.execute(statement, parameters)


@dataclass(frozen=True)
class JobStore:
    database: Database
    settings: Settings
    # Called from any thread, after each commit.
    on_change: Callable[[Iterable[str]], None]

    @contextmanager
    def changing(self, app: str, *, first_lock: str = "", durable: bool = True) -> Iterator[Change]:
        """One app's changes run one at a time, which keeps its counts and cursors exact."""
        with self.database.write(first_lock, durable=durable) as connection:
            self.database.lock(connection, f"app:{app}")
            change = Change(connection, app, time.time())
            yield change
        _account(change)
        self.on_change(change.touched)


def start_counters() -> None:
    """Prometheus sees no increase in a counter that first appears at 1."""
    for kind in TASK_KINDS.values():
        metrics.JOBS_RETRIED.labels(kind.service)
        for state in (State.SUCCEEDED, State.FAILED, State.CANCELLED, State.DEAD):
            metrics.JOBS_ENDED.labels(kind.service, state.value)


def _account(change: Change) -> None:
    groups = Counter((job.service, job.state, job.trace_id) for job in change.ended)
    for (service, state, trace_id), count in groups.items():
        metrics.JOBS_ENDED.labels(service, state).inc(count)
        log.info("jobs ended", trace_id=trace_id, app=change.app, state=state, count=count)
    seconds = {service: metrics.JOB_SECONDS.labels(service) for service, _, _ in groups}
    for job in change.ended:
        seconds[job.service].observe(change.now - job.created_at)
