"""A web customer's ways back to their chat, and the pages around them, on storage alone."""

import asyncio
import re
from dataclasses import replace
from datetime import UTC, timedelta
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from atlas.billing.links import BillingLinks
from atlas.billing.signup.email_sign_in import LINK_LASTS, MOST_EMAILS, CheckoutAddresses
from atlas.domain.status import TenantState
from atlas.messaging.channels.web_links import ChatLinks
from atlas.runtime.wiring.billing import Billing
from atlas.settings import Settings
from atlas.tenants.records.subscriptions import activate, amend_account
from atlas.tenants.registry import CODE_LASTS, Route
from atlas.web.chat.routes import WebChat
from atlas.web.pages import application
from atlas.web.signup.sign_in import MOST_FROM_ONE
from tests.fakes.smtp import smtp_server
from tests.fakes.stripe import error
from tests.web.operators import console_of, enrol

pytestmark = pytest.mark.slow

URL, DANA = "https://coach.test", "Dana@example.com"
one_database = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class Site:
    def __init__(self, platform, stripe, mailbox):
        self.platform, self.stripe, self.mailbox = platform, stripe, mailbox
        self.now = platform.clock.now().astimezone(UTC)
        platform.clock.now = lambda: self.now

    def browser(self, **settings):
        """A new one, on a replica of its own."""
        platform = replace(self.platform, settings=self.platform.settings.model_copy(update=settings))
        intake = SimpleNamespace(receive=lambda *_: asyncio.sleep(0), releases=platform.releases)
        chat = WebChat(ChatLinks(platform.registry, platform.clock), intake, None, None, sets_cookie=True)
        routers = [chat.router(), *Billing(platform, None, URL, None).routers()]
        return TestClient(application(routers), URL, follow_redirects=False)

    def buy(self, email=DANA, page="/signup"):
        """Gives the receipt's address."""
        browser = self.browser()
        form = dict(re.findall(r'name="(?!portal)(\w+)" value="([^"]*)"', browser.get(page).text))
        checkout = browser.post(page, data=form).headers["location"].rpartition("/")[2]
        subscription = self.stripe.pay(checkout, email=email, name="Dana  Whitfield")
        receipt = self.stripe.success_url(checkout)
        assert browser.get(receipt).status_code == 200
        self.tenant = self.platform.registry.find(Route.STRIPE, subscription)
        customer = self.stripe.subscriptions[subscription]["customer"]
        if self.platform.registry.find(Route.CUSTOMER, customer) is None:
            with self.tenant.writing() as tx:
                self.platform.registry.bind(tx, Route.CUSTOMER, customer)
                amend_account(tx, customer=customer)
        return receipt

    def open_chat(self):
        with self.tenant.writing() as tx:
            activate(tx, self.now)

    def billing_link(self):
        return BillingLinks(self.platform.registry, URL).of(self.platform.fleet.status(self.tenant.id))

    def ask(self, email=DANA):
        """Gives the links that were mailed."""
        before = len(self.mailbox.messages)
        assert self.browser().post("/signin", data={"email": email}).status_code == 200
        return [link for each in self.mailbox.messages[before:] for link in re.findall(r"https\S+", each.get_content())]

    def owner_of(self, link):
        tenant = self.platform.registry.find(Route.WEB, link.rpartition("/")[2])
        return tenant and tenant.id


@pytest.fixture
def site(platform, stripe, monkeypatch):
    with smtp_server() as mailbox:
        env = {"ATLAS_SMTP_URL": f"smtp://127.0.0.1:{mailbox.port}", "ATLAS_SUPPORT_EMAIL": "help@coach.test"}
        env |= {"ATLAS_STRIPE_PRICE": "price_regular", "ATLAS_ALERTS_BY_PROMETHEUS": "true"}
        for name, value in (stripe.env | env).items():
            monkeypatch.setenv(name, value)
        yield Site(replace(platform, settings=Settings(home=platform.settings.home)), stripe, mailbox)


def chat_in(page):
    return next(iter(re.findall(r'https://[^"]+/chat/[^"]+', page.text)), None)


def test_an_emailed_link_outlasts_a_scanner_works_once_and_leaves_the_bookmark_working(site):
    bookmark = chat_in(site.browser().get(site.buy()))
    [link] = site.ask(" dana@EXAMPLE.com ")

    scanned = [site.browser().request(method, link) for method in ("HEAD", "GET", "GET")]
    assert [(page.status_code, chat_in(page)) for page in scanned] == [(200, None)] * 3
    chat = site.browser().post(link).headers["location"]

    assert site.owner_of(chat) == site.owner_of(bookmark) == site.tenant.id
    assert [site.browser().request(method, link).status_code for method in ("GET", "POST")] == [404, 404]
    stored = b"".join(path.read_bytes() for path in site.platform.home.path.parent.rglob("*") if path.is_file())
    assert b"dana@" not in stored.lower()


@one_database
@pytest.mark.parametrize("ending", ["time", "relink", "wipe"])
def test_an_emailed_link_ends(site, ending):
    site.buy()
    [link] = site.ask()
    if ending == "time":
        site.now += LINK_LASTS
    else:
        getattr(site.platform.seats, ending)(site.tenant.id, by="test")
    assert [site.browser().request(method, link).status_code for method in ("GET", "POST")] == [404, 404]
    assert len(site.ask()) == (ending != "wipe")


@one_database
def test_the_page_tells_nobody_who_is_a_member_and_floods_no_mailbox(site):
    site.buy()
    browser = site.browser()

    def answer(email):
        page = browser.post("/signin", data={"email": email})
        return page.status_code, page.text.replace(email, "")

    usual = answer("nobody@example.com")
    site.mailbox.refusal = "451 Try later"
    assert answer(DANA) == usual
    site.mailbox.refusal = None
    assert {answer(DANA) for _ in range(MOST_EMAILS + 1)} == {usual}
    assert (site.ask(), site.mailbox.recipients) == ([], [DANA] * (MOST_EMAILS - 1))

    for bad in (
        "",
        "dana",
        "dana@example.com\r\nBcc: eve@example.com",
        "dana@example.com,e@x.io",
        "\N{KELVIN SIGN}@example.com",
    ):
        assert answer(bad)[0] == 400
    assert 429 in {answer("nobody@example.com")[0] for _ in range(2 * MOST_FROM_ONE + 1)}


@one_database
def test_neither_a_change_at_stripe_nor_a_second_buyer_takes_an_address_over(site):
    site.buy()
    site.ask()
    first = site.tenant.id
    for customer in site.stripe.customers.values():
        customer["email"] = "eve@example.com"
    assert site.ask("eve@example.com") == []

    site.buy()
    site.ask("nobody@example.com")
    assert {site.owner_of(site.browser().post(link).headers["location"]) for link in site.ask()} == {
        first,
        site.tenant.id,
    }


@one_database
def test_the_operator_corrects_an_address_or_takes_it_away(site):
    site.buy()
    site.platform.seats.set_email(site.tenant.id, "right@example.com", by="test")
    assert (len(site.ask()), len(site.ask("right@example.com"))) == (0, 1)
    site.platform.seats.set_email(site.tenant.id, None, by="test")
    assert site.ask() + site.ask("right@example.com") == []


@one_database
def test_a_seat_in_telegram_is_sent_no_link(site):
    site.buy()
    with site.tenant.writing() as tx:
        tx.documents.set_identity(tx.documents.identity().model_copy(update={"telegram_chat": 1}))
    assert site.ask() == []
    assert "in Telegram" in site.mailbox.messages[0].get_content()


@one_database
def test_a_receipt_leads_to_the_chat_for_a_week_then_only_in_their_own_browser_and_not_after_a_relink(site):
    receipt, own = site.buy(), site.browser(smtp_url=None)
    site.open_chat()
    chat = chat_in(own.get(receipt))
    own.post(f"{chat}/open", json={})
    site.now += CODE_LASTS

    assert [chat_in(each.get(receipt)) for each in (own, site.browser())] == [chat, None]
    assert [chat_in(each.get("/signin")) for each in (own, site.browser())] == [chat, None]

    site.platform.seats.relink(site.tenant.id, by="test")
    assert (own.get(receipt).status_code, "/billing/" in own.get(receipt).text) == (404, False)
    assert chat_in(own.get("/signin")) is None


@one_database
def test_paying_through_a_billing_link_does_not_open_the_chat(site):
    invited, own = site.platform.seats.invite("Dana", by="test"), site.browser()
    site.tenant = site.platform.tenant(invited.tenant_id)
    own.post(f"/chat/{invited.web_token}/open", json={})
    site.open_chat()
    site.platform.seats.end(invited.tenant_id, by="test")
    site.now += timedelta(days=1)

    receipt = site.buy("eve@example.com", site.billing_link())

    assert (chat_in(site.browser().get(receipt)), site.ask("eve@example.com")) == (None, [])
    assert site.owner_of(chat_in(own.get(receipt))) == invited.tenant_id
    own.post("/signin", data={"forget": "yes"})
    assert chat_in(own.get(receipt)) is None


@one_database
def test_without_stripe_the_billing_page_still_says_where_they_stand(site):
    site.buy()
    site.open_chat()
    site.stripe.script.extend([error(400)] * 2)

    page = site.browser().post(site.billing_link(), data={"portal": "yes"})
    assert ("has not been cancelled" in page.text, "been charged" in page.text) == (True, False)
    assert site.platform.seats.end(site.tenant.id, by="test") is TenantState.ARCHIVED
    page = site.browser().get(site.billing_link())
    assert (page.status_code, "record is kept until" in page.text, "isn't answering" in page.text) == (200, True, True)


@one_database
def test_only_the_shop_window_may_be_indexed_and_no_browser_is_shown_json(site):
    browser = site.browser()
    assert browser.get("/").headers["location"] == "/signup"
    pages = ["/signup", "/legal", "/signup/done", "/signin", "/chat/x", "/billing/x"]
    assert [page for page in pages if "x-robots-tag" not in browser.get(page).headers] == ["/signup", "/legal"]
    for path in ("/nowhere", "/chat/x/attachments/1"):
        page = browser.get(path, headers={"Accept": "text/html"})
        assert (page.status_code, "Find my chat" in page.text) == (404, True)


@one_database
def test_support_finds_a_buyer_and_sends_their_link_without_seeing_it(site):
    site.buy()
    platform, here = site.platform, f"/traders/{site.tenant.id}"
    support = enrol(platform, console_of(platform), "sam", "support")[1]
    ((customer_id, customer),) = site.stripe.customers.items()
    for text in ("whitfield", DANA, customer_id):
        assert "Dana Whitfield" in support.get("/console/traders", params={"q": text}).text
    assert f'/customers/{customer_id}"' in support.get(f"/console{here}").text

    CheckoutAddresses(platform.fleet, platform.registry, platform.stripe).learn(1)
    answer = support.submit(f"{here}/send-link")
    (mail,) = site.mailbox.messages
    token = re.search(r"/signin/(\S+)", mail.get_content())[1]
    assert (mail["To"], "on its way" in answer.text, token in answer.text) == (DANA, True, False)
    assert site.owner_of(site.browser().post(f"/signin/{token}").headers["location"]) == site.tenant.id

    customer["email"] = "other@example.com"
    for address in ("", "sam@example.com"):
        assert support.submit(f"{here}/send-link", address=address).status_code == 400
    assert len(site.mailbox.messages) == 1
