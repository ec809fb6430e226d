"""Runs the step that is due for each of a trader's brokers, and stores what it found."""

import asyncio
from collections.abc import Awaitable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

import structlog

from atlas import metrics
from atlas.domain.day import DayPlan
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.messages import CoachMessage
from atlas.domain.trading.connections import Connections
from atlas.domain.trading.fills import FeedSource, LiveFill
from atlas.item_faults import fault_contained
from atlas.messaging.fills import FillIntake
from atlas.messaging.polling.flex import flex_setback, poll_flex
from atlas.messaging.polling.hyperliquid import hyperliquid_setback, poll_hyperliquid
from atlas.messaging.polling.step import FeedProblem, PollStep
from atlas.policy.polling import flex_due, hyperliquid_due
from atlas.services.brokers.flex import Flex
from atlas.services.brokers.hyperliquid import Hyperliquid
from atlas.shared.lines import Lines
from atlas.statements.live.reading import TooManyFills
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.feeds.connections import connections_of, save_connections
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.feeds.states import forget_feed, note_failure
from atlas.tenants.records.language import their_lines
from atlas.tenants.registry import Registry
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()

_NOTICE_LASTS = timedelta(hours=12)
_WHO = {"address", "token", "query", "zone"}


@dataclass(frozen=True)
class FeedPoller:
    registry: Registry
    intake: FillIntake
    hyperliquid: Hyperliquid
    flex: Flex

    async def poll(self, tenant: Tenant) -> None:
        """A fault puts its feed off and marks it as failing, so that the trader's workflow goes on."""
        now = self.intake.clock.now()
        connections, plan = await tenant.write(partial(self._begin, now))
        steps = []
        if (account := connections.hyperliquid) and _has_come(hyperliquid_due(account, plan), now):
            step = poll_hyperliquid(self.hyperliquid, account, now)
            steps.append(self._run(tenant, FeedSource.HYPERLIQUID, step, hyperliquid_setback(account, now)))
        if (query := connections.ibkr) and _has_come(flex_due(query, plan), now):
            step = poll_flex(self.flex, query, plan, partial(_flex_fills, tenant), now)
            steps.append(self._run(tenant, FeedSource.IBKR, step, flex_setback(query, now)))
        await asyncio.gather(*steps)

    def _begin(self, now: datetime, tx: TenantTransaction) -> tuple[Connections, DayPlan]:
        connections = connections_of(self.registry, tx)
        # They ended after the backup that this record was restored from, and their timer must end too.
        if not connections.route:
            save_connections(tx, connections)
        return connections if tx.status.coached else Connections(), advance_to_today(tx, now)

    async def _run(self, tenant: Tenant, source: FeedSource, asking: Awaitable[PollStep], setback: PollStep) -> None:
        outcome = replace(setback, problem=FeedProblem("fault"))
        with fault_contained("poll_feeds", tenant=tenant.id):
            step = await asking
            try:
                if step.fills is not None and await tenant.read(lambda tx: self._holds(tx, source, step)):
                    await self.intake.take(tenant, source, step.fills)
                outcome = step
            except TooManyFills:
                outcome = replace(setback, problem=FeedProblem("too_many"))
        result = outcome.problem.line.removeprefix("flex.") if outcome.problem else "ok"
        metrics.FEED_POLLS.labels(source, result).inc()
        if outcome.problem:
            log.info("feed_failing", tenant=tenant.id, source=source, problem=result)
        with fault_contained("poll_feeds", tenant=tenant.id):
            lines = (await asyncio.to_thread(self.intake.releases.current)).lines
            await tenant.write(partial(self._finish, source, outcome, lines))
            return
        # Left due, it would run again at once and for ever, ahead of their touchpoints.
        await tenant.write(partial(self._save, source, setback))

    def _holds(self, tx: TenantTransaction, source: FeedSource, step: PollStep) -> bool:
        """Whether they have neither disconnected nor connected another since the step began."""
        present = getattr(connections_of(self.registry, tx), source)
        return present is not None and present.model_dump(include=_WHO) == step.connection.model_dump(include=_WHO)

    def _save(self, source: FeedSource, step: PollStep, tx: TenantTransaction) -> None:
        if self._holds(tx, source, step):
            save_connections(tx, connections_of(self.registry, tx).model_copy(update={source.value: step.connection}))

    def _finish(self, source: FeedSource, step: PollStep, lines: Lines, tx: TenantTransaction) -> None:
        now = self.intake.clock.now()
        if not self._holds(tx, source, step):
            forget_feed(tx, source)
            return
        self._save(source, step, tx)
        if problem := step.problem:
            lines = their_lines(tx, lines)
            text = lines.say(f"connect.problem.{problem.line}", **problem.values)
            note_failure(tx, source, text, now)
            if problem.is_told and tx.status.hold_since is None:
                notice = CoachMessage(text=lines.say("connect.stopped", problem=text), unprompted=True)
                terms = DeliveryTerms(Urgency.UNPROMPTED, now, now + _NOTICE_LASTS)
                tx.outbox.post([notice], now, advance_to_today(tx, now).day, terms)


def _has_come(due: datetime | None, now: datetime) -> bool:
    return due is not None and due <= now


def _flex_fills(tenant: Tenant) -> list[LiveFill]:
    with tenant.reading() as tx:
        return [each.fill for each in Fills(tx.scope).every() if each.source is FeedSource.IBKR]
