"""/resume and /schedule: the same validated USER.md edits that the model makes when asked."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, time, timedelta
from itertools import islice

from atlas.coach.agenda.agenda import agenda_for
from atlas.coach.basic.coach import compose
from atlas.coach.commands.preferences import Changes, edited
from atlas.coach.commands.request import TurnRequest, answered
from atlas.coach.onboarding.form import profile_of
from atlas.coach.onboarding.read_back import days_off_in_words
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.wrap_up import wrap_up
from atlas.domain.messages import CoachMessage
from atlas.domain.parsing import spoken_schedule
from atlas.domain.parsing.clock_times import find_times
from atlas.domain.parsing.dates import with_weekday
from atlas.domain.parsing.weekdays import WEEKDAYS
from atlas.domain.parsing.zones import names_a_place, place_to_zone
from atlas.domain.user_md.days_off import DaysOff, read_days_off
from atlas.domain.user_md.document import ProfileError, parse_user_md, read_fields, set_fields
from atlas.domain.user_md.exchanges import EXCHANGES, exchanges_named
from atlas.domain.user_md.profile import FURTHER_NOTICE, CheckIn, NudgePreference, Profile
from atlas.domain.user_md.spoken_days_off import entries_from, without
from atlas.domain.user_md.syntax import split_list
from atlas.policy.day.rhythm import plan_day
from atlas.policy.day.slot_times import chosen_debrief

_SETTING = re.compile(r"(wind[- ]?down|mid[- ]?session|days?[- ]?off|[a-z]+)[\s:=]*(?:to |at )?(.*)", re.I | re.S)
_SWITCH = {"on": True, "yes": True, "off": False, "no": False}
_REMOVE = re.compile(r"\b(?:remove|delete|cancel|clear|drop|undo|unset|rm|no longer|no more)\b|^(?:-|none$)", re.I)
_ADD = re.compile(r"^(?:add|also|plus|and)\b|^\+", re.IGNORECASE)
_LATEST_BARE_DEBRIEF = timedelta(hours=2)
"""After wind-down. A bare hour that would fall later than this was probably meant for the other half of the day."""
_CLOSURES_SHOWN, _CLOSURES_REACH = 3, 180
_EITHER_HALF = (3, 4)
"""A wind-down at a bare 3 or 4 is as odd by night as by day."""


class _ScheduleRefused(Exception):
    """Holds the key of the line that says why."""


def resume(request: TurnRequest) -> Draft:
    context = request.context
    if context.on_hold:
        return _after_hold(context)
    if not context.onboarded:
        return answered(context, "not_yet")
    if context.profile is None or not context.profile.paused_on(context.today):
        return answered(context, "resume.not_paused")
    return edited(context, "resume", {"paused_until": None}, answered(context, "resume.done"))


def show_or_change(request: TurnRequest) -> Draft:
    context, argument = request.context, request.argument
    say = context.release.lines.say
    profile = parse_user_md(context.user_md)
    if not argument:
        return _paragraphs(_shown(context, profile), say("commands.schedule.how"))
    try:
        changes = _changes(context, profile, argument)
    except _ScheduleRefused as refused:
        known = ", ".join(exchange.name for exchange in EXCHANGES)
        return _paragraphs(say(f"commands.schedule.{refused}", known=known), _shown(context, profile))
    if changes is None:
        return _paragraphs(say("commands.schedule.unclear"), say("commands.schedule.how"))
    try:
        changed = parse_user_md(set_fields(context.user_md, changes))
    except ProfileError as error:
        return answered(context, "schedule.invalid", problem=error)
    return edited(context, "schedule", changes, _paragraphs(say("commands.schedule.changed"), _shown(context, changed)))


def _after_hold(context: TurnContext) -> Draft:
    """Onboarding goes on with its open question, or the next thing that they type would answer nothing."""
    welcome = answered(context, "resume.after_hold")
    if context.onboarded:
        return replace(welcome, ends_hold=True)
    resumed = replace(context, on_hold=False, unread=())
    agenda = agenda_for(resumed)
    asking = wrap_up(resumed, agenda, compose(resumed, agenda))
    return replace(asking, coach_messages=(*welcome.coach_messages, *asking.coach_messages), ends_hold=True)


def _changes(context: TurnContext, profile: Profile, argument: str) -> Changes | None:
    written = _SETTING.fullmatch(argument.strip())
    if written is None:
        return None
    setting, value = re.sub("[- ]", "", written[1].lower()), written[2].strip()
    switch = _SWITCH.get(value.lower())
    match setting:
        case "session" | "hours" if hours := spoken_schedule.hours_from(value):
            zone = {"session_timezone": hours.zone} if hours.zone else {}
            session = {"session_start": _clock(hours.start), "session_end": _clock(hours.end), **zone}
            # A debrief time that the new hours would swallow goes back to the usual one.
            return session if profile_of(set_fields(context.user_md, session)) else {**session, "debrief_time": None}
        case "days" if days := spoken_schedule.weekdays_from(value):
            if _REMOVE.search(value):
                days = [day for day in profile.trading_days if day not in days]
            elif _ADD.match(value):
                days = [day for day in WEEKDAYS if day in (*days, *profile.trading_days)]
            return {"trading_days": days} if days else None
        case "debrief" if value.lower() == "usual":
            return {"debrief_time": None}
        case "debrief" | "winddown" | "evening" if names_a_place(value):
            raise _ScheduleRefused("own_clock")
        case "debrief" if spoken_schedule.time_from(value) is not None:
            return {"debrief_time": _clock(_debrief_time(context, profile, value))}
        case "winddown" | "evening" if (at := spoken_schedule.time_from(value, evening=True)) is not None:
            if at.hour in _EITHER_HALF and not find_times(value)[0].certain:
                raise _ScheduleRefused("am_or_pm")
            return {"wind_down_time": _clock(at)}
        case "place" | "zone" | "timezone" if place := place_to_zone(value):
            # The trader has moved; their market has not.
            return {"timezone": place, "session_timezone": profile.session_zone.key}
        case "market" if place := place_to_zone(value):
            return {"session_timezone": place}
        case "exchange" if value.lower() in ("none", "off"):
            return {"exchange": None}
        case "exchange":
            if not (exchanges := exchanges_named(value)):
                raise _ScheduleRefused("unknown_exchange")
            return {"exchange": ", ".join(exchange.name for exchange in exchanges)}
        case "morning" if switch is not None:
            return {"nudge_preference": NudgePreference.NUDGE if switch else NudgePreference.WAIT}
        case "midsession" if switch is not None:
            return {"check_in_frequency": CheckIn.PROACTIVE if switch else CheckIn.REACTIVE}
        case "dayoff" | "daysoff" if value:
            return _days_off(context, value)
    return None


def _debrief_time(context: TurnContext, profile: Profile, value: str) -> time:
    """A bare hour is the first one from the close on."""
    plan, written = plan_day(profile, context.today, seed=""), find_times(value)[0]
    at = written.soonest_after((plan.closes_at - timedelta(minutes=1)).astimezone(profile.zone).time())
    due = chosen_debrief(profile.model_copy(update={"debrief_time": at}), plan)
    if due is None or (not written.certain and due > plan.evening_at + _LATEST_BARE_DEBRIEF):
        raise _ScheduleRefused("debrief_outside")
    return at


def _days_off(context: TurnContext, value: str) -> Changes | None:
    listed, today = read_fields(context.user_md).get("days_off") or [], context.today
    listed, removing = split_list(listed) if isinstance(listed, str) else list(listed), bool(_REMOVE.search(value))
    days = _ADD.sub("", _REMOVE.sub("", value)).strip()
    if removing and (days.lower() in ("all", "everything") or value.lower() in ("clear", "none")):
        return {"days_off": []}
    try:
        entries = entries_from(days, today)
        named = as_written = read_days_off(entries)
    except ValueError:
        return None
    # "Friday" is the coming one, and "Fridays" all of them.
    if named.weekdays and not re.search(r"every|each|days\b|ends\b", days, re.IGNORECASE):
        start = spoken_schedule.date_from(days.replace("-", " ").split()[0], today) or today
        week = (start + timedelta(days=ahead) for ahead in range(7))
        entries = [day.isoformat() for day in week if WEEKDAYS[day.weekday()] in named.weekdays] + [
            entry for entry in entries if not read_days_off([entry]).weekdays
        ]
        named = read_days_off(entries)
    if removing:
        for removed in (named, as_written):
            if (left := without(listed, removed, today)) != listed:
                return {"days_off": left}
        raise _ScheduleRefused("not_listed")
    if named.commitments or named == DaysOff() or any(last < today for _, last in named.ranges):
        return None
    return {"days_off": list(dict.fromkeys([*listed, *entries]))}


def _shown(context: TurnContext, profile: Profile) -> str:
    say = context.release.lines.say
    usual = say("commands.schedule.usual_debrief")
    has_own_time = chosen_debrief(profile, plan_day(profile, context.today, seed="")) is not None
    shown = say(
        "commands.schedule.shown",
        start=_clock(profile.session_start),
        end=_clock(profile.session_end),
        session_zone=profile.session_zone.key,
        days=", ".join(day.capitalize() for day in profile.trading_days),
        wind_down=_clock(profile.wind_down_time),
        zone=profile.timezone,
        debrief=_clock(profile.debrief_time) if has_own_time and profile.debrief_time is not None else usual,
        morning="on" if profile.nudge_preference is NudgePreference.NUDGE else "off",
        midsession="on" if profile.check_in_frequency is CheckIn.PROACTIVE else "off",
    )
    if days_off := days_off_in_words(profile.days_off, context.release.lines, context.today):
        shown += "\n" + say("commands.schedule.days_off", days=days_off)
    shown += "".join(f"\n{line}" for line in _of_the_exchange(context, profile))
    if profile.paused_on(context.today):
        until = with_weekday(profile.paused_until) if isinstance(profile.paused_until, date) else FURTHER_NOTICE
        shown += "\n" + say("commands.schedule.paused", day=until)
    return shown


def _of_the_exchange(context: TurnContext, profile: Profile) -> Iterator[str]:
    say = context.release.lines.say
    if profile.exchange:
        key = "exchange" if exchanges_named(profile.exchange) else "no_calendar"
        yield say(f"commands.schedule.{key}", names=profile.exchange)
    for day, closure in islice(profile.closures(context.today, _CLOSURES_REACH).items(), _CLOSURES_SHOWN):
        ends = closure.closes_at and _clock(closure.closes_at.astimezone(profile.session_zone).time())
        key = "half_day" if ends else "holiday"
        yield say(f"commands.schedule.{key}", day=with_weekday(day), name=closure.name, time=ends)


def _paragraphs(*texts: str) -> Draft:
    return Draft(coach_messages=(CoachMessage(text="\n\n".join(texts)),))


def _clock(at: time) -> str:
    return f"{at:%H:%M}"
