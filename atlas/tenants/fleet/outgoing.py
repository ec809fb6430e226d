"""The outbox as one bot's dispatcher sees it: the next message of each chat, and who is waiting for a reply."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from atlas.domain.delivery import IN_FLIGHT, Urgency
from atlas.domain.operating.bots import FIRST_BOT
from atlas.tenants.db import prepared
from atlas.tenants.db.tables.core import outbox, tenants

TYPING_FOR_SECONDS = 180.0
_ON_THE_BOT = tenants.c.bot == sa.bindparam("bot")
# By the trader's row, so that what is queued follows one who moves to another bot.
_IN_FLIGHT = outbox.c.delivery.in_([*map(sa.literal, IN_FLIGHT)])
_TO_SEND = _IN_FLIGHT, sa.exists().where(tenants.c.id == outbox.c.tenant_id, _ON_THE_BOT)


def _of_a_crisis(column: sa.Column[Any]) -> sa.Case[Any]:
    return sa.case((outbox.c.urgency == int(Urgency.CRISIS), column))


def _crisis_first(aggregate: Callable[[Any], sa.ColumnElement[Any]], column: sa.Column[Any]) -> sa.ColumnElement[Any]:
    """Within a chat only a crisis reply jumps the queue, and it does not wait for another message's next try."""
    return sa.func.coalesce(aggregate(_of_a_crisis(column)), aggregate(column))


_URGENCY, _NEXT_TRY = sa.func.min(outbox.c.urgency), _crisis_first(sa.func.max, outbox.c.not_before)
_FAILURES = _crisis_first(sa.func.max, outbox.c.failures) + _crisis_first(sa.func.max, outbox.c.doubts)
_HEADS = (
    sa.select(outbox.c.tenant_id, _crisis_first(sa.func.min, outbox.c.message_id).label("message_id"))
    .add_columns(_URGENCY.label("urgency"), _FAILURES.label("failures"), sa.func.count().label("queued"))
    .where(*_TO_SEND)
    .group_by(outbox.c.tenant_id)
    .limit(sa.bindparam("most"))
)
_DUE = sa.func.min(outbox.c.due_at).label("due_at")
_FIRST_TRIES = _HEADS.add_columns(_DUE).having(_NEXT_TRY == 0).order_by(_URGENCY, _DUE).subquery()
# A chat that has had one mishap goes ahead of those that keep failing, and they take turns.
_RETRIES = _HEADS.having(_NEXT_TRY > 0, sa.bindparam("now") >= _NEXT_TRY).order_by(_FAILURES > 2, _URGENCY, _NEXT_TRY)
_PUT_OFF = sa.select(sa.func.min(outbox.c.not_before)).where(*_TO_SEND, outbox.c.not_before > 0)
_OVERVIEW = sa.select(
    _PUT_OFF.label("first_retry_at"),
    _PUT_OFF.where(outbox.c.not_before > sa.bindparam("now")).label("next_retry_at"),
    sa.select(sa.func.aggregate_strings(tenants.c.id, " "))
    .where(tenants.c.waiting_since >= sa.bindparam("since"), tenants.c.on_telegram, _ON_THE_BOT)
    .label("awaiting"),
).subquery()
# Every row repeats the overview, and an empty outbox still gives one.
_STATE = (
    sa.select(_OVERVIEW, _FIRST_TRIES)
    .outerjoin_from(_OVERVIEW, _FIRST_TRIES, sa.true())
    .order_by(_FIRST_TRIES.c.urgency, _FIRST_TRIES.c.due_at)
)


@dataclass(frozen=True)
class Outgoing:
    tenant_id: str
    message_id: int
    urgency: Urgency
    """That of the most urgent message in the chat's queue."""
    failures: int
    is_retry: bool
    has_more: bool


@dataclass(frozen=True)
class OutboxState:
    heads: list[Outgoing]
    """Of each chat that may be sent a message now."""
    next_retry_at: float | None
    awaiting_reply: list[str]


def read_outbox(connection: sa.Connection, most: int, bot: int = FIRST_BOT) -> OutboxState:
    """Up to `most` first tries, and as many retries."""
    now = time.time()
    bound = {"now": now, "most": most, "bot": bot, "since": now - TYPING_FOR_SECONDS}
    first_tries = prepared.run(connection, _STATE, bound).rows
    overview = first_tries[0]
    retries = prepared.run(connection, _RETRIES, bound).rows if overview.first_retry_at else []
    heads = [
        Outgoing(row.tenant_id, row.message_id, Urgency(row.urgency), row.failures, rows is retries, row.queued > 1)
        for rows in (retries, first_tries)
        for row in rows
        if row.tenant_id is not None
    ]
    # A retry is the older message, but no number of them may stand before a new crisis reply.
    heads.sort(key=lambda head: head.is_retry or head.urgency is not Urgency.CRISIS)
    return OutboxState(heads, overview.next_retry_at, (overview.awaiting or "").split())
