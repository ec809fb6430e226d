"""Brings workflows into line with the database, which is the only truth."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from atlas.billing.queues import BillingQueues
from atlas.item_faults import count_successes
from atlas.tenants.fleet.handle import COACHED, Fleet, ids_where
from atlas.workflows.contract import WakeReason
from atlas.workflows.waker import Waker

WAKE_AGAIN_SECONDS = 10.0
_AT_ONCE = 10
_STRAGGLERS = 2
# A flag stays up for as long as a turn takes, so the wait for a batch has an end.
_LOOK_SECONDS = 3.0


@dataclass(frozen=True)
class Reconciled:
    traders: int
    unanswered: int


async def sweep(fleet: Fleet, waker: Waker) -> None:
    """Wakes every workflow that is still flagged: after a command, a lost signal, or an outage of Temporal."""
    woken_before: list[str] = []
    while flagged := await asyncio.to_thread(fleet.take_flagged, _AT_ONCE, WAKE_AGAIN_SECONDS):
        # Only a batch with no answer at all looks like an outage.
        if not await _wake(waker, flagged):
            return
        await _let_them_look(fleet, woken_before)
        woken_before = flagged


async def reconcile(fleet: Fleet, waker: Waker) -> Reconciled:
    """Starts each workflow that is missing, and has each that is running read the database again."""
    coached = await asyncio.to_thread(flag_everyone, fleet)
    answered = 0
    for start in range(0, len(coached), _AT_ONCE):
        if not (woken := await _wake(waker, coached[start : start + _AT_ONCE])):
            break
        answered += woken
    return Reconciled(len(coached), len(coached) - answered)


def flag_everyone(fleet: Fleet) -> list[str]:
    fleet.flag_coached()
    BillingQueues(fleet).flag_pending()
    with fleet.reading() as connection:
        return ids_where(connection, COACHED)


async def _let_them_look(fleet: Fleet, tenant_ids: Sequence[str]) -> None:
    """Waking is quicker than answering. Unchecked, it would queue thousands of workflows ahead of the next reply."""
    with suppress(TimeoutError):
        async with asyncio.timeout(_LOOK_SECONDS):
            while tenant_ids and await asyncio.to_thread(fleet.count_flagged, tenant_ids) > _STRAGGLERS:  # noqa: ASYNC110
                await asyncio.sleep(0.05)


async def _wake(waker: Waker, tenant_ids: Sequence[str]) -> int:
    return await count_successes("sweep", lambda tenant_id: waker.wake(tenant_id, WakeReason.CHANGE), tenant_ids)
