"""The parts of a tenant's status, each with the changes that can be made to it. Nothing else assigns their fields.

A field named `_due` or `waiting_since` holds real time in seconds; the others hold business time.
"""

from datetime import date, datetime
from enum import StrEnum
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator

from atlas.domain.day import DayPlan, Touchpoint
from atlas.domain.messages import ChannelName
from atlas.domain.timed_tasks import TimedTask


def only_known(names: type[StrEnum]) -> BeforeValidator:
    """Passes over the keys or members that a newer release stored. Saving the row leaves them in it."""
    known = frozenset(names)

    def without_the_rest(stored: Any) -> object:
        if not isinstance(stored, dict | list) or known.issuperset(stored):
            return stored
        return (
            {name: stored[name] for name in stored if name in known} if isinstance(stored, dict) else known & {*stored}
        )

    return BeforeValidator(without_the_rest)


class WakeStatus(BaseModel):
    """What the trader's workflow has ahead of it."""

    # The wake flag: the time from which the sweep should wake the workflow.
    wake_due: float | None = None
    next_wake_at: datetime | None = None
    # When the present schedule began. A wake-up that fell due before then is not late.
    scheduled_since: datetime | None = None
    # Since when a message has waited for its answer.
    waiting_since: float | None = None
    # The timed tasks, under their stored name.
    errands: Annotated[dict[TimedTask, datetime], only_known(TimedTask)] = {}

    def wake(self, at: float = 0.0) -> None:
        self.wake_due = at

    def lower_wake_flag(self) -> None:
        self.wake_due = None

    def note_schedule(self, next_wake_at: datetime | None, now: datetime, *, coached: bool) -> None:
        self.next_wake_at = next_wake_at
        self.scheduled_since = (self.scheduled_since or now) if coached else None

    def restart_schedule(self) -> None:
        self.scheduled_since = None

    def start_waiting(self, at: float) -> None:
        self.waiting_since = self.waiting_since or at

    def stop_waiting(self) -> None:
        self.waiting_since = None

    def set_task(self, task: TimedTask, due: datetime) -> None:
        self.errands[task] = due

    def drop_task(self, task: TimedTask) -> datetime | None:
        """Gives the time that it was due."""
        return self.errands.pop(task, None)


class SilenceStatus(BaseModel):
    """When the trader last spoke, and what has gone unanswered since."""

    last_heard_id: int = 0
    last_heard_at: datetime | None = None
    silence_days: int = 0
    soft_touches: int = 0
    missed_sundays: int = 0
    returned_on: date | None = None
    unreachable_since: datetime | None = None
    owed: Annotated[frozenset[Touchpoint], only_known(Touchpoint)] = frozenset()

    def note_heard(self, message_id: int, now: datetime) -> None:
        self.last_heard_id, self.last_heard_at = message_id, now
        self.mark_reachable()

    def end_silence(self) -> None:
        self.silence_days = self.soft_touches = 0

    def note_return(self, today: date) -> None:
        self.returned_on, self.missed_sundays = today, 0

    def count_silence(self, days: int) -> None:
        self.silence_days = days

    def count_sunday(self) -> None:
        self.missed_sundays = self.missed_sundays + 1 if Touchpoint.WEEKLY in self.owed else 0

    def count_soft_touch(self) -> None:
        self.soft_touches += 1

    def forgive_silence(self) -> None:
        self.silence_days = self.soft_touches = self.missed_sundays = 0

    def owe(self, reviews: frozenset[Touchpoint]) -> None:
        self.owed = reviews

    def settle_review(self, review: Touchpoint) -> None:
        self.owed, self.missed_sundays = self.owed - {review}, 0

    def mark_unreachable(self, now: datetime) -> None:
        self.unreachable_since = self.unreachable_since or now

    def mark_reachable(self) -> None:
        self.unreachable_since = None


class SafetyStatus(WakeStatus):
    hold_since: datetime | None = None
    # When they were last asked about suicide, while that question has had no answer.
    safety_asked_at: datetime | None = None
    minor: bool = False
    # The first message that came while the encoder was not ready, until it has been screened again.
    unscreened_from: int | None = None

    def open_safety_question(self, now: datetime) -> None:
        self.safety_asked_at = now

    def close_safety_question(self) -> None:
        self.safety_asked_at = None

    def begin_hold(self, since: datetime, check_at: datetime | None = None) -> None:
        self.hold_since = since
        if check_at is not None:
            self.set_task(TimedTask.HOLD_CHECK, check_at)

    def end_hold(self) -> None:
        self.hold_since = None
        self.drop_task(TimedTask.HOLD_CHECK)

    def note_unscreened(self, message_id: int) -> None:
        self.unscreened_from = self.unscreened_from or message_id

    def note_screened(self, through: int, *, is_all: bool) -> None:
        self.unscreened_from = None if is_all else through + 1

    def stop_as_minor(self) -> None:
        self.minor = True

    def lift_minor_stop(self) -> None:
        self.minor = False


class BudgetStatus(BaseModel):
    # As of the subscription's last review. A free seat has no plan, and a plan need not have a budget of its own.
    plan: str | None = None
    daily_budget: int | None = None
    budget_day: date | None = None
    budget_until: datetime | None = None
    budget_spent: bool = False

    def keep_budget_window(self, plan: DayPlan, now: datetime) -> None:
        """A window never ends earlier than it was first set to, so moving east does not renew the budget."""
        if self.budget_day is None or self.budget_until is None:
            self.budget_day, self.budget_until = plan.day, plan.ends_at
        elif plan.day <= self.budget_day:
            self.budget_until = max(self.budget_until, plan.ends_at)
        elif now >= self.budget_until:
            self.budget_day, self.budget_until, self.budget_spent = plan.day, plan.ends_at, False

    def change_plan(self, plan: str | None, daily_budget: int | None) -> None:
        self.plan, self.daily_budget = plan, daily_budget

    def reopen_budget(self) -> None:
        self.budget_spent = False

    def mark_budget_spent(self) -> None:
        self.budget_spent = True


class JanitorStatus(BaseModel):
    janitor_ran_at: datetime | None = None
    # When the oldest message that waits for the janitor came. None while it is idle.
    janitor_waiting_since: datetime | None = None
    # The trader's last message as of its last run, and the last that it has read.
    janitor_seen_id: int = 0
    janitor_read_id: int = 0
    # Its last reading of the next messages was unusable.
    janitor_missed: bool = False

    def note_janitor_run(self, now: datetime, *, seen_id: int, read_id: int, missed: bool) -> None:
        self.janitor_ran_at, self.janitor_missed = now, missed
        self.janitor_seen_id, self.janitor_read_id = seen_id, read_id

    def wait_for_janitor(self, since: datetime | None) -> None:
        self.janitor_waiting_since = since

    def show_janitor(self, message_id: int) -> None:
        """Messages up to this one are no reason for a run."""
        self.janitor_seen_id = message_id

    def skip_janitor_past(self, message_id: int) -> None:
        """Messages up to this one are never read."""
        self.janitor_seen_id = self.janitor_read_id = message_id


class RecordStatus(BaseModel):
    """Work on the record as a whole: erasures, exports and restores."""

    last_id: int = 0
    # No line of an imported conversation has a higher id, so a reader that is past it need not look.
    last_imported_id: int = 0
    # Voice notes and files that are being read, or wait for an answer.
    pending_attachments: int = 0
    # Zero until a feed has reported, so that no other trader's turn looks for fills.
    last_fill_number: int = 0
    # Rises with every erasure, so that caches of the conversation know to start again.
    epoch: int = 0
    # An erasure has begun and not ended. Until it does, nothing of the record goes to a model.
    erasing: bool = False
    # From when an /export that they asked for may be taken up, and where to send it.
    export_due: float | None = None
    export_to: ChannelName | None = None
    # Rises with every change that a restore must not undo.
    checkpoint: int = 0
    # From when that change should be copied beside the keys. None once it has been.
    checkpoint_due: float | None = 0.0
    # A restore has yet to apply the part of their checkpoint that needs their key. Until then nothing opens the record.
    awaits_checkpoint: bool = False

    def next_id(self) -> int:
        self.last_id += 1
        return self.last_id

    @property
    def has_fills(self) -> bool:
        return self.last_fill_number > 0

    def next_fill_number(self) -> int:
        self.last_fill_number += 1
        return self.last_fill_number

    def note_fills(self) -> None:
        self.last_fill_number = self.last_fill_number or 1

    def note_imported(self) -> None:
        self.last_imported_id = self.last_id

    def count_attachments(self, more: int) -> None:
        self.pending_attachments += more

    def number_after(self, last_id: int) -> None:
        self.last_id = last_id

    def outdate_caches(self) -> None:
        self.epoch += 1

    def begin_erasure(self) -> None:
        self.erasing = True

    def end_erasure(self) -> None:
        self.erasing = False

    def request_export(self, to: ChannelName, at: float) -> None:
        """Asking again before it has come changes only where it goes."""
        self.export_due, self.export_to = self.export_due or at, to

    def retry_export(self, at: float) -> None:
        self.export_due = at

    def close_export(self) -> None:
        self.export_due = self.export_to = None

    def finish_restore(self) -> None:
        self.awaits_checkpoint = False
