"""What `atlas doctor` says of the database and of the way to it."""

import sqlalchemy as sa

from atlas.domain.timed_tasks import TimedTask
from atlas.ops.doctor.settings_checks import Severity
from atlas.tenants.db.database import Database, cause_of, revisions, stored_revision
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.fleet.handle import Fleet

_FREE = sa.text(
    "SELECT current_setting('max_connections')::int - current_setting('superuser_reserved_connections')::int"
    " - (SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL AND usename IS NOT NULL)"
)
_MAKE_ROOM = "Raise max_connections, lower ATLAS_DATABASE_CONNECTIONS, or put PgBouncer in front."


def examine_database(database: Database) -> tuple[Severity, str]:
    fleet = Fleet(database)
    try:
        # More often than it takes for a statement to be prepared, which is what fails behind a pooler.
        for _ in range(8):
            fleet.hold_lease("readiness", "anyone", 0)
    except sa.exc.DBAPIError as error:
        return Severity.PROBLEM, f"It takes no writes ({cause_of(error)})."
    with fleet.reading() as connection:
        revision, free = stored_revision(connection), None if database.is_sqlite else connection.scalar(_FREE)
        tasks = (task for errands in connection.scalars(sa.select(tenants.c.errands)) for task in errands)
        waiting = sum(task not in tuple(TimedTask) for task in tasks)
    is_pooled, is_current = database.is_pooled(), revision == revisions()[-1]
    kind = "SQLite" if database.is_sqlite else "PostgreSQL behind a pooler" if is_pooled else "PostgreSQL"
    schema = "the current schema" if is_current else f"a newer release's schema ({revision}), which this one may run on"
    said = [f"{kind}, at {schema}."]
    if waiting:
        said.append(f"Timed tasks that wait for a newer release: {waiting}.")
    if free is not None and not is_pooled:
        said.append(f"Connections left: {max(free, 0)}.")
        if free < database.connections:
            said.append(f"One more process may need {database.connections}. {_MAKE_ROOM}")
            return Severity.WARNING, " ".join(said)
    return Severity.OK if is_current and not waiting else Severity.NOTE, " ".join(said)
