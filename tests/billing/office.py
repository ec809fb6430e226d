"""Billing on real storage and the real SDK. `Office` does by hand what the sweep and the workflow's timers do."""

from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, timedelta

from atlas.billing.follow_ups import FollowUps
from atlas.billing.links import BillingLinks
from atlas.billing.review.reviewer import Reviewer
from atlas.billing.signup.enrolment import Enrolment, SignUpTerms
from atlas.billing.stripe.events import StripeWatch
from atlas.domain.business.money import Allowance
from atlas.domain.status import TenantState
from atlas.runtime.platform import open_platform
from atlas.services.stripe.client import verify_event
from atlas.settings import Settings
from atlas.simulation.clock.stepper import SteppedClock
from atlas.tenants.fleet import audit_log
from atlas.tenants.records.subscriptions import Consent
from tests.fakes.traders import local, user_md

URL = "https://atlas.test"
FAREWELL, NOTICE, WELCOME = "goodbye for now", "didn't go through", "Welcome back"


class Office:
    def __init__(self, platform, stripe):
        self.platform, self.stripe, self.queues, self.clock = platform, stripe, platform.billing_queues, platform.clock
        registry, links = platform.registry, BillingLinks(platform.registry, URL)
        self.enrolment = Enrolment(registry, self.queues, self.clock, platform.settings.catalogue)
        self.watch = StripeWatch(registry, self.queues, self.enrolment, self.clock)
        self.reviewer = Reviewer(
            registry, platform.releases, platform.wiper, self.enrolment, links, platform.stripe, self.clock
        )

    def add(self, state=TenantState.ACTIVE, customer=None):
        self.subscription = self.stripe.subscribe(customer)
        self.customer = self.stripe.subscriptions[self.subscription]["customer"]
        self.id = self.platform.registry.create(
            "Nadia", self.clock.now(), state, user_md=user_md(), stripe_subscription=self.subscription
        ).tenant_id
        self.deliver()
        return self.id

    def join(self, *coupons, **terms):
        """A trader who subscribes now, by this office's clock."""
        self.stripe.now = self.clock.now
        self.subscription = self.stripe.subscribe(**terms)
        for coupon in coupons:
            self.stripe.discount(self.subscription, coupon)
        self.id = self.platform.registry.create(
            "Nadia", self.clock.now(), TenantState.ACTIVE, user_md=user_md(), stripe_subscription=self.subscription
        ).tenant_id
        self.deliver()
        return self.subscription

    def configured(self, **settings):
        """The same records, after a restart with other settings."""
        checked = Settings(**settings)
        chosen = self.platform.settings.model_copy(update={name: getattr(checked, name) for name in settings})
        return Office(replace(self.platform, settings=chosen), self.stripe)

    def spend(self, cents):
        with self.platform.tenant(self.id).writing() as tx:
            return tx.ledger.reserve(Allowance.DAILY, cents * 10_000, self.clock.now(), kept_reserve=True) is not None

    def deliver(self, events=None):
        for event in self.stripe.take_events() if events is None else events:
            self.watch.note(verify_event(event.body, event.signature, event.secret))
        self.work()

    def work(self):
        self.watch.place_unplaced(self.platform.stripe)
        self.queues.flag_released()
        for tenant_id in self.queues.take_flagged(100, 0):
            self.reviewer.review(tenant_id)
        for tenant_id in self.queues.take_follow_ups(100, 0):
            FollowUps(self.queues, self.platform.wiper, self.platform.stripe, self.clock).cancel_at_stripe(
                self.queues.of(tenant_id)
            )

    def wait(self, **how_long):
        until = self.clock.now().astimezone(UTC) + timedelta(**how_long)
        while (due := self.queues.of(self.id).subscription.next_review_at) and due <= until:
            self.clock.set(due)
            self.reviewer.review(self.id)
        self.clock.set(until)

    @property
    def state(self):
        return self.platform.fleet.status(self.id).state

    def said(self, words):
        with self.platform.tenant(self.id).reading() as tx:
            return sum(words in message.body.text for message in tx.conversation.after(0))

    def alerts(self):
        return [(alert.kind, alert.tenant_id, alert.stripe_id) for alert in self.platform.fleet.open_alerts()]

    def states(self):
        return sorted(status.state for status in self.platform.fleet.statuses())

    def live(self):
        """The subscriptions that could still charge someone."""
        ended = ("canceled", "incomplete_expired")
        return [each["id"] for each in self.stripe.subscriptions.values() if each["status"] not in ended]

    def checkout(self, renews=None):
        """Opened past the page, which would refuse some of these."""
        reference = self.enrolment.reference_for(SignUpTerms(Consent(at=self.clock.now(), terms="abc"), False, renews))
        customer = self.customer if renews else None
        done = URL + "/signup/done?checkout={CHECKOUT_SESSION_ID}"
        return self.platform.stripe.create_checkout("price_regular", done, URL, reference, customer).id

    def archive(self):
        self.add()
        self.stripe.end(self.subscription)
        self.deliver()
        return self.id

    def moves(self):
        entries = audit_log.latest(self.platform.fleet, 1000, self.id)
        return [entry.deed.detail for entry in entries if entry.deed.action == "state_changed"]


@contextmanager
def office_at(home, stripe, database_url=None, releases=None):
    chosen = Settings(
        home=home,
        database_url=database_url,
        stripe_api_key=stripe.key,
        stripe_api_url=stripe.url,
        stripe_webhook_secret=stripe.webhook_secret,
        stripe_price="price_regular",
        alerts_by_prometheus=True,
    )
    with open_platform(chosen, SteppedClock(local("2026-03-02 06:00"))) as platform:
        yield Office(replace(platform, releases=releases or platform.releases), stripe)
