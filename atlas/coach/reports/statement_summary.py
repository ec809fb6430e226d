"""What a statement shows, worked out and worded by code. The model is given this, and the basic coach says it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, timedelta, tzinfo
from decimal import Decimal

from atlas.domain.parsing.dates import with_weekday
from atlas.domain.trading.statement_imports import (
    Bundle,
    DayTrades,
    FileClock,
    Import,
    Overview,
    ReadFile,
    days_of,
    trades_in,
)
from atlas.domain.trading.trades import Position, decisions_of
from atlas.insight.imports.merge import RowSource
from atlas.insight.record.imported import match
from atlas.insight.record.sheet import DaySheet, sheet_of
from atlas.shared.lines import Lines
from atlas.statements.statement import Amount
from atlas.tenants.records.trades import DATE_MARGIN, Trades, counted_once
from atlas.tenants.tenant import TenantTransaction

# Only a file's last week is set against what was told: an older omission is not worth raising.
COMPARED = timedelta(days=6)
DAYS_SHOWN = 3
TRADES_SHOWN = 3
LONGEST_SYMBOL = 24


def summarise(tx: TenantTransaction, record: Import, bundles: Sequence[Bundle], lines: Lines) -> str:
    """For a file with at least one row, before it is stored."""
    overview, profile = record.overview, tx.documents.profile
    zone = (profile.zone if profile else UTC) if overview.has_times else None
    last = max(bundle.day for bundle in bundles)
    since, clock = last - COMPARED - DATE_MARGIN, record.clock or FileClock()
    rows = [row for bundle in bundles if bundle.day >= since for row in trades_in(bundle.packed, clock)]
    source = record, RowSource(overview.format, rows)
    own = days_of(counted_once([source], profile))
    latest = max(own)
    # A trade that was told may be in another account's file.
    held = Trades(tx.scope).sources(since, last + DATE_MARGIN, record.replaces)
    together = days_of(counted_once([*held, source], profile))
    days = {day: together.get(day, own[day]) for day in own if day >= latest - COMPARED}
    whole = lines.say(
        "statements.summary.whole",
        broker=overview.broker,
        trades=lines.counted("counts.trades", overview.trades),
        period=period(overview, lines),
        wins=f"{overview.wins:,}",
        losses=f"{overview.losses:,}",
        net=overview.net,
    )
    parts = [whole]
    if len(bundles) > 1 or len(days) > 1:
        figures = {"trades": lines.counted("counts.trades", len(own[latest].closed)), "net": net_text(own[latest].net)}
        parts.append(lines.say("statements.summary.latest_day", day=with_weekday(latest), **figures))
    sheets = (sheet_of(day, tx.journal.on(day)) for day in sorted(days, reverse=True))
    # A day that was only talked over as a whole says nothing about which trades were left out.
    told = [sheet for sheet in sheets if sheet.trades or sheet.sat_out][:DAYS_SHOWN]
    compared = [_compared(sheet, days[sheet.day], zone, lines) for sheet in reversed(told)]
    parts += [text for text, _ in compared]
    if any(has_gap for _, has_gap in compared):
        parts.append(lines.say("statements.summary.no_blame"))
    return "\n\n".join(parts)


def read_back(file: ReadFile, lines: Lines) -> Iterator[str]:
    """Its first trades in the file's own times, with every figure that a wrongly named column would change."""
    rows = [row for bundle in file.bundles[:TRADES_SHOWN] for row in trades_in(bundle.packed, None)]
    for trade in decisions_of(rows)[:TRADES_SHOWN]:
        at, size = trade.closed_at, f"{trade.quantity.normalize():,f}" if trade.quantity else None
        yield lines.say(
            "statements.summary.read_back" if trade.fees else "statements.summary.read_back_no_fees",
            when=f"{at.day} {at:%b %Y}" + (f" {at:%H:%M}" if file.overview.has_times else ""),
            what=" ".join(filter(None, (trade.side, size, _symbol(trade)))),
            net=Amount(trade.net, trade.currency),
            fees=Amount(trade.fees, None),
        )


def period(overview: Overview, lines: Lines) -> str:
    """In the file's own dates, which the trader can check against it."""
    first, last = (f"{at.day} {at:%b %Y}" if at else "" for at in (overview.first_close, overview.last_close))
    return lines.say(f"statements.period.{'day' if first == last else 'days'}", first=first, last=last)


def _compared(sheet: DaySheet, trades: DayTrades, zone: tzinfo | None, lines: Lines) -> tuple[str, bool]:
    """The text, and whether a trade went unmentioned."""
    matching = match(sheet.trades, trades.positions)
    if not matching.unmentioned:
        return lines.say("statements.summary.all_told", day=with_weekday(sheet.day)), False
    key = "statements.summary.some_told" if matching.pairs else "statements.summary.none_told"
    counts = {"told": lines.counted("counts.trades", len(matching.pairs)), "untold": f"{len(matching.unmentioned):,}"}
    heading = lines.say(key, day=with_weekday(sheet.day), **counts)
    return "\n".join([heading, *_listed(matching.unmentioned, zone, lines)]), True


def _listed(unmentioned: Sequence[Position], zone: tzinfo | None, lines: Lines) -> Iterator[str]:
    largest = sorted(unmentioned, key=lambda position: -abs(position.net))[:TRADES_SHOWN]
    for position in sorted(largest, key=lambda position: position.closed_at):
        yield lines.say(
            "statements.summary.trade" if zone else "statements.summary.untimed_trade",
            what=f"{_symbol(position)} {position.side or ''}".strip(),
            time=f"{position.closed_at.astimezone(zone or UTC):%H:%M}",
            net=Amount(position.net, position.currency),
        )
    if (more := len(unmentioned) - len(largest)) > 0:
        yield lines.say("statements.summary.more", count=f"{more:,}")


def _symbol(position: Position) -> str:
    return " ".join(position.instrument.split())[:LONGEST_SYMBOL]


def net_text(nets: Mapping[str | None, Decimal]) -> str:
    """Currencies are never added together."""
    shown = [str(Amount(net, currency)) for currency, net in nets.items()]
    return "; ".join(shown[:TRADES_SHOWN] + ["…"] * (len(shown) > TRADES_SHOWN))
