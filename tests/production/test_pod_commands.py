"""The manual's commands in each pod, which has only its own role's secrets and rights."""

import json
import re

import pytest

from atlas.runtime.roles import GIVEN_TO
from atlas.version import installed_version
from tests.helm.chart import ROLES, pods, rendered
from tests.journeys.process import Installation

ELSEWHERE = "is not given the secret"


@pytest.mark.brief
def test_commands_know_what_the_chart_gives_each_role():
    given = {}
    for role in ROLES:
        env = pods(rendered())[role]["containers"][0]["env"]
        assert {"name": "ATLAS_ROLE", "value": role} in env
        for name in (each["name"] for each in env if each["name"] in GIVEN_TO):
            given[name] = (*given.get(name, ()), role)
    assert given == GIVEN_TO


def test_no_command_misleads_and_each_role_logs_its_start_and_stop(site, tmp_path):
    def run(pod, *command):
        return Installation(tmp_path).run(*command, **site.environment(pod))

    def check(pod, *command):
        done = run(pod, *command)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def read(pod, *command):
        return json.loads(check(pod, *command, "--json"))

    site.secret["ATLAS_HEARTBEAT_URL"] = f"{site.url()}/healthz"
    site.configure(
        {"env": {"ATLAS_STRIPE_PRICE": "price_regular", "ATLAS_OPERATOR_CHAT": "99", "ATLAS_ENCODER": "off"}}
    )
    site.up()
    trader = site.add_trader(7)

    tried = {}
    for role in ROLES:
        for each in read(role, "doctor")["checks"]:
            if each["check"] in ("model", "telegram", "billing", "stripe", "alerts", "heartbeat"):
                assert each["verdict"] == "ok" or ELSEWHERE in each["detail"], (role, each)
                tried.setdefault(each["check"], []).extend([role] * (each["verdict"] == "ok"))
    outward = ["web", "control"]
    expected = {"model": ["agent"], "billing": ["web"], "heartbeat": ["alfred"]}
    assert tried == expected | dict.fromkeys(("telegram", "stripe", "alerts"), outward)

    assert read("web", "subscription", "signup")["open"]
    for pod, command, right in [
        ("alfred", ["subscription", "signup"], "web"),
        ("control", ["subscription", "signup"], "web"),
        ("control", ["tenant", "send-link", trader], "web"),
        ("alfred", ["drop-webhook"], "web or control"),
        ("web", ["eval"], "agent"),
        ("web", ["simulate", "--coach=claude"], "agent"),
    ]:
        done = run(pod, *command)
        assert (done.returncode, done.stdout, f"Run it in {right}." in done.stderr) == (1, "", True), done.stderr
    assert "Stripe was not asked" in run("alfred", "tenant", "find", "nadia@example.com").stderr
    assert "docs/runbook.md#commands" in run("alfred", "tenant", "invite", "Omar").stderr
    assert "docs/runbook.md#commands" in run("web", "backup").stderr
    assert "s3://" in run("web", "copy", "write", site.environment("web")["ATLAS_HOME"] + "-copy").stderr
    assert "ATLAS_ROLE is web" in run("web", "up", "--port=0").stderr
    assert "copy write" not in check("backup", "backup")

    for pod in ("web", "agent"):
        live = {each["check"]: each for each in read(pod, "doctor", "--live", "--yes")["checks"]}
        assert [live[f"live {part}"]["verdict"] == "ok" for part in ("model", "telegram")] == [
            pod == "agent",
            pod == "web",
        ]

    # What the runbook asks for in an incident only reads, or writes to the database, so it serves in either pod.
    for command in [
        ["alerts", "list"],
        ["audit-log"],
        ["audit", "--days=2"],
        ["shared", "list"],
        ["tenant", "show", trader],
        ["tenant", "why", trader],
        ["subscription", "show", trader],
        ["copy", "list"],
        ["reconcile"],
    ]:
        check("alfred", *command)
    assert {read(pod, "alfred")["healthy"] for pod in ("alfred", "web")} == {True}

    assert check("alfred", "--version") == f"atlas {installed_version()}\n"
    for role in ROLES:
        assert site.stop(role) == 0
        lines = [json.loads(line) for line in site.log(role).splitlines()]
        own = [line for line in lines if line["event"] in ("starting", "ready", "stopping")]
        assert [(line["event"], line["role"]) for line in own] == [
            (each, role) for each in ("starting", "ready", "stopping")
        ]
        starting = lines[0]
        assert (starting["version"], starting["temporal"]) == (installed_version(), site.values["temporal"]["address"])
        assert re.fullmatch(r"127\.0\.0\.1:\d+/\w+", starting["database"])
        assert ("ANTHROPIC_API_KEY" in starting["holds"]) == (role == "agent")
        assert [name for name, value in site.secret.items() if value != "secret" and value in site.log(role)] == []

    assert "http://localhost:9000/console" in check("web", "operator", "add", "maria", "--role=owner")
