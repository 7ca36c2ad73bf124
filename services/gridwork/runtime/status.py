"""Gridwork's errors as gRPC statuses with `google.rpc` details, and back."""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

import grpc
from google.protobuf.message import DecodeError
from google.rpc import code_pb2, error_details_pb2, status_pb2

from gridwork.errors import GridworkError, InvalidInputError, error_class

DETAILS_KEY = "grpc-status-details-bin"
# Clients drop a response whose trailers pass 8 KiB, and the text is in them three times.
_MAX_TEXT_BYTES = 1000


def _clipped(text: str, size: int = _MAX_TEXT_BYTES) -> str:
    encoded = text.encode(errors="replace")
    return encoded[:size].decode(errors="ignore") + ("..." if len(encoded) > size else "")


def status_of(error: GridworkError, trace_id: str = "") -> Any:
    """The `google.rpc.Status` of an error."""
    place, message = _clipped(error.place, 300), _clipped(error.message)
    status = status_pb2.Status(
        code=code_pb2.Code.Value(error.code), message=f"{place}: {message}" if place else message
    )
    details = [
        error_details_pb2.ErrorInfo(
            reason=error.reason, domain="gridwork", metadata={"place": place} if place else {}
        )
    ]
    if isinstance(error, InvalidInputError):
        violation = {"field": place, "description": message}
        details.append(error_details_pb2.BadRequest(field_violations=[violation]))
    if error.retry_after is not None:
        delay = timedelta(seconds=error.retry_after)
        details.append(error_details_pb2.RetryInfo(retry_delay=delay))
    if trace_id:
        details.append(error_details_pb2.RequestInfo(request_id=trace_id))
    for detail in details:
        status.details.add().Pack(detail)
    return status


def error_of(failed_call: Any, address: str) -> GridworkError:
    """The error behind a `grpc.RpcError`, sync or async, from the server at `address`."""
    code: grpc.StatusCode = failed_call.code()
    message: str = failed_call.details() or code.name
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    retry_after = None
    for detail in _details_in(failed_call.trailing_metadata() or ()):
        if not detail.Unpack(info) and detail.Unpack(retry):
            retry_after = retry.retry_delay.ToTimedelta().total_seconds()
    if code is grpc.StatusCode.UNAVAILABLE and not info.reason:
        message = f"cannot reach a Gridwork server at {address} ({message.rpartition(': ')[2]})"
    place = info.metadata.get("place", "")
    return error_class(code.name)(
        message.removeprefix(f"{place}: "), place=place, reason=info.reason, retry_after=retry_after
    )


def _details_in(trailers: Iterable[tuple[str, bytes]]) -> list[Any]:
    for key, value in trailers:
        if key == DETAILS_KEY:
            try:
                return list(status_pb2.Status.FromString(value).details)
            except DecodeError:
                break
    return []
