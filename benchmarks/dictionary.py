"""Pattern matching and import on a million words, and what thesauri alone can solve."""

import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from wordfreq import top_n_list

from deploy.local.server import GRIDWORK, environment
from gridwork.cli.files import read_document
from gridwork.dictionary.catalogue import Dictionary
from gridwork.dictionary.index import build_shelf
from gridwork.dictionary.local import LocalDictionary
from gridwork.dictionary.shelf import shelf_from
from gridwork.dictionary.store import Store
from gridwork.formats.reading import puzzle_from
from gridwork.solver.keyword.solving import solve_keywords
from gridwork.v1.dictionary_pb2 import MatchWordsRequest, WordScope
from gridwork.v1.keywords_pb2 import KeywordEntry, SolveKeywordsRequest
from gridwork.v1.puzzle_pb2 import PuzzleSource

WORDS = 1_000_000
PATTERNS = 50
CORPUS = Path(__file__).parents[2] / "shared/crosswords"
NEWSPAPERS = ("av110622", "cs080904", "nyt_jul0719", "nyt_nov0596", "washpost", "wsj110624")
PEAK_MEMORY = """
import os, subprocess, sys
print(os.wait4(subprocess.Popen(sys.argv[1:]).pid, 0)[2].ru_maxrss)
"""


def million_words(chance: random.Random) -> list[str]:
    """Real English words, and pairs of common ones as a setter's list has phrases."""
    real = [word for word in top_n_list("en", 400_000) if word.isascii() and word.isalpha()]
    words = dict.fromkeys(real)
    while len(words) < WORDS:
        words[chance.choice(real[:8000]) + chance.choice(real[:8000])] = None
    return list(words)


def seconds(work: Callable[[str], object], patterns: list[str]) -> float:
    started = time.perf_counter()
    for pattern in patterns:
        work(pattern)
    return (time.perf_counter() - started) / len(patterns)


def patterns_and_import(home: Path) -> None:
    chance = random.Random(1)
    words = million_words(chance)
    listed = home / "words.txt"
    listed.write_text("".join(f"{word.upper()};{chance.randrange(100)}\n" for word in words))
    variables = environment({"home": home})
    started = time.perf_counter()
    # Through a small parent, since a child's peak starts at the size of the process that forked it.
    command = [sys.executable, "-c", PEAK_MEMORY, *GRIDWORK, "dictionary", "import", str(listed)]
    peak_kib = int(subprocess.check_output(command, env=variables))
    import_seconds = time.perf_counter() - started
    print(f"import of {len(words):,} words: {import_seconds:.1f} s, peak {peak_kib / 1024:.0f} MiB")

    patterns = []
    for word in chance.sample([word for word in words if 4 <= len(word) <= 15], PATTERNS):
        known = chance.sample(range(len(word)), max(2, len(word) // 3))
        patterns.append("".join(a if n in known else "." for n, a in enumerate(word)))
    dictionary = LocalDictionary(Store(home))
    scope = WordScope(dictionaries=["dictionaries/default"])
    shelves = {}
    for length in set(map(len, patterns)):
        built = build_shelf(dictionary.store, Dictionary("default", "default").key, length)
        assert built is not None
        shelves[length] = shelf_from(built[1])

    def by_scan(pattern: str) -> list[str]:
        return list(filter(re.compile(pattern).fullmatch, words))

    def by_index(pattern: str) -> list[str]:
        shelf = shelves[len(pattern)]
        return [shelf.words[row] for row in shelf.matching(pattern).tolist()]

    def by_service(pattern: str) -> object:
        return dictionary.MatchWords(MatchWordsRequest(pattern=pattern, scope=scope))

    for pattern in patterns:
        by_service(pattern)
        assert sorted(map(str.lower, by_index(pattern))) == sorted(by_scan(pattern))
    scan = seconds(by_scan, patterns)
    print(f"regular-expression scan: {scan * 1000:.1f} ms a pattern")
    for name, work in (("index, every hit", by_index), ("MatchWords, first page", by_service)):
        each = statistics.median(seconds(work, patterns) for _ in range(9))
        print(f"{name}: {each * 1000:.3f} ms, {scan / each:.0f} times as fast")

    def by_command(pattern: str) -> None:
        command = [*GRIDWORK, "match", pattern, "--in", "default"]
        subprocess.run(command, env=variables, check=True, capture_output=True)

    database = home / "dictionary.sqlite3"
    dictionary.store.database.close()
    before = database.stat().st_mtime_ns
    each = seconds(by_command, patterns[:5])
    written = "written" if database.stat().st_mtime_ns != before else "not written"
    print(
        f"gridwork match: {each:.2f} s, {each / import_seconds:.1%} of the import; store {written}"
    )


def thesauri_alone(home: Path) -> None:
    dictionary = LocalDictionary(Store(home))

    def solve(source: PuzzleSource, language: str) -> list[KeywordEntry]:
        request = SolveKeywordsRequest(source=source, guess_from_suggestions=True)
        request.scope.language = language
        return list(solve_keywords(request, dictionary.BatchLookUpWords).entries)

    total = guessed = right = 0
    for name in NEWSPAPERS:
        source = PuzzleSource(document=read_document(CORPUS / f"puz/puzpy-{name}.puz"))
        cells = puzzle_from(source).crossword.grid.cells
        for entry in solve(source, "en"):
            total += 1
            if entry.state == KeywordEntry.STATE_GUESSED:
                guessed += 1
                right += entry.letters == "".join(cells[n].solution for n in entry.cells).lower()
    print(
        f"WordNet alone: {guessed} guesses for {total} newspaper clues, of which {right} are right"
    )
    for path in sorted(CORPUS.glob("kryss/*")):
        entries = [e for e in solve(PuzzleSource(document=read_document(path)), "nb") if e.keyword]
        offered = sum(bool(entry.suggestions) for entry in entries)
        print(f"MyThes alone, {path.name}: suggestions for {offered} of {len(entries)} words")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        patterns_and_import(Path(home))
    if CORPUS.is_dir():
        with tempfile.TemporaryDirectory() as home:
            thesauri_alone(Path(home))
    else:
        print(f"No thesaurus figures: there is no corpus at {CORPUS}.")


if __name__ == "__main__":
    main()
