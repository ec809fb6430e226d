from datetime import date, datetime, time, timedelta
from decimal import Decimal

import pytest

from atlas.domain.trading.rules import Rule
from atlas.domain.trading.trades import Side, Trade, positions_of
from atlas.domain.user_md.document import parse_user_md
from atlas.policy.rules.checks import DayTrade, RuleState, check_day, is_looser, net_of, trades_by_day

MONDAY = date(2027, 1, 4)
FORM = "name: Dana\ntimezone: America/New_York\nsession_start: 09:30\nsession_end: 16:00\n"


def row(opened, closed, net, *, size=1, symbol="ES", currency="USD", days=0):
    def at(clock):
        return datetime.combine(MONDAY, time.fromisoformat(clock))

    return Trade(
        instrument=symbol,
        side=Side.LONG,
        quantity=Decimal(size),
        opened_at=at(opened) if opened else None,
        closed_at=at(closed) + timedelta(days=days),
        entry_price=None,
        exit_price=None,
        gross=Decimal(net),
        fees=Decimal(0),
        net=Decimal(net),
        currency=currency,
        fingerprint=f"{symbol}{opened}{closed}",
    )


def checked(rule, *rows, form=FORM, day=MONDAY):
    profile = parse_user_md(form + rule)
    (check,) = check_day(profile, day, trades_by_day(profile, positions_of(rows)).get(day, []))
    return check.state, check.left, [int(trade.position.net) for trade in check.against]


@pytest.mark.parametrize(
    ("nets", "expected"),
    [
        ([], (RuleState.CLEAR, 600, [])),
        ([200], (RuleState.CLEAR, 800, [])),
        ([-479], (RuleState.CLEAR, 121, [])),
        ([-480], (RuleState.NEAR, 120, [])),
        ([-300, -300], (RuleState.REACHED, 0, [])),
        ([-900], (RuleState.REACHED, 0, [])),
        ([-600, 500, 40], (RuleState.BROKEN, 0, [500, 40])),
    ],
)
def test_the_daily_loss_is_near_at_four_fifths_and_stays_reached(nets, expected):
    rows = [row(f"1{n}:00", f"1{n}:30", net) for n, net in enumerate(nets)]
    assert checked("daily_loss_limit: $600", *rows) == expected


def test_a_trade_opened_before_the_limit_was_reached_is_not_against_it():
    rows = row("10:00", "10:30", -700), row("10:10", "10:40", -50, symbol="NQ"), row("10:30", "10:50", -9, symbol="CL")
    assert checked("daily_loss_limit: 600", *rows) == (RuleState.BROKEN, 0, [-9])


def test_scaling_out_is_one_trade():
    rows = row("10:00", "10:10", 10), row("10:00", "10:20", 20), row("11:00", "11:10", 5)
    assert checked("max_trades_per_day: 3", *rows) == (RuleState.NEAR, 1, [])
    assert checked("max_trades_per_day: 2", *rows) == (RuleState.REACHED, 0, [])
    assert checked("max_trades_per_day: 1", *rows) == (RuleState.BROKEN, 0, [5])
    assert checked("max_trades_per_day: 1") == (RuleState.CLEAR, 1, [])


@pytest.mark.parametrize(
    ("nets", "expected"),
    [
        ([-1, 2, -3], (RuleState.NEAR, 1, [])),
        ([-1, 2], (RuleState.CLEAR, 2, [])),
        ([-1, 0, -3], (RuleState.REACHED, 0, [])),
        ([-1, -2, 3, 4], (RuleState.BROKEN, 0, [3, 4])),
    ],
)
def test_a_win_ends_a_run_of_losses_and_a_scratch_does_not(nets, expected):
    rows = [row(f"1{n}:00", f"1{n}:30", net) for n, net in enumerate(nets)]
    assert checked("max_losses_in_a_row: 2", *rows) == expected


def test_size_is_the_most_held_at_once():
    rolled = row("10:00", "10:30", 1), row("10:05", "10:10", 1), row("10:10", "10:20", 1)
    assert checked("max_size: 2", *rolled, row("11:00", "11:00", 7, size=3)) == (RuleState.BROKEN, None, [7])


def test_the_wait_runs_from_the_close_of_a_loss():
    rows = row("10:00", "10:10", -5), row("10:24", "10:26", -6), row("10:41", "10:50", 7), row("10:51", "10:52", 8)
    assert checked("wait_after_loss_minutes: 15", *rows)[2] == [-6]


def test_the_last_entry_is_about_opening_also_past_midnight():
    assert checked("no_trading_after: 11:00", row("11:00", "11:20", 1), row("11:21", "11:30", 2))[2] == [2]
    night = FORM.replace("09:30", "20:00").replace("16:00", "03:00")
    rows = row("00:30", "00:40", 1), row("01:30", "01:40", 2)
    assert checked("no_trading_after: 1am", *rows, form=night, day=MONDAY - timedelta(days=1))[2] == [2]


def test_an_unknown_entry_time_breaks_no_timed_rule():
    rows = row(None, "10:00", -5), row(None, "12:00", -5, symbol="NQ")
    assert checked("no_trading_after: 11:00", *rows)[2] == checked("wait_after_loss_minutes: 500", *rows)[2] == []


def test_an_overnight_position_is_an_entry_on_one_day_and_money_on_the_next():
    held, tuesday = row("15:00", "10:00", -700, days=1), MONDAY + timedelta(days=1)
    assert checked("daily_loss_limit: 600", held)[0] is RuleState.CLEAR
    assert checked("daily_loss_limit: 600", held, day=tuesday)[0] is RuleState.REACHED
    assert checked("max_trades_per_day: 1", held)[0] is RuleState.REACHED
    assert checked("max_trades_per_day: 1", held, day=tuesday)[0] is RuleState.CLEAR


def test_currencies_are_never_added_together():
    trades = [DayTrade(realised=((None, Decimal(-100)),), currency=each) for each in ("USD", "USD", "JPY", None)]
    assert net_of(trades) == -300


@pytest.mark.parametrize(
    ("rule", "tight", "loose"),
    [(Rule.DAILY_LOSS, 500, 600), (Rule.WAIT, 20, 10), (Rule.LAST_ENTRY, time(11), time(15)), (Rule.SIZE, 2, None)],
)
def test_which_way_is_looser(rule, tight, loose):
    profile = parse_user_md(FORM)
    assert is_looser(profile, rule, tight, loose)
    assert not is_looser(profile, rule, loose, tight)
    assert not is_looser(profile, rule, tight, tight)
