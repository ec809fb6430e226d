import asyncio
import json
from datetime import date, timedelta

import pytest
from typer.testing import CliRunner

from atlas.cli.main import app
from atlas.cli.startup import operator, platform_here
from atlas.coach.turn.speaker import Attempt
from atlas.domain.errors import AtlasError
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.runtime.wiring.coach import build_coach
from atlas.tenants.fleet.audit_log import latest
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.registry import Route
from tests.fakes.traders import user_md

pytestmark = pytest.mark.slow


@pytest.fixture
def form(tmp_path, monkeypatch):
    monkeypatch.setenv("ATLAS_HOME", str(tmp_path / "a home? #1"))
    path = tmp_path / "USER.md"
    path.write_bytes(user_md().replace("\n", "\r\n").encode("utf-8-sig"))
    return path


def run(*arguments):
    return CliRunner().invoke(app, ["tenant", *map(str, arguments)], catch_exceptions=False).stdout


def as_json(*arguments):
    return json.loads(run(*arguments, "--json"))


def test_a_trader_whose_key_is_lost_is_listed_with_the_rest_and_shown_without_a_name(form):
    keyless, _ = as_json("add", "Nadia", "--profile", form), as_json("invite", "Oskar")
    with platform_here() as platform:
        platform.keyring.destroy(keyless["id"])
    assert [row["name"] for row in as_json("list")] == [None, "Oskar"]
    assert as_json("show", keyless["id"]).items() >= {"name": None, "state": "active"}.items()


def test_an_import_is_logged_under_the_name_of_whoever_ran_it(form, tmp_path):
    run("export", as_json("add", "Nadia", "--profile", form)["id"], tmp_path / "export")
    imported = as_json("import", tmp_path / "export")["id"]
    with platform_here() as platform:
        assert [entry.deed.actor for entry in latest(platform.fleet, 5, imported)] == [operator()]


def test_added_and_invited_traders_are_listed_and_shown(form):
    added, invited = as_json("add", "[red]Nadia", "--profile", form), as_json("invite", "Oskar")
    assert [(row["id"], row["state"]) for row in as_json("list")] == [
        (added["id"], "active"),
        (invited["id"], "invited"),
    ]
    assert as_json("show", added["id"]).items() >= {"onboarded": True, "silence_days": 0, "spent_today_usd": 0}.items()
    assert as_json("show", invited["id"])["onboarded"] is False
    assert as_json("why", added["id"]) == []
    assert "[red]Nadia" in run("list")


def test_why_shows_a_message_that_waits_and_then_how_long_its_turn_and_reply_took(form):
    trader = as_json("add", "Nadia", "--profile", form)["id"]
    with platform_here() as platform, platform.tenant(trader).writing() as tx:
        at, said = platform.clock.now() - timedelta(seconds=90), TraderMessage(text="zeppelin")
        tx.conversation.add(said, at, at.date(), InboxStatus.UNREAD, channel=ChannelName.TELEGRAM)
        tx.status.waiting_since -= 90
    assert 90 <= as_json("why", trader, "--turns")["waiting_seconds"] < 150
    assert "no turn has answered it yet" in run("why", trader)

    with platform_here() as platform:
        asyncio.run(build_coach(platform, None).answer(platform.tenant(trader), Attempt()))
    shown = as_json("why", trader, "--turns", "--days", 2)
    (turn,) = shown["turns"]
    assert (shown["waiting_seconds"], turn["delivery"], turn["model_seconds"]) == (None, "queued", 0)
    assert 90 <= turn["waited_seconds"] <= turn["total_seconds"] < 150
    printed = run("why", trader)
    assert f"{turn['total_seconds']:.1f} s" in printed
    assert "still in the outbox" in printed
    assert "zeppelin" not in printed


def test_a_new_link_ends_the_old_one(form):
    old = as_json("invite", "Oskar")
    new = as_json("relink", old["id"])
    with platform_here() as platform:
        found = [platform.registry.find(Route.WEB, each["web_link"].rsplit("/", 1)[1]) for each in (old, new)]
        assert [tenant and tenant.id for tenant in found] == [None, old["id"]]
        assert platform.registry.redeem(old["code"], 1, platform.clock.now()) is None


def test_an_export_is_readable_has_real_links_and_overwrites_nothing(form, tmp_path):
    tenant_id, folder = as_json("add", "Nadia", "--profile", form)["id"], tmp_path / "out"
    with platform_here() as platform, platform.tenant(tenant_id).writing() as tx:
        said = TraderMessage(text="# naïve\nsecond line")
        tx.conversation.add(said, platform.clock.now(), date(2026, 3, 2), InboxStatus.DONE, channel=ChannelName.WEB)
    run("export", tenant_id, folder)

    assert (folder / "USER.md").read_text() == user_md()
    assert "> \\# naïve\n> second line" in (folder / "conversation.md").read_text()
    assert json.loads((folder / "memory/user-state.json").read_text())["level"] == 1
    assert [(folder / name).is_symlink() for name in ("SOUL.md", "AGENTS.md", "knowledge")] == [True] * 3
    assert (folder / "knowledge/INDEX.md").read_text()
    with pytest.raises(AtlasError, match="not empty"):
        run("export", tenant_id, folder)


def test_an_error_is_one_line_on_standard_error_and_adds_nobody(atlas, form):
    form.write_text(user_md(timezone="Mars/Olympus"))
    for arguments, cause in [(["add", "Nadia", "--profile", form], "timezone"), (["show", "nobody"], "no tenant")]:
        done = atlas.run("tenant", *arguments, "--json")
        assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
        assert cause in done.stderr
    assert atlas.json("tenant", "list") == []
