"""The trader's stored days: each one's plan, and the few marks that the rhythm decides by."""

from dataclasses import dataclass
from datetime import date, timedelta

import sqlalchemy as sa
from pydantic import TypeAdapter

from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.timed_tasks import TimedTask
from atlas.insight.record.sheet import DaySheet
from atlas.policy.decisions import Situation
from atlas.tenants.day.wakeups import WakeUps
from atlas.tenants.db.scope import Row, Scope, own
from atlas.tenants.db.tables.core import days

_PLAN = TypeAdapter(DayPlan)
_MARKS = ("spoke", "has_plan", "walked_away", "debriefed", "debrief_took_evening")
_ACTIVE_BETWEEN = own(
    days, days.c.day.between(sa.bindparam("first"), sa.bindparam("last")), days.c.has_plan | days.c.debriefed
).with_only_columns(sa.func.count())


@dataclass(frozen=True)
class StoredDay:
    plan: DayPlan
    spoke: bool = False
    has_plan: bool = False
    walked_away: bool = False
    debriefed: bool = False
    debrief_took_evening: bool = False


class Days:
    def __init__(self, scope: Scope, wakeups: WakeUps) -> None:
        self._scope = scope
        self._wakeups = wakeups
        self._last_read: tuple[Row, StoredDay] | None = None

    def get(self, day: date) -> StoredDay | None:
        row = self._scope.find(days, day=day)
        if row is None:
            return None
        if self._last_read is None or self._last_read[0] is not row:
            self._last_read = row, StoredDay(_PLAN.validate_python(row.plan), *(getattr(row, mark) for mark in _MARKS))
        return self._last_read[1]

    def add(self, plan: DayPlan) -> None:
        marks = dict.fromkeys(_MARKS, False)
        self._scope.insert(days, day=plan.day, plan=_PLAN.dump_python(plan, mode="json"), **marks)

    def replan(self, plan: DayPlan) -> None:
        self._scope.change(days, {"day": plan.day}, plan=_PLAN.dump_python(plan, mode="json"))

    def mark_spoke(self, day: date) -> None:
        self._mark(day, spoke=True)

    def mark_evening_taken(self, day: date) -> None:
        self._mark(day, debrief_took_evening=True)

    def mark_from(self, sheet: DaySheet) -> None:
        self._mark(sheet.day, has_plan=sheet.has_plan, walked_away=sheet.finished, debriefed=sheet.debriefed)

    def pending(self, plan: DayPlan) -> tuple[Slot, ...]:
        """A slot that posted a message is done for the day. One that stood down comes again if it is moved later."""
        past = self._wakeups.on(plan.day)
        return tuple(
            slot
            for slot in plan.slots
            if not any(w.slot is slot.touchpoint and (w.reason is None or w.at >= slot.due) for w in past)
        )

    def situation(self, plan: DayPlan) -> Situation:
        status = self._scope.status
        stored = self.get(plan.day) or StoredDay(plan)
        arrived = [wakeup for wakeup in self._wakeups.on(plan.day) if wakeup.may_have_arrived]
        sent = {Touchpoint(wakeup.touchpoint): wakeup.at for wakeup in arrived if wakeup.slot}
        break_checks = (wakeup.at for wakeup in arrived if wakeup.touchpoint == TimedTask.COOLED_OFF)
        return Situation(
            silence=status.silence_days,
            soft_touches=status.soft_touches,
            unreachable=status.unreachable_since is not None,
            on_hold=status.hold_since is not None,
            spoke_today=stored.spoke,
            last_heard_at=status.last_heard_at,
            has_plan=stored.has_plan,
            walked_away=stored.walked_away,
            debriefed=stored.debriefed,
            sent_today=frozenset(sent),
            morning_sent_at=sent.get(Touchpoint.MORNING),
            wrote_first_at=max((wakeup.at for wakeup in arrived), default=None),
            break_checked_at=max(break_checks, default=None),
            on_a_break=TimedTask.COOLED_OFF in status.errands,
            debrief_took_evening=stored.debrief_took_evening and Touchpoint.DEBRIEF in sent,
            owed=status.owed,
            missed_sundays=status.missed_sundays,
            returned_today=status.returned_on == plan.day,
            active_days_last_month=self._active_days_in_month_before(plan.day),
        )

    def _active_days_in_month_before(self, day: date) -> int:
        last = day.replace(day=1) - timedelta(days=1)
        return int(self._scope.rows(_ACTIVE_BETWEEN, first=last.replace(day=1), last=last)[0][0])

    def _mark(self, day: date, **marks: bool) -> None:
        row = self._scope.find(days, day=day)
        if row is not None and any(getattr(row, mark) != value for mark, value in marks.items()):
            self._scope.change(days, {"day": day}, **marks)
