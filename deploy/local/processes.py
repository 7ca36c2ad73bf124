"""A child process with a log file, and free ports for it."""

import random
import signal
import socket
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

# Below the ephemeral range, so that no outgoing connection takes one during a restart.
PORTS = range(12_000, 32_000)
_given_ports: set[int] = set()


class MissingProgramError(RuntimeError):
    """Its message says how to get the program."""


def free_port() -> int:
    while True:
        port = random.SystemRandom().choice(PORTS)
        if port not in _given_ports and not is_listening(port):
            _given_ports.add(port)
            return port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def wait_for_signal() -> None:
    signalled = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: signalled.set())
    signalled.wait()


class Process:
    """It can be stopped or killed, and started again on the same ports and data."""

    stop_signal = signal.SIGTERM

    def __init__(
        self, command: Sequence[str], log: Path, is_ready: Callable[[], bool], **options: Any
    ) -> None:
        self.command = list(command)
        self.log = log
        self._is_ready = is_ready
        self._options = options
        self._child: subprocess.Popen[bytes] | None = None

    @property
    def pid(self) -> int:
        assert self._child is not None
        return self._child.pid

    def launch(self) -> Self:
        with self.log.open("ab") as output:
            self._child = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                # Ctrl-C reaches only the parent, which stops its children in order.
                start_new_session=True,
                **self._options,
            )
        return self

    def wait_until_ready(self, seconds: float = 180) -> Self:
        assert self._child is not None
        deadline = time.monotonic() + seconds
        while not self._is_ready():
            if self._child.poll() is not None or time.monotonic() > deadline:
                self.kill()
                tail = self.log.read_text(errors="replace")[-3000:]
                raise RuntimeError(f"{self.log.stem} did not start. Its log ends:\n{tail}")
            time.sleep(0.1)
        return self

    def start(self) -> Self:
        return self.launch().wait_until_ready()

    def ask_to_stop(self) -> None:
        if self._child is not None:
            self._child.send_signal(self.stop_signal)

    def stop(self, seconds: float = 40) -> int | None:
        """Returns the exit status."""
        if self._child is None:
            return None
        self.ask_to_stop()
        try:
            return self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            self.kill()
            return self._child.returncode

    def kill(self) -> None:
        if self._child is not None:
            self._child.kill()
            self._child.wait()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
