"""Which rows about the running of Atlas are old enough to go. No word of a trader's is among them."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from atlas.domain.business.money import Allowance
from atlas.domain.delivery import IN_FLIGHT, Delivery, Urgency
from atlas.domain.status import AlertKind
from atlas.policy.budget import renews_daily
from atlas.tenants.db.scope import Condition
from atlas.tenants.db.tables.core import alerts, ledger, outbox, tenants, turns, wakeups
from atlas.tenants.db.tables.totals import pruning
from atlas.tenants.db.upsert import upsert
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.totals import move_to_totals

# Few enough that a turn hardly waits for SQLite's one writer.
BATCH = 500
# A wake-up without its message's row would read as undelivered, and a message may be due before its wake-up ran.
_OUTBOX_MARGIN = timedelta(days=2)
_STILL_UNREACHABLE = sa.select(tenants.c.id).where(tenants.c.unreachable_since.is_not(None))


def prune_some(fleet: Fleet, cutoff: datetime) -> int:
    """Moves a batch from each table into the totals, and gives the number of rows. Two processes may run it at once."""
    moved = 0
    for table, expired in _expired(cutoff).items():
        key = table.primary_key.columns
        with fleet.reading() as connection:
            batch = [tuple(row) for row in connection.execute(sa.select(*key).where(expired).limit(BATCH))]
        if batch:
            with fleet.writing() as connection:
                moved += move_to_totals(connection, table, sa.tuple_(*key).in_(batch) & expired)
                _note(connection, cutoff)
    return moved


def pruned_before(connection: sa.Connection) -> datetime | None:
    """It stays where it is when the retention is raised, since what has gone does not come back."""
    cutoff: datetime | None = connection.scalar(sa.select(pruning.c.cutoff))
    return cutoff


def _note(connection: sa.Connection, cutoff: datetime) -> None:
    first = upsert(connection, pruning).values(id=1, cutoff=cutoff)
    is_later = pruning.c.cutoff < cutoff
    connection.execute(first.on_conflict_do_update(index_elements=["id"], set_={"cutoff": cutoff}, where=is_later))


def _expired(cutoff: datetime) -> dict[sa.Table, Condition]:
    return {
        wakeups: wakeups.c.at < cutoff,
        outbox: sa.and_(
            outbox.c.delivery.in_([delivery for delivery in Delivery if delivery not in IN_FLIGHT]),
            outbox.c.due_at < cutoff - _OUTBOX_MARGIN,
            # Search knows by these rows which words were said in a crisis.
            outbox.c.urgency != int(Urgency.CRISIS),
            # A billing notice waits for whoever has blocked the bot.
            (outbox.c.delivery != Delivery.FAILED) | outbox.c.tenant_id.not_in(_STILL_UNREACHABLE),
            # An announcement with no row counts as sent.
            (outbox.c.delivery == Delivery.SENT) | (outbox.c.urgency != int(Urgency.ANNOUNCEMENT)),
        ),
        turns: turns.c.at < cutoff,
        # An allowance that is given once must stay spent.
        ledger: (ledger.c.at < cutoff) & ledger.c.allowance.in_(list(filter(renews_daily, Allowance))),
        alerts: sa.and_(
            alerts.c.acknowledged_at < cutoff,
            alerts.c.kind.not_in((AlertKind.CRISIS, AlertKind.MINOR)),
            # Without it, the same spell would be reported again.
            (alerts.c.kind != AlertKind.UNREACHABLE) | alerts.c.tenant_id.not_in(_STILL_UNREACHABLE),
        ),
    }
