import asyncio
import shutil
import threading
from datetime import timedelta

import httpx
import pytest

from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantState
from atlas.ops.alfred.upkeep import check_upkeep
from atlas.ops.backups import backups
from atlas.ops.backups.backups import Backup
from atlas.runtime.platform import open_platform
from atlas.runtime.storage import daily_backup
from atlas.services.storage.blobs import FolderBlobs
from atlas.services.storage.locations import open_blobs
from atlas.settings import Settings
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.dump import dump_rows
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.leaving.export import exported_files
from tests.ops.backups.machines import states
from tests.tenants.db.test_isolation import DAY, talkative

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def record_of(platform, tenant_id):
    with platform.tenant(tenant_id).reading() as tx:
        files = exported_files(tx, platform.releases.current(), DAY)
    return {
        path: text for path, text in files.items() if path not in ("records/account.json", "records/audit_log.jsonl")
    }


@pytest.mark.slow
@pytest.mark.parametrize("empty_database", ["sqlite", "postgres"])
def test_an_empty_machine_is_restored_from_a_backup_the_mirror_and_the_master_key(
    platform, postgres_server, empty_database, tmp_path, monkeypatch
):
    monkeypatch.setattr("atlas.ops.backups.backups.PART_BYTES", 2_000)
    kept, wiped = talkative(platform, "periwinkle", 1), talkative(platform, "marzipan", 2)
    with kept.writing() as tx:
        advance_to_today(tx, platform.clock.now())
    platform.releases.publish({"SOUL.md": "Another persona."}, platform.clock.now())
    before, store = record_of(platform, kept.id), FolderBlobs(tmp_path / "backup")
    backup = platform.backups.take("test", store)
    assert len(backup.manifest.parts) > 1
    assert "periwinkle" not in "".join(backup.lines())
    platform.wiper.wipe(wiped.id, platform.clock.now(), "test")

    home = tmp_path / "empty"
    shutil.copytree(platform.home.path / "key-mirror", home / "key-mirror")
    shutil.copy(platform.home.master_key, home)
    with postgres_server.database() as url:
        settings = Settings(home=home, database_url=url if empty_database == "postgres" else None)
        with open_platform(settings, platform.clock, needs_keys=True) as fresh:
            restored = fresh.backups.restore(Backup.newest_in(store), "test")
            assert (restored.traders, restored.dropped) == (1, 1)
            assert states(fresh) == {kept.id: TenantState.ACTIVE, wiped.id: TenantState.WIPED}
            assert record_of(fresh, kept.id) == before
            assert fresh.fleet.status(kept.id).wake_due == 0
            fresh.keyring.probe()
            fresh.releases.publish({"SOUL.md": "A third."}, platform.clock.now())
            assert fresh.releases.roll_back().files["SOUL.md"] == "Another persona."


@pytest.mark.slow
def test_restoring_in_place_first_keeps_what_it_replaces(platform, tmp_path):
    first = talkative(platform, "periwinkle", 1)
    backup = platform.backups.take("test", FolderBlobs(tmp_path / "backup"))
    second = talkative(platform, "marzipan", 2)
    epoch = platform.fleet.status(first.id).epoch

    replaced = platform.backups.restore(backup, "test").replaced
    assert list(states(platform)) == [first.id]
    assert platform.fleet.status(first.id).epoch > epoch

    platform.clock.set(platform.clock.now() + timedelta(minutes=1))
    platform.backups.restore(Backup.newest_in(FolderBlobs(platform.home.backups / replaced)), "test")
    assert "marzipan 1" in record_of(platform, second.id)["conversation.md"]


@on_sqlite
def test_a_damaged_backup_or_anothers_changes_nothing(platform, tmp_path):
    tenant, store = talkative(platform, "periwinkle", 1), FolderBlobs(tmp_path / "backup")
    backup = platform.backups.take("test", store)
    with open_platform(Settings(home=tmp_path / "other")) as other, pytest.raises(AtlasError, match="other keys"):
        other.backups.restore(backup, "test")
    store.put(backup.prefix + next(iter(backup.manifest.parts)), b"rot")
    with pytest.raises(AtlasError, match="damaged"):
        platform.backups.restore(backup, "test")
    assert states(platform) == {tenant.id: TenantState.ACTIVE}


@on_sqlite
def test_one_backup_a_day_is_taken_and_each_expires_after_thirty_days(platform):
    talkative(platform, "periwinkle", 1)
    start = platform.clock.now()
    for hours in (0, 23, 24, 30 * 24 + 2):
        platform.clock.set(start + timedelta(hours=hours))
        platform.backups.take_if_due()
    manifests = [name for name in platform.stores.backups.names("") if name.endswith("manifest.json")]
    assert [name[:14] for name in manifests] == ["atlas-20260303", "atlas-20260401"]

    with platform.fleet.reading() as connection:
        found = [check_upkeep(connection, platform.clock.now() + timedelta(hours=hours)) for hours in (35, 37)]
    assert [[sighting.check for sighting in sightings] for sightings in found] == [[], ["backup_stale"]]


def test_a_stop_gives_up_the_daily_backup_and_the_next_start_takes_it(platform, monkeypatch):
    talkative(platform, "periwinkle", 1)
    reading, stopped = threading.Event(), threading.Event()

    def dump_that_waits_for_the_stop(database):
        for line in dump_rows(database):
            yield line
            reading.set()
            stopped.wait(30)

    async def stop_in_mid_backup():
        loop = asyncio.create_task(daily_backup.back_up_daily(platform.backups))
        assert await asyncio.to_thread(reading.wait, 30)
        loop.cancel()
        await asyncio.wait([loop])
        stopped.set()

    monkeypatch.setattr(backups, "dump_rows", dump_that_waits_for_the_stop)
    monkeypatch.setattr(daily_backup, "CHECK_SECONDS", 0)
    # This waits for the backup's thread, as the process does.
    asyncio.run(stop_in_mid_backup())
    assert list(platform.stores.backups.names("")) == []

    platform.backups.take_if_due()
    Backup.newest_in(platform.stores.backups).verify()


@on_sqlite
def test_the_daily_backup_waits_for_a_rush_to_pass_but_not_for_long(platform, monkeypatch):
    def taken_at(hours, *, rush):
        platform.clock.set(began + timedelta(hours=hours))
        with platform.fleet.writing() as connection:
            connection.execute(tenants.update(), {"next_wake_at": platform.clock.now() + timedelta(minutes=rush)})
        platform.backups.take_if_due()
        return sum(name.endswith(backups.MANIFEST) for name in platform.stores.backups.names(""))

    talkative(platform, "periwinkle", 1)
    monkeypatch.setattr(backups, "RUSH_WAKE_UPS", 1)
    began = platform.clock.now()
    assert [taken_at(0, rush=10), taken_at(1, rush=60), taken_at(26, rush=10), taken_at(31, rush=10)] == [0, 1, 1, 2]


@on_sqlite
def test_a_backup_goes_to_s3(platform, s3_endpoint, s3_bucket):
    talkative(platform, "periwinkle", 1)
    store = open_blobs(f"s3://{s3_bucket}/backups", s3_endpoint)
    platform.backups.take("test", store)
    assert platform.backups.restore(Backup.newest_in(store), "test").traders == 1


@pytest.mark.slow
def test_the_commands_copy_while_atlas_runs_and_restore_once_it_has_stopped(atlas, temporal_program, tmp_path):
    atlas.up()
    first, copy, key = atlas.json("tenant", "invite", "Nadia")["id"], tmp_path / "copy", tmp_path / "saved.key"
    assert atlas.json("backup", tmp_path / "backup")["rows"] > 0
    assert "--master-key" in atlas.run("copy", "write", copy).stderr
    atlas.json("copy", "write", copy, "--master-key", key)
    atlas.json("tenant", "invite", "Oskar")
    assert "--yes" in atlas.run("restore", tmp_path / "backup").stderr
    assert "Atlas is running" in atlas.run("restore", tmp_path / "backup", "--yes").stderr
    assert httpx.get(f"{atlas.url}/readyz").status_code == 200
    atlas.stop()
    assert atlas.json("restore", tmp_path / "backup", "--yes")["traders"] == 1
    assert [row["id"] for row in atlas.json("tenant", "list")] == [first]

    atlas.env["ATLAS_HOME"] = str(tmp_path / "empty")
    assert "key mirror" in atlas.run("restore", tmp_path / "backup", "--yes").stderr
    assert not (tmp_path / "empty/master.key").exists()
    assert atlas.json("restore", copy, "--master-key", key, "--yes")["traders"] == 1
