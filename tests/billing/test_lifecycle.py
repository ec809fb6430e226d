"""Pauses, bank debits, second subscriptions, refunds and wrong keys: nobody pays twice, or is erased while paying."""

import pytest
from prometheus_client import REGISTRY

from atlas.billing.alerts import MOST_UNMATCHED
from atlas.billing.signup.email_sign_in import CheckoutAddresses
from atlas.billing.signup.seat_merge import SeatMerger
from atlas.coach.safety.response import begin_hold, end_hold
from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantState
from atlas.tenants.leaving.wipe import Wiper
from atlas.tenants.registry import Registry, Route
from atlas.tenants.tenant import Tenant
from tests.billing.office import FAREWELL, NOTICE, WELCOME, office_at
from tests.fakes.stripe import error

pytestmark = pytest.mark.slow

BY = "cli:maria"


def compare(office):
    office.stripe.take_events()
    differing = office.watch.compare(office.platform.stripe)
    office.work()
    return differing


def buy_afresh(office, email=None):
    """A seat from /signup: its id, subscription and code."""
    subscription = office.stripe.pay(office.checkout(), email=email)
    office.deliver()
    seat = office.platform.registry.find(Route.STRIPE, subscription).id
    return seat, subscription, office.enrolment.first_invitation(seat, subscription).code


def redeem(office, code):
    platform = office.platform
    SeatMerger(platform.registry, platform.releases, platform.wiper, office.clock).redeem(
        platform.tenant(office.id), code
    )


@pytest.mark.parametrize(
    ("reason", "at_once", "later", "alerts"),
    [
        ("pause_requested", "paused", "paused", []),
        ("system", "paused", "paused", ["subscription_unclear"]),
        ("a_new_reason", "paused", "paused", ["subscription_unclear"]),
        (None, "paused", "paused", ["subscription_unclear"]),
        ("first_payment_failure", "grace", "wiped", []),
        ("final_payment_failure", "grace", "wiped", []),
        ("trial_end_without_payment_method", "archived", "wiped", []),
    ],
)
def test_each_reason_for_a_pause(office, stripe, reason, at_once, later, alerts):
    office.add()
    stripe.pause(office.subscription, reason)
    office.deliver()
    assert (office.state, [kind for kind, *_ in office.alerts()]) == (at_once, alerts)
    assert not (at_once == "paused" and office.said(""))
    office.wait(days=400)
    office.work()
    assert (office.state, bool(office.live())) == (later, later == "paused")


@pytest.mark.parametrize(("then", "state", "words"), [("resume", "active", WELCOME), ("end", "archived", FAREWELL)])
def test_a_pause_ends_in_a_welcome_or_a_farewell(office, stripe, then, state, words):
    office.add()
    stripe.pause(office.subscription)
    office.deliver()
    office.wait(days=90)
    getattr(stripe, then)(office.subscription)
    office.deliver()
    office.wait(days=29)
    assert (office.state, office.said(words), office.said("")) == (state, 1, 1)


def test_an_archived_trader_whose_subscription_turns_out_to_be_paused_is_not_wiped(office, stripe):
    office.add()
    stripe.fail_payment(office.subscription)
    office.deliver()
    office.wait(days=4)
    stripe.pause(office.subscription)
    office.wait(days=40)
    assert (office.state, office.platform.stores.archives.names("")) == ("paused", [])


@pytest.mark.parametrize("learn", [lambda office: office.deliver(), compare], ids=["event", "comparison"])
def test_a_debit_that_bounces_leads_to_grace_though_stripe_says_active(office, stripe, learn):
    stripe.pay(checkout := office.checkout(office.archive()), debit=True)
    office.deliver()
    assert office.state == "active"
    stripe.bounce(checkout)
    learn(office)
    assert (office.state, office.said(NOTICE), len(office.live())) == ("grace", 1, 1)
    office.wait(days=3)
    office.work()
    assert (office.state, office.said("subscription has ended"), office.live()) == ("archived", 2, [])


@pytest.mark.parametrize("how", [{"debit": True}, {"settled": False}])
def test_a_newcomer_gets_a_seat_when_their_debit_clears_and_no_further_debit_if_it_bounces(office, stripe, how):
    clears, bounces = office.checkout(), office.checkout()
    kept, _ = stripe.pay(clears, **how), stripe.pay(bounces, **how)
    office.deliver()
    assert office.states() == []
    stripe.settle(clears)
    stripe.bounce(bounces)
    office.deliver()
    assert (office.states(), office.live(), office.alerts()) == (["invited"], [kept], [])


def test_an_invoice_that_the_operator_waives_is_no_bounce(office, stripe):
    office.add()
    stripe.bill(office.subscription, "void")
    office.deliver([stripe.invoice_event("invoice.voided", office.subscription)])
    stripe.bill(office.subscription, "void", "subscription_create")
    stripe.subscriptions[office.subscription]["pause_collection"] = {"behavior": "void"}
    office.deliver([stripe.invoice_event("invoice.voided", office.subscription)])
    assert office.moves() == []


def test_a_payment_on_its_way_holds_off_the_wipe_without_looking_stuck(office, stripe):
    office.archive()
    office.wait(days=29)
    stripe.pay(checkout := office.checkout(office.id), settled=False)
    office.deliver()
    office.wait(days=4)
    assert (office.state, office.queues.of(office.id).subscription.retries) == ("archived", 0)
    stripe.bounce(checkout)
    office.deliver()
    office.wait(days=1)
    assert office.state == "wiped"


@pytest.mark.parametrize("between", [False, True], ids=["together", "apart"])
@pytest.mark.parametrize(
    ("first", "keeps"), [({}, 0), ({"debit": True}, 1), ({"settled": False}, 1)], ids=["card", "debit", "incomplete"]
)
def test_of_two_renewals_one_is_kept_and_the_other_is_cancelled_and_reported(office, stripe, first, keeps, between):
    office.archive()
    one, two = office.checkout(office.id), office.checkout(office.id)
    made = [stripe.pay(one, **first)]
    if between:
        office.deliver()
    made.append(stripe.pay(two))
    office.deliver()
    office.deliver()
    assert (office.state, office.live(), compare(office)) == ("active", [made[keeps]], 0)
    assert office.alerts() == [("paid_twice", office.id, made[1 - keeps])]
    assert (office.said(WELCOME), office.said("two subscriptions")) == (1, 1)


def test_a_refund_that_is_owed_is_not_forgotten_with_the_trader(office, stripe):
    office.archive()
    _, second = (stripe.pay(office.checkout(office.id)) for _ in range(2))
    office.deliver()
    office.platform.seats.wipe(office.id, by=BY)
    assert office.alerts() == [("paid_twice", office.id, second)]


def test_an_old_card_that_comes_good_beside_a_renewal_leaves_one_subscription(office, stripe):
    office.add()
    stripe.fail_payment(office.subscription)
    office.deliver()
    office.wait(days=5)
    second = stripe.pay(office.checkout(office.id))
    stripe.recover_payment(office.subscription)
    compare(office)
    assert (office.live(), office.alerts()) == ([office.subscription], [("paid_twice", office.id, second)])


def test_a_new_subscription_cancels_a_paused_one_with_nothing_to_refund(office, stripe):
    office.add()
    stripe.pause(office.subscription)
    office.deliver()
    fresh = stripe.subscribe(office.customer)
    office.deliver()
    assert (office.state, office.live(), office.alerts()) == ("active", [fresh], [])


def test_the_farewell_says_that_stripe_may_try_again_and_a_late_success_is_announced(office, stripe):
    office.add()
    stripe.fail_payment(office.subscription)
    office.deliver()
    office.wait(days=3)
    assert (office.said(FAREWELL), office.said("may try the payment again"), office.said("ended")) == (1, 1, 0)
    stripe.recover_payment(office.subscription)
    office.deliver()
    assert (office.state, office.said(WELCOME)) == ("active", 1)


@pytest.mark.parametrize(
    "way",
    [
        lambda office: office.stripe.pay(office.checkout(office.id)),
        lambda office: office.stripe.subscribe(office.customer),
        lambda office: office.platform.seats.restore(office.id, by=BY),
        lambda office: office.platform.seats.grant(office.id, by=BY),
        lambda office: redeem(office, buy_afresh(office)[2]),
        lambda office: office.platform.seats.merge(buy_afresh(office)[0], office.id, by=BY),
    ],
    ids=["renewal", "dashboard", "restore", "grant", "code", "merge"],
)
def test_every_way_back_lifts_a_pause_and_ends_on_one_welcome(office, stripe, way):
    tenant = office.platform.tenant(office.add())
    office.platform.interventions.pause(office.id, None, by=BY)
    stripe.end(office.subscription)
    office.deliver()
    way(office)
    office.deliver()
    with tenant.reading() as tx:
        assert (tx.status.state, tx.documents.profile.paused_until) == ("active", None)
        assert WELCOME in tx.conversation.latest(1)[0].body.text
    assert office.said(WELCOME) == 1


def test_the_welcome_waits_for_a_safety_hold(office, stripe):
    tenant = office.platform.tenant(office.archive())
    with tenant.writing() as tx:
        begin_hold(tx, office.clock.now())
    stripe.subscribe(office.customer)
    office.deliver()
    assert (office.state, office.said(WELCOME)) == ("active", 0)
    with tenant.writing() as tx:
        end_hold(tx)
    office.work()
    assert office.said(WELCOME) == 1


@pytest.mark.parametrize("typed", [str.lower, str.upper])
def test_a_members_email_at_sign_up_opens_nothing_but_saves_their_record_until_they_answer(office, stripe, typed):
    office.archive()
    if typed is str.upper:
        CheckoutAddresses(office.platform.fleet, office.platform.registry, office.platform.stripe).learn(1)
    seat, subscription, code = buy_afresh(office, typed(stripe.customers[office.customer]["email"]))
    office.work()
    office.wait(days=45)
    assert (office.state, office.said("begins with /start"), office.said(code)) == ("archived", 1, 0)
    assert sorted(office.alerts()) == sorted([("second_seat", office.id, None), ("second_seat", seat, None)])

    office.platform.seats.merge(seat, office.id, by=BY)
    office.deliver()
    assert (office.states(), office.live(), office.alerts()) == (["active", "wiped"], [subscription], [])


def test_a_former_members_record_outlasts_a_debit_that_they_began_at_sign_up(office, stripe):
    office.archive()
    office.wait(days=29, hours=12)
    stripe.pay(checkout := office.checkout(), email=stripe.customers[office.customer]["email"], debit=True)
    for _ in range(3):
        compare(office)
        office.wait(hours=23)
    stripe.settle(checkout)
    office.deliver()
    office.wait(days=2)
    assert office.states() == ["archived", "invited"]


def test_the_wipe_waits_for_a_debit_that_may_pay_the_overdue_invoice(office, stripe):
    office.add()
    stripe.fail_payment(office.subscription)
    office.deliver()
    payment = stripe.debit_for_overdue_invoice(office.subscription)
    office.wait(days=36)
    assert office.state == "archived"
    payment["status"] = "requires_payment_method"
    office.wait(days=1)
    assert office.state == "wiped"


def test_the_wipe_goes_ahead_once_the_operator_has_found_the_second_seat_to_be_someone_elses(office, stripe):
    office.archive()
    buy_afresh(office, stripe.customers[office.customer]["email"])
    office.wait(days=31)
    for alert in office.platform.fleet.open_alerts():
        office.platform.interventions.acknowledge(alert.id, by=BY)
    office.wait(days=1)
    assert office.states() == ["invited", "wiped"]


def test_merging_a_seat_that_was_used_moves_its_subscription_and_keeps_its_record(office, stripe):
    office.archive()
    seat, subscription, _ = buy_afresh(office)
    with office.platform.tenant(seat).writing() as tx:
        tx.status.state, tx.status.on_telegram = TenantState.ACTIVE, True
    office.platform.seats.merge(seat, office.id, by=BY)
    office.deliver()
    assert (office.state, office.states(), office.live()) == ("active", ["active", "archived"], [subscription])
    for pair in ((seat, office.id), (office.id, office.id)):
        with pytest.raises(AtlasError):
            office.platform.seats.merge(*pair, by=BY)


class Crash(Exception):
    pass


@pytest.mark.parametrize("commits", range(1, 5))
def test_a_merge_that_crashes_after_any_commit_finishes_by_itself(office, stripe, monkeypatch, commits):
    office.archive()
    _, subscription, code = buy_afresh(office)
    left = iter(range(commits))

    def dying(step):
        def run(*arguments):
            if next(left, None) is None:
                raise Crash
            return step(*arguments)

        return run

    with monkeypatch.context() as patch:
        for owner, step in ((Tenant, "writing"), (Registry, "hand_over_billing"), (Wiper, "wipe")):
            patch.setattr(owner, step, dying(getattr(owner, step)))
        with pytest.raises(Crash):
            redeem(office, code)
    office.work()
    office.work()
    assert (office.state, office.states(), office.live()) == ("active", ["active", "wiped"], [subscription])
    stripe.end(subscription)
    office.deliver()
    assert office.state == "archived"


@pytest.mark.parametrize("way_out", ["the right key", "the operator's word"])
def test_a_wipe_under_a_key_of_the_wrong_mode_is_not_taken_for_a_cancellation(office, stripe, way_out):
    office.add()
    live_mode, stripe.subscriptions = stripe.subscriptions, {}
    office.platform.seats.wipe(office.id, by=BY)
    office.work()
    office.work()
    assert office.queues.of(office.id).subscription.to_cancel == (office.subscription,)
    assert office.alerts() == [("cancel_failed", None, office.subscription)]

    if way_out == "the right key":
        stripe.subscriptions = live_mode
        office.work()
    else:
        office.platform.seats.confirm_cancelled(office.subscription, by=BY)
    assert (office.queues.of(office.id).subscription.to_cancel, office.alerts(), office.live()) == ((), [], [])


def test_a_key_of_the_wrong_mode_raises_one_alert_and_moves_nobody(office, stripe):
    office.add()
    office.add()
    live_mode, stripe.subscriptions = stripe.subscriptions, {}
    compare(office)
    compare(office)
    assert (office.states(), [kind for kind, *_ in office.alerts()]) == (["active"] * 2, ["subscription_not_found"])
    stripe.subscriptions = live_mode
    compare(office)
    assert office.alerts() == []


def test_a_subscription_that_does_not_exist_makes_no_trader_and_is_reported_if_stripe_was_away(office, stripe):
    with pytest.raises(AtlasError, match="no subscription 'sub_typo'"):
        office.platform.seats.add("Nadia", by=BY, stripe_subscription="sub_typo")
    assert office.states() == []
    stripe.script.append(error(503))
    added = office.platform.seats.add("Nadia", by=BY, stripe_subscription="sub_typo")
    office.work()
    assert office.alerts() == [("subscription_not_found", added.tenant_id, "sub_typo")]


def test_the_comparison_takes_each_subscription_apart(office, stripe, monkeypatch):
    (novel, of_novel), (_, of_faulty), (leaver, of_leaver) = ((office.add(), office.subscription) for _ in range(3))
    stripe.subscriptions[of_novel]["status"] = "hibernating"
    stripe.end(of_leaver)
    stripe.subscriptions[stripe.subscribe()]["items"] = {"data": 5}
    find = Registry.find
    monkeypatch.setattr(Registry, "find", lambda *given: 1 / 0 if given[2] == of_faulty else find(*given))
    before = REGISTRY.get_sample_value("atlas_stripe_unknown_total", {"what": "status"}) or 0

    compare(office)
    assert (office.id, office.state, office.states()) == (leaver, "archived", ["active", "active", "archived"])
    assert office.alerts() == [("subscription_unclear", novel, of_novel)]
    assert REGISTRY.get_sample_value("atlas_stripe_unknown_total", {"what": "status"}) == before + 1


def test_nobody_is_wiped_on_a_status_that_atlas_does_not_know(office, stripe):
    office.add()
    stripe.fail_payment(office.subscription)
    office.deliver()
    office.wait(days=32)
    stripe.subscriptions[office.subscription]["status"] = "hibernating"
    office.wait(days=1, minutes=1)
    assert (office.state, office.live()) == ("archived", [office.subscription])


def test_refunds_and_disputes_reach_the_operator_with_the_trader_if_there_is_one(database_url, tmp_path, stripe):
    with office_at(tmp_path, stripe, database_url) as office:
        office.add()
        theirs, strangers = stripe.charge(office.customer), stripe.charge(stripe.add_customer())
        stripe.refund(theirs)
        for kind in ("refund.failed", "charge.dispute.created", "charge.dispute.funds_withdrawn"):
            stripe.charge_event(kind, theirs)
        stripe.charge_event("radar.early_fraud_warning.created", strangers)
        stripe.charge_event("charge.dispute.closed", "ch_of_the_other_mode")
        office.deliver(stripe.take_events() * 2)
        assert set(office.alerts()) == {
            *((kind, office.id, theirs) for kind in ("refunded", "refund_failed", "disputed")),
            *(("disputed", None, charge) for charge in (strangers, "ch_of_the_other_mode")),
        }
        assert (len(office.alerts()), office.state) == (5, "active")


def test_a_dispute_that_arrives_while_stripe_is_down_is_reported_when_it_is_back(office, stripe, monkeypatch):
    monkeypatch.setattr("atlas.billing.stripe.events.ASK_AGAIN_SECONDS", 0)
    office.add()
    stripe.charge_event("charge.dispute.created", charge := stripe.charge(office.customer))
    stripe.go_down()
    office.deliver()
    stripe.come_back()
    office.work()
    assert office.alerts() == [("disputed", office.id, charge)]


def test_a_live_subscription_with_no_trader_is_reported_once_until_it_has_one(office, stripe):
    by_link, acknowledged = stripe.subscribe(), stripe.subscribe()
    stripe.subscribe(price="price_founding")
    stripe.subscribe(status="canceled")
    office.deliver()
    assert sorted(office.alerts()) == [("subscription_unmatched", None, each) for each in (by_link, acknowledged)]

    alert = next(alert for alert in office.platform.fleet.open_alerts() if alert.stripe_id == acknowledged)
    office.platform.interventions.acknowledge(alert.id, by=BY)
    office.platform.seats.add("Nadia", by=BY, stripe_subscription=by_link)
    compare(office)
    assert office.alerts() == []

    for _ in range(MOST_UNMATCHED + 5):
        stripe.subscribe()
    compare(office)
    assert len(office.alerts()) == MOST_UNMATCHED
