"""The janitor's marks on a tenant: what it has yet to read, when it next runs, and whether it is overdue."""

import zlib
from datetime import date, datetime, timedelta

import sqlalchemy as sa

from atlas.domain.day import DayPlan, Touchpoint
from atlas.domain.messages import Message, Role
from atlas.domain.timed_tasks import TimedTask
from atlas.tenants.db.scope import Condition, own
from atlas.tenants.db.tables.core import messages, tenants
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.tenant import TenantTransaction

OVERDUE_AFTER = timedelta(hours=24)
# Where a day has no debrief, about when its window would have ended.
_AFTER_THE_CLOSE = timedelta(hours=3)
# Traders with the same hours close their days at the same moment.
_SPREAD_SECONDS = 900
# Imported history came by no channel, and is never new.
_HEARD_HERE = (messages.c.role == Role.TRADER, messages.c.channel.is_not(None))
_FIRST_HEARD = (
    own(messages, *_HEARD_HERE, messages.c.id > sa.bindparam("after_id"), messages.c.day >= sa.bindparam("earliest"))
    .with_only_columns(messages.c.at)
    .order_by(messages.c.id)
    .limit(1)
)


def keep_janitor_timer(tx: TenantTransaction, plan: DayPlan, now: datetime) -> None:
    """Sets the timer once the trader has said something since the last run. Until then there is none."""
    status = tx.status
    if not status.onboarded:
        # Onboarding tells of the past, and nothing in it happened on the day that it was told.
        status.skip_janitor_past(status.last_heard_id)
    elif TimedTask.JANITOR not in status.errands and status.last_heard_id > status.janitor_seen_id:
        since = _first_heard(tx, status.janitor_seen_id, date.min)
        if since is None:
            status.show_janitor(status.last_heard_id)
        else:
            status.wait_for_janitor(since)
            status.set_task(TimedTask.JANITOR, next_round(plan, now, status.id))


def next_round(plan: DayPlan, now: datetime, tenant_id: str) -> datetime:
    """When the debrief window ends, or else a few minutes after the day does."""
    debrief = plan.slot(Touchpoint.DEBRIEF)
    first = debrief.expires if debrief else plan.closes_at + _AFTER_THE_CLOSE
    moment = first if now < first < plan.ends_at else plan.ends_at
    return moment + timedelta(seconds=1 + zlib.crc32(tenant_id.encode()) % _SPREAD_SECONDS)


def overdue(now: datetime) -> Condition:
    """Something has waited for a day, and no run has come in that time. An idle janitor is never overdue."""
    row, a_day_ago = tenants.c, now - OVERDUE_AFTER
    return (row.janitor_waiting_since < a_day_ago) & (row.janitor_ran_at.is_(None) | (row.janitor_ran_at < a_day_ago))


def unread_since(tx: TenantTransaction, earliest: date) -> datetime | None:
    """When the oldest message that the janitor has yet to read came."""
    return _first_heard(tx, tx.status.janitor_read_id, earliest)


def unread_by_janitor(tx: TenantTransaction, after_id: int, earliest: date, limit: int) -> list[Message]:
    """The trader's next messages, oldest first and all of one day. It never gets ahead of the coach."""
    query = tx.scope.select(messages, *_HEARD_HERE, messages.c.id > after_id, messages.c.day >= earliest)
    columns = query.with_only_columns(messages.c.id, messages.c.day, messages.c.status)
    rows = tx.scope.rows(columns.order_by(messages.c.id).limit(limit))
    found: list[Message] = []
    for row in rows:
        if row.day != rows[0].day or row.status == InboxStatus.UNREAD:
            break
        found += filter(None, [tx.conversation.get(row.id)])
    return found


def _first_heard(tx: TenantTransaction, after_id: int, earliest: date) -> datetime | None:
    return next((row.at for row in tx.scope.rows(_FIRST_HEARD, after_id=after_id, earliest=earliest)), None)
