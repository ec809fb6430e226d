"""All that a trader brings, read and checked, and how it goes into their new record."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime

from atlas.domain.journal.facts import Author, Dated, Entry
from atlas.domain.messages import Message, Role
from atlas.domain.status import AlertKind
from atlas.domain.trading.fills import StoredFill
from atlas.domain.trading.statement_imports import Bundle, Import
from atlas.insight.record.sheet import sheet_of
from atlas.statements.live.reading import MOST_IN_A_BATCH
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.documents import File
from atlas.tenants.records.history import History, Utterance
from atlas.tenants.records.trades import Trades
from atlas.tenants.tenant import TenantTransaction


@dataclass(frozen=True)
class ImportedRecord:
    name: str
    user_md: str | None
    """None for a trader who had not finished onboarding."""
    files: Sequence[File]
    warnings: Sequence[str]
    facts: Sequence[Dated] = ()
    """New to the journal. An export's `entries` and `messages` keep their ids, by which they refer to each other."""
    entries: Sequence[Entry] = ()
    messages: Sequence[Message] = ()
    history: Sequence[tuple[date, Utterance]] = ()
    statements: Sequence[tuple[Import, Sequence[Bundle]]] = ()
    fills: Sequence[StoredFill] = ()
    last_id: int = 0
    minor: bool = False
    hold_since: datetime | None = None

    def unpack(self, tx: TenantTransaction, now: datetime) -> None:
        """Into a new tenant's record. Nothing is left to answer, to send, or for the janitor to read again."""
        status = tx.status
        for file in self.files:
            tx.documents.save(file)
        for message in self.messages:
            status.number_after(message.id - 1)
            tx.conversation.add(message.body, message.at, message.day, InboxStatus.DONE)
        status.number_after(self.last_id)
        status.skip_janitor_past(self.last_id)
        # Alerts stay behind with the old operator, and the new one has to know.
        if self.hold_since is not None:
            status.begin_hold(self.hold_since)
            tx.alerts.raise_(AlertKind.CRISIS, now)
        if self.minor:
            status.stop_as_minor()
            tx.alerts.raise_(AlertKind.MINOR, now)
        tx.journal.insert(self.entries)
        tx.journal.append(self.facts, now, Author.PLATFORM)
        History(tx.scope).add(self.history)
        for record, bundles in self.statements:
            Trades(tx.scope).add(record, bundles)
        zone = profile.session_zone if (profile := tx.documents.profile) else UTC
        for start in range(0, len(self.fills), MOST_IN_A_BATCH):
            Fills(tx.scope).store(self.fills[start : start + MOST_IN_A_BATCH], zone)
        # Someone who moves in during their day is not asked again for the plan that they have made.
        today = advance_to_today(tx, now).day
        tx.days.mark_from(sheet_of(today, tx.journal.on(today)))
        if any(message.day == today and message.role is Role.TRADER for message in self.messages):
            tx.days.mark_spoke(today)
