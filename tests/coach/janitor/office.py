"""A trader's storage and a janitor on the real SDK, with no workflow between."""

import json
from datetime import date

from pydantic import TypeAdapter

from atlas.activities.schedule import read_schedule
from atlas.coach.janitor.report import LOG
from atlas.coach.janitor.run import Janitor
from atlas.domain.journal.facts import Author, Dated, Fact
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.domain.timed_tasks import TimedTask
from atlas.policy.decisions import Reason, StandDown
from atlas.tenants.day.calendar import advance_to_today, stand_down
from atlas.tenants.day.janitor import overdue
from atlas.tenants.fleet.handle import ids_where
from atlas.tenants.records.conversation import InboxStatus
from tests.fakes.anthropic import plain
from tests.fakes.traders import local, user_md

FACT = TypeAdapter(Fact)
MONDAY = date(2026, 3, 2)


def reporting(*facts):
    return lambda asked: plain(json.dumps(facts))


class Office:
    def __init__(self, platform, model):
        self.platform, self.clock = platform, platform.clock
        invitation = platform.registry.create("Nadia", self.clock.now(), TenantState.ACTIVE, user_md=user_md())
        self.tenant = platform.registry.open(invitation.tenant_id)
        self.janitor = Janitor(model, platform.releases, self.clock)

    @property
    def status(self):
        return self.platform.fleet.status(self.tenant.id)

    def is_overdue(self, now):
        with self.platform.fleet.reading() as connection:
            return self.tenant.id in ids_where(connection, overdue(now))

    @property
    def due(self):
        with self.tenant.writing() as tx:
            return dict(read_schedule(tx, self.clock.now()).errands).get(TimedTask.JANITOR)

    @property
    def log(self):
        return self.read(lambda tx: tx.documents.text(LOG))

    def at(self, moment):
        self.clock.set(local(moment))

    def hear(self, *texts, status=InboxStatus.DONE, channel=ChannelName.WEB, **said):
        """Gives the last one's id."""
        now = self.clock.now()
        with self.tenant.writing() as tx:
            day = advance_to_today(tx, now).day
            for text in texts:
                message = tx.conversation.add(TraderMessage(text=text, **said), now, day, status, channel=channel)
            tx.status.last_heard_id, tx.status.last_heard_at = message.id, now
        return message.id

    def record(self, source, *facts, day=None):
        """As a turn would. Gives the last entry's id."""
        with self.tenant.writing() as tx:
            day = day or advance_to_today(tx, self.clock.now()).day
            dated = [Dated(day, FACT.validate_python(fact)) for fact in facts]
            tx.journal.append(dated, self.clock.now(), Author.MODEL, [source])
            tx.days.mark_from(tx.journal.chronicle().sheet(day))
            return tx.status.last_id

    def reach_timer(self):
        """Moves to the janitor's time, with the touchpoints before it out of the way."""
        self.clock.set(self.due)
        with self.tenant.writing() as tx:
            plan = advance_to_today(tx, self.clock.now())
            for slot in tx.days.pending(plan):
                if slot.due <= self.clock.now():
                    decision = StandDown(slot.touchpoint, Reason.EXPIRED)
                    stand_down(tx, plan, slot, decision, tx.days.situation(plan), self.clock.now())

    async def run(self):
        self.reach_timer()
        await self.janitor.run(self.tenant)

    def read(self, work):
        with self.tenant.reading() as tx:
            return work(tx)

    def sheet(self, day=MONDAY):
        return self.read(lambda tx: tx.journal.chronicle().sheet(day))

    def filed(self):
        return [entry for entry in self.read(lambda tx: tx.journal.entries()) if entry.author is Author.JANITOR]
