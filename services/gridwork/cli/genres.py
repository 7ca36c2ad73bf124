"""`gridwork genres`: list, show and edit the logic genres."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Protocol

import typer

from gridwork.cli.remote import Server, all_pages, connect
from gridwork.cli.terminal import print_table, printable

if TYPE_CHECKING:
    from gridwork.runtime.database import Database
    from gridwork.v1 import genres_pb2 as pb

command = typer.Typer(help="List, show and edit the logic genres.")

Code = Annotated[str, typer.Argument(metavar="CODE", help="The genre's code: nurikabe.")]
Language = Annotated[str, typer.Option(help="The language of the texts.")]
Hidden = Annotated[bool, typer.Option("--hidden", help="Also genres that are not yet active.")]
NewText = Annotated[str | None, typer.Option(help="The new text; empty for the built-in one.")]


class _Genres(Protocol):
    def ListGenres(self, request: "pb.ListGenresRequest", /) -> "pb.ListGenresResponse": ...  # noqa: N802
    def GetGenre(self, request: "pb.GetGenreRequest", /) -> "pb.Genre": ...  # noqa: N802
    def UpdateGenre(self, request: "pb.UpdateGenreRequest", /) -> "pb.Genre": ...  # noqa: N802


class _Local:
    def __init__(self, database: "Database") -> None:
        from gridwork.checking.catalog import edits, listing

        self.ListGenres = lambda request: listing.list_genres(request, edits.read_edits(database))
        self.GetGenre = lambda request: listing.get_genre(request, edits.read_edits(database))
        self.UpdateGenre = lambda request: listing.update_genre(database, request)


@contextmanager
def _genres(server: str | None) -> Iterator[_Genres]:
    if server:
        with connect(server) as client:
            yield client.checking
        return
    from gridwork.checking.catalog.edits import MIGRATIONS
    from gridwork.runtime.database import open_database
    from gridwork.runtime.home import default_database_url, default_home

    database = open_database("checking", MIGRATIONS, default_home(), default_database_url())
    with closing(database):
        yield _Local(database)


@command.command("list")
def list_genres(
    family: Annotated[str, typer.Option(help="Only this family: loop, latin and so on.")] = "",
    language: Language = "",
    hidden: Hidden = False,
    server: Server = None,
) -> None:
    """List the genres."""
    from gridwork.v1 import genres_pb2 as pb

    request = pb.ListGenresRequest(family=family, language=language, show_hidden=hidden)
    with _genres(server) as genres:
        found = list(all_pages(genres.ListGenres, request, "genres"))
    print_table(("CODE", "FAMILY", "NAME"), [(g.code, g.family, g.texts.title) for g in found])


@command.command()
def show(
    code: Code,
    dimensions: Annotated[
        str, typer.Option(metavar="WxH[-EXTRA]", help="Give the rules for this size.")
    ] = "",
    svg: Annotated[bool, typer.Option("--svg", help="Print the example's answer as SVG.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print all of it as JSON.")] = False,
    language: Language = "",
    hidden: Hidden = False,
    server: Server = None,
) -> None:
    """Show a genre's rules and controls."""
    from google.protobuf.json_format import MessageToJson

    from gridwork.formats.puzzleduel import read_object
    from gridwork.v1 import genres_pb2 as pb

    request = pb.GetGenreRequest(name=f"genres/{code}", language=language, show_hidden=hidden)
    if dimensions:
        fields = {"genre": code, "dimensions": dimensions, "clues": {}}
        request.puzzle.CopyFrom(read_object(fields).logic)
    with _genres(server) as genres:
        genre = genres.GetGenre(request)
    if svg or as_json:
        print(genre.example.answer_svg if svg else MessageToJson(genre, ensure_ascii=False))
    else:
        print(printable(f"{genre.texts.title}\n\n{genre.texts.rules}\n\n{genre.texts.controls}"))


@command.command()
def edit(
    code: Code,
    title: NewText = None,
    rules: NewText = None,
    controls: NewText = None,
    language: Language = "en",
    activate: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="Hide it until this ISO date, in UTC; empty to undo."),
    ] = None,
    server: Server = None,
) -> None:
    """Change a genre's texts or activation date. On a server, this needs an operator key."""
    from gridwork.v1 import genres_pb2 as pb

    request = pb.UpdateGenreRequest(genre=pb.Genre(name=f"genres/{code}"))
    for field, text in {"title": title, "rules": rules, "controls": controls}.items():
        if text is not None:
            setattr(request.genre.translations[language], field, text)
            request.update_mask.paths.append(f"translations.{language}.{field}")
    if activate is not None:
        request.update_mask.paths.append("activate_time")
    if activate:
        try:
            moment = datetime.fromisoformat(activate)
            request.genre.activate_time.FromDatetime(moment.replace(tzinfo=moment.tzinfo or UTC))
        except (ValueError, OverflowError):
            raise typer.BadParameter(
                "expected a date such as 2030-01-31", param_hint="--activate"
            ) from None
    if not request.update_mask.paths:
        raise typer.BadParameter("give --title, --rules, --controls or --activate")
    with _genres(server) as genres:
        genres.UpdateGenre(request)
