"""Plays a profile's coming days through the rules that the workflow uses, with an imagined trader."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from atlas.domain.day import Touchpoint
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.rhythm import plan_day
from atlas.policy.day.silence import count_after
from atlas.policy.day.touchpoints import decide, owed_after
from atlas.policy.decisions import Cue, Send, Situation


@dataclass(frozen=True)
class Previewed:
    day: date
    at: datetime
    touchpoint: Touchpoint
    cues: frozenset[Cue]


def preview(profile: Profile, first_day: date, days: int, *, silent: bool = False, seed: str = "") -> list[Previewed]:
    """What an established trader would get if they answered each message at once, or, if `silent`, none.

    Established means that they took part on every trading day before `first_day`, and are owed nothing.
    """
    messages = []
    active: set[date] = set()
    situation = Situation()
    for day in (first_day + timedelta(days=ahead) for ahead in range(days)):
        plan = plan_day(profile, day, seed)
        last_month = sum(
            each in active or (each < first_day and profile.trades_on(each)) for each in _month_before(day)
        )
        situation = replace(situation, active_days_last_month=last_month)
        for slot in plan.slots:
            decision = decide(slot, plan, profile, situation, slot.due)
            situation = replace(situation, owed=owed_after(decision, slot, plan, situation))
            if isinstance(decision, Send):
                messages.append(Previewed(day, slot.due, decision.touchpoint, decision.cues))
                situation = _sent(situation, decision)
                situation = situation if silent else _answered(situation, decision.touchpoint, slot.due)
        if situation.has_plan or situation.debriefed:
            active.add(day)
        situation = _overnight(situation, trading=plan.trading, paused=profile.paused_on(day))
    return messages


def _sent(situation: Situation, message: Send) -> Situation:
    return replace(
        situation,
        sent_today=situation.sent_today | {message.touchpoint},
        debrief_took_evening=situation.debrief_took_evening or Cue.TAKES_IN_EVENING in message.cues,
        soft_touches=situation.soft_touches + (message.touchpoint is Touchpoint.SOFT_TOUCH),
        missed_sundays=situation.missed_sundays + (message.touchpoint is Touchpoint.WEEKLY),
    )


def _answered(situation: Situation, touchpoint: Touchpoint, at: datetime) -> Situation:
    return replace(
        situation,
        spoke_today=True,
        last_heard_at=at,
        has_plan=situation.has_plan or touchpoint is Touchpoint.MORNING,
        debriefed=situation.debriefed or touchpoint is Touchpoint.DEBRIEF,
        owed=situation.owed - {touchpoint},
        missed_sundays=0,
    )


def _overnight(situation: Situation, *, trading: bool, paused: bool) -> Situation:
    return Situation(
        silence=count_after(
            situation.silence, trading=trading, paused=paused, spoke=situation.spoke_today, undelivered=False
        ),
        soft_touches=situation.soft_touches,
        last_heard_at=situation.last_heard_at,
        owed=situation.owed,
        missed_sundays=situation.missed_sundays,
    )


def _month_before(day: date) -> list[date]:
    last = day.replace(day=1) - timedelta(days=1)
    return [last.replace(day=number) for number in range(1, last.day + 1)]
