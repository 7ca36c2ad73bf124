"""Starts a server, and then converts, checks, looks up and solves through it."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

GRIDWORK = (sys.executable, "-m", "gridwork")
STEPS = (
    "convert examples/crosswords/mini.xd --to exolve",
    "check examples/logic/sudoku.json examples/logic/sudoku-answer.json",
    "dictionary import examples/keywords/dict.json",
    "lookup pet 3",
    "match gr.d --language en --limit 3",
    "solve examples/keywords/small.kryss",
    "solve examples/crossnumbers/chalkdust-12.xnum",
)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        settings = {k: v for k, v in os.environ.items() if not k.startswith("GRIDWORK_")}
        settings |= {"GRIDWORK_HOME": home, "GRIDWORK_LOG_LEVEL": "warning"}
        serve = [*GRIDWORK, "serve", "--port", "0", "--http-port", "0"]
        with subprocess.Popen(serve, env=settings, stdout=subprocess.PIPE, text=True) as server:
            try:
                address = next(line.split()[1] for line in server.stdout or () if "gRPC" in line)
                for step in STEPS:
                    print(f"\n$ gridwork {step} --server {address}", flush=True)
                    command = [*GRIDWORK, *step.split(), "--server", address]
                    subprocess.run(command, cwd=Path(__file__).parents[1], env=settings, check=True)
            finally:
                server.terminate()
                server.communicate()


if __name__ == "__main__":
    main()
