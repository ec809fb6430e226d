"""The occasion of reminders that are due. They go in fixed words, so they need no model or budget and wait for none."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import ClassVar

from atlas.coach.reminders.pending import FURTHEST, PendingReminder, keep_reminder_timer, pending_in
from atlas.coach.safety.response import SafetyResponse
from atlas.coach.turn.timed_tasks import note_posted, note_stood_down
from atlas.domain.journal.facts import Author
from atlas.domain.messages import CoachMessage
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.timed_tasks import delivery_terms, timed_tasks_to_run, why_not
from atlas.policy.decisions import Reason
from atlas.shared.flows import FREE
from atlas.shared.lines import Lines
from atlas.shared.release import Release
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.records.erasures import require_none_under_way
from atlas.tenants.tenant import TenantTransaction

NOTICEABLY_LATE = timedelta(minutes=5)
_TASK = TimedTask.REMINDER
# A trader's day can move against the calendar while a reminder waits.
_LOOKS_BACK = FURTHEST + timedelta(days=2)


@dataclass(frozen=True)
class DueReminders:
    work: ClassVar[str] = "errand"

    def begin(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> None:
        """One commit posts each and withdraws it, so none goes twice."""
        require_none_under_way(tx)
        today, profile = advance_to_today(tx, now).day, tx.documents.profile
        if _TASK not in timed_tasks_to_run(tx.status):
            return
        pending = pending_in(tx.journal.since(today - _LOOKS_BACK))
        due = [reminder for reminder in pending if reminder.due <= now]
        for reminder in due:
            # A pause quiets the check-ins, and this they asked for.
            reason = why_not(_TASK, tx.status, now - reminder.due, paused=False)
            if reason or profile is None:
                note_stood_down(tx, today, _TASK, reason or Reason.ONBOARDING, now)
            else:
                message = _message(reminder, profile, release.lines, now)
                posted = tx.outbox.post([message], now, today, delivery_terms(_TASK, reminder.due, None))
                note_posted(tx, today, _TASK, posted[0], now)
        tx.journal.append([reminder.withdrawal for reminder in due], now, Author.PLATFORM)
        keep_reminder_timer(tx.status, pending[len(due) :])
        tx.status.raise_version()

    def give_up(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> None:
        """The next turn sets the timer again, for what is still pending."""
        if tx.status.drop_task(_TASK):
            note_stood_down(tx, advance_to_today(tx, now).day, _TASK, Reason.FAULT, now)


def _message(reminder: PendingReminder, profile: Profile, lines: Lines, now: datetime) -> CoachMessage:
    """A check asks something, and so takes over the conversation. A note leaves the open question open."""
    text = lines.say("reminders.due" if reminder.text else "reminders.check", name=profile.name, text=reminder.text)
    if now - reminder.due >= NOTICEABLY_LATE:
        text = f"{lines.say('reminders.late', time=f'{reminder.due.astimezone(profile.zone):%H:%M}')} {text}"
    return CoachMessage(text=text, flow=None if reminder.text else FREE, unprompted=True)
