"""Which day it is for a trader. Days only move forward, and their workflow closes those that have ended."""

import calendar
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta

from pydantic import ValidationError

from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.delivery import NEVER_SEEN
from atlas.domain.journal.facts import Author, Dated, DayClosed
from atlas.domain.status import AlertKind, TenantStatus
from atlas.domain.user_md.profile import NudgePreference, Profile
from atlas.policy.day import rhythm, silence
from atlas.policy.day.touchpoints import decide, owed_after
from atlas.policy.decisions import Reason, Situation, StandDown
from atlas.tenants.day.behaviour import evaluate_behaviour
from atlas.tenants.day.days import StoredDay
from atlas.tenants.day.judgment import record_judgment
from atlas.tenants.day.tally import begin_deferred_rules, withdraw_unseen_credit
from atlas.tenants.fleet.objectives import LOST_REASONS, count_stand_down
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.repair.documents import repair_documents
from atlas.tenants.tenant import TenantTransaction

REPORT_UNREACHABLE_AFTER = timedelta(days=7)
_DAY = timedelta(days=1)
# The next day must open whatever the journal holds. The turn that meets the same entry reports it.
_PAST_DAMAGE = suppress(Unreadable, ValidationError)
_ATLAS_FELL_SHORT = {*LOST_REASONS, Reason.BUDGET, Reason.UNDELIVERED, Reason.INACTIVE}


def advance_to_today(tx: TenantTransaction, now: datetime) -> DayPlan:
    """The plan of the day that holds `now`, after closing any that have ended."""
    status = tx.status
    stored = None if status.day is None else tx.days.get(status.day)
    if stored is not None and now < stored.plan.ends_at:
        plan = stored.plan
    elif not status.onboarded or (profile := tx.documents.profile) is None:
        plan = _provisional_day(tx.documents.profile, now)
    else:
        repair_documents(tx, now)
        if stored is None:
            status.restart_schedule()
        plan = stored.plan if stored else _open(tx, profile, rhythm.day_at(profile, now))
        while now >= plan.ends_at:
            _close(tx, profile, plan)
            plan = _open(tx, profile, plan.day + _DAY)
        with _PAST_DAMAGE:
            tx.journal.take_snapshot(plan.day)
    tx.status.keep_budget_window(plan, now)
    return plan


def day_of(tx: TenantTransaction, now: datetime) -> date:
    """The day that holds `now`. It closes none, so it costs the same however many have ended."""
    stored = None if tx.status.day is None else tx.days.get(tx.status.day)
    if stored and now >= stored.plan.ends_at and tx.status.onboarded and (profile := tx.documents.profile):
        return max(rhythm.day_at(profile, now), stored.plan.day + _DAY)
    return advance_to_today(tx, now).day


def note_spoke(tx: TenantTransaction, day: date) -> None:
    """If that day has yet to open, their silence ends when it does: the days before it are still to be counted."""
    status = tx.status
    if status.day is not None and day > status.day and status.onboarded and (profile := tx.documents.profile):
        _stored_day(tx, profile, day)
    else:
        end_silence(status, day)
    tx.days.mark_spoke(day)


def end_silence(status: TenantStatus, day: date) -> None:
    if silence.is_return(status.silence_days):
        status.note_return(day)
    status.end_silence()


def replan(tx: TenantTransaction, now: datetime) -> DayPlan:
    """Plans the current day again from USER.md as it stands."""
    plan = advance_to_today(tx, now)
    profile = tx.documents.profile
    if profile is None or not tx.status.onboarded:
        return plan
    fresh = rhythm.plan_day(profile, plan.day, tx.status.id)
    if fresh == plan:
        return plan
    tx.days.replan(fresh)
    tx.status.restart_schedule()
    return advance_to_today(tx, now)


def stand_down(
    tx: TenantTransaction, plan: DayPlan, slot: Slot, decision: StandDown, situation: Situation, at: datetime
) -> None:
    tx.status.owe(owed_after(decision, slot, plan, situation))
    tx.wakeups.record(at, plan.day, slot.touchpoint, decision.touchpoint, decision.reason)
    count_stand_down(tx.scope, decision.touchpoint, decision.reason, slot.due)


def _provisional_day(profile: Profile | None, now: datetime) -> DayPlan:
    """Until onboarding ends there is no rhythm, and nothing is stored: the zone may still change the date."""
    zone = profile.zone if profile else UTC
    day = now.astimezone(zone).date()
    starts, ends = (datetime.combine(each, time(), zone).astimezone(UTC) for each in (day, day + _DAY))
    return DayPlan(day, False, starts, starts, ends, ends, ())


def _stored_day(tx: TenantTransaction, profile: Profile, day: date) -> StoredDay:
    if (stored := tx.days.get(day)) is None:
        stored = StoredDay(rhythm.plan_day(profile, day, tx.status.id))
        tx.days.add(stored.plan)
    return stored


def _open(tx: TenantTransaction, profile: Profile, day: date) -> DayPlan:
    stored = _stored_day(tx, profile, day)
    tx.status.open_day(day)
    if stored.spoke:
        end_silence(tx.status, day)
    return stored.plan


def _situation_at_the_end(tx: TenantTransaction, plan: DayPlan) -> Situation:
    """Without what a message has changed since."""
    situation, held_since = tx.days.situation(plan), tx.status.hold_since
    if situation.last_heard_at is not None and situation.last_heard_at >= plan.ends_at:
        situation = replace(situation, last_heard_at=None)
    return replace(situation, on_hold=held_since is not None and held_since < plan.ends_at)


def _close(tx: TenantTransaction, profile: Profile, plan: DayPlan) -> None:
    status = tx.status
    for slot in tx.days.pending(plan) if status.coached else ():
        situation = _situation_at_the_end(tx, plan)
        decision = decide(slot, plan, profile, situation, plan.ends_at)
        missed = decision if isinstance(decision, StandDown) else StandDown(decision.touchpoint, Reason.EXPIRED)
        stand_down(tx, plan, slot, missed, situation, slot.due)

    situation = _situation_at_the_end(tx, plan)
    left_alone = profile.paused_on(plan.day) or situation.on_hold or situation.unreachable or not status.coached
    undelivered = _knock_failed(tx, profile, plan)
    silent_days = silence.count_after(
        status.silence_days,
        trading=plan.trading,
        paused=left_alone,
        spoke=situation.spoke_today,
        undelivered=undelivered,
    )
    status.count_silence(silent_days)
    counted = plan.trading and not left_alone and not undelivered
    with _PAST_DAMAGE:
        withdraw_unseen_credit(tx, plan)
    closed = DayClosed(counted=counted, spoke=situation.spoke_today)
    tx.journal.append([Dated(plan.day, closed)], plan.ends_at, Author.PLATFORM)
    if situation.spoke_today:
        evaluate_behaviour(tx, profile, plan.day, plan.ends_at)
        record_judgment(tx, plan.day, plan.ends_at)
    _count_what_went_unanswered(tx, plan, situation)
    with _PAST_DAMAGE:
        begin_deferred_rules(tx, plan.day, plan.ends_at)


def _knock_failed(tx: TenantTransaction, profile: Profile, plan: DayPlan) -> bool:
    knock = Touchpoint.DEBRIEF if profile.nudge_preference is NudgePreference.WAIT else Touchpoint.MORNING
    tries = [wakeup for wakeup in tx.wakeups.on(plan.day) if wakeup.slot is knock]
    return bool(tries) and not tries[-1].sent and (tries[-1].reason is None or tries[-1].reason in _ATLAS_FELL_SHORT)


def _count_what_went_unanswered(tx: TenantTransaction, plan: DayPlan, situation: Situation) -> None:
    status = tx.status
    if plan.day.weekday() == calendar.SUNDAY:
        status.count_sunday()
    if any(w.touchpoint == Touchpoint.LETTER and w.delivery in NEVER_SEEN for w in tx.wakeups.on(plan.day)):
        status.owe(status.owed | {Touchpoint.LETTER})
    if Touchpoint.SOFT_TOUCH in situation.sent_today and not situation.spoke_today:
        status.count_soft_touch()
        if status.soft_touches == silence.SOFT_TOUCH_LIMIT:
            tx.alerts.raise_(AlertKind.GONE_SILENT, plan.ends_at)
    since = status.unreachable_since
    if since is not None and plan.ends_at - since >= REPORT_UNREACHABLE_AFTER and status.coached:
        tx.alerts.raise_(AlertKind.UNREACHABLE, plan.ends_at, unless_since=since)
