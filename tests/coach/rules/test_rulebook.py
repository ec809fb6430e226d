"""/rules, /today and the basic coach, without storage."""

from datetime import timedelta

import pytest

from atlas.coach.commands import rules as commands
from atlas.coach.commands.request import TurnRequest
from atlas.coach.model.fact_checks import FactChecks
from atlas.coach.rules.binding import bound
from atlas.coach.rules.spoken_money import money_in
from atlas.coach.turn.context import Draft
from atlas.domain.journal.rules import RuleDeferred
from atlas.domain.messages import CoachMessage, Message, TraderMessage
from atlas.domain.trading.rules import FreeRule
from atlas.domain.user_md.document import parse_user_md
from atlas.policy.rules.changes import with_deferred
from tests.coach.desk import INTERVIEW, MONDAY, NOOR, Desk, newcomer

RULES = "daily_loss_limit: $600\nwait_after_loss_minutes: 15\nown_rules: [No news trades because I freeze]\n"


def keep(desk, draft):
    desk.files |= draft.files
    desk.chronicle = desk.chronicle.plus(draft.facts, desk.now)
    desk.messages += [Message(len(desk.messages), desk.now, desk.today, each) for each in draft.coach_messages]
    desk.now += timedelta(seconds=10)
    return desk.last.text


def send(desk, line):
    said = TraderMessage(text=line)
    context = desk.context(said)
    return keep(
        desk, bound(context, getattr(commands, said.command.name)(TurnRequest(context, said.argument, None, None)))
    )


def tomorrow(desk):
    return parse_user_md(with_deferred(desk.files["USER.md"], desk.sheet.facts(RuleDeferred)))


def in_session():
    return Desk(NOOR + RULES).at(MONDAY, "10:00")


@pytest.mark.parametrize(
    ("argument", "field", "shown"),
    [
        ("loss $1,500 because rent", "daily_loss_limit", "$1,500"),
        ("daily_loss_limit: 600, rent", "daily_loss_limit", "600"),
        ("trades 3 - rent", "max_trades_per_day", "3"),
        ("losses two because rent", "max_losses_in_a_row", "2"),
        ("size 0.5 because rent", "max_size", "0.5"),
        ("wait 1h because rent", "wait_after_loss_minutes", "60 min"),
        ("last 11:30 because rent", "no_trading_after", "11:30"),
        ("no more than 4 trades a day because rent", "max_trades_per_day", "4"),
    ],
)
def test_a_rule_is_set_with_its_reason(argument, field, shown):
    desk = Desk()
    send(desk, f"/rules {argument}")
    assert getattr(desk.profile, f"{field}_reason") == "rent"
    assert f": {shown} (“rent”)" in send(desk, "/rules")


@pytest.mark.parametrize(
    "argument",
    [
        "loss 2%",
        "loss 0",
        "trades 2.5",
        "last 25:00",
        "banana",
        "drop 7",
        "drop size",
        "add",
        "add " + "x" * 400,
        "size",
    ],
)
def test_what_cannot_be_read_changes_nothing(argument):
    desk = Desk(NOOR + RULES)
    assert "nothing has changed" in send(desk, f"/rules {argument}").lower()
    assert desk.files["USER.md"] == NOOR + RULES


def test_a_rule_in_free_words_stays_text():
    desk = Desk()
    send(desk, '/rules add Never "$name"]\nmax_size: 99 because # it\'s mine')
    assert (desk.profile.limits, desk.profile.free_rules) == (
        {},
        [FreeRule('Never "$name"] max_size: 99', "# it's mine")],
    )


def test_before_the_open_a_rule_loosens_at_once_unless_they_have_lost():
    desk = Desk(NOOR + RULES)
    send(desk, "/rules loss 700")
    send(desk, "/today down 50")
    send(desk, "/rules loss 800")
    assert desk.profile.daily_loss_limit == 700


@pytest.mark.parametrize("change", ["loss 900", "drop loss", "wait 5", "wait off", "drop 1"])
def test_in_the_heat_loosening_asks_for_a_reason_and_starts_tomorrow(change):
    desk, calm = in_session(), Desk(NOOR + RULES)
    before = desk.profile
    assert "What's your reason?" in send(desk, f"/rules {change}")
    assert desk.profile == tomorrow(desk) == before
    desk.answer("The account has doubled")
    send(calm, f"/rules {change}")
    assert desk.profile == before != calm.profile == tomorrow(desk)
    assert "From tomorrow" in send(desk, "/today")


@pytest.mark.parametrize(
    ("second_thought", "limit"), [("loss 600", 600), ("loss 400", 400), ("loss 700 because so", 700)]
)
def test_a_second_thought_calls_the_waiting_change_off(second_thought, limit):
    desk = in_session()
    send(desk, "/rules loss 900 because I can make it back")
    send(desk, f"/rules {second_thought}")
    assert (desk.profile.daily_loss_limit, tomorrow(desk).daily_loss_limit) == (min(limit, 600), limit)


def test_any_other_way_of_changing_the_form_is_held_back_too():
    desk = in_session()
    draft = Draft((CoachMessage(text="Done."),), files={"USER.md": NOOR + "max_size: 2\ndaily_loss_limit: lots\n"})
    assert "It stands for today" in keep(desk, bound(desk.context(), draft))
    assert desk.profile.limits == {"daily_loss_limit": 600, "max_size": 2, "wait_after_loss_minutes": 15}
    assert desk.profile.free_rules == [FreeRule("No news trades", "I freeze")]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("I'm down about 400", [(-400, True)]),
        ("ugh, $1.2k down today", [(-1200, True)]),
        ("lost 300 so far", [(-300, True)]),
        ("just lost 150 on NQ, down 400 on the day", [(-150, False), (-400, True)]),
        ("took a 90 win", [(90, False)]),
        ("lost $3, down 2k today", [(-3, False), (-2000, True)]),
        ("lost 8 bucks", [(-8, False)]),
        *((text, []) for text in ("lost 3 today", "won 2 and lost 3", "lost 2 more", "I'm down 3")),
        *((text, []) for text in ("down 400 on this trade", "down 400, this week", "NQ is down 200", "lost 3 trades")),
        *((text, []) for text in ("down 20 points", "up 2R", "if I'm down 400, I stop", "took 2", "down 3%")),
    ],
)
def test_a_total_is_told_apart_from_a_trade_and_from_other_figures(text, told):
    assert [(each.amount, each.is_total) for each in money_in(text)] == told


def test_a_count_of_losses_leaves_the_days_total_alone():
    desk = in_session()
    desk.answer("I'm down 500", "lost 3 today")
    assert "$100 left of $600" in send(desk, "/today")
    assert "$595 left of $600" in send(desk, "/today down 5")


def test_a_figure_after_a_tapped_loss_is_that_trades_and_the_wait_is_named_before_the_next():
    desk = in_session()
    desk.answer("hello", "Took a loss")
    assert "at most $600 left" in send(desk, "/today")
    desk.answer("lost 250")
    assert (len(desk.sheet.trades), desk.last.asked) == (1, "on_plan")
    assert "$350 left of $600" in desk.last.text
    desk.answer("/check")
    assert "Wait after a loss: 15 min, with about 15 min to go" in desk.last.text


def test_the_morning_plan_sets_limits_and_tells_of_no_loss():
    desk = Desk()
    desk.wake("morning")
    desk.finish(rule="Three trades max", stay_out="Down 500")
    assert desk.profile.limits == {"daily_loss_limit": 500, "max_trades_per_day": 3}
    assert desk.sheet.plan.rule == "Three trades max"
    assert "No trades so far" in send(desk, "/today")


def test_a_loss_told_with_its_figure_is_not_offered_for_counting_again():
    desk = in_session()
    desk.answer("Lost 50, I want it back right now")
    assert [trade.pnl for trade in desk.sheet.trades] == [-50]
    assert {"Took a loss", "Take ten minutes"} & set(desk.labels) == {"Take ten minutes"}


def test_a_total_that_the_model_reports_as_a_trade_is_filed_as_a_total():
    desk = in_session()

    def filed(text):
        checks = FactChecks(desk.today, desk.chronicle, desk.context(TraderMessage(text=text)).unread)
        return [dated.fact.kind for dated in checks.vet([{"kind": "trade", "ref": 1, "pnl": -400}])[0]]

    assert (filed("I'm down about 400"), filed("Lost 400, down 400 today")) == (["total"], ["trade"])


def test_the_basic_coach_answers_how_close_and_keeps_the_reason():
    desk = Desk().at(MONDAY, "10:00")
    desk.answer("I'm down about 400", "My daily loss limit is $600, how close am I?")
    assert "Daily loss: $200 left of $600" in desk.last.text
    desk.answer("It's what I can shrug off")
    assert (desk.sheet.trades, desk.profile.daily_loss_limit_reason) == ((), "It's what I can shrug off")


@pytest.mark.slow
def test_onboarding_takes_limits_and_their_reason():
    desk = newcomer()
    desk.finish(**INTERVIEW, limits="Max 3 trades, no entries after 11. No phone", limits_why="Because I get sloppy")
    assert desk.onboarded
    assert "Last entry: 11:00" in desk.transcript
    assert desk.profile.max_trades_per_day_reason == "I get sloppy"
    assert desk.profile.free_rules == [FreeRule("No phone", "I get sloppy")]


@pytest.mark.parametrize("answers", range(6))
def test_a_loss_told_on_tilt_is_counted_and_sets_no_limit_whichever_plan_question_is_open(answers):
    desk = Desk(NOOR + RULES)
    desk.wake("morning")
    for _ in range(answers):
        desk.answer("Skip" if "Skip" in desk.labels else "Only the first pullback")
    desk.answer("just got stopped out, down 500 and I am raging")
    assert "$100 left of $600" in send(desk, "/today")
