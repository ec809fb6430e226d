"""Recall without asking: the few earlier words of the trader's that bear on this turn, so a receipt costs no call."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from atlas.coach.model import transcript
from atlas.coach.model.prompt import LONGEST_RECALLED
from atlas.coach.turn.context import TurnContext
from atlas.domain.journal.facts import Status
from atlas.domain.messages import CoachMessage, Medium, Role
from atlas.insight.wording import gist
from atlas.memory.search.engine.dates import earliest_day
from atlas.memory.search.excerpts import excerpt
from atlas.memory.search.memory import Memory
from atlas.memory.search.results import SearchResult
from atlas.policy.distress.levels import Level
from atlas.tenants.tenant import Tenant, TenantTransaction

RECALLED = 3
IN_ROTATION = 11
# Words that the model has passed over twice in a day do not fit that day.
OFFERS_A_DAY = 2
# So many words in a row in a reply are a use of them, whether or not the rest was quoted.
QUOTED_RUN = 5


def recall(memory: Memory, tenant: Tenant, tx: TenantTransaction, context: TurnContext) -> list[SearchResult]:
    cue = "\n".join(_scheduled_cue(context) if context.occasion else _spoken_cue(context))
    fitting = memory.recall(tenant, cue, context.chronicle.record.quotes, tx)
    if not fitting:
        return []
    shown = [*transcript.history(context.conversation, context.today), *context.unread]
    # What the model can read already is left out, and so is a receipt that the coach has just used.
    coached = (message for message in context.conversation if message.role is Role.COACH)
    known = [gist(text) for text in {message.body.text for message in (*shown, *coached)}]
    today = [m.body for m in context.conversation if m.day == context.today and isinstance(m.body, CoachMessage)]
    offered = Counter(mark for message in today for mark in message.recalled)
    used = {run for message in today for run in _runs(message.text)}
    # "This week has been awful" may call up older words. A question about this week may not.
    earliest = earliest_day(cue, context.today) if "?" in cue else None
    chosen: dict[str, SearchResult] = {}
    if context.occasion and (best := fitting[:IN_ROTATION]):
        # A scheduled message's cue hardly changes, so the same words would come up every day.
        start = context.today.toordinal() * RECALLED % len(best)
        fitting = best[start:] + best[:start]
    # A message and the quote that was banked from it wear out together.
    worn = [gist(found.text) for found in fitting if offered[_mark(found)] >= OFFERS_A_DAY]
    for found in fitting:
        if found.is_before(earliest) or used & _runs(found.text):
            continue
        said = gist(found.text)
        is_new = not any(said in each for each in known) and not any(
            said in each or each in said for each in (*chosen, *worn)
        )
        # Words from a crisis are not for throwing back. Imported ones never passed intake's screen.
        if is_new and memory.screen.level(found.text) is Level.NONE:
            chosen[said] = replace(
                found, passage=replace(found.passage, text=excerpt(found.text, cue, LONGEST_RECALLED))
            )
        if len(chosen) == RECALLED:
            break
    return list(chosen.values())


def marks_of(recalled: Iterable[SearchResult]) -> tuple[str, ...]:
    return tuple(map(_mark, recalled))


def _mark(found: SearchResult) -> str:
    """Its day and length tell it from the rest, and hold no word that an erasure would have to find."""
    return f"{found.day}/{min(len(found.text), LONGEST_RECALLED // 2)}"


def _runs(text: str) -> set[tuple[str, ...]]:
    words = gist(text).split()
    return {tuple(words[start : start + QUOTED_RUN]) for start in range(len(words) - QUOTED_RUN + 1)}


def _spoken_cue(context: TurnContext) -> Iterator[str]:
    return (said.text for said in context.heard if said.medium is not Medium.TAP and not context.on_hold)


def _scheduled_cue(context: TurnContext) -> Iterator[str]:
    """Today's plan, and the pattern that they struggle with most."""
    if context.on_hold:
        return
    if plan := context.chronicle.sheet(context.today).plan:
        yield from filter(None, (plan.state, plan.rule, plan.stay_out, plan.trigger))
    active = (pattern for pattern in context.chronicle.record.patterns if pattern.status is Status.ACTIVE)
    if main := max(active, key=lambda pattern: (pattern.occurrences, pattern.last_seen), default=None):
        yield from filter(None, (main.name, main.description))
    elif profile := context.profile:
        yield from filter(None, (profile.primary_pattern.replace("_", " "), profile.pattern_trigger))
