"""No alert without a runbook entry and a promtool test."""

import re
import subprocess
from pathlib import Path

import pytest
import yaml

from atlas.domain.operating.runbook import runbook_link
from atlas.domain.status import AlertKind
from atlas.ops.alfred.findings import HealthCheck
from tests.fakes.programs import needs
from tests.fakes.prometheus import RULE_FILES

DOCS = Path(__file__).resolve().parents[2] / "docs"
RULE_TESTS = sorted((Path(__file__).parent / "rules").glob("*.yaml"))
ALERTS = {
    rule["alert"]: rule
    for file in RULE_FILES
    for group in yaml.safe_load(file.read_text())["groups"]
    for rule in group["rules"]
    if "alert" in rule
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", [["check", "rules", *RULE_FILES], ["test", "rules", *RULE_TESTS]], ids=["lint", "test"]
)
def test_promtool_passes_the_rules(command):
    done = subprocess.run([needs("promtool"), *command], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_every_alert_is_tested_both_firing_and_quiet():
    tested = {
        (check["alertname"], bool(check["exp_alerts"]))
        for file in RULE_TESTS
        for case in yaml.safe_load(file.read_text())["tests"]
        for check in case["alert_rule_test"]
    }
    assert tested == {(name, fires) for name in ALERTS for fires in (True, False)}


def test_every_alert_links_to_its_own_runbook_entry_which_gives_its_severity_and_steps():
    entries = dict(re.findall(r"^### (Atlas\w+)\n(.*?)(?=^##|\Z)", (DOCS / "runbook.md").read_text(), re.M | re.S))
    assert entries.keys() == ALERTS.keys()
    for name, rule in ALERTS.items():
        assert rule["annotations"]["runbook"] == runbook_link(name, '{{ or $externalLabels.atlas_docs_url "docs" }}')
        assert entries[name].lstrip().startswith(f"**{rule['labels']['severity'].title()}"), name
        assert "\n1. " in entries[name], name


@pytest.mark.parametrize("check", HealthCheck)
def test_every_check_raises_the_alert_that_it_names_and_is_documented(check):
    assert check in re.search(r'check=~?"(.*?)"', ALERTS[check.alert]["expr"])[1].split("|")
    assert f"| `{check}` |" in (DOCS / "reference/monitoring.md").read_text()


def test_every_kind_of_operator_alert_reaches_prometheus_except_a_trader_going_quiet():
    by_way_of_alfred = {AlertKind.MODEL_REJECTED}
    watched = {kind for name in ALERTS for kind in kinds_behind(name)}
    assert set(AlertKind) - watched - by_way_of_alfred == {AlertKind.GONE_SILENT, AlertKind.UNREACHABLE}


def test_the_runbook_says_what_to_do_about_each_kind_that_waits():
    runbook = (DOCS / "runbook.md").read_text()
    assert [kind for kind in kinds_behind("AtlasAlertWaiting") if f"   - `{kind}`: " not in runbook] == []


def test_every_kind_that_waits_has_a_case():
    cases = "".join(file.read_text() for file in RULE_TESTS)
    assert [kind for kind in kinds_behind("AtlasAlertWaiting") if f"{{kind: {kind}," not in cases] == []


def test_no_rule_adds_up_two_installations():
    groupings = re.findall(r"\b(?:by|on) \(([^)]+)\)", "".join(file.read_text() for file in RULE_FILES))
    assert {tuple(each.split(", ")[:2]) for each in groupings} == {("namespace", "installation")}


def kinds_behind(name):
    patterns = re.findall(r'atlas_open_alerts\{kind=~?"(.*?)"', ALERTS[name]["expr"])
    return [kind for kind in AlertKind if any(re.fullmatch(pattern, kind) for pattern in patterns)]
