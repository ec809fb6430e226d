"""Selling a seat: what is on offer, opening Stripe's checkout, and what a customer is shown on coming back from it."""

import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

import structlog
from cachetools import TTLCache

from atlas.billing.links import BillingLinks
from atlas.billing.signup.buyer_name import name_the_buyer
from atlas.billing.signup.enrolment import Enrolment, SignUpTerms
from atlas.billing.stripe.payment_status import payment_of
from atlas.domain.business.plans import PricePlan
from atlas.domain.business.revenue import decimal_places, main_units
from atlas.domain.errors import AtlasError
from atlas.domain.status import AlertKind, TenantState, TenantStatus
from atlas.policy.subscription import CHECKOUT_LASTS, PAYING, PAYING_OR_ABOUT_TO, Payment
from atlas.services.stripe.client import Stripe, StripeNotFound, StripeRefused
from atlas.services.stripe.objects import StripePrice, SubscriptionView
from atlas.settings import Settings
from atlas.tenants.records.subscriptions import Consent, account_of, amend_account, changing, stop_charging
from atlas.tenants.registry import Route
from atlas.tenants.tenant import Relinked, Tenant

log = structlog.get_logger()

PRICE_SECONDS = 600
# For each kind of request. Stripe's rate limit is for the whole account, and reviews must get their share of it.
CALLS_A_MINUTE = 120
_SYMBOLS = {"usd": "$", "eur": "€", "gbp": "£", "jpy": "¥"}


class TooBusy(AtlasError):
    pass


class AlreadyPaid(AtlasError):
    """Stripe has a payment of theirs that Atlas had yet to hear of."""


class NoReceipt(StrEnum):
    UNPAID = "unpaid"
    FAILED = "failed"
    EXPIRED = "expired"
    PAID_TWICE = "paid_twice"
    MERGED = "merged"


@dataclass(frozen=True)
class Offer:
    price_id: str
    plan: PricePlan
    amount: str
    period: str
    founding: bool
    regular_amount: str | None
    trial_days: int
    takes_codes: bool


@dataclass(frozen=True)
class Receipt:
    billing_link: str
    is_new: bool
    """They have yet to open their chat."""
    on_telegram: bool
    code: str | None
    chat_token: str | None
    clearing: bool
    trial_end: datetime | None
    """Set while nothing has been charged."""
    bot_username: str | None


def why_closed(settings: Settings) -> str | None:
    """For the operator. None when checkout is open."""
    if settings.stripe_api_key is None or settings.stripe_webhook_secret is None:
        return "Stripe is not set up: set ATLAS_STRIPE_API_KEY and ATLAS_STRIPE_WEBHOOK_SECRET."
    if not settings.catalogue.on_sale:
        return "There is no price: set ATLAS_STRIPE_PRICE to the id of a recurring price in Stripe, or ATLAS_PLANS."
    if not (settings.alerts_by_prometheus or (settings.operator_chat and settings.telegram_token)):
        return (
            "Crisis alerts have nowhere to go: set ATLAS_OPERATOR_CHAT and ATLAS_TELEGRAM_TOKEN, "
            "or ATLAS_ALERTS_BY_PROMETHEUS if Alertmanager pages someone."
        )
    return None


class Checkouts:
    def __init__(self, settings: Settings, stripe: Stripe, enrolment: Enrolment, links: BillingLinks) -> None:
        self._settings = settings
        self._stripe = stripe
        self._enrolment = enrolment
        self._links = links
        # Each price, or why it cannot be sold.
        self._prices: TTLCache[str, StripePrice | str] = TTLCache(len(settings.catalogue.prices) + 1, PRICE_SECONDS)
        self._minute = 0
        self._calls: Counter[str] = Counter()
        self._lock = threading.Lock()

    def offers(self, returning: Tenant | None = None) -> list[Offer]:
        """Empty while checkout is closed. A price that Stripe no longer sells is left out, unless none remains."""
        if why_closed(self._settings):
            return []
        offers, refusals = [], []
        for plan, price_id in self._settings.catalogue.on_sale:
            try:
                offers.append(self._offer(plan, self._price(price_id), returning))
            except StripeRefused as error:
                refusals.append(error)
        if not offers:
            # The operator may be about to mend it.
            with self._lock:
                self._prices.clear()
            raise refusals[0]
        return offers

    def _offer(self, plan: PricePlan, regular: StripePrice, returning: Tenant | None) -> Offer:
        """A founding member who comes back keeps their price. Nobody who comes back has another trial."""
        settings, queues, price = self._settings, self._enrolment.queues, regular
        if settings.stripe_founding_price and regular.id == settings.stripe_price:
            was_founding = returning is not None and queues.of(returning.id).subscription.founding
            if was_founding or queues.founding_members() < settings.founding_seats:
                price = self._price(settings.stripe_founding_price)
        founding, trial_days = price is not regular, settings.trial_days if plan.trial_days is None else plan.trial_days
        return Offer(
            price.id,
            plan,
            _amount(price),
            _period(price),
            founding,
            _amount(regular) if founding else None,
            0 if returning else trial_days,
            settings.promotion_codes,
        )

    def open_checkout(self, offer: Offer, terms: str, returning: Tenant | None = None) -> str:
        """The address of Stripe's page. A returning trader has one open at a time, and none once they have paid."""
        self._count("checkout")
        now, customer, back = self._enrolment.clock.now(), None, f"{self._links.public_url}/signup"
        done = back + "/done?checkout={CHECKOUT_SESSION_ID}"
        if returning is not None:
            self._refuse_if_paid(returning)
            with returning.writing() as tx, changing(tx) as subscription:
                customer, back = account_of(tx).customer, self._links.of(tx.status)
                if tx.status.state is TenantState.ARCHIVED:
                    subscription.renewing_until = now + CHECKOUT_LASTS
                    subscription.flag()
        order = SignUpTerms(Consent(at=now, terms=terms), offer.founding, returning.id if returning else None)
        opened = self._stripe.create_checkout(
            offer.price_id,
            done,
            back,
            self._enrolment.reference_for(order),
            customer,
            trial_days=offer.trial_days,
            promotion_codes=offer.takes_codes,
        )
        if returning is not None:
            with returning.writing() as tx:
                simultaneous = account_of(tx).checkout
                amend_account(tx, checkout=opened.id)
            if simultaneous is not None:
                self._stripe.expire_checkout(simultaneous)
        return opened.url

    def cancel(self, tenant: Tenant) -> None:
        """Ends at once what is not being paid for. Stripe's portal waits for the period's end, retrying meanwhile."""
        self._count("cancel")
        self._refuse_if_paid(tenant)
        with tenant.writing() as tx, changing(tx) as subscription:
            stop_charging(tx, subscription)
            subscription.flag()

    def _refuse_if_paid(self, tenant: Tenant) -> None:
        """Closes their last checkout first, so that the answer stays true."""
        with tenant.reading() as tx:
            account = account_of(tx)
        stripe_ids = set(account.subscriptions)
        if account.checkout is not None:
            with suppress(StripeNotFound):
                stripe_ids.update(filter(None, [self._stripe.expire_checkout(account.checkout).subscription_id]))
        for view in filter(None, map(self._stripe.subscription, stripe_ids)):
            if payment_of(view) in PAYING_OR_ABOUT_TO and self._enrolment.place(view):
                self._enrolment.queues.flag(tenant.id)
                raise AlreadyPaid
        with tenant.writing() as tx:
            if account_of(tx).checkout == account.checkout:
                amend_account(tx, checkout=None)

    def receipt(self, checkout_id: str, remembered_chat: str = "") -> Receipt | NoReceipt:
        """The browser may be here before the webhook, so this enrols the trader too."""
        self._count("receipt")
        checkout = self._stripe.checkout(checkout_id)
        if checkout.subscription_id is None:
            return NoReceipt.EXPIRED if checkout.expired else NoReceipt.UNPAID
        if (view := self._stripe.subscription(checkout.subscription_id)) is None:
            raise AtlasError("That checkout has no subscription.")
        tenant, payment = self._enrolment.place(view), payment_of(view)
        if tenant is not None:
            with tenant.reading() as tx:
                status = tx.status
                if tx.alerts.was_raised_about(AlertKind.PAID_TWICE, view.id):
                    return NoReceipt.PAID_TWICE
        if not checkout.paid and (tenant is None or payment not in PAYING):
            return NoReceipt.UNPAID if payment in (*PAYING_OR_ABOUT_TO, Payment.UNKNOWN) else NoReceipt.FAILED
        if tenant is None:
            raise AtlasError("That checkout has no seat.")
        ordered_at = self._enrolment.ordered_at(view)
        if status.relinked_at is not None and (ordered_at is None or ordered_at <= status.relinked_at):
            raise Relinked
        # Whoever paid may only have talked the record's owner into sending the code.
        if self._enrolment.was_merged(view, tenant):
            return NoReceipt.MERGED
        if status.state is TenantState.INVITED:
            name_the_buyer(tenant, checkout.buyer_name)
        return self._ways_in(status, view, remembered_chat)

    def _ways_in(self, status: TenantStatus, view: SubscriptionView, remembered_chat: str) -> Receipt:
        """A receipt's address is known to Stripe, and a renewal needs only a billing link. So the receipt is a key to
        the chat only for the purchase that made the seat, and only until it is opened or its code has run out."""
        registry, first = self._enrolment.registry, self._enrolment.first_invitation(status.id, view.id)
        is_new = status.state is TenantState.INVITED
        code = first.code if registry.find_invited(first.code, self._enrolment.clock.now()) else None
        tokens = [first.web_token, remembered_chat] if is_new or code else [remembered_chat]
        theirs = (each for each in tokens if (owner := registry.find(Route.WEB, each)) and owner.id == status.id)
        clearing = payment_of(view) is Payment.CLEARING
        trial_end = view.trial_end if payment_of(view) is Payment.TRIAL else None
        bot = registry.bot_username(status.id)
        return Receipt(
            self._links.of(status), is_new, status.on_telegram, code, next(theirs, None), clearing, trial_end, bot
        )

    def portal(self, tenant: Tenant) -> str | None:
        with tenant.reading() as tx:
            customer, back = account_of(tx).customer, self._links.of(tx.status)
        self._count("portal")
        return self._stripe.portal_link(customer, back) if customer else None

    def _price(self, price_id: str) -> StripePrice:
        with self._lock:
            price = self._prices.get(price_id)
        if price is None:
            self._count("price")
            try:
                price = self._stripe.price(price_id)
                if not price.active or price.interval is None or price.amount is None:
                    raise StripeRefused(f"{price_id} is not an active, recurring price with a fixed amount.")
            except StripeRefused as error:
                log.error("price_not_on_sale", price=price_id, cause=str(error))
                price = str(error)
            with self._lock:
                self._prices[price_id] = price
        if isinstance(price, str):
            raise StripeRefused(price)
        return price

    def _count(self, kind: str) -> None:
        minute = int(time.monotonic() // 60)
        with self._lock:
            if minute != self._minute:
                self._minute, self._calls = minute, Counter()
            self._calls[kind] += 1
            if self._calls[kind] > CALLS_A_MINUTE:
                raise TooBusy(f"Too many {kind} requests in one minute.")


def _amount(price: StripePrice) -> str:
    value, places = main_units(price.amount or 0, price.currency), decimal_places(price.currency)
    figure = f"{value:,.{0 if value == int(value) else places}f}"
    symbol = _SYMBOLS.get(price.currency)
    return f"{symbol}{figure}" if symbol else f"{figure} {price.currency.upper()}"


def _period(price: StripePrice) -> str:
    return f"a {price.interval}" if price.interval_count == 1 else f"every {price.interval_count} {price.interval}s"
