"""Tells a trader, once, that Atlas has their message when no turn can answer it. It needs no Temporal and no model."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from atlas.clock import Clock
from atlas.coach.safety import question
from atlas.coach.safety.response import SafetyResponse
from atlas.domain.delivery import DeliveryTerms
from atlas.domain.messages import CoachMessage, Role, TraderMessage
from atlas.domain.operating.roles import ProcessRole
from atlas.domain.status import Notice
from atlas.item_faults import fault_contained
from atlas.policy.distress.levels import Level, most_urgent
from atlas.tenants.day.calendar import day_of
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.db.topics import Topic
from atlas.tenants.fleet.handle import COACHED, Fleet
from atlas.tenants.fleet.presence import absent_roles
from atlas.tenants.records.attachments import Attachments
from atlas.tenants.registry import Registry
from atlas.tenants.tenant import TenantTransaction

LOOP = "delay_notices"
# Longer than a restart, which nobody need hear of.
IN_AN_OUTAGE_SECONDS = 15.0
# With no cause in sight. Longer than a draft of a review may take.
IN_ANY_CASE_SECONDS = 240.0
LOOK_AGAIN_SECONDS = 5.0
_WAITING = sa.select(tenants.c.id, tenants.c.last_heard_id, tenants.c.waiting_since).where(
    COACHED, tenants.c.waiting_since.is_not(None)
)


@dataclass
class DelayNotices:
    """Any number of processes may run it: what has been said is settled under the trader's lock."""

    fleet: Fleet
    registry: Registry
    clock: Clock
    care: Callable[[], SafetyResponse]
    temporal_answers: Callable[[], Awaitable[bool]]
    _seen_to: set[tuple[str, int]] = field(default_factory=set, init=False)
    """Each trader with their last message, so that a long outage does not open every record again and again."""

    async def run(self) -> None:
        with self.fleet.notifier.listening(Topic.AWAITING_REPLY) as written:
            while True:
                # One look serves everyone who writes meanwhile, so an ordinary turn pays nothing for this.
                await asyncio.sleep(IN_AN_OUTAGE_SECONDS)
                while await self.tell_those_due():  # noqa: ASYNC110
                    await asyncio.sleep(LOOK_AGAIN_SECONDS)
                await written.wait()

    async def tell_those_due(self) -> bool:
        """True while there is someone who may yet have to be told.

        In an outage that is anyone who waits: their next message announces nothing, and may be in distress.
        """
        waits = await asyncio.to_thread(self._waits)
        self._seen_to &= waits.keys()
        untold = {each: waited for each, waited in waits.items() if each not in self._seen_to}
        is_outage = max(waits.values(), default=0) >= IN_AN_OUTAGE_SECONDS and not await self._turns_can_run()
        for (tenant_id, last_heard), waited in untold.items():
            if waited >= (IN_AN_OUTAGE_SECONDS if is_outage else IN_ANY_CASE_SECONDS):
                with fault_contained(LOOP, tenant=tenant_id):
                    care = await asyncio.to_thread(self.care)
                    await self.registry.open(tenant_id).write(partial(_tell, care, self.clock.now()))
                    self._seen_to.add((tenant_id, last_heard))
        return is_outage or bool(untold.keys() - self._seen_to)

    def _waits(self) -> dict[tuple[str, int], float]:
        with self.fleet.reading() as connection:
            return {
                (row.id, row.last_heard_id): time.time() - row.waiting_since for row in connection.execute(_WAITING)
            }

    async def _turns_can_run(self) -> bool:
        absent = await asyncio.to_thread(absent_roles, self.fleet)
        return not {ProcessRole.CONTROL, ProcessRole.AGENT}.intersection(absent) and await self.temporal_answers()


def _tell(care: SafetyResponse, now: datetime, tx: TenantTransaction) -> None:
    """Safety comes first, and nothing is put after the helplines or the question about suicide."""
    status = tx.status
    if not (tx.conversation.has_unread() or Attachments(tx.scope).being_read()):
        return
    post = partial(
        tx.outbox.post,
        now=now,
        day=day_of(tx, now),
        delivery_terms=DeliveryTerms(),
        channel=tx.conversation.channel_of(status.last_heard_id),
    )
    if reply := care.fixed_reply(tx, _unanswered_distress(tx), now):
        post([reply])
    elif status.hold_since is not None:
        if tx.conversation.latest(1)[0].role is Role.TRADER and (line := care.hold_line(tx, now)):
            post([line], aside=True)
    elif question.is_open(status, now) and question.was_asked_last(tx):
        return
    elif status.claim_notice(Notice.DELAYED, now, timedelta.max):
        post([CoachMessage(text=care.lines_for(tx).say("chat.delayed"))], aside=True)


def _unanswered_distress(tx: TenantTransaction) -> Level:
    """What intake left for a turn to weigh, and no fixed reply has answered since."""
    unread = (waiting.message for waiting in tx.conversation.inbox(parked=False))
    marked = {each.id: each.body.distress for each in unread if isinstance(each.body, TraderMessage)}
    levels = {message_id: Level(mark) for message_id, mark in marked.items() if mark not in (None, Level.NONE)}
    if not levels:
        return Level.NONE
    level, later = most_urgent(levels.values()), tx.conversation.words_after(max(levels))
    asked = {each.body.asked for each in later if isinstance(each.body, CoachMessage)}
    # Intake answers a crisis itself, and that reply stands for anything milder before it.
    return Level.NONE if level is Level.CRISIS or asked & {level.value, Level.CRISIS.value} else level
