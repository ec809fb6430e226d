"""The daily cap, from the first message to the next morning."""

from datetime import date

from atlas.domain.business.money import Allowance
from atlas.domain.messages import Medium, TraderMessage
from atlas.tenants.records.conversation import InboxStatus
from tests.fakes.anthropic import drop, say, thinking
from tests.journeys.test_a_day import PLAN

MONDAY = "2026-03-02"
BOUNDARY = "as far as I can take you today"


def wordy(_asked):
    return thinking(1_300, say("Go on."))


async def test_a_flood_costs_at_most_a_dollar_loses_nothing_and_is_picked_up_the_next_day(stage, anthropic, telegram):
    await stage.start(f"{MONDAY} 09:40")
    nadia = await stage.add()
    anthropic.script.append(say("Good.", facts=[PLAN]))
    anthropic.respond = wordy
    lines = [f"thought number {number}: " + "and then the chart did this " * 30 for number in range(500)]
    remaining = iter(lines)
    while not nadia.status.budget_spent:
        await nadia.say(next(remaining))
    calls, received = len(anthropic.requests), len(nadia.received)
    for line in remaining:
        telegram.write(nadia.chat, line)
    await stage.settle()

    assert 700_000 < nadia.spent_today() <= 850_000
    assert (len(anthropic.requests), len(nadia.received)) == (calls, received)
    assert sum(BOUNDARY in text for text in nadia.received) == 1
    assert sum("three slow breaths" in text for text in nadia.received) == 1
    assert [m.body.text for m in nadia.read(lambda tx: tx.conversation.after(0)) if m.role == "trader"] == lines
    assert (await nadia.workflow_status()).budget.spent
    assert "Session: 09:30" in (await nadia.say("/schedule"))[0]

    # The kept reserve is for tilt and for the debrief, and for nothing else.
    assert await nadia.say("Three losses and I want to make it back") == ["Go on."]
    await stage.until(f"{MONDAY} 23:00")
    assert nadia.sent(MONDAY) == ["morning", "debrief"]
    assert nadia.stood_down(MONDAY)["evening"] == "budget"
    assert nadia.spent_today() <= 1_000_000

    await stage.until("2026-03-03 09:20")
    assert nadia.sent("2026-03-03") == ["morning"]
    assert "thought number 499" in anthropic.requests[-1].last_user_text
    assert nadia.read(lambda tx: tx.conversation.inbox(parked=True)) == []
    assert await nadia.say("Calmer today") == ["Go on."]


async def test_calls_with_an_unknown_outcome_stay_charged(stage, anthropic):
    await stage.start()
    nadia = await stage.add()
    anthropic.script.append(drop())
    (reply,) = await nadia.say("Morning")
    assert "basic mode" in reply
    assert len(anthropic.requests) == 1
    assert nadia.spent_today() > 40_000


async def test_what_was_parked_is_answered_next_day_even_when_no_morning_goes_out(stage, anthropic):
    await stage.start(f"{MONDAY} 22:00")
    nadia = await stage.add(nudge_preference="wait", wind_down_time="18:00")
    with nadia.tenant.writing() as tx:
        tx.ledger.reserve(Allowance.DAILY, 1_000_000, stage.clock.now(), kept_reserve=True)
    assert BOUNDARY in (await nadia.say("One more thing before bed"))[0]

    await stage.until("2026-03-03 08:55")
    assert anthropic.requests == []
    await stage.until("2026-03-03 09:20")
    assert "One more thing before bed" in anthropic.requests[0].last_user_text
    assert len(nadia.received) == 2


async def test_taps_do_not_count_toward_the_line_about_many_messages(stage):
    await stage.start(f"{MONDAY} 14:00", model=False)
    nadia = await stage.add()
    with nadia.tenant.writing() as tx:
        for said in [TraderMessage(text="Yes", medium=Medium.TAP)] * 25 + [TraderMessage(text="and")] * 18:
            tx.conversation.add(said, stage.clock.now(), date.fromisoformat(MONDAY), InboxStatus.DONE)
    assert "three slow breaths" not in " ".join(await nadia.say("nineteen"))
    assert "three slow breaths" in " ".join(await nadia.say("twenty"))
