"""The shell's loop: a prompt on a terminal, or commands from a pipe."""

import os
import sys
from collections.abc import Callable, Iterator

from prompt_toolkit import PromptSession, prompt
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory

from gridwork.cli.keyword_shell.commands import Shell
from gridwork.cli.terminal import EXIT_FAILED, say
from gridwork.errors import GridworkError
from gridwork.formats.decoding import decode_text
from gridwork.puzzle.letters import fold_keyword
from gridwork.runtime.home import default_home

_LEAVE = ("quit", "exit")


class ShellCompleter(Completer):
    """Completes a command, then a keyword, and then the word to place."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor.lstrip()
        name, space, rest = typed.partition(" ")
        command = self._shell.commands.get(name)
        if not (space and command and command.arguments.startswith("KEY")):
            names = [*self._shell.commands, "set colors on", "set colors off", "quit"]
            yield from _completing(typed, names)
            return
        workbench = self._shell.workbench
        yield from _completing(rest, [slot.keyword for slot in workbench.board.slots])
        key, space, start = rest.rpartition(" ")
        if name == "place" and space:
            for index, each in enumerate(workbench.fitting()):
                if fold_keyword(key) in (
                    str(index),
                    fold_keyword(workbench.board.slots[index].keyword),
                ):
                    yield from _completing(start, ["".join(option.letters) for option in each])


def _completing(start: str, options: list[str]) -> Iterator[Completion]:
    for option in dict.fromkeys(options):
        if option and option.lower().startswith(start.lower()):
            yield Completion(option, -len(start))


def converse(shell: Shell) -> int:
    """Returns the exit status: piped commands fail if any of them did."""
    on_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    read_line = _terminal_reader(shell) if on_terminal else _piped_line
    shell.ask = _ask_on_terminal if on_terminal else lambda _: None
    shell.views.colors = on_terminal and "NO_COLOR" not in os.environ
    shell.start()
    if on_terminal:
        print("Type help for the commands.")
    failed = False
    while True:
        line = read_line()
        if line is not None and line.lower() not in _LEAVE:
            failed |= bool(line) and not line.startswith("#") and not _attempt(shell, line)
        elif _may_leave(shell, _ask_on_terminal if on_terminal else _ask_in_pipe):
            return EXIT_FAILED if failed and not on_terminal else 0


def _attempt(shell: Shell, line: str) -> bool:
    try:
        shell.run(line)
    except GridworkError as error:
        say(str(error))
    except BrokenPipeError:
        raise
    except OSError as error:
        say(f"{error.filename}: {error.strerror}")
    else:
        sys.stdout.flush()
        return True
    return False


def _may_leave(shell: Shell, ask: Callable[[str], str | None]) -> bool:
    workbench = shell.workbench
    for thing, changed, file in (
        ("board", workbench.board_changed, workbench.board_file),
        ("dictionary", workbench.dictionary_changed, workbench.dictionary_file),
    ):
        if not changed:
            continue
        answer = ask(f"The {thing} has unsaved changes. Save it to {file}? [Y/n/cancel] ")
        choice = "n" if answer is None else answer.strip().lower()[:1]
        if choice in ("", "y"):
            if not _attempt(shell, f"store {thing}"):
                return False
        elif choice != "n":
            return False
        elif answer is None:
            say(f"The {thing} was not saved.")
    return True


def _terminal_reader(shell: Shell) -> Callable[[], str | None]:
    default_home().mkdir(parents=True, exist_ok=True)
    session: PromptSession[str] = PromptSession(
        "> ",
        history=FileHistory(default_home() / "shell-history"),
        completer=ShellCompleter(shell),
        complete_while_typing=False,
    )

    def read_line() -> str | None:
        try:
            return session.prompt().strip()
        except KeyboardInterrupt:
            return ""
        except EOFError:
            return None

    return read_line


def _ask_on_terminal(question: str) -> str | None:
    try:
        return prompt(question)
    except KeyboardInterrupt:
        return "cancel"
    except EOFError:
        return None


def _piped_line() -> str | None:
    line = sys.stdin.buffer.readline()
    return decode_text(line).strip() if line else None


def _ask_in_pipe(question: str) -> str | None:
    say(question)
    return _piped_line()
