"""The yardstick for a host whose speed drifts: a workflow of two no-op activities, from its start to its result."""

import asyncio
import time
import uuid
from contextlib import asynccontextmanager
from datetime import timedelta
from statistics import median

from temporalio import activity, workflow
from temporalio.client import Client
from temporalio.worker import UnsandboxedWorkflowRunner, Worker

WARM_UP, RUNS = 5, 20
# Long enough for what follows a workflow or a reply to finish.
PAUSE_SECONDS = 0.06


@activity.defn
async def nothing():
    pass


@workflow.defn
class Bare:
    @workflow.run
    async def run(self):
        for _ in range(2):
            await workflow.execute_activity(nothing, start_to_close_timeout=timedelta(seconds=10))


@asynccontextmanager
async def bare_timer(rig):
    """Gives a function that runs one on Atlas's own Temporal, and returns its seconds."""
    client = await Client.connect(rig.platform.home.addresses().temporal)

    async def time_one():
        started = time.monotonic()
        await client.execute_workflow(Bare.run, id=uuid.uuid4().hex, task_queue="bare")
        seconds = time.monotonic() - started
        await asyncio.sleep(PAUSE_SECONDS)
        return seconds

    runner = UnsandboxedWorkflowRunner()
    async with Worker(client, task_queue="bare", workflows=[Bare], activities=[nothing], workflow_runner=runner):
        yield time_one


def show_bare(rig, score):
    async def several():
        async with bare_timer(rig) as time_one:
            return [await time_one() for _ in range(WARM_UP + RUNS)]

    score.show("bare workflow, median", 1000 * median(asyncio.run(several())[WARM_UP:]), "ms")
