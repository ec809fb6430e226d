"""Alfred's checks on storage alone. Time is moved with the activities' own code, and Temporal is left out."""

import asyncio
import shutil
import time
from datetime import timedelta

import pytest
import sqlalchemy as sa

from atlas import metrics
from atlas.activities.schedule import read_schedule
from atlas.domain.day import Touchpoint
from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.errors import AtlasError
from atlas.domain.messages import ChannelName, CoachMessage, Medium, TraderMessage
from atlas.domain.operating.roles import ProcessRole
from atlas.domain.status import AlertKind, TenantState
from atlas.memory.erasure.choice import WholeDay
from atlas.memory.erasure.eraser import erase
from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.ops.alfred import records
from atlas.ops.alfred.chat_report import untold
from atlas.ops.alfred.findings import AlfredRepair, HealthCheck
from atlas.ops.alfred.gauges import take_census
from atlas.ops.alfred.last_report import latest_report
from atlas.ops.pager import Pager
from atlas.policy.day.touchpoints import decide
from atlas.policy.decisions import StandDown
from atlas.runtime.wiring.alfred import build_alfred
from atlas.services.telegram.client import Telegram
from atlas.tenants.day.calendar import stand_down
from atlas.tenants.db.tables.attachments import attachments
from atlas.tenants.db.tables.core import documents, journal, leases, releases, turns
from atlas.tenants.fleet.presence import end_presence, renew_presence
from atlas.tenants.records.attachments import Attachments, Awaits, Details
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.subscriptions import changing
from tests.fakes.traders import local, user_md

ON_SQLITE = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
HELLO = [CoachMessage(text="Hello.")]


class Floor:
    """A fleet whose traders go by name."""

    def __init__(self, platform):
        self.platform, self.ids = platform, {}
        self.restart()

    def restart(self):
        async def no_temporal():
            raise AtlasError("There is no Temporal in this test.")

        self.alfred = build_alfred(self.platform, no_temporal)

    @property
    def now(self):
        return self.platform.clock.now()

    def at(self, moment):
        self.platform.clock.set(local(moment) if isinstance(moment, str) else self.now + moment)

    def add(self, *names, state=TenantState.ACTIVE, **fields):
        for name in names:
            self.ids[name] = self.platform.registry.create(name, self.now, state, user_md=user_md(**fields)).tenant_id
            with self.tx(name) as tx:
                read_schedule(tx, self.now)

    def tx(self, name):
        return self.platform.registry.open(self.ids[name]).writing()

    def set(self, name, **values):
        with self.tx(name) as tx:
            for field, value in values.items():
                setattr(tx.status, field, value)

    def catch_up(self, *names):
        """Does whatever is due now, as a workflow would on its return from an outage."""
        for name in names:
            with self.tx(name) as tx:
                plan = read_schedule(tx, self.now).plan
                for slot in (slot for slot in plan.slots if slot.due <= self.now):
                    situation = tx.days.situation(plan)
                    decision = decide(slot, plan, tx.documents.profile, situation, self.now)
                    if isinstance(decision, StandDown):
                        stand_down(tx, plan, slot, decision, situation, self.now)
                    else:
                        [posted] = tx.outbox.post(
                            HELLO, self.now, plan.day, DeliveryTerms(Urgency.UNPROMPTED, slot.due)
                        )
                        tx.wakeups.record(self.now, plan.day, slot.touchpoint, decision.touchpoint, posted)
                read_schedule(tx, self.now)

    def turn(self, name, voice, events=""):
        self.at(timedelta(seconds=1))
        with self.tx(name) as tx:
            row = {"release": "r", "flow": "free", "voice": voice, "events": events}
            tx.scope.insert(turns, id=tx.scope.next_id(), at=self.now, **row)

    async def found(self, roles=tuple(ProcessRole)):
        if roles:
            renew_presence(self.platform.fleet, "floor", roles)
        self.report = await self.alfred.make_round()
        names = {tenant_id: name for name, tenant_id in self.ids.items()}
        findings = (finding for finding in self.report.findings if finding.check is not HealthCheck.TEMPORAL)
        return {finding.check: {names[trader] for trader in finding.traders} for finding in findings}


@pytest.fixture
def floor(platform):
    return Floor(platform)


def counted(objective, outcome):
    return metrics.OBJECTIVES.labels(objective, outcome)._value.get()


async def test_an_outage_is_found_for_those_who_lost_a_message_and_for_nobody_that_a_rule_explains(floor):
    floor.add("lost", "silent", "held", "blocked", "minor")
    floor.add("paused", paused_until="further notice")
    floor.add("away", days_off="2026-03-02 to 2026-03-06")
    floor.add("invited", state=TenantState.INVITED)
    floor.add("archived", state=TenantState.ARCHIVED)
    floor.set("silent", silence_days=6)
    floor.set("held", hold_since=floor.now)
    floor.set("blocked", unreachable_since=floor.now)
    floor.set("minor", minor=True)
    coached = ["lost", "silent", "held", "blocked", "paused", "away"]
    missed = counted("touchpoint_on_time", "missed")
    assert await floor.found() == {}

    floor.at("2026-03-02 15:00")
    floor.add("new")
    assert await floor.found() == {HealthCheck.WORKFLOW_OVERDUE: set(coached) - {"away"}}

    floor.catch_up(*coached, "new")
    floor.at("2026-03-02 16:00")
    assert await floor.found() == {HealthCheck.NOTHING_SENT_TODAY: {"lost"}}
    assert counted("touchpoint_on_time", "missed") == missed + 1

    floor.at("2026-03-04 14:00")
    floor.catch_up(*coached, "new")
    assert await floor.found() == {
        HealthCheck.NOTHING_SENT_TODAY: {"lost", "new"},
        HealthCheck.QUIET_FOR_48_HOURS: {"lost"},
    }

    floor.at("2026-03-04 21:30")
    floor.catch_up(*coached, "new")
    assert await floor.found() == {}


@ON_SQLITE
async def test_moving_the_session_into_the_past_misses_nothing(floor):
    floor.at("2026-03-02 08:00")
    floor.add("mover", session_start="15:00", session_end="17:00")
    missed = counted("touchpoint_on_time", "missed")
    floor.at("2026-03-02 13:00")
    with floor.tx("mover") as tx:
        tx.documents.write("USER.md", user_md())
        read_schedule(tx, floor.now)
    assert await floor.found() == {}

    floor.catch_up("mover")
    floor.at("2026-03-02 13:15")
    assert await floor.found() == {}
    assert counted("touchpoint_on_time", "missed") == missed


async def test_a_role_is_absent_once_its_last_process_has_stopped_or_lapsed_and_its_effects_are_not_told(floor):
    fleet, others = floor.platform.fleet, set(ProcessRole) - {ProcessRole.WEB, ProcessRole.AGENT}
    floor.add("waiting")
    for process in ("old", "new"):
        renew_presence(fleet, process, [ProcessRole.WEB])
    renew_presence(fleet, "killed", [ProcessRole.AGENT])
    end_presence(fleet, "old", [ProcessRole.WEB])
    assert await floor.found(others) == {}

    end_presence(fleet, "new", [ProcessRole.WEB])
    with fleet.writing() as connection:
        connection.execute(leases.update().values(until=time.time() - 1))
    floor.set("waiting", waiting_since=time.time() - 700)
    for _ in range(2):
        assert await floor.found(others) == {HealthCheck.ROLE_ABSENT: set(), HealthCheck.INBOX_UNANSWERED: {"waiting"}}
    assert floor.report.finding(HealthCheck.ROLE_ABSENT).detail == "Not running: web, agent."
    assert [each.check for each in untold(floor.report)] == [HealthCheck.TEMPORAL, HealthCheck.ROLE_ABSENT]


async def test_each_kind_of_stuck_work_is_found_and_its_harmless_neighbour_is_not(floor):
    names = (
        "waiting just_wrote parked unsent crisis voice asked unswept swept_late unwiped renewing half_wiped unbilled"
    )
    floor.add(*names.split(), "frozen")
    hour_ago, day, long_ago = floor.now - timedelta(hours=1), floor.now.date(), time.time() - 700
    floor.set("waiting", waiting_since=long_ago)
    floor.set("just_wrote", waiting_since=time.time() - 20)
    with floor.tx("parked") as tx:
        tx.conversation.add(
            TraderMessage(text="Still there?"), hour_ago, day, InboxStatus.PARKED, channel=ChannelName.WEB
        )
        tx.status.budget_spent = True
    for name, urgency, at in (
        ("unsent", Urgency.REPLY, hour_ago),
        ("crisis", Urgency.CRISIS, floor.now - timedelta(minutes=2)),
    ):
        with floor.tx(name) as tx:
            tx.outbox.post(HELLO, at, day, DeliveryTerms(urgency), ChannelName.TELEGRAM)
    for name, awaits in (("voice", Awaits.SPEECH_MODEL), ("asked", Awaits.ZONE)):
        with floor.tx(name) as tx:
            Attachments(tx.scope).add(1, Medium.VOICE, ChannelName.WEB, Details(), b"")
            tx.scope.update(attachments, awaits=awaits, received_at=long_ago)
    floor.set("unswept", janitor_waiting_since=floor.now - timedelta(hours=25))
    floor.set("swept_late", janitor_waiting_since=floor.now - timedelta(hours=25), janitor_ran_at=hour_ago)
    for name, renewing_until in (("unwiped", None), ("renewing", floor.now + timedelta(hours=3))):
        with floor.tx(name) as tx, changing(tx) as subscription:
            tx.status.state = TenantState.ARCHIVED
            subscription.since, subscription.renewing_until = floor.now - timedelta(days=31), renewing_until
    floor.platform.wiper.wipe(floor.ids["half_wiped"], floor.now - timedelta(hours=2), "operator")
    with floor.tx("unbilled") as tx, changing(tx) as subscription:
        subscription.retries = 12
    with floor.tx("renewing") as tx, changing(tx) as subscription:
        subscription.next_review_at, subscription.review_due = floor.now - timedelta(minutes=11), None
    with floor.tx("crisis") as tx:
        tx.alerts.raise_(AlertKind.CRISIS, hour_ago)

    assert await floor.found() == {
        HealthCheck.CRISIS_REPLY_STUCK: {"crisis"},
        HealthCheck.OPERATOR_NOT_TOLD: {"crisis"},
        HealthCheck.INBOX_UNANSWERED: {"waiting"},
        HealthCheck.ATTACHMENT_STUCK: {"voice"},
        HealthCheck.OUTBOX_STUCK: {"unsent"},
        HealthCheck.JANITOR_LATE: {"unswept"},
        HealthCheck.BILLING_STUCK: {"unbilled"},
        HealthCheck.WIPE_OVERDUE: {"unwiped", "half_wiped"},
    }
    assert floor.report.repairs == {AlfredRepair.WORKFLOW_FLAGGED: 1}
    assert floor.platform.billing_queues.of(floor.ids["renewing"]).subscription.review_due == 0
    assert latest_report(floor.platform.fleet) == floor.report
    census = {
        (sample.name, *sample.labels.values()): sample.value
        for family in take_census(floor.platform.fleet, floor.now)
        for sample in family.samples
    }
    assert [census["atlas_tenants", state] for state in ("active", "archived", "wiped", "grace")] == [11, 2, 1, 0]
    assert census["atlas_open_alerts", "crisis"] == census["atlas_tenants_by_condition", "budget_spent"] == 1
    assert census["atlas_outbox_messages",] == 2

    floor.set("frozen", next_wake_at=floor.now + timedelta(days=30))
    floor.at("2026-03-03 08:00")
    assert (await floor.found())[HealthCheck.RECORD_STALE] == {"frozen"}


async def test_a_damaged_snapshot_is_rebuilt_and_other_damage_is_reported_until_it_is_gone(floor, monkeypatch):
    names = ["sound", "snapshot", "journal", "logless", "forgetful", "keyless"]
    floor.add(*names, paused_until="further notice")
    floor.at("2026-03-03 07:00")
    floor.catch_up(*names)
    with floor.tx("snapshot") as tx:
        assert tx.scope.update(documents, documents.c.kind == "snapshot", sealed=b"torn")
    with floor.tx("journal") as tx:
        assert tx.scope.update(journal, sealed=b"torn")
    with floor.tx("logless") as tx:
        assert tx.scope.delete(journal)
    erase(floor.platform.tenant(floor.ids["forgetful"]), WholeDay(local("2026-03-02 12:00").date()), floor.now)
    floor.platform.keyring.destroy(floor.ids["keyless"])

    monkeypatch.setattr(records, "SAMPLE", 2)
    rebuilt = 0
    for _ in range(3):
        floor.restart()
        found = await floor.found()
        rebuilt += floor.report.repairs.get(AlfredRepair.SNAPSHOT_REBUILT, 0)
    assert rebuilt == 1
    assert found == {
        HealthCheck.KEY_MISSING: {"keyless"},
        HealthCheck.RECORD_DAMAGED: {"journal"},
        HealthCheck.DAILY_LOG_MISSING: {"logless"},
    }

    floor.platform.wiper.wipe(floor.ids["keyless"], floor.now, "operator")
    assert HealthCheck.KEY_MISSING not in await floor.found()


@ON_SQLITE
@pytest.mark.parametrize("lost", ["master.key", "keys", "key-mirror"])
async def test_keys_that_vanish_under_a_running_process_are_one_finding(floor, lost):
    floor.add("one", "two")
    shutil.move(floor.platform.home.path / lost, floor.platform.home.path / "elsewhere")
    assert await floor.found() == {HealthCheck.KEY_STORE: set()}


@ON_SQLITE
async def test_a_release_that_no_longer_loads_is_found(floor):
    with floor.platform.fleet.writing() as connection:
        connection.execute(
            releases.insert(), {"published_at": floor.now, "rolled_back": False, "overlay": '{"SOUL.md": ""}'}
        )
    assert await floor.found() == {HealthCheck.RELEASE_BROKEN: set()}
    assert "SOUL.md" in floor.report.finding(HealthCheck.RELEASE_BROKEN).detail


async def test_the_model_is_judged_by_the_turns_and_its_alert_clears_once_calls_succeed(floor):
    floor.add("one")
    for events in [
        "fallback:no_key",
        "fallback:budget",
        "fallback:unusable",
        "fallback:no_answer",
        "fallback:model_busy",
    ]:
        floor.turn("one", "basic", events)
    assert await floor.found() == {}
    floor.turn("one", "basic", "unusable:empty fallback:breaker_open")
    assert await floor.found() == {HealthCheck.MODEL_FAILING: set()}
    floor.turn("one", "model")
    assert await floor.found() == {}

    floor.platform.fleet.raise_alert(AlertKind.MODEL_REJECTED, floor.now)
    floor.turn("one", "model")
    floor.turn("one", "basic", "fallback:rejected_key")
    floor.at(timedelta(minutes=30))
    assert await floor.found() == {HealthCheck.MODEL_REJECTED: set()}
    floor.turn("one", "model")
    assert await floor.found() == {}
    assert floor.report.repairs == {AlfredRepair.MODEL_ALERT_CLEARED: 1}
    assert floor.platform.fleet.open_alerts() == []


@ON_SQLITE
async def test_a_finding_is_news_in_its_second_round_and_again_only_if_it_spreads_an_hour_on(floor):
    async def news():
        floor.at(timedelta(seconds=30))
        await floor.found()
        told = [finding.check for finding in untold(floor.report) if finding.check is not HealthCheck.TEMPORAL]
        for check in told:
            await floor.alfred.note_told(check)
        floor.restart()
        return told

    floor.add("one", "two")
    floor.set("one", waiting_since=1.0)
    assert [await news() for _ in range(3)] == [[], [HealthCheck.INBOX_UNANSWERED], []]
    floor.at(timedelta(minutes=61))
    assert await news() == []
    floor.set("two", waiting_since=1.0)
    assert await news() == [HealthCheck.INBOX_UNANSWERED]

    for waiting_since in (None, 1.0, 1.0):
        floor.set("two", waiting_since=waiting_since)
        assert await news() == []


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["postgres"], indirect=True)
async def test_alfred_outlives_the_database_and_tells_of_it_once(floor, postgres_server, database_url):
    name = sa.make_url(database_url).database
    floor.add("one")
    assert await floor.found() == {}
    postgres_server.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
    floor.platform.database.engine.dispose()

    assert await floor.found(roles=()) == await floor.found(roles=()) == {HealthCheck.DATABASE: set()}
    assert HealthCheck.DATABASE in [finding.check for finding in untold(floor.report)]
    await floor.alfred.note_told(HealthCheck.DATABASE)
    await floor.found(roles=())
    assert HealthCheck.DATABASE not in [finding.check for finding in untold(floor.report)]

    postgres_server.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
    assert await floor.found() == {}


@ON_SQLITE
def test_a_reply_counts_once_however_many_bubbles_it_has_and_only_if_it_commits(floor):
    def reply(channel, waited, *, then=lambda tx: None):
        with floor.tx("one") as tx:
            tx.scope.next_id()
            tx.status.waiting_since = time.time() - waited
            for posted in tx.outbox.post(HELLO * 3, floor.now, floor.now.date(), DeliveryTerms(), channel):
                if channel is ChannelName.TELEGRAM:
                    tx.outbox.finish(tx.outbox.get(posted), Delivery.SENT, floor.now)
            then(tx)

    floor.add("one")
    met, missed = counted("reply_in_time", "met"), counted("reply_in_time", "missed")
    with pytest.raises(ZeroDivisionError):
        reply(ChannelName.WEB, 1, then=lambda tx: 1 / 0)
    reply(ChannelName.WEB, 1)
    reply(ChannelName.TELEGRAM, 1)
    reply(ChannelName.TELEGRAM, 61)
    assert (counted("reply_in_time", "met"), counted("reply_in_time", "missed")) == (met + 2, missed + 1)


@ON_SQLITE
@pytest.mark.parametrize(("blocked", "misses"), [(False, 1), (True, 0)])
def test_an_undelivered_touchpoint_misses_its_objective_unless_the_trader_blocked_the_bot(floor, blocked, misses):
    floor.add("one")
    before = counted("touchpoint_on_time", "missed")
    with floor.tx("one") as tx:
        tx.status.unreachable_since = floor.now if blocked else None
        due = tx.days.get(tx.status.day).plan.slot(Touchpoint.MORNING).due
        [posted] = tx.outbox.post(HELLO, due, due.date(), DeliveryTerms(Urgency.UNPROMPTED, due), ChannelName.TELEGRAM)
        tx.outbox.finish(tx.outbox.get(posted), Delivery.FAILED, due)
    assert counted("touchpoint_on_time", "missed") == before + misses


async def test_two_control_processes_page_a_crisis_once_each_quarter_of_an_hour(floor, telegram):
    telegram.rate_limits = False
    floor.add("one")
    with floor.tx("one") as tx:
        tx.alerts.raise_(AlertKind.CRISIS, floor.now)
    bot = Telegram(telegram.env["ATLAS_TELEGRAM_TOKEN"], telegram.url)
    pagers = [Pager(floor.platform.fleet, floor.platform.clock, TelegramChannel(bot), 999) for _ in range(2)]
    sent = []
    for minutes in (0, 14, 1):
        floor.at(timedelta(minutes=minutes))
        await asyncio.gather(*(pager.page() for pager in pagers))
        sent.append(len(telegram.texts(999)))
    await bot.aclose()
    assert sent == [1, 1, 2]
    assert "docs/runbook.md#atlascrisis" in telegram.texts(999)[0]
