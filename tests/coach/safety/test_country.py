"""Whose helplines a trader gets, after real turns of the basic coach."""

import pytest

from atlas.coach.safety.country import country_of_trader
from atlas.coach.turn.speaker import Attempt
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.memory.erasure.last_steps import blank
from atlas.runtime.wiring.coach import build_coach
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import documents
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.documents import USER_MD

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

FORM = "name: Ana\nsession_start: 09:00\nsession_end: 13:00\n"


def seat(platform, user_md=None):
    invitation = platform.registry.create("Ana", platform.clock.now(), TenantState.ACTIVE, user_md=user_md)
    return platform.registry.open(invitation.tenant_id)


async def talk(platform, tenant, *lines):
    coach, now = build_coach(platform, None), platform.clock.now()
    for line in lines:
        said = TraderMessage(text="/start", choice=line) if line.startswith("/start") else TraderMessage(text=line)
        with tenant.writing() as tx:
            tx.conversation.add(said, now, advance_to_today(tx, now).day, InboxStatus.UNREAD, channel=ChannelName.WEB)
        await coach.answer(tenant, Attempt())


def country(tenant):
    with tenant.reading() as tx:
        return country_of_trader(tx)


@pytest.mark.parametrize(
    ("browser", "answers", "expected"),
    [
        ("Europe/Dublin", [], "IE"),
        ("UTC", [], None),
        ("", ["Ana", "Paris"], "FR"),
        ("America/New_York", ["Ana", "I'm in Lisbon"], "PT"),
        ("Europe/Madrid", ["Ana", "CET"], "ES"),
        ("", ["Ana", "CET"], None),
        ("", ["Ana", "Munich, CET"], "DE"),
        ("America/Toronto", ["Ana", "Eastern time"], "CA"),
        ("", ["Ana", "EST, I trade the New York open"], None),
        ("", ["Ana", "Hartford, CT"], "US"),
        ("", ["Ana", "JST"], "JP"),
        ("", ["skip ahead"], None),
        ("Europe/London", ["skip ahead"], "GB"),
    ],
)
@pytest.mark.slow
async def test_a_newcomers_country_is_what_they_said_else_their_browsers(platform, browser, answers, expected):
    tenant = seat(platform)
    await talk(platform, tenant, f"/start tz={browser}", *answers)
    assert country(tenant) == expected


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("timezone: Europe/Berlin", "DE"),
        ("timezone: us/eastern", "US"),
        ("timezone: CET\ncountry: Spain", "ES"),
        ("timezone: Eastern Time (US & Canada)", None),
        *((f"timezone: {clock}", None) for clock in ("CET", "EST", "PST", "EET", "BST", "MSK", "UTC", "WAT")),
    ],
)
def test_a_clock_in_a_file_names_no_country(platform, lines, expected):
    assert country(seat(platform, FORM + lines)) == expected


async def test_a_move_changes_the_country_and_a_move_to_a_clock_clears_it(platform):
    tenant = seat(platform, FORM + "timezone: Europe/London")
    await talk(platform, tenant, "/schedule place Warsaw")
    assert country(tenant) == "PL"
    await talk(platform, tenant, "/schedule place EET")
    assert country(tenant) is None


async def test_forgetting_the_abbreviation_does_not_turn_it_into_a_country(platform):
    tenant = seat(platform)
    await talk(platform, tenant, "/start", "Ana", "CET")
    with tenant.writing() as tx:
        blank(tx, tx.conversation.everything(), platform.clock.now())
    assert country(tenant) is None


def test_a_damaged_form_gives_what_can_still_be_read(platform):
    tenant = seat(platform, FORM + "timezone: Europe/Paris")
    with tenant.writing() as tx:
        tx.documents.write(USER_MD, "timezone: Europe/Paris\ncountry: Narnia\nsession_start: soon")
    assert country(tenant) == "FR"

    with tenant.writing() as tx:
        tx.documents.set_identity(tx.documents.identity().model_copy(update={"browser_zone": "Asia/Calcutta"}))
        tx.scope.update(documents, documents.c.kind.in_(("file", "spare")), sealed=b"rot")
    assert country(tenant) == "IN"

    with tenant.writing() as tx:
        tx.scope.update(documents, documents.c.kind == "identity", sealed=b"rot")
    assert country(tenant) is None
