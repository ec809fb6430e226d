"""What the record keeps of each day."""

from datetime import date

from atlas.domain.journal.facts import Debrief, ErrorType, Override, Pressure, PressureType, Routine, Value
from atlas.insight.record.sheet import DaySheet
from atlas.insight.scoring.opportunities import Stat, Tally, opportunities_of, share, whole
from atlas.insight.wording import clip

LONGEST_KEPT = 400
_STATS = tuple(Stat)


class DayLine(Value):
    day: date
    tallies: tuple[Tally, ...]
    """The day's own opportunities for the first five stats, in the order of `Stat`."""
    planned: bool = False
    debriefed: bool = False
    traded: bool = False
    sat_out: bool = False
    trades: int = 0
    errors: tuple[ErrorType, ...] = ()
    routine: Routine | None = None
    score: int | None = None
    pressures: tuple[PressureType, ...] = ()
    takeaway: str | None = None
    override: str | None = None

    def tally(self, stat: Stat) -> Tally:
        return self.tallies[_STATS.index(stat)]

    @property
    def scored(self) -> bool:
        return any(total for _, total in self.tallies)

    @property
    def adherence(self) -> int | None:
        return whole(share(self.tally(Stat.DISCIPLINE)))

    @property
    def slipped(self) -> bool:
        """An error was named, or the plan was left."""
        well, total = self.tally(Stat.DISCIPLINE)
        return bool(self.errors) or well < total

    @property
    def clean(self) -> bool:
        return self.scored and not self.slipped

    @property
    def eventful(self) -> bool:
        return self.scored or any(
            (self.planned, self.debriefed, self.traded, self.routine, self.pressures, self.override)
        )


def line_of(sheet: DaySheet) -> DayLine:
    debrief = sheet.debrief or Debrief()
    overrides = sheet.facts(Override)
    return DayLine(
        day=sheet.day,
        tallies=tuple(opportunities_of(sheet)),
        planned=sheet.has_plan,
        debriefed=sheet.debriefed,
        traded=sheet.traded,
        sat_out=sheet.sat_out,
        trades=len(sheet.trades),
        errors=tuple(slip.type for slip in sheet.slips),
        routine=sheet.routine,
        score=debrief.score,
        pressures=tuple(dict.fromkeys(pressure.type for pressure in sheet.facts(Pressure))),
        takeaway=clip(debrief.takeaway, LONGEST_KEPT) if debrief.takeaway else None,
        override=clip(overrides[-1].reason, LONGEST_KEPT) if overrides else None,
    )
