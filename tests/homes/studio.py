"""The journeys' stage with production's workflows in place of the stepped ones, so that their histories are real."""

import asyncio
import itertools
import json
import re
import tempfile
from datetime import timedelta
from pathlib import Path

import httpx
from temporalio.api.enums.v1 import EventType
from typer.testing import CliRunner

from atlas.cli.main import app
from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.node import Node, NodeOptions
from atlas.runtime.platform import open_platform
from atlas.runtime.process.ports import listen, local_url
from atlas.simulation.clock.stepper import PATIENCE_SECONDS
from atlas.workflows.contract import trader_workflow_id
from atlas.workflows.subscription import SubscriptionWorkflow, subscription_workflow_id
from atlas.workflows.trader import TraderWorkflow
from tests.fakes.traders import user_md
from tests.journeys.stage import Stage, Trader

TIMER = timedelta(seconds=1)
FIRED, RUNG = EventType.EVENT_TYPE_TIMER_FIRED, EventType.EVENT_TYPE_WORKFLOW_EXECUTION_SIGNALED
SCHEDULED, RAN_LOCALLY = EventType.EVENT_TYPE_ACTIVITY_TASK_SCHEDULED, EventType.EVENT_TYPE_MARKER_RECORDED


def atlas(*arguments, **env):
    """The real command, in this process."""
    done = CliRunner().invoke(app, [*map(str, arguments), "--json"], env=env, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


class Studio(Stage):
    def __init__(self, home, scratch, temporal_address, anthropic, telegram, stripe, patch):
        super().__init__(home, temporal_address, anthropic, telegram, patch)
        self.stripe, self._scratch, self._timers_run = stripe, scratch, False
        self.env |= stripe.env | {"ATLAS_TASK_QUEUE": "atlas", "ATLAS_BURST_SECONDS": "0.05"}
        # A test's own fakes count from the start again, and nothing of theirs may look like a repeat.
        patch.setattr(telegram, "_update_ids", itertools.count(900_000))
        patch.setattr(stripe, "_serials", itertools.count(900_000))
        stripe.now = lambda: self.clock.now()
        patch.setattr("atlas.simulation.world.SteppedTraderWorkflow", TraderWorkflow)
        patch.setattr("atlas.simulation.world.SteppedSubscriptionWorkflow", SubscriptionWorkflow)
        patch.setattr("atlas.workflows.trader.LONGEST_LAG", timedelta(0))
        patch.setattr("atlas.simulation.clock.stepper.Stepper._tick", self._tick)
        # For commands, which make a clock of their own.
        patch.setattr("atlas.clock.Clock.now", lambda _: self.clock.now())

    async def sleep_until(self, moment):
        """Like `until`, but whoever wakes at that very moment is woken by their timer and not by a bell."""
        await self.until(moment - TIMER)
        sleepers = []
        for status in self.platform.fleet.statuses():
            if status.next_wake_at == moment:
                sleepers.append(trader_workflow_id(status.id))
            if self.platform.billing_queues.of(status.id).subscription.next_review_at == moment:
                sleepers.append(subscription_workflow_id(status.id))
        for workflow_id in sleepers:
            await self._tick(workflow_id)
        await self.settle()
        # A bell can ring twice, and a late one would wake them first if the clock had moved by then.
        await asyncio.gather(*map(self._woken_by_a_timer, sleepers))
        self._timers_run = True
        await self.until(moment)
        self._timers_run = False

    async def _woken_by_a_timer(self, workflow_id):
        handle, woken_by = self.world.node.waker.client.get_workflow_handle(workflow_id), None
        seen = len((await handle.fetch_history()).events)
        async with asyncio.timeout(PATIENCE_SECONDS):
            async for event in handle.fetch_history_events(wait_new_event=True):
                if event.event_type in (FIRED, RUNG) and event.event_id > seen:
                    woken_by = event.event_type
                elif event.event_type in (SCHEDULED, RAN_LOCALLY) and woken_by == FIRED:
                    return

    async def _tick(self, workflow_id):
        """These workflows cannot be told the time, so they are flagged and read it for themselves."""
        tenant_id = workflow_id.rpartition("-")[2]
        if self._timers_run:
            return
        if workflow_id == subscription_workflow_id(tenant_id):
            self.platform.billing_queues.flag(tenant_id)
        else:
            await self.platform.tenant(tenant_id).write(lambda tx: tx.status.wake())

    async def only_the_web(self):
        settings, client = self.platform.settings, self.world.node.waker.client
        await self.stop()
        self.platform = self._stack.enter_context(open_platform(settings, self.clock))
        listener = self._stack.enter_context(listen("127.0.0.1", 0))
        self.url = local_url(listener)
        layout = NodeOptions([ProcessRole.WEB], self.url, listener)
        await self._stack.enter_async_context(Node(self.platform, client, layout).running())
        self.telegram.webhook_url = f"{self.url}/webhooks/telegram"

    async def atlas(self, *arguments, **env):
        printed = await asyncio.to_thread(atlas, *arguments, **env)
        await self.settle()
        return printed

    def files(self, texts):
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        for path, text in texts.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        return folder

    async def let_in(self, invitation):
        trader = Trader(self, invitation["id"], next(self._chats), invitation["web_link"])
        await trader.say(f"/start {invitation['code']}")
        return trader

    async def member(self, name):
        """A trader who pays, and their subscription's id."""
        subscription, chat = self.stripe.subscribe(), next(self._chats)
        form = self.files({"USER.md": user_md(name=name)}) / "USER.md"
        options = "--profile", form, "--telegram-chat", chat, "--stripe-subscription", subscription
        added = await self.atlas("tenant", "add", name, *options)
        return Trader(self, added["id"], chat, added["web_link"]), subscription

    async def billing(self, happening, subscription):
        happening(subscription)
        async with httpx.AsyncClient(base_url=self.url, timeout=30) as http:
            for event in self.stripe.take_events():
                (await http.post("/webhooks/stripe", content=event.body, headers=event.headers)).raise_for_status()
        await self.settle()

    async def histories(self):
        """Every run so far, finished or not, as JSON that names no worker and no file."""
        client = self.world.node.waker.client
        runs = sorted([run async for run in client.list_workflows()], key=lambda run: run.start_time)
        for number, run in enumerate(runs):
            if self.platform.fleet.status(run.id.rpartition("-")[2]).state != "wiped":
                history = await client.get_workflow_handle(run.id, run_id=run.run_id).fetch_history()
                events = json.dumps(json.loads(history.to_json(), object_hook=_without_a_stack), separators=(",", ":"))
                yield f"{run.id}.{number:02}.json", re.sub(r'"\d+@[^"]*"', '"worker"', events)


def _without_a_stack(fields):
    return {name: value for name, value in fields.items() if name != "stackTrace"}
