"""One trader's turns against a real database, with no Temporal in the way."""

from atlas.coach.turn.speaker import Attempt
from atlas.domain.journal.facts import Author, Dated
from atlas.domain.messages import ChannelName, CoachMessage, Medium, TraderMessage
from atlas.domain.status import TenantState
from atlas.domain.trading.statement_imports import FileClock
from atlas.runtime.wiring.coach import build_coach
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.records.conversation import InboxStatus
from tests.fakes.traders import NEW_YORK, local, user_md
from tests.tenants.records.test_trades import keep, read


class Chat:
    def __init__(self, platform, moment, model=None, **fields):
        self.platform, self.coach = platform, build_coach(platform, model)
        self.at(moment)
        invitation = platform.registry.create("Nadia", local(moment), TenantState.ACTIVE, user_md=user_md(**fields))
        self.tenant = platform.registry.open(invitation.tenant_id)

    def at(self, moment):
        self.platform.clock.set(local(moment))
        return self

    async def say(self, text, **marks):
        now = self.platform.clock.now()
        with self.tenant.writing() as tx:
            said, day = TraderMessage(text=text, **marks), advance_to_today(tx, now).day
            message = tx.conversation.add(said, now, day, InboxStatus.UNREAD, channel=ChannelName.WEB)
            tx.status.last_heard_id, tx.status.last_heard_at = message.id, now
        await self.coach.answer(self.tenant, Attempt())
        with self.tenant.reading() as tx:
            replies = [each.body for each in tx.conversation.after(message.id) if isinstance(each.body, CoachMessage)]
        self.buttons = {button.label: button.choice for reply in replies for button in reply.buttons}
        return "\n\n".join(reply.text for reply in replies)

    async def tap(self, label):
        return await self.say(label, medium=Medium.TAP, choice=self.buttons[label])

    def tell(self, *facts):
        now = self.platform.clock.now()
        with self.tenant.writing() as tx:
            day = advance_to_today(tx, now).day
            tx.journal.append([Dated(day, fact) for fact in facts], now, Author.MODEL)

    def send(self, *lines):
        with self.tenant.writing() as tx:
            keep(tx, tx.scope.next_id(), read(lines), FileClock(zone=NEW_YORK), self.platform.clock.now())
