from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal

import pytest

from atlas.domain.journal import facts as f
from atlas.domain.journal.judgment import (
    Awareness,
    Calibration,
    Count,
    Direction,
    Judgment,
    Mode,
    PlanTopic,
    PredictionVerdict,
    Signals,
    Urge,
)
from atlas.domain.trading.statement_imports import ImportedTrade
from atlas.domain.trading.trades import Trade
from atlas.insight.judgment.composition import Grade, Layer, composed
from atlas.insight.judgment.judge import judge
from atlas.insight.judgment.plans import main_mode, overlooked
from atlas.insight.judgment.sessions import sessions_of
from tests.insight.journals import BAD, GOOD, PLAN, chronicle, day

REVENGE = f.Slip(type="revenge")


def of(hits, total):
    return Count(hits=hits, of=total)


def judged(*days, trades=(), minutes_apart=1):
    kept = chronicle(*days)
    start = datetime.combine(day(0), time(), UTC)
    entries = [replace(each, at=start + timedelta(minutes=each.id * minutes_apart)) for each in kept.entries]
    return judge(sessions_of(entries, trades), kept.record, day(len(days) + 30))


def signals(*days, **options):
    return judged(*days, **options).signals


def trade(ref, outcome, on_plan=True, **more):
    return f.TradeTold(ref=ref, outcome=outcome, on_plan=on_plan, **more)


def imported(number, minute, net, currency="USD", timed=True):
    opened, net = datetime.combine(day(number), time(9), UTC) + timedelta(minutes=minute), Decimal(net)
    blank = dict.fromkeys(("side", "quantity", "entry_price", "exit_price"))
    times = {"opened_at": opened, "closed_at": opened + timedelta(minutes=1)}
    money = {"gross": net, "fees": Decimal(0), "net": net, "currency": currency}
    row = Trade(instrument="MES", fingerprint=f"{number}/{minute}", **blank, **times, **money)
    return ImportedTrade(day(number), "a broker", row, timed)


def weeks(*facts_by_week, weekdays=()):
    """Each week's facts are told on its Sunday."""
    return [each for facts in facts_by_week for each in (*[list(weekdays)] * 5, [], facts)]


def test_three_days_show_nothing():
    busy = [f.Plan(rule="Never add", confidence=9), trade(1, "loss"), trade(2, "loss", False, r=-1), REVENGE, BAD]
    assert judged(busy, busy, busy) == Judgment(days=3)


def test_a_day_under_way_is_not_counted_as_kept():
    kept = chronicle([PLAN, trade(1, "win")])
    assert [judge(sessions_of(kept.entries), kept.record, day(today)).days for today in (0, 1)] == [0, 1]


def plans(text):
    return signals(*([f.Plan(trigger=f"{text} near {5000 + number}")] for number in range(10))).wording


@pytest.mark.parametrize(
    ("text", "mode"),
    [
        ("I never enter before a close", Mode.PRINCIPLED),
        ("In if the reward is double", Mode.CONSEQUENCES),
        ("It looks like last Tuesday", Mode.ANALOGY),
        ("Avoid the middle", Mode.ELIMINATION),
        ("My gut says up", Mode.INTUITION),
        ("Yields are dragging it", Mode.SYSTEMS),
        ("A retest", None),
    ],
)
def test_reasoning_style_follows_the_wording(text, mode):
    assert main_mode(plans(text)) is mode


def test_one_plan_repeated_is_no_sample():
    assert signals(*[[PLAN]] * 20).wording is None


def test_attention_finds_what_plans_dwell_on_and_overlook():
    greedy = plans("Make $500 on the breakout")
    assert (greedy.topics[PlanTopic.MONEY], greedy.topics[PlanTopic.PEOPLE], overlooked(greedy)) == (
        10,
        0,
        PlanTopic.RISK,
    )
    assert overlooked(plans("If I am calm, a retest with a tight stop")) is None
    assert overlooked(plans("Nur beim Rücklauf einsteigen")) is None


@pytest.mark.parametrize(("agrees", "recognised", "rejected"), [(True, 4, 0), (False, 0, 4)])
def test_taps_under_the_read_give_awareness_and_dissent(agrees, recognised, rejected):
    partly = f.Answer(item="weekly.agrees", text="Partly")
    found = signals(*weeks(*[[f.Review(period="week", agrees=agrees)]] * 4, [partly]))
    assert (found.awareness.reads, found.dissent) == (of(recognised, 5), of(rejected, 5))


@pytest.mark.parametrize(("guess", "right"), [("Patience", 4), ("Discipline", 0)])
def test_a_guess_at_the_card_is_held_against_that_days_card(guess, right):
    impatient = [f.Debrief(followed_plan=True, waited=False, executed=True), f.Answer(item="debrief.guess", text=guess)]
    assert signals(*[impatient] * 4).awareness.guesses == of(right, 4)


@pytest.mark.parametrize(
    ("waited", "call", "expected"),
    [(False, "Patience", of(4, 4)), (False, "Execution", of(0, 4)), (True, "Patience", None)],
)
def test_a_weak_spot_is_held_against_the_week_that_followed(waited, call, expected):
    days = weeks(
        *[[f.Answer(item="weekly.weak_spot", text=call)]] * 5,
        weekdays=[f.Debrief(followed_plan=True, waited=waited, executed=True)],
    )
    assert signals(*days).foresight == expected


@pytest.mark.parametrize(
    ("after_wins", "after_losses", "frays"), [(True, False, True), (True, True, False), (False, False, False)]
)
def test_the_arc_frays_only_if_losses_and_not_lateness_make_the_difference(after_wins, after_losses, frays):
    won = [trade(1, "win"), trade(2, "win"), trade(3, "win", after_wins)]
    lost = [trade(1, "loss"), trade(2, "loss"), trade(3, "win", after_losses)]
    arc = signals(*[won, lost] * 10).arc
    assert (arc.none, arc.one, arc.several) == (of(30 + 10 * after_wins, 40), of(10, 10), of(10 * after_losses, 10))
    assert (arc.frays, arc.falls) == (frays, False)


@pytest.mark.parametrize(
    ("confidence", "kept", "direction"),
    [(9, 6, Direction.UP), (3, 19, Direction.DOWN), (7, 13, Direction.UNCLEAR), (8, 20, Direction.UNCLEAR)],
)
def test_calibration_sets_confidence_against_days_kept(confidence, kept, direction):
    days = ([f.Plan(confidence=confidence), GOOD if number < kept else BAD] for number in range(20))
    assert signals(*days).calibration == Calibration(confidence=confidence / 10, kept=of(kept, 20), direction=direction)


def test_confidence_given_after_trading_is_no_forecast():
    assert signals(*[[GOOD, f.Plan(confidence=9)]] * 20).calibration is None


@pytest.mark.parametrize(("pause", "hurries"), [(2, True), (30, False)])
def test_timing_compares_the_pause_after_a_loss_with_that_after_a_win(pause, hurries):
    day_of = ((0, 50), (31, -50), (32 + pause, 10))
    rows = [imported(number, minute, net) for number in range(10) for minute, net in day_of]
    timing = signals(trades=rows).timing
    assert (timing.losses, timing.median, timing.after_a_win, timing.hurries) == (10, pause, 30, hurries)
    assert signals(trades=[replace(row, timed=False) for row in rows]).timing is None


def test_trades_told_live_give_timing_and_those_told_afterwards_do_not():
    assert signals(*[[trade(1, "loss"), trade(2, "open")]] * 10, minutes_apart=7).timing.median == 7
    assert signals(*[[trade(1, "loss"), trade(2, "win")]] * 10).timing is None


@pytest.mark.parametrize("acted", [True, False])
def test_persuadability_counts_tips_taken_and_trades_talked_out_of(acted):
    talk = [f.Moment(type="before_trade"), f.Override(reason="It is running") if acted else Urge(acted=False)]
    found = judged(*[talk] * 5, *[[Urge(acted=acted, tip=True)]] * 5)
    assert (found.signals.tips_taken, found.signals.talked_out) == (of(5 * acted, 5), of(5 * (not acted), 5))
    assert found.resisted == (0 if acted else 10)


def test_an_urge_counts_once_and_not_if_it_won_a_minute_later():
    assert judged([Urge(acted=False)] * 2, [Urge(acted=False), Urge(acted=True)]).resisted == 1
    assert judged([Urge(acted=False)] * 2, minutes_apart=20).resisted == 2


@pytest.mark.parametrize("true", [True, False])
def test_what_was_said_is_held_against_what_was_recorded(true):
    said_to_fit = [f.Answer(item="before_trade.fits", text="Yes, exactly"), trade(1, "win", true), GOOD]
    assert signals(*[said_to_fit] * 5).match == of(10 * true, 10)
    rows = [imported(number, 0, 40 if true else -40) for number in range(10)]
    assert signals(*[[trade(1, "win", what="long MES")]] * 10, trades=rows).match == of(10 * true, 10)


def test_an_account_with_nothing_to_check_it_is_no_match():
    assert signals(*[[GOOD]] * 20).match is None


@pytest.mark.parametrize(
    ("first", "then", "direction"), [(1, 0, Direction.DOWN), (0, 1, Direction.UP), (1, 1, Direction.UNCLEAR)]
)
def test_learning_follows_repeated_errors(first, then, direction):
    days = [[f.Plan(confidence=9), REVENGE if slips else GOOD] for slips in [first] * 20 + [then] * 15]
    learning = signals(*days).learning
    assert learning.repeats.direction is direction
    assert (learning.calibration[1].gap < learning.calibration[0].gap) == (direction is Direction.DOWN)


def test_noise_is_a_difference_that_the_situation_does_not_explain():
    assert signals(*[[GOOD], [BAD]] * 10).noise == of(19, 19)
    assert signals(*[[GOOD], [f.Pressure(text="No sleep"), BAD]] * 10).noise == of(0, 18)


def test_the_signals_compose_as_far_as_there_are_samples():
    def knowing(hits, **more):
        calibration = Calibration(confidence=0.9, kept=of(hits, 10), direction="unclear")
        return Signals(awareness=Awareness(reads=of(hits, 10), guesses=Count()), calibration=calibration, **more)

    assert composed(Signals(noise=of(0, 20))) == {}
    assert composed(knowing(9, match=of(9, 10))) == {Layer.SELF_KNOWLEDGE: Grade.HIGH}
    assert [*composed(knowing(9, noise=of(1, 20), match=of(9, 10))).values()] == [Grade.HIGH] * 3
    assert [*composed(knowing(2, noise=of(9, 20), match=of(5, 10))).values()] == [Grade.LOW] * 3


@pytest.mark.parametrize(
    ("first", "then", "direction"),
    [(False, True, Direction.UP), (True, False, Direction.DOWN), (True, True, Direction.UNCLEAR)],
)
def test_independence_follows_who_named_the_error(first, then, direction):
    found = judged(*([f.Slip(type="ego", self_named=named)] for named in [first] * 10 + [then] * 10)).independence
    assert (found.caught, found.trend.direction) == (of(10 * (first + then), 20), direction)


def test_the_price_comes_from_the_statement_and_never_adds_currencies():
    told = [trade(1, "win"), trade(2, "loss", None), f.Slip(type="revenge", ref=2)]
    currencies = ["USD"] * 10 + ["JPY"] * 3
    rows = [
        imported(at, minute, net + at, unit)
        for at, unit in enumerate(currencies)
        for minute, net in ((0, 50), (9, -200))
    ]
    price = judged(*[told] * 13, trades=rows).price
    assert (price.unit, price.planned.total, price.off_plan.total) == ("USD", 545, -1955)
    assert (price.revenge, price.direction) == (price.off_plan, Direction.DOWN)


def test_a_few_off_plan_losses_among_mixed_results_could_be_luck():
    price = judged(*[[trade(1, "win", r=2), trade(2, "loss", r=-1), trade(3, "loss", False, r=-1)]] * 5).price
    assert (price.unit, price.off_plan.total, price.direction) == ("R", -5, Direction.UNCLEAR)


def test_a_sum_with_no_currency_has_no_price():
    assert judged(*[[trade(1, "win", pnl=80), trade(2, "loss", False, pnl=-200)]] * 20).price is None


def test_urges_and_money_enter_no_stat():
    plain, more = [trade(1, "win"), GOOD], [trade(1, "loss", r=-3), Urge(acted=False), GOOD, Judgment(days=1)]
    assert chronicle(*[plain] * 8).record == chronicle(*[more] * 8).record


PORTRAIT = f.Portrait(
    primary="compensator",
    predictions=[
        f.Prediction(when="after_loss", expect="revenge", text="You will want it back"),
        f.Prediction(when="after_loss", expect="oversized", text="You will size up"),
        f.Prediction(when="under_pressure", expect="early_exit", text="You will bail out"),
    ],
)
LOST_AND_CHASED = [trade(1, "loss"), f.Slip(type="oversized", ref=1), f.Slip(type="revenge", ref=2), BAD]


def test_predictions_hold_miss_or_stay_open():
    scores = judged([PORTRAIT], *[LOST_AND_CHASED] * 9).scorecard.scores
    assert [(score.verdict, score.came_true, score.since) for score in scores] == [
        (PredictionVerdict.HELD, of(9, 9), day(8)),
        (PredictionVerdict.MISSED, of(0, 9), day(8)),
        (PredictionVerdict.OPEN, of(0, 0), None),
    ]


def test_a_prediction_gets_no_credit_for_days_before_it_was_made():
    assert judged(*[LOST_AND_CHASED] * 9, [PORTRAIT]).scorecard.scores[0].came_true == Count()


def test_a_plain_fall_after_losses_is_named_even_if_no_like_trades_can_be_compared():
    first = [[trade(1, "win", number < 11)] for number in range(14)]
    arc = signals(*first, *([trade(1, "loss"), trade(2, "win", number < 2)] for number in range(10))).arc
    assert (arc.none, arc.one, arc.falls, arc.frays) == (of(21, 24), of(2, 10), True, False)


def test_imported_trades_that_were_left_out_count_against_word_and_deed():
    rows = [imported(number, 0, 50) for number in range(30)] + [imported(number, 30, -80) for number in range(8)]
    found = signals(*[[trade(1, "win")]] * 30, trades=rows)
    assert (found.match, found.unmentioned) == (of(30, 38), 8)


def test_a_day_with_no_list_of_trades_is_no_false_account_but_a_day_sat_out_is():
    rows = [imported(number, 0, 50) for number in range(13)]
    found = signals(*[[trade(1, "win")]] * 10, [GOOD], [f.Plan(walked_away=True)], [], trades=rows)
    assert (found.match, found.unmentioned) == (of(10, 11), 2)
