"""The arithmetic of revenue, over every trader's history. Months are calendar months in UTC."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from atlas.domain.business.revenue import NOTHING, Earning, RevenueChange, RevenueStage
from atlas.policy.ceiling import month_start

History = Sequence[RevenueChange]
_INSTANT = timedelta(microseconds=1)


@dataclass(frozen=True)
class RevenuePeriod:
    """From `start` through `end`."""

    start: datetime
    end: datetime


@dataclass(frozen=True)
class Turnover:
    joined: int
    left: int
    could_leave: int
    """Everyone who paid at some time in the period."""

    @property
    def churn(self) -> float | None:
        return share(self.left, self.could_leave)


@dataclass(frozen=True)
class TrialCounts:
    started: int
    ended: int
    converted: int


def share(part: int, whole: int) -> float | None:
    return round(part / whole, 4) if whole else None


def margin(revenue: int, cost: int) -> float | None:
    return share(revenue - cost, revenue)


def earning_at(history: History, moment: datetime) -> Earning:
    place = bisect_right(history, moment, key=lambda change: change.at)
    return history[place - 1].earning if place else NOTHING


def months_to(now: datetime, count: int) -> list[RevenuePeriod]:
    """Oldest first. The last is the month so far."""
    months = [RevenuePeriod(month_start(now), now)]
    while len(months) < count:
        end = months[0].start - _INSTANT
        months.insert(0, RevenuePeriod(month_start(end), end))
    return months


def turnover(histories: Iterable[History], period: RevenuePeriod) -> Turnover:
    """Someone who left and came back within the period has done neither."""
    joined = left = could_leave = 0
    for history in histories:
        before = earning_at(history, period.start - _INSTANT).pays
        if before or any(each.earning.pays and period.start <= each.at <= period.end for each in history):
            could_leave += 1
            joined += not before
            left += not earning_at(history, period.end).pays
    return Turnover(joined, left, could_leave)


def trials(histories: Iterable[History], period: RevenuePeriod) -> TrialCounts:
    """A trial that ended in the period has converted if the trader has paid since. Free days for a payer are none."""
    counts = Counter[str]()
    for history in histories:
        if history[0].earning.stage is not RevenueStage.TRIAL:
            continue
        counts["started"] += period.start <= history[0].at <= period.end
        end = next((each.at for each in history if each.earning.stage is not RevenueStage.TRIAL), None)
        if end is not None and period.start <= end <= period.end:
            counts["ended"] += 1
            counts["converted"] += any(each.earning.pays for each in history)
    return TrialCounts(counts["started"], counts["ended"], counts["converted"])


def cohorts(
    histories: Iterable[History], months: Sequence[RevenuePeriod]
) -> list[tuple[RevenuePeriod, int, list[int]]]:
    """For each month: how many first paid in it, and how many of those paid at its end and at each later month's."""
    members: dict[datetime, list[History]] = {}
    for history in histories:
        if first := next((each for each in history if each.earning.pays), None):
            members.setdefault(month_start(first.at), []).append(history)
    return [
        (month, len(cohort), [sum(earning_at(each, later.end).pays for each in cohort) for later in months[place:]])
        for place, month in enumerate(months)
        if (cohort := members.get(month.start))
    ]
