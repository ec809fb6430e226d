"""Sends the next part of one outbox message, and records what became of it."""

import time
from dataclasses import dataclass, field, replace
from datetime import datetime

import structlog
from cachetools import TTLCache

from atlas import metrics, tracing
from atlas.clock import Clock
from atlas.domain.delivery import IN_FLIGHT, Delivery, Urgency
from atlas.domain.messages import Attachment, CoachMessage
from atlas.domain.status import AlertKind
from atlas.messaging.channels.blocking import note_blocked, waits_for_them
from atlas.messaging.channels.channel import PushChannel
from atlas.policy.delivery import backoff_seconds, may_repeat, seconds_before_a_repeat, why_unwanted
from atlas.services.channel_errors import Blocked, ChannelError, NotSent, OutcomeUnknown, Refused, Throttled
from atlas.tenants.db.topics import Topic
from atlas.tenants.records.outbox import OutboxMessage
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()


@dataclass(frozen=True)
class _Trip:
    outgoing: OutboxMessage
    address: str
    coach_message: CoachMessage
    parts: list[str | Attachment]

    @property
    def is_last_part(self) -> bool:
        return self.outgoing.parts_sent >= len(self.parts) - 1


@dataclass(frozen=True)
class _Held:
    """A message has few tries with an unknown outcome, and an outage would use them all up. So it waits until
    the channel answers a harmless call."""


@dataclass
class Sender:
    channel: PushChannel
    clock: Clock
    _in_doubt: bool = field(default=False, init=False)
    """A send has had an unknown outcome, and no call has succeeded since."""
    _addresses: TTLCache[tuple[str, object], str | None] = field(
        default_factory=lambda: TTLCache(20_000, 3600), init=False
    )
    _confirmed: TTLCache[tuple[str, int], int] = field(default_factory=lambda: TTLCache(20_000, 3600), init=False)
    """By tenant and message, a part that the channel confirmed and that storage has yet to record."""

    async def carry(self, tenant: Tenant, message_id: int) -> bool:
        """False if the channel failed it."""
        step = await tenant.write(lambda tx: self._set_out(tx, message_id))
        if isinstance(step, _Held):
            if not await self._channel_answers(tenant, message_id):
                return False
            step = await tenant.write(lambda tx: self._set_out(tx, message_id, channel_answers=True))
        return await self._send(tenant, step) if isinstance(step, _Trip) else True

    async def send_unrecorded(self, tenant: Tenant, message_id: int) -> None:
        address, message = await tenant.read(lambda tx: (self.channel.address_of(tx), tx.conversation.get(message_id)))
        if address is not None and message is not None:
            await self.channel.say(address, message.body.text)

    async def give_up(self, tenant: Tenant, message_id: int) -> None:
        """For a message that Atlas itself keeps failing on, so that those behind it can go."""

        def record(tx: TenantTransaction) -> None:
            if tx.conversation.is_newer(message_id):
                tx.alerts.raise_(AlertKind.NEWER_FORMAT, self.clock.now())
            elif (outgoing := tx.outbox.get(message_id)) and outgoing.delivery in IN_FLIGHT:
                tx.outbox.finish(outgoing, Delivery.FAILED, self.clock.now())
                _alert_given_up(tx, self.clock.now())

        await tenant.write(record)

    async def show_typing(self, tenant: Tenant) -> None:
        """The chat is remembered until the trader's ways in change, so a conversation pays for one read."""
        key = tenant.id, tenant.notifier.version(Topic.WAYS_IN, tenant.id)
        if key not in self._addresses:
            self._addresses[key] = await tenant.read(self.channel.address_of)
        address = self._addresses.get(key)
        try:
            if address is not None:
                await self.channel.show_typing(address)
        except ChannelError as error:
            log.debug("typing_not_shown", tenant=tenant.id, cause=str(error))

    async def _channel_answers(self, tenant: Tenant, message_id: int) -> bool:
        try:
            await self.channel.check()
        except ChannelError as error:
            log.warning("send_held", tenant=tenant.id, message=message_id, cause=str(error))
            failure = error if isinstance(error, Throttled) else NotSent()
            await tenant.write(lambda tx: _hold_back(tx, message_id, failure))
            return False
        self._in_doubt = False
        return True

    async def _send(self, tenant: Tenant, trip: _Trip) -> bool:
        message_id = trip.outgoing.message_id
        part, failure = trip.parts[trip.outgoing.parts_sent], None
        try:
            with tracing.span("send", trip.outgoing.trace_parent, tenant=tenant.id, message=message_id):
                await self.channel.send(
                    trip.address, message_id, part, trip.coach_message.buttons if trip.is_last_part else ()
                )
        except ChannelError as error:
            log.warning("send_failed", tenant=tenant.id, message=message_id, cause=str(error))
            failure = error
        self._in_doubt = failure is not None and (self._in_doubt or isinstance(failure, OutcomeUnknown))
        _count(trip.outgoing, failure)
        if failure is None:
            self._confirmed[tenant.id, message_id] = trip.outgoing.parts_sent
        await tenant.write(lambda tx: self._report(tx, trip, failure))
        self._confirmed.pop((tenant.id, message_id), None)
        return failure is None

    def _set_out(
        self, tx: TenantTransaction, message_id: int, *, channel_answers: bool = False
    ) -> _Trip | _Held | None:
        """Commits `sending` before the call, so a crash during it is known for what it is: an unknown outcome."""
        now = self.clock.now()
        outgoing, message = tx.outbox.with_its_message(message_id) or (None, None)
        if outgoing is None or outgoing.delivery not in IN_FLIGHT:
            return None
        address = self.channel.address_of(tx)
        if message is None or not isinstance(message.body, CoachMessage) or address is None:
            tx.outbox.finish(outgoing, Delivery.WITHDRAWN, now)
            return None
        coach_message = message.body
        trip = _Trip(outgoing, address, coach_message, self.channel.parts_of(coach_message))
        if self._confirmed.get((tx.status.id, message_id)) == outgoing.parts_sent:
            self._report(tx, trip, None)
        elif (
            outgoing.delivery is Delivery.SENDING
            and may_repeat(outgoing.delivery_terms.urgency, 1)
            and not outgoing.interrupted
        ):
            # One crash of our own does not use up a repeat, nor wait for one.
            tx.outbox.requeue(replace(outgoing, interrupted=True))
        elif outgoing.delivery is Delivery.SENDING:
            self._report(tx, trip, OutcomeUnknown())
        elif not trip.parts:
            tx.outbox.finish(outgoing, Delivery.FAILED, now)
        elif not outgoing.parts_sent and (unwanted := why_unwanted(outgoing.delivery_terms, tx.status, now)):
            tx.outbox.finish(outgoing, unwanted, now)
        elif coach_message.notice and tx.status.unreachable_since is not None:
            _refused(tx, outgoing, now)
        elif (outgoing.doubts or self._in_doubt) and not (
            channel_answers or outgoing.delivery_terms.urgency is Urgency.CRISIS
        ):
            return _Held()
        else:
            tx.outbox.begin(outgoing)
            return trip
        return None

    def _report(self, tx: TenantTransaction, trip: _Trip, failure: ChannelError | None) -> None:
        now, outgoing = self.clock.now(), trip.outgoing
        urgency, doubts = outgoing.delivery_terms.urgency, outgoing.doubts + 1
        match failure:
            case None:
                _advance(tx, trip, Delivery.SENT, now)
            case OutcomeUnknown() if may_repeat(urgency, doubts):
                again_at = time.time() + seconds_before_a_repeat(urgency, doubts)
                tx.outbox.requeue(replace(outgoing, doubts=doubts), again_at)
            case OutcomeUnknown():
                if urgency is Urgency.REPLY:
                    _alert_given_up(tx, now)
                _advance(tx, trip, Delivery.UNCONFIRMED, now)
            case Blocked():
                note_blocked(tx, now)
                for waiting in tx.outbox.in_flight():
                    _refused(tx, waiting, now)
            case Refused() if trip.is_last_part:
                _refused(tx, outgoing, now)
            case Refused():
                # A chart that the channel will not take is no reason to withhold the words.
                _advance(tx, trip, Delivery.FAILED, now)
            case _:
                _try_later(tx, outgoing, failure)


def _alert_given_up(tx: TenantTransaction, now: datetime) -> None:
    tx.alerts.raise_(AlertKind.GIVEN_UP, now)
    tx.scope.after_commit(metrics.GIVEN_UP.labels("delivery").inc)


def _refused(tx: TenantTransaction, outgoing: OutboxMessage, now: datetime) -> None:
    tx.outbox.finish(outgoing, Delivery.FAILED, now, kept=waits_for_them(tx, outgoing))


def _hold_back(tx: TenantTransaction, message_id: int, failure: ChannelError) -> None:
    if (outgoing := tx.outbox.get(message_id)) and outgoing.delivery is Delivery.QUEUED:
        _count(outgoing, failure)
        _try_later(tx, outgoing, failure)


def _try_later(tx: TenantTransaction, outgoing: OutboxMessage, failure: ChannelError) -> None:
    not_before = time.time() + failure.retry_after if isinstance(failure, Throttled) else _later(outgoing.failures + 1)
    tx.outbox.requeue(replace(outgoing, failures=outgoing.failures + 1), not_before)


def _count(outgoing: OutboxMessage, failure: ChannelError | None) -> None:
    outcome = "sent" if failure is None else type(failure).__name__.lower()
    metrics.DELIVERIES.labels(outgoing.delivery_terms.urgency.name.lower(), outcome).inc()


def _advance(tx: TenantTransaction, trip: _Trip, if_last: Delivery, now: datetime) -> None:
    outgoing = trip.outgoing
    if not trip.is_last_part:
        tx.outbox.requeue(
            replace(outgoing, parts_sent=outgoing.parts_sent + 1, doubts=0, interrupted=False, failures=0)
        )
        return
    tx.outbox.finish(outgoing, if_last, now)


def _later(failures: int) -> float:
    return time.time() + backoff_seconds(failures)
