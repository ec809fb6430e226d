"""What every kind of erasure ends with, inside the caller's transaction."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from atlas.domain.delivery import IN_FLIGHT, Delivery, Urgency
from atlas.domain.messages import CoachMessage, Message, Voice
from atlas.memory.erasure.choice import BLANK
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.indexes import drop_indexes
from atlas.tenants.records.subscriptions import drop_export
from atlas.tenants.tenant import TenantTransaction


def blank(tx: TenantTransaction, messages: Sequence[Message], now: datetime) -> None:
    """An empty row stays, outside the conversation, so that a message delivered again is still known as a repeat."""
    for message in messages:
        body = message.body
        if (
            isinstance(body, CoachMessage)
            and (outgoing := tx.outbox.get(message.id))
            and outgoing.delivery in IN_FLIGHT
        ):
            # Helplines that are still on their way hold none of the trader's words.
            if outgoing.delivery_terms.urgency is Urgency.CRISIS and body.voice is Voice.PLATFORM:
                continue
            tx.outbox.finish(outgoing, Delivery.WITHDRAWN, now)
        tx.conversation.rewrite(replace(message, body=BLANK[message.role]))
        tx.conversation.mark([message.id], InboxStatus.DROPPED)


def drop_copies(tx: TenantTransaction) -> None:
    """Whatever still holds what was erased: an export, open indexes and a turn that is under way."""
    drop_export(tx)
    drop_indexes(tx.scope)
    tx.status.supersede_turns()
