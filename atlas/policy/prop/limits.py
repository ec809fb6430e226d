"""What closed trades leave of a prop account's daily loss, drawdown, consistency rule and target."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import ROUND_CEILING, Decimal
from itertools import accumulate, groupby
from zoneinfo import ZoneInfo

from atlas.domain.journal.prop import ConsistencyBase, PropAccount, PropBalance, PropTerms, Trail
from atlas.policy.rules.checks import NEAR, RuleState

ZERO, CENT = Decimal(0), Decimal("0.01")


@dataclass(frozen=True)
class Movement:
    at: datetime
    amount: Decimal
    in_balance: bool = False  # The balance that the trader gave has it already. It still counts toward its day.


@dataclass(frozen=True)
class Room:
    """A floor that was touched stays so, whatever was won back afterwards."""

    limit: Decimal
    left: Decimal
    state: RuleState


@dataclass(frozen=True)
class Consistency:
    base: Decimal
    needed: Decimal  # The least base with which the best day passes.
    share: Decimal | None  # In percent. None without a profit.

    @property
    def is_met(self) -> bool:
        return self.base >= self.needed


@dataclass(frozen=True)
class PropProgress:
    balance: Decimal
    floor: Decimal
    room: Room
    profit: Decimal
    target: Decimal | None  # Raised, where the best day asks for more.
    best_day: Decimal
    earlier_winning_days: Decimal  # Their sum, before the firm's current day.
    consistency: Consistency | None


def firm_day(terms: PropTerms, at: datetime) -> date:
    """Named after the date on which it begins."""
    local = at.astimezone(ZoneInfo(terms.day_zone))
    return local.date() - timedelta(days=local.time() < terms.day_ends)


def daily_room(terms: PropTerms, movements: Sequence[Movement], now: datetime) -> Room | None:
    if terms.daily_loss is None:
        return None
    today = (each.amount for each in movements if firm_day(terms, each.at) == firm_day(terms, now))
    return _room(terms, terms.daily_loss, list(accumulate(today, initial=terms.daily_loss)))


def floor_under(terms: PropTerms, high: Decimal) -> Decimal:
    if terms.trail is Trail.STATIC:
        return terms.start - terms.drawdown
    floor = max(high, terms.start) - terms.drawdown
    return floor if terms.lock is None else min(floor, terms.lock)


def progress_of(account: PropAccount, given: PropBalance, movements: Sequence[Movement], now: datetime) -> PropProgress:
    """`movements` are in the order of time."""
    terms, balance = account.terms, given.amount
    floor = floor_under(terms, balance if terms.trail is Trail.INTRADAY else terms.start)
    floor = floor if given.floor is None else max(floor, given.floor)
    rooms, nets = [balance - floor], dict[date, Decimal]()
    first, today = firm_day(terms, given.at), firm_day(terms, now)
    by_day = {day: list(own) for day, own in groupby(movements, key=lambda each: firm_day(terms, each.at))}
    for day in sorted({first, *by_day}):
        for each in by_day.get(day, ()):
            if day >= first or not each.in_balance:
                nets[day] = nets.get(day, ZERO) + each.amount
            if not each.in_balance:
                balance += each.amount
                floor = max(floor, floor_under(terms, balance)) if terms.trail is Trail.INTRADAY else floor
                rooms.append(balance - floor)
        if first <= day < today:
            floor = max(floor, floor_under(terms, balance))
            rooms.append(balance - floor)
    profit = balance - (terms.start if account.profit_from is None else account.profit_from)
    best_day = max([ZERO, given.best_day or ZERO, *nets.values()])
    earlier = given.winning_days + sum(net for day, net in nets.items() if net > 0 and day < today)
    on_profit = terms.consistency_base is ConsistencyBase.PROFIT
    consistency = _consistency(terms, best_day, profit if on_profit else earlier + max(nets.get(today, ZERO), ZERO))
    target = max(terms.target, consistency.needed) if terms.target and consistency and on_profit else terms.target
    return PropProgress(
        balance, floor, _room(terms, terms.drawdown, rooms), profit, target, best_day, earlier, consistency
    )


def _room(terms: PropTerms, limit: Decimal, rooms: Sequence[Decimal]) -> Room:
    if min(rooms) < 0 or (min(rooms) == 0 and not terms.may_touch):
        return Room(limit, ZERO, RuleState.REACHED)
    return Room(limit, rooms[-1], RuleState.NEAR if rooms[-1] <= (1 - NEAR) * limit else RuleState.CLEAR)


def _consistency(terms: PropTerms, best_day: Decimal, base: Decimal) -> Consistency | None:
    if terms.consistency is None:
        return None
    exact = 100 * best_day / terms.consistency
    needed = exact.quantize(CENT, ROUND_CEILING)
    if terms.consistency_is_strict and best_day and base <= exact:
        needed = Decimal(int(exact) + 1)
    return Consistency(base, needed, 100 * best_day / base if base > 0 else None)
