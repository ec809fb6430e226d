"""What a trader's coaching may cost."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from math import ceil

from atlas.domain.business.money import Allowance, Prices

CAPS: Mapping[Allowance, int] = {
    Allowance.DAILY: 1_000_000,
    Allowance.ONBOARDING: 3_000_000,
    Allowance.JANITOR: 100_000,
}
# The end of the daily budget is kept for the debrief and for a trader on tilt.
KEPT_RESERVE = 150_000

# Thinking counts toward `max_tokens`, so a call gets this many on top of its answer's, if the budget allows.
THINKING_TOKENS = 6_000

FLOOD_MESSAGES = 20
FLOOD_WINDOW = timedelta(minutes=5)

DEFAULT_MODEL = "claude-sonnet-5-6"
_SONNET_5 = Prices(*map(Decimal, ("2", "10", "0.20", "2.50", "4")))
PRICES: Mapping[str, Prices] = {
    "claude-sonnet-5-6": _SONNET_5,
    "claude-sonnet-5-5": replace(_SONNET_5, cache_read=Decimal("0.10")),
    "claude-sonnet-5": _SONNET_5,
    "claude-sonnet-4-6": Prices(*map(Decimal, ("3", "15", "0.30", "3.75", "6"))),
}

# A token is never less than a byte, which is all that can be said of a trader's text. Atlas's own prose runs at
# about four bytes a token, so two is safe there.
_SHARED_BYTES_PER_TOKEN = 2
# The API adds its own instructions for tools, and framing around each message.
_FRAMING_TOKENS = 1_000


def renews_daily(allowance: Allowance) -> bool:
    return allowance is not Allowance.ONBOARDING


def daily_cap(plans_budget: int | None) -> int:
    return plans_budget or CAPS[Allowance.DAILY]


def ceiling(allowance: Allowance, plans_budget: int | None = None, *, kept_reserve: bool) -> int:
    if allowance is not Allowance.DAILY:
        return CAPS[allowance]
    return daily_cap(plans_budget) - (0 if kept_reserve else KEPT_RESERVE)


def worst_case(prices: Prices, *, shared_bytes: int, own_bytes: int, own_for_an_hour: bool, max_tokens: int) -> int:
    """The most that a call can cost: nothing cached, everything written to the cache, every output token used."""
    shared_tokens = shared_bytes // _SHARED_BYTES_PER_TOKEN + _FRAMING_TOKENS
    return ceil(
        shared_tokens * max(prices.input, prices.cache_write_1h)
        + own_bytes * max(prices.input, prices.cache_write_1h if own_for_an_hour else prices.cache_write_5m)
        + max_tokens * prices.output
    )


def thinking_cost(prices: Prices) -> int:
    return ceil(THINKING_TOKENS * prices.output)


def thinking_tokens(prices: Prices, spare: int) -> int:
    """What `spare` micro-dollars buy of the room for thinking."""
    return THINKING_TOKENS if spare >= thinking_cost(prices) else int(spare // prices.output)
