"""Reads what is ahead for a trader, and lowers their wake flag in the same transaction."""

import time
from dataclasses import replace
from datetime import datetime

from atlas.domain.timed_tasks import TimedTask
from atlas.policy.day.timed_tasks import timed_tasks_to_run
from atlas.policy.day.touchpoints import wants_nudges
from atlas.tenants.day.calendar import replan
from atlas.tenants.day.janitor import keep_janitor_timer
from atlas.tenants.feeds.connections import keep_poll_timer
from atlas.tenants.records.attachments import Attachments
from atlas.tenants.records.subscriptions import commands_for_anyone
from atlas.tenants.tenant import TenantTransaction
from atlas.workflows.contract import BudgetWindow, Schedule


def read_schedule(tx: TenantTransaction, now: datetime, in_one_process: bool = False) -> Schedule:
    status = tx.status
    plan = replan(tx, now)
    keep_janitor_timer(tx, plan, now)
    keep_poll_timer(tx, plan)
    errands, profile = timed_tasks_to_run(status), tx.documents.profile
    waiting = tx.conversation.has_unread() if status.coached else bool(commands_for_anyone(tx))
    # A turn begins by finishing an erasure that was cut short.
    unread = waiting or status.erasing
    schedule = Schedule(
        now=now,
        coached=status.coached or bool(errands) or unread,
        plan=replace(plan, slots=tx.days.pending(plan) if status.coached else ()),
        errands=tuple(errands.items()),
        unread=unread,
        silence_days=status.silence_days,
        budget=BudgetWindow(status.budget_spent, status.budget_until or plan.ends_at),
        wants_nudges=profile is not None and wants_nudges(profile),
        in_one_process=in_one_process,
    )
    status.note_schedule(schedule.next_wake_up()[1] if schedule.coached else None, now, coached=status.coached)
    if not schedule.unread:
        status.lower_wake_flag()
        # A trader who was asked to wait for their profile sees Atlas typing until it comes.
        writing = status.coached and TimedTask.PORTRAIT in status.errands and status.errands[TimedTask.PORTRAIT] <= now
        if writing or Attachments(tx.scope).being_read():
            status.start_waiting(time.time())
        else:
            status.stop_waiting()
    return schedule
