import tracemalloc
from datetime import UTC, date, datetime

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from atlas.memory.search.engine.index import SearchIndex
from atlas.memory.search.engine.passages import Passage, chunks
from benchmarks import recall


def said(name, day, text, speaker="Dana"):
    return Passage(name, datetime.fromisoformat(day).replace(tzinfo=UTC), speaker, text, day)


HISTORY = [
    said("hello", "2024-03-04", "Good morning!"),
    said("ask", "2024-03-04", "What is your biggest fear?", "Atlas"),
    said("answer", "2024-03-04", "That my wife finds out about the account."),
    said("thanks", "2024-03-04", "Ok thanks."),
    said("may", "2024-05-08", "I moved my stop on EUR/USD."),
    said("coach", "2024-05-08", "You moved your stop on EUR/USD, Dana.", "Atlas"),
    said("june", "2024-06-12", "I moved my stop on EUR/USD."),
    said("sleep", "2024-07-01", "Barely slept, the baby was up all night."),
]
AXES = np.eye(16)


@pytest.fixture
def index():
    index = SearchIndex()
    index.add(HISTORY)
    return index


def ids(hits):
    return [hit.passage.id for hit in hits]


def matched(hits):
    return {hit.passage.id for hit in hits if hit.matched}


def embed_all(index):
    index.set_vectors([passage.id for passage in HISTORY], AXES[: len(HISTORY)])


def test_a_word_is_found_in_another_form(index):
    assert ids(index.search("sleeping", 5)) == ["sleep"]


def test_a_word_is_found_by_its_beginning(index):
    index.add([said("prep", "2024-07-02", "Skipped my preparation.")])
    assert ids(index.search("prep", 5)) == ["prep"]


@pytest.mark.parametrize("query", ["zebra", "", "  ", "?!", "what is the", "\x00\ud800", "zebra " * 100_000, "in 1999"])
def test_a_query_that_matches_nothing_returns_nothing(index, query):
    assert index.search(query, 5) == []
    embed_all(index)
    assert index.search(query, 5, AXES[-1]) == []


def test_an_empty_index_or_a_limit_of_zero_returns_nothing(index):
    assert SearchIndex().search("stop", 5, AXES[0]) == index.search("stop", 0) == index.search("stop", -1) == []


def test_an_answer_is_found_through_its_question_but_is_not_matched(index):
    hits = index.search("What is my biggest fear?", 2)
    assert set(ids(hits)) == {"ask", "answer"}
    assert matched(hits) == {"ask"}


def test_neighbours_are_those_of_the_thread_however_threads_interleave():
    index = SearchIndex()
    index.add([HISTORY[1], HISTORY[-1], HISTORY[2]])
    assert set(ids(index.search("fear", 5))) == {"ask", "answer"}


def test_a_word_that_is_looked_up_beats_a_memorable_neighbour():
    index = SearchIndex()
    index.add([*HISTORY, said("rich", "2024-07-02", "I my me " + " ".join(f"new{number}" for number in range(60)))])
    index.add([said("filler", "2024-07-02", "Hm."), said("bare", "2024-07-02", "Baby?")])
    assert set(ids(index.search("baby", 2))) == {"bare", "sleep"}


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("eurusd stop in June", "june"),
        ("What did I say about my stop on 8 May 2024?", "may"),
        ("stop last month", "june"),
        ("What did Atlas say about stops?", "coach"),
    ],
)
def test_a_date_or_a_speaker_picks_among_like_messages(index, query, first):
    assert ids(index.search(query, 1, today=date(2024, 7, 2))) == [first]


def test_what_was_told_soon_after_a_date_beats_what_was_told_long_after(index):
    index.add([said("august", "2024-08-01", HISTORY[6].text)])
    found = ids(index.search("stop on June 10", 9))
    assert found.index("june") < found.index("august")


def test_an_amount_that_looks_like_a_year_is_looked_up_as_a_number(index):
    index.add([said("amount", "2024-07-02", "Down $2,000.")])
    assert ids(index.search("drawdown of 2000", 5)) == ["amount"]


def test_a_date_alone_returns_that_day(index):
    assert matched(index.search("2024-05-08", 9)) == {"may", "coach"}


def test_a_month_is_also_a_word(index):
    index.add([said("contract", "2024-07-02", "Rolled into the December contract.")])
    assert ids(index.search("December", 5)) == ["contract"]


def test_of_equal_messages_the_latest_comes_first(index):
    index.add([said("august", "2024-08-01", HISTORY[6].text)])
    found = ids(index.search("stop", 9))
    assert found.index("august") < found.index("june")


def test_the_filter_applies_before_the_limit(index):
    assert ids(index.search("stop", 1, only=lambda passage: passage.speaker == "Atlas")) == ["coach"]


def test_a_phrase_inside_a_long_message_is_a_match(index):
    hits = index.search("NQ is chopping around lunch and I am tempted to move the stop again", 9)
    assert matched(hits) == {"may", "coach", "june"}


@pytest.mark.parametrize(
    "message", ["ok thanks", "good morning", "opened a second account with another futures broker"]
)
def test_small_talk_or_one_stray_word_is_no_match(index, message):
    hits = index.search(message, 9)
    assert hits
    assert matched(hits) == set()


def test_a_vector_finds_a_passage_that_shares_no_word(index):
    embed_all(index)
    hits = index.search("exhausted", 5, AXES[7])
    assert (ids(hits), matched(hits)) == (["sleep"], {"sleep"})


def test_a_passage_with_no_vector_yet_competes_with_those_that_have_one(index):
    embed_all(index)
    index.add([said("new", "2024-07-02", "Revenge traded gold.")])
    assert ids(index.search("Did I revenge trade?", 2, AXES[7] + 2 * AXES[-1])) == ["new", "sleep"]


def test_a_query_vector_changes_nothing_until_a_passage_has_one(index):
    assert index.search("stop", 5, AXES[0]) == index.search("stop", 5)


def test_a_vector_for_a_passage_that_has_gone_is_ignored(index):
    index.set_vectors(["sleep", "erased meanwhile"], AXES[:2])
    assert ids(index.search("exhausted", 5, AXES[0])) == ["sleep"]
    assert index.search("exhausted", 5, AXES[1]) == []


def test_vectors_of_the_wrong_shape_are_refused(index):
    embed_all(index)
    with pytest.raises(ValueError, match="two models"):
        index.search("stop", 5, np.ones(3))
    with pytest.raises(ValueError, match="two models"):
        index.set_vectors(["may"], np.ones((1, 3)))
    with pytest.raises(ValueError, match="2 ids"):
        index.set_vectors(["may", "june"], AXES[:1])


def test_adding_again_keeps_the_vector_unless_the_text_changed(index):
    embed_all(index)
    edited = said("sleep", "2024-07-01", "Rested.")
    index.add([*HISTORY, edited])
    assert (len(index), index.search("baby", 5), index.search("exhausted", 5, AXES[7])) == (len(HISTORY), [], [])
    assert ids(index.search("spouse", 1, AXES[2])) == ["answer"]


def test_a_discarded_passage_is_found_by_neither_word_nor_vector(index):
    embed_all(index)
    index.discard(["answer", "unknown"])
    assert index.search("wife", 5, AXES[2]) == []


def test_a_file_that_keeps_changing_does_not_grow_the_index(index):
    embed_all(index)
    for version in range(2000):
        index.discard(["log.md#1"])
        index.add(chunks("log.md", f"draft{version}"))
    assert index.size_bytes < 60_000
    assert ids(index.search("draft1999", 5)) == ["log.md#1"]
    assert index.search("draft1998", 5) == []
    assert ids(index.search("exhausted", 5, AXES[7])) == ["sleep"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.lists(st.lists(st.sampled_from(["stop", "stops?", "loss.", "trader", "trade", "I", "止损"])), max_size=12),
    st.sets(st.integers(0, 11)),
)
def test_discarding_leaves_the_index_as_if_never_added(texts, gone):
    passages = [said(str(n), f"2024-01-0{1 + n % 3}", " ".join(text)) for n, text in enumerate(texts)]

    def built(passages):
        index = SearchIndex()
        for passage in passages:
            index.add([passage])
            index.set_vectors([passage.id], AXES[[int(passage.id)]])
            index.search("trade", 1)
        return index

    def scores(index):
        return {hit.passage.id: hit.score for hit in index.search("stop trade loss", 20, AXES[1] + AXES[2])}

    pruned = built(passages)
    pruned.discard(map(str, gone))
    assert scores(pruned) == pytest.approx(scores(built(p for p in passages if int(p.id) not in gone)), abs=1e-4)


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_any_text_can_be_added_searched_and_discarded(text, query):
    index = SearchIndex()
    index.add([Passage("1", None, query, text, "")])
    assert all(np.isfinite(hit.score) for hit in index.search(f"{query} {text}", 5, today=date(2024, 1, 1)))
    index.discard(["1"])
    assert index.search(text, 5) == []


def test_size_bytes_is_close_to_the_memory_held(index):
    index.search("stop", 1)  # NumPy imports some of its parts on first use.
    tracemalloc.start()
    large = SearchIndex()
    large.add(said(f"m{n}", f"2024-01-{1 + n % 28:02}", f"Moved my stop at level{n % 700} again") for n in range(2000))
    large.set_vectors([f"m{n}" for n in range(2000)], np.ones((2000, 384)))
    large.search("stop", 1)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert large.size_bytes == pytest.approx(held, rel=0.25)


@pytest.mark.skipif(not recall.DATA.is_dir(), reason="the recall data is not beside the repository")
@pytest.mark.slow
def test_lexical_recall_on_long_conversations_meets_its_target():
    shares = [
        len({hit.passage.id for hit in each.index.search(question.text, recall.TOP)} & question.evidence)
        / len(question.evidence)
        for each in recall.load(recall.DATA)
        for question in each.questions
    ]
    assert np.mean(shares) >= recall.TARGETS["lexical"]
