"""What the operator sells: plans, each with its prices at Stripe and its daily budget."""

from collections import Counter
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from atlas.domain.business.money import MICRO_PER_DOLLAR

# The names of what no configured plan covers.
STANDARD, FOUNDING, OTHER, FREE = "Standard", "Founding", "Other", "Free"

# Stripe's own limit.
TrialDays = Annotated[int, Field(ge=0, le=730)]


class PricePlan(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    name: Annotated[str, Field(min_length=1, max_length=40)]
    prices: Annotated[tuple[Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]+$")], ...], Field(min_length=1)]
    # With less, what is kept back for the debrief leaves too little for a turn's worst case.
    daily_budget_usd: Annotated[Decimal, Field(ge=Decimal("0.5"), le=100)] | None = None
    trial_days: TrialDays | None = None
    description: Annotated[str, Field(max_length=200)] = ""
    on_sale: bool = True

    @property
    def daily_budget(self) -> int | None:
        return None if self.daily_budget_usd is None else int(self.daily_budget_usd * MICRO_PER_DOLLAR)


@dataclass(frozen=True)
class Catalogue:
    plans: tuple[PricePlan, ...] = ()

    @property
    def prices(self) -> frozenset[str]:
        return frozenset(price for plan in self.plans for price in plan.prices)

    @property
    def on_sale(self) -> list[tuple[PricePlan, str]]:
        """Each price with its plan, in the operator's order."""
        return [(plan, price) for plan in self.plans if plan.on_sale for price in plan.prices]

    def plan_of(self, prices: frozenset[str]) -> PricePlan | None:
        return next((plan for plan in self.plans if not prices.isdisjoint(plan.prices)), None)


def check_plans(plans: tuple[PricePlan, ...]) -> tuple[PricePlan, ...]:
    names = [plan.name.casefold() for plan in plans]
    for each, count in Counter([*names, *(price for plan in plans for price in plan.prices)]).items():
        if count > 1:
            raise ValueError(f"{each!r} is there twice")
    if taken := next((name for name in (FOUNDING, OTHER, FREE) if name.casefold() in names), None):
        raise ValueError(f"the reports use the name {taken!r} for something else")
    return plans


def catalogue_of(plans: tuple[PricePlan, ...], price: str | None, founding_price: str | None) -> Catalogue:
    """A `price` that no plan lists is a plan of its own. The founding price is sold in its place, on its terms."""
    if price is not None and price not in Catalogue(plans).prices:
        plans = (PricePlan.model_construct(name=STANDARD, prices=(price,)), *plans)
    if founding_price is not None and founding_price not in Catalogue(plans).prices:
        regular = Catalogue(plans).plan_of(frozenset([price or ""]))
        budget = regular.daily_budget_usd if regular else None
        plans += (
            PricePlan.model_construct(name=FOUNDING, prices=(founding_price,), daily_budget_usd=budget, on_sale=False),
        )
    return Catalogue(plans)
