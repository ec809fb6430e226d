"""Messages that met only the screen's floor are screened again, once the encoder is ready."""

import asyncio
from datetime import datetime

from atlas import metrics
from atlas.coach.safety.question import OPEN_FOR
from atlas.coach.safety.response import SafetyResponse
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.messages import CoachMessage, Message, TraderMessage, Voice
from atlas.item_faults import fault_contained
from atlas.messaging.intake import Intake
from atlas.messaging.screening import level_in_conversation
from atlas.policy.distress.levels import Level, most_urgent
from atlas.policy.distress.screen import DistressScreen
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.unscreened import tenants_with_unscreened
from atlas.tenants.registry import Registry
from atlas.tenants.tenant import Tenant, TenantTransaction

LOOP = "rescreening"
_EARLIER_MESSAGES = 6


async def screen_again(fleet: Fleet, registry: Registry, intake: Intake) -> None:
    for tenant_id in await asyncio.to_thread(tenants_with_unscreened, fleet):
        with fault_contained(LOOP, tenant=tenant_id):
            tenant = await asyncio.to_thread(registry.open, tenant_id)
            await asyncio.to_thread(_screen_again, tenant, intake)


def _screen_again(tenant: Tenant, intake: Intake) -> None:
    with tenant.reading() as tx:
        first, through = tx.status.unscreened_from, tx.status.last_id
        if first is None:
            return
        messages = [*tx.conversation.latest(_EARLIER_MESSAGES, before=first), *tx.conversation.after(first - 1)]
    missed, care = _missed(intake.screen, messages, first), intake.care()
    with tenant.writing() as tx:
        # Another process may have done it meanwhile.
        if tx.status.unscreened_from == first:
            tx.status.note_screened(through, is_all=tx.status.last_heard_id <= through)
            _answer(tx, missed, care, intake.clock.now())


def _missed(screen: DistressScreen, messages: list[Message], first: int) -> dict[int, Level]:
    last_by_model = max(
        (each.id for each in messages if isinstance(each.body, CoachMessage) and each.body.voice is Voice.MODEL),
        default=0,
    )
    missed = {}
    for at, message in enumerate(messages):
        if message.id < first or not isinstance(said := message.body, TraderMessage) or said.choice is not None:
            continue
        level = level_in_conversation(screen, said.text, message.at, messages[max(0, at - _EARLIER_MESSAGES) : at])
        before = Level(said.distress or Level.NONE)
        # A doubt is settled by the model's reading of it, or by being their answer to the question.
        settled = level is Level.UNSURE and (message.id < last_by_model or said.is_about_safety)
        if not settled and most_urgent((level, before)) is not before:
            missed[message.id] = level
    return missed


def _answer(tx: TenantTransaction, missed: dict[int, Level], care: SafetyResponse, now: datetime) -> None:
    """One reply, for the most urgent. After a day, only a crisis is still taken up."""
    due = []
    # They are read again, since an erasure may have come between.
    for message in tx.conversation.among(list(missed)):
        if isinstance(said := message.body, TraderMessage) and said.text:
            level = missed[message.id]
            tx.conversation.mark_distress(message.id, level.value)
            tx.scope.after_commit(metrics.DISTRESS.labels(level, "screen").inc)
            due += [level] if level is Level.CRISIS or now - message.at < OPEN_FOR else []
    level = most_urgent(due)
    if reply := care.fixed_reply(tx, level, now):
        terms = DeliveryTerms(Urgency.CRISIS if level is Level.CRISIS else Urgency.REPLY)
        channel = tx.conversation.channel_of(max(missed))
        tx.outbox.post([reply], now, tx.status.day or now.date(), terms, channel)
        tx.status.supersede_turns()
