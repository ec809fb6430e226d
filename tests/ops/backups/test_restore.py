"""What a restore never undoes, over the database that it replaces and on an empty machine."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.domain.messages import TraderMessage
from atlas.domain.status import AlertKind, TenantState
from atlas.domain.timed_tasks import TimedTask
from atlas.ops.alfred.upkeep import check_upkeep
from atlas.ops.backups import restore
from atlas.ops.backups.backups import Backup
from atlas.runtime.platform import open_platform
from atlas.runtime.storage.recovery import finish_restore, no_restore_meanwhile, save_checkpoints
from atlas.services.storage.blobs import FolderBlobs
from atlas.settings import Settings
from atlas.tenants.db.running_lock import RunningLock
from atlas.tenants.feeds.address import feed_token
from atlas.tenants.keys.keyring import KeyGone
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.subscriptions import account_of, take_on
from atlas.tenants.recovery.checkpoints import CHECKPOINTS
from atlas.tenants.registry import Route
from tests.fakes.postgres import only_on_postgres
from tests.homes.saved_home import HOME, SavedHome
from tests.ops.backups.machines import (
    back_up,
    buyer,
    chat_of,
    empty_machine,
    forget,
    open_alerts,
    owner,
    put_on_hold,
    restored,
    run_restore,
    states,
    stop_as_a_minor,
    text_of,
)
from tests.tenants.db.test_isolation import DAY, talkative

pytestmark = pytest.mark.slow

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture(params=["in place", "empty machine"])
def machine(request, platform, tmp_path):
    """Gives the settings to restore under."""
    return lambda: platform.settings if request.param == "in place" else empty_machine(platform, tmp_path / "empty")


def say(platform, tenant, text):
    with tenant.writing() as tx:
        return tx.conversation.add(TraderMessage(text=text), platform.clock.now(), DAY, InboxStatus.DONE).id


def test_nothing_that_matters_is_undone_however_often_it_is_run(platform, machine, tmp_path):
    moved, shy, in_crisis, child, leaver = (talkative(platform, f"trader{chat}", chat) for chat in range(1, 6))
    old_link = platform.seats.relink(shy.id, by="test").web_token
    say(platform, shy, "My wife Maribel found the statements")
    with shy.writing() as tx:
        tx.documents.write("memory/home.md", "Maribel does not know.\nSleeps badly.")
    backup = back_up(platform, tmp_path / "backup")

    platform.registry.redeem(platform.seats.relink(moved.id, by="test").code, 11, platform.clock.now(), bot=777)
    new_link = platform.seats.relink(shy.id, by="test").web_token
    forget(platform, shy, "Maribel")
    put_on_hold(platform, in_crisis)
    stop_as_a_minor(platform, child)
    platform.seats.wipe(leaver.id, by="test")
    newcomer, guest, young_guest = buyer(platform, 6), talkative(platform, "guest", 7), talkative(platform, "kid", 8)
    stop_as_a_minor(platform, young_guest)
    alerts, settings = platform.fleet.open_alerts(), machine()

    for _ in range(2):
        with restored(settings, backup) as (after, outcome):
            assert (owner(after, 1), owner(after, 11), chat_of(after, moved.id)) == (None, moved.id, 11)
            assert after.fleet.status(moved.id).bot == 777
            assert (owner(after, old_link, Route.WEB), owner(after, new_link, Route.WEB)) == (None, shy.id)
            assert "Maribel" not in text_of(after, shy.id)
            assert "Sleeps badly." in text_of(after, shy.id)
            assert after.fleet.status(in_crisis.id).hold_since == platform.clock.now()
            assert [after.fleet.status(each.id).coached for each in (child, young_guest)] == [False, False]
            assert {alert.id for alert in after.fleet.open_alerts()} == {alert.id for alert in alerts}
            assert (states(after)[leaver.id], owner(after, 5)) == (TenantState.WIPED, None)
            assert owner(after, 6) == owner(after, "sub_6", Route.STRIPE) == newcomer.id
            assert (after.fleet.status(newcomer.id).coached, chat_of(after, newcomer.id)) == (True, 6)
            with after.tenant(newcomer.id).reading() as tx:
                assert account_of(tx).subscriptions == ("sub_6",)
            assert (outcome.traders, outcome.wiped, outcome.left_out) == (6, 1, [guest.id])
            assert guest.id in after.keyring.tenant_ids()


@on_sqlite
def test_a_feed_that_has_ended_since_is_not_revived(platform, tmp_path):
    def token(tenant, **options):
        with tenant.writing() as tx:
            return feed_token(platform.registry, tx, **options)

    replaced, relinked, archived, kept = traders = [talkative(platform, f"trader{chat}", chat) for chat in range(1, 5)]
    old = list(map(token, traders))
    backup = back_up(platform, tmp_path / "backup")
    new = token(replaced, replace=True)
    platform.seats.relink(relinked.id, by="test")
    platform.seats.end(archived.id, by="test")

    with restored(platform.settings, backup) as (after, _):
        assert [owner(after, each, Route.FEED) for each in (*old, new)] == [None, None, None, kept.id, replaced.id]


@on_sqlite
def test_what_has_ended_since_stays_ended_and_a_new_hold_keeps_its_check(platform, machine, tmp_path):
    recovered, adult, in_crisis = (talkative(platform, f"trader{chat}", chat) for chat in range(1, 4))
    put_on_hold(platform, recovered)
    stop_as_a_minor(platform, adult)
    backup = back_up(platform, tmp_path / "backup")
    for tenant in (recovered, adult):
        platform.interventions.release_hold(tenant.id, by="test")
    save_checkpoints(platform)
    for alert in platform.fleet.open_alerts():
        platform.interventions.acknowledge(alert.id, by="test")
    put_on_hold(platform, in_crisis)

    with open_platform(machine(), platform.clock, needs_keys=True) as after:
        after.backups.restore(Backup.newest_in(FolderBlobs(backup)), "test")
        assert [(each.coached, each.errands) for each in map(after.fleet.status, (recovered.id, adult.id))] == [
            (True, {}),
            (True, {}),
        ]
        assert after.fleet.status(recovered.id).hold_since is None
        assert TimedTask.HOLD_CHECK in after.fleet.status(in_crisis.id).errands
        assert open_alerts(after) == {(in_crisis.id, AlertKind.CRISIS)}


@on_sqlite
def test_a_trader_who_has_come_back_since_is_not_left_to_be_wiped(platform, machine, tmp_path):
    renewed, granted = buyer(platform, 1), buyer(platform, 2)
    for tenant in (renewed, granted):
        platform.seats.end(tenant.id, by="test")
    backup = back_up(platform, tmp_path / "backup")
    with renewed.writing() as tx:
        platform.registry.bind(tx, Route.STRIPE, "sub_again")
        take_on(tx, ("sub_again",), (), platform.clock.now(), "test")
    platform.seats.restore(granted.id, by="test")

    with restored(machine(), backup) as (after, _):
        assert owner(after, "sub_again", Route.STRIPE) == renewed.id
        with after.tenant(renewed.id).reading() as tx:
            assert account_of(tx).subscriptions == ("sub_again",)
        assert after.billing_queues.of(renewed.id).subscription.review_due == 0
        held = after.billing_queues.of(granted.id)
        assert (held.state, held.deadline) == (TenantState.ACTIVE, None)


def test_a_buyer_who_came_after_the_backup_keeps_a_record_that_is_still_there(platform, tmp_path):
    talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    newcomer = buyer(platform, 2)
    say(platform, newcomer, "I trade cocoa")
    assert run_restore(platform.settings, backup).newcomers == [newcomer.id]
    assert "I trade cocoa" in text_of(platform, newcomer.id)


@on_sqlite
def test_the_newest_backup_is_not_the_one_that_a_restore_took(platform):
    first = talkative(platform, "periwinkle", 1)
    platform.backups.take("test")
    talkative(platform, "marzipan", 2)
    for _ in range(2):
        run_restore(platform.settings, platform.home.backups)
        assert list(states(platform)) == [first.id]


@on_sqlite
def test_no_id_from_after_the_backup_is_given_out_again(platform, machine, tmp_path):
    tenant = talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    lost = [say(platform, tenant, "later") for _ in range(3)]
    run_restore(settings := machine(), backup)
    with restored(settings, backup) as (after, _), no_restore_meanwhile(after):
        assert say(after, after.tenant(tenant.id), "again") > max(lost)


@on_sqlite
@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_key_that_does_not_open_costs_nothing_and_blocks_nobody(platform, fault, tmp_path):
    unlucky, other = talkative(platform, "periwinkle", 1), talkative(platform, "marzipan", 2)
    say(platform, unlucky, "Maribel knows")
    backup = back_up(platform, tmp_path / "backup")
    forget(platform, unlucky, "Maribel")
    put_on_hold(platform, unlucky)
    settings = empty_machine(platform, tmp_path / "empty")
    key = settings.home / "key-mirror/tenants" / unlucky.id
    good = key.read_bytes()
    key.unlink() if fault == "missing" else key.write_bytes(good[:-4])

    for _ in range(2):
        with restored(settings, backup) as (after, outcome):
            assert (outcome.traders, outcome.dropped, outcome.without_key) == (1, 1, [unlucky.id])
            assert "marzipan 1" in text_of(after, other.id)
            assert open_alerts(after) == {(unlucky.id, AlertKind.CRISIS)}

    key.write_bytes(good)
    with open_platform(settings) as after:
        with pytest.raises(KeyGone, match="unfinished"):
            text_of(after, unlucky.id)
        finish_restore(after)
        assert "Maribel" not in text_of(after, unlucky.id)
    with restored(settings, backup) as (after, outcome):
        assert (outcome.traders, outcome.dropped) == (2, 0)
        assert "periwinkle 1" in text_of(after, unlucky.id)
        assert "Maribel" not in text_of(after, unlucky.id)


@on_sqlite
@pytest.mark.parametrize("step", ["Replay.apply", "flag_everyone", "apply_sealed_part"])
def test_a_restore_that_is_cut_short_revives_nothing_and_is_finished_by_the_next(platform, step, monkeypatch, tmp_path):
    tenant = talkative(platform, "periwinkle", 1)
    say(platform, tenant, "Maribel knows")
    backup = back_up(platform, tmp_path / "backup")
    forget(platform, tenant, "Maribel")
    platform.seats.relink(tenant.id, by="test")

    def power_cut(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(f"{restore.__name__}.{step}", power_cut)
        with pytest.raises(KeyboardInterrupt):
            run_restore(platform.settings, backup)
    assert owner(platform, 1) is None
    if step != "Replay.apply":
        with pytest.raises(KeyGone, match="unfinished"):
            text_of(platform, tenant.id)

    assert run_restore(platform.settings, backup).traders == 1
    assert ("Maribel" in text_of(platform, tenant.id), chat_of(platform, tenant.id)) == (False, None)


@on_sqlite
def test_a_change_commits_while_the_mirror_is_away_and_is_saved_once_it_is_back(platform, monkeypatch, tmp_path):
    monkeypatch.setattr("atlas.tenants.recovery.checkpoints.TRY_AGAIN_SECONDS", 0)
    tenant = talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    away = platform.home.key_mirror.rename(tmp_path / "unmounted")
    put_on_hold(platform, tenant)
    save_checkpoints(platform)
    with platform.fleet.reading() as connection:
        found = [(each.check, each.traders) for each in check_upkeep(connection, platform.clock.now())]
    assert found == [("checkpoint_unsaved", (tenant.id,))]
    assert not platform.home.key_mirror.exists()

    away.rename(platform.home.key_mirror)
    with restored(empty_machine(platform, tmp_path / "empty"), backup) as (after, _):
        assert after.fleet.status(tenant.id).hold_since is not None


@on_sqlite
def test_a_checkpoint_holds_no_words_and_a_wipe_leaves_only_an_id_and_times(platform):
    tenant = buyer(platform, 4815162342)
    say(platform, tenant, "Maribel knows")
    forget(platform, tenant, "Maribel")
    save_checkpoints(platform)
    checkpoint = platform.checkpoints.latest(tenant.id)
    opened = checkpoint.model_dump_json() + checkpoint.private_ids(platform.keyring.cipher(tenant.id)).model_dump_json()
    assert [word for word in ("maribel", "knows", "oskar") if word in opened.lower()] == []

    platform.seats.wipe(tenant.id, by="test")
    assert platform.checkpoints.latest(tenant.id).subscription.to_cancel == ("sub_4815162342",)
    platform.billing_queues.note_cancelled(tenant.id, "sub_4815162342", platform.clock.now())
    save_checkpoints(platform)
    left = platform.checkpoints.latest(tenant.id)
    assert (left.wiped, left.sealed, left.routes, left.subscription.to_cancel) == (True, None, {}, ())
    assert [len(store.names(CHECKPOINTS)) for store in platform.keyring.stores] == [1, 1]


@on_sqlite
def test_a_damaged_checkpoint_is_read_from_the_mirror_or_else_reported(platform, tmp_path):
    tenant = talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    put_on_hold(platform, tenant)
    save_checkpoints(platform)
    for store, on_hold, unchecked in zip(platform.keyring.stores, (True, False), ([], [tenant.id]), strict=True):
        for each in platform.keyring.stores[: platform.keyring.stores.index(store) + 1]:
            each.put(each.names(CHECKPOINTS)[0], b"rot")
        assert run_restore(platform.settings, backup).unchecked == unchecked
        assert bool(platform.fleet.status(tenant.id).hold_since) is on_hold


def test_what_the_first_release_recorded_after_its_backup_stands(tmp_path):
    saved = SavedHome.every()[0]
    saved.unpack(tmp_path)
    veteran, settings = saved.contents["cast"]["veteran"]["id"], Settings(home=tmp_path / HOME)
    with closing(sqlite3.connect(settings.home / "atlas.db")) as database, database:
        database.execute("UPDATE tenants SET hold_since = '2026-12-01 09:00:00' WHERE id = ?", [veteran])
        assert database.execute("DELETE FROM routes WHERE tenant_id = ? AND kind = 'web'", [veteran]).rowcount

    with restored(settings, settings.home / "backups") as (after, _), after.fleet.reading() as connection:
        assert after.fleet.status(veteran).hold_since is not None
        kinds = connection.scalars(sa.text("SELECT kind FROM routes WHERE tenant_id = :id"), {"id": veteran})
        assert "web" not in set(kinds)


@pytest.mark.parametrize("damage", ["header", "pages", "table"])
def test_a_corrupt_file_does_not_block_the_restore_that_cures_it(damage, tmp_path):
    settings = Settings(home=tmp_path / "home")
    with open_platform(settings) as platform:
        tenant = talkative(platform, "periwinkle", 1)
        backup = back_up(platform, tmp_path / "backup")
        put_on_hold(platform, tenant)
        if damage == "table":
            with platform.fleet.writing() as connection:
                connection.exec_driver_sql("DROP TABLE journal")
        else:
            save_checkpoints(platform)
    file = settings.home / "atlas.db"
    content = file.read_bytes()
    file.write_bytes(
        {"header": b"rot" + content[3:], "pages": content[:-40_960] + b"\xff" * 40_960}.get(damage, content)
    )

    with restored(settings, backup) as (after, outcome):
        assert "periwinkle 1" in text_of(after, tenant.id)
        assert open_alerts(after) == {(tenant.id, AlertKind.CRISIS)}
    assert (settings.home / outcome.damaged_database).stat().st_size >= len(content)
    assert run_restore(settings, backup).damaged_database is None


@only_on_postgres
def test_damaged_tables_in_postgres_are_moved_aside(platform, tmp_path):
    tenant = talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    put_on_hold(platform, tenant)
    with platform.fleet.writing() as connection:
        connection.exec_driver_sql("DROP TABLE journal")
    with restored(platform.settings, backup) as (after, outcome), after.fleet.reading() as connection:
        assert "periwinkle 1" in text_of(after, tenant.id)
        assert open_alerts(after) == {(tenant.id, AlertKind.CRISIS)}
        assert sa.inspect(connection).has_table("messages", outcome.damaged_database.split()[-1])


def test_a_restore_and_a_serving_process_keep_each_other_out(platform, tmp_path):
    tenant = talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    say(platform, tenant, "after the backup")
    with no_restore_meanwhile(platform), no_restore_meanwhile(platform), pytest.raises(AtlasError, match="is running"):
        run_restore(platform.settings, backup)
    assert "after the backup" in text_of(platform, tenant.id)

    lock = RunningLock(platform.database, alone=True)
    lock.acquire()
    with pytest.raises(AtlasError, match="restore is under way"), no_restore_meanwhile(platform):
        pass
    lock.release()


@only_on_postgres
def test_the_lock_is_taken_again_after_postgres_drops_its_connection(platform, postgres_server, tmp_path):
    talkative(platform, "periwinkle", 1)
    backup = back_up(platform, tmp_path / "backup")
    with no_restore_meanwhile(platform) as lock:
        name = platform.database.engine.url.database
        postgres_server.execute(
            f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        lock.renew()
        with pytest.raises(AtlasError, match="is running"):
            run_restore(platform.settings, backup)


@on_sqlite
def test_atlas_does_not_serve_from_an_empty_database_beside_its_traders_keys(platform, tmp_path):
    talkative(platform, "periwinkle", 1)
    settings, refused = empty_machine(platform, tmp_path / "empty"), pytest.raises(AtlasError, match="atlas restore")
    with open_platform(settings) as lost, refused, no_restore_meanwhile(lost):
        pass
