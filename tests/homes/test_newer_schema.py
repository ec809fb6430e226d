"""This release on the schema of the next."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.ops.doctor.database_check import examine_database
from atlas.runtime.platform import open_platform
from atlas.tenants.db.database import stored_revision
from atlas.tenants.db.inventory import every_table
from tests.fakes.postgres import only_on_postgres
from tests.homes.next_release import CURRENT, EXPANDS, NEXT, add_migration
from tests.ops.backups.machines import back_up, run_restore, text_of
from tests.tenants.db.test_isolation import talkative

moods = sa.Table("moods", sa.MetaData(), sa.Column("tenant_id", sa.String))


@pytest.fixture
def migrate_as_the_next_release(platform, tmp_path):
    def migrate(**declared):
        tables = (*every_table(), moods)
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr("atlas.tenants.db.database.MIGRATIONS", add_migration(tmp_path / "m", EXPANDS, **declared))
            for module in ("inventory", "newer_schema"):
                patch.setattr(f"atlas.tenants.db.{module}.every_table", lambda: tables)
            platform.database.migrate()

    return migrate


def revision_of(platform):
    with platform.fleet.reading() as connection:
        return stored_revision(connection)


def test_it_runs_wipes_and_restores_on_a_schema_that_allows_it(platform, migrate_as_the_next_release, tmp_path):
    migrate_as_the_next_release(runs_from=CURRENT)
    with open_platform(platform.settings) as older:
        assert revision_of(older) == NEXT
        assert f"newer release's schema ({NEXT})" in examine_database(older.database)[1]
        stays, leaves = talkative(older, "periwinkle", 1), talkative(older, "marzipan", 2)
        with older.fleet.writing() as connection:
            connection.execute(moods.insert(), [{"tenant_id": stays.id}, {"tenant_id": leaves.id}])
        older.wiper.wipe(leaves.id, older.clock.now(), "test")
        with older.fleet.reading() as connection:
            assert connection.scalars(sa.select(moods)).all() == [stays.id]
        backup = back_up(older, tmp_path / "backup")

    run_restore(platform.settings, backup)
    assert revision_of(platform) == CURRENT
    assert "periwinkle" in text_of(platform, stays.id)
    migrate_as_the_next_release(runs_from=CURRENT)


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_it_refuses_a_schema_that_does_not_allow_it(platform, migrate_as_the_next_release):
    migrate_as_the_next_release()
    with pytest.raises(AtlasError, match=f"schema {NEXT}, from a newer Atlas.*cannot run on it"):
        platform.database.migrate()


@pytest.mark.slow
@only_on_postgres
def test_a_migration_gives_way_to_a_long_reader_and_tries_again(platform, migrate_as_the_next_release, monkeypatch):
    monkeypatch.setattr("atlas.tenants.db.database._MIGRATION_PAUSE_SECONDS", 0)
    gave_way = threading.Event()
    sa.event.listen(platform.database.engine, "handle_error", lambda _: gave_way.set())
    with ThreadPoolExecutor(1) as thread:
        with platform.fleet.reading() as backup:
            backup.execute(sa.text("SELECT * FROM outbox"))
            migrating = thread.submit(migrate_as_the_next_release, runs_from=CURRENT)
            assert gave_way.wait(30)
        migrating.result()
    assert revision_of(platform) == NEXT
