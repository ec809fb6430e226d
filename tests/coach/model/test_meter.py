import time
from dataclasses import replace

import pytest

from atlas.coach.model.meter import Meter, OverBudget
from atlas.coach.turn.speaker import Attempt
from atlas.domain.business.money import Allowance, Usage
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.policy.budget import CAPS, PRICES
from atlas.runtime.wiring.coach import build_coach, build_model
from atlas.services.model.messages import Cache, Request, Stop, Text, UserTurn
from atlas.settings import Settings
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.records.conversation import InboxStatus
from tests.fakes.anthropic import plain, say, thinking
from tests.fakes.traders import user_md

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

HELLO = Request((Text("You coach traders."),), (), (UserTurn((Text("Hello"),)),), 1_500)


@pytest.fixture
async def coach(platform, anthropic):
    model = build_model(Settings(anthropic_api_key=anthropic.key, anthropic_base_url=anthropic.url))
    yield build_coach(platform, model)
    await model.claude.aclose()


def seat(platform):
    invitation = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, user_md=user_md())
    return platform.registry.open(invitation.tenant_id)


def meter_of(platform, coach, tenant):
    return Meter(coach.speaker.model, tenant, platform.clock, (Allowance.DAILY,), kept_reserve=True)


async def reply_to(platform, coach, tenant, text):
    now = platform.clock.now()
    with tenant.writing() as tx:
        tx.conversation.add(
            TraderMessage(text=text), now, advance_to_today(tx, now).day, InboxStatus.UNREAD, channel=ChannelName.WEB
        )
    await coach.answer(tenant, Attempt())
    with tenant.reading() as tx:
        return tx.conversation.latest(1)[0].body


async def test_a_turn_that_thinks_hard_still_gets_the_models_reply(platform, coach, anthropic):
    anthropic.script.append(thinking(5_000, say("What did the stop mean to you?")))
    reply = await reply_to(platform, coach, seat(platform), "I can't work out why I did it")
    assert (reply.voice, reply.text.splitlines()[0]) == ("model", "What did the stop mean to you?")


async def test_thinking_gets_less_room_near_the_days_cap(platform, coach, anthropic):
    tenant, now, cap = seat(platform), platform.clock.now(), CAPS[Allowance.DAILY]
    with tenant.writing() as tx:
        tx.ledger.reserve(Allowance.DAILY, cap - 40_000, now, kept_reserve=True)
    anthropic.script.append(thinking(50_000, plain("Never reached.")))

    answer = await meter_of(platform, coach, tenant).ask(HELLO, time.monotonic() + 30)

    assert answer.stop is Stop.MAX_TOKENS
    assert 2_000 < anthropic.requests[0].body["max_tokens"] < 3_000
    with tenant.reading() as tx:
        assert cap - 20_000 < tx.ledger.spent(Allowance.DAILY, now.date()) <= cap


async def test_an_hours_caching_is_reserved_at_its_own_price(platform, coach, anthropic):
    tenant = seat(platform)
    with tenant.writing() as tx:
        tx.ledger.reserve(Allowance.DAILY, CAPS[Allowance.DAILY] - 50_000, platform.clock.now(), kept_reserve=True)

    async def ask(cache):
        request = replace(HELLO, system=(*HELLO.system, Text("x" * 10_000, cache)))
        await meter_of(platform, coach, tenant).ask(request, time.monotonic() + 30)

    with pytest.raises(OverBudget):
        await ask(Cache.ONE_HOUR)
    await ask(Cache.FIVE_MINUTES)
    assert len(anthropic.requests) == 1


async def test_each_trader_has_one_id_at_anthropic_which_is_not_atlass(platform, coach, anthropic):
    first, second = seat(platform), seat(platform)
    for tenant in (first, first, second):
        await reply_to(platform, coach, tenant, "Morning")
    one, same, other = (asked.body["metadata"]["user_id"] for asked in anthropic.requests)
    assert one == same != other
    assert first.id[1:] not in one


def test_a_cache_read_is_charged_at_the_models_own_price(database_url):
    read = Usage(cache_read=1_000_000)
    assert [prices.cost(read) for prices in PRICES.values()] == [200_000, 100_000, 200_000, 300_000]
