"""Finds the trader that a Stripe subscription pays for, and makes one for a new customer."""

import hmac
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from atlas.billing.queues import BillingQueues
from atlas.billing.stripe.payment_status import payment_of
from atlas.clock import Clock
from atlas.domain.business.plans import Catalogue
from atlas.domain.status import TenantState
from atlas.policy.subscription import PAYING, PAYING_OR_ABOUT_TO, Payment
from atlas.services.stripe.objects import SubscriptionView
from atlas.tenants.fleet.audit_log import BILLING
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.records.documents import NEWCOMER
from atlas.tenants.records.subscriptions import Consent, changing, take_on
from atlas.tenants.registry import Invitation, Purchase, Registry, Route, RouteTaken
from atlas.tenants.tenant import NoSuchTenant, Tenant

_CODE_CHARS = 24


@dataclass(frozen=True)
class SignUpTerms:
    """What was agreed on the sign-up page. It travels through Stripe, signed, so an abandoned one leaves no row."""

    consent: Consent
    founding: bool
    renews: str | None = None


@dataclass(frozen=True)
class Enrolment:
    registry: Registry
    queues: BillingQueues
    clock: Clock
    catalogue: Catalogue
    """Atlas's own prices, if any are set. The same Stripe account may sell other things."""

    def reference_for(self, order: SignUpTerms) -> str:
        fields = f"{int(order.consent.at.timestamp())}-{order.consent.terms}-{order.founding:d}-{order.renews or ''}"
        return f"{fields}-{self.registry.secret(f'order:{fields}')}"

    def place(self, view: SubscriptionView, lapsed: Tenant | None = None) -> Tenant | None:
        """Its owner, found or made. `lapsed` is a tenant of the same customer who is known to have stopped paying."""
        if owner := self.registry.find(Route.STRIPE, view.id):
            return owner
        payment = payment_of(view)
        if payment not in (*PAYING_OR_ABOUT_TO, Payment.PAUSED, Payment.UNKNOWN) or self.queues.being_cancelled(
            view.id
        ):
            return None
        order = self._order_in(view.metadata.get("reference", ""))
        # The webhook and the browser race to get here, and the route lets one of them through.
        with suppress(RouteTaken):
            if not self._renew(view, order, lapsed) and order is not None and payment in (Payment.PAID, Payment.TRIAL):
                self._admit(view.id, order)
        return self.registry.find(Route.STRIPE, view.id)

    def first_invitation(self, tenant_id: str, stripe_id: str) -> Invitation:
        code, web_token = self._secrets(stripe_id)
        return Invitation(tenant_id, code, web_token)

    def ordered_at(self, view: SubscriptionView) -> datetime | None:
        """When its checkout was opened, rounded down to the second. None if it was not sold on Atlas's pages."""
        order = self._order_in(view.metadata.get("reference", ""))
        return order.consent.at if order else None

    def was_merged(self, view: SubscriptionView, owner: Tenant) -> bool:
        """Whether it was bought for a new seat, and has since been moved to an older record."""
        order = self._order_in(view.metadata.get("reference", ""))
        if order is None or order.renews == owner.id:
            return False
        with owner.reading() as tx:
            return tx.status.created_at < order.consent.at

    def is_for_atlas(self, view: SubscriptionView) -> bool:
        """As far as its prices tell."""
        return not (self.catalogue.plans and view.prices) or self.catalogue.plan_of(view.prices) is not None

    def _renew(self, view: SubscriptionView, order: SignUpTerms | None, lapsed: Tenant | None) -> bool:
        tenant = self._heir(view, lapsed) if order is None else order.renews and self.registry.open(order.renews)
        if not tenant:
            return False
        try:
            with tenant.writing() as tx:
                self.registry.bind(tx, Route.STRIPE, view.id)
                take_on(tx, (view.id,), (order.consent,) if order else (), self.clock.now(), BILLING)
                with changing(tx) as subscription:
                    subscription.founding |= order is not None and order.founding
        # Their record has gone since they opened the checkout. They have paid, so they start afresh.
        except (Wiped, NoSuchTenant):
            return False
        return True

    def _heir(self, view: SubscriptionView, lapsed: Tenant | None) -> Tenant | None:
        """For a subscription made in Stripe's dashboard or portal."""
        if not self.is_for_atlas(view):
            return None
        if lapsed is not None or view.customer_id is None:
            return lapsed
        known = self.registry.find(Route.CUSTOMER, view.customer_id)
        if known is not None and self.queues.of(known.id).subscription.payment in PAYING:
            self.queues.flag(known.id)
            return None
        return known

    def _admit(self, stripe_id: str, order: SignUpTerms) -> None:
        code, web_token = self._secrets(stripe_id)
        self.registry.create(
            NEWCOMER,
            self.clock.now(),
            TenantState.INVITED,
            stripe_subscription=stripe_id,
            web_token=web_token,
            purchase=Purchase(code, order.consent, order.founding),
            by=BILLING,
        )

    def _secrets(self, stripe_id: str) -> tuple[str, str]:
        return self.registry.secret(f"code:{stripe_id}")[:_CODE_CHARS], self.registry.secret(f"chat:{stripe_id}")

    def _order_in(self, reference: str) -> SignUpTerms | None:
        fields, _, proof = reference.rpartition("-")
        if not hmac.compare_digest(proof.encode(errors="replace"), self.registry.secret(f"order:{fields}").encode()):
            return None
        at, terms, founding, renews = fields.split("-")
        return SignUpTerms(
            Consent(at=datetime.fromtimestamp(int(at), UTC), terms=terms), founding == "1", renews or None
        )
