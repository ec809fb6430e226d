"""/forget: choose a message, words or a day; confirm; erase. It reads the whole record, so holds no lock meanwhile."""

import calendar
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from atlas.coach.commands.request import OwnCommit, TurnRequest
from atlas.coach.turn.commit import finish_reading, log_turn
from atlas.coach.turn.context import TurnContext
from atlas.domain.delivery import DeliveryTerms
from atlas.domain.messages import Button, CoachMessage, Message, TraderMessage, Voice
from atlas.domain.parsing.dates import find_dates
from atlas.insight.wording import clip
from atlas.memory.erasure.choice import (
    AllLines,
    AllMentions,
    Choice,
    OneMessage,
    SpokenLine,
    WholeDay,
)
from atlas.memory.erasure.eraser import erase
from atlas.memory.erasure.last_steps import blank
from atlas.memory.erasure.plan import Contents
from atlas.memory.search.results import daily_path
from atlas.shared.lines import Lines
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.indexes import drop_indexes
from atlas.tenants.records.subscriptions import commands_for_anyone
from atlas.tenants.tenant import Tenant, TenantTransaction

COMMAND = "/forget"
LISTED = 5
LONGEST_WORDS = 200
_LISTED_CHARS = 90
_SHOWN_CHARS = 400
# "Never mind" tidies up in one transaction. An erasure takes every earlier exchange, however many.
_MOST_BLANKED = 40
_THE_LATEST = frozenset({"", "that", "this", "it", "last", "last message", "my last message", "what i just said"})
_WEEKDAYS = {name.lower(): number for number, name in enumerate(calendar.day_name)}
_DAYS_BACK = {"today": 0, "yesterday": 1}
_LEAD_IN = re.compile(
    r"(?:(?:everything|anything|all|what)(?: (?:that )?i (?:said|wrote|told you))? )?about (?=\S)", re.I
)


@dataclass(frozen=True)
class _ForgetReply:
    coach_message: CoachMessage
    blanked: Sequence[Message] = ()
    """What is left of the exchange once it is over."""


def forget(request: TurnRequest) -> OwnCommit:
    reply = _forget(request.tenant, request.context, request.argument, request.context.now)
    return lambda tx, now: _post_reply(tx, request.context, reply, now)


def _forget(tenant: Tenant, context: TurnContext, argument: str, now: datetime) -> _ForgetReply:
    """It may be run again for the same request, which stays in the inbox until `_post_reply`."""
    request, say = context.unread[0], context.release.lines.say
    # Only a button can confirm: what it carries was written here, and cannot be typed.
    step, _, coded = argument.partition(" ") if context.heard[0].choice is not None else ("", "", "")
    if step == "erase":
        erase(tenant, _decoded(coded), now, f"{request.at.timestamp():.0f}-{request.id}")
        return _ForgetReply(CoachMessage(text=say("forget.done")), [request])
    with tenant.reading() as tx:
        if step == "keep":
            return _ForgetReply(
                CoachMessage(text=say("forget.kept")), [*AllLines.of(tx).exchange[-_MOST_BLANKED:], request]
            )
        desk = _ForgetContext(Contents.of(tx), context.release.lines, context.today)
    return _ForgetReply(desk.confirm(_decoded(coded)) if step == "ask" else desk.typed("" if step else argument))


def _post_reply(tx: TenantTransaction, context: TurnContext, reply: _ForgetReply, now: datetime) -> bool:
    """False if a rival attempt has answered. The version cannot tell, since an erasure raises it."""
    request = context.unread[0]
    if all(waiting.message.id != request.id for waiting in commands_for_anyone(tx)):
        return False
    tx.status.raise_version()
    if context.heard[0].choice is None:
        tx.conversation.rewrite(replace(request, body=TraderMessage(text=COMMAND)))
    finish_reading(tx, [request.id], InboxStatus.DONE)
    if reply.blanked:
        blank(tx, reply.blanked, now)
        drop_indexes(tx.scope)
    tx.outbox.post([reply.coach_message], now, context.today, DeliveryTerms(), context.channel)
    log_turn(tx, context.release, "command", Voice.PLATFORM, (), now)
    return True


@dataclass(frozen=True)
class _ForgetContext:
    contents: Contents
    lines: Lines
    today: date

    def typed(self, argument: str) -> CoachMessage:
        wanted = " ".join(argument.split())
        if wanted.lower().strip(".!") in _THE_LATEST:
            return self._list("latest", self.contents.talk.own())
        wanted = wanted[lead_in.end() :] if (lead_in := _LEAD_IN.match(wanted)) else wanted
        choice = AllMentions(wanted[:LONGEST_WORDS])
        try:
            day, is_unclear = _day_named(wanted, self.today), False
        except ValueError:
            day, is_unclear = None, True
        if day is not None:
            return self.confirm(WholeDay(day))
        # A sort code or a short phone number can look like a date.
        found = self.contents.talk.chosen(choice)
        if is_unclear and not found:
            return self._ask("unclear_day")
        return self._list("matches", found, choice) if len(found) > 1 else self.confirm(choice, found)

    def _list(self, key: str, lines: Sequence[SpokenLine], every: AllMentions | None = None) -> CoachMessage:
        if not lines:
            return CoachMessage(text=self._say("nothing_yet"))
        shown = list(enumerate(reversed(lines[-LISTED:]), 1))
        listed = "\n".join(f"{number}. {_named(line.day)}: {clip(line.text, _LISTED_CHARS)}" for number, line in shown)
        buttons = [_button(str(number), "ask", OneMessage(line.id)) for number, line in shown]
        if every is not None:
            buttons.append(_button(self._say("buttons.all", count=len(lines)), "ask", every))
        return self._ask(key, buttons, messages=listed, count=len(lines))

    def confirm(self, choice: Choice, found: Sequence[SpokenLine] | None = None) -> CoachMessage:
        lines = self.contents.talk.chosen(choice) if found is None else found
        if not lines and not self._is_on_record(choice):
            return CoachMessage(text=self._say("nothing_found"))
        match choice:
            case WholeDay():
                what = self._say("what.day", day=_named(choice.day), count=len(lines))
            case AllMentions() if len(lines) != 1:
                what = self._say("what.words", words=choice.words, count=len(lines))
            case _:
                key = "what.message" if isinstance(choice, OneMessage) else "what.only_mention"
                what = self._say(key, day=_named(lines[0].day), text=clip(lines[0].text, _SHOWN_CHARS))
        return self._ask("confirm", [_button(self._say("buttons.erase"), "erase", choice)], what=what)

    def _is_on_record(self, choice: Choice) -> bool:
        """For a choice that none of their own messages answers to."""
        contents = self.contents
        if isinstance(choice, WholeDay):
            has_notes = any(file.path == daily_path(choice.day) for file in contents.files)
            return has_notes or any(entry.day == choice.day for entry in contents.entries)
        return isinstance(choice, AllMentions) and any(map(contents.talk.mention(choice).is_in, contents.texts()))

    def _ask(self, key: str, buttons: Sequence[Button] = (), **values: object) -> CoachMessage:
        keep = Button(label=self._say("buttons.keep"), choice=f"{COMMAND} keep")
        return CoachMessage(text=self._say(key, **values), buttons=(*buttons, keep) if buttons else ())

    def _say(self, key: str, **values: object) -> str:
        return self.lines.say(f"forget.{key}", **values)


def _button(label: str, step: str, choice: Choice) -> Button:
    match choice:
        case OneMessage():
            coded = f"message {choice.id}"
        case WholeDay():
            coded = f"day {choice.day}"
        case AllMentions():
            coded = f"words {choice.words}"
    return Button(label=label, choice=f"{COMMAND} {step} {coded}")


def _decoded(coded: str) -> Choice:
    kind, _, value = coded.partition(" ")
    if kind == "message":
        return OneMessage(int(value))
    return WholeDay(date.fromisoformat(value)) if kind == "day" else AllMentions(value)


def _day_named(text: str, today: date) -> date | None:
    """The latest such day, if the text is a day and nothing more. Raises ValueError for 01/02 or 30 February."""
    text = (
        text.lower().strip(".!")[:LONGEST_WORDS].removeprefix("everything ").removeprefix("from ").removeprefix("on ")
    )
    if text in _DAYS_BACK:
        return today - timedelta(days=_DAYS_BACK[text])
    if (weekday := _WEEKDAYS.get(text.removeprefix("last "))) is not None:
        back = (today.weekday() - weekday) % 7
        return today - timedelta(days=back or 7 * text.startswith("last "))
    for written in find_dates(text):
        if {*(text[: written.start] + text[written.end :]).replace(",", " ").split()} <= {*_WEEKDAYS, "the"}:
            if written.last_day is not None:
                raise ValueError("one day at a time")
            is_ahead = (written.month, written.day) > (today.month, today.day)
            return written.in_year(written.year or today.year - is_ahead)
    return None


def _named(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"
