from contextlib import closing

import pytest

from atlas.coach.turn.speaker import Attempt
from atlas.domain.journal import facts as f
from atlas.domain.timed_tasks import TimedTask
from atlas.memory.erasure.choice import OneMessage
from atlas.memory.erasure.eraser import erase
from atlas.memory.search import memory as memory_module
from atlas.memory.search import stored_indexes
from atlas.memory.search.memory import Memory
from atlas.runtime.wiring.coach import build_coach
from atlas.tenants.db.dump import dump_rows
from atlas.tenants.db.tables.core import documents
from atlas.tenants.records.conversation import Conversation
from atlas.tenants.records.indexes import IS_AN_INDEX, read_index, replace_indexes
from tests.memory.search.said import TODAY, TinyEmbedder, new_trader, tell

CHASED = "I chased the open again and doubled my size"
GRIEF = "Since the funeral I cannot see a way forward"
QUERIES = ("chasing the open", "copper", "kayak", "magpie", "funeral", "what did I say last week", "東京")


@pytest.fixture
def nadia(platform, monkeypatch):
    monkeypatch.setattr(stored_indexes, "STALE_AFTER_IDS", 5)
    tenant = new_trader(platform)
    tell(tenant, 90, CHASED, "What came first?", [f.Quote(text="I trade like a magpie"), f.Plan(rule="no copper")])
    tell(tenant, 60, GRIEF, "I am here.", distress="unsure")
    tell(tenant, 30, "東京の朝はいつも焦ってしまうので今日は待つことにします", files={"memory/family.md": "A kayak."})
    return tenant


def stored(tenant):
    with tenant.reading() as tx:
        return b"".join(
            read_index(tx.scope, row.name) for row in tx.scope.rows(tx.scope.select(documents, IS_AN_INDEX))
        )


def answers(tenant, embedder=None):
    with tenant.reading() as tx:
        quotes = tx.journal.chronicle().record.quotes
    with closing(Memory(embedder)) as memory:
        hits = [memory.calm_hits(tenant, memory.search(tenant, None, query, 3, today=TODAY)) for query in QUERIES]
        recalled = [memory.recall(tenant, cue, quotes) for cue in QUERIES]
    return [[(found.place, found.text, found.day, found.role) for found in each] for each in (*hits, *recalled)]


@pytest.mark.parametrize("embedder", [None, TinyEmbedder()], ids=["by words", "by meaning"])
def test_stored_indexes_answer_as_fresh_ones_do_without_reading_the_past_again(nadia, embedder, monkeypatch):
    with closing(Memory(embedder)) as memory:
        memory.store_indexes(nadia)
        with nadia.reading() as tx:
            quote, through = next(each for each in tx.journal.entries() if each.fact.kind == "quote"), tx.status.last_id
        tell(nadia, 90, "Not that", facts=[f.Withdrawn(entry=quote.id)], files={"memory/family.md": "A canoe."})
        tell(nadia, 3, "Chasing the open cost me the whole morning")
        memory.embed_all(nadia)

    opened, really_open = [], Conversation.open
    with monkeypatch.context() as patch:
        patch.setattr(Conversation, "open", lambda self, row: opened.append(row.id) or really_open(self, row))
        Memory(embedder).calm_hits(nadia, Memory(embedder).search(nadia, None, "copper", 3))
    assert min(opened) > through
    with_stored = answers(nadia, embedder)
    with nadia.writing() as tx:
        replace_indexes(tx.scope, {})
    assert with_stored == answers(nadia, embedder)
    assert CHASED in str(with_stored)
    assert not any(gone in str(with_stored) for gone in ("magpie", "kayak", GRIEF))


def test_a_quote_banked_since_they_were_stored_is_recalled_with_the_older_ones(nadia):
    Memory().store_indexes(nadia)
    tell(nadia, 1, "Yes", facts=[f.Quote(text="Copper is my kryptonite")])
    recalled = str(answers(nadia)[len(QUERIES) :])
    assert "Copper is my kryptonite" in recalled
    assert "I trade like a magpie" in recalled


def test_an_erasure_deletes_them_and_none_that_was_being_made_is_stored_after_it(platform, nadia, monkeypatch):
    secret = tell(nadia, 2, "My sister Wilhelmina lent me the money")
    Memory().store_indexes(nadia)
    assert b"Wilhelmina" in stored(nadia)

    def erase_first(*arguments):
        erase(nadia, OneMessage(secret), platform.clock.now())
        stored_indexes.store(*arguments)

    monkeypatch.setattr(memory_module, "store", erase_first)
    monkeypatch.setattr(memory_module, "is_stale", lambda *_: True)
    Memory().store_indexes(nadia)
    assert stored(nadia) == b""


def test_a_damaged_one_is_passed_over(nadia):
    expected = answers(nadia)
    Memory().store_indexes(nadia)
    with nadia.writing() as tx:
        part = documents.c.name == "search"
        assert tx.scope.update(documents, part, sealed=b"\x01 damaged") == 1
    assert answers(nadia) == expected


def test_one_that_a_newer_release_sealed_is_passed_over(nadia):
    Memory().store_indexes(nadia)
    with nadia.writing() as tx:
        sealed = tx.scope.first(documents, documents.c.name == "label").sealed
        tx.scope.update(documents, documents.c.name == "label", sealed=b"\x02" + sealed[1:])
    assert CHASED in [found.text for found in Memory().search(nadia, None, "chasing the open", 3)]


def test_distress_that_the_screen_finds_late_is_kept_out_though_they_were_stored_before(nadia):
    words = "The lighthouse keeper has put his affairs in order"
    said = tell(nadia, 1, words)
    with nadia.writing() as tx:
        tx.status.note_unscreened(said)
    Memory().store_indexes(nadia)
    assert Memory().calm_text(nadia, words) == words
    with nadia.writing() as tx:
        tx.conversation.mark_distress(said, "crisis")
        tx.status.note_screened(said, is_all=True)
    assert "lighthouse" not in Memory().calm_text(nadia, words)


async def test_the_janitors_task_stores_them_and_a_backup_leaves_them_out(platform, nadia):
    await build_coach(platform, None).run_timed_task(nadia, TimedTask.JANITOR, Attempt())
    assert CHASED.encode() in stored(nadia)
    with_them = list(dump_rows(platform.database))
    with nadia.writing() as tx:
        replace_indexes(tx.scope, {})
    assert sorted(dump_rows(platform.database)) == sorted(with_them)
