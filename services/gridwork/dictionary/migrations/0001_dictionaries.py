"""Dictionaries, their words and their pattern index."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    text = sa.String().with_variant(sa.String(collation="C"), "postgresql")
    op.create_table(
        "dictionaries",
        sa.Column("app", text, primary_key=True),
        sa.Column("id", text, primary_key=True),
        sa.Column("language", text, nullable=False),
    )
    op.create_table(
        "dictionary_loads",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("dictionary", text, nullable=False),
        sa.Column("source", text, nullable=False),
        sa.Column("curated", sa.Boolean, nullable=False),
        sa.Column("digest", text, nullable=False),
        sa.Column("published", sa.Boolean, nullable=False),
        sa.Column("touched_at", sa.Double, nullable=False),
        # An id is never used again, so words that outlive their load stay unseen.
        sqlite_autoincrement=True,
    )
    op.create_index("dictionary_loads_by_dictionary", "dictionary_loads", ["dictionary", "source"])
    op.create_table(
        "dictionary_words",
        sa.Column("dictionary", text, primary_key=True),
        sa.Column("length", sa.Integer, primary_key=True),
        sa.Column("keyword", text, primary_key=True),
        sa.Column("load_id", sa.Integer, primary_key=True),
        sa.Column("position", sa.BigInteger, primary_key=True),
        sa.Column("letters", text, nullable=False),
        sa.Column("keyword_text", text),
        sa.Column("text", text),
        sa.Column("score", sa.Integer, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "dictionary_shelves",
        sa.Column("dictionary", text, primary_key=True),
        sa.Column("length", sa.Integer, primary_key=True),
        sa.Column("version", text, nullable=False),
        sa.Column("data", sa.LargeBinary),
    )
    op.create_table(
        "dictionary_imports",
        sa.Column("job_id", text, primary_key=True),
        sa.Column("app", text, nullable=False),
        sa.Column("published_at", sa.Double, nullable=False),
    )
