"""`gridwork serve`"""

from importlib import import_module
from typing import TYPE_CHECKING, Annotated

import typer

from gridwork.errors import InvalidInputError

if TYPE_CHECKING:
    from gridwork.runtime.server import Addresses


def command(
    services: Annotated[
        list[str] | None,
        typer.Argument(
            help="conversion, checking, dictionary, solver, jobs, library or gateway. "
            "With none, all of them in one process.",
            show_default=False,
        ),
    ] = None,
    host: Annotated[str | None, typer.Option(help="The address to bind: 127.0.0.1.")] = None,
    port: Annotated[int | None, typer.Option(help="The gRPC port; 0 for any free one.")] = None,
    http_port: Annotated[
        int | None, typer.Option(help="The HTTP port; 0 for any free one.")
    ] = None,
    slots: Annotated[
        int | None, typer.Option(help="Jobs that each service runs at once: one for each core.")
    ] = None,
    allow_unauthenticated: Annotated[
        bool,
        typer.Option("--allow-unauthenticated", help="Bind beyond loopback with no API keys."),
    ] = False,
) -> None:
    """Run the embedded server, or one service of a cluster."""
    from gridwork.runtime.roles import ROLES
    from gridwork.runtime.server import serve
    from gridwork.runtime.settings import load_settings

    for name in services or ():
        if name not in ROLES:
            raise InvalidInputError(f"there is no service {name!r}: choose from {', '.join(ROLES)}")
    settings = load_settings(
        host=host,
        port=port,
        http_port=http_port,
        slots=slots,
        allow_unauthenticated=allow_unauthenticated or None,
    )
    builders = {role: import_module(f"gridwork.{role}.service").build for role in services or ROLES}

    def announce(addresses: "Addresses") -> None:
        server = f"tls://{addresses.grpc}" if settings.tls_cert else addresses.grpc
        print(f"Gridwork is serving {', '.join(builders)}.")
        print(f"  gRPC  {addresses.grpc}\n  HTTP  {addresses.http}")
        if not services:
            print(f"Open the HTTP address, or try:\n  {_own_name()} match 'gr.d' --server {server}")
        print(end="", flush=True)

    serve(builders, settings, announce)


def _own_name() -> str:
    """This command, as it can be typed from here."""
    import os
    import shutil
    import sys

    return "gridwork" if shutil.which("gridwork") else os.path.relpath(sys.argv[0])
