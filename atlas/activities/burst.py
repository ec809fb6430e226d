"""Lines typed in quick succession get one reply, so a turn begins only once the trader has paused."""

from asyncio import sleep

from atlas.clock import Clock
from atlas.tenants.tenant import Tenant

# A trader who never pauses is still answered after about this many lines.
LONGEST_BURST = 10


async def wait_out_burst(tenant: Tenant, clock: Clock, seconds: float) -> None:
    """The pause counts from when their last line was stored, so time spent in a queue is not added to it."""
    if not seconds:
        return
    status = await tenant.read(lambda tx: tx.status)
    first, waited_for = status.last_heard_id, None
    while status.wake_due is not None and status.last_heard_at and status.last_heard_id != waited_for:
        left = seconds - max(0.0, (clock.now() - status.last_heard_at).total_seconds())
        if left <= 0 or status.last_heard_id - first >= LONGEST_BURST - 1:
            return
        await sleep(left)
        waited_for, status = status.last_heard_id, await tenant.read(lambda tx: tx.status)
