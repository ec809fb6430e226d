"""Whether a message is still wanted, and whether it may be sent again."""

from datetime import datetime

from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.status import TenantState, TenantStatus

LONGEST_BACKOFF_SECONDS = 30.0
MOST_SENDS_OF_A_REPLY = 6


def why_unwanted(delivery_terms: DeliveryTerms, status: TenantStatus, now: datetime) -> Delivery | None:
    if delivery_terms.urgency in (Urgency.CRISIS, Urgency.REPLY):
        return None
    if delivery_terms.expires_at is not None and now >= delivery_terms.expires_at:
        return Delivery.EXPIRED
    if delivery_terms.yields_after is not None and status.last_heard_id > delivery_terms.yields_after:
        return Delivery.OVERTAKEN
    # What was written before a hold began must not arrive during it.
    held = (
        status.hold_since is not None
        and delivery_terms.due_at is not None
        and delivery_terms.due_at <= status.hold_since
    )
    spoken_to = status.coached or status.archived_on_hold
    fits = status.state is TenantState.ARCHIVED if delivery_terms.urgency is Urgency.FAREWELL else spoken_to
    return Delivery.WITHDRAWN if held or not fits else None


def may_repeat(urgency: Urgency, doubts: int) -> bool:
    """Telegram has no idempotency key, so after a send with no answer the choice is a double or a gap."""
    return urgency is Urgency.CRISIS or (urgency is Urgency.REPLY and doubts < MOST_SENDS_OF_A_REPLY)


def seconds_before_a_repeat(urgency: Urgency, doubts: int) -> float:
    """A reply's few sends are spread over two minutes, so that one bad spell does not meet them all."""
    return backoff_seconds(doubts) if urgency is Urgency.CRISIS else 3.0 ** (doubts - 1)


def backoff_seconds(failures: int) -> float:
    return min(LONGEST_BACKOFF_SECONDS, 2.0 ** min(failures - 1, 10))
