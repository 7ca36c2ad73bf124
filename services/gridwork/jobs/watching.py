"""Watches read the database, so any replica can serve them. This one's commits wake them early."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import contextmanager

from gridwork.errors import UnavailableError
from gridwork.jobs import queries
from gridwork.jobs.store import JobStore
from gridwork.runtime.retrying import wait_briefly
from gridwork.v1 import jobs_pb2 as pb

_POLL_SECONDS = 0.25


class Wakeups:
    def __init__(self, loop: asyncio.AbstractEventLoop, stopping: asyncio.Event) -> None:
        self.dispatcher = asyncio.Event()
        self._loop = loop
        self._stopping = stopping
        self._watchers: dict[str, set[asyncio.Event]] = {}

    def announce(self, touched: Iterable[str]) -> None:
        """Safe to call from any thread."""
        self._loop.call_soon_threadsafe(self._wake, touched)

    @contextmanager
    def watching(self, resource_id: str) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        watchers = self._watchers.setdefault(resource_id, set())
        watchers.add(changed)
        try:
            yield changed
        finally:
            watchers.remove(changed)
            if not watchers:
                del self._watchers[resource_id]

    async def wait(self, changed: asyncio.Event) -> None:
        await wait_briefly(changed, _POLL_SECONDS)
        changed.clear()
        if self._stopping.is_set():
            raise UnavailableError("the server is stopping: resume the watch", reason="STOPPING")

    def _wake(self, touched: Iterable[str]) -> None:
        self.dispatcher.set()
        for resource_id in touched:
            for changed in self._watchers.get(resource_id, ()):
                changed.set()


async def watch_job(
    store: JobStore, wakeups: Wakeups, app: str, job_id: str, version: int
) -> AsyncIterator[pb.Job]:
    with wakeups.watching(job_id) as changed:
        while True:
            job = await asyncio.to_thread(queries.get_job, store, app, job_id)
            if job.version > version:
                version = job.version
                yield job
            if job.HasField("end_time"):
                return
            await wakeups.wait(changed)


async def watch_batch(
    store: JobStore, wakeups: Wakeups, app: str, batch_id: str, cursor: int
) -> AsyncIterator[pb.WatchBatchResponse]:
    last_sent = None
    with wakeups.watching(batch_id) as changed:
        while True:
            news, more = await asyncio.to_thread(queries.batch_news, store, app, batch_id, cursor)
            if news.cursor > cursor or news.batch != last_sent:
                cursor, last_sent = news.cursor, news.batch
                yield news
            if not more:
                if news.batch.HasField("end_time"):
                    return
                await wakeups.wait(changed)
