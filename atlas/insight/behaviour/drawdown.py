"""Falls from a peak: how deep, how often, and how long the way back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import accumulate


@dataclass(frozen=True)
class Drawdown:
    began: date
    days: int
    """Trading days that closed under the peak."""
    recovered: date | None


def deepest_fall(results: Iterable[float]) -> float:
    peak = deepest = 0.0
    for total in accumulate(results):
        peak = max(peak, total)
        deepest = max(deepest, peak - total)
    return deepest


def drawdowns(curve: Sequence[tuple[date, float]]) -> list[Drawdown]:
    """`curve` is the running total at each day's close. The last drawdown may still be open."""
    found: list[Drawdown] = []
    peak, under = 0.0, list[date]()
    for day, total in curve:
        if total < peak:
            under.append(day)
            continue
        if under:
            found.append(Drawdown(under[0], len(under), day))
        peak, under = total, []
    return [*found, Drawdown(under[0], len(under), None)] if under else found
