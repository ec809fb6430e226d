"""The handle for work across tenants. It reaches ids, states, times and amounts, and holds no key."""

import time
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from atlas.domain.business.money import Allowance
from atlas.domain.delivery import CrisisReply
from atlas.domain.operating.bots import FIRST_BOT
from atlas.domain.status import COACHED_STATES, DORMANT_STATES, AlertKind, TenantState, TenantStatus
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.subscription import RETENTION
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.scope import Condition, Row
from atlas.tenants.db.tables.billing import subscriptions
from atlas.tenants.db.tables.core import alerts, ledger, outbox, tenants
from atlas.tenants.fleet.crisis_alerts import crisis_replies
from atlas.tenants.fleet.outgoing import Outgoing, read_outbox
from atlas.tenants.fleet.totals import move_to_totals
from atlas.tenants.records.alerts import new_alert_id
from atlas.tenants.recovery.flag import flag_checkpoint
from atlas.tenants.tenant import NoSuchTenant

COACHED = sa.and_(tenants.c.state.in_(COACHED_STATES), sa.not_(tenants.c.minor))
"""`TenantStatus.coached`, in SQL."""
ARCHIVED_ON_HOLD = sa.and_(
    tenants.c.state.in_(DORMANT_STATES), tenants.c.hold_since.is_not(None), sa.not_(tenants.c.minor)
)
"""`TenantStatus.archived_on_hold`, in SQL."""
SCHEDULED = COACHED | sa.and_(ARCHIVED_ON_HOLD, tenants.c.errands[TimedTask.HOLD_CHECK.value].as_string().is_not(None))
"""Whoever needs a running workflow: the coached, and an archived trader whose gentle check is still to come."""


# The same words on both databases.
_LEASE = sa.text(
    "INSERT INTO leases (name, holder, until) VALUES (:name, :holder, :until) ON CONFLICT (name) DO UPDATE"
    " SET holder = :holder, until = :until WHERE leases.holder = :holder OR leases.until < :now"
)
_IS_DUE = tenants.c.wake_due <= sa.bindparam("now")
_FLAGGED = sa.select(tenants.c.id).where(_IS_DUE).order_by(tenants.c.wake_due).limit(sa.bindparam("most"))


@dataclass(frozen=True)
class Alert:
    id: str
    kind: AlertKind
    tenant_id: str | None
    raised_at: datetime
    notified_at: datetime | None
    stripe_id: str | None = None
    reply: CrisisReply | None = None
    """None unless it is a crisis."""
    reply_told: str | None = None
    tenant_state: TenantState | None = None
    wipe_at: datetime | None = None
    """The earliest that the timer can erase an archived trader."""
    cause: str | None = None

    @property
    def undelivered(self) -> bool:
        return self.reply not in (None, CrisisReply.DELIVERED, CrisisReply.UNKNOWN)

    @property
    def rank(self) -> int:
        """The most urgent is the lowest."""
        return 0 if self.undelivered else 1 if self.kind is AlertKind.CRISIS else 2


class Fleet:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.notifier = database.notifier

    def reading(self) -> AbstractContextManager[sa.Connection]:
        return self._database.transaction(FLEET_SCOPE, write=False)

    def writing(self) -> AbstractContextManager[sa.Connection]:
        return self._database.transaction(FLEET_SCOPE, write=True)

    def statuses(self) -> list[TenantStatus]:
        with self.reading() as connection:
            rows = connection.execute(sa.select(tenants).order_by(tenants.c.created_at, tenants.c.id))
            return [TenantStatus.model_validate(row._asdict()) for row in rows]

    def status(self, tenant_id: str) -> TenantStatus:
        if tenant_id.isascii() and tenant_id.isalnum():
            with self.reading() as connection:
                if row := connection.execute(sa.select(tenants).where(tenants.c.id == tenant_id)).first():
                    return TenantStatus.model_validate(row._asdict())
        raise NoSuchTenant(tenant_id)

    def has_tenants(self) -> bool:
        with self.reading() as connection:
            return connection.scalar(sa.select(tenants.c.id).limit(1)) is not None

    def spent_today(self, status: TenantStatus, now: datetime) -> int:
        """Micro-dollars against the daily cap in the budget window that holds `now`."""
        if status.budget_until is None or now >= status.budget_until:
            return 0
        query = sa.select(sa.func.sum(ledger.c.amount)).where(
            ledger.c.tenant_id == status.id,
            ledger.c.allowance == Allowance.DAILY,
            ledger.c.day == status.budget_day,
        )
        with self.reading() as connection:
            return int(connection.scalar(query) or 0)

    def take_flagged(self, limit: int, wake_again_after: float) -> list[str]:
        """Tenants whose wake flag is due. Each stays flagged until its workflow has looked."""
        now = time.time()
        with self.reading() as connection:
            flagged = list(connection.scalars(_FLAGGED, {"now": now, "most": limit}))
        if not flagged:
            return []
        # Waiting for one trader's row would hold the others', and two sweeps would both wake the same traders.
        free = sa.select(tenants.c.id).where(tenants.c.id.in_(flagged), _IS_DUE)
        put_off = tenants.update().where(tenants.c.id.in_(free.with_for_update(key_share=True, skip_locked=True)))
        with self.writing() as connection:
            later = {"now": now, "wake_due": now + wake_again_after}
            taken = set(connection.scalars(put_off.returning(tenants.c.id), later))
        return [tenant_id for tenant_id in flagged if tenant_id in taken]

    def count_flagged(self, among: Sequence[str]) -> int:
        with self.reading() as connection:
            query = sa.select(sa.func.count(tenants.c.wake_due)).where(tenants.c.id.in_(among))
            return int(connection.scalar(query) or 0)

    def flag_coached(self) -> None:
        """And anyone else who has a wake-up ahead: an archived trader who is to be checked on."""
        has_workflow = COACHED | tenants.c.next_wake_at.is_not(None)
        with self.writing() as connection:
            connection.execute(tenants.update().where(has_workflow), {"wake_due": 0.0})

    def outgoing(self, most: int, bot: int = FIRST_BOT) -> list[Outgoing]:
        with self.reading() as connection:
            return read_outbox(connection, most, bot).heads

    def put_off(self, head: Outgoing, seconds: float) -> None:
        """For a message that could not even be tried, perhaps because its tenant does not open."""
        row = outbox.c.tenant_id == head.tenant_id, outbox.c.message_id == head.message_id
        later = {"failures": outbox.c.failures + 1, "not_before": time.time() + seconds}
        with self.writing() as connection:
            connection.execute(outbox.update().where(*row).values(later))

    def hold_lease(self, name: str, holder: str, seconds: float) -> bool:
        with self.writing() as connection:
            return take_lease(connection, name, holder, seconds)

    def open_alerts(self) -> list[Alert]:
        """The most urgent first, and otherwise the oldest."""
        about = alerts.outerjoin(tenants).outerjoin(subscriptions, subscriptions.c.tenant_id == alerts.c.tenant_id)
        query = sa.select(alerts, tenants.c.state, subscriptions.c.since).select_from(about)
        # While a deploy is rolling, a newer process may raise a kind that this one does not know.
        is_open = alerts.c.acknowledged_at.is_(None), alerts.c.kind.in_(AlertKind)
        with self.reading() as connection:
            rows = connection.execute(query.where(*is_open).order_by(alerts.c.raised_at)).all()
            replies = crisis_replies(connection) if any(row.kind == AlertKind.CRISIS for row in rows) else {}
        return sorted((_alert(row, replies.get(row.id)) for row in rows), key=lambda alert: alert.rank)

    def raise_alert(
        self, kind: AlertKind, now: datetime, tenant_id: str | None = None, *, cause: str | None = None
    ) -> None:
        """About the platform, or a tenant that may not open. Nothing is added while the same one is open."""
        same = alerts.c.kind == kind, alerts.c.tenant_id == tenant_id, alerts.c.acknowledged_at.is_(None)
        with self.writing() as connection:
            if connection.scalar(sa.select(alerts.c.id).where(*same, alerts.c.cause == cause)) is None:
                row = {"id": new_alert_id(), "kind": kind, "raised_at": now, "tenant_id": tenant_id, "cause": cause}
                connection.execute(alerts.insert(), row)

    def mark_notified(self, alert_id: str, now: datetime, reply: CrisisReply | None = None) -> None:
        with self.writing() as connection:
            connection.execute(
                alerts.update().where(alerts.c.id == alert_id), {"notified_at": now, "reply_told": reply}
            )

    def acknowledge(self, alert_id: str, now: datetime) -> bool:
        is_open = sa.and_(alerts.c.id == alert_id, alerts.c.acknowledged_at.is_(None))
        with self.writing() as connection:
            if tenant_id := connection.scalar(sa.select(alerts.c.tenant_id).where(is_open)):
                flag_checkpoint(connection, tenant_id)
            was_open = connection.execute(alerts.update().where(is_open), {"acknowledged_at": now}).rowcount
            # It outlived the wipe only so that a person would see it.
            wiped = sa.select(tenants.c.id).where(tenants.c.id == tenant_id, tenants.c.state == TenantState.WIPED)
            move_to_totals(connection, alerts, (alerts.c.id == alert_id) & alerts.c.tenant_id.in_(wiped))
            return bool(was_open)


def take_lease(connection: sa.Connection, name: str, holder: str, seconds: float) -> bool:
    """Takes or renews a lease. Zero seconds gives it up."""
    now = time.time()
    return connection.execute(_LEASE, {"name": name, "holder": holder, "until": now + seconds, "now": now}).rowcount > 0


def _alert(row: Row, reply: CrisisReply | None) -> Alert:
    state = row.state and TenantState(row.state)
    wipe_at = row.since + RETENTION if state is TenantState.ARCHIVED and row.since else None
    raised = row.id, AlertKind(row.kind), row.tenant_id, row.raised_at, row.notified_at, row.stripe_id
    return Alert(*raised, reply, row.reply_told, state, wipe_at, row.cause)


def ids_where(connection: sa.Connection, *where: Condition) -> list[str]:
    """Sorted. They come as one row, since each row that is fetched waits its turn among the busy threads."""
    joined = connection.scalar(sa.select(sa.func.aggregate_strings(tenants.c.id, " ")).where(*where))
    return sorted((joined or "").split())
