"""Chats that fail, in any number and any way, hold up no other. Telegram's real rate limits apply."""

import asyncio
import time
from contextlib import aclosing, asynccontextmanager

import pytest

from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.messages import CoachMessage
from atlas.domain.status import AlertKind, TenantState
from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.messaging.sending import dispatcher
from atlas.messaging.sending.sender import Sender
from atlas.services.telegram.client import Telegram
from atlas.tenants.db.tables.core import messages, outbox
from tests.fakes import telegram as faults
from tests.fakes.waiting import eventually_async

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def post(platform, chat, urgency, *texts):
    now = platform.clock.now()
    tenant = platform.registry.open(
        platform.registry.create("Nadia", now, TenantState.ACTIVE, telegram_chat=chat).tenant_id
    )
    with tenant.writing() as tx:
        return tenant, tx.outbox.post(
            [CoachMessage(text=text) for text in texts], now, now.date(), DeliveryTerms(urgency)
        )


@asynccontextmanager
async def dispatching(platform, telegram, pace):
    async with aclosing(Telegram(telegram.token, telegram.url)) as bot:
        sender = Sender(TelegramChannel(bot), platform.clock)
        draining = dispatcher.Dispatcher(platform.fleet, platform.registry, sender, "one", pace)
        running = asyncio.create_task(draining.run())
        try:
            yield
        finally:
            running.cancel()
            await asyncio.wait([running])


@pytest.mark.parametrize("fault", ["key", faults.error(500), faults.throttle(0.01)], ids=["key", "500", "429"])
@pytest.mark.slow
async def test_chats_that_keep_failing_leave_room_for_the_least_urgent_message(platform, telegram, monkeypatch, fault):
    for module in ("dispatcher", "sender"):
        monkeypatch.setattr(f"atlas.messaging.sending.{module}.backoff_seconds", lambda _: 0)
    for chat in range(1, 13):
        tenant, _ = post(platform, chat, Urgency.CRISIS, "Helplines")
        if fault == "key":
            platform.keyring.destroy(tenant.id)
        else:
            telegram.fail(fault, chat_id=chat, times=1000)
    post(platform, 99, Urgency.UNPROMPTED, "Good morning.")
    async with dispatching(platform, telegram, dispatcher.Pace(a_second=20, chat_gap_seconds=0)):
        await eventually_async(lambda: telegram.texts(99))
    with platform.fleet.reading() as connection:
        assert len(connection.execute(outbox.select().where(outbox.c.delivery == Delivery.QUEUED)).all()) == 12


async def test_sends_that_hang_in_every_slot_do_not_delay_a_crisis_reply(platform, telegram, monkeypatch):
    monkeypatch.setattr(dispatcher, "MOST_AT_ONCE", 4)
    hanging = telegram.fail(faults.accept_then_hang(), times=4)
    for chat in range(1, 7):
        post(platform, chat, Urgency.REPLY, "Go on.")
    async with dispatching(platform, telegram, dispatcher.Pace()):
        await eventually_async(lambda: len(telegram.called("sendMessage")) == 4)
        post(platform, 99, Urgency.CRISIS, "Helplines")
        await eventually_async(lambda: telegram.texts(99))
        assert len(telegram.called("sendMessage")) == 5
        hanging.release()


async def test_a_message_that_does_not_open_is_given_up_and_those_behind_it_go(platform, telegram, monkeypatch):
    monkeypatch.setattr(dispatcher, "backoff_seconds", lambda _: 0)
    tenant, (damaged, _) = post(platform, 1, Urgency.REPLY, "First.", "Second.")
    with tenant.writing() as tx:
        tx.scope.update(messages, messages.c.id == damaged, sealed=b"rot")
    async with dispatching(platform, telegram, dispatcher.Pace(chat_gap_seconds=0)):
        assert await eventually_async(lambda: telegram.texts(1)) == ["Second."]
    assert [(alert.kind, alert.tenant_id) for alert in platform.fleet.open_alerts()] == [
        (AlertKind.GIVEN_UP, tenant.id)
    ]


def test_one_mishap_is_retried_ahead_of_chats_that_keep_failing(platform):
    for chat, urgency, failures in [(1, Urgency.CRISIS, 9), (2, Urgency.REPLY, 1), (3, Urgency.CRISIS, 1)]:
        tenant, _ = post(platform, chat, urgency, "Hello")
        with tenant.writing() as tx:
            tx.scope.update(outbox, failures=failures, not_before=time.time() - 1)
    post(platform, 4, Urgency.CRISIS, "Helplines")
    assert [(head.urgency, head.failures) for head in platform.fleet.outgoing(9)] == [
        (Urgency.CRISIS, 0),
        (Urgency.CRISIS, 1),
        (Urgency.REPLY, 1),
        (Urgency.CRISIS, 9),
    ]
