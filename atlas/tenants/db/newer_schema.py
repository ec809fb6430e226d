"""What a migration leaves for the release before it, which cannot know its tables or whether it may run on them."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from atlas.tenants.db.inventory import OUTLIVE_A_WIPE, every_table, tenant_tables

# Like `alembic_version`, it is about the schema and no part of it. Released code reads it, so its shape is fixed.
schema_terms = sa.Table(
    "schema_terms",
    sa.MetaData(),
    sa.Column("runs_from", sa.String, nullable=False),
    sa.Column("tables", sa.JSON, nullable=False),
    sa.Column("wiped", sa.JSON, nullable=False),
)


@dataclass(frozen=True)
class SchemaTerms:
    runs_from: str
    """The oldest schema whose code may run on this one."""
    tables: Sequence[str]
    wiped: Sequence[str]
    """The tables that a wipe empties of a tenant's rows, each before those that it refers to."""


def read_terms(connection: sa.Connection) -> SchemaTerms | None:
    if not sa.inspect(connection).has_table(schema_terms.name):
        return None
    return SchemaTerms(*connection.execute(sa.select(schema_terms)).one())


def write_terms(connection: sa.Connection, runs_from: str) -> None:
    schema_terms.create(connection, checkfirst=True)
    connection.execute(schema_terms.delete())
    wiped = [table.name for table in reversed(tenant_tables()) if table not in OUTLIVE_A_WIPE]
    connection.execute(schema_terms.insert(), {"runs_from": runs_from, "tables": _own_tables(), "wiped": wiped})


def table_names(connection: sa.Connection | None = None) -> set[str]:
    """All of Atlas's. Given a connection, with those that a newer release has made there."""
    terms = None if connection is None else read_terms(connection)
    return {"alembic_version", schema_terms.name, *_own_tables(), *(terms.tables if terms else ())}


def wipe_newer_tables(connection: sa.Connection, tenant_id: str) -> None:
    terms, known = read_terms(connection), table_names()
    for name in terms.wiped if terms else ():
        if name not in known:
            table = sa.table(name, sa.column("tenant_id"))
            connection.execute(table.delete().where(table.c.tenant_id == tenant_id))


def _own_tables() -> list[str]:
    return [table.name for table in every_table()]
