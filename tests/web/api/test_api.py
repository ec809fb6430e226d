"""The API, through a client that is generated from its own description."""

import importlib
import json
import sys
from datetime import date
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient
from openapi_python_client import generate
from openapi_python_client.config import Config, ConfigFile, MetaType
from typer.testing import CliRunner

from atlas.cli.main import app as command
from atlas.coach.safety.response import begin_hold
from atlas.domain.journal.facts import Author, Dated, Quote
from atlas.tenants.day.calendar import advance_to_today
from tests.fakes.traders import user_md
from tests.web.console.test_console import add, one_database
from tests.web.operators import bearer, console_of


@pytest.fixture
def http(platform):
    return TestClient(console_of(platform, in_production=True))


@pytest.fixture
def generated(http, tmp_path, monkeypatch):
    """The package's models, and `call(token, "tag.operation", ...)`."""
    (described := tmp_path / "openapi.json").write_bytes(http.get("/api/v1/openapi.json").content)
    config = Config.from_sources(ConfigFile(post_hooks=[]), MetaType.NONE, described, "utf-8", False, tmp_path / "made")
    assert list(generate(config=config)) == []
    monkeypatch.syspath_prepend(tmp_path)

    def call(token, operation, *path, **sent):
        http.headers["Authorization"] = f"Bearer {token}"
        client = importlib.import_module("made").AuthenticatedClient("", token, raise_on_unexpected_status=True)
        module = importlib.import_module(f"made.api.{operation}")
        return module.sync(*path, client=client.set_httpx_client(http), **sent)

    yield SimpleNamespace(call=call, models=importlib.import_module("made.models"))
    for name in [name for name in sys.modules if name.partition(".")[0] == "made"]:
        del sys.modules[name]


@one_database
@pytest.mark.slow
def test_a_generated_client_does_a_week_s_work_with_a_token_from_the_command(platform, generated, database_url):
    def operator(*arguments):
        env = {"ATLAS_HOME": str(platform.home.path), "ATLAS_DATABASE_URL": database_url, "SUDO_USER": "dana"}
        return json.loads(CliRunner().invoke(command, ["operator", *arguments, "--json"], env=env).stdout)

    made, models, now = operator("token", "maria", "--role", "owner"), generated.models, platform.clock.now()

    def call(operation, *path, **sent):
        return generated.call(made["token"], operation, *path, **sent)

    trader, invited = add(platform), call("tenants.invite_tenant", body=models.NewTenant("Zoë"))
    assert call("tenants.relink_tenant", invited.id).web_link != invited.web_link
    assert "has a record" in call("tenants.relink_tenant", trader).detail
    assert [each.name for each in call("tenants.list_tenants", state=models.TenantState.INVITED).items] == ["Zoë"]
    until = date(2026, 3, 9)
    assert call("tenants.pause_tenant", trader, body=models.PauseBody(until)).paused_until == until
    assert not call("tenants.resume_tenant", trader).paused
    assert call("tenants.list_days", trader, count=2)[-1].day == date(2026, 3, 2)
    assert call("tenants.list_turns", trader).to_dict() == {
        "waiting_seconds": None,
        "unsent_seconds": None,
        "turns": [],
    }

    with platform.tenant(trader).writing() as tx:
        advance_to_today(tx, now)
        begin_hold(tx, now)
    assert call("fleet.get_fleet").flags["on_hold"] == 1
    (alert,) = call("alerts.list_alerts").items
    assert (alert.tenant, call("alerts.acknowledge_alert", alert.id).acknowledged) == (trader, True)
    assert not call("tenants.release_tenant", trader).on_hold
    assert call("tenants.end_tenant", trader).state == "archived"
    assert call("tenants.get_subscription", trader).next_at > now
    assert call("tenants.restore_tenant", trader).state == "active"
    assert call("tenants.wipe_tenant", trader).unfinished is None
    assert call("tenants.get_tenant", trader).name is None

    bad = platform.releases.publish({"SOUL.md": platform.releases.current().files["SOUL.md"] + "\nBe bold.\n"}, now)
    assert call("releases.list_releases").items[0].id == bad.id
    assert call("releases.roll_back_release", bad.id).items[0].rolled_back
    log = call("audit_log.list_audit_log", tenant=trader).items
    assert [each.action for each in log if each.actor == "api:maria" and each.action != "state_changed"][::-1] == [
        *("paused", "resumed", "alert_acknowledged", "hold_released", "ended", "restored", "wiped")
    ]

    viewer, support = models.OperatorRole.VIEWER, models.OperatorRole.SUPPORT
    link = call("operators.add_operator", body=models.OperatorBody(name="Sam O’Neil", role=viewer)).set_up_link
    assert call("operators.reset_operator", "Sam O’Neil").set_up_link not in (link, None)
    assert call("operators.set_operator_role", "Sam O’Neil", body=models.RoleBody(support)).role == support
    assert call("operators.end_operator_sessions", "Sam O’Neil").sessions_ended == 0
    theirs = call("tokens.make_token", body=models.TokenBody(name="Sam O’Neil", role=support))
    assert "takes the owner role" in generated.call(theirs.token, "tenants.wipe_tenant", invited.id).detail
    call("tokens.revoke_token", theirs.id)
    call("operators.remove_operator", "Sam O’Neil")
    assert call("operators.list_operators").accounts == []
    assert call("tokens.get_current_token").made_by == "cli:dana"
    assert [each["id"] for each in operator("list")["tokens"]] == [made["id"]]
    operator("revoke", made["id"])
    assert "not revoked" in call("fleet.get_fleet").detail


@one_database
def test_no_link_is_made_to_an_unopened_seat_that_holds_words_already(platform, http):
    def imported(tx):
        tx.journal.append([Dated(date(2026, 3, 1), Quote(text="I froze"))], platform.clock.now(), Author.MODEL)

    seats = platform.seats
    for seat in (seats.add("Oskar", by="test", furnish=imported), seats.invite("Nadia", by="test", user_md=user_md())):
        refused = http.post(f"/api/v1/tenants/{seat.tenant_id}/relink", headers=bearer(platform, "owner"))
        assert (platform.fleet.status(seat.tenant_id).state, refused.status_code) == ("invited", 400)


def test_a_cursor_gives_each_row_once_while_rows_come_and_go(platform, http):
    http.headers.update(bearer(platform, "viewer"))
    traders = sorted(add(platform) for _ in range(5))

    def walk(path, meanwhile):
        page = http.get(path, params={"limit": 2}).json()
        items = page["items"]
        meanwhile()
        while page["next"]:
            page = http.get(path, params={"limit": 2, "cursor": page["next"]}).json()
            items += page["items"]
        return items

    seen = walk("/api/v1/tenants", lambda: platform.seats.wipe(traders[0], by="test"))
    assert [each["id"] for each in seen] == traders
    whole = http.get("/api/v1/audit-log").json()["items"]
    assert walk("/api/v1/audit-log", lambda: add(platform)) == whole
    assert len(whole) > 5


def test_bad_input_is_named_and_changes_nothing(platform, http):
    trader, as_json = add(platform), {"content-type": "application/json"}
    for wrong in ("", "Bearer", "Bearer atlas_0", "Basic abc"):
        assert http.post("/api/v1/tenants", content="{", headers={"Authorization": wrong, **as_json}).status_code == 401
    http.headers.update(bearer(platform, "owner"))
    before, pause = http.get("/api/v1/audit-log").json(), f"/api/v1/tenants/{trader}/pause"
    refusals = [
        (404, "no tenant", http.delete("/api/v1/tenants/nobody")),
        (404, "no tenant", http.get("/api/v1/tenants/%00")),
        (404, "no account", http.delete("/api/v1/operators/nobody")),
        (404, "no alert", http.post("/api/v1/alerts/%00/acknowledge")),
        (422, "query.cursor", http.get("/api/v1/tenants?cursor=log.%00")),
        (422, "query.limit", http.get("/api/v1/tenants?limit=0")),
        (422, "query.state", http.get("/api/v1/tenants?state=happy")),
        (422, "body.untill", http.post(pause, json={"untill": "2026-03-09"})),
        (422, "json", http.post(pause, content="{", headers=as_json)),
        (422, "body", http.post(pause, data={"until": "2026-03-09"})),
        (400, "must come after", http.post(pause, json={"until": "2026-03-01"})),
        (400, "printable", http.post("/api/v1/tenants", content='{"name": "\\ud800"}', headers=as_json)),
        (413, "1 mb", http.post("/api/v1/tenants", json={"name": "x" * 1_000_001})),
    ]
    for status, cause, response in refusals:
        assert (response.status_code, cause in response.json()["detail"].lower()) == (status, True), response.text
    for extreme in ("0001-01-01", "9999-12-31"):
        assert len(http.get(f"/api/v1/tenants/{trader}/days?until={extreme}").json()) == 7
    assert http.get("/api/v1/tenants?q=%25%00").json() == {"items": [], "next": None}
    assert http.get("/api/v1/audit-log").json() == before
