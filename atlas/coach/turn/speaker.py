"""Chooses the voice for a turn: the model where it can serve, the basic coach where it cannot."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace

import structlog

from atlas.clock import Clock
from atlas.coach.agenda.agenda import Agenda, agenda_for
from atlas.coach.basic.coach import compose
from atlas.coach.model.loop import Unusable
from atlas.coach.model.meter import Bill, Meter, MeteredModel, OverBudget
from atlas.coach.model.prompt import Prompt, build_prompt
from atlas.coach.model.proposal import Proposal, propose
from atlas.coach.model.recall import recall
from atlas.coach.model.safe_line import safe_line_key
from atlas.coach.model.tools import Toolbox
from atlas.coach.safety.response import level_heard, without_doubt
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.events import Event, EventKind
from atlas.coach.turn.interruption import unless_trader_writes
from atlas.coach.turn.wrap_up import Unfit, wrap_up
from atlas.domain.business.money import Allowance
from atlas.domain.journal.facts import Answer, Dated, Moment, Quote
from atlas.domain.messages import CoachMessage, Voice
from atlas.domain.status import AlertKind
from atlas.domain.timed_tasks import TimedTask
from atlas.memory.search.memory import Memory
from atlas.policy.conduct import ConductChecks
from atlas.policy.distress.levels import Level, graver
from atlas.policy.tilt import sounds_tilted
from atlas.services.model.errors import ModelBusy, ModelOutcomeUnknown, ModelRejected
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()

# A profile, review or letter that fails is written afresh, with no feedback, twice at most.
LONG_FORM_DRAFTS = 3


class TryAgain(Exception):
    """The model is busy and there is time to wait. Temporal does the waiting."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"The model is busy; trying again in {seconds:g} s.")
        self.seconds = seconds


@dataclass(frozen=True)
class Attempt:
    number: int = 1
    elapsed: float = 0.0
    """Real seconds since the first attempt was scheduled."""


@dataclass(frozen=True)
class Spoken:
    draft: Draft
    flow: str
    voice: Voice
    events: tuple[Event, ...] = ()
    distress: Level = Level.NONE
    minor: bool = False
    weighed: bool = False
    """The model read the messages and judged their distress, even if its words were then refused."""


@dataclass(frozen=True)
class Unspoken:
    """The budget could not cover the turn, or a long piece was held back."""

    why: EventKind
    flow: str
    events: tuple[Event, ...] = ()


@dataclass(frozen=True)
class Speaker:
    model: MeteredModel | None
    memory: Memory
    clock: Clock
    conduct: ConductChecks

    def with_recall(self, tenant: Tenant, tx: TenantTransaction, context: TurnContext) -> TurnContext:
        return replace(context, recalled=tuple(recall(self.memory, tenant, tx, context))) if self.model else context

    async def speak(self, tenant: Tenant, context: TurnContext, attempt: Attempt, bill: Bill) -> Spoken | Unspoken:
        """A long piece that Atlas began by itself ends in TraderWrote if they do."""
        agenda = agenda_for(context)
        if agenda.scripted:
            return Spoken(await asyncio.to_thread(_composed, context, agenda), agenda.flow.name, Voice.PLATFORM)
        events: list[Event] = []
        why, flagged, weighed = "no_key", Level.NONE, False
        reported: tuple[Dated, ...] = ()
        if self.model is not None:
            try:
                writing = self._with_model(self.model, tenant, context, agenda, attempt, bill, events)
                gives_way = agenda.long_form and context.occasion is not None
                return await (unless_trader_writes(tenant, writing) if gives_way else writing)
            except _FallBack as fallback:
                why, flagged, weighed = fallback.why, fallback.flagged, fallback.weighed
                reported = fallback.facts
                log.warning("basic_coach_serves", tenant=tenant.id, why=why)
            except OverBudget:
                # Someone on a safety hold is never left without an answer.
                if not context.on_hold:
                    return Unspoken(EventKind.CAP, agenda.flow.name, (*events, Event(EventKind.CAP, "budget")))
                why = "budget"
        if weighed and flagged is Level.NONE:
            context = without_doubt(context)
            agenda = agenda_for(context)
        draft = await asyncio.to_thread(_composed, context, agenda)
        if flagged is not Level.NONE:
            # The basic coach cannot see what the model saw, and would file those words as an answer.
            draft = Draft(draft.coach_messages, agenda.tapped)
        if context.on_hold or flagged is Level.NONE:
            draft = _with_facts_kept(draft, reported, agenda)
        events.append(Event(EventKind.FALLBACK, why))
        return Spoken(draft, agenda.flow.name, Voice.BASIC, tuple(events), flagged, weighed=weighed)

    async def _with_model(
        self,
        model: MeteredModel,
        tenant: Tenant,
        context: TurnContext,
        agenda: Agenda,
        attempt: Attempt,
        bill: Bill,
        events: list[Event],
    ) -> Spoken | Unspoken:
        kept_reserve = agenda.kept_reserve or context.on_hold or any(sounds_tilted(said.text) for said in context.heard)
        if context.budget_spent and not kept_reserve:
            raise OverBudget
        if not model.breaker.allows():
            raise _FallBack("breaker_open")
        meter = Meter(model, tenant, self.clock, _allowances(context), kept_reserve, bill)
        prompt = await asyncio.to_thread(build_prompt, context, agenda, context.recalled)
        flagged, weighed = Level.NONE, False
        facts: tuple[Dated, ...] = ()
        for _ in range(LONG_FORM_DRAFTS if agenda.long_form else 1):
            try:
                proposal = await self._proposal(meter, context, agenda, prompt, attempt)
                events += proposal.events
                flagged, weighed = graver(flagged, proposal.distress), True
                if spoken := await asyncio.to_thread(_accepted, context, agenda, proposal):
                    return replace(spoken, events=tuple(events), weighed=True)
                facts = proposal.draft.facts if context.occasion is None and not agenda.long_form else ()
            except Unusable as error:
                events.append(Event(EventKind.UNUSABLE, error.why))
                flagged = graver(flagged, error.flagged)
            except Unfit:
                events.append(Event(EventKind.UNUSABLE, "unfit"))
        # Once the operator has been told of one held piece, the trader gets the plain version of the next.
        if agenda.long_form and flagged is Level.NONE and not await tenant.read(_has_held_piece):
            return Unspoken(EventKind.HELD, agenda.flow.name, (*events, Event(EventKind.HELD, agenda.flow.name)))
        raise _FallBack("unusable", flagged, weighed=weighed, facts=facts)

    async def _proposal(
        self, meter: Meter, context: TurnContext, agenda: Agenda, prompt: Prompt, attempt: Attempt
    ) -> Proposal:
        left = agenda.flow.seconds - attempt.elapsed
        # Time that went on a restart or a queue is not the model's fault, and must not starve its call.
        seconds = max(left, agenda.flow.seconds / 2)
        toolbox = Toolbox(meter.tenant, context, self.memory)
        try:
            return await propose(context, agenda, prompt, meter, toolbox, self.conduct, seconds)
        except ModelBusy as busy:
            wait = 2.0 ** min(attempt.number - 1, 3) if busy.retry_after is None else busy.retry_after
            if left - wait >= agenda.flow.seconds / 3:
                raise TryAgain(wait) from None
            meter.model.breaker.failed()
            raise _FallBack("model_busy") from None
        except ModelOutcomeUnknown:
            meter.model.breaker.failed()
            raise _FallBack("no_answer") from None
        except ModelRejected as rejection:
            raise _FallBack(f"rejected_{rejection.cause}") from None


class _FallBack(Exception):
    """The model's words are dropped, but not the distress that it saw or the facts that it reported."""

    def __init__(
        self, why: str, flagged: Level = Level.NONE, *, weighed: bool = False, facts: tuple[Dated, ...] = ()
    ) -> None:
        super().__init__(why)
        self.why = why
        self.flagged = flagged
        self.weighed = weighed
        self.facts = facts


def _has_held_piece(tx: TenantTransaction) -> bool:
    return tx.alerts.is_open(AlertKind.PIECE_HELD)


def _composed(context: TurnContext, agenda: Agenda) -> Draft:
    return wrap_up(context, agenda, compose(context, agenda))


def _with_facts_kept(draft: Draft, reported: Sequence[Dated], agenda: Agenda) -> Draft:
    """The basic coach keeps the conversation's place, so answers and moments are its own. Nothing is filed twice."""
    left_out = {Answer, Moment, *(type(dated.fact) for dated in draft.facts)}
    if agenda.taps:
        left_out.add(Quote)  # it may be of a button's label
    return replace(draft, facts=(*draft.facts, *(dated for dated in reported if type(dated.fact) not in left_out)))


def _allowances(context: TurnContext) -> Sequence[Allowance]:
    first_portrait = context.occasion is TimedTask.PORTRAIT and not context.portrait
    return (Allowance.ONBOARDING, Allowance.DAILY) if first_portrait or not context.onboarded else (Allowance.DAILY,)


def _accepted(context: TurnContext, agenda: Agenda, proposal: Proposal) -> Spoken | None:
    """A refused reply is replaced by a safe line. None where no such line can stand in, as for an opener."""
    draft, voice = proposal.draft, Voice.MODEL
    if proposal.distress is Level.CRISIS or proposal.minor:
        # Coaching stops here, so nothing that the flow would add goes out.
        usable = draft.coach_messages if draft.coach_messages[0].text and not proposal.refusals else ()
        return Spoken(Draft(usable), agenda.flow.name, voice, (), proposal.distress, proposal.minor)
    if proposal.refusals:
        if agenda.long_form or context.occasion is not None or context.on_hold or not context.onboarded:
            return None
        key = safe_line_key([said.text for said in context.heard], proposal.refusals)
        line = context.release.lines.say(key, context.unread[-1].id)
        draft, voice = replace(draft, coach_messages=(CoachMessage(text=line),)), Voice.PLATFORM
    elif proposal.asks_about_suicide:
        # No button, card or question of the flow's may compete with this one.
        question = CoachMessage(text=draft.coach_messages[0].text, asked=Level.UNSURE.value, voice=voice)
        kept = wrap_up(context, agenda, draft) if context.onboarded else Draft()
        return Spoken(replace(kept, coach_messages=(question,)), agenda.flow.name, voice, (), proposal.distress)
    # A model that goes on to the interview's next question has ruled the screen's doubt out.
    doubted = level_heard(context) is not Level.NONE and agenda.flow.item(draft.coach_messages[0].asked) is None
    if not context.onboarded and not context.on_hold and (doubted or proposal.distress is not Level.NONE):
        # No question of the interview's may take the place of these words, and theirs are no answer for the form.
        alone = CoachMessage(text=draft.coach_messages[0].text, flow=agenda.flow.name, voice=voice)
        return Spoken(Draft((alone,)), agenda.flow.name, voice, (), proposal.distress)
    return Spoken(wrap_up(context, agenda, draft), agenda.flow.name, voice, (), proposal.distress)
