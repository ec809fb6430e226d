"""An update that fails is set aside, one that is slow is left behind, and an outage loses none."""

import asyncio
from contextlib import aclosing

import pytest
import sqlalchemy as sa

from atlas.domain.messages import TraderMessage
from atlas.domain.status import AlertKind, TenantState
from atlas.messaging.channels.telegram import update_queue
from atlas.messaging.emergency import EmergencyReplies
from atlas.messaging.intake import Intake
from atlas.runtime.wiring.billing import Billing
from atlas.runtime.wiring.telegram import build_update_queue
from atlas.services.telegram.client import Telegram
from atlas.shared.helplines import load_helplines
from atlas.tenants.db.database import Database
from atlas.tenants.db.dump import dump_rows
from atlas.tenants.db.tables.deferred_updates import deferred_updates
from tests.fakes import telegram as faults
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually_async

pytestmark = pytest.mark.slow

ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
CRISIS = "I am going to kill myself tonight"


class Line:
    """Real intake behind the queue. `spoil` is awaited with each text first, and may raise or wait."""

    def __init__(self, platform, bot):
        self.platform = platform
        commands = Billing(platform, self, "", None).commands
        self.intake = Intake(platform.releases, load_helplines(None), self, platform.clock, commands)
        emergency = EmergencyReplies(platform.releases, load_helplines(), platform.clock, bot, None)
        self.updates = build_update_queue(bot, platform, self, emergency)

    def __getattr__(self, name):
        return getattr(self.intake, name)

    async def wake(self, *_):
        return True

    async def spoil(self, text):
        if text.startswith("poison"):
            raise OSError

    async def receive(self, tenant, arrival):
        await self.spoil(arrival.content.text)
        return await self.intake.receive(tenant, arrival)

    def trader(self, chat):
        now, registry = self.platform.clock.now(), self.platform.registry
        return registry.open(
            registry.create("N", now, TenantState.ACTIVE, user_md=user_md(), telegram_chat=chat).tenant_id
        )

    def set_aside(self):
        with self.platform.fleet.reading() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(deferred_updates))


async def sound(_text):
    pass


def heard(tenant):
    with tenant.reading() as tx:
        return [each.body.text for each in tx.conversation.after(0) if isinstance(each.body, TraderMessage)]


@pytest.fixture
async def line(platform, telegram, monkeypatch):
    monkeypatch.setattr(update_queue, "POLL_SECONDS", 0)
    monkeypatch.setattr(update_queue, "FIRST_RETRY_SECONDS", 0)
    async with aclosing(Telegram(telegram.token, telegram.url)) as bot:
        line = Line(platform, bot)
        async with aclosing(line.updates):
            yield line


@ON_SQLITE
async def test_a_crisis_gets_through_behind_more_than_a_page_of_failing_updates_in_its_own_chat(line, telegram):
    nadia = line.trader(1)
    for number in range(101):
        telegram.write(1, f"poison {number}")
    telegram.write(1, CRISIS)
    while telegram.pending:
        await line.updates.poll_once()
    assert (heard(nadia), line.set_aside()) == ([CRISIS], 101)
    assert line.platform.fleet.status(nadia.id).hold_since is not None


async def test_what_is_set_aside_is_reported_in_no_backup_and_heard_in_order_once_it_can_be(line, telegram):
    nadia = line.trader(1)
    telegram.write(1, "poison one")
    telegram.deliver(telegram.write(1, "poison two"))
    await line.updates.poll_once()
    for _ in range(4):
        await line.updates.retry_deferred()
    (alert,) = line.platform.fleet.open_alerts()
    assert (alert.kind, alert.tenant_id, line.set_aside()) == (AlertKind.SET_ASIDE, nadia.id, 2)
    assert ["Your message is saved" in text for text in telegram.texts(1)] == [True]
    assert "deferred" not in "".join(dump_rows(line.platform.database))
    line.spoil = sound
    await line.updates.retry_deferred()
    assert (heard(nadia), line.set_aside()) == (["poison one", "poison two"], 0)


@ON_SQLITE
async def test_a_trader_whose_key_is_lost_loses_no_message(line, telegram):
    nadia, stores = line.trader(1), line.platform.stores
    (name,) = (name for name in stores.keys.names("") if nadia.id in name)
    key = stores.keys.get(name)
    line.platform.keyring.destroy(nadia.id)
    telegram.write(1, "Flat for the day")
    while telegram.pending:
        await line.updates.poll_once()
    assert b"Flat for" not in b"".join(file.read_bytes() for file in line.platform.home.path.parent.glob("atlas.db*"))
    stores.keys.put(name, key)
    await line.updates.retry_deferred()
    assert heard(nadia) == ["Flat for the day"]


@ON_SQLITE
async def test_one_that_fails_for_a_week_is_given_up_and_reported(line, telegram, monkeypatch):
    line.trader(1)
    telegram.write(1, "poison")
    await line.updates.poll_once()
    monkeypatch.setattr(update_queue, "KEPT_SECONDS", 0)
    await line.updates.retry_deferred()
    assert (line.set_aside(), [alert.kind for alert in line.platform.fleet.open_alerts()]) == (0, [AlertKind.GIVEN_UP])


@ON_SQLITE
@pytest.mark.parametrize("reads_work", [True, False], ids=["disk_full", "database_down"])
async def test_an_outage_confirms_nothing(line, telegram, monkeypatch, reads_work):
    nadia, transaction = line.trader(1), Database.transaction
    invited = line.platform.registry.create("Oskar", line.platform.clock.now(), TenantState.INVITED)

    def failing(self, scope, *, write):
        if write or not reads_work:
            raise sa.exc.OperationalError("BEGIN", None, OSError())
        return transaction(self, scope, write=write)

    telegram.write(2, f"/start {invited.code}")
    for text in ("one", "two"):
        telegram.write(1, text)
    with monkeypatch.context() as outage:
        outage.setattr(Database, "transaction", failing)
        for _ in range(3):
            with pytest.raises(sa.exc.OperationalError):
                await line.updates.poll_once()
    assert len(telegram.pending) == 3
    await line.updates.poll_once()
    assert (heard(nadia), heard(line.platform.registry.open(invited.tenant_id))) == (["one", "two"], ["/start"])


@ON_SQLITE
async def test_a_chat_that_hangs_is_kept_and_left_behind(line, telegram, monkeypatch):
    monkeypatch.setattr(update_queue, "PATIENCE_SECONDS", 0.05)
    nadia, oskar, freed = line.trader(1), line.trader(2), asyncio.Event()
    line.spoil = lambda text: freed.wait() if text == "slow" else sound(text)
    telegram.write(1, "slow")
    await line.updates.poll_once()
    assert line.set_aside() == 1
    telegram.write(2, "quick")
    await line.updates.poll_once()
    await eventually_async(lambda: heard(oskar))
    freed.set()
    await eventually_async(lambda: heard(nadia) == ["slow"] and line.set_aside() <= 1)


@ON_SQLITE
async def test_a_stranger_in_crisis_is_tried_again_without_being_stored_or_holding_the_queue(line, telegram):
    telegram.fail(faults.error(502), times=3)
    telegram.write(5, CRISIS)
    await line.updates.poll_once()
    await eventually_async(lambda: telegram.texts(5))
    await line.updates.poll_once()
    assert (line.set_aside(), telegram.pending) == (0, [])
