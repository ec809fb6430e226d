"""When things happen: the edges of a trader's day, and the slots inside it."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime

from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.parsing.clock_times import minutes_between
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.slot_times import DAY, MINUTE, MORNING_EARLIEST, SECOND, Window, first_from, halfway, instant_at
from atlas.policy.day.touchpoints import SLOTS

_EVENING_EARLIEST = 30 * MINUTE
_SLOT_LASTS = 120 * MINUTE
_NEVER = datetime.max.replace(tzinfo=UTC)


def day_at(profile: Profile, now: datetime) -> date:
    """The trader's day that holds this instant."""
    day = now.astimezone(profile.session_zone).date()
    while now >= _frame(profile, day).ends_at:
        day += DAY
    while now < _frame(profile, day - DAY).ends_at:
        day -= DAY
    return day


def day_finder(profile: Profile) -> Callable[[datetime], date]:
    """`day_at` for many instants. A day's edges are worked out once for each run of them that it holds."""
    day, starts, ends = date.min, _NEVER, _NEVER

    def find(moment: datetime) -> date:
        nonlocal day, starts, ends
        if not starts <= moment < ends:
            day = day_at(profile, moment)
            starts, ends = day_edges(profile, day)
        return day

    return find


def day_edges(profile: Profile, day: date) -> tuple[datetime, datetime]:
    return _frame(profile, day - DAY).ends_at, _frame(profile, day).ends_at


def plan_day(profile: Profile, day: date, seed: str) -> DayPlan:
    """The day's wake-ups. A preference or a pause removes none, so that each can record why it stood down."""
    frame = _frame(profile, day)
    windows = {kind: rule.window(profile, frame) for kind, rule in SLOTS.items() if frame.trading or rule.every_day}
    slots = (_slot(kind, window, frame, seed) for kind, window in windows.items() if window)
    return replace(frame, slots=tuple(sorted(slots, key=lambda slot: slot.due)))


def _frame(profile: Profile, day: date) -> DayPlan:
    zone, start, end = profile.session_zone, profile.session_start, profile.session_end
    opens = instant_at(day, start, zone)
    closes = instant_at(day if end > start else day + DAY, end, zone)
    if closes <= opens:  # A clock change moved the open past the close.
        closes = opens + minutes_between(start, end) * MINUTE
    next_open = instant_at(day + DAY, start, zone)
    latest_end = next_open - MORNING_EARLIEST
    # A session of more than 23 hours gives up its last minutes to the debrief and the evening.
    closes = min(closes, latest_end - _EVENING_EARLIEST)
    wind_down = first_from(opens + SECOND, profile.wind_down_time, profile.zone)
    evening = min(max(wind_down, closes + _EVENING_EARLIEST), latest_end)
    ends = min(halfway(evening, next_open), latest_end)
    if (closure := profile.closure_on(day)) and closure.closes_at:
        closes = min(closes, max(closure.closes_at, opens))
    return DayPlan(day, profile.trades_on(day), opens, closes, evening, ends, ())


def _slot(kind: Touchpoint, window: Window, frame: DayPlan, seed: str) -> Slot:
    """The second within the window varies by trader and by day, which also spreads the load."""
    digest = hashlib.sha256(f"{seed}/{frame.day.isoformat()}/{kind}".encode()).digest()
    due = window.earliest + int.from_bytes(digest[:8]) % ((window.latest - window.earliest) // SECOND + 1) * SECOND
    return Slot(kind, due, min(window.expires or due + _SLOT_LASTS, frame.ends_at))
