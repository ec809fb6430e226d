"""The fleet's sums over time. A row that is pruned or wiped is added to tables that name nobody, so they stay true."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa

from atlas.tenants.db.scope import Condition, Row
from atlas.tenants.db.tables.core import alerts, days, ledger, outbox, turns, wakeups
from atlas.tenants.db.tables.totals import SPEND_TABLES, past_counts, past_spend, past_turns, wiped_days
from atlas.tenants.db.upsert import upsert

# When each row happened, and what it is counted under.
_COUNTED = {
    outbox: (outbox.c.due_at, outbox.c.delivery),
    wakeups: (wakeups.c.at, sa.func.coalesce(wakeups.c.reason, "posted")),
    alerts: (alerts.c.raised_at, alerts.c.kind),
}
TOTALLED = (ledger, turns, *_COUNTED)


def spent_since(connection: sa.Connection, start: datetime, through: datetime | None = None) -> int:
    """Micro-dollars spent on the model. Pruned and wiped calls count at the start of their hour."""
    sums = (
        sa.select(sa.func.sum(each.c.amount)).where(
            each.c.at.between(start, through) if through else each.c.at >= start
        )
        for each in SPEND_TABLES
    )
    return sum(int(connection.scalar(query) or 0) for query in sums)


def spent_by_day(connection: sa.Connection, first: date, last: date) -> Counter[date]:
    spent = Counter[date]()
    for each in SPEND_TABLES:
        query = sa.select(each.c.day, sa.func.sum(each.c.amount)).where(each.c.day.between(first, last))
        spent.update({day: int(amount) for day, amount in connection.execute(query.group_by(each.c.day))})
    return spent


def activity_by_day(connection: sa.Connection, first: date, last: date) -> tuple[Counter[date], Counter[date]]:
    """How many traders wrote, and how many debriefed."""
    count, spoke, debriefed = sa.func.count(), Counter[date](), Counter[date]()
    marks = sa.select(days.c.day, count.filter(days.c.spoke), count.filter(days.c.debriefed)).group_by(days.c.day)
    for table, query in ((days, marks), (wiped_days, sa.select(wiped_days))):
        for day, wrote, debriefs in connection.execute(query.where(table.c.day.between(first, last))):
            spoke[day] += wrote
            debriefed[day] += debriefs
    return spoke, debriefed


def turns_since(connection: sa.Connection, start: datetime) -> int:
    kept = connection.scalar(sa.select(sa.func.count()).where(turns.c.at >= start))
    gone = connection.scalar(sa.select(sa.func.sum(past_turns.c.rows)).where(past_turns.c.at >= start))
    return int(kept or 0) + int(gone or 0)


def counts_since(connection: sa.Connection, table: sa.Table, midnight: datetime) -> Counter[str]:
    """Messages by their delivery, wake-ups by the reason that they stood down, or alerts by their kind."""
    (at, outcome), past = _COUNTED[table], past_counts.c
    label = outcome.label("outcome")
    kept = sa.select(label, sa.func.count()).where(at >= midnight).group_by(label)
    gone = sa.select(past.outcome, sa.func.sum(past.rows)).where(past.source == table.name, past.at >= midnight)
    counts = Counter[str]()
    for query in (kept, gone.group_by(past.outcome)):
        counts.update({name: int(count) for name, count in connection.execute(query)})
    return counts


def move_to_totals(connection: sa.Connection, table: sa.Table, which: Condition) -> int:
    """Deletes those rows of one of `TOTALLED`. Only what this statement deleted is added, so none counts twice."""

    def taken(*columns: sa.ColumnElement[Any]) -> Sequence[Row]:
        return connection.execute(table.delete().where(which).returning(*columns)).all()

    if table is ledger:
        rows = taken(*ledger.c["at", "day", "plan", "amount"])
        _add(connection, past_spend, (((_hour(at), day, plan or ""), [amount]) for at, day, plan, amount in rows))
    elif table is turns:
        rows = taken(*turns.c["release", "voice", "events", "at"])
        _add(connection, past_turns, (((*alike, _hour(at)), [1]) for *alike, at in rows))
    else:
        rows = taken(*_COUNTED[table])
        _add(connection, past_counts, (((table.name, _hour(at).replace(hour=0), kind), [1]) for at, kind in rows))
    return len(rows)


def keep_days_of(connection: sa.Connection, tenant_id: str) -> None:
    """In the transaction that deletes the tenant's own rows."""
    marked = sa.select(days).where(days.c.tenant_id == tenant_id, days.c.spoke | days.c.debriefed)
    _add(connection, wiped_days, (((row.day,), [row.spoke, row.debriefed]) for row in connection.execute(marked)))


def _hour(at: datetime) -> datetime:
    return at.replace(minute=0, second=0, microsecond=0)


def _add(connection: sa.Connection, table: sa.Table, shares: Iterable[tuple[tuple[Any, ...], list[int]]]) -> None:
    """Each share is a row's key, and what to add to its other columns."""
    alike = defaultdict[tuple[Any, ...], list[list[int]]](list)
    for key, amounts in shares:
        alike[key].append(amounts)
    # In order, so that two transactions cannot each wait for a row that the other holds.
    sums = [(*key, *map(sum, zip(*alike[key], strict=True))) for key in sorted(alike)]
    if sums:
        insert, rows = upsert(connection, table), [dict(zip(table.c.keys(), row, strict=True)) for row in sums]
        added = {column.name: column + insert.excluded[column.name] for column in table.c if not column.primary_key}
        connection.execute(insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=added), rows)
