"""What a run knows about its files. It is kept on disk, so that memory barely grows with them."""

import hashlib
import os
from array import array
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from gridwork.cli.bulk.scratch import DiskMap, Scratch, sorted_on_disk

# The owner of a path that is an input.
AN_INPUT = 0


class Found(NamedTuple):
    """An input, as the search for them finds it."""

    path: str
    # Its position in the zip at `path`, or -1.
    member: int
    # Its path below the output folder, less the new extension.
    name: str
    # The file, with links followed.
    real: str
    size: int
    # A time, or a zip member's checksum.
    modified: int
    # Why it cannot be read, as `REASON: cause`.
    fault: str = ""


class Input(NamedTuple):
    id: int
    path: str
    member: int
    name: str
    fault: str


class Ledger:
    def __init__(self, roots: Iterable[Iterable[Found]]) -> None:
        """Inputs are numbered from 1, in the order of their roots, and then of their names."""
        self._scratch = Scratch()
        self._taken, self._fingerprints = DiskMap(self._scratch), DiskMap(self._scratch)
        self._offsets = array("Q")
        self._digest = hashlib.sha256()
        keyed = (
            ((root, os.fsencode(each.name), each.member), tuple(each))
            for root, found in enumerate(roots)
            for each in found
        )
        for _, same in groupby(sorted_on_disk(self._scratch, keyed), key=lambda pair: pair[0]):
            each = Found(*next(same)[1])
            self._offsets.append(self._scratch.add((each.path, each.member, each.name, each.fault)))
            self.claim(each.real, AN_INPUT)
            facts = (each.real, each.member, each.name, each.size, each.modified)
            self._digest.update(ascii(facts).encode())
        self.count = len(self._offsets)
        self._done = bytearray(self.count + 1)

    def digest(self, options: bytes) -> str:
        """It changes when any input's path, size or time does."""
        return hashlib.sha256(self._digest.digest() + options).hexdigest()[:40]

    def pending(self) -> Iterator[Input]:
        return (self.input(n) for n in range(1, self.count + 1) if not self._done[n])

    def input(self, number: int) -> Input:
        return Input(number, *self._scratch.get(self._offsets[number - 1]))

    def if_pending(self, number: int) -> Input | None:
        return self.input(number) if 0 < number <= self.count and not self._done[number] else None

    def finish(self, number: int) -> None:
        self._done[number] = True

    def claim(self, real_path: str, number: int) -> int:
        """Returns the path's owner: this input, an earlier one, or AN_INPUT."""
        return self._taken.setdefault(os.fsencode(real_path), number)

    def first_with(self, fingerprint: str, number: int) -> int:
        return self._fingerprints.setdefault(fingerprint.encode(), number)

    def close(self) -> None:
        self._scratch.close()
