"""Which words were said in distress that intake's screen did not see. They must never come back as a receipt."""

from atlas.domain.delivery import Urgency
from atlas.domain.messages import Bubble, Said
from atlas.domain.standing import Notice
from atlas.tenants.search.found import Found, Source
from atlas.tenants.tenant import Books

_LONGEST_BURST = 20


def said_in_distress(books: Books, found: Found) -> bool:
    if found.source is not Source.MESSAGE:
        return False
    # It is read again, since the turn that marks a message has opened it for recall before that.
    message = books.conversation.get(int(found.place.removeprefix("message/")))
    if message is None or (isinstance(message.body, Said) and message.body.distress is not None):
        return True
    return Notice.CRISIS in books.standing.notices and _answered_as_a_crisis(books, message.id)


def _answered_as_a_crisis(books: Books, message_id: int) -> bool:
    """With a crisis reply, or during a hold."""
    for later in books.conversation.after(message_id, _LONGEST_BURST):
        if isinstance(later.body, Bubble):
            parcel = books.outbox.get(later.id)
            return later.body.flow == "hold" or (parcel is not None and parcel.postage.urgency is Urgency.CRISIS)
    return False
