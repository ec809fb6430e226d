"""Turns run beside their workflow, in a process that has both roles. That saves Temporal over half of its work.

Each gives None for a turn that it will not see through, and the workflow then puts that on the agent queue.
"""

import asyncio
from collections.abc import Callable, Coroutine

from temporalio import activity

from atlas.activities.trader import TurnActivities
from atlas.workflows.contract import Activity, Job, Schedule

# Each holds one of the worker's slots for workflows, which must never run out. Touchpoints leave room for replies.
MOST_TURNS = 300
MOST_WITH_A_TOUCHPOINT = 60


class LocalTurns:
    def __init__(self, is_behind: Callable[[], bool] = lambda: False) -> None:
        self._is_behind = is_behind
        self._turns: TurnActivities | None = None
        self._running: set[asyncio.Task[Schedule]] = set()

    def open(self, turns: TurnActivities) -> None:
        self._turns = turns

    async def drain(self, seconds: float) -> None:
        """Takes no more, and hands back those that have not ended in time."""
        self._turns = None
        if self._running and (unfinished := (await asyncio.wait(self._running, timeout=seconds))[1]):
            for turn in unfinished:
                turn.cancel()
            await asyncio.wait(unfinished)

    @activity.defn(name=Activity.TAKE_TURN.value)
    async def take_turn(self, job: Job) -> Schedule | None:
        return await self._run(lambda turns: turns.take_turn(job), MOST_TURNS)

    @activity.defn(name=Activity.RUN_TOUCHPOINT.value)
    async def run_touchpoint(self, job: Job) -> Schedule | None:
        if self._is_behind():
            return None
        return await self._run(lambda turns: turns.run_touchpoint(job), MOST_WITH_A_TOUCHPOINT)

    async def _run(
        self, work: Callable[[TurnActivities], Coroutine[None, None, Schedule]], most: int
    ) -> Schedule | None:
        if self._turns is None or len(self._running) >= most:
            return None
        turn = asyncio.create_task(work(self._turns))
        self._running.add(turn)
        turn.add_done_callback(self._running.discard)
        try:
            await asyncio.wait([turn])
        finally:
            turn.cancel()
        return None if turn.cancelled() else turn.result()
