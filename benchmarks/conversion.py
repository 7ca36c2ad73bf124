"""Conversion's speed beside its peers, and its memory over a large archive.

Run `make bench-conversion`, which installs xd-crossword-tools first.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from xdformat.puz2xd import parse_puz

from gridwork.conversion.convert import convert
from gridwork.formats.reading import read_file
from gridwork.formats.registry import format_named
from gridwork.v1.conversion_pb2 import ConvertRequest
from gridwork.v1.puzzle_pb2 import Document

ROOT = Path(__file__).resolve().parent.parent
PEER = ROOT / ".venv" / "xd-crossword-tools"
# Five ordinary 15 by 15 puzzles, some with circles. xd-crossword-tools 12 fails after a few
# rebus puzzles in one process, so there are none.
# The last grid that was laid out is cached, so the two that share a grid are kept apart.
NAMES = (
    "puzpy-av110622",
    "xdtools-alpha-bits",
    "puzpy-cs080904",
    "xdtools-alpha-bits-redo-out",
    "puzpy-nyt_nov0596",
)
FILES = [ROOT.parent / "shared" / "crosswords" / "puz" / f"{name}.puz" for name in NAMES]
ROUNDS, REPEATS = 11, 10

NODE_SCRIPT = """
const { puzToXD } = require("xd-crossword-tools");
const [rounds, repeats, ...paths] = process.argv.slice(1);
const files = paths.map((path) => new Uint8Array(require("fs").readFileSync(path)).buffer);
const times = [];
for (let round = -10; round < rounds; round++) {
  const start = process.cpuUsage();
  for (let n = 0; n < repeats; n++) for (const file of files) puzToXD(file);
  const { user, system } = process.cpuUsage(start);
  if (round >= 0) times.push((user + system) / 1000 / repeats / files.length);
}
console.log(JSON.stringify(times));
"""


def with_report(content):
    request = ConvertRequest(source={"document": {"content": content}}, target_format="xd")
    return convert(request).outputs[0].content


def without_report(content):
    return format_named("xd").write(read_file(Document(content=content))[1][0])


def by_xdformat(content):
    return parse_puz(content, "puzzle.puz").to_unicode()


def speed():
    """The median CPU time for a file. The converters take turns, and so do the files."""
    contents = [path.read_bytes() for path in FILES]
    converters = {
        "gridwork": with_report,
        "gridwork, reading and writing only": without_report,
        "xdformat": by_xdformat,
    }
    times = {name: [] for name in converters}
    for _ in range(ROUNDS):
        for name, converter in converters.items():
            start = time.process_time()
            for content in contents * REPEATS:
                converter(content)
            times[name].append((time.process_time() - start) * 1000 / REPEATS / len(contents))
    package = PEER / "node_modules" / "xd-crossword-tools" / "package.json"
    if package.exists():
        arguments = ["node", "-e", NODE_SCRIPT, str(ROUNDS), str(REPEATS), *FILES]
        version = json.loads(package.read_text())["version"]
        times[f"xd-crossword-tools {version}"] = json.loads(
            subprocess.check_output(arguments, cwd=PEER)
        )
    else:
        print("xd-crossword-tools is not installed: run make bench-conversion")
    ours = statistics.median(times["gridwork"])
    for name, own in times.items():
        median = statistics.median(own)
        print(f"{name:36} {median:6.3f} ms a file  {median / ours:5.2f} times gridwork's time")
    return statistics.median(times["xdformat"]) / ours


def resident_mib(pid):
    """Of a process and all its descendants."""
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = [path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")]
    except OSError:
        return 0
    own = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
    return own + sum(resident_mib(child) for text in lists for child in text.split())


def archive(count):
    """The peak memory of converting a folder of `count` files, with a report."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "in")
        folder.mkdir()
        for number in range(count):
            shutil.copyfile(FILES[number % len(FILES)], folder / f"{number}.puz")
        command = [sys.executable, "-m", "gridwork", "convert", "in", "--to", "xd", "-o", "out"]
        start, before, peak = time.monotonic(), os.times(), 0
        with subprocess.Popen(
            [*command, "--report", "report.jsonl"], cwd=scratch, stderr=subprocess.DEVNULL
        ) as process:
            while process.poll() is None:
                peak = max(peak, resident_mib(process.pid))
                time.sleep(0.1)
        seconds, cpu = time.monotonic() - start, sum(os.times()[2:4]) - sum(before[2:4])
        assert process.returncode == 0
        assert len(os.listdir(Path(scratch, "out"))) == count  # noqa: PTH208
    print(
        f"{count:7,} files  {seconds:6.1f} s  {count / seconds:5.0f} files/s"
        f"  {cpu / seconds:.2f} cores  {peak:.1f} MiB"
    )
    return peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=100_000, help="the larger archive; 0 for none")
    count = parser.parse_args().files
    misses = []
    if speed() < 2:
        misses.append("gridwork is not twice as fast as xdformat")
    if count:
        smaller = archive(count // 10)
        growth = archive(count) / smaller
        print(f"ten times the files take {growth:.2f} times the memory")
        if growth > 1.2:
            misses.append("memory grows with the number of files")
    sys.exit("; ".join(misses) or None)


if __name__ == "__main__":
    main()
