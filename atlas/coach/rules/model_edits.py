"""The check on an edit that the model makes to the trader's rules."""

from dataclasses import dataclass

from atlas.coach.rules.binding import deferred, is_a_reason
from atlas.coach.rules.today import in_the_heat
from atlas.coach.turn.context import TurnContext
from atlas.domain.journal.facts import Dated
from atlas.domain.user_md.document import RULE_FIELDS, parse_user_md, read_fields
from atlas.policy.rules.changes import hold_back


@dataclass(frozen=True)
class RuleEdit:
    """What stands of an edit to USER.md. With a `problem` the edit has failed, and the reply beside it is not sent."""

    form: str
    facts: tuple[Dated, ...] = ()
    problem: str | None = None


def checked_edit(context: TurnContext, before: str, edited: str, reason: str) -> RuleEdit:
    say, old, new = context.release.lines.say, read_fields(before), read_fields(edited)
    if not context.onboarded:
        return RuleEdit(edited)
    # A rule is the trader's, so it can change only in a turn that answers them.
    if not context.unread and any(old.get(name) != new.get(name) for name in RULE_FIELDS):
        return RuleEdit(before, problem=say("tools.refused"))
    known = parse_user_md(before).unmeasured_limits
    for rule, words in parse_user_md(edited).unmeasured_limits.items():
        if known.get(rule) != words:
            return RuleEdit(before, problem=say("rules.prompt.unreadable", field=rule))
    form, held = hold_back(context.user_md, edited)
    if not held or not in_the_heat(context):
        return RuleEdit(edited)
    if is_a_reason(context, reason):
        return RuleEdit(form, deferred(context, held, reason), say("rules.prompt.deferred"))
    return RuleEdit(form, problem=say("rules.prompt.needs_reason"))
