"""Turns answers into fields of USER.md."""

import re
from collections.abc import Mapping
from datetime import date, time

from atlas.coach.onboarding.names import name_in
from atlas.domain.parsing.spoken_schedule import hours_from, time_from, weekdays_from
from atlas.domain.parsing.zones import place_to_zone
from atlas.domain.user_md.document import ProfileError, parse_user_md, read_fields, set_fields
from atlas.domain.user_md.fields import READERS
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.spoken_days_off import entries_from
from atlas.domain.user_md.spoken_rules import MOST_FREE_RULES, StatedRule, rule_fields, stated_rules
from atlas.domain.user_md.syntax import Value
from atlas.insight.wording import clip
from atlas.shared.flows import FORM, AnswerReading, Item, Option

Changes = Mapping[str, Value | None]

LONGEST_FIELD = 2_000
_MOST_LISTED = 12
# Not within "S&P 500", "S and P", "1,000 tick" or "futures (ES, NQ)".
_BETWEEN_THINGS = re.compile(
    r"(?:[;\n]|,(?!(?<=\d,)\d{3}\b)|(?<!\b[a-z])(?<!\b[a-z] )&(?! ?[a-z]\b)"
    r"|(?!(?<=\bs) and p\b) (?:and|n|or|plus|\+) )(?![^()]*\))",
    re.IGNORECASE,
)
_AROUND_A_THING = re.compile(
    r"^(?:(?:i|we|trade|use|watch|like|do|mostly|mainly|usually|just|only|also|and|but|sometimes|some|the|um+|well"
    r"|a (?:little )?bit of|a little) )+|(?: (?:mostly|mainly|usually|only|sometimes|too|as well|lol))+$",
    re.IGNORECASE,
)
# Stands in for the answers still to come, so that each answer can be checked as it arrives.
_STAND_INS = {"name": "Someone", "timezone": "UTC", "session_start": "09:30", "session_end": "16:00"}


def form_after(form: str, item: Item, text: str, option: Option | None, today: date) -> str | None:
    """USER.md with the answer in it, or None if the answer cannot be read or would spoil the form."""
    changes: dict[str, Value | None] = dict(option.sets) if option else {}
    if not (option and option.blank):
        read = _read(item, text if option is None else str(option.value or option.label), read_fields(form), today)
        if read is None:
            return None
        changes |= read
    try:
        edited = set_fields(form, changes)
        present = read_fields(edited)
        missing = {name: value for name, value in _STAND_INS.items() if name not in present}
        parse_user_md(set_fields(edited, missing))
    except ProfileError:
        return None
    return edited


def takes_own_words(item: Item) -> bool:
    """Its buttons fill a field of free text, so an answer that is none of them can stand as it is."""
    return item.kind == FORM and item.tap_only and item.field not in READERS


def profile_of(form: str) -> Profile | None:
    try:
        return parse_user_md(form)
    except ProfileError:
        return None


def _read(item: Item, text: str, known: Mapping[str, Value], today: date) -> Changes | None:
    if item.reads is AnswerReading.HOURS:
        hours = hours_from(text)
        if hours is None:
            return None
        elsewhere = hours.zone if hours.zone != known.get("timezone") else None
        return {"session_start": _clock(hours.start), "session_end": _clock(hours.end), "session_timezone": elsewhere}
    if item.reads in (AnswerReading.RULES, AnswerReading.RULE_REASON):
        return _rules(item.reads, text[:LONGEST_FIELD], known)
    value = _value(item.reads, text[:LONGEST_FIELD], today)
    return {item.field: value} if value else None


def _rules(reading: AnswerReading, text: str, known: Mapping[str, Value]) -> Changes | None:
    """One reason serves every rule that has none of its own."""
    if (profile := profile_of(set_fields("", {**_STAND_INS, **known}))) is None:
        return None
    if reading is AnswerReading.RULES:
        return rule_fields(profile, stated_rules(text, profile, were_asked=True)[:MOST_FREE_RULES]) or None
    reason = re.sub(r"(?i)^because ", "", " ".join(text.split()))
    limits = (StatedRule(rule, "", reason) for rule in profile.limits if not profile.reason_for(rule))
    free = (StatedRule(None, rule.words, reason) for rule in profile.free_rules if not rule.reason)
    return rule_fields(profile, [*limits, *free])


def _value(reading: AnswerReading, text: str, today: date) -> Value | None:
    match reading:
        case AnswerReading.NAME:
            return name_in(text)
        case AnswerReading.PLACE:
            return place_to_zone(text)
        case AnswerReading.DAYS:
            return weekdays_from(text)
        case AnswerReading.TIME:
            evening = time_from(text, evening=True)
            return None if evening is None else _clock(evening)
        case AnswerReading.DAYS_OFF:
            return _days_off(text, today)
        case AnswerReading.LIST:
            parts = (_AROUND_A_THING.sub("", part.strip(" .")) for part in _BETWEEN_THINGS.split(text))
            return [clip(part, 80) for part in parts if part][:_MOST_LISTED]
        case AnswerReading.SENTENCES:
            return [line.strip(" -•") for line in text.splitlines() if line.strip(" -•")][:_MOST_LISTED]
        case _:
            return text


def _days_off(text: str, today: date) -> list[str] | None:
    try:
        return entries_from(text, today)[:_MOST_LISTED]
    except ValueError:
        return None


def _clock(moment: time) -> str:
    return f"{moment:%H:%M}"
