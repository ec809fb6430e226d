"""TraderWorkflow's activities. Each does one thing and returns the trader's schedule."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from temporalio import activity
from temporalio.exceptions import ApplicationError

from atlas.activities.schedule import read_schedule
from atlas.clock import Clock
from atlas.coach.turn.run import Coach
from atlas.coach.turn.speaker import Attempt, TryAgain
from atlas.domain.day import Touchpoint
from atlas.domain.timed_tasks import TimedTask
from atlas.tenants.registry import Registry
from atlas.tenants.tenant import Tenant, TenantTransaction
from atlas.workflows.contract import Activity, Job, Schedule

# Each beat is a write for Temporal, and most turns are over before the first.
HEARTBEAT_SECONDS = 4.0


@dataclass(frozen=True)
class DayActivities:
    """The control queue's. They never call the model."""

    registry: Registry
    clock: Clock
    in_one_process: bool = False

    @activity.defn(name=Activity.PLAN_DAY.value)
    async def plan_day(self, job: Job) -> Schedule:
        return await self.schedule(self.registry.open(job.tenant_id))

    @activity.defn(name=Activity.CLOSE_DAY.value)
    async def close_day(self, job: Job) -> Schedule:
        """Looking ahead closes a day that has ended, so this differs from `plan_day` only in what history calls it."""
        return await self.schedule(self.registry.open(job.tenant_id))

    async def schedule(self, tenant: Tenant) -> Schedule:
        return await tenant.write(self.read)

    def read(self, tx: TenantTransaction) -> Schedule:
        return read_schedule(tx, self.clock.now(), self.in_one_process)


@dataclass(frozen=True)
class TurnActivities:
    """The agent queue's."""

    coach: Coach
    days: DayActivities
    burst_seconds: float

    @activity.defn(name=Activity.TAKE_TURN.value)
    async def take_turn(self, job: Job) -> Schedule:
        async def answer(tenant: Tenant, attempt: Attempt) -> Schedule | None:
            pause = self.burst_seconds if attempt.number == 1 else 0
            return await self.coach.answer(tenant, attempt, self.days.read, pause)

        return await self._turn(job, answer)

    @activity.defn(name=Activity.RUN_TOUCHPOINT.value)
    async def run_touchpoint(self, job: Job) -> Schedule:
        kind = Touchpoint(job.touchpoint or "")
        return await self._turn(
            job, lambda tenant, attempt: self.coach.reach_out(tenant, kind, attempt, self.days.read)
        )

    @activity.defn(name=Activity.RUN_TIMED_TASK.value)
    async def run_timed_task(self, job: Job) -> Schedule:
        task = TimedTask(job.errand or "")
        return await self._turn(
            job, lambda tenant, attempt: self.coach.run_timed_task(tenant, task, attempt, self.days.read)
        )

    async def _turn(self, job: Job, work: Callable[[Tenant, Attempt], Awaitable[Schedule | None]]) -> Schedule:
        info, tenant = activity.info(), self.days.registry.open(job.tenant_id)
        elapsed = (info.started_time - info.scheduled_time).total_seconds()
        attempt = Attempt(info.attempt + (job.failed_after is not None), elapsed + (job.failed_after or 0))
        try:
            with heartbeats():
                schedule = await work(tenant, attempt)
                return schedule or await self.days.schedule(tenant)
        except TryAgain as again:
            raise ApplicationError(
                str(again), type="ModelBusy", next_retry_delay=timedelta(seconds=again.seconds)
            ) from None


@contextmanager
def heartbeats() -> Iterator[None]:
    beating = asyncio.create_task(_keep_beating())
    try:
        yield
    finally:
        beating.cancel()


async def _keep_beating() -> None:
    while not activity.info().is_local:
        await asyncio.sleep(HEARTBEAT_SECONDS)
        activity.heartbeat()
