"""The Fleet page shows how full each Telegram bot is."""

import pytest

from atlas.domain.status import TenantState
from atlas.runtime.wiring.console import console_routers
from atlas.tenants.fleet.bot_list import enrol as enrol_bots
from atlas.web.pages import application
from tests.web.operators import enrol


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_each_bot_is_listed_with_its_share_and_any_lack_of_a_token(platform, monkeypatch):
    monkeypatch.setattr("atlas.tenants.fleet.bot_list.TRADERS_A_BOT", 4)
    with platform.fleet.writing() as connection:
        enrol_bots(connection, [5, 7])
        enrol_bots(connection, [5])
    platform.registry.create("N", platform.clock.now(), TenantState.ACTIVE, telegram_chat=1)
    app = application(console_routers(platform, "http://testserver", in_production=True, in_demo=False))
    page = enrol(platform, app, "ada", "viewer")[1].get("/console").text
    assert "bot 5</span> 1 (25% full)" in page
    assert "bot 7 <strong>has no token</strong>" in page
