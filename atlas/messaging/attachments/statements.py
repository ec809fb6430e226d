"""A file becomes stored trades and a summary in one commit, or a question, or a refusal that says why."""

import asyncio
import time
from dataclasses import replace

import structlog

from atlas.coach.reports.statement_summary import summarise
from atlas.coach.rules.watch import watch_rules
from atlas.domain.messages import CoachMessage
from atlas.domain.trading.statement_imports import FileClock, Import, NamedColumns, Overview, ReadFile
from atlas.messaging.attachments import file_questions as questions
from atlas.messaging.attachments.file_answers import clock_name
from atlas.messaging.attachments.job import AttachmentJob, AttachmentOutcome, Fetch
from atlas.policy.day.rhythm import day_at
from atlas.services.subprocesses.statement_parser import FileAnswers, ParserFailed, parse
from atlas.statements.errors import AmbiguousDates, StatementError
from atlas.statements.limits import check_bytes
from atlas.statements.questions import ColumnRole, MissingDate, UnknownBeginning, UnknownColumns
from atlas.tenants.records.attachments import Attachments, Awaits
from atlas.tenants.records.import_changes import ImportChange, change_by, replacements
from atlas.tenants.records.trades import Trades
from atlas.tenants.tenant import TenantTransaction

log = structlog.get_logger()

# A file whose question goes unanswered for this long is deleted.
ANSWER_WITHIN_SECONDS = 24 * 3600
SAME_BATCH_SECONDS = 300
WARNINGS_SHOWN = 4


async def read_file(job: AttachmentJob, fetch: Fetch) -> AttachmentOutcome:
    try:
        check_bytes(job.details.size or 0)
        content = await fetch()
    except StatementError as error:
        return await job.give_up(job.lines.say("statements.refused", cause=error))
    return await _read(job, content)


async def _read(job: AttachmentJob, content: bytes) -> AttachmentOutcome:
    lines, details = job.lines, job.details
    answers = FileAnswers(date_order=details.date_order, day=details.day, columns=details.columns, began=details.began)
    try:
        file = await parse(content, answers)
    except AmbiguousDates as doubt:
        return await _wait_for(job, Awaits.DATE_ORDER, questions.dates_question(lines, job.id, doubt.example))
    except MissingDate:
        profile, now = await job.tenant.read(lambda tx: tx.documents.profile), job.clock.now()
        today = day_at(profile, now) if profile else now.date()
        return await _wait_for(job, Awaits.DAY, questions.day_question(lines, job.id, today))
    except UnknownBeginning as doubt:
        return await _wait_for(job, Awaits.BEGINNING, questions.beginning_question(lines, job.id, doubt.instruments))
    except UnknownColumns as doubt:
        return await _name_columns(job, content, doubt)
    except StatementError as error:
        if details.columns_unconfirmed:
            return await _wait_for(job, Awaits.READ_BACK, questions.unfit_columns_question(lines, job.id, str(error)))
        return await job.give_up(lines.say("statements.refused", cause=error))
    except ParserFailed as error:
        log.error("statement_unread", tenant=job.tenant.id, cause=str(error))
        return await job.give_up(lines.say("attachments.failed"), AttachmentOutcome.FAILED)
    if not file.bundles:
        return await job.give_up(lines.say("statements.no_trades", broker=file.overview.broker))
    if details.columns_unconfirmed:
        question = await asyncio.to_thread(questions.read_back_question, lines, job.id, file)
        return await _wait_for(job, Awaits.READ_BACK, question)
    return await _import(job, file)


async def _name_columns(job: AttachmentJob, content: bytes, doubt: UnknownColumns) -> AttachmentOutcome:
    """A file's first such question is answered from an earlier import of its layout, if there is one."""
    asked, is_first = doubt.question, job.details.layout is None
    job = _knowing(job, layout=asked.layout, column_names=tuple(column.name for column in asked.columns))
    if is_first and (known := await job.tenant.read(lambda tx: Trades(tx.scope).columns_of(asked.layout))):
        return await _read(_knowing(job, columns={name: ColumnRole(role) for name, role in known.items()}), content)
    question = questions.columns_question(job.lines, job.id, asked, is_first=is_first)
    return await _wait_for(job, Awaits.COLUMNS, question)


def _knowing(job: AttachmentJob, **details: object) -> AttachmentJob:
    return replace(job, details=job.details.model_copy(update=details))


async def _wait_for(job: AttachmentJob, awaits: Awaits, question: CoachMessage) -> AttachmentOutcome:
    await job.tenant.write(lambda tx: _ask(tx, job, awaits, question))
    return AttachmentOutcome.WAITING


async def _import(job: AttachmentJob, file: ReadFile) -> AttachmentOutcome:
    overview, layout = file.overview, job.details.layout
    clock = None
    if not overview.times_have_zone and not overview.has_times:
        clock = await job.tenant.read(_opening_bell)
    elif not overview.times_have_zone:
        clock = job.details.clock or await job.tenant.write(lambda tx: _known_clock_or_ask(tx, job, overview))
        if clock is None:
            return AttachmentOutcome.WAITING
    found = await job.tenant.read(lambda tx: list(replacements(Trades(tx.scope), file)))
    if job.details.is_correction is None and not all(is_certain for _, is_certain in found):
        return await _wait_for(job, Awaits.CORRECTION, questions.correction_question(job.lines, job.id))
    replaces = tuple(each for each, is_certain in found if is_certain or job.details.is_correction)
    draft = Import(
        id=job.id,
        at=job.clock.now(),
        overview=overview,
        clock=clock,
        added=0,
        summary="",
        replaces=replaces,
        columns=NamedColumns(layout=layout, roles=dict(job.details.columns)) if layout else None,
    )
    change = await job.tenant.read(lambda tx: change_by(Trades(tx.scope), draft, file))
    is_news = change.adds_money or change.replaced
    summary = await job.tenant.read(lambda tx: summarise(tx, draft, file.bundles, job.lines)) if is_news else ""
    record = draft.model_copy(update={"added": change.added, "summary": summary})
    await job.tenant.write(lambda tx: _store(tx, job, record, file, change))
    return AttachmentOutcome.READ


def _opening_bell(tx: TenantTransaction) -> FileClock:
    """A date alone is the trader's day of that name. Its midnight would fall in the day before."""
    if (profile := tx.documents.profile) is None:
        return FileClock()
    opens = profile.session_start
    return FileClock(zone=profile.session_zone.key, minutes_ahead=-(opens.hour * 60 + opens.minute))


def _known_clock_or_ask(tx: TenantTransaction, job: AttachmentJob, overview: Overview) -> FileClock | None:
    if clock := Trades(tx.scope).clock_of(overview.broker):
        return clock
    attachments = Attachments(tx.scope)
    others = [(each, attachments.details(each.message_id)) for each in attachments.all() if each.message_id != job.id]
    same_broker = [(each, details) for each, details in others if details.broker == overview.broker]
    # The answer may have come, for an earlier file, while this one was being read.
    if clock := next((details.clock for _, details in same_broker if details.clock), None):
        return clock
    question = questions.zone_question(job.lines, job.id, overview, tx.documents.profile)
    just_asked = time.time() + ANSWER_WITHIN_SECONDS - SAME_BATCH_SECONDS
    again = any(each.awaits is Awaits.ZONE and each.not_before > just_asked for each, _ in same_broker)
    shorter = job.lines.say("statements.ask.zone_too", broker=overview.broker) if again else None
    _ask(tx, job, Awaits.ZONE, question, overview.broker, shorter)
    return None


def _ask(
    tx: TenantTransaction,
    job: AttachmentJob,
    awaits: Awaits,
    question: CoachMessage,
    broker: str | None = None,
    wording: str | None = None,
) -> None:
    job.put_off(tx, awaits, ANSWER_WITHIN_SECONDS)
    Attachments(tx.scope).set_details(job.id, job.details.model_copy(update={"broker": broker, "question": question}))
    job.tell(tx, wording or question.text, question.buttons)


def _store(tx: TenantTransaction, job: AttachmentJob, record: Import, file: ReadFile, change: ImportChange) -> None:
    job.finish(tx)
    trades, overview = Trades(tx.scope), file.overview
    if change.adds_money or change.replaced:
        job.tell(tx, _receipt(job, record, change), (questions.button(job.lines, "undo", job.id),))
        trades.add(record, file.bundles)
        watch_rules(tx, job.lines, job.clock.now(), job.pending.channel)
        job.release(tx)
        return
    # It is kept all the same, so that its trades outlast the undoing of the file that brought them first.
    if not any(each.overview.file_digest == overview.file_digest for each in trades.imports()):
        trades.add(record, file.bundles)
    job.tell(tx, job.lines.say("statements.nothing_new", broker=overview.broker))
    job.answer_caption(tx)


def _receipt(job: AttachmentJob, record: Import, change: ImportChange) -> str:
    """Says what was stored. What it shows is for the coach to say."""
    lines, overview = job.lines, record.overview
    added = lines.counted("counts.trades", record.added)
    kind = "added" if record.added else "part" if change.adds_money else "corrected"
    said = [lines.say(f"statements.receipt.{kind}", trades=added, broker=overview.broker)]
    for key, count in (("replaced", change.replaced), ("copies", change.copies)):
        if count:
            said.append(lines.say(f"statements.receipt.{key}", trades=lines.counted("counts.trades", count)))
    if known := overview.trades - record.added:
        said.append(lines.say("statements.receipt.known", count=f"{known:,}"))
    if overview.open_positions:
        said.append(
            lines.say(
                "statements.receipt.open", positions=lines.counted("counts.open_positions", overview.open_positions)
            )
        )
    # One that was given for this very file has just been confirmed.
    if record.clock is not None and overview.has_times and job.details.clock is None:
        said.append(lines.say("statements.receipt.clock", clock=clock_name(record.clock, lines)))
    said.append(lines.say("statements.receipt.kept"))
    warnings = list(overview.warnings[:WARNINGS_SHOWN])
    if change.overlaps_other_export:
        warnings.insert(0, lines.say("statements.receipt.other_export", broker=overview.broker))
    return "\n\n".join([" ".join(said), *(lines.say("statements.receipt.warning", text=text) for text in warnings)])
