"""The wipe and the keys, on each database, in a folder with a key file and in S3 with KMS."""

import shutil
from datetime import date

import boto3
import pytest
import sqlalchemy as sa
from structlog.testing import capture_logs

from atlas.billing.follow_ups import FollowUps
from atlas.domain.errors import AtlasError
from atlas.domain.messages import TraderMessage
from atlas.domain.status import TenantState
from atlas.runtime.platform import open_platform
from atlas.runtime.temporal.connection import connect
from atlas.services.storage.blobs import FolderBlobs
from atlas.services.storage.master_key import WrongMasterKey
from atlas.settings import Settings
from atlas.tenants.db.inventory import OUTLIVE_A_WIPE, every_table, tenant_tables
from atlas.tenants.db.newer_schema import table_names
from atlas.tenants.db.tables.billing import accounts
from atlas.tenants.db.tables.core import Instant, Reach, tenants
from atlas.tenants.keys.keyring import KeyGone, Keyring, Wiped
from atlas.tenants.leaving.archive import zipped_record
from atlas.tenants.leaving.export import exported_files
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.registry import Route
from tests.fakes.traders import local, user_md

NOW = local("2026-03-02 06:00")
WORDS = "I moved the stop on cocoa again"
# Where an export holds each table that is not simply written out under records/.
EXPORTED_AS = {
    "tenants": "records/account.json",
    "accounts": "records/account.json",
    "documents": "USER.md",
    "messages": "conversation.jsonl",
    "journal": "journal.jsonl",
    "fills": "fills.jsonl",
    "history": "history.jsonl",
    "imports": "statements.jsonl",
    "import_days": "statements.jsonl",
    "trade_bundles": "statements.jsonl",
}
NOT_EXPORTED = {
    "direct_messages": "the operator's message in the hours before it joins the conversation",
    "deferred_bodies": "a message in the time before it can be stored",
    "name_keys": "keyed hashes of the names that account.json gives in the clear",
    "routes": "keyed hashes of ids that account.json gives in the clear, and of links",
    "fed_positions": "computed from the fills",
    "vectors": "computed from the conversation",
    "attachment_parts": "an upload in the moments before it is read",
}
ONLY_IF_THERE_ARE_ANY = {"fills.jsonl", "history.jsonl", "statements.jsonl"}


@pytest.fixture(params=["folder", pytest.param("s3", marks=pytest.mark.slow)])
def stores(request, monkeypatch):
    if request.param == "folder":
        return {}
    bucket, key_id = request.getfixturevalue("s3_bucket"), request.getfixturevalue("kms_key_id")
    monkeypatch.setenv("AWS_ENDPOINT_URL", request.getfixturevalue("s3_endpoint"))
    places = ("key_store", "key_mirror", "archive_store", "backup_store")
    return {"kms_key_id": key_id, **{place: f"s3://{bucket}/{place}" for place in places}}


def add(platform, chat=1):
    invitation = platform.registry.create(
        "Nadia", NOW, TenantState.ACTIVE, user_md=user_md(), telegram_chat=chat, stripe_subscription=f"sub_{chat}"
    )
    tenant = platform.registry.open(invitation.tenant_id)
    with tenant.writing() as tx:
        tx.conversation.add(TraderMessage(text=WORDS), NOW, NOW.date(), InboxStatus.DONE)
    return tenant


def words_of(platform, tenant_id):
    with platform.registry.open(tenant_id).reading() as tx:
        return tx.conversation.latest(1)[0].body.text


def fill(tenant, reach):
    """Gives the tenant a row in every table that has none, whatever its columns."""
    samples = {str: tenant.id, int: 10**6, float: 0.0, bool: False, bytes: b"x", date: NOW.date()}

    def sample(column):
        if isinstance(column.type, Instant | sa.JSON):
            return NOW if isinstance(column.type, Instant) else []
        return samples[column.type.python_type]

    with tenant.writing() as tx:
        for table in tenant_tables():
            if table.info["reach"] is reach and not tx.scope.count(table):
                tx.scope.insert(table, **{column.name: sample(column) for column in table.c})


def rows_of(platform, tenant_id):
    with platform.database.transaction(tenant_id, write=False) as connection:
        return {
            table.name: connection.execute(sa.select(table).where(table.c.tenant_id == tenant_id)).all()
            for table in tenant_tables()
        }


def test_every_table_is_isolated_exported_and_wiped(tmp_path, database_url, stores):
    with open_platform(Settings(home=tmp_path, database_url=database_url, **stores)) as platform:
        leaving, staying = add(platform, 1), add(platform, 2)
        for tenant in (leaving, staying):
            platform.archives.put(tenant.id, zipped_record(tenant, platform.releases, NOW))
            fill(tenant, Reach.FLEET)
        with leaving.reading() as tx:
            exported = exported_files(tx, platform.releases.current(), NOW.date())
        for tenant in (leaving, staying):
            fill(tenant, Reach.PRIVATE)

        with platform.fleet.reading() as connection:
            assert set(sa.inspect(connection).get_table_names()) | {"schema_terms"} == table_names()
        assert staying.id not in "".join(exported.values())
        for table in every_table():
            if table.info["reach"] is Reach.PLATFORM:
                assert not {"tenant_id", "sealed"} & set(table.c.keys()), f"{table} is about traders"
                continue
            place = EXPORTED_AS.get(table.name, f"records/{table}.jsonl")
            assert table.name in NOT_EXPORTED or place in {*exported, *ONLY_IF_THERE_ARE_ANY}, f"{table} is left out"
            if not platform.database.is_sqlite:
                with platform.database.transaction(leaving.id, write=False) as connection:
                    owner = table.c.id if table is tenants else table.c.tenant_id
                    assert set(connection.scalars(sa.select(owner))) == {leaving.id}, f"{table} is not walled off"

        untouched = rows_of(platform, staying.id)
        assert all(rows_of(platform, leaving.id).values())
        platform.seats.wipe(leaving.id, by="cli:maria")

        left = {name for name, rows in rows_of(platform, leaving.id).items() if rows}
        assert left == {table.name for table in OUTLIVE_A_WIPE} - {"tenants"}
        assert left == {"subscriptions", "audit_log", "revenue_changes"}
        assert rows_of(platform, staying.id) == untouched
        assert platform.keyring.tenant_ids() == {staying.id}
        assert platform.stores.archives.names("") == [f"{staying.id}/record"]
        assert platform.registry.find(Route.TELEGRAM, "1") is None
        if stores:
            versions = boto3.client("s3").list_object_versions(Bucket=stores["key_store"].split("/")[2])
            assert staying.id in str(versions)
            assert leaving.id not in str(versions)


def test_a_copy_of_the_database_from_before_the_wipe_yields_nothing(tmp_path):
    home, copy = tmp_path / "home", tmp_path / "copy.db"
    with open_platform(Settings(home=home)) as platform:
        leaving, staying = add(platform, 1), add(platform, 2)
    shutil.copy(home / "atlas.db", copy)
    with open_platform(Settings(home=home)) as platform:
        platform.seats.wipe(leaving.id, by="cli:maria")

    with open_platform(Settings(home=home, database_url=f"sqlite:///{copy}")) as old:
        assert words_of(old, staying.id) == WORDS
        with pytest.raises(KeyGone):
            words_of(old, leaving.id)
    assert not [text for text in (WORDS, "Nadia", "sub_1") if text.encode() in copy.read_bytes()]


def test_a_wipe_that_cannot_read_whom_to_cancel_says_so(platform):
    made = platform.registry.create("Nadia", NOW, TenantState.ACTIVE, stripe_subscription="sub_1")
    with platform.registry.open(made.tenant_id).writing() as tx:
        assert tx.scope.update(accounts, sealed=b"torn")
    with capture_logs() as logged:
        assert platform.wiper.wipe(made.tenant_id, NOW, "test")
    assert [line["event"] for line in logged] == ["wiped_with_a_damaged_account"]


def test_a_process_that_still_holds_the_key_can_neither_read_nor_write(platform):
    tenant = add(platform)
    with open_platform(platform.settings) as other:
        other.seats.wipe(tenant.id, by="cli:maria")
    for transaction in (tenant.reading, tenant.writing):
        with pytest.raises(Wiped, match="has been wiped"), transaction():
            pass


async def test_a_wipe_that_dies_after_its_commit_is_finished_by_the_next_process(
    tmp_path, stripe, temporal_address, monkeypatch
):
    settings = Settings(home=tmp_path, stripe_api_key=stripe.key, stripe_api_url=stripe.url)
    subscription = stripe.subscribe()
    with open_platform(settings) as dying, monkeypatch.context() as patch:
        tenant_id = dying.registry.create("Nadia", NOW, TenantState.ACTIVE, stripe_subscription=subscription).tenant_id
        patch.setattr(FolderBlobs, "erase", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            dying.seats.wipe(tenant_id, by="cli:maria")

    with open_platform(settings) as platform:
        queues, temporal = platform.billing_queues, await connect(settings, temporal_address)
        follow_ups = FollowUps(queues, platform.wiper, platform.stripe, platform.clock)
        assert platform.keyring.tenant_ids() == {tenant_id}
        stripe.go_down()
        await follow_ups.work(temporal)
        assert (platform.keyring.tenant_ids(), queues.of(tenant_id).subscription.to_cancel) == (set(), (subscription,))
        stripe.come_back()
        queues.flag_pending()
        await follow_ups.work(temporal)
        assert stripe.subscriptions[subscription]["status"] == "canceled"
        assert queues.of(tenant_id).subscription.chores_due is None
        assert subscription not in str(rows_of(platform, tenant_id))


def test_rotating_the_key_file_rewrites_no_record_and_a_running_process_follows(tmp_path):
    with open_platform(Settings(home=tmp_path)) as running, open_platform(Settings(home=tmp_path)) as command:
        tenant = add(running)
        records, old_key = rows_of(running, tenant.id), (tmp_path / "master.key").read_bytes()
        assert command.rotate_keys(by="cli:maria").keys == 2

        running.keyring.forget(tenant.id)
        assert words_of(running, tenant.id) == words_of(command, add(running, 2).id) == WORDS
        assert rows_of(running, tenant.id) == records
    (tmp_path / "master.key").write_bytes(old_key)
    with pytest.raises(WrongMasterKey), open_platform(Settings(home=tmp_path)):
        pass


def test_a_rotation_that_is_cut_short_loses_nothing_and_is_finished_by_the_next(tmp_path, monkeypatch):
    with open_platform(Settings(home=tmp_path)) as platform:
        tenant = add(platform)
        with monkeypatch.context() as patch:
            patch.setattr(Keyring, "tenant_ids", lambda _: 1 / 0)
            with pytest.raises(ZeroDivisionError):
                platform.rotate_keys(by="cli:maria")
    for _ in range(2):
        with open_platform(Settings(home=tmp_path)) as platform:
            assert words_of(platform, tenant.id) == WORDS
            platform.rotate_keys(by="cli:maria")
    assert not (tmp_path / "master.key.previous").exists()


def test_a_rotation_does_not_bring_back_a_key_that_is_wiped_under_it(tmp_path, monkeypatch):
    with open_platform(Settings(home=tmp_path)) as platform:
        tenant, put = add(platform), FolderBlobs.put

        def wiped_first(blobs, name, content):
            if tenant.id in name:
                platform.seats.wipe(tenant.id, by="cli:maria")
            put(blobs, name, content)

        monkeypatch.setattr(FolderBlobs, "put", wiped_first)
        platform.rotate_keys(by="cli:maria")
        assert platform.keyring.tenant_ids() == set()


def test_keys_move_from_a_file_to_kms_and_on_to_another_kms_key(tmp_path, s3_endpoint, kms_key_id, monkeypatch):
    monkeypatch.setenv("AWS_ENDPOINT_URL", s3_endpoint)
    second = boto3.client("kms").create_key()["KeyMetadata"]["Arn"]
    with open_platform(Settings(home=tmp_path)) as platform:
        tenant = add(platform)
    for keys in ({"kms_key_id": kms_key_id}, {"kms_key_id": second, "previous_kms_key_id": kms_key_id}):
        with open_platform(Settings(home=tmp_path, **keys)) as platform:
            assert words_of(platform, tenant.id) == WORDS
            platform.rotate_keys(by="cli:maria")
        (tmp_path / "master.key").unlink(missing_ok=True)
    with open_platform(Settings(home=tmp_path, kms_key_id=second)) as platform:
        assert words_of(platform, tenant.id) == WORDS


def test_the_mirror_stands_in_for_a_lost_key_store_and_with_both_lost_atlas_says_so(tmp_path):
    with open_platform(Settings(home=tmp_path)) as platform:
        tenant = add(platform)
    shutil.rmtree(tmp_path / "keys")
    with open_platform(Settings(home=tmp_path)) as platform:
        assert words_of(platform, tenant.id) == WORDS
    shutil.rmtree(tmp_path / "key-mirror")
    with pytest.raises(AtlasError, match="their keys are not in"), open_platform(Settings(home=tmp_path)):
        pass


def test_keys_may_not_be_kept_among_the_backups(tmp_path):
    settings = Settings(home=tmp_path, backup_store="s3://atlas", key_mirror="s3://atlas/keys")
    with pytest.raises(AtlasError, match="a place of their own"), open_platform(settings):
        pass
