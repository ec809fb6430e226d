"""A tenant's voice notes and files, sealed, from their arrival until they have been read."""

import time
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

import sqlalchemy as sa
from pydantic import Field

from atlas.domain.messages import ChannelName, CoachMessage, Medium, MessagePart
from atlas.domain.operating.bots import FIRST_BOT
from atlas.domain.trading.statement_imports import FileClock
from atlas.statements.cells.dates import DateOrder
from atlas.statements.questions import Beginning, ColumnRole
from atlas.tenants.db.scope import Row, Scope
from atlas.tenants.db.tables.attachments import attachment_parts, attachments

_DETAILS, _CONTENT = "details", "content"


class Awaits(StrEnum):
    WORKER = "worker"
    SPEECH_MODEL = "speech_model"
    # The trader's answer to a question about the file.
    ZONE = "zone"
    DATE_ORDER = "date_order"
    DAY = "day"
    BEGINNING = "beginning"
    COLUMNS = "columns"
    READ_BACK = "read_back"
    CORRECTION = "correction"


QUESTIONS = frozenset(Awaits) - {Awaits.WORKER, Awaits.SPEECH_MODEL}


class Details(MessagePart):
    """Never the file's name, which often holds an account number."""

    telegram_file: str | None = None
    telegram_bot: int = FIRST_BOT
    size: int | None = None
    seconds: int | None = None
    broker: str | None = None
    question: CoachMessage | None = None
    clock: FileClock | None = None
    date_order: DateOrder | None = None
    day: date | None = None
    began: Beginning | None = None
    layout: str | None = None
    column_names: tuple[str, ...] = ()
    columns: dict[str, ColumnRole] = Field(default_factory=dict)
    columns_unconfirmed: bool = False
    """The trader has named a column, and has yet to agree with the trades that are read back."""
    is_correction: bool | None = None


@dataclass(frozen=True)
class Pending:
    """The times are real, not business time."""

    message_id: int
    medium: Medium
    channel: ChannelName
    awaits: Awaits
    received_at: float
    not_before: float
    attempts: int


class Attachments:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def add(
        self, message_id: int, medium: Medium, channel: ChannelName, details: Details, content: bytes | None
    ) -> None:
        now = time.time()
        queued = {"awaits": Awaits.WORKER, "received_at": now, "not_before": 0.0, "attempts": 0}
        self._scope.insert(attachments, message_id=message_id, medium=medium, channel=channel, **queued)
        self.set_details(message_id, details)
        if content is not None:
            self._put(message_id, _CONTENT, content)
        self._scope.status.count_attachments(1)
        self._scope.status.start_waiting(now)

    def get(self, message_id: int) -> Pending | None:
        row = self._scope.first(attachments, attachments.c.message_id == message_id)
        return None if row is None else _pending(row)

    def all(self) -> list[Pending]:
        if not self._scope.status.pending_attachments:
            return []
        return list(map(_pending, self._scope.rows(self._scope.select(attachments).order_by(attachments.c.message_id))))

    def being_read(self) -> bool:
        return any(each.awaits is Awaits.WORKER for each in self.all())

    def details(self, message_id: int) -> Details:
        return Details.model_validate_json(self._part(message_id, _DETAILS) or b"{}")

    def set_details(self, message_id: int, details: Details) -> None:
        self._put(message_id, _DETAILS, details.model_dump_json(exclude_none=True).encode())

    def content(self, message_id: int) -> bytes | None:
        """None for a file that Telegram holds."""
        return self._part(message_id, _CONTENT)

    def put_off(self, message_id: int, seconds: float, **changes: Awaits | int) -> None:
        """No worker takes it up for this long."""
        row = attachments.c.message_id == message_id
        self._scope.update(attachments, row, not_before=time.time() + seconds, **changes)

    def remove(self, message_id: int) -> bool:
        """False if it was gone already."""
        self._scope.delete(attachment_parts, attachment_parts.c.message_id == message_id)
        removed = self._scope.delete(attachments, attachments.c.message_id == message_id)
        self._scope.status.count_attachments(-removed)
        return bool(removed)

    def _put(self, message_id: int, part: str, plain: bytes) -> None:
        sealed = self._scope.cipher.seal(plain, f"attachment_parts/{message_id}/{part}")
        self._scope.delete(attachment_parts, _is_part(message_id, part))
        self._scope.insert(attachment_parts, message_id=message_id, part=part, sealed=sealed)

    def _part(self, message_id: int, part: str) -> bytes | None:
        row = self._scope.first(attachment_parts, _is_part(message_id, part))
        return None if row is None else self._scope.cipher.open(row.sealed, f"attachment_parts/{message_id}/{part}")


def everyones_pending(fleet_connection: sa.Connection) -> list[tuple[str, Pending]]:
    """With each one's tenant id, oldest first."""
    rows = fleet_connection.execute(sa.select(attachments).order_by(attachments.c.received_at))
    return [(row.tenant_id, _pending(row)) for row in rows]


def _is_part(message_id: int, part: str) -> sa.ColumnElement[bool]:
    return sa.and_(attachment_parts.c.message_id == message_id, attachment_parts.c.part == part)


def _pending(row: Row) -> Pending:
    kind = Medium(row.medium), ChannelName(row.channel), Awaits(row.awaits)
    return Pending(row.message_id, *kind, row.received_at, row.not_before, row.attempts)
