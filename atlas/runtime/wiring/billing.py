"""Puts billing and intake's commands together, and runs their background work."""

import asyncio
from collections.abc import Coroutine
from datetime import timedelta
from functools import partial

import structlog
from fastapi import APIRouter

from atlas.activities.subscription import SubscriptionActivities
from atlas.billing.follow_ups import FollowUps
from atlas.billing.links import BillingLinks
from atlas.billing.review.reviewer import Reviewer
from atlas.billing.signup.checkout import Checkouts, why_closed
from atlas.billing.signup.email_sign_in import CheckoutAddresses, EmailSignIn
from atlas.billing.signup.enrolment import Enrolment
from atlas.billing.signup.seat_merge import SeatMerger
from atlas.billing.stripe.events import StripeWatch
from atlas.billing.sweep import sweep_subscriptions
from atlas.messaging.channels.telegram.any_bot import AnyBot
from atlas.messaging.commands.request import CommandServices
from atlas.messaging.commands.run import IntakeCommands
from atlas.messaging.sending.announcer import ANNOUNCEMENTS, Announcer
from atlas.runtime.platform import Platform
from atlas.runtime.process.loops import forever, on_change, when_due
from atlas.runtime.wiring.mail import build_mailer
from atlas.services.stripe.client import Stripe, StripeUnavailable
from atlas.shared.legal_texts import load_legal
from atlas.tenants.access.listing import list_trader, unlisted
from atlas.tenants.db.topics import Topic
from atlas.web.signup.routes import SignUp
from atlas.web.signup.sign_in import SignInPages
from atlas.web.webhooks import stripe_webhook
from atlas.workflows.waker import Waker

log = structlog.get_logger()

COMPARE_SECONDS = 3600.0
COMPARE_AGAIN_SECONDS = 300.0
ADDRESS_SECONDS = 60.0
LISTING_SECONDS = 300.0
# Covers clocks that differ between machines, and a wipe that commits well after it read the time.
_FORGET_OVERLAP = timedelta(minutes=5)


class Billing:
    def __init__(self, platform: Platform, waker: Waker, public_url: str, telegram: AnyBot | None) -> None:
        settings, registry, clock = platform.settings, platform.registry, platform.clock
        self._platform, self._telegram = platform, telegram
        self._waker = waker
        self._queues = platform.billing_queues
        self._stripe = stripe = platform.stripe
        self._links = links = BillingLinks(registry, public_url)
        self._enrolment = Enrolment(registry, self._queues, clock, settings.catalogue)
        self._addresses = CheckoutAddresses(platform.fleet, registry, stripe) if stripe else None
        self._forgot_at = clock.now()
        self.watch = StripeWatch(registry, self._queues, self._enrolment, clock)
        seats = SeatMerger(registry, platform.releases, platform.wiper, clock)
        services = CommandServices(platform.wiper, links, stripe, telegram, clock)
        self.commands = IntakeCommands(platform.releases, seats, services)
        reviewer = Reviewer(registry, platform.releases, platform.wiper, self._enrolment, links, stripe, clock)
        self.activities = SubscriptionActivities(reviewer)

    def routers(self) -> list[APIRouter]:
        settings = self._platform.settings
        checkouts = Checkouts(settings, self._stripe, self._enrolment, self._links) if self._stripe else None
        if checkouts and (reason := why_closed(settings)):
            log.warning("checkout_closed", cause=reason)
        legal = load_legal(settings.legal_folder, settings.business_name)
        pages = SignUp(
            checkouts,
            self._links,
            legal,
            self._telegram is not None,
            settings.business_name,
            settings.support_email,
        )
        secret = settings.stripe_webhook_secret
        webhook = stripe_webhook(self.watch, secret.get_secret_value() if secret else None)
        sign_in = SignInPages(self._email_sign_in(), self._platform.registry, self._links.public_url, pages.page)
        return [pages.router(), sign_in.router(), webhook]

    def _email_sign_in(self) -> EmailSignIn | None:
        platform, url = self._platform, self._links.public_url
        if (mailer := build_mailer(platform.settings)) is None:
            return None
        fleet, registry = platform.fleet, platform.registry
        return EmailSignIn(fleet, registry, platform.releases, mailer, self._addresses, platform.clock, url)

    def control_loops(self) -> list[Coroutine[None, None, None]]:
        # Temporal may have lost its data since this role last ran.
        self._queues.flag_pending()
        follow_ups = FollowUps(self._queues, self._platform.wiper, self._stripe, self._platform.clock)
        fleet = self._platform.fleet
        announcer = Announcer(fleet, self._platform.registry, self._platform.releases, self._platform.clock)
        loops = [
            when_due(ANNOUNCEMENTS, fleet, Topic.ANNOUNCEMENTS, partial(asyncio.to_thread, announcer.post_due)),
            when_due(
                "billing_sweep", fleet, Topic.BILLING_REVIEWS, partial(sweep_subscriptions, self._queues, self._waker)
            ),
            when_due("billing_chores", fleet, Topic.BILLING_CHORES, partial(follow_ups.work, self._waker.client)),
            forever("trader_listing", partial(_list_traders, self._platform), LISTING_SECONDS),
            on_change("billing_holds", fleet, Topic.HOLD_ENDED, partial(asyncio.to_thread, self._queues.flag_released)),
        ]
        if stripe := self._stripe:
            place = partial(asyncio.to_thread, self.watch.place_unplaced, stripe)
            loops += [
                when_due("stripe_events", fleet, Topic.STRIPE_EVENTS, place),
                forever("stripe_comparison", partial(self._compare, stripe)),
            ]
        if addresses := self._addresses:
            loops.append(forever("checkout_addresses", partial(_learn, addresses), ADDRESS_SECONDS))
        return loops

    async def keep_forgetting(self) -> None:
        """Every role runs this, so that a wipe reaches the keys and indexes that each holds in memory."""
        await on_change("forgetting", self._platform.fleet, Topic.WIPES, self.forget_the_wiped)

    async def forget_the_wiped(self) -> None:
        now = self._platform.clock.now()
        for tenant_id in await asyncio.to_thread(self._queues.wiped_since, self._forgot_at - _FORGET_OVERLAP):
            self._platform.registry.drop_from_memory(tenant_id)
        self._forgot_at = now

    async def _compare(self, stripe: Stripe) -> None:
        try:
            await asyncio.to_thread(stripe.warm_up)
            log.info("compared_with_stripe", differing=await asyncio.to_thread(self.watch.compare, stripe))
        except StripeUnavailable as error:
            log.warning("comparison_waits", cause=str(error))
            await asyncio.sleep(COMPARE_AGAIN_SECONDS)
        else:
            await asyncio.sleep(COMPARE_SECONDS)


async def _list_traders(platform: Platform) -> None:
    """Ahead of the first search, which would otherwise wait for a whole fleet's keys after an upgrade."""
    for tenant_id in await asyncio.to_thread(unlisted, platform.fleet):
        await asyncio.to_thread(list_trader, platform.registry, tenant_id)


async def _learn(addresses: CheckoutAddresses) -> None:
    """A few at a time, so that a stop does not wait for a whole fleet's."""
    try:
        while await asyncio.to_thread(addresses.learn, 5):
            log.debug("checkout_addresses_left")
    except StripeUnavailable as error:
        log.warning("checkout_addresses_wait", cause=str(error))
