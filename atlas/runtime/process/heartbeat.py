"""Tells an outside service that Alfred is alive, whatever he has found."""

import asyncio

import httpx
import structlog

from atlas import metrics
from atlas.settings import Settings

log = structlog.get_logger()

HEARTBEAT_SECONDS = 10.0


async def beat(settings: Settings) -> None:
    """The address is a secret, so no error's text is logged."""
    if settings.heartbeat_url is None:
        return
    try:
        async with asyncio.timeout(HEARTBEAT_SECONDS), httpx.AsyncClient(timeout=None) as client:
            (await client.get(settings.heartbeat_url.get_secret_value())).raise_for_status()
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError) as error:
        metrics.LOOP_FAILURES.labels("heartbeat").inc()
        log.warning("heartbeat_failed", error=type(error).__name__)
