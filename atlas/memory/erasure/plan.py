"""Works out every change that an erasure comes to, as small steps, without holding a transaction.

Copies go before what they were made from. So wherever the steps are cut short, planning again finds all that is left.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial
from typing import Self

from atlas.domain.journal.facts import Author, Belief, Entry, Fact, Pattern, Portrait, Pressure, Quote
from atlas.domain.journal.opening_balance import Opening
from atlas.domain.messages import CoachMessage, Message, Role, TraderMessage, Voice
from atlas.insight.record.sheet import sheet_of
from atlas.memory.erasure.bursts import salvaged
from atlas.memory.erasure.choice import AllLines, SpokenLine
from atlas.memory.erasure.files import FileScrubber, drop_profile
from atlas.memory.erasure.last_steps import blank
from atlas.memory.erasure.traces import GAP, Traces, texts_within
from atlas.memory.search.results import daily_path
from atlas.tenants.records.attachments import Attachments
from atlas.tenants.records.documents import PROFILE_MD, DocumentKind, File
from atlas.tenants.records.erasures import Erasure
from atlas.tenants.records.history import History, Utterance
from atlas.tenants.records.trades import Trades
from atlas.tenants.repair.documents import repair_documents
from atlas.tenants.tenant import TenantTransaction

Step = Callable[[TenantTransaction], object]

_PROFILE_FLOW = "portrait"


@dataclass(frozen=True)
class Contents:
    """All of a tenant's record that holds words, as one transaction read it."""

    talk: AllLines
    entries: Sequence[Entry]
    files: Sequence[File]
    with_a_file: frozenset[int]
    """The messages that brought a statement, or something that is still to be read."""
    damaged: bool
    """A document did not open, so nothing shows what it holds."""
    newer_facts: Sequence[tuple[int, date, tuple[int, ...]]] = ()
    """Only their ids, days and sources can be read, so they go whole."""

    @classmethod
    def of(cls, tx: TenantTransaction) -> Self:
        brought = [each.id for each in Trades(tx.scope).imports()]
        brought += [each.message_id for each in Attachments(tx.scope).all()]
        files = tx.documents.files(DocumentKind.FILE, DocumentKind.LOG_NOTES)
        talk, journal = AllLines.of(tx), tx.journal
        return cls(talk, journal.entries(), files, frozenset(brought), tx.documents.met_damage, journal.newer_sources())

    def texts(self) -> Iterator[str]:
        """All but the trader's own messages."""
        yield from (line.text for line in self.talk.lines if line.tells_of_them)
        yield from (text for file in self.files for text in file.text.split("\n"))
        yield from (text for entry in self.entries for text in texts_within(entry.fact))


class ErasurePlan:
    def __init__(self, contents: Contents, erasure: Erasure, names: Callable[[str], bool]) -> None:
        self._contents, self._erasure, talk = contents, erasure, contents.talk
        times = erasure.messages | erasure.history
        doomed = [line for line in talk.lines if times.get(line.id) == line.at]
        self._ids = ids = frozenset(line.id for line in doomed)
        self._first = min(ids, default=None)
        staying = {line.id: line.text for line in talk.lines if line.own_words and line.id not in ids}
        touched = [entry for entry in contents.entries if self._came_from_them(entry)]
        self._remains = {each.id: None if each.day == erasure.day else salvaged(each, staying) for each in touched}
        # Reviews quote facts, in the words in which the model filed them. A trader who moved in has only facts.
        filed = (each.fact for each in touched if each.author is not Author.PLATFORM or isinstance(each.fact, Quote))
        self._traces = Traces(
            [*(line.text for line in doomed if line.own_words), *(text for fact in filed for text in _told(fact))],
            staying.values(),
            names,
            (line.text for line in talk.lines if line.id not in ids and self._is_innocent(line)),
        )
        portraits = [entry for entry in contents.entries if isinstance(entry.fact, Portrait)]
        # A profile is drawn from all that was said before it, and is paraphrase throughout.
        self._portraits = [each.id for each in portraits if each.id in self._remains or self._is_later(each.id)]
        self._remains |= dict.fromkeys(self._portraits)
        self._profiles = set(_copies_of_profile(talk.messages, self._portraits[0])) if self._portraits else set()
        going = (line.text for line in talk.lines if line.id in ids or line.id in self._profiles)
        self._going = "\n".join([*going, *(message.body.text for message in talk.exchange)])

    def steps(self) -> list[Step]:
        talk, ids, now = self._contents.talk, self._ids, self._erasure.at
        asked = [message for message in talk.exchange if message.at <= now]
        # The trader's own go last of all.
        erased = sorted((each for each in talk.messages if each.id in ids), key=lambda each: each.role is Role.TRADER)
        return [
            *([partial(_repair, now)] if self._contents.damaged else []),
            *self._in_conversation(),
            *self._in_files(),
            *self._in_journal(),
            *(partial(_drop_file_sent, each) for each in sorted(self._contents.with_a_file & ids)),
            *(partial(_drop_imported, line.id) for line in talk.imported if line.id in ids),
            *(partial(_blank, message, now) for message in (*asked, *erased)),
        ]

    def _is_later(self, row_id: int) -> bool:
        return self._first is not None and row_id > self._first

    def _is_innocent(self, line: SpokenLine) -> bool:
        """A tap, or what the coach had said already."""
        return not line.own_words and (line.role is Role.TRADER or not self._is_later(line.id))

    def _came_from_them(self, entry: Entry) -> bool:
        of_the_day = entry.day == self._erasure.day and entry.at <= self._erasure.at
        return not isinstance(entry.fact, Opening) and (of_the_day or not self._ids.isdisjoint(entry.sources))

    def _in_conversation(self) -> Iterator[Step]:
        talk = self._contents.talk
        for message in (each for each in (*talk.messages, *talk.waiting) if each.id not in self._ids):
            body = message.body
            if message.id in self._profiles:
                yield partial(_blank, message, self._erasure.at)
                continue
            kept = (
                self._scrubbed_said(body)
                if isinstance(body, TraderMessage)
                else self._scrubbed_coach_message(message.id, body)
            )
            if kept != body:
                yield partial(_rewrite, replace(message, body=kept))
        for line in (each for each in talk.imported if each.said.role is Role.COACH and each.id not in self._ids):
            if (text := self._traces.scrubbed(line.said.text)) != line.said.text:
                yield partial(_rewrite_imported, line.id, line.said.model_copy(update={"text": text}))

    def _scrubbed_said(self, said: TraderMessage) -> TraderMessage:
        # A button's label can be made of their words.
        if said.choice is not None:
            return said.model_copy(update={"text": self._traces.scrubbed(said.text)})
        if (quoted := said.quoted) is None:
            return said
        is_gone = said.replies_to in self._ids or quoted in self._going
        return said.model_copy(update={"quoted": None if is_gone else self._traces.scrubbed(quoted, paraphrases=True)})

    def _scrubbed_coach_message(self, message_id: int, coach_message: CoachMessage) -> CoachMessage:
        scrubbed = self._traces.scrubbed
        text = scrubbed(
            coach_message.text, paraphrases=coach_message.voice is Voice.MODEL and self._is_later(message_id)
        )
        if text == coach_message.text and not coach_message.buttons and coach_message.attachment is None:
            return coach_message
        buttons = tuple(button.model_copy(update={"label": scrubbed(button.label)}) for button in coach_message.buttons)
        # A chart holds no words. Any other file, such as an export, may hold them all.
        chart = (
            coach_message.attachment
            if coach_message.attachment and coach_message.attachment.name.endswith(".png")
            else None
        )
        return coach_message.model_copy(update={"text": text, "buttons": buttons, "attachment": chart})

    def _in_files(self) -> Iterator[Step]:
        day = self._erasure.day
        scrubber = FileScrubber(self._ids, self._first, self._traces, daily_path(day) if day else None)
        files = (file for file in self._contents.files if not (self._portraits and file.path == PROFILE_MD))
        yield from (partial(scrubber.scrub, file.path) for file in files if scrubber.scrubbed(file) != file)
        if self._portraits:
            yield partial(drop_profile, self._erasure.at)

    def _in_journal(self) -> Iterator[Step]:
        copies: defaultdict[date, dict[int, Entry | None]] = defaultdict(dict)
        originals: defaultdict[date, dict[int, Entry | None]] = defaultdict(dict)
        for entry in self._contents.entries:
            left = self._remains.get(entry.id, entry)
            fact = left and self._scrubbed_fact(left)
            if left is not entry or fact != entry.fact:
                changes = copies if left is entry else originals
                changes[entry.day][entry.id] = replace(left, fact=fact) if left and fact else None
        for entry_id, day, sources in self._contents.newer_facts:
            if day == self._erasure.day or not self._ids.isdisjoint(sources):
                originals[day][entry_id] = None
        return (partial(_change_day, day, changes) for day, changes in (*copies.items(), *originals.items()))

    def _scrubbed_fact(self, entry: Entry) -> Fact | None:
        """None where nothing worth keeping is left. Half a quote is no longer what they said."""
        fact, by_model = entry.fact, entry.author in (Author.MODEL, Author.JANITOR)
        kept = self._traces.scrubbed_within(fact, paraphrases=by_model and self._is_later(entry.id))
        match kept:
            case Opening():
                outcomes = {on: how for on, how in kept.outcomes.items() if on != self._erasure.day}
                return kept.model_copy(update={"outcomes": outcomes})
            case Quote() if isinstance(fact, Quote) and kept.text != fact.text:
                return None
            case Belief(text=text) | Pressure(text=text) | Pattern(name=text) if text == GAP:
                return None
        return kept


def _told(fact: Fact) -> list[str]:
    """A profile's predictions are stock phrases as often as not."""
    return [] if isinstance(fact, Portrait) else texts_within(fact)


def _copies_of_profile(messages: Sequence[Message], after: int) -> Iterator[int]:
    """As it was first sent, and each time that they asked for it."""
    asked_for = False
    for message in messages:
        if isinstance(body := message.body, TraderMessage):
            asked_for = body.is_command("profile")
        elif message.id > after and (body.flow == _PROFILE_FLOW or (asked_for and not body.unprompted)):
            yield message.id


def _repair(now: datetime, tx: TenantTransaction) -> None:
    # Only what a read in this transaction has met is repaired.
    tx.documents.files(DocumentKind.FILE, DocumentKind.LOG_NOTES)
    repair_documents(tx, now)


def _blank(message: Message, now: datetime, tx: TenantTransaction) -> None:
    blank(tx, [message], now)


def _rewrite(message: Message, tx: TenantTransaction) -> None:
    tx.conversation.rewrite(message)


def _rewrite_imported(number: int, said: Utterance, tx: TenantTransaction) -> None:
    History(tx.scope).rewrite(number, said)


def _drop_imported(number: int, tx: TenantTransaction) -> None:
    History(tx.scope).erase([number])


def _drop_file_sent(message_id: int, tx: TenantTransaction) -> None:
    Trades(tx.scope).undo(message_id)
    Attachments(tx.scope).remove(message_id)


def _change_day(day: date, changes: Mapping[int, Entry | None], tx: TenantTransaction) -> None:
    tx.journal.amend(changes)
    tx.days.mark_from(sheet_of(day, tx.journal.on(day)))
