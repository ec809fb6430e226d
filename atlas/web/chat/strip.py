"""The day's tally as the strip at the top of the chat page shows it."""

from datetime import datetime

from pydantic import BaseModel

from atlas.coach.rules.wording import RuleWording
from atlas.domain.trading.rules import Rule
from atlas.policy.day import rhythm
from atlas.policy.rules.checks import RuleCheck, RuleState
from atlas.shared.lines import Lines
from atlas.tenants.day.tally import stored_day
from atlas.tenants.records.language import their_lines
from atlas.tenants.tenant import TenantTransaction


class StripCell(BaseModel):
    label: str
    value: str
    state: str = ""
    """`near`, `reached` or `broken`, which the page styles. `note` says it in words."""
    note: str = ""


def strip_of(tx: TenantTransaction, lines: Lines, now: datetime) -> list[StripCell]:
    """Empty with no rule and no trade, and on a safety hold, when the day's losses are the last thing to show."""
    status = tx.status
    profile = tx.documents.profile if status.onboarded and status.coached and status.hold_since is None else None
    if profile is None:
        return []
    day = rhythm.day_at(profile, now)
    tally = stored_day(tx, profile, rhythm.plan_day(profile, max(day, status.day or day), status.id)).tally
    if not tally.checks and not tally.trades:
        return []
    wording = RuleWording(their_lines(tx, lines), profile, tx.documents.user_md, tally)
    cells = [StripCell(label=wording.say("strip.net"), value=wording.net(short=True) or "–")]
    if Rule.TRADES not in profile.limits:
        cells.append(StripCell(label=wording.say(f"strip.{Rule.TRADES}"), value=f"{tally.count:,}"))
    # A phone has room for about four, so those that press come first.
    return cells + [_cell(wording, check) for check in sorted(tally.checks, key=lambda each: -each.state)]


def _cell(wording: RuleWording, check: RuleCheck) -> StripCell:
    figures, state = wording.figures(check), check.state.name.lower() if check.state else ""
    if check.rule is Rule.DAILY_LOSS:
        is_unsure = wording.tally.unpriced and check.state < RuleState.REACHED
        value = f"≤ {figures['left']}" if is_unsure else figures["left"]
    elif check.rule in (Rule.TRADES, Rule.LOSSES_IN_A_ROW):
        value = wording.say("strip.of", **figures)
    else:
        value = figures["limit"]
    note = wording.say(f"strip.{state}") if state else ""
    return StripCell(label=wording.say(f"strip.{check.rule}"), value=value, state=state, note=note)
