"""Jobs, batches, deliveries and workers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _table(name: str, key: dict[str, Any], required: dict[str, Any], /, **optional: Any) -> None:
    op.create_table(
        name,
        *(sa.Column(column, kind, primary_key=True) for column, kind in key.items()),
        *(sa.Column(column, kind, nullable=False) for column, kind in required.items()),
        *(sa.Column(column, kind) for column, kind in optional.items()),
    )


def _index(name: str, table: str, columns: str, where: str = "", unique: bool = False) -> None:
    rows = sa.text(where) if where else None
    op.create_index(
        name, table, columns.split(), unique=unique, postgresql_where=rows, sqlite_where=rows
    )


def upgrade() -> None:
    # PostgreSQL compares bytes several times as fast as it compares by a language's rules.
    text = sa.String().with_variant(sa.String(collation="C"), "postgresql")
    small, big, time, data = sa.Integer, sa.BigInteger, sa.Double, sa.LargeBinary
    _table(
        "jobs",
        {"id": text},
        dict.fromkeys(("app", "service", "kind", "batch_id", "task_digest", "trace_id"), text)
        | {
            "state": text,
            "task_size": small,
            "version": big,
            "attempts": small,
            "committed": sa.Boolean,
            "created_at": time,
        },
        key=text,
        delivery_id=text,
        worker=text,
        progress=data,
        end_order=big,
        due_at=time,
        deadline_at=time,
        ended_at=time,
    )
    _index("jobs_by_app", "jobs", "app id")
    _index("jobs_by_key", "jobs", "batch_id key app", "key IS NOT NULL", unique=True)
    _index("jobs_queued", "jobs", "service app batch_id id", "state = 'queued'")
    _index("jobs_by_delivery", "jobs", "delivery_id", "delivery_id IS NOT NULL")
    _index("jobs_by_end_order", "jobs", "batch_id end_order", "end_order IS NOT NULL")
    _index("jobs_resting", "jobs", "due_at", "state = 'resting'")
    _index("jobs_dead", "jobs", "id", "state = 'dead'")
    _index("jobs_due", "jobs", "deadline_at", "deadline_at IS NOT NULL AND ended_at IS NULL")
    _index("jobs_ended_alone", "jobs", "ended_at", "ended_at IS NOT NULL AND batch_id = ''")

    _table("job_pieces", {"job_id": text, "source": text, "part": small}, {"data": data})
    _table(
        "job_outcomes",
        {"job_id": text},
        {"result_size": big},
        result=data,
        staged_by=text,
        failure=data,
    )
    if op.get_bind().dialect.name == "postgresql":
        # Most files are a few KiB and are kept for days: compressing them costs more than it saves.
        for table, column in (("job_pieces", "data"), ("job_outcomes", "result")):
            op.execute(f"ALTER TABLE {table} ALTER {column} SET STORAGE EXTERNAL")
            op.execute(f"ALTER TABLE {table} SET (toast_tuple_target = 8160)")

    _table(
        "job_batches",
        {"id": text},
        dict.fromkeys(("job_count", "ended_count", "succeeded_count", "last_end_order"), big)
        | {"app": text, "sealed": sa.Boolean, "created_at": time, "changed_at": time},
        key=text,
    )
    _index("job_batches_by_app", "job_batches", "app id")
    _index("job_batches_by_key", "job_batches", "app key", "key IS NOT NULL", unique=True)
    _index("job_batches_by_change", "job_batches", "changed_at")

    _table("job_queues", {"app": text, "service": text}, {"open_count": big, "last_turn_at": time})
    _table(
        "job_deliveries",
        {"id": text},
        dict.fromkeys(("app", "service", "worker"), text)
        | {"job_count": small, "claimed": sa.Boolean, "expires_at": time},
    )
    _table(
        "job_workers",
        {"id": text},
        {"service": text, "slots": small, "seen_at": time},
        partition=small,
    )
