"""What the rest of Atlas asks of a channel. A call that fails raises a `ChannelError`."""

from collections.abc import Sequence
from typing import Protocol

from atlas.domain.messages import Attachment, Button, CoachMessage
from atlas.tenants.records.attachments import Details
from atlas.tenants.tenant import Tenant, TenantTransaction

START = "/start"
"""What a trader's first opening of any channel is stored as."""


class Channel(Protocol):
    shows_unsent: bool
    """The trader can see that a message of theirs was not taken, and each answer to it replaces the last."""

    async def say(self, address: str, text: str) -> None:
        """Past the outbox, for when nothing can be stored."""

    async def fetch(self, tenant: Tenant, message_id: int, details: Details) -> bytes:
        """The voice note or file that came with a message."""


class AddressedChannel(Channel, Protocol):
    def address_of(self, tx: TenantTransaction) -> str | None: ...


class PushChannel(AddressedChannel, Protocol):
    """One that the sender must carry messages to. The web chat is not: it reads the conversation for itself."""

    def parts_of(self, message: CoachMessage) -> list[str | Attachment]:
        """Each takes one call."""

    async def send(self, address: str, message_id: int, part: str | Attachment, buttons: Sequence[Button]) -> None: ...

    async def show_typing(self, address: str) -> None: ...

    async def check(self) -> None:
        """A call that changes nothing, to learn whether the channel answers."""
