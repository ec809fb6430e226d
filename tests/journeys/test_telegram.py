"""The way in and the way out on Telegram."""

import time
from datetime import timedelta

import httpx
import pytest
from sqlalchemy.exc import OperationalError

from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.messages import CoachMessage
from atlas.domain.status import TenantState
from atlas.tenants.fleet import audit_log
from atlas.tenants.fleet.handle import Fleet
from tests.fakes import telegram as faults
from tests.fakes.anthropic import hang, say
from tests.fakes.traders import user_md
from tests.fakes.waiting import eventually_async
from tests.journeys.stage import WEBHOOK_SECRET, Trader

SATURDAY = "2026-03-07 10:00"


async def test_lines_typed_in_a_burst_get_one_reply_that_has_read_them_all(stage, anthropic, telegram):
    await stage.start(SATURDAY, ATLAS_BURST_SECONDS="2")
    nadia = await stage.add()
    lines = ["ok so", "about friday", "I froze"]
    assert len(await nadia.does(lambda _: [telegram.write(nadia.chat, line) for line in lines])) == 1
    (asked,) = anthropic.requests
    assert all(line in asked.last_user_text for line in lines)


async def test_a_message_during_a_turn_is_answered_next_while_typing_shows(stage, anthropic, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    anthropic.script.extend([slow := hang(say("First.")), say("Second.")])
    telegram.write(nadia.chat, "one")
    await eventually_async(lambda: slow.reached.is_set() and telegram.called("sendChatAction"))
    telegram.write(nadia.chat, "two")
    await stage.taken_in()
    assert len(anthropic.requests) == 1
    slow.release()
    await stage.settle()
    assert [text.split("\n")[0] for text in nadia.received] == ["First.", "Second."]


async def test_a_message_as_the_day_ends_is_answered(stage, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    for count in (1, 2):
        ends_at = nadia.read(lambda tx: tx.days.get(tx.status.day).plan.ends_at)
        await stage.until(ends_at - timedelta(seconds=1))
        received = len(nadia.received)
        telegram.write(nadia.chat, f"Can't sleep, night {count}")
        await stage.until(ends_at)
        await stage.settle()
        assert len(nadia.received) == received + 1


async def test_a_repeated_update_gets_one_reply_and_one_charge_also_across_a_restart(stage, anthropic, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    update = telegram.write(nadia.chat, "Hello")
    telegram.deliver(update)
    await stage.settle()
    charged = nadia.spent_today()
    await stage.stop()
    await stage.start(SATURDAY)
    telegram.deliver(update)
    await stage.settle()
    assert (len(nadia.received), len(anthropic.requests)) == (1, 1)
    assert nadia.spent_today() == charged > 0

    # Ids can jump backwards after a quiet week.
    older = {"update_id": 7, "message": {**update["message"], "message_id": 900, "text": "Again"}}
    assert len(await nadia.does(lambda _: telegram.deliver(older))) == 1


async def test_a_long_reply_with_stray_markup_arrives_whole(stage, anthropic):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    await nadia.say("Hello")
    paragraphs = [f"Part {letter}: a_b * c < d 🙂 " + "steady on " * 150 + "now." for letter in "ABC"]
    anthropic.script.append(say("\n\n".join(paragraphs)))
    parts = await nadia.say("Tell me everything")
    assert len(parts) == 2
    assert "\n\n".join(parts) == "\n\n".join(paragraphs)


async def test_a_reply_whose_send_got_no_answer_is_sent_again_until_it_is_confirmed(stage, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    telegram.fail(faults.accept_then_drop())
    first, again = await nadia.say("Hello")
    assert first == again


@pytest.mark.parametrize(("urgency", "copies"), [(Urgency.REPLY, 1), (Urgency.UNPROMPTED, 0)])
async def test_a_crash_in_mid_send_repeats_a_reply_and_nothing_unprompted(stage, telegram, urgency, copies):
    await stage.start(SATURDAY)
    nadia, now = await stage.add(), stage.clock.now()
    telegram.fail(faults.drop())
    with nadia.tenant.writing() as tx:
        [message_id] = tx.outbox.post([CoachMessage(text="Go on.")], now, now.date(), DeliveryTerms(urgency))
        tx.outbox.begin(tx.outbox.get(message_id))
    await stage.settle()
    assert nadia.received == ["Go on."] * copies


async def test_an_outage_at_telegrams_gateway_uses_up_no_reply_and_no_morning(stage, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    for method in ("sendMessage", "getMe"):
        telegram.fail(faults.error(502), method=method, times=100)
    knocks = len(telegram.called("getMe"))
    telegram.write(nadia.chat, "Hello")
    await eventually_async(lambda: len(telegram.called("getMe")) > knocks, 120)
    oskar = stage.platform.registry.create(
        "Oskar", stage.clock.now(), TenantState.ACTIVE, user_md=user_md(), telegram_chat=7
    )
    with stage.platform.registry.open(oskar.tenant_id).writing() as tx:
        now = stage.clock.now()
        [morning] = tx.outbox.post(
            [CoachMessage(text="Good morning.")], now, now.date(), DeliveryTerms(Urgency.UNPROMPTED)
        )

    def was_tried(tx):
        outgoing = tx.outbox.get(morning)
        return outgoing.failures or outgoing.delivery is Delivery.UNCONFIRMED

    await eventually_async(lambda: stage.platform.registry.open(oskar.tenant_id).read(was_tried), 120)
    telegram.recover()
    await stage.settle()
    assert (len(nadia.received), telegram.texts(7)) == (1, ["Good morning."])


async def test_atlas_stops_cleanly_when_the_dispatchers_lease_cannot_be_given_back(stage, monkeypatch, capsys):
    def disk_full(*_):
        raise OperationalError("UPDATE leases", None, OSError("database or disk is full"))

    await stage.start(SATURDAY)
    monkeypatch.setattr(Fleet, "hold_lease", disk_full)
    await stage.stop()
    assert "lease_not_released" in capsys.readouterr().err


async def test_a_throttled_chat_waits_as_told_while_the_others_go_on(stage, telegram):
    await stage.start(SATURDAY)
    nadia, oskar = await stage.add(), await stage.add(name="Oskar")
    telegram.fail(faults.throttle(600), chat_id=nadia.chat)
    telegram.fail(faults.error(500), chat_id=oskar.chat)
    telegram.write(nadia.chat, "Hello")
    await eventually_async(lambda: telegram.called("sendMessage"))
    telegram.write(oskar.chat, "Hello")
    await eventually_async(lambda: oskar.received)
    assert nadia.received == []
    assert len(telegram.called("sendMessage")) == 3


async def test_a_morning_that_the_trader_overtakes_in_the_outbox_is_dropped(stage, anthropic, telegram):
    await stage.start("2026-03-02 09:20")
    telegram.go_down()
    anthropic.script.extend([say("Good morning."), say("An answer.")])
    invitation = stage.platform.registry.create(
        "Nadia", stage.clock.now(), TenantState.ACTIVE, user_md=user_md(), telegram_chat=7
    )
    await eventually_async(lambda: stage.platform.fleet.outgoing(1))
    telegram.write(7, "Already here")
    await stage.taken_in()
    telegram.come_back()
    await stage.settle()
    assert [text.split("\n")[0] for text in telegram.texts(7)] == ["An answer."]
    assert Trader(stage, invitation.tenant_id, 7, "").stood_down("2026-03-02") == {"morning": "overtaken"}


async def test_photos_stickers_edits_and_forwards_are_all_answered(stage, anthropic, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    update = telegram.write(nadia.chat, "I took one trade")
    await stage.settle()
    for action, marked in [
        (lambda _: telegram.photo(nadia.chat, caption="look at this wick"), "cannot see"),
        (lambda _: telegram.sticker(nadia.chat), "sticker"),
        (lambda _: telegram.edit(update, "I took two trades"), "edited"),
        (lambda _: telegram.forward(nadia.chat, "/pause"), "forwarded"),
    ]:
        assert len(await nadia.does(action)) == 1
        assert marked in anthropic.requests[-1].last_user_text


async def test_a_code_ties_one_chat_to_one_trader_and_strangers_never_reach_the_model(stage, anthropic, telegram):
    await stage.start(SATURDAY)
    invitation = stage.platform.registry.create("Nadia", stage.clock.now(), TenantState.INVITED)
    telegram.write_in_group(f"/start {invitation.code}")
    for _ in range(3):
        telegram.write(2, "Give me signals")
    telegram.write(1, f"/start {invitation.code}")
    telegram.write(3, f"/start {invitation.code}")
    telegram.write(4711, "/id")
    await stage.settle()

    assert stage.platform.fleet.status(invitation.tenant_id).state is TenantState.ACTIVE
    _, opened = (entry.deed for entry in audit_log.latest(stage.platform.fleet, 9, invitation.tenant_id))
    assert (opened.actor, opened.action, opened.detail) == ("trader", "state_changed", "invited to active: opened")
    assert "AI" in telegram.texts(1)[0]
    assert ["only work with members" in text for text in telegram.texts(2)] == [True]
    assert ["used already" in text for text in telegram.texts(3)] == [True]
    assert telegram.texts(4711) == ["This chat's id is 4711."]
    assert {int(sent["chat_id"]) for sent in telegram.called("sendMessage")} == {1, 2, 3, 4711}
    assert anthropic.requests == []


async def test_buttons_are_tapped_by_their_place_and_made_up_data_does_nothing(stage, telegram):
    await stage.start(SATURDAY, model=False)
    nadia = await stage.add()
    await nadia.say("/debrief")
    while not (rows := telegram.sent(nadia.chat)[-1].buttons):
        await nadia.say("It went fine")
    assert await nadia.does(lambda _: telegram.tap_data(nadia.chat, "/pause")) == []
    assert await nadia.does(lambda _: telegram.tap_data(nadia.chat, "1:99")) == []
    assert len(await nadia.tap(rows[0][0][0])) == 1
    await eventually_async(lambda: not telegram.open_taps)


async def test_the_webhook_refuses_a_wrong_secret_a_malformed_body_and_a_huge_one(stage):
    await stage.start(SATURDAY)
    right = {"X-Telegram-Bot-Api-Secret-Token": WEBHOOK_SECRET}

    async def endless():
        for _ in range(20):
            yield b" " * 100_000

    async with httpx.AsyncClient(base_url=stage.url, timeout=30) as http:
        for headers, content, status in [
            ({}, b'{"update_id": 1}', 403),
            ({"X-Telegram-Bot-Api-Secret-Token": "é".encode()}, b'{"update_id": 1}', 403),
            (right, b"{not json", 400),
            (right, b"\xff\xfe", 400),
            (right, b"[" * 100_000, 400),
            (right, b'{"update_id": "x"}', 400),
            (right, b" " * 1_100_000, 413),
            (right, endless(), 413),
            (right, b'{"update_id": 1, "poll": {}}', 200),
        ]:
            assert (await http.post("/webhooks/telegram", headers=headers, content=content)).status_code == status


async def test_a_throttled_reply_arrives_once_when_the_wait_is_over(stage, telegram):
    await stage.start(SATURDAY)
    nadia = await stage.add()
    telegram.fail(faults.throttle(2))
    written_at = time.monotonic()
    assert len(await nadia.say("Hello")) == 1
    assert telegram.sent(nadia.chat)[0].at - written_at >= 2
    assert len(telegram.called("sendMessage")) == 2
