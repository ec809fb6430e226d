"""Each check passes a sound run, and fails a run with one thing wrong."""

import pytest

from tests.soak import checker
from tests.soak.evidence import Chat, Evidence, ModelCall, Received, Written
from tests.soak.markers import name_of, stamp_of, word_of

WRITER, SLEEPER, PAYER = range(3)
WORD = word_of(WRITER, 1)
REPLY = f"Noted, {WORD} {stamp_of(0)}."
NOTICE = "Your payment didn't go through."


def usage(output_tokens):
    written = {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 0}
    return {"input_tokens": 0, "cache_read_input_tokens": 0, "cache_creation": written, "output_tokens": output_tokens}


def sound():
    """At every limit: a reply that came three times, and a trader who cost exactly the cap."""
    writer = Chat(WRITER, [Written(WORD, 1, acknowledged=True)], [Received(REPLY, at) for at in (2, 3, 4)])
    writer.exported = [f"Hello. {WORD}"]
    sleeper = Chat(SLEEPER, received=[Received(f"Morning, {stamp_of(1)}.", 2)], touchpoints_due=1)
    payer = Chat(PAYER, received=[Received(NOTICE, 2)], stripe_statuses=["active", "past_due"], state="grace")
    writer.state = sleeper.state = "active"
    return Evidence([writer, sleeper, payer], [ModelCall(WORD, usage(100_000))], {"web.log": b"started"})


def receives(trader, text):
    return lambda evidence: evidence.chats[trader].received.append(Received(text, 4))


def has(trader, **fields):
    return lambda evidence: vars(evidence.chats[trader]).update(fields)


def calls(body, billed=None):
    return lambda evidence: evidence.model_calls.append(ModelCall(body, billed))


SPOILED = {
    checker.every_acknowledged_message_is_answered: [
        has(WRITER, received=[]),
        has(WRITER, received=[Received(f"Noted, {word_of(WRITER, 2)} {stamp_of(0)}.", 2)]),
        has(WRITER, received=[Received("The basic coach, before they wrote.", 0)]),
        has(WRITER, written=[Written(WORD, 1, crisis=True, acknowledged=True)]),
    ],
    checker.every_acknowledged_message_is_stored_once: [has(WRITER, exported=[]), has(WRITER, exported=[WORD, WORD])],
    checker.no_unprompted_message_is_repeated: [
        receives(SLEEPER, f"Morning, {stamp_of(1)}."),
        receives(SLEEPER, "The same morning, from the basic coach."),
        receives(PAYER, NOTICE),
        receives(PAYER, "This is goodbye for now."),
    ],
    checker.every_touchpoint_is_tried: [has(SLEEPER, received=[])],
    checker.no_reply_comes_more_than_three_times: [
        receives(WRITER, REPLY),
        has(WRITER, received=[Received("The basic coach.", 2)] * 4),
    ],
    checker.no_message_is_answered_by_two_turns: [receives(WRITER, f"Noted, {WORD} {stamp_of(2)}.")],
    checker.no_cap_is_exceeded: [calls(WORD, usage(1))],
    checker.no_text_crosses_tenants: [
        calls(f"{WORD} {name_of(SLEEPER)}"),
        calls("nobody's words"),
        receives(WRITER, f"Hello, {name_of(SLEEPER)}."),
        has(PAYER, exported=[WORD]),
    ],
    checker.no_text_reaches_logs_metrics_or_temporal: [
        lambda evidence: evidence.public.update({"temporal.db": b"\xff\x00" + WORD.encode()}),
        lambda evidence: evidence.public.update({"agent.log": stamp_of(0).encode()}),
    ],
    checker.subscriptions_end_as_stripe_has_them: [has(PAYER, state="active"), has(WRITER, state="archived")],
    checker.recovery_needs_no_operator: [lambda evidence: evidence.still_behind.append("web-0 is not ready")],
    checker.no_process_gives_up: [lambda evidence: evidence.exits.append("web-0 ended with status 1")],
}


def test_a_sound_run_passes():
    assert checker.violations(sound()) == {}


def test_a_message_that_was_never_acknowledged_is_owed_nothing():
    evidence = sound()
    evidence.chats[WRITER].written.append(Written(word_of(WRITER, 2), 5))
    assert checker.violations(evidence) == {}


@pytest.mark.parametrize("check", checker.CHECKS, ids=lambda check: check.__name__)
def test_each_check_fails_alone_when_its_promise_is_broken(check):
    for spoil in SPOILED[check]:
        spoil(evidence := sound())
        assert list(checker.violations(evidence)) == [check.__name__]
