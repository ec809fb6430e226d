"""What a feed knows of a day beyond its closed trades: what is held, the largest sizes, and what it has missed."""

from bisect import bisect_left
from collections.abc import Hashable, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal

from atlas.domain.day import DayPlan
from atlas.domain.trading.fills import FedPosition, FeedState
from atlas.domain.trading.trades import COPY_LAG
from atlas.insight.imports.fed_rows import product_of
from atlas.policy.rules.checks import DayTrade


def with_fed(on_record: Sequence[DayTrade], fed: Sequence[FedPosition], began: datetime) -> list[DayTrade]:
    """An entry counts when it is made, which is when a word is of use. `began` is the start of the day."""
    # A row has all that was closed, which is more than was ever held if they scaled out and in again.
    sizes: dict[Hashable, Decimal | None] = {
        (each.account, each.instrument, each.side, each.opened_at): each.most_held for each in fed
    }
    trades = [
        replace(trade, size=sizes.get((held.account, held.instrument, held.side, held.opened_at), trade.size))
        if (held := trade.position) and held.opened_at
        else trade
        for trade in on_record
    ]
    added: list[FedPosition] = []
    rowless = [each for each in fed if each.entry_seen and not each.rows and each.opened_at >= began]
    for each in sorted(rowless, key=lambda each: -each.most_held):
        if not _is_on_record(each, on_record) and not any(_is_copy(each, other) for other in added):
            added.append(each)
            entry = DayTrade(opened_at=each.opened_at, size=each.most_held, instrument=each.instrument)
            trades.insert(bisect_left(trades, each.opened_at, key=lambda one: one.opened_at or began), entry)
    return trades


def unpriced_in(fed: Sequence[FedPosition], on_record: Sequence[DayTrade]) -> int:
    """A file that has the whole trade makes up for what the feed missed of it."""
    return sum(each.is_unpriced and not _is_on_record(each, on_record) for each in fed)


def has_failed(feed: FeedState, plan: DayPlan) -> bool:
    """A failure lasts until the feed reports again, so yesterday's still stands."""
    return feed.failed_at is not None and feed.failed_at < plan.ends_at


def _is_on_record(fed: FedPosition, on_record: Sequence[DayTrade]) -> bool:
    """From a file, another feed or a copy in another account."""
    return any(
        abs(fed.opened_at - held.opened_at if fed.entry_seen else fed.last_fill_at - held.closed_at) <= COPY_LAG
        and (product_of(held.instrument), held.side) == (product_of(fed.instrument), fed.side)
        and (held.account != fed.account or held.closed_at > fed.opened_at or not fed.entry_seen)
        and not set(fed.rows) & set(held.rows)
        for trade in on_record
        if (held := trade.position) and held.opened_at
    )


def _is_copy(one: FedPosition, other: FedPosition) -> bool:
    same = (product_of(one.instrument), one.side) == (product_of(other.instrument), other.side)
    elsewhere = (one.source, one.account) != (other.source, other.account)
    return same and elsewhere and abs(one.opened_at - other.opened_at) <= COPY_LAG
