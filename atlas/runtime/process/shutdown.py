"""A stop waits for what could be lost, and not for memory to be tidied."""

import asyncio
import os
import sys
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from temporalio.worker import Worker

# For a worker to tell Temporal how its last tasks ended. What it has not told by then times out, and is run again.
REPORT_SECONDS = 0.6


async def stop_worker(polling: "Worker", seconds: float | None) -> None:
    """The SDK unloads every workflow, one by one, and waits long for a Temporal that is down. None lets it."""
    with suppress(TimeoutError):
        await asyncio.wait_for(polling.shutdown(), seconds)


async def exit_once_stopped(work: Awaitable[None]) -> None:
    """Ends the process as soon as cancelled work has closed what it opened. Python would free each object first."""
    try:
        await work
    except asyncio.CancelledError:
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError):
                stream.flush()
        os._exit(0)
