import asyncio
import contextlib
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from deploy.local.processes import free_port
from deploy.local.server import Server
from gridwork import AsyncClient, Client, errors
from gridwork.v1 import jobs_pb2 as pb
from tests.support.faults import PROGRAM, long_task, pids_in, short_task
from tests.support.jobs import add_items, submit
from tests.support.waiting import eventually


class Relay:
    """A TCP relay whose connections the test can drop, or deafen so that replies are lost."""

    def __init__(self, address):
        host, port = address.split(":")
        self._target, self._sockets, self.deaf = (host, int(port)), [], False
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        while True:
            try:
                near = self._listener.accept()[0]
            except OSError:
                return
            far = socket.create_connection(self._target)
            self._sockets += [near, far]
            for ends in ((near, far, False), (far, near, True)):
                threading.Thread(target=self._pump, args=ends, daemon=True).start()

    def _pump(self, source, sink, is_reply):
        with source, contextlib.suppress(OSError):
            while data := source.recv(65536):
                if not (is_reply and self.deaf):
                    sink.sendall(data)

    def drop(self):
        for each in [self._sockets.pop() for _ in range(len(self._sockets))]:
            with contextlib.suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        self.deaf = False

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.drop()


@pytest.fixture
def relay(embedded):
    with contextlib.closing(Relay(embedded.address)) as running:
        yield running


def test_a_submission_whose_reply_is_lost_makes_one_job(relay, tmp_path):
    with Client(relay.address) as client, ThreadPoolExecutor(1) as thread:
        client.ping()
        relay.deaf = True
        running = thread.submit(client.run, short_task(runs=tmp_path / "runs", echo="once"))
        eventually(lambda: pids_in(tmp_path / "runs"))
        relay.drop()
        assert running.result().check.message == "once"
    assert len(pids_in(tmp_path / "runs")) == 1


def test_a_watch_resumes_after_a_dropped_connection_with_nothing_twice(relay):
    with Client(relay.address) as client:
        batch = client.jobs.CreateBatch(pb.CreateBatchRequest())
        add_items(client, batch, {"0": short_task()})
        seen = []
        for news in client.jobs.WatchBatch(pb.WatchBatchRequest(name=batch.name)):
            seen += [job.key for job in news.jobs]
            if news.jobs and len(seen) < 3:
                relay.drop()
                add_items(client, batch, {str(len(seen)): short_task()})
            elif news.jobs:
                client.jobs.SealBatch(pb.SealBatchRequest(name=batch.name))
    assert seen == ["0", "1", "2"]


async def test_the_async_client_runs_jobs_resumes_and_raises_the_same_errors(relay, tmp_path):
    async with AsyncClient(relay.address) as client:
        task = long_task(runs=tmp_path / "runs", wait_for=tmp_path / "go", echo="x" * 300_000)
        running = asyncio.create_task(client.run(task))
        await asyncio.to_thread(eventually, lambda: pids_in(tmp_path / "runs"))
        relay.drop()
        (tmp_path / "go").touch()
        assert list((await running).solve_crossnumber.grid) == ["x" * 300_000]
        with pytest.raises(errors.InvalidInputError, match="fault:1:2: no"):
            await client.run(short_task(refuse="no"))


def test_a_deadline_ends_a_wait(embedded, tmp_path):
    with Client(embedded.address) as client:
        job = submit(client, long_task(wait_for=tmp_path / "go"))
        with pytest.raises(errors.DeadlineExceededError):
            client.wait(job.name, timeout=0.2)
        (tmp_path / "go").touch()


def test_a_call_that_is_not_safe_to_repeat_is_tried_once():
    address = f"127.0.0.1:{free_port()}"
    with (
        Client(address, patience=3600) as client,
        pytest.raises(errors.UnavailableError, match=address),
    ):
        client.jobs.ReplayJob(pb.ReplayJobRequest(name="jobs/0"))


def test_a_rate_limit_is_waited_out(tmp_path):
    with (
        Server(tmp_path, settings={"calls_per_second": 5}, program=PROGRAM) as server,
        Client(server.address) as client,
    ):
        assert len({submit(client, short_task()).name for _ in range(12)}) == 12
        assert 'code="RESOURCE_EXHAUSTED"' in server.get("/metrics")
