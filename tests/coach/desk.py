"""Plays whole conversations through the agenda, a voice and the wrap-up, keeping what a turn would commit."""

from datetime import UTC, date, datetime, timedelta
from functools import cache

from atlas.coach.agenda.agenda import agenda_for
from atlas.coach.basic.coach import compose
from atlas.coach.onboarding.form import profile_of
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.wrap_up import wrap_up
from atlas.domain.day import Touchpoint
from atlas.domain.journal.facts import Dated
from atlas.domain.messages import CoachMessage, Medium, Message, TraderMessage, Voice
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import Record
from atlas.policy.day.rhythm import day_at, plan_day
from atlas.policy.decisions import Send
from atlas.shared.release import build_release

MONDAY = date(2026, 3, 2)
NOOR = """name: Noor
timezone: UTC
session_start: "09:00"
session_end: "13:00"
primary_pattern: revenge_trading
pattern_detail: I go straight back in after a stop
goal_90day: A month of leaving losses alone
"""
KEPT_MESSAGES = 40

release = cache(lambda: build_release({}))


class Desk:
    def __init__(self, user_md=NOOR, onboarded=True):
        self.files = {"USER.md": user_md, "PROFILE.md": ""}
        self.onboarded = onboarded
        self.chronicle = Chronicle(Record(), ())
        self.messages, self.timed_tasks, self.extras = [], {}, {}
        self.at(MONDAY, "08:40")

    def at(self, day, clock):
        self.now = datetime.fromisoformat(f"{day}T{clock}").replace(tzinfo=UTC)
        return self

    @property
    def profile(self):
        return profile_of(self.files["USER.md"])

    @property
    def today(self):
        return day_at(self.profile or profile_of(NOOR), self.now)

    @property
    def sheet(self):
        return self.chronicle.sheet(self.today)

    @property
    def last(self):
        return self.messages[-1].body

    @property
    def labels(self):
        return [button.label for button in self.last.buttons]

    @property
    def transcript(self):
        return "\n".join(
            f"> {body.text}"
            if isinstance(body := message.body, TraderMessage)
            else f"{body.text}\n" + "".join(f"[{button.label}]" for button in body.buttons)
            for message in self.messages
        )

    def context(self, *said, occasion=None):
        first = len(self.messages)
        return TurnContext(
            now=self.now,
            name="Guest",
            release=release(),
            user_md=self.files["USER.md"],
            profile=self.profile,
            onboarded=self.onboarded,
            portrait=self.files["PROFILE.md"],
            plan=plan_day(self.profile or profile_of(NOOR), self.today, "seed"),
            chronicle=self.chronicle,
            conversation=tuple(self.messages[-KEPT_MESSAGES:]),
            unread=tuple(Message(at, self.now, self.today, each) for at, each in enumerate(said, first)),
            occasion=occasion,
            **self.extras,
        )

    def turn(self, *said, occasion=None, model=None):
        context = self.context(*said, occasion=occasion)
        agenda = agenda_for(context)
        self.brief = agenda.brief
        draft = wrap_up(context, agenda, model or compose(context, agenda))
        self.messages += context.unread
        self.messages += [
            Message(at, self.now, context.today, coach_message)
            for at, coach_message in enumerate(draft.coach_messages, len(self.messages))
        ]
        self.chronicle = self.chronicle.plus(draft.facts, self.now)
        self.files |= draft.files
        self.timed_tasks = {task: due for task, due in {**self.timed_tasks, **draft.timed_tasks}.items() if due}
        self.onboarded |= draft.finishes_onboarding
        self.now += timedelta(seconds=10)
        return draft

    def wake(self, touchpoint, *cues):
        return self.turn(occasion=Send(Touchpoint(touchpoint), frozenset(cues)))

    def tap_of(self, label):
        choice = next(button.choice for button in self.last.buttons if button.label == label)
        return TraderMessage(text=label, medium=Medium.TAP, choice=choice)

    def answer(self, *answers):
        """Taps an answer that is a button's label, and types any other."""
        for text in answers:
            draft = self.turn(self.tap_of(text) if text in self.labels_or_none else TraderMessage(text=text))
        return draft

    @property
    def labels_or_none(self):
        return self.labels if self.messages else []

    def finish(self, **answers):
        """Answers each question by its item's id, else with the first button that ends it, else in words."""
        for _ in range(60):
            if not self.last.asked:
                return
            item = release().flows[self.last.flow].item(self.last.asked)
            closing = [option.label for option in item.options if not option.again and option.label in self.labels]
            fallback = closing[0] if closing and not item.takes_text else f"my {item.id} on {self.today:%d %b}"
            self.answer(answers.pop(item.id, None) or (fallback if item.takes_text or closing else "Skip"))
        raise AssertionError(f"The flow never ended:\n{self.transcript[-600:]}")

    def model(self, text, *facts, asked=None, files=None):
        coach_message = CoachMessage(text=text, asked=asked, voice=Voice.MODEL)
        return Draft((coach_message,), tuple(Dated(self.today, fact) for fact in facts), files or {})

    def trade_a_day(self, day, **debrief):
        self.at(day, "08:40").wake("morning")
        self.finish(routine=debrief.get("routine"))
        self.at(day, "14:00").wake("debrief")
        self.finish(**{"score": "7", **debrief})


INTERVIEW = {
    "name": "call me Priya",
    "place": "I'm in London",
    "markets": "NQ and gold",
    "instruments": "Futures",
    "timeframes": "1m, 15m",
    "years": "One to three",
    "experience": "Doing the same thing two days running",
    "results": "Down",
    "results_detail": "Two or three horrible days a month",
    "habit": "I widen the stop because I can't stand being wrong by a tick",
    "pattern": "Meddling with stops and exits",
    "trigger": "It's a point or two from the stop and slowing down",
    "example": "Friday. Long NQ, I thought it just needs room, moved it three times and lost a week.",
    "best": "I set the orders and go and make lunch",
    "regular": "When things are going well",
    "commitment": "My rule on a sticky note",
    "goal": "I take my stops like paying a bus fare",
    "tone": "Bluntly",
    "hours": "9:30 to noon ET",
    "days": "Weekdays",
    "wind_down": "10:30",
    "days_off": "24 Dec to 2 Jan",
}


def newcomer(choice=None):
    desk = Desk("", onboarded=False)
    desk.turn(TraderMessage(text="/start", choice=choice))
    return desk
