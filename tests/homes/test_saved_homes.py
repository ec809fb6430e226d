"""What any released version stored opens in this one. When a test here fails, see docs/reference/compatibility.md."""

import io
import json
import shutil
import zipfile
from datetime import datetime
from typing import get_args

import httpx
import pytest
import sqlalchemy as sa
from pydantic import SecretStr
from temporalio.client import WorkflowHistory

from atlas.domain.journal.facts import Fact
from atlas.domain.status import TenantState
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import RECORD_VERSION, Record
from atlas.ops.actions.reconcile import reconcile
from atlas.runtime.platform import open_platform
from atlas.runtime.process.traces import TemporalTracing
from atlas.settings import Settings
from atlas.simulation.clock.stepper import SteppedClock
from atlas.tenants.db.database import revisions
from atlas.tenants.db.inventory import every_table
from atlas.tenants.db.tables.core import documents
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.indexes import IS_AN_INDEX
from atlas.workflows.contract import Activity
from atlas.workflows.subscription import REVIEW
from tests.fakes.anthropic import call, say
from tests.fakes.temporal import replayer
from tests.homes.contents import PRIVATE, contents_of, imported_record_of, living, lost
from tests.homes.saved_home import EXPORT, HISTORIES, HOME, ROOT, SavedHome, checksum_of
from tests.homes.studio import atlas
from tests.journeys.stage import Trader

pytestmark = pytest.mark.slow

# A restore flags every workflow, notes itself in the log and sends no announcement again. A backup holds no lease.
CHANGED_BY_A_RESTORE = {
    *("tenants", "subscriptions", "audit_log", "announcement_recipients", "notifications"),
    *("leases", "deferred_updates", "deferred_bodies"),
}


@pytest.fixture(params=SavedHome.every(), ids=str)
def saved(request, tmp_path, monkeypatch):
    """Unpacked into `tmp_path`, with every clock at the moment when it was saved."""
    request.param.unpack(tmp_path)
    monkeypatch.setattr("atlas.clock.Clock.now", lambda _: moment_of(request.param))
    return request.param


@pytest.fixture
def opened(saved, tmp_path):
    with open_platform(Settings(home=tmp_path / HOME), SteppedClock(moment_of(saved))) as platform:
        yield platform


def moment_of(saved):
    return datetime.fromisoformat(saved.contents["at"])


def taken_in(folder, new_home):
    tenant_id = atlas("tenant", "import", folder, ATLAS_HOME=str(new_home))["id"]
    with open_platform(Settings(home=new_home)) as platform, platform.tenant(tenant_id).reading() as tx:
        return imported_record_of(tx)


def lost_on_the_way(saved, part, brought):
    recorded = saved.contents["traders"][saved.contents["cast"][part]["id"]]
    # An earlier conversation is numbered afresh. Nothing refers to those numbers.
    history = [{name: value for name, value in line.items() if name != "id"} for line in recorded["history"]]
    return lost({name: recorded[name] for name in brought if name in recorded} | {"history": history}, brought)


def histories_in(folder):
    paths = sorted((folder / HISTORIES).iterdir())
    return [WorkflowHistory.from_json(path.name.partition(".")[0], path.read_text()) for path in paths]


def test_every_table_kind_and_activity_is_in_some_saved_home(tmp_path):
    held, events = set(), b""
    for saved in SavedHome.every():
        held |= {f"table {name}" for name, rows in saved.contents["rows"].items() if rows}
        for trader in saved.contents["traders"].values():
            held |= {f"table {name}" for name in trader["tables"]}
            held |= {f"document {kind}" for kind in trader["document_kinds"]}
            held |= {f"fact {entry['fact']['kind']}" for entry in trader["journal"]}
            held.add(f"state {trader['state']}")
        histories = histories_in(saved.unpack(tmp_path / str(saved)))
        events += b"".join(event.SerializeToString() for history in histories for event in history.events)
    stored = {
        # Only PostgreSQL fills that one, and nothing reads it after a restart.
        *(f"table {table.name}" for table in every_table() if table.name != "notifications"),
        *(f"document {kind}" for kind in DocumentKind),
        *(f"fact {fact.model_fields['kind'].default}" for fact in get_args(Fact)),
        *(f"state {state}" for state in TenantState if state is not TenantState.WIPED),
    }
    unsaved = sorted(stored - held) + [
        f"activity {name}" for name in (*Activity, REVIEW) if name.encode() not in events
    ]
    assert unsaved == [], "Add a scene to tests/homes/story.py and save a new home."


@pytest.mark.parametrize("home", SavedHome.every(), ids=str)
def test_no_saved_home_or_released_migration_has_been_edited(home):
    assert len(home.checksums) >= 3
    edited = [path for path, checksum in home.checksums.items() if checksum_of(ROOT / path) != checksum]
    assert edited == [], "Undo the edit and add a migration. Before a release: python -m tests.homes.make --replace"


def test_it_migrates_and_reads_back_whole_with_every_sealed_row_opened(saved, opened, monkeypatch):
    unsealed, unseal = set(), Cipher.open
    monkeypatch.setattr(Cipher, "open", lambda cipher, sealed, row: unsealed.add(sealed) or unseal(cipher, sealed, row))

    read = contents_of(opened)

    assert lost({part: saved.contents[part] for part in read}, read) == []
    with opened.fleet.reading() as connection:
        assert connection.scalar(sa.text("SELECT version_num FROM alembic_version")) == revisions()[-1]
    for tenant in living(opened):
        with tenant.reading() as tx:
            for table in (table for table in PRIVATE if "sealed" in table.c):
                # The next test opens snapshots. They and indexes are made again if they are of another version.
                wanted = [documents.c.kind != DocumentKind.SNAPSHOT, ~IS_AN_INDEX] if table is documents else []
                rows = tx.scope.rows(tx.scope.select(table, *wanted))
                assert all(row.sealed in unsealed for row in rows), f"contents.py does not read all of {table.name}"
    with pytest.raises(Wiped), opened.tenant(saved.contents["cast"]["wiped"]["id"]).reading():
        pass


def test_the_snapshot_equals_the_journals_fold(saved, opened):
    for tenant in living(opened):
        with tenant.reading() as tx:
            snapshot, folded = tx.journal.snapshot(), Chronicle(Record(), tuple(tx.journal.entries())).record
            assert snapshot is not None
            assert tx.journal.chronicle().record == folded, "The fold has changed: raise RECORD_VERSION."
        if tenant.id == saved.contents["cast"]["veteran"]["id"]:
            assert (snapshot.through is not None) == (saved.contents["record_version"] == RECORD_VERSION)


def test_the_backup_restores_onto_an_empty_machine(saved, database_url, tmp_path):
    empty = tmp_path / "empty"
    shutil.copytree(tmp_path / HOME / "key-mirror", empty / "key-mirror")
    shutil.copy(tmp_path / HOME / "master.key", empty)

    env = {"ATLAS_HOME": str(empty), "ATLAS_DATABASE_URL": database_url}
    restored = atlas("restore", tmp_path / HOME / "backups", "--yes", **env)

    assert (restored["traders"], restored["dropped"]) == (len(saved.contents["traders"]), 0)
    rows = {name: rows for name, rows in saved.contents["rows"].items() if name not in CHANGED_BY_A_RESTORE}
    with open_platform(Settings(home=empty, database_url=database_url)) as platform:
        assert lost({"traders": saved.contents["traders"], "rows": rows}, contents_of(platform)) == []


def test_the_archive_opens_and_can_be_taken_in(saved, opened, tmp_path):
    archived = saved.contents["cast"]["archived"]
    record = zipfile.ZipFile(io.BytesIO(opened.archives.open(archived["id"])))
    assert archived["said"] in record.read("conversation.md").decode()
    record.extractall(tmp_path / "unzipped")
    assert lost_on_the_way(saved, "archived", taken_in(tmp_path / "unzipped", tmp_path / "new")) == []


def test_the_export_can_be_taken_in_again(saved, tmp_path):
    assert lost_on_the_way(saved, "veteran", taken_in(tmp_path / EXPORT, tmp_path / "new")) == []


@pytest.mark.parametrize("traced", [False, True])
async def test_the_histories_replay(saved, tmp_path, traced):
    histories = histories_in(tmp_path)

    async def each():
        for history in histories:
            yield history

    # A replay makes no span, so nothing is sent there.
    interceptors = [TemporalTracing(SecretStr("http://receiver.invalid"))] if traced else []
    await replayer(*interceptors).replay_workflows(each())
    kinds = {history.events[0].workflow_execution_started_event_attributes.workflow_type.name for history in histories}
    assert kinds == {"TraderWorkflow", "SubscriptionWorkflow"}


async def test_what_waited_is_answered_and_old_chats_links_and_codes_still_work(saved, stripe, stage, anthropic):
    cast, telegram = saved.contents["cast"], stage.telegram
    traders = {part: Trader(stage, each["id"], each.get("chat"), each.get("link")) for part, each in cast.items()}
    veteran, in_grace = traders["veteran"], traders["in_grace"]
    subscription = cast["in_grace"]["subscription"]
    known = stripe.subscribe(saved.contents["traders"][in_grace.id]["account"]["customer"])
    stripe.subscriptions[subscription] = stripe.subscriptions.pop(known) | {"id": subscription, "status": "past_due"}

    await stage.start(moment_of(saved), **stripe.env)
    await reconcile(stage.platform.fleet, stage.world.node.waker)
    await stage.settle()

    assert any(cast["veteran"]["waiting"] in asked.last_user_text for asked in anthropic.requests)
    assert len(veteran.received) == 1
    assert ["988" in text for text in traders["on_hold"].received] == [True]
    assert traders["on_hold"].status.hold_since is not None

    for query, found in [("palladium", cast["veteran"]["once_said"]), ("lighthouse", "knowledge/desk.md")]:
        anthropic.script.extend([call("memory_search", query=query), say("I remember.")])
        assert await veteran.say("Do you remember?") == ["I remember."]
        assert found in json.dumps(anthropic.requests[-1].tool_results)

    # An update that the earlier version had taken in is still known for a repeat.
    assert await veteran.does(lambda _: telegram.deliver(cast["veteran"]["last_update"])) == []

    anthropic.script.append(say("Good.", facts=[{"kind": "answer", "item": "onboarding.place", "text": "Lisbon"}]))
    await traders["onboarding"].say("Lisbon")
    assert [answer.text for answer in traders["onboarding"].facts("answer")] == ["Priya", "Lisbon"]
    assert "only work with members" in (await traders["wiped"].say("Do you remember me?"))[0]
    telegram.write(4242, f"/start {cast['invited']['code']}")
    await stage.settle()
    assert (traders["invited"].status.state, in_grace.status.state) == ("active", "grace")

    async with httpx.AsyncClient(base_url=stage.url, timeout=30) as http:
        *_, about_the_file = (await http.get(f"{cast['moved_in']['link']}/messages")).json()["messages"]
        assert "time zone" in about_the_file["text"]
        assert (await http.get(cast["in_grace"]["billing_link"])).status_code == 200
        assert (await http.get(cast["wiped"]["link"])).status_code == 404
        stripe.recover_payment(subscription)
        event = stripe.take_events()[-1]
        await http.post("/webhooks/stripe", content=event.body, headers=event.headers)
    await stage.settle()
    assert in_grace.status.state == "active"
