"""When a timed task goes out, waits or lapses."""

from datetime import datetime, timedelta

from atlas.domain.day import DayPlan, Touchpoint
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.status import TenantStatus
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.decisions import Reason

_LASTS = {TimedTask.HOLD_CHECK: timedelta(hours=12)}
_USUALLY_LASTS = timedelta(hours=2)
_AFTER_THE_MORNING = timedelta(minutes=1)


def is_kept(task: TimedTask) -> bool:
    """A profile was promised, so it waits a day where any other task would lapse."""
    return task is TimedTask.PORTRAIT


def timed_tasks_to_run(status: TenantStatus) -> dict[TimedTask, datetime]:
    return {
        task: due
        for task, due in status.errands.items()
        if status.coached or (task is TimedTask.HOLD_CHECK and status.archived_on_hold)
    }


def why_not(task: TimedTask, status: TenantStatus, late: timedelta, *, paused: bool) -> Reason | None:
    if status.unreachable_since is not None:
        return Reason.UNREACHABLE
    if task is not TimedTask.HOLD_CHECK and status.hold_since is not None:
        return Reason.ON_HOLD
    if task is not TimedTask.HOLD_CHECK and paused:
        return Reason.PAUSED
    return Reason.EXPIRED if not is_kept(task) and late >= _lasts(task) else None


def delivery_terms(task: TimedTask, due: datetime, last_heard_id: int | None) -> DeliveryTerms:
    """With no `last_heard_id`, nothing that the trader writes overtakes it."""
    if is_kept(task):
        return DeliveryTerms(Urgency.REPLY)
    return DeliveryTerms(Urgency.UNPROMPTED, due, due + _lasts(task), last_heard_id)


def pick_up_at(window_reopens: datetime, tomorrow: DayPlan | None) -> datetime:
    """When to answer what a spent budget left unread. The window reopens in the small hours, so not at once.

    It falls just after the morning message, which takes those messages in if it goes out.
    """
    if tomorrow is None:
        return window_reopens
    morning = tomorrow.slot(Touchpoint.MORNING)
    return max(window_reopens, morning.due + _AFTER_THE_MORNING if morning else tomorrow.opens_at)


def _lasts(task: TimedTask) -> timedelta:
    return _LASTS.get(task, _USUALLY_LASTS)
