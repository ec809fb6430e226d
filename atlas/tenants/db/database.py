"""Connections and transactions, each opened for one tenant or for the fleet. A commit announces what it wrote."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import sqlalchemy as sa
from sqlalchemy.engine.default import DefaultExecutionContext
from sqlalchemy.pool import ConnectionPoolEntry

from atlas.domain.errors import AtlasError
from atlas.tenants.db.newer_schema import read_terms, table_names, write_terms
from atlas.tenants.db.notifier import Notifier
from atlas.tenants.db.postgres.connection_queue import ConnectionQueue
from atlas.tenants.db.prepared import TOPICS_WRITTEN, run_sql
from atlas.tenants.db.relays import KEEPALIVES, PostgresRelay, SqliteRelay
from atlas.tenants.db.scope import NeedsWriting
from atlas.tenants.db.topics import Topic, topics_of

if TYPE_CHECKING:
    from atlas.tenants.db.postgres.connection import PostgresConnection
    from atlas.tenants.db.postgres.row_security import BoundRole

# What PostgreSQL's row-level policies see when the fleet's handle is at work. No tenant id looks like this.
FLEET_SCOPE = "fleet"
MIGRATIONS = Path(__file__).parents[1] / "migrations"
_MIGRATION_LOCK = 0x41544C41
_MIGRATION_PATIENCE_SECONDS, _MIGRATION_PAUSE_SECONDS = 240.0, 1.0
# A lock that did not come in time, and a deadlock.
_LOCKED_OUT = ("55P03", "40P01")
# SET takes no parameters, so SQLAlchemy quotes the scope into the statement.
_SCOPE = sa.bindparam("scope", type_=sa.String, literal_execute=True)
_SET_SCOPE = sa.text("SET LOCAL atlas.scope = :scope").bindparams(_SCOPE)
_ROLE = "bound_role"
# On a direct connection one listens for other processes' commits, and one holds the lock that keeps a restore away.
_OUTSIDE_THE_POOL = 2


class Database:
    def __init__(self, url: str, connections: int = 10) -> None:
        """`connections` is the most that this process opens to PostgreSQL, for all purposes."""
        self.connections = connections
        self.engine = _engine(url, connections)
        self._queue = ConnectionQueue(connections - _OUTSIDE_THE_POOL)
        self.is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite has one writer, and makes the others sleep and poll; threads queue here more cheaply.
        self._writer = threading.Lock()
        self.notifier = Notifier()
        self._relay = (
            SqliteRelay(self.notifier, Path(self.engine.url.database or "").resolve())
            if self.is_sqlite
            else PostgresRelay(
                self.notifier, self.engine, partial(self.transaction, FLEET_SCOPE, write=True), self.is_pooled
            )
        )
        if not self.is_sqlite:
            sa.event.listen(self.engine, "connect", self._connected)
        sa.event.listen(self.engine, "after_cursor_execute", _note_topics)

    @contextmanager
    def transaction(self, scope: str, *, write: bool) -> Iterator[sa.Connection]:
        topics: set[Topic] = set()
        tenant_id = None if scope == FLEET_SCOPE else scope
        with self._turn(tenant_id, write=write), self.engine.connect() as connection:
            connection.execution_options(**{TOPICS_WRITTEN: topics})
            if self.is_sqlite:
                run_sql(connection, "BEGIN IMMEDIATE" if write else "BEGIN")
            else:
                _begin_on_postgres(connection, scope, write=write)
            try:
                yield connection
            except NeedsWriting:
                # Nothing was written, and a rollback would make psycopg forget every prepared statement.
                if not write:
                    connection.commit()
                raise
            for_others = topics - {Topic.ANY_WRITE}
            if for_others and isinstance(self._relay, PostgresRelay):
                self._relay.commit_and_send(connection, for_others, tenant_id)
            connection.commit()
        if topics:
            self.notifier.announce(topics, tenant_id)
        if for_others and isinstance(self._relay, SqliteRelay):
            self._relay.send(for_others, tenant_id)

    def _connected(self, connection: "PostgresConnection", _entry: object) -> None:
        if connection.is_pooled:
            self._queue.widen_to(self.connections)

    def _turn(self, tenant_id: str | None, *, write: bool) -> AbstractContextManager[object]:
        if self.is_sqlite:
            return self._writer if write else nullcontext()
        return self._queue.turn(tenant_id if write else None)

    def is_pooled(self) -> bool:
        """Whether a pooler such as PgBouncer stands in between, so that nothing may be left on a session."""
        if self.is_sqlite:
            return False
        with self._queue.turn(None), self.engine.connect() as connection:
            return _driver(connection).is_pooled

    async def listen(self) -> None:
        """Hears other processes' commits, until that fails. Readers then look for themselves."""
        try:
            await self._relay.listen()
        finally:
            self.notifier.hears_other_processes = False
            self.notifier.announce()

    def rescope(self, connection: sa.Connection, scope: str) -> None:
        """Until the transaction ends. Only a backup or a restore calls this again within one."""
        if not self.is_sqlite:
            connection.execute(_SET_SCOPE, {"scope": scope})

    def migrate(self) -> None:
        """A newer schema that this release may run on is left as it is."""
        patient_until = time.monotonic() + _MIGRATION_PATIENCE_SECONDS
        while True:
            try:
                return self._try_to_migrate()
            except sa.exc.DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) not in _LOCKED_OUT:
                    raise AtlasError(
                        f"The database cannot be opened ({cause_of(error)}). Check ATLAS_DATABASE_URL."
                    ) from error
                if time.monotonic() > patient_until:
                    raise AtlasError(
                        "Nothing was migrated, since a long transaction holds a table. Try again once any backup ends."
                    ) from error
            time.sleep(_MIGRATION_PAUSE_SECONDS)

    def _try_to_migrate(self) -> None:
        with self.transaction(FLEET_SCOPE, write=True) as connection:
            if not self.is_sqlite:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
                # Every turn queues behind a migration that waits for a table, so it gives way, and sooner than
                # PostgreSQL would end a turn to break a deadlock.
                connection.exec_driver_sql("SET LOCAL lock_timeout = '500ms'")
            upgrade(connection)

    def close(self) -> None:
        self.engine.dispose()


def cause_of(error: sa.exc.DBAPIError) -> str:
    return str(error.orig).strip().partition("\n")[0]


def revisions() -> list[str]:
    return sorted(path.name.partition("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return cast("str | None", connection.scalar(sa.text("SELECT version_num FROM alembic_version")))


def upgrade(connection: sa.Connection, to: str = "head") -> None:
    known, current = revisions(), stored_revision(connection)
    if current == known[-1]:
        return
    if current is not None and current not in known:
        if (terms := read_terms(connection)) and terms.runs_from in known:
            return
        raise AtlasError(
            f"The database is at schema {current}, from a newer Atlas, and this one ({known[-1]}) cannot run on it. "
            "Run the newer Atlas, or restore a backup from before the upgrade into an empty database."
        )
    # Alembic is slow to import, and most commands find nothing to do.
    from alembic import command
    from alembic.config import Config
    from alembic.script import ScriptDirectory

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, to)
    if to == "head":
        steps = ScriptDirectory.from_config(config).walk_revisions()
        runs_from = max(getattr(step.module, "runs_from", step.revision) for step in steps)
        if runs_from < known[-1] or read_terms(connection):
            write_terms(connection, runs_from)


def _note_topics(_: object, cursor: Any, _sql: str, _values: object, ran: DefaultExecutionContext, _many: bool) -> None:
    # SQLite counts the rows of a statement with RETURNING only once they are fetched.
    if (ran.isinsert or ran.isupdate or ran.isdelete) and (cursor.rowcount or cursor.description):
        topics, table = ran.execution_options.get(TOPICS_WRITTEN, set()), getattr(ran.invoked_statement, "table")  # noqa: B009
        for values in ran.compiled_parameters:
            topics |= topics_of(table, values)


def _begin_on_postgres(connection: sa.Connection, scope: str, *, write: bool) -> None:
    """One round trip begins the transaction, sets its scope and finds out whether the connection is still alive."""

    def begin() -> None:
        driver = _driver(connection)
        driver.in_a_hurry = True
        connection.execute(_beginning(connection.info[_ROLE], write), {"scope": scope})
        driver.in_a_hurry = False

    try:
        begin()
    except sa.exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
        # The server restarted since this connection was pooled. Nothing is done yet, so a new one can take over.
        connection.rollback()
        begin()


def _driver(connection: sa.Connection) -> "PostgresConnection":
    return cast("PostgresConnection", connection.connection.dbapi_connection)


@cache
def _beginning(role: "BoundRole | None", write: bool) -> sa.TextClause:
    """Everything is set for the transaction alone, since behind a pooler the next one may be on another session."""
    steps, values = ["BEGIN" if write else "BEGIN ISOLATION LEVEL REPEATABLE READ"], [_SCOPE]
    if role is not None:
        steps += ["SET LOCAL role = :name", "SET LOCAL search_path = :schema"]
        values += [sa.bindparam(key, value, sa.String, literal_execute=True) for key, value in vars(role).items()]
    return sa.text("; ".join([*steps, _SET_SCOPE.text])).bindparams(*values)


def _connect_to_postgres(_dialect: object, _entry: object, _args: object, options: dict[str, Any]) -> object:
    from atlas.tenants.db.postgres.connection import PostgresConnection

    # Transactions are begun by hand, as on SQLite. Nothing is prepared until the connection is known to be direct.
    return PostgresConnection.connect(**KEEPALIVES | options, autocommit=True, prepare_threshold=None)


def _bind_postgres(connection: "PostgresConnection", entry: ConnectionPoolEntry) -> None:
    from atlas.tenants.db.postgres.row_security import bind_to_policies

    connection.look_for_a_pooler()
    entry.info[_ROLE] = bind_to_policies(connection, table_names, is_pooled=connection.is_pooled)


def _engine(url: str, pool_size: int) -> sa.Engine:
    try:
        parsed = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError) as error:
        raise AtlasError("ATLAS_DATABASE_URL is not a URL such as postgresql://user:password@host/atlas.") from error
    backend = parsed.get_backend_name()
    if backend == "sqlite" and parsed.database not in (None, "", ":memory:"):
        engine = sa.create_engine(parsed, hide_parameters=True, pool_size=8, max_overflow=-1)
        sa.event.listen(engine, "connect", _tune_sqlite)
        return engine
    if backend not in ("postgres", "postgresql"):
        raise AtlasError("ATLAS_DATABASE_URL must name a PostgreSQL database or a SQLite file.")
    try:
        engine = sa.create_engine(
            parsed.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_size=pool_size,
            max_overflow=0,
            use_native_hstore=False,
        )
    except ImportError as error:
        raise AtlasError("PostgreSQL needs its driver: install Atlas with the `postgres` extra.") from error
    sa.event.listen(engine, "do_connect", _connect_to_postgres)
    sa.event.listen(engine, "connect", _bind_postgres)
    return engine


def _tune_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    # Transactions are begun by hand, so that a writer holds the lock from its first read.
    connection.isolation_level = None
    # FULL keeps an acknowledged message through a power cut; secure_delete overwrites what is erased.
    for pragma in ("busy_timeout=30000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")
