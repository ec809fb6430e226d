"""Runs the demo's world: keeps its clock going, and does what each button asks.

A button only moves the clock, or does what a trader or a bank might. All that follows is Atlas's own doing.
"""

import asyncio
import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NoReturn

from atlas.domain.business.money import Allowance, Usage
from atlas.domain.errors import AtlasError
from atlas.domain.messages import ChannelName, Role, TraderMessage
from atlas.domain.status import TenantState, TenantStatus
from atlas.domain.trading.fills import FeedSource, LiveFill
from atlas.messaging.intake import Arrival
from atlas.policy.budget import CAPS
from atlas.runtime.wiring.alfred import build_alfred
from atlas.services.stripe.objects import StripeStatus
from atlas.simulation.demo.cast import ACTOR, INVITED, demo_lines
from atlas.simulation.demo.extras import BackgroundTrader
from atlas.simulation.demo.stripe_stand_in import StripeStandIn
from atlas.simulation.demo.tilt import next_tilt
from atlas.simulation.simulation import Member
from atlas.simulation.world import World
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.feeds.address import FeedClosed
from atlas.tenants.fleet.crisis_alerts import note_shown
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.records.subscriptions import take_on
from atlas.tenants.registry import Route
from atlas.tenants.tenant import Tenant, TenantTransaction

TICK_SECONDS = 5.0
SECONDS_BETWEEN_FILLS = 1.5
SILENCE = timedelta(days=7)
# Long enough to cross a weekend. A trader on hold or on pause may have nothing coming at all.
LONGEST_SKIP = timedelta(days=3)
_DAY = timedelta(days=1)


class DemoButton(StrEnum):
    TILT = "tilt"
    SKIP = "skip"
    SILENCE = "silence"
    BUDGET = "budget"
    FAIL = "fail"
    PAY = "pay"
    GRACE = "grace"
    CRISIS = "crisis"


class Director:
    def __init__(self, world: World, lead: Member, extras: Sequence[BackgroundTrader], stripe: StripeStandIn) -> None:
        self.platform, self.lead = world.platform, lead
        self.busy_with: DemoButton | None = None
        self.fills: list[LiveFill] = []
        self.skipped_in_vain = False
        self._world, self._extras, self._stripe = world, extras, stripe
        self._stepper = replace(world.stepper, waits_for_wipes=True)
        self._pressed = asyncio.Event()
        self._alfred = build_alfred(self.platform, lambda: asyncio.sleep(0, world.node.waker.client))

    @property
    def status(self) -> TenantStatus:
        return self.platform.fleet.status(self.lead.tenant.id)

    def offered(self) -> set[DemoButton]:
        status, now = self.status, self.platform.clock.now()
        coaching = status.coached and status.hold_since is None
        at_stripe = None if status.state is TenantState.WIPED else self._stripe.status(status.id)
        possible = {
            DemoButton.TILT: coaching,
            DemoButton.SKIP: status.coached,
            DemoButton.SILENCE: coaching,
            DemoButton.BUDGET: coaching and not (status.budget_spent and now < (status.budget_until or now)),
            DemoButton.FAIL: at_stripe is StripeStatus.ACTIVE,
            DemoButton.PAY: at_stripe is StripeStatus.PAST_DUE,
            DemoButton.GRACE: status.state is TenantState.GRACE,
            DemoButton.CRISIS: coaching,
        }
        return {button for button, applies in possible.items() if applies}

    def why_greyed(self, button: DemoButton) -> str:
        """For a button that is not offered."""
        status = self.status
        if status.state is TenantState.WIPED:
            reason = "wiped"
        elif button is DemoButton.FAIL:
            reason = "no_subscription"
        elif not status.coached:
            reason = "not_coached"
        else:
            reason = "on_hold" if status.hold_since else "budget_spent"
        return demo_lines().say(f"demo.greyed_{reason}")

    def press(self, button: DemoButton) -> None:
        if self.busy_with is not None:
            raise AtlasError("The last button is still at work.")
        if button not in self.offered():
            raise AtlasError("That button does not apply just now.")
        self.busy_with = button
        self._pressed.set()

    async def set_the_context(self) -> None:
        """Starts everyone's workflow, and gives the console something of each kind to show."""
        in_crisis, in_grace, leaving = (self._extras[place].tenant for place in (1, 3, 6))
        self.platform.fleet.flag_coached()
        for name in INVITED:
            self.platform.seats.invite(name, by=ACTOR)
        self.platform.seats.end(leaving.id, by=ACTOR)
        for tenant in (self.lead.tenant, in_grace):
            await tenant.write(self._subscribe)
        await self._stepper.settle()
        await self._stripe.charge(in_grace.id, succeeds=False)
        await self._say(in_crisis, "demo.crisis")
        await self._say(self.lead.tenant, "demo.card")
        await self._come_to_rest()
        await in_crisis.write(self._read_the_helplines)

    async def run(self) -> NoReturn:
        """Between presses the clock runs at the real pace, so that a cooling-off or a touchpoint comes by itself."""
        while True:
            rested_from = time.monotonic()
            try:
                await asyncio.wait_for(self._pressed.wait(), TICK_SECONDS)
            except TimeoutError:
                await self._advance(self.platform.clock.now() + timedelta(seconds=time.monotonic() - rested_from))
                continue
            self._pressed.clear()
            assert self.busy_with is not None
            # The console can archive or wipe him at any moment, and the page will say so.
            with suppress(Wiped, FeedClosed):
                await self._act(self.busy_with)
            await self._come_to_rest()
            self.busy_with = None

    async def _act(self, button: DemoButton) -> None:
        lead = self.lead.tenant
        self.fills, self.skipped_in_vain = [], False
        match button:
            case DemoButton.TILT:
                await self._tilt()
            case DemoButton.SKIP:
                await self._skip()
            case DemoButton.SILENCE:
                await self._advance(self.platform.clock.now() + SILENCE)
            case DemoButton.BUDGET:
                await lead.write(self._use_up_the_budget)
                await self._say(lead, "demo.one_more")
            case DemoButton.FAIL | DemoButton.PAY:
                await self._stripe.charge(lead.id, succeeds=button is DemoButton.PAY)
            case DemoButton.GRACE:
                if deadline := self.platform.billing_queues.of(lead.id).deadline:
                    await self._advance(deadline.at)
            case DemoButton.CRISIS:
                await self._say(lead, "demo.crisis")

    async def _tilt(self) -> None:
        """He sets a rule while he is calm, if he has none. The fills then come as a bridge would post them."""
        lead = self.lead.tenant
        if (profile := await lead.read(lambda tx: tx.documents.profile)) is None:
            return
        if not profile.limits:
            await self._say(lead, "demo.rule")
            await self._stepper.settle()
        for fill in next_tilt(profile, self.platform.clock.now()):
            await self._advance(fill.at + timedelta(seconds=1))
            self.fills = [*self.fills, fill]
            await self._world.node.fills.take(lead, FeedSource.SCRIPT, [fill])
            await asyncio.sleep(SECONDS_BETWEEN_FILLS)

    async def _skip(self) -> None:
        """Passes over the wake-ups that stand down, and stops at the first that speaks."""
        await self._stepper.settle()
        latest, before = self.platform.clock.now() + LONGEST_SKIP, await self.lead.tenant.read(_last_from_atlas)
        while (wakes_at := self.status.next_wake_at) and self.platform.clock.now() < latest:
            await self._advance(min(wakes_at, latest))
            if await self.lead.tenant.read(_last_from_atlas) != before:
                return
        self.skipped_in_vain = True

    async def _advance(self, end: datetime) -> None:
        """A day at a time. The extras go first, or the stepper would wake each of their workflows."""
        while (now := self.platform.clock.now()) < end:
            step = min(end, now + _DAY)
            due = {
                each.id for each in self.platform.fleet.statuses() if each.next_wake_at and each.next_wake_at <= step
            }
            for extra in self._extras:
                with suppress(Wiped):
                    if extra.tenant.id in due:
                        await asyncio.to_thread(extra.live, now, step)
            await self._stepper.advance_to(step)

    async def _come_to_rest(self) -> None:
        await self._stepper.settle()
        await self._alfred.make_round()

    async def _say(self, tenant: Tenant, line: str) -> None:
        said = TraderMessage(text=demo_lines().say(line))
        await self._world.node.intake.receive(tenant, Arrival(ChannelName.WEB, uuid.uuid4().hex, said))

    def _read_the_helplines(self, tx: TenantTransaction) -> None:
        """Nobody opens a made-up trader's chat, so Alfred would report them as undelivered."""
        note_shown(tx.scope, [message.id for message in tx.conversation.latest(10)], self.platform.clock.now())

    def _subscribe(self, tx: TenantTransaction) -> None:
        stripe_id = self._stripe.subscribe(tx.status.id)
        self.platform.registry.bind(tx, Route.STRIPE, stripe_id)
        take_on(tx, (stripe_id,), (), self.platform.clock.now(), ACTOR)

    def _use_up_the_budget(self, tx: TenantTransaction) -> None:
        """One charge stands for the many turns that it would take."""
        now = self.platform.clock.now()
        advance_to_today(tx, now)
        left = CAPS[Allowance.DAILY] - tx.ledger.spent(Allowance.DAILY, tx.status.budget_day or now.date())
        if charge := tx.ledger.reserve(Allowance.DAILY, left, now, kept_reserve=True):
            tx.ledger.settle(charge, charge.amount, Usage())


def _last_from_atlas(tx: TenantTransaction) -> int:
    return max((message.id for message in tx.conversation.latest(10) if message.role is Role.COACH), default=0)
