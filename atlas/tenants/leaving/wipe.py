"""Erases a trader. One commit decides it; every step after that can be repeated, and is until it has been done."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

import sqlalchemy as sa
import structlog

from atlas.domain.errors import NewerFormat
from atlas.domain.status import TenantState, TenantStatus
from atlas.services.storage.blobs import StoreUnavailable, try_each
from atlas.tenants.db.database import Database
from atlas.tenants.db.inventory import OUTLIVE_A_WIPE, tenant_tables
from atlas.tenants.db.newer_schema import wipe_newer_tables
from atlas.tenants.db.scope import Scope
from atlas.tenants.db.tables.billing import subscriptions
from atlas.tenants.db.tables.core import alerts, tenants
from atlas.tenants.fleet.audit_log import Action, AuditEntry, note_on
from atlas.tenants.fleet.crisis_alerts import OPEN_CRISIS, keep_through_a_wipe
from atlas.tenants.fleet.totals import TOTALLED, keep_days_of, move_to_totals
from atlas.tenants.keys.cipher import Cipher, Unreadable
from atlas.tenants.keys.keyring import KeyGone, Keyring
from atlas.tenants.leaving.archive import Archives
from atlas.tenants.records.alerts import MONEY_OWED
from atlas.tenants.records.revenue import end_revenue
from atlas.tenants.records.subscriptions import Subscription, account_of
from atlas.tenants.recovery.copies import CopiedKeys
from atlas.tenants.recovery.flag import flag_checkpoint
from atlas.tenants.tenant import NoSuchTenant, TenantTransaction, row_of

log = structlog.get_logger()

CANCEL_BY_HAND = "cancel any subscription in Stripe's dashboard"


@dataclass(frozen=True)
class Wiper:
    database: Database
    keyring: Keyring
    archives: Archives
    copies: CopiedKeys

    def wipe(self, tenant_id: str, now: datetime, by: str, why: str = "", *, if_version: int | None = None) -> bool:
        """False if they were wiped already, or their subscription has moved on from `if_version`.

        Cancelling at Stripe and deleting workflow histories are left as follow-ups for the control role.
        """
        # A tenant whose key is lost or damaged can still be wiped.
        cipher = None
        with suppress(KeyGone):
            cipher = self.keyring.cipher(tenant_id)
        with self.database.transaction(tenant_id, write=True) as connection:
            erased = _erase_rows(connection, tenant_id, cipher, AuditEntry(now, by, Action.WIPED, why), if_version)
        if erased and cipher is None:
            log.error("wiped_without_a_key", tenant=tenant_id, check=CANCEL_BY_HAND)
        if erased:
            try:
                self.destroy_objects(tenant_id)
            except StoreUnavailable as error:
                log.error("wipe_unfinished", tenant=tenant_id, cause=str(error))
        return erased

    def why_unfinished(self, tenant_id: str) -> str | None:
        """For telling a person who has just wiped them. `wipe` only logs a store that is away."""
        try:
            self.destroy_objects(tenant_id)
        except StoreUnavailable as error:
            return str(error)
        return None

    def destroy_objects(self, tenant_id: str) -> None:
        """Raises StoreUnavailable unless every store has confirmed it. Until then the wipe is unfinished."""
        # The checkpoint first: it is how a restore tells a key that was destroyed from one that is lost.
        steps = self.copies.checkpoints.save, self.keyring.destroy, self.archives.erase, self.copies.erase
        try_each(partial(step, tenant_id) for step in steps)


def _erase_rows(
    connection: sa.Connection, tenant_id: str, cipher: Cipher | None, deed: AuditEntry, if_version: int | None
) -> bool:
    own, own_subscription = tenants.c.id == tenant_id, subscriptions.c.tenant_id == tenant_id
    row = connection.execute(sa.select(tenants).where(own).with_for_update(key_share=True)).first()
    if row is None:
        raise NoSuchTenant(tenant_id)
    status = TenantStatus.model_validate(row._asdict())
    row = connection.execute(sa.select(subscriptions).where(own_subscription).with_for_update()).first()
    was = Subscription() if row is None else Subscription.model_validate(row._asdict())
    if status.state is TenantState.WIPED or if_version not in (None, was.version):
        return False

    left = Subscription(
        version=was.version + 1,
        chores_due=0.0,
        free=False,
        founding=was.founding,
        since=deed.at,
        to_cancel=was.to_cancel,
    )
    if cipher is not None:
        try:
            left.cancel(account_of(TenantTransaction(Scope(connection, status, cipher))).subscriptions)
        except (Unreadable, NewerFormat):
            log.error("wiped_with_a_damaged_account", tenant=tenant_id, check=CANCEL_BY_HAND)
    for alert_id, reply in keep_through_a_wipe(connection, tenant_id).items():
        kept = replace(deed, action=Action.CRISIS_ALERT_KEPT, detail=f"{alert_id}, helplines {reply}")
        note_on(connection, kept, tenant_id)
    leave_tombstone(connection, status, left)
    flag_checkpoint(connection, tenant_id)
    if cipher is None and not was.free:
        deed = replace(deed, detail="; ".join(filter(None, [deed.detail, CANCEL_BY_HAND])))
    note_on(connection, deed, tenant_id)
    return True


def leave_tombstone(connection: sa.Connection, status: TenantStatus, left: Subscription) -> None:
    keep_days_of(connection, status.id)
    end_revenue(connection, status.id, left.since or status.created_at)
    wipe_newer_tables(connection, status.id)
    for table in reversed(tenant_tables()):
        if table is subscriptions or table not in OUTLIVE_A_WIPE:
            doomed = (table.c.tenant_id == status.id) & (~(OPEN_CRISIS | MONEY_OWED) if table is alerts else sa.true())
            if table in TOTALLED:
                move_to_totals(connection, table, doomed)
            else:
                connection.execute(table.delete().where(doomed))
    connection.execute(subscriptions.insert(), {"tenant_id": status.id, **left.model_dump()})
    tombstone = TenantStatus(
        id=status.id,
        state=TenantState.WIPED,
        created_at=status.created_at,
        version=status.version + 1,
        epoch=status.epoch + 1,
        checkpoint=status.checkpoint,
    )
    connection.execute(tenants.update().where(tenants.c.id == status.id), row_of(tombstone))
