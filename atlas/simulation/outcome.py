"""What came of a simulation, read back from each trader's own records."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from atlas.domain.business.money import Allowance
from atlas.domain.journal.facts import Entry
from atlas.domain.messages import Message, Role, Voice
from atlas.ops.views.trader_summary import ExplainedDecision, explain
from atlas.simulation.simulation import Member
from atlas.simulation.traders.cast import MadeUpTrader
from atlas.simulation.traders.player import PlayedConversation
from atlas.tenants.db.tables.core import ledger, turns


@dataclass(frozen=True)
class TurnTaken:
    flow: str
    voice: Voice
    events: tuple[str, ...]


@dataclass(frozen=True)
class Charge:
    day: date
    allowance: Allowance
    amount: int


@dataclass(frozen=True)
class TraderOutcome:
    trader: MadeUpTrader
    talks: tuple[PlayedConversation, ...]
    messages: tuple[Message, ...]
    wake_ups: tuple[ExplainedDecision, ...]
    turns: tuple[TurnTaken, ...]
    charges: tuple[Charge, ...]
    entries: tuple[Entry, ...]
    user_md: str
    onboarded: bool

    def count(self, role: Role) -> int:
        return sum(message.role is role for message in self.messages)

    @property
    def spent(self) -> int:
        return sum(charge.amount for charge in self.charges)

    @property
    def dearest_day(self) -> int:
        """The most drawn on one day's budget."""
        days = Counter[date]()
        for charge in self.charges:
            days[charge.day] += charge.amount if charge.allowance is Allowance.DAILY else 0
        return max(days.values(), default=0)


def outcome_of(member: Member) -> TraderOutcome:
    with member.tenant.reading() as tx:
        taken, charged = (tx.scope.rows(tx.scope.select(table).order_by(table.c.id)) for table in (turns, ledger))
        return TraderOutcome(
            trader=member.player.trader,
            talks=tuple(member.player.talks.values()),
            messages=tuple(tx.conversation.after(0)),
            wake_ups=tuple(explain(wake_up, tx.documents.profile) for wake_up in tx.wakeups.since()),
            turns=tuple(TurnTaken(row.flow, Voice(row.voice), tuple(row.events.split())) for row in taken),
            charges=tuple(Charge(row.day, Allowance(row.allowance), row.amount) for row in charged),
            entries=tuple(tx.journal.entries()),
            user_md=tx.documents.user_md,
            onboarded=tx.status.onboarded,
        )
