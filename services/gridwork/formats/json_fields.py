"""Taking typed values from JSON that may hold anything."""

import re
from typing import Any

from gridwork.errors import InvalidInputError


def wrong(place: str, message: str) -> InvalidInputError:
    return InvalidInputError(message, place=place, reason="SYNTAX")


def object_of(value: object, place: str) -> dict[str, Any]:
    """Null, or no value, is an empty object."""
    if value is not None and not isinstance(value, dict):
        raise wrong(place, "it must be an object")
    return value or {}


def list_of(value: object, place: str) -> list[Any]:
    """Null, or no value, is an empty list."""
    if value is not None and not isinstance(value, list):
        raise wrong(place, "it must be a list")
    return value or []


def whole_number(value: object, place: str) -> int:
    written = str(value).strip().removesuffix(".0")
    if not isinstance(value, str | int | float) or not re.fullmatch("-?[0-9]{1,9}", written):
        raise wrong(place, "it is missing" if value is None else "it must be a whole number")
    return int(written)


def cell_at(column: int, row: int, width: int, height: int, place: str) -> int:
    """The index of a cell whose column and row count from 0."""
    if not (0 <= column < width and 0 <= row < height):
        raise wrong(
            place, f"the {width} by {height} grid has no row {row + 1}, column {column + 1}"
        )
    return row * width + column
