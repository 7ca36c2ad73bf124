"""The inside of a pool's process: it runs one call at a time, and dies with its server."""

import enum
import multiprocessing
import os
import pickle
import resource
import select
import signal
import socket
import struct
import threading
import traceback
from typing import Any

from gridwork.errors import GridworkError, ResourceExhaustedError
from gridwork.limits import MIB

LENGTH = struct.Struct("!Q")


class Reply(enum.Enum):
    PROGRESS = enum.auto()
    RESULT = enum.auto()
    ERROR = enum.auto()
    CRASH = enum.auto()


def out_of_memory() -> GridworkError:
    return ResourceExhaustedError(
        "the work needs more memory than the server allows one process", reason="MEMORY_LIMIT"
    )


def serve(channel: socket.socket, memory_mib: int, niceness: int) -> None:
    # In a group of its own it misses the terminal's Ctrl-C, which is the server's to handle.
    os.setpgid(0, 0)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os.nice(niceness)
    _, hard_limit = resource.getrlimit(resource.RLIMIT_DATA)
    if memory_mib and hard_limit == resource.RLIM_INFINITY:
        resource.setrlimit(resource.RLIMIT_DATA, (memory_mib * MIB, hard_limit))
    threading.Thread(target=_die_with_server, daemon=True).start()
    sending = threading.Lock()

    def send(kind: Reply, value: Any) -> None:
        body = pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL)
        with sending:
            channel.sendall(LENGTH.pack(len(body)) + body)

    def answer(call: bytes) -> None:
        try:
            function, arguments, reports = pickle.loads(call)
            extras = {"report": lambda value: send(Reply.PROGRESS, value)} if reports else {}
            send(Reply.RESULT, function(*arguments, **extras))
        except GridworkError as error:
            send(Reply.ERROR, error)
        except MemoryError:
            send(Reply.ERROR, out_of_memory())
        except Exception as error:
            send(Reply.CRASH, (type(error).__name__, traceback.format_exc()))

    try:
        with channel.makefile("rb") as calls:
            while header := calls.read(LENGTH.size):
                answer(calls.read(LENGTH.unpack(header)[0]))
    except ConnectionError:
        pass  # The server has gone, and nobody is left to tell.


def _die_with_server() -> None:
    server = multiprocessing.parent_process()
    assert server is not None
    select.select([server.sentinel], [], [])
    os.killpg(0, signal.SIGKILL)
