"""A store whose disk is not mounted, and keys that are damaged."""

import shutil
from contextlib import contextmanager

import pytest

from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantState
from atlas.runtime.platform import open_platform
from atlas.runtime.storage.stores import StoreName
from atlas.services.storage.blobs import StoreUnavailable
from atlas.services.storage.master_key import FileMasterKey, WrongMasterKey
from atlas.settings import Settings
from atlas.tenants.keys.keyring import KeyDamaged
from tests.homes.saved_home import HOME, SAVED, SavedHome
from tests.tenants.leaving.test_wipe import WORDS, add, words_of

pytestmark = pytest.mark.slow

KEY_FOLDERS = ["keys", "key-mirror"]


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'atlas.db'}"


@contextmanager
def unmounted(folder, *, leaves_a_folder=True):
    """Fails if anything is written in its place meanwhile."""
    disk = folder.rename(folder.with_name("disk"))
    if leaves_a_folder:
        folder.mkdir()
    yield
    if leaves_a_folder:
        folder.rmdir()
    assert not folder.exists()
    disk.rename(folder)


def files_of(home, tenant_id):
    return {path.relative_to(home).parts[0] for path in home.rglob("*") if tenant_id in str(path) and path.is_file()}


def damage(home, tenant_id, content=b"\x01torn", folders=KEY_FOLDERS):
    for folder in folders:
        (home / folder / "tenants" / tenant_id).write_bytes(content)


@pytest.mark.parametrize("leaves_a_folder", [True, False])
@pytest.mark.parametrize("folder", [*KEY_FOLDERS, "archives"])
def test_a_wipe_reaches_the_other_stores_and_is_unfinished_until_the_absent_one_is_back(
    platform, folder, leaves_a_folder
):
    tenant, home = add(platform), platform.home.path
    platform.archives.put(tenant.id, b"record")
    with unmounted(home / folder, leaves_a_folder=leaves_a_folder), open_platform(platform.settings) as command:
        command.seats.wipe(tenant.id, by="test")
        with pytest.raises(StoreUnavailable, match=f"{home / folder} is missing or empty"):
            command.wiper.destroy_objects(tenant.id)
    assert files_of(home, tenant.id) == {folder}
    platform.wiper.destroy_objects(tenant.id)
    assert files_of(home, tenant.id) == set()


@pytest.mark.parametrize("folder", KEY_FOLDERS)
def test_with_one_key_store_absent_traders_are_read_and_no_key_is_made_or_rotated(platform, folder):
    tenant, home = add(platform), platform.home.path
    master = platform.home.master_key.read_bytes()
    with unmounted(home / folder), open_platform(platform.settings) as command:
        assert words_of(command, tenant.id) == WORDS
        for attempt in (lambda: add(command, 2), lambda: command.rotate_keys(by="test"), command.keyring.probe):
            with pytest.raises(StoreUnavailable, match="is missing or empty"):
                attempt()
    assert platform.home.master_key.read_bytes() == master
    assert platform.keyring.tenant_ids() == {tenant.id}


def test_a_rotation_that_loses_the_mirror_half_way_keeps_the_master_key_that_the_mirror_needs(platform, monkeypatch):
    tenants, home = [add(platform, chat) for chat in (1, 2)], platform.home.path

    def lose_the_mirror(_platform, _tenant_id):
        (home / "key-mirror").rename(home / "disk")

    with monkeypatch.context() as patch:
        patch.setattr(type(platform), "_is_wiped", lose_the_mirror)
        with pytest.raises(StoreUnavailable, match="old master key is still needed"):
            platform.rotate_keys(by="test")
    (home / "disk").rename(home / "key-mirror")
    shutil.rmtree(home / "keys")
    with open_platform(platform.settings) as later:
        assert [words_of(later, tenant.id) for tenant in tenants] == [WORDS, WORDS]


def test_a_key_that_only_the_absent_store_may_hold_is_not_called_lost(platform):
    tenant, home = add(platform), platform.home.path
    platform.keyring.forget(tenant.id)
    (home / "keys/tenants" / tenant.id).unlink()
    with unmounted(home / "key-mirror"), pytest.raises(StoreUnavailable):
        words_of(platform, tenant.id)
    assert words_of(platform, tenant.id) == WORDS


def test_no_archive_or_backup_is_written_under_a_bare_mount_point(platform):
    tenant, home = add(platform), platform.home.path
    with unmounted(home / "archives"), open_platform(platform.settings) as command, pytest.raises(StoreUnavailable):
        command.archives.put(tenant.id, b"record")
    with unmounted(home / "backups"), open_platform(platform.settings) as command, pytest.raises(StoreUnavailable):
        command.backups.take("test")


@pytest.mark.parametrize(
    ("folder", "name"),
    [("keys", StoreName.KEYS), ("key-mirror", StoreName.KEY_MIRROR), ("archives", StoreName.ARCHIVES)],
)
def test_a_store_that_is_gone_for_good_is_replaced_and_the_wipe_then_finishes(platform, folder, name):
    leaving, staying, home = add(platform, 1), add(platform, 2), platform.home.path
    shutil.rmtree(home / folder)
    platform.seats.wipe(leaving.id, by="test")
    platform.replace_store(name)
    platform.wiper.destroy_objects(leaving.id)
    assert (files_of(home, leaving.id), files_of(home, staying.id)) == (set(), set(KEY_FOLDERS))


def test_a_new_place_for_backups_needs_no_more_than_its_setting(platform, tmp_path):
    add(platform)
    platform.backups.take("schedule")
    with open_platform(platform.settings.model_copy(update={"backup_store": str(tmp_path / "new")})) as moved:
        backup = moved.backups.take("schedule")
        backup.verify()
    assert {path.name for path in (tmp_path / "new").rglob("*")} >= set(backup.manifest.parts) != set()


def test_a_first_release_home_that_is_upgraded_with_its_archives_unmounted_waits_for_them(tmp_path):
    home = SavedHome(SAVED / "0.1.0").unpack(tmp_path) / HOME
    with unmounted(home / "archives"), open_platform(Settings(home=home)) as platform:
        (archived,) = [each.id for each in platform.fleet.statuses() if each.state is TenantState.ARCHIVED]
        platform.seats.wipe(archived, by="test")
        with pytest.raises(StoreUnavailable, match="archive store"):
            platform.wiper.destroy_objects(archived)
    with open_platform(Settings(home=home)) as platform:
        for _ in range(2):
            platform.wiper.destroy_objects(archived)
    assert files_of(home, archived) == set()


@pytest.mark.parametrize("content", [b"", b"\x01torn", b"\xff" * 61])
def test_a_damaged_key_is_named_and_blocks_neither_rotation_nor_its_wipe(platform, content):
    broken, sound, home = add(platform, 1), add(platform, 2), platform.home.path
    damage(home, broken.id, content)
    with open_platform(platform.settings) as command:
        with pytest.raises(KeyDamaged, match=f"key of tenant {broken.id} is damaged"):
            words_of(command, broken.id)
        rewrapped = command.rotate_keys(by="test")
        assert (rewrapped.keys, rewrapped.damaged) == (2, (broken.id,))
        command.seats.wipe(broken.id, by="test")
        assert files_of(home, broken.id) == set()
        assert command.rotate_keys(by="test").damaged == ()
        assert words_of(command, sound.id) == WORDS
    assert [path.name for path in home.glob("master.key*")] == ["master.key"]


def test_a_good_copy_of_a_damaged_key_still_opens_after_rotations(platform):
    tenant, home = add(platform), platform.home.path
    good = (home / "keys/tenants" / tenant.id).read_bytes()
    damage(home, tenant.id)
    for _ in range(2):
        platform.rotate_keys(by="test")
    damage(home, tenant.id, good, ["keys"])
    assert platform.rotate_keys(by="test").damaged == ()
    shutil.rmtree(home / "keys")
    with open_platform(platform.settings) as later:
        assert words_of(later, tenant.id) == WORDS


def test_the_wrong_master_key_is_not_taken_for_a_damaged_key(platform):
    tenant = add(platform)
    platform.keyring.forget(tenant.id)
    FileMasterKey.replace(platform.home.master_key)
    with pytest.raises(WrongMasterKey):
        platform.seats.wipe(tenant.id, by="test")
    assert platform.fleet.status(tenant.id).state is TenantState.ACTIVE


def test_a_mirror_that_the_master_key_does_not_open_is_reported_until_a_rotation(platform):
    (platform.home.key_mirror / "lookup").write_bytes(b"\x01torn")
    with pytest.raises(AtlasError, match="key-mirror are damaged or under an earlier master key"):
        platform.keyring.probe()
    platform.rotate_keys(by="test")
    platform.keyring.probe()
