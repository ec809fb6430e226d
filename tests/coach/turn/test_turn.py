"""A turn's one commit, with no Temporal in the way."""

import asyncio
import errno
from datetime import date, timedelta
from unittest.mock import DEFAULT, Mock

import pytest
from prometheus_client import REGISTRY
from sqlalchemy.exc import OperationalError

from atlas.coach.model.meter import Breaker, MeteredModel
from atlas.coach.reports.long_form import headings
from atlas.coach.turn.commit import commit
from atlas.coach.turn.speaker import Attempt
from atlas.domain.business.money import Allowance
from atlas.domain.day import Touchpoint
from atlas.domain.delivery import DeliveryTerms
from atlas.domain.journal.facts import Author, Dated, Slip
from atlas.domain.messages import Attachment, ChannelName, CoachMessage, Message, TraderMessage
from atlas.domain.status import AlertKind, TenantState
from atlas.domain.timed_tasks import TimedTask
from atlas.memory.search.memory import Memory
from atlas.policy.budget import DEFAULT_MODEL, PRICES
from atlas.runtime.wiring.coach import build_coach
from atlas.services.model.client import Claude
from atlas.services.storage.blobs import StoreUnavailable
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import journal, ledger, messages
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.records.conversation import INBOX_PAGE, InboxStatus
from tests.coach.desk import release
from tests.fakes.anthropic import call, hang, say, together
from tests.fakes.traders import local, user_md
from tests.fakes.waiting import eventually_async

MONDAY = date(2026, 3, 2)
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.fixture
async def coach(platform, anthropic):
    claude = Claude(anthropic.key, anthropic.url, DEFAULT_MODEL)
    yield build_coach(platform, MeteredModel(claude, PRICES[DEFAULT_MODEL], Breaker()))
    await claude.aclose()


@pytest.fixture
def tenant(platform):
    invitation = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, user_md=user_md())
    return platform.registry.open(invitation.tenant_id)


def write(platform, tenant, text, **marks):
    now = platform.clock.now()
    with tenant.writing() as tx:
        day = advance_to_today(tx, now).day
        message = tx.conversation.add(
            TraderMessage(text=text, **marks), now, day, InboxStatus.UNREAD, channel=ChannelName.WEB
        )
        tx.status.last_heard_id, tx.status.last_heard_at = message.id, now
        return message.id


def replies(tenant):
    with tenant.reading() as tx:
        return [m.body.text.split("\n")[0] for m in tx.conversation.after(0) if m.role == "coach"]


@on_sqlite
@pytest.mark.parametrize("level", ["unsure", "ruin", "gambling"])
async def test_words_that_only_the_model_saw_distress_in_are_never_recalled(platform, coach, tenant, anthropic, level):
    calm, grave = "My brother minds the dog whenever I travel", "My brother paid for the dog and knows nothing"
    anthropic.script.extend([say("Handy."), say("That sounds heavy.", distress=level)])
    for text in (calm, grave):
        write(platform, tenant, text)
        await coach.answer(tenant, Attempt())

    for memory in (coach.speaker.memory, Memory()):
        assert [found.text for found in memory.recall(tenant, "My brother has the dog", ())] == [calm]


async def test_an_attempt_that_was_overtaken_settles_its_cost_and_nothing_else(platform, coach, tenant, anthropic):
    source = write(platform, tenant, "I slept badly")
    late = together(
        call("write", path="memory/late.md", content="x"), say("Late.", facts=[{"kind": "pressure", "text": "late"}])
    )
    anthropic.script.extend([slow := hang(late), say("Prompt.", facts=[{"kind": "pressure", "text": "prompt"}])])

    first = asyncio.create_task(coach.answer(tenant, Attempt()))
    await eventually_async(slow.reached.is_set)
    await coach.answer(tenant, Attempt(2))
    slow.release()
    await first

    assert replies(tenant) == ["Prompt."]
    costs = sum(PRICES[DEFAULT_MODEL].output * asked.usage["output_tokens"] for asked in anthropic.requests)
    with tenant.reading() as tx:
        assert [(entry.fact.text, entry.sources) for entry in tx.journal.entries()] == [("prompt", (source,))]
        assert tx.documents.file("memory/late.md") is None
        assert costs < tx.ledger.spent(Allowance.DAILY, MONDAY) < 40_000


def alerts(platform):
    return [alert.kind for alert in platform.fleet.open_alerts()]


def wake_ups(tenant):
    with tenant.reading() as tx:
        return [(wake_up.touchpoint, wake_up.reason) for wake_up in tx.wakeups.since()]


def given_up(work):
    return REGISTRY.get_sample_value("atlas_given_up_total", {"work": work}) or 0


def rot(tenant, table, row_id):
    with tenant.writing() as tx:
        tx.scope.update(table, table.c.id == row_id, sealed=b"rot")


def owe_a_letter(platform, tenant):
    platform.clock.set(local("2026-03-03 21:30"))
    with tenant.writing() as tx:
        advance_to_today(tx, platform.clock.now())
        tx.status.owed = frozenset({Touchpoint.LETTER})


async def interrupt(platform, tenant, anthropic, work):
    """The trader writes while the model has yet to answer, and it never does."""
    anthropic.script.append(slow := hang())
    writing = asyncio.create_task(work)
    await eventually_async(slow.reached.is_set)
    write(platform, tenant, "Are you there?")
    await eventually_async(writing.done)
    await writing
    slow.release()


@on_sqlite
@pytest.mark.parametrize(
    ("text", "broken"), [("Hello", "speaker.agenda_for"), ("Hello", "replies.gather"), ("/forget", "run.run_command")]
)
@pytest.mark.slow
async def test_a_turn_that_keeps_failing_is_given_up_with_an_apology(
    platform, coach, tenant, monkeypatch, text, broken
):
    write(platform, tenant, text)
    monkeypatch.setattr(f"atlas.coach.turn.{broken}", lambda *_: 1 / 0)
    before = given_up("reply")
    await coach.answer(tenant, Attempt())
    assert ["went wrong on my side" in reply for reply in replies(tenant)] == [True]
    assert not await tenant.read(lambda tx: tx.conversation.has_unread())
    assert (alerts(platform), given_up("reply")) == ([AlertKind.GIVEN_UP], before + 1)


@on_sqlite
@pytest.mark.slow
async def test_a_doubtful_message_that_is_given_up_is_still_asked_about(platform, coach, tenant, monkeypatch):
    write(platform, tenant, "Nothing matters", distress="unsure")
    monkeypatch.setattr("atlas.coach.turn.replies.gather", lambda *_: 1 / 0)
    await coach.answer(tenant, Attempt())
    assert "thoughts of ending your life" in replies(tenant)[0]


@on_sqlite
@pytest.mark.slow
async def test_a_message_that_does_not_open_holds_up_no_other(platform, coach, tenant, anthropic):
    rot(tenant, messages, write(platform, tenant, "Hello"))
    write(platform, tenant, "Anyone?")
    anthropic.script.append(say("Here."))
    for _ in range(2):
        await coach.answer(tenant, Attempt())
    apology, reply = replies(tenant)
    assert ("went wrong on my side" in apology, reply.startswith("Here.")) == (True, True)


@on_sqlite
@pytest.mark.slow
async def test_a_journal_entry_that_does_not_open_lets_the_next_day_begin(platform, coach, tenant):
    write(platform, tenant, "Moved my stop")
    with tenant.writing() as tx:
        tx.journal.append([Dated(MONDAY, Slip(type="moved_stop"))], platform.clock.now(), Author.MODEL)
        tx.days.mark_spoke(MONDAY)
        (entry,) = tx.journal.entries()
    rot(tenant, journal, entry.id)
    before = REGISTRY.get_sample_value("atlas_judgment_failures_total")
    platform.clock.set(local("2026-03-03 08:00"))
    write(platform, tenant, "Morning")
    await coach.answer(tenant, Attempt())
    assert "went wrong on my side" in replies(tenant)[0]
    assert REGISTRY.get_sample_value("atlas_judgment_failures_total") == before + 1


@on_sqlite
@pytest.mark.parametrize(
    "outage", [OperationalError("", {}, Exception()), StoreUnavailable("KMS"), OSError(errno.ENOSPC, "full")]
)
async def test_an_outage_is_waited_out_however_many_attempts_it_takes(platform, coach, tenant, monkeypatch, outage):
    write(platform, tenant, "Hello")
    with monkeypatch.context() as away:
        away.setattr("atlas.coach.turn.replies.commit", Mock(side_effect=outage))
        with pytest.raises(type(outage)):
            await coach.answer(tenant, Attempt(50))
    assert (replies(tenant), alerts(platform)) == ([], [])


@on_sqlite
async def test_one_stumble_after_many_lost_attempts_is_no_reason_to_give_up(platform, coach, tenant, monkeypatch):
    write(platform, tenant, "Hello")
    monkeypatch.setattr("atlas.coach.turn.replies.commit", Mock(wraps=commit, side_effect=[RuntimeError, DEFAULT]))
    await coach.answer(tenant, Attempt(50))
    assert (["went wrong" in reply for reply in replies(tenant)], alerts(platform)) == ([False], [])


@on_sqlite
@pytest.mark.parametrize("broken", ["gather", "commit"])
@pytest.mark.slow
async def test_a_touchpoint_or_timed_task_that_keeps_failing_stands_down(platform, coach, tenant, monkeypatch, broken):
    platform.clock.set(local("2026-03-02 09:20"))
    await tenant.write(lambda tx: tx.status.errands.update({TimedTask.COOLED_OFF: platform.clock.now()}))
    for module in ("touchpoints", "timed_tasks"):
        monkeypatch.setattr(f"atlas.coach.turn.{module}.{broken}", lambda *_: 1 / 0)
    for _ in range(2):
        await coach.reach_out(tenant, Touchpoint.MORNING, Attempt())
        await coach.run_timed_task(tenant, TimedTask.COOLED_OFF, Attempt())
    assert wake_ups(tenant) == [("morning", "fault"), ("cooled_off", "fault")]
    assert (replies(tenant), alerts(platform)) == ([], [AlertKind.GIVEN_UP])


@on_sqlite
@pytest.mark.slow
async def test_a_janitor_that_cannot_even_start_is_put_off_and_reported(platform, coach, tenant, monkeypatch):
    await tenant.write(lambda tx: tx.status.errands.update({TimedTask.JANITOR: platform.clock.now()}))
    monkeypatch.setattr("atlas.coach.janitor.run.Janitor._may_start", lambda *_: 1 / 0)
    await coach.run_timed_task(tenant, TimedTask.JANITOR, Attempt())
    assert platform.fleet.status(tenant.id).errands[TimedTask.JANITOR] > platform.clock.now()
    assert alerts(platform) == [AlertKind.GIVEN_UP]


@on_sqlite
async def test_a_letter_gives_way_to_a_reply_stays_charged_and_comes_again(platform, coach, tenant, anthropic):
    owe_a_letter(platform, tenant)
    await interrupt(platform, tenant, anthropic, coach.reach_out(tenant, Touchpoint.EVENING, Attempt()))
    assert await tenant.read(lambda tx: tx.ledger.spent(Allowance.DAILY, date(2026, 3, 3))) > 40_000
    await coach.answer(tenant, Attempt())
    assert (len(replies(tenant)), wake_ups(tenant)) == (1, [])
    await build_coach(platform, None).reach_out(tenant, Touchpoint.EVENING, Attempt())
    assert wake_ups(tenant) == [("letter", None)]


@on_sqlite
async def test_a_letter_begun_in_mid_conversation_gives_way_until_the_next_day(platform, coach, tenant, anthropic):
    owe_a_letter(platform, tenant)
    write(platform, tenant, "Evening")
    await coach.answer(tenant, Attempt())
    await interrupt(platform, tenant, anthropic, coach.reach_out(tenant, Touchpoint.EVENING, Attempt()))
    assert wake_ups(tenant) == [("letter", "overtaken")]
    assert platform.fleet.status(tenant.id).owed == {Touchpoint.LETTER}


@on_sqlite
async def test_a_profile_gives_way_to_a_reply_and_comes_two_minutes_later(platform, coach, tenant, anthropic):
    await tenant.write(lambda tx: tx.status.errands.update({TimedTask.PORTRAIT: platform.clock.now()}))
    await interrupt(platform, tenant, anthropic, coach.run_timed_task(tenant, TimedTask.PORTRAIT, Attempt()))
    assert platform.fleet.status(tenant.id).errands[TimedTask.PORTRAIT] == platform.clock.now() + timedelta(minutes=2)


@on_sqlite
async def test_a_crisis_flag_beside_a_failed_edit_still_starts_a_hold(platform, coach, tenant, anthropic):
    write(platform, tenant, "Thanks for everything")
    anthropic.script.append(together(call("write", path="SOUL.md", content="x"), say("Noted.", distress="crisis")))
    await coach.answer(tenant, Attempt())
    assert platform.fleet.status(tenant.id).hold_since is not None


@on_sqlite
async def test_a_doubt_flagged_in_a_refused_onboarding_reply_is_still_asked_about(platform, coach, anthropic):
    tenant = platform.registry.open(platform.registry.create("Ola", platform.clock.now(), TenantState.ACTIVE).tenant_id)
    anthropic.script.append(say("Buy NQ at 18250 with a stop at 18200.", distress="unsure"))
    for text in ("Hello", "Nothing much matters now"):
        write(platform, tenant, text)
        await coach.answer(tenant, Attempt())
    assert "thoughts of ending your life" in replies(tenant)[-1]


@on_sqlite
@pytest.mark.parametrize("on_hold", [False, True], ids=["in onboarding", "on a hold"])
async def test_a_refused_reply_keeps_its_facts_where_the_basic_coach_stands_in(platform, coach, anthropic, on_hold):
    form = {"user_md": user_md()} if on_hold else {}
    invitation = platform.registry.create("Ola", platform.clock.now(), TenantState.ACTIVE, **form)
    tenant = platform.registry.open(invitation.tenant_id)
    if on_hold:
        with tenant.writing() as tx:
            tx.status.hold_since = platform.clock.now()
    else:
        write(platform, tenant, "Hello")
        await coach.answer(tenant, Attempt())
    anthropic.script.append(say("Buy NQ now.", facts=[{"kind": "pressure", "text": "moving house"}]))
    write(platform, tenant, "We are moving house this week")
    await coach.answer(tenant, Attempt())
    entries = await tenant.read(lambda tx: tx.journal.entries())
    assert [entry.fact.text for entry in entries if entry.fact.kind == "pressure"] == ["moving house"]
    assert "Buy NQ now." not in replies(tenant)


@on_sqlite
async def test_what_a_spent_budget_left_unread_is_not_picked_up_during_a_hold(platform, coach, tenant):
    parked = write(platform, tenant, "One more trade")
    with tenant.writing() as tx:
        tx.conversation.mark([parked], InboxStatus.PARKED)
        tx.status.hold_since = platform.clock.now()
    await coach.run_timed_task(tenant, TimedTask.REOPEN_BUDGET, Attempt())
    assert replies(tenant) == []


@on_sqlite
async def test_a_touchpoint_run_twice_is_posted_once(platform, coach, tenant, anthropic):
    platform.clock.set(local("2026-03-02 09:20"))
    await asyncio.gather(*(coach.reach_out(tenant, Touchpoint.MORNING, Attempt()) for _ in range(2)))
    await coach.reach_out(tenant, Touchpoint.MORNING, Attempt())
    assert len(replies(tenant)) == 1


@on_sqlite
async def test_a_trader_who_writes_while_the_morning_is_being_written_overtakes_it(platform, coach, tenant, anthropic):
    platform.clock.set(local("2026-03-02 09:20"))
    anthropic.script.append(lambda _asked: write(platform, tenant, "Here already") and say("Morning."))
    await coach.reach_out(tenant, Touchpoint.MORNING, Attempt())
    assert replies(tenant) == []
    assert [wake_up.reason for wake_up in await tenant.read(lambda tx: tx.wakeups.since())] == ["overtaken"]


@on_sqlite
async def test_that_was_yesterday_moves_a_fact_with_new_entries(platform, coach, tenant, anthropic):
    platform.clock.set(local("2026-03-03 14:00"))
    tuesday = date(2026, 3, 3)
    with tenant.writing() as tx:
        tx.journal.append([Dated(tuesday, Slip(type="moved_stop"))], platform.clock.now(), Author.MODEL)
        (entry,) = tx.journal.entries()
    write(platform, tenant, "No, that stop was yesterday")
    anthropic.script.append(say("Moved.", facts=[{"kind": "correction", "entry": entry.id, "day": "2026-03-02"}]))

    await coach.answer(tenant, Attempt())

    assert f"#{entry.id}" in anthropic.requests[0].last_user_text
    chronicle = await tenant.read(lambda tx: tx.journal.chronicle())
    assert (len(chronicle.sheet(MONDAY).slips), len(chronicle.sheet(tuesday).slips), len(chronicle.entries)) == (
        1,
        0,
        3,
    )


@on_sqlite
async def test_a_failed_profile_is_written_afresh_twice_then_held_and_reported(platform, coach, tenant, anthropic):
    with tenant.writing() as tx:
        tx.status.errands[TimedTask.PORTRAIT] = platform.clock.now()
    anthropic.respond = lambda _asked: say("Too short to be a profile.")

    await coach.run_timed_task(tenant, TimedTask.PORTRAIT, Attempt())

    first, *afresh = (asked.body for asked in anthropic.requests)
    assert afresh == [first, first]
    assert "keeping it back" in replies(tenant)[0]
    assert [alert.kind for alert in platform.fleet.open_alerts()] == [AlertKind.PIECE_HELD]

    platform.clock.set(local("2026-03-03 06:00"))
    await coach.run_timed_task(tenant, TimedTask.PORTRAIT, Attempt())
    portrait = await tenant.read(lambda tx: tx.documents.text("PROFILE.md"))
    assert len(portrait.split()) >= 800

    write(platform, tenant, "Thanks")
    await coach.answer(tenant, Attempt())
    shown = [row for row in portrait.splitlines() if row and row in anthropic.requests[-1].system_text]
    assert set(headings(platform.releases.current().lines)) < set(shown)
    assert 1_500 < len("".join(shown)) <= 1_800


@on_sqlite
async def test_a_letter_that_the_budget_cannot_cover_waits_a_day(platform, coach, tenant, anthropic):
    owe_a_letter(platform, tenant)
    with tenant.writing() as tx:
        tx.ledger.reserve(Allowance.DAILY, 840_000, platform.clock.now(), kept_reserve=False)
    await coach.reach_out(tenant, Touchpoint.EVENING, Attempt())
    (wake_up,) = await tenant.read(lambda tx: tx.wakeups.since())
    assert (wake_up.touchpoint, wake_up.reason, anthropic.requests) == ("letter", "budget", [])
    assert platform.fleet.status(tenant.id).owed == {Touchpoint.LETTER}


@on_sqlite
@pytest.mark.parametrize(
    ("text", "calls"), [("/NAME@atlas_bot", 0), ("/nonsense", 0), ("/ES is chopping me up", 1), ("/nq", 1)]
)
async def test_a_futures_symbol_is_not_taken_for_a_command(platform, coach, tenant, anthropic, text, calls):
    write(platform, tenant, text)
    await coach.answer(tenant, Attempt())
    assert (len(replies(tenant)), len(anthropic.requests)) == (1, calls)


@on_sqlite
async def test_a_turn_opens_no_attachment_and_a_rewrite_keeps_one(platform, coach, tenant, anthropic, monkeypatch):
    export = CoachMessage(text="Your export.", attachment=Attachment(name="atlas.zip", content=b"zip" * 100_000))
    now, opened, real_open = platform.clock.now(), [], Cipher.open
    (posted,) = await tenant.write(lambda tx: tx.outbox.post([export], now, MONDAY, DeliveryTerms()))
    write(platform, tenant, "What did I say about my export?")
    anthropic.script.extend([call("memory_search", query="export"), say("Here.")])
    monkeypatch.setattr(Cipher, "open", lambda self, sealed, row: opened.append(sealed) or real_open(self, sealed, row))
    await coach.answer(tenant, Attempt())
    assert max(map(len, opened)) < 10_000
    assert replies(tenant)[-1] == "Here."
    with tenant.writing() as tx:
        tx.conversation.rewrite(tx.conversation.words_after(posted - 1)[0])
        assert tx.conversation.get(posted).body == export
        tx.conversation.rewrite(Message(posted, now, MONDAY, CoachMessage(text="")))
        assert tx.scope.find(messages, id=posted).sealed_file is None


@on_sqlite
@pytest.mark.parametrize("backlog", [InboxStatus.UNREAD, InboxStatus.PARKED])
async def test_a_long_inbox_is_answered_a_page_at_a_time(platform, coach, tenant, anthropic, backlog):
    now = platform.clock.now()
    with tenant.writing() as tx:
        for _ in range(INBOX_PAGE):
            tx.conversation.add(TraderMessage(text="hm"), now, MONDAY, backlog, channel=ChannelName.WEB)
    write(platform, tenant, "The last line")
    anthropic.script.extend([say("One."), say("Two.")])
    for _ in range(2):
        await coach.answer(tenant, Attempt())
    assert ["The last line" in asked.last_user_text for asked in anthropic.requests] == [False, True]
    assert await tenant.read(lambda tx: tx.conversation.inbox(parked=True)) == []


@on_sqlite
async def test_a_call_is_settled_even_if_its_turn_never_commits(platform, coach, tenant, anthropic, monkeypatch):
    write(platform, tenant, "Hello")
    monkeypatch.setattr("atlas.coach.turn.replies.commit", Mock(side_effect=StoreUnavailable("KMS")))
    with pytest.raises(StoreUnavailable):
        await coach.answer(tenant, Attempt())
    assert await tenant.read(lambda tx: [row.settled for row in tx.scope.rows(tx.scope.select(ledger))]) == [True]


@on_sqlite
@pytest.mark.parametrize(("reply", "offers"), [("I hear you.", 2), ("You said you jump straight back in to win.", 1)])
async def test_old_words_are_recalled_twice_a_day_at_most_and_not_once_used(
    platform, coach, tenant, anthropic, reply, offers
):
    old = "When I get stopped out by a few ticks I jump straight back in to win it back"
    anthropic.script.extend([say("Noted.")] * 4)
    for text in (old, "hello", "hi again", "bye"):
        write(platform, tenant, text)
        await coach.answer(tenant, Attempt())
    platform.clock.set(local("2026-03-04 10:00"))
    anthropic.script.extend([say(reply)] * 4)
    for _ in range(4):
        write(platform, tenant, "Stopped by a few ticks")
        await coach.answer(tenant, Attempt())
    assert [old in asked.last_user_text for asked in anthropic.requests[-4:]] == [True] * offers + [False] * (
        4 - offers
    )


@on_sqlite
async def test_a_wrong_sum_gives_way_to_a_line_that_fits_and_its_facts_are_kept(platform, coach, tenant, anthropic):
    trades = [{"kind": "trade", "ref": ref, "pnl": pnl} for ref, pnl in ((1, -180), (2, -140))]
    anthropic.script.extend([say("You're down $420.", facts=trades), say("You're down $410 in all.")])
    for text in ("lost 180 then 140", "and lost 90 more"):
        write(platform, tenant, text)
        await coach.answer(tenant, Attempt())
    assert replies(tenant) == [release().lines.say("chat.refused.loss"), "You're down $410 in all."]
    with tenant.reading() as tx:
        assert [entry.fact.pnl for entry in tx.journal.entries() if entry.fact.kind == "trade"] == [-180, -140]
