"""Which words were said in distress that intake's screen did not see. They must never come back as a receipt."""

from collections.abc import Iterable

from atlas.domain.delivery import Urgency
from atlas.domain.messages import Bubble, Message, Said
from atlas.domain.standing import Notice
from atlas.tenants.search.found import Found, Source
from atlas.tenants.tenant import Books

_LONGEST_BURST = 20


def without_distress(books: Books, candidates: Iterable[Found]) -> list[Found]:
    with_ids = [(found, _message_id(found)) for found in candidates]
    # They are read again, since the turn that marks a message has opened it for recall before that.
    messages = books.conversation.among([message_id for _, message_id in with_ids if message_id is not None])
    calm = {message.id for message in messages if not _said_in_distress(books, message)}
    return [found for found, message_id in with_ids if message_id is None or message_id in calm]


def _message_id(found: Found) -> int | None:
    return int(found.place.removeprefix("message/")) if found.source is Source.MESSAGE else None


def _said_in_distress(books: Books, message: Message) -> bool:
    if isinstance(message.body, Said) and message.body.distress is not None:
        return True
    return Notice.CRISIS in books.standing.notices and _answered_as_a_crisis(books, message.id)


def _answered_as_a_crisis(books: Books, message_id: int) -> bool:
    """With a crisis reply, or during a hold."""
    for later in books.conversation.after(message_id, _LONGEST_BURST):
        if isinstance(later.body, Bubble):
            parcel = books.outbox.get(later.id)
            return later.body.flow == "hold" or (parcel is not None and parcel.postage.urgency is Urgency.CRISIS)
    return False
