"""Puzzles, plays and submissions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(*names: str) -> list[sa.Column[Any]]:
    text = sa.String().with_variant(sa.String(collation="C"), "postgresql")
    return [sa.Column(name, text, primary_key=True) for name in names]


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def upgrade() -> None:
    op.create_table(
        "library_puzzles",
        *_key("app", "id"),
        *_required(sa.String, "title", "kind", "series", "difficulty", "etag"),
        *_required(sa.Boolean, "checking_off"),
        *_required(sa.Double, "publish_at", "created_at", "updated_at"),
        sa.Column("solution_at", sa.Double),
        *_required(sa.LargeBinary, "puzzle"),
    )
    op.create_index("library_puzzles_by_series", "library_puzzles", ["app", "series", "publish_at"])
    op.create_table(
        "library_plays",
        *_key("app", "puzzle_id", "player"),
        *_required(sa.Boolean, "checked", "revealed"),
        *_required(sa.Double, "started_at"),
        sa.Column("saved_at", sa.Double),
        *_required(sa.LargeBinary, "progress"),
    )
    op.create_table(
        "library_submissions",
        *_key("app", "puzzle_id", "id"),
        *_required(sa.String, "player", "key", "judged_etag"),
        *_required(sa.Integer, "verdict"),
        *_required(sa.Boolean, "checked", "revealed"),
        *_required(sa.Double, "seconds", "created_at"),
        *_required(sa.LargeBinary, "progress"),
    )
    op.create_index(
        "library_submissions_by_player", "library_submissions", ["app", "puzzle_id", "player", "id"]
    )
