"""Expressions that depend on no cell. Costly ones are worked out in a process beside the passes.

The engine asks for those only when nothing cheap moves, whether or not they are ready sooner, so
that a solve takes the same course on every run.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from functools import cached_property
from time import monotonic
from typing import IO

from gridwork.xnum.budget import OutOfStepsError, OutOfTimeError
from gridwork.xnum.interpreter import Interpreter
from gridwork.xnum.program import Program
from gridwork.xnum.syntax import LanguageError, Node
from gridwork.xnum.values import Value

# Another process takes about so many steps to start. Once one is needed, it gets more of the work.
_FIRST_STEPS, _QUICK_STEPS = 300_000, 15_000
_POLL_SECONDS = 0.05


class PendingError(Exception):
    """A costly constant is not yet known."""


def _screened(interpreter: Interpreter) -> Interpreter:
    # A screen lowers conditions, and lowering asks for constants.
    from gridwork.solver.crossnumber.lowering.screening import Screen

    interpreter.screen_loops(Screen(interpreter))
    return interpreter


def _work_out(program: Program, node: Node, deadline: float) -> Value | LanguageError:
    try:
        return _screened(Interpreter(program, deadline)).evaluate(node)
    except LanguageError as error:
        return error


class Constants:
    """Fills the interpreter's own store of constants, so that it need not find them again."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._pending: list[Node] = []
        self._errors: dict[Node, LanguageError] = {}
        self._child: _Child | None = None

    @cached_property
    def _own(self) -> Interpreter:
        return _screened(self._interpreter.of(self._interpreter.program))

    def value(self, node: Node) -> Value:
        if node in self._errors:
            raise self._errors[node]
        if node not in self._pending:
            try:
                steps = _QUICK_STEPS if self._pending else _FIRST_STEPS
                self._own.budget.deadline = self._interpreter.budget.deadline
                return self._own.evaluate(node, steps=steps)
            except OutOfStepsError:
                self._pending.append(node)
        raise PendingError

    def was_costly(self, node: Node) -> bool:
        return node in self._errors

    def start(self) -> None:
        if self._pending and not self._child and (os.cpu_count() or 1) > 1:
            interpreter = self._interpreter
            seconds = interpreter.budget.deadline - monotonic()
            # Without another process, `finish` does it all.
            with contextlib.suppress(OSError):
                self._child = _Child(interpreter.program, list(self._pending), seconds)

    def finish(self) -> None:
        """The child works from the first, and we from the last, until we meet."""
        interpreter, child = self._interpreter, self._child
        for node in reversed(self._pending):
            while child and child.is_at(node):
                interpreter.budget.check_time()
            if child and node in child.results:
                result = child.results[node]
            else:
                result = _work_out(interpreter.program, node, interpreter.budget.deadline)
            if isinstance(result, OutOfTimeError):
                raise result
            (self._errors if isinstance(result, LanguageError) else interpreter.constants)[node] = (
                result
            )
        self._pending.clear()
        self.close()

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None


class _Child:
    def __init__(self, program: Program, nodes: list[Node], seconds: float) -> None:
        self.results: dict[Node, Value] = {}
        self._nodes = nodes
        self._changed = threading.Condition()
        self._has_ended = False
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )
        work = pickle.dumps((program, nodes, seconds))
        self._thread = threading.Thread(target=self._converse, args=(work,), daemon=True)
        self._thread.start()

    def _converse(self, work: bytes) -> None:
        process = self._process
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError, EOFError, pickle.UnpicklingError):
            process.stdin.write(work)
            process.stdin.flush()
            for node in self._nodes:
                result = pickle.load(process.stdout)
                with self._changed:
                    self.results[node] = result
                    self._changed.notify()
        with self._changed:
            self._has_ended = True
            self._changed.notify()

    def is_at(self, node: Node) -> bool:
        """Whether it is working on this one. If so, it is given a moment."""
        with self._changed:
            if self._has_ended or node not in self._nodes[len(self.results) :][:1]:
                return False
            self._changed.wait(_POLL_SECONDS)
            return True

    def close(self) -> None:
        self._process.kill()
        self._thread.join()
        with contextlib.suppress(OSError):
            self._process.__exit__(None, None, None)


def _serve(requests: IO[bytes], replies: IO[bytes]) -> None:
    sys.setrecursionlimit(6000)
    program, nodes, seconds = pickle.load(requests)
    deadline = monotonic() + seconds

    def die_with_parent() -> None:
        os.read(requests.fileno(), 1)
        os._exit(0)

    threading.Thread(target=die_with_parent, daemon=True).start()
    for node in nodes:
        pickle.dump(_work_out(program, node, deadline), replies)
        replies.flush()


if __name__ == "__main__":
    _serve(sys.stdin.buffer, sys.stdout.buffer)
