"""A service on another server, behind the same methods as its servicer."""

import secrets
from collections.abc import AsyncIterator, Callable
from typing import Any

import grpc
from google.protobuf import message_factory
from google.protobuf.descriptor import MethodDescriptor, ServiceDescriptor
from google.protobuf.message import Message

from gridwork.errors import UnimplementedError
from gridwork.runtime.access.gate import Gate
from gridwork.runtime.caller import Caller
from gridwork.runtime.channels import CHANNEL_OPTIONS
from gridwork.runtime.roles import path_of
from gridwork.runtime.settings import Settings
from gridwork.runtime.status import error_of

_MAX_HOPS = 4


class RemoteServicer:
    """Each call carries a short-lived signed token, and so acts as its caller's app."""

    def __init__(
        self, service: ServiceDescriptor, address: str, settings: Settings, gate: Gate
    ) -> None:
        self._address = address
        self._gate = gate
        self._call_seconds = settings.call_seconds + 10
        if settings.tls_cert:
            roots = settings.tls_ca.read_bytes() if settings.tls_ca else None
            credentials = grpc.ssl_channel_credentials(roots)
            self._channel = grpc.aio.secure_channel(address, credentials, CHANNEL_OPTIONS)
        else:
            self._channel = grpc.aio.insecure_channel(address, CHANNEL_OPTIONS)
        for method in service.methods:
            setattr(self, method.name, self._proxy(method))

    async def close(self) -> None:
        await self._channel.close()

    def _proxy(self, method: MethodDescriptor) -> Callable[[Message, Caller], Any]:
        bind: Any = (
            self._channel.unary_stream if method.server_streaming else self._channel.unary_unary
        )
        send = bind(
            path_of(method),
            request_serializer=lambda request: request.SerializeToString(),
            response_deserializer=message_factory.GetMessageClass(method.output_type).FromString,
        )

        async def unary(request: Message, caller: Caller) -> Any:
            try:
                return await send(
                    request, metadata=self._metadata(caller), timeout=self._call_seconds
                )
            except grpc.RpcError as error:
                raise error_of(error, self._address) from None

        async def streaming(request: Message, caller: Caller) -> AsyncIterator[Any]:
            call = send(request, metadata=self._metadata(caller))
            try:
                async for response in call:
                    yield response
            except grpc.RpcError as error:
                raise error_of(error, self._address) from None
            finally:
                call.cancel()

        return streaming if method.server_streaming else unary

    def _metadata(self, caller: Caller) -> tuple[tuple[str, str], ...]:
        if caller.hops >= _MAX_HOPS:
            raise UnimplementedError(
                f"the call is going round in circles: the server at {self._address} does not run "
                "the service that its address is set for"
            )
        trace_id = caller.trace_id or secrets.token_hex(16)
        return (
            ("authorization", f"Bearer {self._gate.relay_token(caller)}"),
            ("traceparent", f"00-{trace_id}-{secrets.token_hex(8)}-00"),
        )
