"""What follows each turn of onboarding: the read-backs, the reminders and the finish."""

import calendar
import re
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import takewhile

from atlas.coach.agenda.flow_progress import Progress
from atlas.coach.agenda.model_answers import Filed
from atlas.coach.basic.wording import question
from atlas.coach.onboarding.form import profile_of
from atlas.coach.turn.context import Draft
from atlas.domain.day import EVENING_WINDOW, Touchpoint
from atlas.domain.language.choice import FIELD
from atlas.domain.language.names import ENGLISH
from atlas.domain.messages import CoachMessage, Voice
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.user_md.document import read_fields, set_fields
from atlas.domain.user_md.profile import Profile
from atlas.policy.day.rhythm import day_at, plan_day
from atlas.tenants.records.documents import USER_MD

REMINDERS = {TimedTask.FIRST_REMINDER: timedelta(days=1), TimedTask.LAST_REMINDER: timedelta(days=3)}
NO_REMINDERS: dict[TimedTask, datetime | None] = dict.fromkeys(REMINDERS)
TIME_TO_READ_THE_PROFILE = timedelta(minutes=20)

_SENTENCE = re.compile(r"[^.!?\n]*(?:[.!?]+[”\"']?|\n|$)")


def after_onboarding_turn(draft: Draft, progress: Progress, own: Filed) -> Draft:
    now, form = progress.context.now, progress.form
    stamp = now.isoformat(timespec="seconds")
    if "onboarding_started" not in read_fields(form):
        form = set_fields(form, {"onboarding_started": stamp})
    profile = profile_of(form)
    if progress.open or profile is None:
        timed_tasks = {task: now + wait for task, wait in REMINDERS.items()}
        coach_messages = _with_code_asking(draft.coach_messages, progress, own)
        return replace(
            draft, coach_messages=coach_messages, files={**draft.files, USER_MD: form}, timed_tasks=timed_tasks
        )
    language = progress.context.language.preferred
    if language != ENGLISH and FIELD not in read_fields(form):
        form = set_fields(form, {FIELD: language})
    tomorrow = day_at(profile, now) + timedelta(days=1)
    form = set_fields(form, {"onboarding_completed": stamp, "coaching_start_date": tomorrow.isoformat()})
    return replace(
        draft,
        files={**draft.files, USER_MD: form},
        timed_tasks={**NO_REMINDERS, TimedTask.PORTRAIT: now, TimedTask.FIRST_NOTE: _first_note_at(profile, now)},
        finishes_onboarding=True,
    )


def _with_code_asking(
    coach_messages: tuple[CoachMessage, ...], progress: Progress, own: Filed
) -> tuple[CoachMessage, ...]:
    """A read-back must say what code understood, so it takes the place of whatever the model went on to ask."""
    unreadable = own.unreadable
    item = unreadable or next((item for item in progress.open if item.fixed or own.adrift), None)
    if item is None or not any(coach_message.voice is Voice.MODEL for coach_message in coach_messages):
        return coach_messages
    statements = [_without_questions(coach_message.text) for coach_message in coach_messages if not unreadable]
    needs_tap = progress.context.release.lines.say("basic.heard.needs_tap")
    asking = question(
        progress, item, progress.context.release.lines.wording((unreadable and (unreadable.retry or needs_tap)) or "")
    )
    return (*(CoachMessage(text=text, voice=Voice.MODEL) for text in statements if text), asking)


def _without_questions(text: str) -> str:
    """What follows a question usually belongs to it, and so goes too."""
    return "".join(takewhile(lambda sentence: "?" not in sentence, _SENTENCE.findall(text))).strip()


def _first_note_at(profile: Profile, now: datetime) -> datetime | None:
    """None where the rhythm's own evening message is still to come, since that one serves as the first note."""
    plan = plan_day(profile, day_at(profile, now), seed="")
    slot = plan.slot(Touchpoint.EVENING)
    has_a_message = plan.trading or plan.day.weekday() == calendar.SUNDAY
    if has_a_message and slot and now < slot.expires - EVENING_WINDOW:
        return None
    return max(plan.evening_at - EVENING_WINDOW, now + TIME_TO_READ_THE_PROFILE)
