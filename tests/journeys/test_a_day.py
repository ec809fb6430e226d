"""Traders through whole days."""

from datetime import date, time

import pytest

from atlas.domain.business.money import Allowance
from atlas.domain.day import Phase
from tests.fakes.anthropic import say
from tests.fakes.traders import local

MONDAY = "2026-03-02"
PLAN = {"kind": "plan", "trigger": "a retest of the opening range", "rule": "the stop stays put"}
DEBRIEF = {"kind": "debrief", "followed_plan": True, "score": 8, "takeaway": "waiting paid"}


async def test_two_traders_in_different_zones_each_get_their_whole_day(database_url, stage, anthropic):
    await stage.start("2026-03-01 23:00", ATLAS_DATABASE_URL=database_url)
    nadia = await stage.add()
    oskar = await stage.add(name="Oskar", timezone="Europe/Berlin", session_start="09:00", session_end="13:00")

    for trader, zone, plan_at, debrief_at in [
        (oskar, "Europe/Berlin", "08:50", "14:15"),
        (nadia, "America/New_York", "09:20", "13:45"),
    ]:
        await stage.until(local(f"{MONDAY} {plan_at}", zone))
        anthropic.script.append(say("That is a plan. What keeps you out?", facts=[PLAN]))
        assert await trader.say("Retest only, and the stop stays put") == ["That is a plan. What keeps you out?"]
        await stage.until(local(f"{MONDAY} {debrief_at}", zone))
        anthropic.script.append(say("Good. Keep that one.", facts=[DEBRIEF]))
        assert (await trader.say("An 8. Waiting paid."))[0].startswith("Good. Keep that one.")
    await stage.until(f"{MONDAY} 23:59")

    windows = {
        oskar.id: [("08:30", "08:45"), ("10:50", "11:10"), ("13:50", "14:10"), ("21:15", "21:30")],
        nadia.id: [("09:00", "09:15"), ("10:50", "11:10"), ("13:20", "13:40"), ("21:15", "21:30")],
    }
    for trader in (oskar, nadia):
        sent = [row for row in trader.why(MONDAY) if row["sent"]]
        assert [row["touchpoint"] for row in sent] == ["morning", "midsession", "debrief", "evening"]
        for row, (earliest, latest) in zip(sent, windows[trader.id], strict=True):
            assert time.fromisoformat(earliest) <= row["at"].time() <= time.fromisoformat(latest)
        sheet = trader.read(lambda tx: tx.journal.chronicle().sheet(date(2026, 3, 2)))
        assert (sheet.plan.rule, sheet.debrief.score) == ("the stop stays put", 8)
        assert 0 < trader.read(lambda tx: tx.ledger.spent(Allowance.DAILY, date(2026, 3, 2))) < 150_000
    # Every message cost one call, and no other call was made.
    assert len(anthropic.requests) == len(oskar.received) + len(nadia.received)
    assert not any("Oskar" in asked.text and "Nadia" in asked.text for asked in anthropic.requests)


async def test_status_follows_the_day_and_each_day_is_a_new_run(stage):
    await stage.start()
    nadia = await stage.add()
    status = await nadia.workflow_status()
    assert (status.phase, status.next_wake_up, status.silence_days) == (Phase.PRE_SESSION, "morning", 0)
    assert status.next_wake_at == nadia.status.next_wake_at
    monday_run = (await nadia.workflow.describe()).run_id

    for moment, phase in [("09:45", Phase.IN_SESSION), ("12:45", Phase.POST_SESSION), ("21:45", Phase.EVENING)]:
        await stage.until(f"{MONDAY} {moment}")
        assert (await nadia.workflow_status()).phase is phase
    await stage.until("2026-03-03 09:20")

    status = await nadia.workflow_status()
    assert (status.phase, status.silence_days, status.budget.spent) == (Phase.PRE_SESSION, 1, False)
    assert (await nadia.workflow.describe()).run_id != monday_run


async def test_ignored_morning_stands_down_the_midsession_and_debrief(stage):
    await stage.start()
    nadia = await stage.add()
    await stage.until(f"{MONDAY} 23:00")
    assert nadia.sent(MONDAY) == ["morning", "evening"]
    assert nadia.stood_down(MONDAY) == {
        "nudge": "preference",
        "midsession": "morning_unanswered",
        "debrief": "morning_unanswered",
    }


@pytest.mark.parametrize(("joins_at", "gets"), [("09:50", ["morning"]), ("10:05", [])])
async def test_a_new_trader_gets_what_is_due_and_has_not_expired(stage, joins_at, gets):
    await stage.start(f"{MONDAY} {joins_at}")
    assert (await stage.add()).sent() == gets


async def test_the_model_sees_the_message_that_is_being_answered_and_the_traders_own_date(stage, anthropic):
    await stage.start()
    carlos = await stage.add(name="Carlos", timezone="America/Chicago", wind_down_time="20:00")
    await stage.until(local(f"{MONDAY} 19:00", "America/Chicago"))
    anthropic.script.append(say("A quiet day is still a day."))
    await stage.until(local(f"{MONDAY} 20:10", "America/Chicago"))

    anthropic.script.append(say("Rest, then.", facts=[{"kind": "pressure", "type": "sleep", "text": "slept badly"}]))
    await carlos.say("True. I slept badly.")

    asked = anthropic.requests[-1]
    assert asked.messages[-2]["content"][-1]["text"] == "A quiet day is still a day."
    assert "20:10 on Monday 2 March 2026" in asked.last_user_text
    assert carlos.read(lambda tx: tx.journal.days())[-1] == date(2026, 3, 2)


async def test_with_no_key_the_basic_coach_serves_and_says_so_once(stage):
    await stage.start(model=False)
    nadia = await stage.add()
    await stage.until(f"{MONDAY} 09:20")
    await nadia.say("Slept well, feeling steady")
    assert ["basic mode" in text for text in nadia.received] == [True, False]
    assert "AI coach" in nadia.received[0]
    assert nadia.spent_today() == 0
