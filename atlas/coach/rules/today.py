"""The tally as a turn sees it, with or without what the turn is about to commit."""

from atlas.coach.prop.standing import prop_readings, prop_standing
from atlas.coach.rules.wording import RuleWording
from atlas.coach.turn.context import Draft, TurnContext
from atlas.domain.journal.rules import RuleDeferred
from atlas.domain.user_md.document import parse_user_md
from atlas.insight.record.sheet import DaySheet
from atlas.policy.rules.changes import is_heated
from atlas.policy.rules.tally import tally_of
from atlas.tenants.records.documents import USER_MD


def wording_of(context: TurnContext, draft: Draft | None = None) -> RuleWording:
    """USER.md must have its required fields."""
    form = draft.files.get(USER_MD, context.user_md) if draft else context.user_md
    profile = context.profile if context.profile and form == context.user_md else parse_user_md(form)
    tally = tally_of(profile, context.plan, sheet_after(context, draft), context.recorded)
    return RuleWording(context.release.lines, profile, form, tally)


def sheet_after(context: TurnContext, draft: Draft | None) -> DaySheet:
    return context.chronicle.plus(draft.facts if draft else (), context.now).sheet(context.today)


def in_the_heat(context: TurnContext, draft: Draft | None = None) -> bool:
    return context.onboarded and is_heated(context.plan, wording_of(context, draft).tally, context.now)


def standing_today(context: TurnContext, draft: Draft | None = None) -> list[str]:
    wording, deferred = wording_of(context, draft), sheet_after(context, draft).facts(RuleDeferred)
    accounts = prop_standing(context.release.lines, prop_readings(context, draft))
    return [*wording.standing(context.plan, context.now), *map(wording.pending, deferred), *accounts]


def tally_for_model(context: TurnContext, draft: Draft | None = None) -> str:
    """On a hold there is no coaching, and so no figures."""
    return "\n".join(standing_today(context, draft)) if context.onboarded and not context.on_hold else ""


def heat_for_model(context: TurnContext) -> list[str]:
    has_rules = context.profile is not None and bool(context.profile.limits or context.profile.own_rules)
    applies = has_rules and bool(context.unread) and not context.on_hold and in_the_heat(context)
    return [context.release.lines.say("rules.prompt.heated")] if applies else []
