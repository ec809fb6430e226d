"""Reads what a turn needs in one transaction, with the version that its commit will be held to."""

from datetime import datetime

from atlas.coach.safety.response import language_for_safety
from atlas.coach.turn.context import TurnContext
from atlas.domain.commands import Runner
from atlas.domain.day import DayPlan
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.decisions import Send
from atlas.shared.release import Release
from atlas.tenants.day.history import days_of_prop_accounts
from atlas.tenants.day.tally import recorded_on
from atlas.tenants.records.conversation import InboxMessage
from atlas.tenants.records.documents import PROFILE_MD, USER_MD, DocumentKind
from atlas.tenants.records.erasures import require_none_under_way
from atlas.tenants.records.journal import SNAPSHOT_NAME
from atlas.tenants.records.language import language_signs
from atlas.tenants.records.trades import Trades
from atlas.tenants.repair.documents import repair_documents
from atlas.tenants.tenant import TenantTransaction

RECENT_MESSAGES = 60
_DOCUMENTS = (
    (DocumentKind.FILE, USER_MD),
    (DocumentKind.FILE, PROFILE_MD),
    (DocumentKind.SNAPSHOT, SNAPSHOT_NAME),
    (DocumentKind.IDENTITY, ""),
)


def next_batch(tx: TenantTransaction) -> list[InboxMessage]:
    """A command by itself, or else the talk up to the next command. Parked messages wait for an open budget."""
    inbox = tx.conversation.inbox(parked=not tx.status.budget_spent)
    first_command = next((index for index, waiting in enumerate(inbox) if _is_command(waiting)), len(inbox))
    talk = inbox[:first_command]
    only_parked = all(waiting.parked for waiting in talk)
    return inbox[first_command : first_command + 1] if only_parked and first_command < len(inbox) else talk


def reply_channel(tx: TenantTransaction, batch: list[InboxMessage]) -> ChannelName:
    """The web chat shows what goes to Telegram, so a reply sent there answers a burst that came by both."""
    open_to_us = tx.status.on_telegram and tx.status.unreachable_since is None
    by_telegram = open_to_us and any(waiting.channel is ChannelName.TELEGRAM for waiting in batch)
    return ChannelName.TELEGRAM if by_telegram else batch[-1].channel


def gather(
    tx: TenantTransaction,
    release: Release,
    plan: DayPlan,
    now: datetime,
    batch: list[InboxMessage],
    occasion: Send | TimedTask | None = None,
    news: str | None = None,
) -> TurnContext:
    require_none_under_way(tx)
    tx.documents.read_ahead(*_DOCUMENTS)
    status, profile = tx.status, tx.documents.profile
    conversation = tuple(tx.conversation.dealt_with(RECENT_MESSAGES))
    unread = tuple(waiting.message for waiting in batch)
    language = language_signs(tx, [message.body for message in (*conversation, *unread)])
    spoken = language.preferred if status.hold_since is None else language_for_safety(language, release.lines)
    chronicle = tx.journal.chronicle()
    context = TurnContext(
        now=now,
        name=profile.name if profile else tx.documents.identity().name,
        release=release.in_language(spoken),
        user_md=tx.documents.user_md,
        profile=profile,
        onboarded=status.onboarded,
        portrait=tx.documents.text(PROFILE_MD),
        plan=plan,
        chronicle=chronicle,
        conversation=conversation,
        unread=unread,
        occasion=occasion,
        owed=status.owed,
        returning=status.returned_on == plan.day,
        on_hold=status.hold_since is not None,
        news=news,
        statements=Trades(tx.scope).summaries(now, [waiting.message.id for waiting in batch]),
        recorded=recorded_on(tx, profile, plan.day),
        prop_days=days_of_prop_accounts(tx, profile, chronicle.prop_accounts, plan.day),
        channel=reply_channel(tx, batch) if batch and occasion is None else None,
        language=language,
        budget_spent=status.budget_spent,
        last_heard_id=status.last_heard_id,
        version=status.version,
    )
    if tx.documents.met_damage:
        repair_documents(tx, now)
    return context


def _is_command(waiting: InboxMessage) -> bool:
    return isinstance(waiting.message.body, TraderMessage) and waiting.message.body.is_run_by(Runner.TURN)
