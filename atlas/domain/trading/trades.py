"""What a broker's file says happened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from decimal import Decimal
from enum import StrEnum
from operator import attrgetter

# How far behind the first account a trade copier may place its orders.
COPY_LAG = timedelta(seconds=5)


class Side(StrEnum):
    LONG = "long"
    SHORT = "short"


@dataclass(frozen=True, slots=True, kw_only=True)
class Trade:
    """A row of realised money: all of a position or a part.

    `None` means that the file does not say; times are naive when it gives no zone.
    """

    instrument: str
    side: Side | None
    quantity: Decimal | None
    opened_at: datetime | None
    closed_at: datetime
    entry_price: Decimal | None
    exit_price: Decimal | None
    gross: Decimal
    fees: Decimal  # Commission, taxes and swap. A cost is positive, so net = gross - fees.
    net: Decimal
    currency: str | None
    stop: Decimal | None = None
    fingerprint: str  # The same in every file that holds this trade, and unique within one file.
    account: str = ""  # A digest of the account's name, which is not kept. Empty where the file names none.
    reference: str = ""  # A digest of the broker's id for the row. It tells copies apart where no account is named.
    leaves_open: bool | None = None  # Whether some of the position was still held after this row.


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenPosition:
    instrument: str
    side: Side | None
    quantity: Decimal | None
    opened_at: datetime | None
    entry_price: Decimal | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """One holding in one account, from flat to flat. This is "a trade" in every count, rate, rule and chart."""

    account: str
    instrument: str
    side: Side | None
    quantity: Decimal | None  # All that was closed.
    opened_at: datetime | None
    closed_at: datetime  # Of its last row so far.
    entry_price: Decimal | None
    exit_price: Decimal | None
    gross: Decimal
    fees: Decimal
    net: Decimal
    currency: str | None
    stop: Decimal | None
    is_open: bool  # Some is still held. Its money counts, but it is not yet a win or a loss.
    rows: tuple[Trade, ...]  # In the order of closing. Each one's money belongs to the day on which it closed.


def positions_of(trades: Iterable[Trade]) -> list[Position]:
    """In the order of closing, with those that are closed only in part."""
    return sorted(map(_position, held_together(trades)), key=attrgetter("closed_at"))


def decisions_of(trades: Iterable[Trade]) -> list[Position]:
    """The trades as a trader counts them: `positions_of`, with one that was copied to other accounts made one.

    It has the money and the rows of every account, and the size and prices of the largest.
    """
    positions = positions_of(trades)
    if len({each.account for each in positions}) < 2:
        return positions
    groups: list[list[Position]] = []
    latest: dict[tuple[str, Side | None, str | None, Decimal | None], list[Position]] = {}
    for position in sorted(positions, key=_start):
        # Without an entry time, only the same exit shows a copy.
        is_timed = _start(position) < position.closed_at
        exit_ = None if is_timed else position.exit_price or position.net
        key = position.instrument, position.side, position.currency, exit_
        copies = latest.get(key)
        is_late = not copies or _start(position) - _start(copies[0]) > COPY_LAG
        if not copies or is_late or any(each.account == position.account for each in copies):
            copies = latest[key] = []
            groups.append(copies)
        copies.append(position)
    return sorted(map(_as_one, groups), key=attrgetter("closed_at"))


def closed_trades(trades: Iterable[Trade]) -> list[Position]:
    """The decisions that have a result. Counts of wins and losses are of these."""
    return [each for each in decisions_of(trades) if not each.is_open]


def _start(position: Position) -> datetime:
    return position.opened_at or position.closed_at


def _as_one(copies: list[Position]) -> Position:
    if len(copies) == 1:
        return copies[0]
    return replace(
        max(copies, key=lambda each: each.quantity or 0),
        opened_at=copies[0].opened_at,
        closed_at=max(each.closed_at for each in copies),
        gross=sum((each.gross for each in copies), Decimal(0)),
        fees=sum((each.fees for each in copies), Decimal(0)),
        net=sum((each.net for each in copies), Decimal(0)),
        is_open=any(each.is_open for each in copies),
        rows=tuple(sorted((row for each in copies for row in each.rows), key=attrgetter("closed_at"))),
    )


def held_together(trades: Iterable[Trade]) -> list[list[Trade]]:
    """The rows that make up each position, in order of opening."""
    groups: list[list[Trade]] = []
    latest: dict[tuple[str, str, Side | None, str | None], tuple[list[Trade], datetime]] = {}
    for trade in sorted(trades, key=lambda each: (each.opened_at or each.closed_at, each.closed_at)):
        key = trade.account, trade.instrument, trade.side, trade.currency
        rows, until = latest.get(key, ([], trade.closed_at))
        if not rows or not _continues(rows[-1], until, trade):
            rows, until = [], trade.closed_at
            groups.append(rows)
        rows.append(trade)
        latest[key] = rows, max(until, trade.closed_at)
    return groups


def _continues(last: Trade, held_until: datetime, trade: Trade) -> bool:
    if trade.opened_at is None:
        # With no entry time, only one average entry price shows that two exits are from one position.
        same_entry = trade.entry_price is not None and trade.entry_price == last.entry_price
        return last.opened_at is None and (same_entry if last.leaves_open is None else last.leaves_open)
    if last.leaves_open is not None and trade.opened_at == last.opened_at:
        return last.leaves_open
    return trade.opened_at < held_until or (bool(last.leaves_open) and trade.opened_at == held_until)


def _position(group: list[Trade]) -> Position:
    first, rows = group[0], sorted(group, key=attrgetter("closed_at"))
    sizes = [row.quantity for row in rows if row.quantity]
    return Position(
        account=first.account,
        instrument=first.instrument,
        side=first.side,
        quantity=sum(sizes, Decimal(0)) if len(sizes) == len(rows) else None,
        opened_at=first.opened_at,
        closed_at=rows[-1].closed_at,
        entry_price=_mean([(row.entry_price, row.quantity) for row in rows]),
        exit_price=_mean([(row.exit_price, row.quantity) for row in rows]),
        gross=sum((row.gross for row in rows), Decimal(0)),
        fees=sum((row.fees for row in rows), Decimal(0)),
        net=sum((row.net for row in rows), Decimal(0)),
        currency=first.currency,
        stop=first.stop,
        is_open=all(row.leaves_open for row in rows),
        rows=tuple(rows),
    )


def _mean(priced: list[tuple[Decimal | None, Decimal | None]]) -> Decimal | None:
    if len(priced) == 1:
        return priced[0][0]
    known = [(price, size) for price, size in priced if price is not None and size]
    if len(known) < len(priced):
        return None
    return sum(price * size for price, size in known) / sum((size for _, size in known), Decimal(0))
