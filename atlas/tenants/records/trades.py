"""The trades from a tenant's files and feeds. They stay out of the journal, so no turn pays for how many there are."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from datetime import UTC, date, datetime, time, timedelta

from atlas.domain.trading.fills import FedPosition
from atlas.domain.trading.statement_imports import (
    Bundle,
    DayTrades,
    FileClock,
    Import,
    ImportedTrade,
    Replacement,
    days_of,
    trades_in,
)
from atlas.domain.trading.trades import Trade
from atlas.domain.user_md.profile import Profile
from atlas.insight.imports.fed_rows import fed_sources
from atlas.insight.imports.merge import RowSource, merged
from atlas.policy.day import rhythm
from atlas.tenants.db.scope import Condition, Row, Scope
from atlas.tenants.db.tables.attachments import import_days, imports, trade_bundles
from atlas.tenants.db.tables.core import messages
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.records.conversation import InboxStatus

FED_BROKER = "Live fills"
IMPORTS_FILE = "imports.jsonl"
TRADES_FILE = "trades.jsonl"
# How long, and for how many files, the coach is shown a statement's summary.
SUMMARY_LASTS = timedelta(days=2)
SUMMARIES_SHOWN = 3
# A file's date, the UTC date and the trader's day can each differ from the next by one.
DATE_MARGIN = timedelta(days=2)
# How far past a range the rest of a position is looked for.
LATER_EXITS = timedelta(days=31)


class Trades:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._unpacked: dict[tuple[str, FileClock | None], list[Trade]] = {}
        self._fed: dict[tuple[datetime, datetime], list[FedPosition]] = {}

    def by_day(self, first: date, last: date, profile: Profile | None) -> dict[date, DayTrades]:
        """The trades and the realised money of the trader's days `first` to `last`, without the days that have none.

        Every source and account is in it, and each trade once. Days are UTC's until there is a profile.
        """
        return {day: held for day, held in days_of(self._around(first, last, profile)).items() if first <= day <= last}

    def between(self, first: date, last: date, profile: Profile | None) -> list[ImportedTrade]:
        """The rows of those days alone, in the order of closing."""
        return [each for each in self._around(first, last, profile) if first <= each.day <= last]

    def every(self, profile: Profile | None) -> list[ImportedTrade]:
        return counted_once(self.sources(date.min, date.max), profile, Fills(self._scope).positions())

    def fed(self, first: date, last: date, profile: Profile | None) -> list[FedPosition]:
        """The positions that their feeds show as held at some time on those days."""
        if not self._scope.status.has_fills:
            return []
        span = _edges(first, profile)[0], _edges(last, profile)[1]
        if span not in self._fed:
            self._fed[span] = Fills(self._scope).positions(*span)
        return self._fed[span]

    def sources(self, first: date, last: date, also: Sequence[Replacement] = ()) -> list[tuple[Import, RowSource]]:
        """Each import's rows on those dates, oldest import first, less what is replaced or would be by `also`."""
        links = self._links(import_days.c.day.between(first, last)) if self._has_imports() else ()
        records = {each.id: each for each in self.imports()} if links else {}
        replaced: defaultdict[int, list[Replacement]] = defaultdict(list)
        for each in (*also, *(each for record in records.values() for each in record.replaces)):
            replaced[each.import_id].append(each)
        rows: defaultdict[int, list[Trade]] = defaultdict(list)
        # Files that agree about a date share its bundle, and each of its rows is given for the first that keeps it.
        unclaimed: dict[str, list[Trade]] = {}
        for link in links:
            if link.digest not in unclaimed:
                unclaimed[link.digest] = self._rows(link.digest, records[link.import_id].clock or FileClock())
            waiting, unclaimed[link.digest] = unclaimed[link.digest], []
            for row in waiting:
                is_replaced = any(each.covers(row) for each in replaced[link.import_id])
                (unclaimed[link.digest] if is_replaced else rows[link.import_id]).append(row)
        return [(records[number], RowSource(records[number].overview.format, held)) for number, held in rows.items()]

    def exported(self, profile: Profile | None) -> dict[str, str]:
        """For a tenant's export. JSON lines, since a spreadsheet would run a symbol that starts with `=`."""
        imported = [each.model_dump_json() for each in reversed(self.imports())]
        rows = (
            {"day": each.day, "broker": each.broker, "timed": each.timed, **asdict(each.trade)}
            for each in self.every(profile)
        )
        trades = [json.dumps(row, default=_as_text, ensure_ascii=False) for row in rows]
        files = {IMPORTS_FILE: imported, TRADES_FILE: trades}
        return {name: "".join(f"{line}\n" for line in lines) for name, lines in files.items() if imported or lines}

    def imports(self, *where: Condition, limit: int | None = None) -> list[Import]:
        """Newest first."""
        query = self._scope.select(imports, *where).order_by(imports.c.id.desc()).limit(limit)
        return [self._import(row) for row in self._scope.rows(query)]

    def has_any(self) -> bool:
        return self._scope.status.has_fills or self._has_imports()

    def last_added_at(self) -> datetime | None:
        return next((each.at for each in self.imports(limit=1)), None) if self._has_imports() else None

    def summaries(self, now: datetime, unread: Collection[int] = ()) -> dict[int, str]:
        """By the id of the message that brought each file: the latest few, then those still to be answered."""
        if not self._has_imports():
            return {}
        erased = self._scope.select(messages, messages.c.id == imports.c.id, messages.c.status == InboxStatus.DROPPED)
        recent = self.imports(imports.c.at > now - SUMMARY_LASTS, ~erased.exists())
        corrected = {each.import_id for record in recent for each in record.replaces}
        latest = [each for each in recent if each.summary and each.id not in corrected][:SUMMARIES_SHOWN]
        waiting = self.imports(imports.c.id.in_(unread)) if unread else []
        read = [each for each in latest if each.id not in unread]
        return {each.id: each.summary for each in reversed([*waiting, *read]) if each.summary}

    def clock_of(self, broker: str) -> FileClock | None:
        theirs = (each for each in self.imports() if each.overview.broker == broker and each.overview.has_times)
        return next((each.clock for each in theirs if each.clock), None)

    def columns_of(self, layout: str) -> dict[str, str]:
        named = (each.columns for each in self.imports())
        return next((each.roles for each in named if each and each.layout == layout), {})

    def is_within(self, import_id: int, bundles: Sequence[Bundle]) -> bool:
        """Whether these bundles have every date of that import, unchanged."""
        keys = {bundle.day: bundle.key for bundle in bundles}
        links = self._links(import_days.c.import_id == import_id)
        return all(link.day in keys and link.digest == self._scope.cipher.digest(keys[link.day]) for link in links)

    def rows_of(self, import_id: int, clock: FileClock | None = None) -> list[Trade]:
        """All that its file had. Without a clock, the times are as the file wrote them."""
        links = self._links(import_days.c.import_id == import_id)
        return [row for link in links for row in self._rows(link.digest, clock)]

    def add(self, record: Import, bundles: Iterable[Bundle]) -> None:
        """An import keeps every trade of its file, so that undoing another one that overlaps it takes none away."""
        cipher, stored = self._scope.cipher, {link.digest for link in self._links()}
        named = {cipher.digest(bundle.key): bundle for bundle in bundles}
        fresh = [
            {"digest": digest, "sealed": cipher.seal(bundle.packed, f"trade_bundles/{digest}")}
            for digest, bundle in named.items()
            if digest not in stored
        ]
        self._scope.insert_all(trade_bundles, fresh)
        links = [{"import_id": record.id, "day": bundle.day, "digest": digest} for digest, bundle in named.items()]
        self._scope.insert_all(import_days, links)
        sealed = cipher.seal(record.model_dump_json().encode(), f"imports/{record.id}")
        self._scope.insert(imports, id=record.id, at=record.at, sealed=sealed)

    def bundles(self, import_id: int) -> list[Bundle]:
        """As `add` was given them."""
        links = sorted(self._links(import_days.c.import_id == import_id), key=lambda link: link.day)
        return [Bundle.around(link.day, self._packed(link.digest)) for link in links]

    def undo(self, import_id: int) -> Import | None:
        """What was removed, or None if there is no such import."""
        found = self.imports(imports.c.id == import_id)
        if not found:
            return None
        self._scope.delete(imports, imports.c.id == import_id)
        self._scope.delete(import_days, import_days.c.import_id == import_id)
        still_used = self._scope.select(import_days).with_only_columns(import_days.c.digest)
        self._scope.delete(trade_bundles, trade_bundles.c.digest.not_in(still_used))
        return found[0]

    def _has_imports(self) -> bool:
        return self._scope.find(imports) is not None

    def _around(self, first: date, last: date, profile: Profile | None) -> list[ImportedTrade]:
        """With the other exits of any position that has one in the range."""
        since, until = first - DATE_MARGIN, min(last, date.max - LATER_EXITS) + LATER_EXITS
        fed = self.fed(first, last, profile)
        found = counted_once(self.sources(since, until), profile, fed)
        openings = [each.trade.opened_at for each in found if first <= each.day <= last]
        opened = min((at.date() for at in openings if at), default=first)
        return found if opened >= first else counted_once(self.sources(opened - DATE_MARGIN, until), profile, fed)

    def _rows(self, digest: str, clock: FileClock | None) -> list[Trade]:
        if (digest, clock) not in self._unpacked:
            self._unpacked[digest, clock] = trades_in(self._packed(digest), clock)
        return self._unpacked[digest, clock]

    def _links(self, *where: Condition) -> Sequence[Row]:
        return self._scope.rows(
            self._scope.select(import_days, *where).order_by(import_days.c.import_id, import_days.c.day)
        )

    def _packed(self, digest: str) -> bytes:
        (row,) = self._scope.rows(self._scope.select(trade_bundles, trade_bundles.c.digest == digest))
        return self._scope.cipher.open(row.sealed, f"trade_bundles/{digest}")

    def _import(self, row: Row) -> Import:
        return Import.model_validate_json(self._scope.cipher.open(row.sealed, f"imports/{row.id}"))


def counted_once(
    sources: Sequence[tuple[Import, RowSource]], profile: Profile | None, fed: Sequence[FedPosition] = ()
) -> list[ImportedTrade]:
    """A file speaks for a trade that was also fed, since it has the broker's last word on the fees."""
    origins = [(record.overview.broker, record.overview.has_times) for record, _ in sources]
    rows = merged(source for _, source in sources)
    if fed:
        timed, untimed = ([row for place, row in rows if origins[place][1] is kind] for kind in (True, False))
        feeds = fed_sources(fed, timed, untimed)
        origins += [(FED_BROKER, True)] * len(feeds)
        rows = merged([*(source for _, source in sources), *feeds.values()])
    day_of = rhythm.day_finder(profile) if profile else datetime.date
    return [
        ImportedTrade(day_of(row.closed_at), origins[place][0], row, origins[place][1])
        for place, row in sorted(rows, key=lambda each: each[1].closed_at)
    ]


def _edges(day: date, profile: Profile | None) -> tuple[datetime, datetime]:
    # A caller may ask for all time.
    day = min(max(day, date(1970, 1, 2)), date(8000, 1, 1))
    midnight = datetime.combine(day, time(), UTC)
    return rhythm.day_edges(profile, day) if profile else (midnight, midnight + timedelta(days=1))


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, date) else f"{value:f}"
