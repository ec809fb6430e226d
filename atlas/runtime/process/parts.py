"""The tasks of one process. Each stops as the stack unwinds, and the first to fail ends the process."""

import asyncio
from collections.abc import Coroutine
from contextlib import AsyncExitStack

import structlog

log = structlog.get_logger()


class RunningParts:
    def __init__(self, stack: AsyncExitStack) -> None:
        self._stack = stack
        self._tasks: list[asyncio.Task[None]] = []

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self.watch(task)
        self._stack.push_async_callback(_stop, task)

    def watch(self, task: asyncio.Task[None]) -> None:
        """For one that something else stops."""
        self._tasks.append(task)

    async def until_all_end(self) -> None:
        """Raises what the first to fail raised."""
        running = set(self._tasks)
        while running:
            ended, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in ended:
                task.result()


async def _stop(task: asyncio.Task[None]) -> None:
    if task.cancel():
        await asyncio.wait([task])
        if not task.cancelled() and (error := task.exception()):
            log.warning("part_failed_while_stopping", exc_info=error)
