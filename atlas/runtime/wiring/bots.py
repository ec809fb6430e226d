"""One process's Telegram bots: a client and a way in for each, and in `control` a sender for each of its share."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from functools import partial

import structlog

from atlas.domain.operating.roles import ProcessRole
from atlas.messaging.channels.telegram import update_queue
from atlas.messaging.channels.telegram.any_bot import AnyBot
from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.messaging.channels.telegram.update_queue import UpdateQueue
from atlas.messaging.emergency import EmergencyReplies
from atlas.messaging.intake import Intake
from atlas.messaging.sending.bot_shares import BotShares
from atlas.messaging.sending.dispatcher import Dispatcher, Pace
from atlas.messaging.sending.placements import Placements
from atlas.messaging.sending.sender import Sender
from atlas.runtime.platform import Platform
from atlas.runtime.process.loops import forever, when_due
from atlas.runtime.wiring.telegram import build_update_queue, check_token, check_webhook, listen_to_telegram
from atlas.services.telegram.client import BadToken, Telegram
from atlas.tenants.db.outages import OUTAGES
from atlas.tenants.db.topics import Topic
from atlas.tenants.fleet.bot_list import enrol, keys_by_id, note_username
from atlas.tenants.fleet.handle import Fleet

log = structlog.get_logger()

NAME_AGAIN_SECONDS = 5.0
# Telegram counts the calls of the last second, whichever process made them.
HANDOVER_SECONDS = 1.0


class Bots:
    def __init__(self, platform: Platform, roles: Collection[ProcessRole]) -> None:
        self._platform, self._roles = platform, roles
        clients = [Telegram(token, platform.settings.telegram_api_url) for token in platform.settings.telegram_tokens]
        # Alfred may be given one token of several.
        keys = _keys(platform.fleet, [each.id for each in clients], holds_all=set(roles) != {ProcessRole.ALFRED})
        self._channels = {keys.get(each.id, each.id): TelegramChannel(each) for each in clients}
        self._unnamed = set(self._channels)
        self.any = AnyBot(self._channels) if clients else None
        self.operators = self._channels[min(self._channels)] if clients else None
        """The bot that writes to the operator's chat, whatever the tokens' order."""
        self.updates: dict[int, UpdateQueue] = {}

    def connect_intake(self, intake: Intake, emergency: EmergencyReplies) -> None:
        for bot, channel in self._channels.items():
            self.updates[bot] = build_update_queue(channel.bot, self._platform, intake, emergency, bot)

    async def check(self) -> None:
        """Start-up stops only if Telegram refuses every token: one banned bot must not stop the rest."""
        refused = await self._learn_names(list(self._channels))
        if refused and len(refused) == len(self._channels):
            raise BadToken
        _log_refused(refused)
        if ProcessRole.CONTROL in self._roles:
            await asyncio.gather(*(check_webhook(it.bot, self._platform, bot) for bot, it in self._channels.items()))

    async def send(self, holder: str, pace: Pace) -> None:
        platform, fleet = self._platform, self._platform.fleet
        shares = BotShares(fleet, holder, self._channels)
        placements = Placements(fleet) if len(self._channels) > 1 else None
        async with asyncio.TaskGroup() as loops:
            loops.create_task(shares.run())
            for bot, channel in self._channels.items():
                sender = Sender(channel, platform.clock)
                dispatcher = Dispatcher(fleet, platform.registry, sender, holder, pace, bot, placements)
                loops.create_task(_send(dispatcher, shares, bot))

    async def listen(self, public_url: str) -> None:
        retry = partial(self.updates[min(self.updates)].retry_deferred, self.updates)
        async with asyncio.TaskGroup() as loops:
            loops.create_task(when_due(update_queue.LOOP, self._platform.fleet, Topic.DEFERRED_UPDATES, retry))
            for bot, channel in self._channels.items():
                loops.create_task(listen_to_telegram(channel.bot, self.updates[bot], self._platform, public_url, bot))
            loops.create_task(self._learn_the_other_names())

    async def aclose(self) -> None:
        await asyncio.gather(*(queue.aclose() for queue in self.updates.values()))
        await asyncio.gather(*(channel.bot.aclose() for channel in self._channels.values()))

    async def _learn_names(self, bots: list[int]) -> list[Telegram]:
        """Gives those whose token Telegram refuses."""
        accepted = await asyncio.gather(*map(self._learn_name, bots))
        return [self._channels[bot].bot for bot, is_accepted in zip(bots, accepted, strict=True) if not is_accepted]

    async def _learn_name(self, bot: int) -> bool:
        """For invitations, which commands make with no token. False if Telegram refuses the token."""
        telegram = self._channels[bot].bot
        try:
            username = await check_token(telegram)
        except BadToken:
            self._unnamed.discard(bot)
            return False
        if username:
            with suppress(*OUTAGES):
                await asyncio.to_thread(_note_username, self._platform.fleet, bot, username)
                self._unnamed.discard(bot)
        return True

    async def _learn_the_other_names(self) -> None:
        while self._unnamed:
            await asyncio.sleep(NAME_AGAIN_SECONDS)
            _log_refused(await self._learn_names(list(self._unnamed)))


def _log_refused(refused: list[Telegram]) -> None:
    for telegram in refused:
        log.error("telegram_token_refused", bot=telegram.id)


async def _send(dispatcher: Dispatcher, shares: BotShares, bot: int) -> None:
    """Sends for as long as the bot is in this process's share, and then hands its lease over."""
    while True:
        await shares.until(bot, is_mine=True)
        sending = asyncio.create_task(forever("dispatcher", dispatcher.run))
        try:
            await shares.until(bot, is_mine=False)
            sending.cancel()
            await asyncio.wait([sending])
            await dispatcher.finish()
            await asyncio.sleep(HANDOVER_SECONDS)
        finally:
            sending.cancel()
            await asyncio.wait([sending])
            await dispatcher.release()


def _keys(fleet: Fleet, ids: list[int], *, holds_all: bool) -> dict[int, int]:
    """By the bot's id. It writes only if the tokens have changed."""
    if not ids:
        return {}
    with fleet.reading() as connection:
        keys = keys_by_id(connection, with_a_token=holds_all)
    if holds_all and set(keys) != set(ids):
        with fleet.writing() as connection:
            enrol(connection, ids)
            keys = keys_by_id(connection)
    return keys


def _note_username(fleet: Fleet, bot: int, username: str) -> None:
    with fleet.writing() as connection:
        note_username(connection, bot, username)
