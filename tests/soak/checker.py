"""Judges a soak by its evidence. It imports nothing of Atlas's, so it shares none of Atlas's mistakes."""

from collections import Counter, defaultdict
from functools import cache

from tests.soak.evidence import Kind
from tests.soak.markers import owner_of, stamps_in, words_in

CAP_DOLLARS = 1.00
# Sonnet's list prices, in dollars for a million tokens.
PRICES = {"input": 2, "output": 10, "cache_read_input": 0.20, "ephemeral_5m_input": 2.50, "ephemeral_1h_input": 4}
# Six sends with an unknown outcome, and one more after a crash.
MOST_COPIES_OF_A_REPLY = 7
STATE_FOR = {"active": "active", "past_due": "grace", "canceled": "archived"}
TOUCHPOINTS, RULE_NEAR, RULE_REACHED, REMINDER = (
    ("morning", "debrief"),
    "rule_near:max_trades_per_day",
    "rule_reached:max_trades_per_day",
    "reminder",
)
# How long Atlas may take to record Telegram's answer, and to begin a send that is due, on a machine that is struck.
RECORDING_SECONDS, BEGINNING_SECONDS = 5, 120
_SAID_AS = {
    **dict.fromkeys(TOUCHPOINTS, (Kind.MODEL, Kind.BASIC)),
    RULE_NEAR: (Kind.RULE_NEAR,),
    RULE_REACHED: (Kind.RULE_REACHED,),
    REMINDER: (Kind.REMINDER,),
}
_FIXED_LINES = {
    "as far as I can take you today": Kind.BOUNDARY,
    "local emergency number": Kind.CRISIS,
    "went wrong on my side": Kind.APOLOGY,
    "holding up my answer": Kind.DELAYED,
    "three slow breaths": Kind.SLOW_DOWN,
    "didn't go through": Kind.PAYMENT_NOTICE,
    "goodbye for now": Kind.FAREWELL,
    "Reminder set for": Kind.REMINDER_SET,
    "Your reminder,": Kind.REMINDER,
    "One left.": Kind.RULE_NEAR,
    "all that you allow yourself": Kind.RULE_REACHED,
    "and your rule is": Kind.RULE_REACHED,
    "from the people who run Atlas": Kind.ANNOUNCEMENT,
}


@cache
def kind_of(text):
    if stamps_in(text):
        return Kind.MODEL
    return next((kind for line, kind in _FIXED_LINES.items() if line in text), Kind.BASIC)


def answer_to(written, received):
    """(kind, time), or None. The model and a confirmation name what they answer. The rest are matched by time."""
    heard = [(kind_of(each.text), each) for each in received]
    later = [(kind, each) for kind, each in heard if each.at > written.at]
    if written.crisis:
        return next(((kind, each.at) for kind, each in later if kind is Kind.CRISIS), None)
    naming = (Kind.MODEL, Kind.REMINDER_SET)
    candidates = [
        *((kind, each.at) for kind, each in later if kind in naming and written.word in words_in(each.text)),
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


def copies_of(owed, messages):
    return [each for each in messages if kind_of(each.text) in _SAID_AS[owed.name] and owed.word in each.text]


def with_records(chat):
    """Each message that is owed, and its wake-up or None. Those of one name are decided in order."""
    records = defaultdict(list)
    for each in chat.wake_ups:
        records[each.name].append(each)
    return [(owed, records[owed.name].pop(0) if records[owed.name] else None) for owed in chat.owed]


def cause_of_doubt(sends, due, blows):
    """Why Atlas could not know whether a message with these sends arrived, or None if it could."""

    def was_struck(since, until):
        return any(began <= until and since <= ended for began, ended in blows)

    last = max(sends, key=lambda send: send.began, default=None)
    if last and last.unclear:
        return "Telegram's answer was unclear"
    if last and was_struck(last.began, last.ended + RECORDING_SECONDS):
        return "struck in mid-send"
    # It records that a send has begun before it calls, so Telegram may have seen nothing of the last one.
    since = last.ended if last else due
    return "struck as it began" if was_struck(since, since + BEGINNING_SECONDS) else None


def fates(evidence):
    """(trader, what was owed, what became of it, whether that is sound)."""
    for chat in evidence.chats:
        for owed, record in with_records(chat):
            yield chat.trader, owed, *_fate(owed, record, chat, evidence.blows)


def _fate(owed, record, chat, blows):
    arrived = bool(copies_of(owed, chat.received))
    what = "arrived" if arrived else "did not arrive"
    if record is None:
        return f"{what}, and has no record", False
    if record.sent:
        return ("arrived", True) if arrived else ("did not arrive, and is recorded as sent", False)
    # No trader who is owed a message gives cause for any other reason, and no fault lasts until one expires.
    if record.reason != "unconfirmed":
        return f"{what}, and is recorded as {record.reason}", False
    cause = cause_of_doubt(copies_of(owed, chat.sends), record.at, blows)
    return f"{what}, unconfirmed: {cause or 'for no cause'}", cause is not None


def reached_by(announcement, evidence):
    """Copies by trader."""
    return Counter(chat.trader for chat in evidence.chats for each in chat.received if announcement.mark in each.text)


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


def every_acknowledged_fill_is_stored_once(evidence):
    for chat in evidence.chats:
        stored = Counter(chat.exported_fills)
        for fill in {*chat.fills, *stored}:
            if stored[fill] != 1:
                yield f"trader {chat.trader}'s export holds fill {fill} {stored[fill]} times"


def no_unprompted_message_is_repeated(evidence):
    for chat in evidence.chats:
        kinds, owed = Counter(kind_of(each.text) for each in chat.received), Counter(each.name for each in chat.owed)
        touchpoints = 0 if chat.written else kinds[Kind.MODEL] + kinds[Kind.BASIC]
        for what, received, allowed in (
            ("touchpoints", touchpoints, sum(owed[name] for name in TOUCHPOINTS)),
            ("payment notices", kinds[Kind.PAYMENT_NOTICE], chat.stripe_statuses.count("past_due")),
            ("farewells", kinds[Kind.FAREWELL], chat.stripe_statuses.count("canceled")),
            ("warnings of a rule", kinds[Kind.RULE_NEAR], owed[RULE_NEAR]),
            ("messages of a rule reached", kinds[Kind.RULE_REACHED], owed[RULE_REACHED]),
            ("reminders", kinds[Kind.REMINDER], owed[REMINDER]),
            *((f"reminders of {each.word}", len(copies_of(each, chat.received)), 1) for each in chat.owed if each.word),
        ):
            if received > allowed:
                yield f"trader {chat.trader} got {received} {what}, with cause for {allowed}"
    for announcement in evidence.announcements:
        for trader, copies in reached_by(announcement, evidence).items():
            if copies > 1:
                yield f"trader {trader} got announcement {announcement.mark} {copies} times"


def what_was_due_arrived_or_has_a_true_reason(evidence):
    for trader, owed, fate, is_sound in fates(evidence):
        if not is_sound:
            yield f"trader {trader}'s {f'{owed.name} {owed.word}'.strip()} {fate}"


def every_announcement_is_accounted_for(evidence):
    """Atlas gives counts, and not names."""
    for each in evidence.announcements:
        reached, counts = reached_by(each, evidence).keys(), Counter(each.outcomes)
        sends = {chat.trader: [send for send in chat.sends if each.mark in send.text] for chat in evidence.chats}
        in_doubt = {trader for trader in sends if cause_of_doubt(sends[trader], each.at, evidence.blows)}
        missed = each.owed_to - reached
        if (
            counts.keys() - {"sent", "unconfirmed", "on_hold", "not_coached", "withdrawn"}
            or counts["sent"] > len(reached)
            or len(reached) + len(missed) > counts["sent"] + counts["unconfirmed"]
            or counts["unconfirmed"] > len(in_doubt)
            or missed - in_doubt
        ):
            yield f"{each.mark} reached {len(reached)}, missed {sorted(missed)}, and is listed as {each.outcomes}"


def no_reply_comes_too_often(evidence):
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
            answers = (each.text for each in chat.received if written.word in each.text)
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
    every_acknowledged_fill_is_stored_once,
    no_unprompted_message_is_repeated,
    what_was_due_arrived_or_has_a_true_reason,
    every_announcement_is_accounted_for,
    no_reply_comes_too_often,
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
