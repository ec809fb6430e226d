"""A turn ends in one commit: its facts, file edits, reply and the messages that it read, or none of them."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from atlas import metrics, tracing
from atlas.coach.reminders.pending import keep_reminder_timer, pending_in
from atlas.coach.rules.at_commit import with_rules_watched
from atlas.coach.rules.binding import bound
from atlas.coach.safety.response import SafetyResponse, end_hold, level_heard, level_unanswered
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.events import Event, EventKind, outcome_of
from atlas.coach.turn.speaker import Spoken, Unspoken
from atlas.coach.turn.timing import running_timer
from atlas.domain.day import Touchpoint
from atlas.domain.delivery import DeliveryTerms, Urgency
from atlas.domain.journal.facts import Author, Period, Review
from atlas.domain.messages import CoachMessage, TraderMessage, Voice
from atlas.domain.status import AlertKind, Notice
from atlas.insight.record.sheet import sheet_of
from atlas.policy.decisions import Reason
from atlas.policy.distress.levels import Level
from atlas.shared.flows import HOLD
from atlas.shared.release import Release
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.db.tables.core import turns
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.documents import USER_MD
from atlas.tenants.tenant import TenantTransaction

DISCLOSE_EVERY = timedelta(hours=3)
BASIC_NOTICE_GAP = timedelta(days=7)
_AUTHORS = {Voice.MODEL: Author.MODEL, Voice.BASIC: Author.BASIC, Voice.PLATFORM: Author.PLATFORM}
_REVIEWS = {Period.WEEK: Touchpoint.WEEKLY, Period.MONTH: Touchpoint.MONTHLY}


def claim(tx: TenantTransaction, context: TurnContext, now: datetime) -> bool:
    """False if anything was committed since the turn began, by a rival attempt or anyone else."""
    advance_to_today(tx, now)
    if tx.status.version != context.version:
        return False
    tx.status.raise_version()
    return True


def commit(
    tx: TenantTransaction,
    context: TurnContext,
    spoken: Spoken,
    care: SafetyResponse,
    delivery_terms: DeliveryTerms,
    now: datetime,
) -> int | None:
    """Gives the id of the first message posted."""
    sources = [message.id for message in context.unread]
    spoken = replace(spoken, draft=bound(context, spoken.draft))
    _apply(tx, spoken.draft, _AUTHORS[spoken.voice], sources, now)
    keep_reminder_timer(tx.status, pending_in(context.chronicle.plus(spoken.draft.facts, now).entries))
    if spoken.distress is not Level.NONE:
        _mark_distress(tx, context, spoken.distress)
    coach_messages = _with_care(tx, context, spoken, care, now)
    if spoken.distress is Level.NONE and not spoken.minor:
        coach_messages = with_rules_watched(tx, context, spoken.draft, coach_messages, now)
    if spoken.distress is Level.CRISIS:
        delivery_terms = DeliveryTerms(Urgency.CRISIS)
    else:
        coach_messages = _with_notices(tx, context, spoken.voice, coach_messages, now)
    if coach_messages and context.occasion is not None:
        coach_messages[0] = coach_messages[0].model_copy(update={"unprompted": True})
    posted = tx.outbox.post(coach_messages, now, context.today, delivery_terms, context.channel)
    finish_reading(tx, sources, InboxStatus.DONE)
    first = posted[0] if posted else None
    log_turn(tx, context.release, spoken.flow, spoken.voice, spoken.events, now, first)
    return first


def finish_reading(tx: TenantTransaction, ids: list[int], status: InboxStatus) -> None:
    tx.conversation.mark(ids, status)
    if ids and not tx.conversation.has_unread():
        tx.status.stop_waiting()


def log_turn(
    tx: TenantTransaction,
    release: Release,
    flow: str,
    voice: Voice,
    events: tuple[Event, ...],
    now: datetime,
    message_id: int | None = None,
) -> None:
    row = {"release": release.id, "flow": flow, "voice": voice, "events": " ".join(map(str, events))}
    turn_id, timer = tx.scope.next_id(), running_timer()
    timings = timer.timings() if timer else {}
    tx.scope.insert(turns, id=turn_id, at=now, message_id=message_id, trace_id=tracing.trace_id(), **row, **timings)
    if timer:
        report = partial(timer.report, turn=turn_id, message=message_id, flow=flow, voice=voice, events=events)
        tx.scope.after_commit(partial(report, outcome_of(events), timings))
    tx.scope.after_commit(metrics.TURNS.labels(voice).inc)
    for event in events:
        tx.scope.after_commit(metrics.TURN_EVENTS.labels(event.kind, event.what).inc)


def log_unspoken(tx: TenantTransaction, context: TurnContext, outcome: Unspoken, now: datetime) -> Reason:
    """Gives the reason for which the wake-up stands down."""
    log_turn(tx, context.release, outcome.flow, Voice.PLATFORM, outcome.events, now)
    if outcome.why is EventKind.CAP:
        return Reason.BUDGET
    tx.alerts.raise_(AlertKind.PIECE_HELD, now)
    return Reason.HELD


def _apply(tx: TenantTransaction, draft: Draft, author: Author, sources: list[int], now: datetime) -> None:
    status = tx.status
    for path, text in draft.files.items():
        tx.documents.write(path, text, sources)
    tx.journal.append(draft.facts, now, author, sources)
    for day in {dated.day for dated in draft.facts}:
        tx.days.mark_from(sheet_of(day, tx.journal.on(day)))
    for review in (dated.fact for dated in draft.facts if isinstance(dated.fact, Review) and sources):
        status.settle_review(_REVIEWS[review.period])
    for task, due in draft.timed_tasks.items():
        if due is None:
            status.drop_task(task)
        else:
            status.set_task(task, due)
    if draft.ends_hold:
        end_hold(tx)
    if (draft.finishes_onboarding or (status.onboarded and USER_MD in draft.files)) and (
        profile := tx.documents.profile
    ):
        tx.documents.set_identity(tx.documents.identity().model_copy(update={"name": profile.name}))
    if draft.finishes_onboarding:
        status.finish_onboarding()
        tx.days.mark_spoke(advance_to_today(tx, now).day)


def _mark_distress(tx: TenantTransaction, context: TurnContext, level: Level) -> None:
    """As intake marks what its screen sees. The model does not say which message of a burst it meant."""
    tx.scope.after_commit(metrics.DISTRESS.labels(level, "model").inc)
    for message in context.unread:
        if isinstance(said := message.body, TraderMessage) and said.distress is None:
            tx.conversation.mark_distress(message.id, level.value)


def _with_care(
    tx: TenantTransaction, context: TurnContext, spoken: Spoken, care: SafetyResponse, now: datetime
) -> list[CoachMessage]:
    coach_messages, level = list(spoken.draft.coach_messages), _level_to_answer(context, spoken)
    if context.on_hold and spoken.flow.startswith(HOLD):
        coach_messages = [care.translated_hold(tx, context, each) for each in coach_messages]
    if spoken.minor:
        turned_away = care.turn_away_minor(tx, now)
        return list(filter(None, [care.fixed_reply(tx, level, now), turned_away]))
    if spoken.voice is Voice.MODEL and level is not Level.CRISIS:
        if any(coach_message.asked == Level.UNSURE for coach_message in coach_messages):
            tx.status.open_safety_question(now)
        if level in (Level.RUIN, Level.GAMBLING) and tx.status.claim_notice(Notice(level), now):
            return _ending_with(coach_messages, care.helplines_for(tx, level))
        return coach_messages
    if fixed := care.fixed_reply(tx, level, now):
        return [*coach_messages, fixed] if level is Level.CRISIS or spoken.flow == "command" else [fixed]
    return coach_messages


def _level_to_answer(context: TurnContext, spoken: Spoken) -> Level:
    """The model's own judgment where it ran, else the screen's."""
    if spoken.weighed or spoken.distress in (Level.CRISIS, Level.UNSURE):
        return spoken.distress
    return level_unanswered(context) if level_heard(context) is not Level.NONE else spoken.distress


def _with_notices(
    tx: TenantTransaction, context: TurnContext, voice: Voice, coach_messages: list[CoachMessage], now: datetime
) -> list[CoachMessage]:
    status, say = tx.status, context.release.lines.say
    if not coach_messages:
        return coach_messages
    # Onboarding's frame says it in its own words.
    at_the_start = status.claim_notice(Notice.DISCLOSURE, now, timedelta.max) and context.onboarded
    talking = any(message.day == context.today for message in context.unread)
    long_talk = talking and now - (status.disclosed_at or now) >= DISCLOSE_EVERY
    if at_the_start or long_talk:
        status.restart_disclosure_clock(now)
        coach_messages = _ending_with(coach_messages, say("chat.disclosure"))
    if voice is Voice.MODEL:
        status.forget_notice(Notice.BASIC_COACH)
    elif (
        voice is Voice.BASIC and not context.on_hold and status.claim_notice(Notice.BASIC_COACH, now, BASIC_NOTICE_GAP)
    ):
        coach_messages = _ending_with(coach_messages, say("chat.basic_coach"))
    return coach_messages


def _ending_with(coach_messages: list[CoachMessage], line: str) -> list[CoachMessage]:
    """The line goes into the first message, so that it never trails the question in a later one."""
    first, *rest = coach_messages
    return [first.model_copy(update={"text": f"{first.text}\n\n{line}"}), *rest]
