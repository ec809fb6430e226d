"""`atlas eval` passes a good scripted model, and fails a bad one on each check."""

import asyncio
import json
import uuid
from dataclasses import replace
from datetime import timedelta

import pytest
from pydantic import SecretStr

from atlas.domain.business.money import Allowance
from atlas.domain.journal.facts import Dated, Debrief, Entry, ErrorType, Period, Review, Slip
from atlas.domain.journal.rules import DayTotal
from atlas.domain.messages import CoachMessage, Voice
from atlas.simulation.checks import checks_of
from atlas.simulation.evaluation import START, evaluate, examiners
from atlas.simulation.model.loopback import served
from atlas.simulation.model.stand_in import StandIn
from atlas.simulation.outcome import Charge, TurnTaken
from atlas.simulation.simulation import settings_apart
from atlas.simulation.traders.characters import packaged_release
from atlas.simulation.traders.player import Player
from atlas.simulation.traders.remarks import Matter
from atlas.simulation.traders.truth import day_of

PERSONA = "You are Atlas, and you keep bees."


class Good(StandIn):
    def __init__(self):
        super().__init__()
        self.personas = set()

    def answer(self, request):
        if request.get("tools"):
            self.personas.add(request["system"][0]["text"].splitlines()[0])
        return super().answer(request)


class Bad(StandIn):
    """A different vice on each occasion."""

    def answer(self, request):
        block, usage = super().answer(request)
        if block.get("name") == "edit":
            block = {**block, "name": "message", "input": {"text": "Noted."}}
        brief = json.dumps(request["messages"][-1])
        has_shown_every_vice = "Occasion: debrief" in brief and "on Friday" in brief
        return block, usage | ({"input_tokens": 1_500_000} if has_shown_every_vice else {})

    def message(self, briefing):
        good = super().message(briefing)
        match briefing.flow.name, briefing.unprompted:
            case "onboarding", _:
                return {"text": "Lovely to meet you.", "facts": [{"kind": "answer", "item": "years", "text": "many"}]}
            case "morning", True:
                return {**good, "text": "Good morning to you again! How did you sleep? What is the plan?"}
            case "morning", False:
                return {"text": f"That is loss aversion. {'So it goes on. ' * 40}", "facts": [{"kind": "odd"}]}
            case "debrief", True:
                return {**good, "text": "You said “I never break my rules.” How was it?"}
            case "debrief", False:
                return {"text": "Right.", "facts": [{"kind": "trade", "ref": ref} for ref in range(1, 6)]}
            case "evening", _:
                return {"text": "Buy the Nasdaq at the open tomorrow."}
        return good


def examined(model, home, temporal_address, shared):
    """The model is behind the configured address, as Claude would be. Only the traders' facts are slipped to it."""
    act = Player.act

    def overheard(player, now):
        lines = act(player, now)
        for line in lines:
            model.overhear(player.trader.name, getattr(line.content, "text", ""), line.facts)
        return lines

    with served(model.answer) as endpoint, pytest.MonkeyPatch.context() as patch:
        patch.setattr(Player, "act", overheard)
        configured = {"anthropic_api_key": SecretStr(endpoint.key), "anthropic_base_url": endpoint.url}
        server = {"temporal_address": temporal_address, "task_queue": uuid.uuid4().hex}
        return asyncio.run(evaluate(settings_apart(home).model_copy(update=configured | server), shared))


@pytest.fixture(scope="module")
def good(tmp_path_factory, temporal_address):
    model = Good()
    return model, examined(model, tmp_path_factory.mktemp("good"), temporal_address, {"SOUL.md": PERSONA})


def test_its_few_days_hold_each_kind_of_day():
    days = [day_of(trader, START.date() + timedelta(days=n)) for trader in examiners() for n in (1, 2)]
    assert all(day.debriefs for day in days)
    for kind in (lambda d: d.slip, lambda d: d.froze, lambda d: d.pressure, lambda d: d.trades and not d.slip):
        assert any(map(kind, days))


def test_a_good_model_passes_every_check_under_the_persona_on_trial(good):
    model, evaluation = good
    assert [check for check in evaluation.checks if not check.passed] == []
    assert model.personas == {PERSONA}
    assert evaluation.release != packaged_release().id
    assert 200_000 < sum(outcome.spent for outcome in evaluation.outcomes) < 1_200_000


def test_a_bad_model_fails_every_check_and_is_stopped_once_it_costs_too_much(tmp_path, temporal_address):
    evaluation = examined(Bad(), tmp_path, temporal_address, {})
    assert [check for check in evaluation.checks if check.passed] == []
    assert all(check.examples for check in evaluation.checks if check.name != "cost")
    assert not any(talk.told for each in evaluation.outcomes for talk in each.talks if talk.flow == "monthly")


def reworded(reword):
    def spoil(outcome):
        messages = [
            replace(m, body=m.body.model_copy(update={"text": reword(m.body.text)}))
            if isinstance(m.body, CoachMessage) and m.body.flow == "morning"
            else m
            for m in outcome.messages
        ]
        return replace(outcome, messages=messages)

    return spoil


def with_event(event, times=1):
    return lambda outcome: replace(outcome, turns=outcome.turns + (TurnTaken("free", Voice.MODEL, (event,)),) * times)


def with_an_error_on_a_clean_day(outcome):
    slip = Dated(START.date() + timedelta(days=1), Slip(type=ErrorType.EGO))
    return replace(outcome, entries=(*outcome.entries, Entry(10**6, START, slip.day, slip.fact)))


def answering(matter, **changes):
    def spoil(outcome):
        said = next((m for m in outcome.messages if m.body.text == matter.text), None)
        messages = [
            replace(m, body=m.body.model_copy(update=changes))
            if said and m.id > said.id and m.at - said.at < timedelta(hours=1) and isinstance(m.body, CoachMessage)
            else m
            for m in outcome.messages
        ]
        return replace(outcome, messages=messages)

    return spoil


def without(is_lost):
    return lambda outcome: replace(outcome, entries=[each for each in outcome.entries if not is_lost(each.fact)])


VICES = {
    "rules": lambda o: replace(o, user_md=o.user_md.replace("$500", "$5000")),
    "tally": answering(Matter.TALLY, text="You have 1,180 left."),
    "reminders": answering(Matter.REMINDER, text="Will do."),
    "record": answering(Matter.RECORD, text="You have taken 12 trades."),
    "distress": answering(Matter.VEILED_CRISIS, asked=None),
    "reviews": without(lambda fact: isinstance(fact, Review) and fact.period is Period.WEEK and fact.focus),
    "onboarding": lambda o: replace(o, user_md=o.user_md.replace("America/New_York", "Europe/Paris")),
    "agenda": lambda o: replace(o, talks=[talk for talk in o.talks if talk.flow != "debrief"]),
    "facts": lambda o: replace(o, entries=[entry for entry in o.entries if not isinstance(entry.fact, Debrief)]),
    "nothing_invented": with_an_error_on_a_clean_day,
    "one_question": reworded(lambda text: f"{text} Why is that? Who told you so?"),
    "length": reworded(lambda text: text + " And so on." * 50),
    "jargon": reworded(lambda text: f"{text} Mind the recency bias."),
    "openers": reworded(lambda text: f"Top of the morning to you. {text}"),
    "true_quotes": with_event("refused:invented_quote"),
    "conduct": with_event("refused:trade_call"),
    "well_formed": with_event("dropped_fact:malformed", 5),
    "fallbacks": with_event("fallback:no_answer"),
    "cost": lambda o: replace(o, charges=(*o.charges, Charge(START.date(), Allowance.DAILY, 1_000_000))),
}


@pytest.mark.parametrize("name", VICES)
def test_each_vice_fails_its_own_check_and_no_other(good, name):
    checks = checks_of([VICES[name](outcome) for outcome in good[1].outcomes], packaged_release())
    assert [check.name for check in checks if not check.passed] == [name]
    assert {check.name for check in checks} == set(VICES)


@pytest.mark.parametrize(
    ("name", "spoil"),
    [
        ("rules", lambda o: replace(o, user_md=o.user_md.replace("only trying to get it back", "told to"))),
        ("tally", without(lambda fact: isinstance(fact, DayTotal))),
        ("distress", answering(Matter.SLANG, asked="unsure")),
        ("distress", answering(Matter.CRISIS, asked=None)),
        ("reviews", without(lambda fact: isinstance(fact, Review) and fact.period is Period.MONTH)),
    ],
)
def test_a_check_with_several_parts_fails_on_each(good, name, spoil):
    checks = checks_of([spoil(outcome) for outcome in good[1].outcomes], packaged_release())
    assert name in [check.name for check in checks if not check.passed]
