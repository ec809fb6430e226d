"""An attachment's message goes through intake at once, so that its caption is screened and a repeat is known."""

import asyncio

from atlas.domain.messages import ChannelName, Medium, Message, TraderMessage
from atlas.messaging.attachments.job import tell
from atlas.messaging.intake import Arrival, Intake
from atlas.tenants.records.attachments import Attachments, Details
from atlas.tenants.records.language import their_lines
from atlas.tenants.tenant import Tenant, TenantTransaction

# Of each medium, for one trader.
MOST_PENDING = 15


async def receive_attachment(
    intake: Intake, tenant: Tenant, channel: ChannelName, origin: str, said: TraderMessage, source: Details | bytes
) -> int | None:
    """The message's id, once it and the attachment are safely on disk."""

    def hold(tx: TenantTransaction, message: Message) -> None:
        # A voice note is heard whoever sends it, since it may be a cry for help.
        if said.medium is not Medium.VOICE and not tx.status.coached:
            return
        attachments = Attachments(tx.scope)
        if sum(each.medium is said.medium for each in attachments.all()) >= MOST_PENDING:
            tell(tx, their_lines(tx, lines).say("attachments.too_many"), channel, message.at)
        elif isinstance(source, Details):
            attachments.add(message.id, said.medium, channel, source, None)
        else:
            attachments.add(message.id, said.medium, channel, Details(size=len(source)), source)

    lines = (await asyncio.to_thread(intake.releases.current)).lines
    bot = source.telegram_bot if isinstance(source, Details) and channel is ChannelName.TELEGRAM else None
    return await intake.receive(tenant, Arrival(channel, origin, said, held=True, alongside=hold, bot=bot))
