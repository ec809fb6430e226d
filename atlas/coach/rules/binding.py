"""Holds every change that a turn makes to USER.md to the rule that the calm trader binds the heated one."""

from collections.abc import Sequence
from dataclasses import replace

from atlas.coach.rules.today import in_the_heat, wording_of
from atlas.coach.turn.context import Draft, TurnContext
from atlas.domain.journal.facts import Dated, FormChanged, Withdrawn
from atlas.domain.journal.rules import RuleDeferred
from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.document import parse_user_md, read_fields
from atlas.domain.user_md.spoken_rules import LONGEST_RULE
from atlas.insight.wording import clip
from atlas.policy.rules.changes import Loosening, hold_back
from atlas.tenants.records.documents import USER_MD


def bound(context: TurnContext, draft: Draft) -> Draft:
    """The draft as it may be committed. What it holds back, it says so in the reply."""
    draft, edited = _with_deferrals_said(context, draft), draft.files.get(USER_MD)
    if edited is None or not context.onboarded or context.profile is None:
        return draft
    form, held = hold_back(context.user_md, edited)
    if held and in_the_heat(context, draft):
        draft = _held_back(context, draft, form, held)
    old, new = context.profile.limits, parse_user_md(draft.files[USER_MD]).limits
    overtaken = called_off(context, [rule for rule in Rule if old.get(rule) != new.get(rule)])
    return replace(draft, facts=(*draft.facts, *overtaken))


def deferred(context: TurnContext, held: Sequence[Loosening], reason: str) -> tuple[Dated, ...]:
    """Each takes the place of any earlier one for the same rule."""
    facts = (RuleDeferred(rule=each.rule, words=each.words, reason=clip(reason, LONGEST_RULE)) for each in held)
    earlier = called_off(context, [each.rule or each.words or "" for each in held])
    return (*earlier, *(Dated(context.today, fact) for fact in facts))


def called_off(context: TurnContext, rules: Sequence[str]) -> tuple[Dated, ...]:
    """Withdraws what was waiting for tomorrow. A rule in free words is named by its words."""
    return tuple(
        Dated(context.today, Withdrawn(entry=entry.id))
        for entry in context.chronicle.sheet(context.today).entries
        if isinstance(entry.fact, RuleDeferred) and (entry.fact.rule or entry.fact.words) in rules
    )


def held_lines(context: TurnContext, held: Sequence[Loosening], *, has_reason: bool) -> list[str]:
    wording = wording_of(context)
    return [
        wording.say(
            "change.deferred" if has_reason else "change.needs_reason",
            rule=wording.rule(each.rule) if each.rule else f"“{each.words}”",
            pending=wording.pending(RuleDeferred(rule=each.rule, words=each.words, reason="")),
        )
        for each in (held if has_reason else held[:1])
    ]


def is_a_reason(context: TurnContext, reason: str) -> bool:
    """That they asked is reason enough for any other change to USER.md, but not for this one."""
    say = context.release.lines.say
    return bool(reason.replace(say("tools.trader_asked"), "").replace(say("review.form_reason"), "").strip())


def _held_back(context: TurnContext, draft: Draft, form: str, held: Sequence[Loosening]) -> Draft:
    before, after = read_fields(context.user_md), read_fields(form)
    facts, reason = [], ""
    for dated in draft.facts:
        if not isinstance(change := dated.fact, FormChanged):
            facts.append(dated)
            continue
        reason = change.reason if is_a_reason(context, change.reason) else reason
        if fields := tuple(name for name in change.fields if before.get(name) != after.get(name)):
            facts.append(Dated(dated.day, change.model_copy(update={"fields": fields})))
    return replace(
        _ending_with(draft, held_lines(context, held, has_reason=bool(reason))),
        facts=(*facts, *(deferred(context, held, reason) if reason else ())),
        files={**draft.files, USER_MD: form},
    )


def _with_deferrals_said(context: TurnContext, draft: Draft) -> Draft:
    """Whatever the model made of it, they are told in code's words what holds today."""
    held = [Loosening(each.fact.rule, each.fact.words) for each in draft.facts if isinstance(each.fact, RuleDeferred)]
    return _ending_with(draft, held_lines(context, held, has_reason=True)) if held else draft


def _ending_with(draft: Draft, lines: Sequence[str]) -> Draft:
    ending = (
        last.model_copy(update={"text": "\n\n".join([last.text, *(line for line in lines if line not in last.text)])})
        for last in draft.coach_messages[-1:]
    )
    return replace(draft, coach_messages=(*draft.coach_messages[:-1], *ending))
