"""The demo's tilt: three losses in a quarter of an hour, each bigger and sooner than the last."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from decimal import Decimal

from atlas.domain.trading.fills import LiveFill
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.rhythm import day_at, plan_day

# Seconds after the first fill, the contracts bought or sold, and the price.
_FILLS = (
    (0, 2, "6001.25"),
    (360, -2, "5986.25"),
    (400, 4, "5987.00"),
    (660, -4, "5974.50"),
    (700, 6, "5975.25"),
    (840, -6, "5970.25"),
)
_FEE = Decimal("0.62")
_AFTER_THE_OPEN = timedelta(minutes=11)


def next_tilt(profile: Profile, now: datetime) -> Iterator[LiveFill]:
    """In the next session that has yet to open."""
    day = day_at(profile, now)
    while not (plan := plan_day(profile, day, "")).trading or plan.opens_at <= now:
        day += timedelta(days=1)
    for seconds, change, price in _FILLS:
        yield LiveFill(
            id=f"{day}/{seconds}",
            at=plan.opens_at + _AFTER_THE_OPEN + timedelta(seconds=seconds),
            symbol="MESM6",
            side="buy" if change > 0 else "sell",
            quantity=Decimal(abs(change)),
            price=Decimal(price),
            fee=abs(change) * _FEE,
        )
