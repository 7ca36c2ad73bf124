"""The report: a line of JSON about each input."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from gridwork.errors import InvalidInputError
from gridwork.formats.reading import choose_format
from gridwork.formats.source import Source
from gridwork.v1.conversion_pb2 import ConvertResponse, Loss
from gridwork.v1.puzzle_pb2 import Document

_FIRST_BYTES = b'{"input":'


def check_report_path(path: Path, inputs: Iterable[Path]) -> None:
    """A report may replace an earlier report, or a .jsonl file that is no input."""
    if not path.is_file():
        return
    with path.open("rb") as old:
        start = old.read(len(_FIRST_BYTES))
    is_jsonl = path.suffix == ".jsonl"
    is_report = start == _FIRST_BYTES or (is_jsonl and not start)
    for root in inputs:
        is_inside = path.resolve().is_relative_to(root.resolve())
        if (root.is_file() and path.samefile(root)) or (is_inside and not is_report):
            raise InvalidInputError("the report would replace an input", place=str(path))
    if start and not (is_report or is_jsonl):
        cause = "the report would replace a file that is no report"
        raise InvalidInputError(cause, place=str(path))


@contextmanager
def open_report(path: Path) -> Iterator[TextIO]:
    """The report takes its name when the run ends, however it ends."""
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8") as device:
            yield device
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".gridwork-{os.getpid()}-report.tmp")
    with draft.open("w", encoding="utf-8") as file:
        try:
            yield file
        finally:
            file.flush()
            draft.replace(path)


def format_of(document: Document) -> str | None:
    """For a file that failed, and so has no response to name its format."""
    try:
        return choose_format(Source(document.content, document.filename), document.format).name
    except InvalidInputError:
        return None


def response_fields(response: ConvertResponse) -> dict[str, Any]:
    def described(loss: Loss, number: int) -> dict[str, object]:
        places = {"places": list(loss.places), "count": loss.count}
        return {"feature": loss.feature, **places, "substitute": loss.substitute, "puzzle": number}

    outputs = response.outputs
    return {
        "format": response.source_format,
        "losses": [described(x, n) for n, output in enumerate(outputs, 1) for x in output.losses],
        "warnings": [warning.message for warning in response.warnings],
        "fingerprint": outputs[0].fingerprint,
        "fingerprints": [output.fingerprint for output in outputs],
    }


def report_line(name: str, status: str, reason: str, fields: dict[str, Any]) -> str:
    line: dict[str, Any] = {
        "input": name,
        "format": None,
        "status": status,
        "output": next(iter(fields.get("outputs", ())), None),
        "outputs": [],
        "losses": [],
        "warnings": [],
        "error": None,
        "reason": None if status == "converted" else reason,
        "fingerprint": None,
        "fingerprints": [],
        "duplicate_of": None,
    }
    return json.dumps(line | fields, ensure_ascii=False) + "\n"
