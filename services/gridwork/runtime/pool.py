"""Warm, killable processes that keep CPU work off the event loop."""

import asyncio
import contextlib
import multiprocessing
import os
import pickle
import signal
import socket
from collections.abc import AsyncGenerator, Callable, Iterable
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from gridwork.errors import DeadlineExceededError, GridworkError
from gridwork.runtime import pool_process
from gridwork.runtime.caller import CALLING_APP
from gridwork.runtime.pool_process import LENGTH, Reply
from gridwork.runtime.slots import Slots

Result = TypeVar("Result")

# Never fork: a forked child that holds gRPC's state can freeze its parent.
_FORKSERVER = multiprocessing.get_context("forkserver")


class ProcessCrashError(GridworkError):
    """The work raised something unexpected, or its process died. `details` is for the logs."""

    details = ""


def preload(modules: Iterable[str]) -> None:
    """Has every process of every pool start with these modules already imported."""
    # Each process is one slot, and the forkserver must have no threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _FORKSERVER.set_forkserver_preload(["__main__", pool_process.__name__, *modules])


@dataclass
class _Process:
    process: BaseProcess
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def kill(self) -> None:
        self.writer.close()
        if self.process.pid is not None and self.process.is_alive():
            # The group holds whatever the work itself started.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()


class Pool:
    """Runs up to `size` functions at once. Cancelling a call kills its process.

    Apps share it as `Slots` describes, so direct calls may use one process more.
    Functions and arguments are pickled, so a function must be defined at a module's top level.
    """

    def __init__(
        self, size: int, *, seconds: float | None = None, memory_mib: int = 0, niceness: int = 0
    ) -> None:
        self._free = Slots(size)
        self._seconds = seconds
        self._limits = (memory_mib, niceness)
        self._idle: list[_Process] = []

    async def run(
        self,
        function: Callable[..., Result],
        *arguments: Any,
        on_progress: Callable[[Any], None] | None = None,
    ) -> Result:
        """With `on_progress`, the function also gets `report=`, whose values arrive there."""
        replies = self._replies(function, arguments, reports=on_progress is not None)
        async with contextlib.aclosing(replies):
            async for kind, value in replies:
                if kind is Reply.PROGRESS and on_progress:
                    on_progress(value)
        return value  # type: ignore[no-any-return]

    async def stream(self, function: Callable[..., Any], *arguments: Any) -> AsyncGenerator[Any]:
        """Yields each value that the function passes to `report=`, and then its result."""
        async with contextlib.aclosing(self._replies(function, arguments, reports=True)) as replies:
            async for _, value in replies:
                yield value

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()

    async def _replies(
        self, function: Callable[..., Any], arguments: tuple[Any, ...], *, reports: bool
    ) -> AsyncGenerator[tuple[Reply, Any]]:
        call = pickle.dumps((function, arguments, reports), pickle.HIGHEST_PROTOCOL)
        async with self._free.taken_by(CALLING_APP.get()):
            child = await self._take()
            now = asyncio.get_running_loop().time()
            deadline = None if self._seconds is None else now + self._seconds
            kind = Reply.PROGRESS
            try:
                child.writer.writelines((LENGTH.pack(len(call)), call))
                while kind is Reply.PROGRESS:
                    kind, value = await self._receive(child, deadline)
                    if kind is Reply.PROGRESS:
                        yield kind, value
            finally:
                if kind in (Reply.RESULT, Reply.ERROR):
                    self._idle.append(child)
                else:
                    child.kill()
        if kind is Reply.ERROR:
            raise value
        if kind is Reply.CRASH:
            crash = ProcessCrashError(f"the work failed with an unexpected {value[0]}")
            crash.details = value[1]
            raise crash
        yield kind, value

    async def _receive(self, child: _Process, deadline: float | None) -> tuple[Reply, Any]:
        try:
            async with asyncio.timeout_at(deadline):
                (size,) = LENGTH.unpack(await child.reader.readexactly(LENGTH.size))
                kind, value = pickle.loads(await child.reader.readexactly(size))
        except TimeoutError:
            raise DeadlineExceededError(
                f"the work took more than the server's limit of {self._seconds:g} s",
                reason="TIME_LIMIT",
            ) from None
        except (asyncio.IncompleteReadError, ConnectionError):
            await asyncio.to_thread(child.process.join, 5)
            code = child.process.exitcode or 0
            how = f"signal {-code}" if code < 0 else f"exit status {code}"
            raise ProcessCrashError(f"the work's process died ({how})") from None
        return kind, value

    async def _take(self) -> _Process:
        while self._idle:
            child = self._idle.pop()
            if not child.reader.at_eof():
                return child
            child.kill()
        ours, theirs = socket.socketpair()
        process = _FORKSERVER.Process(target=pool_process.serve, args=(theirs, *self._limits))

        def start() -> None:
            with theirs:
                process.start()

        try:
            await asyncio.to_thread(start)
            return _Process(process, *await asyncio.open_unix_connection(sock=ours, limit=2**22))
        except BaseException:
            ours.close()
            raise
