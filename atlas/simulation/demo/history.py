"""The lead's month, through the real intake, coach and record.

What his workflow would call is called directly, since Temporal's round trips would more than double the wait. The
database is the only truth, so the workflow that starts afterwards goes on from where this stops.
"""

import uuid
from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from atlas.activities.trader import DayActivities
from atlas.coach.turn.run import Coach
from atlas.coach.turn.speaker import Attempt
from atlas.domain.day import Touchpoint
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.domain.timed_tasks import TimedTask
from atlas.messaging.intake import Arrival, Intake
from atlas.runtime.platform import Platform
from atlas.runtime.wiring.billing import Billing
from atlas.runtime.wiring.coach import build_coach, build_model
from atlas.shared.helplines import load_helplines
from atlas.shared.release import packaged_files
from atlas.simulation.clock.stepper import SteppedClock
from atlas.simulation.demo.cast import ACTOR, demo_lines
from atlas.simulation.model.stand_in import StandIn
from atlas.simulation.simulation import Member
from atlas.simulation.traders.cast import MadeUpTrader
from atlas.simulation.traders.player import Player
from atlas.tenants.fleet.audit_log import Action, AuditEntry, record
from atlas.tenants.tenant import Tenant
from atlas.workflows.contract import WakeReason
from atlas.workflows.waker import Waker

_SECOND_RELEASE_BEFORE = timedelta(days=10)


class _Unwired(Waker):
    """There is no workflow to wake yet."""

    def __init__(self) -> None:
        pass

    async def wake(self, tenant_id: str, reason: WakeReason) -> bool:
        return True


async def play_history(
    platform: Platform,
    clock: SteppedClock,
    trader: MadeUpTrader,
    stand_in: StandIn,
    end: datetime,
    on_progress: Callable[[float], None],
) -> Member:
    """A release is published on the way, so that the console has two to compare."""
    start, model = clock.now(), build_model(platform.settings)
    assert model is not None
    commands = Billing(platform, _Unwired(), "", None).commands
    intake = Intake(platform.releases, load_helplines(None), _Unwired(), clock, commands)
    coach, days = build_coach(platform, model), DayActivities(platform.registry, clock)
    invitation = platform.registry.create(trader.name, start, TenantState.ACTIVE, user_md=trader.user_md, by=ACTOR)
    lead = Member(Player(trader), platform.registry.open(invitation.tenant_id), invitation.web_token)
    # He joins with his form filled in, and the profile that onboarding ends with is his first message.
    await lead.tenant.write(lambda tx: tx.status.set_task(TimedTask.PORTRAIT, start))

    async def play_until(stop: datetime) -> None:
        while True:
            wakes_at = await _do_what_is_due(coach, days, lead.tenant)
            lead.catch_up()
            clock.set(min(wakes_at or stop, lead.player.next_at.astimezone(UTC), stop))
            on_progress((clock.now() - start) / (end - start))
            if clock.now() == stop:
                return
            for line in lead.player.act(clock.now()):
                if isinstance(line.content, TraderMessage):
                    stand_in.overhear(trader.name, line.content.text, line.facts)
                await intake.receive(lead.tenant, Arrival(ChannelName.WEB, uuid.uuid4().hex, line.content))

    try:
        await play_until(end - _SECOND_RELEASE_BEFORE)
        soul = f"{packaged_files()['SOUL.md']}\n{demo_lines().say('demo.soul')}\n"
        release = platform.releases.publish({"SOUL.md": soul}, clock.now())
        record(platform.fleet, AuditEntry(clock.now(), ACTOR, Action.RELEASE_PUBLISHED, release.id))
        await play_until(end)
    finally:
        coach.speaker.memory.close()
        await model.claude.aclose()
    return lead


async def _do_what_is_due(coach: Coach, days: DayActivities, tenant: Tenant) -> datetime | None:
    """Gives the time of the next wake-up."""
    while (schedule := await days.schedule(tenant)).coached:
        what, due = schedule.next_wake_up()
        if schedule.unread:
            await coach.answer(tenant, Attempt())
        elif due > schedule.now:
            return due
        elif isinstance(what, Touchpoint):
            await coach.reach_out(tenant, what, Attempt())
        elif isinstance(what, TimedTask):
            await coach.run_timed_task(tenant, what, Attempt())
    return None
