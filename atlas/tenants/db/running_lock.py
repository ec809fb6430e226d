"""Keeps a restore and a running Atlas apart. The lock belongs to the database, and ends with its holder's process.

Behind a pooler, each process that held one would take a session out of the pool for good. There it keeps a lease.
"""

import fcntl
import secrets
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.tables.core import leases

RENEW_SECONDS = 5.0
LEASE_SECONDS = 20.0
_LOOK_SECONDS = 0.25
_ADVISORY_LOCK = 0x41544C43
_RUNNING = "running:"
STILL_RUNNING = (
    "Atlas is running on this database, or another restore is, so nothing was restored. "
    "Stop `atlas up`, or every `atlas serve`, and run this again."
)
_BEING_RESTORED = "A restore is under way on this database. Start Atlas when it has ended."


class RunningLock:
    """Every process that serves holds it shared, and a restore holds it alone."""

    def __init__(self, database: Database, *, alone: bool = False) -> None:
        self._database = database
        self._alone = alone
        self._held = ExitStack()
        self._session: sa.Connection | None = None
        self._lease = _RUNNING + secrets.token_hex(8)
        self.is_leased = False

    def acquire(self) -> None:
        if not (self._lock_file() if self._database.is_sqlite else self._lock_in_postgres()):
            self.release()
            raise AtlasError(STILL_RUNNING if self._alone else _BEING_RESTORED)

    def renew(self) -> None:
        """PostgreSQL drops the lock with its connection, when it restarts for instance."""
        if self._database.is_sqlite:
            return
        if self.is_leased:
            with self._database.transaction(FLEET_SCOPE, write=True) as connection:
                self._extend_lease(connection)
            return
        if self._session is not None:
            with suppress(sa.exc.SQLAlchemyError):
                self._session.execute(sa.select(1))
                return
        self.release()
        self.acquire()

    def release(self) -> None:
        self._session, self.is_leased = None, False
        self._held.close()

    def _lock_file(self) -> bool:
        path = Path(self._database.engine.url.database or "").resolve()
        file = self._held.enter_context(path.with_name(f"{path.name}.lock").open("w"))
        try:
            fcntl.flock(file, (fcntl.LOCK_EX if self._alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True

    def _lock_in_postgres(self) -> bool:
        is_pooled = self._database.is_pooled()
        if is_pooled and not self._alone:
            return self._take_lease()
        session = self._held.enter_context(self._database.engine.connect())
        # Back in the pool, it would go on holding the lock.
        session.detach()
        # A pooler lends its sessions to others between transactions, so behind one the lock needs a transaction.
        if is_pooled:
            session.exec_driver_sql("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0")
        function = f"pg_try_advisory{'_xact' if is_pooled else ''}_lock{'' if self._alone else '_shared'}"
        if not session.exec_driver_sql(f"SELECT {function}({_ADVISORY_LOCK})").scalar():
            return False
        self._session = session
        return not self._alone or self._every_lease_ends()

    def _take_lease(self) -> bool:
        with self._database.transaction(FLEET_SCOPE, write=True) as connection:
            if not connection.scalar(sa.select(sa.func.pg_try_advisory_xact_lock_shared(_ADVISORY_LOCK))):
                return False
            connection.execute(leases.delete().where(leases.c.name.startswith(_RUNNING), leases.c.until < time.time()))
            self._extend_lease(connection)
        self._held.callback(self._end_lease)
        self.is_leased = True
        return True

    def _extend_lease(self, connection: sa.Connection) -> None:
        until = {"until": time.time() + LEASE_SECONDS}
        if not connection.execute(leases.update().where(leases.c.name == self._lease), until).rowcount:
            connection.execute(leases.insert(), {"name": self._lease, "holder": "", **until})

    def _end_lease(self) -> None:
        # It runs out by itself.
        with suppress(sa.exc.SQLAlchemyError), self._database.transaction(FLEET_SCOPE, write=True) as connection:
            connection.execute(leases.delete().where(leases.c.name == self._lease))

    def _every_lease_ends(self) -> bool:
        """Waits out those of processes that were killed. One that is renewed meanwhile has a living holder."""
        first = held = self._leases()
        while held:
            time.sleep(_LOOK_SECONDS)
            if not (held := self._leases()) <= first:
                return False
        return True

    def _leases(self) -> set[tuple[str, float]]:
        live = sa.select(leases).where(leases.c.name.startswith(_RUNNING), leases.c.until > time.time())
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            if not sa.inspect(connection).has_table(leases.name):
                return set()
            return {(row.name, row.until) for row in connection.execute(live)}
