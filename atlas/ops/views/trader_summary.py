"""What an operator is shown about a trader: a name, states, times and amounts."""

from datetime import UTC, datetime
from typing import TypedDict

from atlas.domain.business.money import dollars
from atlas.domain.delivery import Delivery
from atlas.domain.errors import AtlasError
from atlas.domain.status import TenantStatus
from atlas.domain.user_md.profile import Profile
from atlas.policy.decisions import Reason
from atlas.tenants.day.wakeups import WakeUp
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.records.subscriptions import account_of
from atlas.tenants.registry import Registry

_DELIVERIES = {
    Delivery.SENT: ("due", "it was due"),
    Delivery.QUEUED: ("queued", "it is waiting in the outbox"),
    Delivery.SENDING: ("queued", "it is being sent"),
    Delivery.UNCONFIRMED: ("unconfirmed", "Telegram did not confirm it, so it was not sent again"),
}
_DROPS = {Delivery.EXPIRED: Reason.EXPIRED, Delivery.OVERTAKEN: Reason.OVERTAKEN}


class ExplainedDecision(TypedDict):
    at: datetime
    day: str
    touchpoint: str
    sent: bool
    reason: str
    explanation: str


class CustomerDetails(TypedDict):
    checkout_name: str | None
    stripe_customer: str | None
    stripe_subscriptions: list[str]


def name_of(registry: Registry, tenant_id: str) -> str | None:
    """None if they are wiped, or their key or record cannot be read. That is when an operator most needs the rest."""
    try:
        with registry.open(tenant_id).reading() as tx:
            return tx.documents.identity().name
    except AtlasError:
        return None


def customer_of(registry: Registry, tenant_id: str) -> CustomerDetails:
    """Empty where `name_of` is None."""
    try:
        with registry.open(tenant_id).reading() as tx:
            account, name = account_of(tx), tx.documents.identity().checkout_name
    except AtlasError:
        return CustomerDetails(checkout_name=None, stripe_customer=None, stripe_subscriptions=[])
    return CustomerDetails(
        checkout_name=name, stripe_customer=account.customer, stripe_subscriptions=list(account.subscriptions)
    )


def summary_of(registry: Registry, status: TenantStatus) -> dict[str, object]:
    return {
        "id": status.id,
        "name": name_of(registry, status.id),
        "state": status.state,
        "onboarded": status.onboarded,
        "silence_days": status.silence_days,
    }


def details_of(registry: Registry, fleet: Fleet, tenant_id: str, now: datetime) -> dict[str, object]:
    status = fleet.status(tenant_id)
    return summary_of(registry, status) | {
        "channel": "telegram" if status.on_telegram else "web",
        "day": status.day,
        "next_wake_at": status.next_wake_at,
        "last_heard_at": status.last_heard_at,
        "spent_today_usd": dollars(fleet.spent_today(status, now)),
        "budget_spent": status.budget_spent,
        "on_hold": status.hold_since is not None,
        "under_18": status.minor,
        "unreachable": status.unreachable_since is not None,
        **customer_of(registry, status.id),
    }


def explain(wake_up: WakeUp, profile: Profile | None) -> ExplainedDecision:
    if wake_up.delivery in _DELIVERIES:
        reason, explanation = _DELIVERIES[wake_up.delivery]
    else:
        why = wake_up.reason or _DROPS.get(wake_up.delivery or Delivery.FAILED, Reason.UNDELIVERED)
        reason, explanation = why.value, why.explanation
    at = wake_up.at.astimezone(profile.zone if profile else UTC).replace(microsecond=0)
    return ExplainedDecision(
        at=at,
        day=str(wake_up.day),
        touchpoint=wake_up.touchpoint,
        sent=wake_up.sent,
        reason=reason,
        explanation=explanation,
    )
