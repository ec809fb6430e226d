"""Polling both brokers against their fakes, with the workflow's timer played by the test."""

import asyncio
import logging
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal

import pytest

from atlas.activities.schedule import read_schedule
from atlas.domain.messages import Role
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.trading.connections import FlexConnection, HyperliquidConnection
from atlas.domain.trading.fills import FeedSource
from atlas.messaging.fills import FillIntake
from atlas.runtime.wiring.brokers import build_poller
from atlas.services.brokers import hyperliquid as client
from atlas.tenants.access.relink import relink
from atlas.tenants.feeds.connections import connections_of, fetch_soon, save_connections, set_connection
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.feeds.states import feed_states
from atlas.tenants.fleet.shared_limit import SharedLimit
from atlas.tenants.leaving.export import exported_files
from atlas.tenants.records.documents import DocumentKind
from tests.fakes.brokers import ADDRESS, QUERY, TOKEN, FakeFlex, FakeHyperliquid, confirmation
from tests.fakes.fills import Feed
from tests.fakes.server import HttpResponse
from tests.fakes.traders import local

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def at(time):
    return local(f"2026-03-02 {time}")


class Desk:
    """One trader, whose session is 09:30 to 11:30."""

    def __init__(self, platform, poller, hyperliquid, flex):
        self.platform, self.poller, self.hyperliquid, self.flex = platform, poller, hyperliquid, flex
        feed = Feed(platform, session_start="09:30", session_end="11:30")
        self.tenant, self.read, self.clock = feed.tenant, feed.read, platform.clock

    def write(self, work):
        with self.tenant.writing() as tx:
            return work(tx)

    def connect(self, source, token=TOKEN):
        now = self.clock.now()
        connection = {
            FeedSource.HYPERLIQUID: HyperliquidConnection(address=ADDRESS, since=at("00:00"), not_before=now),
            FeedSource.IBKR: FlexConnection(token=token, query=QUERY, zone="America/New_York", not_before=now),
        }[source]
        self.write(lambda tx: set_connection(self.platform.registry, tx, source, connection))

    def due(self):
        return dict(self.write(lambda tx: read_schedule(tx, self.clock.now())).errands).get(TimedTask.POLL_FEEDS)

    async def until(self, time):
        while (due := self.due()) and due <= at(time):
            self.clock.set(due)
            await self.poller.poll(self.tenant)
        self.clock.set(at(time))

    def nets(self):
        return self.read(lambda tx: [row.net for each in Fills(tx.scope).positions() for row in each.rows])

    def state(self, source):
        return self.read(feed_states)[source]

    def told(self):
        return [each.body.text for each in self.read(lambda tx: tx.conversation.after(0)) if each.role is Role.COACH]


@pytest.fixture
async def desk(platform):
    async with AsyncExitStack() as stack:
        hyperliquid = stack.enter_context(FakeHyperliquid(platform.clock.now))
        flex = stack.enter_context(FakeFlex(platform.clock.now))
        settings = platform.settings.model_copy(update={"hyperliquid_url": hyperliquid.url, "flex_url": flex.url})
        poller = build_poller(
            replace(platform, settings=settings), FillIntake(platform.releases, platform.clock), stack
        )
        yield Desk(platform, poller, hyperliquid, flex)
        assert (hyperliquid.refused, flex.refused) == (0, 0)


@on_sqlite
async def test_hyperliquid_is_polled_around_the_session_and_a_round_trip_between_polls_is_seen(desk):
    desk.connect(FeedSource.HYPERLIQUID)
    await desk.until("08:59")
    assert [kind for kind, _ in desk.hyperliquid.asked] == ["userRole", "clearinghouseState", "userFillsByTime"]

    await desk.until("09:01")
    desk.hyperliquid.trade(at("09:01"), 2, 3000)
    desk.hyperliquid.trade(at("09:01"), 5, 1, coin="@107")
    desk.hyperliquid.trade(at("09:01"), -2, 2990)
    await desk.until("09:02")
    assert desk.nets() == [Decimal(-21)]
    assert [kind for kind, _ in desk.hyperliquid.asked].count("userFillsByTime") == 3

    desk.clock.set(at("12:30"))
    await desk.until("23:00")
    assert desk.due() is None
    desk.clock.set(local("2026-03-03 06:00"))
    assert desk.due() == local("2026-03-03 09:00")


@on_sqlite
@pytest.mark.parametrize("failure", [HttpResponse(500), HttpResponse(200, {"a": 1}), "redirect"])
@pytest.mark.slow
async def test_a_failing_hyperliquid_is_never_fresh_and_what_was_missed_comes_later(desk, failure):
    desk.clock.set(at("10:00"))
    desk.connect(FeedSource.HYPERLIQUID)
    await desk.until("10:00")
    elsewhere = HttpResponse(307, headers={"Location": f"{desk.flex.url}/info"})
    desk.hyperliquid.failure = elsewhere if failure == "redirect" else failure
    desk.hyperliquid.trade(at("10:00"), -1, 3000)
    desk.hyperliquid.trade(at("10:01"), 1, 3010)
    await desk.until("10:02")
    state = desk.state(FeedSource.HYPERLIQUID)
    assert (state.heard_at, "not answering" in state.problem, desk.flex.asked) == (at("10:00"), True, [])

    desk.hyperliquid.failure = None
    await desk.until("10:04")
    assert (desk.nets(), desk.state(FeedSource.HYPERLIQUID).failed_at) == ([Decimal(-11)], None)


@on_sqlite
async def test_an_api_wallet_is_told_once_and_not_read_as_a_day_with_no_trades(desk):
    desk.hyperliquid.roles[ADDRESS] = "agent"
    desk.connect(FeedSource.HYPERLIQUID)
    await desk.until("12:00")
    [told] = desk.told()
    assert ("API wallet" in told, desk.state(FeedSource.HYPERLIQUID).heard_at) == (True, None)


@on_sqlite
async def test_pages_that_share_a_millisecond_lose_and_repeat_nothing(desk):
    for number in range(2002):
        desk.hyperliquid.trade(at("05:00") + timedelta(milliseconds=number // 3), (-1) ** number, 3000)
    first = await desk.poller.hyperliquid.fills(ADDRESS, at("00:00"))
    second = await desk.poller.hyperliquid.fills(ADDRESS, first.next_since)
    assert (first.is_last, second.is_last) == (False, True)
    assert len({fill["id"] for fill in first.fills + second.fills}) == 2002


@on_sqlite
async def test_a_trade_with_oneself_leaves_the_position_priced(desk):
    for time, change in (("05:00", 2), ("05:01", 1), ("05:01", -1), ("05:02", -2)):
        desk.hyperliquid.trade(at(time), change, 3000)
    desk.hyperliquid.fills[ADDRESS][2]["startPosition"] = "2"
    desk.connect(FeedSource.HYPERLIQUID)
    await desk.until("06:01")
    assert sum(desk.nets()) == -2


async def test_replicas_together_stay_within_the_limit_for_one_ip(desk):
    def replica():
        fleet, clock = desk.platform.fleet, desk.clock
        limit = SharedLimit(fleet, "hyperliquid", client.WEIGHT_A_SECOND, client.BURST, lambda: clock.now().timestamp())
        return client.Hyperliquid(desk.poller.hyperliquid._host, limit)

    for second in range(0, 90, 8):
        desk.clock.set(at("10:00") + timedelta(seconds=second))
        answers = await asyncio.gather(*(replica().can_trade(ADDRESS) for _ in range(5)), return_exceptions=True)
        assert {type(each) for each in answers} == {bool, client.LimitReached}
    assert len(desk.hyperliquid.asked) == (client.BURST + 88 * client.WEIGHT_A_SECOND) // 60


@on_sqlite
async def test_flex_is_fetched_before_the_debrief_and_on_request_and_its_token_is_nowhere_to_read(desk, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    desk.connect(FeedSource.IBKR)
    await desk.until("11:30")
    assert [step for step, _ in desk.flex.asked] == ["SendRequest", "GetStatement", "GetStatement"]

    desk.flex.rows = [confirmation(1, "20260302;094000", 10, 200), confirmation(2, "20260302;095000", -10, 190)]
    desk.flex.errors = [1009]
    await desk.until("23:00")
    plan = desk.read(lambda tx: tx.days.get(tx.status.day).plan)
    assert desk.nets() == [Decimal(-102)]
    assert plan.closes_at < desk.state(FeedSource.IBKR).heard_at < plan.slot("debrief").due

    asked = len(desk.flex.asked)
    for _ in range(20):
        desk.write(lambda tx: fetch_soon(desk.platform.registry, tx, desk.clock.now(), FeedSource.IBKR))
        await desk.poller.poll(desk.tenant)
    assert len(desk.flex.asked) == asked + 1

    files = desk.read(lambda tx: exported_files(tx, desk.platform.releases.current(), plan.day))
    stored = b"".join(
        path.read_bytes() for path in desk.platform.settings.home.parent.glob("atlas.db*") if path.is_file()
    )
    assert QUERY in files["records/feeds.json"]
    assert stored
    assert TOKEN not in f"{files}{caplog.text}{capsys.readouterr()}{stored}"


@on_sqlite
@pytest.mark.parametrize(
    ("code", "words"), [(1012, "expired"), (1013, "another IP"), (1014, "query"), (1015, "doesn't accept")]
)
async def test_what_only_the_trader_can_mend_is_told_once(desk, code, words):
    desk.connect(FeedSource.IBKR)
    await desk.until("11:00")
    desk.flex.errors = [code] * 5
    await desk.until("23:00")
    [told] = desk.told()
    assert words in told
    assert words in desk.state(FeedSource.IBKR).problem


@on_sqlite
async def test_a_report_that_ends_yesterday_is_no_flat_day(desk):
    desk.flex.to_date = "20260227"
    desk.connect(FeedSource.IBKR)
    await desk.until("23:00")
    assert "ends before today" in desk.state(FeedSource.IBKR).problem


@on_sqlite
async def test_an_outage_of_flex_is_given_up_until_the_next_debrief(desk):
    desk.flex.go_down()
    desk.connect(FeedSource.IBKR)
    await desk.until("23:00")
    assert (desk.due(), desk.told(), desk.state(FeedSource.IBKR).heard_at) == (None, [], None)


@on_sqlite
async def test_a_damaged_feed_is_put_off_or_dropped_and_never_left_due(desk):
    desk.connect(FeedSource.HYPERLIQUID)
    desk.write(lambda tx: tx.documents.put(DocumentKind.FEED, b"damaged", "states"))
    await desk.poller.poll(desk.tenant)
    assert desk.due() > desk.clock.now()
    desk.write(lambda tx: tx.documents.put(DocumentKind.FEED, b"damaged", "connections"))
    assert desk.due() is None


@on_sqlite
@pytest.mark.parametrize("ending", ["relink", "archive", "disconnect"])
async def test_an_ended_feed_stays_ended_even_if_a_restore_brings_its_document_back(desk, ending):
    registry = desk.platform.registry
    desk.connect(FeedSource.IBKR)
    backed_up = desk.read(lambda tx: connections_of(registry, tx))
    if ending == "relink":
        desk.write(lambda tx: relink(registry, tx, desk.clock.now()))
    elif ending == "archive":
        desk.platform.seats.end(desk.tenant.id, by="test")
        desk.platform.seats.restore(desk.tenant.id, by="test")
    else:
        desk.write(lambda tx: set_connection(registry, tx, FeedSource.IBKR, None))
    assert desk.due() is None

    desk.write(lambda tx: save_connections(tx, backed_up))
    await desk.until("23:00")
    assert desk.flex.asked == []
