"""The prop accounts as a turn sees them, with or without what the turn is about to commit."""

from collections.abc import Sequence
from decimal import Decimal

from atlas.coach.prop.wording import PropWording
from atlas.coach.turn.context import Draft, TurnContext
from atlas.policy.prop.reading import PropDoubt, PropReading, readings_of
from atlas.policy.rules.tally import TradedDay
from atlas.shared.lines import Lines

MOST_IN_BRIEF = 2


def prop_readings(context: TurnContext, draft: Draft | None = None) -> list[PropReading]:
    chronicle = context.chronicle.plus(draft.facts if draft else (), context.now)
    if context.profile is None or not (accounts := chronicle.prop_accounts):
        return []
    today = TradedDay(context.profile, context.plan, chronicle.sheet(context.today), context.recorded)
    return readings_of(accounts, [*context.prop_days, today], context.now)


def prop_standing(lines: Lines, readings: Sequence[PropReading]) -> list[str]:
    """For /today and the prompt: the accounts with the least room."""
    shown = sorted(readings, key=_least_room)[:MOST_IN_BRIEF]
    said = [line for each in shown for line in ("", *PropWording(lines, each.account).figures(each))]
    more = [lines.say("prop.standing.more", count=len(readings) - len(shown))] if len(readings) > len(shown) else []
    doubts = [doubt for doubt in PropDoubt if any(doubt in each.doubts for each in shown)]
    unseen = "; ".join(lines.say(f"prop.unseen.{name}") for name in ("open_trades", *doubts))
    return [*said, "", *more, lines.say("prop.standing.unseen", things=unseen)] if readings else []


def _least_room(reading: PropReading) -> Decimal:
    rooms = (reading.daily, reading.progress.room if reading.progress else None)
    return min((room.left for room in rooms if room), default=Decimal("Infinity"))
