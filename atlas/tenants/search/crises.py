"""Which words were said in a crisis that intake's screen did not mark. They must never come back as a receipt."""

from atlas.domain.delivery import Urgency
from atlas.domain.messages import Bubble
from atlas.domain.standing import Notice
from atlas.tenants.search.found import Found, Source
from atlas.tenants.tenant import Books

_LONGEST_BURST = 20


def said_in_a_crisis(books: Books, found: Found) -> bool:
    """The answer tells: it was a crisis reply, or was given during a hold."""
    if found.source is not Source.MESSAGE or Notice.CRISIS not in books.standing.notices:
        return False
    for later in books.conversation.after(int(found.place.removeprefix("message/")), _LONGEST_BURST):
        if isinstance(later.body, Bubble):
            parcel = books.outbox.get(later.id)
            return later.body.flow == "hold" or (parcel is not None and parcel.postage.urgency is Urgency.CRISIS)
    return False
