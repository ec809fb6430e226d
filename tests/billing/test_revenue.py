"""Revenue as the operator reads it, from subscriptions that live and end at the fake Stripe."""

import math
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from atlas.billing.signup.seat_merge import SeatMerger
from atlas.domain.status import AlertKind, TenantState
from atlas.ops.actions.seats import seat_of
from atlas.ops.alfred.ceiling import CeilingWatch
from atlas.ops.alfred.revenue_gauges import RevenueGauges
from atlas.ops.views.fleet_summary import summary
from atlas.ops.views.revenue import caveats, revenue_report
from atlas.tenants.day.calendar import advance_to_today, note_spoke
from tests.billing.office import office_at


def report(office):
    return revenue_report(office.platform.fleet, office.clock.now())


def on(office, month, day):
    office.clock.set(datetime(2026, month, day, 12, tzinfo=UTC))


def compare(office):
    differing = office.watch.compare(office.platform.stripe)
    office.work()
    return differing


@pytest.fixture
def coupons(stripe):
    stripe.add_coupon("HALF", percent_off=50)
    stripe.add_coupon("ALL", percent_off=100)
    stripe.add_coupon("OFF24", amount_off=2400)
    stripe.add_coupon("ONCE", percent_off=90, duration="once")
    stripe.add_coupon("SPRING", percent_off=12.5, duration="repeating", months=2)


@pytest.mark.slow
def test_monthly_revenue_takes_in_periods_quantities_and_every_kind_of_discount(office, stripe, coupons):
    stripe.add_price("price_year", 96000, interval="year")
    stripe.add_price("price_quarter", 27000, interval_count=3)
    stripe.add_price("price_week", 1200, interval="week")
    total = 0
    for price, applied, monthly in [
        ("price_regular", [], 99),
        ("price_year", [], 80),
        ("price_quarter", [], 90),
        ("price_week", [], 52),
        ("price_year", ["OFF24"], 78),
        ("price_regular", ["HALF", "OFF24"], 25.5),
        ("price_regular", ["OFF24", "HALF"], 37.5),
        ("price_regular", ["ONCE"], 99),
        ("price_week", ["ALL"], 0),
    ]:
        office.join(*applied, price=price)
        total += monthly
        assert report(office).mrr_usd == total, (price, applied)
    assert report(office).paying == 8

    stripe.discount(office.join("HALF"), "OFF24", on="item")
    stripe.discount(office.join(), "HALF", on="customer")
    stripe.subscriptions[office.join()]["items"]["data"][0]["quantity"] = 2
    assert compare(office) == 2, "Stripe sent no event of the last two"
    assert report(office).mrr_usd == total + 37.5 + 49.5 + 198
    assert compare(office) == 0


def test_a_discount_that_runs_out_raises_revenue_from_then_and_not_before(office, stripe, coupons):
    stripe.add_price("price_80", 8000)
    office.join("SPRING", price="price_80")
    on(office, 5, 3)
    assert compare(office) == 1
    assert [(month.month, month.mrr_usd) for month in report(office).months] == [
        ("2026-03", 70),
        ("2026-04", 70),
        ("2026-05", 80),
    ]


def test_other_currencies_and_unknown_amounts_stay_out_of_the_dollars_and_are_named(office, stripe, coupons):
    stripe.add_price("price_euro", 120000, "eur", "year")
    stripe.add_price("price_yen", 9800, "jpy")
    stripe.add_price("price_tiered", None)
    for price in ("price_regular", "price_euro", "price_yen", "price_tiered"):
        office.join(price=price)
        office.spend(99)
    stripe.may_read_coupons = False
    office.join("HALF")
    assert office.state is TenantState.ACTIVE
    seen = report(office)
    assert (seen.mrr_usd, seen.other_currencies, seen.paying, seen.unpriced) == (99, {"eur": 100, "jpy": 9800}, 5, 2)
    assert (seen.model_cost_usd, seen.margin) == (3.96, 0.99)
    assert "100.00 EUR, 9,800.00 JPY" in caveats(seen)[0]
    assert "no fixed amount for 2" in caveats(seen)[1]


def test_a_trial_is_not_paid_and_converts_only_when_its_first_invoice_is(office, stripe):
    pays, declined, cancels, running = (office.join(trial_days=days) for days in (7, 7, 7, 30))
    assert seat_of(office.queues.of(office.id))["stripe_says"] == "trial"
    assert (office.state, report(office).trialing, report(office).paying) == (TenantState.ACTIVE, 4, 0)
    stripe.end(cancels)
    office.wait(days=7)
    stripe.end_trial(pays), stripe.end_trial(declined)
    office.deliver()
    assert (report(office).trialing, report(office).mrr_usd) == (3, 0)
    stripe.recover_payment(pays), stripe.fail_payment(declined)
    office.deliver()
    stripe.end(declined)
    office.deliver()
    seen = report(office)
    assert (seen.trialing, seen.paying, seen.mrr_usd, seen.churn) == (1, 1, 99, 0)
    assert (seen.trials_ended, seen.trials_converted, seen.trial_conversion) == (3, 1, 0.3333)
    assert stripe.subscriptions[running]["status"] == "trialing"
    assert compare(office) == 0


def test_a_debit_counts_once_it_clears_and_an_overdue_renewal_until_stripe_gives_up(office, stripe):
    subscription = office.join(invoice="open")
    assert report(office).paying == 0
    for step, expected in [(stripe.recover_payment, (99, 0)), (stripe.fail_payment, (99, 99)), (stripe.end, (0, 0))]:
        step(subscription)
        office.deliver()
        assert (report(office).mrr_usd, report(office).overdue_mrr_usd) == expected


def test_churn_and_cohorts_follow_who_stays(office, stripe):
    march = [office.join() for _ in range(4)]
    on(office, 4, 10)
    office.join(), stripe.end(march[0])
    office.deliver()
    on(office, 5, 20)
    stripe.end(march[1]), stripe.cancel_at_period_end(march[2])
    office.deliver()
    seen = report(office)
    assert (seen.paying, seen.churned, seen.churn) == (3, 1, 0.25)
    assert [(each.month, each.size, each.retained) for each in seen.cohorts] == [
        ("2026-03", 4, [1, 0.75, 0.5]),
        ("2026-04", 1, [1, 1]),
    ]
    assert [(m.mrr_usd, m.new, m.churned) for m in seen.months] == [(396, 4, 0), (396, 1, 1), (297, 0, 1)]


def test_a_subscription_that_atlas_hears_of_late_keeps_stripes_dates(office, stripe):
    stripe.now = office.clock.now
    subscription = stripe.subscribe(trial_days=40)
    on(office, 4, 12)
    stripe.end_trial(subscription), stripe.recover_payment(subscription)
    on(office, 6, 12)
    stripe.end(subscription)
    on(office, 7, 12)
    office.platform.seats.add("Nadia", by="test", stripe_subscription=subscription)
    compare(office)
    assert [(m.trials_started, m.mrr_usd) for m in report(office).months] == [(1, 0), (0, 99), (0, 99), (0, 0), (0, 0)]
    assert compare(office) == 0


def test_a_free_seat_brings_nothing_and_a_merged_one_counts_once(office):
    platform = office.platform
    office.join()
    old = office.id
    platform.seats.grant(old, by="test")
    office.deliver()
    assert (report(office).mrr_usd, platform.fleet.status(old).plan) == (0, None)
    on(office, 3, 9)
    office.join()
    merger = SeatMerger(platform.registry, platform.releases, platform.wiper, office.clock)
    merger.merge(platform.tenant(office.id), platform.tenant(old))
    office.deliver()
    seen = report(office)
    assert (seen.mrr_usd, seen.paying, seen.churned, seen.cohorts[0].size) == (99, 1, 0, 1)


def test_a_wipe_leaves_past_totals_and_the_ceiling_as_they_were(tmp_path, database_url, stripe):
    with office_at(tmp_path, stripe, database_url) as office:
        fleet, leaving = office.platform.fleet, []
        for _ in range(2):
            office.join(), office.spend(60)
            leaving.append(office.id)
        on(office, 4, 2)
        office.spend(90)
        with office.platform.tenant(office.id).writing() as tx:
            note_spoke(tx, advance_to_today(tx, office.clock.now()).day)
        office.wait(hours=1)
        now = office.clock.now()
        before, overview = report(office), summary(fleet, now)
        assert (before.months[0].model_cost_usd, before.model_cost_usd, before.margin) == (1.2, 0.9, 0.9955)
        assert [(each.id, each.margin) for each in before.traders] == [(leaving[1], 0.9909), (leaving[0], 1)]

        for each in leaving:
            office.platform.seats.wipe(each, by="test")
        after = report(office)
        assert after.months[0] == before.months[0]
        assert (after.mrr_usd, after.churn, after.cohorts[0].retained, after.traders) == (0, 1, [1, 0], [])
        assert after.plans == [replace(before.plans[0], mrr_usd=0, paying=0, margin=None)]
        assert (summary(fleet, now).days, summary(fleet, now).spent_in_24_hours) == (overview.days, 900_000)
        assert overview.days[-1].wrote == 1
        CeilingWatch(fleet, Decimal("0.9")).check(now)
        assert [alert.cause for alert in fleet.open_alerts() if alert.kind is AlertKind.MODEL_CEILING] == ["reached"]


def test_the_gauges_keep_currencies_apart_and_claim_no_rate_without_a_sample(office, stripe):
    stripe.add_price("price_euro", 9000, "eur")
    gauges = RevenueGauges()
    gauges.read(office.platform.fleet, office.clock.now() - timedelta(minutes=5))
    office.join(price="price_euro"), office.join(), office.spend(99)
    families = gauges.read(office.platform.fleet, office.clock.now())
    values = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    assert (values["atlas_mrr", "usd"], values["atlas_mrr", "eur"]) == (99, 90)
    assert (values["atlas_plan_model_cost_dollars", "Standard"], values["atlas_margin_ratio",]) == (0.99, 0.99)
    assert math.isnan(values["atlas_trial_conversion_ratio",])
