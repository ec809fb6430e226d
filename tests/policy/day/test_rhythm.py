from collections import Counter
from datetime import UTC, date, datetime, timedelta

import pytest

from atlas.domain.day import Phase, Touchpoint
from atlas.domain.parsing.weekdays import WEEKDAYS
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.rhythm import day_at, plan_day
from atlas.policy.day.slot_times import debrief_meets_evening

MONDAY = "2026-01-12"


def trader(start="09:30", end="16:00", timezone="America/New_York", **fields):
    return Profile(name="T", timezone=timezone, session_start=start, session_end=end, **fields)


def plan(profile, day=MONDAY, seed="t1"):
    return plan_day(profile, date.fromisoformat(day), seed)


def edges(profile, day=MONDAY, zone=UTC):
    """The open, the close, the evening and the day's end, each as a day of the month and a time."""
    planned = plan(profile, day)
    instants = (planned.opens_at, planned.closes_at, planned.evening_at, planned.ends_at)
    return " | ".join(f"{instant.astimezone(zone):%d %H:%M}" for instant in instants)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC)


def window(profile, kind, day=MONDAY):
    """The whole minutes, at home, between which 300 traders with this profile are due."""
    dues = [plan(profile, day, str(seed)).slot(kind).due.astimezone(profile.zone) for seed in range(300)]
    return f"{min(dues):%H:%M}-{max(dues) + timedelta(seconds=59):%H:%M}"


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        (trader(), "12 09:30 | 12 16:00 | 12 21:00 | 13 03:15"),
        (trader("22:00", "02:00", wind_down_time="04:00"), "12 22:00 | 13 02:00 | 13 04:00 | 13 13:00"),
        (trader(wind_down_time="01:00"), "12 09:30 | 12 16:00 | 13 01:00 | 13 05:15"),
        (trader(wind_down_time="15:00"), "12 09:30 | 12 16:00 | 12 16:30 | 13 01:00"),
        (trader("22:00", "02:00"), "12 22:00 | 13 02:00 | 13 21:00 | 13 21:30"),
        (trader("22:00", "02:00", wind_down_time="21:50"), "12 22:00 | 13 02:00 | 13 21:30 | 13 21:30"),
        (trader("18:00", "17:00"), "12 18:00 | 13 17:00 | 13 17:30 | 13 17:30"),
        (trader("00:00", "00:00"), "12 00:00 | 12 23:00 | 12 23:30 | 12 23:30"),
        (trader(timezone="Asia/Tokyo", session_timezone="US/Eastern"), "12 23:30 | 13 06:00 | 13 21:00 | 13 22:15"),
    ],
    ids=[
        *("ordinary", "across midnight", "late wind-down", "wind-down in the session", "wind-down before the session"),
        *("wind-down at the next open", "23 hours", "round the clock", "Tokyo trades New York"),
    ],
)
def test_the_edges_of_a_day_on_the_clock_at_home(profile, expected):
    assert edges(profile, zone=profile.zone) == expected


@pytest.mark.parametrize(
    ("day", "expected"),
    [
        ("2026-03-06", "06 14:30 | 06 21:00 | 06 23:00 | 07 06:45"),
        ("2026-03-09", "09 13:30 | 09 20:00 | 09 23:00 | 10 06:15"),  # New York has changed, London has not
        ("2026-03-30", "30 13:30 | 30 20:00 | 30 22:00 | 31 05:45"),
        ("2026-10-26", "26 13:30 | 26 20:00 | 26 23:00 | 27 06:15"),  # London has changed back, New York has not
        ("2026-11-02", "02 14:30 | 02 21:00 | 02 23:00 | 03 06:45"),
    ],
)
def test_london_trading_new_york_follows_both_clocks(day, expected):
    profile = trader(timezone="Europe/London", session_timezone="America/New_York", wind_down_time="23:00")
    assert edges(profile, day) == expected


def test_a_skipped_time_moves_forward():
    profile = trader("02:30", "06:00", trading_days=WEEKDAYS)
    assert edges(profile, "2026-03-08", profile.zone).startswith("08 03:30 | 08 06:00")


def test_a_session_whose_open_is_pushed_past_its_close_keeps_its_length():
    profile = trader("02:30", "03:15", trading_days=WEEKDAYS)
    assert edges(profile, "2026-03-08", profile.zone).startswith("08 03:30 | 08 04:15")


def test_a_repeated_time_happens_the_first_time():
    assert plan(trader(wind_down_time="01:30"), "2026-10-31").evening_at == utc("2026-11-01 05:30")


def test_a_night_session_across_a_clock_change_closes_by_the_wall_clock():
    assert edges(trader("22:00", "04:00", "Europe/Berlin"), "2026-10-24").startswith("24 20:00 | 25 03:00")


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("morning", "09:00-09:15"), ("midsession", "12:35-12:55"), ("debrief", "16:50-17:10"), ("evening", "20:45-21:00")],
)
def test_traders_fill_each_window(kind, expected):
    assert window(trader(), kind) == expected


def test_offsets_are_even_to_the_second_and_vary_by_day():
    dues = [plan(trader(), seed=str(seed)).slots[0].due for seed in range(1800)]
    assert len({due.second for due in dues}) == 60
    assert all(
        300 < count < 420 for count in Counter((due - timedelta(seconds=1)).minute // 3 for due in dues).values()
    )
    assert len({plan(trader(), f"2026-01-{day}").slots[0].due.time() for day in range(12, 17)}) == 5


def test_a_plan_is_the_same_in_every_process():
    assert plan(trader()).slots[0].due == utc("2026-01-12 14:03:29")


def test_expiry():
    morning, nudge, midsession, debrief, evening = plan(trader()).slots
    assert (morning.expires, nudge.due) == (utc("2026-01-12 15:00"), utc("2026-01-12 15:00"))
    assert midsession.expires == utc("2026-01-12 21:00")
    assert {slot.expires - slot.due for slot in (nudge, debrief, evening)} == {timedelta(hours=2)}


def test_a_ten_minute_session_holds_its_midsession_and_has_no_nudge():
    profile = trader("09:30", "09:40")
    assert window(profile, "midsession") == "09:32-09:38"
    assert plan(profile).slot(Touchpoint.NUDGE) is None


@pytest.mark.parametrize(("wind_down", "merged"), [("17:29", True), ("17:30", False), ("12:00", True)])
def test_a_short_evening_brings_the_debrief_forward(wind_down, merged):
    planned = plan(trader(wind_down_time=wind_down))
    assert debrief_meets_evening(planned) is merged
    assert (planned.slot(Touchpoint.DEBRIEF).due == utc("2026-01-12 21:15")) is merged


def test_a_chosen_debrief_time_is_kept_on_the_clock_at_home():
    profile = trader(timezone="Europe/London", session_timezone="America/New_York", debrief_time="23:00")
    assert plan(profile).slot(Touchpoint.DEBRIEF).due == utc("2026-01-12 23:00")


def test_a_chosen_debrief_time_outside_the_day_gives_way_to_the_usual_one():
    assert window(trader(debrief_time="07:00"), "debrief") == "16:50-17:10"


def test_a_day_off_has_only_the_evening_slot():
    saturday = "2026-01-17"
    assert [slot.touchpoint for slot in plan(trader(), saturday).slots] == ["evening"]
    assert len(plan(trader(trading_days=WEEKDAYS), saturday).slots) == 5
    assert plan(trader(), saturday).phase_at(utc("2026-01-17 16:00")) is Phase.DAY_OFF


@pytest.mark.parametrize(
    ("now", "day", "phase"),
    [
        ("2026-01-12 08:15", 12, Phase.PRE_SESSION),
        ("2026-01-12 14:30", 12, Phase.IN_SESSION),
        ("2026-01-12 21:00", 12, Phase.POST_SESSION),
        ("2026-01-13 01:50", 12, Phase.EVENING),
        ("2026-01-13 08:14:59", 12, Phase.EVENING),
        ("2026-01-13 08:15", 13, Phase.PRE_SESSION),
    ],
)
def test_an_instant_belongs_to_the_traders_day_and_not_to_the_utc_date(now, day, phase):
    found = day_at(trader(), utc(now))
    assert (found.day, plan_day(trader(), found, "t1").phase_at(utc(now))) == (day, phase)
