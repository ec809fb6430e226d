"""Observation: each trading day as numbers, from what the trader told and from their broker's files."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from atlas.domain.journal.behaviour import Measure, Regime
from atlas.domain.journal.facts import Routine
from atlas.domain.trading.trades import Trade, closed_trades
from atlas.insight.behaviour.drawdown import deepest_fall
from atlas.insight.behaviour.fees import FEE_TRADES, fee_share
from atlas.insight.behaviour.regimes import regimes_of
from atlas.insight.emotion.bets import Bet, bet_on, currencies_of
from atlas.insight.record.sheet import DaySheet
from atlas.insight.scoring.opportunities import opportunities_of

Values = Mapping[Measure, float]

_ROUTINE = {Routine.FULL: 1.0, Routine.PARTIAL: 0.5, Routine.SKIPPED: 0.0}


@dataclass(frozen=True)
class DayMeasures:
    """A measure that the day says nothing about is absent.

    People tell only some of their trades, so `told` and `imported` are never mixed or set against each other.
    """

    day: date
    conduct: Values = field(default_factory=dict)
    """Adherence, routine and error rate, from 0 to 1."""
    told: Values = field(default_factory=dict)
    """Trade count, win rate, and drawdown counted in losses."""
    imported: Values = field(default_factory=dict)
    """The same with drawdown in the main currency, and the fee share of the last 20 trades."""
    regimes: frozenset[Regime] = frozenset()


def day_measures(sheets: Iterable[DaySheet], trades: Sequence[tuple[date, Trade]]) -> list[DayMeasures]:
    """The days with trading, oldest first. `trades` come with the trader's day on which each closed."""
    imported = dict(_imported(trades))
    told = {sheet.day: sheet for sheet in sheets if sheet.traded or sheet.day in imported}
    return [
        DayMeasures(day, _conduct(sheet), _told(sheet), imported.get(day, {}), regimes_of(sheet))
        if (sheet := told.get(day))
        else DayMeasures(day, imported=imported[day])
        for day in sorted({*told, *imported})
    ]


def _conduct(sheet: DaySheet) -> Values:
    kept, judged = opportunities_of(sheet).discipline
    values = {Measure.ROUTINE: _ROUTINE[sheet.routine]} if sheet.routine else {}
    if judged:
        values[Measure.ADHERENCE] = kept / judged
    # With no debrief and no verdict, having no error on record is not the same as having made none.
    if judged or sheet.slips or sheet.debriefed:
        values[Measure.ERROR_RATE] = min(1.0, len(sheet.slips) / max(1, len(sheet.trades)))
    return values


def _told(sheet: DaySheet) -> Values:
    results = sheet.results
    values = {Measure.TRADE_COUNT: float(len(sheet.trades))} if sheet.trades else {}
    if results:
        values |= {Measure.WIN_RATE: results.count(1) / len(results), Measure.DRAWDOWN: deepest_fall(results)}
    return values


def _imported(trades: Sequence[tuple[date, Trade]]) -> Iterator[tuple[date, Values]]:
    """A trade counts on the day of its last exit."""
    by_day: dict[date, list[Bet]] = {day: [] for day, _ in trades}
    day_of = {id(trade): day for day, trade in trades}
    for position in closed_trades(trade for _, trade in trades):
        by_day[day_of[id(position.rows[-1])]].append(bet_on(position))
    currencies = currencies_of(trade for _, trade in trades)
    latest: deque[Bet] = deque(maxlen=FEE_TRADES)
    for day in sorted(by_day):
        if not (bets := by_day[day]):
            yield day, {}
            continue
        values = {Measure.TRADE_COUNT: len(bets), Measure.WIN_RATE: sum(bet.net > 0 for bet in bets) / len(bets)}
        if main := [bet for bet in bets if bet.currency == currencies[0]]:
            values[Measure.DRAWDOWN] = deepest_fall(bet.net for bet in main)
            latest.extend(main)
            if (share := fee_share(latest)) is not None:
                values[Measure.FEE_SHARE] = min(1.0, share)
        yield day, values
