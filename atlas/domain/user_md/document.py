"""Reads USER.md into a Profile, and edits single fields of it in place."""

import difflib
import re
from collections.abc import Iterator, Mapping
from datetime import time

import regex

from atlas.domain.errors import AtlasError
from atlas.domain.parsing.clock_times import minutes_between
from atlas.domain.parsing.encodings import decode_text, with_plain_line_ends
from atlas.domain.parsing.printable import printable
from atlas.domain.trading.rules import Limit, Rule
from atlas.domain.user_md.days_off import read_days_off
from atlas.domain.user_md.fields import READERS, TypedTime
from atlas.domain.user_md.profile import Profile
from atlas.domain.user_md.rule_fields import read_limit
from atlas.domain.user_md.syntax import FieldEntry, Value, render, scan, split_list

MAX_BYTES = 64 * 1024
MAX_FIELDS = 300

_FIELDS = tuple(name for name in Profile.model_fields if name != "other_fields")
_REQUIRED = {"name": "Dana", "timezone": "America/New_York", "session_start": "09:30", "session_end": "16:00"}
_LISTS_OF_NAMES = frozenset({"markets", "timeframes", "instruments"})
_LISTS_OF_SENTENCES = frozenset({"routine_commitments", "goal_process"})
_SQUASHED = {name: name.replace("_", "") for name in _FIELDS}
_SPELLINGS = {squashed: name for name, squashed in _SQUASHED.items()} | {
    "firstname": "name",
    "tz": "timezone",
    "sessiontz": "session_timezone",
    "sessionstarttime": "session_start",
    "sessionendtime": "session_end",
    "exchanges": "exchange",
    "winddown": "wind_down_time",
    "checkin": "check_in_frequency",
    "nudge": "nudge_preference",
    "silence": "silence_preference",
}
RULE_FIELDS = frozenset({*Rule, *(rule.reason_field for rule in Rule), "own_rules"})
# A file may hold any text under a rule's name or a name like it, so neither is ever a reason to refuse the file.
_CHECKED_SPELLINGS = [spelling for spelling, name in _SPELLINGS.items() if name not in RULE_FIELDS]
_LEFT_BLANK = frozenset({"", "n/a", "-", "–", "—", "tbd", "default", "null", "nil"})
_NONE_IS_NOT_BLANK = frozenset({"check_in_frequency", "nudge_preference", "voice_notes", "trading_days"})
# Joiners and emoji selectors are part of the spelling, but only after a letter or sign from beyond ASCII.
_INVISIBLE = regex.compile(
    r"(?<=[^\p{ASCII}\p{DI}\s\u2800])[\u200c\u200d\p{VS}\U000e0020-\U000e007f]++(*SKIP)(*FAIL)|[\p{DI}\p{Cf}\u2800]"
)
# The tag with which Markdown is coloured, whose own quotes are not a value's.
_COLOUR_TAG = re.compile(r'^([^"<]*+)<(?:span|font|mark)\b[^<>]*+>')
# Its end, and colour codes that a log or an editor has spelled out.
_COLOUR = re.compile(r"(?:\^\[|␛|\\(?:e|033|x1[bB]))\[[\d;]*m|</(?:span|font|mark)>")
_MAY_BE_COLOURED = re.compile(r"[<^\\]")
_NOT_SPELLING = re.compile(r"[\W_]+")
_EMOJI_BULLET = regex.compile(r"^(\s*+(?:[-*] )?)\p{So}[\p{So}\p{DI} ]*+(?=([\w *-]{1,50})[:=])")


class ProfileError(AtlasError):
    """Its text names every field that is wrong."""


def decode_user_md(raw: bytes) -> str:
    _check_size(len(raw))
    try:
        return decode_text(raw)
    except ValueError as error:
        raise ProfileError(f"USER.md {error}.") from None


def parse_user_md(source: str | bytes) -> Profile:
    entries = _entries(_lines(decode_user_md(source) if isinstance(source, bytes) else source))
    values: dict[str, object] = {}
    lines: dict[str, int] = {}
    others: list[tuple[str, str]] = []
    problems: dict[str, str] = {}
    rules: list[tuple[str, Value]] = []
    for entry in entries:
        name = _field_name(entry.name)
        try:
            if name in RULE_FIELDS:
                rules.append((name, entry.value))
            elif name not in _FIELDS:
                if entry.value:
                    _check_spelling(name)
                    others.append((name, _as_text(entry.value)))
            elif (value := _read(name, entry.value)) is not None:
                if values.setdefault(name, value) != value:
                    raise ValueError(f"line {lines[name]} gives it another value; keep one of the two")
                lines.setdefault(name, entry.start + 1)
        except ValueError as error:
            problems.setdefault(name, f"{name} (line {entry.start + 1}): {error}")
    times = {name: value for name, value in values.items() if isinstance(value, TypedTime)}
    for name, problem in _settle_times(times, values):
        problems.setdefault(name, f"{name} (line {lines[name]}): {problem}")
    for name, example in _REQUIRED.items():
        if name not in values:
            problems.setdefault(name, f'{name}: missing; add a line such as "{name}: {example}"')
    if problems:
        raise ProfileError(
            "USER.md: " + " ".join(text if text.endswith("?") else f"{text}." for text in problems.values())
        )
    clocks = {name: typed.value for name, typed in times.items()}
    zone = str(values.get("session_timezone") or values["timezone"])
    rulebook, unmeasured = _read_rules(rules, clocks["session_start"], zone)
    return Profile.model_validate(values | clocks | rulebook | {"other_fields": others + unmeasured})


def read_fields(text: str) -> dict[str, Value]:
    """The filled-in fields as they are written, under their proper names, with no check of their values."""
    return {_field_name(entry.name): entry.value for entry in _entries(_lines(text)) if entry.value != ""}


def set_fields(text: str, changes: Mapping[str, Value | None]) -> str:
    """Rewrites the named fields and nothing else; None removes one. Check the result with `parse_user_md`."""
    lines = _lines(text)
    entries = _entries(lines)
    wanted = {_field_name(name): value for name, value in changes.items()}
    if bad := [name for name in wanted if not re.fullmatch(r"[a-z]\w{0,48}", name)]:
        raise ProfileError(f'USER.md cannot have a field named "{bad[0][:60]}".')
    unwritten = {name: value for name, value in wanted.items() if value is not None}
    edited: list[str] = []
    copied = 0
    for entry in entries:
        name = _field_name(entry.name)
        edited += lines[copied : entry.start if name in wanted else entry.stop]
        if name in unwritten:
            edited.append(f"{entry.before}{render(unwritten.pop(name))}{entry.after}")
        copied = entry.stop
    if not entries:
        edited, copied = list(lines), len(lines)
    # New fields follow the last one, so that they stay inside front matter or a code fence.
    edited += [f"{name}: {render(value)}" for name, value in unwritten.items()] + lines[copied:]
    result = "".join(f"{line}\n" for line in edited)
    _check_size(len(result.encode(errors="replace")))
    return result


def _lines(text: str) -> list[str]:
    _check_size(len(text) if len(text) > MAX_BYTES else len(text.encode(errors="replace")))
    return with_plain_line_ends(text).removesuffix("\n").split("\n") if text else []


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ProfileError(f"USER.md is larger than the limit of {MAX_BYTES // 1024} KB; shorten it.")


def _entries(lines: list[str]) -> list[FieldEntry]:
    cleaned = list(map(_cleaned, lines))
    try:
        return scan(cleaned, lambda name: _SPELLINGS.get(_squashed(name)), MAX_FIELDS)
    except ValueError as error:
        raise ProfileError(f"USER.md {error}.") from None


def _cleaned(line: str) -> str:
    """Colours and invisible characters arrive with pasted text. Inside quotes they are the trader's own."""
    if line.isascii() and line.isprintable() and not _MAY_BE_COLOURED.search(line):
        return line
    line = _COLOUR_TAG.sub(r"\1", printable(line))
    if (bullet := _EMOJI_BULLET.match(line)) and _squashed(bullet[2]) in _SPELLINGS:
        line = bullet[1] + line[bullet.end() :]
    head, quote, rest = line.partition('"')
    quoted, last_quote, tail = rest.rpartition('"')
    head, tail = (_INVISIBLE.sub("", _COLOUR.sub("", part)).replace("\xa0", " ") for part in (head, tail))
    return head + quote + quoted + last_quote + tail


def _squashed(name: str) -> str:
    return _SQUASHED.get(name) or _NOT_SPELLING.sub("", name.lower())


def _field_name(written: str) -> str:
    return _SPELLINGS.get(_squashed(written)) or "_".join(re.findall(r"[^\W_]+", written.lower()))


def _check_spelling(name: str) -> None:
    squashed = _squashed(name)
    swapped = [known for known in _CHECKED_SPELLINGS if len(known) == len(squashed) and _is_swap(known, squashed)]
    for close in swapped or difflib.get_close_matches(squashed, _CHECKED_SPELLINGS, n=1, cutoff=0.86):
        if re.sub(r"\d", "", close) != re.sub(r"\d", "", squashed):  # goal_30day is a field of its own
            raise ValueError(f"no such field; did you mean {_SPELLINGS[close]}?")


def _is_swap(known: str, written: str) -> bool:
    return any(known[:at] + known[at + 1] + known[at] + known[at + 2 :] == written for at in range(len(known) - 1))


def _as_text(value: Value) -> str:
    return value if isinstance(value, str) else ", ".join(value)


def _read(name: str, value: Value) -> object:
    """None for a field that is left blank."""
    if name in READERS:
        text = _setting(_as_text(value))
        blank = text.lower() in _LEFT_BLANK or (text.lower() == "none" and name not in _NONE_IS_NOT_BLANK)
        return None if blank else READERS[name](text)
    if name == "days_off":
        items = map(_setting, value if isinstance(value, list) else split_list(value))
        days = [item for item in items if item.lower() not in _LEFT_BLANK | {"none", "no"}]
        return read_days_off(days) if days else None
    if name in _LISTS_OF_NAMES or name in _LISTS_OF_SENTENCES:
        if isinstance(value, str) and value:
            value = split_list(value) if name in _LISTS_OF_NAMES else [value]
        return tuple(value) or None
    if name == "name":
        return " ".join(printable(_as_text(value)).strip("*").split()) or None
    return _as_text(value) or None


def _read_rules(
    entries: list[tuple[str, Value]], session_start: time, session_zone: str
) -> tuple[dict[str, object], list[tuple[str, str]]]:
    """The rules' fields, and the text under them that is no limit, or a second and different one."""
    values: dict[str, Limit | str] = {}
    free: list[str] = []
    unmeasured: list[tuple[str, str]] = []
    for name, value in entries:
        text = _as_text(value)
        if _setting(text).lower() in _LEFT_BLANK | {"none", "no", "off"}:
            continue
        if name == "own_rules":
            free += [value] if isinstance(value, str) else value
        elif name not in tuple(Rule):
            values.setdefault(name, text)
        else:
            try:
                limit = read_limit(Rule(name), _setting(text), session_start, session_zone)
            except ValueError:
                limit = None
            if limit is None or values.setdefault(name, limit) != limit:
                unmeasured.append((name, text))
    return {**values, "own_rules": tuple(dict.fromkeys(free))}, unmeasured


def _setting(text: str) -> str:
    """A value that is not prose, without the emphasis, comment or stray punctuation around it."""
    text = " ".join((text if text.isascii() and text.isprintable() else _INVISIBLE.sub("", text)).split())
    return re.split(r"(?:^| )//|#", text)[0].strip(" *_`\"'“”‘’,;")


def _settle_times(times: Mapping[str, TypedTime], values: dict[str, object]) -> Iterator[tuple[str, str]]:
    """Checks the times against one another. A zone written after the session's hours becomes the session's zone."""
    home = values.get("timezone")
    for name, typed in times.items():
        if typed.zone and name.startswith("session_"):
            if typed.zone != home or "session_timezone" in values:
                values.setdefault("session_timezone", typed.zone)
        elif typed.zone and home and typed.zone != home:
            yield name, f"it is read on the clock at home, so give it in {home} time"
    for name in ("session_start", "session_end"):
        session_zone = values.get("session_timezone", home)
        if name in times and times[name].zone not in {None, session_zone}:
            yield name, f"it names {times[name].zone}, but the session is in {session_zone}"
    if "session_start" in times and "session_end" in times:
        yield from _doubts(times, one_clock=values.get("session_timezone", home) == home)


def _doubts(times: Mapping[str, TypedTime], *, one_clock: bool) -> Iterator[tuple[str, str]]:
    start, end = times["session_start"], times["session_end"]
    uses_24_hours = any(typed.written.on_24_hour_clock for typed in times.values())

    def is_open(typed: TypedTime) -> bool:
        return not typed.written.certain and not (uses_24_hours and typed.value.hour >= 10)

    def either(typed: TypedTime) -> str:
        return f'"{typed.text}" could be am or pm; write {typed.written.other_half:%H:%M} or {_with_half(typed.value)}'

    close = end.value
    if start.value == end.value and not end.text.startswith("24"):
        yield "session_end", "it is the same as session_start; for a session round the clock write 00:00 and 24:00"
    elif is_open(end) and (close := end.written.soonest_after(start.value)) != end.value:
        yield "session_end", either(end)
    elif is_open(start) and not uses_24_hours and minutes_between(start.value, end.value) > 12 * 60:
        yield "session_start", either(start)
    for name in ("wind_down_time", "debrief_time"):
        if not (typed := times.get(name)):
            continue
        soonest = typed.written.soonest_after(close if one_clock else time(12))
        if (
            is_open(typed)
            and typed.value != close
            and (soonest != typed.value or (name == "wind_down_time" and typed.value.hour >= 7))
        ):
            yield name, either(typed)
    debrief = times.get("debrief_time")
    if debrief and one_clock and minutes_between(start.value, debrief.value) < minutes_between(start.value, close):
        yield "debrief_time", f"it falls inside the session; choose a time from {close:%H:%M} on"


def _with_half(value: time) -> str:
    return f"{value.hour % 12 or 12}:{value.minute:02}{'am' if value.hour < 12 else 'pm'}"
