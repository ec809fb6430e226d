"""Silence, changes of schedule, pauses and outages, through the real workflow."""

from collections import Counter
from datetime import date, time, timedelta

import pytest
from prometheus_client import REGISTRY

from atlas.domain.status import AlertKind
from atlas.policy.day.preview import preview
from tests.fakes import telegram as faults
from tests.fakes.anthropic import call, say, together
from tests.fakes.traders import NEW_YORK, local
from tests.fakes.waiting import eventually_async
from tests.journeys.stage import OPERATOR_CHAT

MONDAY, TUESDAY, WEDNESDAY = "2026-03-02", "2026-03-03", "2026-03-04"
LONDON = "Europe/London"


async def test_a_silent_trader_goes_down_the_ladder_is_left_alone_and_is_welcomed_back(stage, anthropic, telegram):
    await stage.start()
    nadia = await stage.add()
    await stage.until("2026-04-07 12:00")

    sent = [(row["day"], row["touchpoint"]) for row in nadia.why() if row["sent"]]
    assert sent == [
        (MONDAY, "morning"),
        (MONDAY, "evening"),
        (TUESDAY, "morning"),
        (WEDNESDAY, "morning"),
        ("2026-03-05", "silence"),
        *((sunday, "soft_touch") for sunday in ["2026-03-08", "2026-03-15", "2026-03-22", "2026-03-29"]),
    ]
    assert nadia.stood_down("2026-04-05") == {"soft_touch": "stopped"}
    assert (len(anthropic.requests), anthropic.janitor_requests) == (len(sent), [])
    previewed = preview(nadia.read(lambda tx: tx.documents.profile), date(2026, 3, 2), 36, silent=True, seed=nadia.id)
    assert [message.at for message in previewed] == [row["at"] for row in nadia.why() if row["sent"]]
    assert [alert.kind for alert in stage.platform.fleet.open_alerts()] == [AlertKind.GONE_SILENT]
    await eventually_async(lambda: nadia.id in "".join(telegram.texts(OPERATOR_CHAT)))

    assert len(await nadia.say("Hey. I'm back.")) == 1
    assert (await nadia.workflow_status()).silence_days == 0
    await stage.until("2026-04-08 09:20")
    assert nadia.sent("2026-04-07") == ["debrief", "evening"]
    assert nadia.sent("2026-04-08") == ["morning"]


async def test_asking_to_move_the_debrief_moves_it_from_today(stage, anthropic):
    await stage.start()
    nadia = await stage.add()
    await stage.until(f"{MONDAY} 14:00")
    assert nadia.stood_down(MONDAY)["debrief"] == "morning_unanswered"

    anthropic.script.append(together(call("edit", path="USER.md", old="", new="debrief_time: 8pm"), say("Moved.")))
    assert await nadia.say("Move my debrief to 8pm") == ["Moved."]
    await stage.until(f"{MONDAY} 23:00")

    assert [row["at"].time() for row in nadia.why() if row["sent"] and row["touchpoint"] == "debrief"] == [time(20)]
    assert [(change.fields, change.reason) for change in nadia.facts("form_changed")] == [
        (("debrief_time",), "The trader asked.")
    ]


async def test_a_change_of_zone_repeats_no_touchpoint_and_renews_no_budget(stage, anthropic):
    await stage.start()
    nadia = await stage.add()
    await stage.until(f"{MONDAY} 09:20")
    spent = nadia.spent_today()

    move = call("edit", path="USER.md", old="America/New_York", new="America/Los_Angeles")
    anthropic.script.append(together(move, say("Noted.")))
    await nadia.say("I'm in LA now")
    await stage.until(local(f"{MONDAY} 22:00", "America/Los_Angeles"))

    assert nadia.sent(MONDAY) == ["morning", "midsession", "debrief", "evening"]
    assert nadia.why()[-1]["at"].time() >= time(21, 15)
    assert nadia.spent_today() > spent


async def test_an_edit_that_breaks_the_form_is_refused_and_its_reply_is_not_sent(stage, anthropic):
    await stage.start()
    nadia = await stage.add()
    broken = call("edit", path="USER.md", old="America/New_York", new="Narnia")
    anthropic.script.extend([together(broken, say("Done!")), say("I don't know that place. Which city is nearest?")])

    (reply,) = await nadia.say("I'm in Narnia now")

    assert reply.startswith("I don't know that place")
    assert "timezone" in anthropic.requests[-1].tool_results[0]["content"]
    assert nadia.read(lambda tx: tx.documents.profile.timezone) == "America/New_York"


async def test_commands_pause_and_reschedule_with_no_model(stage, anthropic):
    await stage.start()
    nadia = await stage.add()
    assert "Wednesday 4 March" in (await nadia.say("/pause until Wednesday"))[0]
    assert "Mid-session check-in: off" in (await nadia.say("/schedule midsession off"))[0]
    assert "nothing has changed" in (await nadia.say("/schedule session whenever"))[0]
    await stage.until(f"{WEDNESDAY} 06:00")
    assert (nadia.sent(), anthropic.requests, nadia.status.silence_days) == ([], [], 0)
    assert set(nadia.stood_down(TUESDAY).values()) == {"paused"}

    await stage.until(f"{WEDNESDAY} 09:20")
    await nadia.say("/pause")
    assert len(await nadia.say("Can I still talk to you?")) == 1
    await nadia.say("/resume")
    await stage.until(f"{WEDNESDAY} 14:00")
    assert nadia.sent() == ["morning", "debrief"]
    assert nadia.stood_down(WEDNESDAY)["midsession"] == "preference"


async def test_after_an_outage_across_the_morning_nothing_stale_is_sent_and_no_silence_is_counted(stage):
    await stage.start()
    nadia = await stage.add()
    await stage.stop()

    await stage.start(f"{MONDAY} 15:00")
    await stage.until(f"{TUESDAY} 06:00")

    assert nadia.sent(MONDAY) == ["evening"]
    assert nadia.stood_down(MONDAY)["morning"] == "expired"
    assert nadia.status.silence_days == 0


async def test_a_trader_who_blocks_the_bot_costs_nothing_until_they_write(stage, anthropic, telegram):
    await stage.start()
    nadia = await stage.add()
    telegram.block(nadia.chat, announce=False)
    await stage.until("2026-03-11 06:00")

    assert nadia.stood_down(MONDAY)["morning"] == "undelivered"
    assert set(nadia.stood_down(TUESDAY).values()) == {"unreachable"}
    assert (len(anthropic.requests), nadia.status.silence_days) == (1, 0)
    assert [int(sent["chat_id"]) for sent in telegram.called("sendMessage")].count(nadia.chat) == 1
    assert [alert.kind for alert in stage.platform.fleet.open_alerts()] == [AlertKind.UNREACHABLE]

    assert len(await nadia.say("Sorry, wrong button")) == 1
    await stage.until("2026-03-11 09:20")
    assert nadia.sent("2026-03-11") == ["morning"]


async def test_a_morning_whose_send_got_no_answer_is_not_sent_again(stage, telegram):
    await stage.start()
    nadia = await stage.add()
    telegram.fail(faults.accept_then_drop())
    await stage.until(f"{TUESDAY} 06:00")
    assert len(nadia.received) == 2
    assert (nadia.sent(), nadia.stood_down(MONDAY)["morning"]) == (["evening"], "unconfirmed")
    assert nadia.status.silence_days == 0


async def test_the_evening_before_a_news_day_mentions_it_and_no_other_does(stage, anthropic, tmp_path):
    calendar = tmp_path / "news.csv"
    calendar.write_text("date,title\n2026-03-03,Jobs report\n")
    await stage.start(ATLAS_NEWS_CALENDAR=str(calendar))
    await stage.add()
    await stage.until(f"{MONDAY} 23:00")
    assert ["Jobs report" in asked.last_user_text for asked in anthropic.requests] == [False, True]


async def test_what_telegram_refuses_is_not_on_record_as_sent_and_counts_as_no_silence(stage, telegram):
    await stage.start()
    refused, ignoring = await stage.add(), await stage.add(name="Oskar")
    telegram.fail(faults.error(400), chat_id=refused.chat, times=9)
    await stage.until(f"{TUESDAY} 06:00")

    assert (refused.received, refused.sent(), refused.stood_down(MONDAY)["morning"]) == ([], [], "undelivered")
    assert refused.read(lambda tx: tx.conversation.after(0)) == []
    assert (refused.status.silence_days, ignoring.status.silence_days) == (0, 1)


async def test_a_wake_up_that_stands_down_is_counted_with_its_reason_and_not_as_a_turn(stage):
    def counted(name):
        families = (family for family in REGISTRY.collect() if family.name == name)
        samples = (each for family in families for each in family.samples if each.name.endswith("_total"))
        return Counter({tuple(each.labels.values()): each.value for each in samples})

    await stage.start()
    await stage.add()
    await stage.until(f"{MONDAY} 10:30")
    touchpoints, turns = counted("atlas_touchpoints"), counted("atlas_turns")
    await stage.until(f"{MONDAY} 15:00")

    assert counted("atlas_touchpoints") - touchpoints == {
        ("midsession", "stood_down", "morning_unanswered"): 1,
        ("debrief", "stood_down", "morning_unanswered"): 1,
    }
    assert counted("atlas_turns") == turns


@pytest.mark.parametrize(
    ("saturday", "opens_in_london"),
    [(date(2026, 3, 7), ["14:30", "13:30"]), (date(2026, 3, 28), ["13:30", "14:30"])],
    ids=["New York changes", "London changes"],
)
async def test_across_a_change_of_clocks_each_touchpoint_comes_once_at_its_local_time(stage, saturday, opens_in_london):
    await stage.start(local(f"{saturday} 10:00", LONDON))
    every_day = "mon, tue, wed, thu, fri, sat, sun"
    ada = await stage.add(timezone=LONDON, session_timezone=NEW_YORK, trading_days=every_day, wind_down_time="22:30")

    for day, opens in zip((saturday, saturday + timedelta(days=1)), opens_in_london, strict=True):
        bell, bedtime = local(f"{day} {opens}", LONDON), local(f"{day} 22:30", LONDON)
        await stage.until(bell - timedelta(minutes=10))
        await ada.say("Ready")
        await stage.until(local(f"{day} 23:59", LONDON))
        morning, midsession, debrief, last = (row for row in ada.why(str(day)) if row["sent"])
        assert [row["touchpoint"] for row in (morning, midsession, debrief)] == ["morning", "midsession", "debrief"]
        minutes = [(row["at"] - bell) / timedelta(minutes=1) for row in (morning, midsession, debrief)]
        assert (-30 <= minutes[0] <= -15, 80 <= minutes[1] <= 100, 230 <= minutes[2] <= 250) == (True, True, True)
        assert bedtime - timedelta(minutes=15) <= last["at"] <= bedtime
