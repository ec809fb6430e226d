"""What a subscription brings in, and when that changed."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum

DOLLARS = "usd"
_NO_CENTS = {"bif", "clp", "djf", "gnf", "jpy", "kmf", "krw", "mga", "pyg", "rwf", "vnd", "vuv", "xaf", "xof", "xpf"}
_THOUSANDTHS = {"bhd", "jod", "kwd", "omr", "tnd"}


class RevenueStage(StrEnum):
    TRIAL = "trial"
    PAYING = "paying"
    # It has been paid before, and Stripe is still trying to collect.
    OVERDUE = "overdue"
    NONE = "none"


@dataclass(frozen=True)
class Earning:
    stage: RevenueStage
    plan: str | None = None
    currency: str | None = None
    monthly: int | None = 0
    """Millionths of the currency's main unit, after discounts. None if Stripe's answer gives no fixed amount."""

    @property
    def pays(self) -> bool:
        """Someone whose discount takes off everything does not."""
        return self.stage in (RevenueStage.PAYING, RevenueStage.OVERDUE) and self.monthly != 0

    @property
    def micro_dollars(self) -> int:
        return (self.monthly or 0) if self.currency == DOLLARS else 0


NOTHING = Earning(RevenueStage.NONE)


@dataclass(frozen=True)
class RevenueChange:
    at: datetime
    earning: Earning


def decimal_places(currency: str) -> int:
    """Of the smallest unit, in which Stripe gives amounts."""
    return 0 if currency in _NO_CENTS else 3 if currency in _THOUSANDTHS else 2


def main_units(amount: Decimal | int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-decimal_places(currency))
