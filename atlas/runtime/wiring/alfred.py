"""Puts Alfred together: for one round from the command line, or on watch for as long as a process runs."""

import asyncio
import time
from dataclasses import dataclass, field

import structlog
from prometheus_client import REGISTRY, Metric
from temporalio.client import Client

from atlas import metrics
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.messaging.channels.channel import Channel
from atlas.ops.alfred.ceiling import CeilingWatch
from atlas.ops.alfred.chat_report import describe, untold
from atlas.ops.alfred.findings import AlfredReport, HealthCheck, Sighting, followed_up
from atlas.ops.alfred.gauges import Gauges, take_census
from atlas.ops.alfred.revenue_gauges import RevenueGauges
from atlas.ops.alfred.rounds import DATABASE_FAULTS, STEP_SECONDS, Alfred
from atlas.ops.alfred.workflows import Connect
from atlas.ops.pager import PAGE_SECONDS
from atlas.runtime.home import Home
from atlas.runtime.platform import Platform, open_platform, probe_database
from atlas.runtime.process.heartbeat import beat
from atlas.runtime.process.loops import forever
from atlas.runtime.temporal.connection import connect
from atlas.runtime.temporal.faults import check_embedded, check_namespace
from atlas.services.channel_errors import ChannelError, Refused
from atlas.settings import Settings
from atlas.workflows.contract import Queues

log = structlog.get_logger()

# Time for the workers that start beside Alfred to reach Temporal.
FIRST_ROUND_SECONDS = 2.0


def build_alfred(platform: Platform, connect: Connect) -> Alfred:
    queues = Queues.under(platform.settings.task_queue)
    return Alfred(
        platform.fleet,
        platform.registry,
        platform.keyring,
        platform.releases,
        platform.clock,
        queues,
        connect,
        (platform.stores.archives, platform.stores.backups),
        platform.disk_loss,
    )


async def look_once(settings: Settings) -> AlfredReport:
    """A store that cannot be opened is a finding here, where any other command would stop."""
    home, failing = Home.make(settings.home), HealthCheck.DATABASE

    async def find_temporal() -> Client:
        check_embedded(settings)
        if address := settings.temporal_address or home.running_temporal():
            return await connect(settings, address)
        raise AtlasError(f"Atlas is not running on {home.path}. Start it with `atlas up`.")

    try:
        probe_database(settings, home)
        failing = HealthCheck.KEY_STORE
        with open_platform(settings) as platform:
            return await build_alfred(platform, find_temporal).make_round()
    except AtlasError as error:
        now = Clock().now()
        return AlfredReport(now, followed_up([Sighting(failing, detail=str(error))], None, now))


@dataclass(frozen=True)
class AlfredWatch:
    alfred: Alfred
    settings: Settings
    channel: Channel | None
    gauges: Gauges = field(default_factory=Gauges)
    ceiling: CeilingWatch | None = None
    revenue: RevenueGauges = field(default_factory=RevenueGauges)

    async def run(self) -> None:
        REGISTRY.register(self.gauges)
        for loop in ("census", "heartbeat"):
            metrics.LOOP_FAILURES.labels(loop)
        try:
            await asyncio.sleep(FIRST_ROUND_SECONDS)
            await forever("alfred", self.make_round, self.settings.alfred_seconds)
        finally:
            REGISTRY.unregister(self.gauges)

    async def make_round(self) -> None:
        started = time.monotonic()
        report = await self.alfred.make_round()
        census = [] if report.finding(HealthCheck.DATABASE) else await self._census(report)
        self.gauges.publish(report, census, time.monotonic() - started)
        for finding in report.findings:
            if finding.rounds == 1:
                log.warning(
                    "alfred_found", check=finding.check.value, traders=len(finding.traders), detail=finding.detail
                )
        for repair, count in report.repairs.items():
            log.info("alfred_repaired", repair=repair.value, count=count)
        await self._tell(report)
        await beat(self.settings)
        if self.ceiling is not None and not report.finding(HealthCheck.DATABASE):
            await asyncio.to_thread(self.ceiling.check, report.at)

    async def _census(self, report: AlfredReport) -> list[Metric]:
        """Nothing if it fails, so that the round's findings are still published."""
        try:
            async with asyncio.timeout(STEP_SECONDS):
                census = await asyncio.to_thread(take_census, self.alfred.fleet, report.at)
                return census + await asyncio.to_thread(self.revenue.read, self.alfred.fleet, report.at)
        except DATABASE_FAULTS as error:
            metrics.LOOP_FAILURES.labels("census").inc()
            log.warning("census_failed", error=type(error).__name__)
            return []

    async def _tell(self, report: AlfredReport) -> None:
        if self.channel is None or self.settings.operator_chat is None:
            return
        for place, finding in enumerate(untold(report)):
            await asyncio.sleep(PAGE_SECONDS if place else 0)
            text = f"Alfred: {describe(finding, self.settings.docs_url)}"
            try:
                await self.channel.say(str(self.settings.operator_chat), text)
            except ChannelError as error:
                log.warning("finding_untold", check=finding.check.value, cause=str(error))
                if isinstance(error, Refused):
                    continue
                return
            await self.alfred.note_told(finding.check)


def build_watch(platform: Platform, client: Client, channel: Channel | None) -> AlfredWatch:
    async def connected() -> Client:
        await check_namespace(client, platform.settings)
        return client

    ceiling_usd = platform.settings.monthly_ceiling_usd
    ceiling = None if ceiling_usd is None else CeilingWatch(platform.fleet, ceiling_usd)
    return AlfredWatch(build_alfred(platform, connected), platform.settings, channel, ceiling=ceiling)
