"""Where each prop account stands, and what Atlas cannot see of it. Every doubt is settled toward less room."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from atlas.domain.day import DayPlan
from atlas.domain.journal.prop import PropAccount, Trail
from atlas.domain.trading.statement_imports import ImportedTrade
from atlas.policy.prop.limits import ZERO, Movement, PropProgress, Room, daily_room, progress_of
from atlas.policy.rules.tally import TradedDay

# Fees and payouts that Atlas never sees add up, so an older balance is asked for again.
BALANCE_LASTS = timedelta(days=31)


class PropDoubt(StrEnum):
    INTRADAY = "intraday"
    UNPRICED = "unpriced"
    UNSEEN_DAYS = "unseen_days"
    OTHER_CURRENCY = "other_currency"
    WHICH_ACCOUNT = "which_account"
    ALREADY_IN_BALANCE = "already_in_balance"
    BEST_DAY = "best_day"


@dataclass(frozen=True)
class PropReading:
    account: PropAccount
    daily: Room | None
    progress: PropProgress | None  # None with no balance, or one that is too old.
    doubts: tuple[PropDoubt, ...]
    moved_today: bool

    @property
    def may_be_less(self) -> bool:
        return bool(
            {PropDoubt.INTRADAY, PropDoubt.UNPRICED, PropDoubt.UNSEEN_DAYS, PropDoubt.OTHER_CURRENCY} & {*self.doubts}
        )

    @property
    def is_worst_case(self) -> bool:
        return bool({PropDoubt.WHICH_ACCOUNT, PropDoubt.ALREADY_IN_BALANCE} & {*self.doubts})


def first_day_needed(accounts: Sequence[PropAccount], today: date) -> date:
    """Yesterday at the latest, since the firm's day may have begun in it."""
    given = (each.balance.day for each in accounts if each.balance and today - each.balance.day <= BALANCE_LASTS)
    return min([today - timedelta(days=1), *given])


def readings_of(accounts: Sequence[PropAccount], days: Sequence[TradedDay], now: datetime) -> list[PropReading]:
    """`days` run from `first_day_needed` to today."""
    return [_Ledger(account, accounts, now).read(days) for account in accounts]


@dataclass
class _Ledger:
    account: PropAccount
    accounts: Sequence[PropAccount]
    now: datetime
    doubts: set[PropDoubt] = field(default_factory=set)

    def read(self, days: Sequence[TradedDay]) -> PropReading:
        account, terms, today = self.account, self.account.terms, days[-1].plan.day
        first = first_day_needed([account], today)
        given = account.balance if account.balance and account.balance.day >= first else None
        by_day = [self._movements(day) for day in days if day.plan.day >= first]
        movements = sorted((each for own in by_day for each in own), key=lambda each: each.at)
        if given and given.amount == terms.start and given.best_day == 0:
            # An untouched account has won nothing, so those wins were made in another.
            movements = [each for each in movements if not (each.in_balance and each.amount > 0)]
        progress = progress_of(account, given, movements, self.now) if given else None
        if given and progress:
            if terms.trail is Trail.INTRADAY and (terms.lock is None or progress.floor < terms.lock):
                self.doubts.add(PropDoubt.INTRADAY)
            if any(_is_unseen(day) for day in days if day.plan.opens_at > given.at and day.plan.day < today):
                self.doubts.add(PropDoubt.UNSEEN_DAYS)
            if terms.consistency and given.best_day is None:
                self.doubts.add(PropDoubt.BEST_DAY)
        doubts = tuple(each for each in PropDoubt if each in self.doubts)
        return PropReading(account, daily_room(terms, movements, self.now), progress, doubts, bool(by_day[-1]))

    def _movements(self, day: TradedDay) -> list[Movement]:
        account, given, plan = self.account, self.account.balance, day.plan
        is_open = plan.ends_at > self.now
        # Doubts about a day that the balance has taken in are settled.
        doubts = self.doubts if is_open or (given and plan.day >= given.day) else set()
        taken = {each.broker_digest for each in self.accounts if each is not account} - {account.broker_digest}
        rows: defaultdict[str, list[ImportedTrade]] = defaultdict(list)
        for row in day.recorded.trades.rows:
            name = row.trade.account
            if name and (name != account.broker_digest if account.broker_digest else name in taken):
                continue
            if row.trade.currency in (None, account.terms.currency):
                rows[name].append(row)
            else:
                doubts.add(PropDoubt.OTHER_CURRENCY)
        if day.tally.unpriced > (day.until(given.at).tally.unpriced if given and not is_open else 0):
            doubts.add(PropDoubt.UNPRICED)
        own = list(self._recorded(rows.pop(account.broker_digest, []) if account.broker_digest else [], plan))
        candidates = [list(self._recorded(held, plan)) for held in rows.values()]
        told = list(self._told(day))
        is_alone = not any(each.first_day <= plan.day for each in self.accounts if each is not account)
        if account.has_every_trade or (is_alone and len(candidates) + bool(own) <= 1):
            return [*(own or _worst(candidates)), *told]
        worst = _worst(map(_losses, candidates))
        if any(not each.in_balance for held in (*candidates, told) for each in held):
            doubts.add(PropDoubt.WHICH_ACCOUNT)
        return [*own, *worst, *_losses(told)]

    def _recorded(self, rows: Sequence[ImportedTrade], plan: DayPlan) -> Iterator[Movement]:
        given = self.account.balance
        for row in rows:
            movement = Movement(row.trade.closed_at, row.trade.net)
            if given and not row.timed and plan.day == given.day:
                yield self._perhaps_in_balance(movement, plan)
            else:
                yield replace(movement, in_balance=given is not None and movement.at <= given.at)

    def _told(self, day: TradedDay) -> Iterator[Movement]:
        """What is told has no time, so it is taken to be of the session."""
        given, plan, amounts = self.account.balance, day.plan, day.told
        last = day.tally.last_trade_at or plan.opens_at
        at = min(max(last, plan.opens_at), plan.closes_at - timedelta(seconds=1), self.now)
        if given is None or plan.day != given.day:
            yield from (Movement(at, each, given is not None and plan.day < given.day) for each in amounts)
            return
        before = day.until(given.at).told
        yield from (Movement(at, each, in_balance=True) for each in before)
        is_sequel = amounts[: len(before)] == before
        since = amounts[len(before) :] if is_sequel else [sum(amounts, ZERO) - sum(before)]
        yield from (self._perhaps_in_balance(Movement(at, each), plan) for each in since if each)

    def _perhaps_in_balance(self, movement: Movement, plan: DayPlan) -> Movement:
        """Money with no time, on the day of the balance. A loss is counted again, and a win is not."""
        given = self.account.balance
        if given is None or given.at <= plan.opens_at or given.amount == self.account.terms.start:
            return movement
        self.doubts.add(PropDoubt.ALREADY_IN_BALANCE)
        return replace(movement, in_balance=movement.amount > 0)


def _worst(accounts: Iterable[list[Movement]]) -> list[Movement]:
    return min(accounts, key=lambda movements: sum(each.amount for each in movements), default=[])


def _losses(movements: Sequence[Movement]) -> list[Movement]:
    return [each for each in movements if each.amount < 0]


def _is_unseen(day: TradedDay) -> bool:
    return not day.tally.trades and not day.sheet.sat_out and (day.plan.trading or day.sheet.traded)
