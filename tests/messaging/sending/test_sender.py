"""What becomes of one message, for each thing that Telegram may answer."""

import time
from contextlib import aclosing

import pytest
import sqlalchemy as sa

from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.messages import Attachment, Button, CoachMessage
from atlas.domain.status import TenantState
from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.messaging.sending.sender import Sender
from atlas.services.telegram.client import Telegram
from atlas.tenants.db.tables.core import outbox
from tests.fakes import telegram as faults

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
CHAT = 7


class Chat:
    def __init__(self, platform, bot):
        self.now, self.sender = platform.clock.now(), Sender(TelegramChannel(bot), platform.clock)
        invitation = platform.registry.create("Nadia", self.now, TenantState.ACTIVE, telegram_chat=CHAT)
        self.tenant = platform.registry.open(invitation.tenant_id)

    def post(self, urgency=Urgency.REPLY, text="Hello", **fields):
        with self.tenant.writing() as tx:
            return tx.outbox.post(
                [CoachMessage(text=text, **fields)], self.now, self.now.date(), DeliveryTerms(urgency)
            )[0]

    def delivery(self, message_id):
        with self.tenant.reading() as tx:
            return tx.outbox.get(message_id).delivery

    async def carry(self, message_id, times=1):
        for _ in range(times):
            await self.sender.carry(self.tenant, message_id)
        return self.delivery(message_id)


@pytest.fixture
async def chat(platform, telegram):
    telegram.rate_limits = False
    async with aclosing(Telegram(telegram.token, telegram.url)) as bot:
        yield Chat(platform, bot)


async def test_a_message_takes_two_transactions_and_is_sent_once(chat, platform, telegram):
    message_id, ran = chat.post(), []
    sa.event.listen(platform.database.engine, "before_cursor_execute", lambda *call: ran.append(call[2]))
    await chat.sender.carry(chat.tenant, message_id)
    assert sum(statement.startswith("BEGIN") for statement in ran) == 2
    assert await chat.carry(message_id) is Delivery.SENT
    assert telegram.texts(CHAT) == ["Hello"]


async def test_a_file_goes_first_and_buttons_go_with_the_last_part(chat, telegram):
    file, buttons = Attachment(name="record.zip", content=b"zip"), (Button(label="Yes", choice="yes"),)
    message_id = chat.post(text="word " * 1000, attachment=file, buttons=buttons)
    assert await chat.carry(message_id) is Delivery.QUEUED
    assert (len(telegram.called("sendDocument")), telegram.called("sendMessage")) == (1, [])
    assert await chat.carry(message_id, times=2) is Delivery.SENT
    assert ["reply_markup" in call for call in telegram.called("sendMessage")] == [False, True]


@pytest.mark.parametrize(
    ("urgency", "unknown", "sends", "outcome", "alerts"),
    [
        (Urgency.UNPROMPTED, 7, 1, Delivery.UNCONFIRMED, []),
        (Urgency.REPLY, 5, 6, Delivery.SENT, []),
        (Urgency.REPLY, 7, 6, Delivery.UNCONFIRMED, ["given_up"]),
        (Urgency.CRISIS, 7, 8, Delivery.SENT, []),
    ],
)
async def test_urgency_decides_how_often_an_unknown_outcome_is_repeated(
    chat, platform, telegram, urgency, unknown, sends, outcome, alerts
):
    telegram.fail(faults.error(504), chat_id=CHAT, times=unknown)
    assert await chat.carry(chat.post(urgency), times=9) is outcome
    assert len(telegram.called("sendMessage")) == sends
    assert [alert.kind for alert in platform.fleet.open_alerts()] == alerts


async def test_the_repeats_of_a_reply_are_spread_over_two_minutes(chat, platform, telegram):
    telegram.fail(faults.error(504), chat_id=CHAT, times=5)
    message_id = chat.post()
    for seconds in (1, 3, 9, 27, 81):
        before = time.time()
        await chat.carry(message_id)
        with platform.fleet.reading() as connection:
            assert before <= connection.scalar(sa.select(outbox.c.not_before)) - seconds <= time.time()


@pytest.mark.parametrize("urgency", [Urgency.REPLY, Urgency.UNPROMPTED])
async def test_a_confirmed_send_that_storage_could_not_record_is_recorded_later(chat, platform, telegram, urgency):
    def refuse_once_sent(*_):
        if telegram.texts(CHAT):
            raise sa.exc.OperationalError("BEGIN", None, OSError("database or disk is full"))

    message_id = chat.post(urgency)
    sa.event.listen(platform.database.engine, "before_cursor_execute", refuse_once_sent)
    with pytest.raises(sa.exc.OperationalError):
        await chat.sender.carry(chat.tenant, message_id)
    sa.event.remove(platform.database.engine, "before_cursor_execute", refuse_once_sent)
    assert await chat.carry(message_id, times=2) is Delivery.SENT
    assert telegram.texts(CHAT) == ["Hello"]


async def test_a_block_fails_all_that_waits_and_makes_the_trader_unreachable(chat, platform, telegram):
    first, second = chat.post(), chat.post()
    telegram.block(CHAT, announce=False)
    assert (await chat.carry(first), chat.delivery(second)) == (Delivery.FAILED, Delivery.FAILED)
    assert platform.fleet.status(chat.tenant.id).unreachable_since == chat.now


async def test_typing_is_not_shown_in_a_chat_that_a_relink_has_ended(chat, platform, telegram):
    platform.fleet.notifier.hears_other_processes = True
    await chat.sender.show_typing(chat.tenant)
    platform.seats.relink(chat.tenant.id, by="test")
    await chat.sender.show_typing(chat.tenant)
    assert len(telegram.called("sendChatAction")) == 1
