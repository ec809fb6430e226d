"""What is true of the trader's day, in the terms that a flow's `when` may use."""

from datetime import date, timedelta
from itertools import islice

from atlas.coach.turn.context import TurnContext
from atlas.domain.day import Touchpoint
from atlas.domain.journal.facts import Moment, Outcome, Period, Routine
from atlas.domain.user_md.profile import DebriefDepth
from atlas.insight.record.periods import under_review
from atlas.insight.record.sheet import DaySheet
from atlas.policy.day.slot_times import debrief_meets_evening
from atlas.policy.decisions import Cue, Send
from atlas.policy.rules.tally import DayTally
from atlas.shared.flows import FlowCondition

GUESS_AT_DEBRIEFS = (10, 25, 50)
GOAL_LASTS = timedelta(days=80)
"""Short of 90, so that the monthly review nearest to the ninetieth day takes it up."""
FIRST_TONE_CHECK_WEEK = 2
WEEKS_BETWEEN_TONE_CHECKS = 12
DAYS_WORTH_A_REWRITE = 10
"""A trader who was added with a ready-made USER.md gets their first profile at month three, from the record."""
STILL_HOT = timedelta(hours=1)


def cues_of(context: TurnContext) -> frozenset[Cue]:
    cues = context.occasion.cues if isinstance(context.occasion, Send) else frozenset()
    # The rhythm knows only that they stopped for the day, and not whether they had traded first.
    stayed_out = context.chronicle.sheet(context.today).walked_away and not fed_tally(context)
    return cues if stayed_out else cues - {Cue.WALKED_AWAY, Cue.SHORT_DEBRIEF}


def fed_tally(context: TurnContext) -> DayTally | None:
    """The day's record alone, if a feed shows a trade today. A feed's silence shows nothing."""
    return context.recorded.alone(context.profile, context.plan) if context.profile else None


def signals_of(context: TurnContext, sheet: DaySheet, period: Period | None) -> frozenset[FlowCondition]:
    """`sheet` may hold facts of this turn, which the context's own chronicle does not have yet."""
    cues, record = cues_of(context), context.chronicle.record
    owed = context.owed if context.occasion is None and not context.returning else frozenset()
    earlier = record.lines_before(context.today)
    # No further than the last count that matters, or every turn would parse every day.
    debriefs = sum(islice((1 for line in earlier if line.debriefed), max(GUESS_AT_DEBRIEFS)))
    outcomes = [trade.result for trade in sheet.trades]
    fed = fed_tally(context)
    fed_a_loss = fed is not None and any(trade.lost for trade in fed.trades)
    truths = {
        FlowCondition.BEFORE_OPEN: context.now < context.plan.opens_at,
        FlowCondition.AFTER_CLOSE: context.now >= context.plan.closes_at,
        FlowCondition.FIRST_MORNING: not any(line.planned for line in earlier) and Cue.SOFTER not in cues,
        FlowCondition.RETURNING: context.returning and not _has_answered_today(context),
        FlowCondition.SOFT: Cue.SOFTER in cues or Cue.DAILY_KNOCK in cues,
        FlowCondition.POINTED: Cue.POINTED in cues,
        FlowCondition.LAST_TOUCH: Cue.LAST_SOFT_TOUCH in cues,
        FlowCondition.TWO_MISSED: Cue.TWO_SUNDAYS_MISSED in cues,
        FlowCondition.OWES_WEEKLY: Cue.OFFER_WEEKLY in cues or Touchpoint.WEEKLY in owed,
        FlowCondition.OWES_MONTHLY: Cue.OFFER_MONTHLY in cues or Touchpoint.MONTHLY in owed,
        FlowCondition.WITH_EVENING: Cue.TAKES_IN_EVENING in cues or debrief_meets_evening(context.plan),
        FlowCondition.DEEP: context.profile is None or context.profile.debrief_depth is DebriefDepth.DEEP,
        FlowCondition.PLANNED: sheet.has_plan,
        FlowCondition.DEBRIEFED: sheet.debriefed,
        FlowCondition.WALKED_AWAY: sheet.walked_away and not fed,
        FlowCondition.SAT_OUT: sheet.sat_out and not fed,
        FlowCondition.TRADED: sheet.traded or fed is not None,
        FlowCondition.FED: fed is not None and not (fed.has_a_gap or fed.unpriced or fed.held),
        FlowCondition.TOLD_TRADES: bool(sheet.trades),
        FlowCondition.LOST: Outcome.LOSS in outcomes or fed_a_loss,
        FlowCondition.MAY_HAVE_LOST: fed_a_loss
        or not outcomes
        or any(end not in (Outcome.WIN, Outcome.SCRATCH) for end in outcomes),
        FlowCondition.SLIPPED: bool(sheet.slips),
        FlowCondition.TILTED: sheet.tilted or _ran_hot(context, sheet),
        FlowCondition.GUESS_DUE: debriefs + 1 in GUESS_AT_DEBRIEFS,
        FlowCondition.GOAL_DUE: _age_of(context, "goal_90day") >= GOAL_LASTS,
        FlowCondition.TONE_DUE: _age_of(context, "communication_style").days // 7 % WEEKS_BETWEEN_TONE_CHECKS
        == FIRST_TONE_CHECK_WEEK,
        FlowCondition.REWRITE: bool(context.portrait) or len(earlier) >= DAYS_WORTH_A_REWRITE,
        **(_of_the_period(context, period) if period else {}),
    }
    return frozenset(signal for signal, true in truths.items() if true)


def _of_the_period(context: TurnContext, period: Period) -> dict[FlowCondition, bool]:
    span = under_review(period, context.today)
    lines = context.chronicle.record.lines(span.start, span.end)
    return {
        FlowCondition.PERIOD_ERRORS: any(line.slipped for line in lines),
        FlowCondition.PERIOD_MISSES: any(
            not setup.valid_pass for line in lines for setup in context.chronicle.sheet(line.day).missed
        ),
        FlowCondition.PERIOD_ROUTINE: sum(line.routine in (Routine.PARTIAL, Routine.SKIPPED) for line in lines) > 1,
        FlowCondition.PERIOD_QUIET: sum(line.traded for line in lines) <= 1,
        FlowCondition.PERIOD_EMPTY: not lines,
    }


def _has_answered_today(context: TurnContext) -> bool:
    return any(message.day == context.today for message in context.conversation)


def _ran_hot(context: TurnContext, sheet: DaySheet) -> bool:
    """A later, calmer moment does not cool them at once: "about to trade" often follows "I want it back"."""
    return any(
        isinstance(entry.fact, Moment) and entry.fact.tilted and context.now - entry.at < STILL_HOT
        for entry in sheet.entries
    )


def _age_of(context: TurnContext, field: str) -> timedelta:
    record = context.chronicle.record
    since: date = record.form_changed.get(field) or record.first_day or context.today
    return context.today - since
