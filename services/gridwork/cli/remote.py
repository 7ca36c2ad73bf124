"""The `--server` option, and running work on a server as jobs."""

import contextlib
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridwork.errors import GridworkError

if TYPE_CHECKING:
    from gridwork.client import Client
    from gridwork.v1.tasks_pb2 import Task, TaskProgress, TaskResult

Server = Annotated[
    str | None,
    typer.Option(
        "--server",
        envvar="GRIDWORK_SERVER",
        metavar="HOST:PORT",
        help="Run on this server; tls://HOST:PORT for TLS. The key is GRIDWORK_API_KEY.",
    ),
]

_FIRST_CONTACT_SECONDS = 2


def connect(server: str | None) -> "Client":
    """A client that fails quickly on a wrong address, and later waits out a restart."""
    from gridwork.client import Client
    from gridwork.client.policy import DEFAULT_ADDRESS

    client = Client(server or DEFAULT_ADDRESS, patience=120)
    client.ping(timeout=_FIRST_CONTACT_SECONDS)
    return client


def run_job(
    client: "Client", task: "Task", on_progress: Callable[["TaskProgress"], None] | None = None
) -> "TaskResult":
    """Submits a job and follows it. Ctrl-C cancels it."""
    from gridwork.v1 import jobs_pb2 as pb

    job = client.jobs.SubmitJob(pb.SubmitJobRequest(task=task))
    try:
        for state in client.jobs.WatchJob(pb.WatchJobRequest(name=job.name)):
            job = state
            if on_progress and job.HasField("progress"):
                on_progress(job.progress)
    except KeyboardInterrupt:
        with contextlib.suppress(GridworkError):
            client.jobs.CancelJob(pb.CancelJobRequest(name=job.name), timeout=2)
        raise
    return client.result(job)


def all_pages(method: Callable[[Any], Any], request: Any, field: str) -> Iterator[Any]:
    """The items in `field` of every page of a List method."""
    while True:
        page = method(request)
        yield from getattr(page, field)
        if not page.next_page_token:
            return
        request.page_token = page.next_page_token
