"""The report: a line of JSON about each input."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from gridwork.errors import InvalidInputError
from gridwork.v1.conversion_pb2 import ConvertResponse, Loss


@contextmanager
def open_report(path: Path) -> Iterator[TextIO]:
    """The report takes its name when the run ends, however it ends."""
    if path.exists() and not path.is_file():
        with path.open("w", encoding="utf-8") as device:
            yield device
        return
    if path.exists() and path.suffix != ".jsonl":
        with path.open("rb") as old:
            if old.read(9) not in (b'{"input":', b""):
                raise InvalidInputError(
                    "the report would replace a file that is no report", place=str(path)
                )
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".gridwork-{os.getpid()}-report.tmp")
    with draft.open("w", encoding="utf-8") as file:
        try:
            yield file
        finally:
            file.flush()
            draft.replace(path)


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
