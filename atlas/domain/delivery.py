"""A coach message on its way out."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum


class Urgency(IntEnum):
    """The order in which the outbox drains."""

    CRISIS = 0
    REPLY = 1
    UNPROMPTED = 2
    # The one unprompted message that goes to a trader who is no longer coached.
    FAREWELL = 3
    ANNOUNCEMENT = 4

    @classmethod
    def _missing_(cls, value: object) -> "Urgency | None":
        """A newer release may add later ones. One such row must not stop the whole outbox."""
        return cls.UNPROMPTED if isinstance(value, int) and value > max(cls) else None


class Delivery(StrEnum):
    QUEUED = "queued"
    SENDING = "sending"
    SENT = "sent"
    # The channel may or may not have taken it, and it will not be sent again.
    UNCONFIRMED = "unconfirmed"
    FAILED = "failed"
    EXPIRED = "expired"
    OVERTAKEN = "overtaken"
    WITHDRAWN = "withdrawn"


class CrisisReply(StrEnum):
    """What became of the helplines."""

    DELIVERED = "delivered"
    SENDING = "sending"
    REFUSED = "refused"
    # In the web chat, which no page has fetched since.
    UNSEEN = "unseen"
    # Nothing is on record, as for a trader who moved in on a hold.
    UNKNOWN = "unknown"


IN_FLIGHT = (Delivery.QUEUED, Delivery.SENDING)
NEVER_SEEN = (Delivery.FAILED, Delivery.EXPIRED, Delivery.OVERTAKEN, Delivery.WITHDRAWN)


@dataclass(frozen=True)
class DeliveryTerms:
    urgency: Urgency = Urgency.REPLY
    due_at: datetime | None = None
    expires_at: datetime | None = None
    yields_after: int | None = None
    """The last message heard when this was written. A later one from the trader overtakes it."""
