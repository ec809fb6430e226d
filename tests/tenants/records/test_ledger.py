from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest

from atlas.domain.business.money import Allowance, Usage
from atlas.domain.status import TenantState
from atlas.tenants.day.calendar import advance_to_today, replan
from tests.fakes.traders import local, user_md


@pytest.fixture
def tenant(platform):
    invitation = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, user_md=user_md())
    return platform.registry.open(invitation.tenant_id)


def reserve(tenant, amount, at="2026-03-02 10:00", allowance=Allowance.DAILY, kept_reserve=True):
    with tenant.writing() as tx:
        advance_to_today(tx, local(at))
        return tx.ledger.reserve(allowance, amount, local(at), kept_reserve=kept_reserve)


def test_the_cap_holds_when_calls_race(tenant):
    with ThreadPoolExecutor(8) as pool:
        granted = list(filter(None, pool.map(lambda _: reserve(tenant, 90_000), range(40))))
    assert len(granted) == 11


def test_the_last_fifteen_cents_are_kept(tenant):
    assert reserve(tenant, 850_000, kept_reserve=False)
    assert not reserve(tenant, 1, kept_reserve=False)
    assert reserve(tenant, 150_000)
    assert not reserve(tenant, 1)


def test_settling_frees_what_was_not_used(tenant):
    reservation = reserve(tenant, 900_000)
    assert not reserve(tenant, 200_000)
    with tenant.writing() as tx:
        tx.ledger.settle(reservation, 12_000, Usage(input=1_000, output=1_000))
        assert tx.ledger.spent(Allowance.DAILY, date(2026, 3, 2)) == 12_000
    assert reserve(tenant, 200_000)


def test_a_call_that_overran_raises_the_days_later_reservations(tenant):
    reservation = reserve(tenant, 50_000)
    with tenant.writing() as tx:
        tx.ledger.settle(reservation, 400_000, Usage())
    assert reserve(tenant, 50_000).amount == 400_000
    assert not reserve(tenant, 50_000)


def test_allowances_are_separate_and_onboardings_never_renews(tenant):
    for allowance, cap in [
        (Allowance.DAILY, 1_000_000),
        (Allowance.JANITOR, 100_000),
        (Allowance.ONBOARDING, 3_000_000),
    ]:
        assert reserve(tenant, cap, allowance=allowance)
        assert not reserve(tenant, 1, allowance=allowance)
    renewed = [bool(reserve(tenant, 1, "2026-03-03 10:00", allowance)) for allowance in Allowance]
    assert dict(zip(Allowance, renewed, strict=True)) == {"daily": True, "janitor": True, "onboarding": False}


def test_the_window_is_the_traders_day_and_not_the_utc_date(tenant):
    assert reserve(tenant, 1_000_000)
    assert not reserve(tenant, 1, "2026-03-03 03:29")
    assert reserve(tenant, 1, "2026-03-03 03:30")


def test_moving_east_turns_the_day_but_does_not_renew_the_budget(tenant):
    assert reserve(tenant, 1_000_000)
    with tenant.writing() as tx:
        tx.documents.write("USER.md", user_md(timezone="Asia/Tokyo"))
        assert replan(tx, local("2026-03-02 15:00")).day == date(2026, 3, 3)
    assert not reserve(tenant, 1, "2026-03-02 15:01")
    assert reserve(tenant, 1, "2026-03-03 03:30")
