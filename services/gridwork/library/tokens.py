"""What a player's token may be made for."""

from gridwork.errors import InvalidInputError
from gridwork.library.plays import current_row
from gridwork.library.puzzles import puzzle_row
from gridwork.runtime.database import Database
from gridwork.runtime.names import checked_key, id_in
from gridwork.v1.library_pb2 import CreatePlayerTokenRequest

_USUAL_SECONDS = 4 * 3600
_MAX_SECONDS = 24 * 3600
# The player's id travels in every request's headers.
_MAX_PLAYER_CHARACTERS = 200


def token_target(
    database: Database, app: str, request: CreatePlayerTokenRequest
) -> tuple[str, int]:
    """The puzzle's name, and how many seconds the token lasts."""
    if not 0 < len(checked_key(request.player, "player")) <= _MAX_PLAYER_CHARACTERS:
        raise InvalidInputError(
            f"give the player's id, in at most {_MAX_PLAYER_CHARACTERS} characters", place="player"
        )
    seconds = request.ttl.seconds if request.HasField("ttl") else _USUAL_SECONDS
    if not 0 < seconds <= _MAX_SECONDS:
        raise InvalidInputError("it must be from 1 second to 24 hours", place="ttl")
    with database.read() as connection:
        if request.series:
            row = current_row(connection, app, checked_key(request.series, "series"))
        else:
            row = puzzle_row(connection, app, id_in(request.puzzle, "puzzles", "puzzle"))
    return f"puzzles/{row.id}", seconds
