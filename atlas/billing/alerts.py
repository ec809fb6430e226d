"""Alerts about a subscription or a charge at Stripe, which may have no trader or may outlive theirs."""

from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from atlas.domain.status import AlertKind
from atlas.tenants.db.tables.core import alerts
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.totals import move_to_totals
from atlas.tenants.records.alerts import new_alert_id

# An account that sells other things too can have thousands. The rest are raised as these are dealt with.
MOST_UNMATCHED = 20
_IS_OPEN = alerts.c.acknowledged_at.is_(None)


@dataclass(frozen=True)
class BillingAlerts:
    fleet: Fleet

    def raise_unless_open(self, kind: AlertKind, stripe_id: str, now: datetime, tenant_id: str | None = None) -> None:
        """For something that has happened, and may happen again."""
        self._raise(kind, stripe_id, now, tenant_id, _IS_OPEN)

    def raise_once(self, kind: AlertKind, stripe_id: str, now: datetime) -> None:
        """For something that stays so. Acknowledging it is not undone by the next look."""
        with self.fleet.reading() as connection:
            already = connection.scalar(sa.select(sa.func.count()).where(alerts.c.kind == kind, _IS_OPEN)) or 0
        if kind is not AlertKind.SUBSCRIPTION_UNMATCHED or already < MOST_UNMATCHED:
            self._raise(kind, stripe_id, now, None, sa.true())

    def withdraw(self, kind: AlertKind, *stripe_ids: str) -> None:
        about = sa.and_(alerts.c.kind == kind, alerts.c.stripe_id.in_(stripe_ids))
        with self.fleet.writing() as connection:
            connection.execute(alerts.delete().where(about))

    def drop_acknowledged(self, before: datetime) -> None:
        with self.fleet.writing() as connection:
            move_to_totals(connection, alerts, alerts.c.stripe_id.is_not(None) & (alerts.c.acknowledged_at < before))

    def _raise(
        self, kind: AlertKind, stripe_id: str, now: datetime, tenant_id: str | None, covers: sa.ColumnElement[bool]
    ) -> None:
        earlier = sa.select(alerts.c.id).where(alerts.c.kind == kind, alerts.c.stripe_id == stripe_id, covers)
        with self.fleet.writing() as connection:
            if connection.scalar(earlier) is None:
                row = {"id": new_alert_id(), "kind": kind, "raised_at": now, "tenant_id": tenant_id}
                connection.execute(alerts.insert(), {**row, "stripe_id": stripe_id})
