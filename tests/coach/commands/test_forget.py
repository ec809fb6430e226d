"""/forget through whole turns, and what the model's tools may hand back, with no Temporal in the way."""

import json
from contextlib import contextmanager
from datetime import timedelta

import pytest

from atlas.activities.schedule import read_schedule
from atlas.coach.model.meter import Breaker, MeteredModel
from atlas.coach.turn.speaker import Attempt
from atlas.domain.day import Touchpoint
from atlas.domain.journal import facts as f
from atlas.domain.messages import ChannelName, CoachMessage, Medium, TraderMessage
from atlas.domain.status import TenantState
from atlas.domain.timed_tasks import TimedTask
from atlas.memory.erasure import eraser
from atlas.memory.erasure.choice import AllMentions
from atlas.policy.budget import DEFAULT_MODEL, PRICES
from atlas.runtime.wiring.coach import build_coach
from atlas.services.model.client import Claude
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.history import History, Utterance
from atlas.tenants.tenant import Tenant
from tests.coach.desk import INTERVIEW
from tests.fakes.anthropic import call, say, together
from tests.fakes.traders import local
from tests.memory.erasure.stored import held_words
from tests.memory.search.said import TODAY, new_trader, tell

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)]


class Chat:
    def __init__(self, platform, tenant, model=None):
        self.platform, self.tenant, self.coach = platform, tenant, build_coach(platform, model)

    @property
    def last(self):
        with self.tenant.reading() as tx:
            return next(
                each.body for each in reversed(tx.conversation.latest(5)) if isinstance(each.body, CoachMessage)
            )

    async def say(self, text, **marks):
        now = self.platform.clock.now()
        with self.tenant.writing() as tx:
            tx.conversation.add(
                TraderMessage(text=text, **marks), now, TODAY, InboxStatus.UNREAD, channel=ChannelName.WEB
            )
        await self.coach.answer(self.tenant, Attempt())
        return self.last.text

    async def tap(self, label):
        choice = next(button.choice for button in self.last.buttons if button.label == label)
        return await self.say(label, medium=Medium.TAP, choice=choice)

    def holds(self, *words):
        return held_words(self.platform, self.tenant, *words)


@pytest.fixture
async def model(anthropic):
    claude = Claude(anthropic.key, anthropic.url, DEFAULT_MODEL)
    await claude.warm_up()
    yield MeteredModel(claude, PRICES[DEFAULT_MODEL], Breaker())
    await claude.aclose()


@pytest.mark.parametrize(
    ("said", "wanted", "gone"),
    [
        ("My wife May found the statements", "what I said about May", "statements"),
        ("The sort code is 20-45-78", "20-45-78", "sort code"),
        ("Ring me on 06 12 34 56 78", "06.12.34.56.78", "Ring me"),
    ],
)
async def test_it_offers_the_message_that_was_meant_and_takes_only_that(platform, said, wanted, gone):
    chat = Chat(platform, new_trader(platform))
    tell(chat.tenant, 3, said, "Thank you for telling me.")
    tell(chat.tenant, 2, "I may go long", "It may pay. Will you wait?")

    assert said in await chat.say(f"/forget {wanted}")
    assert (await chat.tap("Forget it")).startswith("Forgotten")
    assert chat.holds(gone, "I may go long", "It may pay.") == ["I may go long", "It may pay."]


@pytest.mark.parametrize("refs", [("7/1", "7/2"), (None, None)], ids=["now", "stored by 0.1.0"])
@pytest.mark.parametrize("wanted", ["Olga", "Petrov"])
async def test_every_version_of_an_edited_message_goes(platform, refs, wanted):
    chat = Chat(platform, new_trader(platform))
    first = tell(chat.tenant, 1, "I borrowed it from Olga", "From your aunt?", ref=refs[0])
    tell(chat.tenant, 1, "Gold is slow", "It is.", ref=refs[1])
    tell(chat.tenant, 0, "I borrowed it from a friend", "Which one?", ref=refs[0], edited=True)
    tell(chat.tenant, 0, "I borrowed it from Petrov", ref=refs[0], edited=True)
    tell(chat.tenant, 0, "That one", replies_to=first, quoted="Olga")
    tell(chat.tenant, 0, "No", quoted="your aunt")

    await chat.say(f"/forget {wanted}")
    await chat.tap("Forget it")

    assert chat.holds("borrowed", "Olga", "Petrov", "aunt", "Which one", "Gold is slow") == ["Gold is slow"]


async def onboarded(platform):
    made = platform.registry.create("Newcomer", platform.clock.now(), TenantState.ACTIVE)
    chat = Chat(platform, platform.registry.open(made.tenant_id))
    await chat.say("/start")
    while chat.last.asked:
        labels = [button.label for button in chat.last.buttons]
        answer = INTERVIEW.get(chat.last.asked) or labels[0]
        await (chat.tap if answer in labels else chat.say)(answer)
        if platform.fleet.status(chat.tenant.id).onboarded:
            break
    await chat.coach.run_timed_task(chat.tenant, TimedTask.PORTRAIT, Attempt())
    assert "bus fare" in await chat.say("/profile")
    return chat


async def test_the_profile_goes_with_an_answer_that_it_was_drawn_from_and_is_written_again_while_answers_remain(
    platform,
):
    chat = await onboarded(platform)
    with chat.tenant.reading() as tx:
        heading = tx.documents.text("PROFILE.md").split("\n\n")[2]
        assert "bus fare" in tx.documents.text("PROFILE.md")

    await chat.say("/forget bus fare")
    await chat.tap("Forget it")
    assert chat.holds("bus fare", heading, "widen the stop") == ["widen the stop"]
    platform.clock.set(platform.clock.now() + timedelta(minutes=20))
    await chat.coach.run_timed_task(chat.tenant, TimedTask.PORTRAIT, Attempt())
    assert chat.holds("bus fare", heading) == [heading]

    await chat.say("/forget today")
    await chat.tap("Forget it")
    assert chat.holds(heading, "widen", "sticky note", "make lunch", "stop_moving", "controller", "NQ") == []
    with chat.tenant.reading() as tx:
        assert (tx.documents.profile.name, tx.documents.profile.timezone) == ("Priya", "Europe/London")
        assert TimedTask.PORTRAIT not in tx.status.errands


class Killed(BaseException):
    pass


@pytest.mark.parametrize("next_work", ["reply", "touchpoint"])
async def test_a_model_is_shown_nothing_until_an_erasure_that_was_cut_short_has_finished(
    platform, model, anthropic, monkeypatch, next_work
):
    chat = Chat(platform, new_trader(platform), model)
    for days_ago in (2, 1):
        tell(chat.tenant, days_ago, "I pawned the violin", "The violin!", [f.Quote(text="I pawned the violin")])
    writing, allowed = Tenant.writing, iter(range(2))

    @contextmanager
    def until_killed(tenant):
        if next(allowed, None) is None:
            raise Killed
        with writing(tenant) as tx:
            yield tx

    with monkeypatch.context() as patch:
        patch.setattr(eraser, "MOST_STEPS", 1)
        patch.setattr(Tenant, "writing", until_killed)
        with pytest.raises(Killed):
            eraser.erase(chat.tenant, AllMentions("violin"), platform.clock.now())
    platform.clock.set(local("2026-03-02 09:20"))
    assert chat.holds("violin")
    assert (await chat.tenant.write(lambda tx: read_schedule(tx, platform.clock.now()))).unread

    await (chat.say("Hi") if next_work == "reply" else chat.coach.reach_out(chat.tenant, Touchpoint.MORNING, Attempt()))

    assert ["violin" in asked.text for asked in anthropic.requests] == [False]
    assert chat.holds("violin") == []


async def test_no_tool_hands_back_what_was_said_in_distress(platform, model, anthropic):
    chat = Chat(platform, nadia := new_trader(platform), model)
    grave, day = "My brother can keep the dog after Sunday", TODAY - timedelta(days=30)
    calm = tell(nadia, 30, "My brother minds the dog when I travel", "Handy.", [f.Plan(rule="two trades")])
    facts = [f.Quote(text=grave), f.Pressure(text="hopeless"), f.Belief(text="Nobody would miss me much")]
    notes = {"memory/family.md": "Has a beagle.", f"memory/daily/{day}.md": "Is giving the dog away."}
    tell(nadia, 30, "Quiet open", files={"memory/family.md": "Has a beagle."})
    notes["memory/family.md"] += "\nSpoke of the dog's future home."
    tell(nadia, 30, grave, "Handing over the dog worries me.", facts, notes, distress="crisis")
    old = [("trader", "I want to kill myself, the dog is all I have"), ("coach", "Stay with the dog, and ring a line")]
    with nadia.writing() as tx:
        at = platform.clock.now()
        History(tx.scope).add((day, Utterance(ref=n, at=at, role=r, text=t)) for n, (r, t) in enumerate(old))
        imported = tx.status.last_id
    files = [*notes, "memory/user-state.json", f"memory/weekly/{day:%G-W%V}.md", f"memory/monthly/{day:%Y-%m}.md"]
    calls = [
        *(call("memory_search", query=query) for query in ("brother dog Sunday", "hopeless miss me kill")),
        *(call("memory_get", path=path) for path in (f"message/{calm}", f"history/{imported}", files[1])),
        *(call("read", path=path) for path in files),
    ]
    anthropic.script.extend([together(*calls[:5]), together(*calls[5:]), say("Here.")])

    await chat.say("What have I told you?")

    results = json.dumps([asked.tool_results for asked in anthropic.requests])
    hidden = ["after Sunday", "hopeless", "miss me", "giving the dog", "future home", "worries me", "kill", "ring a"]
    shown = ["when I travel", "Has a beagle.", "two trades", "Quiet open"]
    assert [words for words in hidden + shown if words in results] == shown
