"""A change to the rulebook that code has read, from /rules or from the basic coach, and what is said about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from atlas.coach.onboarding.form_changes import logged_change
from atlas.coach.rules.binding import called_off, deferred, held_lines
from atlas.coach.rules.today import in_the_heat, wording_of
from atlas.coach.turn.context import Draft, TurnContext
from atlas.domain.journal.facts import Dated
from atlas.domain.messages import CoachMessage, Voice
from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.document import ProfileError, parse_user_md, set_fields
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.spoken_rules import (
    LONGEST_RULE,
    MOST_FREE_RULES,
    StatedRule,
    limit_as_written,
    split_reason,
    stated_rules,
    with_rules,
)
from atlas.policy.rules.changes import OWN_RULES, hold_back
from atlas.tenants.records.documents import USER_MD

ASKS_WHY = "/rules "
"""A message that asks for a reason holds, as its `asked`, the command that the answer completes."""

_NAMES = {
    Rule.LOSSES_IN_A_ROW: r"(?:max )?losses(?: in a row)?|streak",
    Rule.DAILY_LOSS: r"(?:max )?(?:daily )?loss(?: limit)?",
    Rule.TRADES: r"(?:max )?trades(?: (?:a|per) day)?",
    Rule.SIZE: r"(?:max )?size",
    Rule.WAIT: r"wait(?: after (?:a )?loss(?: minutes)?)?",
    Rule.LAST_ENTRY: r"last(?: entry)?|(?:no trading )?after",
}
_DROP = re.compile(r"(?:drop|remove|delete|clear) (?:my |the )?", re.IGNORECASE)
_OFF = ("off", "none", "drop", "remove")
_ASIDE = re.compile(r"[,:] | [-–—] ")


class RuleRefused(Exception):
    """Holds the key of the line that says why, and its values."""

    def __init__(self, key: str, **values: object) -> None:
        super().__init__(key)
        self.key, self.values = key, values


@dataclass(frozen=True)
class RuleRequest:
    stated: Sequence[StatedRule] = ()
    dropped: Rule | int | None = None  # A rule in free words goes by its number.
    reason: str = ""


def asks_why(message: CoachMessage) -> str | None:
    is_codes = message.voice is not Voice.MODEL and (message.asked or "").startswith(ASKS_WHY)
    return message.asked if is_codes else None


def request_in(argument: str, profile: Profile) -> RuleRequest:
    """What follows /rules. Raises RuleRefused."""
    said, reason = split_reason(" ".join(argument.split()))
    if len(said) > LONGEST_RULE or len(reason) > LONGEST_RULE:
        raise RuleRefused("too_long", most=LONGEST_RULE)
    if said.lower().startswith("add "):
        found = stated_rules(said[4:], profile)
        found = found if all(each.rule for each in found) else [StatedRule(None, said[4:])]
        if not found:
            raise RuleRefused("unclear")
        return RuleRequest([StatedRule(each.rule, each.words, reason) for each in found], reason=reason)
    if (found := stated_rules(argument, profile)) and all(each.rule for each in found):
        return RuleRequest(found, reason=reason)
    said, *aside = [said] if reason else _ASIDE.split(said.replace(": ", " ", 1), maxsplit=1)
    reason, drop = reason or "".join(aside), _DROP.match(said)
    rule, rest = _named(re.sub(r"(?i)^set ", "", said[drop.end() if drop else 0 :]))
    if drop and rule is None and re.fullmatch(r"[0-9]{1,3}", rest):
        return RuleRequest(dropped=int(rest), reason=reason)
    if rule is None or (drop and rest):
        raise RuleRefused("unclear")
    if drop or rest.lower() in _OFF:
        return RuleRequest(dropped=rule, reason=reason)
    if not rest and rule not in profile.limits:
        raise RuleRefused("unclear")
    try:
        return RuleRequest([StatedRule(rule, rest and limit_as_written(rule, rest, profile), reason)], reason=reason)
    except ValueError as error:
        raise RuleRefused("unreadable", problem=error) from None


def changed(context: TurnContext, request: RuleRequest, so_far: Draft, *, may_ask: bool = True) -> Draft:
    """Raises RuleRefused. `so_far` has what else the same words told, such as a loss."""
    before, say = wording_of(context), context.release.lines.say
    try:
        edited = with_rules(_without(context.user_md, before.profile, request.dropped), before.profile, request.stated)
    except ProfileError as error:
        raise RuleRefused("unreadable", problem=str(error).rstrip(".")) from None
    if len(parse_user_md(edited).own_rules) > max(MOST_FREE_RULES, len(before.profile.own_rules)):
        raise RuleRefused("too_many", most=MOST_FREE_RULES)
    form, held = hold_back(context.user_md, edited) if in_the_heat(context, so_far) else (edited, [])
    after = wording_of(context, Draft(files={USER_MD: form}))
    said, facts, asked = list[str](), list[Dated](), None
    for each in (each for each in request.stated if each.rule is None or all(h.rule is not each.rule for h in held)):
        rule, shown = each.rule, after.rule(each.rule) if each.rule else f"“{each.words}”"
        withdrawn = called_off(context, [rule or each.words]) if each.words else ()
        if rule is None or before.profile.limits.get(rule) != after.profile.limits[rule]:
            said.append(after.say("change.set", rule=after.with_reason(shown, each.reason)))
        elif withdrawn or not each.reason:
            said.append(after.say("change.called_off" if withdrawn else "change.same", rule=shown))
        else:
            said.append(after.say("change.reason_kept", reason=each.reason))
        facts += withdrawn
        if rule and not after.profile.reason_for(rule) and may_ask and not withdrawn:
            asked = asked or f"{ASKS_WHY}{rule}"
    if held:
        said += held_lines(context, held, has_reason=bool(request.reason))
        facts += deferred(context, held, request.reason) if request.reason else ()
        wanted = f"{held[0].rule} {held[0].words or 'off'}" if held[0].rule else f"drop {request.dropped}"
        asked = None if request.reason else f"{ASKS_WHY}{wanted}"
    elif isinstance(request.dropped, Rule):
        said.append(after.say("change.dropped", name=after.say(f"name.{request.dropped}").lower()))
    elif request.dropped:
        said.append(after.say("change.dropped", name=f"“{before.profile.free_rules[request.dropped - 1].words}”"))
    elif asked:
        said.append(after.say("change.ask_why"))
    logged = logged_change(context, form, request.reason or say("rules.change.in_conversation"))
    files = {} if form == context.user_md else {USER_MD: form}
    return Draft((CoachMessage(text="\n\n".join(said), asked=asked),), (*logged, *facts), files)


def _named(text: str) -> tuple[Rule | None, str]:
    for rule, names in _NAMES.items():
        if found := re.fullmatch(rf"(?i)(?:{rule}|{names})(?:[ =]+(?:to |is |at )?(.*))?", text):
            return rule, found[1] or ""
    return None, text


def _without(form: str, profile: Profile, dropped: Rule | int | None) -> str:
    if dropped is None:
        return form
    if isinstance(dropped, Rule) and dropped in profile.limits | profile.unmeasured_limits:
        return set_fields(form, {dropped: None, dropped.reason_field: None})
    if isinstance(dropped, int) and 1 <= dropped <= len(profile.own_rules):
        return set_fields(form, {OWN_RULES: [t for n, t in enumerate(profile.own_rules, 1) if n != dropped] or None})
    raise RuleRefused("no_such")
