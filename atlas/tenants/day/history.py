"""Past days with their told and recorded trades, for prop accounts and the record's figures."""

from collections.abc import Sequence
from datetime import date, timedelta

from atlas.domain.journal.prop import PropAccount
from atlas.domain.user_md.profile import Profile
from atlas.insight.record.sheet import sheet_of, sheets_of
from atlas.policy.day.rhythm import plan_day
from atlas.policy.prop.reading import first_day_needed
from atlas.policy.rules.tally import RecordedDay, TradedDay
from atlas.tenants.records.trades import Trades
from atlas.tenants.tenant import TenantTransaction

_DAY, _YEAR = timedelta(days=1), timedelta(days=365)


def days_of_prop_accounts(
    tx: TenantTransaction, profile: Profile | None, accounts: Sequence[PropAccount], today: date
) -> tuple[TradedDay, ...]:
    """Those before today that their count runs through. A trader with no such account pays nothing."""
    if profile is None or not accounts:
        return ()
    return _traded_days(tx, profile, first_day_needed(accounts, today), today - _DAY)


def latest_year(tx: TenantTransaction, profile: Profile, today: date) -> list[TradedDay]:
    """The days with trades. A year before the newest statement's end, if there is one, so an old file still counts."""
    ends = (each.overview.last_close.date() for each in Trades(tx.scope).imports() if each.overview.last_close)
    first = min(max(ends, default=today), today) - _YEAR
    days = _traded_days(tx, profile, first, today, with_empty=False)
    return [day for day in days if day.recorded.trades.rows or day.tally.trades]


def _traded_days(
    tx: TenantTransaction, profile: Profile, first: date, last: date, *, with_empty: bool = True
) -> tuple[TradedDay, ...]:
    trades = Trades(tx.scope)
    sheets, held = sheets_of(tx.journal.since(first)), trades.by_day(first, last, profile)
    as_of = trades.last_added_at() if held else None
    days = (first + ahead * _DAY for ahead in range((last - first).days + 1))
    return tuple(
        TradedDay(
            profile,
            plan_day(profile, day, seed=""),
            sheets.get(day) or sheet_of(day, ()),
            RecordedDay(held[day], as_of) if day in held else RecordedDay(),
        )
        for day in days
        if with_empty or day in sheets or day in held
    )
