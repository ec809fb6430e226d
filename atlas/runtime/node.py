"""One process of Atlas, playing some or all of the roles."""

import asyncio
import secrets
import socket
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial

from fastapi import APIRouter
from temporalio.client import Client
from temporalio.service import RPCError
from temporalio.worker import Worker

from atlas.activities.feeds import FeedActivities
from atlas.activities.local_turns import LocalTurns
from atlas.activities.trader import DayActivities, TurnActivities
from atlas.coach.model.meter import MeteredModel
from atlas.domain.operating.roles import ProcessRole
from atlas.messaging import delay_notices, rescreening
from atlas.messaging.emergency import EmergencyReplies
from atlas.messaging.exports import EXPORTS, Exporter
from atlas.messaging.fills import FillIntake
from atlas.messaging.intake import Intake
from atlas.messaging.sending.dispatcher import Pace
from atlas.ops.actions.reconcile import sweep
from atlas.ops.pager import Pager
from atlas.ops.zero_counters import start_at_zero
from atlas.policy.distress.screen import DistressScreen
from atlas.runtime.platform import Platform
from atlas.runtime.process.http import serving
from atlas.runtime.process.loops import forever, on_change, sweep_slowly, when_due
from atlas.runtime.process.parts import RunningParts
from atlas.runtime.process.presence import stand_in, stay_present
from atlas.runtime.process.shutdown import REPORT_SECONDS, stop_worker
from atlas.runtime.process.thread_pools import ThreadPools
from atlas.runtime.process.write_probe import WriteProbe
from atlas.runtime.storage.daily_backup import back_up_daily
from atlas.runtime.storage.hourly_prune import prune_hourly
from atlas.runtime.storage.recovery import keep_lock, no_restore_meanwhile, recovery_loops, save_before_ending
from atlas.runtime.temporal.connection import worker
from atlas.runtime.wiring.alfred import build_watch
from atlas.runtime.wiring.attachments import read_attachments
from atlas.runtime.wiring.billing import Billing
from atlas.runtime.wiring.bots import Bots
from atlas.runtime.wiring.brokers import build_poller
from atlas.runtime.wiring.coach import build_coach, build_model
from atlas.runtime.wiring.console import console_on_first_use
from atlas.runtime.wiring.encoder import build_encoder, until_loaded
from atlas.runtime.wiring.trader_pages import trader_routers
from atlas.services.encoder.encoder import Encoder
from atlas.shared.helplines import load_helplines
from atlas.tenants.db.topics import Topic
from atlas.web.health import metrics_page, probes
from atlas.web.webhooks import telegram_webhook
from atlas.workflows.contract import Queues
from atlas.workflows.subscription import SubscriptionWorkflow
from atlas.workflows.trader import TraderWorkflow
from atlas.workflows.waker import Waker


@dataclass(frozen=True)
class NodeOptions:
    roles: Collection[ProcessRole] = tuple(ProcessRole)
    public_url: str = ""
    listener: socket.socket | None = None
    inner_listener: socket.socket | None = None
    """If given, metrics and the console are served here and not beside the public routes."""
    newcomer_token: str | None = None
    demo_pages: APIRouter | None = None
    """Served ahead of the public routes. The console then says that it shows a demo."""
    lease_holder: str = field(default_factory=lambda: secrets.token_hex(8))
    trader_workflow: type[TraderWorkflow] = TraderWorkflow
    subscription_workflow: type[SubscriptionWorkflow] = SubscriptionWorkflow
    backs_up: bool = False
    pace: Pace = field(default_factory=Pace)
    lanes: ThreadPools | None = None
    ends_the_process: bool = False
    """Then its workers need not have finished unloading when it has stopped."""


class Node:
    def __init__(self, platform: Platform, client: Client, layout: NodeOptions) -> None:
        settings = platform.settings
        self._platform, self._client, self._layout = platform, client, layout
        platform.keyring.never_wait_long()
        self._stack = AsyncExitStack()
        self._parts = RunningParts(self._stack)
        self._closing = asyncio.Event()
        self._queues = Queues.under(settings.task_queue)
        self._bots = Bots(platform, layout.roles)
        self._dispatch = partial(self._bots.send, layout.lease_holder, layout.pace)
        in_one_process = {ProcessRole.CONTROL, ProcessRole.AGENT} <= set(layout.roles)
        self._days = DayActivities(platform.registry, platform.clock, in_one_process)
        self._local_turns = LocalTurns(layout.lanes.is_behind) if layout.lanes else LocalTurns()
        self.waker = Waker(client, self._queues)
        self.billing = Billing(platform, self.waker, layout.public_url, self._bots.any)
        helplines = load_helplines(settings.helplines)
        self._encoder = build_encoder(settings)
        screen = DistressScreen(self._encoder)
        self.intake = Intake(platform.releases, helplines, self.waker, platform.clock, self.billing.commands, screen)
        self._emergency = EmergencyReplies(
            platform.releases,
            helplines,
            platform.clock,
            self._bots.operators,
            settings.operator_chat,
            screen,
            settings.docs_url,
        )
        self.fills = FillIntake(platform.releases, platform.clock)
        self._bots.connect_intake(self.intake, self._emergency)
        self._write_probe = WriteProbe(platform.fleet)

    @asynccontextmanager
    async def running(self) -> AsyncIterator["Node"]:
        """Stops in the reverse order: nothing new comes in, turns drain, and the outbox goes last."""
        async with self._stack:
            if endpoint := self._platform.settings.otlp_endpoint:
                from atlas.runtime.process.traces import exporting_traces

                await self._stack.enter_async_context(exporting_traces(endpoint))
            lock = self._stack.enter_context(no_restore_meanwhile(self._platform))
            self._parts.spawn(forever("notifications", self._platform.database.listen))
            self._parts.spawn(sweep_slowly(self._platform.fleet))
            self._parts.spawn(keep_lock(self._platform.fleet, lock))
            self._stack.push_async_callback(self._bots.aclose)
            await self._bots.check()
            self._stack.push_async_callback(self.fills.finish)
            if ProcessRole.CONTROL in self._layout.roles:
                self._start_control()
            elif ProcessRole.WEB in self._layout.roles and self._bots.operators:
                # So that helplines, /help and word of the delay still reach Telegram.
                self._parts.spawn(stand_in(self._platform.fleet, ProcessRole.CONTROL, self._dispatch))
            if {ProcessRole.WEB, ProcessRole.CONTROL}.intersection(self._layout.roles):
                self._start_delay_notices()
            if ProcessRole.AGENT in self._layout.roles:
                self._start_agent()
            if ProcessRole.ALFRED in self._layout.roles:
                self._parts.spawn(build_watch(self._platform, self._client, self._bots.operators).run())
            if self._encoder and set(self._layout.roles) != {ProcessRole.ALFRED}:
                self._parts.spawn(self._load_and_screen_again(self._encoder))
            start_at_zero()
            self._parts.spawn(self.billing.keep_forgetting())
            await self._start_http()
            self._parts.spawn(stay_present(self._platform.fleet, self._layout.lease_holder, self._layout.roles))
            yield self

    async def failed(self) -> None:
        """Raises what stopped a part that should run for as long as the process does."""
        await self._parts.until_all_end()
        await self._closing.wait()

    async def _load_and_screen_again(self, encoder: Encoder) -> None:
        await until_loaded(encoder)
        if ProcessRole.CONTROL in self._layout.roles:
            fleet = self._platform.fleet
            step = partial(rescreening.screen_again, fleet, self._platform.registry, self.intake)
            await on_change(rescreening.LOOP, fleet, Topic.UNSCREENED, step)

    def _start_control(self) -> None:
        platform, layout = self._platform, self._layout
        self._stack.push_async_callback(asyncio.to_thread, save_before_ending, platform)
        for loop in recovery_loops(platform):
            self._parts.spawn(loop)
        if self._bots.operators:
            self._parts.spawn(self._dispatch())
            self._parts.spawn(self._bots.listen(layout.public_url))
        feeds = FeedActivities(build_poller(platform, self.fills, self._stack), self._days)
        days, review = self._days, self.billing.activities.review_subscription
        activities: list[Callable[..., object]] = [days.plan_day, days.close_day, review, feeds.poll_feeds]
        activities += [self._local_turns.take_turn, self._local_turns.run_touchpoint]
        self._run(
            worker(
                self._client, self._queues.control, activities, [layout.trader_workflow, layout.subscription_workflow]
            )
        )
        for loop in self.billing.control_loops():
            self._parts.spawn(loop)
        exporter = Exporter(platform.fleet, platform.registry, platform.releases, platform.clock)
        self._parts.spawn(when_due(EXPORTS, platform.fleet, Topic.EXPORTS, exporter.export_due))
        self._parts.spawn(read_attachments(platform, self.intake, self._bots.any))
        self._parts.spawn(
            when_due("sweep", platform.fleet, Topic.WAKE_FLAGS, partial(sweep, platform.fleet, self.waker))
        )
        self._parts.spawn(prune_hourly(platform))
        if layout.backs_up:
            self._parts.spawn(back_up_daily(platform.backups))
        pager = Pager(
            platform.fleet,
            platform.clock,
            self._bots.operators,
            platform.settings.operator_chat,
            platform.settings.docs_url,
        )
        self._parts.spawn(forever("pager", pager.run))

    def _start_delay_notices(self) -> None:
        platform = self._platform
        notices = delay_notices.DelayNotices(
            platform.fleet, platform.registry, platform.clock, self.intake.care, self._temporal_answers
        )
        self._parts.spawn(forever(delay_notices.LOOP, notices.run))

    def _start_agent(self) -> None:
        if model := build_model(self._platform.settings):
            self._stack.push_async_callback(model.claude.aclose)
            self._parts.spawn(self._warm_up(model))
        # Without the web role, this process's own address serves no page.
        coach = build_coach(
            self._platform, model, self._layout.public_url if ProcessRole.WEB in self._layout.roles else ""
        )
        self._stack.push_async_callback(asyncio.to_thread, coach.speaker.memory.close)
        turns = TurnActivities(coach, self._days, self._platform.settings.burst_seconds)
        activities = [turns.take_turn, turns.run_touchpoint, turns.run_timed_task]
        drain_seconds, lanes = self._platform.settings.drain_seconds, self._layout.lanes
        polling = worker(self._client, self._queues.agent, activities, drain_seconds=drain_seconds, lanes=lanes)
        self._parts.spawn(polling.run())
        self._local_turns.open(turns)

        async def drain() -> None:
            """From the signal, beside the requests that are still being answered."""
            await self._closing.wait()
            await asyncio.gather(self._stop(polling, drain_seconds), self._local_turns.drain(drain_seconds))

        draining = asyncio.create_task(drain())
        self._stack.push_async_callback(lambda: draining)
        self._stack.callback(self._closing.set)

    async def _warm_up(self, model: MeteredModel) -> None:
        """Every reply waits for the SDK's import, which is many times slower beside a backlog of scheduled work."""
        with self._layout.lanes.routine_paused() if self._layout.lanes else nullcontext():
            await model.claude.warm_up()

    async def _start_http(self) -> None:
        platform, layout = self._platform, self._layout
        public, inner = [probes(self._unready)], [metrics_page()]
        if ProcessRole.WEB in layout.roles:
            secret = platform.settings.telegram_webhook_secret
            public += trader_routers(
                platform,
                self.intake,
                self._emergency,
                self.fills,
                self._closing,
                layout.public_url,
                layout.newcomer_token,
            )
            public.append(telegram_webhook(self._bots.updates, secret.get_secret_value() if secret else None))
            public = [*filter(None, [layout.demo_pages]), *public, *self.billing.routers()]
            apart, in_demo = bool(layout.inner_listener), bool(layout.demo_pages)
            inner.append(console_on_first_use(platform, layout.public_url, in_production=apart, in_demo=in_demo))
        if layout.inner_listener is not None:
            await self._serve([*inner, probes(self._unready)], layout.inner_listener)
        if layout.listener is not None:
            await self._serve(public if layout.inner_listener else [*public, *inner], layout.listener)
        # Open chats are woken to find that the node is closing.
        self._stack.callback(platform.fleet.notifier.announce, [Topic.CONVERSATION])
        self._stack.callback(self._closing.set)

    async def _unready(self) -> list[str]:
        waiting_for = ["shutdown"] if self._closing.is_set() else []
        # Alfred is needed most when the rest is down.
        if set(self._layout.roles) == {ProcessRole.ALFRED}:
            return waiting_for
        if self._emergency.storage_refuses or not await self._write_probe.succeeds():
            waiting_for.append("database")
        # The web role alone stays ready without Temporal: it must go on storing messages and answering crises.
        if set(self._layout.roles) != {ProcessRole.WEB} and not await self._temporal_answers():
            waiting_for.append("temporal")
        return waiting_for

    async def _temporal_answers(self) -> bool:
        try:
            await self._client.service_client.check_health(timeout=timedelta(seconds=2))
        except (RPCError, RuntimeError):
            return False
        return True

    def _run(self, polling: Worker) -> None:
        self._parts.spawn(polling.run())
        self._stack.push_async_callback(self._stop, polling)

    async def _stop(self, polling: Worker, drain_seconds: float = 0) -> None:
        await stop_worker(polling, drain_seconds + REPORT_SECONDS if self._layout.ends_the_process else None)

    async def _serve(self, routers: list[APIRouter], listener: socket.socket) -> None:
        self._parts.watch(await self._stack.enter_async_context(serving(routers, listener)))
