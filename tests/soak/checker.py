"""Judges a soak by its evidence. It imports nothing of Atlas's, so it shares none of Atlas's mistakes."""

from collections import Counter, defaultdict
from enum import StrEnum

from tests.soak.markers import owner_of, stamps_in, words_in

CAP_DOLLARS = 1.00
# Sonnet's list prices, in dollars for a million tokens.
PRICES = {"input": 2, "output": 10, "cache_read_input": 0.20, "ephemeral_5m_input": 2.50, "ephemeral_1h_input": 4}
# Once more after an unknown outcome, and once more after a crash.
MOST_COPIES_OF_A_REPLY = 3
STATE_FOR = {"active": "active", "past_due": "grace", "canceled": "archived"}


class Kind(StrEnum):
    MODEL = "model"
    BASIC = "basic coach"
    BOUNDARY = "budget's boundary"
    CRISIS = "crisis reply"
    APOLOGY = "apology"
    SLOW_DOWN = "slow down"
    PAYMENT_NOTICE = "payment notice"
    FAREWELL = "farewell"


_FIXED_LINES = {
    "as far as I can take you today": Kind.BOUNDARY,
    "local emergency number": Kind.CRISIS,
    "went wrong on my side": Kind.APOLOGY,
    "three slow breaths": Kind.SLOW_DOWN,
    "didn't go through": Kind.PAYMENT_NOTICE,
    "goodbye for now": Kind.FAREWELL,
}


def kind_of(text):
    if stamps_in(text):
        return Kind.MODEL
    return next((kind for line, kind in _FIXED_LINES.items() if line in text), Kind.BASIC)


def answer_to(written, received):
    """(kind, time), or None. Only the model names what it answers, so the others are matched by time."""
    heard = [(kind_of(each.text), each) for each in received]
    later = [(kind, each) for kind, each in heard if each.at > written.at]
    if written.crisis:
        return next(((kind, each.at) for kind, each in later if kind is Kind.CRISIS), None)
    candidates = [
        *((kind, each.at) for kind, each in later if kind is Kind.MODEL and written.word in words_in(each.text)),
        *((kind, each.at) for kind, each in later if kind in (Kind.BASIC, Kind.APOLOGY)),
        # It is drawn once, and stands for whatever they write for the rest of the day.
        *((kind, max(each.at, written.at)) for kind, each in heard if kind is Kind.BOUNDARY),
    ]
    return next(iter(candidates), None)


def dollars_by_trader(model_calls):
    spent = defaultdict(float)
    for call in model_calls:
        if call.usage is not None:
            tokens = call.usage | call.usage["cache_creation"]
            cost = sum(tokens[f"{name}_tokens"] * price for name, price in PRICES.items()) / 1e6
            for trader in _owners(call.body):
                spent[trader] += cost
    return spent


def copies_of_stamps(chat):
    return Counter(stamp for each in chat.received for stamp in stamps_in(each.text))


def touchpoints_received(chat):
    return 0 if chat.written else sum(kind_of(each.text) in (Kind.MODEL, Kind.BASIC) for each in chat.received)


def every_acknowledged_message_is_answered(evidence):
    for chat in evidence.chats:
        for written in chat.written:
            if written.acknowledged and answer_to(written, chat.received) is None:
                yield f"trader {chat.trader} got no answer to {written.word}"


def every_acknowledged_message_is_stored_once(evidence):
    for chat in evidence.chats:
        stored = Counter(word for text in chat.exported for word in words_in(text))
        for written in chat.written:
            if stored[written.word] > 1 or (written.acknowledged and not stored[written.word]):
                yield f"trader {chat.trader}'s export holds {written.word} {stored[written.word]} times"


def no_unprompted_message_is_repeated(evidence):
    for chat in evidence.chats:
        kinds = Counter(kind_of(each.text) for each in chat.received)
        for what, received, allowed in (
            ("touchpoints", touchpoints_received(chat), chat.touchpoints_due),
            ("payment notices", kinds[Kind.PAYMENT_NOTICE], chat.stripe_statuses.count("past_due")),
            ("farewells", kinds[Kind.FAREWELL], chat.stripe_statuses.count("canceled")),
        ):
            if received > allowed:
                yield f"trader {chat.trader} got {received} {what}, with cause for {allowed}"


def every_touchpoint_is_tried(evidence):
    """It may still not arrive: one whose send has an unknown outcome is never sent again."""
    for chat in evidence.chats:
        if max(touchpoints_received(chat), chat.touchpoints_tried) < chat.touchpoints_due:
            yield f"trader {chat.trader}'s touchpoint fell due and was never sent"


def no_reply_comes_more_than_three_times(evidence):
    for chat in evidence.chats:
        for stamp, copies in copies_of_stamps(chat).items():
            if copies > MOST_COPIES_OF_A_REPLY:
                yield f"trader {chat.trader} got {stamp} {copies} times"
        kinds = Counter(kind_of(each.text) for each in chat.received)
        for kind, causes in ((Kind.BOUNDARY, 1), (Kind.BASIC, len(chat.written))):
            if chat.written and kinds[kind] > MOST_COPIES_OF_A_REPLY * causes:
                yield f"trader {chat.trader} got {kinds[kind]} messages of the {kind}"


def no_message_is_answered_by_two_turns(evidence):
    for chat in evidence.chats:
        for written in chat.written:
            answers = (each.text for each in chat.received if written.word in words_in(each.text))
            if len(stamps := {stamp for text in answers for stamp in stamps_in(text)}) > 1:
                yield f"{written.word} was answered by {' and '.join(sorted(stamps))}"


def no_cap_is_exceeded(evidence):
    for trader, dollars in dollars_by_trader(evidence.model_calls).items():
        if dollars > CAP_DOLLARS:
            yield f"trader {trader} cost ${dollars:.4f}"


def no_text_crosses_tenants(evidence):
    for call in evidence.model_calls:
        # A call that names nobody could not be priced.
        if len(owners := _owners(call.body)) != 1:
            yield f"a model call holds the words of traders {sorted(owners)}"
    for chat in evidence.chats:
        for text in [*(each.text for each in chat.received), *chat.exported]:
            if others := _owners(text) - {chat.trader}:
                yield f"trader {chat.trader} was shown the words of traders {sorted(others)}"


def no_text_reaches_logs_metrics_or_temporal(evidence):
    for name, content in evidence.public.items():
        text = content.decode("latin-1")
        if found := words_in(text) + stamps_in(text):
            yield f"{name} holds {found[0]}"


def subscriptions_end_as_stripe_has_them(evidence):
    for chat in evidence.chats:
        status = chat.stripe_statuses[-1] if chat.stripe_statuses else "active"
        if chat.state != STATE_FOR[status]:
            yield f"trader {chat.trader} is {chat.state}, where Stripe says {status}"


def recovery_needs_no_operator(evidence):
    yield from evidence.still_behind


def no_process_gives_up(evidence):
    yield from evidence.exits


CHECKS = (
    every_acknowledged_message_is_answered,
    every_acknowledged_message_is_stored_once,
    no_unprompted_message_is_repeated,
    every_touchpoint_is_tried,
    no_reply_comes_more_than_three_times,
    no_message_is_answered_by_two_turns,
    no_cap_is_exceeded,
    no_text_crosses_tenants,
    no_text_reaches_logs_metrics_or_temporal,
    subscriptions_end_as_stripe_has_them,
    recovery_needs_no_operator,
    no_process_gives_up,
)


def violations(evidence):
    """By the name of each check that fails."""
    return {check.__name__: found for check in CHECKS if (found := list(check(evidence)))}


def _owners(text):
    return {owner_of(word) for word in words_in(text)}
