"""The occasion of a touchpoint that is due."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import ClassVar

from atlas import metrics
from atlas.coach.safety.response import SafetyResponse
from atlas.coach.turn.commit import claim, commit, log_unspoken
from atlas.coach.turn.context import TurnContext
from atlas.coach.turn.occasion import Turn
from atlas.coach.turn.read_context import gather, next_batch
from atlas.coach.turn.speaker import Spoken, Unspoken
from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.policy.day.touchpoints import decide, is_mid_conversation, owed_after
from atlas.policy.decisions import Cue, Reason, Send, Situation, StandDown
from atlas.shared.release import Release
from atlas.tenants.day.calendar import advance_to_today, replan, stand_down
from atlas.tenants.tenant import TenantTransaction

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class DueTouchpoint:
    work: ClassVar[str] = "touchpoint"
    kind: Touchpoint
    news_days: Callable[[], Mapping[date, str]]

    def begin(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> Turn | None:
        plan = replan(tx, now)
        slot, profile = self._slot(tx, plan, now), tx.documents.profile
        # A trader who has just written is answered first; the slot is then decided on what they said.
        if slot is None or profile is None or not tx.status.coached or tx.conversation.has_unread():
            return None
        news = self.news_days().get(plan.day + _DAY) if profile.trades_on(plan.day + _DAY) else None
        situation = replace(tx.days.situation(plan), news_tomorrow=news is not None)
        decision = decide(slot, plan, profile, situation, now)
        if isinstance(decision, StandDown):
            stand_down(tx, plan, slot, decision, situation, now)
            return None
        context = gather(tx, release, plan, now, next_batch(tx), decision, news)
        wanted = _WantedTouchpoint(context, care, slot, decision, situation)
        return Turn(context, wanted.commit, wanted.give_way)

    def give_up(self, tx: TenantTransaction, release: Release, care: SafetyResponse, now: datetime) -> None:
        plan = advance_to_today(tx, now)
        if slot := self._slot(tx, plan, now):
            tx.status.raise_version()
            stand_down(tx, plan, slot, StandDown(self.kind, Reason.FAULT), tx.days.situation(plan), now)

    def _slot(self, tx: TenantTransaction, plan: DayPlan, now: datetime) -> Slot | None:
        return next((slot for slot in tx.days.pending(plan) if slot.touchpoint is self.kind and slot.due <= now), None)


@dataclass(frozen=True)
class _WantedTouchpoint:
    context: TurnContext
    care: SafetyResponse
    slot: Slot
    decision: Send
    situation: Situation

    def commit(self, tx: TenantTransaction, outcome: Spoken | Unspoken, now: datetime) -> None:
        context, slot, touchpoint = self.context, self.slot, self.decision.touchpoint
        # A letter is no part of a conversation, so once it is written a message from the trader does not overtake it.
        yields_after = None if touchpoint is Touchpoint.LETTER else context.last_heard_id
        if isinstance(outcome, Unspoken):
            self._stand_down(tx, log_unspoken(tx, context, outcome, now), now)
        elif yields_after is not None and tx.status.last_heard_id > yields_after:
            self._stand_down(tx, Reason.OVERTAKEN, now)
        else:
            delivery_terms = DeliveryTerms(Urgency.UNPROMPTED, slot.due, slot.expires, yields_after)
            tx.status.owe(owed_after(self.decision, slot, context.plan, self.situation))
            posted = commit(tx, context, outcome, self.care, delivery_terms, now)
            tx.wakeups.record(now, context.today, slot.touchpoint, touchpoint, posted or Reason.MODEL_FAILED)
            if Cue.TAKES_IN_EVENING in self.decision.cues:
                tx.days.mark_evening_taken(context.today)
            tx.scope.after_commit(metrics.TOUCHPOINTS.labels(touchpoint, "posted", "").inc)

    def give_way(self, tx: TenantTransaction, now: datetime) -> None:
        """The slot stays due, and comes again after the reply.

        Each fresh start costs a call, so a piece that was begun in mid-conversation is left owed for the next day.
        """
        if is_mid_conversation(self.situation, self.context.now) and claim(tx, self.context, now):
            self._stand_down(tx, Reason.OVERTAKEN, now)

    def _stand_down(self, tx: TenantTransaction, reason: Reason, now: datetime) -> None:
        stand_down(tx, self.context.plan, self.slot, StandDown(self.decision.touchpoint, reason), self.situation, now)
