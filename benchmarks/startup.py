"""How long the command takes to answer, as whole processes."""

import statistics
import subprocess
import sys
import time
from pathlib import Path

GRIDWORK = Path(sys.executable).with_name("gridwork")
MINI = Path(__file__).parents[1] / "examples/crosswords/mini.xd"
COMMANDS = {
    "python, doing nothing": [sys.executable, "-c", ""],
    "gridwork --help": [GRIDWORK, "--help"],
    "gridwork convert, one file": [GRIDWORK, "convert", MINI, "--to", "ipuz"],
}


def seconds(command: list[str | Path]) -> float:
    started = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - started


if __name__ == "__main__":
    for name, command in COMMANDS.items():
        print(f"{name}: {statistics.median(seconds(command) for _ in range(15)):.3f} s")
