"""A bad morning: two losses, the trader's own calm words, and a break that outlives a restart."""

from tests.fakes.anthropic import say

MONDAY = "2026-03-02"
CALM = "After two losses I am not the one trading any more"
MOST_PROMPT_TOKENS = 10_000


def lost(ref, *more):
    return [{"kind": "trade", "ref": ref, "outcome": "loss"}, *more]


async def test_the_second_loss_brings_back_the_calm_self_and_a_break_is_checked_on(stage, anthropic):
    await stage.start()
    nadia = await stage.add(check_in_frequency="reactive")
    await stage.until(f"{MONDAY} 09:20")
    calls = len(anthropic.requests)
    anthropic.script.append(say("Noted.", facts=[{"kind": "quote", "text": CALM}, {"kind": "plan", "rule": "no news"}]))
    await nadia.say(f"No news trades. {CALM}")

    await stage.until(f"{MONDAY} 10:00")
    anthropic.script.append(say("It happens.", facts=lost(1)))
    await nadia.say("First one didn't work")
    assert f"<data>{CALM}</data>" not in anthropic.requests[-1].last_user_text

    await stage.until(f"{MONDAY} 10:15")
    tags = {"kind": "mind", "emotion": "frustrated", "biases": ["gamblers_fallacy"]}
    anthropic.script.append(say(f"You told me: “{CALM}”", facts=lost(2, tags)))
    assert await nadia.say("And again. The next has to come good") == [f"You told me: “{CALM}”"]
    assert f"<data>{CALM}</data>" in anthropic.requests[-1].last_user_text

    await nadia.tap("Take half an hour")
    anthropic.script.append(say("Stay away a while."))
    await nadia.say("Walking round the block")
    asked = anthropic.requests[-1]
    assert "They feel that a result is due" in asked.last_user_text
    assert "gambler" not in asked.last_user_text
    assert sum(count for name, count in asked.usage.items() if name.endswith("input_tokens")) <= MOST_PROMPT_TOKENS

    await stage.stop()
    await stage.start(f"{MONDAY} 10:40")
    await stage.settle()
    assert "cooled_off" not in nadia.sent(MONDAY)
    await stage.until(f"{MONDAY} 10:46")
    assert nadia.sent(MONDAY)[-1] == "cooled_off"
    await nadia.tap("I'm level again")
    assert "Slept, fed and well?" in (await nadia.say("/check"))[0]
    # One call for each of the four messages in words, and none for anything else.
    assert len(anthropic.requests) - calls == 4
