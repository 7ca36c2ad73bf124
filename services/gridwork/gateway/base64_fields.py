"""Protobuf's JSON reader skips what is not base64, so a file sent as plain text becomes noise."""

import re

from google.protobuf.descriptor import Descriptor, FieldDescriptor

from gridwork.errors import InvalidInputError

# Either alphabet, with the line breaks that the `base64` command writes.
_BASE64 = re.compile(r"[A-Za-z0-9+/_\-\r\n]*+[=\r\n]*+")


def check_base64(fields: dict[str, object], message: Descriptor, path: str = "") -> None:
    """Refuses a bytes field that is not base64. Every other fault is left to the JSON reader."""
    for name, value in fields.items():
        field = message.fields_by_camelcase_name.get(name) or message.fields_by_name.get(name)
        if field is None or field.type not in (field.TYPE_BYTES, field.TYPE_MESSAGE):
            continue
        if isinstance(value, list):
            for index, item in enumerate(value):
                _check_value(item, field, f"{path}{name}[{index}]")
        else:
            _check_value(value, field, path + name)


def _check_value(value: object, field: FieldDescriptor, place: str) -> None:
    if field.message_type:
        if isinstance(value, dict):
            check_base64(value, field.message_type, f"{place}.")
    elif isinstance(value, str) and (valid := _BASE64.match(value)) and valid.end() < len(value):
        raise InvalidInputError(
            f"bytes must be base64, but character {valid.end() + 1} is {value[valid.end()]!r}",
            place=place,
        )
