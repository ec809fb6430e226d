"""One thing that a trader's memory can give back, and how each kind of stored thing becomes one."""

import json
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, tzinfo
from enum import StrEnum
from pathlib import PurePosixPath
from typing import Self

from atlas.domain.journal.facts import Period
from atlas.domain.messages import Message, Role, TraderMessage
from atlas.insight.record.periods import span_named
from atlas.insight.record.recollections import BankedQuote
from atlas.memory.search.engine.packed import encoded
from atlas.memory.search.engine.passages import Passage, chunks
from atlas.tenants.records.history import Imported
from atlas.tenants.tenant import TenantTransaction

COACH_NAME = "Atlas"


class Source(StrEnum):
    MESSAGE = "message"
    HISTORY = "history"
    QUOTE = "quote"
    FILE = "file"
    KNOWLEDGE = "knowledge"


@dataclass(frozen=True, slots=True)
class SearchResult:
    passage: Passage
    source: Source
    place: str
    """What `memory_get` takes: a file's path, `message/ID` or `history/ID`."""
    day: date | None = None
    role: Role | None = None
    ref: str | int | None = None
    """The id that an imported line had in its file."""

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        name, at, speaker, text, thread, source, place, day, role, ref = json.loads(packed)
        passage = Passage(name, at and datetime.fromisoformat(at), speaker, text, thread)
        return cls(passage, Source(source), place, day and date.fromisoformat(day), role and Role(role), ref)

    def packed(self) -> bytes:
        of = self.passage
        return encoded(
            (of.id, of.at, of.speaker, of.text, of.thread, self.source, self.place, self.day, self.role, self.ref)
        )

    @property
    def text(self) -> str:
        return self.passage.text

    def is_before(self, earliest: date | None) -> bool:
        return earliest is not None and self.day is not None and self.day < earliest

    @property
    def quotable(self) -> bool:
        """It belongs to the trader's record, so a reply may rest a claim on it."""
        return self.source is not Source.KNOWLEDGE and self.role is not Role.COACH


@dataclass(frozen=True)
class Viewpoint:
    """All that a tenant's passages depend on besides their text. What was built under another is built again."""

    epoch: int
    name: str
    zone: tzinfo

    @classmethod
    def of(cls, tx: TenantTransaction) -> Self:
        if (profile := tx.documents.profile) is None:
            return cls(tx.status.epoch, tx.documents.identity().name, UTC)
        return cls(tx.status.epoch, profile.name, profile.zone)

    def message(self, message: Message) -> SearchResult:
        body, place = message.body, f"message/{message.id}"
        at, thread = message.at.astimezone(self.zone), message.day.isoformat()
        # A forwarded message holds someone else's words.
        speaker = "" if isinstance(body, TraderMessage) and body.forwarded else self._speaker(message.role)
        return SearchResult(
            Passage(place, at, speaker, body.text, thread), Source.MESSAGE, place, message.day, message.role
        )

    def imported(self, line: Imported) -> SearchResult:
        """Its time stays as its file wrote it, which is how whoever asks about it knows it."""
        said, place = line.said, f"history/{line.id}"
        passage = Passage(place, said.at, said.name or self._speaker(said.role), said.text, f"history/{line.day}")
        return SearchResult(passage, Source.HISTORY, place, line.day, said.role, said.ref)

    def quote(self, number: int | str, quote: BankedQuote) -> SearchResult:
        name = f"quote/{number}"
        passage = Passage(name, self._midday(quote.day), self.name, quote.text, name)
        return SearchResult(passage, Source.QUOTE, daily_path(quote.day), quote.day, Role.TRADER)

    def file(self, path: str, text: str, part: str = "") -> list[SearchResult]:
        """`part` tells the coach's notes on a log from the log itself."""
        day = day_of_log(path)
        pieces = chunks(path + part, text, self._midday(day) if day else None)
        return [SearchResult(piece, Source.FILE, path, day) for piece in pieces if piece.text]

    def _speaker(self, role: Role) -> str:
        return self.name if role is Role.TRADER else COACH_NAME

    def _midday(self, day: date) -> datetime:
        return datetime.combine(day, time(12), self.zone)


def daily_path(day: date) -> str:
    return f"memory/daily/{day}.md"


def day_of_log(path: str) -> date | None:
    """A daily log's day, or the last day that a summary covers."""
    name = PurePosixPath(path).stem
    if span := span_named(Period.WEEK, name) or span_named(Period.MONTH, name):
        return span.end
    try:
        day = date.fromisoformat(name)
    except ValueError:
        return None
    return day if path == daily_path(day) else None
