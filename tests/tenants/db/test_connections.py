"""A process's few connections: never more, never a deadlock, and the truth when the way to PostgreSQL is broken."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.ops.doctor.database_check import examine_database
from atlas.ops.doctor.settings_checks import Severity
from atlas.runtime.platform import open_platform
from atlas.runtime.process.write_probe import WriteProbe
from atlas.runtime.storage.recovery import no_restore_meanwhile
from atlas.settings import Settings
from atlas.tenants.db import running_lock
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.running_lock import RunningLock
from atlas.tenants.fleet.handle import Fleet
from tests.fakes.postgres import only_on_postgres, running_pgbouncer
from tests.fakes.waiting import eventually
from tests.ops.backups.machines import back_up, run_restore, text_of
from tests.ops.backups.test_restore import say
from tests.tenants.db.test_isolation import talkative
from tests.tenants.db.test_notifications import another_process

pytestmark = [only_on_postgres, pytest.mark.slow]

OPEN = sa.text("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'counted'")
# The least that the chart gives a pod.
FEW = 5


async def test_forty_threads_that_each_want_two_connections_stay_within_the_limit_and_all_finish(
    platform, database_url
):
    def work(number):
        with database.transaction(f"t{number % 20}", write=True), Fleet(database).reading() as inner:
            return inner.scalar(OPEN)

    async with another_process(f"{database_url}?application_name=counted", FEW) as database:
        with ExitStack() as stack, ThreadPoolExecutor(40) as threads:
            (lock := RunningLock(database)).acquire()
            stack.callback(lock.release)
            assert max(threads.map(work, range(120))) == FEW


def test_writes_that_wait_for_one_tenant_leave_the_connections_to_the_others(platform, database_url):
    stuck, other = talkative(platform, "periwinkle", 1), talkative(platform, "marigold", 2)
    waiting = sa.text(
        "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    )

    def waits_for_the_row():
        with platform.fleet.reading() as connection:
            return connection.scalar(waiting)

    with open_platform(platform.settings) as second, ThreadPoolExecutor(20) as threads:
        with stuck.writing():
            writes = [threads.submit(say, second, second.tenant(stuck.id), "again") for _ in range(12)]
            eventually(waits_for_the_row)
            say(second, second.tenant(other.id), "not held up")
            assert waits_for_the_row() == 1
        assert [write.exception() for write in writes] == [None] * 12


def test_a_direct_connection_prepares_its_statements(platform):
    with platform.fleet.reading() as connection:
        for _ in range(7):
            connection.execute(OPEN)
        assert OPEN.text in connection.scalars(sa.text("SELECT statement FROM pg_prepared_statements")).all()


def test_behind_pgbouncer_a_restore_waits_for_the_dead_refuses_the_living_and_brings_the_rows_back(
    platform, database_url, tmp_path, monkeypatch
):
    def keep_renewing():
        while not stopped.wait(0.05):
            lock.renew()

    tenant, stopped = talkative(platform, "periwinkle", 1), threading.Event()
    with running_pgbouncer(database_url, sessions=2) as url:
        settings = Settings(home=platform.home.path, database_url=url)
        with open_platform(settings) as pooled:
            # More processes than the pooler has sessions.
            with no_restore_meanwhile(pooled), no_restore_meanwhile(pooled), no_restore_meanwhile(pooled) as lock:
                backup = back_up(pooled, tmp_path / "backup")
                say(pooled, pooled.tenant(tenant.id), "after the backup")
                with ThreadPoolExecutor(1) as thread:
                    thread.submit(keep_renewing)
                    try:
                        for either in (settings, platform.settings):
                            with pytest.raises(AtlasError, match="is running"):
                                run_restore(either, backup)
                    finally:
                        stopped.set()
            (restoring := RunningLock(pooled.database, alone=True)).acquire()
            with pytest.raises(AtlasError, match="restore is under way"), no_restore_meanwhile(pooled):
                pass
            restoring.release()

            monkeypatch.setattr(running_lock, "LEASE_SECONDS", 0.3)
            RunningLock(pooled.database).acquire()
        run_restore(settings, backup)
    text = text_of(platform, tenant.id)
    assert "periwinkle" in text
    assert "after the backup" not in text


async def test_a_pooler_with_no_session_to_lend_is_not_ready_and_fails_the_doctor(platform, database_url, monkeypatch):
    with running_pgbouncer(database_url) as url, closing(Database(url)) as hog, closing(Database(url)) as database:
        assert examine_database(database) == (Severity.OK, "PostgreSQL behind a pooler, at the current schema.")
        with hog.transaction(FLEET_SCOPE, write=False), monkeypatch.context() as patch:
            patch.setattr("atlas.tenants.db.postgres.connection.ANSWER_SECONDS", 0.1)
            severity, said = examine_database(database)
            assert severity is Severity.PROBLEM
            assert "no session to lend" in said
            with pytest.raises(AtlasError, match="no session to lend"):
                database.migrate()
            patch.undo()
            patch.setattr("atlas.runtime.process.write_probe.PATIENCE_SECONDS", 0.1)
            assert not await (probe := WriteProbe(Fleet(database))).succeeds()
        assert await probe.succeeds()


def test_the_doctor_tells_of_a_database_that_takes_no_writes_or_is_short_of_connections(platform, database_url):
    with closing(Database(f"{database_url}?options=-cdefault_transaction_read_only%3Don")) as replica:
        severity, said = examine_database(replica)
        assert severity is Severity.PROBLEM
        assert "read-only" in said
    with closing(Database(database_url, connections=500)) as greedy:
        assert examine_database(greedy)[0] is Severity.WARNING
    assert examine_database(platform.database)[0] is Severity.OK
