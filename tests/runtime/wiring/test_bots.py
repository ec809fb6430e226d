"""Several bots: who is given which, and which process sends for it."""

import asyncio
from contextlib import aclosing, asynccontextmanager
from dataclasses import replace

import pytest
from pydantic import SecretStr

from atlas.domain.delivery import DeliveryTerms
from atlas.domain.errors import AtlasError
from atlas.domain.messages import CoachMessage
from atlas.domain.operating.roles import ProcessRole
from atlas.domain.status import TenantState
from atlas.messaging.sending.bot_shares import BotShares, divide
from atlas.messaging.sending.dispatcher import Pace
from atlas.ops.alfred.bots import check_bots
from atlas.runtime.wiring.bots import Bots
from atlas.services.telegram.client import BadToken
from atlas.settings import Settings
from atlas.tenants.db.tables.core import leases
from atlas.tenants.fleet.bot_list import bot_loads, enrol, keys_by_id
from atlas.tenants.fleet.handle import take_lease
from atlas.tenants.fleet.webhook_state import WebhookState
from tests.fakes.waiting import eventually_async

ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def enrolled(platform, *ids):
    with platform.fleet.writing() as connection:
        enrol(connection, ids)
        return keys_by_id(connection)


def trader(platform, chat, bot):
    now = platform.clock.now()
    invitation = platform.registry.create("N", now, TenantState.ACTIVE)
    return platform.registry.redeem(invitation.code, chat, now, bot)


def post(platform, tenant, text):
    with tenant.writing() as tx:
        now = platform.clock.now()
        tx.outbox.post([CoachMessage(text=text)], now, now.date(), DeliveryTerms())


def bots_of(platform, telegram, tokens):
    given = {"telegram_token": SecretStr(tokens), "telegram_api_url": telegram.url}
    settings = platform.settings.model_copy(update=given)
    return aclosing(Bots(replace(platform, settings=settings), [ProcessRole.CONTROL]))


@asynccontextmanager
async def control(platform, telegram, tokens, holder):
    async with bots_of(platform, telegram, tokens) as bots:
        sending = asyncio.create_task(bots.send(holder, Pace(30, 0)))
        try:
            yield
        finally:
            sending.cancel()
            await asyncio.wait([sending])


def test_a_bot_keeps_its_key_in_any_order_and_an_only_bot_can_be_swapped(platform):
    assert enrolled(platform, 5) == {5: 0}
    assert enrolled(platform, 9) == {9: 0}
    assert enrolled(platform, 3, 9) == {9: 0, 3: 3}
    assert enrolled(platform, 7) == {9: 0, 3: 3, 7: 7}


def test_invitations_and_relinks_go_to_the_emptiest_bot_that_works(platform):
    def invited():
        return platform.fleet.status(platform.seats.invite("N", by="test").tenant_id).bot

    enrolled(platform, 1, 2, 3)
    crowded = [trader(platform, chat, 0) for chat in (1, 2, 3)]
    assert [invited() for _ in range(3)] == [2, 3, 2]
    platform.seats.relink(crowded[0].id, by="test")
    assert platform.fleet.status(crowded[0].id).bot == 3
    WebhookState(platform.fleet, 0).note_fault("Telegram does not know this bot.", 60)
    enrolled(platform, 1, 3)
    assert [invited() for _ in range(2)] == [3, 3]
    with platform.fleet.reading() as connection:
        loads = bot_loads(connection, platform.clock.now())
    assert [(each.id, each.traders, each.invited, each.has_token) for each in loads] == [
        (1, 2, 0, True),
        (2, 0, 2, False),
        (3, 0, 4, True),
    ]


@ON_SQLITE
def test_alfred_warns_only_when_every_bot_is_nearly_full(platform, monkeypatch):
    def found():
        with platform.fleet.reading() as connection:
            return [each.check for each in check_bots(connection, platform.clock.now())]

    monkeypatch.setattr("atlas.tenants.fleet.bot_list.TRADERS_A_BOT", 1)
    enrolled(platform, 1, 2)
    trader(platform, 1, 0)
    assert found() == []
    trader(platform, 2, 2)
    assert found() == ["bots_filling"]


def test_bots_are_divided_evenly_among_the_processes_that_have_their_tokens():
    assert divide({"a": [0, 5, 6, 7], "b": [0, 5, 6, 7]}) == {0: "a", 5: "b", 6: "a", 7: "b"}
    assert divide({"a": [0, 5], "b": [0]}) == {5: "a", 0: "b"}


async def test_two_processes_share_the_bots_and_one_takes_over_from_the_other(platform, telegram, monkeypatch):
    def senders():
        with platform.fleet.reading() as connection:
            rows = connection.execute(leases.select().where(leases.c.name.startswith("dispatcher"))).all()
        return {row.name: row.holder for row in rows}

    async def sent_by(wanted):
        async def go_on():
            for tenant in traders:
                post(platform, tenant, str(next(numbers)))
            await eventually_async(lambda: not (platform.fleet.outgoing(1) or platform.fleet.outgoing(1, 777)))

        async with asyncio.timeout(30):
            await go_on()
            while senders() != dict(zip(("dispatcher", "dispatcher/bot777"), wanted, strict=True)):
                await go_on()

    monkeypatch.setattr("atlas.messaging.sending.bot_shares.ROLL_CALL_SECONDS", 0.05)
    monkeypatch.setattr("atlas.messaging.sending.dispatcher.RENEW_SECONDS", 0.2)
    monkeypatch.setattr("atlas.runtime.wiring.bots.HANDOVER_SECONDS", 0)
    telegram.rate_limits, numbers = False, iter(range(10_000))
    with telegram.another_bot("777:x", "second_bot", rate_limits=False) as second:
        tokens, traders = f"{telegram.token},{second.token}", [trader(platform, 1, 0), trader(platform, 2, 777)]
        async with control(platform, telegram, tokens, "a"):
            await sent_by("aa")
            async with control(platform, telegram, tokens, "b"):
                await sent_by("ab")
            await sent_by("aa")
        total = next(numbers)
        assert telegram.texts(1) == list(map(str, range(0, total, 2)))
        assert second.texts(2) == list(map(str, range(1, total, 2)))
        assert not telegram.texts(2) + second.texts(1)


async def test_a_process_that_was_killed_loses_its_share(platform, monkeypatch):
    monkeypatch.setattr("atlas.messaging.sending.bot_shares.ROLL_CALL_SECONDS", 0.02)
    with platform.fleet.writing() as connection:
        take_lease(connection, "sender:a", "0 7", 0.3)
    shares = BotShares(platform.fleet, "b", [0, 7])
    running = asyncio.create_task(shares.run())
    async with asyncio.timeout(30):
        await shares.until(0, is_mine=True)
    running.cancel()
    await asyncio.wait([running])
    with platform.fleet.reading() as connection:
        assert connection.execute(leases.select()).all() == []


@ON_SQLITE
async def test_one_refused_token_of_several_does_not_stop_a_start(platform, telegram):
    async with bots_of(platform, telegram, f"5:revoked,{telegram.token}") as bots:
        await bots.check()
    async with bots_of(platform, telegram, "5:revoked,6:revoked") as bots:
        with pytest.raises(BadToken):
            await bots.check()


@pytest.mark.parametrize(("tokens", "complaint"), [("1:hush,hush", "token 2"), ("1:hush, 1:hush2", "bot 1 twice")])
def test_a_bad_list_of_tokens_is_refused_without_quoting_it(monkeypatch, tokens, complaint):
    monkeypatch.setenv("ATLAS_TELEGRAM_TOKEN", tokens)
    with pytest.raises(AtlasError, match=complaint) as refusal:
        Settings.from_environment()
    assert "hush" not in str(refusal.value)
