"""What a crossnumber's setter waits for, as whole processes: a proof, a conflict, a new puzzle."""

import argparse
import json
import re
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.solver import EXAMPLES, GRIDWORK, timed
from gridwork.xnum.text import parse_text, write_text

_MISTAKES_TRIED = 3
_SEEDS = range(1, 9)


def proofs() -> None:
    for path in sorted(EXAMPLES.glob("*.xnum")):
        if "chalkdust" not in path.stem or path.stem[-2:] in ("15", "22"):
            run = timed([str(GRIDWORK), "solve", "--json", str(path)])
            status = json.loads(run.output)["status"]
            print(f"{path.stem:28}{status:>8}{run.seconds:7.2f} s", flush=True)


def _with_mistakes(path: Path, seed: int) -> Iterator[str]:
    """In each, a clue, drawn at random, is about its entry plus 1."""
    statements = parse_text(path.read_text()).puzzle.crossnumber.statements
    clues = [at for at, each in enumerate(statements) if re.search(r"\bit\b", each.source)]
    for at in Random(seed).sample(clues, min(len(clues), _MISTAKES_TRIED)):
        puzzle = parse_text(path.read_text()).puzzle
        wrong = puzzle.crossnumber.statements[at]
        wrong.source = re.sub(r"(?<!cells\()\bit\b", "(it + 1)", wrong.source)
        yield write_text(puzzle)


def conflicts() -> None:
    """For each seed, each example gets one mistake that leaves it with no solution."""
    outcomes = []
    for seed, path in product(_SEEDS, sorted(EXAMPLES.glob("*.xnum"))):
        for text in _with_mistakes(path, seed):
            with tempfile.NamedTemporaryFile("w", suffix=".xnum") as file:
                file.write(text)
                file.flush()
                run = timed([str(GRIDWORK), "solve", "--json", "--timeout", "10", file.name])
            result = json.loads(run.output or "{}")
            if result.get("status") == "NONE":
                is_minimal = result.get("conflictIsMinimal", False)
                outcomes.append((run.seconds, is_minimal))
                size = f"{len(result['conflict'])} clues{', minimal' * is_minimal}"
                print(f"{seed} {path.stem:28}{size:20}{run.seconds:7.2f} s", flush=True)
                break
    times = [seconds for seconds, _ in outcomes]
    minimal = [seconds for seconds, is_minimal in outcomes if is_minimal]
    print(
        f"of {len(times)} conflicts, {len(minimal)} are minimal, {sum(x < 2 for x in minimal)} of "
        f"those in under 2 s; median {median(times):.2f} s, longest {max(times):.2f} s"
    )


def generation() -> None:
    for size, seeds in (("7x7", 5), ("13x13", 2)):
        for difficulty in ("easy", "medium", "hard"):
            command = [str(GRIDWORK), "generate", "crossnumber", "--size", size]
            command += ["--difficulty", difficulty, "--seed"]
            runs = [timed([*command, str(seed)]) for seed in range(1, seeds + 1)]
            times = (f"{run.seconds:.1f}{' (failed)' * bool(run.status)}" for run in runs)
            print(f"{size} {difficulty}: {', '.join(times)} s", flush=True)


def main() -> None:
    parts = {part.__name__: part for part in (proofs, conflicts, generation)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts), help=", ".join(parts))
    for name in parser.parse_args().parts:
        parts[name]()


if __name__ == "__main__":
    main()
