"""All that can be read from a broker's file alone."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from atlas.domain.journal.behaviour import BehaviourWatch, Edge, Twins
from atlas.domain.trading.trades import Position, Trade, decisions_of
from atlas.insight.behaviour.drawdown import Drawdown, deepest_fall, drawdowns
from atlas.insight.behaviour.fees import fee_drag
from atlas.insight.behaviour.measures import DayMeasures, day_measures
from atlas.insight.behaviour.states import replay
from atlas.insight.behaviour.twins import twins_in
from atlas.insight.emotion.bets import bets_of, currencies_of
from atlas.insight.emotion.cycles import Cycle, cycles_in, has_entry_times, has_times
from atlas.insight.emotion.expectancy import R, edge_in, edge_of, r_multiple


@dataclass(frozen=True)
class StatementReport:
    """Counts take in every trade. Money is that of the currency with the most trades, except in `edges`."""

    trades: tuple[Position, ...]
    """From flat to flat, and one that was copied to other accounts once."""
    running: tuple[Position, ...]
    """What makes up the running total: the main currency's trades, and the exits so far from those still open."""
    currency: str | None
    edges: tuple[Edge, ...]
    """One for each currency, the main one first."""
    edge_in_r: Edge | None
    days: tuple[DayMeasures, ...]
    watches: tuple[BehaviourWatch, ...]
    """One for each of `days`."""
    cycles: tuple[Cycle, ...]
    has_sizes: bool
    has_times: bool
    has_entry_times: bool
    deepest_fall: float
    drawdowns: tuple[Drawdown, ...]
    fee_drag: float | None
    twins: tuple[Twins, ...]

    @property
    def watch(self) -> BehaviourWatch:
        return self.watches[-1] if self.watches else BehaviourWatch()

    @property
    def edge(self) -> Edge | None:
        return next((each for each in self.edges if each.unit == self.currency), None)

    @property
    def win_rate(self) -> float | None:
        return sum(trade.net > 0 for trade in self.trades) / len(self.trades) if self.trades else None

    @property
    def changes(self) -> list[BehaviourWatch]:
        return [watch for watch in self.watches if watch.since == watch.through]


def report_on(trades: Sequence[Trade]) -> StatementReport:
    """`trades` are in the order of closing. A day is a date as the file writes it."""
    currencies = currencies_of(trades)
    currency, bets = next(iter(currencies), None), bets_of(trades)
    main = [
        (trade.instrument, trade.closed_at.date(), float(trade.net)) for trade in trades if trade.currency == currency
    ]
    daily: defaultdict[date, float] = defaultdict(float)
    for _, day, net in main:
        daily[day] += net
    days = day_measures((), [(trade.closed_at.date(), trade) for trade in trades])
    decisions = decisions_of(trades)
    closed = [each for each in decisions if not each.is_open]
    running = [each for each in decisions if each.currency == currency]
    return StatementReport(
        trades=tuple(closed),
        running=tuple(running),
        currency=currency,
        edges=tuple(filter(None, (edge_in(each, closed) for each in currencies))),
        edge_in_r=edge_of([r for trade in closed if (r := r_multiple(trade)) is not None], R),
        days=tuple(days),
        watches=tuple(replay(days)),
        cycles=tuple(cycles_in(bets)),
        has_sizes=any(bet.size for bet in bets),
        has_times=has_times(bets),
        has_entry_times=has_entry_times(bets),
        deepest_fall=deepest_fall(float(each.net) for each in running),
        drawdowns=tuple(drawdowns(list(zip(daily, accumulate(daily.values()), strict=True)))),
        fee_drag=fee_drag([bet for bet in bets if bet.currency == currency]),
        twins=twins_in(main),
    )
