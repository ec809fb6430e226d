"""Lines typed in quick succession get one reply, so Atlas speaks only once the trader has paused."""

from asyncio import sleep
from datetime import datetime

from atlas.clock import Clock
from atlas.coach.turn.context import TurnContext
from atlas.tenants.tenant import Tenant

# A trader who never pauses is still answered after about this many lines.
LONGEST_BURST = 10


async def wait_out_burst(tenant: Tenant, context: TurnContext, clock: Clock, seconds: float) -> bool:
    """True if the context is out of date.

    The pause counts from when their last line was stored, so it takes in any queue, and the reading of the context.
    """

    def left_after(moment: datetime | None) -> float:
        return seconds - max(0.0, (clock.now() - moment).total_seconds()) if moment else 0

    heard, left = context.last_heard_id, left_after(context.unread[-1].at if context.unread else None)
    while left > 0 and heard - context.last_heard_id < LONGEST_BURST - 1:
        await sleep(left)
        status = await tenant.read(lambda tx: tx.status)
        if status.version != context.version:
            return True
        heard, left = status.last_heard_id, 0 if status.last_heard_id == heard else left_after(status.last_heard_at)
    return heard != context.last_heard_id
