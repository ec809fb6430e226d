import asyncio
import gc
import sqlite3
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
import sqlalchemy as sa

from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.process import parts as parts_module
from atlas.runtime.process.parts import RunningParts
from atlas.runtime.process.presence import stay_present
from atlas.tenants.fleet.presence import absent_roles
from tests.fakes.waiting import eventually_async


async def fail():
    raise LookupError


async def test_the_first_part_to_fail_is_raised_though_another_has_ended_and_one_runs_on():
    async with AsyncExitStack() as stack:
        parts = RunningParts(stack)
        for work in (asyncio.sleep(0), asyncio.Event().wait(), fail()):
            parts.spawn(work)
        with pytest.raises(LookupError):
            await parts.until_all_end()


async def test_a_part_that_fails_as_it_stops_is_logged_by_atlas_and_not_by_asyncio(monkeypatch):
    complaints, warnings, started = [], [], asyncio.Event()
    asyncio.get_running_loop().set_exception_handler(lambda _loop, context: complaints.append(context["message"]))
    monkeypatch.setattr(parts_module, "log", SimpleNamespace(warning=lambda event, **_: warnings.append(event)))

    async def stubborn():
        try:
            started.set()
            await asyncio.Event().wait()
        finally:
            await fail()

    async with AsyncExitStack() as stack:
        parts = RunningParts(stack)
        parts.spawn(stubborn())
        watching = asyncio.create_task(parts.until_all_end())
        await started.wait()
        watching.cancel()
    del parts, watching
    gc.collect()
    assert (warnings, complaints) == (["part_failed_while_stopping"], [])


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_role_stops_cleanly_on_a_damaged_database(platform, monkeypatch):
    def damaged(*_, **__):
        raise sa.exc.DatabaseError("DELETE", None, sqlite3.DatabaseError("database disk image is malformed"))

    present = asyncio.create_task(stay_present(platform.fleet, "process", [ProcessRole.AGENT]))
    await eventually_async(lambda: ProcessRole.AGENT not in absent_roles(platform.fleet))
    monkeypatch.setattr(platform.database, "transaction", damaged)
    present.cancel()
    await asyncio.wait([present])
    assert present.cancelled()
