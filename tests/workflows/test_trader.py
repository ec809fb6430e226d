"""TraderWorkflow on real timers, with a day a few seconds long. tests/homes replays the released histories."""

import asyncio
import json
import uuid
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from temporalio import activity
from temporalio.exceptions import ApplicationError

from atlas.activities.local_turns import LocalTurns
from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.timed_tasks import TimedTask
from atlas.ops.alfred.traders import PATIENCE
from atlas.runtime.temporal.connection import connect, worker
from atlas.settings import Settings
from atlas.workflows.contract import Activity, BudgetWindow, Job, Queues, Schedule, WakeReason, trader_workflow_id
from atlas.workflows.trader import TraderWorkflow
from atlas.workflows.waker import Waker
from tests.fakes.temporal import replayer
from tests.fakes.waiting import eventually_async

TRADERS_WORDS = "my word is periwinkle"


class ShortDay:
    """Stands in for the database. Its clock starts with the first activity, however long the worker took."""

    def __init__(self):
        self.done, self.schedule, self.failed = [], None, False

    def activity(self, name):
        @activity.defn(name=name.value)
        async def run(job: Job) -> Schedule:
            if name is Activity.TAKE_TURN and not self.failed:
                self.failed = True
                raise ValueError(TRADERS_WORDS)
            now = datetime.now(UTC)
            self.done.append(job.touchpoint or job.errand or name)
            self.schedule = self._after(self.schedule or self._first(now), name, job, now)
            return self.schedule

        return run

    def _first(self, now):
        at = [now + timedelta(seconds=1.5 * step) for step in range(1, 5)]
        plan = DayPlan(date(2026, 3, 2), True, at[1], at[2], at[2], at[3], (Slot(Touchpoint.MORNING, at[0], at[3]),))
        return Schedule(now, True, plan, ((TimedTask.REOPEN_BUDGET, at[2]),), True, 2, BudgetWindow(True, at[3]), 0.05)

    def _after(self, schedule, name, job, now):
        slots = tuple(slot for slot in schedule.plan.slots if slot.touchpoint is not job.touchpoint)
        day = schedule.plan.day + timedelta(days=name is Activity.CLOSE_DAY)
        return replace(
            schedule,
            now=now,
            coached=Activity.CLOSE_DAY not in self.done[:-1],
            plan=replace(schedule.plan, day=day, slots=slots),
            errands=tuple(each for each in schedule.errands if each[0] is not job.errand),
            unread=schedule.unread and name is not Activity.TAKE_TURN,
        )


async def test_a_day_runs_on_named_timers_and_no_exceptions_text_reaches_history(temporal_address):
    day, queues, tenant_id = ShortDay(), Queues("short-day", "short-day"), f"t{uuid.uuid4().hex[:12]}"
    client = await connect(Settings(), temporal_address)
    waker, handle = Waker(client, queues), client.get_workflow_handle(trader_workflow_id(tenant_id))
    async with worker(client, queues.control, [day.activity(name) for name in Activity], [TraderWorkflow]):
        assert await waker.wake(tenant_id, WakeReason.MESSAGE)
        first_run = (await handle.describe()).run_id
        await eventually_async(lambda: Touchpoint.MORNING in day.done)
        await waker.wake(tenant_id, WakeReason.CHANGE)
        await handle.result()

    steps = [step for step in day.done if step is not Activity.PLAN_DAY]
    assert steps == [Activity.TAKE_TURN, Touchpoint.MORNING, TimedTask.REOPEN_BUDGET, Activity.CLOSE_DAY]
    history = await client.get_workflow_handle(handle.id, run_id=first_run).fetch_history()
    stored = b"".join(event.SerializeToString() for event in history.events)
    assert history.events[-1].HasField("workflow_execution_continued_as_new_event_attributes")
    assert b"(silence 2), coaching parked until the budget window reopens" in stored
    assert (b"ValueError" in stored, TRADERS_WORDS.encode() in stored) == (True, False)
    await replayer().replay_workflow(history)


@pytest.mark.parametrize(
    ("hour", "slot", "wants_nudges", "name", "is_spread"),
    [
        (8, None, True, "session opens", True),
        (9.5, Touchpoint.NUDGE, False, "nudge (silence 0)", True),
        (9.5, Touchpoint.NUDGE, True, "nudge (silence 0)", False),
        (9.5, Touchpoint.MIDSESSION, False, "midsession (silence 0)", False),
        (20, None, True, "day_end (silence 0)", True),
    ],
)
async def test_traders_on_one_schedule_wake_apart_for_what_sends_nothing(
    temporal_address, hour, slot, wants_nudges, name, is_spread
):
    def at(hours):
        return datetime(2026, 3, 2, tzinfo=UTC) + timedelta(hours=hours)

    plan = DayPlan(
        date(2026, 3, 2), True, at(9), at(16), at(18), at(21), (Slot(slot, at(10.5), at(12)),) if slot else ()
    )

    @activity.defn(name=Activity.PLAN_DAY.value)
    async def plan_day(job: Job) -> Schedule:
        return Schedule(at(hour), True, plan, (), False, 0, BudgetWindow(False, at(21)), 0, wants_nudges)

    queue, client = uuid.uuid4().hex, await connect(Settings(), temporal_address)

    async def first_timer(tenant_id):
        await Waker(client, Queues(queue, queue)).wake(tenant_id, WakeReason.CHANGE)
        handle = client.get_workflow_handle(trader_workflow_id(tenant_id))
        async for event in handle.fetch_history_events(wait_new_event=True):
            if event.HasField("timer_started_event_attributes"):
                await handle.terminate()
                assert json.loads(event.user_metadata.summary.data) == name
                return event.timer_started_event_attributes.start_to_fire_timeout.ToTimedelta()
        raise AssertionError("The run ended with no timer.")

    async with worker(client, queue, [plan_day], [TraderWorkflow]):
        lags = [await first_timer(f"spread{number}") - timedelta(hours=1) for number in range(4)]
    assert timedelta(0) <= min(lags) <= max(lags) < PATIENCE
    assert len(set(lags)) == (4 if is_spread else 1)


class Turns:
    """Stands in for the coach on both ways in, and for the database."""

    def __init__(self, locally):
        self._locally, self.began, self.jobs = locally, asyncio.Event(), []

    def schedule(self, *, unread):
        now = datetime.now(UTC)
        plan = DayPlan(date(2026, 3, 2), False, now, now, now, now + timedelta(hours=1), ())
        return Schedule(now, unread, plan, (), unread, 0, BudgetWindow(False, now), in_one_process=True)

    @activity.defn(name=Activity.PLAN_DAY.value)
    async def plan_day(self, job: Job) -> Schedule:
        return self.schedule(unread=True)

    @activity.defn(name=Activity.TAKE_TURN.value)
    async def take_turn(self, job: Job) -> Schedule:
        self.jobs.append((activity.info().is_local, job.failed_after))
        self.began.set()
        if activity.info().is_local and self._locally == "hangs":
            await asyncio.Event().wait()
        if activity.info().is_local and self._locally == "fails":
            raise ApplicationError("Busy.", type="ModelBusy", next_retry_delay=timedelta(seconds=0.25))
        return self.schedule(unread=False)


@pytest.mark.parametrize(
    ("locally", "tries"), [("ends", [True]), ("is full", [False]), ("hangs", [True, False]), ("fails", [True, False])]
)
async def test_a_turn_that_does_not_end_beside_its_workflow_goes_to_the_agent_queue(
    temporal_address, monkeypatch, locally, tries
):
    monkeypatch.setattr("atlas.activities.local_turns.MOST_TURNS", int(locally != "is full"))
    turns, local, tenant_id = Turns(locally), LocalTurns(), uuid.uuid4().hex
    client, queues = await connect(Settings(), temporal_address), Queues.under(tenant_id)
    local.open(turns)
    async with (
        worker(client, queues.control, [turns.plan_day, local.take_turn], [TraderWorkflow]),
        worker(client, queues.agent, [turns.take_turn]),
    ):
        await Waker(client, queues).wake(tenant_id, WakeReason.MESSAGE)
        await turns.began.wait()
        await local.drain(0.05)
        handle = client.get_workflow_handle(trader_workflow_id(tenant_id))
        await handle.result()

    history = await handle.fetch_history()
    timers = [event.timer_started_event_attributes.start_to_fire_timeout.ToMilliseconds() for event in history.events]
    assert [is_local for is_local, _ in turns.jobs] == tries
    assert list(filter(None, timers)) == ([250] if locally == "fails" else [])
    assert (turns.jobs[-1][1] is not None) == (locally == "fails")
    await replayer().replay_workflow(history)


@pytest.mark.parametrize("is_behind", [False, True])
async def test_a_process_that_is_behind_leaves_touchpoints_to_the_queue_and_still_takes_replies(is_behind):
    class Ready:
        async def take_turn(self, job):
            return "done"

        run_touchpoint = take_turn

    local = LocalTurns(lambda: is_behind)
    local.open(Ready())
    assert await local.take_turn(Job("t")) == "done"
    assert await local.run_touchpoint(Job("t")) == (None if is_behind else "done")
