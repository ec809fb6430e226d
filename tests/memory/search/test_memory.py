import time
from contextlib import closing
from datetime import timedelta

import pytest
from prometheus_client import REGISTRY

from atlas.domain.journal import facts as f
from atlas.domain.messages import Medium
from atlas.memory.erasure.choice import OneMessage
from atlas.memory.erasure.eraser import erase
from atlas.memory.search.memory import Memory
from atlas.memory.search.surroundings import surroundings
from atlas.policy.distress.screen import DistressScreen
from atlas.services.encoder.transformer import Transformer
from atlas.tenants.db.tables.memory import vectors
from tests.fakes.encoder import real_encoder
from tests.fakes.waiting import eventually
from tests.memory.search.said import TODAY, TinyEmbedder, new_trader, tell

CASCADE = "When I get stopped out by a few ticks I jump straight back in to win it back."


@pytest.fixture
def nadia(platform):
    return new_trader(platform)


def places(memory, tenant, query, release=None, **options):
    return [found.place for found in memory.search(tenant, release, query, 5, **options)]


def stored(tenant):
    with tenant.reading() as tx:
        return tx.scope.rows(tx.scope.select(vectors))


def recalled(memory, tenant, cue):
    with tenant.reading() as tx:
        quotes = tx.journal.chronicle().record.quotes
    return [found.text for found in memory.recall(tenant, cue, quotes)]


def test_search_reaches_messages_quotes_archived_logs_summaries_notes_and_knowledge(platform, nadia):
    said = tell(nadia, 200, "My dentist moved the appointment", "Noted.", [f.Plan(rule="no copper before lunch")])
    tell(nadia, 8, "Done", facts=[f.Review(period="week", theme="sandbagging"), f.Quote(text="I trade like a magpie")])
    tell(nadia, 1, "Fine", files={"memory/family.md": "Her brother lends her a kayak."})
    memory = Memory()

    assert places(memory, nadia, "dentist")[0] == f"message/{said}"
    assert places(memory, nadia, "copper")[0] == "memory/daily/2025-08-14.md"
    assert "memory/weekly/2026-W08.md" in places(memory, nadia, "sandbagging")
    assert "I trade like a magpie" in [found.text for found in memory.search(nadia, None, "magpie", 5)]
    assert places(memory, nadia, "kayak") == ["memory/family.md"]
    release = platform.releases.current()
    assert places(memory, nadia, "revenge trading", release)[-1].startswith("knowledge/")
    assert places(memory, nadia, "pancake recipe", release) == []
    assert places(memory, new_trader(platform), "dentist") == []


def test_an_open_index_follows_new_messages_edits_and_withdrawals(nadia):
    memory = Memory()
    tell(nadia, 0, "Morning", facts=[f.Quote(text="copper owes me")], files={"memory/family.md": "A kayak."})
    assert places(memory, nadia, "kayak")
    assert places(memory, nadia, "copper")
    with nadia.reading() as tx:
        (quote,) = tx.journal.entries()

    said = tell(
        nadia, 0, "The dentist rang", facts=[f.Withdrawn(entry=quote.id)], files={"memory/family.md": "A canoe."}
    )

    assert (places(memory, nadia, "kayak"), places(memory, nadia, "copper")) == ([], [])
    assert places(memory, nadia, "canoe") == ["memory/family.md"]
    assert places(memory, nadia, "dentist")[0] == f"message/{said}"
    assert f"message/{said}" not in places(memory, nadia, "dentist", besides=[said])
    assert places(memory, nadia, "yesterday", today=TODAY + timedelta(days=1))
    with nadia.reading() as tx:
        assert [each.text for each in surroundings(tx, f"message/{said}")] == ["Morning", "The dentist rang"]
        assert (surroundings(tx, "history/1"), surroundings(tx, "USER.md")) == ([], None)


def test_recall_wants_substance_in_common_and_prefers_a_banked_quote(nadia):
    tell(nadia, 90, CASCADE, facts=[f.Quote(text="I jump straight back in to win it back")])
    tell(nadia, 80, "I want to take it easy and trade well today, honestly")
    tell(nadia, 70, "Jump straight back in and win it back", medium=Medium.TAP, choice="x")
    tell(nadia, 60, "Jump straight back in and win it back, says my friend", forwarded=True)
    tell(nadia, 50, "I slept four hours because the baby was teething")
    memory = Memory()

    assert recalled(memory, nadia, "Stopped again. Itching to jump in and win it all back") == [
        "I jump straight back in to win it back",
        CASCADE,
    ]
    assert recalled(memory, nadia, "Barely any sleep, the baby again") == [
        "I slept four hours because the baby was teething"
    ]
    for cue in ("ok thanks", "I want to trade today", "Four setups on the list, crude and gold first", ""):
        assert recalled(memory, nadia, cue) == []


def test_recall_passes_over_a_rating_that_gives_no_reason(nadia):
    reasoned = "I'd give it 4 out of 10, I chased the open again"
    for said in ("I'd give it 7 out of 10.", "Honestly I’d give today a solid eight out of ten", reasoned):
        tell(nadia, 9, said)
    tell(nadia, 8, "Done", facts=[f.Quote(text="I would give it 6 out of 10")])

    assert recalled(Memory(), nadia, "I'd give it 7 out of 10") in ([], [reasoned])
    assert recalled(Memory(), nadia, "I give it a solid eight out of ten") in ([], [reasoned])
    assert recalled(Memory(), nadia, "Chased the open") == [reasoned]


def test_no_search_waits_for_the_model_and_its_vectors_are_made_once_and_sealed(nadia):
    tell(nadia, 30, "So tired, really so very tired", "Rest.")
    embedder = TinyEmbedder(ready=False)
    with closing(Memory(embedder, settle_seconds=0)) as memory:
        assert (places(memory, nadia, "exhausted"), recalled(memory, nadia, "exhausted")) == ([], [])
        embedder.arrive()
        eventually(lambda: len(stored(nadia)) == 2)
        assert embedder.threads == {"embedding-backlog"}
        assert recalled(memory, nadia, "exhausted") == ["So tired, really so very tired"]
    assert all(b"\x00" * 16 not in row.sealed for row in stored(nadia))

    restarted = TinyEmbedder()
    with closing(Memory(restarted)) as memory:
        memory.embed_all(nadia)
        assert places(memory, nadia, "exhausted")
    assert restarted.embedded == ["exhausted"]

    Memory(TinyEmbedder("another")).embed_all(nadia)
    assert [row.model for row in stored(nadia)] == ["another"] * 2


@pytest.mark.parametrize("calms_down", [True, False])
@pytest.mark.slow
def test_vectors_wait_for_a_busy_process_but_not_for_ever(nadia, monkeypatch, calms_down):
    monkeypatch.setattr("atlas.memory.search.embedding_queue.LONGEST_WAIT_SECONDS", 600 if calms_down else 0.2)
    monkeypatch.setattr("atlas.memory.search.embedding_queue.LOOK_SECONDS", 0.05)
    monkeypatch.setattr("atlas.memory.search.embedding_queue._OtherThreads._cpu_seconds", staticmethod(time.monotonic))
    tell(nadia, 30, "So tired, really so very tired", "Rest.")
    with closing(Memory(TinyEmbedder(), settle_seconds=0.1)) as memory:
        places(memory, nadia, "exhausted")
        if calms_down:
            time.sleep(0.4)
            assert stored(nadia) == []
            monkeypatch.setattr("atlas.memory.search.embedding_queue._OtherThreads._cpu_seconds", staticmethod(float))
        eventually(lambda: len(stored(nadia)) == 2)


def test_a_model_that_cannot_be_had_is_counted_and_search_goes_on_by_words(nadia):
    tell(nadia, 3, "The dentist rang")
    labels = {"loop": "embedding"}
    before = REGISTRY.get_sample_value("atlas_loop_failures_total", labels) or 0
    embedder = TinyEmbedder(ready=False)
    embedder.loading = False
    with closing(Memory(embedder, settle_seconds=0)) as memory:
        assert places(memory, nadia, "dentist")
        eventually(lambda: REGISTRY.get_sample_value("atlas_loop_failures_total", labels) == before + 1)
        assert places(memory, nadia, "dentist")


def test_words_erased_while_they_were_being_embedded_leave_no_vector(platform, nadia):
    said = tell(nadia, 3, "I borrowed from my brother")

    class Interrupted(TinyEmbedder):
        def embed(self, texts):
            erase(nadia, OneMessage(said), platform.clock.now())
            return super().embed(texts)

    Memory(Interrupted()).embed_all(nadia)
    assert stored(nadia) == []


def test_this_month_reaches_no_earlier_one(nadia):
    old = tell(nadia, TODAY.day + 3, "I moved my stop again, moved the stop twice")
    memory = Memory()
    assert places(memory, nadia, "moved stop this month", today=TODAY) == []
    for query in ("moved stop last month", "moved stop before this month", "moved stop"):
        assert f"message/{old}" in places(memory, nadia, query, today=TODAY)


@pytest.mark.slow
def test_recall_does_not_encode_again_what_the_screen_has_just_read(nadia, monkeypatch):
    encoder, passes, states = real_encoder(), [], Transformer.states
    monkeypatch.setattr(Transformer, "states", lambda self, texts: passes.append(texts) or states(self, texts))
    with closing(Memory(encoder, screen=DistressScreen(encoder))) as memory:
        memory.screen.level(CASCADE)
        memory.recall(nadia, CASCADE, ())
    assert len(passes) == 1


def test_a_searchs_hits_are_screened_in_one_pass_and_unmarked_distress_stays_out(nadia, monkeypatch):
    grave = "Wrote goodbye letters and gave my dog to a neighbour."
    tell(nadia, 3, grave, "Tell me about the dog. What then?")
    tell(nadia, 2, "I walked the dog before the open", f"The dog helps. {grave}")
    encoder, passes, states = real_encoder(), [], Transformer.states
    monkeypatch.setattr(Transformer, "states", lambda self, texts: passes.append(texts) or states(self, texts))
    memory = Memory(screen=DistressScreen(encoder))
    assert {found.text for found in memory.calm_hits(nadia, memory.search(nadia, None, "dog", 8))} == {
        "Tell me about the dog. What then?",
        "I walked the dog before the open",
        "The dog helps. […]",
    }
    assert len(passes) == 1
