"""A trader's results in groups, each with its sample: by hour, weekday, instrument, setup and run of losses."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from atlas.insight.record.imported import match
from atlas.insight.record.sheet import result_sign
from atlas.insight.wording import gist
from atlas.policy.rules.checks import DayTrade, main_currency
from atlas.policy.rules.tally import TradedDay
from atlas.statements.cells.contracts import futures_root

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class TradeResult:
    """None is "not known"."""

    day: date
    lost: bool | None  # None for a scratch.
    net: Decimal | None
    hour: int | None = None  # Of its entry, on the session's clock.
    instrument: str | None = None
    losses_before: int = 0  # In a row, that day, when it was opened.
    worst_run_before: int = 0
    setup: str | None = None


@dataclass(frozen=True)
class Sample:
    results: Sequence[TradeResult]

    @property
    def days(self) -> int:
        return len({each.day for each in self.results})

    @property
    def won(self) -> int:
        return sum(each.lost is False for each in self.results)

    @property
    def lost(self) -> int:
        return sum(each.lost is True for each in self.results)

    @property
    def amounts(self) -> list[Decimal]:
        return [each.net for each in self.results if each.net is not None]


@dataclass(frozen=True)
class Results:
    """Told and recorded trades, each once, as the day's tally counts them. Money is in the main currency alone."""

    days: Sequence[TradedDay]

    @cached_property
    def currency(self) -> str | None:
        return main_currency(trade for day in self.days for trade in day.tally.trades)

    @cached_property
    def trades(self) -> list[TradeResult]:
        return [result for day in self.days for result in self._of_day(day)]

    @cached_property
    def day_nets(self) -> dict[date, Decimal]:
        """With the totals that were told, and the exits from positions that are still open."""
        nets = {}
        for day in self.days:
            recorded = [net for name, net in day.recorded.trades.net.items() if name in (None, self.currency)]
            if amounts := [*recorded, *day.told]:
                nets[day.plan.day] = sum(amounts, Decimal(0))
        return nets

    @cached_property
    def longest_runs(self) -> dict[date, int]:
        return {day.plan.day: max(_runs(_by_exit(_ended(day)))) for day in self.days}

    def by(self, key: Callable[[TradeResult], Key | None]) -> dict[Key, Sample]:
        return _grouped(self.trades, key)

    def by_setup(self) -> dict[str, Sample]:
        """Only the trader can name a setup. Its money is the record's, where the trade is there too."""
        names: dict[str, str] = {}
        results = []
        for day in self.days:
            pairs = match(day.sheet.trades, day.recorded.trades.closed).pairs
            held = {told.ref: position for told, position in pairs}
            for told in (each for each in day.sheet.trades if each.setup):
                setup, sign = names.setdefault(gist(told.setup or ""), told.setup or ""), result_sign(told)
                if position := held.get(told.ref):
                    lost, net = (
                        position.net < 0 if position.net else None,
                        self._in_main(position.net, position.currency),
                    )
                elif sign is not None:
                    lost = sign < 0 if sign else None
                    net = None if told.pnl is None else Decimal(repr(-abs(told.pnl) if lost else told.pnl))
                else:
                    continue
                results.append(TradeResult(day.plan.day, lost, net, setup=setup))
        return _grouped(results, lambda each: each.setup)

    def _of_day(self, day: TradedDay) -> Iterator[TradeResult]:
        ended = _ended(day)
        exits = _by_exit(ended)
        runs, times = _runs(exits), [each.closed_at for each in exits if each.closed_at]
        worst, places = list(accumulate(runs, max)), {id(each): place for place, each in enumerate(exits)}
        for trade in ended:
            # Only what had closed by its entry can have led to it.
            before = places[id(trade)]
            before = min(before, bisect_right(times, trade.opened_at)) if trade.opened_at else before
            position, told = trade.position, [amount for _, amount in trade.realised]
            yield TradeResult(
                day=day.plan.day,
                lost=trade.lost,
                net=self._in_main(position.net, position.currency) if position else told[0] if told else None,
                hour=_hour(trade.opened_at, day),
                instrument=(futures_root(position.instrument) or position.instrument) if position else None,
                losses_before=runs[before],
                worst_run_before=worst[before],
            )

    def _in_main(self, net: Decimal, currency: str | None) -> Decimal | None:
        return net if currency in (None, self.currency) else None


def _ended(day: TradedDay) -> list[DayTrade]:
    return [
        each
        for each in day.tally.trades
        if (each.closed_at if each.position else each.is_entry and (each.lost is not None or each.realised))
    ]


def _by_exit(trades: Sequence[DayTrade]) -> list[DayTrade]:
    """What was only told has no time, and follows the record."""
    return sorted(trades, key=lambda each: each.closed_at or datetime.max.replace(tzinfo=UTC))


def _runs(exits: Iterable[DayTrade]) -> list[int]:
    """The losses in a row before the first exit, and after each. A scratch neither ends a run nor adds to it."""
    return list(accumulate(exits, lambda run, each: run if each.lost is None else (run + 1) * each.lost, initial=0))


def _hour(at: datetime | None, day: TradedDay) -> int | None:
    return at.astimezone(day.profile.session_zone).hour if at else None


def _grouped(results: Iterable[TradeResult], key: Callable[[TradeResult], Key | None]) -> dict[Key, Sample]:
    groups: defaultdict[Key, list[TradeResult]] = defaultdict(list)
    for each in results:
        if (name := key(each)) is not None:
            groups[name].append(each)
    return {name: Sample(own) for name, own in groups.items()}
