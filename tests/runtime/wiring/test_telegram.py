"""Setting the bot up, and polling, go on through faults that concern something else."""

import asyncio
import time
from contextlib import aclosing, asynccontextmanager, suppress
from dataclasses import replace
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from prometheus_client import REGISTRY
from pydantic import SecretStr
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as NoFreeConnection

from atlas.domain.status import TenantState
from atlas.messaging.channels.telegram.webhook_watch import ForeignWebhook
from atlas.messaging.emergency import EmergencyReplies
from atlas.runtime.wiring.telegram import build_update_queue, check_webhook, listen_to_telegram
from atlas.services.telegram.client import Telegram
from atlas.shared.helplines import load_helplines
from atlas.tenants.fleet.webhook_state import WebhookState
from tests.fakes.telegram import error, throttle
from tests.fakes.waiting import eventually_async

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
OURS = "https://atlas.test/webhooks/telegram"


async def test_neither_a_throttled_menu_nor_one_failing_chat_holds_up_other_chats(platform, telegram):
    heard = []

    async def receive(_tenant, arrival):
        if arrival.content.text == "fails":
            raise OSError
        heard.append(arrival.content.text)

    for chat in (1, 2):
        platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, telegram_chat=chat)
    telegram.fail(throttle(600), method="setMyCommands", times=100)
    for chat, text in [(1, "fails"), (1, "comes next"), (2, "gets through")]:
        telegram.write(chat, text)

    async with aclosing(Telegram(telegram.token, telegram.url)) as bot:
        emergency = EmergencyReplies(platform.releases, load_helplines(), platform.clock, bot, None)
        updates = build_update_queue(bot, platform, SimpleNamespace(receive=receive), emergency)
        task = asyncio.create_task(listen_to_telegram(bot, updates, platform, ""))
        await eventually_async(lambda: not telegram.pending)
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
    assert sorted(heard) == ["comes next", "gets through"]


@asynccontextmanager
async def listening(platform, telegram, secret="secret", **parts):
    settings = platform.settings.model_copy(
        update={"telegram_webhook_secret": secret and SecretStr(secret), "alfred_seconds": 0.02}
    )
    platform = replace(platform, settings=settings, **parts)
    async with aclosing(Telegram(telegram.token, telegram.url)) as bot:
        await check_webhook(bot, platform)
        updates = build_update_queue(bot, platform, None, None)
        task = asyncio.create_task(listen_to_telegram(bot, updates, platform, "https://atlas.test"))
        try:
            yield WebhookState(platform.fleet)
        finally:
            task.cancel()
            await asyncio.wait([task])


async def test_a_database_that_goes_away_just_after_start_up_only_delays_the_menu(platform, telegram, monkeypatch):
    away = OperationalError("SELECT", None, OSError("the server closed the connection"))
    releases = SimpleNamespace(current=Mock(side_effect=[away, NoFreeConnection(), platform.releases.current()]))
    monkeypatch.setattr("atlas.runtime.wiring.telegram.RETRY_SECONDS", 0)
    async with listening(platform, telegram, releases=releases):
        await eventually_async(lambda: telegram.webhook_url == OURS and "help" in dict(telegram.commands))


@pytest.mark.slow
async def test_a_name_that_does_not_resolve_yet_is_reported_and_tried_again(platform, telegram):
    telegram.fail(error(400, "Bad Request: bad webhook: Failed to resolve host"), method="setWebhook", times=9)
    async with listening(platform, telegram) as state:
        assert "failed to resolve host" in await eventually_async(state.fault)
        telegram.recover()
        await eventually_async(lambda: telegram.webhook_url == OURS and state.fault() is None)


@pytest.mark.parametrize("url", [None, "https://staging.test/webhooks/telegram"])
async def test_a_webhook_that_was_deleted_or_taken_is_put_back_with_an_alert(platform, telegram, url):
    async with listening(platform, telegram):
        await eventually_async(lambda: telegram.webhook_url)
        telegram.webhook_secret, telegram.webhook_url = None, url
        (alert,) = await eventually_async(platform.fleet.open_alerts)
    assert (alert.kind, telegram.webhook_url, telegram.webhook_secret) == ("webhook_repaired", OURS, "secret")


async def test_a_failing_webhook_is_a_fault_until_its_backlog_has_gone(platform, telegram):
    async with listening(platform, telegram) as state:
        await eventually_async(lambda: telegram.webhook_url)
        telegram.write(1, "Hello")
        telegram.webhook_secret = "another"
        telegram.webhook_error = {"last_error_date": int(time.time()) + 60, "last_error_message": "SSL error"}
        assert "SSL error" in await eventually_async(state.fault)
        assert telegram.webhook_secret == "secret"
        assert webhook_gauges() == [1, 1]
        telegram.pending.clear()
        await eventually_async(lambda: state.fault() is None)
        assert webhook_gauges() == [0, 0]


def webhook_gauges():
    names = ("atlas_webhook_backlog_updates", "atlas_webhook_failing")
    return [REGISTRY.get_sample_value(name, {"webhook": "/webhooks/telegram"}) for name in names]


async def test_polling_deletes_only_a_webhook_that_this_installation_has_left(platform, telegram, monkeypatch):
    async def refused():
        with pytest.raises(ForeignWebhook, match=r"atlas\.test"):
            async with listening(platform, telegram, secret=None):
                pass
        assert telegram.webhook_url == OURS

    monkeypatch.setattr("atlas.runtime.wiring.telegram.CHECK_SECONDS", 30)
    monkeypatch.setattr("atlas.messaging.channels.telegram.update_queue.POLL_SECONDS", 0)
    telegram.webhook_url = OURS
    await refused()
    async with listening(platform, telegram):
        await eventually_async(lambda: telegram.called("getWebhookInfo")[1:])
        await refused()
    async with listening(platform, telegram, secret=None) as state:
        assert telegram.webhook_url is None
        telegram.webhook_url = "https://production.test/webhooks/telegram"
        assert "production.test" in await eventually_async(state.fault)
    assert len(telegram.called("deleteWebhook")) == 1
