"""What the average trade comes to, in money or in multiples of the risk taken."""

from collections.abc import Iterable, Sequence
from math import fsum, sqrt
from statistics import fmean

from atlas.domain.journal.behaviour import Edge
from atlas.domain.trading.trades import Position, Side

R = "R"
FEWEST_TRADES = 20
# Student's t for 95%, at the smallest sample that gets an interval.
_SPREAD_95 = 2.09


def edge_of(results: Sequence[float], unit: str | None) -> Edge | None:
    """A scratch is no win and no loss, but it is a trade."""
    if not results:
        return None
    count, mean = len(results), fmean(results)
    wins, losses = [each for each in results if each > 0], [-each for each in results if each < 0]
    squares = fsum((each - mean) ** 2 for each in results)
    return Edge(
        unit=unit,
        trades=count,
        win_rate=len(wins) / count,
        average_win=fmean(wins) if wins else 0.0,
        average_loss=fmean(losses) if losses else 0.0,
        expectancy=mean,
        margin=_SPREAD_95 * sqrt(squares / (count - 1) / count) if count >= FEWEST_TRADES else None,
    )


def edge_in(currency: str | None, trades: Iterable[Position]) -> Edge | None:
    return edge_of([float(trade.net) for trade in trades if trade.currency == currency], currency)


def r_multiple(trade: Position) -> float | None:
    """The move over the distance to the stop, before fees. A stop at or past the entry was trailed: no R."""
    if trade.side is None or trade.entry_price is None or trade.exit_price is None or not trade.stop:
        return None
    direction = 1 if trade.side is Side.LONG else -1
    risk = (trade.entry_price - trade.stop) * direction
    return float((trade.exit_price - trade.entry_price) * direction / risk) if risk > 0 else None
