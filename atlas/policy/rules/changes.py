"""The calm trader binds the heated one: a rule tightens at once, and in the heat loosens only with the next day."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from atlas.domain.day import DayPlan
from atlas.domain.journal.rules import RuleDeferred
from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.document import parse_user_md, read_fields, set_fields
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.rule_fields import write_limit
from atlas.domain.user_md.syntax import Value
from atlas.policy.rules.checks import is_looser
from atlas.policy.rules.tally import DayTally

OWN_RULES = "own_rules"


@dataclass(frozen=True)
class Loosening:
    """As in `RuleDeferred`."""

    rule: Rule | None
    words: str | None


def is_heated(plan: DayPlan, tally: DayTally, now: datetime) -> bool:
    """A day off has no open, unless they trade on it."""
    return tally.has_lost or (now >= plan.opens_at and (plan.trading or tally.count > 0))


def hold_back(form: str, edited: str) -> tuple[str, list[Loosening]]:
    """The edited USER.md with each rule that it loosens or drops put back, and those loosenings."""
    before, after = parse_user_md(form), parse_user_md(edited)
    old, new = read_fields(form), read_fields(edited)
    restored: dict[str, Value | None] = {}
    held = []
    for rule, limit in before.limits.items():
        if is_looser(before, rule, limit, wanted := after.limits.get(rule)):
            restored |= {rule: as_written(before, old, rule), rule.reason_field: old.get(rule.reason_field)}
            held.append(Loosening(rule, None if wanted is None else as_written(after, new, rule)))
    staying = {rule.words.casefold() for rule in after.free_rules}
    dropped = {
        text: rule.words
        for text, rule in zip(before.own_rules, before.free_rules, strict=True)
        if rule.words.casefold() not in staying
    }
    if dropped:
        restored[OWN_RULES] = [*dropped, *after.own_rules]
        held += [Loosening(None, words) for words in dropped.values()]
    return set_fields(edited, restored) if restored else edited, held


def with_deferred(form: str, deferred: Iterable[RuleDeferred]) -> str:
    """USER.md as it is on the next day. A change whose words have since been erased is passed over."""
    for change in deferred:
        before = parse_user_md(form)
        if change.rule is None:
            pairs = zip(before.own_rules, before.free_rules, strict=True)
            form = set_fields(form, {OWN_RULES: [text for text, rule in pairs if rule.words != change.words] or None})
        elif change.words is None:
            form = set_fields(form, {change.rule: None, change.rule.reason_field: None})
        elif change.rule in parse_user_md(edited := set_fields(form, {change.rule: change.words})).limits:
            form = edited
    return form


def as_written(profile: Profile, fields: dict[str, Value], rule: Rule) -> str:
    """Their own spelling keeps a currency's sign. It is not the limit if the field is given twice."""
    text = fields.get(rule)
    return (
        text if isinstance(text, str) and rule not in profile.unmeasured_limits else write_limit(profile.limits[rule])
    )
