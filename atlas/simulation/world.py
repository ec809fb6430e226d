"""All of Atlas in this process, on a stepped clock: the real workflows, storage and turn."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, replace

from atlas.runtime.node import Node, NodeOptions
from atlas.runtime.platform import Platform, open_platform
from atlas.runtime.temporal.connection import connect
from atlas.services.temporal.server import embedded_temporal
from atlas.settings import Settings
from atlas.simulation.clock.stepped_workflow import SteppedSubscriptionWorkflow, SteppedTraderWorkflow
from atlas.simulation.clock.stepper import SteppedClock, Stepper


@dataclass(frozen=True)
class World:
    platform: Platform
    node: Node
    stepper: Stepper


@asynccontextmanager
async def stepped_world(
    settings: Settings, clock: SteppedClock, layout: NodeOptions | None = None
) -> AsyncIterator[World]:
    # What a simulation shows must not depend on when a download ends.
    settings = settings.model_copy(update=dict.fromkeys({"embeddings", "encoder"} - settings.model_fields_set, False))
    async with AsyncExitStack() as stack:
        platform = stack.enter_context(open_platform(settings, clock))
        address = settings.temporal_address
        if address is None:
            address = (await stack.enter_async_context(embedded_temporal(platform.home.temporal, ui=False))).address
        layout = replace(
            layout or NodeOptions(),
            trader_workflow=SteppedTraderWorkflow,
            subscription_workflow=SteppedSubscriptionWorkflow,
        )
        node = await stack.enter_async_context(Node(platform, await connect(settings, address), layout).running())
        yield World(platform, node, Stepper(clock, platform.fleet, node.waker))
