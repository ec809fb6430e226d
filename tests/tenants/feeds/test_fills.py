"""However fills arrive, they make the trades that a statement of them would."""

import random
from datetime import UTC, timedelta

from atlas.domain.trading.fills import FeedSource
from atlas.domain.trading.trades import Side
from atlas.statements.executions import Execution, pair_executions
from atlas.statements.live.reading import read_fill
from atlas.tenants.feeds.fills import Fills, from_source
from tests.fakes.fills import Feed, fill
from tests.fakes.traders import local

OPEN = local("2026-03-02 09:30")


def store(feed, *batch):
    read = [read_fill(each, OPEN + timedelta(days=9)) for each in batch]
    with feed.tenant.writing() as tx:
        Fills(tx.scope).store(from_source(FeedSource.SCRIPT, read), UTC)
        return Fills(tx.scope).positions()


def figures(rows):
    return sorted((row.opened_at, row.closed_at, row.side, row.quantity, row.net, row.leaves_open) for row in rows)


def test_fills_in_any_order_with_corrections_pair_as_the_whole_statement_does(platform):
    feed, chance = Feed(platform), random.Random(7)
    times = [OPEN + timedelta(hours=chance.randrange(40)) for _ in range(45)]
    made = [fill(at, chance.choice((-2, -1, 1, 2)), chance.randrange(5990, 6010), fee=0.62) for at in times]
    corrected = [each | {"quantity": 3, "at": chance.choice(times).isoformat()} for each in chance.sample(made, 6)]
    for each in [*made, *corrected, *made[:5]]:
        positions = store(feed, each)
        standing = [each.fill for each in feed.read(lambda tx: Fills(tx.scope).every())]
        names = {"id", "at", "account", "symbol", "quantity", "price", "fee"}
        whole = pair_executions(
            Execution(side=Side.LONG if one.change > 0 else Side.SHORT, **one.model_dump(include=names))
            for one in standing
        )
        assert figures(row for position in positions for row in position.rows) == figures(whole.trades)
        assert [one.held for one in positions if one.held] == [one.quantity for one in whole.open_positions]
    assert len(standing) == len(made)


def test_a_position_whose_entry_was_not_seen_gets_no_price(platform):
    batch = [fill("09:40", -2, 6000, position=0), fill("09:50", 1, 6000, position=1), fill("09:55", -1, 6004)]
    unseen, seen = store(Feed(platform), *batch)
    assert (unseen.side, unseen.is_unpriced, unseen.rows, seen.rows[0].net) == (Side.LONG, True, (), 20)


def test_a_trader_who_says_that_they_are_flat_puts_right_a_feed_that_began_in_a_position_or_missed_an_exit(platform):
    def after(*batch, held_at_the_start):
        store(feed := Feed(platform), *batch)
        with feed.tenant.writing() as tx:
            Fills(tx.scope).close_what_is_held(UTC, held_at_the_start=held_at_the_start)
        positions = store(feed, fill("11:00", 1, 6000), fill("11:05", -1, 6001))
        return [None if each.is_unpriced else each.rows[0].net for each in positions]

    began = fill("09:40", -1, 6020), fill("09:50", 1, 6000), fill("09:55", -1, 6004)
    assert after(*began, held_at_the_start=True) == [None, 20, 5]
    missed = fill("09:40", 1, 6000), fill("09:50", -1, 6004), fill("09:55", 1, 6004)
    assert after(*missed, held_at_the_start=False) == [20, None, 5]


def test_a_fill_opens_no_more_rows_late_in_a_scalpers_day_than_early(platform, monkeypatch):
    """They stop and reverse, so they are never flat."""
    feed, opened = Feed(platform), []
    reversals = [fill(OPEN + timedelta(seconds=n), 2 if n % 2 else -2, 6000) for n in range(1, 301)]
    store(feed, fill(OPEN, -1, 6000), *reversals[:-1])
    monkeypatch.setattr(Fills, "_fill", lambda self, row, real=Fills._fill: opened.append(row) or real(self, row))
    for each in (reversals[-1], reversals[9] | {"price": 6001}):
        store(feed, each)
    assert len(opened) <= 6
