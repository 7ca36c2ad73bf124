"""`gridwork formats`."""

from gridwork.cli.diagnostics import answer
from gridwork.cli.remote import Server
from gridwork.cli.terminal import print_table


def command(server: Server = None) -> None:
    """List the formats that can be read and written."""
    from gridwork.conversion.convert import list_formats
    from gridwork.v1.conversion_pb2 import ListFormatsRequest

    formats = answer(server, "ListFormats", lambda _: list_formats(), ListFormatsRequest()).formats
    print_table(
        ("NAME", "READ", "WRITE", "EXTENSIONS", "FORMAT"),
        [
            (
                f.name,
                "yes" * f.readable or "no",
                "yes" * f.writable or "no",
                " ".join(f.extensions),
                f.title,
            )
            for f in formats
        ],
    )
