"""What operators and billing did. It outlives a wipe, so an entry holds ids, states and times, and no free text."""

import secrets
import time
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

import sqlalchemy as sa

from atlas.tenants.db.scope import Scope
from atlas.tenants.db.tables.billing import audit_log
from atlas.tenants.fleet.handle import Fleet

BILLING = "billing"
TRADER = "trader"
DEMO = "demo"
# For a seat that no person gave, such as the trial's.
UNNAMED = "operator"


class Action(StrEnum):
    ADDED = "added"
    INVITED = "invited"
    RELINKED = "relinked"
    FEED_SHOWN = "feed_shown"
    FEED_REPLACED = "feed_replaced"
    LINK_EMAILED = "link_emailed"
    SIGNED_IN = "signed_in"
    EMAIL_CHANGED = "email_changed"
    CONSENTED = "consented"
    SUBSCRIBED = "subscribed"
    STATE_CHANGED = "state_changed"
    SEAT_GRANTED = "seat_granted"
    ENDED = "ended"
    RESTORED = "restored"
    CANCELLED_AT_STRIPE = "cancelled_at_stripe"
    PAUSED = "paused"
    RESUMED = "resumed"
    HOLD_RELEASED = "hold_released"
    ALERT_ACKNOWLEDGED = "alert_acknowledged"
    CRISIS_ALERT_KEPT = "crisis_alert_kept"
    ANNOUNCED = "announced"
    ANNOUNCEMENT_WITHDRAWN = "announcement_withdrawn"
    EXPORTED = "exported"
    WIPED = "wiped"
    WIPE_FINISHED = "wipe_finished"
    BACKED_UP = "backed_up"
    BACKUP_RESTORED = "backup_restored"
    COPY_WRITTEN = "copy_written"
    COPY_REMOVED = "copy_removed"
    BOT_RETIRED = "bot_retired"
    KEYS_ROTATED = "keys_rotated"
    RELEASE_PUBLISHED = "release_published"
    RELEASE_ROLLED_BACK = "release_rolled_back"
    ACCOUNT_ADDED = "account_added"
    ACCOUNT_SET_UP = "account_set_up"
    ACCOUNT_RESET = "account_reset"
    ACCOUNT_REMOVED = "account_removed"
    ROLE_CHANGED = "role_changed"
    PASSWORD_CHANGED = "password_changed"
    OPERATOR_SIGNED_IN = "operator_signed_in"
    SESSIONS_ENDED = "sessions_ended"
    TOKEN_MADE = "token_made"
    TOKEN_REVOKED = "token_revoked"


@dataclass(frozen=True)
class AuditEntry:
    at: datetime
    actor: str
    """BILLING, TRADER, or an operator and the door that they came by, such as `cli:maria`."""
    action: Action
    detail: str = ""


@dataclass(frozen=True)
class AuditRow:
    tenant_id: str | None
    deed: AuditEntry
    id: str


def note(scope: Scope, deed: AuditEntry) -> None:
    """Commits with the change that it describes."""
    scope.insert(audit_log, **_row(deed))


def note_on(connection: sa.Connection, deed: AuditEntry, tenant_id: str | None = None) -> None:
    connection.execute(audit_log.insert(), {**_row(deed), "tenant_id": tenant_id})


def record(fleet: Fleet, deed: AuditEntry, tenant_id: str | None = None) -> None:
    """For a deed with no transaction of its own to join."""
    with fleet.writing() as connection:
        note_on(connection, deed, tenant_id)


def latest(fleet: Fleet, limit: int, tenant_id: str | None = None, *, before: str | None = None) -> list[AuditRow]:
    """Oldest first. `before` is a row's id."""
    about = sa.true() if tenant_id is None else audit_log.c.tenant_id == tenant_id
    about = about if before is None else about & (audit_log.c.id < before)
    with fleet.reading() as connection:
        rows = connection.execute(sa.select(audit_log).where(about).order_by(audit_log.c.id.desc()).limit(limit)).all()
    return [
        AuditRow(row.tenant_id, AuditEntry(row.at, row.actor, Action(row.action), row.detail), row.id)
        for row in reversed(rows)
    ]


def _row(deed: AuditEntry) -> dict[str, object]:
    # Ids sort in the order of writing, which business time alone does not tell.
    return {"id": f"{time.time_ns():016x}{secrets.token_hex(3)}", **vars(deed)}
