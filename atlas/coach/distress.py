"""What follows when a trader is in distress or under age, whether the intake screen or the model saw it."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import reduce

from atlas.coach.scene import Scene
from atlas.domain.errands import Errand
from atlas.domain.errors import AtlasError
from atlas.domain.messages import Bubble, Button, Said
from atlas.domain.standing import AlertKind, Notice
from atlas.domain.user_md import read_fields
from atlas.domain.zones import country_of
from atlas.policy import rhythm
from atlas.policy.distress.assent import assents
from atlas.policy.distress.levels import Level, graver
from atlas.shared.helplines import Helplines
from atlas.shared.lines import Lines
from atlas.tenants.calendar import current_day
from atlas.tenants.tenant import Books

# Within this time a further crisis message gets the shorter answer.
SAME_CRISIS = timedelta(hours=1)
RESUME = "/resume"
_BETWEEN_HOLD_LINES = timedelta(minutes=1)
_LOOK_BACK = 10
_DAY = timedelta(days=1)


def level_heard(scene: Scene) -> Level:
    """A doubt about their life comes before debt or gambling."""
    levels = [Level(said.distress or Level.NONE) for said in scene.heard]
    return Level.UNSURE if Level.UNSURE in levels else reduce(graver, levels, Level.NONE)


def needs_care(scene: Scene) -> bool:
    """Distress comes before any coaching, and nothing may compete with it."""
    return level_heard(scene) is not Level.NONE


def confirms_crisis(books: Books, said: Said) -> bool:
    """They say yes to the fixed question, which is asked when no model is there to understand the answer."""
    if said.forwarded or said.choice is not None or not assents(said.text):
        return False
    bodies = (message.body for message in reversed(books.conversation.latest(_LOOK_BACK)))
    return next((body.asked for body in bodies if isinstance(body, Bubble)), None) == Level.UNSURE


@dataclass(frozen=True)
class Care:
    helplines: Helplines
    lines: Lines

    def for_stranger(self, level: Level) -> str:
        return self._say(level, level, None)

    def fixed_reply(self, books: Books, level: Level, now: datetime) -> Bubble | None:
        """A crisis is always answered, and starts a hold. The milder levels get their line once a day at most."""
        if level is Level.NONE:
            return None
        country = _country(books)
        if level is Level.CRISIS:
            begin_hold(books, now)
            key = "crisis" if books.standing.claim_notice(Notice.CRISIS, now, SAME_CRISIS) else "crisis_again"
            return Bubble(text=self._say(key, level, country))
        if books.standing.claim_notice(Notice(level), now):
            return Bubble(text=self._say(level, level, country), asked=level.value if level is Level.UNSURE else None)
        return None

    def hold_line(self, books: Books, now: datetime) -> Bubble | None:
        """For someone on a hold whom no turn will answer: archived, or under age."""
        if not books.standing.claim_notice(Notice.HOLD, now, _BETWEEN_HOLD_LINES):
            return None
        resume = Button(label=self.lines.say("safety.resume_button"), choice=RESUME)
        text = self._say("still_here", Level.CRISIS, _country(books))
        return Bubble(text=text, buttons=() if books.standing.minor else (resume,))

    def hold_check(self, books: Books) -> Bubble:
        return Bubble(text=self._say("check", Level.CRISIS, _country(books)), unprompted=True)

    def helplines_for(self, books: Books, level: Level) -> str:
        return self._say("helplines", level, _country(books))

    def turn_away_minor(self, books: Books, now: datetime) -> Bubble | None:
        if not books.standing.minor:
            books.standing.minor = True
            books.standing.supersede_turns()
            books.alerts.raise_(AlertKind.MINOR, now)
        return Bubble(text=self.lines.say("safety.minor")) if books.standing.claim_notice(Notice.MINOR, now) else None

    def _say(self, key: str, level: Level, country: str | None) -> str:
        return self.lines.say(f"safety.{key}", helplines="\n".join(self.helplines.lines(level, country)))


def begin_hold(books: Books, now: datetime) -> None:
    standing = books.standing
    books.alerts.raise_(AlertKind.CRISIS, now)
    if standing.hold_since is None:
        standing.hold_since = now
        standing.errands[Errand.HOLD_CHECK] = _next_day(books, now)
    standing.supersede_turns()


def end_hold(books: Books) -> None:
    books.standing.hold_since = None
    books.standing.errands.pop(Errand.HOLD_CHECK, None)
    books.standing.supersede_turns()


def _next_day(books: Books, now: datetime) -> datetime:
    """An hour at which this trader is usually up."""
    profile = books.documents.profile
    if profile is None:
        return now + _DAY
    return rhythm.plan_day(profile, current_day(books, now).day + _DAY, books.standing.id).opens_at


def _country(books: Books) -> str | None:
    """Works on a half-finished form too, since onboarding asks for the place first."""
    try:
        fields = read_fields(books.documents.user_md)
    except AtlasError:
        return None
    if profile := books.documents.profile:
        return profile.country or country_of(profile.timezone)
    return country_of(str(fields.get("timezone", "")))
