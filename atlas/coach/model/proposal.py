"""The model's proposal for one turn, and the checks after it, which can only refuse."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from atlas.coach.agenda.agenda import Agenda
from atlas.coach.janitor.missed_facts import is_caught_already
from atlas.coach.model.fact_checks import FactChecks
from atlas.coach.model.loop import Unusable, converse
from atlas.coach.model.meter import Meter
from atlas.coach.model.prompt import Prompt
from atlas.coach.model.recall import marks_of
from atlas.coach.model.tools import Toolbox
from atlas.coach.reminders.requests import requested_by_model
from atlas.coach.reminders.timers import timers_after
from atlas.coach.rules.today import tally_for_model
from atlas.coach.safety.response import level_heard
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.events import Event, EventKind
from atlas.domain.journal.facts import LONGEST_LABEL, Quote
from atlas.domain.messages import CoachMessage, Message, Role, TraderMessage, Voice
from atlas.insight.render.digest import today_so_far
from atlas.policy.conduct import ConductChecks, Evidence, Refusal
from atlas.policy.conduct.verdict import Verdict
from atlas.policy.distress.assent import asks_about_suicide
from atlas.policy.distress.levels import Level


@dataclass(frozen=True)
class Proposal:
    draft: Draft
    refusals: tuple[Refusal, ...]
    events: tuple[Event, ...]
    distress: Level
    minor: bool
    asks_about_suicide: bool


async def propose(
    context: TurnContext,
    agenda: Agenda,
    prompt: Prompt,
    meter: Meter,
    toolbox: Toolbox,
    conduct: ConductChecks,
    seconds: float,
) -> Proposal:
    reply = await converse(prompt.request, meter, toolbox, context.release.lines, time.monotonic() + seconds)
    flagged, asked = reply.fields.get("distress"), reply.fields.get("asked")
    # A flag is about what the trader has just said, so an unprompted message cannot raise one.
    distress = Level(flagged) if context.unread and isinstance(flagged, str) and flagged in tuple(Level) else Level.NONE
    minor = bool(context.unread) and reply.fields.get("minor") is True
    if not reply.text and distress is not Level.CRISIS and not minor:
        raise Unusable("empty", distress)

    doubted = distress is Level.UNSURE or (level_heard(context) is Level.UNSURE and distress is not Level.CRISIS)
    asks = doubted and not context.on_hold and asks_about_suicide(reply.text, flagged=distress is Level.UNSURE)
    distress = Level.UNSURE if asks else distress

    heard = [m for m in context.unread if not (isinstance(m.body, TraderMessage) and m.body.is_about_safety)]
    vetting = FactChecks(context.today, context.chronicle, heard, may_portray=agenda.long_form)
    facts, dropped = vetting.vet(reply.fields.get("facts"))
    facts = [each for each in facts if not is_caught_already(each, context.unread, context.chronicle, context.today)]
    if context.on_hold or distress is not Level.NONE:
        # A banked quote comes back as a receipt, which words said in distress must never do.
        facts = [each for each in facts if not isinstance(each.fact, Quote)]
    reminders = requested_by_model(context, reply.fields.get("remind"), facts)
    facts += reminders.facts
    # A reply may give the tally as it stands with this turn's own trades and rules.
    after = Draft(facts=tuple(facts), files=toolbox.workspace.changes)

    def review() -> Verdict:
        tally = tally_for_model(context, after) if after.facts or after.files else ""
        evidence = _evidence(context, agenda, [*prompt.record, *toolbox.evidence, tally])
        return conduct.review(reply.text, replace(evidence, timers=timers_after(agenda.progress, facts)))

    verdict = await asyncio.to_thread(review)
    item = asked[:LONGEST_LABEL] if isinstance(asked, str) else None
    text = reply.text
    if reminders.refusals and distress is Level.NONE:
        # Its reply may say that the reminder is set. On a hold, its care matters more than that.
        text, item = "\n\n".join([*([text] if context.on_hold else []), *reminders.refusals]), None
    draft = Draft(
        coach_messages=(CoachMessage(text=text, asked=item, voice=Voice.MODEL, recalled=marks_of(context.recalled)),),
        facts=(*facts, *toolbox.form_change()),
        files=toolbox.workspace.changes,
    )
    events = (
        *toolbox.events,
        *dropped,
        *(Event(EventKind.REFUSED, refusal) for refusal in verdict.refusals),
        *(Event(EventKind.FAULT, fault) for fault in verdict.faults),
    )
    return Proposal(draft, verdict.refusals, events, distress, minor, asks)


def _evidence(context: TurnContext, agenda: Agenda, record: Sequence[str]) -> Evidence:
    earlier = [message for message in context.conversation if message.role is Role.TRADER]
    fresh = [*(message for message in earlier if message.day == context.today), *context.unread]
    return Evidence(
        trader_words=[message.body.text for message in fresh if message.role is Role.TRADER],
        earlier_words=[*(message.body.text for message in earlier if message.day != context.today), *record],
        recorded_today=today_so_far(context.chronicle.sheet(context.today)),
        record="\n".join(record),
        last_opener=_last_opener(context.conversation) if context.occasion else None,
        long_form=agenda.long_form,
    )


def _last_opener(conversation: Sequence[Message]) -> str | None:
    openers = (m.body.text for m in reversed(conversation) if isinstance(m.body, CoachMessage) and m.body.unprompted)
    return next(openers, None)
