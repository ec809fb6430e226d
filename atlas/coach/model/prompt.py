"""The request for one turn, laid out for the cache: what changes least comes first."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, timedelta, tzinfo
from zoneinfo import ZoneInfo

from pydantic_core import to_json

from atlas.coach.agenda.agenda import Agenda
from atlas.coach.model import transcript
from atlas.coach.model.sittings import Sitting, cache_for, sittings_of
from atlas.coach.model.tool_specs import tool_specs
from atlas.coach.model.untrusted_text import as_data, as_platform
from atlas.coach.reminders.pending import reminders_for_the_model
from atlas.coach.reports.long_form import abridged
from atlas.coach.rules.today import heat_for_model, tally_for_model
from atlas.coach.safety.response import level_heard
from atlas.coach.turn.context import TurnContext
from atlas.domain.language.names import ENGLISH, english_name
from atlas.domain.messages import LONGEST_MESSAGE, Message, Role
from atlas.domain.parsing.zones import place_to_zone
from atlas.domain.user_md.document import read_fields
from atlas.insight.render.digest import digest_of, today_so_far
from atlas.memory.search.results import SearchResult
from atlas.policy.distress.levels import Level
from atlas.services.model.messages import Cache, CoachTurn, Request, Text, UserTurn
from atlas.shared.release import PERSONA_FILES, Release
from atlas.tenants.records.trades import SUMMARIES_SHOWN

FORM_CHARS = 3_500
PORTRAIT_CHARS = 1_800
# 7,000 tokens of four bytes, less what the API's own framing takes. The day's older talk gives way to keep within it.
PROMPT_BYTES = 27_000
# A profile, review or letter is written from everything, and is rare enough to afford it.
LONG_FORM_FACTOR = 5
LONGEST_RECALLED = 300
# Kept free for the brief and for the sitting's own talk, so that the talk before it keeps its start, and stays cached.
SITTING_BYTES = 5_500
# By then the record and the portrait say more than their first interview's account of the past.
BACKSTORY_LASTS = timedelta(days=30)
_BOOKKEEPING = "onboarding_started|onboarding_completed|coaching_start_date|calibration_complete"
_BACKSTORY = (
    "experience_response|profitability_detail|recent_example|routine_compliance_estimate|previous_psych_work|"
    "previous_detail"
)


@dataclass(frozen=True)
class Prompt:
    request: Request
    record: tuple[str, ...]
    """Everything in it that came from the trader's record, against which a reply's claims are checked."""


def shared_text(release: Release) -> Text:
    persona = [release.files[name].strip() for name in PERSONA_FILES]
    notes = map(release.lines.say, ("brief.stats", "prompt.abridged", "prompt.frame"))
    return Text("\n\n".join([*persona, *notes]), Cache.ONE_HOUR)


def build_prompt(context: TurnContext, agenda: Agenda, recalled: Sequence[SearchResult]) -> Prompt:
    say = context.release.lines.say
    room = LONG_FORM_FACTOR if agenda.long_form else 1
    # A review builds on its own earlier steps, and comes once a week.
    in_full = agenda.long_form or agenda.flow.traits.reviews
    earlier, current = sittings_of(context.conversation, context.now)
    cache = cache_for(earlier, current, agenda.flow.name)
    digest = digest_of(context.chronicle, context.today)
    status = {
        "prompt.user_md": _fitted(context.user_md if in_full else _form_in_brief(context), FORM_CHARS * room),
        "prompt.portrait": abridged(context.portrait, PORTRAIT_CHARS * room, context.release.lines),
        "prompt.record": digest.in_brief if _has_talked(context, earlier) and not in_full else digest.whole,
    }
    fresh = {
        "prompt.today": today_so_far(context.chronicle.sheet(context.today)),
        "reminders.prompt": reminders_for_the_model(context),
        "rules.prompt.heading": tally_for_model(context),
        "statements.prompt": "" if context.on_hold else "\n\n".join([*context.statements.values()][-SUMMARIES_SHOWN:]),
        "prompt.recalled": "\n".join(f"{hit.day}: {hit.text[:LONGEST_RECALLED]}" for hit in recalled),
    }

    def sections(texts: dict[str, str]) -> list[str]:
        return [f"{say(heading)}\n{as_data(text)}" for heading, text in texts.items() if text.strip()]

    unread = transcript.newest_within(context.unread, transcript.NEW_CHARS, LONGEST_MESSAGE)
    now = _now(context)
    briefing = [
        now,
        *sections(fresh),
        *heat_for_model(context),
        agenda.brief,
        *_remarks(context, len(context.unread) - len(unread)),
    ]
    shared, tools = shared_text(context.release), tool_specs(context.release.lines)
    own, brief = "\n\n".join(sections(status)), as_platform("\n\n".join(briefing))
    listed = [(tool.name, "", tool.schema) for tool in tools]
    steady = _size(shared.text) + _size(own) + len(json.dumps(listed))
    steady += sum(_size(tool.description) - _size("") for tool in tools)
    taken = steady + _size(brief)
    # A long message makes this one prompt larger, so that it is not read without what led to it.
    taken += min(sum(len(message.body.text) for message in unread), transcript.LONGEST_PAST_MESSAGE)
    if in_full:
        past = transcript.history(context.conversation, context.today)
    else:
        before = [message for sitting in earlier for message in sitting]
        kept = transcript.history(before, context.today, PROMPT_BYTES - steady - SITTING_BYTES)
        past = transcript.history([*kept, *current], context.today, PROMPT_BYTES - taken)
    request = Request(
        system=(shared, Text(own, cache)),
        tools=tools,
        turns=(
            *_past_turns(context, past, cache),
            *(
                transcript.as_turn(message, _zone(context), context.release.lines, LONGEST_MESSAGE)
                for message in unread
            ),
            UserTurn((Text(brief),)),
        ),
        max_tokens=agenda.flow.max_tokens,
    )
    record = context.user_md, context.portrait, digest.whole, *status.values(), *fresh.values(), agenda.brief, now
    # The legend has figures of its own, such as the scale's, which a reply may repeat.
    return Prompt(request, (*record, say("brief.stats"), *filter(None, map(transcript.quoted_in, unread))))


def _size(text: str) -> int:
    return len(to_json([text]))


def _has_talked(context: TurnContext, earlier: Sequence[Sitting]) -> bool:
    return any(message.day == context.today and message.role is Role.TRADER for each in earlier for message in each)


def _form_in_brief(context: TurnContext) -> str:
    """Only whole lines as Atlas writes them go, so what is left can be edited as it is shown."""
    if not context.onboarded:
        return context.user_md
    began = context.chronicle.record.first_day
    settled = context.portrait and began and context.today - began >= BACKSTORY_LASTS
    names = f"{_BOOKKEEPING}|{_BACKSTORY}" if settled else _BOOKKEEPING
    return re.sub(rf'(?m)^(?:{names}): ".*"\n', "", context.user_md)


def _past_turns(context: TurnContext, past: Sequence[Message], cache: Cache | None) -> list[UserTurn | CoachTurn]:
    lines, zone = context.release.lines, _zone(context)
    if not past:
        return []
    *turns, last = (transcript.as_turn(message, zone, lines, transcript.LONGEST_PAST_MESSAGE) for message in past)
    if isinstance(last, CoachTurn):
        last = replace(last, cache=cache)
    return [UserTurn((Text(as_platform(lines.say("prompt.opening"))),)), *turns, last]


def _now(context: TurnContext) -> str:
    local = context.now.astimezone(_zone(context))
    phase = context.plan.phase_at(context.now).replace("_", " ") if context.onboarded else "onboarding"
    if context.profile and (closure := context.profile.closure_on(context.today)):
        closes = context.plan.closes_at.astimezone(_zone(context))
        key = "prompt.half_day" if context.plan.trading else "prompt.holiday"
        phase = context.release.lines.say(key, phase=phase, name=closure.name, time=f"{closes:%H:%M}")
    time = f"{local:%H:%M} on {local:%A} {local.day} {local:%B %Y} ({_zone(context)})"
    return context.release.lines.say("prompt.now", time=time, day=context.today, phase=phase)


def _remarks(context: TurnContext, left_out: int) -> list[str]:
    say = context.release.lines.say
    remarks = [say("prompt.left_out", count=left_out)] if left_out else []
    if (language := context.language).preferred != ENGLISH or (
        language.stated and language.written not in (None, ENGLISH)
    ):
        how = "stated" if language.stated else "likely"
        remarks.append(say(f"prompt.language.{how}", language=english_name(language.preferred)))
    if any(message.day < context.today for message in context.unread) and context.onboarded:
        remarks.append(say("prompt.from_earlier"))
    if (level := level_heard(context)) not in (Level.NONE, Level.CRISIS):
        remarks.append(say(f"prompt.distress.{level}"))
    if any(said.is_about_safety for said in context.heard):
        remarks.append(say("prompt.safety_answer"))
    return remarks


def _zone(context: TurnContext) -> tzinfo:
    if context.profile:
        return context.profile.zone
    zone = place_to_zone(str(read_fields(context.user_md).get("timezone", "")))
    return ZoneInfo(zone) if zone else UTC


def _fitted(text: str, chars: int) -> str:
    """Shortens the longest lines first, so that every field is still there."""
    lines = text.strip().splitlines()
    width = chars
    while width > 60 and sum(min(len(line), width) + 1 for line in lines) > chars:
        width = width * 4 // 5
    return "\n".join(line if len(line) <= width else f"{line[:width]}…" for line in lines)[: chars * 5 // 4]
