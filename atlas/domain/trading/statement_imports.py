"""A statement as it is kept: its trades packed by date, its figures, and the clock that its times are on."""

import hashlib
import json
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, timezone
from decimal import Decimal
from functools import cached_property
from typing import Any
from zoneinfo import ZoneInfo

from atlas.domain.messages import MessagePart
from atlas.domain.trading.trades import Position, Side, Trade, decisions_of

# The format of a file that a trader keeps by hand, and so may correct.
JOURNAL = "journal"


class FileClock(MessagePart):
    """A zone's wall clock, moved ahead by some minutes. Most forex servers keep New York's plus seven hours."""

    zone: str = "UTC"
    minutes_ahead: int = 0

    def instant(self, written: datetime) -> datetime:
        """A time that names its own zone is taken at its word."""
        if written.tzinfo is None:
            written = (written - timedelta(minutes=self.minutes_ahead)).replace(tzinfo=ZoneInfo(self.zone))
        return written.astimezone(UTC)

    def __str__(self) -> str:
        if self.zone == "UTC":
            return str(timezone(timedelta(minutes=self.minutes_ahead)))
        place = self.zone.rpartition("/")[2].replace("_", " ")
        return f"{place} {self.minutes_ahead / 60:+g}h" if self.minutes_ahead else place


class Bundle(MessagePart):
    """The trades that closed on one date, as the file writes it. The same trades always make the same `key`."""

    day: date
    key: str
    count: int
    packed: bytes

    @classmethod
    def of(cls, day: date, trades: Sequence[Trade]) -> "Bundle":
        rows = json.dumps([[getattr(trade, name) for name in _COLUMNS] for trade in trades], default=str)
        return cls.around(day, zlib.compress(rows.encode()))

    @classmethod
    def around(cls, day: date, packed: bytes) -> "Bundle":
        rows = sorted(map(json.dumps, json.loads(zlib.decompress(packed))))
        key = hashlib.sha256(f"{day}{''.join(rows)}".encode()).hexdigest()
        return cls(day=day, key=key, count=len(rows), packed=packed)


class Overview(MessagePart):
    """What a whole file adds up to."""

    broker: str
    format: str
    trades: int
    wins: int
    losses: int
    net: str
    open_positions: int
    first_close: datetime | None
    last_close: datetime | None
    times_have_zone: bool
    has_times: bool = True
    """False for a journal that gives only dates."""
    warnings: tuple[str, ...]
    file_digest: str = ""
    """Of its bytes, so that the same file is known again when it is read with other answers."""
    dates_are_certain: bool = False
    """False where the trader was asked whether the day or the month comes first, or may have been."""


class ReadFile(MessagePart):
    overview: Overview
    bundles: tuple[Bundle, ...]


class Replacement(MessagePart):
    """Rows of an earlier import that stop counting for as long as the import which corrects them is kept."""

    import_id: int
    fingerprints: tuple[str, ...] | None = None
    """None for all of them."""

    def covers(self, row: Trade) -> bool:
        return self.fingerprints is None or row.fingerprint in self._fingerprints

    @cached_property
    def _fingerprints(self) -> frozenset[str]:
        return frozenset(self.fingerprints or ())


class NamedColumns(MessagePart):
    """What a trader said that a file's columns hold. Every file with the same column names has that `layout`."""

    layout: str
    roles: dict[str, str]


class Import(MessagePart):
    """`id` is that of the message which brought the file. `clock` is None where the file gave its own zone."""

    id: int
    at: datetime
    overview: Overview
    clock: FileClock | None
    added: int
    summary: str
    replaces: tuple[Replacement, ...] = ()
    columns: NamedColumns | None = None


@dataclass(frozen=True, slots=True)
class ImportedTrade:
    """`trade` has its times in UTC, and `day` is the trader's day on which it closed."""

    day: date
    broker: str
    trade: Trade
    timed: bool = True
    """False where the file gave only a date. The times are then the session's opening, and tell nothing."""


@dataclass(frozen=True, slots=True)
class DayTrades:
    """What the record holds for one of the trader's days."""

    rows: Sequence[ImportedTrade] = ()
    """The money realised on this day, in every account, in the order of closing."""
    positions: Sequence[Position] = ()
    """The trades whose latest exit is on this day, a copied one once. Some may still be open in part."""

    @property
    def closed(self) -> list[Position]:
        return [each for each in self.positions if not each.is_open]

    @property
    def net(self) -> dict[str | None, Decimal]:
        """By currency, since those are never added together."""
        nets: defaultdict[str | None, Decimal] = defaultdict(Decimal)
        for each in self.rows:
            nets[each.trade.currency] += each.trade.net
        return dict(nets)


def days_of(trades: Iterable[ImportedTrade]) -> dict[date, DayTrades]:
    """Oldest first."""
    rows: defaultdict[date, list[ImportedTrade]] = defaultdict(list)
    positions: defaultdict[date, list[Position]] = defaultdict(list)
    for each in trades:
        rows[each.day].append(each)
    day_of = {id(each.trade): day for day, held in rows.items() for each in held}
    for position in decisions_of(each.trade for held in rows.values() for each in held):
        positions[day_of[id(position.rows[-1])]].append(position)
    return {day: DayTrades(rows[day], positions[day]) for day in sorted(rows)}


# A column is only ever added, at the end and with a default in `Trade`: a bundle has those of its own release.
_COLUMNS: dict[str, Callable[[str], Any]] = {
    "fingerprint": str,
    "instrument": str,
    "side": Side,
    "quantity": Decimal,
    "opened_at": datetime.fromisoformat,
    "closed_at": datetime.fromisoformat,
    "entry_price": Decimal,
    "exit_price": Decimal,
    "gross": Decimal,
    "fees": Decimal,
    "net": Decimal,
    "currency": str,
    "stop": Decimal,
    "account": str,
    "reference": str,
    "leaves_open": bool,
}


def trades_in(packed: bytes, clock: FileClock | None) -> list[Trade]:
    """With times in UTC, or without a clock as the file wrote them."""

    def moment(text: str) -> datetime:
        written = datetime.fromisoformat(text)
        return written if clock is None else clock.instant(written)

    readers = {**_COLUMNS, "opened_at": moment, "closed_at": moment}
    return [
        Trade(**{name: cell and read(cell) for (name, read), cell in zip(readers.items(), row, strict=False)})
        for row in json.loads(zlib.decompress(packed))
    ]
