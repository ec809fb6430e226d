"""/forget: choose a message, words or a day; confirm; erase. Unlike other commands it works on storage itself."""

import calendar
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from atlas.coach.committing import finish_reading, log_turn
from atlas.coach.gathering import Gathered
from atlas.coach.scene import Scene
from atlas.domain.dates import find_dates
from atlas.domain.delivery import Postage
from atlas.domain.messages import Bubble, Button, Said, Voice
from atlas.insight.wording import clip
from atlas.tenants.conversation import Status
from atlas.tenants.erasure.choice import COMMAND, AllMentions, Choice, OneMessage, Spoken, Talk, WholeDay
from atlas.tenants.erasure.erase import blank, erase, is_on_record
from atlas.tenants.tenant import Books

LISTED = 5
LONGEST_WORDS = 200
_LISTED_CHARS = 90
_SHOWN_CHARS = 400
_THE_LATEST = frozenset({"", "that", "this", "it", "last", "last message", "my last message", "what i just said"})
_WEEKDAYS = {name.lower(): number for number, name in enumerate(calendar.day_name)}
_DAYS_BACK = {"today": 0, "yesterday": 1}


def forget(books: Books, gathered: Gathered, argument: str, now: datetime) -> None:
    scene, request = gathered.scene, gathered.scene.unread[0]
    # Only a button can confirm: what it carries was written here, and cannot be typed.
    tapped = scene.heard[0].choice is not None
    if not tapped:
        books.conversation.rewrite(replace(request, body=Said(text=COMMAND)))
    finish_reading(books, [request.id], Status.DONE)
    desk = _Desk(books, scene, Talk.of(books), now)
    answer = desk.tapped(argument) if tapped else desk.typed(argument)
    books.outbox.post([answer], now, scene.today, Postage(), gathered.channel)
    log_turn(books, scene.release, "command", Voice.PLATFORM, (), now)


@dataclass(frozen=True)
class _Desk:
    books: Books
    scene: Scene
    talk: Talk
    now: datetime

    def typed(self, argument: str) -> Bubble:
        wanted = " ".join(argument.split())
        if wanted.lower().strip(".!") in _THE_LATEST:
            return self._list("latest", [line for line in self.talk.lines() if line.own_words])
        try:
            day = _day_named(wanted, self.scene.today)
        except ValueError:
            return self._ask("unclear_day")
        if day is not None:
            return self._confirm(WholeDay(day))
        choice = AllMentions(wanted[:LONGEST_WORDS])
        found = self.talk.chosen(choice)
        return self._list("matches", found, choice) if len(found) > 1 else self._confirm(choice)

    def tapped(self, argument: str) -> Bubble:
        step, _, coded = argument.partition(" ")
        if step == "ask":
            return self._confirm(_decoded(coded))
        if step == "erase":
            erase(self.books, _decoded(coded), self.now)
            return Bubble(text=self._say("done"))
        if step == "keep":
            blank(self.books, self.talk.exchange, self.now)
            self.books.standing.epoch += 1
            return Bubble(text=self._say("kept"))
        return self.typed("")

    def _list(self, key: str, lines: Sequence[Spoken], every: AllMentions | None = None) -> Bubble:
        if not lines:
            return Bubble(text=self._say("nothing_yet"))
        shown = list(enumerate(reversed(lines[-LISTED:]), 1))
        listed = "\n".join(f"{number}. {_named(line.day)}: {clip(line.text, _LISTED_CHARS)}" for number, line in shown)
        buttons = [_button(str(number), "ask", OneMessage(line.id)) for number, line in shown]
        if every is not None:
            buttons.append(_button(self._say("buttons.all", count=len(lines)), "ask", every))
        return self._ask(key, buttons, messages=listed, count=len(lines))

    def _confirm(self, choice: Choice) -> Bubble:
        lines = self.talk.chosen(choice)
        if not lines and not is_on_record(self.books, choice):
            return Bubble(text=self._say("nothing_found"))
        match choice:
            case WholeDay():
                what = self._say("what.day", day=_named(choice.day), count=len(lines))
            case AllMentions() if len(lines) != 1:
                what = self._say("what.words", words=choice.words, count=len(lines))
            case _:
                key = "what.message" if isinstance(choice, OneMessage) else "what.only_mention"
                what = self._say(key, day=_named(lines[0].day), text=clip(lines[0].text, _SHOWN_CHARS))
        return self._ask("confirm", [_button(self._say("buttons.erase"), "erase", choice)], what=what)

    def _ask(self, key: str, buttons: Sequence[Button] = (), **values: object) -> Bubble:
        keep = Button(label=self._say("buttons.keep"), choice=f"{COMMAND} keep")
        return Bubble(text=self._say(key, **values), buttons=(*buttons, keep) if buttons else ())

    def _say(self, key: str, **values: object) -> str:
        return self.scene.release.lines.say(f"forget.{key}", **values)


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
