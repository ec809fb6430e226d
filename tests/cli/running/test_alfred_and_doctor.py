"""`atlas alfred`, `atlas serve alfred` and `atlas doctor`."""

import asyncio
import json
import os
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from atlas.domain.operating.roles import ProcessRole
from atlas.ops.doctor.settings_checks import Severity
from atlas.runtime.doctor.checks import examine
from atlas.runtime.maintenance import announce_maintenance
from atlas.runtime.platform import open_platform
from atlas.runtime.wiring.alfred import look_once
from atlas.settings import Settings
from atlas.tenants.fleet.presence import renew_presence
from tests.fakes.programs import free_port
from tests.fakes.server import FakeServer, HttpResponse
from tests.fakes.waiting import eventually, eventually_async
from tests.journeys.process import ATLAS

OPERATOR = 999


class Heartbeat(FakeServer):
    beats = 0

    def handle(self, request):
        self.beats += request.path == "/ping/s3cret"
        return HttpResponse(200)


@pytest.fixture
def dead_address():
    """A port of ours on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.slow
def test_alfred_is_content_while_atlas_is_up_and_says_what_is_down_when_it_is_not(atlas, temporal_program):
    atlas.up()
    report = atlas.json("alfred")
    assert (report["healthy"], report["findings"]) == (True, [])
    atlas.stop()

    shown = atlas.run("alfred")
    assert (shown.returncode, shown.stderr) == (1, "")
    assert "Start it with `atlas up`" in shown.stdout


async def test_a_store_that_does_not_even_open_is_a_finding(tmp_path):
    async def failing():
        return [finding.check for finding in (await look_once(Settings(home=tmp_path))).findings]

    assert await failing() == ["temporal", "role_absent"]
    (tmp_path / "master.key").unlink()
    assert await failing() == ["key_store"]
    (tmp_path / "atlas.db").write_bytes(b"not a database" * 100)
    assert await failing() == ["database"]


@pytest.mark.slow
def test_the_role_runs_without_temporal_tells_of_it_once_across_a_restart_and_keeps_its_heartbeat(
    atlas, telegram, dead_address
):
    @contextmanager
    def serving():
        command = [ATLAS, "serve", "alfred", "--inner-port", str(port)]
        with atlas.log.open("a") as log, subprocess.Popen(command, env=os.environ | atlas.env, stderr=log) as process:
            try:
                yield
            finally:
                process.terminate()
        assert process.returncode == 0

    port = free_port()
    with Heartbeat() as heartbeat:
        atlas.env |= telegram.env | {
            "ATLAS_TEMPORAL_ADDRESS": dead_address,
            "ATLAS_OPERATOR_CHAT": str(OPERATOR),
            "ATLAS_ALFRED_SECONDS": "0.1",
            "ATLAS_DOCS_URL": "https://git.test/docs/",
            "ATLAS_HEARTBEAT_URL": f"{heartbeat.url}/ping/s3cret",
            "ATLAS_LOG_LEVEL": "debug",
        }
        for _ in range(2):
            heartbeat.beats = 0
            with serving():
                eventually(lambda: heartbeat.beats >= 3, 90)
                assert httpx.get(f"http://127.0.0.1:{port}/readyz").status_code == 200
                assert (
                    'atlas_alfred_findings{check="temporal"} 1.0' in httpx.get(f"http://127.0.0.1:{port}/metrics").text
                )

    of_temporal, of_the_roles = telegram.texts(OPERATOR)
    assert "https://git.test/docs/runbook.md#atlastemporaldown" in of_temporal
    assert "Not running: web, control, agent." in of_the_roles
    assert "s3cret" not in atlas.log.read_text()
    refused = atlas.run("serve", "alfred", ANTHROPIC_API_KEY="k", ATLAS_STRIPE_API_KEY="k")
    assert "must not hold ANTHROPIC_API_KEY or ATLAS_STRIPE_API_KEY" in refused.stderr


async def test_in_maintenance_alfred_says_so_and_beats_with_no_store(tmp_path):
    home, port = tmp_path / "home", free_port()
    with Heartbeat() as heartbeat:
        settings = Settings(home=home, heartbeat_url=f"{heartbeat.url}/ping/s3cret")
        task = asyncio.create_task(announce_maintenance(settings, port))
        await eventually_async(lambda: heartbeat.beats)
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}") as client:
            assert (await client.get("/readyz")).status_code == 200
            assert "atlas_maintenance 1.0" in (await client.get("/metrics")).text
        task.cancel()
        await asyncio.wait([task])
    assert not home.exists()


def test_doctor_finds_a_problem_when_some_roles_run_and_others_do_not(tmp_path, monkeypatch):
    monkeypatch.setenv("ATLAS_HOME", str(tmp_path))
    with open_platform(Settings()) as platform:
        renew_presence(platform.fleet, "process", set(ProcessRole) - {ProcessRole.WEB})
    roles = next(each for each in examine() if each.check == "roles")
    assert (roles.verdict, roles.detail.startswith("Not running: web.")) == (Severity.PROBLEM, True)


@pytest.mark.slow
def test_doctor_passes_a_fresh_home_with_no_keys_and_downloads_nothing(atlas, tmp_path):
    cache = tmp_path / "cache"
    done = atlas.run("doctor", "--json", XDG_CACHE_HOME=str(cache), PATH=str(tmp_path), ATLAS_ENCODER="on")
    verdicts = {each["check"]: each["verdict"] for each in json.loads(done.stdout)["checks"]}
    assert done.returncode == 0
    assert set(verdicts.values()) == {"ok", "note"}
    assert verdicts["temporal"] == "note"
    assert not cache.exists()
    assert atlas.run("doctor", ATLAS_BURST_SECONDS="soon").returncode == 1


def test_doctor_names_every_problem_in_one_run_and_what_to_do_about_each(monkeypatch, tmp_path, telegram, dead_address):
    faults = {
        "ATLAS_OPERATOR_CHATT": ("999", "settings", "Did you mean ATLAS_OPERATOR_CHAT?"),
        "ATLAS_DATABASE_URL": ("mysql://db/atlas", "database", "must name a PostgreSQL database"),
        "ATLAS_TEMPORAL_ADDRESS": (dead_address, "temporal", "correct ATLAS_TEMPORAL_ADDRESS"),
        "ATLAS_MODEL": ("claude-sonet", "model", "ATLAS_MODEL_PRICES"),
        "ATLAS_TELEGRAM_TOKEN": ("1:wrong", "telegram", "@BotFather"),
        "ATLAS_STRIPE_API_KEY": ("sk_test_x", "billing", "ATLAS_STRIPE_WEBHOOK_SECRET"),
        "ATLAS_NEWS_CALENDAR": (str(tmp_path / "none.csv"), "news", "cannot be read"),
        "ATLAS_HELPLINES": (str(tmp_path / "none.yaml"), "helplines", "none.yaml"),
    }
    for name, value in {"ATLAS_HOME": str(tmp_path), **telegram.env, **{k: v[0] for k, v in faults.items()}}.items():
        monkeypatch.setenv(name, value)
    said = {each.check: each.detail for each in examine() if each.verdict in (Severity.WARNING, Severity.PROBLEM)}
    for _, check, advice in faults.values():
        assert advice in said.pop(check)
    assert list(said) == ["alerts", "encoder"]
