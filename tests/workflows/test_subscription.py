"""SubscriptionWorkflow on real timers. tests/homes replays the released histories."""

import uuid
from datetime import UTC, datetime, timedelta

from temporalio import activity

from atlas.domain.status import TenantState
from atlas.policy.subscription import Deadline, Timer
from atlas.runtime.temporal.connection import connect, worker
from atlas.settings import Settings
from atlas.workflows.subscription import REVIEW, Reviewed, SubscriptionWorkflow
from tests.fakes.waiting import eventually_async

NOW = datetime(2026, 3, 2, 12, tzinfo=UTC)
SOON = NOW + timedelta(seconds=0.05)


async def test_it_sleeps_on_named_timers_wakes_for_the_bell_and_ends_with_the_wipe(temporal_address):
    answers = [
        Reviewed(NOW, TenantState.GRACE, Deadline(Timer.GRACE, NOW + timedelta(days=3))),
        Reviewed(NOW, TenantState.GRACE, Deadline(Timer.GRACE, SOON)),
        Reviewed(NOW, TenantState.ARCHIVED, Deadline(Timer.WIPE, SOON)),
        Reviewed(NOW, TenantState.ARCHIVED, Deadline(Timer.RETRY, SOON)),
        Reviewed(NOW, TenantState.WIPED, None),
    ]

    @activity.defn(name=REVIEW)
    async def review(_tenant_id: str) -> Reviewed:
        return answers.pop(0)

    client, name = await connect(Settings(), temporal_address), uuid.uuid4().hex
    async with worker(client, name, [review], [SubscriptionWorkflow]):
        handle = await client.start_workflow(SubscriptionWorkflow.run, "t0123456789ab", id=name, task_queue=name)
        assert (await eventually_async(lambda: handle.query(SubscriptionWorkflow.status))).state == "grace"
        await handle.signal(SubscriptionWorkflow.wake)
        await handle.result()
    history = await handle.fetch_history()
    timers = [e.user_metadata.summary.data for e in history.events if e.HasField("timer_started_event_attributes")]
    assert (answers, timers) == ([], [b'"grace ends"', b'"grace ends"', b'"wipe"', b'"try again"'])
