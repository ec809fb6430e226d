"""The firms' own worked examples, on the packaged presets."""

from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from atlas.domain.journal.prop import ConsistencyBase, PropAccount, PropBalance, Trail
from atlas.policy.prop.limits import Movement, daily_room, floor_under, progress_of
from atlas.policy.rules.checks import RuleState
from tests.coach.desk import release

MONDAY = datetime(2027, 1, 4, 15, tzinfo=UTC)
DAY = timedelta(days=1)


def terms(preset, **changes):
    return release().prop_presets[preset].terms.model_copy(update=changes)


def movements(days):
    """Each day is its net, or a list of its trades' nets."""
    return [
        Movement(MONDAY + number * DAY + timedelta(minutes=minute), Decimal(net))
        for number, day in enumerate(days)
        for minute, net in enumerate(day if isinstance(day, list) else [day])
    ]


def after(terms, *days, closed=True, floor=None):
    given = PropBalance(amount=terms.start, at=MONDAY - timedelta(hours=1), day=MONDAY.date(), floor=floor)
    now = MONDAY + (len(days) - (not closed)) * DAY + timedelta(hours=1)
    return progress_of(PropAccount(number=1, name="A", added=given.day, terms=terms), given, movements(days), now)


def test_topsteps_floor_follows_the_highest_close_and_locks_at_the_start():
    days = (500, -500, 2500, 1000)
    floors = [after(terms("topstep-combine"), *days[:count]).floor for count in range(5)]
    assert floors == [48_000, 48_500, 48_500, 50_000, 50_000]


def test_take_profit_trader_fails_a_best_day_of_exactly_half():
    found = after(terms("tpt-test"), 2000, 1100)
    assert (round(found.consistency.share, 1), found.consistency.is_met) == (Decimal("64.5"), False)
    assert (found.target, found.target - found.profit) == (4001, 901)
    assert [after(terms("tpt-test"), 2000, 1100, more).consistency.is_met for more in (900, 901)] == [False, True]


def test_ftmos_one_step_floor_trails_the_highest_midnight_balance():
    floors = [after(terms("ftmo-1-step"), *(4000, -1000)[:count]).floor for count in range(3)]
    assert floors == [90_000, 94_000, 94_000]


def test_ftmos_daily_floor_follows_each_midnight_balance_down_as_well_as_up():
    ftmo, days = terms("ftmo-2-step"), (2000, -1000)
    rooms = [daily_room(ftmo, movements(days[:count]), MONDAY + count * DAY) for count in range(3)]
    floors = [after(ftmo, *days[:count]).balance - room.left for count, room in enumerate(rooms)]
    assert (floors, after(ftmo, *days).floor) == ([95_000, 97_000, 96_000], 90_000)


@pytest.mark.parametrize(("best", "target"), [(1650, 3000), (2200, 4000)])
def test_topsteps_best_day_raises_the_target_only_past_55_percent(best, target):
    assert after(terms("topstep-combine"), best).target == target


def test_an_intraday_floor_follows_open_profit_that_the_trader_reports():
    apex = terms("apex-intraday")
    found = after(apex, 0, floor=floor_under(apex, Decimal(50_900)))
    assert (found.floor, found.room.left) == (48_900, 1100)
    assert after(terms("apex-eod"), 0).floor == 48_000


def test_a_high_within_the_day_moves_only_an_intraday_floor():
    floors = [after(terms("apex-eod", trail=trail), [900, -800]).floor for trail in Trail]
    assert floors == [48_000, 48_100, 48_900]
    assert after(terms("apex-eod"), 900, closed=False).floor == 48_000


@pytest.mark.parametrize(
    ("preset", "day", "state", "left"),
    [
        ("apex-eod", [-1599], RuleState.CLEAR, 401),
        ("apex-eod", [-1600], RuleState.NEAR, 400),
        ("apex-eod", [-2000, 1500], RuleState.REACHED, 0),
        ("ftmo-2-step", [-10_000], RuleState.NEAR, 0),
        ("ftmo-2-step", [-10_001], RuleState.REACHED, 0),
    ],
)
def test_a_floor_once_reached_stays_so_and_only_ftmo_lets_it_be_touched(preset, day, state, left):
    room = after(terms(preset), day).room
    assert (room.state, room.left) == (state, left)


def test_the_daily_limit_begins_again_on_the_firms_clock():
    loss, reset = [Movement(MONDAY, Decimal(-700))], datetime(2027, 1, 4, 23, tzinfo=UTC)
    lefts = [daily_room(terms("apex-eod"), loss, at).left for at in (reset - timedelta(seconds=1), reset)]
    assert lefts == [300, 1000]


def test_consistency_against_the_winning_days_ignores_the_losing_ones():
    found = after(terms("ftmo-1-step", consistency_base=ConsistencyBase.WINNING_DAYS), 3000, -2500, 3000, closed=False)
    assert (found.consistency.share, found.consistency.is_met, found.target) == (50, True, 10_000)
