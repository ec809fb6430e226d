"""A trader's answer to a question about a file, tapped or typed."""

import re
from dataclasses import dataclass
from datetime import date

from atlas.domain.messages import CoachMessage, Medium, TraderMessage
from atlas.domain.parsing.dates import find_dates, with_weekday
from atlas.domain.parsing.zones import names_a_place, place_to_zone
from atlas.domain.trading.statement_imports import FileClock
from atlas.insight.wording import gist
from atlas.messaging.attachments.file_questions import COMMAND, FOREX_SERVER
from atlas.shared.lines import Lines
from atlas.statements.cells.dates import DateOrder
from atlas.statements.questions import Beginning, ColumnRole
from atlas.tenants.records.attachments import QUESTIONS, Attachments, Awaits, Pending
from atlas.tenants.tenant import TenantTransaction

# A longer message that happens to name a place or a date is talk: "London session was rough".
_LONGEST_PLACE_WORDS, _LONGEST_DATE_WORDS = 3, 5
_LONGEST_TYPED_ANSWER = 80
_OFFSET = re.compile(r"\b(?:utc|gmt)(?: ?([+-]) ?(\d{1,2})(?::?(00|30|45))?)?\b(?!.*\d)", re.IGNORECASE)
_CHOICE = re.compile(rf"{COMMAND} ([a-z]+) ([0-9]{{1,9}})(?: (\S+))?(?: (-?[0-9]{{1,4}}))?")


@dataclass(frozen=True)
class FileChoice:
    """What `file_questions.button` wrote. Only a button carries one, and a client cannot make one up."""

    action: str
    number: int
    value: str
    amount: int

    @classmethod
    def of(cls, choice: str | None) -> "FileChoice | None":
        found = _CHOICE.fullmatch(choice or "")
        return cls(found[1], int(found[2]), found[3] or "", int(found[4] or 0)) if found else None


def tapped_answer(tx: TenantTransaction, choice: FileChoice, lines: Lines) -> CoachMessage:
    pending = Attachments(tx.scope).get(choice.number)
    if pending is None or pending.awaits not in QUESTIONS:
        return CoachMessage(text=lines.say("statements.not_waiting"))
    match choice.action, pending.awaits:
        case "skip", _:
            Attachments(tx.scope).remove(pending.message_id)
            return CoachMessage(text=lines.say("statements.skipped"))
        case "zone", Awaits.ZONE:
            return _set_clock(tx, pending, FileClock(zone=choice.value, minutes_ahead=choice.amount), lines)
        case "day", Awaits.DAY:
            return _set_day(tx, pending, date.fromisoformat(choice.value), lines)
        case "column", Awaits.COLUMNS:
            return _set_column(tx, pending, choice, lines)
        case "dates", Awaits.DATE_ORDER:
            _resume(tx, pending, date_order=DateOrder(choice.value))
        case "began", Awaits.BEGINNING:
            _resume(tx, pending, began=Beginning(choice.value))
        case "right", Awaits.READ_BACK:
            _resume(tx, pending, columns_unconfirmed=False)
        case "again", Awaits.READ_BACK:
            _resume(tx, pending, columns={}, date_order=None, day=None, began=None)
        case "replace" | "both", Awaits.CORRECTION:
            _resume(tx, pending, is_correction=choice.action == "replace")
        case _:
            return _asked_again(tx, pending, lines)
    return CoachMessage(text=lines.say(f"statements.noted.{choice.value or choice.action}"))


def answer_about_statements(tx: TenantTransaction, said: TraderMessage, lines: Lines) -> list[CoachMessage]:
    """For talk that answers a question about a file. Nothing if it is about something else."""
    is_own_words = said.medium in (Medium.TEXT, Medium.VOICE) and not said.forwarded
    if is_own_words and 0 < len(said.text) <= _LONGEST_TYPED_ANSWER and said.distress is None:
        return list(filter(None, [_typed_answer(tx, said.text, lines)]))
    return []


def clock_from(text: str) -> FileClock | None:
    """A place, a zone's name or an offset such as UTC+2."""
    if offset := _OFFSET.search(text.replace("−", "-")):
        minutes = int(offset[2] or 0) * 60 + int(offset[3] or 0)
        return FileClock(minutes_ahead=-minutes if offset[1] == "-" else minutes) if minutes <= 14 * 60 else None
    # An offset that could not be read must not pass for plain UTC.
    zone = None if any(map(str.isdigit, text)) else place_to_zone(text)
    return FileClock(zone=zone) if zone else None


def day_from(text: str, today: date) -> date | None:
    """One past day. Without a year, the latest such."""
    try:
        (written,) = find_dates(text)
        has_passed = (written.month, written.day) <= (today.month, today.day)
        day = written.in_year(written.year or (today.year if has_passed else today.year - 1))
    except ValueError:
        return None
    return day if day <= today and written.last_day is None else None


def clock_name(clock: FileClock, lines: Lines) -> str:
    if clock == FOREX_SERVER:
        return lines.say("statements.clock.server")
    return str(clock) if clock.zone == FileClock().zone else lines.say("statements.clock.place", place=clock)


def _typed_answer(tx: TenantTransaction, text: str, lines: Lines) -> CoachMessage | None:
    """Only while the question is the last thing that the coach said."""
    waiting = {each.message_id: each for each in Attachments(tx.scope).all() if each.awaits in QUESTIONS}
    recent = tx.conversation.latest(4) if waiting else []
    asked = next((message.body for message in reversed(recent) if isinstance(message.body, CoachMessage)), None)
    if asked is None:
        return None
    offered = ((button.label, FileChoice.of(button.choice)) for button in asked.buttons)
    choices = {label: choice for label, choice in offered if choice and choice.number in waiting}
    if not choices:
        return None
    words = _without_filler(text, lines)
    for label, choice in choices.items():
        also = lines.variants.get(f"statements.typed.{_kind_of(choice)}", ())
        if gist(text) == gist(label) or (words and any(words == _without_filler(w, lines) for w in (label, *also))):
            return tapped_answer(tx, choice, lines)
    first = next(iter(choices.values()))
    pending = waiting[first.number]
    if (pending.awaits, first.action) == (Awaits.DAY, "day") and len(words) <= _LONGEST_DATE_WORDS:
        if day := day_from(text, today=date.fromisoformat(first.value)):
            return _set_day(tx, pending, day, lines)
        is_a_try = len(words) == 1 or any(map(str.isdigit, text))
        return _once_more(asked, lines.say("statements.ask.day_again")) if is_a_try else None
    if pending.awaits is Awaits.ZONE and len(words) <= _LONGEST_PLACE_WORDS:
        if clock := clock_from(text):
            return _set_clock(tx, pending, clock, lines)
        # One word is most likely a place that is not known.
        is_a_try = len(words) == 1 or names_a_place(text)
        return _once_more(asked, lines.say("statements.ask.zone_again")) if is_a_try else None
    return None


def _once_more(asked: CoachMessage, text: str) -> CoachMessage | None:
    """After a second try that cannot be read, what they type is talk."""
    return CoachMessage(text=text, buttons=asked.buttons) if asked.text != text else None


def _without_filler(text: str, lines: Lines) -> list[str]:
    filler = gist(lines.say("statements.typed.filler")).split()
    return [word for word in gist(text).split() if word not in filler]


def _kind_of(choice: FileChoice) -> str:
    if (choice.value, choice.amount) == (FOREX_SERVER.zone, FOREX_SERVER.minutes_ahead):
        return "server"
    return choice.value if choice.action in ("dates", "began", "column") else choice.action


def _asked_again(tx: TenantTransaction, pending: Pending, lines: Lines) -> CoachMessage:
    """Telegram leaves the buttons of earlier questions on the screen."""
    question = Attachments(tx.scope).details(pending.message_id).question
    return question or CoachMessage(text=lines.say("statements.not_waiting"))


def _set_clock(tx: TenantTransaction, pending: Pending, clock: FileClock, lines: Lines) -> CoachMessage:
    """One answer does for every waiting file from that broker."""
    attachments = Attachments(tx.scope)
    broker = attachments.details(pending.message_id).broker
    for each in attachments.all():
        if each.awaits is Awaits.ZONE and attachments.details(each.message_id).broker == broker:
            _resume(tx, each, clock=clock)
    return CoachMessage(text=lines.say("statements.noted.zone", broker=broker, clock=clock_name(clock, lines)))


def _set_day(tx: TenantTransaction, pending: Pending, day: date, lines: Lines) -> CoachMessage:
    _resume(tx, pending, day=day)
    return CoachMessage(text=lines.say("statements.noted.day", day=f"{with_weekday(day)} {day.year}"))


def _set_column(tx: TenantTransaction, pending: Pending, choice: FileChoice, lines: Lines) -> CoachMessage:
    details = Attachments(tx.scope).details(pending.message_id)
    offered = details.question.buttons if details.question else ()
    if not any(FileChoice.of(button.choice) == choice for button in offered):
        return _asked_again(tx, pending, lines)
    columns = {**details.columns, details.column_names[choice.amount]: ColumnRole(choice.value)}
    _resume(tx, pending, columns=columns, columns_unconfirmed=True)
    return CoachMessage(text=lines.say("statements.noted.column"))


def _resume(tx: TenantTransaction, pending: Pending, **answer: object) -> None:
    attachments = Attachments(tx.scope)
    attachments.set_details(pending.message_id, attachments.details(pending.message_id).model_copy(update=answer))
    attachments.put_off(pending.message_id, 0, awaits=Awaits.WORKER)
