"""Old rows go, and no total or decision changes."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import sqlalchemy as sa
from typer.testing import CliRunner

from atlas.cli.main import app
from atlas.domain.business.money import Allowance
from atlas.domain.day import Touchpoint
from atlas.domain.delivery import Delivery, DeliveryTerms, Urgency
from atlas.domain.messages import CoachMessage
from atlas.domain.status import AlertKind, TenantState
from atlas.ops.views.conduct_audit import audit
from atlas.ops.views.timeline import timeline
from atlas.policy.decisions import Reason
from atlas.runtime.storage import hourly_prune
from atlas.tenants.db.tables.core import alerts, ledger, outbox, turns
from atlas.tenants.fleet import retention
from atlas.tenants.fleet.retention import prune_some
from atlas.tenants.fleet.totals import TOTALLED
from tests.fakes.waiting import eventually_async

DAY = timedelta(days=1)


def post(tx, at, urgency, delivery):
    [message_id] = tx.outbox.post([CoachMessage(text="Hello")], at, at.date(), DeliveryTerms(urgency))
    tx.scope.change(outbox, {"message_id": message_id}, delivery=delivery)
    return message_id


def alert(tx, at, kind, *, acknowledged=True):
    tx.scope.insert(
        alerts, id=f"a{tx.scope.next_id()}", kind=kind, raised_at=at, acknowledged_at=(acknowledged and at) or None
    )


def live_a_day(tenant, at):
    with tenant.writing() as tx:
        tx.wakeups.record(at, at.date(), Touchpoint.MORNING, "morning", post(tx, at, Urgency.UNPROMPTED, Delivery.SENT))
        tx.wakeups.record(at, at.date(), Touchpoint.DEBRIEF, "debrief", Reason.BUDGET)
        tx.ledger.reserve(Allowance.DAILY, 12_345, at, kept_reserve=False)
        went = {"release": "r1", "flow": "chat", "voice": "model", "events": "refused:forecast"}
        tx.scope.insert(turns, id=tx.scope.next_id(), at=at, **went)
        alert(tx, at, AlertKind.GIVEN_UP)


def new_trader(platform):
    now = platform.clock.now()
    return platform.registry.open(platform.registry.create("Nadia", now, TenantState.ACTIVE, telegram_chat=1).tenant_id)


@pytest.fixture
def trader(platform):
    return new_trader(platform)


@pytest.fixture
def totals(platform, database_url):
    def asking(*options):
        env = {"ATLAS_HOME": str(platform.settings.home), "ATLAS_DATABASE_URL": database_url}
        told = json.loads(CliRunner().invoke(app, ["totals", "--json", *options], env=env).stdout)
        del told["pruned_before"]
        return told

    return asking


def rows_left(platform):
    with platform.fleet.reading() as connection:
        return {table.name: connection.scalar(sa.select(sa.func.count()).select_from(table)) for table in TOTALLED}


def prune(platform):
    while prune_some(platform.fleet, platform.clock.now() - 90 * DAY):
        pass


def test_old_rows_go_and_every_total_stays_through_two_pruners_and_a_wipe(platform, trader, totals, monkeypatch):
    now = platform.clock.now()
    for age in (400, 200, 200, 100, 89):
        live_a_day(trader, now - age * DAY)
    whole = {
        "turns": 5,
        "model_cost_usd": pytest.approx(0.061725, abs=1e-4),
        "messages": {"sent": 5},
        "wake_ups": {"posted": 5, "budget": 5},
        "alerts": {"given_up": 5},
    }
    since = "--since", f"{now - 200 * DAY:%Y-%m-%d}"
    lately, conduct = totals(*since), audit(platform.fleet)
    assert (totals(), lately["turns"]) == (whole, 4)

    monkeypatch.setattr(retention, "BATCH", 3)
    with ThreadPoolExecutor() as pool:
        list(pool.map(prune, [platform] * 2))

    assert rows_left(platform) == {"ledger": 1, "turns": 1, "outbox": 1, "wakeups": 2, "alerts": 1}
    assert (totals(), totals(*since), audit(platform.fleet)) == (whole, lately, conduct)
    assert [day.pruned for day in timeline(platform.fleet, trader.id, (now - 88 * DAY).date(), 3)] == [
        True,
        True,
        False,
    ]
    with trader.reading() as tx:
        assert len(list(tx.conversation.words_after(0))) == 5

    platform.wiper.wipe(trader.id, now, "test")
    assert not any(rows_left(platform).values())
    assert (totals(), audit(platform.fleet)) == (whole, conduct)


def test_what_a_later_decision_needs_is_kept(platform, trader):
    long_ago = platform.clock.now() - 400 * DAY
    with trader.writing() as tx:
        tx.status.mark_unreachable(long_ago)
        post(tx, long_ago, Urgency.CRISIS, Delivery.SENT)
        post(tx, long_ago, Urgency.REPLY, Delivery.QUEUED)
        post(tx, long_ago, Urgency.ANNOUNCEMENT, Delivery.EXPIRED)
        post(tx, long_ago, Urgency.UNPROMPTED, Delivery.FAILED)
        tx.ledger.reserve(Allowance.ONBOARDING, 2_900_000, long_ago, kept_reserve=False)
        for kind in (AlertKind.CRISIS, AlertKind.MINOR, AlertKind.UNREACHABLE):
            alert(tx, long_ago, kind)
        alert(tx, long_ago, AlertKind.GIVEN_UP, acknowledged=False)

    prune(platform)
    assert rows_left(platform) == {"ledger": 1, "turns": 0, "outbox": 4, "wakeups": 0, "alerts": 4}

    with trader.writing() as tx:
        tx.status.mark_reachable()
    prune(platform)
    assert rows_left(platform) == {"ledger": 1, "turns": 0, "outbox": 3, "wakeups": 0, "alerts": 3}


async def test_a_running_atlas_prunes_at_the_age_that_is_set(stage, monkeypatch):
    monkeypatch.setattr(hourly_prune, "FIRST_AFTER_SECONDS", 0)
    monkeypatch.setattr(hourly_prune, "EVERY_SECONDS", 0.05)
    monkeypatch.setattr(hourly_prune, "BETWEEN_BATCHES_SECONDS", 0)
    await stage.start(ATLAS_RETENTION_DAYS="40")
    tenant, now = new_trader(stage.platform), stage.clock.now()
    for age in (39, 41):
        live_a_day(tenant, now - age * DAY)

    await eventually_async(lambda: rows_left(stage.platform)["ledger"] == 1)
    with stage.platform.fleet.reading() as connection:
        assert connection.scalar(sa.select(ledger.c.at)) == now - 39 * DAY
