"""Made-up traders living in a stepped world: fill a home with their history."""

import asyncio
import uuid
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import SecretStr

from atlas.domain.errors import AtlasError
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.messaging.intake import Arrival
from atlas.settings import Settings
from atlas.simulation.clock.lanes import Lane, LaneClock
from atlas.simulation.model.loopback import served
from atlas.simulation.model.stand_in import StandIn
from atlas.simulation.traders.cast import MadeUpTrader
from atlas.simulation.traders.player import Player
from atlas.simulation.world import World, stepped_world
from atlas.tenants.tenant import Tenant

SIDE_BY_SIDE = 8


@dataclass
class Member:
    """A made-up trader who has joined."""

    player: Player
    tenant: Tenant
    web_token: str
    read_through: int = 0

    def catch_up(self) -> None:
        """Has the player read whatever has come since they last looked."""
        with self.tenant.reading() as tx:
            messages = tx.conversation.after(self.read_through)
        self.read_through = messages[-1].id if messages else self.read_through
        self.player.read(messages)


class Simulation:
    def __init__(self, world: World, clock: LaneClock, cast: Sequence[MadeUpTrader], stand_in: StandIn | None) -> None:
        self.world = world
        self.members: dict[str, Member] = {}
        self._clock, self._cast, self._stand_in = clock, cast, stand_in
        self._room = asyncio.Semaphore(SIDE_BY_SIDE)

    async def play_until(self, end: datetime, on_progress: Callable[[datetime], None] = lambda _: None) -> None:
        """`on_progress` is given the time that the traders have reached, on average."""
        start = self._clock.now()
        lived = dict.fromkeys((trader.name for trader in self._cast), timedelta(0))

        async def live(trader: MadeUpTrader) -> None:
            async with self._room:
                async for now in self._moments(trader, end):
                    lived[trader.name] = now - start
                    on_progress(start + sum(lived.values(), timedelta(0)) / len(lived))

        try:
            async with asyncio.TaskGroup() as lanes:
                for trader in self._cast:
                    lanes.create_task(live(trader))
        except* AtlasError as errors:
            raise errors.exceptions[0] from None
        # Anyone else in this home is on the shared time.
        await self.world.stepper.advance_to(end)

    async def _moments(self, trader: MadeUpTrader, end: datetime) -> AsyncIterator[datetime]:
        """Each wake-up and each of their lines happens at its own time, once all that came before it is done."""
        if trader.joins_at <= end:
            member = self.members.get(trader.name) or self._admit(trader)
            player, lane = member.player, Lane(self.world, member.tenant.id)
            while True:
                wake_up = await lane.settle()
                member.catch_up()
                if (now := min(wake_up or player.next_at, player.next_at)) > end:
                    break
                self._clock.move(member.tenant.id, now)
                yield now
                await self._speak(member)
        yield end

    def _admit(self, trader: MadeUpTrader) -> Member:
        registry = self.world.platform.registry
        state, form = (TenantState.INVITED, None) if trader.onboards else (TenantState.ACTIVE, trader.user_md)
        joins_at = trader.joins_at.astimezone(UTC)
        invitation = registry.create(trader.name, joins_at, state, user_md=form, tenant_id=trader.tenant_id)
        self._clock.move(invitation.tenant_id, trader.joins_at)
        self.members[trader.name] = Member(Player(trader), registry.open(invitation.tenant_id), invitation.web_token)
        return self.members[trader.name]

    async def _speak(self, member: Member) -> None:
        for line in member.player.act(self._clock.now()):
            if self._stand_in and isinstance(line.content, TraderMessage):
                self._stand_in.overhear(member.player.trader.name, line.content.text, line.facts)
            await self.world.node.intake.receive(
                member.tenant, Arrival(ChannelName.WEB, uuid.uuid4().hex, line.content)
            )


def settings_apart(home: Path, model_of: Settings | None = None) -> Settings:
    """Nothing comes from the environment, so no database, Temporal, bot or key of the operator's can be reached."""
    lent = [name for name in Settings.model_fields if name.startswith(("model", "anthropic_", "bedrock_", "vertex_"))]
    settings = Settings.model_construct(home=home, burst_seconds=0)
    return settings.model_copy(update={name: getattr(model_of, name) for name in lent if model_of})


@asynccontextmanager
async def simulated(
    settings: Settings,
    cast: Sequence[MadeUpTrader],
    start: datetime,
    stand_in: StandIn | None = None,
) -> AsyncIterator[Simulation]:
    """Without a stand-in, the coach is whichever the settings give."""
    clock = LaneClock(start)
    async with AsyncExitStack() as stack:
        if stand_in:
            endpoint = stack.enter_context(served(stand_in.answer))
            model = {"anthropic_api_key": SecretStr(endpoint.key), "anthropic_base_url": endpoint.url}
            settings = settings.model_copy(update=model)
        world = await stack.enter_async_context(stepped_world(settings, clock))
        yield Simulation(world, clock, cast, stand_in)
