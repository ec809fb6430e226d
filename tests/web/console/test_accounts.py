"""Accounts: setting one up, signing in, losing one, and what a restore makes of them."""

import re
import shutil
from dataclasses import replace
from datetime import timedelta

import httpx
import pytest
from pydantic import SecretStr

from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.ops.sign_in.guesses import FAILURE_SECONDS, MOST_FAILURES, MOST_FAILURES_FROM_AN_ADDRESS
from atlas.runtime.wiring.console import console_link
from atlas.settings import Settings
from atlas.tenants.fleet.audit_log import latest
from tests.fakes.oidc import CLIENT_ID, CLIENT_SECRET, FakeOidc, signing_key
from tests.ops.backups.machines import back_up, restored
from tests.web.console.test_console import add, later, words
from tests.web.operators import PASSWORD, OperatorBrowser, Person, bearer, console_of, enrol, has_a_session

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)]


@pytest.fixture
def app(platform):
    return console_of(platform)


def logged(platform):
    return [(row.deed.actor, row.deed.action) for row in latest(platform.fleet, 100)]


def test_the_printed_link_makes_the_first_owner_and_then_opens_nothing(platform, app):
    link, browser, other, trader = console_link(platform, ""), OperatorBrowser(app), OperatorBrowser(app), add(platform)
    browser.get(link)
    other.get(link)
    set_up = re.search(r'id="link">([^<]+)', browser.submit("/accounts/add", name="Zoë  Li", role="owner").text)[1]
    zoe = Person("zoë li", re.search(r'id="secret">([^<]+)', browser.get(set_up).text)[1].replace(" ", ""))
    fields = {"key": set_up.partition("=")[2], "password": PASSWORD, "again": PASSWORD, "code": zoe.code()}
    for cause, typed in {
        "differ": {"again": "other"},
        "12 to 256": {"password": "short", "again": "short"},
        "too easy": {"password": "a" * 12, "again": "a" * 12},
        "not the code": {"code": "é"},
    }.items():
        assert cause in words(browser.post("/console/set-up", data=fields | typed))
    assert other.signed_in()
    assert "Your account is ready" in words(browser.post("/console/set-up", data=fields))

    assert browser.get(set_up).status_code == 404
    other.get(link)
    other.post("/console/sign-in", data={"password": link.partition("=")[2]})
    assert (other.signed_in(), console_link(platform, "")) == (False, "/console")
    other.sign_in(zoe, password=PASSWORD.replace("é", "e\N{COMBINING ACUTE ACCENT}"))
    other.submit(f"/traders/{trader}/pause", name="Somebody Else")
    assert logged(platform)[-1] == ("console:Zoë Li", "paused")
    stored = b"".join(path.read_bytes() for path in platform.home.path.rglob("*") if path.is_file())
    assert [each for each in (zoe.secret, "$argon2", fields["key"]) if each.encode() in stored] == []


def test_signing_in_takes_the_password_and_a_code_that_is_fresh(platform, app, monkeypatch):
    (maria, _), browser = enrol(platform, app, "maria", "owner"), OperatorBrowser(app)
    code = maria.code()
    refused = [
        browser.sign_in(maria, **typed)
        for typed in ({"code": ""}, {"code": code, "password": "not the password"}, {"code": code, "name": "nobody"})
    ]
    assert {(each.status_code, words(each)) for each in refused} == {(403, words(refused[0]))}
    assert browser.sign_in(maria, code=f"{code[:3]} {code[3:]}").url.path == "/console"
    assert OperatorBrowser(app).sign_in(maria, code=code).status_code == 403
    later(monkeypatch, 300)
    assert OperatorBrowser(app).sign_in(maria, code=code).status_code == 403


def test_guesses_are_limited_for_a_name_from_anywhere_and_for_an_address_at_any_name(platform, app, monkeypatch):
    maria, at_her_desk = enrol(platform, app, "maria", "owner")
    for number in range(MOST_FAILURES):
        assert OperatorBrowser(app, client=(f"192.0.2.{number}", 1)).sign_in(maria, code="x").status_code == 403
    browser = OperatorBrowser(app)
    assert (browser.sign_in(maria, name=" MARIA").status_code, at_her_desk.signed_in()) == (429, True)
    later(monkeypatch, FAILURE_SECONDS + 1)
    assert browser.sign_in(maria).url.path == "/console"
    tried = [
        browser.sign_in(maria, name=f"n{n}", code="").status_code for n in range(MOST_FAILURES_FROM_AN_ADDRESS + 1)
    ]
    assert tried == [403] * MOST_FAILURES_FROM_AN_ADDRESS + [429]


def test_each_way_of_ending_a_session_ends_it_at_once(platform, app, monkeypatch):
    (_, owner), (sam, first) = enrol(platform, app, "maria", "owner"), enrol(platform, app, "sam", "support")

    def another(**typed):
        later(monkeypatch, 30)
        (browser := OperatorBrowser(app)).sign_in(sam, **typed)
        assert browser.signed_in()
        return browser

    second = another()
    assert "no such session" in words(first.submit("/account/end-session", session="\0"))
    first.submit("/account/end-session", session=first.field("session"))
    assert (first.signed_in(), second.signed_in()) == (True, False)

    second, new = another(), {"password": "quite another password", "again": "quite another password"}
    later(monkeypatch, 30)
    assert "do not match" in words(first.submit("/account/password", present="wrong", code="", **new))
    assert "is changed" in words(first.submit("/account/password", present=PASSWORD, code=sam.code(), **new))
    assert (first.signed_in(), second.signed_in()) == (True, False)
    owner.submit("/accounts/end-sessions", name="sam")
    assert not first.signed_in()

    third, token = another(password=new["password"]), bearer(platform, "support", "sam")
    reset = {"name": "sam", "form_id": "once"}
    link = re.search(r'id="link">([^<]+)', owner.submit("/accounts/reset", **reset).text)[1]
    assert "sent already" in words(owner.submit("/accounts/reset", **reset))
    assert (third.signed_in(), third.get("/api/v1/tenants", headers=token).status_code) == (False, 401)
    assert third.get(link).status_code == 200
    platform.clock.set(platform.clock.now() + timedelta(days=3))
    assert third.get(link).status_code == 404


def test_a_role_holds_from_the_next_request_and_the_last_owner_stays(platform, app):
    (_, maria), (_, sam) = enrol(platform, app, "maria", "owner"), enrol(platform, app, "sam", "owner")
    token = bearer(platform, "owner", "Sam")
    maria.submit("/accounts/role", name="sam", role="viewer")
    assert sam.get("/console/accounts").status_code == sam.get("/api/v1/operators", headers=token).status_code == 403
    assert 'method="post" action="/console/traders' not in sam.get(f"/console/traders/{add(platform)}").text
    refusals = {
        "only owner": maria.submit("/accounts/remove", name="maria"),
        "Make someone else": maria.submit("/accounts/role", name="maria", role="support"),
        "has an account already": maria.submit("/accounts/add", name="SAM", role="viewer"),
        "A name has": maria.submit("/accounts/add", name="<b>", role="viewer"),
        "must be one of": maria.submit("/accounts/add", name="kim", role="root"),
        "no token of theirs": maria.submit("/tokens/make", name="sam", role="support"),
    }
    assert [cause for cause, response in refusals.items() if cause not in words(response)] == []
    maria.submit("/accounts/remove", name="sam")
    enrol(platform, app, "sam", "owner")
    assert (sam.signed_in(), sam.get("/api/v1/tenants", headers=token).status_code) == (False, 401)


@pytest.mark.parametrize(("change", "status"), [("remove", 401), ("reset", 401), ("role", 403)])
def test_a_token_made_under_another_name_keeps_no_more_than_its_maker_has(platform, app, change, status):
    (_, maria), (_, sam) = enrol(platform, app, "maria", "owner"), enrol(platform, app, "Sam", "owner")

    def made_in_the_console(browser, name):
        return re.search(r'id="token">([^<]+)', browser.submit("/tokens/make", name=name, role="owner").text)[1]

    def answer_to(secret):
        return maria.get("/api/v1/operators", headers={"Authorization": f"Bearer {secret}"}).status_code

    by_api = sam.post(
        "/api/v1/tokens", json={"name": "sync", "role": "owner"}, headers=bearer(platform, "owner", "sam")
    )
    secrets = [made_in_the_console(sam, "reports"), by_api.json()["token"], made_in_the_console(maria, "nightly")]
    assert list(map(answer_to, secrets)) == [200, 200, 200]
    maria.submit(f"/accounts/{change}", name="sam", role="viewer")
    assert list(map(answer_to, secrets)) == [status, status, 200]


@pytest.mark.parametrize("source", ["backup", "copy"])
def test_a_restore_revives_no_account_role_token_or_session(platform, app, tmp_path, source):
    accounts, key, settings = platform.accounts, None, platform.settings
    browsers = [enrol(platform, app, name, "owner")[1] for name in ("maria", "sam", "kim")]
    revoked = accounts.make_token("script", OperatorRole.OWNER, by="test")
    if source == "copy":
        platform.copies.write(platform.copies.at(str(tmp_path / source)), platform.master_keys.in_use()[0].id, "test")
        platform.master_keys.save_to(key := tmp_path / "saved.key")
        settings = Settings(home=tmp_path / "empty")
    else:
        back_up(platform, tmp_path / source)
    assert has_a_session(platform, browsers[0])
    accounts.end_sessions("maria", by="test")
    accounts.remove("sam", by="test")
    accounts.set_role("kim", OperatorRole.VIEWER, by="test")
    accounts.revoke_token(revoked.token.id, by="test")
    made_since = accounts.make_token("script", OperatorRole.VIEWER, by="test")

    with restored(settings, tmp_path / source, key) as (after, _):
        roles = {each.name: each.role for each in after.accounts.store.read().accounts}
        assert roles == {"maria": "owner", "kim": "viewer"}
        assert [after.accounts.token_for(each.secret) for each in (revoked, made_since)] == [None, made_since.token]
        assert not any(has_a_session(after, browser) for browser in browsers)


def test_accounts_survive_a_racing_writer_and_one_lost_store_and_never_fall_back(platform, app):
    accounts, (_, browser) = platform.accounts, enrol(platform, app, "maria", "owner")

    def overtaken(directory):
        if not directory.named("sam"):
            accounts.add("sam", OperatorRole.VIEWER, by="test")
        directory.named("maria").name = "Maria"

    accounts.change(overtaken)
    assert [each.name for each in accounts.store.read().accounts] == ["Maria", "sam"]
    shutil.rmtree(platform.home.keys)
    assert browser.signed_in()
    with pytest.raises(AtlasError, match="missing or empty"):
        accounts.remove("sam", by="test")
    max((platform.home.key_mirror / "operators").iterdir()).write_bytes(b"damaged")
    assert browser.get("/api/v1/tenants", headers={"Authorization": "Bearer x"}).status_code == 503
    assert (browser.get("/console").status_code, console_link(platform, "")) == (503, "/console")


def test_single_sign_on_lets_in_only_the_person_whom_an_owner_named(platform):
    with FakeOidc() as provider:
        sso = {"oidc_issuer": provider.url, "oidc_client_id": CLIENT_ID, "oidc_client_secret": SecretStr(CLIENT_SECRET)}
        with pytest.raises(AtlasError, match="not set up"):
            platform.accounts.add("Inês", OperatorRole.SUPPORT, by="test", sso_email="ines@example.com")
        app = console_of(platform := replace(platform, settings=platform.settings.model_copy(update=sso)))
        platform.accounts.add("Inês", OperatorRole.SUPPORT, by="test", sso_email="ines@Example.com")
        network, ines = httpx.Client(), provider.person

        def way_back(browser):
            there = browser.get("/console/sso?next=/console/alerts", follow_redirects=False).headers["location"]
            return network.get(there).headers["location"]

        def attempt(person=(), claims=(), key=None):
            provider.person, provider.claims, provider.key = ines | dict(person), dict(claims), key or signing_key()
            browser = OperatorBrowser(app)
            landed = browser.get(way_back(browser))
            assert browser.signed_in() == (landed.url.path == "/console/alerts")
            return words(landed)

        assert "no verified email" in attempt({"email_verified": False})
        assert "waiting for eve@example.com" in attempt({"email": "eve@example.com"})
        for wrong in ({"aud": "another"}, {"iss": "https://another.test"}, {"nonce": "another"}, {"exp": 1}):
            assert "was refused" in attempt(claims=wrong)
        assert "was refused" in attempt(key=signing_key("another"))
        assert "did not begin in this browser" in words(OperatorBrowser(app).get(way_back(OperatorBrowser(app))))
        assert [each for each in logged(platform) if each[0] != "test"] == []

        provider.thin = True
        assert "Nothing is waiting" in attempt()
        assert logged(platform)[-1] == ("console:Inês", "operator_signed_in")
        assert "Nothing is waiting" in attempt({"email": "ines.new@example.com"})
        assert "No account here" in attempt({"sub": "whoever has the address now"})
        back = way_back(browser := OperatorBrowser(app))
        provider.go_down()
        assert "no usable answer" in words(browser.get(back))
