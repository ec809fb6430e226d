"""A trader's workflow does one thing at a time, so work that can never succeed has to end."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import TypeVar

import structlog

from atlas import metrics
from atlas.clock import Clock
from atlas.coach.turn.speaker import TryAgain
from atlas.domain.errors import NewerFormat
from atlas.domain.status import AlertKind
from atlas.tenants.db.outages import OUTAGES
from atlas.tenants.keys.keyring import KeyGone
from atlas.tenants.tenant import NoSuchTenant, Tenant, TenantTransaction

log = structlog.get_logger()

Result = TypeVar("Result")

TRIES = 3
# Memory or threads may be short for only a moment.
PAUSE_SECONDS = 0.5
_FOR_TEMPORAL = (TryAgain, KeyGone, NoSuchTenant, *OUTAGES)


async def try_or_give_up(
    tenant: Tenant,
    clock: Clock,
    name: str,
    work: Callable[[], Awaitable[Result]],
    give_up: Callable[[TenantTransaction, datetime], None],
) -> Result | None:
    """The tries are counted here, since Temporal's attempts are also spent on outages and killed workers."""
    for tried in range(TRIES):
        await asyncio.sleep(tried * PAUSE_SECONDS)
        try:
            return await work()
        except NewerFormat:
            # Temporal tries again, until a worker that can read it takes it.
            await tenant.write(lambda tx: tx.alerts.raise_(AlertKind.NEWER_FORMAT, clock.now()))
            raise
        except _FOR_TEMPORAL:
            raise
        except Exception:
            log.exception("work_failed", tenant=tenant.id, work=name)

    def end(tx: TenantTransaction) -> None:
        now = clock.now()
        give_up(tx, now)
        tx.alerts.raise_(AlertKind.GIVEN_UP, now)

    await tenant.write(end)
    log.error("work_given_up", tenant=tenant.id, work=name)
    metrics.GIVEN_UP.labels(name).inc()
    return None
