"""Every route of the web role, and who may use it. A new route fails here until it has a line."""

import re

import pytest
from fastapi.testclient import TestClient

from atlas.coach.safety.response import begin_hold
from atlas.domain.journal.facts import Author, Dated, Quote
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.operating.operators import OperatorRole
from atlas.domain.operating.roles import ProcessRole
from atlas.runtime.node import Node, NodeOptions
from atlas.runtime.process.ports import listen, local_url
from atlas.runtime.temporal.connection import connect
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.records.conversation import InboxStatus
from atlas.web.least_role import LEAST_ROLE
from atlas.web.pages import application
from tests.tenants.db.test_isolation import DAY
from tests.web.console.test_console import add
from tests.web.operators import bearer, enrol

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)]

WORDS = "periwinkle"
LEAST = {
    "anyone": """
        GET /healthz
        GET /readyz
        POST /webhooks/telegram
        POST /webhooks/telegram/{bot}
        GET /
        HEAD /
        GET /signup
        POST /signup
        GET /signup/done
        GET /legal
        GET /signin
        POST /signin
        POST /webhooks/stripe
        GET /metrics
        GET /console/sign-in
        POST /console/sign-in
        GET /console/set-up
        POST /console/set-up
        GET /console/sso
        GET /console/sso/callback
        GET /api/v1/openapi.json
    """,
    # Its address holds a trader's own secret.
    "trader": """
        GET /chat/{token}
        POST /chat/{token}/open
        GET /chat/{token}/messages
        POST /chat/{token}/messages
        POST /chat/{token}/voice
        POST /chat/{token}/file
        GET /chat/{token}/attachments/{message_id}
        POST /fills/{token}
        GET /connect/{token}
        POST /connect/{token}
        GET /connect/{token}/folder/formats
        POST /connect/{token}/folder/fills
        POST /connect/{token}/folder/export
        POST /connect/{token}/folder/problem/{problem}
        GET /progress/{token}
        GET /billing/{token}
        POST /billing/{token}
        GET /signin/{token}
        HEAD /signin/{token}
        POST /signin/{token}
    """,
    "viewer": """
        POST /console/sign-out
        GET /console/account
        POST /console/account/password
        POST /console/account/end-session
        GET /console
        GET /console/alerts
        GET /console/releases
        GET /console/log
        GET /console/traders
        GET /console/traders/{id}
        GET /api/v1/tenants
        GET /api/v1/tenants/{tenant_id}
        GET /api/v1/tenants/{tenant_id}/subscription
        GET /api/v1/tenants/{tenant_id}/days
        GET /api/v1/tenants/{tenant_id}/turns
        GET /api/v1/fleet
        GET /console/revenue
        GET /console/announcements
        GET /api/v1/revenue
        GET /api/v1/announcements
        GET /api/v1/alerts
        GET /api/v1/releases
        GET /api/v1/audit-log
        GET /api/v1/tokens/current
    """,
    "support": """
        GET /console/traders/{id}/message
        POST /console/traders/{id}/message
        POST /console/announcements/{announcement}/withdraw
        POST /api/v1/tenants/{tenant_id}/message
        POST /api/v1/tenants/{tenant_id}/message/preview
        POST /api/v1/announcements/{announcement_id}/withdraw
        POST /console/alerts/{alert}/acknowledge
        POST /console/traders/{id}/pause
        POST /console/traders/{id}/resume
        POST /console/traders/{id}/release
        POST /console/traders/{id}/end
        POST /console/traders/{id}/restore
        POST /console/traders/{id}/send-link
        POST /api/v1/tenants/{tenant_id}/send-link
        POST /api/v1/tenants/{tenant_id}/pause
        POST /api/v1/tenants/{tenant_id}/resume
        POST /api/v1/tenants/{tenant_id}/release
        POST /api/v1/tenants/{tenant_id}/end
        POST /api/v1/tenants/{tenant_id}/restore
        POST /api/v1/alerts/{alert_id}/acknowledge
    """,
    "owner": """
        POST /console/announcements
        POST /api/v1/announcements
        POST /api/v1/announcements/preview
        GET /console/accounts
        POST /console/accounts/add
        POST /console/accounts/role
        POST /console/accounts/reset
        POST /console/accounts/remove
        POST /console/accounts/end-sessions
        POST /console/tokens/make
        POST /console/tokens/revoke
        POST /console/releases/roll-back
        GET /console/invite
        POST /console/invite
        GET /console/traders/{id}/wipe
        POST /console/traders/{id}/relink
        POST /console/traders/{id}/wipe
        POST /api/v1/tenants
        POST /api/v1/tenants/{tenant_id}/relink
        DELETE /api/v1/tenants/{tenant_id}
        POST /api/v1/releases/{release_id}/roll-back
        POST /api/v1/tokens
        DELETE /api/v1/tokens/{token_id}
        GET /api/v1/operators
        POST /api/v1/operators
        PATCH /api/v1/operators/{name}
        DELETE /api/v1/operators/{name}
        POST /api/v1/operators/{name}/reset
        DELETE /api/v1/operators/{name}/sessions
    """,
}
EXPECTED = {tuple(line.split()): who for who, lines in LEAST.items() for line in lines.strip().splitlines()}


@pytest.fixture
async def routers(platform):
    served = []

    class Unserved(Node):
        async def _serve(self, routers, _listener):
            served.extend(routers)

    with listen("127.0.0.1", 0) as unused:
        client = await connect(platform.settings, local_url(unused).removeprefix("http://"), lazy=True)
        await Unserved(platform, client, NodeOptions([ProcessRole.WEB], "https://atlas.test", unused))._start_http()
    return served


@pytest.fixture
def trader(platform):
    """With their words in a message, the journal and a note, and a crisis for the operator to look into."""
    trader, now = add(platform), platform.clock.now()
    with platform.tenant(trader).writing() as tx:
        advance_to_today(tx, now)
        tx.conversation.add(TraderMessage(text=WORDS), now, DAY, InboxStatus.UNREAD, channel=ChannelName.WEB)
        tx.journal.append([Dated(DAY, Quote(text=WORDS))], now, Author.MODEL)
        tx.documents.write(f"memory/{WORDS}.md", WORDS)
        begin_hold(tx, now)
    return trader


def routes_in(routers):
    """With those that are built on first use."""
    for route in (route for router in routers for route in router.routes):
        yield from [route] if route.methods else routes_in(route.endpoint._build())


def test_every_route_holds_its_least_role_and_shows_an_operator_no_words(platform, routers, trader):
    routes = {(method, route.path): route for route in routes_in(routers) for method in route.methods}
    declared = {key: (route.openapi_extra or {}).get(LEAST_ROLE) for key, route in routes.items()}
    assert declared == {key: None if who in ("anyone", "trader") else who for key, who in EXPECTED.items()}

    app = application(routers)
    browsers = {role: enrol(platform, app, role, role)[1] for role in OperatorRole}
    forms = {role: {"form_token": browser.field("form_token")} for role, browser in browsers.items()}
    tokens, stranger = {role: bearer(platform, role) for role in OperatorRole}, TestClient(app)

    def ask(client, method, path, value=trader, **sent):
        response = client.request(method, re.sub(r"\{\w+\}", value, path), follow_redirects=False, **sent)
        assert WORDS not in response.text.lower()
        assert not re.search(r"/(chat|progress|billing|fills|connect)/[\w.-]{16}", response.text)
        return response

    # Looking comes first, and last what takes the trader or the session away.
    for method, path in sorted(routes, key=lambda key: ("sign-out" in key[1], key[0] == "DELETE", key[0] != "GET")):
        who, in_api = EXPECTED[method, path], path.startswith("/api/")
        if who == "anyone":
            # With no Temporal and no Stripe here, some of these answer that they are not ready.
            ask(browsers["owner"], method, path, headers=tokens["owner"])
        elif who == "trader":
            for value in (trader, tokens["owner"]["Authorization"].split()[1]):
                assert ask(browsers["owner"], method, path, value, headers=tokens["owner"]).status_code >= 400, path
        else:
            # A token opens no page, and a session no route of the API.
            outsider = (
                ask(browsers["owner"], method, path) if in_api else ask(stranger, method, path, headers=tokens["owner"])
            )
            sent_to = outsider.headers.get("location", "").partition("?")[0]
            assert (outsider.status_code, sent_to) == ((401, "") if in_api else (303, "/console/sign-in")), path
            for role in OperatorRole:
                sent = {"headers": tokens[role]} if in_api else {"data": forms[role]} if method == "POST" else {}
                status = ask(stranger if in_api else browsers[role], method, path, **sent).status_code
                allowed = (200, 201, 303, 400, 404, 409, 410, 422) if role.covers(who) else (403,)
                assert status in allowed, (method, path, role)
                if role == who and method != "GET":
                    break
    assert platform.fleet.status(trader).state == "wiped"
