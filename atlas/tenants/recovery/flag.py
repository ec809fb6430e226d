"""Which changes a restore must not undo. Each raises a flag in its own commit, and waits for no other store."""

import time
from collections.abc import Iterable

import sqlalchemy as sa

from atlas.tenants.db.tables.core import tenants

# Every erasure raises `epoch`.
_FIELDS = frozenset({"state", "hold_since", "safety_asked_at", "minor", "relinked_at", "bot", "epoch"})
_TABLES = frozenset({"routes", "alerts", "accounts"})

_NOW = sa.bindparam("microseconds", type_=sa.BigInteger)
# Numbered by the clock, so that a database that was rolled back by other means still overtakes its own checkpoints.
_FLAG = (
    tenants.update()
    .where(tenants.c.id == sa.bindparam("tenant"))
    .values(checkpoint=sa.case((tenants.c.checkpoint < _NOW, _NOW), else_=tenants.c.checkpoint + 1), checkpoint_due=0.0)
)


def needs_checkpoint(fields: Iterable[str], tables: Iterable[str]) -> bool:
    return not (_FIELDS.isdisjoint(fields) and _TABLES.isdisjoint(tables))


def flag_checkpoint(connection: sa.Connection, tenant_id: str) -> None:
    connection.execute(_FLAG, {"tenant": tenant_id, "microseconds": time.time_ns() // 1_000})
