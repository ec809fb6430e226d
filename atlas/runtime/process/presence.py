"""A process says which roles it plays, to Prometheus and in the database, and stands in for one that is absent."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from functools import partial

from atlas import metrics
from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.process.loops import forever
from atlas.tenants.db.outages import STORAGE_FAULTS
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.presence import LAPSE_SECONDS, absent_roles, end_presence, renew_presence

RENEW_SECONDS = LAPSE_SECONDS / 3
LOOK_SECONDS = 10.0


async def stay_present(fleet: Fleet, process: str, roles: Collection[ProcessRole]) -> None:
    for role in roles:
        metrics.ROLES.labels(role).set(1)
    try:
        await forever("presence", partial(asyncio.to_thread, renew_presence, fleet, process, roles), RENEW_SECONDS)
    finally:
        # The leases lapse by themselves, so a database that is away must not spoil the stop.
        with suppress(*STORAGE_FAULTS):
            await asyncio.to_thread(end_presence, fleet, process, roles)


async def stand_in(fleet: Fleet, role: ProcessRole, work: Callable[[], Awaitable[None]]) -> None:
    """Runs `work` for as long as the role is absent. It must be safe beside the role's own, as the two overlap."""

    async def until(*, absent: bool) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if (role in await asyncio.to_thread(absent_roles, fleet)) == absent:
                return

    async def cover_one_absence() -> None:
        await until(absent=True)
        task = asyncio.ensure_future(work())
        try:
            await until(absent=False)
        finally:
            task.cancel()
            await asyncio.wait([task])

    await forever("stand_in", cover_one_absence)
