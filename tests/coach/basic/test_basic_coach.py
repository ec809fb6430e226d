import random
from datetime import timedelta
from itertools import pairwise

import pytest

from atlas.domain.day import Touchpoint
from atlas.domain.journal.facts import ErrorType, Moment, Outcome, Override, Plan, Pressure, Routine
from atlas.domain.messages import Medium, TraderMessage
from atlas.policy.decisions import Cue
from tests.coach.desk import MONDAY, NOOR, Desk, newcomer

pytestmark = pytest.mark.slow

TUESDAY = MONDAY + timedelta(1)


def asked_about(item):
    desk = Desk()
    desk.wake("morning")
    while desk.last.asked != item:
        desk.answer("Skip")
    return desk


def test_a_morning_becomes_a_plan_and_is_handed_back():
    desk = Desk()
    desk.wake("morning")
    desk.answer("Short on sleep", "some", "up off the low", "a held retest", "two trades", "two losses", "7/10", "yep")
    assert desk.sheet.plan == Plan(
        state="Short on sleep",
        routine=Routine.PARTIAL,
        bias="up off the low",
        trigger="a held retest",
        rule="two trades",
        stay_out="two losses",
        confidence=7,
        written=True,
    )
    assert [pressure.type for pressure in desk.sheet.facts(Pressure)] == ["sleep"]
    assert "Rule: two trades" in desk.last.text
    desk.at(MONDAY, "11:00").wake("midsession")
    assert "“two trades.”" in desk.last.text


def test_yesterdays_rule_is_one_tap_away():
    desk = Desk()
    desk.wake("morning")
    desk.finish(rule="no $name after 11")
    desk.at(TUESDAY, "08:40").wake("morning")
    desk.finish(rule="Same as last time")
    assert desk.sheet.plan.rule == "no $name after 11"
    assert "no $name after 11" in desk.last.text


def test_a_walk_away_ends_the_morning_and_shortens_the_debrief():
    desk = Desk()
    desk.wake("morning")
    desk.answer("Not trading today")
    assert (desk.sheet.plan, desk.last.asked) == (Plan(walked_away=True), None)
    desk.at(MONDAY, "14:00").wake("debrief", Cue.SHORT_DEBRIEF)
    desk.answer("I stayed out", "Easy", "9")
    assert desk.last.asked is None
    assert desk.sheet.debriefed
    assert desk.sheet.sat_out


def test_a_deep_debrief_takes_trades_one_by_one_and_a_quick_one_asks_less():
    deep, quick = Desk().at(MONDAY, "14:00"), Desk(NOOR + "debrief_depth: quick").at(MONDAY, "14:00")
    for desk in (deep, quick):
        desk.wake("debrief")
        desk.answer("choppy", "I traded")
    deep.answer("Lost, on plan", "Won, off plan")
    deep.finish(slip="Chased a move")
    quick.finish()
    assert [(trade.outcome, trade.on_plan) for trade in deep.sheet.trades] == [("loss", True), ("win", False)]
    assert [(slip.type, slip.self_named) for slip in deep.sheet.slips] == [(ErrorType.FOMO_ENTRY, True)]
    assert quick.sheet.debriefed
    assert len(quick.messages) < len(deep.messages) - 8


def test_a_trade_followed_from_entry_to_loss_counts_once_and_the_next_loss_is_another():
    desk = Desk().at(MONDAY, "10:00")
    desk.answer("hi", "I'm in a trade", "Planned", "Leave it alone", "It lost")
    assert desk.last.asked == "heat"
    desk.answer("I'm level", "Something else came up", "Took a loss", "No, it wasn't")
    assert [(trade.outcome, trade.on_plan) for trade in desk.sheet.trades] == [
        (Outcome.LOSS, True),
        (Outcome.LOSS, False),
    ]
    assert desk.last.asked == "heat"


def test_the_reason_for_breaking_a_rule_comes_back_at_the_debrief():
    desk = Desk().at(MONDAY, "10:00")
    desk.answer("hi", "About to trade", "No", "it has to bounce")
    assert desk.sheet.facts(Override) == (Override(reason="it has to bounce"),)
    desk.at(MONDAY, "14:00").wake("debrief")
    desk.answer("meh", "I traded", "Lost, off plan", "That's all of them")
    assert "“it has to bounce.”" in desk.last.text


@pytest.mark.parametrize("situation", ["Several losses", "Traded one really well", "Missed a setup", "Went off plan"])
def test_each_situation_is_recorded_and_comes_to_an_end(situation):
    desk = Desk().at(MONDAY, "10:00")
    desk.answer("hi", situation)
    flow = desk.last.flow
    desk.finish()
    assert [moment.type for moment in desk.sheet.facts(Moment)] == [flow]


def test_free_text_is_never_guessed_into_a_choice():
    desk = asked_about("routine")
    assert desk.answer("not all of it, to be honest").facts == ()
    assert desk.last.asked == "routine"
    assert "need a tap" in desk.last.text


@pytest.mark.parametrize(
    ("typed", "rating"),
    [
        ("8", 8),
        ("a solid 8/10", 8),
        ("eight", 8),
        ("0", 0),
        ("11", None),
        ("-1", None),
        ("6 or 7", None),
        ("7.5", None),
    ],
)
def test_a_rating_is_read_only_when_it_is_plain(typed, rating):
    desk = asked_about("confidence")
    desk.answer(typed)
    assert (desk.sheet.plan or Plan()).confidence == rating


@pytest.mark.parametrize(
    "said",
    [
        TraderMessage(text="look", medium=Medium.PHOTO),
        TraderMessage(text="", medium=Medium.STICKER),
        TraderMessage(text="", medium=Medium.FILE),
        TraderMessage(text="BUY NOW", forwarded=True),
        TraderMessage(text="fixed a typo", edited=True),
        TraderMessage(text="should I buy gold?"),
        TraderMessage(text="Old", medium=Medium.TAP, choice="morning:gone:x:20260302"),
    ],
)
def test_what_is_not_an_answer_gets_a_reply_and_the_question_again(said):
    desk = asked_about("rule")
    question = desk.last.text
    draft = desk.turn(said)
    assert (draft.facts, desk.last.asked) == ((), "rule")
    assert desk.last.text != question


def test_distress_is_not_filed_as_an_answer_or_coached_through():
    desk = asked_about("rule")
    draft = desk.turn(TraderMessage(text="that was the rent money", distress="ruin"))
    assert (draft.facts, desk.last.asked) == ((), None)


def test_lines_typed_in_a_burst_make_one_answer():
    desk = asked_about("rule")
    desk.turn(TraderMessage(text="/ES only"), TraderMessage(text="and no adding"))
    assert desk.sheet.plan.rule == "/ES only\nand no adding"


def test_a_tap_on_yesterdays_button_is_about_yesterday():
    desk = Desk().at(MONDAY, "14:00")
    desk.wake("debrief")
    desk.answer("quiet")
    tap = desk.tap_of("I stayed out")
    desk.at(TUESDAY, "08:00").turn(tap)
    assert desk.chronicle.sheet(MONDAY).sat_out
    assert desk.sheet.debrief is None
    assert desk.last.flow == "morning"


@pytest.mark.parametrize("answers", [True, False])
def test_no_touchpoint_opens_as_it_did_the_day_before(answers):
    desk, openers = Desk(), {"morning": [], "midsession": [], "debrief": [], "evening": []}
    for day in (MONDAY + timedelta(days) for days in range(12) if days % 7 < 5):
        for (touchpoint, said), clock in zip(openers.items(), ("08:40", "11:00", "14:00", "20:50"), strict=True):
            desk.at(day, clock).wake(touchpoint)
            said.append(desk.last.text[:30])
            if answers:
                desk.finish(rule="two trades", takeaway="wait")
    for said in openers.values():
        assert [opener for opener, following in pairwise(said) if opener == following] == []


@pytest.mark.parametrize("seed", range(4))
def test_a_trader_who_taps_and_types_at_random_always_gets_one_clean_question(seed):
    dice, desk, old = random.Random(seed), newcomer() if seed % 2 else Desk(), []
    words = ["hm", "skip", "7", "no", "later", "Chicago", "9-11am", "/plan", "/review", "/debrief", "🙂", "x" * 8_000]
    for _ in range(150):
        desk.now += timedelta(minutes=dice.choice([0, 0, 0, 1, 90, 600]))
        fresh = [desk.tap_of(label) for label in desk.labels_or_none if not desk.tap_of(label).command]
        old += fresh[:1]
        if desk.onboarded and dice.random() < 0.1:
            draft = desk.wake(dice.choice(list(Touchpoint)))
        else:
            draft = desk.turn(
                dice.choice(dice.choice([fresh, fresh, old, []]) or [TraderMessage(text=dice.choice(words))])
            )
        assert draft.coach_messages
        for coach_message in draft.coach_messages:
            assert 0 < len(coach_message.text) < 4_000
            assert coach_message.text.count("?") <= 1, coach_message.text
            assert "$" not in coach_message.text + "".join(button.label for button in coach_message.buttons)
            assert all(len(button.choice.encode()) <= 64 for button in coach_message.buttons)
