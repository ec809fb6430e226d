from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest

from atlas.domain.journal.facts import Debrief, Entry, FormChanged, TradeTold
from atlas.domain.journal.rules import DayTotal, RulesChecked
from atlas.domain.trading.rules import Rule
from atlas.domain.trading.statement_imports import ImportedTrade, days_of
from atlas.domain.user_md.document import parse_user_md
from atlas.insight.record.sheet import sheet_of
from atlas.insight.scoring.opportunities import opportunities_of
from atlas.policy.day.rhythm import plan_day
from atlas.policy.rules.checks import RuleState
from atlas.policy.rules.tally import Discrepancy, RecordedDay, tally_of, verdict_of
from tests.fakes.trades import trade

MONDAY = date(2027, 1, 4)
FORM = "name: Dana\ntimezone: UTC\nsession_start: 09:30\nsession_end: 16:00\n"


def at(clock):
    return datetime.combine(MONDAY, time.fromisoformat(clock), UTC)


def sheet(*turns):
    """Each turn is a time and its facts."""
    told = [(at(clock), fact) for clock, *facts in turns for fact in facts]
    return sheet_of(MONDAY, [Entry(number, moment, MONDAY, fact) for number, (moment, fact) in enumerate(told, 1)])


def tally(*turns, rows=(), imported="12:00", rules="daily_loss_limit: 600"):
    profile = parse_user_md(FORM + rules)
    days = days_of(ImportedTrade(MONDAY, "Broker", each, True) for each in rows)
    recorded = RecordedDay(days[MONDAY], at(imported)) if rows else RecordedDay()
    return tally_of(profile, plan_day(profile, MONDAY, ""), sheet(*turns), recorded)


def lost(ref, amount=None, **fields):
    return TradeTold(ref=ref, outcome="loss", pnl=amount, **fields)


def recorded(*nets):
    return [trade(at(f"10:{n}5"), net, opened_at=at(f"10:{n}0")) for n, net in enumerate(nets)]


@pytest.mark.parametrize(
    ("turns", "net", "count"),
    [
        ([], None, 0),
        ([("10:00", lost(1, -150)), ("10:05", lost(1, -150)), ("10:30", lost(2, 200))], -350, 2),
        ([("10:00", lost(1, -150)), ("10:30", DayTotal(net=-400))], -400, 1),
        ([("10:00", DayTotal(net=-400)), ("10:30", lost(1, -100))], -500, 1),
        ([("10:00", DayTotal(net=-400)), ("10:30", lost(1, -400))], -800, 1),
        ([("10:00", DayTotal(net=-400), lost(1, -100))], -400, 1),
        ([("10:00", lost(1)), ("10:10", DayTotal(net=-400)), ("10:20", lost(1, -400))], -400, 1),
        ([("10:00", DayTotal(net=-400, trades=3)), ("10:30", lost(1, -100))], -500, 4),
        ([("10:00", TradeTold(ref=1, outcome="open", pnl=-90)), ("10:30", TradeTold(ref=1, outcome="win"))], None, 1),
        ([("10:00", TradeTold(ref=1, outcome="open")), ("10:10", DayTotal(net=-9)), ("10:30", lost(1, -90))], -99, 1),
        ([("10:00", DayTotal(net=-400)), ("17:00", Debrief(story="Bad")), ("17:01", lost(1, -250))], -400, 1),
        (
            [
                ("10:00", DayTotal(net=-400)),
                ("17:00", Debrief(story="Bad"), lost(1, -250), lost(2, -150), lost(3, -70)),
            ],
            -470,
            3,
        ),
    ],
)
def test_a_total_takes_in_what_was_told_before_it_and_is_no_trade(turns, net, count):
    found = tally(*turns)
    assert (found.net, found.count) == (net, count)


def test_a_trade_that_the_janitor_files_late_is_within_the_total_that_followed_it():
    profile = parse_user_md(FORM)
    total = Entry(10, at("10:30"), MONDAY, DayTotal(net=-400), sources=(8,))
    late = Entry(20, at("15:00"), MONDAY, lost(1, -150), sources=(3,))
    assert tally_of(profile, plan_day(profile, MONDAY, ""), sheet_of(MONDAY, [total, late]), RecordedDay()).net == -400


def test_a_total_that_is_restated_at_once_reached_no_limit():
    (check,) = tally(("10:00", DayTotal(net=-4000)), ("10:01", DayTotal(net=-400))).checks
    assert (check.state, check.left) == (RuleState.CLEAR, 200)


def test_a_trade_after_a_total_that_reached_the_limit_breaks_it():
    turns = ("10:00", DayTotal(net=-650)), ("10:10", TradeTold(ref=1, pnl=300)), ("10:20", DayTotal(net=-350))
    assert tally(*turns).checks[0].state is RuleState.BROKEN


def test_a_loss_with_no_figure_is_owned_up_to_until_a_total_covers_it():
    assert tally(("10:00", lost(1))).unpriced == 1
    assert tally(("10:00", lost(1)), ("10:10", DayTotal(net=-90))).unpriced == 0


def test_a_trade_that_was_told_and_imported_counts_once_at_the_records_figure():
    found = tally(("10:06", lost(1, -200)), ("10:20", lost(2, -100)), rows=recorded(-212.5, -340, 50))
    assert (found.count, found.net) == (3, Decimal("-502.5"))
    assert found.discrepancies == (Discrepancy(-100, -340, "ES"),)


def test_a_loss_that_the_record_has_as_a_win_is_still_one_trade():
    found = tally(("10:06", lost(1)), rows=recorded(50))
    assert (found.count, found.net, found.discrepancies) == (1, 50, (Discrepancy(None, 50, "ES"),))


def test_a_loss_told_after_the_import_is_new_unless_its_figure_is_on_record():
    assert tally(("13:00", lost(1, -200)), rows=recorded(-340)).net == -540
    assert tally(("13:00", lost(1, -350)), rows=recorded(-340)).net == -340


@pytest.mark.parametrize(
    ("clock", "total", "net", "differs"),
    [
        ("11:00", -400, -520, True),
        ("11:00", -500, -520, False),
        ("14:00", -100, -520, True),
        ("14:00", -900, -900, False),
    ],
)
def test_the_record_answers_for_a_total_unless_the_day_has_got_worse_since(clock, total, net, differs):
    found = tally((clock, DayTotal(net=total)), rows=recorded(-520))
    assert (found.net, found.count, bool(found.discrepancies)) == (net, 1, differs)


def discipline(*turns, rules="daily_loss_limit: 600\nmax_trades_per_day: 3\nmax_size: 2"):
    verdict = verdict_of(tally(*turns, rules=rules), sheet(*turns))
    return opportunities_of(sheet(*turns, ("18:00", verdict))).discipline


def test_discipline_counts_rules_kept_and_broken_and_never_the_money():
    assert discipline() == (0, 0)
    assert discipline(("10:00", lost(1, -5000))) == discipline(("10:00", TradeTold(ref=1, pnl=5000))) == (2, 2)
    assert discipline(("10:00", lost(1, -700)), ("10:30", TradeTold(ref=2, pnl=5000, size=1))) == (2, 3)


def test_a_rule_set_after_the_trades_does_not_judge_them():
    set_late = ("17:00", FormChanged(fields=(Rule.TRADES,), reason="Never again"))
    assert discipline(("10:00", lost(1), lost(2)), set_late, rules="max_trades_per_day: 1") == (0, 0)


@pytest.mark.parametrize(("told_at", "minutes"), [("15:30", 15), ("17:00", 0)])
def test_a_loss_told_after_the_close_starts_no_wait(told_at, minutes):
    day = tally((told_at, lost(1)))
    assert (day.has_lost, day.minutes_to_wait(15, at(told_at))) == (True, minutes)


def test_a_rule_that_was_broken_stays_broken_when_it_is_changed():
    told = ("10:00", lost(1), lost(2)), ("10:01", RulesChecked(broken=(Rule("max_trades_per_day"),)))
    changed = ("11:00", FormChanged(fields=("max_trades_per_day",), reason="asked"))
    assert discipline(*told, changed, rules="max_trades_per_day: 1") == (0, 1)
