"""What a trader hears while no turn can run."""

import time

import pytest

from atlas import metrics
from atlas.coach.turn.commit import finish_reading
from atlas.domain.messages import ChannelName
from atlas.domain.operating.roles import ProcessRole
from atlas.messaging.delay_notices import DelayNotices
from atlas.policy.distress.floor import level_without_a_model
from atlas.policy.distress.levels import Level
from atlas.tenants.fleet.presence import end_presence, renew_presence
from atlas.tenants.records.conversation import InboxStatus
from tests.journeys.test_safety import CRISIS, DOUBTFUL
from tests.messaging.test_intake import Door

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
KEPT = "I have your message."


class Outage(Door):
    def __init__(self, platform):
        super().__init__(platform)
        self.platform, self.sent = platform, 0
        renew_presence(platform.fleet, "process", tuple(ProcessRole))

    def lose(self, role):
        end_presence(self.platform.fleet, "process", [role])

    async def answers(self):
        return self.is_up

    async def write(self, text, waited=20, channel=ChannelName.TELEGRAM):
        """Gives what they have been sent by the end of that wait, with two processes looking."""
        self.sent += 1
        message_id, platform = await self.receive(text, str(self.sent), channel), self.platform
        with self.tenant.writing() as tx:
            tx.status.waiting_since = tx.status.waiting_since and time.time() - waited
        for _ in range(2):
            notices = DelayNotices(platform.fleet, platform.registry, platform.clock, self.intake.care, self.answers)
            await notices.tell_those_due()
        return [each.body.text for each in self.conversation if each.id > message_id]


@pytest.fixture
def outage(platform):
    failures = metrics.LOOP_FAILURES.labels("delay_notices")._value
    before = failures.get()
    yield Outage(platform)
    assert failures.get() == before


@pytest.mark.parametrize("away", ["agent", "control", "temporal"])
async def test_a_trader_is_told_once_for_each_wait_and_their_message_stays_for_the_turn(outage, away):
    if away == "temporal":
        outage.is_up = False
    else:
        outage.lose(ProcessRole(away))
    assert await outage.write("Hello", waited=5) == []
    assert [text[: len(KEPT)] for text in await outage.write("Anyone?")] == [KEPT]
    assert await outage.write("Still there?") == []

    with outage.tenant.writing() as tx:
        unread = [each.message for each in tx.conversation.inbox(parked=False)]
        assert (len(unread), tx.conversation.dealt_with(10)) == (3, [])
        assert [each.waiting_since for each in tx.outbox.in_flight()] == [None]
        finish_reading(tx, [each.id for each in unread], InboxStatus.DONE)
    assert len(await outage.write("It is slow again")) == 1


async def test_with_no_cause_in_sight_only_a_long_wait_is_remarked_on_in_their_language_and_channel(outage):
    outage.lose(ProcessRole.ALFRED)
    spanish = "Hoy he perdido mucho dinero y no sé qué hacer con la operación que tengo abierta"
    assert await outage.write(spanish, waited=200) == []
    (told,) = await outage.write(spanish, waited=250, channel=ChannelName.WEB)
    assert told.startswith("Tengo tu mensaje.")
    assert await outage.tenant.read(lambda tx: tx.outbox.in_flight()) == []


async def test_nothing_follows_the_helplines_and_a_word_during_the_hold_gets_them_again(outage):
    outage.lose(ProcessRole.AGENT)
    await outage.write("Hello", waited=1)
    assert ["988" in text for text in await outage.write(CRISIS)] == [True]
    assert ["988" in text for text in await outage.write("Are you there?")] == [True]
    assert not any(KEPT in each.body.text for each in outage.conversation)


async def test_a_doubt_gets_the_question_once_and_a_bare_yes_still_answers_it(outage):
    assert level_without_a_model(DOUBTFUL) is Level.UNSURE
    outage.lose(ProcessRole.AGENT)
    assert ["thoughts of ending your life" in text for text in await outage.write(DOUBTFUL)] == [True]
    await outage.write("yes")
    assert await outage.tenant.read(lambda tx: tx.status.hold_since) is not None


async def test_help_needs_no_turn(outage):
    outage.lose(ProcessRole.AGENT)
    assert ["/stats: " in text for text in await outage.write("/help")] == [True]
    assert not await outage.tenant.read(lambda tx: tx.conversation.has_unread())


async def test_someone_who_has_been_told_is_watched_until_the_outage_ends(outage):
    platform = outage.platform
    notices = DelayNotices(platform.fleet, platform.registry, platform.clock, outage.intake.care, outage.answers)
    outage.lose(ProcessRole.AGENT)
    await outage.write("Hello")
    assert [await notices.tell_those_due() for _ in range(2)] == [True, True]
    renew_presence(platform.fleet, "process", tuple(ProcessRole))
    assert not await notices.tell_those_due()
