"""`POST /fills/TOKEN`. The token adds fills, and opens nothing else."""

import asyncio
import time
from math import ceil

from cachetools import TTLCache
from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from atlas import metrics
from atlas.domain.trading.fills import FeedSource
from atlas.messaging.fills import FillIntake
from atlas.statements.live.reading import BadFill, TooManyFills, read_batch
from atlas.tenants.feeds.address import FeedClosed
from atlas.tenants.feeds.states import note_failure
from atlas.tenants.registry import Registry, Route
from atlas.tenants.tenant import Tenant
from atlas.web.bodies import read_body

REQUESTS_A_SECOND, BURST = 20, 200
# A long batch counts as one request for each so many of its fills.
FILLS_A_REQUEST = 100


class FillsRoute:
    def __init__(self, registry: Registry, intake: FillIntake) -> None:
        self._registry, self._intake = registry, intake
        # When each trader's allowance is whole again.
        self._rested_at: TTLCache[str, float] = TTLCache(100_000, ttl=60)

    def router(self) -> APIRouter:
        router = APIRouter()
        router.post("/fills/{token}")(self.receive)
        return router

    async def receive(self, token: str, request: Request) -> Response:
        tenant = await asyncio.to_thread(self._registry.find, Route.FEED, token)
        if tenant is None:
            raise HTTPException(404, "No feed has this address. It may have been replaced: /connect gives the new one.")
        return await self.take(tenant, FeedSource.SCRIPT, request)

    async def take(self, tenant: Tenant, source: FeedSource, request: Request) -> Response:
        self._admit(tenant)
        body, now = await read_body(request), self._intake.clock.now()
        try:
            batch = await asyncio.to_thread(read_batch, body, now)
        except TooManyFills as error:
            await self._note_refusal(tenant, source, error)
            raise HTTPException(413, str(error)) from None
        except BadFill as bad:
            await self._note_refusal(tenant, source, bad)
            return JSONResponse({"detail": str(bad), "field": bad.field, "index": bad.index}, 400)
        self._spend(tenant, len(batch) // FILLS_A_REQUEST)
        try:
            stored = await self._intake.take(tenant, source, batch)
        except FeedClosed as error:
            raise HTTPException(403, str(error)) from None
        except TooManyFills as error:
            await self._note_refusal(tenant, source, error)
            raise HTTPException(429, str(error), {"Retry-After": "3600"}) from None
        return JSONResponse({"stored": stored, "repeated": len(batch) - stored})

    def _admit(self, tenant: Tenant) -> None:
        wait = self._rested_at.get(tenant.id, 0) - time.monotonic() - BURST / REQUESTS_A_SECOND
        if wait > 0:
            problem = f"A feed may send {REQUESTS_A_SECOND} requests a second. Wait, and put several fills in one."
            raise HTTPException(429, problem, {"Retry-After": str(ceil(wait))})
        self._spend(tenant, 1)

    def _spend(self, tenant: Tenant, requests: int) -> None:
        since = max(self._rested_at.get(tenant.id, 0), time.monotonic())
        self._rested_at[tenant.id] = since + requests / REQUESTS_A_SECOND

    async def _note_refusal(self, tenant: Tenant, source: FeedSource, error: BadFill | TooManyFills) -> None:
        ids, now = error.ids if isinstance(error, BadFill) else (), self._intake.clock.now()
        metrics.FILLS.labels(source, "refused").inc(len(ids) or 1)
        await tenant.write(lambda tx: note_failure(tx, source, str(error), now, ids))
