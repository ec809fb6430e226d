"""Tells the operator of open alerts: each once, and a crisis again and again until it is acknowledged."""

import asyncio
import secrets
import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta

import structlog

from atlas.clock import Clock
from atlas.domain.delivery import CrisisReply
from atlas.domain.operating.rejection import Rejection
from atlas.domain.operating.runbook import runbook_link
from atlas.domain.status import AlertKind, TenantState
from atlas.item_faults import report_fault
from atlas.messaging.channels.channel import Channel
from atlas.policy.ceiling import CeilingWarning
from atlas.policy.delivery import backoff_seconds
from atlas.services.channel_errors import ChannelError, Throttled
from atlas.tenants.db.topics import Topic
from atlas.tenants.fleet.handle import Alert, Fleet

log = structlog.get_logger()

PAGE_SECONDS = 1.0
LEASE = "pager"
# Longer than a send can take.
LEASE_SECONDS = 15.0
REPEAT_CRISIS = timedelta(minutes=15)
REPEAT_UNDELIVERED = timedelta(minutes=5)
# Helplines usually arrive within this time, and the first page can then say so.
DELIVERY_SECONDS = 3.0
MEANINGS = {
    AlertKind.CRISIS: "A trader may be in crisis.",
    AlertKind.MINOR: "A trader said that they are under 18. Coaching has stopped.",
    AlertKind.GONE_SILENT: "A trader has left four soft touches unanswered. Atlas has stopped writing to them.",
    AlertKind.UNREACHABLE: "A trader has had the bot blocked for seven days.",
    AlertKind.LINK_UNOPENED: "A link has gone unopened for two days. `atlas tenant relink` makes a new one.",
    AlertKind.SECOND_SEAT: "One person seems to have two seats. Each has this alert, which holds off the 30-day wipe.",
    AlertKind.PAID_TWICE: "A trader had two subscriptions. Atlas cancels this one: refund what it has charged.",
    AlertKind.REFUNDED: "A payment was refunded. A refund ends no subscription: `atlas subscription end` does.",
    AlertKind.REFUND_FAILED: "A refund failed, so the customer does not have their money.",
    AlertKind.DISPUTED: "A payment is disputed or reported as fraud, or its dispute has closed. See it at Stripe.",
    AlertKind.CANCEL_FAILED: "Stripe refuses to cancel a subscription, or does not know it. It may still be charging.",
    AlertKind.SUBSCRIPTION_UNMATCHED: "A subscription at Stripe matches no trader, so someone may pay for nothing.",
    AlertKind.SUBSCRIPTION_NOT_FOUND: "Stripe does not know a trader's subscription. Check ATLAS_STRIPE_API_KEY.",
    AlertKind.SUBSCRIPTION_UNCLEAR: "Stripe gives a subscription a status, or a pause, that Atlas cannot explain.",
    AlertKind.PIECE_HELD: "A profile, review or letter failed its checks three times and was held back.",
    AlertKind.NEWER_FORMAT: "Something that a newer Atlas stored is waiting for that release. Nothing is lost.",
    AlertKind.DOCUMENT_DAMAGED: "One of a trader's documents was damaged. See `documents_repaired` in the log.",
    AlertKind.SET_ASIDE: "A trader's message cannot be taken in. It is kept and retried. See `item_failed` in the log.",
    AlertKind.WEBHOOK_REPAIRED: "Something else with the bot's token changed Telegram's webhook. Atlas put it back.",
    AlertKind.GIVEN_UP: "A reply or a scheduled task kept failing and was given up. See `work_failed` in the log.",
    AlertKind.MODEL_REJECTED: "Claude's provider is refusing calls, so the basic coach is serving.",
    AlertKind.MODEL_CEILING: "This month's spend on the model calls for a look at ATLAS_MONTHLY_CEILING_USD.",
}
_CAUSES: dict[str | None, str] = {cause: cause.meaning for cause in (*Rejection, *CeilingWarning)}
_REPLIES = {
    CrisisReply.DELIVERED: "The helplines were delivered.",
    CrisisReply.SENDING: "The helplines have NOT been delivered: they are still being tried on Telegram.",
    CrisisReply.REFUSED: "The helplines were NOT delivered: Telegram refused them, or Atlas could not send them.",
    CrisisReply.UNSEEN: "The helplines have NOT been delivered: they wait in the web chat, which is not open.",
    CrisisReply.UNKNOWN: "There is no record that helplines were sent.",
}
_RUNBOOK = {
    AlertKind.CRISIS: "atlascrisis",
    AlertKind.MODEL_REJECTED: "atlasmodelrejected",
    AlertKind.MODEL_CEILING: "atlasspendnearceiling",
}


def meaning_of(alert: Alert) -> str:
    """What every page and command says of an alert."""
    sentences = [MEANINGS[alert.kind]]
    if alert.cause in _CAUSES:
        sentences.append(_CAUSES[alert.cause])
    if alert.reply is not None:
        sentences.append(_REPLIES[alert.reply])
        if alert.tenant_state is TenantState.WIPED:
            sentences.append("Their record has since been erased, and Atlas can no longer reach them.")
        elif alert.wipe_at is not None:
            sentences.append(f"They are archived, and their record is due to be erased on {alert.wipe_at:%Y-%m-%d}.")
    return " ".join(sentences)


def wipe_warning(fleet: Fleet, tenant_id: str) -> str | None:
    for alert in fleet.open_alerts():
        if alert.tenant_id == tenant_id and alert.reply is not None:
            return (
                f"This trader has a crisis alert that nobody has acknowledged ({alert.id}). {_REPLIES[alert.reply]} "
                "After a wipe Atlas cannot reach them. The alert stays open."
            )
    return None


@dataclass
class _Wait:
    since: float = field(default_factory=time.monotonic)
    until: float = 0.0
    failures: int = 0

    def is_over(self, alert: Alert) -> bool:
        on_its_way = alert.reply in (CrisisReply.SENDING, CrisisReply.UNSEEN) and alert.notified_at is None
        return time.monotonic() >= max(self.until, self.since + DELIVERY_SECONDS if on_its_way else 0)


@dataclass
class Pager:
    fleet: Fleet
    clock: Clock
    channel: Channel | None
    operator_chat: int | None
    docs_url: str | None = None
    holder: str = field(default_factory=lambda: secrets.token_hex(8))
    _logged: set[tuple[str, datetime | None]] = field(default_factory=set)
    _waits: dict[str, _Wait] = field(default_factory=dict)
    _helplines_on_their_way: bool = False

    async def run(self) -> None:
        """A repeat falls due with no write, and is found by the sweep."""
        with self.fleet.notifier.listening(Topic.ALERTS) as raised:
            while True:
                await self.page()
                await (asyncio.sleep(PAGE_SECONDS) if self._waits or self._helplines_on_their_way else raised.wait())

    async def page(self) -> None:
        """One alert a round keeps within the limit for a chat. Of several processes, only one sends it."""
        if not await asyncio.to_thread(self._next) or not await self._lease(LEASE_SECONDS):
            return
        try:
            if (alert := await asyncio.to_thread(self._next)) and await self._sent(alert):
                await asyncio.to_thread(self.fleet.mark_notified, alert.id, self.clock.now(), alert.reply)
        finally:
            await self._lease(0)

    async def _sent(self, alert: Alert) -> bool:
        try:
            if self.channel is not None and self.operator_chat is not None:
                await self.channel.say(str(self.operator_chat), _text(alert, self.docs_url))
        except Throttled:
            raise
        except Exception as error:
            report_fault(LEASE, error, alert=alert.id, cause=str(error) if isinstance(error, ChannelError) else None)
            wait = self._waits[alert.id]
            wait.failures += 1
            wait.until = time.monotonic() + backoff_seconds(wait.failures)
            return False
        return True

    def _next(self) -> Alert | None:
        alerts = self.fleet.open_alerts()
        self._helplines_on_their_way = any(alert.reply is CrisisReply.SENDING for alert in alerts)
        due = [alert for alert in alerts if _is_due(alert, self.clock.now())]
        # The log hears of each at once, even while the chat refuses them.
        for alert in due:
            if (alert.id, alert.notified_at) not in self._logged:
                log.error("alert", id=alert.id, kind=alert.kind.value, tenant=alert.tenant_id, helplines=alert.reply)
        self._logged = {(alert.id, alert.notified_at) for alert in due}
        self._waits = waits = {alert.id: self._waits.get(alert.id) or _Wait() for alert in due}
        ready = [alert for alert in due if waits[alert.id].is_over(alert)]
        # News goes before any number of repeats.
        return min(ready, key=lambda each: (each.reply is None, not _is_news(each), each.rank), default=None)

    async def _lease(self, seconds: float) -> bool:
        return await asyncio.to_thread(self.fleet.hold_lease, LEASE, self.holder, seconds)


def _is_news(alert: Alert) -> bool:
    return alert.notified_at is None or alert.reply_told not in (None, alert.reply)


def _is_due(alert: Alert, now: datetime) -> bool:
    if alert.notified_at is None or _is_news(alert):
        return True
    gap = REPEAT_UNDELIVERED if alert.undelivered else REPEAT_CRISIS
    return alert.kind is AlertKind.CRISIS and now - alert.notified_at >= gap


def _text(alert: Alert, docs_url: str | None) -> str:
    entry = "atlascrisisreplystuck" if alert.undelivered else _RUNBOOK.get(alert.kind)
    lines = [
        f"{'URGENT ' if alert.undelivered else ''}Atlas alert: {meaning_of(alert)}",
        alert.tenant_id and f"Tenant: {alert.tenant_id}",
        alert.stripe_id and f"At Stripe: {alert.stripe_id}",
        entry and f"What to do: {runbook_link(entry, docs_url)}",
        f"Acknowledge it with: atlas alerts ack {alert.id}",
    ]
    return "\n".join(line for line in lines if line)
