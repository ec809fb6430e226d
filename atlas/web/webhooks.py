"""Telegram's webhook and Stripe's: verify, store, answer 200."""

import asyncio
import hmac
from collections.abc import Mapping

from fastapi import APIRouter, HTTPException, Request

from atlas import tracing
from atlas.billing.stripe.events import StripeWatch
from atlas.domain.operating.bots import FIRST_BOT, webhook_path
from atlas.messaging.channels.telegram.update_queue import UpdateQueue
from atlas.services.stripe.client import BadSignature, verify_event
from atlas.services.telegram.updates import MalformedUpdate, read_update
from atlas.web.bodies import read_body


def telegram_webhook(queues: Mapping[int, UpdateQueue], secret: str | None) -> APIRouter:
    router = APIRouter()
    by_name = {None if bot == FIRST_BOT else str(bot): queue for bot, queue in queues.items()}

    async def receive(request: Request) -> dict[str, bool]:
        given = request.headers.get("x-telegram-bot-api-secret-token", "")
        if not queues or secret is None or not hmac.compare_digest(given.encode(), secret.encode()):
            raise HTTPException(403, "The webhook's secret is missing or wrong.")
        if (updates := by_name.get(request.path_params.get("bot"))) is None:
            # Telegram keeps the update, and a process that has the token may take it.
            raise HTTPException(503, "ATLAS_TELEGRAM_TOKEN has no token for that bot.")
        try:
            update = read_update(await read_body(request))
        except MalformedUpdate as error:
            raise HTTPException(400, str(error)) from None
        with tracing.span("webhook"):
            await updates.accept(update)
        return {"ok": True}

    for path in (webhook_path(FIRST_BOT), f"{webhook_path(FIRST_BOT)}/{{bot}}"):
        router.add_api_route(path, receive, methods=["POST"])
    return router


def stripe_webhook(watch: StripeWatch, secret: str | None) -> APIRouter:
    """What an event means is fetched from Stripe later."""
    router = APIRouter()

    @router.post("/webhooks/stripe")
    async def receive(request: Request) -> dict[str, bool]:
        if secret is None:
            raise HTTPException(400, "No signature can be checked: ATLAS_STRIPE_WEBHOOK_SECRET is not set.")
        body, signature = await read_body(request), request.headers.get("stripe-signature")
        try:
            event = await asyncio.to_thread(verify_event, body, signature, secret)
        except BadSignature as error:
            raise HTTPException(400, str(error)) from None
        await asyncio.to_thread(watch.note, event)
        return {"ok": True}

    return router
