"""Introduces one bot to Telegram: the token, the command menu, and the webhook or else polling."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from atlas.coach.commands.menu import menu
from atlas.domain.operating.bots import FIRST_BOT, webhook_path
from atlas.messaging.channels.telegram.update_queue import UpdateQueue
from atlas.messaging.channels.telegram.updates import TelegramUpdates
from atlas.messaging.channels.telegram.webhook_watch import (
    LAPSE_SECONDS,
    ForeignWebhook,
    WebhookWatch,
    make_way_for_polling,
)
from atlas.messaging.emergency import EmergencyReplies
from atlas.messaging.intake import Intake
from atlas.runtime.platform import Platform
from atlas.runtime.process.loops import forever, pause_asked_by
from atlas.services.channel_errors import ChannelError, Refused
from atlas.services.telegram.client import BadToken, Conflict, Telegram
from atlas.tenants.db.outages import STORAGE_FAULTS
from atlas.tenants.fleet.deferred_updates import DeferredUpdates
from atlas.tenants.fleet.webhook_state import WebhookState

log = structlog.get_logger()

CHECK_SECONDS = 2.0
RETRY_SECONDS = 5.0
WATCH_SECONDS = 15.0


def build_update_queue(
    telegram: Telegram, platform: Platform, intake: Intake, emergency: EmergencyReplies, bot: int = FIRST_BOT
) -> UpdateQueue:
    updates = TelegramUpdates(telegram, platform.registry, intake, emergency)
    deferred = DeferredUpdates(platform.database, platform.keyring)
    return UpdateQueue(telegram, updates, platform.registry, platform.fleet, deferred, platform.clock, bot)


async def check_token(telegram: Telegram) -> str | None:
    """The bot's name, or None while Telegram is down. Raises BadToken."""
    try:
        async with asyncio.timeout(CHECK_SECONDS):
            return await telegram.username()
    except BadToken:
        raise
    except (ChannelError, TimeoutError):
        log.warning("telegram_unreachable")
        return None


async def check_webhook(telegram: Telegram, platform: Platform, bot: int = FIRST_BOT) -> None:
    """Another installation's webhook stops a start that would poll. If Telegram is down, polling finds out later."""
    if platform.settings.telegram_webhook_secret is None:
        with suppress(ChannelError, TimeoutError):
            async with asyncio.timeout(CHECK_SECONDS):
                await make_way_for_polling(telegram, WebhookState(platform.fleet, bot))


async def listen_to_telegram(
    telegram: Telegram, updates: UpdateQueue, platform: Platform, public_url: str, bot: int = FIRST_BOT
) -> None:
    secret, state = platform.settings.telegram_webhook_secret, WebhookState(platform.fleet, bot)

    async def set_menu() -> None:
        await telegram.set_commands(menu((await asyncio.to_thread(platform.releases.current)).lines))

    if secret is None:
        listening = _poll(telegram, updates, state)
    else:
        url = public_url + webhook_path(bot)
        watch = WebhookWatch(telegram, state, platform.clock, url, secret.get_secret_value())
        listening = _watch(watch, min(WATCH_SECONDS, platform.settings.alfred_seconds))
    # Messages must not wait for the menu.
    async with asyncio.TaskGroup() as both:
        both.create_task(listening)
        both.create_task(_set_up(set_menu))


async def _watch(watch: WebhookWatch, seconds: float) -> None:
    try:
        await forever("webhook", watch.check, seconds)
    finally:
        await watch.release()


async def _poll(telegram: Telegram, updates: UpdateQueue, state: WebhookState) -> None:
    # A fault that an earlier run noted is cleared too.
    has_failed = True

    async def poll_once() -> None:
        nonlocal has_failed
        try:
            try:
                await updates.poll_once()
            except Conflict:
                await make_way_for_polling(telegram, state)
                raise
        except (Conflict, BadToken, ForeignWebhook) as error:
            has_failed = True
            await asyncio.to_thread(state.note_fault, str(error), LAPSE_SECONDS)
            raise
        if has_failed:
            await asyncio.to_thread(state.note_fault, None, 0)
            has_failed = False

    await forever("polling", poll_once)


async def _set_up(call: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            await call()
            break
        except (Refused, BadToken) as error:
            log.error("telegram_setup_refused", cause=str(error))
            break
        except ChannelError as error:
            log.warning("telegram_setup_failed", cause=str(error))
            await asyncio.sleep(max(RETRY_SECONDS, pause_asked_by(error)))
        except STORAGE_FAULTS:
            log.warning("telegram_setup_failed", cause="The database is away.")
            await asyncio.sleep(RETRY_SECONDS)
