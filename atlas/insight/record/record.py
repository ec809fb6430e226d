"""The trader's permanent record: a fold of their day sheets, in day order. It holds no trade's money."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import islice

from pydantic import Field

from atlas.domain.journal.facts import FormChanged, Letter, Period, Portrait, Review, Value
from atlas.domain.journal.prop import PropAccount
from atlas.insight.record.days import DayLine, line_of
from atlas.insight.record.opening_balance import CarriedBalance
from atlas.insight.record.periods import Span, span_named, span_of, under_review
from atlas.insight.record.recollections import (
    BankedQuote,
    HeldBelief,
    LoggedPressure,
    ReferenceTrade,
    SeenPattern,
    advance_beliefs,
    advance_patterns,
    pressures_of,
    quotes_of,
    reference_trades_of,
)
from atlas.insight.record.series import Series
from atlas.insight.record.sheet import DaySheet, merge
from atlas.insight.scoring.levels import Experience, TraderClass, advance_experience, class_of
from atlas.insight.scoring.milestones import Milestone, milestones_met
from atlas.insight.scoring.opportunities import Stat
from atlas.insight.scoring.scores import PeriodScore, score_period
from atlas.insight.scoring.stats import StatReading, Stats, advance_stats
from atlas.insight.scoring.streaks import Streaks, Totals, advance_streaks, advance_totals

RECORD_VERSION = 6
"""Raise it with any change to a formula or a field: a stored snapshot of another version is rebuilt."""
CALIBRATION_DAYS = 3


class Focus(Value):
    text: str
    why: str | None
    set_on: date


class HeldReview(Value):
    review: Review
    day: date
    """The last day on which something was added to it."""


class Record(Value):
    through: date | None = None
    first_day: date | None = None
    days: Series[DayLine] = Series()
    stats: Stats = Stats()
    experience: Experience = Experience()
    streaks: Streaks = Streaks()
    totals: Totals = Totals()
    milestones: tuple[Milestone, ...] = ()
    quotes: Series[BankedQuote] = Series()
    patterns: tuple[SeenPattern, ...] = ()
    beliefs: tuple[HeldBelief, ...] = ()
    pressures: Series[LoggedPressure] = Series()
    reference_trades: Series[ReferenceTrade] = Series()
    reviews: Mapping[str, HeldReview] = Field(default_factory=dict)
    """By the week or month that each looks back on: "2026-W08", "2026-02"."""
    letters: tuple[str, ...] = ()
    """The months that have a letter."""
    portrait: Portrait | None = None
    portrait_day: date | None = None
    first_portrait_day: date | None = None
    portraits: int = 0
    form_changed: Mapping[str, date] = Field(default_factory=dict)
    """When each field of USER.md last changed."""
    carried: CarriedBalance | None = None
    """The opening balance of a trader who moved in."""
    prop_accounts: tuple[PropAccount, ...] = ()

    @property
    def level(self) -> int:
        return self.experience.level

    @property
    def trader_class(self) -> TraderClass:
        return class_of(self.level)

    @property
    def first_card_day(self) -> date | None:
        """The Sunday that ends calibration; None until there are enough scored days."""
        if self.carried and self.carried.opening.stats:
            return self.stats.history[0][0]
        last = next(islice((line for line in self.days if line.scored), CALIBRATION_DAYS - 1, None), None)
        return span_of(Period.WEEK, last.day).end if last else None

    def calibrated(self, today: date) -> bool:
        return self.first_card_day is not None and self.first_card_day <= today

    def stats_between(self, earlier: date, later: date) -> dict[Stat, StatReading]:
        """The first card is the baseline: no change is measured from a number that the trader never saw."""
        baseline = self.first_card_day
        before = self.stats.on(max(earlier, baseline)) if baseline and baseline < later else {}
        return {stat: StatReading(value, before.get(stat)) for stat, value in self.stats.on(later).items()}

    def week_over_week(self, day: date) -> dict[Stat, StatReading]:
        return self.stats_between(day - timedelta(days=7), day)

    @property
    def weekly_focus(self) -> Focus | None:
        return self._focus(Period.WEEK)

    @property
    def monthly_focus(self) -> Focus | None:
        return self._focus(Period.MONTH)

    @property
    def weekly_scores(self) -> tuple[PeriodScore, ...]:
        return tuple(map(self.score, self.spans(Period.WEEK)))

    @property
    def monthly_scores(self) -> tuple[PeriodScore, ...]:
        return tuple(map(self.score, self.spans(Period.MONTH)))

    def spans(self, period: Period) -> tuple[Span, ...]:
        """The weeks or months with something in them, oldest first."""
        reviewed = (span_named(period, key) for key in self.reviews)
        spans = {span_of(period, line.day) for line in self.days} | {span for span in reviewed if span}
        spans |= {span for span in self.carried.spans if span.period is period} if self.carried else set()
        return tuple(sorted(spans, key=lambda span: span.start))

    def review(self, span: Span) -> Review | None:
        held = self.reviews.get(span.key)
        return held.review if held else None

    def score(self, span: Span) -> PeriodScore:
        stats = self.stats_between(span.before.end, span.end)
        score = score_period(span, self.lines(span.start, span.end), stats, self.review(span))
        return self.carried.added_to(score) if self.carried else score

    def lines(self, first: date, last: date) -> Series[DayLine]:
        start = bisect_left(self.days, first, key=lambda line: line.day)
        return self.days[start : bisect_right(self.days, last, key=lambda line: line.day)]

    def lines_before(self, day: date) -> Series[DayLine]:
        return self.days[: bisect_left(self.days, day, key=lambda line: line.day)]

    def line(self, day: date) -> DayLine | None:
        return next(iter(self.lines(day, day)), None)

    def _focus(self, period: Period) -> Focus | None:
        focused = (held for held in self.reviews.values() if held.review.period is period and held.review.focus)
        last = max(focused, key=lambda held: held.day, default=None)
        if last is None or last.review.focus is None:
            return None
        return Focus(text=last.review.focus, why=last.review.why, set_on=last.day)


def advance(record: Record, sheets: Sequence[DaySheet]) -> Record:
    """It takes many sheets at once, so that the record's long lists are copied once and not once a day."""
    sheets = [sheet for sheet in sheets if sheet.told]
    _check_order(record.through, sheets)
    for place, sheet in enumerate(sheets):
        if carried := CarriedBalance.on(sheet):
            return _folded(_opened(_folded(record, sheets[:place]), carried), sheets[place:])
    return _folded(record, sheets)


def _opened(record: Record, carried: CarriedBalance) -> Record:
    """The balance is the count of everything before it, so it replaces what those days came to."""
    figures = ("experience", "streaks", "totals", "stats", "patterns", "milestones")
    first_day = carried.opening.started or record.first_day
    changes = {name: getattr(carried, name) for name in figures}
    return record.model_copy(update={**changes, "first_day": first_day, "carried": carried})


def _folded(record: Record, sheets: Sequence[DaySheet]) -> Record:
    if not sheets:
        return record
    days = [(sheet, line_of(sheet)) for sheet in sheets]
    stats = advance_stats(record.stats, days)
    changes = {
        "through": sheets[-1].day,
        "first_day": record.first_day or sheets[0].day,
        "days": record.days.plus(line for _, line in days if line.eventful),
        "stats": record.carried.with_growth(stats, len(record.stats.history)) if record.carried else stats,
        "quotes": record.quotes.plus(quote for sheet in sheets for quote in quotes_of(sheet)),
        "patterns": advance_patterns(record.patterns, sheets),
        "beliefs": advance_beliefs(record.beliefs, sheets),
        "pressures": record.pressures.plus(pressure for sheet in sheets for pressure in pressures_of(sheet)),
        "reference_trades": record.reference_trades.plus(
            trade for sheet in sheets for trade in reference_trades_of(sheet)
        ),
        "reviews": _reviews(record.reviews, sheets),
        "letters": _letters(record.letters, sheets),
        "prop_accounts": prop_accounts_after(record.prop_accounts, sheets),
        "form_changed": {**record.form_changed, **_form_changes(sheets)},
    }
    return _with_portraits(_with_progress(record.model_copy(update=changes), days), sheets)


def _check_order(through: date | None, sheets: Sequence[DaySheet]) -> None:
    for sheet in sheets:
        if through is not None and sheet.day <= through:
            raise ValueError(f"The record already runs through {through}; {sheet.day} needs a rebuild.")
        through = sheet.day


def _with_progress(record: Record, days: Sequence[tuple[DaySheet, DayLine]]) -> Record:
    experience, streaks, totals = record.experience, record.streaks, record.totals
    milestones = {milestone.name: milestone for milestone in record.milestones}
    behind = record.carried.milestones_behind if record.carried else set()
    for sheet, line in days:
        experience = advance_experience(experience, sheet)
        streaks = advance_streaks(streaks, sheet, line)
        totals = advance_totals(totals, line)
        for name, stat in milestones_met(sheet, line, streaks, totals, experience.level):
            if name not in milestones and name not in behind:
                milestones[name] = Milestone(name=name, day=sheet.day, stat=stat)
    reached = tuple(milestones.values())
    return record.model_copy(
        update={"experience": experience, "streaks": streaks, "totals": totals, "milestones": reached}
    )


def _with_portraits(record: Record, sheets: Sequence[DaySheet]) -> Record:
    drawn = [(sheet.day, portraits[-1]) for sheet in sheets if (portraits := sheet.facts(Portrait))]
    if not drawn:
        return record
    return record.model_copy(
        update={
            "portrait": drawn[-1][1],
            "portrait_day": drawn[-1][0],
            "first_portrait_day": record.first_portrait_day or drawn[0][0],
            "portraits": record.portraits + len(drawn),
        }
    )


def _reviews(known: Mapping[str, HeldReview], sheets: Sequence[DaySheet]) -> dict[str, HeldReview]:
    reviews = dict(known)
    for sheet in sheets:
        for review in sheet.facts(Review):
            key = under_review(review.period, sheet.day).key
            merged = merge(reviews[key].review, review) if key in reviews else review
            reviews[key] = HeldReview(review=merged, day=sheet.day)
    return reviews


def _letters(known: tuple[str, ...], sheets: Sequence[DaySheet]) -> tuple[str, ...]:
    written = (
        span_named(Period.MONTH, letter.month) or under_review(Period.MONTH, sheet.day)
        for sheet in sheets
        for letter in sheet.facts(Letter)
    )
    return tuple(sorted({*known, *(month.key for month in written)}))


def prop_accounts_after(known: tuple[PropAccount, ...], sheets: Sequence[DaySheet]) -> tuple[PropAccount, ...]:
    latest = {each.number: each for each in (*known, *(each for sheet in sheets for each in sheet.facts(PropAccount)))}
    return tuple(latest[number] for number in sorted(latest) if not latest[number].removed)


def _form_changes(sheets: Sequence[DaySheet]) -> dict[str, date]:
    return {field: sheet.day for sheet in sheets for change in sheet.facts(FormChanged) for field in change.fields}
