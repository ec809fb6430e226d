"""The history of what a trader's subscription brings in. Rows are only added, and they outlive a wipe."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from atlas.domain.business.revenue import NOTHING, Earning, RevenueChange, RevenueStage
from atlas.tenants.db.scope import Row, Scope
from atlas.tenants.db.tables.revenue import revenue_changes

_NEWEST = revenue_changes.c.number.desc()


def last_change(scope: Scope) -> RevenueChange | None:
    return next(map(_change, scope.rows(scope.select(revenue_changes).order_by(_NEWEST).limit(1))), None)


def add_changes(scope: Scope, changes: Sequence[RevenueChange]) -> None:
    if changes:
        numbered = enumerate(changes, scope.count(revenue_changes))
        scope.insert_all(
            revenue_changes, [{"number": n, "at": each.at, **asdict(each.earning)} for n, each in numbered]
        )


def drop_changes(scope: Scope) -> None:
    """For a seat whose subscription has moved to another trader, who now accounts for it."""
    scope.delete(revenue_changes)


def end_revenue(connection: sa.Connection, tenant_id: str, now: datetime) -> None:
    """No review follows a wipe, so the wipe itself says that nothing more comes in."""
    own = revenue_changes.c.tenant_id == tenant_id
    last = connection.execute(sa.select(revenue_changes).where(own).order_by(_NEWEST).limit(1)).first()
    if last is not None and last.stage != RevenueStage.NONE:
        row = {"tenant_id": tenant_id, "number": last.number + 1, "at": max(now, last.at), **asdict(NOTHING)}
        connection.execute(revenue_changes.insert(), row)


def every_history(connection: sa.Connection) -> dict[str, list[RevenueChange]]:
    """By tenant, oldest first."""
    histories: dict[str, list[RevenueChange]] = {}
    for row in connection.execute(sa.select(revenue_changes).order_by(*revenue_changes.primary_key)):
        histories.setdefault(row.tenant_id, []).append(_change(row))
    return histories


def _change(row: Row) -> RevenueChange:
    return RevenueChange(row.at, Earning(RevenueStage(row.stage), row.plan, row.currency, row.monthly))
