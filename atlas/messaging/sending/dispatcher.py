"""The way out: each bot's leased dispatcher drains its traders' outbox, in order and within its rate limits."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass

import structlog

from atlas.domain.delivery import Urgency
from atlas.domain.errors import AtlasError
from atlas.domain.operating.bots import FIRST_BOT, of_bot
from atlas.item_faults import fault_contained, report_fault
from atlas.messaging.sending.placements import Placements
from atlas.messaging.sending.sender import Sender
from atlas.policy.delivery import backoff_seconds
from atlas.tenants.db.notifier import Listener
from atlas.tenants.db.outages import OUTAGES, STORAGE_FAULTS
from atlas.tenants.db.topics import Topic
from atlas.tenants.fleet.handle import Fleet, take_lease
from atlas.tenants.fleet.outgoing import OutboxState, Outgoing, read_outbox
from atlas.tenants.registry import Registry

log = structlog.get_logger()

LEASE = "dispatcher"
# Longer than a send can take, so that a new holder never starts on a message that the old one still has in hand.
LEASE_SECONDS = 20.0
RENEW_SECONDS = 4.0
FULL_SECONDS = 0.05
NO_ROOM_SECONDS = 0.25
TYPING_EVERY_SECONDS = 4.5
AFTER_A_FAULT_SECONDS = 5.0
MOST_FAULTS = 3
MOST_AT_ONCE = 64
# The rest is kept for replies, so that one never waits for a second that scheduled messages have filled.
UNHURRIED_SHARE = 0.85
TYPING_SHARE = 0.5
# The most that chats which keep failing can take, however many they are. A retry that succeeds is not counted.
FAILING_SHARE = 0.25
_LOOK_AGAIN = Topic.OUTBOX, None


@dataclass(frozen=True)
class Pace:
    """Just under Telegram's limits, since calls do not arrive as evenly as they leave."""

    a_second: int = 27
    chat_gap_seconds: float = 1.0


class Dispatcher:
    def __init__(
        self,
        fleet: Fleet,
        registry: Registry,
        sender: Sender,
        holder: str,
        pace: Pace,
        bot: int = FIRST_BOT,
        placements: Placements | None = None,
    ) -> None:
        """`placements` is needed only where there are several bots."""
        self._bot, self._placements, self._lease = bot, placements, of_bot(LEASE, bot)
        self._fleet = fleet
        self._registry = registry
        self._sender = sender
        self._holder = holder
        self._pace = pace
        self._renewed_at = -LEASE_SECONDS
        self._has_backlog = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._busy: set[str] = set()
        self._started: deque[float] = deque()
        self._retrying: set[str] = set()
        self._failed_again: deque[float] = deque()
        self._chat_free_at: dict[str, float] = {}
        self._typing_due: dict[str, float] = {}
        self._sent_unrecorded: set[tuple[str, int]] = set()

    async def run(self) -> None:
        with self._fleet.notifier.listening(Topic.OUTBOX, Topic.AWAITING_REPLY, Topic.WAYS_IN) as moved:
            try:
                while True:
                    await self._rest(moved, until=await self._round(moved))
            finally:
                # A send that is cut short has an unknown outcome, so those under way get a moment to finish.
                if self._tasks:
                    await asyncio.wait(self._tasks, timeout=3)

    async def finish(self) -> None:
        """Once `run` has ended, waits for the sends that are still under way."""
        if self._tasks:
            await asyncio.wait(self._tasks)

    async def release(self) -> None:
        """The lease runs out by itself, so a database that is away must not spoil a stop."""
        self._renewed_at = -math.inf
        try:
            await asyncio.to_thread(self._fleet.hold_lease, self._lease, self._holder, 0)
        except STORAGE_FAULTS:
            log.warning("lease_not_released", exc_info=True)

    async def _rest(self, moved: Listener, until: float) -> None:
        """A trader who has just written is shown typing with no look at the outbox."""
        while heard := await moved.wait(None if until == math.inf else until - time.time()):
            if self._placements:
                heard = await self._placements.concerning(self._bot, heard)
            writers = [tenant_id for topic, tenant_id in heard if topic is Topic.AWAITING_REPLY and tenant_id]
            if len(writers) < len(heard) or time.time() >= until:
                return
            until = min([until, *map(self._show_typing, writers)])

    async def _round(self, moved: Listener) -> float:
        """Starts whatever may go now, and gives the moment at which something else might."""
        # A chat that was busy when the outbox was read may have moved on since.
        busy = set(self._busy)
        try:
            outbox = await asyncio.to_thread(self._look, len(busy) + len(self._chat_free_at) + MOST_AT_ONCE)
        except OUTAGES:
            for head in await asyncio.to_thread(self._fleet.outgoing, MOST_AT_ONCE, self._bot):
                await self._send_if_crisis(head)
            raise
        if outbox is None:
            await asyncio.sleep(RENEW_SECONDS / 4)
            return 0
        now, again_at = time.time(), [outbox.next_retry_at or math.inf]
        self._chat_free_at = {chat: at for chat, at in self._chat_free_at.items() if at > now}
        is_cut_short = len(outbox.heads) >= MOST_AT_ONCE
        self._has_backlog = is_cut_short or any(head.has_more or head.tenant_id in busy for head in outbox.heads)
        for head in outbox.heads:
            if head.tenant_id in self._chat_free_at:
                again_at.append(self._chat_free_at[head.tenant_id])
            elif head.tenant_id in busy:
                again_at.append(now + RENEW_SECONDS if head.tenant_id in self._busy else now)
            elif self._has_room_for(head) and (not head.is_retry or self._may_retry()):
                self._busy.add(head.tenant_id)
                if head.is_retry:
                    self._retrying.add(head.tenant_id)
                self._start(self._deliver(head, moved))
            elif head.is_retry:
                again_at.append(now + NO_ROOM_SECONDS)
            else:
                # Every finished send would otherwise set off another look at a long queue.
                await asyncio.sleep(FULL_SECONDS)
                return 0
        self._typing_due = {tenant_id: self._typing_due.get(tenant_id, 0.0) for tenant_id in outbox.awaiting_reply}
        return min([*again_at, *map(self._show_typing, outbox.awaiting_reply)])

    def _look(self, chats: int) -> OutboxState | None:
        """None while another process has the lease. It is held only while there is work, so rest costs no write."""
        asked_at = time.monotonic()
        is_stale = asked_at - self._renewed_at >= RENEW_SECONDS
        with self._fleet.writing() if is_stale else self._fleet.reading() as connection:
            outbox = read_outbox(connection, chats, self._bot)
            if not (is_stale and (outbox.heads or outbox.awaiting_reply)):
                return outbox
            if not take_lease(connection, self._lease, self._holder, LEASE_SECONDS):
                return None
        self._renewed_at = asked_at
        return outbox

    def _show_typing(self, tenant_id: str) -> float:
        """Gives the moment at which it is next due."""
        now = time.time()
        if self._typing_due.get(tenant_id, 0.0) <= now and self._has_room(TYPING_SHARE, TYPING_SHARE):
            self._typing_due[tenant_id] = now + TYPING_EVERY_SECONDS
            self._start(self._sender.show_typing(self._registry.open(tenant_id)))
        return max(self._typing_due.get(tenant_id, 0.0), now + NO_ROOM_SECONDS)

    def _has_room_for(self, head: Outgoing) -> bool:
        if head.urgency is Urgency.CRISIS:
            # Sends that hang can fill every ordinary slot.
            return self._has_room(1, 2)
        share = 1 if head.urgency is Urgency.REPLY else UNHURRIED_SHARE
        return self._has_room(share, share)

    def _has_room(self, of_the_rate: float, of_the_slots: float) -> bool:
        within_the_rate = _in_the_last_second(self._started) < of_the_rate * self._pace.a_second
        return within_the_rate and len(self._tasks) < of_the_slots * MOST_AT_ONCE

    def _may_retry(self) -> bool:
        at_stake = _in_the_last_second(self._failed_again) + len(self._retrying)
        return at_stake < FAILING_SHARE * min(self._pace.a_second, MOST_AT_ONCE)

    def _start(self, call: Coroutine[None, None, None]) -> None:
        self._started.append(time.monotonic())
        task = asyncio.create_task(call)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report_fault(LEASE, error)

    async def _deliver(self, head: Outgoing, moved: Listener) -> None:
        gap, went = AFTER_A_FAULT_SECONDS, False
        # The lease must outlast a slow send.
        renewal = asyncio.get_running_loop().call_later(RENEW_SECONDS, moved.wake, _LOOK_AGAIN)
        try:
            try:
                went = await self._sender.carry(self._registry.open(head.tenant_id), head.message_id)
            except Exception as error:
                report_fault(LEASE, error, tenant=head.tenant_id, message=head.message_id)
                await self._set_aside(head, error)
            gap = self._pace.chat_gap_seconds
        finally:
            if head.is_retry and not went:
                self._failed_again.append(time.monotonic())
            self._chat_free_at[head.tenant_id] = time.time() + gap
            self._busy.discard(head.tenant_id)
            self._retrying.discard(head.tenant_id)
            renewal.cancel()
            if self._has_backlog or not went:
                moved.wake(_LOOK_AGAIN)

    async def _send_if_crisis(self, head: Outgoing) -> None:
        """A disk that has just filled can still be read. The reply goes again once its sending can be recorded."""
        if head.urgency is Urgency.CRISIS and (head.tenant_id, head.message_id) not in self._sent_unrecorded:
            with fault_contained(LEASE, tenant=head.tenant_id, message=head.message_id):
                await self._sender.send_unrecorded(self._registry.open(head.tenant_id), head.message_id)
                self._sent_unrecorded.add((head.tenant_id, head.message_id))

    async def _set_aside(self, head: Outgoing, error: Exception) -> None:
        if isinstance(error, OUTAGES):
            await self._send_if_crisis(head)
        await asyncio.to_thread(self._fleet.put_off, head, backoff_seconds(head.failures + 1))
        if head.failures + 1 >= MOST_FAULTS and not isinstance(error, OUTAGES):
            # Nothing can be given up for a tenant that does not open, so its messages wait for its key.
            with suppress(AtlasError):
                await self._sender.give_up(self._registry.open(head.tenant_id), head.message_id)


def _in_the_last_second(moments: deque[float]) -> int:
    while moments and time.monotonic() - moments[0] > 1:
        moments.popleft()
    return len(moments)
