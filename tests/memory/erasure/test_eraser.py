"""An erasure comes to the same whether it runs through, is cut short anywhere, or is repeated after a restore."""

from collections import Counter
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import count

import pytest
import sqlalchemy as sa

from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.journal import facts as f
from atlas.domain.messages import ChannelName, CoachMessage, TraderMessage, Voice
from atlas.memory.erasure import eraser
from atlas.memory.erasure.choice import AllMentions, OneMessage, WholeDay
from atlas.memory.erasure.eraser import erase, finish_erasure, reapply
from atlas.memory.erasure.last_steps import blank
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.inventory import tenant_tables
from atlas.tenants.db.tables.core import Reach, tenants
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.erasures import Erasure, erasures_of
from atlas.tenants.tenant import Tenant
from benchmarks.aged_traders import PORTRAIT, trader_aged
from tests.fakes.traders import user_md
from tests.memory.erasure.stored import held_words
from tests.memory.search.said import TODAY, new_trader, tell

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
GONE = ("Olga", "olga", "pawn", "violin", "900123", "heirloom", "compensator")
KEPT = ("Copper is slow", "Has a dog.", "It was March.", "A calmer week.", "How is today?")


@pytest.fixture
def nadia(platform):
    tenant, now = new_trader(platform, user_md(recent_example="It was March. Olga had left.")), platform.clock.now()
    tell(tenant, 21, "Copper is slow", "It is.", [f.Plan(rule="two trades")], {"memory/olga.md": "Has a dog."})
    facts = [f.Quote(text="Olga pawned the violin"), f.Pressure(text="an heirloom sold")]
    tell(tenant, 20, "Olga pawned the violin, 07700 900123", "That is a loss.", facts, {"memory/debts.md": "In pawn."})
    review = f.Review(period="week", summary="A calmer week. The heirloom still weighs.")
    tell(
        tenant, 12, "Calmer", "Try +44 7700-900123. How is today?", [review, PORTRAIT], {"PROFILE.md": "A compensator."}
    )
    with tenant.writing() as tx:
        tx.conversation.add(
            CoachMessage(text="Do you miss your violin?", voice=Voice.MODEL), now, TODAY, InboxStatus.DONE
        )
        tx.documents.write("memory/weekly/2026-W08.md", "Thinks of buying violins back.")
        advance_to_today(tx, now)
    return tenant


def copy_of(platform, tenant):
    """Gives a function that puts the tenant's words and standing back as they are now."""
    tables = [table for table in tenant_tables() if table.info["reach"] is Reach.PRIVATE]
    with platform.database.transaction(tenant.id, write=False) as connection:
        rows = {table: connection.execute(table.select()).mappings().all() for table in [tenants, *tables]}

    def restore():
        with platform.database.transaction(tenant.id, write=True) as connection:
            connection.execute(tenants.update().values(epoch=0, erasing=False, last_id=rows[tenants][0]["last_id"]))
            for table in tables:
                connection.execute(table.delete())
                if rows[table]:
                    connection.execute(table.insert(), [dict(row) for row in rows[table]])

    return restore


def contents(tenant):
    with tenant.reading() as tx:
        files = sorted(file.text for file in tx.documents.files(DocumentKind.FILE, DocumentKind.LOG_NOTES))
        return tx.conversation.everything(), tx.journal.entries(), tx.journal.snapshot(), files


def logged(tenant):
    with tenant.reading() as tx:
        return [Erasure.model_validate_json(each.model_dump_json()) for each in erasures_of(tx)]


@on_sqlite
@pytest.mark.slow
def test_it_comes_to_the_same_wherever_it_is_cut_short(platform, nadia, monkeypatch):
    restore, writing = copy_of(platform, nadia), Tenant.writing
    assert held_words(platform, nadia, *GONE[2:]) == list(GONE[2:])
    erase(nadia, AllMentions("Olga"), platform.clock.now())
    assert held_words(platform, nadia, *GONE, *KEPT) == list(KEPT)
    whole = contents(nadia)
    monkeypatch.setattr(eraser, "MOST_STEPS", 1)
    monkeypatch.setattr(eraser, "LONGEST_SECONDS", 0)

    for lasts in count(1):
        restore()
        allowed = iter(range(1, lasts + 1))

        @contextmanager
        def until_killed(tenant, allowed=allowed):
            if not next(allowed, None):
                raise InterruptedError
            with writing(tenant) as tx:
                yield tx

        with monkeypatch.context() as patch, suppress(InterruptedError):
            patch.setattr(Tenant, "writing", until_killed)
            erase(nadia, AllMentions("Olga"), platform.clock.now())
            break
        assert platform.fleet.status(nadia.id).erasing
        finish_erasure(nadia)
        assert contents(nadia) == whole
    assert lasts > 10


@pytest.mark.parametrize("choice", [AllMentions("Olga"), WholeDay(TODAY - timedelta(days=20))], ids=["words", "day"])
def test_it_is_repeated_on_a_restored_record_from_a_log_that_holds_no_words(platform, nadia, choice):
    restore = copy_of(platform, nadia)
    erase(nadia, choice, platform.clock.now())
    whole, [erasure] = contents(nadia), logged(nadia)
    assert held_words(platform, nadia, "violin") == []
    restore()

    for _ in range(2):
        reapply(nadia, erasure)
        assert (contents(nadia), logged(nadia)) == (whole, [erasure])


@on_sqlite
def test_another_message_that_has_been_given_the_same_id_since_is_left_alone(platform, nadia):
    restore = copy_of(platform, nadia)
    erase(nadia, OneMessage(said := tell(nadia, 1, "A secret")), platform.clock.now())
    [erasure] = logged(nadia)
    restore()
    assert tell(nadia, 0, "Gold is quiet") == said

    reapply(nadia, erasure)

    assert held_words(platform, nadia, "Gold is quiet", "compensator") == ["Gold is quiet", "compensator"]


@on_sqlite
def test_what_was_erased_before_there_was_a_log_is_repeated_too(platform, nadia):
    restore = copy_of(platform, nadia)
    with nadia.writing() as tx:
        blank(tx, [each for each in tx.conversation.after(0) if "pawned" in each.body.text], platform.clock.now())
        tx.status.epoch += 1
    [erasure] = logged(nadia)
    restore()

    reapply(nadia, erasure)

    assert held_words(platform, nadia, "pawn", "heirloom", "Copper is slow") == ["Copper is slow"]


@on_sqlite
def test_helplines_that_are_still_on_their_way_are_not_withdrawn(platform):
    nadia, now = new_trader(platform), platform.clock.now()
    with nadia.writing() as tx:
        tx.conversation.add(TraderMessage(text="I want to die", distress="crisis"), now, TODAY, InboxStatus.DONE)
        replies = [CoachMessage(text="You want to die.", voice=Voice.MODEL), CoachMessage(text="Ring 988.")]
        posted = tx.outbox.post(replies, now, TODAY, DeliveryTerms(Urgency.CRISIS), ChannelName.TELEGRAM)

    erase(nadia, WholeDay(TODAY), now)

    with nadia.reading() as tx:
        assert [tx.outbox.get(each).delivery for each in posted] == [Delivery.WITHDRAWN, Delivery.QUEUED]
    assert held_words(platform, nadia, "to die", "Ring 988.") == ["Ring 988."]


@on_sqlite
def test_no_write_transaction_grows_with_the_record_or_with_what_is_erased(platform, monkeypatch):
    monkeypatch.setattr(eraser, "MOST_STEPS", 5)
    monkeypatch.setattr(eraser.time, "sleep", lambda _: None)
    tenant, statements, writes = trader_aged(platform, 28), Counter(), []

    def note(_connection, _cursor, statement, *_):
        if statement.startswith("BEGIN"):
            writes.append(statement == "BEGIN IMMEDIATE")
        elif writes[-1]:
            statements[len(writes)] += 1
            # Each read of words names its row or its day.
            assert not statement.startswith("SELECT") or "sealed" not in statement or " AND " in statement

    sa.event.listen(platform.database.engine, "before_cursor_execute", note)
    erase(tenant, AllMentions("thinking"), platform.clock.now())
    sa.event.remove(platform.database.engine, "before_cursor_execute", note)

    assert held_words(platform, tenant, "thinking") == []
    assert max(statements.values()) <= 5 * 8
    assert statements.total() > 500
