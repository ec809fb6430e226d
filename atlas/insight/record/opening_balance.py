"""An opening balance in the record's own terms. What comes after it is counted on top, by the usual formulas."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import Self

from atlas.domain.journal.facts import Period, Status, Value
from atlas.domain.journal.opening_balance import Opening
from atlas.insight.record.days import line_of
from atlas.insight.record.periods import Span, span_named
from atlas.insight.record.recollections import SeenPattern
from atlas.insight.record.series import Series
from atlas.insight.record.sheet import DaySheet, sheet_of
from atlas.insight.scoring.levels import THRESHOLDS, Experience
from atlas.insight.scoring.milestones import Milestone, milestones_met
from atlas.insight.scoring.opportunities import Stat
from atlas.insight.scoring.scores import PeriodScore
from atlas.insight.scoring.stats import DECAY, StatReading, Stats, Values
from atlas.insight.scoring.streaks import Streaks, Totals

# A carried stat weighs what one opportunity a day comes to in the long run, so it moves as a settled one does.
CARRIED_WEIGHT = 1 / (1 - DECAY)


class CarriedBalance(Value):
    day: date
    opening: Opening

    @classmethod
    def on(cls, sheet: DaySheet) -> Self | None:
        found = (entry.fact for entry in sheet.entries if isinstance(entry.fact, Opening))
        return next((cls(day=sheet.day, opening=opening) for opening in found), None)

    @property
    def experience(self) -> Experience:
        """The run of check-ins goes on, and with it the points that a run earns."""
        points = max(self.opening.points, THRESHOLDS[self.opening.level - 1])
        return Experience(points=points, check_ins=self.streaks.check_in)

    @property
    def streaks(self) -> Streaks:
        return Streaks(**self.opening.streaks)

    @property
    def totals(self) -> Totals:
        return Totals(**self.opening.totals)

    @property
    def stats(self) -> Stats:
        opening = self.opening
        points = {span.end: opening.scores[span.key].stats for span in self.spans if span.end < self.day}
        points = {day: stats for day, stats in points.items() if stats}
        points |= {self.day - timedelta(days=7): opening.stats_a_week_before} if opening.stats_a_week_before else {}
        points |= {self.day: opening.stats} if opening.stats else {}
        history = Series((day, _values(points[day])) for day in sorted(points))
        if not history:
            return Stats()
        weighted = tuple(
            (0.0, 0.0) if value is None else (value / 100 * CARRIED_WEIGHT, CARRIED_WEIGHT)
            for value in history[-1][1][:-1]
        )
        return Stats(weighted=weighted, history=history)

    @property
    def patterns(self) -> tuple[SeenPattern, ...]:
        return tuple(
            SeenPattern(
                status=Status.RESOLVED if each.resolved else Status.ACTIVE, **each.model_dump(exclude={"resolved"})
            )
            for each in self.opening.patterns
        )

    @property
    def milestones(self) -> tuple[Milestone, ...]:
        return tuple(Milestone.model_validate(each.model_dump()) for each in self.opening.milestones)

    @property
    def milestones_behind(self) -> set[str]:
        """Those that the balance has passed already, which would be no news."""
        sheet, totals = sheet_of(self.day, ()), self.totals
        done = {"planned": totals.game_plans > 0, "debriefed": totals.debrief_sessions > 0}
        line = line_of(sheet).model_copy(update=done)
        return {name for name, _ in milestones_met(sheet, line, self.streaks, totals, self.experience.level)}

    @property
    def spans(self) -> list[Span]:
        named = (span_named(period, key) for key in self.opening.scores for period in Period)
        return [span for span in named if span]

    def with_growth(self, stats: Stats, settled: int) -> Stats:
        """Growth compares recent days, so the carried figure stands until there are enough of them.

        The first `settled` points of the history have it already.
        """
        growth = self.opening.stats.get(Stat.GROWTH)
        history = stats.history[:settled].plus(
            (day, (*values[:-1], growth) if day >= self.day and values[-1] is None else values)
            for day, values in stats.history[settled:]
        )
        return stats.model_copy(update={"history": history})

    def added_to(self, score: PeriodScore) -> PeriodScore:
        if (old := self.opening.scores.get(score.span.key)) is None:
            return score
        stats = {stat: StatReading(old.stats.get(stat), reading.previous) for stat, reading in score.stats.items()}
        return replace(
            score,
            trades=score.trades + old.trades,
            carried_errors=old.errors,
            adherence=old.adherence if score.adherence is None else score.adherence,
            average_score=old.average_score if score.average_score is None else score.average_score,
            stats=stats if old.stats and not score.days else score.stats,
        )


def _values(stats: Mapping[str, int]) -> Values:
    return tuple(stats.get(stat) for stat in Stat)
