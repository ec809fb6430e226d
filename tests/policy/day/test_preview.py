import random
from collections import Counter
from datetime import UTC, date, datetime, time, timedelta
from itertools import pairwise

import pytest

from atlas.domain.parsing.weekdays import WEEKDAYS
from atlas.domain.user_md.days_off import DaysOff
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.preview import preview
from atlas.policy.day.rhythm import day_at, plan_day

pytestmark = pytest.mark.slow

MINUTE = timedelta(minutes=1)
YEAR = [date(2026, 1, 1) + timedelta(days=ahead) for ahead in range(365)]
ZONES = [
    *("America/New_York", "America/Los_Angeles", "America/St_Johns", "America/Santiago", "America/Havana"),
    *("America/Nuuk", "Europe/London", "Europe/Berlin", "Africa/Cairo", "Africa/Casablanca", "Asia/Kathmandu"),
    *("Asia/Tokyo", "Australia/Sydney", "Australia/Lord_Howe", "Pacific/Chatham", "Pacific/Kiritimati"),
    *("Pacific/Pago_Pago", "Antarctica/Troll", "UTC"),
]
EVENINGS = {"evening", "weekly", "monthly", "letter", "soft_touch"}


def story(first_day, days, *, silent, **fields):
    profile = Profile(name="T", timezone="America/Chicago", session_start="08:30", session_end="15:00", **fields)
    told = {}
    for message in preview(profile, first_day, days, silent=silent, seed="t1"):
        told.setdefault(f"{message.day:%m-%d}", []).append(message.touchpoint)
    return {day: " ".join(messages) for day, messages in told.items()}


def test_a_trader_who_answers_gets_the_whole_rhythm():
    assert story(date(2026, 7, 31), 4, silent=False) == {
        "07-31": "morning midsession debrief evening",
        "08-01": "monthly",
        "08-02": "letter",
        "08-03": "morning midsession debrief evening",
    }


def test_a_trader_who_never_answers_is_let_go_after_four_soft_touches():
    assert story(date(2026, 1, 8), 90, silent=True) == {
        "01-08": "morning evening",
        "01-09": "morning",
        "01-11": "weekly",
        "01-12": "morning",
        "01-13": "silence",
        **dict.fromkeys(["01-18", "01-25", "02-01", "02-08"], "soft_touch"),
    }


def test_a_pause_ends_by_itself_and_does_not_count_as_silence():
    assert story(date(2026, 1, 6), 7, silent=True, paused_until="2026-01-12") == {"01-12": "morning evening"}


def random_trader(seed):
    """Times cluster where clocks change, and sessions run from a minute to a whole day."""
    dice = random.Random(seed)

    def clock():
        return time(dice.choice([0, 1, 2, 2, 3, 23, *range(24)]), dice.choice([0, 15, 30, 59]))

    opens = datetime.combine(YEAR[0], clock())
    holiday = dice.choice(YEAR)
    return Profile(
        name="T",
        timezone=ZONES[seed % len(ZONES)],
        session_timezone=dice.choice([None, dice.choice(ZONES)]),
        session_start=opens.time(),
        session_end=(opens + dice.choice([1, 10, 45, 120, 180, 390, 390, 720, 1320, 1380, 1439, 1440]) * MINUTE).time(),
        wind_down_time=clock(),
        debrief_time=dice.choice([None, None, clock()]),
        trading_days=dice.choice([WEEKDAYS, WEEKDAYS, WEEKDAYS[:5], dice.sample(WEEKDAYS, 3)]),
        days_off=DaysOff(ranges=((holiday, holiday + timedelta(days=9)),)),
        paused_until=dice.choice([None, dice.choice(YEAR[:60])]),
        check_in_frequency=dice.choice(["proactive", "proactive", "reactive"]),
        nudge_preference=dice.choice(["nudge", "nudge", "wait"]),
        silence_preference=dice.choice(["respect_space", "be_persistent"]),
    )


def in_its_window(message, plan, profile):
    at, kind = message.at, message.touchpoint
    if kind == "silence":
        kind = "debrief" if profile.nudge_preference == "wait" else "morning"
    if kind == "morning":
        return 15 * MINUTE <= plan.opens_at - at <= 30 * MINUTE
    if kind == "nudge":
        return at - plan.opens_at == 30 * MINUTE
    if kind == "midsession":
        middle = plan.opens_at + (plan.closes_at - plan.opens_at) / 2
        return abs(at - middle) <= 10 * MINUTE and plan.opens_at < at < plan.closes_at
    if kind in EVENINGS:
        return timedelta(0) <= plan.evening_at - at <= 15 * MINUTE
    if profile.debrief_time and at >= plan.closes_at:
        around = [at.astimezone(profile.zone).date() - timedelta(days=back) for back in (0, 1)]
        if at in [datetime.combine(day, profile.debrief_time, profile.zone).astimezone(UTC) for day in around]:
            return True
    if plan.evening_at - plan.closes_at < 90 * MINUTE:
        return at - plan.closes_at == 15 * MINUTE
    return 50 * MINUTE <= at - plan.closes_at <= 70 * MINUTE


def is_wanted(kind, day, profile):
    nudges = profile.nudge_preference == "nudge"
    return not profile.paused_on(day) and {
        "morning": profile.trades_on(day) and nudges,
        "nudge": profile.trades_on(day) and nudges and profile.silence_preference == "be_persistent",
        "midsession": profile.trades_on(day) and profile.check_in_frequency == "proactive",
        "weekly": day.weekday() == 6,
        "soft_touch": day.weekday() == 6,
        "monthly": day.day == 1,
        "letter": day.day == 2 or day == profile.paused_until,
    }.get(kind, profile.trades_on(day))


@pytest.mark.parametrize("seed", range(57))
def test_over_a_year_each_touchpoint_comes_at_most_once_a_day_in_its_window_and_only_if_wanted(seed):
    profile = random_trader(seed)
    plans = {day: plan_day(profile, day, str(seed)) for day in YEAR}
    for yesterday, plan in pairwise(plans.values()):
        assert yesterday.ends_at < plan.opens_at < plan.closes_at < plan.evening_at <= plan.ends_at
        assert day_at(profile, yesterday.ends_at) == plan.day
        assert day_at(profile, yesterday.ends_at - timedelta(microseconds=1)) == yesterday.day
        assert all(yesterday.ends_at < slot.due < slot.expires <= plan.ends_at for slot in plan.slots)
        assert all(earlier.due <= later.due for earlier, later in pairwise(plan.slots))
        assert len({slot.touchpoint for slot in plan.slots}) == len(plan.slots)
    for silent, days in ((False, 365), (True, 120)):
        messages = preview(profile, YEAR[0], days, silent=silent, seed=str(seed))
        kinds = Counter((each.day, "evening" if each.touchpoint in EVENINGS else each.touchpoint) for each in messages)
        assert set(kinds.values()) == {1}
        assert [each for each in messages if not in_its_window(each, plans[each.day], profile)] == []
        assert [each for each in messages if not is_wanted(each.touchpoint, each.day, profile)] == []
        if not silent:
            coached = {day for day in YEAR if profile.trades_on(day) and not profile.paused_on(day)}
            assert {each.day for each in messages if each.touchpoint == "debrief"} == coached
