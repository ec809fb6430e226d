"""Brings workflows into line with the database, which is the only truth."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from atlas.tenants.billing_queues import BillingQueues
from atlas.tenants.fleet import COACHED, Fleet, ids_where
from atlas.workflows.contract import Bell
from atlas.workflows.doorbell import Doorbell

SWEEP_SECONDS = 0.5
RING_AGAIN_SECONDS = 10.0
_AT_ONCE = 25


@dataclass(frozen=True)
class Reconciled:
    traders: int
    unanswered: int


async def sweep(fleet: Fleet, doorbell: Doorbell) -> None:
    """Rings every workflow that is still flagged: after a command, a lost signal, or an outage of Temporal."""
    while flagged := await asyncio.to_thread(fleet.take_flagged, _AT_ONCE, RING_AGAIN_SECONDS):
        if await _ring(doorbell, flagged) < len(flagged):
            return


async def reconcile(fleet: Fleet, doorbell: Doorbell) -> Reconciled:
    """Starts each workflow that is missing, and has each that is running read the database again."""
    coached = await asyncio.to_thread(flag_everyone, fleet)
    answered = 0
    for start in range(0, len(coached), _AT_ONCE):
        if not (rung := await _ring(doorbell, coached[start : start + _AT_ONCE])):
            break
        answered += rung
    return Reconciled(len(coached), len(coached) - answered)


def flag_everyone(fleet: Fleet) -> list[str]:
    fleet.flag_coached()
    BillingQueues(fleet).flag_pending()
    with fleet.reading() as connection:
        return ids_where(connection, COACHED)


async def _ring(doorbell: Doorbell, tenant_ids: Sequence[str]) -> int:
    return sum(await asyncio.gather(*(doorbell.ring(tenant_id, Bell.CHANGE) for tenant_id in tenant_ids)))
