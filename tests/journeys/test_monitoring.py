"""Alfred, the rules and the dashboards, on a real Temporal and a real Prometheus."""

import asyncio
import json
import re
import shutil
import subprocess
import time
from datetime import datetime, timedelta
from functools import partial

import httpx
import pytest

from atlas.ops.alfred.findings import AlfredRepair, HealthCheck
from atlas.ops.alfred.last_report import latest_report
from atlas.ops.backups.disk_loss import DiskLoss
from atlas.runtime.platform import open_platform
from atlas.runtime.temporal.connection import connect
from atlas.runtime.wiring.alfred import build_alfred
from atlas.services.temporal.server import embedded_temporal
from atlas.settings import Settings
from atlas.tenants.db.tables.core import tenants
from tests.fakes.anthropic import error
from tests.fakes.programs import needs
from tests.fakes.prometheus import CHART_FILES, RULE_FILES, scraping
from tests.fakes.waiting import eventually_async
from tests.journeys.stage import OPERATOR_CHAT

# The records of an outage have no series here, and the address of the docs is a label.
METRIC = re.compile(r"(?<![\w:.])(?:objective:[\w:]+|(?:atlas|process)_\w+)")


@pytest.fixture(autouse=True)
def stores_on_another_disk(monkeypatch):
    """A test has one disk, of which Alfred would rightly warn."""
    monkeypatch.setattr(DiskLoss, "stores_are_elsewhere", lambda _: True)


def dashboard_queries():
    boards = [json.loads(path.read_text()) for path in (CHART_FILES / "dashboards").glob("*.json")]
    assert len(boards) == 2
    targets = [target for board in boards for panel in board["panels"] for target in panel.get("targets", [])]
    return [target["expr"].replace("$namespace", ".*").replace("$__rate_interval", "1m") for target in targets]


async def test_a_quiet_fleet_fires_no_alert_a_fault_fires_its_own_and_every_query_runs(stage, anthropic, tmp_path):
    await stage.start("2026-03-06 06:00", ATLAS_ALFRED_SECONDS="0.5")
    with scraping(stage.url, tmp_path / "prometheus") as prometheus:

        async def evaluated_afresh():
            """Waits for a round of Alfred's, its scrape, and an evaluation of every group of rules after that."""
            since = time.time()
            await eventually_async(lambda: prometheus.query(f"atlas_alfred_last_run_timestamp_seconds > {since}"), 60)
            since = time.time()
            await eventually_async(lambda: all_evaluated(prometheus, since))

        talker, silent, blocker = await stage.add(), await stage.add(), await stage.add()
        await stage.add(paused_until="further notice")
        await stage.add(onboarded=False)
        await blocker.does(lambda telegram: telegram.block(blocker.chat))
        with silent.tenant.writing() as tx:
            tx.status.silence_days = 4
        await evaluated_afresh()
        await stage.until("2026-03-06 09:20")
        await talker.say("Two setups at most today.")
        await stage.until("2026-03-09 15:00")
        await stage.add()
        await talker.say("Back again.")
        await evaluated_afresh()

        assert silent.status.silence_days >= 5
        # On a busy machine one scrape may time out, which blanks every series until the next.
        await eventually_async(lambda: prometheus.query('atlas_tenants_by_silence{days="5+"} == 1 unless on () ALERTS'))
        assert await prometheus.query('last_over_time(ALERTS{alertstate="firing"}[1h])') == []
        assert await prometheus.query("max_over_time(atlas_alfred_findings[1h]) > 0") == []
        assert await prometheus.query('increase(atlas_objective_events_total{outcome="missed"}[1h]) > 0') == []
        assert len(await prometheus.query('increase(atlas_objective_events_total{outcome="met"}[1h]) > 0')) == 2
        assert not any(text.startswith("Alfred") for text in stage.telegram.texts(OPERATOR_CHAT))

        queries = dashboard_queries()
        named = set(METRIC.findall(" ".join([*queries, *(file.read_text() for file in RULE_FILES)])))
        assert named - set(await prometheus.get("label/__name__/values")) == set()
        for query in queries:
            # There is no finding to draw, and nobody joined a fortnight ago. Every other panel has data.
            if re.match(r"max by .*(atlas_alfred_findings|atlas_cohort_engaged)", query):
                assert await prometheus.query(query) == []
            else:
                await eventually_async(partial(prometheus.query, query))

        async with httpx.AsyncClient() as client:
            page = (await client.get(f"{stage.url}/metrics")).text
        assert talker.id not in page
        linted = await asyncio.to_thread(
            subprocess.run, [needs("promtool"), "check", "metrics"], input=page, capture_output=True, text=True
        )
        assert linted.returncode == 0, linted.stderr

        anthropic.script.append(error(401))
        await talker.say("Are you there?")
        await silent.say("I am going to kill myself tonight")

        async def both_fire():
            firing = await prometheus.query('ALERTS{alertstate="firing"}')
            return {labels["alertname"] for labels in firing} == {"AtlasModelRejected", "AtlasCrisis"}

        await eventually_async(both_fire, 60)


async def all_evaluated(prometheus, since):
    groups = (await prometheus.get("rules"))["groups"]
    assert all(rule["health"] != "err" for group in groups for rule in group["rules"])
    return all(datetime.fromisoformat(group["lastEvaluation"]).timestamp() > since for group in groups)


async def test_with_temporals_data_deleted_alfred_says_so_and_the_day_goes_on_with_nothing_repeated(
    stage, atlas, tmp_path
):
    folder = tmp_path / "temporal"
    async with embedded_temporal(folder, ui=False) as server:
        await stage.start(ATLAS_TEMPORAL_ADDRESS=server.address, ATLAS_ALFRED_SECONDS="120")
        mended, reconciled = traders = await stage.add(), await stage.add()
        await stage.until("2026-03-02 09:20")
        for trader in traders:
            await trader.say("Two setups at most today.")
        await stage.stop()
    shutil.rmtree(folder)

    async with embedded_temporal(folder, ui=False) as server:
        with open_platform(Settings(), stage.clock) as platform:
            report = await build_alfred(platform, lambda: connect(platform.settings, server.address)).make_round()
            # One flag is lowered again, so that `atlas reconcile` alone has to bring that workflow back.
            with platform.fleet.writing() as connection:
                connection.execute(tenants.update().where(tenants.c.id == reconciled.id), {"wake_due": None})
        assert [finding.check for finding in report.findings] == ["role_absent", "worker_missing", "workflow_dead"]
        assert set(report.finding(HealthCheck.WORKFLOW_DEAD).traders) == {mended.id, reconciled.id}
        assert report.repairs == {AlfredRepair.WORKFLOW_FLAGGED: 2}

        await stage.start("2026-03-02 09:25", ATLAS_TEMPORAL_ADDRESS=server.address)
        await stage.settle()
        assert (await mended.workflow_status()).next_wake_at > stage.clock.now()
        done = await asyncio.to_thread(atlas.run, "reconcile")
        assert done.returncode == 0, done.stderr
        await stage.until("2026-03-02 22:00")

        for trader in traders:
            assert trader.sent() == ["morning", "midsession", "debrief", "evening"]
            assert len(trader.received) == 5
        assert (await alfred_of(stage).make_round()).healthy
        await stage.stop()


def alfred_of(stage):
    return build_alfred(stage.platform, lambda: connect(stage.platform.settings, stage.env["ATLAS_TEMPORAL_ADDRESS"]))


async def test_a_terminated_workflow_is_restarted_and_one_that_overslept_is_rung(stage):
    await stage.start(ATLAS_ALFRED_SECONDS="120")
    ended, asleep = await stage.add(), await stage.add()
    await eventually_async(lambda: latest_report(stage.platform.fleet))
    alfred = alfred_of(stage)
    await ended.workflow.terminate()
    stage.clock.set(max(ended.status.next_wake_at, asleep.status.next_wake_at) + timedelta(minutes=11))

    report = await alfred.make_round()
    found = {finding.check: finding.traders for finding in report.findings}
    assert found == {HealthCheck.WORKFLOW_DEAD: (ended.id,), HealthCheck.WORKFLOW_OVERDUE: (asleep.id,)}

    await eventually_async(lambda: ended.sent() == asleep.sent() == ["morning"])
    await stage.settle()
    assert (await alfred.make_round()).healthy
