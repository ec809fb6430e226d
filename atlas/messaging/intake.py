"""The way in: drop repeats, screen, seal into the inbox, commit, and only then wake the workflow.

Whatever must be answered with the model, the budget, the subscription or Temporal gone is answered here.
"""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from atlas import metrics, tracing
from atlas.billing.chat_replies import how_to_return
from atlas.clock import Clock
from atlas.coach.safety.response import SafetyResponse, end_hold
from atlas.domain.commands import UNKNOWN, Runner
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.messages import ChannelName, CoachMessage, Medium, Message, TraderMessage
from atlas.domain.status import DORMANT_STATES, Notice, TenantState, TenantStatus
from atlas.item_faults import report_fault
from atlas.messaging.attachments.file_answers import answer_about_statements
from atlas.messaging.channels.blocking import note_unblocked
from atlas.messaging.commands.request import Erased, Reply
from atlas.messaging.commands.run import IntakeCommands
from atlas.messaging.screening import Screened, in_context, safety_replies
from atlas.policy import budget
from atlas.policy.distress.levels import Level
from atlas.policy.distress.screen import DistressScreen
from atlas.shared.helplines import Helplines
from atlas.tenants.day.calendar import day_of, end_silence, note_spoke
from atlas.tenants.db.outages import OUTAGES
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.language import note_device_language
from atlas.tenants.records.subscriptions import activate
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import Tenant, TenantTransaction
from atlas.workflows.contract import WakeReason
from atlas.workflows.waker import Waker

# Intake wakes the workflow itself. This is longer than a turn, since a needless signal costs nearly as much as one.
SWEEP_AFTER_SECONDS = 30.0
CONVERSATION_BREAK = timedelta(minutes=30)


@dataclass(frozen=True)
class ButtonPress:
    """A button is named by its place, so a client cannot make up what it stands for."""

    message_id: int
    button: int


@dataclass(frozen=True)
class Arrival:
    channel: ChannelName
    origin: str
    """The sender's own id for it, the same when it is delivered twice."""
    content: TraderMessage | ButtonPress
    held: bool = False
    """It stays out of the inbox until its attachment has been read, unless its caption sounds like distress."""
    alongside: Callable[[TenantTransaction, Message], None] | None = None
    """Commits with the message, and is not run for a repeat."""
    device_language: str | None = None
    bot: int | None = None
    """The Telegram bot that it came by. Atlas answers there, and writes there from now on."""


@dataclass(frozen=True)
class _Stored:
    message_id: int | None
    wakes: bool = False
    unanswered: Level = Level.NONE
    """Distress that was left for the turn to answer."""


@dataclass(frozen=True)
class Intake:
    releases: Releases
    helplines: Helplines
    waker: Waker
    clock: Clock
    commands: IntakeCommands
    screen: DistressScreen = field(default_factory=DistressScreen)

    async def receive(self, tenant: Tenant, arrival: Arrival) -> int | None:
        """The stored message's id, once it is safely on disk. None for a tap on a button that does not exist."""
        with tracing.span("intake", tenant=tenant.id, channel=arrival.channel.value):
            return await self._receive(tenant, arrival)

    async def _receive(self, tenant: Tenant, arrival: Arrival) -> int | None:
        screened, care = await asyncio.to_thread(self._screen, tenant, arrival)
        try:
            return await self._take_in(tenant, arrival, screened, care)
        except OUTAGES:
            raise
        except Exception as fault:
            message_id = await tenant.write(lambda tx: self._store_if_in_distress(tx, arrival, screened, care))
            if message_id is None:
                raise
            report_fault("intake", fault, tenant=tenant.id)
            return message_id

    async def _take_in(self, tenant: Tenant, arrival: Arrival, screened: Screened, care: SafetyResponse) -> int | None:
        content = arrival.content
        said = await tenant.read(lambda tx: tapped(tx, content)) if isinstance(content, ButtonPress) else content
        reply = await self.commands.answer(tenant, said, _origin(arrival), arrival.channel) if said else None
        if isinstance(reply, Erased):
            return 0
        stored = await tenant.write(lambda tx: self._store(tx, arrival, screened, care, reply))
        if stored.wakes and not await self.waker.wake(tenant.id, WakeReason.MESSAGE):
            await tenant.write(lambda tx: self._go_on_unaided(tx, arrival.channel, stored.unanswered, care))
        return stored.message_id

    def care(self) -> SafetyResponse:
        return SafetyResponse(self.helplines, self.releases.current().lines)

    def _screen(self, tenant: Tenant, arrival: Arrival) -> tuple[Screened, SafetyResponse]:
        said, device = arrival.content, arrival.device_language
        if isinstance(said, ButtonPress):
            return Screened(), self.care().hearing(device_language=device)
        return Screened.of(said, self.screen, tenant, self.clock.now()), self.care().hearing(
            said, device_language=device
        )

    def _store(
        self, tx: TenantTransaction, arrival: Arrival, screened: Screened, care: SafetyResponse, reply: Reply | None
    ) -> _Stored:
        now, status = self.clock.now(), tx.status
        origin = _origin(arrival)
        if (repeat := tx.conversation.id_from(origin)) is not None:
            # A crash just before the signal is one reason for a repeat.
            return _Stored(repeat, wakes=status.wake_due is not None)
        today = day_of(tx, now)
        said = tapped(tx, arrival.content) if isinstance(arrival.content, ButtonPress) else arrival.content
        if said is None:
            return _Stored(None)
        if status.state is TenantState.INVITED:
            activate(tx, now)
        said, level = in_context(tx, said, screened.level, care, now)
        screened = replace(screened, level=level)
        asks_to_resume = said.is_command("resume") and not said.argument
        if asks_to_resume and status.hold_since is not None and not (status.coached or status.minor):
            end_hold(tx)

        for_a_turn = status.coached or (said.is_for_anyone and said.is_run_by(Runner.TURN))
        has_an_answer = reply is not None or (for_a_turn and not status.coached)
        replies = self._fixed_replies(tx, said, screened, care, now, answered=has_an_answer)
        if status.coached and not replies and said.command is None and reply is None:
            replies = answer_about_statements(tx, said, care.lines)
        answered = bool(replies) and not _runs_despite_distress(said)
        held = arrival.held and screened.level is Level.NONE
        inbox_status = InboxStatus.UNREAD if for_a_turn and not (answered or held or reply) else InboxStatus.DONE
        had_unread = status.wake_due is not None and tx.conversation.has_unread()
        message = tx.conversation.add(said, now, today, inbox_status, channel=arrival.channel, origin=origin)
        _follow(status, arrival)
        if status.unreachable_since is not None and arrival.channel is ChannelName.TELEGRAM:
            note_unblocked(tx, now)
        _note_heard(status, message.id, now)
        if screened.provisional:
            status.note_unscreened(message.id)
        note_spoke(tx, today)
        floods = inbox_status is InboxStatus.UNREAD and said.medium is not Medium.TAP and _floods(tx, now)
        if floods and not replies and _is_new_flood(status, now):
            replies = [CoachMessage(text=care.lines_for(tx).say("chat.slow_down"))]
        # The question about suicide goes last, so that a bare "yes" is read as its answer.
        if reply is not None and level is Level.UNSURE:
            replies, reply = [*reply(tx), *replies], None
        tx.outbox.post(replies, now, today, _delivery_terms(level), arrival.channel)
        if reply is not None:
            tx.outbox.post(reply(tx), now, today, DeliveryTerms(), arrival.channel)
        note_device_language(tx, arrival.device_language)
        if arrival.alongside is not None:
            arrival.alongside(tx, message)
        tx.scope.after_commit(metrics.MESSAGES.labels(arrival.channel).inc)
        if for_a_turn and status.wake_due is None:
            status.wake(time.time() + SWEEP_AFTER_SECONDS)
        # The turn that reads the others will find this one too, and a signal costs Temporal more than storing it did.
        needless = floods and had_unread and screened.level is Level.NONE
        return _Stored(message.id, for_a_turn and not needless, Level.NONE if replies else level)

    def _store_if_in_distress(
        self, tx: TenantTransaction, arrival: Arrival, screened: Screened, care: SafetyResponse
    ) -> int | None:
        """For a trader whose record is faulty. It reads no day and runs no command, as those may be what failed."""
        now, status = self.clock.now(), tx.status
        said = tapped(tx, arrival.content) if isinstance(arrival.content, ButtonPress) else arrival.content
        if said is None or tx.conversation.id_from(_origin(arrival)) is not None:
            return None
        said, level = in_context(tx, said, screened.level, care, now)
        if level is Level.NONE:
            return None
        day = status.day or now.date()
        message = tx.conversation.add(
            said, now, day, InboxStatus.DONE, channel=arrival.channel, origin=_origin(arrival)
        )
        _follow(status, arrival)
        _note_heard(status, message.id, now)
        end_silence(status, day)
        replies = safety_replies(tx, replace(screened, level=level), care, now, turn_follows=False)
        tx.outbox.post(replies, now, day, _delivery_terms(level), arrival.channel)
        tx.scope.after_commit(metrics.MESSAGES.labels(arrival.channel).inc)
        return message.id

    def _fixed_replies(
        self,
        tx: TenantTransaction,
        said: TraderMessage,
        screened: Screened,
        care: SafetyResponse,
        now: datetime,
        *,
        answered: bool,
    ) -> list[CoachMessage]:
        """A message that gets one of these is not coached on."""
        status = tx.status
        replies: list[CoachMessage | None] = [*safety_replies(tx, screened, care, now, turn_follows=not answered)]
        quiet = not answered and not any(replies) and not status.coached
        if quiet and status.hold_since is not None:
            replies.append(care.hold_line(tx, now))
        elif quiet and status.state in DORMANT_STATES and status.claim_notice(Notice.ARCHIVED, now):
            replies.append(CoachMessage(text=how_to_return(tx, care.lines_for(tx), self.commands.services.links)))
        # Talk may go unanswered between notices. Someone who asks for something is told that it was not done.
        if quiet and not any(replies) and status.state in DORMANT_STATES and not status.minor:
            if said.medium in (Medium.FILE, Medium.PHOTO):
                replies.append(CoachMessage(text=care.lines_for(tx).say("chat.not_coached.file")))
            elif said.command is not None or said.medium is Medium.TAP:
                replies.append(CoachMessage(text=care.lines_for(tx).say("chat.not_coached.command")))
        return [reply for reply in replies if reply]

    def _go_on_unaided(
        self, tx: TenantTransaction, channel: ChannelName, unanswered: Level, care: SafetyResponse
    ) -> None:
        """Temporal did not answer, so the sweep takes over at once, and a doubt about their safety cannot wait."""
        now = self.clock.now()
        tx.status.wake()
        if reply := care.fixed_reply(tx, unanswered, now):
            tx.outbox.post([reply], now, day_of(tx, now), DeliveryTerms(), channel)


def _runs_despite_distress(said: TraderMessage) -> bool:
    """Any real command, except the one that would end the hold that its own words have just begun."""
    return said.is_run_by(Runner.TURN) and said.command is not UNKNOWN and not said.is_command("resume")


def _delivery_terms(level: Level) -> DeliveryTerms:
    return DeliveryTerms(Urgency.CRISIS if level is Level.CRISIS else Urgency.REPLY)


def _origin(arrival: Arrival) -> str:
    return f"{arrival.channel}:{arrival.origin}"


def tapped(tx: TenantTransaction, tap: ButtonPress) -> TraderMessage | None:
    message = tx.conversation.get(tap.message_id)
    if message is None or not isinstance(message.body, CoachMessage) or not 0 <= tap.button < len(message.body.buttons):
        return None
    button = message.body.buttons[tap.button]
    return TraderMessage(text=button.label, medium=Medium.TAP, choice=button.choice)


def _follow(status: TenantStatus, arrival: Arrival) -> None:
    if arrival.bot is not None:
        status.move_to_bot(arrival.bot)


def _note_heard(status: TenantStatus, message_id: int, now: datetime) -> None:
    if status.last_heard_at is None or now - status.last_heard_at >= CONVERSATION_BREAK:
        status.restart_disclosure_clock(now)
    status.note_heard(message_id, now)


def _floods(tx: TenantTransaction, now: datetime) -> bool:
    status = tx.status
    # Onboarding is quick-fire by design, and nobody on a safety hold is told to slow down.
    if not status.onboarded or status.hold_since is not None:
        return False
    return tx.conversation.has_heard(budget.FLOOD_MESSAGES, since=now - budget.FLOOD_WINDOW)


def _is_new_flood(status: TenantStatus, now: datetime) -> bool:
    """One line for each flood, however long it lasts."""
    is_new = status.claim_notice(Notice.SLOW_DOWN, now, budget.FLOOD_WINDOW)
    status.note_notice(Notice.SLOW_DOWN, now)
    return is_new
