"""Reads a tenant's stored words a step at a time: each call gives what is new since the last."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date

from atlas.domain.journal.facts import Period
from atlas.domain.messages import CoachMessage, Message
from atlas.insight.record.periods import span_of, under_review
from atlas.insight.record.record import Record
from atlas.insight.record.sheet import sheet_of, sheets_of
from atlas.insight.render import logs
from atlas.insight.render.notes import notes_of
from atlas.memory.erasure.choice import is_about_forgetting
from atlas.memory.search.engine.packed import Packed
from atlas.memory.search.results import SearchResult, Viewpoint, daily_path
from atlas.policy.access import Area, area_of
from atlas.tenants.records.history import History
from atlas.tenants.tenant import TenantTransaction

# USER.md is in every prompt already, and the janitor's log tells of the platform.
_SEARCHED = (Area.LOG, Area.NOTE, Area.PORTRAIT)
_SUMMARIES = ((Period.WEEK, "weekly", logs.weekly_log), (Period.MONTH, "monthly", logs.monthly_log))

QUOTES = "quotes/"

Groups = dict[str, list[SearchResult]]
"""Passages that change together, by a name for the group. Each replaces what that name held before."""


class Feed:
    def __init__(self, viewpoint: Viewpoint, packed: Packed | None = None) -> None:
        self.viewpoint = viewpoint
        self._said_through: int = packed["said"] if packed else 0
        self._logged_through: int = packed["logged"] if packed else 0
        self._stamps = unpack_stamps(packed["stamps"]) if packed else {}

    def packed(self) -> Packed:
        return {"said": self._said_through, "logged": self._logged_through, "stamps": pack_stamps(self._stamps)}

    def said(self, tx: TenantTransaction) -> list[SearchResult]:
        """The conversation and the imported history, to which lines are only ever added."""
        after, self._said_through = self._said_through, max(self._said_through, tx.status.last_id)
        imported = map(self.viewpoint.imported, History(tx.scope).after(after))
        return [*imported, *map(self.viewpoint.message, filter(_is_memory, tx.conversation.words_after(after)))]

    def written(self, tx: TenantTransaction) -> Groups:
        """Notes, and the notes on logs."""
        changed = (file for file in tx.documents.files_changed(self._stamps) if area_of(file.path) in _SEARCHED)
        parts = ((file, "#notes" if area_of(file.path) is Area.LOG else "") for file in changed)
        return {file.path + part: self.viewpoint.file(file.path, file.text, part) for file, part in parts}

    def recorded(self, tx: TenantTransaction, *, with_logs: bool) -> Groups:
        """The quotes, logs and summaries of the days that the journal has added to."""
        after, self._logged_through = self._logged_through, max(self._logged_through, tx.status.last_id)
        if not (days := tx.journal.days(after)):
            return {}
        record = tx.journal.chronicle().record
        groups: Groups = {f"{QUOTES}{day}": [] for day in days}
        for found in self.quotes(record, set(days)):
            groups[f"{QUOTES}{found.day}"].append(found)
        if with_logs:
            groups |= {path: self.viewpoint.file(path, text) for path, text in _logs(tx, record, days, after)}
        return groups

    def quotes(self, record: Record, days: Collection[date] | None = None) -> Iterator[SearchResult]:
        """Numbered within their day, so that a change to one day's leaves the others' as they are."""
        numbers = Counter[date]()
        start = bisect_left(record.quotes, min(days), key=lambda quote: quote.day) if days else 0
        for quote in record.quotes[start:]:
            if days is None or quote.day in days:
                numbers[quote.day] += 1
                yield self.viewpoint.quote(f"{quote.day}/{numbers[quote.day]}", quote)


def pack_stamps(stamps: dict[str, bytes]) -> list[tuple[str, str]]:
    return [(name, stamp.hex()) for name, stamp in stamps.items()]


def unpack_stamps(packed: list[tuple[str, str]]) -> dict[str, bytes]:
    return {name: bytes.fromhex(stamp) for name, stamp in packed}


def _logs(tx: TenantTransaction, record: Record, days: list[date], after: int) -> Iterator[tuple[str, str]]:
    sheets = (sheet_of(day, tx.journal.on(day)) for day in days) if after else sheets_of(tx.journal.entries()).values()
    for sheet in sheets:
        yield daily_path(sheet.day), logs.daily_log(sheet) if notes_of(sheet) else ""
    for period, folder, render in _SUMMARIES:
        for key in sorted({span.key for day in days for span in (span_of(period, day), under_review(period, day))}):
            yield f"memory/{folder}/{key}.md", render(record, key) or ""


def _is_memory(message: Message) -> bool:
    body = message.body
    return (
        bool(body.text.strip())
        and not is_about_forgetting(message)
        and (isinstance(body, CoachMessage) or body.command is None)
    )
