"""Each check passes a sound run, and fails a run with one thing wrong."""

import pytest

from tests.soak import checker
from tests.soak.evidence import Announcement, Chat, Evidence, ModelCall, Owed, Received, Send, WakeUp, Written
from tests.soak.markers import mark_of, name_of, stamp_of, word_of

WRITER, SLEEPER, PAYER, SCALPER, REMINDED = range(5)
WORD = word_of(WRITER, 1)
REPLY = f"Noted, {WORD} {stamp_of(0)}."
NOTICE = "Your payment didn't go through."
NEAR, REACHED = "That's 1 of the 2 trades you allow yourself. One left.", "That's 3 trades today, and your rule is 2."
FIRST, SECOND = word_of(REMINDED, 1), word_of(REMINDED, 2)
REMINDER = f"Your reminder, Sam: {FIRST}"
NEWS = f"A message from the people who run Atlas: {mark_of(0)}"


def usage(output_tokens):
    written = {"ephemeral_5m_input_tokens": 0, "ephemeral_1h_input_tokens": 0}
    return {"input_tokens": 0, "cache_read_input_tokens": 0, "cache_creation": written, "output_tokens": output_tokens}


def sound():
    """At every limit: a reply that came seven times, a trader who cost exactly the cap, and messages that were lost."""
    writer = Chat(WRITER, [Written(WORD, 1, acknowledged=True)], [Received(REPLY, 2)] * 7, exported=[f"Hello. {WORD}"])
    sleeper = Chat(SLEEPER, received=[Received(f"Morning, {stamp_of(1)}.", 2)], owed=[Owed("morning")])
    sleeper.wake_ups = [WakeUp("morning", 1, True, "due")]
    payer = Chat(PAYER, received=[Received(NOTICE, 2), Received(NEWS, 3)], stripe_statuses=["active", "past_due"])
    scalper = Chat(SCALPER, received=[Received(NEAR, 2)], fills=["a"], exported_fills=["a"])
    scalper.owed = [Owed(checker.RULE_NEAR), Owed(checker.RULE_REACHED)]
    scalper.wake_ups = [
        WakeUp(checker.RULE_NEAR, 1, True, "due"),
        WakeUp(checker.RULE_REACHED, 3, False, "unconfirmed"),
    ]
    scalper.sends = [Send(REACHED, 3, 4, unclear=True), Send(NEWS, 5, 6, unclear=True)]
    # Their second reminder was about to go when the sender was killed.
    reminded = Chat(
        REMINDED, received=[Received(REMINDER, 2)], owed=[Owed("reminder", FIRST), Owed("reminder", SECOND)]
    )
    reminded.wake_ups = [WakeUp("reminder", 1, True, "due"), WakeUp("reminder", 500, False, "unconfirmed")]
    chats = [writer, sleeper, payer, scalper, reminded]
    for chat in chats:
        chat.state = "grace" if chat is payer else "active"
    news = Announcement(mark_of(0), 2, {PAYER, SCALPER}, {"sent": 1, "unconfirmed": 1, "on_hold": 1})
    return Evidence(chats, [ModelCall(WORD, usage(100_000))], {"web.log": b"started"}, [news], blows=[(501, 501)])


def announced(**fields):
    return lambda evidence: vars(evidence.announcements[0]).update(fields)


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
        has(WRITER, received=[Received("Something on my side is holding up my answer.", 2)]),
        has(WRITER, written=[Written(WORD, 1, crisis=True, acknowledged=True)]),
    ],
    checker.every_acknowledged_message_is_stored_once: [has(WRITER, exported=[]), has(WRITER, exported=[WORD, WORD])],
    checker.no_unprompted_message_is_repeated: [
        receives(SLEEPER, f"Morning, {stamp_of(1)}."),
        receives(SLEEPER, "The same morning, from the basic coach."),
        receives(PAYER, NOTICE),
        receives(PAYER, "This is goodbye for now."),
        receives(SCALPER, NEAR),
        lambda evidence: evidence.chats[SCALPER].received.extend([Received(REACHED, 4)] * 2),
        receives(REMINDED, REMINDER),
        receives(WRITER, "Your reminder, Sam: one that was never set"),
        receives(PAYER, NEWS),
    ],
    checker.every_acknowledged_fill_is_stored_once: [
        has(SCALPER, exported_fills=[]),
        has(SCALPER, exported_fills=["a", "a"]),
    ],
    checker.what_was_due_arrived_or_has_a_true_reason: [
        has(SLEEPER, received=[]),
        has(SLEEPER, received=[], wake_ups=[]),
        has(SLEEPER, received=[], wake_ups=[WakeUp("morning", 1, False, "unreachable")]),
        has(SLEEPER, received=[], wake_ups=[WakeUp("morning", 1, False, "unconfirmed")]),
        has(SLEEPER, wake_ups=[WakeUp("morning", 1, False, "expired")]),
        has(SCALPER, sends=[Send(REACHED, 3, 4, unclear=False), Send(NEWS, 5, 6, unclear=True)]),
        has(REMINDED, received=[]),
        lambda evidence: evidence.blows.clear(),
    ],
    checker.every_announcement_is_accounted_for: [
        announced(outcomes={"sent": 2}),
        announced(outcomes={"sent": 1, "on_hold": 1}),
        announced(outcomes={"sent": 1, "unconfirmed": 2}),
        announced(outcomes={"sent": 1, "unconfirmed": 1, "waiting": 1}),
        announced(owed_to={PAYER, SLEEPER}),
    ],
    checker.no_reply_comes_too_often: [
        receives(WRITER, REPLY),
        has(WRITER, received=[Received("The basic coach.", 2)] * 8),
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
