"""The errors that Gridwork raises. Each has a `google.rpc.Code`, and survives pickling and gRPC."""

from typing import ClassVar


class GridworkError(Exception):
    """A failure with a cause in words, the place where it lies, and a stable `reason`."""

    code: ClassVar[str] = "INTERNAL"

    def __init__(
        self, message: str, *, place: str = "", reason: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.place = place
        self.reason = reason or self.code
        self.retry_after = retry_after

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


class InvalidInputError(GridworkError):
    """The input is malformed, or past a fixed limit: the same input always fails."""

    code = "INVALID_ARGUMENT"


class NotFoundError(GridworkError):
    """There is no such thing, or it belongs to another app."""

    code = "NOT_FOUND"


class AlreadyExistsError(GridworkError):
    """The name or key is taken."""

    code = "ALREADY_EXISTS"


class FailedPreconditionError(GridworkError):
    """The input is well formed, but the operation does not apply to it as it stands."""

    code = "FAILED_PRECONDITION"


class AbortedError(GridworkError):
    """Someone else changed the thing first."""

    code = "ABORTED"


class ResourceExhaustedError(GridworkError):
    """A quota or budget ran out. `retry_after` is set when waiting may help."""

    code = "RESOURCE_EXHAUSTED"


class DeadlineExceededError(GridworkError):
    """Time ran out."""

    code = "DEADLINE_EXCEEDED"


class CancelledError(GridworkError):
    """The work was cancelled."""

    code = "CANCELLED"


class UnauthenticatedError(GridworkError):
    """The key or token is missing or not valid."""

    code = "UNAUTHENTICATED"


class PermissionDeniedError(GridworkError):
    """The caller may not do this."""

    code = "PERMISSION_DENIED"


class UnimplementedError(GridworkError):
    """The server does not offer this."""

    code = "UNIMPLEMENTED"


class UnavailableError(GridworkError):
    """A server, the broker or the database cannot be reached for now."""

    code = "UNAVAILABLE"


_BY_CODE = {kind.code: kind for kind in GridworkError.__subclasses__()}


def error_class(code: str) -> type[GridworkError]:
    """The class for the name of a `google.rpc.Code`."""
    return _BY_CODE.get(code, GridworkError)
