"""A commit tells its readers, in this process and in others: on SQLite, on PostgreSQL, and behind PgBouncer."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, closing

import pytest
import sqlalchemy as sa

from atlas.domain.status import TenantState
from atlas.runtime.process import loops
from atlas.tenants.db import relays
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.tables.core import notifications, tenants
from atlas.tenants.db.topics import Topic
from tests.fakes.postgres import only_on_postgres, running_pgbouncer
from tests.fakes.waiting import eventually_async

only_on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
# Well short of the sweep, so that nothing passes by being found there.
PATIENCE = 10


@asynccontextmanager
async def another_process(url, connections=10):
    with closing(Database(url, connections)) as database:
        listening = asyncio.create_task(loops.forever("notifications", database.listen))
        try:
            await eventually_async(lambda: database.notifier.hears_other_processes)
            yield database
        finally:
            listening.cancel()
            await asyncio.wait([listening])


def add(platform):
    return platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE).tenant_id


def setting(tenant_id, **values):
    return tenants.update().where(tenants.c.id == tenant_id).values(values)


def write(database, tenant_id, **values):
    with database.transaction(tenant_id, write=True) as connection:
        connection.execute(setting(tenant_id, **values))


async def test_a_commit_reaches_this_process_and_another_with_the_tenants_id(platform, database_url):
    nadia, oskar = add(platform), add(platform)
    async with another_process(database_url) as other:
        with (
            platform.database.notifier.listening(Topic.EXPORTS) as here,
            other.notifier.listening(Topic.EXPORTS, tenant_id=oskar) as there,
        ):
            write(platform.database, nadia, export_due=1.0)
            assert await here.wait(PATIENCE) == {(Topic.EXPORTS, nadia)}
            write(platform.database, oskar, export_due=1.0)
            assert await there.wait(PATIENCE) == {(Topic.EXPORTS, oskar)}


async def test_what_is_rolled_back_changes_no_row_or_leaves_no_work_wakes_nobody(platform, database_url):
    nadia, database = add(platform), platform.database
    async with another_process(database_url) as other:
        with other.notifier.listening(Topic.EXPORTS, Topic.WAKE_FLAGS, Topic.CHECKPOINTS) as there:
            with pytest.raises(KeyError), database.transaction(nadia, write=True) as connection:  # noqa: PT012
                connection.execute(setting(nadia, export_due=1.0))
                raise KeyError
            write(database, "nobody", export_due=1.0)
            write(database, nadia, export_due=None, wake_due=time.time() + 60)
            write(database, nadia, checkpoint_due=0.0)
            assert await there.wait(PATIENCE) == {(Topic.CHECKPOINTS, nadia)}


async def test_a_write_by_the_fleet_reaches_every_tenants_listener(platform):
    nadia = add(platform)
    with platform.database.notifier.listening(Topic.WAKE_FLAGS, tenant_id=nadia) as listener:
        platform.fleet.flag_coached()
        assert await listener.wait(PATIENCE) == {(Topic.WAKE_FLAGS, None)}


@only_on_postgres
async def test_a_lost_listen_connection_comes_back_and_readers_look_for_what_they_missed(
    platform, database_url, monkeypatch
):
    monkeypatch.setattr(loops, "backoff_seconds", lambda _: 0)
    nadia = add(platform)
    cut = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = 'LISTEN atlas' AND datname = :name"
    async with another_process(database_url) as other:
        with other.notifier.listening(Topic.EXPORTS) as there:
            with platform.fleet.writing() as connection:
                assert connection.scalars(sa.text(cut), {"name": sa.make_url(database_url).database}).all() == [True]
            assert await there.wait(PATIENCE) == {(Topic.EXPORTS, None)}
            await eventually_async(lambda: other.notifier.hears_other_processes)
        with other.notifier.listening(Topic.EXPORTS) as there:
            write(platform.database, nadia, export_due=1.0)
            assert await there.wait(PATIENCE) == {(Topic.EXPORTS, nadia)}


@only_on_postgres
@pytest.mark.slow
async def test_behind_pgbouncer_commits_are_heard_in_any_order_and_its_session_is_left_clean(platform, database_url):
    nadia, oskar = add(platform), add(platform)
    with running_pgbouncer(database_url) as url, closing(Database(url)) as pooled:
        async with another_process(url) as other:
            with other.notifier.listening(Topic.EXPORTS) as there:
                with platform.database.transaction(nadia, write=True) as begun_first:
                    begun_first.execute(setting(nadia, export_due=1.0))
                    # psycopg prepares a statement at its sixth use.
                    for due in range(7):
                        await asyncio.to_thread(write, pooled, oskar, export_due=due)
                        assert await there.wait(PATIENCE) == {(Topic.EXPORTS, oskar)}
                assert await there.wait(PATIENCE) == {(Topic.EXPORTS, nadia)}
        with pooled.transaction(FLEET_SCOPE, write=False) as connection:
            for left_behind in ("pg_listening_channels()", "pg_prepared_statements"):
                assert connection.exec_driver_sql(f"SELECT * FROM {left_behind}").all() == []


@only_on_postgres
async def test_a_payload_holds_ids_and_topics_only_and_old_ones_are_pruned(platform, database_url, monkeypatch):
    def payloads():
        with platform.fleet.reading() as connection:
            return connection.scalars(sa.select(notifications.c.payload)).all()

    nadia = add(platform)
    [(sender, tenant_id, *topics)] = map(str.split, payloads())
    assert (len(sender), tenant_id) == (12, nadia)
    assert set(topics) <= set(Topic)
    with platform.fleet.writing() as connection:
        connection.execute(notifications.update().values(at=notifications.c.at - 3600))
    monkeypatch.setattr("atlas.tenants.db.notifier.SWEEP_SECONDS", 0.05)
    async with another_process(database_url):
        await eventually_async(lambda: not payloads())


@only_on_sqlite
async def test_the_pipe_of_a_killed_process_is_cleared_away(platform, database_url, tmp_path):
    async with another_process(database_url):
        os.mkfifo(tmp_path / "atlas.db.listeners" / "killed")
        add(platform)
    assert list((tmp_path / "atlas.db.listeners").iterdir()) == []


@only_on_sqlite
async def test_on_a_disk_that_takes_no_pipe_readers_are_sent_to_look(platform, tmp_path, monkeypatch):
    monkeypatch.setattr(relays, "PIPELESS_SECONDS", 0.01)
    (tmp_path / "atlas.db.listeners").write_text("in the way")
    add(platform)
    with platform.database.notifier.listening(Topic.OUTBOX) as listener:
        listening = asyncio.create_task(platform.database.listen())
        assert await listener.wait(PATIENCE) == {(Topic.OUTBOX, None)}
        assert not listening.done()
        listening.cancel()
