"""Applies the retention, in the background of the `control` role."""

import asyncio
from datetime import timedelta

import structlog

from atlas.runtime.platform import Platform
from atlas.runtime.process.loops import forever
from atlas.tenants.fleet.retention import prune_some

log = structlog.get_logger()

# A start has overdue work to catch up on first.
FIRST_AFTER_SECONDS = 600.0
EVERY_SECONDS = 3600.0
# Years of rows, as after an upgrade, then take a small share of one core.
BETWEEN_BATCHES_SECONDS = 1.0


async def prune_hourly(platform: Platform) -> None:
    async def prune() -> None:
        cutoff, rows = platform.clock.now() - timedelta(days=platform.settings.retention_days), 0
        while moved := await asyncio.to_thread(prune_some, platform.fleet, cutoff):
            rows += moved
            await asyncio.sleep(BETWEEN_BATCHES_SECONDS)
        if rows:
            log.info("pruned", rows=rows, before=cutoff.isoformat(timespec="seconds"))

    await asyncio.sleep(FIRST_AFTER_SECONDS)
    await forever("pruning", prune, EVERY_SECONDS)
