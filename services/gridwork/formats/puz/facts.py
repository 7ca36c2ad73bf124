"""The metadata that .puz has no field for, kept in an extra section that other apps pass over."""

from gridwork.formats.json_text import compact, extension_value
from gridwork.puzzle.text import tidy
from gridwork.v1.puzzle_pb2 import Metadata

FACTS_SECTION = b"GWMD"
_FIELDS = ("editor", "publisher", "date", "id", "language", "difficulty", "url")


def write_facts(metadata: Metadata) -> bytes:
    """A JSON object, or nothing."""
    facts = {name: value for name in _FIELDS if (value := getattr(metadata, name))}
    return compact(facts).encode() if facts else b""


def read_facts(data: bytes, metadata: Metadata) -> bool:
    """Returns False, and changes nothing, if the section is not one of ours."""
    facts = extension_value(data.decode(errors="replace"))
    if not isinstance(facts, dict) or not facts:
        return False
    if not all(name in _FIELDS and isinstance(value, str) for name, value in facts.items()):
        return False
    for name, value in facts.items():
        setattr(metadata, name, tidy(value))
    return True
