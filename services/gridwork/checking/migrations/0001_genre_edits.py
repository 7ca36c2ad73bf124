"""Operators' edits to the genres."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "genre_edits",
        sa.Column("code", sa.String, primary_key=True),
        sa.Column("edit", sa.LargeBinary, nullable=False),
    )
