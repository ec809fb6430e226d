"""What a subscription charges in a month, worked out from its items and discounts as Stripe gives them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from math import ceil, floor

from pydantic import AliasPath, BaseModel, Field, ValidationError

from atlas.domain.business.money import MICRO_PER_DOLLAR
from atlas.domain.business.revenue import main_units

_IN_A_YEAR = {"day": 365, "week": 52, "month": 12, "year": 1}

CouponFetcher = Callable[[str], object]


class _Coupon(BaseModel):
    duration: str
    percent_off: Decimal | None = None
    amount_off: int | None = None
    currency: str | None = None


class _Discount(BaseModel):
    coupon: _Coupon | str = Field(validation_alias=AliasPath("source", "coupon"))
    end: int | None = None


class _ChargedItem(BaseModel):
    quantity: int | None = None
    discounts: list[_Discount] = []
    currency: str = Field(validation_alias=AliasPath("price", "currency"))
    unit_amount: Decimal | None = Field(default=None, validation_alias=AliasPath("price", "unit_amount"))
    exact_amount: Decimal | None = Field(default=None, validation_alias=AliasPath("price", "unit_amount_decimal"))
    interval: str = Field(validation_alias=AliasPath("price", "recurring", "interval"))
    interval_count: int = Field(gt=0, validation_alias=AliasPath("price", "recurring", "interval_count"))
    usage_type: str = Field(default="licensed", validation_alias=AliasPath("price", "recurring", "usage_type"))
    divide_by: int = Field(default=1, gt=0, validation_alias=AliasPath("price", "transform_quantity", "divide_by"))
    rounding: str = Field(default="up", validation_alias=AliasPath("price", "transform_quantity", "round"))


class _Charged(BaseModel):
    currency: str
    items: list[_ChargedItem] = Field(min_length=1, validation_alias=AliasPath("items", "data"))
    discounts: list[_Discount] = []
    customers_discount: _Discount | None = Field(default=None, validation_alias=AliasPath("customer", "discount"))


@dataclass(frozen=True)
class Reduction:
    share: Decimal
    amount: Decimal
    """Off each month."""
    end: int | None


@dataclass(frozen=True)
class MonthlyCharge:
    """Amounts are in the currency's smallest unit, and leave out any tax that is added on top."""

    currency: str
    items: tuple[tuple[Decimal, tuple[Reduction, ...]], ...]
    reductions: tuple[Reduction, ...]

    def at(self, moment: datetime) -> int:
        """Millionths of the currency's main unit. An item's own discounts come off before the subscription's."""
        subtotal = sum((_reduced(amount, own, moment) for amount, own in self.items), Decimal(0))
        return round(main_units(_reduced(subtotal, self.reductions, moment), self.currency) * MICRO_PER_DOLLAR)


class _NoFixedAmount(Exception):
    pass


def read_monthly_charge(subscription: object, fetch_coupon: CouponFetcher) -> MonthlyCharge | None:
    """None for a tiered or metered price, a price's second currency, or a discount that may not be read."""
    try:
        found = _Charged.model_validate(subscription)
        items = tuple(
            (_monthly(item, found.currency), _reductions(item.discounts, item, fetch_coupon)) for item in found.items
        )
        # The customer's own discount applies only to a subscription that has none.
        discounts = found.discounts or list(filter(None, [found.customers_discount]))
        most_often = max(found.items, key=_invoices_a_month)
        return MonthlyCharge(found.currency, items, _reductions(discounts, most_often, fetch_coupon))
    except (ValidationError, _NoFixedAmount):
        return None


def _monthly(item: _ChargedItem, currency: str) -> Decimal:
    each = item.exact_amount if item.unit_amount is None else item.unit_amount
    if each is None or item.quantity is None or item.usage_type != "licensed" or item.currency != currency:
        raise _NoFixedAmount
    units = (ceil if item.rounding == "up" else floor)(item.quantity / item.divide_by)
    return each * units * _invoices_a_month(item)


def _invoices_a_month(item: _ChargedItem) -> Decimal:
    if item.interval not in _IN_A_YEAR:
        raise _NoFixedAmount
    return Decimal(_IN_A_YEAR[item.interval]) / (12 * item.interval_count)


def _reductions(discounts: Sequence[_Discount], item: _ChargedItem, fetch: CouponFetcher) -> tuple[Reduction, ...]:
    """A coupon for one invoice does not recur, and so takes nothing off recurring revenue."""
    reductions = []
    for discount in discounts:
        coupon = _Coupon.model_validate(fetch(discount.coupon)) if isinstance(discount.coupon, str) else discount.coupon
        if coupon.duration == "once":
            continue
        if coupon.amount_off and coupon.currency != item.currency:
            raise _NoFixedAmount
        share, amount = Decimal(coupon.percent_off or 0) / 100, (coupon.amount_off or 0) * _invoices_a_month(item)
        reductions.append(Reduction(share, amount, discount.end))
    return tuple(reductions)


def _reduced(amount: Decimal, reductions: Sequence[Reduction], moment: datetime) -> Decimal:
    for each in reductions:
        if each.end is None or moment.timestamp() < each.end:
            amount = max(Decimal(0), amount * (1 - each.share) - each.amount)
    return amount
