"""What a newer release stored for a trader is read as far as it can be, or waits. None of it is lost."""

import json

import pytest

from atlas.clock import Clock
from atlas.coach.turn.failures import try_or_give_up
from atlas.coach.turn.read_context import next_batch
from atlas.domain.day import Touchpoint
from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.errors import NewerFormat
from atlas.domain.journal.facts import Author
from atlas.domain.messages import ChannelName, CoachMessage, Medium, Role
from atlas.domain.status import AlertKind, Notice, TenantState
from atlas.domain.timed_tasks import TimedTask
from atlas.messaging.sending.sender import Sender
from atlas.ops.doctor.database_check import examine_database
from atlas.tenants.db.tables.core import journal, messages, outbox, tenants
from atlas.tenants.records.documents import DocumentKind
from tests.ops.backups.machines import forget
from tests.tenants.db.test_isolation import DAY, talkative

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
def tenant(platform):
    return talkative(platform, "periwinkle", 1)


def store_message(tx, message_id, body, role=Role.TRADER, *, sealed_as=1):
    sealed = tx.scope.cipher.seal(json.dumps(body).encode(), f"messages/{message_id}/{role}")
    tx.scope.change(messages, {"id": message_id}, sealed=bytes([sealed_as]) + sealed[1:])


def stored_message(tx, message_id):
    return json.loads(
        tx.scope.cipher.open(tx.scope.find(messages, id=message_id).sealed, f"messages/{message_id}/trader")
    )


def first_unread(tx):
    return next_batch(tx)[0].message


def test_a_message_with_a_new_field_and_medium_is_read_and_keeps_both_until_it_is_erased(platform, tenant):
    newer = {"text": "about the quokka", "medium": "thought", "mood": {"about": "quokka"}}
    with tenant.writing() as tx:
        store_message(tx, message_id := first_unread(tx).id, newer)
        assert (first_unread(tx).body.text, first_unread(tx).body.medium) == (newer["text"], Medium.OTHER)
        tx.conversation.mark_distress(message_id, "ruin")
        assert stored_message(tx, message_id) == newer | {"distress": "ruin"}
        tx.scope.update(messages, status="done")
    forget(platform, tenant, "quokka")
    with tenant.reading() as tx:
        assert "quokka" not in str(stored_message(tx, message_id))


@pytest.mark.parametrize(("body", "sealed_as"), [({"blocks": ["Hello"]}, 1), ({"text": "Hello"}, 2)])
async def test_a_message_that_cannot_be_read_waits_and_the_operator_is_told(tenant, body, sealed_as):
    with tenant.writing() as tx:
        store_message(tx, message_id := first_unread(tx).id, body, sealed_as=sealed_as)
    with pytest.raises(NewerFormat):
        await try_or_give_up(tenant, Clock(), "reply", lambda: tenant.read(next_batch), pytest.fail)
    with tenant.writing() as tx:
        assert tx.scope.find(messages, id=message_id).status == "unread"
        assert tx.alerts.is_open(AlertKind.NEWER_FORMAT)
        tx.scope.update(messages, status="done")
        assert [message.body.text for message in tx.conversation.dealt_with(10)] == ["periwinkle 1"]


async def test_an_outbox_row_of_a_new_kind_holds_up_no_other_and_is_not_given_up(platform, tenant):
    with tenant.writing() as tx:
        (message_id,) = tx.outbox.post([CoachMessage(text="Hello")], platform.clock.now(), DAY, DeliveryTerms())
        tx.scope.update(outbox, urgency=max(Urgency) + 1)
        store_message(tx, message_id, {"blocks": []}, Role.COACH)
    assert [head.message_id for head in platform.fleet.outgoing(10)] == [message_id]
    await Sender(None, platform.clock).give_up(tenant, message_id)
    with tenant.reading() as tx:
        assert tx.outbox.get(message_id).delivery is Delivery.QUEUED
        assert tx.alerts.is_open(AlertKind.NEWER_FORMAT)


def test_a_new_kind_of_fact_is_passed_over_and_kept_until_its_message_is_erased(platform, tenant):
    with tenant.writing() as tx:
        source, entry_id = first_unread(tx).id, tx.scope.next_id()
        store_message(tx, source, {"text": "about the quokka"})
        tx.scope.update(messages, status="done")
        body = {"fact": {"kind": "dream", "of": "quokka"}, "author": "model", "sources": [source]}
        sealed = tx.scope.cipher.seal(json.dumps(body).encode(), f"journal/{entry_id}/{DAY}")
        tx.scope.insert(journal, id=entry_id, at=platform.clock.now(), day=DAY, sealed=sealed)
        tx.documents.put(DocumentKind.SNAPSHOT, b'{"shape": "another"}', "record-999")
        assert len(tx.journal.chronicle().entries) == 1
    for words, kept in (("periwinkle", True), ("quokka", False)):
        forget(platform, tenant, words)
        with tenant.reading() as tx:
            assert (tx.scope.find(journal, id=entry_id) is not None) is kept


def test_new_timed_tasks_notices_and_reviews_outlast_this_releases_changes_to_its_own(platform, tenant):
    now = platform.clock.now()
    newer = {"errands": {"dream": now.isoformat()}, "notices": {"dreamt": now.isoformat()}, "owed": ["yearly"]}
    with platform.fleet.writing() as connection:
        connection.execute(tenants.update().values(newer))
    with tenant.writing() as tx:
        assert (tx.status.errands, tx.status.notices, tx.status.owed) == ({}, {}, set())
        tx.status.errands[TimedTask.JANITOR] = now
        tx.status.note_notice(Notice.RULES, now)
        tx.status.owe(frozenset({Touchpoint.NUDGE}))
    with platform.fleet.reading() as connection:
        row = connection.execute(tenants.select()).one()
    assert ({*row.errands}, {*row.notices}, {*row.owed}) == (
        {"dream", "janitor"},
        {"dreamt", "rules"},
        {"yearly", "nudge"},
    )
    assert "wait for a newer release: 1." in examine_database(platform.database)[1]


def test_a_document_keeps_its_new_fields_and_one_of_another_shape_is_not_repaired(tenant):
    note = {"path": "memory/a.md", "pinned": True, "lines": [{"text": "stays", "weight": 2}, {"text": "goes"}]}
    with tenant.writing() as tx:
        tx.documents.put(DocumentKind.FILE, json.dumps(note).encode(), note["path"])
        tx.documents.write(note["path"], "comes\nstays")
        assert json.loads(tx.documents.get(DocumentKind.FILE, note["path"])) == note | {
            "lines": [{"text": "comes", "sources": []}, note["lines"][0]]
        }
        tx.documents.put(DocumentKind.IDENTITY, b'{"name": "Nadia", "pronouns": "she"}')
        tx.documents.set_identity(tx.documents.identity().model_copy(update={"telegram_chat": 2}))
        assert json.loads(tx.documents.get(DocumentKind.IDENTITY)) == {
            "name": "Nadia",
            "pronouns": "she",
            "telegram_chat": 2,
        }

        tx.documents.put(DocumentKind.IDENTITY, b'{"names": ["Nadia"]}')
        with pytest.raises(NewerFormat):
            tx.documents.repair()


def test_the_names_that_an_older_release_cannot_pass_over_are_added_a_release_before_they_are_stored(database_url):
    """If this fails: add the name here and teach the code to read it, but store it only from the release after."""
    assert {
        each.__name__: " ".join(each) for each in (TenantState, ChannelName, Role, Delivery, Touchpoint, Author)
    } == {
        "TenantState": "invited active grace paused archived wiped",
        "ChannelName": "telegram web",
        "Role": "trader coach",
        "Delivery": "queued sending sent unconfirmed failed expired overtaken withdrawn",
        "Touchpoint": "morning nudge midsession debrief evening weekly monthly letter silence soft_touch",
        "Author": "model basic janitor platform",
    }
