"""Which roles are running. Each process holds a lease for each of its roles, which lapses if it is killed or hangs."""

import time
from collections.abc import Collection

import sqlalchemy as sa

from atlas.domain.operating.roles import ProcessRole
from atlas.tenants.db.tables.core import leases
from atlas.tenants.fleet.handle import Fleet, take_lease

LAPSE_SECONDS = 45.0
_FORGET_AFTER_SECONDS = 3600.0
_OF_A_ROLE = leases.c.name.startswith("role:")
_PRESENT = sa.select(leases.c.holder).where(_OF_A_ROLE, leases.c.until > sa.bindparam("now")).distinct()


def renew_presence(fleet: Fleet, process: str, roles: Collection[ProcessRole]) -> None:
    with fleet.writing() as connection:
        for role in roles:
            take_lease(connection, _lease(process, role), role.value, LAPSE_SECONDS)


def end_presence(fleet: Fleet, process: str, roles: Collection[ProcessRole]) -> None:
    """Also clears away what killed processes have left."""
    own = leases.c.name.in_([_lease(process, role) for role in roles])
    long_lapsed = _OF_A_ROLE & (leases.c.until < time.time() - _FORGET_AFTER_SECONDS)
    with fleet.writing() as connection:
        connection.execute(leases.delete().where(own | long_lapsed))


def absent_roles(fleet: Fleet) -> list[ProcessRole]:
    with fleet.reading() as connection:
        present = set(connection.scalars(_PRESENT, {"now": time.time()}))
    return [role for role in ProcessRole if role not in present]


def _lease(process: str, role: ProcessRole) -> str:
    return f"role:{role}:{process}"
