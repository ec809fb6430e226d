import asyncio
import threading
from dataclasses import replace
from datetime import timedelta
from functools import partial

import pytest
from temporalio.testing import ActivityEnvironment

from atlas.runtime.process.thread_pools import THREADS, ThreadPools
from atlas.workflows.contract import Activity, Priority


def in_an_activity(priority, lanes, work, age=0):
    async def run():
        return await asyncio.get_running_loop().run_in_executor(lanes, work)

    environment = ActivityEnvironment()
    started = environment.info.started_time - timedelta(seconds=age)
    name = Activity.TAKE_TURN if priority is Priority.REPLY else Activity.RUN_TOUCHPOINT
    environment.info = replace(environment.info, activity_type=name.value, started_time=started)
    return asyncio.ensure_future(environment.run(run))


async def test_a_reply_gets_a_thread_however_much_scheduled_work_is_waiting():
    begun, may_end = threading.Event(), threading.Event()

    def scheduled():
        begun.set()
        may_end.wait()

    with ThreadPools() as lanes:
        backlog = [in_an_activity(Priority.ROUTINE, lanes, scheduled) for _ in range(2 * THREADS)]
        try:
            await asyncio.to_thread(begun.wait)
            assert await asyncio.wait_for(in_an_activity(Priority.REPLY, lanes, lambda: "answered"), 30) == "answered"
            assert not any(each.done() for each in backlog)
            assert lanes.is_behind()
        finally:
            may_end.set()
        await asyncio.gather(*backlog)
        assert not lanes.is_behind()


async def test_scheduled_work_goes_oldest_activity_first_and_its_failures_come_back(monkeypatch):
    monkeypatch.setattr("atlas.runtime.process.thread_pools.ROUTINE_THREADS", 1)
    may_end, order = threading.Event(), []
    with ThreadPools() as lanes:
        blocking = in_an_activity(Priority.ROUTINE, lanes, may_end.wait, age=9)
        steps = [in_an_activity(Priority.ROUTINE, lanes, partial(order.append, age), age=age) for age in (1, 3, 4, 2)]
        failing = in_an_activity(Priority.ROUTINE, lanes, lambda: 1 / 0)
        await in_an_activity(Priority.REPLY, lanes, lambda: None)
        steps.pop(2).cancel()
        await in_an_activity(Priority.REPLY, lanes, lambda: None)
        may_end.set()
        await asyncio.gather(blocking, *steps)
        with pytest.raises(ZeroDivisionError):
            await failing
    assert order == [3, 2, 1]


async def test_a_queue_of_scheduled_work_waits_for_an_event_loop_that_is_behind(monkeypatch):
    monkeypatch.setattr("atlas.runtime.process.thread_pools.LONGEST_YIELD_SECONDS", 60)
    began = threading.Event()

    async def scheduled():
        with lanes.routine_paused():
            steps = [asyncio.get_running_loop().run_in_executor(lanes, began.set) for _ in range(2)]
        began_while_the_loop_was_held = began.wait(0.1)
        await asyncio.gather(*steps)
        return began_while_the_loop_was_held

    environment = ActivityEnvironment()
    environment.info = replace(environment.info, activity_type=Activity.RUN_TOUCHPOINT.value)
    with ThreadPools() as lanes:
        assert await environment.run(scheduled) is False
    assert began.is_set()


async def test_a_pause_holds_scheduled_work_and_no_reply():
    with ThreadPools() as lanes:
        with lanes.routine_paused():
            scheduled = in_an_activity(Priority.ROUTINE, lanes, lambda: "sent")
            assert await in_an_activity(Priority.REPLY, lanes, lambda: "answered") == "answered"
            assert not (await asyncio.wait([scheduled], timeout=0.1))[0]
        assert await scheduled == "sent"
