from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from atlas.domain.business.money import Allowance
from atlas.domain.status import TenantState
from atlas.ops.alfred.ceiling import CeilingWatch
from atlas.ops.pager import meaning_of
from atlas.runtime.platform import open_platform
from atlas.settings import Settings
from tests.fakes.waiting import eventually


def test_the_operator_is_warned_of_the_pace_then_at_80_percent_then_at_the_ceiling_and_again_next_month(platform):
    invitation = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE)
    tenant, watch = platform.registry.open(invitation.tenant_id), CeilingWatch(platform.fleet, Decimal(5))

    def warned_after(cents, day):
        now = datetime(2026, 3, 1, 12, tzinfo=UTC) + timedelta(days=day - 1)
        with tenant.writing() as tx:
            assert tx.ledger.reserve(Allowance.DAILY, cents * 10_000, now, kept_reserve=True)
        watch.check(now)
        raised = platform.fleet.open_alerts()
        assert all(platform.fleet.acknowledge(alert.id, now) for alert in raised)
        return " ".join(map(meaning_of, raised))

    assert warned_after(90, day=2) == ""
    assert "pace" in warned_after(90, day=3)
    assert warned_after(100, day=4) == warned_after(100, day=5) == ""
    assert "80% of it" in warned_after(20, day=6)
    assert warned_after(99, day=30) == ""
    assert "All of it" in warned_after(1, day=31)
    # $1.10 a week comes to $4.74 by the end of April, and $1.30 to $5.59.
    assert warned_after(10, day=32) == ""
    assert "pace" in warned_after(20, day=33)


@pytest.mark.slow
def test_the_setting_brings_the_warning_to_the_operators_chat(atlas, telegram, temporal_address):
    with open_platform(Settings(home=atlas.home)) as platform:
        now = platform.clock.now()
        with platform.tenant(platform.registry.create("Nadia", now, TenantState.ACTIVE).tenant_id).writing() as tx:
            assert tx.ledger.reserve(Allowance.DAILY, 850_000, now, kept_reserve=True)
    atlas.env |= telegram.env | {
        "ATLAS_TEMPORAL_ADDRESS": temporal_address,
        "ATLAS_TASK_QUEUE": "ceiling",
        "ATLAS_OPERATOR_CHAT": "999",
        "ATLAS_MONTHLY_CEILING_USD": "1",
    }
    atlas.up()
    eventually(lambda: any("80% of it" in text and "#atlasspendnearceiling" in text for text in telegram.texts(999)))
