"""The six stats. docs/reference/stats.md publishes these formulas."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from atlas.domain.journal.facts import Value
from atlas.insight.record.days import DayLine
from atlas.insight.record.series import Series
from atlas.insight.record.sheet import DaySheet
from atlas.insight.scoring.opportunities import Opportunities, Stat, Tally, added, comeback, share, whole

DECAY = 0.93
GROWTH_DAYS = 20
FEWEST_GROWTH_DAYS = 6
FLAT = 50

Values = tuple[int | None, ...]
"""One for each stat, in the order of `Stat`."""
UNKNOWN: Values = (None,) * len(Stat)


@dataclass(frozen=True)
class StatReading:
    current: int | None
    previous: int | None

    @property
    def delta(self) -> int | None:
        return None if self.current is None or self.previous is None else self.current - self.previous


class Stats(Value):
    weighted: tuple[tuple[float, float], ...] = ((0.0, 0.0),) * len(Opportunities._fields)
    history: Series[tuple[date, Values]] = Series()
    """The values after each day that gave an opportunity."""
    recent: tuple[tuple[Tally, ...], ...] = ()
    """What Growth compares: the five tallies of each of the latest scored days, and whether it was clean."""
    comeback_due: bool = False

    @property
    def current(self) -> dict[Stat, int | None]:
        return self.on(date.max)

    def on(self, day: date) -> dict[Stat, int | None]:
        """The values at the end of that day."""
        known = bisect_right(self.history, day, key=lambda point: point[0])
        return dict(zip(Stat, self.history[known - 1][1] if known else UNKNOWN, strict=True))


def advance_stats(stats: Stats, days: Iterable[tuple[DaySheet, DayLine]]) -> Stats:
    weighted, recent, due = stats.weighted, stats.recent, stats.comeback_due
    points = []
    for sheet, line in days:
        tallies = Opportunities(*line.tallies)
        if due and (answer := comeback(sheet, line.slipped)) is not None:
            tallies, due = tallies._replace(resilience=added([tallies.resilience, answer])), False
        due = due or line.slipped
        if line.scored:
            recent = (*recent, (*line.tallies, (int(line.clean), 1)))[-GROWTH_DAYS:]
        if any(total for _, total in tallies):
            weighted = tuple(map(_weigh, weighted, tallies))
            points.append((sheet.day, (*(whole(share(sums)) for sums in weighted), _growth(recent))))
    return Stats(weighted=weighted, history=stats.history.plus(points), recent=recent, comeback_due=due)


def _weigh(sums: tuple[float, float], today: Tally) -> tuple[float, float]:
    return (sums[0] * DECAY + today[0], sums[1] * DECAY + today[1]) if today[1] else sums


def _growth(recent: Sequence[tuple[Tally, ...]]) -> int | None:
    if len(recent) < FEWEST_GROWTH_DAYS:
        return None
    half = len(recent) // 2
    changes = []
    for measure in zip(*recent, strict=True):
        older, newer = share(added(measure[:half])), share(added(measure[-half:]))
        if older is not None and newer is not None:
            changes.append(newer - older)
    return whole(FLAT + fmean(changes) / 2)
