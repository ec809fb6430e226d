"""Telegram as a channel for work that is not one bot's: it goes by the bot that the trader, or the file, is on."""

from collections.abc import Mapping
from dataclasses import dataclass

from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.services.channel_errors import NotSent
from atlas.tenants.records.attachments import Details
from atlas.tenants.tenant import Tenant, TenantTransaction


@dataclass
class AnyBot:
    """An address is a bot's key and a chat's id."""

    channels: Mapping[int, TelegramChannel]
    shows_unsent = False

    async def say(self, address: str, text: str) -> None:
        bot, chat = address.split()
        await self._channel(int(bot)).say(chat, text)

    async def fetch(self, tenant: Tenant, message_id: int, details: Details) -> bytes:
        """Only the bot that was sent a file can download it."""
        return await self._channel(details.telegram_bot).fetch(tenant, message_id, details)

    def address_of(self, tx: TenantTransaction) -> str | None:
        chat_id = tx.documents.identity().telegram_chat
        return None if chat_id is None else f"{tx.status.bot} {chat_id}"

    def _channel(self, bot: int) -> TelegramChannel:
        if bot not in self.channels:
            raise NotSent("ATLAS_TELEGRAM_TOKEN has no token for that bot.")
        return self.channels[bot]
