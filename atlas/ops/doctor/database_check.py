"""What `atlas doctor` says of the database and of the way to it."""

import sqlalchemy as sa

from atlas.ops.doctor.settings_checks import Severity
from atlas.tenants.db.database import Database, cause_of
from atlas.tenants.fleet.handle import Fleet

_FREE = sa.text(
    "SELECT current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int"
    " - (SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL AND usename IS NOT NULL)"
)


def examine_database(database: Database) -> tuple[Severity, str]:
    fleet = Fleet(database)
    try:
        # More often than it takes for a statement to be prepared, which is what fails behind a pooler.
        for _ in range(8):
            fleet.hold_lease("readiness", "anyone", 0)
    except sa.exc.DBAPIError as error:
        return Severity.PROBLEM, f"It takes no writes ({cause_of(error)})."
    if database.is_sqlite:
        return Severity.OK, "SQLite, at the current schema."
    if database.is_pooled():
        return Severity.OK, "PostgreSQL behind a pooler, at the current schema."
    with fleet.reading() as connection:
        free = connection.scalar(_FREE)
    if free < database.connections:
        return Severity.WARNING, (
            f"PostgreSQL has {max(free, 0)} connections left, and one more process may need {database.connections}. "
            "Raise max_connections, lower ATLAS_DATABASE_CONNECTIONS, or put PgBouncer in front."
        )
    return Severity.OK, f"PostgreSQL, at the current schema, with {free} connections left."
