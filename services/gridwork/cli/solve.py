"""`gridwork solve`."""

import os
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from gridwork.cli.remote import Server
from gridwork.cli.terminal import EXIT_FAILED

_MAX_SOLUTIONS = 1000


class _WithOptionalCount(TyperGroup):
    """Typer has no option whose value may be left out, as that of `--all[=N]` may."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        pairs = zip(args, [*args[1:], ""], strict=False)
        counted = [
            f"--all={_MAX_SOLUTIONS}" if a == "--all" and not b.isdigit() else a for a, b in pairs
        ]
        return super().parse_args(ctx, counted)


command = typer.Typer(
    cls=_WithOptionalCount,
    subcommand_metavar="",
    context_settings={"allow_interspersed_args": True},
)


@command.callback(invoke_without_command=True)
def solve(
    file: Annotated[str, typer.Argument(metavar="FILE", help="The puzzle; - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    timeout: Annotated[
        float | None,
        typer.Option(metavar="S", min=0, max=1e9, help="Stop after S seconds, with what is known."),
    ] = None,
    solutions: Annotated[
        int | None,
        typer.Option(
            "--all", metavar="[N]", min=1, max=_MAX_SOLUTIONS, help="List the solutions, up to N."
        ),
    ] = None,
    redundant: Annotated[
        bool, typer.Option("--redundant", help="Name the clues that uniqueness does not need.")
    ] = False,
    expressions: Annotated[
        list[str] | None,
        typer.Option("--eval", metavar="EXPR", help="Work out a value, such as 'sum(across)'."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="List the deductions.")] = False,
    server: Server = None,
) -> None:
    """Solve a puzzle, and prove that its solution is unique or show another."""
    # NumPy's linear algebra, which we never use, would start a thread for each core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from gridwork.cli import solve_crossnumber
    from gridwork.cli.files import read_document
    from gridwork.v1.puzzle_pb2 import PuzzleSource
    from gridwork.v1.solver_pb2 import SOLVE_STATUS_UNIQUE, SolveCrossnumberRequest

    request = SolveCrossnumberRequest(
        source=PuzzleSource(document=read_document(file)),
        max_solutions=solutions or 0,
        find_redundant=redundant,
        expressions=expressions,
        explain=explain,
    )
    if timeout is not None:
        request.timeout.FromNanoseconds(int(max(1, timeout * 1e9)))
    result = solve_crossnumber.run(request, server)
    solve_crossnumber.print_result(request, result, as_json=as_json)
    if result.status != SOLVE_STATUS_UNIQUE:
        raise typer.Exit(EXIT_FAILED)
