"""The console over HTTP, on storage alone. The demo's test drives it in Chromium."""

import html
import re
import time
from dataclasses import replace
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from pydantic import SecretStr

from atlas.coach.safety.response import begin_hold
from atlas.domain.business.money import Allowance
from atlas.domain.operating.roles import ProcessRole
from atlas.domain.status import TenantState
from atlas.ops.alfred.findings import AlfredReport, Finding, HealthCheck
from atlas.ops.alfred.last_report import keep_report
from atlas.ops.sign_in.guesses import FAILURE_SECONDS, MOST_FAILURES
from atlas.ops.sign_in.sessions import SESSION_SECONDS
from atlas.ops.views.fleet_summary import summary
from atlas.ops.views.trader_list import PAGE_SIZE
from atlas.runtime.wiring.console import console_link, console_routers
from atlas.simulation.demo.extras import BackgroundTrader
from atlas.simulation.traders.cast import cast_of
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import turns
from atlas.tenants.fleet.audit_log import latest
from atlas.tenants.fleet.presence import renew_presence
from atlas.web.pages import application
from tests.fakes.traders import user_md

pytestmark = pytest.mark.slow

PASSWORD = "a long enough pässword"
one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class Browser(TestClient):
    """On a replica of its own."""

    def __init__(self, platform, password=PASSWORD, address="192.0.2.1"):
        settings = platform.settings.model_copy(update={"console_password": password and SecretStr(password)})
        self.routers = console_routers(replace(platform, settings=settings), "https://atlas.test", in_production=False)
        super().__init__(application(self.routers), client=(address, 1))

    def sign_in(self, password=PASSWORD, **fields):
        return self.post("/console/sign-in", data={"password": password, "name": "maria", **fields})

    def signed_in(self):
        return self.get("/console/log").url.path == "/console/log"

    def form_token(self):
        return re.search(r'name="form_token" value="(\w+)"', self.get("/console/invite").text)[1]

    def submit(self, path, **fields):
        return self.post(f"/console{path}", data={"form_token": self.form_token(), **fields})

    def read(self, path=""):
        response = self.get(f"/console{path}")
        assert response.status_code == 200, words(response)
        return words(response)


def words(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def add(platform, name="Nadia", **options):
    now = platform.clock.now()
    return platform.registry.create(name, now, TenantState.ACTIVE, user_md=user_md(), **options).tenant_id


def deeds(platform):
    return [each.deed.action for each in latest(platform.fleet, 100) if each.deed.actor == "console"]


def later(monkeypatch, seconds):
    real = time.time
    monkeypatch.setattr(time, "time", lambda: real() + seconds)


@pytest.fixture
def console(platform):
    browser = Browser(platform)
    browser.sign_in()
    return browser


@one_database
def test_every_page_needs_a_session_and_every_change_its_form_token(platform, console):
    trader, stranger, colleague = add(platform), Browser(platform), Browser(platform)
    colleague.sign_in()
    routes = [route for route in console.routers[0].routes if route.openapi_extra]
    assert len(routes) > 15
    for route in routes:
        (method,), path = route.methods, re.sub(r"\{\w+\}", trader, route.path)
        fields = {"name": "Eve", "confirmation": f"wipe {trader}"}
        assert stranger.request(method, path, data=fields).url.path == "/console/sign-in"
        for token in ("", "é", colleague.form_token()) if method == "POST" else ():
            assert console.post(path, data={**fields, "form_token": token}).status_code == 403
    assert deeds(platform) == []


@one_database
def test_a_session_crosses_replicas_and_ends_with_time_a_new_password_or_signing_out(platform, console, monkeypatch):
    copied, colleague = {cookie.name: cookie.value for cookie in console.cookies.jar}, Browser(platform)
    colleague.sign_in()

    def elsewhere(password=PASSWORD, edit=str):
        other = Browser(platform, password)
        other.cookies = {name: edit(value) for name, value in copied.items()}
        return other.signed_in()

    assert elsewhere()
    assert not elsewhere(edit=lambda value: value[:40] + value[40:].swapcase())
    assert not elsewhere("another long password")
    with monkeypatch.context() as patch:
        later(patch, SESSION_SECONDS + 5)
        assert not elsewhere()
    console.submit("/sign-out")
    assert (console.signed_in(), elsewhere(), colleague.signed_in()) == (False, False, True)


def test_wrong_passwords_are_counted_across_replicas_and_forgiven_in_time(platform, monkeypatch):
    first, second = Browser(platform), Browser(platform)
    assert all(first.sign_in().status_code == 200 for _ in range(MOST_FAILURES + 1))
    assert [first.sign_in("wrong").status_code for _ in range(MOST_FAILURES)] == [403] * MOST_FAILURES
    assert second.sign_in().status_code == 429
    assert first.signed_in()
    later(monkeypatch, FAILURE_SECONDS + 1)
    assert second.sign_in().status_code == 200


@one_database
def test_the_printed_link_signs_in_only_where_no_password_was_chosen(platform):
    link = console_link(platform, "", "/alerts")
    assert Browser(platform, None).get(link).url.path == "/console/alerts"
    for attempt in (link, f"/console/sign-in?key={PASSWORD}"):
        assert Browser(platform).get(attempt).url.path == "/console/sign-in"
    in_production = TestClient(application(console_routers(platform, "", in_production=True)))
    assert "Nobody can sign in here yet" in in_production.get(link).text


@one_database
def test_signing_in_leads_only_to_the_console_and_sets_a_guarded_cookie(platform):
    browser, fields = Browser(platform), {"password": PASSWORD}
    for wanted in ("https://example.test/console", "//example.test", "/console/../chat/x", "/console\n"):
        assert browser.sign_in(next=wanted).url.path == "/console"
    behind_a_proxy = {"headers": {"x-forwarded-proto": "https"}, "follow_redirects": False}
    cookie = browser.post("/console/sign-in", data=fields, **behind_a_proxy).headers["set-cookie"]
    assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/console"} <= set(cookie.split("; "))


def test_the_fleet_and_a_timeline_add_up_to_what_each_trader_s_own_books_say(platform, console):
    now = platform.clock.now()
    cast = cast_of(3, 1, now - timedelta(days=16))[1:]
    ghost, steady = (BackgroundTrader.join(platform.registry, trader, now) for trader in cast)
    seen = summary(platform.fleet, now)
    with platform.tenant(ghost).reading() as one, platform.tenant(steady).reading() as other:
        for day in seen.days:
            assert day.spent == sum(tx.ledger.spent(Allowance.DAILY, day.day) for tx in (one, other))
            assert day.wrote == sum(bool((stored := tx.days.get(day.day)) and stored.spoke) for tx in (one, other))
    assert max(day.wrote for day in seen.days) == 2
    assert "Coached 2" in console.read()
    assert "1 silent" in console.read()
    assert cast[0].name in console.read("/traders?flag=silent")
    assert cast[1].name not in console.read("/traders?flag=silent&order=spend_today")

    page = console.read(f"/traders/{ghost}")
    assert "Atlas is giving them room" in page
    assert "Europe/London" in page
    assert "debrief sent" not in page
    assert "debrief sent" in console.read(f"/traders/{ghost}?until=2026-02-20")
    assert "No words were written" not in page


@one_database
def test_the_list_is_paged_found_by_any_id_and_opens_only_the_tenants_that_it_shows(platform, console, monkeypatch):
    ids = [add(platform, f"Trader {number}", telegram_chat=1000 + number) for number in range(PAGE_SIZE + 2)]
    opened, real = [], platform.registry.open
    monkeypatch.setattr(platform.registry, "open", lambda tenant_id: opened.append(tenant_id) or real(tenant_id))
    console.read()
    assert opened == []
    console.read("/traders")
    assert len(opened) == PAGE_SIZE
    assert "Page 2 of 2" in console.read("/traders?page=99")
    assert sorted(opened) == sorted(ids)
    for text in ("1003", f" {ids[3][:10].upper()} "):
        assert "1 trader Invite" in (found := console.read(f"/traders?q={text}"))
        assert "Trader 3" in found
    assert "Nobody matches" in console.read("/traders?q=%25%00")


def test_a_trader_s_page_shows_a_waiting_message_and_turns_with_or_without_timings(platform, console):
    trader, now = add(platform), platform.clock.now()
    with platform.tenant(trader).writing() as tx:
        row = {"at": now, "release": "r", "flow": "debrief", "voice": "basic", "events": "fallback:model_busy"}
        tx.scope.insert(turns, id=tx.scope.next_id(), **row)
        timings = {"attempt": 3, "waited_seconds": 19.5, "model_seconds": 2.0, "total_seconds": 22.0}
        tx.scope.insert(turns, id=tx.scope.next_id(), **row, **timings)
        tx.status.start_waiting(time.time())
    page = console.read(f"/traders/{trader}")
    assert "fell back, model busy 3 19.5 s 2.0 s 22.0 s" in page
    assert page.count("fell back") == 2
    assert "no turn has answered it yet" in page


def test_each_action_takes_effect_and_is_logged(platform, console):
    trader = add(platform)
    here = f"/traders/{trader}"
    assert "Paused until Mon 9 Mar" in words(console.submit(f"{here}/pause", until="2026-03-09"))
    assert "Paused until further notice" in words(console.submit(f"{here}/pause"))
    assert "Coached as usual" in words(console.submit(f"{here}/resume"))

    with platform.tenant(trader).writing() as tx:
        advance_to_today(tx, platform.clock.now())
        begin_hold(tx, platform.clock.now())
    assert "1 trader may be in crisis" in console.read()
    (alert,) = platform.fleet.open_alerts()
    assert "On hold" in words(console.submit(f"/alerts/{alert.id}/acknowledge"))
    assert "acknowledged already" in words(console.submit(f"/alerts/{alert.id}/acknowledge"))
    console.submit(f"{here}/release")
    assert platform.fleet.status(trader).hold_since is None

    assert "Archived, so not coached" in words(console.submit(f"{here}/end"))
    assert "Coached as usual" in words(console.submit(f"{here}/restore"))
    assert console.submit(f"{here}/wipe", confirmation="wipe").status_code == 400
    assert platform.fleet.status(trader).state is TenantState.ACTIVE
    assert "Nadia" not in words(console.submit(f"{here}/wipe", confirmation=f" Wipe  {trader}"))
    assert platform.fleet.status(trader).state is TenantState.WIPED
    assert [deed for deed in deeds(platform) if deed != "state_changed"] == [
        *("paused", "paused", "resumed", "alert_acknowledged", "hold_released", "ended", "restored", "wiped")
    ]
    assert "Hold released" in console.read("/log")


@one_database
def test_a_name_stays_text_and_no_link_is_made_to_a_conversation_that_has_begun(platform, console):
    invited = console.submit("/invite", name="<b>Zoë</b>")
    assert "<b>Zoë</b> is invited" in words(invited)
    assert "https://atlas.test/chat/" in invited.text
    assert "<b>Zoë</b>" in console.read("/traders")
    assert console.submit(f"/traders/{platform.fleet.statuses()[0].id}/relink").status_code == 200
    assert console.submit(f"/traders/{add(platform)}/relink").status_code == 400


@one_database
def test_bad_input_is_named_and_changes_nothing(platform, console):
    trader = add(platform)
    refusals = {
        "must come after 2026-03-02": console.submit(f"/traders/{trader}/pause", until="2026-03-02"),
        "not a date": console.submit(f"/traders/{trader}/pause", until="soon"),
        "nothing to restore": console.submit(f"/traders/{trader}/restore"),
        "1 to 80 printable": console.submit("/invite", name=" "),
        "no trader with that id": console.get("/console/traders/nobody"),
        "whole number": console.get("/console/traders?page=0"),
        "state must be one of": console.get("/console/traders?state=happy"),
        "nothing to roll back": console.submit("/releases/roll-back", release=platform.releases.current().id),
    }
    for cause, response in refusals.items():
        assert cause in words(response)
        assert response.status_code in (400, 404)
    assert deeds(platform) == []
    for extreme in ("0001-01-01", "9999-12-31"):
        console.read(f"/traders/{trader}?until={extreme}")


@one_database
def test_alfred_s_findings_show_even_for_a_trader_whose_key_is_lost_and_so_does_his_own_absence(platform, console):
    trader, now = add(platform), platform.clock.now()
    platform.keyring.destroy(trader)
    keep_report(platform.fleet, AlfredReport(now, (Finding(HealthCheck.KEY_MISSING, now, now, traders=(trader,)),)))
    assert HealthCheck.KEY_MISSING.meaning in console.read()
    assert HealthCheck.KEY_MISSING.meaning in console.read(f"/traders/{trader}")
    assert trader in console.read("/traders?flag=flagged_by_Alfred")
    assert "docs/runbook.md#atlaskeymissing" in console.read()
    linked = Browser(replace(platform, settings=platform.settings.model_copy(update={"docs_url": "https://git.test"})))
    linked.sign_in()
    assert '<a href="https://git.test/runbook.md#atlaskeymissing"' in linked.get(f"/console/traders/{trader}").text

    keep_report(platform.fleet, AlfredReport(now, ()))
    renew_presence(platform.fleet, "process", set(ProcessRole) - {ProcessRole.ALFRED})
    assert "Not running: alfred." in console.read()
    renew_presence(platform.fleet, "process", [ProcessRole.ALFRED])
    assert "All is well" in console.read()
    platform.clock.set(now + timedelta(minutes=6))
    assert "Alfred has stopped" in console.read()
    assert "All is well" not in console.read()


@one_database
def test_a_worse_release_stands_out_and_one_form_rolls_back_once(platform, console):
    now, soul = platform.clock.now(), platform.releases.current().files["SOUL.md"]
    good, bad = (platform.releases.publish({"SOUL.md": f"{soul}\nBe {how}.\n"}, now).id for how in ("kind", "bold"))
    with platform.tenant(add(platform)).writing() as tx:
        for number in range(200):
            release, events = (bad, "refused:forecast" * (number % 2)) if number >= 100 else (good, "")
            at = now + timedelta(seconds=number)
            tx.scope.insert(turns, id=-number, at=at, release=release, flow="free", voice="model", events=events)
    assert "forecast differs 0.0% 0 50.0% 50" in console.read("/releases")
    assert "Rolled back" in words(console.submit("/releases/roll-back", release=bad))
    assert console.submit("/releases/roll-back", release=bad).status_code == 400
    assert platform.releases.current().id == good
    assert deeds(platform) == ["release_rolled_back"]
