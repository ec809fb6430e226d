"""The table of a day's slots: when each is due, and on waking, which message goes out or why none does."""

import calendar
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.user_md.profile import CheckIn, NudgePreference, Profile, SilencePreference
from atlas.policy.day import slot_times
from atlas.policy.day.silence import SOFT_TOUCH_LIMIT, Rung, rung_at
from atlas.policy.day.slot_times import Window, debrief_meets_evening
from atlas.policy.decisions import Cue, Decision, Reason, Send, Situation, StandDown

ACTIVE_DAYS_FOR_A_MONTH = 5
CONVERSATION_LULL = timedelta(minutes=10)
BETWEEN_KNOCKS = timedelta(minutes=20)

_Key = TypeVar("_Key")

_MONTH_OPENERS = {1: Touchpoint.MONTHLY, 2: Touchpoint.LETTER}
_OFFERS = {Touchpoint.WEEKLY: Cue.OFFER_WEEKLY, Touchpoint.MONTHLY: Cue.OFFER_MONTHLY}
_EVENING_MESSAGES = frozenset({Touchpoint.EVENING, Touchpoint.LETTER, Touchpoint.SOFT_TOUCH, *_OFFERS})
_LEFT_ALONE = {Reason.PAUSED, Reason.ON_HOLD, Reason.UNREACHABLE, Reason.INACTIVE, Reason.ONBOARDING}


@dataclass(frozen=True)
class SlotFacts:
    """What a slot's rule is given on waking."""

    slot: Slot
    plan: DayPlan
    profile: Profile
    situation: Situation
    now: datetime


@dataclass(frozen=True)
class SlotRule:
    window: Callable[[Profile, DayPlan], Window | None]
    stands_down: Callable[[SlotFacts], Mapping[Reason, bool]] = lambda _: {}
    """The first reason that is true is given. A hold, a pause, a block and expiry need no mention."""
    message: Callable[[SlotFacts], Decision] = lambda at: _send(at.slot.touchpoint, {}, at.situation)
    one_of: frozenset[Touchpoint] = frozenset()
    """The messages that the slot may carry, if they are several. Only one of them goes out in a day."""
    every_day: bool = False
    """On days off too."""


SLOTS: Mapping[Touchpoint, SlotRule] = {
    Touchpoint.MORNING: SlotRule(
        slot_times.morning,
        stands_down=lambda at: {
            Reason.PREFERENCE: at.profile.nudge_preference is NudgePreference.WAIT,
            Reason.ALREADY_PLANNED: at.situation.has_plan,
            Reason.WALKED_AWAY: at.situation.walked_away,
        },
        message=lambda at: _knock(Touchpoint.MORNING, {}, at.profile, at.situation),
        one_of=frozenset({Touchpoint.MORNING, Touchpoint.SILENCE}),
    ),
    Touchpoint.NUDGE: SlotRule(
        slot_times.nudge,
        stands_down=lambda at: {
            Reason.PREFERENCE: not wants_nudges(at.profile),
            Reason.SILENCE: not _rung(at.situation).whole_day,
            Reason.NOTHING_IGNORED: not _morning_ignored(at.plan, at.situation),
        },
    ),
    Touchpoint.MIDSESSION: SlotRule(
        slot_times.midsession,
        stands_down=lambda at: {
            Reason.PREFERENCE: at.profile.check_in_frequency is not CheckIn.PROACTIVE,
            **_reasons_of_a_quiet_day(at.plan, at.situation),
            Reason.WALKED_AWAY: at.situation.walked_away,
            Reason.ALREADY_DEBRIEFED: at.situation.debriefed,
            Reason.MID_CONVERSATION: is_mid_conversation(at.situation, at.now),
            Reason.ON_A_BREAK: _is_away_on_a_break(at.situation),
            Reason.JUST_WROTE: _has_just_written(at.situation, at.now),
        },
    ),
    Touchpoint.DEBRIEF: SlotRule(slot_times.debrief, message=lambda at: _debrief(at.plan, at.profile, at.situation)),
    Touchpoint.EVENING: SlotRule(
        slot_times.evening,
        message=lambda at: _evening(at.slot, at.plan, at.profile, at.situation),
        one_of=_EVENING_MESSAGES,
        every_day=True,
    ),
}


def decide(slot: Slot, plan: DayPlan, profile: Profile, situation: Situation, now: datetime) -> Decision:
    rule, facts = SLOTS[slot.touchpoint], SlotFacts(slot, plan, profile, situation, now)
    reason = _first_true(rule.stands_down(facts))
    decision = StandDown(slot.touchpoint, reason) if reason else rule.message(facts)
    same_slot = rule.one_of or {decision.touchpoint}
    overruled = _first_true(
        {
            Reason.ALREADY_SENT: not situation.sent_today.isdisjoint(same_slot),
            Reason.ON_HOLD: situation.on_hold,
            Reason.UNREACHABLE: situation.unreachable,
            Reason.PAUSED: profile.paused_on(plan.day),
            Reason.EXPIRED: isinstance(decision, Send) and now >= slot.expires,
        }
    )
    return StandDown(decision.touchpoint, overruled) if overruled else decision


def owed_after(decision: Decision, slot: Slot, plan: DayPlan, situation: Situation) -> frozenset[Touchpoint]:
    """What is owed after a wake-up. A review that was sent stays owed until the trader takes part in it."""
    reason = decision.reason if isinstance(decision, StandDown) else None
    owed = set(situation.owed)
    if slot.touchpoint == Touchpoint.EVENING and reason is not Reason.ALREADY_SENT:
        owed |= _on_the_calendar(plan, situation)
    if isinstance(decision, Send):
        owed -= {review for review, offer in _OFFERS.items() if offer in decision.cues}
        if Cue.TAKES_IN_WEEK in decision.cues:
            owed.discard(Touchpoint.WEEKLY)
        if decision.touchpoint == Touchpoint.LETTER:
            owed.discard(Touchpoint.LETTER)
    from_before_the_return = situation.returned_today and slot.touchpoint != Touchpoint.EVENING
    if not _rung(situation).reviews or reason in _LEFT_ALONE or from_before_the_return:
        owed -= _OFFERS.keys()
    return frozenset(owed)


def is_mid_conversation(situation: Situation, now: datetime) -> bool:
    return situation.last_heard_at is not None and now - situation.last_heard_at < CONVERSATION_LULL


def _is_away_on_a_break(situation: Situation) -> bool:
    """Until they answer the check at its end, nothing says that they are back."""
    checked_at, heard_at = situation.break_checked_at, situation.last_heard_at
    return situation.on_a_break or (checked_at is not None and (heard_at is None or heard_at < checked_at))


def _has_just_written(situation: Situation, now: datetime) -> bool:
    return situation.wrote_first_at is not None and now - situation.wrote_first_at < BETWEEN_KNOCKS


def _knock(touchpoint: Touchpoint, cues: Mapping[Cue, bool], profile: Profile, situation: Situation) -> Decision:
    """The day's first message, which the ladder softens, replaces and at last withdraws."""
    rung = _rung(situation)
    if rung.knock is None:
        return StandDown(touchpoint, Reason.SILENCE)
    if rung.knock is Touchpoint.SILENCE:
        pointed = profile.silence_preference is SilencePreference.BE_PERSISTENT
        return _send(Touchpoint.SILENCE, {Cue.POINTED: pointed}, situation)
    offered = frozenset() if situation.returned_today else situation.owed
    ladder = {
        Cue.SOFTER: not rung.whole_day,
        Cue.TWO_SUNDAYS_MISSED: Touchpoint.WEEKLY in offered and situation.missed_sundays >= 2,
        **{offer: review in offered for review, offer in _OFFERS.items()},
    }
    return _send(touchpoint, {**cues, **ladder}, situation)


def wants_nudges(profile: Profile) -> bool:
    return (
        profile.silence_preference is SilencePreference.BE_PERSISTENT
        and profile.nudge_preference is NudgePreference.NUDGE
    )


def _debrief(plan: DayPlan, profile: Profile, situation: Situation) -> Decision:
    if situation.debriefed:
        return StandDown(Touchpoint.DEBRIEF, Reason.ALREADY_DEBRIEFED)
    takes_in_evening = (
        debrief_meets_evening(plan)
        and _evening_message(plan, situation) == Touchpoint.EVENING
        and situation.sent_today.isdisjoint(_EVENING_MESSAGES)
    )
    cues = {
        Cue.SHORT_DEBRIEF: situation.walked_away,
        Cue.TAKES_IN_EVENING: takes_in_evening,
        Cue.NEWS_TOMORROW: takes_in_evening and situation.news_tomorrow,
    }
    # A trader who turned the morning off after today's had gone has had their knock.
    if profile.nudge_preference is NudgePreference.WAIT and Touchpoint.MORNING not in situation.sent_today:
        return _knock(Touchpoint.DEBRIEF, {**cues, Cue.DAILY_KNOCK: not situation.spoke_today}, profile, situation)
    reason = _first_true(_reasons_of_a_quiet_day(plan, situation))
    return StandDown(Touchpoint.DEBRIEF, reason) if reason else _send(Touchpoint.DEBRIEF, cues, situation)


def _evening(slot: Slot, plan: DayPlan, profile: Profile, situation: Situation) -> Decision:
    message = _evening_message(plan, situation)
    if message is None:
        return _quiet_evening(plan, situation)
    if message is Touchpoint.SOFT_TOUCH:
        if situation.soft_touches >= SOFT_TOUCH_LIMIT:
            return StandDown(message, Reason.STOPPED)
        return _send(message, {Cue.LAST_SOFT_TOUCH: situation.soft_touches == SOFT_TOUCH_LIMIT - 1}, situation)
    is_note = message is Touchpoint.EVENING
    if is_note and (situation.debrief_took_evening or _debrief_will_take_it(slot, plan, profile, situation)):
        return StandDown(message, Reason.IN_DEBRIEF)
    cues = {
        Cue.TAKES_IN_WEEK: message is Touchpoint.MONTHLY and _is_sunday(plan),
        Cue.NO_DEBRIEF: is_note and not situation.debriefed,
        Cue.WALKED_AWAY: is_note and situation.walked_away,
        Cue.SILENT_ALL_DAY: is_note and not situation.spoke_today,
        Cue.NEWS_TOMORROW: situation.news_tomorrow and not situation.debrief_took_evening,
    }
    return _send(message, cues, situation)


def _evening_message(plan: DayPlan, situation: Situation) -> Touchpoint | None:
    rung, due = _rung(situation), _on_the_calendar(plan, situation)
    return _first_true(
        {
            Touchpoint.MONTHLY: rung.reviews and Touchpoint.MONTHLY in due,
            Touchpoint.LETTER: rung.reviews
            and Touchpoint.LETTER in due | situation.owed
            and not situation.returned_today,
            rung.sunday: _is_sunday(plan),
            Touchpoint.EVENING: plan.trading and rung.whole_day,
        }
    )


def _quiet_evening(plan: DayPlan, situation: Situation) -> StandDown:
    """Names the message that the operator would have expected tonight."""
    opener = _MONTH_OPENERS.get(plan.day.day)
    if opener is None:
        return StandDown(Touchpoint.EVENING, Reason.SILENCE if plan.trading else Reason.DAY_OFF)
    if opener not in _on_the_calendar(plan, situation):
        return StandDown(opener, Reason.THIN_MONTH)
    return StandDown(opener, Reason.JUST_RETURNED if situation.returned_today else Reason.SILENCE)


def _debrief_will_take_it(slot: Slot, plan: DayPlan, profile: Profile, situation: Situation) -> bool:
    """A debrief time that the trader chose can fall minutes after the note."""
    debrief = plan.slot(Touchpoint.DEBRIEF)
    if debrief is None or debrief.due <= slot.due or Touchpoint.DEBRIEF in situation.sent_today:
        return False
    coming = _debrief(plan, profile, situation)
    return isinstance(coming, Send) and Cue.TAKES_IN_EVENING in coming.cues


def _on_the_calendar(plan: DayPlan, situation: Situation) -> set[Touchpoint]:
    due = {Touchpoint.WEEKLY} if _is_sunday(plan) else set()
    if plan.day.day in _MONTH_OPENERS and situation.active_days_last_month >= ACTIVE_DAYS_FOR_A_MONTH:
        due.add(_MONTH_OPENERS[plan.day.day])
    return due


def _reasons_of_a_quiet_day(plan: DayPlan, situation: Situation) -> dict[Reason, bool]:
    return {
        Reason.SILENCE: not _rung(situation).whole_day,
        Reason.MORNING_UNANSWERED: _morning_ignored(plan, situation),
        Reason.NOT_HEARD_TODAY: not situation.spoke_today,
    }


def _morning_ignored(plan: DayPlan, situation: Situation) -> bool:
    """A hello at dawn does not answer a message that was sent at nine."""
    if Touchpoint.MORNING not in situation.sent_today or situation.has_plan or situation.walked_away:
        return False
    if not situation.spoke_today:
        return True
    morning = plan.slot(Touchpoint.MORNING)
    sent_at = situation.morning_sent_at or (morning.due if morning else None)
    return sent_at is not None and situation.last_heard_at is not None and situation.last_heard_at < sent_at


def _rung(situation: Situation) -> Rung:
    return rung_at(0 if situation.spoke_today else situation.silence)


def _is_sunday(plan: DayPlan) -> bool:
    return plan.day.weekday() == calendar.SUNDAY


def _send(touchpoint: Touchpoint, cues: Mapping[Cue, bool], situation: Situation) -> Send:
    cues = {**cues, Cue.JUST_RETURNED: situation.returned_today}
    return Send(touchpoint, frozenset(cue for cue, applies in cues.items() if applies))


def _first_true(conditions: Mapping[_Key, bool]) -> _Key | None:
    return next((key for key, holds in conditions.items() if holds), None)
