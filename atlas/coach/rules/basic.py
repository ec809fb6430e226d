"""What the basic coach makes of rules, money and "how close am I?" in a trader's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta

from atlas.coach.agenda.agenda import Agenda
from atlas.coach.agenda.typed_words import consists_of
from atlas.coach.basic.off_script import is_a_question
from atlas.coach.basic.wording import paragraphs
from atlas.coach.rules.changes import ASKS_WHY, RuleRefused, RuleRequest, asks_why, changed, request_in
from atlas.coach.rules.spoken_money import ToldMoney, money_in
from atlas.coach.rules.today import sheet_after, standing_today, wording_of
from atlas.coach.turn.context import Draft, TurnContext
from atlas.domain.journal.facts import BEFORE_AN_ENTRY, MOST_TRADES_A_DAY, Dated, Outcome, TradeTold
from atlas.domain.journal.rules import DayTotal
from atlas.domain.messages import CoachMessage
from atlas.domain.trading.rules import Rule
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.spoken_rules import StatedRule, limit_as_written, stated_rules
from atlas.policy.tilt import is_tilted_now, just_lost

STILL_ASKING = timedelta(minutes=15)
_ASKS_FOR_THE_TALLY = re.compile(
    r"\bhow (?:close|near|far off) (?:am i|to)|\bhow much (?:room|(?:more )?can i (?:still )?lose|am i (?:up|down))"
    r"|\bhow (?:much|many)\b[^.?!]{0,30}\b(?:left|today)\b|\bwhere (?:do i stand|am i (?:at|today))"
    r"|\bwhat(?:'?s| is) (?:my (?:tally|net|p&l|pnl|(?:daily )?(?:loss )?limit)|left)"
    r"|\b(?:am i|have i) (?:near|at|over|past|hit|reached|close to) my\b[^.?!]{0,20}\blimit",
    re.IGNORECASE,
)
_SMALL_TALK = ("hello", "noise", "courtesy", "yes", "no", "agreed", "unknown", "skip")


@dataclass(frozen=True)
class RuleNews:
    draft: Draft = field(default_factory=Draft)
    """Its one message is what to say about it."""
    is_all: bool = False
    """The words said nothing else, so they are no answer to the open question."""

    @property
    def text(self) -> str:
        return paragraphs(*(message.text for message in self.draft.coach_messages))

    @property
    def asked(self) -> str | None:
        return next((message.asked for message in self.draft.coach_messages), None)

    @property
    def has_a_trade(self) -> bool:
        return any(isinstance(dated.fact, TradeTold) for dated in self.draft.facts)

    def added_to(self, draft: Draft) -> Draft:
        first, *rest = draft.coach_messages
        first = first.model_copy(update={"text": paragraphs(self.text, first.text)})
        facts, files = (*draft.facts, *self.draft.facts), {**draft.files, **self.draft.files}
        return replace(draft, coach_messages=(first, *rest), facts=facts, files=files)


def rule_news(agenda: Agenda, words: str) -> RuleNews:
    context, item = agenda.progress.context, agenda.pending
    if not context.onboarded or context.profile is None:
        return RuleNews()
    if not words:
        return _before_an_entry(agenda)
    is_planning = item is not None and item.kind == "plan" and item.takes_text and not _is_hot_news(words)
    # "Down 400" answers "What ends your day?", and a debrief counts its trades by its own questions.
    told = [each for each in money_in(words) if not is_planning and (each.is_total or not _debriefs(agenda))]
    noted = Draft(facts=_facts_of(context, told))
    asks = _ASKS_FOR_THE_TALLY.search(words.replace("’", "'")) is not None
    stated = [] if is_a_question(words) and not asks else _limits_in(agenda, words, context.profile)
    try:
        request = RuleRequest(stated, reason=stated[0].reason) if stated else None
        request = request or (None if told or asks else _reason_given(context, context.profile, words))
        change = changed(context, request, noted, may_ask=item is None) if request else Draft()
    except RuleRefused as refused:
        refusal = context.release.lines.say(f"rules.change.{refused.key}", **refused.values)
        change = Draft((CoachMessage(text=refusal),))
    draft = replace(change, facts=(*noted.facts, *change.facts))
    if told or asks:
        standing = "\n".join(standing_today(context, draft) if asks else _after_money(context, draft))
        lacks_money = asks and wording_of(context, draft).tally.net is None
        hint = context.release.lines.say("rules.today.how") if lacks_money else ""
        said = change.coach_messages[0] if change.coach_messages else CoachMessage(text="")
        draft = replace(
            draft, coach_messages=(said.model_copy(update={"text": paragraphs(standing, hint, said.text)}),)
        )
    is_an_answer = item is not None and item.takes_text and not asks
    return RuleNews(draft, is_all=bool(draft.coach_messages) and not is_an_answer)


def _after_money(context: TurnContext, draft: Draft) -> list[str]:
    """Just what the figure has changed."""
    wording, plan, now = wording_of(context, draft), context.plan, context.now
    changed_by_it = (
        check
        for check in wording.tally.checks
        if check.rule is Rule.DAILY_LOSS or (check.rule is Rule.WAIT and wording.forbids_an_entry(check, plan, now))
    )
    return [wording.summary(), *(wording.left(check, plan, now) for check in changed_by_it)]


def _is_hot_news(words: str) -> bool:
    """It tells what has just happened, whichever question is open."""
    return is_tilted_now(words) or just_lost(words)


def _debriefs(agenda: Agenda) -> bool:
    return agenda.flow.traits.closes_the_day and agenda.pending is not None


def _limits_in(agenda: Agenda, words: str, profile: Profile) -> list[StatedRule]:
    """A debrief or a review tells what happened: "only 2 trades" there sets nothing."""
    item = agenda.pending
    if item is not None and item.takes_text and item.kind != "plan":
        return []
    stated = [each for each in stated_rules(words, profile) if each.rule]
    if not stated and item is not None and item.fills == "plan.stay_out" and not _is_hot_news(words):
        for line in (each for each in money_in(words) if each.is_total and each.amount < 0):
            return [StatedRule(Rule.DAILY_LOSS, limit_as_written(Rule.DAILY_LOSS, f"{line.amount:.2f}", profile))]
    return stated


def _reason_given(context: TurnContext, profile: Profile, words: str) -> RuleRequest | None:
    last, lines = context.conversation[-1] if context.conversation else None, context.release.lines
    if last is None or not isinstance(last.body, CoachMessage) or context.now - last.at > STILL_ASKING:
        return None
    small_talk = [each for kind in _SMALL_TALK for each in lines.variants[f"basic.typed.{kind}"]]
    is_other = is_a_question(words) or consists_of(words, small_talk, lines) or _is_hot_news(words)
    if is_other or not (asked := asks_why(last.body)):
        return None
    return request_in(f"{asked.removeprefix(ASKS_WHY)} because {re.sub(r'(?i)^because ', '', words)}", profile)


def _facts_of(context: TurnContext, told: Sequence[ToldMoney]) -> tuple[Dated, ...]:
    facts: tuple[Dated, ...] = ()
    for each in told:
        if each.is_total:
            facts += (Dated(context.today, DayTotal(net=each.amount)),)
            continue
        outcome, sheet = Outcome.WIN if each.amount > 0 else Outcome.LOSS, sheet_after(context, Draft(facts=facts))
        last = sheet.trades[-1] if sheet.trades else None
        told_at = max((entry.at for entry in sheet.entries if isinstance(entry.fact, TradeTold)), default=context.now)
        # The figure is for the trade that is open, or for one that they have just tapped in without it.
        is_same = last is not None and (
            last.outcome is Outcome.OPEN
            or (last.pnl is None and last.result in (None, outcome) and context.now - told_at < STILL_ASKING)
        )
        ref = min(last.ref + (not is_same), MOST_TRADES_A_DAY) if last else 1
        facts += (Dated(context.today, TradeTold(ref=ref, outcome=outcome, pnl=each.amount)),)
    return facts


def _before_an_entry(agenda: Agenda) -> RuleNews:
    context = agenda.progress.context
    if not agenda.opening or agenda.flow.moment not in BEFORE_AN_ENTRY:
        return RuleNews()
    wording, plan, now = wording_of(context), context.plan, context.now
    against = [
        wording.with_reason(wording.left(check, plan, now), wording.profile.reason_for(check.rule))
        for check in wording.tally.checks
        if wording.forbids_an_entry(check, plan, now)
    ]
    text = wording.say("before_entry", rules="\n".join(against))
    return RuleNews(Draft((CoachMessage(text=text),))) if against else RuleNews()
