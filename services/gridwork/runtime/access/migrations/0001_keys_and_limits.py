"""Keys, limits and the secret that signs tokens."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "access_keys",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("app", sa.String, nullable=False),
        sa.Column("operator", sa.Boolean, nullable=False),
        sa.Column("secret_hash", sa.String, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("revoked_at", sa.Double),
    )
    op.create_table(
        "access_limits",
        sa.Column("app", sa.String, primary_key=True),
        sa.Column("calls_per_second", sa.BigInteger, nullable=False),
        sa.Column("request_bytes", sa.BigInteger, nullable=False),
        sa.Column("queued_jobs", sa.BigInteger, nullable=False),
    )
    state = op.create_table(
        "access_state",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("signing_secret", sa.String, nullable=False),
    )
    op.bulk_insert(state, [{"id": 1, "version": 1, "signing_secret": secrets.token_hex(32)}])
