"""Erases a trader's choice from every place that holds it or was made from it, in the caller's transaction."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime

from atlas.domain.delivery import Delivery
from atlas.domain.facts import Belief, Entry, Fact, Pattern, Pressure, Quote
from atlas.domain.messages import Bubble, Message, Role, Said
from atlas.domain.opening import Opening
from atlas.insight.sheet import sheet_of
from atlas.tenants.attachments import Attachments
from atlas.tenants.conversation import Status
from atlas.tenants.documents import USER_MD, File, Kind, Line
from atlas.tenants.erasure.bursts import salvaged
from atlas.tenants.erasure.choice import AllMentions, Choice, Talk, WholeDay
from atlas.tenants.erasure.form import scrubbed_form
from atlas.tenants.erasure.traces import GAP, Traces
from atlas.tenants.history import History
from atlas.tenants.search.backlog import prune_vectors
from atlas.tenants.search.found import daily_path
from atlas.tenants.subscriptions import drop_export
from atlas.tenants.tenant import Books
from atlas.tenants.trades import Trades


def erase(books: Books, choice: Choice, now: datetime) -> None:
    talk, entries = Talk.of(books), books.journal.entries()
    doomed = talk.doomed(choice)
    ids, day = {line.id for line in doomed}, choice.day if isinstance(choice, WholeDay) else None
    staying = {line.id: line.text for line in talk.lines() if line.own_words and line.id not in ids}
    touched = [entry for entry in entries if _came_from(entry, ids, day)]
    remains = {entry.id: None if entry.day == day else salvaged(entry, staying) for entry in touched}
    # A trader who moved in has quotes with no message behind them.
    quoted = [entry.fact.text for entry in touched if isinstance(entry.fact, Quote) and not remains[entry.id]]
    traces = Traces(
        [*(line.text for line in doomed if line.own_words), *quoted],
        staying.values(),
        choice.words if isinstance(choice, AllMentions) else "",
    )

    blank(books, [*talk.exchange, *(message for message in talk.messages if message.id in ids)], now)
    _scrub_talk(books, talk, ids, traces)
    _drop_files_sent(books, ids)
    _scrub_journal(books, entries, remains, day, traces)
    if day is not None:
        books.documents.drop_file(daily_path(day))
    for file in books.documents.files(Kind.FILE, Kind.LOG_NOTES):
        _scrub_file(books, file, ids, traces)
    if books.standing.day is not None:
        books.journal.take_snapshot(books.standing.day)
    drop_copies(books)


def drop_copies(books: Books) -> None:
    """Whatever still holds what was erased: vectors, an export, open indexes and a turn that is under way."""
    prune_vectors(books)
    drop_export(books)
    books.standing.epoch += 1
    books.standing.supersede_turns()


def is_on_record(books: Books, choice: Choice) -> bool:
    """Whether the journal or a file holds something of it, for a choice that no message answers to."""
    if isinstance(choice, WholeDay):
        return bool(books.journal.on(choice.day) or books.documents.file(daily_path(choice.day)))
    traces = Traces((), (), choice.words if isinstance(choice, AllMentions) else "")
    files = books.documents.files(Kind.FILE, Kind.LOG_NOTES)
    return any(traces.scrubbed(file.text) != file.text for file in files) or any(
        traces.scrubbed_within(entry.fact) != entry.fact for entry in books.journal.entries()
    )


def blank(books: Books, messages: Sequence[Message], now: datetime) -> None:
    """An empty row stays, outside the conversation, so that a message delivered again is still known as a repeat."""
    ids = {message.id for message in messages}
    for parcel in books.outbox.in_flight():
        if parcel.message_id in ids:
            books.outbox.finish(parcel, Delivery.WITHDRAWN, now)
    for message in messages:
        empty = Said(text="") if message.role is Role.TRADER else Bubble(text="")
        books.conversation.rewrite(replace(message, body=empty))
        books.conversation.mark([message.id], Status.DROPPED)


def _came_from(entry: Entry, ids: set[int], day: date | None) -> bool:
    return not isinstance(entry.fact, Opening) and (entry.day == day or not ids.isdisjoint(entry.sources))


def _scrub_talk(books: Books, talk: Talk, ids: Collection[int], traces: Traces) -> None:
    for message in talk.messages:
        body = message.body
        if message.id not in ids and (kept := _scrubbed_body(body, traces)) != body:
            books.conversation.rewrite(replace(message, body=kept))
    history = History(books.scope)
    history.erase([line.id for line in talk.imported if line.id in ids])
    for line in talk.imported:
        said = line.said
        if said.role is Role.COACH and line.id not in ids and (text := traces.scrubbed(said.text)) != said.text:
            history.rewrite(line.id, said.model_copy(update={"text": text}))


def _drop_files_sent(books: Books, ids: Collection[int]) -> None:
    """A statement's trades, and a file that is still waiting to be read, go with the message that brought them."""
    trades, attachments = Trades(books.scope), Attachments(books.scope)
    for statement in trades.imports():
        if statement.id in ids:
            trades.undo(statement.id)
    for pending in attachments.all():
        if pending.message_id in ids:
            attachments.remove(pending.message_id)


def _scrubbed_body(body: Said | Bubble, traces: Traces) -> Said | Bubble:
    if isinstance(body, Said):
        # A button's label can be made of their words.
        return body if body.choice is None else body.model_copy(update={"text": traces.scrubbed(body.text)})
    buttons = tuple(button.model_copy(update={"label": traces.scrubbed(button.label)}) for button in body.buttons)
    # A chart holds no words. Any other file, such as an export, may hold them all.
    chart = body.attachment if body.attachment and body.attachment.name.endswith(".png") else None
    return body.model_copy(update={"text": traces.scrubbed(body.text), "buttons": buttons, "attachment": chart})


def _scrub_journal(
    books: Books, entries: Iterable[Entry], remains: Mapping[int, Entry | None], day: date | None, traces: Traces
) -> None:
    def after(entry: Entry) -> Entry | None:
        left = remains.get(entry.id, entry)
        if left is None or (fact := _scrubbed_fact(left.fact, day, traces)) is None:
            return None
        return replace(left, fact=fact)

    changed = [(entry, left) for entry in entries if (left := after(entry)) != entry]
    books.journal.erase([entry.id for entry, _ in changed])
    books.journal.insert([left for _, left in changed if left is not None])
    for each in {entry.day for entry, _ in changed}:
        books.days.mark_from(sheet_of(each, books.journal.on(each)))


def _scrubbed_fact(fact: Fact, day: date | None, traces: Traces) -> Fact | None:
    """None where nothing worth keeping is left. Half a quote is no longer what they said."""
    kept = traces.scrubbed_within(fact)
    match kept:
        case Opening():
            return kept.model_copy(update={"outcomes": {on: how for on, how in kept.outcomes.items() if on != day}})
        case Quote() if isinstance(fact, Quote) and kept.text != fact.text:
            return None
        case Belief(text=text) | Pressure(text=text) | Pattern(name=text) if text == GAP:
            return None
    return kept


def _scrub_file(books: Books, file: File, ids: set[int], traces: Traces) -> None:
    if file.path == USER_MD:
        if (text := scrubbed_form(file, ids, traces)) != file.text:
            books.documents.write(USER_MD, text)
        return
    kept = tuple(line for line in file.lines if ids.isdisjoint(line.sources))
    # As one text, since a quotation may be wrapped over lines.
    text = traces.scrubbed("\n".join(line.text for line in kept))
    if not text.strip():
        books.documents.drop_file(file.path)
    elif text != file.text:
        sources = {line.text: line.sources for line in kept}
        # A line that was cut no longer says which line it was, so it answers to all that changed.
        cut = tuple(sorted({source for line in kept if line.text not in text for source in line.sources}))
        lines = (Line(text=line, sources=sources.get(line, cut)) for line in text.split("\n"))
        books.documents.save(File(path=file.path, lines=tuple(lines)))
