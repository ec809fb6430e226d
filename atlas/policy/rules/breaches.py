"""The price of a broken rule: the recorded trades that were taken against each rule, and what they came to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from decimal import Decimal
from enum import StrEnum

from atlas.domain.trading.rules import Rule
from atlas.domain.trading.statement_imports import FileClock, ImportedTrade
from atlas.domain.trading.trades import Position, Trade, decisions_of
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.slot_times import instant_at
from atlas.policy.rules.checks import check_day, trades_by_day
from atlas.statements.statement import Amount

_BY_THE_CLOCK = (Rule.WAIT, Rule.LAST_ENTRY)


class Lack(StrEnum):
    """What a file does not say, and a rule needs."""

    TIMES = "times"
    ENTRY_TIMES = "entry_times"
    SIZES = "sizes"


@dataclass(frozen=True)
class Gap:
    rule: Rule
    lack: Lack
    trades: int

    @property
    def is_unchecked(self) -> bool:
        """Otherwise the order of exits, or of the file's rows, stood in for the order of entries."""
        return self.rule is Rule.SIZE or self.rule in _BY_THE_CLOCK


@dataclass(frozen=True)
class Breach:
    """The trades of one currency that were opened against one rule on one day."""

    rule: Rule
    day: date
    currency: str | None
    trades: tuple[Position, ...]

    @property
    def net(self) -> Decimal:
        return sum((each.net for each in self.trades), Decimal(0))


@dataclass(frozen=True)
class RulePrice:
    trades: int
    net: Decimal
    currency: str | None
    breaches: tuple[Breach, ...]
    gaps: tuple[Gap, ...]

    def against(self, rule: Rule | None = None) -> list[Position]:
        """Each once, however many rules it broke."""
        taken = (each for breach in self.breaches if rule in (None, breach.rule) for each in breach.trades)
        return list({id(each): each for each in taken}.values())

    def made_by(self, trades: Iterable[Position]) -> Decimal:
        return sum((each.net for each in trades if each.currency == self.currency), Decimal(0))

    @property
    def net_if_kept(self) -> Decimal:
        return self.net - self.made_by(self.against())

    def is_unchecked(self, rule: Rule) -> bool:
        return sum(gap.trades for gap in self.gaps if gap.rule is rule and gap.is_unchecked) == self.trades


def price_in_file(profile: Profile, rows: Sequence[Trade], total: Amount, clock: FileClock | None) -> RulePrice:
    """A time with no zone is read on `clock`, or else on the session's."""
    net, currency = total.value, total.currency
    if any(row.closed_at.time() != time.min for row in rows):
        has_entries = any(row.opened_at and row.opened_at.time() != time.min for row in rows)
        rows = [_on(clock, row) for row in rows] if clock else rows
        positions = [each if has_entries else replace(each, opened_at=None) for each in decisions_of(rows)]
        return _price(profile, positions, (), net, currency, date.min)
    # Midnight would fall in the trader's day before.
    dates = {row.closed_at.date() for row in rows}
    opens = {day: instant_at(day, profile.session_start, profile.session_zone) for day in dates}
    positions = [
        replace(each, rows=tuple(replace(row, closed_at=opens[row.closed_at.date()]) for row in each.rows))
        for each in decisions_of(rows)
    ]
    untimed = [replace(each, closed_at=each.rows[-1].closed_at) for each in positions]
    return _price(profile, (), untimed, net, currency, date.min)


def price_on_record(profile: Profile, rows: Sequence[ImportedTrade], first: date) -> RulePrice | None:
    """Of the rows from day `first` on, in the currency that most have. None without rules, or without rows."""
    if not profile.limits or not rows:
        return None
    amounts: defaultdict[str | None, list[Decimal]] = defaultdict(list)
    for row in rows:
        amounts[row.trade.currency].append(row.trade.net)
    currency = max(amounts, key=lambda each: len(amounts[each]))
    timed, untimed = (decisions_of(row.trade for row in rows if row.timed is has) for has in (True, False))
    return _price(profile, timed, untimed, sum(amounts[currency], Decimal(0)), currency, first)


def _on(clock: FileClock, row: Trade) -> Trade:
    return replace(
        row, opened_at=row.opened_at and clock.instant(row.opened_at), closed_at=clock.instant(row.closed_at)
    )


def _price(
    profile: Profile,
    timed: Sequence[Position],
    untimed: Sequence[Position],
    net: Decimal,
    unit: str | None,
    first: date,
) -> RulePrice:
    positions = [*timed, *(replace(each, opened_at=None) for each in untimed)]
    taken: defaultdict[tuple[Rule, date, str | None], list[Position]] = defaultdict(list)
    for day, trades in trades_by_day(profile, positions).items():
        for check in check_day(profile, day, trades) if day >= first else ():
            for position in filter(None, (each.position for each in check.against)):
                taken[check.rule, day, position.currency].append(position)
    lacking: Mapping[Lack, int] = {
        Lack.TIMES: len(untimed),
        Lack.ENTRY_TIMES: sum(each.opened_at is None for each in timed),
        Lack.SIZES: sum(each.quantity is None for each in positions),
    }
    gaps = (
        Gap(rule, lack, count)
        for lack, count in lacking.items()
        for rule in profile.limits
        if count and (lack is Lack.SIZES) == (rule is Rule.SIZE)
    )
    breaches = (Breach(*key, tuple(trades)) for key, trades in taken.items())
    return RulePrice(len(positions), net, unit, tuple(breaches), tuple(gaps))
