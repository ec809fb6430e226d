import asyncio
import threading
from dataclasses import replace

from temporalio.common import Priority
from temporalio.testing import ActivityEnvironment

from atlas.runtime.lanes import THREADS, Lanes
from atlas.workflows.contract import Haste


def in_an_activity(haste, lanes, work):
    async def run():
        return await asyncio.get_running_loop().run_in_executor(lanes, work)

    environment = ActivityEnvironment()
    environment.info = replace(environment.info, priority=Priority(haste))
    return asyncio.ensure_future(environment.run(run))


async def test_a_reply_gets_a_thread_however_much_scheduled_work_is_waiting():
    begun, may_end = threading.Event(), threading.Event()

    def scheduled():
        begun.set()
        may_end.wait()

    with Lanes() as lanes:
        backlog = [in_an_activity(Haste.ROUTINE, lanes, scheduled) for _ in range(2 * THREADS)]
        try:
            await asyncio.to_thread(begun.wait)
            assert await asyncio.wait_for(in_an_activity(Haste.REPLY, lanes, lambda: "answered"), 30) == "answered"
            assert not any(each.done() for each in backlog)
        finally:
            may_end.set()
        await asyncio.gather(*backlog)
