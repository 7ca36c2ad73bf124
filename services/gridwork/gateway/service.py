"""The gateway's routes: the API, the player's files and the front page."""

from functools import cache
from pathlib import Path

from starlette.middleware.cors import CORSMiddleware
from starlette.routing import Mount, Router
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from gridwork.gateway.connect import ConnectApplication
from gridwork.gateway.guards import local_names_only, with_security_headers
from gridwork.runtime.service import Host, Service

PLAYER_FILES = Path(__file__).parents[1] / "player"
PAGE_FILES = Path(__file__).parent / "page"
_API_PREFIX = "/gridwork.v1."


def build(host: Host) -> Service:
    settings = host.settings

    # Made at the first call, because the endpoints exist only once every service is built.
    @cache
    def api() -> ASGIApp:
        return CORSMiddleware(
            ConnectApplication(host.endpoints.values()),
            allow_origins=settings.cors_origins.replace(",", " ").split(),
            allow_methods=["POST"],
            allow_headers=["*"],
            expose_headers=["gridwork-reason", "retry-after"],
            max_age=7200,
        )

    # The player is public code, which a page on any site may import.
    player = CORSMiddleware(StaticFiles(directory=PLAYER_FILES), allow_origins=["*"])
    files = Router(
        [Mount("/player", player), Mount("/", StaticFiles(directory=PAGE_FILES, html=True))]
    )

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        await (api() if scope["path"].startswith(_API_PREFIX) else files)(scope, receive, send)

    def is_open() -> bool:
        return not (host.gate.has_keys or settings.allow_unauthenticated)

    return Service(routes=[Mount("/", with_security_headers(local_names_only(route, is_open)))])
