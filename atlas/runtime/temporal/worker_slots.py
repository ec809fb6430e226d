"""Holds a worker back from taking activities that it has no time for.

Work that waits in Temporal costs nothing, and a reply overtakes it there. In the worker it must heartbeat, and hundreds
of heartbeats take the time that would clear the backlog.
"""

import asyncio
import time
from collections.abc import Callable

from temporalio.worker import (
    CustomSlotSupplier,
    SlotMarkUsedContext,
    SlotPermit,
    SlotReleaseContext,
    SlotReserveContext,
)

# Scheduled work that is stuck, on a key service that hangs, must not keep replies from being taken.
LONGEST_HOLD_SECONDS = 0.25
LOOK_SECONDS = 0.02


class WorkerSlots(CustomSlotSupplier):
    def __init__(self, most: int, is_behind: Callable[[], bool]) -> None:
        self._free = asyncio.Semaphore(most)
        self._is_behind = is_behind
        self._loop = asyncio.get_running_loop()

    async def reserve_slot(self, ctx: SlotReserveContext) -> SlotPermit:
        until = time.monotonic() + LONGEST_HOLD_SECONDS
        while self._is_behind() and time.monotonic() < until:  # noqa: ASYNC110
            await asyncio.sleep(LOOK_SECONDS)
        await self._free.acquire()
        return SlotPermit()

    def try_reserve_slot(self, ctx: SlotReserveContext) -> None:
        return None

    def mark_slot_used(self, ctx: SlotMarkUsedContext) -> None:
        pass

    def release_slot(self, ctx: SlotReleaseContext) -> None:
        # The SDK calls this from a thread of its own, and may do so after the loop has closed.
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._free.release)
