import re

import pytest

from atlas.coach.model.meter import Breaker, MeteredModel
from atlas.domain.journal.facts import Slip, TradeTold
from atlas.policy.budget import DEFAULT_MODEL, PRICES
from atlas.services.model.client import Claude
from tests.coach.chat import Chat
from tests.fakes.anthropic import call, say

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
STATEMENT = (
    "Symbol,Open time,Close time,PnL,Currency",
    "MESH6,2026-04-06 09:35,2026-04-06 09:40,-100,USD",
    "MESH6,2026-04-06 09:50,2026-04-06 10:05,-120,USD",
    "MNQH6,2026-04-06 11:10,2026-04-06 11:20,-345,USD",
    "MESM6,2026-04-06 11:30,2026-04-06 11:40,60,USD",
    "MESM6,2026-04-07 09:35,2026-04-07 09:45,-50,USD",
    "MESM6,2026-04-07 10:00,2026-04-07 11:30,-70,USD",
    "MNQH6,2026-04-07 10:30,2026-04-07 10:40,210,USD",
)


def with_a_record(platform, model=None, **fields):
    chat = Chat(platform, "2026-03-27 13:00", model, **fields)
    chat.tell(TradeTold(ref=1, outcome="win", setup="Retest"), Slip(type="moved_stop", ref=1))
    told = TradeTold(ref=1, what="MNQ", outcome="loss", pnl=-350, setup="retest")
    chat.at("2026-04-06 13:00").tell(told, Slip(type="moved_stop", ref=1), Slip(type="moved_stop", ref=2))
    chat.at("2026-04-07 13:00").send(*STATEMENT)
    return chat


async def test_each_button_gives_figures_with_their_sample_and_counts_a_trade_once(platform):
    chat = with_a_record(platform, max_losses_in_a_row="2")
    expected = {
        "By hour": [
            "09:00 to 09:59: 3 trades on 2 days, 0 won (0%), 3 lost. Net -$270, -$90 a trade. (few)",
            "All from 11:00 on: 2 trades on one day, 1 won (50%), 1 lost. Net -$285",
            "Left out: 1 trade with no entry time.",
        ],
        "By weekday": ["Monday: 4 trades on one day, 1 won (25%), 3 lost. Net -$505", "Friday: 1 trade"],
        "By instrument": ["MES: 5 trades on 2 days", "MNQ: 2 trades on 2 days, 1 won (50%), 1 lost. Net -$135"],
        "By setup": ["Retest: 2 trades on 2 days, 1 won (50%), 1 lost. Of the 1 with a figure: net -$345"],
        "After losses": [
            "The next trade after 1 loss: 3 trades",
            "The next trade after 2 losses in a row: 1 trade on one day, 0 won (0%), 1 lost. Net -$345",
            "You reached 2 losses in a row on 1 of 3 trading days. You stopped there on 0 and went on trading on 1.",
            "The rest of the day after 2 in a row: 2 trades",
        ],
        "My slips": ["(April): 2 in all, over one day of trading.\n- moving your stop: 2 times", "stop: 3 times"],
        "This month": ["(April): 7 trades on 2 days, 2 won (29%)", "Net -$415 over 2 days with a figure: 1 up, 1 down"],
        "Broken rules": ["2 of 7 trades went against", "The net was -$415; without them it is -$130."],
    }
    await chat.say("/record")
    for label, lines in expected.items():
        answer = await chat.tap(label)
        assert [line for line in lines if line not in answer] == [], answer


async def test_an_empty_record_says_what_it_would_take(platform):
    chat = Chat(platform, "2026-04-06 10:00")
    await chat.say("/record")
    for label in [*chat.buttons]:
        answer = await chat.tap(label)
        assert not any(character.isdigit() or character == "$" for character in answer), answer
    assert "entry time" in await chat.say("/record how do I do after 11?")


@pytest.mark.parametrize(
    ("path", "question", "answer"),
    [
        ("hour", "How do I do after 11?", "After 11 you took 2 trades and you lost $285 on them. That's only a hunch."),
        (
            "errors",
            "How many stops did I move this month?",
            "You moved your stop twice this month, and 3 times in all.",
        ),
        ("losses", "What happens after two losses?", "It has happened once. You lost $345 on the next trade."),
    ],
)
@pytest.mark.slow
async def test_the_model_reads_a_file_and_its_true_answer_is_sent(platform, anthropic, path, question, answer):
    claude = Claude(anthropic.key, anthropic.url, DEFAULT_MODEL)
    chat = with_a_record(platform, MeteredModel(claude, PRICES[DEFAULT_MODEL], Breaker()))
    chat.at("2026-04-13 13:00")
    anthropic.script.extend([call("read", path=f"record/{path}.md"), say(answer)])
    assert (await chat.say(question)).startswith(answer)
    assert path in re.search(r"record/NAME\.md \((.*?)\)", str(anthropic.requests[0].body))[1].split(", ")

    anthropic.script.extend([call("write", path=f"record/{path}.md", content="x"), say("You lost $7,777 this month.")])
    assert "7,777" not in await chat.say("And in all?")
    assert "Refused." in str(anthropic.requests[-1].body)
    await claude.aclose()


async def test_the_weekly_review_shows_the_price_once_before_the_focus(platform):
    chat = with_a_record(platform, no_trading_after="11:00").at("2026-04-12 18:00")
    said = [await chat.say("/review")]
    for _ in range(6):
        taps = [label for label in ("That's it", "About right") if label in chat.buttons]
        said.append(await (chat.tap(taps[0]) if taps else chat.say("I hurried my entries")))
    price = "From the week's statements: 2 of 7 trades went against your rules as they stand now, and lost $285"
    assert "".join(said).count(price) == 1


async def test_the_basic_coach_answers_a_question_about_the_record_with_its_button(platform):
    chat = Chat(platform, "2026-03-02 10:00")
    questions = {
        "How do I do after 11?": ["By hour"],
        "How many stops did I move this month?": ["My slips"],
        "What happens after two losses?": ["After losses"],
        "What's my worst weekday?": ["By weekday"],
    }
    for question, labels in questions.items():
        await chat.say(question)
        assert [*chat.buttons] == labels
    await chat.say("Should I move my stop?")
    assert "My slips" not in chat.buttons
