"""One installation with two Telegram bots."""

import httpx
import pytest

from atlas.domain.errors import AtlasError
from atlas.ops.actions.retire_bot import retire_bot
from atlas.ops.alfred.bots import check_bots
from tests.fakes.waiting import eventually_async
from tests.journeys.stage import OPERATOR_CHAT, WEBHOOK_SECRET

CRISIS = "I am going to kill myself tonight"
STATEMENT = b"Symbol,Side\n"


@pytest.fixture
def second(telegram):
    with telegram.another_bot("777:second-secret", "second_bot", rate_limits=False) as bot:
        yield bot


async def heard(stage, bot):
    await eventually_async(lambda: not bot.pending)
    await stage.settle()


def findings(stage):
    with stage.platform.fleet.reading() as connection:
        return {each.check: each for each in check_bots(connection, stage.clock.now())}


async def test_a_trader_is_answered_on_the_bot_that_they_write_to_whatever_becomes_of_the_tokens(second, stage, capfd):
    first = stage.telegram
    await stage.start(model=False, ATLAS_TELEGRAM_TOKEN=f"{first.token}, {second.token}")
    await eventually_async(lambda: second.webhook_url == f"{stage.url}/webhooks/telegram/777" and second.commands)
    nadia = await stage.add()
    invitation = stage.platform.seats.invite("Omar", by="test")
    link = await eventually_async(lambda: stage.platform.registry.telegram_link(invitation))
    assert link == f"https://t.me/second_bot?start={invitation.code}"
    second.write(202, f"/start {invitation.code}")
    await heard(stage, second)
    assert second.texts(202)
    assert not first.texts(202)

    # Both bots number their updates and messages alike, and that must not make a crisis look like a repeat.
    hello = first.write(nadia.chat, "Hello")
    await stage.settle()
    before = nadia.received
    second.deliver({**hello, "message": {**hello["message"], "text": CRISIS}})
    await heard(stage, second)
    assert "988" in " ".join(second.texts(nadia.chat))
    assert nadia.received == before
    first.block(nadia.chat)
    await stage.settle()
    assert nadia.status.unreachable_since is None

    second.document(202, "trades.csv", STATEMENT)
    await eventually_async(lambda: second.called("download"))
    await heard(stage, second)
    assert not first.called("getFile")
    await eventually_async(lambda: first.texts(OPERATOR_CHAT))

    # The tokens change places, and one is replaced.
    await stage.stop()
    first.token = "123456:rotated"
    await stage.start("2026-03-02 06:10", model=False, ATLAS_TELEGRAM_TOKEN=f"{second.token},{first.token}")
    await eventually_async(lambda: second.webhook_url == f"{stage.url}/webhooks/telegram/777")
    assert nadia.status.bot == 777

    await stage.stop()
    await stage.start("2026-03-02 06:20", model=False, ATLAS_TELEGRAM_TOKEN=first.token)
    assert set(findings(stage)["bot_missing"].traders) == {nadia.id, invitation.tenant_id}
    async with httpx.AsyncClient(headers={"X-Telegram-Bot-Api-Secret-Token": WEBHOOK_SECRET}) as client:
        assert (await client.post(f"{stage.url}/webhooks/telegram/777", json=hello)).status_code == 503
    assert await nadia.say("/help")
    assert findings(stage)["bot_missing"].traders == (invitation.tenant_id,)
    with pytest.raises(AtlasError, match="still uses"):
        retire_bot(stage.platform.fleet, 123456, stage.clock.now(), by="test", confirmed=True)
    retire_bot(stage.platform.fleet, 777, stage.clock.now(), by="test", confirmed=True)
    assert not findings(stage)
    assert "second-secret" not in "".join(capfd.readouterr())
