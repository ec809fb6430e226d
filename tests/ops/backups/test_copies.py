"""A whole copy elsewhere: it restores an empty machine, a wipe reaches it, and its absence is reported."""

import shutil
from datetime import timedelta

import pytest

from atlas.domain.errors import AtlasError
from atlas.domain.status import AlertKind, TenantState
from atlas.messaging.channels.web_links import ChatLinks
from atlas.runtime.platform import open_platform
from atlas.runtime.storage.recovery import save_checkpoints
from atlas.settings import Settings
from atlas.tenants.fleet.audit_log import DEMO
from tests.ops.backups.machines import buyer, open_alerts, owner, put_on_hold, restored, run_restore, states, text_of
from tests.tenants.db.test_isolation import talkative

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def saved_key(platform, tmp_path):
    platform.master_keys.save_to(tmp_path / "saved.key")
    return tmp_path / "saved.key"


def write_copy(platform, place):
    return platform.copies.write(platform.copies.at(str(place)), platform.master_keys.in_use()[0].id, "test")


def keys_in(folder):
    return {path.name for path in (folder / "keys/tenants").iterdir()}


def gaps(platform):
    return " ".join(platform.disk_loss.gaps(platform.clock.now()))


@pytest.mark.slow
def test_a_copy_follows_what_happens_after_it_and_restores_an_empty_machine(platform, saved_key, tmp_path):
    staying, leaving = talkative(platform, "periwinkle", 1), talkative(platform, "marzipan", 2)
    write_copy(platform, tmp_path / "copy")
    put_on_hold(platform, staying)
    newcomer = buyer(platform, 3)
    save_checkpoints(platform)
    platform.seats.wipe(leaving.id, by="test")
    assert keys_in(tmp_path / "copy") == {staying.id, newcomer.id}
    stored = b"".join(path.read_bytes() for path in (tmp_path / "copy").rglob("*") if path.is_file())
    assert saved_key.read_bytes().strip() not in stored

    copy = (tmp_path / "copy").rename(tmp_path / "mounted-elsewhere")
    for _ in range(2):
        with restored(Settings(home=tmp_path / "empty"), copy, saved_key) as (after, _):
            assert "periwinkle 1" in text_of(after, staying.id)
            assert open_alerts(after) == {(staying.id, AlertKind.CRISIS)}
            assert (states(after)[leaving.id], owner(after, 3)) == (TenantState.WIPED, newcomer.id)
    with open_platform(Settings(home=tmp_path / "empty")) as after:
        after.keyring.probe()
        after.seats.wipe(staying.id, by="test")
    assert keys_in(copy) == {newcomer.id}


@pytest.mark.parametrize("in_its_place", ["nothing", "an empty mount point", "another copy"])
@pytest.mark.slow
def test_a_wipe_is_unfinished_until_it_has_reached_every_copy(platform, in_its_place, tmp_path):
    tenant, place = talkative(platform, "periwinkle", 1), tmp_path / "copy"
    write_copy(platform, place)
    write_copy(platform, tmp_path / "second")
    unplugged = place.rename(tmp_path / "unplugged")
    if in_its_place != "nothing":
        place.mkdir() if in_its_place == "an empty mount point" else place.symlink_to(tmp_path / "second")
    platform.seats.wipe(tenant.id, by="test")
    assert f"is not at {place}" in platform.wiper.why_unfinished(tenant.id)
    assert (keys_in(unplugged), keys_in(tmp_path / "second")) == ({tenant.id}, set())

    if place.is_symlink():
        place.unlink()
    unplugged.rename(place)
    assert platform.wiper.why_unfinished(tenant.id) is None
    assert keys_in(place) == set()


def test_restoring_from_a_copy_that_missed_a_wipe_finishes_the_wipe(platform, tmp_path):
    tenant, place = talkative(platform, "periwinkle", 1), tmp_path / "copy"
    write_copy(platform, place)
    unplugged = place.rename(tmp_path / "unplugged")
    platform.seats.wipe(tenant.id, by="test")
    assert run_restore(platform.settings, unplugged).wiped == 1
    assert (platform.keyring.tenant_ids(), keys_in(unplugged)) == (set(), set())


def test_a_copy_leaves_the_list_only_erased_or_said_to_be_destroyed(platform, tmp_path):
    tenant = talkative(platform, "periwinkle", 1)
    erased, burnt = (write_copy(platform, tmp_path / name) for name in ("erased", "burnt"))
    assert platform.copies.remove(erased.id, "test", destroyed=True)
    assert list((tmp_path / "erased").iterdir()) == []
    shutil.rmtree(tmp_path / "burnt")
    for attempt in (
        lambda: platform.copies.remove(burnt.id, "test", destroyed=False),
        lambda: write_copy(platform, burnt.place),
    ):
        with pytest.raises(AtlasError, match="Mount its disk"):
            attempt()
    assert not platform.copies.remove(burnt.id, "test", destroyed=True)
    platform.seats.wipe(tenant.id, by="test")
    assert platform.wiper.why_unfinished(tenant.id) is None


def test_a_copy_that_was_away_catches_up_and_keeps_thirty_days_of_backups(platform, saved_key, tmp_path):
    talkative(platform, "periwinkle", 1)
    place = tmp_path / "copy"
    write_copy(platform, place)
    unplugged = place.rename(tmp_path / "unplugged")
    later = talkative(platform, "marzipan", 2)
    save_checkpoints(platform)
    platform.clock.set(platform.clock.now() + timedelta(days=31))
    platform.backups.take_if_due()
    assert "has no backup since 2026-03-02" in gaps(platform)

    unplugged.rename(place)
    platform.copies.catch_up()
    assert [path.name[:14] for path in place.glob("atlas-*")] == ["atlas-20260402"]
    with restored(Settings(home=tmp_path / "empty"), place, saved_key) as (after, _):
        assert "marzipan 1" in text_of(after, later.id)


@pytest.mark.slow
def test_after_a_rotation_the_saved_key_opens_the_copy_until_it_is_written_again(platform, saved_key, tmp_path):
    talkative(platform, "periwinkle", 1)
    place = tmp_path / "copy"
    write_copy(platform, place)
    platform.rotate_keys(by="test")
    platform.copies.catch_up()
    assert "earlier master key" in gaps(platform)
    assert run_restore(Settings(home=tmp_path / "first"), place, saved_key).traders == 1

    with pytest.raises(AtlasError, match="Name a new file"):
        platform.master_keys.save_to(saved_key)
    write_copy(platform, place)
    assert "earlier master key" not in gaps(platform)
    empty = Settings(home=tmp_path / "second")
    for key, refusal in ((saved_key, "does not open"), (None, "--master-key")):
        with pytest.raises(AtlasError, match=refusal):
            run_restore(empty, place, key)
    assert run_restore(empty, place, platform.home.master_key).traders == 1


def test_only_real_traders_need_a_copy_and_it_must_be_on_another_disk(platform, tmp_path):
    ChatLinks(platform.registry, platform.clock, "trial").open("trial")
    platform.registry.create("Demo", platform.clock.now(), TenantState.ACTIVE, telegram_chat=1, by=DEMO)
    assert gaps(platform) == ""
    platform.seats.invite("Nadia", by="cli:maria")
    assert "only on this disk. Run `atlas copy write" in gaps(platform)
    write_copy(platform, tmp_path / "copy")
    assert "same disk" in gaps(platform)


def test_a_copy_goes_to_s3(platform, saved_key, s3_endpoint, s3_bucket, monkeypatch, tmp_path):
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_endpoint)
    talkative(platform, "periwinkle", 1)
    write_copy(platform, place := f"s3://{s3_bucket}/copy")
    assert gaps(platform) == ""
    assert run_restore(Settings(home=tmp_path / "empty"), place, saved_key).traders == 1
