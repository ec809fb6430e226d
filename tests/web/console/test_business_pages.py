"""Revenue and announcements by each door: the console, the API and the command."""

import json

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from atlas.cli.main import app as command
from atlas.ops.views.announcements import latest_announcements
from tests.web.operators import bearer, console_of, enrol


def atlas(office, *arguments):
    return CliRunner().invoke(command, arguments, env={"ATLAS_HOME": str(office.platform.home.path)}).stdout


@pytest.mark.slow
def test_every_door_gives_the_same_revenue(office, stripe):
    stripe.add_price("price_euro", 9000, "eur")
    office.join(), office.join(price="price_euro"), office.join(trial_days=7)
    app = console_of(office.platform)
    by_api = TestClient(app).get("/api/v1/revenue", headers=bearer(office.platform, "viewer")).json()
    for seen in (by_api, json.loads(atlas(office, "revenue", "--json"))):
        assert [seen[name] for name in ("mrr_usd", "paying", "churn", "model_cost_usd", "margin")] == [99, 2, 0, 0, 1]
    for shown in (
        enrol(office.platform, app, "vera", "viewer")[1].get("/console/revenue").text,
        atlas(office, "revenue"),
    ):
        assert "$99.00" in shown
        assert "90.00 EUR a month comes in besides" in shown


@pytest.mark.slow
def test_a_message_is_previewed_and_then_queued_once_by_whichever_door(office):
    office.join()
    platform, app, text = office.platform, console_of(office.platform), "<i>Новости</i>\r\n" + "я" * 2900
    browser = enrol(platform, app, "olga", "owner")[1]
    form = {"form_token": browser.field("form_token"), "text": text}
    preview = browser.post("/console/announcements", data=form).text
    assert "Send to 1 trader" in preview
    assert "<i>" not in preview
    assert "Nothing was sent" in atlas(office, "announce", text)
    assert latest_announcements(platform.fleet) == []

    for said in ("Queued.", "queued already"):
        assert said in browser.post("/console/announcements", data=form | {"send": "yes"}, follow_redirects=True).text
    again = TestClient(app).post("/api/v1/announcements", json={"text": text}, headers=bearer(platform, "owner")).json()
    (only,) = latest_announcements(platform.fleet)
    assert again == {"id": only.id, "recipients": 1, "repeat": True}
    assert only.text == text.replace("\r", "")

    refused = browser.post("/console/announcements", data=form | {"text": text * 2})
    assert (refused.status_code, "the most is 3,000" in refused.text, "Новости" in refused.text) == (400, True, True)
    assert json.loads(atlas(office, "announce", "Hello", "--to", office.id, "--yes", "--json"))["recipients"] == 1
    assert "Withdrawn from 1" in atlas(office, "announce", "--withdraw", only.id)
