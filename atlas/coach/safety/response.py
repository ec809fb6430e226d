"""What follows when a trader is in distress or under age, whether the intake screen or the model saw it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from pydantic import ValidationError

from atlas.coach.safety.country import country_of_trader
from atlas.coach.safety.question import answer_buttons
from atlas.coach.turn.context import TurnContext
from atlas.domain.errors import AtlasError
from atlas.domain.language.choice import LanguageSigns
from atlas.domain.language.names import ENGLISH, plain_words
from atlas.domain.messages import Button, CoachMessage, Message, TraderMessage, Voice
from atlas.domain.status import AlertKind, Notice, TenantStatus
from atlas.policy.day import rhythm
from atlas.policy.distress.levels import Level, most_urgent
from atlas.shared.helplines import Helplines, in_their_words
from atlas.shared.lines import Lines
from atlas.tenants.records.language import recent_signs
from atlas.tenants.tenant import TenantTransaction

# Within this time a further crisis message gets the shorter answer.
SAME_CRISIS = timedelta(hours=1)
RESUME = "/resume"
_BETWEEN_HOLD_LINES = timedelta(minutes=1)
_DAY = timedelta(days=1)


def level_heard(context: TurnContext) -> Level:
    return most_urgent(Level(said.distress or Level.NONE) for said in context.heard)


def needs_care(context: TurnContext) -> bool:
    """Distress comes before any coaching, and nothing may compete with it."""
    return level_heard(context) is not Level.NONE


def level_unanswered(context: TurnContext) -> Level:
    """What was heard, unless intake has given it a fixed reply already, as it does when Temporal is away."""
    level, heard_at = level_heard(context), max((message.id for message in context.unread), default=0)
    later = (message.body for message in context.conversation if message.id > heard_at)
    return Level.NONE if any(isinstance(body, CoachMessage) and body.asked == level for body in later) else level


def without_doubt(context: TurnContext) -> TurnContext:
    """The context once the model has read the screen's doubt and seen nothing in it."""

    def cleared(message: Message) -> Message:
        doubted = isinstance(message.body, TraderMessage) and message.body.distress == Level.UNSURE
        return replace(message, body=message.body.model_copy(update={"distress": None})) if doubted else message

    return replace(context, unread=tuple(map(cleared, context.unread)))


def language_for_safety(signs: LanguageSigns, lines: Lines) -> str:
    """As ever, except that English gives way to what they have just written in: it may be a default that they kept."""
    choices = (signs.stated, signs.written, None if signs.stated or signs.written else signs.device)
    return next((code for code in choices if code and lines.is_translated("safety.crisis", code)), ENGLISH)


@dataclass(frozen=True)
class SafetyResponse:
    """Each of its replies has the level as its `asked`, so that what the trader says next answers no other question."""

    helplines: Helplines
    lines: Lines
    heard: tuple[TraderMessage, ...] = ()
    """What is being answered, if it is not stored yet."""
    device_language: str | None = None

    def hearing(self, *said: TraderMessage, device_language: str | None) -> "SafetyResponse":
        return replace(self, heard=said, device_language=device_language)

    def signs(self, tx: TenantTransaction | None) -> LanguageSigns:
        if tx is None:
            return LanguageSigns.of("", self.heard, self.device_language)
        return recent_signs(tx, self.heard, self.device_language)

    def lines_for(self, tx: TenantTransaction | None) -> Lines:
        """For the fixed lines that are not about safety."""
        return self.lines.in_language(self.signs(tx).preferred)

    def for_stranger(self, level: Level, signs: LanguageSigns, country: str | None = None) -> str:
        """For anyone about whom nothing can be stored."""
        return self._say(self._lines(signs), level, level, country)

    def while_unstored(self, signs: LanguageSigns, country: str | None) -> str:
        return self._say(self._lines(signs), "unstored", Level.CRISIS, country)

    def fixed_reply(self, tx: TenantTransaction, level: Level, now: datetime) -> CoachMessage | None:
        """Every level is answered with its helplines, more briefly when it comes again. A crisis starts a hold."""
        status = tx.status
        if level is Level.NONE:
            return None
        if level is Level.CRISIS:
            begin_hold(tx, now)
            is_first = status.claim_notice(Notice.CRISIS, now, SAME_CRISIS)
            return self._on_hold(tx, "crisis" if is_first else "crisis_again")
        if level is Level.UNSURE and status.hold_since is not None:
            return self._on_hold(tx, "still_here")
        key = level if status.claim_notice(Notice(level), now) else f"{level}_again"
        lines = self._lines(self.signs(tx))
        reply = CoachMessage(text=self._say(lines, key, level, country_of_trader(tx)), asked=level.value)
        if level is not Level.UNSURE:
            return reply
        status.open_safety_question(now)
        return reply.model_copy(update={"buttons": answer_buttons(lines)})

    def hold_line(self, tx: TenantTransaction, now: datetime) -> CoachMessage | None:
        """For someone on a hold whom no turn will answer: archived, or under age."""
        is_due = tx.status.claim_notice(Notice.HOLD, now, _BETWEEN_HOLD_LINES)
        return self._on_hold(tx, "still_here") if is_due else None

    def hold_check(self, tx: TenantTransaction) -> CoachMessage:
        return self._on_hold(tx, "check").model_copy(update={"unprompted": True})

    def translated_hold(self, tx: TenantTransaction, context: TurnContext, said: CoachMessage) -> CoachMessage:
        """A hold's flows are in English, so their button and their fixed words give way to the safety lines."""
        if language_for_safety(context.language, self.lines) == ENGLISH:
            return said
        own = self._on_hold(tx, "still_here" if context.occasion is None else "check")
        buttons = tuple(
            each for button in said.buttons for each in (own.buttons if button.choice == RESUME else [button])
        )
        return said.model_copy(
            update={"buttons": buttons, "text": own.text if said.voice is Voice.BASIC else said.text}
        )

    def helplines_for(self, tx: TenantTransaction, level: Level) -> str:
        return self._say(self._lines(self.signs(tx)), "helplines", level, country_of_trader(tx))

    def asks_to_resume(self, said: TraderMessage) -> bool:
        """Typing or saying the button's words is as good as tapping it, in any language."""
        if said.choice is not None or said.forwarded or "?" in said.text:
            return False
        every = (self.lines.variants, *self.lines.languages.values())
        ways = (way for lines in every for way in (*lines["safety.resume_button"], *lines["safety.resume_typed"]))
        return _letters(said.text) in map(_letters, ways)

    def turn_away_minor(self, tx: TenantTransaction, now: datetime) -> CoachMessage | None:
        if not tx.status.minor:
            tx.status.stop_as_minor()
            tx.status.supersede_turns()
            tx.alerts.raise_(AlertKind.MINOR, now)
        if not tx.status.claim_notice(Notice.MINOR, now):
            return None
        return CoachMessage(text=self._lines(self.signs(tx)).say("safety.minor"))

    def _lines(self, signs: LanguageSigns) -> Lines:
        return self.lines.in_language(language_for_safety(signs, self.lines))

    def _on_hold(self, tx: TenantTransaction, key: str) -> CoachMessage:
        lines = self._lines(self.signs(tx))
        resume = Button(label=lines.say("safety.resume_button"), choice=RESUME)
        text = self._say(lines, key, Level.CRISIS, country_of_trader(tx))
        return CoachMessage(text=text, buttons=() if tx.status.minor else (resume,), asked=Level.CRISIS.value)

    def _say(self, lines: Lines, key: str, level: Level, country: str | None) -> str:
        entries = (in_their_words(entry, lines) for entry in self.helplines.lines(level, country))
        return lines.say(f"safety.{key}", helplines="\n".join(entries))


def begin_hold(tx: TenantTransaction, now: datetime) -> None:
    status = tx.status
    tx.alerts.raise_(AlertKind.CRISIS, now)
    status.close_safety_question()
    if status.hold_since is None:
        status.begin_hold(now, check_at=_next_day(tx, now))
    status.supersede_turns()


def end_hold(tx: TenantTransaction) -> None:
    tx.status.end_hold()
    tx.status.supersede_turns()


def was_told_today(status: TenantStatus, level: Level, now: datetime) -> bool:
    told = status.notices.get(Notice(level))
    return told is not None and now - told < _DAY


def _next_day(tx: TenantTransaction, now: datetime) -> datetime:
    """An hour at which this trader is usually up. A hold must begin even if their USER.md does not open."""
    with suppress(AtlasError, ValidationError):
        if profile := tx.documents.profile:
            today = max(rhythm.day_at(profile, now), tx.status.day or date.min)
            return rhythm.plan_day(profile, today + _DAY, tx.status.id).opens_at
    return now + _DAY


def _letters(text: str) -> str:
    return "".join(plain_words(text))
