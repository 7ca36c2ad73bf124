"""One run over many files: what is sent for each, and what is done with each result."""

import os
import re
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from gridwork.cli.bulk.inputs import Reader, shown_name
from gridwork.cli.bulk.ledger import AN_INPUT, Input, Ledger
from gridwork.cli.bulk.report import format_of, report_line, response_fields
from gridwork.cli.files import display_name, write_atomically
from gridwork.cli.terminal import say
from gridwork.errors import AlreadyExistsError, GridworkError
from gridwork.formats.losses import fatal_features, refusal, strict_losses
from gridwork.formats.reading import NOT_A_PUZZLE, place_in
from gridwork.v1.conversion_pb2 import ConvertRequest, ConvertResponse, Loss
from gridwork.v1.puzzle_pb2 import Document


@dataclass(frozen=True)
class Plan:
    # The options, with no source. It is never strict, so that a refusal can list its losses.
    request: ConvertRequest
    # How to read each file: a Document with no content.
    reading: Document
    folder: Path
    extension: str
    replace_extension: bool
    strict: bool
    # The features, in lower case, whose loss a strict run accepts.
    allowed_losses: frozenset[str]
    dry_run: bool
    skip_existing: bool
    # Its real path, or nothing.
    report: str

    def output_name(self, name: str, number: int = 1) -> str:
        """For one of a file's puzzles, from 1."""
        stem = os.path.splitext(name)[0] if self.replace_extension else name  # noqa: PTH122
        return f"{stem}{f'.{number}' if number > 1 else ''}{self.extension}"

    def refused_losses(self, response: ConvertResponse) -> list[Loss]:
        losses = strict_losses(response) if self.strict else []
        return [x for x in losses if x.feature.lower() not in self.allowed_losses]


class Run:
    def __init__(
        self, plan: Plan, ledger: Ledger, report: TextIO | None, advance: Callable[[], None]
    ) -> None:
        self.plan, self.ledger = plan, ledger
        self.totals: Counter[tuple[str, str]] = Counter()
        self._losses: Counter[str] = Counter()
        self._duplicates = 0
        self._report, self._advance = report, advance
        self._folder = f"{plan.folder}{os.sep}"
        self._real_folder = ("", "")
        # For a second look at the files that fail.
        self._second_reader = Reader()
        # On a server, one thread sends files while another takes their results.
        self._lock = threading.RLock()

    def requests(self) -> Iterator[tuple[Input, ConvertRequest]]:
        """For each input that is not done. One that needs no conversion is settled here."""
        reader = Reader()
        try:
            for item in self.ledger.pending():
                try:
                    path = self._output(item, 1)
                    if self.plan.skip_existing and os.path.lexists(path):
                        self._claim(item, path, is_written=False)
                        self._settle(item, "skipped", "EXISTS", outputs=[display_name(path)])
                        continue
                    if self.plan.skip_existing and self._is_earlier_output(item):
                        self._settle(item, "skipped", "EXISTS")
                        continue
                    request = ConvertRequest()
                    request.CopyFrom(self.plan.request)
                    self._load(reader, item, request.source.document)
                except GridworkError as error:
                    self.fail(item, error)
                else:
                    yield item, request
        finally:
            reader.close()

    def _load(self, reader: Reader, item: Input, document: Document) -> None:
        document.CopyFrom(self.plan.reading)
        document.content = reader.read(item)
        # Only its extension counts, and the same file then makes the same job.
        document.filename = display_name(item.name.rpartition(os.sep)[2])

    def _is_earlier_output(self, item: Input) -> bool:
        """A folder that is converted in place holds the outputs of the run before."""
        stem, own = item.path.removesuffix(self.plan.extension), self._folder + item.name
        if item.member >= 0 or stem == item.path or not os.path.lexists(own):
            return False
        sources = (stem, re.sub(r"\.[0-9]+$", "", stem))
        return os.path.realpath(own) == os.path.realpath(item.path) and any(
            map(os.path.isfile, sources)
        )

    def _format_of(self, item: Input) -> str | None:
        document = Document()
        try:
            self._load(self._second_reader, item, document)
        except GridworkError:
            return None
        return format_of(document)

    def close(self) -> None:
        self._second_reader.close()

    def _output(self, item: Input, number: int) -> str:
        return self._folder + self.plan.output_name(item.name, number)

    def _claim(self, item: Input, path: str, *, is_written: bool = True) -> None:
        folder, name = os.path.split(path)
        with self._lock:
            if folder != self._real_folder[0]:
                self._real_folder = folder, os.path.realpath(folder)
            real = f"{self._real_folder[1]}{os.sep}{name}"
        if real == self.plan.report:
            raise AlreadyExistsError("its output is also the report", reason="NAME_COLLISION")
        owner = self.ledger.claim(real, item.id)
        if owner == AN_INPUT and is_written:
            raise AlreadyExistsError(
                f"its output would replace the input {display_name(path)}", reason="NAME_COLLISION"
            )
        if owner not in (AN_INPUT, item.id):
            other = shown_name(self.ledger.input(owner))
            raise AlreadyExistsError(
                f"{display_name(path)} is already the output of {other}", reason="NAME_COLLISION"
            )

    def succeed(self, item: Input, response: ConvertResponse) -> None:
        outputs = response.outputs
        paths = [self._output(item, number) for number in range(1, len(outputs) + 1)]
        losses = [loss for output in outputs for loss in output.losses]
        fields = response_fields(response) if self._report else {}
        with self._lock:
            try:
                if refused := self.plan.refused_losses(response):
                    raise refusal(self.plan.request.target_format, refused)
                for path in paths:
                    self._claim(item, path)
                # The first comes last: --skip-existing takes it to mean that all are there.
                for path, output in zip(paths[::-1], outputs[::-1], strict=True):
                    if not self.plan.dry_run:
                        write_atomically(path, output.content)
            except GridworkError as error:
                self.fail(item, error, **fields)
                return
            except OSError as error:
                cause = f"{display_name(error.filename)} cannot be written: {error.strerror}"
                self.fail(item, GridworkError(cause, reason="UNWRITABLE"), **fields)
                return
            for warning in response.warnings:
                place = f"{warning.line}:{warning.column}" if warning.line else ""
                say(f"{place_in(shown_name(item), place)}: warning: {warning.message}")
            self._losses.update({loss.feature for loss in losses})
            if self._report:
                names = list(map(display_name, paths))
                fields |= {"outputs": names, "duplicate_of": self._original(item, response)}
            cause = "with losses" if losses else ""
            if fatal := fatal_features(losses):
                cause = "no longer solvable"
                say(f"{shown_name(item)}: {cause}; lost: {', '.join(fatal)}")
            self._settle(item, "converted", cause, **fields)

    def _original(self, item: Input, response: ConvertResponse) -> str | None:
        firsts = [
            self.ledger.first_with(output.fingerprint, item.id) for output in response.outputs
        ]
        self._duplicates += firsts[0] != item.id
        return None if firsts[0] == item.id else shown_name(self.ledger.input(firsts[0]))

    def fail(self, item: Input, error: GridworkError, **fields: Any) -> None:
        name = shown_name(item)
        place = error.place.removeprefix(name).removeprefix(
            display_name(item.name.rpartition(os.sep)[2])
        )
        message = f"{place_in(name, place.lstrip(': '))}: {error.message}"
        status = "skipped" if error.reason == NOT_A_PUZZLE else "failed"
        with self._lock:
            if self._report and status == "failed" and not fields:
                fields = {"format": self._format_of(item)}
            say(f"{message} (skipped)" if status == "skipped" else message)
            self._settle(item, status, error.reason, error=message, **fields)

    def _settle(self, item: Input, status: str, cause: str, **fields: Any) -> None:
        with self._lock:
            self.ledger.finish(item.id)
            self.totals[status, cause] += 1
            self._advance()
            if self._report:
                self._report.write(report_line(shown_name(item), status, cause, fields))

    def count(self, status: str) -> int:
        return sum(count for (own, _), count in self.totals.items() if own == status)

    def summary(self) -> Iterator[str]:
        counts = ", ".join(
            f"{self.count(status)} {status}" for status in ("converted", "failed", "skipped")
        )
        yield counts + " (a dry run: nothing was written)" * self.plan.dry_run
        for (status, cause), count in sorted(self.totals.items()):
            if cause:
                yield f"  {count} {status}: {cause.lower().replace('_', ' ')}"
        for feature, count in self._losses.most_common():
            yield f"  {count} lost: {feature}"
        if self._duplicates:
            yield f"  {self._duplicates} duplicate an earlier file"


def in_chunks(
    requests: Iterator[tuple[Input, ConvertRequest]], most: int, most_bytes: int
) -> Iterator[list[tuple[Input, ConvertRequest]]]:
    """Only a chunk of one file can be over `most_bytes`."""
    chunk: list[tuple[Input, ConvertRequest]] = []
    size = 0
    for item, request in requests:
        own = request.ByteSize()
        if chunk and (len(chunk) == most or size + own > most_bytes):
            yield chunk
            chunk, size = [], 0
        chunk.append((item, request))
        size += own
    if chunk:
        yield chunk
