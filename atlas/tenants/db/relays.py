"""Carries a commit's topics to the other processes: by NOTIFY on PostgreSQL, and by a named pipe beside SQLite."""

import asyncio
import errno
import os
import re
import secrets
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AbstractContextManager, asynccontextmanager, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
import structlog

from atlas.tenants.db import notifier as notifying
from atlas.tenants.db.notifier import Notifier
from atlas.tenants.db.tables.core import notifications
from atlas.tenants.db.topics import Topic

if TYPE_CHECKING:
    import psycopg

log = structlog.get_logger()

# One query for the whole process, where LISTEN cannot deliver.
POOLED_SECONDS = 0.1
PIPELESS_SECONDS = 1.0
_KEPT_SECONDS = 300
_CHANNEL = "atlas"
# A connection that only waits would otherwise never learn that its server is gone.
KEEPALIVES: dict[str, Any] = {
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 2,
    "tcp_user_timeout": 20_000,
    "connect_timeout": 5,
}
_NOW = "extract(epoch FROM clock_timestamp())"
# A transaction that notifies holds a lock on the whole server while it commits, so the one that waits for the disk
# must not. The server runs all three even if this process dies, and they cost one round trip.
_COMMIT_AND_SEND = (
    f"INSERT INTO notifications VALUES (txid_current(), {_NOW}, '{{0}}'); COMMIT; NOTIFY {_CHANNEL}, '{{0}}'"
)
_PLAIN_ID = re.compile(r"\w+", re.ASCII)
# Transactions commit out of the order of their ids, so "since" is a snapshot and not a number.
_SINCE = sa.text(
    "SELECT txid_current_snapshot()::text, array(SELECT payload FROM notifications"
    " WHERE transaction_id >= txid_snapshot_xmin(CAST(:seen AS txid_snapshot))"
    " AND NOT txid_visible_in_snapshot(transaction_id, CAST(:seen AS txid_snapshot)))"
)
_OLD = sa.select(notifications.c.transaction_id).where(notifications.c.at < sa.literal_column(_NOW) - _KEPT_SECONDS)
_PRUNE = notifications.delete().where(notifications.c.transaction_id.in_(_OLD.with_for_update(skip_locked=True)))


class Relay:
    """A payload is the sender's id, a tenant's id or `*`, and topics."""

    def __init__(self, notifier: Notifier) -> None:
        self._notifier = notifier
        self._id = secrets.token_hex(6)

    def _payload(self, topics: Collection[Topic], tenant_id: str | None) -> str:
        return " ".join([self._id, tenant_id or "*", *topics])

    def _receive(self, payload: str) -> None:
        match payload.split():
            case [sender, tenant_id, *names] if sender != self._id:
                # While a deploy is rolling, a newer process may name a topic that this one does not know.
                topics = [topic for topic in Topic if topic in names]
                self._notifier.announce([*topics, Topic.ANY_WRITE], None if tenant_id == "*" else tenant_id)

    def _connected(self) -> None:
        self._notifier.announce()
        self._notifier.hears_other_processes = True


class PostgresRelay(Relay):
    """Each notification is also a row for a few minutes, which is how a process behind a pooler hears of it."""

    def __init__(
        self,
        notifier: Notifier,
        engine: sa.Engine,
        transaction: Callable[[], AbstractContextManager[sa.Connection]],
        is_pooled: Callable[[], bool],
    ) -> None:
        super().__init__(notifier)
        self._engine, self._transaction, self._is_pooled = engine, transaction, is_pooled

    def commit_and_send(self, connection: sa.Connection, topics: Collection[Topic], tenant_id: str | None) -> None:
        """It is heard if and only if the transaction commits."""
        # Several statements at once take no parameters, so only what needs no quoting may be named.
        named = tenant_id if _PLAIN_ID.fullmatch(tenant_id or "") else None
        connection.exec_driver_sql(_COMMIT_AND_SEND.format(self._payload(topics, named)))

    async def listen(self) -> None:
        """Until the connection is lost."""
        # LISTEN would stay on a session that a pooler lends to others.
        is_pooled = await asyncio.to_thread(self._is_pooled)
        async with nullcontext() if is_pooled else self._listening() as session:
            seen, pruned_at = await asyncio.to_thread(self._catch_up, None, prune=False), 0.0
            self._connected()
            while True:
                if session is None:
                    await asyncio.sleep(POOLED_SECONDS)
                else:
                    async for notification in session.notifies(timeout=notifying.SWEEP_SECONDS):
                        self._receive(notification.payload)
                now = asyncio.get_running_loop().time()
                if prune := now - pruned_at >= notifying.SWEEP_SECONDS:
                    pruned_at = now
                seen = await asyncio.to_thread(self._catch_up, seen, prune=prune)

    @asynccontextmanager
    async def _listening(self) -> AsyncIterator["psycopg.AsyncConnection"]:
        import psycopg

        options = KEEPALIVES | dict(self._engine.dialect.create_connect_args(self._engine.url)[1])
        async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as session:
            await session.execute(f"LISTEN {_CHANNEL}")
            yield session

    def _catch_up(self, seen: str | None, *, prune: bool) -> str:
        with self._transaction() as connection:
            snapshot, payloads = connection.execute(_SINCE, {"seen": seen}).one()
            if prune:
                connection.execute(_PRUNE)
        for payload in set(payloads):
            self._receive(payload)
        return str(snapshot)


class SqliteRelay(Relay):
    """Each process that listens keeps a pipe in a folder beside the database."""

    def __init__(self, notifier: Notifier, database: Path) -> None:
        super().__init__(notifier)
        self._folder = database.with_name(f"{database.name}.listeners")

    def send(self, topics: Collection[Topic], tenant_id: str | None) -> None:
        """After the commit, which no fault here may spoil. A line this short is written whole or not at all."""
        with suppress(OSError):
            for path in self._folder.iterdir():
                if path.name != self._id:
                    _write_to_pipe(path, f"{self._payload(topics, tenant_id)}\n")

    async def listen(self) -> None:
        path, lines = self._folder / self._id, asyncio.StreamReader()
        try:
            self._folder.mkdir(exist_ok=True)
            os.mkfifo(path.with_suffix(".new"))
            # Open for writing too, or each sender's leaving would read as the end.
            pipe = path.with_suffix(".new").open("r+b", buffering=0)
            path.with_suffix(".new").rename(path)
        except OSError as error:
            log.warning("no_pipe_for_notifications", folder=str(self._folder), cause=error.strerror)
            while True:
                await asyncio.sleep(PIPELESS_SECONDS)
                self._notifier.announce()
        try:
            reading, _ = await asyncio.get_running_loop().connect_read_pipe(
                lambda: asyncio.StreamReaderProtocol(lines), pipe
            )
            try:
                self._connected()
                async for line in lines:
                    self._receive(line.decode(errors="replace"))
            finally:
                reading.close()
        finally:
            path.unlink(missing_ok=True)


def _write_to_pipe(path: Path, line: str) -> None:
    try:
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_NONBLOCK), "wb", buffering=0) as pipe:
            pipe.write(line.encode())
    except OSError as error:
        # Nobody has it open, so its process was killed, unless it is only just being made.
        if error.errno == errno.ENXIO and not path.suffix:
            path.unlink(missing_ok=True)
