"""Two lanes of threads, so that a trader who is waiting never queues behind scheduled work.

Temporal's priorities order only what a worker has not yet taken. Inside one, every step of a turn goes to a thread.
"""

import asyncio
import itertools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from queue import PriorityQueue
from typing import ParamSpec, TypeVar

from temporalio import activity

from atlas.workflows.contract import Priority

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Most of these only ever wait, for a slow key service or Stripe.
THREADS = 32
# Each of these that is running takes its turn at the interpreter and the database ahead of a reply.
ROUTINE_THREADS = 2
# More than the touchpoints of a busy second.
MOST_WAITING_STEPS = 12
# A thread gives up the interpreter for every statement, and by default can wait 5 ms to get it back.
SWITCH_SECONDS = 0.001
# An event loop that takes longer than the first to answer is behind, and scheduled work waits up to the second for it.
PROMPT_SECONDS, LONGEST_YIELD_SECONDS = 0.005, 0.5
LONGEST_PAUSE_SECONDS = 8.0


class ThreadPools(ThreadPoolExecutor):
    def __init__(self) -> None:
        super().__init__(THREADS, "prompt")
        self._routine = ThreadPoolExecutor(ROUTINE_THREADS, "routine")
        self._steps: PriorityQueue[tuple[datetime, int, Callable[[], None]]] = PriorityQueue()
        self._order = itertools.count()

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        if not activity.in_activity() or Priority.of(activity.info().activity_type) is Priority.REPLY:
            return super().submit(fn, *args, **kwargs)
        # The oldest activity goes first. Taking turns, all would end late, each holding up its trader's reply.
        result: Future[Result] = Future()
        step = partial(_settle, result, partial(fn, *args, **kwargs))
        self._steps.put((activity.info().started_time, next(self._order), step))
        self._routine.submit(self._take_a_step, asyncio.get_running_loop())
        return result

    def _take_a_step(self, loop: asyncio.AbstractEventLoop) -> None:
        if self._steps.qsize() > 1:
            _yield_to(loop)
        self._steps.get()[-1]()

    @contextmanager
    def routine_paused(self) -> Iterator[None]:
        resumed = threading.Event()
        for _ in range(ROUTINE_THREADS):
            self._routine.submit(resumed.wait, LONGEST_PAUSE_SECONDS)
        try:
            yield
        finally:
            resumed.set()

    def is_behind(self) -> bool:
        return self._steps.qsize() > MOST_WAITING_STEPS

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._routine.shutdown(wait, cancel_futures=cancel_futures)
        super().shutdown(wait, cancel_futures=cancel_futures)


def _yield_to(loop: asyncio.AbstractEventLoop) -> None:
    """The loop carries every reply and workflow task. Starved, it lets those time out, and they are all done again."""
    until = time.monotonic() + LONGEST_YIELD_SECONDS
    while time.monotonic() < until and not loop.is_closed():
        answered = threading.Event()
        loop.call_soon_threadsafe(answered.set)
        if answered.wait(PROMPT_SECONDS):
            return
        answered.wait(until - time.monotonic())


def _settle(result: Future[Result], work: Callable[[], Result]) -> None:
    if result.set_running_or_notify_cancel():
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)


def open_lanes() -> ThreadPools:
    """For everything that the running loop hands to a thread from now on."""
    lanes = ThreadPools()
    asyncio.get_running_loop().set_default_executor(lanes)
    sys.setswitchinterval(SWITCH_SECONDS)
    return lanes
