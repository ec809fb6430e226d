"""What must outlive a restore, for one trader. It holds ids, states and times, and never a word of theirs."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa
from pydantic import ConfigDict

from atlas.domain.operating.bots import FIRST_BOT
from atlas.domain.status import AlertKind, TenantState, TenantStatus
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.value import Value
from atlas.tenants.db.tables.billing import subscriptions
from atlas.tenants.db.tables.core import alerts, routes
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.records.erasures import Erasure, erasures_of
from atlas.tenants.records.subscriptions import Account, Subscription, account_of
from atlas.tenants.registry import Route
from atlas.tenants.tenant import TenantTransaction

FORMAT = 1
OPEN_SAFETY_ALERT = sa.and_(alerts.c.kind.in_((AlertKind.CRISIS, AlertKind.MINOR)), alerts.c.acknowledged_at.is_(None))
_ROW = "checkpoint"


class OpenAlert(Value):
    id: str
    kind: AlertKind
    raised_at: datetime
    reply: str | None


class PrivateIds(Value):
    """These lead to a person, so they are sealed under the trader's own key and die with it."""

    telegram_chat: int | None
    account: Account
    erasures: tuple[Erasure, ...]

    @classmethod
    def sealed_from(cls, tx: TenantTransaction) -> bytes:
        chat = tx.documents.identity().telegram_chat
        ids = cls(telegram_chat=chat, account=account_of(tx), erasures=erasures_of(tx))
        return tx.scope.cipher.seal(ids.model_dump_json().encode(), _ROW)


class Checkpoint(Value):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    format: int = FORMAT
    tenant_id: str
    number: int
    created_at: datetime
    state: TenantState
    last_id: int
    relinked_at: datetime | None
    bot: int = FIRST_BOT
    routes: dict[str, str]
    """The kind of each, by its keyed hash."""
    hold_since: datetime | None
    hold_check_at: datetime | None
    safety_asked_at: datetime | None
    minor: bool
    alerts: tuple[OpenAlert, ...]
    subscription: Subscription
    sealed: bytes | None
    """`PrivateIds`. None after a wipe, or if the trader's key has never opened."""

    @classmethod
    def of(cls, connection: sa.Connection, status: TenantStatus, sealed: bytes | None) -> "Checkpoint":
        def rows(table: sa.Table, *where: sa.ColumnElement[bool]) -> list[sa.RowMapping]:
            own = sa.select(table).where(table.c.tenant_id == status.id, *where)
            return list(connection.execute(own).mappings())

        same_name = {"created_at", "state", "last_id", "relinked_at", "hold_since", "safety_asked_at", "minor"}
        return cls(
            **status.model_dump(include=same_name),
            tenant_id=status.id,
            bot=status.bot,
            number=status.checkpoint,
            routes={row["digest"]: row["kind"] for row in rows(routes)},
            hold_check_at=status.errands.get(TimedTask.HOLD_CHECK),
            alerts=tuple(map(OpenAlert.model_validate, rows(alerts, OPEN_SAFETY_ALERT))),
            subscription=next(map(Subscription.model_validate, rows(subscriptions)), Subscription()),
            sealed=sealed,
        )

    @property
    def wiped(self) -> bool:
        return self.state is TenantState.WIPED

    @property
    def is_about_safety(self) -> bool:
        return bool(self.hold_since or self.safety_asked_at or self.minor or self.alerts)

    def pays_besides(self, taken: Collection[str]) -> bool:
        """Whether they have a subscription that is not among these routes of other traders."""
        return any(kind == Route.STRIPE and digest not in taken for digest, kind in self.routes.items())

    def private_ids(self, cipher: Cipher) -> PrivateIds | None:
        return None if self.sealed is None else PrivateIds.model_validate_json(cipher.open(self.sealed, _ROW))
