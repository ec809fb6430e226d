"""From the model's answer to the facts that the record truly lacks. The janitor fills blanks, and changes nothing."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime

from atlas.coach.janitor.pages import KINDS, ConversationPage
from atlas.coach.model.fact_checks import MOST_FACTS, FactChecks
from atlas.domain.journal.facts import (
    Author,
    Belief,
    Dated,
    Debrief,
    Entry,
    Fact,
    Pattern,
    Plan,
    Pressure,
    PressureType,
    Quote,
    Slip,
    Status,
    TradeTold,
)
from atlas.domain.messages import Message
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import Record
from atlas.insight.record.sheet import DaySheet, sheet_of
from atlas.insight.wording import gist, says_no_more
from atlas.policy.conduct import is_quoted_from
from atlas.services.foreign_json import clean_text

# A whole answer is far shorter. This bounds the work that a server which ignores `max_tokens` can cause.
_LONGEST_ANSWER = 20_000


@dataclass(frozen=True)
class MissedFact:
    day: date
    fact: Fact
    sources: tuple[int, ...]


def reported_in(answer: str) -> list[Mapping[str, object]] | None:
    """The facts in a JSON answer, be it fenced, wrapped or cut short. None if it is no such answer."""
    text, decoder = answer[:_LONGEST_ANSWER], json.JSONDecoder()
    found: list[Mapping[str, object]] = []
    at = text.find("{")
    while at >= 0:
        end = at + 1
        with suppress(ValueError, RecursionError):
            item, after = decoder.raw_decode(text, at)
            if "kind" in item:
                found.append({name: clean_text(v) if isinstance(v, str) else v for name, v in item.items()})
                end = after
        at = text.find("{", end)
    return found if found or "[]" in "".join(text.split()) else None


def caught(
    reported: Sequence[Mapping[str, object]], page: ConversationPage, chronicle: Chronicle, now: datetime
) -> list[MissedFact]:
    """`chronicle` holds the whole journal, entry by entry."""
    findings: list[MissedFact] = []
    entries = list(chronicle.entries)
    next_id = max((entry.id for entry in entries), default=0) + 1
    for item in reported[:MOST_FACTS]:
        finding = _vetted(item, page, chronicle)
        if finding is None or _is_old_news(finding.fact, chronicle.record) or _was_made_of(finding, chronicle):
            continue
        if fact := _new_in(finding.fact, sheet_of(finding.day, entries)):
            findings.append(replace(finding, fact=fact))
            entries.append(Entry(next_id + len(findings), now, finding.day, fact, Author.JANITOR, finding.sources))
    return findings


def is_caught_already(dated: Dated, heard: Sequence[Message], chronicle: Chronicle, today: date) -> bool:
    """Whether a turn's fact repeats what the janitor made of the same messages while they were parked."""
    sources = tuple(message.id for message in heard)
    # Among new messages, only a plain repeat is dropped. If it was news after all, the janitor finds it there.
    all_old = all(message.day < today for message in heard)
    return any(
        _retells(MissedFact(dated.day, dated.fact, sources), entry)
        if all_old
        else chronicle.sheet(entry.day).knows(dated.fact)
        for entry in chronicle.entries
        if entry.author is Author.JANITOR
        and entry.fact.kind == dated.fact.kind
        and not set(sources).isdisjoint(entry.sources)
    )


def _vetted(item: Mapping[str, object], page: ConversationPage, chronicle: Chronicle) -> MissedFact | None:
    cited = _cited(item, page.heard)
    if item.get("kind") not in KINDS or not cited:
        return None
    facts, _ = FactChecks(cited[-1].day, chronicle, cited).vet(dict(item))
    return next((MissedFact(dated.day, dated.fact, tuple(message.id for message in cited)) for dated in facts), None)


def _cited(item: Mapping[str, object], heard: Sequence[Message]) -> list[Message]:
    if item.get("kind") == "quote" and isinstance(words := item.get("text"), str):
        return [message for message in heard if is_quoted_from(words, [message.body.text])][:1]
    given = item.get("from")
    numbers = {str(number) for number in (given if isinstance(given, list) else [given])}
    return [message for message in heard if str(message.id) in numbers]


def _is_old_news(fact: Fact, record: Record) -> bool:
    """Only the coach resolves a belief or a pattern, or takes one up again."""
    match fact:
        case Belief():
            return fact.status is Status.RESOLVED or any(says_no_more(fact.text, held.text) for held in record.beliefs)
        case Pattern():
            return fact.status is Status.RESOLVED or any(gist(fact.name) == gist(seen.name) for seen in record.patterns)
    return False


def _was_made_of(finding: MissedFact, chronicle: Chronicle) -> bool:
    """Whether its messages gave this fact before, in other words or under another day, or one since corrected."""
    return any(
        entry not in chronicle.sheet(entry.day).entries or _retells(finding, entry)
        for entry in chronicle.entries
        if entry.fact.kind == finding.fact.kind and not set(finding.sources).isdisjoint(entry.sources)
    )


def _new_in(fact: Fact, sheet: DaySheet) -> Fact | None:
    if sheet.knows(fact):
        return None
    match fact:
        case Plan() | Debrief() | TradeTold():
            return _blanks_filled(fact, sheet)
        case Slip():
            refs = [e.fact.ref for e in sheet.told if isinstance(e.fact, Slip) and e.fact.type is fact.type]
            return None if refs and (fact.ref is None or None in refs or fact.ref in refs) else fact
    return fact


def _retells(finding: MissedFact, entry: Entry) -> bool:
    """Whether a fact is another telling of an entry of its kind that came from the same message."""
    match finding.fact, entry.fact:
        case (Plan() | Debrief(), _):
            return entry.day != finding.day
        case (TradeTold() as trade, TradeTold() as known):
            if entry.day != finding.day:
                return trade.outcome in (None, known.outcome) or known.outcome is None
            alike = bool(trade.what and known.what and says_no_more(trade.what, known.what))
            return trade.ref != known.ref and alike and trade.outcome in (None, known.outcome)
        case (Slip() as slip, Slip() as known):
            return slip.type is known.type
        case (Pressure() as pressure, Pressure() as known):
            return pressure.type is known.type or PressureType.OTHER in (pressure.type, known.type)
        case (Quote() as quote, Quote() as known):
            return gist(known.text) in gist(quote.text) or gist(quote.text) in gist(known.text)
    return True


def _blanks_filled(fact: Plan | Debrief | TradeTold, sheet: DaySheet) -> Fact | None:
    """Later values win when facts merge, so a field that was ever told is left out."""
    ref = getattr(fact, "ref", None)
    told = [e for e in sheet.told if e.fact.kind == fact.kind and getattr(e.fact, "ref", None) == ref]
    if told and not any(entry in sheet.entries for entry in told):
        return None
    taken = {field for entry in told for field, value in entry.fact if value is not None} - {"kind", "ref"}
    rest = fact.model_copy(update=dict.fromkeys(taken))
    return rest if not told or rest.model_dump(exclude={"kind", "ref"}, exclude_none=True) else None
