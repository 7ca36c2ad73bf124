"""Endpoints served over gRPC, with health and reflection."""

import contextlib
from collections.abc import AsyncIterator, Iterable
from typing import Any, NoReturn

import grpc
from grpc_health.v1 import health, health_pb2_grpc
from grpc_reflection.v1alpha import reflection

from gridwork.errors import FailedPreconditionError, GridworkError
from gridwork.limits import MAX_REQUEST_BYTES
from gridwork.runtime.endpoint import Endpoint, WireBody, trace_id_in
from gridwork.runtime.settings import Settings
from gridwork.runtime.status import DETAILS_KEY, status_of
from gridwork.v1 import options_pb2

_OPTIONS = (
    # Without this, a second server silently shares the first one's port.
    ("grpc.so_reuseport", 0),
    ("grpc.max_receive_message_length", MAX_REQUEST_BYTES),
    ("grpc.http2.min_ping_interval_without_data_ms", 5000),
    # Clients then look the name up again, and find new replicas. Calls under way run on.
    ("grpc.max_connection_age_ms", 300_000),
)


def address_text(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def grpc_server(
    endpoints: Iterable[Endpoint], settings: Settings, port: int
) -> tuple[grpc.aio.Server, int, Any]:
    """The server, not yet started; the port that it bound; and its health servicer."""
    server = grpc.aio.server(options=_OPTIONS)
    listed = {health.SERVICE_NAME, reflection.SERVICE_NAME}
    for endpoint in endpoints:
        service = endpoint.method.containing_service.full_name
        handlers = {endpoint.method.name: _handler(endpoint)}
        server.add_registered_method_handlers(service, handlers)
        if endpoint.audience != options_pb2.AUDIENCE_INTERNAL:
            listed.add(service)
    health_servicer = health.aio.HealthServicer()
    health_pb2_grpc.add_HealthServicer_to_server(health_servicer, server)
    reflection.enable_server_reflection(sorted(listed), server)

    address = address_text(settings.host, port)
    try:
        if settings.tls_key and settings.tls_cert:
            pair = (settings.tls_key.read_bytes(), settings.tls_cert.read_bytes())
            bound = server.add_secure_port(address, grpc.ssl_server_credentials([pair]))
        else:
            bound = server.add_insecure_port(address)
    except RuntimeError:
        tls = ", or the TLS key and certificate are not a pair" if settings.tls_key else ""
        raise FailedPreconditionError(
            f"cannot listen on {address}: the port is in use (choose another with --port){tls}"
        ) from None
    return server, bound, health_servicer


def _handler(endpoint: Endpoint) -> "grpc.RpcMethodHandler[bytes, bytes]":
    async def unary(body: bytes, context: Any) -> bytes:
        headers = dict(context.invocation_metadata())
        trace_id = trace_id_in(headers)
        try:
            return (await endpoint.call(WireBody(body), headers, trace_id)).SerializeToString()
        except GridworkError as error:
            await _abort(context, error, trace_id)

    async def streaming(body: bytes, context: Any) -> AsyncIterator[bytes]:
        headers = dict(context.invocation_metadata())
        trace_id = trace_id_in(headers)
        try:
            async with contextlib.aclosing(
                endpoint.stream(WireBody(body), headers, trace_id)
            ) as responses:
                async for response in responses:
                    yield response.SerializeToString()
        except GridworkError as error:
            await _abort(context, error, trace_id)

    if endpoint.method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(streaming)
    return grpc.unary_unary_rpc_method_handler(unary)


async def _abort(context: Any, error: GridworkError, trace_id: str) -> NoReturn:
    status = status_of(error, trace_id)
    trailers = ((DETAILS_KEY, status.SerializeToString()),)
    await context.abort(grpc.StatusCode[error.code], status.message, trailers)
    raise AssertionError("abort always raises")
