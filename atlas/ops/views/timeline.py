"""One trader's recent days as the fleet's handle sees them: wake-ups, marks and spend, and nobody's words."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo

import sqlalchemy as sa
from pydantic import TypeAdapter

from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.delivery import Delivery
from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantStatus
from atlas.ops.views.fleet_summary import WAKE_UPS_WITH_DELIVERY
from atlas.ops.views.trader_summary import ExplainedDecision, explain
from atlas.policy.decisions import Reason
from atlas.tenants.day.wakeups import WakeUp
from atlas.tenants.db.tables.core import days, ledger, outbox, wakeups
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.retention import pruned_before
from atlas.tenants.registry import Registry

_PLAN = TypeAdapter(DayPlan)


@dataclass(frozen=True)
class TraderHeading:
    """All that is decrypted for a trader's own page."""

    name: str | None = None
    zone: tzinfo = UTC
    paused_until: date | str | None = None


@dataclass(frozen=True)
class TraderDay:
    day: date
    plan: DayPlan | None
    """None before onboarding ends, or while they were not coached."""
    spoke: bool
    planned: bool
    debriefed: bool
    spent: int
    wake_ups: tuple[ExplainedDecision, ...]
    pruned: bool
    """Its spend and wake-ups have gone, wholly or in part, into the fleet's totals."""

    def ahead(self, now: datetime) -> list[Slot]:
        return [slot for slot in self.plan.slots if slot.due > now] if self.plan else []


def nameplate(registry: Registry, status: TenantStatus) -> TraderHeading:
    """As much as can be read: a lost key or a damaged form must not hide the rest of the page."""
    name = None
    try:
        with registry.open(status.id).reading() as tx:
            name = tx.documents.identity().name
            profile = tx.documents.profile
    except AtlasError:
        profile = None
    if profile is None:
        return TraderHeading(name)
    return TraderHeading(
        name, profile.zone, profile.paused_until if profile.paused_on(status.day or date.min) else None
    )


def timeline(fleet: Fleet, tenant_id: str, last: date, count: int) -> list[TraderDay]:
    """`count` days that end with `last`, oldest first."""
    dates = [last - timedelta(days=back) for back in reversed(range(count))]

    def own(table: sa.Table) -> sa.ColumnElement[bool]:
        return sa.and_(table.c.tenant_id == tenant_id, table.c.day.between(dates[0], last))

    woken = sa.select(wakeups, outbox.c.delivery).select_from(WAKE_UPS_WITH_DELIVERY).where(own(wakeups))
    spent, explained = defaultdict[date, int](int), defaultdict[date, list[ExplainedDecision]](list)
    with fleet.reading() as connection:
        cutoff = pruned_before(connection)
        stored = {row.day: row for row in connection.execute(sa.select(days).where(own(days)))}
        for day, amount in connection.execute(sa.select(ledger.c.day, ledger.c.amount).where(own(ledger))):
            spent[day] += amount
        for row in connection.execute(woken.order_by(wakeups.c.id)):
            slot, reason = row.slot and Touchpoint(row.slot), row.reason and Reason(row.reason)
            wake_up = WakeUp(row.at, row.day, slot, row.touchpoint, reason, row.delivery and Delivery(row.delivery))
            explained[row.day].append(explain(wake_up, None))

    def told(day: date) -> TraderDay:
        # East of UTC, a trader's day begins on the date before.
        pruned = cutoff is not None and day <= cutoff.date() + timedelta(days=1)
        row, rest = stored.get(day), (spent[day], tuple(explained[day]), pruned)
        if row is None:
            return TraderDay(day, None, False, False, False, *rest)
        return TraderDay(day, _PLAN.validate_python(row.plan), row.spoke, row.has_plan, row.debriefed, *rest)

    return list(map(told, dates))
