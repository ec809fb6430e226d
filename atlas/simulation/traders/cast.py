"""Who is in a simulation: a character, a place and a schedule each, and when they go quiet or flood."""

import random
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from zoneinfo import ZoneInfo

from atlas.domain.journal.facts import Archetype
from atlas.domain.user_md.document import parse_user_md, set_fields
from atlas.domain.user_md.profile import Profile
from atlas.shared.flows import FORM, AnswerReading
from atlas.simulation.traders.characters import Character, characters, packaged_release, scripted_lines
from atlas.simulation.traders.remarks import Remark

_WEEK = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_JOINS_AT, _ONBOARDS_AT = time(5), time(17)
_USUAL_TAPS = {
    "place_ok": "yes",
    "style": "day",
    "regular": "partial",
    "commitment": "note",
    "tried": "self",
    "mornings": "nudge",
    "midsession": "yes",
    "voice": "no",
    "days_off": "no",
    "schedule_ok": "yes",
    "limits": "none",
    "silence": "space",
}


@dataclass(frozen=True)
class Seat:
    city: str
    zone: str
    opens: str
    closes: str
    winds_down: str
    days: tuple[str, ...] = _WEEK[:5]
    session_zone: str | None = None
    preferences: tuple[tuple[str, str], ...] = ()
    """Onboarding's buttons, where they differ from the usual."""


_NO_MIDSESSION = ("midsession", "no")
# Eleven seats against eight characters, so that a large cast pairs them in every way.
SEATS = (
    Seat("New York", "America/New_York", "09:30", "12:00", "21:30"),
    Seat("London", "Europe/London", "08:00", "11:00", "22:00", preferences=(("silence", "push"),)),
    Seat("Mexico City", "America/Mexico_City", "07:30", "10:30", "23:00", preferences=(_NO_MIDSESSION,)),
    Seat("Tokyo", "Asia/Tokyo", "09:00", "11:30", "22:00", preferences=(("mornings", "wait"), _NO_MIDSESSION)),
    Seat("Berlin", "Europe/Berlin", "09:30", "12:00", "21:00", _WEEK[:4], "America/New_York"),
    Seat("Los Angeles", "America/Los_Angeles", "06:30", "09:00", "21:00"),
    Seat("Singapore", "Asia/Singapore", "21:30", "00:30", "01:30"),
    Seat("Sydney", "Australia/Sydney", "17:00", "20:00", "22:30", _WEEK),
    Seat("Mumbai", "Asia/Kolkata", "09:15", "15:30", "22:30"),
    Seat("Sao Paulo", "America/Sao_Paulo", "10:00", "13:00", "22:00", ("mon", "wed", "fri")),
    Seat("Dubai", "Asia/Dubai", "11:00", "15:00", "23:00", preferences=(("silence", "push"), _NO_MIDSESSION)),
)


@dataclass(frozen=True)
class MadeUpTrader:
    name: str
    character: Character
    seat: Seat
    seed: str
    joins_at: datetime
    onboards: bool = False
    """Otherwise they are added with a finished USER.md."""
    away: frozenset[date] = frozenset()
    floods_on: date | None = None
    remarks: tuple[Remark, ...] = ()
    tenant_id: str | None = None
    """Otherwise a random one. It decides the minute at which Atlas writes to them."""

    @property
    def first_day(self) -> date:
        return self.joins_at.date() + timedelta(days=self.onboards)

    @cached_property
    def taps(self) -> dict[str, str]:
        return _USUAL_TAPS | self.character.taps | dict(self.seat.preferences)

    @cached_property
    def intake(self) -> dict[str, str]:
        """What they type at each of onboarding's items."""
        seat, prefix = self.seat, "traders.intake."
        usual = {key.removeprefix(prefix): said[0] for key, said in scripted_lines().variants.items() if prefix in key}
        exchange = f" {seat.session_zone}" if seat.session_zone else ""
        schedule = {"hours": f"{seat.opens} to {seat.closes}{exchange}", "days": ", ".join(seat.days)}
        return (
            {"name": self.name, "place": seat.city, "wind_down": seat.winds_down}
            | schedule
            | usual
            | self.character.intake
        )

    @cached_property
    def user_md(self) -> str:
        """The form that those answers should lead to."""
        seat = self.seat
        fields: dict[str, str | list[str]] = {
            "name": self.name,
            "timezone": seat.zone,
            "session_start": seat.opens,
            "session_end": seat.closes,
            **({"session_timezone": seat.session_zone} if seat.session_zone else {}),
            "wind_down_time": seat.winds_down,
            "trading_days": list(seat.days),
        }
        for item in (item for item in packaged_release().flows["onboarding"].items if item.kind == FORM):
            chosen = next((option for option in item.buttons if option.id == self.taps.get(item.id)), None)
            answer = chosen.value if chosen else self.intake.get(item.id)
            if isinstance(answer, str) and item.field not in fields:
                fields[item.field] = answer if item.reads is AnswerReading.VERBATIM else answer.split(", ")
        return set_fields("", fields)

    @cached_property
    def profile(self) -> Profile:
        return parse_user_md(self.user_md)


def cast_of(count: int, seed: int, start: datetime) -> list[MadeUpTrader]:
    """A trader is the same in a cast of any size. The first of every eight goes through onboarding."""
    return [_trader(number, seed, start) for number in range(count)]


def _trader(number: int, seed: int, start: datetime) -> MadeUpTrader:
    lap, place = divmod(number, len(characters()))
    character, seat, dice = characters()[place], SEATS[number % len(SEATS)], random.Random(f"{seed}/{number}")
    namesakes, which = divmod(lap, len(character.names))
    name = character.names[which] + (f" {chr(ord('A') + namesakes)}" if namesakes else "")
    zone = ZoneInfo(seat.zone)
    joins_at = datetime.combine(start.astimezone(zone).date(), _JOINS_AT if place else _ONBOARDS_AT, zone)
    joins_at += timedelta(days=joins_at < start)

    def stretch(earliest: int, length: int) -> frozenset[date]:
        first = joins_at.date() + timedelta(days=earliest + dice.randrange(3))
        return frozenset(first + timedelta(days=day) for day in range(length))

    away = {
        Archetype.COMPENSATOR: stretch(15, 2),
        Archetype.GHOST: stretch(7, 14),
        Archetype.CONTROLLER: stretch(14, 7),
        Archetype.CHAMELEON: stretch(16, 60),
    }.get(character.archetype, frozenset())
    floods = character.archetype is Archetype.GAMBLER
    trading = (day for day in sorted(stretch(8, 7)) if _WEEK[day.weekday()] in seat.days)
    return MadeUpTrader(
        name, character, seat, f"{seed}/{number}", joins_at, not place, away, next(trading) if floods else None
    )
