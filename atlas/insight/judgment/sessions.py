"""A day as the judgment signals read it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from atlas.domain.journal.facts import AFTER_A_LOSS, Answer, Debrief, Entry, Moment, Outcome, Plan, Slip, TradeTold
from atlas.domain.trading.statement_imports import DayTrades, ImportedTrade, days_of
from atlas.domain.trading.trades import Position
from atlas.insight.record.days import DayLine, line_of
from atlas.insight.record.imported import match
from atlas.insight.record.sheet import DaySheet, sheet_of, sheets_of
from atlas.insight.scoring.opportunities import COSTS, Stat
from atlas.insight.wording import gist


@dataclass(frozen=True)
class TradingSession:
    sheet: DaySheet
    imported: DayTrades = field(default_factory=DayTrades)

    @property
    def day(self) -> date:
        return self.sheet.day

    @cached_property
    def line(self) -> DayLine:
        return line_of(self.sheet)

    @cached_property
    def morning(self) -> DaySheet:
        """What was told before anything was known of how the day went, and so is free of hindsight."""
        began = next((entry.at for entry in self.sheet.entries if _shows_trading(entry)), None)
        return sheet_of(self.day, (entry for entry in self.sheet.entries if began is None or entry.at < began))

    @property
    def plan(self) -> Plan:
        return self.morning.plan or Plan()

    @cached_property
    def kept(self) -> bool | None:
        """Whether they kept to the plan all day. None if they did not trade, or nobody judged it."""
        well, total = self.line.tally(Stat.DISCIPLINE)
        return well == total if total and self.line.traded else None

    @cached_property
    def matched(self) -> dict[int, Position]:
        """The statement's position for each told trade that has one, by the trade's number."""
        return {told.ref: position for told, position in match(self.sheet.trades, self.imported.positions).pairs}

    def on_plan(self, trade: TradeTold) -> bool | None:
        broke = any(slip.ref == trade.ref and Stat.DISCIPLINE in COSTS[slip.type] for slip in self.sheet.slips)
        if broke or trade.on_plan is not None:
            return not broke and trade.on_plan
        return True if self.kept else None

    @property
    def under_way(self) -> bool:
        return any(map(_shows_trading, self.sheet.entries))

    @cached_property
    def had_a_loss(self) -> bool:
        """A revenge error is not taken as proof of one, or a prediction of revenge would confirm itself."""
        sheet = self.sheet
        return (
            any(trade.result is Outcome.LOSS for trade in sheet.trades)
            or any(moment.type in AFTER_A_LOSS for moment in sheet.facts(Moment))
            or (sheet.debrief is not None and sheet.debrief.steady_after_loss is not None)
            or any(each.net < 0 for each in self.imported.closed)
        )

    def answer(self, item: str) -> str | None:
        return next((gist(each.text) for each in reversed(self.sheet.facts(Answer)) if each.item == item), None)


def sessions_of(entries: Iterable[Entry], trades: Iterable[ImportedTrade] = ()) -> list[TradingSession]:
    told = sheets_of(entries)
    imported = days_of(trades)
    return [
        TradingSession(told.get(day) or sheet_of(day, ()), imported.get(day, DayTrades()))
        for day in sorted({*told, *imported})
    ]


def trading_days(sessions: Iterable[TradingSession]) -> int:
    """Those on which they traded, by their own word or by a broker's."""
    return sum(bool(session.line.traded or session.imported.rows) for session in sessions)


def judged(sessions: Iterable[TradingSession]) -> list[TradingSession]:
    return [session for session in sessions if session.kept is not None]


def _shows_trading(entry: Entry) -> bool:
    fact = entry.fact
    return type(fact) in (TradeTold, Slip, Debrief) or (type(fact) is Moment and fact.type in AFTER_A_LOSS)
