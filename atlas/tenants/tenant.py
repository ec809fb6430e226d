"""A handle opens one tenant, and has no way to name another."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from copy import copy
from typing import Any, TypeVar

import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantState, TenantStatus
from atlas.tenants.day.days import Days
from atlas.tenants.day.wakeups import WakeUps
from atlas.tenants.db import prepared
from atlas.tenants.db.database import Database
from atlas.tenants.db.notifier import Notifier
from atlas.tenants.db.scope import NeedsWriting, Row, Scope
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.keys.keyring import KeyGone, Wiped
from atlas.tenants.records.alerts import Alerts
from atlas.tenants.records.conversation import Conversation
from atlas.tenants.records.documents import Documents
from atlas.tenants.records.journal import Journal
from atlas.tenants.records.ledger import Ledger
from atlas.tenants.records.outbox import Outbox
from atlas.tenants.recovery.flag import flag_checkpoint, needs_checkpoint

Result = TypeVar("Result")

_JSON_COLUMNS = {column.name for column in tenants.c if isinstance(column.type, sa.JSON)}
_COLUMNS = tuple(str(column.name) for column in tenants.c)
_READ = sa.select(tenants).where(tenants.c.id == sa.bindparam("tenant"))
_LOCK = _READ.with_for_update(key_share=True)
_SAVE = tenants.update().where(tenants.c.id == sa.bindparam("tenant"))


class NoSuchTenant(AtlasError):
    def __init__(self, tenant_id: str) -> None:
        super().__init__(f"There is no tenant {tenant_id!r}. `atlas tenant list` shows the ids.")


class Relinked(AtlasError):
    def __init__(self) -> None:
        super().__init__("This way in has been replaced by a new one.")


class RestoreUnfinished(KeyGone):
    def __init__(self, tenant_id: str) -> None:
        super().__init__(
            f"The restore of tenant {tenant_id} is unfinished, so their record is closed. "
            "Once their key opens, `atlas up` finishes it, and so does the same `atlas restore`."
        )


class TenantTransaction:
    """Everything stored for one tenant, inside one transaction."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.status = scope.status
        self.documents = Documents(scope)
        self.conversation = Conversation(scope)
        self.outbox = Outbox(scope, self.conversation)
        self.journal = Journal(scope, self.documents)
        self.ledger = Ledger(scope)
        self.wakeups = WakeUps(scope)
        self.days = Days(scope, self.wakeups)
        self.alerts = Alerts(scope)


class Tenant:
    def __init__(
        self,
        tenant_id: str,
        database: Database,
        cipher: Callable[[], Cipher],
        admits: Callable[[TenantStatus], bool] = lambda _: True,
        *,
        restoring: bool = False,
    ) -> None:
        """`admits` is asked in every transaction, so that a relink stops a request that is already under way."""
        self._id = tenant_id
        self._database = database
        self._cipher = cipher
        self._admits = admits
        self._restoring = restoring

    @property
    def id(self) -> str:
        return self._id

    @property
    def notifier(self) -> Notifier:
        return self._database.notifier

    @contextmanager
    def reading(self) -> Iterator[TenantTransaction]:
        cipher = self._cipher()
        with self._database.transaction(self._id, write=False) as connection:
            yield TenantTransaction(Scope(connection, self._status(self._row(connection, _READ), cipher), cipher))

    @contextmanager
    def reading_if_unchanged(self) -> Iterator[TenantTransaction]:
        """For work that seldom changes anything, and so need not hold the lock. Raises NeedsWriting if it does."""
        with self.reading() as tx:
            before, tx.scope.writable = _values_of(tx.status), False
            yield tx
            if vars(tx.status) != before:
                raise NeedsWriting

    @contextmanager
    def writing(self) -> Iterator[TenantTransaction]:
        """Holds the tenant's row, so one trader's writes happen one at a time and ids commit in order."""
        # Unwrapping a key can be a network call, which no transaction may span.
        cipher = self._cipher()
        with self._database.transaction(self._id, write=True) as connection:
            status = self._status(stored := self._row(connection, _LOCK), cipher)
            before = _values_of(status)
            scope = Scope(connection, status, cipher)
            yield TenantTransaction(scope)
            if changed := [name for name, value in vars(status).items() if value != before[name]]:
                row = vars(status) if _JSON_COLUMNS.isdisjoint(changed) else _with_newer(row_of(status), stored, before)
                prepared.run(connection, _SAVE, {"tenant": self._id, **{name: row[name] for name in changed}})
            if not self._restoring and needs_checkpoint(changed, scope.tables_changed):
                flag_checkpoint(connection, self._id)
        if "epoch" in changed:
            cipher.opened.forget()
        scope.committed()

    async def read(self, work: Callable[[TenantTransaction], Result]) -> Result:
        return await asyncio.to_thread(_within, self.reading, work)

    async def write(self, work: Callable[[TenantTransaction], Result]) -> Result:
        return await asyncio.to_thread(_within, self.writing, work)

    def _row(self, connection: sa.Connection, query: sa.Executable) -> Row:
        if not (rows := prepared.run(connection, query, {"tenant": self._id}).rows):
            raise NoSuchTenant(self._id)
        return rows[0]

    def _status(self, row: Row, cipher: Cipher) -> TenantStatus:
        # This process may still hold the key in its cache.
        if row.state == TenantState.WIPED:
            cipher.opened.forget()
            raise Wiped(self._id)
        status = TenantStatus.model_validate(dict(zip(_COLUMNS, row, strict=True)))
        cipher.opened.follow(status.epoch)
        if not self._admits(status):
            raise Relinked
        if status.awaits_checkpoint and not self._restoring:
            raise RestoreUnfinished(self._id)
        return status


def _values_of(status: TenantStatus) -> dict[str, object]:
    return vars(status) | {name: copy(getattr(status, name)) for name in _JSON_COLUMNS}


def _with_newer(row: dict[str, Any], stored: Row, as_read: dict[str, Any]) -> dict[str, object]:
    """With the timed tasks, notices and reviews that this release passed over when it read the row."""
    for name in _JSON_COLUMNS:
        was = getattr(stored, name)
        newer = [key for key in was if key not in as_read[name]]
        row[name] = row[name] | {key: was[key] for key in newer} if isinstance(was, dict) else row[name] + newer
    return row


def row_of(status: TenantStatus) -> dict[str, object]:
    return status.model_dump(exclude=_JSON_COLUMNS) | status.model_dump(mode="json", include=_JSON_COLUMNS)


def _within(
    transaction: Callable[[], AbstractContextManager[TenantTransaction]], work: Callable[[TenantTransaction], Result]
) -> Result:
    with transaction() as tx:
        return work(tx)
