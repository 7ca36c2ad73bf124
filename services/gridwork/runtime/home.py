"""Where Gridwork keeps its data. Free of the server's imports, so that commands start quickly."""

import os
from pathlib import Path


def default_home() -> Path:
    """`GRIDWORK_HOME`, or the user's data folder."""
    if chosen := os.environ.get("GRIDWORK_HOME"):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "gridwork"


def default_database_url() -> str:
    """`GRIDWORK_DATABASE_URL`; empty for SQLite files in the data folder."""
    return os.environ.get("GRIDWORK_DATABASE_URL", "")
