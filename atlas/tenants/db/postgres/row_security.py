"""Makes PostgreSQL's row-level policies bind whoever connects.

They skip a superuser and a role with BYPASSRLS. Such a user therefore acts as an ordinary role, which owns Atlas's
tables so that migrations and restores can run as it too. Importing this loads psycopg.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass

import psycopg
from psycopg import sql
from psycopg.rows import TupleRow

from atlas.domain.errors import AtlasError

# PostgreSQL has had this role since version 14, so using it adds nothing that a dump of the database would lack.
DATABASE_OWNER = "pg_database_owner"
OWN_ROLE = "atlas_tables"
_LOCK = 0x41544C42

_ABOUT = """
    SELECT rolname, rolsuper OR rolbypassrls,
        coalesce(nspname, current_schema()), pg_get_userbyid(relowner)
    FROM pg_roles
    LEFT JOIN pg_class ON pg_class.oid = to_regclass('tenants')
    LEFT JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE rolname = current_user
"""
# From version 16, a member of a role may still be forbidden to act as it.
_BOUND_ROLES = """
    SELECT rolname FROM pg_roles WHERE NOT (rolsuper OR rolbypassrls) AND pg_has_role(
        oid, CASE WHEN current_setting('server_version_num')::int >= 160000 THEN 'SET' ELSE 'MEMBER' END)
"""


@dataclass(frozen=True)
class BoundRole:
    name: str
    schema: str
    """Where the tables are. The default search path begins with the role's name, so it would change with it."""


def bind_to_policies(
    connection: psycopg.Connection[TupleRow], tables: Callable[[], Collection[str]], *, is_pooled: bool
) -> BoundRole | None:
    """The role that each transaction on this new connection must take. None if the policies bind its user already."""
    user, skips_policies, schema, owner = connection.execute(_ABOUT).fetchall()[0]
    if not skips_policies:
        return None
    if schema is None:
        raise AtlasError("The database has no schema on its search path. Create one, or check ATLAS_DATABASE_URL.")
    if owner in _bound_roles(connection):
        role = BoundRole(owner, schema)
    else:
        try:
            with connection.transaction():
                connection.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
                role = BoundRole(_pick_role(connection), schema)
                _hand_over(connection, role, tables())
        except psycopg.errors.InsufficientPrivilege:
            raise AtlasError(
                f"The database user {user} skips row-level security, and may not act as a role that does not. Run "
                f'`ALTER ROLE "{user}" NOBYPASSRLS`, or connect as the owner of the database.'
            ) from None
    if not is_pooled:
        # For a statement that is run outside any transaction.
        connection.execute("SELECT set_config('role', %s, false)", [role.name])
        connection.execute("SELECT set_config('search_path', quote_ident(%s), false)", [role.schema])
    return role


def _bound_roles(connection: psycopg.Connection[TupleRow]) -> set[str]:
    return {name for (name,) in connection.execute(_BOUND_ROLES)}


def _pick_role(connection: psycopg.Connection[TupleRow]) -> str:
    usable = _bound_roles(connection)
    if DATABASE_OWNER in usable:
        return DATABASE_OWNER
    if OWN_ROLE not in usable:
        if not connection.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [OWN_ROLE]).fetchall():
            connection.execute(f"CREATE ROLE {OWN_ROLE} NOLOGIN")
        connection.execute(f"GRANT {OWN_ROLE} TO CURRENT_USER")
        if OWN_ROLE not in _bound_roles(connection):
            raise AtlasError(
                f"The database role {OWN_ROLE} skips row-level security. Take SUPERUSER and BYPASSRLS off it."
            )
    return OWN_ROLE


def _hand_over(connection: psycopg.Connection[TupleRow], role: BoundRole, tables: Collection[str]) -> None:
    name, schema = sql.Identifier(role.name), sql.Identifier(role.schema)
    may = "SELECT has_schema_privilege(%(name)s, %(schema)s, privilege) FROM unnest('{USAGE,CREATE}'::text[]) privilege"
    if not all(granted for (granted,) in connection.execute(may, vars(role))):
        connection.execute(sql.SQL("GRANT USAGE, CREATE ON SCHEMA {} TO {}").format(schema, name))
    held_by_others = "SELECT tablename FROM pg_tables WHERE schemaname = %(schema)s AND tableowner <> %(name)s"
    for (table,) in connection.execute(held_by_others, vars(role)).fetchall():
        if table in tables:
            connection.execute(sql.SQL("ALTER TABLE {} OWNER TO {}").format(sql.Identifier(role.schema, table), name))
