"""The rest of the demo's fleet. The console shows no words, so none are written, and a month takes a moment.

The real calendar and rules decide every wake-up. Whether the trader answers, and what that costs, is made up.
"""

import random
from dataclasses import dataclass
from datetime import UTC, datetime

from atlas.activities.schedule import read_schedule
from atlas.domain.business.money import Allowance, Usage
from atlas.domain.day import DayPlan, Slot, Touchpoint
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.journal.facts import Author, Dated, Debrief, Observation, Plan
from atlas.domain.messages import CoachMessage
from atlas.domain.status import TenantState
from atlas.domain.user_md.profile import Profile
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import Record
from atlas.policy.day.touchpoints import decide
from atlas.policy.decisions import StandDown
from atlas.simulation.demo.cast import ACTOR, demo_lines
from atlas.simulation.traders.cast import MadeUpTrader
from atlas.simulation.traders.truth import day_of
from atlas.tenants.day.calendar import advance_to_today, note_spoke, stand_down
from atlas.tenants.registry import Registry
from atlas.tenants.tenant import Tenant, TenantTransaction

# About what the scripted coach's turns cost in `atlas simulate`, in micro-dollars.
_TURN_COSTS = (8_000, 15_000)
_REPLIES = {
    Touchpoint.MORNING: 4,
    Touchpoint.MIDSESSION: 1,
    Touchpoint.DEBRIEF: 4,
    Touchpoint.WEEKLY: 4,
    Touchpoint.MONTHLY: 5,
}
_TOLD: dict[Touchpoint, Observation] = {
    Touchpoint.MORNING: Plan(trigger="-", rule="-"),
    Touchpoint.DEBRIEF: Debrief(story="-", traded=False, score=7),
}


@dataclass(frozen=True)
class BackgroundTrader:
    trader: MadeUpTrader
    tenant: Tenant

    @classmethod
    def join(cls, registry: Registry, trader: MadeUpTrader, until: datetime) -> str:
        joins_at = trader.joins_at.astimezone(UTC)
        joined = registry.create(trader.name, joins_at, TenantState.ACTIVE, user_md=trader.user_md, by=ACTOR)
        cls(trader, registry.open(joined.tenant_id)).live(joins_at, until)
        return joined.tenant_id

    def live(self, start: datetime, end: datetime) -> None:
        with self.tenant.writing() as tx:
            if not tx.status.coached or (profile := tx.documents.profile) is None:
                return
            while start <= end:
                plan = advance_to_today(tx, start)
                for slot in sorted(tx.days.pending(plan), key=lambda slot: slot.due):
                    if slot.due <= end:
                        self._wake(tx, profile, plan, slot)
                start = plan.ends_at
            read_schedule(tx, end)

    def _wake(self, tx: TenantTransaction, profile: Profile, plan: DayPlan, slot: Slot) -> None:
        situation, at = tx.days.situation(plan), slot.due
        decision = decide(slot, plan, profile, situation, at)
        about = plan.day not in self.trader.away and not situation.on_hold
        if isinstance(decision, StandDown):
            stand_down(tx, plan, slot, decision, situation, at)
            if about and plan.trading and situation.silence:
                _hear(tx, plan, at)
            return
        coach_message = CoachMessage(text=demo_lines().say("demo.unwritten"), unprompted=True)
        (posted,) = tx.outbox.post([coach_message], at, plan.day, DeliveryTerms(Urgency.UNPROMPTED, at))
        tx.wakeups.record(at, plan.day, slot.touchpoint, decision.touchpoint, posted)
        skips = (
            decision.touchpoint is Touchpoint.DEBRIEF and (day := day_of(self.trader, plan.day)) and not day.debriefs
        )
        replies = _REPLIES.get(decision.touchpoint, 0) if about and not skips else 0
        if replies:
            _hear(tx, plan, at, _TOLD.get(decision.touchpoint))
        cost = (1 + replies) * random.Random(f"{self.trader.seed}/{at:%F %H}").randint(*_TURN_COSTS)
        if charge := tx.ledger.reserve(Allowance.DAILY, cost, at, kept_reserve=False):
            tx.ledger.settle(charge, cost, Usage())


def _hear(tx: TenantTransaction, plan: DayPlan, at: datetime, told: Observation | None = None) -> None:
    tx.status.note_heard(tx.status.last_heard_id, at)
    note_spoke(tx, plan.day)
    if told:
        tx.journal.append([Dated(plan.day, told)], at, Author.BASIC)
        tx.days.mark_from(Chronicle(Record(), tuple(tx.journal.on(plan.day))).sheet(plan.day))
