"""TraderWorkflow: one run for each of a trader's days. It owns time and order; the database owns the facts."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from zlib import crc32

from temporalio import common, workflow
from temporalio.exceptions import ActivityError, ApplicationError

with workflow.unsafe.imports_passed_through():
    from atlas.domain.day import DayPlan, Touchpoint
    from atlas.domain.timed_tasks import TimedTask
    from atlas.workflows.contract import (
        TRADER_WORKFLOW,
        WAKE_SIGNAL,
        Activity,
        Job,
        Priority,
        Schedule,
        Trader,
        WakeReason,
        WorkflowStatus,
    )
    from atlas.workflows.retries import HEARTBEAT_TIMEOUT, RETRIES

LOCAL_ACTIVITIES_PATCH = "local-activities"
LONGEST_BURST_OF_0_1_0 = 10
# After this many turns in a row that each left more to read, the next waits: a chat takes one reply a second anyway.
TURNS_BACK_TO_BACK = 3
BREATHER = timedelta(seconds=1)
# Less than Alfred waits before he calls a workflow overdue.
LONGEST_LAG = timedelta(minutes=8)
# Three drafts of a letter at three minutes each. A dead worker is noticed by its heartbeat, long before this.
ACTIVITY_TIMEOUT = timedelta(minutes=12)
QUICK_TIMEOUT = timedelta(seconds=15)
QUICK = (Activity.PLAN_DAY, Activity.CLOSE_DAY)
ONCE = common.RetryPolicy(maximum_attempts=1)


@workflow.defn(name=TRADER_WORKFLOW)
class TraderWorkflow:
    @workflow.init
    def __init__(self, trader: Trader) -> None:
        self._trader = trader
        self._reasons: set[WakeReason] = set()
        self._schedule: Schedule | None = None
        self._looked_at = workflow.now()
        self._turns_behind = 0
        self._tries_locally = False

    @workflow.run
    async def run(self, trader: Trader) -> None:
        await self.live_one_day()

    async def live_one_day(self) -> None:
        self._tries_locally = workflow.patched(LOCAL_ACTIVITIES_PATCH)
        schedule = await self._do(Activity.PLAN_DAY)
        today = schedule.plan.day
        while schedule.coached and schedule.plan.day == today and not workflow.info().is_continue_as_new_suggested():
            what, due = schedule.next_wake_up()
            if schedule.unread or WakeReason.MESSAGE in self._reasons:
                schedule = await self._answer(schedule)
            elif WakeReason.CHANGE in self._reasons:
                schedule = await self._do(Activity.PLAN_DAY)
            elif self.now() < due:
                await self.sleep_until(*self._next_timer(schedule))
            elif isinstance(what, Touchpoint):
                schedule = await self._do(Activity.RUN_TOUCHPOINT, touchpoint=what)
            elif what is TimedTask.POLL_FEEDS:
                schedule = await self._do(Activity.POLL_FEEDS)
            elif isinstance(what, TimedTask):
                schedule = await self._do(Activity.RUN_TIMED_TASK, task=what)
            else:
                schedule = await self._do(Activity.CLOSE_DAY)
        # The next run begins by reading the database, so a signal that is still pending needs no carrying over.
        if schedule.coached or self._reasons:
            workflow.continue_as_new(self._trader)

    @workflow.signal(name=WAKE_SIGNAL)
    def wake(self, reason: WakeReason) -> None:
        self._reasons.add(reason)

    @workflow.query
    def status(self) -> WorkflowStatus | None:
        """None for the moment before the day has been planned."""
        if (schedule := self._schedule) is None:
            return None
        what, due = schedule.next_wake_up()
        return WorkflowStatus(
            schedule.plan.phase_at(self.now()), schedule.silence_days, schedule.budget, what or "day_end", due
        )

    def now(self) -> datetime:
        """Business time as the last activity read it, plus the time since."""
        assert self._schedule is not None
        return self._schedule.now + (workflow.now() - self._looked_at)

    async def sleep_until(self, name: str, moment: datetime) -> None:
        with suppress(TimeoutError):
            await workflow.wait_condition(
                lambda: bool(self._reasons), timeout=moment - self.now(), timeout_summary=name
            )

    def lag(self, plan: DayPlan) -> timedelta:
        """This trader's own delay for a moment that sends nothing, and that everyone on their schedule shares.

        Thousands of timers at the opening bell would hold up the replies behind them.
        """
        shortest_phase = min(plan.closes_at - plan.opens_at, plan.ends_at - plan.evening_at)
        return min(LONGEST_LAG, shortest_phase / 10) * (crc32(self._trader.tenant_id.encode()) / 2**32)

    def _next_timer(self, schedule: Schedule) -> tuple[str, datetime]:
        """The next wake-up or change of phase, named for Temporal's UI."""
        plan, lag = schedule.plan, self.lag(schedule.plan)
        state = f"(silence {schedule.silence_days})"
        if schedule.budget.spent:
            state += ", coaching parked until the budget window reopens"
        unhurried = {None} if schedule.wants_nudges else {None, Touchpoint.NUDGE}
        timers = [
            (f"{what or 'day_end'} {state}", due + lag if what in unhurried else due) for what, due in schedule.ahead()
        ]
        phases = [("session opens", plan.opens_at), ("session closes", plan.closes_at)] if plan.trading else []
        timers += [(name, moment + lag) for name, moment in phases if moment > self.now()]
        return min(timers, key=lambda timer: timer[1])

    async def _answer(self, schedule: Schedule) -> Schedule:
        if self._turns_behind >= TURNS_BACK_TO_BACK:
            await workflow.sleep(BREATHER, summary="breather")
        else:
            await self._wait_out_the_burst(schedule)
        schedule = await self._do(Activity.TAKE_TURN)
        self._turns_behind = self._turns_behind + 1 if schedule.unread else 0
        return schedule

    async def _wait_out_the_burst(self, schedule: Schedule) -> None:
        """For runs that 0.1.0 began. The turn now does this, without a timer."""
        with suppress(TimeoutError):
            for _ in range(LONGEST_BURST_OF_0_1_0 if schedule.burst_seconds else 0):
                self._reasons.discard(WakeReason.MESSAGE)
                await workflow.wait_condition(
                    lambda: WakeReason.MESSAGE in self._reasons,
                    timeout=schedule.burst_seconds,
                    timeout_summary="next line",
                )

    async def _do(
        self, activity: Activity, touchpoint: Touchpoint | None = None, task: TimedTask | None = None
    ) -> Schedule:
        # Every activity ends by reading the inbox and the schedule, which answers any signal sent before it starts.
        self._reasons.clear()
        job = Job(self._trader.tenant_id, touchpoint, task)
        schedule = await (self._here if self._can_run_here(activity) else self._on_a_queue)(activity, job)
        self._schedule, self._looked_at = schedule, workflow.now()
        return schedule

    def _can_run_here(self, activity: Activity) -> bool:
        has_the_coach = self._schedule is not None and self._schedule.in_one_process
        is_a_turn = activity in (Activity.TAKE_TURN, Activity.RUN_TOUCHPOINT)
        return self._tries_locally and (activity in QUICK or (is_a_turn and has_the_coach))

    async def _here(self, activity: Activity, job: Job) -> Schedule:
        """One try as a local activity. Retries go on the queue, where they hold no worker and Alfred can see them."""
        began = workflow.now()
        try:
            schedule: Schedule | None = await workflow.execute_local_activity(
                activity.value,
                job,
                result_type=Schedule | None,  # type: ignore[arg-type]
                start_to_close_timeout=QUICK_TIMEOUT if activity in QUICK else ACTIVITY_TIMEOUT,
                retry_policy=ONCE,
                summary=job.touchpoint,
            )
        except (ActivityError, ApplicationError) as error:
            failure = error.cause if isinstance(error, ActivityError) else error
            if isinstance(failure, ApplicationError) and failure.non_retryable:
                raise
            asked = failure.next_retry_delay if isinstance(failure, ApplicationError) else None
            await workflow.sleep(asked or RETRIES.initial_interval, summary="retry")
            schedule, job = None, replace(job, failed_after=(workflow.now() - began).total_seconds())
        return schedule or await self._on_a_queue(activity, job)

    async def _on_a_queue(self, activity: Activity, job: Job) -> Schedule:
        queues, is_quick = self._trader.queues, activity in QUICK
        speaks = not is_quick and activity is not Activity.POLL_FEEDS
        schedule: Schedule = await workflow.execute_activity(
            activity.value,
            job,
            result_type=Schedule,
            task_queue=queues.agent if speaks else queues.control,
            start_to_close_timeout=QUICK_TIMEOUT if is_quick else ACTIVITY_TIMEOUT,
            heartbeat_timeout=None if is_quick else HEARTBEAT_TIMEOUT,
            retry_policy=RETRIES,
            priority=common.Priority(Priority.of(activity), fairness_key=job.tenant_id),
            summary=job.touchpoint or job.errand,
        )
        return schedule
