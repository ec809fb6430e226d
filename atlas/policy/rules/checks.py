"""A day's trades held against the trader's own rules: what is left of each, and which trades went against it.

A limit that has been reached stays reached for the day, since a trader who kept the rule would have stopped there.
"""

from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import IntEnum
from itertools import accumulate

from atlas.domain.trading.rules import Limit, Rule
from atlas.domain.trading.trades import Position
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.rhythm import day_finder
from atlas.policy.day.slot_times import DAY, instant_at

NEAR = Decimal("0.8")


class RuleState(IntEnum):
    CLEAR = 0
    NEAR = 1
    REACHED = 2
    BROKEN = 3


@dataclass(frozen=True, kw_only=True)
class DayTrade:
    """A trade as one day sees it. None is "not known", and what is not known breaks no rule."""

    opened_at: datetime | None = None
    closed_at: datetime | None = None
    instrument: str | None = None
    size: Decimal | None = None  # The most that was held at once.
    realised: tuple[tuple[datetime | None, Decimal], ...] = ()  # Its money on this day, and when.
    currency: str | None = None
    lost: bool | None = None  # None while it is open, and for a scratch, which neither ends a run nor adds to it.
    is_entry: bool = True  # False for money alone, such as a position that was opened on an earlier day.
    position: Position | None = None  # None for a trade that was only told.


@dataclass(frozen=True)
class RuleCheck:
    """`used` is the loss so far, the trades, the run of losses or the largest size. The two timed rules have none."""

    rule: Rule
    limit: Limit
    state: RuleState
    used: Decimal | int | None = None
    left: Decimal | int | None = None
    against: tuple[DayTrade, ...] = ()


def check_day(profile: Profile, day: date, trades: Sequence[DayTrade]) -> list[RuleCheck]:
    """One for each rule that the profile sets. `trades` are in the order of opening."""
    return [_check(rule, limit, profile, day, trades) for rule, limit in profile.limits.items()]


def trades_by_day(profile: Profile, positions: Iterable[Position]) -> dict[date, list[DayTrade]]:
    """Oldest day first. A position is an entry on the day of its opening, and its money counts when it is realised.

    A time with no zone is read on the session's clock.
    """

    def placed(moment: datetime) -> datetime:
        return moment if moment.tzinfo else moment.replace(tzinfo=profile.session_zone)

    day_of = day_finder(profile)
    days: defaultdict[date, list[DayTrade]] = defaultdict(list)
    for position in sorted(positions, key=lambda each: placed(each.opened_at or each.rows[0].closed_at)):
        entered = day_of(placed(position.opened_at or position.rows[0].closed_at))
        money: dict[date, list[tuple[datetime | None, Decimal]]] = {entered: []}
        for row in position.rows:
            money.setdefault(day_of(placed(row.closed_at)), []).append((placed(row.closed_at), row.net))
        whole = DayTrade(
            opened_at=placed(position.opened_at) if position.opened_at else None,
            instrument=position.instrument,
            size=_most_held(position),
            currency=position.currency,
            position=position,
        )
        for day, realised in money.items():
            trade = replace(whole, realised=tuple(realised), is_entry=day == entered)
            if day == max(money) and not position.is_open:
                lost = position.net < 0 if position.net else None
                trade = replace(trade, closed_at=placed(position.closed_at), lost=lost)
            days[day].append(trade)
    return dict(sorted(days.items()))


def main_currency(trades: Iterable[DayTrade]) -> str | None:
    """The currency of most of the day's trades. Atlas converts nothing, so money in any other is left out."""
    counts = Counter(trade.currency for trade in trades if trade.currency and trade.realised)
    return max(counts, key=counts.__getitem__, default=None)


def net_of(trades: Sequence[DayTrade]) -> Decimal:
    return sum((amount for money in _money(trades) for _, amount in money), Decimal(0))


def last_entry_at(profile: Profile, day: date, limit: time) -> datetime:
    """The moment that `no_trading_after` means on this day, also in a session that crosses midnight."""
    zone, start, end = profile.session_zone, profile.session_start, profile.session_end
    opens, closes = instant_at(day, start, zone), instant_at(day if end > start else day + DAY, end, zone)
    middle = opens + (closes - opens) / 2
    return min((instant_at(on, limit, zone) for on in (day, day + DAY)), key=lambda at: abs(at - middle))


def is_looser(profile: Profile, rule: Rule, old: Limit | None, new: Limit | None) -> bool:
    """None is no rule at all."""
    if old is None or new is None:
        return old is not None

    def room(limit: Limit) -> Decimal:
        if isinstance(limit, time):
            return Decimal(last_entry_at(profile, date(2001, 1, 1), limit).timestamp())
        return Decimal(-limit if rule is Rule.WAIT else limit)

    return room(new) > room(old)


def _check(rule: Rule, limit: Limit, profile: Profile, day: date, trades: Sequence[DayTrade]) -> RuleCheck:
    entries = [trade for trade in trades if trade.is_entry]
    if isinstance(limit, time):
        cutoff = last_entry_at(profile, day, limit)
        return _kept_or_broken(rule, limit, [each for each in entries if each.opened_at and each.opened_at > cutoff])
    if rule is Rule.SIZE:
        largest = max((trade.size for trade in entries if trade.size), default=None)
        return replace(_kept_or_broken(rule, limit, [e for e in entries if e.size and e.size > limit]), used=largest)
    if rule is Rule.WAIT:
        return _kept_or_broken(rule, limit, _too_soon(trades, timedelta(minutes=int(limit))))
    if rule is Rule.TRADES:
        return _counted(rule, limit, len(entries), len(entries) >= limit, entries[int(limit) :])
    if rule is Rule.DAILY_LOSS:
        return _running(rule, limit, trades, [[(at, -amount) for at, amount in money] for money in _money(trades)])
    results = [[] if each.lost is None else [(each.closed_at, Decimal(each.lost))] for each in trades]
    return _running(rule, limit, trades, results)


def _kept_or_broken(rule: Rule, limit: Limit, against: Iterable[DayTrade]) -> RuleCheck:
    taken = tuple(against)
    return RuleCheck(rule, limit, RuleState.BROKEN if taken else RuleState.CLEAR, against=taken)


def _counted(
    rule: Rule, limit: Decimal | int, used: Decimal | int, reached: bool, against: list[DayTrade]
) -> RuleCheck:
    if reached:
        return RuleCheck(rule, limit, RuleState.BROKEN if against else RuleState.REACHED, used, 0, tuple(against))
    near = used >= NEAR * limit if rule is Rule.DAILY_LOSS else used > 0 and limit - used == 1
    return RuleCheck(rule, limit, RuleState.NEAR if near else RuleState.CLEAR, used, limit - used)


Steps = Sequence[Sequence[tuple[datetime | None, Decimal]]]


def _running(rule: Rule, limit: Decimal | int, trades: Sequence[DayTrade], steps: Steps) -> RuleCheck:
    """Follows the day's loss, or its run of losses, through the closings in the order in which they happened."""
    used, reached, against = Decimal(0), False, []
    for event in _in_order(trades, steps):
        if isinstance(event, DayTrade):
            if reached:
                against.append(event)
        else:
            used = used + event if event or rule is Rule.DAILY_LOSS else Decimal(0)
            reached = reached or used >= limit
    return _counted(rule, limit, used if rule is Rule.DAILY_LOSS else int(used), reached, against)


def _in_order(trades: Sequence[DayTrade], steps: Steps) -> Iterator[DayTrade | Decimal]:
    """Entries and their steps as one sequence. Whatever has no time follows all that is listed before it."""
    waiting: list[tuple[datetime, Decimal]] = []
    for trade, own in zip(trades, steps, strict=True):
        began = trade.opened_at or next((at for at, _ in trade.realised), None)
        while waiting and (began is None or waiting[0][0] <= began):
            yield waiting.pop(0)[1]
        if trade.is_entry:
            yield trade
        for at, step in own:
            if at is None:
                yield step
            else:
                insort(waiting, (at, step), key=lambda each: each[0])
    yield from (step for _, step in waiting)


def _too_soon(trades: Sequence[DayTrade], wait: timedelta) -> Iterator[DayTrade]:
    losses: list[datetime] = []
    for trade in trades:
        if opened := trade.opened_at:
            losses = [at for at in losses if opened < at + wait]
            if trade.is_entry and any(at <= opened for at in losses):
                yield trade
        if trade.lost and trade.closed_at:
            losses.append(trade.closed_at)


def _money(trades: Sequence[DayTrade]) -> Steps:
    counted = (None, main_currency(trades))
    return [trade.realised if trade.currency in counted else () for trade in trades]


def _most_held(position: Position) -> Decimal | None:
    """In one account, since a copied trade has the rows of several."""
    if position.quantity is None or position.opened_at is None:
        return position.quantity
    changes: list[tuple[datetime, int, Decimal]] = []
    for row in (row for row in position.rows if row.account == position.account):
        opened, size = row.opened_at or position.opened_at, row.quantity or Decimal(0)
        # At one moment exits come before entries, except the exit of what was entered at that same moment.
        changes += [(opened, 1, size), (row.closed_at, 2 * (row.closed_at <= opened), -size)]
    return max(accumulate(size for _, _, size in sorted(changes)))
