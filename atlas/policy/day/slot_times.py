"""The window in which each slot of a day falls due, and the clock arithmetic that it needs."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from atlas.domain.day import EVENING_WINDOW, DayPlan, Touchpoint
from atlas.domain.user_md.profile import Profile

SECOND = timedelta(seconds=1)
MINUTE = timedelta(minutes=1)
DAY = timedelta(days=1)

MORNING_EARLIEST = 30 * MINUTE
_MORNING_LATEST = 15 * MINUTE
_MORNING_LASTS = 30 * MINUTE
_NUDGE_AFTER = 30 * MINUTE
_SPREAD = 10 * MINUTE
_DEBRIEF_AFTER = 60 * MINUTE
_EARLY_DEBRIEF_AFTER = 15 * MINUTE
_SHORT_EVENING = 90 * MINUTE
_BACK_TO_BACK = 20 * MINUTE
_TIME_TO_SEND = 2 * MINUTE


@dataclass(frozen=True)
class Window:
    """A slot is due at some second from `earliest` to `latest`. It lasts two hours, unless `expires` says otherwise."""

    earliest: datetime
    latest: datetime
    expires: datetime | None = None


def morning(_: Profile, day: DayPlan) -> Window:
    opens = day.opens_at
    return Window(opens - MORNING_EARLIEST + SECOND, opens - _MORNING_LATEST, opens + _MORNING_LASTS)


def nudge(_: Profile, day: DayPlan) -> Window | None:
    due = day.opens_at + _NUDGE_AFTER
    return Window(due, due) if due <= day.closes_at else None


def midsession(_: Profile, day: DayPlan) -> Window | None:
    opens, closes = day.opens_at, day.closes_at
    middle, spread = halfway(opens, closes), min(_SPREAD, _whole_seconds((closes - opens) / 4))
    return Window(middle - spread, middle + spread, closes) if closes > opens else None


def debrief(profile: Profile, day: DayPlan) -> Window:
    if chosen := chosen_debrief(profile, day):
        return Window(chosen, chosen)
    if _has_short_evening(day):
        return Window(day.closes_at + _EARLY_DEBRIEF_AFTER, day.closes_at + _EARLY_DEBRIEF_AFTER)
    return Window(day.closes_at + _DEBRIEF_AFTER - _SPREAD, day.closes_at + _DEBRIEF_AFTER + _SPREAD)


def evening(_: Profile, day: DayPlan) -> Window:
    return Window(day.evening_at - EVENING_WINDOW + SECOND, min(day.evening_at, day.ends_at - _TIME_TO_SEND))


def chosen_debrief(profile: Profile, day: DayPlan) -> datetime | None:
    """None unless the trader named a time that falls between the close and the day's end."""
    if profile.debrief_time is None:
        return None
    chosen = first_from(day.closes_at, profile.debrief_time, profile.zone)
    return chosen if chosen <= day.ends_at - _TIME_TO_SEND else None


def debrief_meets_evening(plan: DayPlan) -> bool:
    """Whether the debrief and the evening note are so close that one message should do for both."""
    debrief = plan.slot(Touchpoint.DEBRIEF)
    if debrief is None:
        return False
    lead = plan.evening_at - debrief.due
    return abs(lead) < _BACK_TO_BACK or (_has_short_evening(plan) and lead > timedelta(0))


def _has_short_evening(plan: DayPlan) -> bool:
    return plan.evening_at - plan.closes_at < _SHORT_EVENING


def instant_at(day: date, clock: time, zone: ZoneInfo) -> datetime:
    """With fold=0 a skipped time moves forward by the size of the gap, and a repeated one is its first."""
    return datetime.combine(day, clock.replace(fold=0), zone).astimezone(UTC)


def first_from(earliest: datetime, clock: time, zone: ZoneInfo) -> datetime:
    day = earliest.astimezone(zone).date() - DAY
    while (instant := instant_at(day, clock, zone)) < earliest:
        day += DAY
    return instant


def halfway(earlier: datetime, later: datetime) -> datetime:
    return earlier + _whole_seconds((later - earlier) / 2)


def _whole_seconds(span: timedelta) -> timedelta:
    return span // SECOND * SECOND
