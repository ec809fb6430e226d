"""The occasion of a timed task that is due."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import ClassVar

from atlas import metrics
from atlas.coach.safety.response import SafetyResponse
from atlas.coach.turn.commit import commit, log_unspoken
from atlas.coach.turn.context import TurnContext
from atlas.coach.turn.occasion import Turn
from atlas.coach.turn.read_context import gather
from atlas.coach.turn.replies import Inbox, keep_budget_timer
from atlas.coach.turn.speaker import Spoken, Unspoken
from atlas.domain.delivery import DeliveryTerms
from atlas.domain.messages import CoachMessage
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.day.timed_tasks import delivery_terms, is_kept, timed_tasks_to_run, why_not
from atlas.policy.decisions import Reason
from atlas.shared.release import Release
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.records.documents import PROFILE_MD
from atlas.tenants.tenant import TenantTransaction

# Each fresh start costs a call, so the exchange is given time to end.
AFTER_GIVING_WAY = timedelta(minutes=2)
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class DueTask:
    work: ClassVar[str] = "errand"
    task: TimedTask

    def begin(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> Turn | None:
        if self.task is TimedTask.REOPEN_BUDGET:
            # It stays due until nothing is left to answer.
            if (turn := Inbox(parked_too=True).begin(tx, release, care, now)) is None:
                keep_budget_timer(tx, now)
            return turn
        plan = advance_to_today(tx, now)
        due = timed_tasks_to_run(tx.status).get(self.task)
        if due is None or due > now or tx.conversation.has_unread():
            return None
        profile = tx.documents.profile
        paused = profile is not None and profile.paused_on(plan.day)
        if reason := why_not(self.task, tx.status, now - due, paused=paused):
            _put_off(tx, plan.day, self.task, reason, now)
            return None
        if not tx.status.coached:
            _check_on_archived(tx, care, plan.day, now)
            return None
        context = gather(tx, release, plan, now, [], self.task)
        return Turn(context, partial(self._commit, context, care), self._give_way)

    def give_up(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> None:
        due = tx.status.errands.get(self.task)
        if due is None or due > now:
            return
        today = advance_to_today(tx, now).day
        tx.status.raise_version()
        _put_off(tx, today, self.task, Reason.FAULT, now)
        with suppress(Unreadable):
            _excuse_first_portrait(tx, release, self.task, today, now)

    def _commit(
        self,
        context: TurnContext,
        care: SafetyResponse,
        tx: TenantTransaction,
        outcome: Spoken | Unspoken,
        now: datetime,
    ) -> None:
        if isinstance(outcome, Unspoken):
            _put_off(tx, context.today, self.task, log_unspoken(tx, context, outcome, now), now)
            _excuse_first_portrait(tx, context.release, self.task, context.today, now)
            return
        terms = delivery_terms(self.task, tx.status.drop_task(self.task) or now, context.last_heard_id)
        note_posted(tx, context.today, self.task, commit(tx, context, outcome, care, terms, now), now)

    def _give_way(self, tx: TenantTransaction, now: datetime) -> None:
        if self.task in tx.status.errands:
            tx.status.set_task(self.task, now + AFTER_GIVING_WAY)


def _check_on_archived(tx: TenantTransaction, care: SafetyResponse, today: date, now: datetime) -> None:
    """In fixed words, since an archived trader's record goes to no model."""
    status, task = tx.status, TimedTask.HOLD_CHECK
    terms = delivery_terms(task, status.drop_task(task) or now, status.last_heard_id)
    note_posted(tx, today, task, tx.outbox.post([care.hold_check(tx)], now, today, terms)[0], now)


def note_posted(tx: TenantTransaction, today: date, task: TimedTask, message_id: int | None, now: datetime) -> None:
    tx.wakeups.record(now, today, None, task, message_id or Reason.MODEL_FAILED)
    tx.scope.after_commit(metrics.TOUCHPOINTS.labels(task, "posted", "").inc)


def _put_off(tx: TenantTransaction, today: date, task: TimedTask, reason: Reason, now: datetime) -> None:
    tx.status.drop_task(task)
    if is_kept(task):
        tx.status.set_task(task, now + _DAY)
    note_stood_down(tx, today, task, reason, now)


def note_stood_down(tx: TenantTransaction, today: date, task: TimedTask, reason: Reason, now: datetime) -> None:
    tx.wakeups.record(now, today, None, task, reason)
    tx.scope.after_commit(metrics.TOUCHPOINTS.labels(task, "stood_down", reason).inc)


def _excuse_first_portrait(
    tx: TenantTransaction, release: Release, task: TimedTask, today: date, now: datetime
) -> None:
    """They were asked to wait a moment for it."""
    if task is TimedTask.PORTRAIT and not tx.documents.text(PROFILE_MD):
        tx.outbox.post([CoachMessage(text=release.lines.say("chat.held"))], now, today, DeliveryTerms())
