"""Model usage and its price. Money is whole micro-dollars, so sums are exact."""

from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from math import ceil

MICRO_PER_DOLLAR = 1_000_000


class Allowance(StrEnum):
    """The purse that a model call is paid from."""

    DAILY = "daily"
    ONBOARDING = "onboarding"
    JANITOR = "janitor"


@dataclass(frozen=True)
class Usage:
    """Tokens of one call. `input` leaves out cached tokens; `output` includes thinking."""

    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write_5m: int = 0
    cache_write_1h: int = 0


@dataclass(frozen=True)
class Prices:
    """Dollars per million tokens, which is also micro-dollars per token."""

    input: Decimal
    output: Decimal
    cache_read: Decimal
    cache_write_5m: Decimal
    cache_write_1h: Decimal

    def cost(self, usage: Usage) -> int:
        return ceil(
            usage.input * self.input
            + usage.output * self.output
            + usage.cache_read * self.cache_read
            + usage.cache_write_5m * self.cache_write_5m
            + usage.cache_write_1h * self.cache_write_1h
        )


def dollars(micro: int) -> float:
    return micro / MICRO_PER_DOLLAR
