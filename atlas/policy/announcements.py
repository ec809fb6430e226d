"""Who gets the operator's message, and when."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum

from atlas.domain.day import DayPlan
from atlas.domain.status import TenantStatus
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.slot_times import DAY, MINUTE, MORNING_EARLIEST, first_from

LONGEST = 3_000
LASTS = 3 * DAY
REPEAT_WINDOW = DAY
_AWAKE_BEFORE_WIND_DOWN = timedelta(hours=12)
_AWAKE_AROUND_A_VISIT = timedelta(hours=2)
# So that it does not run out in the outbox.
_TIME_TO_SEND = 10 * MINUTE
_REPLY_PATIENCE = timedelta(seconds=5)


class AnnouncementOutcome(StrEnum):
    POSTED = "posted"
    ON_HOLD = "on_hold"
    NOT_COACHED = "not_coached"
    BLOCKED_THE_BOT = "blocked_the_bot"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True)
class WakingHours:
    start: datetime
    end: datetime


def why_left_out(status: TenantStatus) -> AnnouncementOutcome | None:
    if status.hold_since is not None:
        return AnnouncementOutcome.ON_HOLD
    if not status.coached:
        return AnnouncementOutcome.NOT_COACHED
    return None if status.unreachable_since is None else AnnouncementOutcome.BLOCKED_THE_BOT


def next_chance(status: TenantStatus, profile: Profile | None, today: DayPlan, now: datetime) -> WakingHours:
    """It may go now if that has started. It never comes between a message and its reply, or a question about safety
    and its answer."""
    earliest = now + _REPLY_PATIENCE if status.waiting_since is not None else now
    if status.safety_asked_at is not None:
        earliest = max(earliest, status.safety_asked_at + DAY)
    hours = _waking_hours(status, profile, today, earliest + _TIME_TO_SEND)
    start = max(earliest, min(each.start for each in hours))
    return WakingHours(start, max(each.end for each in hours if each.start <= start))


def _waking_hours(status: TenantStatus, profile: Profile | None, today: DayPlan, until: datetime) -> list[WakingHours]:
    """The first of each kind that lasts until then."""
    if profile is None or not status.onboarded:
        # Their zone may be unknown, but they were awake at the time of day when they last came.
        came = status.last_heard_at or status.created_at
        start = came + ((until - came - _AWAKE_AROUND_A_VISIT) // DAY + 1) * DAY
        return [WakingHours(start, start + _AWAKE_AROUND_A_VISIT)]
    wind_down = first_from(until, profile.wind_down_time, profile.zone)
    hours = [WakingHours(wind_down - _AWAKE_BEFORE_WIND_DOWN, wind_down)]
    if today.trading and until <= today.closes_at:
        hours.append(WakingHours(today.opens_at - MORNING_EARLIEST, today.closes_at))
    return hours
