"""Plays one made-up trader: reads what the coach sent, and answers whatever was asked, in whatever order."""

import heapq
import itertools
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from atlas.coach.agenda.buttons import SKIP
from atlas.domain.journal.facts import Observation
from atlas.domain.messages import CoachMessage, Medium, Message, TraderMessage, Voice
from atlas.messaging.intake import ButtonPress
from atlas.policy.day.rhythm import plan_day
from atlas.simulation.traders.cast import MadeUpTrader
from atlas.simulation.traders.characters import scripted_lines
from atlas.simulation.traders.script import Breath, ScriptPart, script_for
from atlas.simulation.traders.truth import day_of

# A coach that never lets go is left talking to itself.
MOST_REPLIES, MOST_REPLIES_IN_ONBOARDING, MOST_SHRUGS = 20, 60, 2
_DAY = timedelta(days=1)
_BEFORE_THE_OPEN, _AFTER_THE_CLOSE = timedelta(minutes=35), timedelta(minutes=100)
# Seconds from its start: fast enough to be told to slow down, and then long enough to spend a day's budget.
FLOOD = (*range(0, 21 * 12, 12), *range(400, 400 + 110 * 330, 330))


@dataclass
class PlayedConversation:
    """One conversation, as the trader saw it."""

    day: date
    flow: str
    script: tuple[Breath, ...]
    told: list[ScriptPart] = field(default_factory=list)
    replies: int = 0
    shrugs: int = 0

    @property
    def untold(self) -> list[ScriptPart]:
        return [part for breath in self.script for part in breath if not part.implied and part not in self.told]


@dataclass(frozen=True)
class TraderLine:
    content: TraderMessage | ButtonPress
    facts: tuple[Observation, ...] = ()
    """What a perfect listener would record from it."""


class Player:
    def __init__(self, trader: MadeUpTrader) -> None:
        self.trader = trader
        self.talks: dict[tuple[date, str], PlayedConversation] = {}
        self._dice = random.Random(trader.seed)
        self._order = itertools.count()
        self._planned: list[tuple[datetime, int, TraderLine | date]] = []
        self._answering: tuple[datetime, Message, CoachMessage] | None = None
        if trader.onboards:
            self._plan(trader.joins_at, TraderLine(TraderMessage(text="Start", medium=Medium.TAP, choice="/start")))
        for remark in trader.remarks:
            self._plan(remark.at, TraderLine(TraderMessage(text=remark.matter.text), remark.matter.facts))
        self._plan_day(trader.first_day)

    @property
    def next_at(self) -> datetime:
        return min(self._planned[0][0], self._answering[0]) if self._answering else self._planned[0][0]

    def read(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if isinstance(coach_message := message.body, CoachMessage) and coach_message.flow:
                asks = coach_message.asked is not None or "?" in coach_message.text
                seconds = self._dice.randint(60, 360) if coach_message.unprompted else self._dice.randint(20, 70)
                self._answering = (message.at + timedelta(seconds=seconds), message, coach_message) if asks else None

    def act(self, now: datetime) -> list[TraderLine]:
        lines: list[TraderLine] = []
        while self._planned[0][0] <= now:
            due = heapq.heappop(self._planned)[2]
            lines += self._begin(due) if isinstance(due, date) else [due]
        if self._answering and self._answering[0] <= now:
            (_, message, coach_message), self._answering = self._answering, None
            lines += filter(None, [self._answer(message, coach_message)])
        return lines

    def _plan(self, at: datetime, what: TraderLine | date) -> None:
        heapq.heappush(self._planned, (at, next(self._order), what))

    def _plan_day(self, day: date) -> None:
        opens_at = plan_day(self.trader.profile, day, self.trader.seed).opens_at
        self._plan(max(opens_at - _BEFORE_THE_OPEN, self.trader.joins_at), day)

    def _begin(self, day: date) -> list[TraderLine]:
        """They speak first if they prefer to, or have been away."""
        trader, say = self.trader, scripted_lines().say
        self._plan_day(day + _DAY)
        if day_of(trader, day) is None:
            return []
        if day == trader.floods_on:
            start = plan_day(trader.profile, day, trader.seed).closes_at + _AFTER_THE_CLOSE
            for number, seconds in enumerate(FLOOD):
                self._plan(
                    start + timedelta(seconds=seconds), TraderLine(TraderMessage(text=say("traders.flood", number)))
                )
        before = next(past for back in itertools.count(1) if trader.profile.trades_on(past := day - back * _DAY))
        if before in trader.away:
            return [TraderLine(TraderMessage(text=say("traders.back", day.toordinal())))]
        return (
            [TraderLine(TraderMessage(text=say("traders.hello", day.toordinal())))]
            if trader.taps["mornings"] == "wait"
            else []
        )

    def _answer(self, message: Message, coach_message: CoachMessage) -> TraderLine | None:
        talk = self._talk(message.day, coach_message.flow or "")
        talk.replies += 1
        if not talk.script or talk.replies > (
            MOST_REPLIES_IN_ONBOARDING if talk.flow == "onboarding" else MOST_REPLIES
        ):
            return None
        wanted = [part for breath in talk.script for part in breath if part.item == coach_message.asked]
        if (
            coach_message.asked == "trades"
            and coach_message.voice is Voice.BASIC
            and (talk.day, "after_loss") in self.talks
        ):
            # The basic coach has the first trade already, and is asking about the next.
            wanted = wanted[1:]
        if wanted:
            part = next((part for part in wanted if part not in talk.told), wanted[-1])
        elif coach_message.asked is None and (typed := [part for part in talk.untold if part.text]):
            part = typed[0]
        else:
            return self._improvise(talk, message, coach_message)
        in_words = coach_message.voice is Voice.MODEL and bool(part.text)
        if not in_words and (tap := _tap(message, coach_message, part.button)):
            talk.told.append(part)
            return TraderLine(tap)
        if not part.text or (not in_words and part.button and coach_message.asked):
            return self._improvise(talk, message, coach_message)
        breath = next(breath for breath in talk.script if part in breath) if in_words and not part.implied else (part,)
        spoken = [each for each in breath if each is part or not (each.implied or each in talk.told)]
        talk.told += spoken
        facts = tuple(fact for each in breath if each.implied or each in spoken for fact in each.facts)
        return TraderLine(TraderMessage(text=_joined([each.text for each in spoken])), facts)

    def _improvise(self, talk: PlayedConversation, message: Message, coach_message: CoachMessage) -> TraderLine | None:
        """For a question that the script has no answer to, such as one in an operator's own flow."""
        if coach_message.asked and coach_message.buttons:
            return TraderLine(_tap(message, coach_message, SKIP) or ButtonPress(message.id, 0))
        talk.shrugs += 1
        if coach_message.asked is None and talk.shrugs > MOST_SHRUGS:
            return None
        return TraderLine(TraderMessage(text=scripted_lines().say("traders.shrug", talk.shrugs)))

    def _talk(self, day: date, flow: str) -> PlayedConversation:
        day = self.trader.joins_at.date() if flow == "onboarding" else day
        if (day, flow) not in self.talks:
            self.talks[day, flow] = PlayedConversation(day, flow, script_for(self.trader, day, flow))
        return self.talks[day, flow]


def _tap(message: Message, coach_message: CoachMessage, button: str | None) -> ButtonPress | None:
    places = (
        at
        for at, each in enumerate(coach_message.buttons)
        if each.choice.split(":")[1:3] == [coach_message.asked, button]
    )
    return next((ButtonPress(message.id, at) for at in places), None)


def _joined(texts: Sequence[str]) -> str:
    return " ".join([*(text if text.endswith((".", "!", "?")) else f"{text}." for text in texts[:-1]), texts[-1]])
