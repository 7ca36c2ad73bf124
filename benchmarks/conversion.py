"""Conversion's speed beside 1.0.0 and its peers, and its memory over a large archive.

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
from contextlib import ExitStack, contextmanager
from pathlib import Path

from xdformat.puz2xd import parse_puz

ROOT = Path(__file__).resolve().parent.parent
PEER = ROOT / ".venv" / "xd-crossword-tools"
RELEASE = "fd3fd06"
CORPUS = ROOT.parent / "shared" / "crosswords"
# The corpus's twelve 15 by 15 files. The last grid that was laid out is cached, so those that
# share a grid are kept apart.
NAMES = (
    *("puzpy-av110622", "xdtools-alpha-bits", "puzpy-cs080904", "xdtools-alpha-bits-redo-out"),
    *("puzpy-nyt_nov0596", "puzpy-nyt_rebus_with_notes_and_shape", "puzpy-nyt_locked"),
    *("puzpy-nyt_rebus_with_notes_and_shape_solved", "puzpy-nyt_partlyfilled"),
    *("puzpy-nyt_weekday_with_notes", "puzpy-washpost"),
    "xdtools-112921-speakerboxxx-the-love-below",
)
FILES = [CORPUS / "puz" / f"{name}.puz" for name in NAMES]
# xd-crossword-tools 12 fails on a locked file, and after a few rebus puzzles in one process.
PLAIN_FILES = FILES[:5]
# A tiny puzzle with text beyond ASCII, which makes a process import all that the others need.
FIRST_FILE = CORPUS / "puz" / "puzpy-unicode.puz"
ROUNDS, REPEATS = 21, 10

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


@contextmanager
def fresh_timers(release):
    """A function that times some files in a new process of this tree, and then in one of 1.0.0."""
    command = [sys.executable, Path(__file__).with_name("conversion_timing.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}

    def timed(process, files):
        print(json.dumps(list(map(str, files))), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    with ExitStack() as stack:
        timers = []
        for root in (ROOT, release):
            env = os.environ | {"PYTHONPATH": f"{root}/services"}
            timers.append(stack.enter_context(subprocess.Popen(command, env=env, **pipes)))
            timed(timers[-1], [FIRST_FILE])
        yield lambda files: [timed(process, files) for process in timers]


def medians(rounds):
    """Of our times, 1.0.0's, and each round's ratio, which a drift in speed moves least."""
    columns = [*zip(*rounds, strict=True), [then / now for now, then in rounds]]
    return list(map(statistics.median, columns))


def once_each(release, files):
    """No process sees a file twice, so nothing that it remembers of one can flatter it."""
    rounds = []
    for _ in range(2 * ROUNDS):
        with fresh_timers(release) as timed:
            rounds.append(timed(files))
    return medians(rounds)


def over_and_over(release, files, rounds=ROUNDS, repeats=REPEATS):
    with fresh_timers(release) as timed:
        timed(files)
        return medians([timed(files * repeats) for _ in range(rounds)])


def with_keys():
    lines = map(json.loads, (CORPUS / "expected.jsonl").read_text(encoding="utf-8").splitlines())
    keys = {
        CORPUS / x["file"]: f"={int(x['scramble_key']):04}" for x in lines if "scramble_key" in x
    }
    return [f"{path}{keys.get(path, '')}" for path in FILES]


def by_xdformat():
    contents, times = [path.read_bytes() for path in PLAIN_FILES], []
    for _ in range(ROUNDS):
        start = time.process_time()
        for content in contents:
            parse_puz(content, "puzzle.puz").to_unicode()
        times.append((time.process_time() - start) * 1000 / len(contents))
    return statistics.median(times)


def speed(folder):
    """Returns the targets that are missed."""
    with tempfile.TemporaryDirectory() as release:
        packed = subprocess.check_output(["git", "archive", RELEASE, "services"], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", release], input=packed, check=True)
        subprocess.run([sys.executable, "-m", "compileall", "-q", release], check=True)
        rows = {
            "all twelve, once each": once_each(release, with_keys()),
            "all twelve, over and over": over_and_over(release, with_keys()),
            "all twelve, searching for the keys": over_and_over(release, FILES, 5, 1),
            "five with no rebus or lock": over_and_over(release, PLAIN_FILES),
        }
        if folder:
            files = sorted(folder.glob("*.puz"))
            with fresh_timers(release) as timed:
                # In short turns, since a machine's speed drifts.
                turns = [files[at : at + 50] for at in range(0, len(files), 50)]
                spent = [[ms * len(turn) for ms in timed(turn)] for turn in turns]
            now, then = (sum(own) / len(files) for own in zip(*spent, strict=True))
            rows[f"the folder's {len(files):,}, once each"] = now, then, then / now
    for name, (now, then, ratio) in rows.items():
        print(f"{name:36} {now:6.2f} ms a file; 1.0.0 {then:6.2f}; {ratio:5.2f} times as fast")
    theirs = by_xdformat()
    print(f"{'those five, by xdformat':36} {theirs:6.2f} ms a file")
    if (PEER / "node_modules" / "xd-crossword-tools").exists():
        arguments = ["node", "-e", NODE_SCRIPT, str(ROUNDS), str(REPEATS), *PLAIN_FILES]
        median = statistics.median(json.loads(subprocess.check_output(arguments, cwd=PEER)))
        print(f"{'those five, by xd-crossword-tools':36} {median:6.2f} ms a file")
    else:
        print("xd-crossword-tools is not installed: run make bench-conversion")
    misses = [
        f"{name}: not twice as fast as 1.0.0"
        for name, (*_, ratio) in rows.items()
        if name.startswith("all twelve") and ratio < 2
    ]
    if theirs < 2 * rows["five with no rebus or lock"][0]:
        misses.append("gridwork is not twice as fast as xdformat")
    return misses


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
            shutil.copyfile(PLAIN_FILES[number % len(PLAIN_FILES)], folder / f"{number}.puz")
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
    parser.add_argument("--folder", type=Path, help="also time the .puz files in this folder")
    options = parser.parse_args()
    count, misses = options.files, speed(options.folder)
    if count:
        smaller = archive(count // 10)
        growth = archive(count) / smaller
        print(f"ten times the files take {growth:.2f} times the memory")
        if growth > 1.2:
            misses.append("memory grows with the number of files")
    sys.exit("; ".join(misses) or None)


if __name__ == "__main__":
    main()
