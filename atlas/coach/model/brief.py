"""What the model is told about this turn."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import get_args

from atlas.coach.agenda.buttons import LEAVE, Tap
from atlas.coach.agenda.conditions import cues_of
from atlas.coach.agenda.flow_progress import SKIPPED, Progress
from atlas.coach.mindset.judgment import has_missed, judgment_lines
from atlas.coach.mindset.private_brief import private_lines
from atlas.coach.model.untrusted_text import as_data
from atlas.coach.onboarding.form import takes_own_words
from atlas.coach.reports.long_form import headings
from atlas.domain.journal.facts import (
    Archetype,
    Condition,
    ErrorType,
    MissedSetup,
    MomentType,
    Period,
    Pressure,
    Routine,
)
from atlas.domain.messages import CoachMessage
from atlas.insight.judgment.predictions import CLEAN_STREAK, FIRST_LATE_WEEKDAY, LAST_EARLY_WEEKDAY
from atlas.insight.record.periods import under_review
from atlas.insight.render.digest import standing
from atlas.insight.render.reviews import material_of
from atlas.insight.wording import clip
from atlas.policy.decisions import Cue
from atlas.shared.flows import FlowCondition, Item, ToldSignal, ToldWords

MOST_ITEMS = 6
LONGEST_WORDS = 120
RECENT_OPENERS = 2
LONGEST_OPENER = 50
REWRITE_LOOKS_BACK_MONTHS = 3


def brief_for(progress: Progress, taps: Sequence[Tap], pending: Item | None, *, opening: bool) -> str:
    context, say = progress.context, progress.context.release.lines.say
    parts = [
        *_standing(progress),
        say("brief.unprompted" if context.occasion else "brief.reply", flow=progress.flow.name.replace("_", " ")),
        progress.flow.guidance,
        *_circumstances(progress),
        *([say("brief.tapped")] if taps else []),
        *([say("brief.leaves")] if any(tap.button == LEAVE for tap in taps) else _items(progress, pending)),
        *_material(progress),
        *private_lines(progress),
        *judgment_lines(progress),
        *_prediction(progress),
        *(_recent_openers(progress) if opening else ()),
    ]
    return "\n".join(parts)


def _standing(progress: Progress) -> Iterator[str]:
    """One set of stats in a prompt, and it is the card's. A review or letter has its period's, in its material."""
    context, record = progress.context, progress.chronicle.record
    if context.on_hold or not context.onboarded:
        return
    has_its_own = progress.period is not None or progress.flow.traits.long_form == "letter"
    yield from standing(record, context.today, with_stats=not has_its_own)


def _circumstances(progress: Progress) -> Iterator[str]:
    context, tells, lines = progress.context, progress.flow.traits.tells, progress.context.release.lines
    if context.on_hold:
        return
    always = [FlowCondition.RETURNING, *([FlowCondition.TILTED] if context.unread else [])]
    told = dict.fromkeys([*always, *(each for each in tells if each in get_args(ToldSignal))])
    yield from (lines.say(f"brief.signal.{signal}") for signal in told if signal in progress.signals)
    cues = (f"brief.cue.{cue}" for cue in Cue if cue in cues_of(context))
    yield from (lines.say(key) for key in cues if key in lines.variants)
    if "quick" in tells and FlowCondition.DEEP not in progress.signals:
        yield lines.say("brief.quick")
    for word in tells:
        if word in get_args(ToldWords) and word in progress.words:
            yield lines.say(f"brief.words.{word}", words=as_data(clip(progress.words[word], LONGEST_WORDS)))


def _items(progress: Progress, pending: Item | None) -> Iterator[str]:
    flow, say = progress.flow, progress.context.release.lines.say
    if not progress.open:
        yield from [say("brief.all_settled")] if flow.items else []
        return
    # Items that the next answer may bring into play are listed too, so that the model can go straight on to them.
    answering = f"{pending.id}=" if pending else None
    coming = [
        item
        for item in flow.items
        if item in progress.open
        or (answering and item.ask and not progress.settled(item) and any(t.startswith(answering) for t in item.when))
    ]
    yield say("brief.open", skipped=SKIPPED)
    yield from (_item(progress, item) for item in coming[:MOST_ITEMS])
    if rest := coming[MOST_ITEMS:]:
        yield say("brief.later", items=", ".join(item.fills if item.typed and item.fills else item.id for item in rest))
    if pending:
        yield say("brief.pending", item=pending.id)
    for item in flow.items:
        due = progress.holds(item.when) or (answering and f"{answering}*" in item.when)
        if not item.ask and due and not progress.settled(item):
            yield say("brief.own_note", item=item.id, learn=item.learn)


def _item(progress: Progress, item: Item) -> str:
    say = progress.context.release.lines.say
    if item.fixed:
        return say("brief.fixed", item=item.id, learn=item.learn)
    if item.typed:
        fact = str(item.fills)
    elif any(option.again and option.facts for option in item.buttons):
        fact = str(next(option.facts[0]["kind"] for option in item.buttons if option.facts))
    else:
        fact = "answer: " + "|".join(option.id for option in item.buttons) if item.tap_only else "answer"
        fact += say("brief.or_own_words") if takes_own_words(item) else ""
    return say("brief.optional" if item.optional else "brief.item", item=item.id, learn=item.learn, fact=fact)


def _material(progress: Progress) -> Iterator[str]:
    context, long_form, lines = progress.context, progress.flow.traits.long_form, progress.context.release.lines
    record = context.chronicle.record
    spans = []
    if period := progress.period or (Period.MONTH if long_form == "letter" else None):
        spans = [under_review(period, context.today)]
    if long_form == "profile":
        yield lines.say("brief.headings", headings="\n".join(headings(lines)))
        terms = {"archetypes": Archetype, "conditions": Condition, "errors": ErrorType}
        yield lines.say("brief.prediction_terms", **{name: "|".join(values) for name, values in terms.items()})
        if FlowCondition.REWRITE in progress.signals:
            spans = list(record.spans(Period.MONTH)[-REWRITE_LOOKS_BACK_MONTHS:])
    for span in spans:
        yield lines.say("brief.material", material=as_data(material_of(record, span, context.today).as_text()))
    if spans and record.portrait:
        predictions = "\n".join(clip(each.text, 2 * LONGEST_WORDS) for each in record.portrait.predictions)
        first = long_form == "letter" and not record.letters
        yield lines.say("brief.first_letter" if first else "brief.predictions", words=as_data(predictions))


def _prediction(progress: Progress) -> Iterator[str]:
    """One of the profile's predictions, on a day that meets its condition."""
    context, sheet, record = progress.context, progress.sheet, progress.context.chronicle.record
    if record.portrait is None or "prediction" not in progress.flow.traits.tells:
        return
    if record.portrait_day and context.today - record.portrait_day < timedelta(weeks=1):
        return
    met = {
        Condition.AFTER_LOSS: FlowCondition.LOST in progress.signals,
        Condition.AFTER_WIN: progress.flow.moment is MomentType.GREAT_TRADE,
        Condition.AFTER_MISSED_SETUP: bool(sheet.facts(MissedSetup)),
        Condition.AFTER_CLEAN_STREAK: record.streaks.error_free_days >= CLEAN_STREAK,
        Condition.UNDER_PRESSURE: bool(sheet.facts(Pressure)),
        Condition.ROUTINE_SKIPPED: sheet.routine is Routine.SKIPPED,
        Condition.EARLY_WEEK: context.today.weekday() <= LAST_EARLY_WEEKDAY,
        Condition.LATE_WEEK: context.today.weekday() >= FIRST_LATE_WEEKDAY,
    }
    fitting = (each for each in record.portrait.predictions if met[each.when] and not has_missed(context, each))
    if prediction := next(fitting, None):
        yield context.release.lines.say("brief.prediction", words=as_data(clip(prediction.text, LONGEST_WORDS)))


def _recent_openers(progress: Progress) -> Iterator[str]:
    firsts: dict[tuple[date, str], str] = {}
    for message in progress.context.conversation:
        if isinstance(message.body, CoachMessage) and message.body.flow:
            firsts.setdefault((message.day, message.body.flow), clip(message.body.text, LONGEST_OPENER))
    own = [text for (_, flow), text in firsts.items() if flow == progress.flow.name]
    if recent := list(dict.fromkeys([*firsts.values()][-1:] + own[::-1]))[:RECENT_OPENERS]:
        yield progress.context.release.lines.say("brief.openers", openers=as_data("\n".join(recent)))
