"""The append-only journal of facts, and a snapshot of the record so that a turn need not read all of it."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime, timedelta
from typing import Any

import sqlalchemy as sa
import structlog
from pydantic import Field, ValidationError

from atlas.domain.errors import NewerFormat
from atlas.domain.journal.facts import Author, Dated, Entry, Fact
from atlas.domain.value import Value
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import RECORD_VERSION, Record
from atlas.tenants.db.scope import Query, Scope, own
from atlas.tenants.db.tables.core import journal
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.records.documents import DocumentKind, Documents
from atlas.tenants.records.stored_json import read_stored

log = structlog.get_logger()

# Days this recent stay out of the snapshot, where reviews can see their entries and corrections cost nothing.
OPEN_DAYS = timedelta(days=8)
SNAPSHOT_NAME = f"record-{RECORD_VERSION}"
_NOTHING_SETTLED = Record()
_BYTES_BESIDE_AN_ENTRY = 50
_ALL = own(journal).with_only_columns(journal.c.id, journal.c.at, journal.c.day, journal.c.sealed)
_ON = _ALL.where(journal.c.day == sa.bindparam("day"))
_SINCE = _ALL.where(journal.c.day >= sa.bindparam("day"))
_AFTER = _ALL.where(journal.c.id > sa.bindparam("entry_id"))
_DAYS_AFTER = _AFTER.with_only_columns(journal.c.day)


class _Body(Value):
    fact: Fact = Field(discriminator="kind")
    author: Author
    sources: tuple[int, ...] = ()


class _Sourced(Value):
    """What can be read of any release's entry."""

    sources: tuple[int, ...] = ()


class Journal:
    def __init__(self, scope: Scope, documents: Documents) -> None:
        self._scope = scope
        self._documents = documents

    def append(self, facts: Sequence[Dated], at: datetime, author: Author, sources: Sequence[int] = ()) -> None:
        self.insert([Entry(self._scope.next_id(), at, each.day, each.fact, author, tuple(sources)) for each in facts])

    def insert(self, entries: Sequence[Entry]) -> None:
        """Under the ids that they have, as when an export is taken in again."""
        self._scope.insert_all(journal, [self._row(entry) for entry in entries])
        today = self._scope.status.day
        if today is not None and any(entry.day <= today - OPEN_DAYS for entry in entries):
            self.drop_snapshot()

    def erase(self, ids: Sequence[int]) -> None:
        self._scope.delete_each(journal, journal.c.id, ids)
        self.drop_snapshot()

    def newer_sources(self) -> list[tuple[int, date, tuple[int, ...]]]:
        """The id, day and sources of each entry that only a newer release can read, so that an erasure finds it."""
        found = []
        for entry_id, _, day, sealed in self._scope.rows(_ALL):
            plain = self._scope.cipher.open(sealed, f"journal/{entry_id}/{day}")
            try:
                read_stored(_Body, plain)
            except NewerFormat:
                found.append((entry_id, day, read_stored(_Sourced, plain).sources))
        return found

    def amend(self, changes: Mapping[int, Entry | None]) -> None:
        """Replaces or removes entries by id. The snapshot goes on holding the old ones until the caller replaces it."""
        self._scope.delete_each(journal, journal.c.id, list(changes))
        self._scope.insert_all(journal, [self._row(entry) for entry in changes.values() if entry is not None])

    def entries(self) -> list[Entry]:
        return self._read(_ALL)

    def on(self, day: date) -> list[Entry]:
        return self._read(_ON, day=day)

    def since(self, day: date) -> list[Entry]:
        return self._read(_SINCE, day=day)

    def after(self, entry_id: int) -> list[Entry]:
        return self._read(_AFTER, entry_id=entry_id)

    def days(self, after_id: int = 0) -> list[date]:
        """Those that have an entry with a later id, oldest first."""
        return sorted({row.day for row in self._scope.rows(_DAYS_AFTER, entry_id=after_id)})

    def snapshot(self) -> Record | None:
        """None if it is damaged. The journal then serves by itself, until the janitor reports and replaces it."""
        try:
            return self._documents.value(Record, DocumentKind.SNAPSHOT, SNAPSHOT_NAME) or _NOTHING_SETTLED
        except (Unreadable, ValidationError, NewerFormat):
            return None

    def chronicle(self) -> Chronicle:
        """Between one turn and the next the journal has mostly just grown, and only what is new is opened."""
        settled, opened = self.snapshot() or _NOTHING_SETTLED, self._scope.cipher.opened
        first = date.min if settled.through is None else settled.through + timedelta(days=1)
        rows = sorted(map(tuple, self._scope.rows(_SINCE, day=first)))
        known_rows, known = opened.last("chronicle")
        if known is None or known.settled is not settled or rows[: len(known_rows)] != known_rows:
            known_rows, known = [], Chronicle(settled, ())
        chronicle: Chronicle = known.followed_by(tuple(self._known(rows[len(known_rows) :])))
        if chronicle is not known:
            opened.keep("chronicle", rows, chronicle, sum(len(row[-1]) + _BYTES_BESIDE_AN_ENTRY for row in rows))
        return chronicle

    def take_snapshot(self, today: date) -> None:
        self.keep_snapshot(self.chronicle().settled_through(today - OPEN_DAYS))

    def keep_snapshot(self, settled: Record) -> None:
        self.drop_snapshot()
        self._documents.put(DocumentKind.SNAPSHOT, settled.model_dump_json().encode(), SNAPSHOT_NAME)

    def drop_snapshot(self) -> None:
        self._documents.drop_all(DocumentKind.SNAPSHOT)

    def _read(self, query: Query, **bound: object) -> list[Entry]:
        return list(self._known(sorted(map(tuple, self._scope.rows(query, **bound)))))

    def _row(self, entry: Entry) -> dict[str, object]:
        plain = _Body(fact=entry.fact, author=entry.author, sources=entry.sources).model_dump_json(exclude_none=True)
        sealed = self._scope.cipher.seal(plain.encode(), f"journal/{entry.id}/{entry.day}")
        return {"id": entry.id, "at": entry.at, "day": entry.day, "sealed": sealed}

    def _known(self, rows: Sequence[tuple[Any, ...]]) -> Iterator[Entry]:
        """A kind of fact that this release has not heard of stays in the journal, for the one that wrote it."""
        for entry_id, at, day, sealed in rows:
            try:
                body = read_stored(_Body, self._scope.cipher.open(sealed, f"journal/{entry_id}/{day}"))
            except NewerFormat:
                log.warning("newer_fact_passed_over", tenant=self._scope.status.id, entry=entry_id)
            else:
                yield Entry(entry_id, at, day, body.fact, body.author, body.sources)
