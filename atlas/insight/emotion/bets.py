"""Closed trades in the form that statistics take: floats, and a time for each entry."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from atlas.domain.trading.trades import Position, Side, Trade, closed_trades


@dataclass(frozen=True, slots=True)
class Bet:
    instrument: str
    side: Side | None
    currency: str | None
    opened_at: datetime
    """The close, where the file gives no opening time."""
    has_entry: bool
    closed_at: datetime
    size: float | None
    gross: float
    fees: float

    @property
    def net(self) -> float:
        return self.gross - self.fees


def bets_of(trades: Iterable[Trade]) -> list[Bet]:
    """In the order of opening. Scaling in or out is one bet, or its pieces would look like changes of size."""
    return sorted(map(bet_on, closed_trades(trades)), key=lambda bet: (bet.opened_at, bet.closed_at))


def currencies_of(trades: Iterable[Trade]) -> list[str | None]:
    """The one with the most rows first. Money is only ever added up within one of them."""
    return [currency for currency, _ in Counter(trade.currency for trade in trades).most_common()]


def bet_on(position: Position) -> Bet:
    return Bet(
        instrument=position.instrument,
        side=position.side,
        currency=position.currency,
        opened_at=position.opened_at or position.closed_at,
        has_entry=position.opened_at is not None,
        closed_at=position.closed_at,
        size=abs(float(position.quantity)) if position.quantity else None,
        gross=float(position.gross),
        fees=float(position.fees),
    )
