"""Holds the month's spend on the model against the operator's ceiling."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal

import sqlalchemy as sa

from atlas.domain.business.money import MICRO_PER_DOLLAR
from atlas.domain.status import AlertKind
from atlas.policy.ceiling import PACE_WINDOW, CeilingWarning, month_start, warning_for
from atlas.tenants.db.tables.core import alerts
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.totals import spent_since

# Adding up reads the whole ledger, so it is not done in every round.
EVERY = timedelta(minutes=10)


@dataclass
class CeilingWatch:
    fleet: Fleet
    ceiling_usd: Decimal
    checked_at: datetime | None = None

    def check(self, now: datetime) -> None:
        """Each warning is raised once a month, and none after a graver one."""
        if self.checked_at is not None and now - self.checked_at < EVERY:
            return
        self.checked_at, first = now, month_start(now)
        this_months = alerts.c.kind == AlertKind.MODEL_CEILING, alerts.c.raised_at >= first
        with self.fleet.reading() as connection:
            this_month, last_week = spent_since(connection, first), spent_since(connection, now - PACE_WINDOW)
            given = set(connection.scalars(sa.select(alerts.c.cause).where(*this_months)))
        ceiling = int(self.ceiling_usd * MICRO_PER_DOLLAR)
        warning, order = warning_for(ceiling, this_month=this_month, last_week=last_week, now=now), [*CeilingWarning]
        if warning is not None and given.isdisjoint(order[order.index(warning) :]):
            self.fleet.raise_alert(AlertKind.MODEL_CEILING, now, cause=warning)
