"""The coach's messages on their way to the trader, and what became of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

import sqlalchemy as sa

from atlas import tracing
from atlas.domain.delivery import IN_FLIGHT, NEVER_SEEN, Delivery, DeliveryTerms, Urgency
from atlas.domain.messages import ChannelName, CoachMessage, Message
from atlas.policy.delivery import why_unwanted
from atlas.tenants.db.scope import Row, Scope, own
from atlas.tenants.db.tables.core import messages, outbox
from atlas.tenants.fleet.crisis_alerts import reopen_crisis_alert
from atlas.tenants.fleet.objectives import count_delivery
from atlas.tenants.records.conversation import Conversation, InboxStatus

_WITH_ITS_MESSAGE = (
    own(outbox, outbox.c.message_id == sa.bindparam("wanted"))
    .outerjoin(messages, sa.and_(messages.c.tenant_id == outbox.c.tenant_id, messages.c.id == outbox.c.message_id))
    .add_columns(*messages.c["id", "role", "at", "day", "sealed", "sealed_file"])
)


@dataclass(frozen=True)
class OutboxMessage:
    message_id: int
    delivery_terms: DeliveryTerms
    delivery: Delivery
    parts_sent: int
    doubts: int
    interrupted: bool
    """Atlas itself has once failed to see a send of it through."""
    failures: int
    waiting_since: float | None
    trace_parent: str | None = None


class Outbox:
    def __init__(self, scope: Scope, conversation: Conversation) -> None:
        self._scope = scope
        self._conversation = conversation

    def post(
        self,
        coach_messages: Sequence[CoachMessage],
        now: datetime,
        day: date,
        delivery_terms: DeliveryTerms,
        channel: ChannelName | None = None,
        *,
        aside: bool = False,
    ) -> list[int]:
        """A reply names the channel that the trader wrote on. Anything else goes to Telegram if they use it.

        An aside is no answer: no turn reads it, and it does not count toward the objective for replies.
        """
        status = self._scope.status
        channel = channel or (ChannelName.TELEGRAM if status.on_telegram else ChannelName.WEB)
        # The web chat reads the conversation itself, so there a message arrives as it commits.
        delivery = why_unwanted(delivery_terms, status, now) or (
            Delivery.SENT if channel is ChannelName.WEB else Delivery.QUEUED
        )
        inbox_status = (
            InboxStatus.DROPPED if delivery in NEVER_SEEN else InboxStatus.ASIDE if aside else InboxStatus.DONE
        )
        ids = [
            self._conversation.add(coach_message, now, day, inbox_status, channel=channel).id
            for coach_message in coach_messages
        ]
        # A profile goes with a reply's urgency, but the trader was told that it would take a while.
        answers = delivery_terms.urgency is Urgency.REPLY and not any(
            coach_message.unprompted for coach_message in coach_messages
        )
        waiting_since = status.waiting_since if answers and not aside else None
        if ids:
            count_delivery(self._scope, delivery_terms, waiting_since, delivery, now)
        shared = {
            "channel": channel,
            "urgency": int(delivery_terms.urgency),
            "delivery": delivery,
            "parts_sent": 0,
            "doubts": 0,
            "interrupted": False,
            "failures": 0,
            "not_before": 0.0,
            "due_at": delivery_terms.due_at or now,
            "expires_at": delivery_terms.expires_at,
            "yields_after": delivery_terms.yields_after,
            "sent_at": now if delivery is Delivery.SENT else None,
            "trace_parent": tracing.trace_parent(),
        }
        # Messages that are posted together count once, so only the first says how long the trader waited.
        rows = [
            {**shared, "message_id": each, "waiting_since": waiting_since if each == ids[0] else None} for each in ids
        ]
        self._scope.insert_all(outbox, rows)
        return ids

    def get(self, message_id: int) -> OutboxMessage | None:
        row = self._scope.find(outbox, message_id=message_id)
        return None if row is None else _outgoing(row)

    def with_its_message(self, message_id: int) -> tuple[OutboxMessage, Message | None] | None:
        for row in self._scope.rows(_WITH_ITS_MESSAGE, wanted=message_id):
            return _outgoing(row), None if row.id is None else self._conversation.open(row)
        return None

    def in_flight(self) -> list[OutboxMessage]:
        return [
            _outgoing(row) for row in self._scope.rows(self._scope.select(outbox, outbox.c.delivery.in_(IN_FLIGHT)))
        ]

    def refused_but_kept(self) -> list[OutboxMessage]:
        """Oldest first."""
        kept = self._scope.select(messages, messages.c.status == InboxStatus.DONE).with_only_columns(messages.c.id)
        query = self._scope.select(outbox, outbox.c.delivery == Delivery.FAILED, outbox.c.message_id.in_(kept))
        return [_outgoing(row) for row in self._scope.rows(query.order_by(outbox.c.message_id))]

    def begin(self, outgoing: OutboxMessage) -> None:
        self._set(outgoing, delivery=Delivery.SENDING)

    def requeue(self, outgoing: OutboxMessage, not_before: float = 0.0) -> None:
        """Back into the queue, with the message's counts as given."""
        counts = {"parts_sent": outgoing.parts_sent, "doubts": outgoing.doubts, "failures": outgoing.failures}
        self._set(outgoing, delivery=Delivery.QUEUED, not_before=not_before, interrupted=outgoing.interrupted, **counts)

    def finish(self, outgoing: OutboxMessage, delivery: Delivery, now: datetime, *, kept: bool = False) -> None:
        """One that is `kept` stays in the conversation though it failed, so the web chat still shows it."""
        self._set(outgoing, delivery=delivery, sent_at=now if delivery is Delivery.SENT else None)
        if not self._follows_in_a_touchpoint(outgoing):
            count_delivery(self._scope, outgoing.delivery_terms, outgoing.waiting_since, delivery, now)
        if delivery in NEVER_SEEN and not outgoing.parts_sent and not kept:
            self._conversation.mark([outgoing.message_id], InboxStatus.DROPPED)
        if delivery in NEVER_SEEN and outgoing.delivery_terms.urgency is Urgency.CRISIS:
            reopen_crisis_alert(self._scope)

    def _follows_in_a_touchpoint(self, outgoing: OutboxMessage) -> bool:
        terms = outgoing.delivery_terms
        same_post = {"message_id": outgoing.message_id - 1, "due_at": terms.due_at, "urgency": int(terms.urgency)}
        return terms.urgency is Urgency.UNPROMPTED and self._scope.find(outbox, **same_post) is not None

    def _set(self, outgoing: OutboxMessage, **values: object) -> None:
        self._scope.change(outbox, {"message_id": outgoing.message_id}, **values)


def _outgoing(row: Row) -> OutboxMessage:
    delivery_terms = DeliveryTerms(Urgency(row.urgency), row.due_at, row.expires_at, row.yields_after)
    tries = row.parts_sent, row.doubts, row.interrupted, row.failures
    return OutboxMessage(
        row.message_id, delivery_terms, Delivery(row.delivery), *tries, row.waiting_since, row.trace_parent
    )
