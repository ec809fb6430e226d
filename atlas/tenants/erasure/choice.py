"""What a trader asks to have forgotten, and which of their messages that comes to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Self

from atlas.domain.messages import Bubble, Medium, Message, Role, Said
from atlas.tenants.erasure.traces import Traces
from atlas.tenants.history import History, Imported
from atlas.tenants.tenant import Books

COMMAND = "/forget"


@dataclass(frozen=True)
class OneMessage:
    id: int


@dataclass(frozen=True)
class WholeDay:
    day: date


@dataclass(frozen=True)
class AllMentions:
    words: str


Choice = OneMessage | WholeDay | AllMentions


@dataclass(frozen=True)
class Spoken:
    """A line of the conversation or of imported history."""

    id: int
    day: date
    role: Role
    text: str
    own_words: bool
    """The trader wrote or spoke it: it is no tap or bare command."""
    answers: bool
    """The coach said it in reply."""


@dataclass(frozen=True)
class Talk:
    """All that was said. The exchange about forgetting is set apart, since it repeats what is to go."""

    messages: Sequence[Message]
    imported: Sequence[Imported]
    exchange: Sequence[Message]

    @classmethod
    def of(cls, books: Books) -> Self:
        # What they have written since asking is still to be answered.
        waiting = {each.message.id for each in books.conversation.inbox(parked=False)}
        stored = [message for message in books.conversation.everything() if message.id not in waiting]
        exchange = [message for message in stored if is_about_forgetting(message)]
        messages = [message for message in stored if not is_about_forgetting(message)]
        return cls(messages, History(books.scope).after(0), exchange)

    def lines(self) -> list[Spoken]:
        history = [
            Spoken(each.id, each.day, each.said.role, each.said.text, is_own, not is_own)
            for each in self.imported
            for is_own in [each.said.role is Role.TRADER]
        ]
        return history + [_spoken(message) for message in self.messages]

    def chosen(self, choice: Choice) -> list[Spoken]:
        """The trader's own messages, oldest first."""
        own = (line for line in self.lines() if line.own_words)
        match choice:
            case OneMessage():
                return [line for line in own if line.id == choice.id]
            case WholeDay():
                return [line for line in own if line.day == choice.day]
            case AllMentions():
                named = Traces((), (), choice.words)
                return [line for line in own if named.names(line.text)]

    def doomed(self, choice: Choice) -> list[Spoken]:
        if isinstance(choice, WholeDay):
            return [line for line in self.lines() if line.day == choice.day]
        return list(_with_replies(self.lines(), {line.id for line in self.chosen(choice)}))


def is_about_forgetting(message: Message) -> bool:
    body = message.body
    if isinstance(body, Said):
        return (body.command or "").lower().startswith(COMMAND)
    return any(button.choice.startswith(COMMAND) for button in body.buttons)


def is_talk(said: Said) -> bool:
    """Not a command. A contract's name is written with a slash too: "/ES is chopping me up"."""
    return said.command is None or (said.command[1].isupper() and not said.command.lower().startswith(COMMAND))


def _spoken(message: Message) -> Spoken:
    body = message.body
    own = isinstance(body, Said) and _holds_own_words(body)
    return Spoken(
        message.id, message.day, message.role, body.text, own, isinstance(body, Bubble) and not body.unprompted
    )


def _holds_own_words(said: Said) -> bool:
    """Whatever is typed after a slash and a word may be talk too: "/es took the rent", "/plan short, and scared"."""
    return bool(said.text) and said.medium is not Medium.TAP and (is_talk(said) or len(said.text.split()) > 1)


def _with_replies(lines: Sequence[Spoken], chosen: set[int]) -> Iterator[Spoken]:
    """The answer to a message tells what it said, in other words, so it goes too. One answer may serve a burst."""
    asked_on, answered = None, False
    for line in lines:
        if line.role is Role.TRADER:
            if line.id in chosen:
                asked_on = line.day
                yield line
            elif answered:
                asked_on = None
            answered = False
        elif line.answers and line.day == asked_on:
            answered = True
            yield line
