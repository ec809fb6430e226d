"""The operator is told what really became of the helplines, and a wipe does not take the alert with it."""

from contextlib import aclosing
from datetime import timedelta

import pytest

from atlas.activities.schedule import read_schedule
from atlas.coach.safety.response import begin_hold
from atlas.domain.delivery import CrisisReply, DeliveryTerms, Urgency
from atlas.domain.messages import ChannelName, CoachMessage
from atlas.domain.status import AlertKind, TenantState
from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.messaging.sending.sender import Sender
from atlas.ops import pager
from atlas.ops.alfred.findings import HealthCheck
from atlas.ops.alfred.traders import check_traders
from atlas.ops.alfred.workflows import flag, take_roll
from atlas.services.telegram.client import Telegram
from atlas.tenants.fleet import audit_log
from atlas.tenants.fleet.crisis_alerts import note_shown
from tests.fakes import telegram as faults
from tests.fakes.traders import user_md

ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
OPERATOR = 999


class Ward:
    def __init__(self, platform, telegram, bot):
        self.platform, self.telegram = platform, telegram
        self.sender = Sender(TelegramChannel(bot), platform.clock)
        self.pager = pager.Pager(platform.fleet, platform.clock, TelegramChannel(bot), OPERATOR)

    def in_crisis(self, chat, channel=ChannelName.TELEGRAM, state=TenantState.ACTIVE):
        now, registry = self.platform.clock.now(), self.platform.registry
        tenant = registry.open(registry.create("N", now, state, user_md=user_md(), telegram_chat=chat).tenant_id)
        with tenant.writing() as tx:
            begin_hold(tx, now)
            [reply] = tx.outbox.post(
                [CoachMessage(text="Helplines")], now, now.date(), DeliveryTerms(Urgency.CRISIS), channel
            )
        return tenant, reply

    def later(self, **span):
        self.platform.clock.set(self.platform.clock.now() + timedelta(**span))

    async def pages(self):
        before = len(self.telegram.texts(OPERATOR))
        for _ in range(3):
            await self.pager.page()
        return self.telegram.texts(OPERATOR)[before:]

    def stuck(self):
        with self.platform.fleet.reading() as connection:
            seen = check_traders(connection, self.platform.clock.now())
        return [trader for each in seen if each.check is HealthCheck.CRISIS_REPLY_STUCK for trader in each.traders]


@pytest.fixture
async def ward(platform, telegram, monkeypatch):
    telegram.rate_limits = False
    monkeypatch.setattr(pager, "DELIVERY_SECONDS", 0)
    async with aclosing(Telegram(telegram.token, telegram.url)) as bot:
        yield Ward(platform, telegram, bot)


@ON_SQLITE
@pytest.mark.parametrize("status", [400, 403])
async def test_refused_helplines_are_paged_first_and_more_often_and_stay_in_the_web_chat(ward, telegram, status):
    reached, refused = ward.in_crisis(1), ward.in_crisis(2)
    telegram.fail(faults.error(status), chat_id=2)
    for tenant, reply in (reached, refused):
        await ward.sender.carry(tenant, reply)
    first, second = await ward.pages()
    assert first.startswith("URGENT")
    assert ("NOT delivered" in first, refused[0].id in first, "were delivered" in second) == (True, True, True)
    assert ward.stuck() == [refused[0].id]
    ward.later(minutes=5)
    assert await ward.pages() == [first]
    with refused[0].reading() as tx:
        assert [message.body.text for message in tx.conversation.latest(9)] == ["Helplines"]


async def test_the_operator_hears_again_when_helplines_that_were_being_tried_arrive(ward, telegram):
    tenant, reply = ward.in_crisis(1)
    telegram.fail(faults.error(502), chat_id=1)
    await ward.sender.carry(tenant, reply)
    assert ["still being tried" in page for page in await ward.pages()] == [True]
    await ward.sender.carry(tenant, reply)
    assert ["were delivered" in page for page in await ward.pages()] == [True]


@ON_SQLITE
async def test_a_refusal_after_the_acknowledgement_opens_the_alert_again(ward, telegram):
    tenant, reply = ward.in_crisis(1)
    (alert,) = ward.platform.fleet.open_alerts()
    ward.platform.interventions.acknowledge(alert.id, by="cli:maria")
    telegram.block(1)
    await ward.sender.carry(tenant, reply)
    assert [(each.id, each.reply) for each in ward.platform.fleet.open_alerts()] == [(alert.id, CrisisReply.REFUSED)]


@ON_SQLITE
async def test_helplines_in_the_web_chat_are_delivered_only_once_a_page_has_fetched_them(ward):
    tenant, reply = ward.in_crisis(1, ChannelName.WEB)
    assert ward.stuck() == []
    ward.later(minutes=2)
    assert (ward.stuck(), ["wait in the web chat" in page for page in await ward.pages()]) == ([tenant.id], [True])
    with tenant.writing() as tx:
        note_shown(tx.scope, [reply], ward.platform.clock.now())
    assert (ward.stuck(), ["were delivered" in page for page in await ward.pages()]) == ([], [True])


@ON_SQLITE
async def test_an_alert_that_cannot_be_sent_holds_up_no_other(ward, telegram):
    ward.in_crisis(1)
    ward.platform.fleet.raise_alert(AlertKind.MODEL_REJECTED, ward.platform.clock.now())
    telegram.fail(faults.error(400), chat_id=OPERATOR)
    assert "refusing calls" in (await ward.pages())[0]


@pytest.mark.parametrize("by", ["cli:maria", audit_log.TRADER, audit_log.BILLING])
@ON_SQLITE
async def test_a_wipe_leaves_an_open_crisis_alert_open_and_says_so(ward, by):
    (tenant, _), fleet = ward.in_crisis(1), ward.platform.fleet
    fleet.raise_alert(AlertKind.MINOR, ward.platform.clock.now(), tenant.id)
    await ward.pages()
    assert "nobody has acknowledged" in pager.wipe_warning(fleet, tenant.id)
    ward.platform.wiper.wipe(tenant.id, ward.platform.clock.now(), by)
    (alert,), (page,) = fleet.open_alerts(), await ward.pages()
    assert ("NOT delivered" in page, "since been erased" in page) == (True, True)
    trace = [each.deed for each in audit_log.latest(fleet, 9, tenant.id) if each.deed.action == "crisis_alert_kept"]
    assert [(deed.actor, deed.detail) for deed in trace] == [(by, f"{alert.id}, helplines refused")]
    assert ward.platform.interventions.acknowledge(alert.id, by="cli:maria")
    assert (pager.wipe_warning(fleet, tenant.id), ward.stuck()) == (None, [])


async def test_alfred_and_the_pager_watch_a_trader_who_is_archived_on_hold(ward):
    (tenant, _), platform = ward.in_crisis(1), ward.platform
    platform.seats.end(tenant.id, by="cli:maria")
    with tenant.writing() as tx:
        read_schedule(tx, platform.clock.now())
    assert "due to be erased on 2026-04-01" in (await ward.pages())[0]
    roll = take_roll(platform.fleet, platform.clock.now())
    assert (roll.running, roll.overdue) == ({tenant.id}, set())
    ward.later(days=2)
    assert take_roll(platform.fleet, platform.clock.now()).overdue == {tenant.id}
    assert flag(platform.fleet, [tenant.id]) == 1
    platform.interventions.release_hold(tenant.id, by="cli:maria")
    assert take_roll(platform.fleet, platform.clock.now()).running == set()
