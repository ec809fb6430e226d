"""What follows a fill: the tally, the words, and the silence."""

import asyncio
from datetime import timedelta
from decimal import Decimal

import pytest

from atlas.coach.rules.wording import RuleWording
from atlas.domain.journal.facts import Author, Dated, Plan, TradeTold
from atlas.domain.journal.rules import DayTotal, RulesChecked
from atlas.domain.trading.fills import FeedSource
from atlas.messaging import fills
from atlas.policy.decisions import Reason
from atlas.policy.rules.tally import verdict_of
from atlas.statements.live.reading import read_fill
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.day.tally import stored_day
from atlas.tenants.feeds.states import note_failure
from tests.fakes.fills import Feed, fill
from tests.fakes.traders import local
from tests.fakes.waiting import eventually_async

REASON = "past that I only want it back"


@pytest.fixture
def database_url():
    """One database will do: what is stored is tested on both."""


def said(feed):
    return [message.body for message in feed.read(lambda tx: tx.conversation.after(0))]


def why(feed):
    return [(each.touchpoint, each.reason) for each in feed.read(lambda tx: tx.wakeups.since())]


def today(feed):
    with feed.tenant.writing() as tx:
        return stored_day(tx, tx.documents.profile, advance_to_today(tx, feed.platform.clock.now()))


def standing(feed):
    day, platform = today(feed), feed.platform
    wording = RuleWording(platform.releases.current().lines, day.profile, "", day.tally)
    return "\n".join(wording.standing(day.plan, platform.clock.now()))


def tell(feed, at, fact):
    feed.platform.clock.set(now := local(f"2026-03-02 {at}"))
    with feed.tenant.writing() as tx:
        tx.journal.append([Dated(now.date(), fact)], now, Author.MODEL)


async def trade(feed, opened, closed, points, size=1):
    await feed.live(opened, size, 6000)
    await feed.live(closed, -size, 6000 + points)


async def test_ordinary_trades_draw_nothing_and_a_limit_draws_one_word_when_near_and_one_when_reached(platform):
    feed = Feed(platform, daily_loss_limit="$500", daily_loss_limit_reason=REASON)
    await trade(feed, "09:35", "09:40", 10)
    await trade(feed, "09:41", "09:50", -40)
    assert said(feed) == []

    await trade(feed, "10:00", "10:10", -55)
    await trade(feed, "10:20", "10:30", -20)
    await trade(feed, "10:40", "10:50", -20)
    near, reached = said(feed)
    assert "down $425" in near.text
    assert all(words in reached.text for words in ("reached your daily loss limit of $500", REASON))
    assert reached.buttons[0].choice.startswith("cooling_off:")
    assert why(feed) == [("rule_near:daily_loss_limit", None), ("rule_reached:daily_loss_limit", None)]


async def test_an_entry_breaks_a_rule_before_it_closes_and_scaling_in_again_is_no_larger_size(platform):
    feed = Feed(platform, max_size="2", wait_after_loss_minutes="10")
    for at, change in (("09:35", 2), ("09:36", -1), ("09:37", 1)):
        await feed.live(at, change, 6000)
    await feed.live("09:38", -2, 5990)
    assert said(feed) == []

    await feed.live("09:39", 3, 5990)
    (message,) = said(feed)
    assert all(words in message.text for words in ("size got to 3", "wait 10 min"))
    assert (today(feed).tally.count, "long 3 MESH6" in standing(feed)) == (2, True)


async def test_a_rapid_bigger_entry_after_a_loss_is_met_with_their_calm_words_though_they_have_no_rule(platform):
    feed = Feed(platform)
    tell(feed, "09:00", Plan(rule="After a loss I walk to the kitchen"))
    await trade(feed, "09:35", "09:40", 10)
    await trade(feed, "09:40:20", "09:45", -10, size=2)
    assert said(feed) == []

    await feed.live("09:45:40", 4, 5990)
    (message,) = said(feed)
    assert all(words in message.text for words in ("back in 40 s", "from 2 to 4", "I walk to the kitchen"))
    assert why(feed) == [("after_loss:rapid_reentry", None), ("after_loss:size_jump", None)]


async def test_history_and_late_fills_count_but_draw_nothing_and_why_says_so(platform):
    feed = Feed(platform, max_size="1")
    platform.clock.set(local("2026-03-02 11:00"))
    friday = local("2026-02-27 10:00")
    await feed.post([fill(friday, 5, 6000), fill(friday + timedelta(minutes=1), -5, 5900)])
    assert why(feed) == []
    await feed.post([fill("09:35", 2, 6000), fill("09:40", -2, 5990)])
    await trade(feed, "11:05", "11:10", 4)
    assert (said(feed), why(feed)) == ([], [("rule_reached:max_size", Reason.FILL_TOO_LATE)])
    assert today(feed).tally.net == -80


async def test_a_scalper_who_breaks_everything_hears_four_times_at_most(platform):
    rules = {"daily_loss_limit": "300", "max_trades_per_day": "12", "max_losses_in_a_row": "3", "max_size": "3"}
    feed = Feed(platform, **rules)
    for number in range(16):
        await trade(feed, f"10:{number:02}", f"10:{number:02}:30", -4, size=1 + number // 4)
    assert len(said(feed)) == 4
    assert Reason.ENOUGH_TODAY in dict(why(feed)).values()


async def test_a_pause_stops_the_words(platform):
    feed = Feed(platform, max_size="1", paused_until="further notice")
    await feed.live("09:35", 2, 6000)
    assert (said(feed), why(feed)) == ([], [("rule_reached:max_size", Reason.PAUSED)])


async def test_a_trade_that_is_also_told_counts_once_and_what_was_told_before_the_feed_began_stays(platform):
    feed = Feed(platform)
    tell(feed, "09:50", DayTotal(net=-300, trades=2))
    await feed.live("10:00", 1, 6000)
    tell(feed, "10:01", TradeTold(ref=1, outcome="open"))
    assert (today(feed).tally.count, today(feed).tally.net) == (3, -300)
    await feed.live("10:05", -1, 5980)
    tell(feed, "10:06", TradeTold(ref=1, outcome="loss", pnl=-95))
    assert (today(feed).tally.count, today(feed).tally.net) == (3, -400)


async def test_two_feeds_of_one_account_count_once_and_a_copy_in_another_adds_only_its_money(platform):
    feed = Feed(platform)
    platform.clock.set(now := local("2026-03-02 10:00"))
    posted = [fill("09:35:01", 1, 6000, account="A"), fill("09:40:01", -1, 5990, account="A", fee=2)]
    logged = [each | {"account": "Sim101", "symbol": "MES 03-26", "fee": 0} for each in posted]
    await feed.post(posted)
    await feed.intake.take(feed.tenant, FeedSource.FOLDER, [read_fill(each, now) for each in logged])
    assert (today(feed).tally.count, today(feed).tally.net) == (1, -52)
    await feed.post([each | {"account": "B"} for each in posted])
    assert (today(feed).tally.count, today(feed).tally.net) == (1, -104)


async def test_a_quiet_or_failed_feed_is_no_flat_or_good_day(platform):
    feed = Feed(platform, daily_loss_limit="500")
    await trade(feed, "09:35", "09:40", 10)
    assert "last heard just now." in standing(feed)
    assert verdict_of(today(feed).tally, today(feed).sheet).kept

    platform.clock.set(now := local("2026-03-02 11:00"))
    assert "last heard at 09:40. I can't tell a quiet feed from a stopped one" in standing(feed)
    with feed.tenant.writing() as tx:
        note_failure(tx, FeedSource.SCRIPT, "It broke.", now)
    assert all(words in standing(feed) for words in ("failed just now", "It broke.", "at most $550"))
    assert today(feed).sheet.facts(RulesChecked)[-1].kept
    platform.clock.set(local("2026-03-03 09:00"))
    today(feed)
    assert [entry.fact for entry in feed.read(lambda tx: tx.journal.on(now.date()))][-2] == RulesChecked()


async def test_an_exit_from_before_the_feed_is_no_entry_and_leaves_the_room_unsure(platform):
    feed = Feed(platform, daily_loss_limit="500")
    await feed.live("09:35", -2, 6000, position=0)
    tally = today(feed).tally
    assert (tally.count, tally.net, tally.unpriced, tally.held) == (0, None, 1, ())
    await trade(feed, "10:00", "10:05", -10)
    assert (today(feed).tally.net, "at most $450" in standing(feed)) == (Decimal(-50), True)


def storage_fails(monkeypatch):
    """Once, after the fills are stored."""
    readings, watch_rules = [], fills.watch_rules

    def watch_or_fail(*arguments, **options):
        readings.append(None)
        if len(readings) == 1:
            raise OSError("No space left on device")
        return watch_rules(*arguments, **options)

    monkeypatch.setattr(fills, "watch_rules", watch_or_fail)


async def test_a_fill_that_an_outage_kept_from_the_rules_is_asked_for_again(platform, monkeypatch):
    feed = Feed(platform, max_trades_per_day="1")
    platform.clock.set(local("2026-03-02 09:35"))
    storage_fails(monkeypatch)
    batch = [fill("09:35", 1, 6000)]
    assert [(await feed.post(batch)).status_code for _ in range(3)] == [503, 200, 200]
    assert why(feed) == [("rule_reached:max_trades_per_day", None)]


async def test_a_fill_that_was_acknowledged_before_an_outage_is_held_against_the_rules_after_it(platform, monkeypatch):
    feed, resting = Feed(platform, max_trades_per_day="1"), asyncio.Event()
    platform.clock.set(now := local("2026-03-02 09:35"))
    monkeypatch.setattr(fills, "_DEAR_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(fills.asyncio, "sleep", lambda _: resting.wait())
        await feed.intake.take(feed.tenant, FeedSource.SCRIPT, [read_fill(fill(now - timedelta(days=1), 1, 6000), now)])
        await feed.intake.take(feed.tenant, FeedSource.SCRIPT, [read_fill(fill("09:35", 1, 6000, account="B"), now)])
    storage_fails(monkeypatch)
    monkeypatch.setattr(fills, "_AFTER_AN_OUTAGE_SECONDS", 0.01)
    assert why(feed) == []
    resting.set()
    assert await eventually_async(lambda: why(feed)) == [("rule_reached:max_trades_per_day", None)]
    await feed.intake.finish()
