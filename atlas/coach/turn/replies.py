"""The occasion of a message from the trader."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import ClassVar

from atlas import metrics
from atlas.coach.safety.response import SafetyResponse, level_unanswered
from atlas.coach.turn.commit import commit, finish_reading, log_turn
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.events import Event, EventKind
from atlas.coach.turn.occasion import Turn
from atlas.coach.turn.read_context import gather, next_batch, reply_channel
from atlas.coach.turn.speaker import Spoken, Unspoken
from atlas.domain.delivery import DeliveryTerms
from atlas.domain.messages import CoachMessage, TraderMessage, Voice
from atlas.domain.status import AlertKind
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.day import rhythm, timed_tasks
from atlas.policy.distress.levels import Level
from atlas.shared.release import Release
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.records.conversation import INBOX_PAGE, InboxMessage, InboxStatus
from atlas.tenants.records.erasures import require_none_under_way
from atlas.tenants.records.subscriptions import commands_for_anyone
from atlas.tenants.repair.inbox import drop_unreadable
from atlas.tenants.tenant import TenantTransaction

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Inbox:
    work: ClassVar[str] = "reply"
    parked_too: bool = False
    """What a spent budget left unread is answered even if nothing has come since."""

    def begin(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> Turn | None:
        require_none_under_way(tx)
        plan = advance_to_today(tx, now)
        batch = next_batch(tx) if tx.status.coached else commands_for_anyone(tx)[:1]
        # Picking up yesterday's messages is speaking first. Here they wait until the trader writes again.
        left_alone = tx.status.hold_since is not None or tx.status.unreachable_since is not None
        if not (batch if self.parked_too and not left_alone else _is_awaited(tx, batch)):
            return None
        context = gather(tx, release, plan, now, batch)
        return Turn(context, partial(_commit, context, care))

    def give_up(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> None:
        """An apology. It reads nothing but the inbox, since anything else may be what is broken."""
        channel = drop_unreadable(tx)
        batch = [] if channel else next_batch(tx)
        if channel is None and not _is_awaited(tx, batch):
            return
        tx.status.raise_version()
        bodies = (waiting.message.body for waiting in batch)
        unsure = any(isinstance(said, TraderMessage) and said.distress == Level.UNSURE for said in bodies)
        question = care.fixed_reply(tx, Level.UNSURE, now) if unsure else None
        reply = question or CoachMessage(text=care.lines_for(tx).say("chat.stumbled"))
        tx.outbox.post(
            [reply], now, advance_to_today(tx, now).day, DeliveryTerms(), channel or reply_channel(tx, batch)
        )
        finish_reading(tx, [waiting.message.id for waiting in batch], InboxStatus.DONE)
        log_turn(tx, release, "unknown", Voice.PLATFORM, (Event(EventKind.FALLBACK, "fault"),), now)


def _is_awaited(tx: TenantTransaction, batch: list[InboxMessage]) -> bool:
    """Parked messages alone are not, unless a new one stands behind a full batch of them."""
    return any(not each.parked for each in batch) or (len(batch) == INBOX_PAGE and tx.conversation.has_unread())


def _commit(
    context: TurnContext, care: SafetyResponse, tx: TenantTransaction, outcome: Spoken | Unspoken, now: datetime
) -> None:
    if isinstance(outcome, Unspoken) and outcome.why is EventKind.CAP:
        _park(tx, context, outcome, care, now)
        return
    if isinstance(outcome, Unspoken):
        tx.alerts.raise_(AlertKind.PIECE_HELD, now)
        held = Draft(coach_messages=(CoachMessage(text=context.release.lines.say("chat.held")),))
        outcome = Spoken(held, outcome.flow, Voice.PLATFORM, outcome.events)
    commit(tx, context, outcome, care, DeliveryTerms(), now)


def answer_distress(tx: TenantTransaction, context: TurnContext, care: SafetyResponse, now: datetime) -> None:
    if fixed := care.fixed_reply(tx, level_unanswered(context), now):
        tx.outbox.post([fixed], now, context.today, DeliveryTerms(), context.channel)


def keep_budget_timer(tx: TenantTransaction, now: datetime) -> None:
    status = tx.status
    plan = advance_to_today(tx, now)
    if status.budget_spent and status.budget_until is not None:
        profile = tx.documents.profile if status.onboarded else None
        tomorrow = rhythm.plan_day(profile, plan.day + _DAY, status.id) if profile else None
        status.set_task(TimedTask.REOPEN_BUDGET, timed_tasks.pick_up_at(status.budget_until, tomorrow))
    else:
        status.drop_task(TimedTask.REOPEN_BUDGET)


def _park(tx: TenantTransaction, context: TurnContext, outcome: Unspoken, care: SafetyResponse, now: datetime) -> None:
    """The boundary is drawn once. What comes after it is kept for the next day."""
    coach_messages = list(filter(None, [care.fixed_reply(tx, level_unanswered(context), now)]))
    if not tx.status.budget_spent:
        tx.status.mark_budget_spent()
        tx.scope.after_commit(metrics.BUDGET_STOPS.inc)
        log_turn(tx, context.release, outcome.flow, Voice.PLATFORM, outcome.events, now)
        coach_messages = coach_messages or [CoachMessage(text=context.release.lines.say("chat.budget_spent"))]
    tx.outbox.post(coach_messages, now, context.today, DeliveryTerms(), context.channel)
    finish_reading(tx, [message.id for message in context.unread], InboxStatus.PARKED)
    keep_budget_timer(tx, now)
