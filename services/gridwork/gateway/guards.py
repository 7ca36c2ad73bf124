"""What protects every response of the gateway, and a server that has no keys."""

import ipaddress
from collections.abc import Callable

from starlette.datastructures import URL, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SECURITY_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
}


def with_security_headers(app: ASGIApp) -> ASGIApp:
    async def secured(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_secured(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(SECURITY_HEADERS)
            await send(message)

        await app(scope, receive, send_secured)

    return secured


def local_names_only(app: ASGIApp, applies: Callable[[], bool]) -> ASGIApp:
    """Any web page can point a name of its own at 127.0.0.1, and so reach a server with no keys."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if applies() and not _is_local(scope):
            refusal = "This server has no API keys, so it answers only to localhost.\n"
            await PlainTextResponse(refusal, 403)(scope, receive, send)
        else:
            await app(scope, receive, send)

    return guarded


def _is_local(scope: Scope) -> bool:
    try:
        name = URL(scope=scope).hostname or ""
        return name == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False
