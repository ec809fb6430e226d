"""What a broker's file says happened."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum


class Side(StrEnum):
    LONG = "long"
    SHORT = "short"


@dataclass(frozen=True, slots=True, kw_only=True)
class Trade:
    """A closed trade. `None` means that the file does not say; times are naive when it gives no zone."""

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


@dataclass(frozen=True, slots=True, kw_only=True)
class OpenPosition:
    instrument: str
    side: Side | None
    quantity: Decimal | None
    opened_at: datetime | None
    entry_price: Decimal | None


def held_together(trades: Iterable[Trade]) -> list[list[Trade]]:
    """The rows of one instrument and side that were open at the same time make one position. In order of opening."""
    groups: list[list[Trade]] = []
    latest: dict[tuple[str, Side | None, str | None], tuple[list[Trade], datetime]] = {}
    for trade in sorted(trades, key=lambda each: each.opened_at or each.closed_at):
        key = trade.instrument, trade.side, trade.currency
        rows, until = latest.get(key, ([], trade.closed_at))
        if not rows or trade.opened_at is None or trade.opened_at >= until:
            rows, until = [], trade.closed_at
            groups.append(rows)
        rows.append(trade)
        latest[key] = rows, max(until, trade.closed_at)
    return groups
