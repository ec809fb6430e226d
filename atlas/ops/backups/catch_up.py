"""Brings restored rows up to their checkpoints: first all that needs no key, then each trader's sealed part."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from atlas.domain.delivery import IN_FLIGHT, Delivery
from atlas.domain.status import TenantState, TenantStatus
from atlas.domain.timed_tasks import TimedTask
from atlas.memory.erasure.eraser import reapply
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.tables.billing import subscriptions
from atlas.tenants.db.tables.core import alerts, leases, outbox, routes, tenants
from atlas.tenants.fleet.audit_log import Action, AuditEntry, note_on
from atlas.tenants.leaving.wipe import leave_tombstone
from atlas.tenants.records.documents import NEWCOMER, DocumentKind, Identity
from atlas.tenants.records.subscriptions import Subscription, account_of, amend_account
from atlas.tenants.recovery.checkpoint import OPEN_SAFETY_ALERT, Checkpoint
from atlas.tenants.recovery.checkpoints import Checkpoints
from atlas.tenants.registry import Route
from atlas.tenants.tenant import Tenant, row_of

# More than a trader uses in months.
_IDS_SKIPPED = 10_000
_COUNTERS_LOST = "counters lost"
_NEVER = 1e18


@dataclass(frozen=True)
class Replay:
    """Runs in the restore's own transaction, so no restored row is ever seen without it."""

    database: Database
    connection: sa.Connection
    now: datetime
    by: str

    def seat(self, newcomer: Checkpoint) -> None:
        status = TenantStatus(id=newcomer.tenant_id, state=TenantState.INVITED, created_at=newcomer.created_at)
        self.connection.execute(tenants.insert(), row_of(status))
        note_on(self.connection, AuditEntry(self.now, self.by, Action.ADDED, "came after the backup"), status.id)

    def apply(self, checkpoints: Sequence[Checkpoint]) -> None:
        """Oldest trader first: of two who claim one chat or subscription, the older has it."""
        for checkpoint in checkpoints:
            self.connection.execute(routes.delete().where(routes.c.tenant_id == checkpoint.tenant_id))
        taken = set(self.connection.scalars(sa.select(routes.c.digest)))
        for checkpoint in checkpoints:
            self.database.rescope(self.connection, checkpoint.tenant_id)
            free = {digest: kind for digest, kind in checkpoint.routes.items() if digest not in taken}
            taken.update(free)
            for digest, kind in free.items():
                row = {"digest": digest, "kind": kind, "tenant_id": checkpoint.tenant_id}
                self.connection.execute(routes.insert(), row)
            if checkpoint.wiped:
                self._wipe(checkpoint)
            else:
                self._subscription(checkpoint)
            self._alerts(checkpoint)
            self._status(checkpoint, on_telegram=Route.TELEGRAM in free.values())
        self.database.rescope(self.connection, FLEET_SCOPE)

    def _restored(self, checkpoint: Checkpoint) -> TenantStatus:
        row = self.connection.execute(sa.select(tenants).where(tenants.c.id == checkpoint.tenant_id)).one()
        return TenantStatus.model_validate(row._asdict())

    def _wipe(self, checkpoint: Checkpoint) -> None:
        # Its chores may not all have been done, and each can be repeated.
        left = checkpoint.subscription.model_copy(update={"chores_due": 0.0})
        leave_tombstone(self.connection, self._restored(checkpoint), left)
        deed = AuditEntry(left.since or self.now, self.by, Action.WIPED, "since the backup")
        note_on(self.connection, deed, checkpoint.tenant_id)

    def _status(self, checkpoint: Checkpoint, *, on_telegram: bool) -> None:
        own, status = tenants.c.id == checkpoint.tenant_id, self._restored(checkpoint)
        if status.relinked_at != checkpoint.relinked_at or (status.on_telegram and not on_telegram):
            status.mark_reachable()
            waiting = outbox.c.tenant_id == status.id, outbox.c.delivery.in_(IN_FLIGHT)
            self.connection.execute(outbox.update().where(*waiting), {"delivery": Delivery.WITHDRAWN})
        if status.hold_since != checkpoint.hold_since:
            status.drop_task(TimedTask.HOLD_CHECK)
            # One that has fallen due may well have been sent.
            if checkpoint.hold_check_at and checkpoint.hold_check_at > self.now:
                status.set_task(TimedTask.HOLD_CHECK, checkpoint.hold_check_at)
                status.wake()
        same_name = {"state", "relinked_at", "bot", "hold_since", "safety_asked_at", "minor"}
        changes = {
            **checkpoint.model_dump(include=same_name),
            "on_telegram": on_telegram,
            "last_id": max(status.last_id, checkpoint.last_id),
            "checkpoint": checkpoint.number,
            "checkpoint_due": None,
            "awaits_checkpoint": not checkpoint.wiped,
        }
        self.connection.execute(tenants.update().where(own), row_of(status.model_copy(update=changes)))

    def _alerts(self, checkpoint: Checkpoint) -> None:
        own, still_open = alerts.c.tenant_id == checkpoint.tenant_id, [alert.id for alert in checkpoint.alerts]
        since_acknowledged = alerts.update().where(own, OPEN_SAFETY_ALERT, alerts.c.id.not_in(still_open))
        self.connection.execute(since_acknowledged, {"acknowledged_at": self.now})
        # Put back as new, so that the operator is told again.
        self.connection.execute(alerts.delete().where(own, alerts.c.id.in_(still_open)))
        for alert in checkpoint.alerts:
            self.connection.execute(alerts.insert(), {**alert.model_dump(), "tenant_id": checkpoint.tenant_id})

    def _subscription(self, checkpoint: Checkpoint) -> None:
        own = subscriptions.c.tenant_id == checkpoint.tenant_id
        row = self.connection.execute(sa.select(subscriptions).where(own)).first()
        restored = Subscription() if row is None else Subscription.model_validate(row._asdict())
        latest = checkpoint.subscription.model_copy(
            update={
                "version": max(restored.version, checkpoint.subscription.version),
                "export_message": restored.export_message,
                "archive_stored": restored.archive_stored or checkpoint.subscription.archive_stored,
                # It has most likely been said.
                "owed": None,
            }
        )
        latest.flag()
        self.connection.execute(subscriptions.delete().where(own))
        self.connection.execute(subscriptions.insert(), {**latest.model_dump(), "tenant_id": checkpoint.tenant_id})

    def note_counters_lost(self) -> None:
        """The database that knew how far each trader's ids had come is gone."""
        self.connection.execute(leases.insert(), {"name": _COUNTERS_LOST, "holder": self.by, "until": _NEVER})


def skip_lost_ids(database: Database) -> None:
    """Before the first message after a restore: a button or an open page may still name an id from after the backup."""
    if not has_lost_counters(database):
        return
    with database.transaction(FLEET_SCOPE, write=True) as connection:
        if connection.execute(leases.delete().where(leases.c.name == _COUNTERS_LOST)).rowcount:
            living = tenants.update().where(tenants.c.state != TenantState.WIPED)
            connection.execute(living.values(last_id=tenants.c.last_id + _IDS_SKIPPED, epoch=tenants.c.epoch + 1))


def has_lost_counters(database: Database) -> bool:
    with database.transaction(FLEET_SCOPE, write=False) as connection:
        return bool(connection.scalar(sa.select(sa.exists().where(leases.c.name == _COUNTERS_LOST))))


def awaiting_checkpoint(database: Database) -> list[str]:
    with database.transaction(FLEET_SCOPE, write=False) as connection:
        return list(connection.scalars(sa.select(tenants.c.id).where(tenants.c.awaits_checkpoint)))


def apply_sealed_part(checkpoints: Checkpoints, tenant_id: str) -> None:
    """Opens a restored record again. Every step can be repeated."""
    keyring = checkpoints.keyring
    tenant = Tenant(tenant_id, checkpoints.database, partial(keyring.cipher, tenant_id), restoring=True)
    checkpoint = checkpoints.latest(tenant_id)
    ids = checkpoint.private_ids(keyring.cipher(tenant_id)) if checkpoint else None
    with tenant.writing() as tx:
        documents = tx.documents
        identity = documents.identity() if documents.get(DocumentKind.IDENTITY) else Identity(name=NEWCOMER)
        chat = ids.telegram_chat if ids and tx.status.on_telegram else None
        documents.set_identity(identity.model_copy(update={"telegram_chat": chat}))
        if ids and ids.account != account_of(tx):
            amend_account(tx, **dict(ids.account))
    for erasure in ids.erasures if ids else ():
        reapply(tenant, erasure)
    with tenant.writing() as tx:
        tx.status.finish_restore()
        if tx.status.coached:
            tx.status.wake()
