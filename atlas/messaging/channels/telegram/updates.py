"""Telegram's updates, by webhook or by polling, on their way to intake. Strangers and groups stop here."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

import structlog
from cachetools import TTLCache

from atlas.domain.language.names import language_of_tag
from atlas.domain.messages import ChannelName, Message, TraderMessage
from atlas.domain.operating.bots import of_bot
from atlas.item_faults import fault_contained
from atlas.messaging.attachments.arrival import receive_attachment
from atlas.messaging.channels.blocking import note_blocked, note_unblocked
from atlas.messaging.channels.channel import START
from atlas.messaging.channels.telegram.buttons import tap_from
from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.messaging.channels.telegram.content import ATTACHED, Piece, against_the_conversation, pieces_of
from atlas.messaging.emergency import EmergencyReplies, UnstoredMessage
from atlas.messaging.intake import Arrival, ButtonPress, Intake
from atlas.policy.distress.levels import Level, most_urgent
from atlas.services.channel_errors import Blocked, ChannelError, Refused
from atlas.services.telegram.client import Telegram
from atlas.services.telegram.updates import Incoming, IncomingKind, Update
from atlas.tenants.records.attachments import Details
from atlas.tenants.registry import Registry, Route
from atlas.tenants.repair.documents import remember_chat
from atlas.tenants.tenant import Relinked, Tenant, TenantTransaction

log = structlog.get_logger()

STRANGER_GAP_SECONDS = 600
# Telegram shows nobody their own chat id, and the operator needs theirs for alerts.
WHICH_CHAT = "/id"
_MEMBERSHIP = {IncomingKind.BLOCKED: note_blocked, IncomingKind.UNBLOCKED: note_unblocked}


class TelegramUpdates:
    def __init__(self, telegram: Telegram, registry: Registry, intake: Intake, emergency: EmergencyReplies) -> None:
        self._telegram = telegram
        self._registry = registry
        self._intake = intake
        self._emergency = emergency
        self._told: TTLCache[tuple[int, str], bool] = TTLCache(10_000, STRANGER_GAP_SECONDS)
        self._courtesies: set[asyncio.Task[None]] = set()

    async def handle(self, update: Update) -> None:
        incoming = update.message
        if incoming is not None and incoming.private:
            rescue = partial(self._answer_unstored, update, incoming)
            await self._emergency.watch(self._take(update, incoming), rescue, expected=(ChannelError, Relinked))

    async def _answer_unstored(self, update: Update, incoming: Incoming) -> None:
        if incoming.kind not in _MEMBERSHIP and (contents := _contents(incoming)):
            chat = str(incoming.chat_id)
            find = partial(self._registry.find, Route.TELEGRAM, chat)
            unstored = UnstoredMessage(
                chat, _origin(update, incoming), contents, find, device_language=language_of_tag(incoming.language_code)
            )
            await self._emergency.answer(unstored, TelegramChannel(self._telegram))

    async def _take(self, update: Update, incoming: Incoming) -> None:
        word, _, code = incoming.text.strip().partition(" ")
        is_start = incoming.kind is IncomingKind.TEXT and word.partition("@")[0].lower() == START
        code = code.strip() if is_start else ""
        tenant = await asyncio.to_thread(self._tenant_for, incoming.chat_id, code, update.bot)
        if note := _MEMBERSHIP.get(incoming.kind):
            if tenant is not None:
                # Blocking a bot that they have left says nothing of the one that they use.
                now = self._intake.clock.now()
                await tenant.write(lambda tx: note(tx, now) if tx.status.bot == update.bot else None)
        elif tenant is None:
            await self._turn_away(incoming, tried_code=bool(code))
        elif incoming.kind is IncomingKind.UNKNOWN:
            care = await asyncio.to_thread(self._intake.care)
            await self._tell_once(incoming.chat_id, (await tenant.read(care.lines_for)).say("chat.unknown_kind"))
        elif incoming.kind is IncomingKind.TAP:
            if tap := tap_from(incoming.text):
                arrival = Arrival(ChannelName.TELEGRAM, _origin(update, incoming), tap, bot=update.bot)
                await self._intake.receive(tenant, arrival)
        else:
            # The code is no part of the conversation.
            message = replace(incoming, text=START, forwarded=False) if is_start and " " not in code else incoming
            await self._pass_on(tenant, _origin(update, incoming), message, update.bot)
        if incoming.callback_id is not None:
            courtesy = asyncio.create_task(self._settle_button(incoming, incoming.callback_id))
            self._courtesies.add(courtesy)
            courtesy.add_done_callback(self._courtesies.discard)

    async def apologise(self, chat_id: int) -> None:
        """Straight to the chat, since their outbox may be what does not open."""
        await self._telegram.send(chat_id, (await asyncio.to_thread(self._intake.care)).lines.say("chat.stumbled"))

    async def _pass_on(self, tenant: Tenant, origin: str, incoming: Incoming, bot: int) -> None:
        pieces: Sequence[Piece | None] = pieces_of(incoming, bot)
        if incoming.edited or incoming.replies_to or incoming.quote:
            # An earlier message that does not open must not cost this one.
            with fault_contained("context", tenant=tenant.id):
                pieces = await tenant.read(lambda tx: against_the_conversation(tx, incoming, bot))
        for number, piece in enumerate(pieces):
            if piece is None:
                continue
            (said, source), own_origin = piece, f"{origin}#{number}" if number else origin
            if source.kind in ATTACHED:
                details = Details(
                    telegram_file=source.file_id, telegram_bot=bot, size=source.file_size, seconds=source.seconds
                )
                await receive_attachment(self._intake, tenant, ChannelName.TELEGRAM, own_origin, said, details)
            else:
                remember = partial(_remember_chat, incoming.chat_id)
                device = language_of_tag(incoming.language_code)
                arrival = Arrival(
                    ChannelName.TELEGRAM, own_origin, said, alongside=remember, device_language=device, bot=bot
                )
                await self._intake.receive(tenant, arrival)

    def _tenant_for(self, chat_id: int, code: str, bot: int) -> Tenant | None:
        known = self._registry.find(Route.TELEGRAM, str(chat_id))
        if known is not None and code:
            self._intake.commands.seats.redeem(known, code)
        return self._registry.redeem(code, chat_id, self._intake.clock.now(), bot) if known is None and code else known

    async def _turn_away(self, incoming: Incoming, *, tried_code: bool) -> None:
        """Nothing of a stranger's is stored, but one in distress is still given a helpline."""
        heard = [said for said, _ in pieces_of(incoming)]
        level = await asyncio.to_thread(lambda: most_urgent([self._intake.screen.level(said.text) for said in heard]))
        care = await asyncio.to_thread(self._intake.care)
        care = care.hearing(*heard, device_language=language_of_tag(incoming.language_code))
        plain = "chat.bad_code" if tried_code else "chat.stranger"
        text = care.lines_for(None).say(plain) if level is Level.NONE else care.for_stranger(level, care.signs(None))
        if incoming.text.strip().lower() == WHICH_CHAT:
            text = care.lines.say("chat.chat_id", id=str(incoming.chat_id))
        await self._tell_once(incoming.chat_id, text, must_arrive=level is Level.CRISIS)

    async def _tell_once(self, chat_id: int, text: str, *, must_arrive: bool = False) -> None:
        if (chat_id, text) in self._told:
            return
        try:
            await self._telegram.send(chat_id, text)
        except ChannelError as error:
            log.warning("stranger_unanswered", error=type(error).__name__)
            # Failing the update has it tried again.
            if must_arrive and not isinstance(error, Blocked | Refused):
                raise
        self._told[chat_id, text] = True

    async def _settle_button(self, incoming: Incoming, callback_id: str) -> None:
        """Stops the button's spinner, and takes the row away so that it is not pressed twice."""
        with suppress(ChannelError):
            await self._telegram.acknowledge_tap(callback_id)
            if incoming.message_id is not None:
                await self._telegram.clear_buttons(incoming.chat_id, incoming.message_id)


def _origin(update: Update, incoming: Incoming) -> str:
    # An update's id can come round again after a quiet week, but not with the same message.
    return of_bot(f"{incoming.chat_id}/{update.update_id}/{incoming.message_id}", update.bot)


def _contents(incoming: Incoming) -> list[TraderMessage | ButtonPress]:
    if incoming.kind is IncomingKind.TAP:
        return [*filter(None, [tap_from(incoming.text)])]
    return [said for said, _ in pieces_of(incoming)]


def _remember_chat(chat_id: int, tx: TenantTransaction, message: Message) -> None:
    remember_chat(tx, chat_id, message.at)
