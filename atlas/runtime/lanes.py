"""Two lanes of threads, so that a trader who is waiting never queues behind scheduled work.

Temporal's priorities order only what a worker has not yet taken. Inside one, every step of a turn goes to a thread.
"""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from temporalio import activity

from atlas.workflows.contract import Haste

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Most of these only ever wait, for a slow key service or Stripe.
THREADS = 32
# Each of these that is running takes its turn at the interpreter and the database ahead of a reply.
ROUTINE_THREADS = 4
# A thread gives up the interpreter for every statement, and by default can wait 5 ms to get it back.
SWITCH_SECONDS = 0.001


class Lanes(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(THREADS, "prompt")
        self._routine = ThreadPoolExecutor(ROUTINE_THREADS, "routine")

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        if activity.in_activity() and activity.info().priority.priority_key == Haste.ROUTINE:
            return self._routine.submit(fn, *args, **kwargs)
        return super().submit(fn, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._routine.shutdown(wait, cancel_futures=cancel_futures)
        super().shutdown(wait, cancel_futures=cancel_futures)


def open_lanes() -> None:
    """For everything that the running loop hands to a thread from now on."""
    asyncio.get_running_loop().set_default_executor(Lanes())
    sys.setswitchinterval(SWITCH_SECONDS)
