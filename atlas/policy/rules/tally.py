"""One tally a day, from what the trader told and what is on record. Each trade counts once, and the record wins."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from math import ceil

from atlas.domain.day import DayPlan
from atlas.domain.journal.facts import Answer, Debrief, Entry, FormChanged, Outcome, TradeTold
from atlas.domain.journal.rules import DayTotal, RulesChecked
from atlas.domain.trading.fills import FedPosition, FeedState
from atlas.domain.trading.rules import Rule
from atlas.domain.trading.statement_imports import DayTrades
from atlas.domain.trading.trades import Position
from atlas.domain.user_md.profile import Profile
from atlas.insight.record.imported import ROUNDING, bears_out, match
from atlas.insight.record.sheet import DaySheet, sheet_of
from atlas.policy.day.rhythm import day_edges
from atlas.policy.rules.checks import DayTrade, RuleCheck, RuleState, check_day, main_currency, net_of, trades_by_day
from atlas.policy.rules.fed_day import has_failed, unpriced_in, with_fed

# What is told this soon after a recorded exit, or summed up this soon after an import, is about the record.
SAME_NEWS = timedelta(minutes=15)


@dataclass(frozen=True)
class RecordedDay:
    """The day's imported and fed trades, and when the record last grew."""

    trades: DayTrades = field(default_factory=DayTrades)
    as_of: datetime | None = None
    fed: Sequence[FedPosition] = ()
    feeds: Sequence[FeedState] = ()
    _alone: "list[DayTally]" = field(default_factory=list, init=False, repr=False, compare=False)

    def alone(self, profile: Profile, plan: DayPlan) -> "DayTally | None":
        """Without what they told, if a feed shows a trade. A turn asks many times, and a scalper's day is long."""
        if self.fed and not self._alone:
            self._alone.append(tally_of(profile, plan, sheet_of(plan.day, ()), self))
        return next((tally for tally in self._alone if tally.count), None)


@dataclass(frozen=True)
class Discrepancy:
    """What they told, beside what is on record. None stands for a win or a loss that was told with no figure."""

    told: Decimal | None
    recorded: Decimal
    instrument: str | None = None  # None for the day's total.


@dataclass(frozen=True)
class DayTally:
    trades: tuple[DayTrade, ...]
    checks: tuple[RuleCheck, ...]
    net: Decimal | None  # None until any of the day's money is known.
    currency: str | None
    is_rough: bool  # The net rests on a total that they gave.
    unpriced: int  # Trades that have ended, and whose money is in no figure.
    other_currencies: tuple[str, ...]
    discrepancies: tuple[Discrepancy, ...]
    last_loss_at: datetime | None  # For a loss that was only told, when they told it.
    last_trade_at: datetime | None
    feeds: tuple[FeedState, ...] = ()
    held: tuple[FedPosition, ...] = ()
    has_a_gap: bool = False  # A feed has failed, so there may be trades that nothing here shows.

    @property
    def count(self) -> int:
        return sum(trade.is_entry for trade in self.trades)

    @property
    def has_lost(self) -> bool:
        return self.last_loss_at is not None or (self.net or 0) < 0

    def minutes_to_wait(self, wait: int, now: datetime) -> int:
        waited = timedelta.max if self.last_loss_at is None else max(now - self.last_loss_at, timedelta(0))
        return max(0, ceil(wait - waited / timedelta(minutes=1)))


@dataclass(frozen=True)
class TradedDay:
    """All that a day's tally is made from."""

    profile: Profile
    plan: DayPlan
    sheet: DaySheet
    recorded: RecordedDay

    @cached_property
    def tally(self) -> DayTally:
        return tally_of(self.profile, self.plan, self.sheet, self.recorded)

    @property
    def told(self) -> list[Decimal]:
        """The money that is in no file."""
        return [amount for trade in self.tally.trades if trade.position is None for _, amount in trade.realised]

    def until(self, moment: datetime) -> "TradedDay":
        return replace(self, sheet=sheet_of(self.plan.day, (each for each in self.sheet.told if each.at <= moment)))


@dataclass(frozen=True)
class _ToldTrade:
    trade: TradeTold
    first: Entry
    ended: Entry | None  # The first to give its result. Any total from then on has its money in it.

    @property
    def money(self) -> Decimal | None:
        """ "Lost 200" may come with either sign. What an open trade shows is not yet realised."""
        trade = self.trade
        if trade.pnl is None or trade.outcome is Outcome.OPEN:
            return Decimal(0) if trade.outcome is Outcome.SCRATCH else None
        amount = Decimal(repr(trade.pnl))
        return -abs(amount) if trade.outcome is Outcome.LOSS else amount


def tally_of(profile: Profile, plan: DayPlan, sheet: DaySheet, recorded: RecordedDay) -> DayTally:
    mentions, totals = _mentions(sheet), [entry for entry in sheet.entries if isinstance(entry.fact, DayTotal)]
    on_record = _on_record(profile, plan, recorded.trades)
    unpriced_fills, before_the_feed = unpriced_in(recorded.fed, on_record), list[DayTrade]()
    all_mentions, all_totals = mentions, totals
    if recorded.fed:
        on_record = with_fed(on_record, recorded.fed, day_edges(profile, plan.day)[0])
        # A feed that is connected at noon knows nothing of the morning that they have told.
        began = min((trade.opened_at or plan.opens_at for trade in on_record), default=plan.ends_at)
        early = [each for each in mentions if each.ended and each.ended.at < began]
        before_the_feed = _with_totals([], early, [entry for entry in totals if entry.at < began], None)
        mentions, totals = [each for each in mentions if each not in early], [e for e in totals if e.at >= began]
    kept_mentions = [each for each in all_mentions if each not in mentions]
    kept_totals = all_totals[: len(all_totals) - len(totals)]
    debrief = next((entry for entry in sheet.entries if _is_of_the_debrief(entry)), None)
    moments = [at for trade in on_record for at, _ in trade.realised if at]
    losses = [trade.closed_at for trade in on_record if trade.lost and trade.closed_at]
    discrepancies: list[Discrepancy] = []
    if on_record:
        known_until = max(recorded.as_of or plan.opens_at, max(moments, default=plan.opens_at) + SAME_NEWS)

        def is_covered(entry: Entry, margin: timedelta = timedelta(0)) -> bool:
            is_recounted = entry.at >= plan.closes_at or (debrief is not None and _not_after(debrief, entry))
            return is_recounted or entry.at <= known_until + margin

        positions = [trade.position for trade in on_record if trade.position]
        pairs = _paired(mentions, positions, {each.trade.ref for each in mentions if is_covered(each.first)})
        discrepancies += filter(None, (_discrepancy(each, pairs.get(each.trade.ref)) for each in mentions))
        mentions = [each for each in mentions if each.trade.ref not in pairs]
        on_record, mentions = _without_held_twice(on_record, mentions)
        # The record answers for a total, unless one that came later says that the day has since got worse.
        totals = totals[-1:]
        if totals and (told := _net_in(totals[0])) is not None:
            by_then = (_told(each) for each in mentions if _not_after(each.first, totals[0]))
            net = net_of([*before_the_feed, *on_record, *by_then])
            if _agree(told, net) or is_covered(totals[0], SAME_NEWS) or told > net:
                is_outdated = any(at > totals[0].at for at in moments)
                discrepancies += [] if _agree(told, net) or is_outdated else [Discrepancy(told, net)]
                totals = []
    trades = _with_totals([*before_the_feed, *on_record], mentions, totals, debrief)
    mentions, totals = [*kept_mentions, *mentions], [*kept_totals, *totals]
    summed_up = next((entry for entry in reversed(totals) if _net_in(entry) is not None), None)
    told_at = [each.ended.at for each in mentions if each.ended and each.trade.result is Outcome.LOSS]
    # One that is told after the close happened at some time before it, and starts no wait now.
    losses += [at if at < plan.closes_at else plan.opens_at for at in told_at]
    currency = main_currency(trades)
    return DayTally(
        trades=tuple(trades),
        checks=tuple(check_day(profile, plan.day, trades)),
        net=net_of(trades) if any(trade.realised for trade in trades) else None,
        currency=currency,
        is_rough=summed_up is not None,
        unpriced=unpriced_fills
        + sum(
            each.money is None and each.ended is not None and not (summed_up and _not_after(each.ended, summed_up))
            for each in mentions
        ),
        other_currencies=tuple(sorted({t.currency for t in trades if t.currency and t.realised} - {currency or ""})),
        discrepancies=tuple(discrepancies),
        last_loss_at=max(losses, default=None),
        last_trade_at=max(
            [*moments, *((each.ended or each.first).at for each in mentions), *(entry.at for entry in totals)],
            default=None,
        ),
        feeds=tuple(recorded.feeds),
        held=tuple(each for each in recorded.fed if each.held),
        has_a_gap=any(has_failed(feed, plan) for feed in recorded.feeds),
    )


def verdict_of(tally: DayTally, sheet: DaySheet) -> RulesChecked:
    """For Discipline. A rule is judged if the trades show how it fared, and it stood before the first of them."""
    entries = [trade for trade in tally.trades if trade.is_entry]
    shown = {
        Rule.DAILY_LOSS: tally.net is not None and not tally.unpriced,
        Rule.SIZE: any(trade.size for trade in entries),
        **dict.fromkeys((Rule.WAIT, Rule.LAST_ENTRY), any(trade.opened_at for trade in entries)),
    }
    told = (entry.at for entry in sheet.entries if isinstance(entry.fact, TradeTold | DayTotal))
    began = min([*told, *(trade.opened_at for trade in entries if trade.opened_at)], default=None)
    late = {
        name
        for entry in sheet.entries
        if isinstance(entry.fact, FormChanged) and began and entry.at > began
        for name in entry.fact.fields
    }
    checks = [check for check in tally.checks if entries and check.rule not in late]
    unbroken = [] if tally.has_a_gap else [each for each in checks if each.state < RuleState.BROKEN]
    # Changing a rule does not unbreak it.
    already = [rule for verdict in sheet.facts(RulesChecked)[-1:] for rule in verdict.broken if rule in late]
    return RulesChecked(
        kept=tuple(each.rule for each in unbroken if shown.get(each.rule, True)),
        broken=(*(each.rule for each in checks if each.state is RuleState.BROKEN), *already),
    )


def _on_record(profile: Profile, plan: DayPlan, held: DayTrades) -> list[DayTrade]:
    undated = {id(row.trade) for row in held.rows if not row.timed}
    return [
        replace(trade, opened_at=None) if trade.position and id(trade.position.rows[-1]) in undated else trade
        for trade in trades_by_day(profile, held.positions).get(plan.day, ())
    ]


def _mentions(sheet: DaySheet) -> list[_ToldTrade]:
    told: dict[int, list[tuple[Entry, TradeTold]]] = {}
    for entry in sheet.entries:
        if isinstance(entry.fact, TradeTold):
            told.setdefault(entry.fact.ref, []).append((entry, entry.fact))
    mentions = []
    for trade in sheet.trades:
        own = told[trade.ref]
        over = [(entry, fact) for entry, fact in own if fact.result not in (None, Outcome.OPEN)]
        ended = over[0][0] if over and trade.result is not Outcome.OPEN else None
        # What it showed while it was open is not what it made.
        if not any(fact.pnl is not None for _, fact in over):
            trade = trade.model_copy(update={"pnl": None})
        mentions.append(_ToldTrade(trade, own[0][0], ended))
    return mentions


def _paired(mentions: Sequence[_ToldTrade], positions: Sequence[Position], covered: set[int]) -> dict[int, Position]:
    """By ref. A trade told since the record was made is a new one, unless its figure is on record."""
    pairs: dict[int, Position] = {}
    left = [each for each in mentions if each.trade.ref in covered and each.ended is not None]
    found = match([each.trade for each in left], positions)
    pairs |= {told.ref: position for told, position in found.pairs}
    free = list(found.unmentioned)
    for each in mentions:
        ref = each.trade.ref
        if ref in pairs:
            continue
        if ref not in covered:
            fitting = [one for one in free if each.money and _agree(each.money, one.net)]
        elif each.trade.outcome is Outcome.OPEN:
            fitting = [one for one in free if one.is_open or one.closed_at >= each.first.at]
        else:
            fitting = [one for one in free if (one.opened_at or each.first.at) <= (each.ended or each.first).at]
        if fitting:
            pairs[ref] = fitting[0]
            free.remove(fitting[0])
    return pairs


def _without_held_twice(
    on_record: Sequence[DayTrade], mentions: Sequence[_ToldTrade]
) -> tuple[list[DayTrade], list[_ToldTrade]]:
    """An entry that only a feed shows, and that they told of too. If they told its end, the feed has missed that."""
    trades, left = [], list(mentions)
    free = list(mentions)
    for trade in on_record:
        opened = trade.opened_at if trade.position is None else None
        same = next((each for each in free if opened and (each.ended is None or each.ended.at >= opened)), None)
        if same:
            free.remove(same)
        if same is None or same.ended is None:
            trades.append(trade)
            left = [each for each in left if each is not same]
    return trades, left


def _discrepancy(told: _ToldTrade, position: Position | None) -> Discrepancy | None:
    if position is None or position.is_open:
        return None
    if told.money:
        differs = not _agree(told.money, position.net) and not _agree(told.money, position.gross)
    else:
        differs = bears_out(position, told.trade) is False
    return Discrepancy(told.money or None, position.net, position.instrument) if differs else None


def _with_totals(
    on_record: Sequence[DayTrade], mentions: Sequence[_ToldTrade], totals: Sequence[Entry], debrief: Entry | None
) -> list[DayTrade]:
    """A total is the money, and the trades, that the ones known by then leave unexplained."""
    stated = [net for entry in totals if (net := _net_in(entry)) is not None]
    if stated and debrief is not None:
        recounted = [each for each in mentions if _not_after(debrief, each.first)]
        nets = list(accumulate((each.money or Decimal(0) for each in mentions), initial=net_of(on_record)))[1:]
        # The debrief goes through the trades that a total had summed up. Only those beyond it are news.
        within = next((n for n, net in enumerate(nets, 1) if _agree(stated[-1], net)), len(mentions))
        last = totals[-1]
        mentions = [
            replace(each, first=last, ended=each.ended and last)
            if each in recounted and place < within and not _not_after(each.first, last)
            else each
            for place, each in enumerate(mentions)
        ]
    trades, waiting, added = list(on_record), list(mentions), Decimal(0)
    for entry, following in zip(totals, [*totals[1:], None], strict=False):
        trades += [_told(each) for each in waiting if _not_after(each.first, entry)]
        waiting = [each for each in waiting if not _not_after(each.first, entry)]
        count = entry.fact.trades if isinstance(entry.fact, DayTotal) else None
        trades += [DayTrade()] * ((count or 0) - sum(trade.is_entry for trade in trades))
        # One that is restated with no trade between was a slip of the tongue, and reached no limit.
        is_restated = (
            following is not None
            and _net_in(following) is not None
            and not any(_not_after(each.first, following) for each in waiting)
        )
        if (net := _net_in(entry)) is not None and not is_restated:
            known = (each.money or 0 for each in mentions if each.ended and _not_after(each.ended, entry))
            gap = net - net_of(on_record) - sum(known) - added
            trades.append(DayTrade(realised=((None, gap),), is_entry=False))
            added += gap
    return [*trades, *map(_told, waiting)]


def _told(mention: _ToldTrade) -> DayTrade:
    trade, money = mention.trade, mention.money
    return DayTrade(
        size=Decimal(repr(trade.size)) if trade.size else None,
        realised=() if money is None else ((None, money),),
        lost={Outcome.LOSS: True, Outcome.WIN: False}.get(trade.result) if trade.result else None,
    )


def _net_in(entry: Entry) -> Decimal | None:
    return Decimal(repr(entry.fact.net)) if isinstance(entry.fact, DayTotal) and entry.fact.net is not None else None


def _agree(told: Decimal, recorded: Decimal) -> bool:
    return abs(told - recorded) <= abs(told) * Decimal(repr(ROUNDING))


def _not_after(entry: Entry, other: Entry) -> bool:
    """By when it was said, since the janitor files things late. What one turn reports has no order."""
    if entry.sources and other.sources:
        return min(entry.sources) <= max(other.sources)
    return entry.id <= other.id or (entry.at, entry.sources) == (other.at, other.sources)


def _is_of_the_debrief(entry: Entry) -> bool:
    return isinstance(entry.fact, Debrief) or (
        isinstance(entry.fact, Answer) and entry.fact.item.startswith("debrief.")
    )
