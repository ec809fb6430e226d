"""The record as the prompt carries it. Each part has its own room, so none crowds out another as the years pass."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import chain, zip_longest

from atlas.domain.journal.facts import Period, Status
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.periods import span_of
from atlas.insight.record.record import Record
from atlas.insight.record.sheet import DaySheet
from atlas.insight.render.figures import CALIBRATING, dated, day_text, errors_text, score_text, stats_text, within
from atlas.insight.render.notes import notes_of, notes_within
from atlas.insight.wording import clip

LONGEST_DIGEST = 2_500
LONGEST_TODAY = 1_500
LOG_REACH_DAYS = 4
"""Monday's "yesterday" is Friday. This stays well inside the days that a chronicle holds entry by entry."""
_LOG_ROOM = 1_000
_TODAYS_PLAN_TEXT = 160
_RECENT = timedelta(days=7)
_MOST_WORDS_WEIGHED = 60
_NO_RECORD = "Nothing is on record before today."


@dataclass(frozen=True)
class RecordDigest:
    whole: str
    in_brief: str
    """With the last day's outcome in place of its log."""


def digest_of(chronicle: Chronicle, today: date) -> RecordDigest:
    record = chronicle.record_before(today)
    if record.first_day is None:
        return RecordDigest(_NO_RECORD, _NO_RECORD)
    head = [
        _totals(record),
        *_focuses(record),
        *within(400, _last_week(record, today)),
        *within(300, _patterns(record)),
        *within(150, _beliefs(record)),
        *within(220, _lately(record, today)),
    ]
    log, outcome = _last_log(chronicle, record, today)
    room = LONGEST_DIGEST - sum(len(line) + 1 for line in log)
    kept = within(room, chain(head, _words(record)))
    return RecordDigest("\n".join([*kept, *log]), "\n".join([*kept, *outcome]))


def today_so_far(sheet: DaySheet) -> str:
    return "\n".join(notes_within(LONGEST_TODAY, sheet, _TODAYS_PLAN_TEXT)) or "Nothing is recorded yet today."


def _totals(record: Record) -> str:
    totals = record.totals
    return (
        f"Since {record.first_day}: level {record.level} {record.trader_class}; plans {totals.game_plans}, "
        f"debriefs {totals.debrief_sessions}, days traded {totals.trading_days}, days sat out {totals.no_trade_days}."
    )


def standing(record: Record, today: date, *, with_stats: bool = True) -> Iterator[str]:
    """What a card drawn now would show. It moves within a day, so it is no part of the digest."""
    streaks = record.streaks
    if with_stats and record.calibrated(today):
        yield f"Stats (change in a week): {stats_text(record.week_over_week(today))}."
    elif with_stats:
        yield CALIBRATING
    yield (
        f"Days in a row: checked in {streaks.check_in} (best {streaks.check_in_best}), "
        f"on plan {streaks.plan_adherence} (best {streaks.plan_adherence_best}), "
        f"error-free {streaks.error_free_days} (best {streaks.error_free_best})."
    )


def _focuses(record: Record) -> Iterator[str]:
    for label, focus in (("Weekly", record.weekly_focus), ("Monthly", record.monthly_focus)):
        if focus:
            why = f" Why: {clip(focus.why, 80)}" if focus.why else ""
            yield f"{label} focus, set {focus.set_on}: {clip(focus.text, 100)}{why}"


def _patterns(record: Record) -> Iterator[str]:
    active = (pattern for pattern in record.patterns if pattern.status is Status.ACTIVE)
    for pattern in sorted(active, key=lambda pattern: (pattern.last_seen, pattern.occurrences), reverse=True):
        helps = f" What helps: {clip(pattern.intervention, 60)}" if pattern.intervention else ""
        yield f"Pattern: {clip(pattern.name, 80)} (x{pattern.occurrences}, last {pattern.last_seen}).{helps}"


def _beliefs(record: Record) -> Iterable[str]:
    active = (belief for belief in reversed(record.beliefs) if belief.status is Status.ACTIVE)
    return (f"Belief, {belief.day}: {clip(belief.text, 120)}" for belief in active)


def _lately(record: Record, today: date) -> Iterator[str]:
    for milestone in record.milestones[-1:]:
        if today - milestone.day <= _RECENT:
            yield f"Milestone, {milestone.day}: {milestone.name}."
    for pressure in record.pressures[-1:]:
        if today - pressure.day <= _RECENT:
            outcome = clip(day_text(record.line(pressure.day)), 60)
            yield f"Pressure, {pressure.day}: {clip(pressure.text, 60)} ({outcome})"
    for trade in record.reference_trades[-1:]:
        if trade.what:
            yield f"Reference trade, {trade.day}: {clip(trade.what, 70)}"


def _last_week(record: Record, today: date) -> Iterator[str]:
    last_sunday = today - timedelta(days=today.isoweekday() % 7)
    finished = record.lines(date.min, last_sunday)
    if not finished:
        return
    score = record.score(span_of(Period.WEEK, finished[-1].day))
    errors = f" ({clip(errors_text(score.errors), 70)})" if score.errors else ""
    yield f"Week {score.span.key}: {score_text(score)}{errors}."
    if score.review:
        said = (("theme", score.review.theme), ("insight", score.review.insight), ("feeling", score.review.feeling))
        yield from (f"Its {label}: {clip(text, 100)}" for label, text in said if text)


def _words(record: Record) -> Iterator[str]:
    """Their first words, which tell where they began, and then their latest quotes and takeaways in turn."""
    first = [(quote.day, "Said", quote.text) for quote in record.quotes[:1]]
    quotes = [(quote.day, "Said", quote.text) for quote in record.quotes[-_MOST_WORDS_WEIGHED:]]
    takeaways = [(line.day, "Takeaway", line.takeaway) for line in record.days[-_MOST_WORDS_WEIGHED:] if line.takeaway]
    latest = chain.from_iterable(zip_longest(reversed(quotes), reversed(takeaways)))
    for day, label, text in dict.fromkeys(filter(None, chain(first, latest))):
        yield f'{label}, {day}: "{clip(text, 140)}"'


def _last_log(chronicle: Chronicle, record: Record, today: date) -> tuple[list[str], list[str]]:
    for days_ago in range(1, LOG_REACH_DAYS + 1):
        sheet = chronicle.sheet(today - timedelta(days=days_ago))
        if notes_of(sheet):
            title = f"{'Yesterday' if days_ago == 1 else 'Last entries'}, {dated(sheet.day)}:"
            outcome = f"{title} {day_text(record.line(sheet.day))}. Its log is memory/daily/{sheet.day}.md."
            return [title, *notes_within(_LOG_ROOM, sheet)], [outcome]
    return [], []
