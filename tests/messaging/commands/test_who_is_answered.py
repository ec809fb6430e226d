"""Commands through intake and the turn, for traders in each state, with no Temporal in the way."""

from itertools import count

import pytest

from atlas.coach.turn.speaker import Attempt
from atlas.domain.messages import ChannelName, CoachMessage, TraderMessage
from atlas.domain.status import TenantState
from atlas.memory.search.memory import Memory
from atlas.messaging.intake import Arrival
from atlas.runtime.wiring.coach import build_coach
from atlas.tenants.keys.keyring import Wiped
from tests.fakes.traders import user_md
from tests.messaging.attachments.test_attachments import Desk

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class Chat:
    def __init__(self, platform, state=TenantState.ACTIVE, onboarded=True):
        self.intake, self.coach, self.keys = Desk(platform).intake, build_coach(platform, None), count()
        made = platform.registry.create("Nadia", platform.clock.now(), state, user_md=user_md() if onboarded else None)
        self.tenant = platform.registry.open(made.tenant_id)

    async def say(self, text, key=None):
        """Gives all that Atlas has said since that message."""
        arrival = Arrival(ChannelName.WEB, key or str(next(self.keys)), TraderMessage(text=text))
        stored = await self.intake.receive(self.tenant, arrival)
        await self.coach.answer(self.tenant, Attempt())
        later = await self.tenant.read(lambda tx: tx.conversation.after(stored))
        return "\n".join(each.body.text for each in later if isinstance(each.body, CoachMessage))


async def test_an_archived_trader_keeps_only_the_commands_that_are_for_anyone(platform):
    chat = Chat(platform, TenantState.ARCHIVED)
    say = platform.releases.current().lines.say
    await chat.say("hello")
    assert await chat.say("/imports") == await chat.say("/stats") == say("chat.not_coached.command")
    assert await chat.say("/es stopped me out") == ""
    assert "stopped me out" in await chat.say("/forget stopped")
    assert await chat.say("/delete") == say("billing.delete.ask")


async def test_a_newcomer_gets_help_and_is_told_what_must_wait(platform):
    chat = Chat(platform, TenantState.INVITED, onboarded=False)
    say = platform.releases.current().lines.say
    assert await chat.say("/imports") == say("statements.list.empty")
    assert "/forget: " in await chat.say("/help")
    for text in ("/stats", "/insights", "/resume"):
        assert await chat.say(text) == say("commands.not_yet")


async def test_a_command_delivered_twice_is_answered_once(platform):
    chat = Chat(platform)
    assert await chat.say("/billing", "same") == await chat.say("/billing", "same") != ""


@pytest.mark.parametrize("refusal", ["no", "/cancel", "/delete keep", "/Delete@atlas_bot no", "/imports"])
@pytest.mark.slow
async def test_only_a_yes_to_a_standing_question_deletes(platform, refusal):
    chat = Chat(platform)
    for text in ("/delete confirm", refusal, "delete it", "/delete"):
        await chat.say(text)
    with pytest.raises(Wiped):
        await chat.say("yes")


async def test_talk_that_starts_with_a_contract_can_be_searched_for_and_a_command_cannot(platform):
    chat = Chat(platform)
    for text in ("/es stopped me out", "/Pause stopped"):
        await chat.say(text)
    found = [each.text for each in Memory().search(chat.tenant, None, "stopped", 5)]
    assert any("/es stopped me out" in text for text in found)
    assert not any("/Pause" in text for text in found)
