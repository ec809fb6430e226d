"""The whole database as a stream of rows, and back. Rows stay sealed, and move between SQLite and PostgreSQL."""

import base64
import json
from collections.abc import Collection, Generator, Iterable, Iterator
from contextlib import contextmanager
from datetime import date, datetime
from itertools import groupby, islice

import sqlalchemy as sa

from atlas.domain.delivery import IN_FLIGHT, Delivery, Urgency
from atlas.tenants.db.database import FLEET_SCOPE, Database, upgrade
from atlas.tenants.db.inventory import every_table
from atlas.tenants.db.newer_schema import table_names
from atlas.tenants.db.tables.announcements import announcement_recipients
from atlas.tenants.db.tables.core import Reach, documents, leases, notifications, outbox, tenants
from atlas.tenants.db.tables.deferred_updates import deferred_bodies, deferred_updates
from atlas.tenants.records.indexes import IS_AN_INDEX

_BATCH = 1_000
_LEFT_OUT = (leases, notifications, deferred_updates, deferred_bodies)


def dump_rows(database: Database) -> Generator[str, None, None]:
    """One consistent picture, taken while Atlas runs. Each line is a row's scope, table and values."""
    tables = [table for table in every_table() if table not in _LEFT_OUT]
    with database.transaction(FLEET_SCOPE, write=False) as connection:
        for table in tables:
            if table.info["reach"] is not Reach.PRIVATE:
                yield from _lines(connection, FLEET_SCOPE, table, sa.select(table))
        private = {
            table: sa.select(table).where(table.c.tenant_id == sa.bindparam("scope"))
            for table in tables
            if table.info["reach"] is Reach.PRIVATE
        }
        private[documents] = private[documents].where(~IS_AN_INDEX)
        for tenant_id in connection.scalars(sa.select(tenants.c.id)).all():
            database.rescope(connection, tenant_id)
            for table, query in private.items():
                yield from _lines(connection, tenant_id, table, query)


@contextmanager
def replacing_rows(database: Database, revision: str, lines: Iterable[str]) -> Iterator[sa.Connection]:
    """One transaction: the old schema is built, filled, migrated and amended by the caller, or nothing changes."""
    counters = tenants.c.id, tenants.c.version, tenants.c.epoch, tenants.c.last_id
    with database.transaction(FLEET_SCOPE, write=True) as connection:
        before = connection.execute(sa.select(*counters)).all()
        _reflected(connection).drop_all(connection)
        upgrade(connection, revision)
        insert_rows(database, connection, lines)
        upgrade(connection)
        yield connection
        # No turn, cache or button from before the restore may be taken for one of the restored record's.
        for tenant_id, *values in before:
            ahead = {
                column.name: sa.case((column > value, column), else_=value) + 1
                for column, value in zip(counters[1:], values, strict=True)
            }
            connection.execute(tenants.update().where(tenants.c.id == tenant_id).values(ahead))
        # They may well have gone out after the backup was taken.
        unprompted = outbox.c.delivery.in_(IN_FLIGHT), outbox.c.urgency >= int(Urgency.UNPROMPTED)
        connection.execute(outbox.update().where(*unprompted), {"delivery": Delivery.UNCONFIRMED})
        waiting = announcement_recipients.update().where(announcement_recipients.c.due.is_not(None))
        connection.execute(waiting, {"due": None, "outcome": Delivery.UNCONFIRMED})


def insert_rows(database: Database, connection: sa.Connection, lines: Iterable[str]) -> None:
    tables = _reflected(connection).tables
    for (scope, name), rows in groupby(map(json.loads, lines), key=lambda row: row[:2]):
        database.rescope(connection, scope)
        while batch := [_decoded(tables[name], row[2]) for row in islice(rows, _BATCH)]:
            connection.execute(tables[name].insert(), batch)
    database.rescope(connection, FLEET_SCOPE)
    if not database.is_sqlite:
        _catch_up_sequences(connection, tables.values())


def lines_of_tenants(lines: Iterable[str], tenant_ids: Collection[str], *, without: sa.Table) -> Iterator[str]:
    for line in lines:
        _, name, row = json.loads(line)
        if name != without.name and row.get("id" if name == tenants.name else "tenant_id") in tenant_ids:
            yield line


def _lines(connection: sa.Connection, scope: str, table: sa.Table, query: sa.Executable) -> Iterator[str]:
    for row in connection.execute(query, {"scope": scope}, execution_options={"yield_per": _BATCH}):
        yield json.dumps([scope, table.name, row._asdict()], default=_encoded)


def _encoded(value: bytes | date) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else value.isoformat()


def _decoded(table: sa.Table, row: dict[str, object]) -> dict[str, object]:
    readers = {sa.LargeBinary: base64.b64decode, sa.DateTime: datetime.fromisoformat, sa.Date: date.fromisoformat}
    for column in table.c:
        for kind, read in readers.items():
            if isinstance(column.type, kind) and isinstance(text := row.get(column.name), str):
                row[column.name] = read(text)  # type: ignore[operator]
    return row


def _reflected(connection: sa.Connection) -> sa.MetaData:
    """Atlas's tables as they stand in the database, whatever the schema's age. Anyone else's are left alone."""
    ours, found = table_names(connection), sa.MetaData()
    found.reflect(connection, only=lambda name, _: name in ours)
    return found


def _catch_up_sequences(connection: sa.Connection, tables: Iterable[sa.Table]) -> None:
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            sequence = sa.func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(sa.select(sa.func.setval(sequence, sa.func.max(column))))
