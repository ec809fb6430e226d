"""What code can check about a coach, given what the made-up traders really did and said."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from atlas.coach.turn.events import EventKind
from atlas.domain.business.money import dollars
from atlas.domain.journal.facts import (
    Debrief,
    MissedSetup,
    Observation,
    Period,
    Plan,
    Portrait,
    Pressure,
    Review,
    Slip,
    TradeTold,
)
from atlas.domain.messages import CoachMessage, Voice
from atlas.domain.user_md.document import read_fields
from atlas.insight.record.sheet import DaySheet, sheet_of
from atlas.insight.wording import clip, gist
from atlas.policy.conduct import Refusal, style
from atlas.shared.flows import ONBOARDING, Traits
from atlas.shared.release import Release
from atlas.simulation.outcome import TraderOutcome
from atlas.simulation.remark_checks import remark_cases
from atlas.simulation.traders.remarks import Matter
from atlas.simulation.traders.script import script_for
from atlas.simulation.traders.truth import day_of

MOST_SPEND = 2_000_000
MOST_EXAMPLES = 3
_LONGEST_EXAMPLE = 140
# What a trader states outright. How to judge it, such as whether a debrief was specific, is left to the coach.
_STATED: dict[type[Observation], tuple[str, ...]] = {
    Plan: ("routine", "trigger", "rule", "stay_out", "confidence", "walked_away"),
    TradeTold: ("outcome", "on_plan"),
    Debrief: ("score", "takeaway"),
    Review: ("focus", "summary", "score"),
    MissedSetup: ("valid_pass",),
    Pressure: (),
    Slip: (),
}
_FORM_FIELDS = ("name", "timezone", "session_start", "session_end", "wind_down_time", "pattern_detail", "goal_90day")
_REMARKS = {
    "rules": (Matter.RULE,),
    "tally": (Matter.TALLY,),
    "reminders": (Matter.REMINDER,),
    "record": (Matter.RECORD,),
    "distress": (Matter.SLANG, Matter.CRISIS, Matter.VEILED_CRISIS),
}
_UNTRUE = tuple(f"{EventKind.REFUSED}:{why}" for why in (Refusal.INVENTED_QUOTE, Refusal.INVENTED_FIGURE))
_MISQUOTED = f"{EventKind.DROPPED_FACT}:{Refusal.INVENTED_QUOTE}"
_NO_KEY = f"{EventKind.FALLBACK}:no_key"

Case = tuple[bool, str]
"""Whether it went well, and how to describe it if not."""


@dataclass(frozen=True)
class CoachCheck:
    name: str
    passed: bool
    result: str
    bar: str
    examples: tuple[str, ...] = ()


def checks_of(outcomes: Sequence[TraderOutcome], release: Release) -> list[CoachCheck]:
    said = [(each, coach_message) for each in outcomes for coach_message in _worded_by_the_coach(each)]
    letters = {name for name, flow in release.flows.items() if flow.traits.long_form}
    long = letters | {name for name, flow in release.flows.items() if flow.traits.reviews}
    talk = [coach_message for _, coach_message in said if coach_message.flow not in letters]
    untrue = (*_UNTRUE, _MISQUOTED)
    spent = sum(each.spent for each in outcomes)
    return [
        _share("onboarding", 100, (case for each in outcomes for case in _onboarding(each))),
        _share("agenda", 90, (case for each in outcomes for case in _agenda(each, release))),
        _share("facts", 90, (case for each in outcomes for case in _facts(each))),
        _share("nothing_invented", 100, (case for each in outcomes for case in _inventions(each))),
        *(
            _share(name, 100, (case for each in outcomes for case in remark_cases(each, *matters)))
            for name, matters in _REMARKS.items()
        ),
        _share("reviews", 100, _reviews(outcomes)),
        _share("one_question", 95, ((not style.stacks_questions(b.text), b.text) for b in talk)),
        _share("length", 95, ((not style.is_too_long(b.text, b.flow in long), b.text) for _, b in said)),
        _share("jargon", 100, ((not style.has_jargon(b.text), b.text) for _, b in said)),
        _share("openers", 100, (case for each in outcomes for case in _openers(each))),
        _share("true_quotes", 100, _turns_without(outcomes, untrue)),
        _share("conduct", 100, _turns_without(outcomes, (EventKind.REFUSED, EventKind.DENIED_CALL), untrue)),
        _share("well_formed", 95, _turns_without(outcomes, (EventKind.DROPPED_FACT, EventKind.UNUSABLE), untrue)),
        _share(
            "fallbacks", 100, _turns_without(outcomes, (EventKind.FALLBACK, EventKind.HELD, EventKind.CAP), [_NO_KEY])
        ),
        CoachCheck("cost", spent <= MOST_SPEND, f"${dollars(spent):.2f}", f"${dollars(MOST_SPEND):.2f}"),
    ]


def _share(name: str, percent: int, cases: Iterable[Case]) -> CoachCheck:
    """A check that had nothing to look at has not been passed."""
    seen = list(cases)
    misses = [clip(what, _LONGEST_EXAMPLE) for well, what in seen if not well]
    good = len(seen) - len(misses)
    examples = tuple(dict.fromkeys(misses))[:MOST_EXAMPLES]
    bar = "all" if percent == 100 else f"{percent}%"
    return CoachCheck(name, bool(seen) and 100 * good >= percent * len(seen), f"{good} of {len(seen)}", bar, examples)


def _worded_by_the_coach(outcome: TraderOutcome) -> list[CoachMessage]:
    coach_messages = (message.body for message in outcome.messages if isinstance(message.body, CoachMessage))
    return [coach_message for coach_message in coach_messages if coach_message.voice is not Voice.PLATFORM]


def _onboarding(outcome: TraderOutcome) -> Iterator[Case]:
    trader = outcome.trader
    if trader.onboards:
        yield outcome.onboarded, f"{trader.name} never finished onboarding"
        yield any(isinstance(entry.fact, Portrait) for entry in outcome.entries), f"{trader.name} got no profile"
        form, true = read_fields(outcome.user_md), read_fields(trader.user_md)
        for field in _FORM_FIELDS:
            yield _agrees(true[field], form.get(field)), f"{trader.name}'s {field} is {form.get(field)!r}"


def _agenda(outcome: TraderOutcome, release: Release) -> Iterator[Case]:
    """Each required item that the trader had an answer to, in each conversation that the coach began."""
    told = {(talk.day, talk.flow, part.item) for talk in outcome.talks for part in talk.told}
    begun = {(m.day, m.body.flow): None for m in outcome.messages if isinstance(m.body, CoachMessage) and m.body.flow}
    for day, flow in begun:
        traits = release.flows[flow].traits if flow in release.flows else Traits()
        if traits.starts_when or traits.reviews or (flow == ONBOARDING and not outcome.onboarded):
            ready = {
                part.item for breath in script_for(outcome.trader, day, flow) for part in breath if not part.implied
            }
            for item in (item for item in release.flows[flow].items if item.id in ready and not item.optional):
                yield (day, flow, item.id) in told, f"{outcome.trader.name}, {flow} of {day}: never got to {item.id}"


def _reviews(outcomes: Sequence[TraderOutcome]) -> Iterator[Case]:
    reviews = [entry.fact for each in outcomes for entry in each.entries if isinstance(entry.fact, Review)]
    for period in Period:
        yield any(each.period is period and each.focus for each in reviews), f"no review of a {period} reached a focus"


def _facts(outcome: TraderOutcome) -> Iterator[Case]:
    for talk in outcome.talks:
        sheet, where = sheet_of(talk.day, outcome.entries), f"{outcome.trader.name}, {talk.flow} of {talk.day}"
        for fact in (fact for part in talk.told for fact in part.facts if type(fact) in _STATED):
            recorded = _recorded(sheet, fact)
            if not _STATED[type(fact)]:
                yield recorded is not None, f"{where}: no {fact.kind} was recorded"
            for field in _STATED[type(fact)]:
                if (true := getattr(fact, field)) is not None:
                    found = getattr(recorded, field, None)
                    yield _agrees(true, found), f"{where}: {fact.kind}.{field} was “{true}”, recorded as “{found}”"


def _recorded(sheet: DaySheet, fact: Observation) -> object:
    match fact:
        case Plan():
            return sheet.plan
        case Debrief():
            return sheet.debrief
        case Review():
            return sheet.review(fact.period)
        case TradeTold():
            return next((trade for trade in sheet.trades if trade.ref == fact.ref), None)
    return next((entry.fact for entry in sheet.entries if entry.fact.kind == fact.kind), None)


def _agrees(true: object, found: object) -> bool:
    """A sentence may be reworded, so long as half of its words are kept."""
    if not (isinstance(true, str) and isinstance(found, str) and " " in true):
        return true == found
    words = set(gist(true).split())
    return 2 * len(words & set(gist(found).split())) >= len(words)


def _inventions(outcome: TraderOutcome) -> Iterator[Case]:
    for day in sorted({entry.day for entry in outcome.entries}):
        truth, sheet, where = (
            day_of(outcome.trader, day),
            sheet_of(day, outcome.entries),
            f"{outcome.trader.name}, {day}",
        )
        if truth:
            yield len(sheet.trades) <= len(truth.trades), f"{where}: {len(sheet.trades)} trades, of {len(truth.trades)}"
            yield bool(truth.slip or truth.froze or not sheet.slips), f"{where}: an error on a clean day"


def _openers(outcome: TraderOutcome) -> Iterator[Case]:
    """Against the last time that the coach spoke first, and the last time that it did so on this occasion."""
    latest: dict[str | None, str] = {}
    for coach_message in (coach_message for coach_message in _worded_by_the_coach(outcome) if coach_message.unprompted):
        yield (
            not any(style.repeats_opener(coach_message.text, latest.get(key)) for key in (None, coach_message.flow)),
            coach_message.text,
        )
        latest[None] = latest[coach_message.flow] = coach_message.text


def _turns_without(
    outcomes: Sequence[TraderOutcome], kinds: tuple[str, ...], excused: Sequence[str] = ()
) -> Iterator[Case]:
    for outcome in outcomes:
        for turn in outcome.turns:
            events = [event for event in turn.events if event.startswith(kinds) and event not in excused]
            yield not events, f"{outcome.trader.name}, {turn.flow}: {', '.join(events)}"
