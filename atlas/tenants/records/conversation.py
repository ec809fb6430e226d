"""The sealed conversation. The trader's messages that no turn has read yet are the inbox.

Only `get`, `after`, `everything` and `matching` open an attachment. The other reads give its name, with no content.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from itertools import islice

import sqlalchemy as sa
from pydantic import ValidationError

from atlas.domain.errors import NewerFormat
from atlas.domain.messages import Attachment, ChannelName, CoachMessage, Medium, Message, Role, TraderMessage, Voice
from atlas.tenants.db.scope import Condition, Query, Row, Scope, own
from atlas.tenants.db.tables.core import messages
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.records.stored_json import read_stored, rewritten


class InboxStatus(StrEnum):
    UNREAD = "unread"
    # Kept for the next turn that the budget allows.
    PARKED = "parked"
    # A coach message that was given up before it reached the trader. It is no part of the conversation.
    DROPPED = "dropped"
    # A coach message that the trader sees and no turn does, since it says only that the answer is late.
    ASIDE = "aside"
    DONE = "done"


_WORDS = own(messages).with_only_columns(*(column for column in messages.c if column is not messages.c.sealed_file))
# About as many short lines as a prompt has room for. The next turn reads on.
INBOX_PAGE = 500

# In the index's order, which puts parked messages first. They are the older ones.
_INBOX = _WORDS.order_by(messages.c.status, messages.c.id).limit(INBOX_PAGE)
_UNREAD = _INBOX.where(messages.c.status == InboxStatus.UNREAD)
_UNREAD_OR_PARKED = _INBOX.where(messages.c.status.in_([*map(sa.literal, (InboxStatus.UNREAD, InboxStatus.PARKED))]))
_DEALT_WITH = (
    _WORDS.where(messages.c.status == InboxStatus.DONE).order_by(messages.c.id.desc()).limit(sa.bindparam("most"))
)
_AMONG = _WORDS.where(messages.c.id.in_(sa.bindparam("wanted", expanding=True)))
_HEARD = own(messages, messages.c.role == Role.TRADER, messages.c.status != InboxStatus.DROPPED)
_HEARD_SINCE = (
    _HEARD.where(messages.c.at > sa.bindparam("moment")).order_by(messages.c.at.desc()).limit(sa.bindparam("most"))
)
_SPOKEN_AFTER = _WORDS.where(messages.c.status != InboxStatus.DROPPED, messages.c.id > sa.bindparam("after_id"))
_WORDS_AFTER = _SPOKEN_AFTER.order_by(messages.c.id).limit(sa.bindparam("most"))
_WHOLE_AFTER = _WORDS_AFTER.add_columns(messages.c.sealed_file)
_HEARD_AFTER = _WORDS_AFTER.where(messages.c.role == Role.TRADER)
_NO_LIMIT = 2**31 - 1
_ROWS_FOR_EACH_COUNTED = 3
_STAND_INS = {"medium": Medium.OTHER, "voice": Voice.PLATFORM}


@dataclass(frozen=True)
class InboxMessage:
    message: Message
    channel: ChannelName
    parked: bool


class Conversation:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def add(
        self,
        body: TraderMessage | CoachMessage,
        at: datetime,
        day: date,
        status: InboxStatus,
        *,
        channel: ChannelName | None = None,
        origin: str | None = None,
    ) -> Message:
        message = Message(self._scope.next_id(), at, day, body)
        self._scope.insert(
            messages,
            id=message.id,
            role=message.role,
            at=at,
            day=day,
            status=status,
            channel=channel,
            origin=origin and self._scope.cipher.digest(origin),
            **self._sealed(message),
        )
        if status is InboxStatus.UNREAD:
            self._scope.status.start_waiting(time.time())
        return message

    def id_from(self, origin: str) -> int | None:
        """The message already stored under the sender's own id for it, if this is a repeat."""
        row = self._scope.find(messages, origin=self._scope.cipher.digest(origin))
        return None if row is None else int(row.id)

    def get(self, message_id: int) -> Message | None:
        row = self._scope.find(messages, id=message_id)
        return None if row is None else self.open(row)

    def channel_of(self, message_id: int) -> ChannelName | None:
        row = self._scope.find(messages, id=message_id)
        return ChannelName(row.channel) if row is not None and row.channel else None

    def among(self, ids: Sequence[int]) -> list[Message]:
        """Those that exist, in no order."""
        return [self.open(row) for row in self._scope.rows(_AMONG, wanted=ids)] if ids else []

    def inbox(self, *, parked: bool) -> list[InboxMessage]:
        """Its oldest page."""
        rows = sorted(self._scope.rows(_UNREAD_OR_PARKED if parked else _UNREAD), key=lambda row: row.id)
        return [
            InboxMessage(self.open(row), ChannelName(row.channel), row.status == InboxStatus.PARKED) for row in rows
        ]

    def has_unread(self) -> bool:
        return self._scope.find(messages, status=InboxStatus.UNREAD) is not None

    def mark(self, ids: Sequence[int], status: InboxStatus) -> None:
        if len(ids) == 1:
            self._scope.change(messages, {"id": ids[0]}, status=status)
        elif ids:
            self._scope.update(messages, messages.c.id.in_(ids), status=status)

    def latest(self, limit: int, *, before: int | None = None) -> list[Message]:
        """Oldest first."""
        query = self._spoken() if before is None else self._spoken(messages.c.id < before)
        return self._read(query.order_by(messages.c.id.desc()).limit(limit))[::-1]

    def dealt_with(self, limit: int) -> list[Message]:
        """The latest messages that are not in the inbox, oldest first."""
        return list(self._known(self._scope.rows(_DEALT_WITH, most=limit)[::-1]))

    def after(self, message_id: int, limit: int | None = None) -> list[Message]:
        return self._read(_WHOLE_AFTER, after_id=message_id, most=_NO_LIMIT if limit is None else limit)

    def words_after(self, message_id: int, limit: int | None = None) -> list[Message]:
        return self._read(_WORDS_AFTER, after_id=message_id, most=_NO_LIMIT if limit is None else limit)

    def everything(self) -> list[Message]:
        """With those that never reached the trader."""
        return self.matching()

    def matching(self, *where: Condition) -> list[Message]:
        """Whatever their status, oldest first. An erasure must miss none, so one in a newer format is an error."""
        return [
            self.open(row) for row in self._scope.rows(self._scope.select(messages, *where).order_by(messages.c.id))
        ]

    def rewrite(self, message: Message) -> None:
        """For erasure, so no field of a newer release stays. An index that has read it does not see the change."""
        self._scope.change(messages, {"id": message.id}, **self._sealed(message))

    def mark_distress(self, message_id: int, level: str) -> None:
        if row := self._scope.find(messages, id=message_id):
            cipher, place, said = self._scope.cipher, f"messages/{row.id}/{row.role}", self.open(row).body
            marked = rewritten(cipher.open(row.sealed, place), said, said.model_copy(update={"distress": level}))
            self._scope.change(messages, {"id": message_id}, sealed=cipher.seal(marked, place))

    def is_newer(self, message_id: int) -> bool:
        """Only a newer release can read it."""
        try:
            with suppress(Unreadable, ValidationError):
                self.get(message_id)
        except NewerFormat:
            return True
        return False

    def heard_after(self, message_id: int) -> list[Message]:
        return self._read(_HEARD_AFTER, after_id=message_id, most=_NO_LIMIT)

    def has_heard(self, count: int, since: datetime) -> bool:
        """That many or more, taps aside. What is a tap is sealed, so none is opened until there could be enough."""
        rows = self._scope.rows(_HEARD_SINCE, moment=since, most=_ROWS_FOR_EACH_COUNTED * count)
        said = (message.body for message in self._known(rows if len(rows) >= count else ()))
        written = (each for each in said if isinstance(each, TraderMessage) and each.medium is not Medium.TAP)
        return next(islice(written, count - 1, None), None) is not None

    def _spoken(self, *where: Condition) -> Query:
        return _WORDS.where(messages.c.status != InboxStatus.DROPPED, *where)

    def _read(self, query: Query, **bound: object) -> list[Message]:
        return list(self._known(self._scope.rows(query, **bound)))

    def _known(self, rows: Sequence[Row]) -> Iterator[Message]:
        """A past message in a newer format is left out, or the trader could never be answered again."""
        for row in rows:
            with suppress(NewerFormat):
                yield self.open(row)

    def _sealed(self, message: Message) -> dict[str, bytes | None]:
        body, seal = message.body, self._scope.cipher.seal
        file: dict[str, bytes | None] = {"sealed_file": None}
        if isinstance(body, CoachMessage) and (attachment := body.attachment):
            # One that was read without its content keeps what is stored.
            file = (
                {"sealed_file": seal(attachment.content, f"messages/{message.id}/file")} if attachment.content else {}
            )
            body = _with_file(body, attachment, b"")
        plain = body.model_dump_json(exclude_defaults=True).encode()
        return {"sealed": seal(plain, f"messages/{message.id}/{message.role}"), **file}

    def open(self, row: Row) -> Message:
        plain = self._scope.cipher.open(row.sealed, f"messages/{row.id}/{row.role}")
        if row.role == Role.TRADER:
            return Message(row.id, row.at, row.day, read_stored(TraderMessage, plain, _STAND_INS))
        body = read_stored(CoachMessage, plain, _STAND_INS)
        if body.attachment and (file := getattr(row, "sealed_file", None)):
            body = _with_file(body, body.attachment, self._scope.cipher.open(file, f"messages/{row.id}/file"))
        return Message(row.id, row.at, row.day, body)


def _with_file(body: CoachMessage, attachment: Attachment, content: bytes) -> CoachMessage:
    return body.model_copy(update={"attachment": Attachment(name=attachment.name, content=content)})
