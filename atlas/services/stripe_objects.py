"""The little that Atlas reads of Stripe's objects, in the shapes of current and older API versions."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated

from pydantic import AliasPath, BaseModel, BeforeValidator, Field, JsonValue


class Status(StrEnum):
    INCOMPLETE = "incomplete"
    INCOMPLETE_EXPIRED = "incomplete_expired"
    TRIALING = "trialing"
    ACTIVE = "active"
    PAST_DUE = "past_due"
    UNPAID = "unpaid"
    PAUSED = "paused"
    CANCELED = "canceled"


@dataclass(frozen=True)
class SubscriptionView:
    """`cancel_at` is when a cancellation will take effect. Until then the status stays as it is."""

    id: str
    customer_id: str | None
    status: Status
    cancel_at: datetime | None
    metadata: Mapping[str, str]
    prices: frozenset[str]


@dataclass(frozen=True)
class Checkout:
    id: str
    url: str


@dataclass(frozen=True)
class CheckoutView:
    """A bank debit completes a checkout days before it is `paid`."""

    paid: bool
    subscription_id: str | None


@dataclass(frozen=True)
class Price:
    """`amount` is in the currency's smallest unit, and is due every `interval_count` of `interval`."""

    id: str
    amount: int | None
    currency: str
    interval: str | None
    interval_count: int
    active: bool


@dataclass(frozen=True)
class BillingEvent:
    """Only says where to look again. There is no subscription in an event that does not concern Atlas."""

    id: str
    kind: str
    subscription_id: str | None


def _id_of(value: object) -> object:
    """A link to another object is its id or, when expanded, the object."""
    return value.get("id") if isinstance(value, dict) else value


_Link = Annotated[str, BeforeValidator(_id_of)]
_Seconds = Annotated[int, Field(ge=0, lt=2**37)]


class _Item(BaseModel):
    price: _Link | None = None
    current_period_end: _Seconds | None = None


class _Subscription(BaseModel):
    id: str
    customer: _Link | None = None
    status: Status
    cancel_at: _Seconds | None = None
    cancel_at_period_end: bool | None = None
    current_period_end: _Seconds | None = None
    items: list[_Item] = Field(default=[], validation_alias=AliasPath("items", "data"))
    metadata: dict[str, str] | None = None


class _Session(BaseModel):
    id: str
    status: str | None = None
    payment_status: str | None = None
    subscription: _Link | None = None


class _Hosted(BaseModel):
    url: str


class _NewSession(_Hosted):
    id: str


class _Price(BaseModel):
    id: str
    unit_amount: int | None = None
    currency: str
    active: bool = True
    interval: str | None = Field(default=None, validation_alias=AliasPath("recurring", "interval"))
    interval_count: int = Field(default=1, validation_alias=AliasPath("recurring", "interval_count"))


class _Subject(BaseModel):
    id: str | None = None
    subscription: _Link | None = None
    parent_subscription: _Link | None = Field(
        default=None, validation_alias=AliasPath("parent", "subscription_details", "subscription")
    )


class _Event(BaseModel):
    id: str = Field(min_length=1, max_length=255)
    type: str = Field(max_length=255)
    subject: JsonValue = Field(default=None, validation_alias=AliasPath("data", "object"))


def read_subscription(raw: object) -> SubscriptionView:
    found = _Subscription.model_validate(raw)
    ends = [item.current_period_end for item in found.items if item.current_period_end]
    period_end = max(ends, default=found.current_period_end)
    cancel_at = found.cancel_at or (period_end if found.cancel_at_period_end else None)
    prices = frozenset(item.price for item in found.items if item.price)
    return SubscriptionView(found.id, found.customer, found.status, _moment(cancel_at), found.metadata or {}, prices)


def read_new_checkout(raw: object) -> Checkout:
    session = _NewSession.model_validate(raw)
    return Checkout(session.id, session.url)


def read_checkout(raw: object) -> CheckoutView:
    session = _Session.model_validate(raw)
    # A free trial needs no payment from the moment that its checkout opens.
    free = session.payment_status == "no_payment_required" and session.status == "complete"
    return CheckoutView(session.payment_status == "paid" or free, session.subscription)


def read_portal_link(raw: object) -> str:
    return _Hosted.model_validate(raw).url


def read_price(raw: object) -> Price:
    price = _Price.model_validate(raw)
    return Price(price.id, price.unit_amount, price.currency, price.interval, price.interval_count, price.active)


def read_event(raw: object) -> BillingEvent:
    event = _Event.model_validate(raw)
    family = event.type.rpartition(".")[0]
    if family not in ("customer.subscription", "checkout.session", "invoice"):
        return BillingEvent(event.id, event.type, None)
    subject = _Subject.model_validate(event.subject)
    if family == "customer.subscription":
        return BillingEvent(event.id, event.type, subject.id)
    return BillingEvent(event.id, event.type, subject.parent_subscription or subject.subscription)


def _moment(seconds: int | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
