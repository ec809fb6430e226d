"""One run of the janitor: at most one model call, and one commit."""

import asyncio
import time
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import structlog

from atlas import metrics
from atlas.clock import Clock
from atlas.coach.janitor.missed_facts import caught, reported_in
from atlas.coach.janitor.pages import TALK_BYTES, ConversationPage, next_page, request_for
from atlas.coach.janitor.patterns import patterns_in
from atlas.coach.janitor.record_check import projections_hold, rebuilt, repair
from atlas.coach.janitor.report import JanitorOutcome, JanitorReading, JanitorReport, write_log
from atlas.coach.model.fact_checks import MOST_FACTS
from atlas.coach.model.meter import Meter, MeteredModel, OverBudget
from atlas.coach.turn.failures import try_or_give_up
from atlas.coach.turn.interruption import TraderWrote, unless_trader_writes
from atlas.domain.business.money import Allowance
from atlas.domain.journal.facts import Author, Dated
from atlas.domain.timed_tasks import TimedTask
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.sheet import sheet_of
from atlas.services.model.errors import ModelError
from atlas.services.model.messages import ModelAnswer, Stop
from atlas.shared.lines import Lines
from atlas.tenants.day.calendar import advance_to_today
from atlas.tenants.day.janitor import next_round, unread_since
from atlas.tenants.records.erasures import require_none_under_way
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()

# Messages that have waited longer than this for a model are left to search.
OLDEST_UNREAD = timedelta(days=30)
CALL_SECONDS = 60.0
QUIET_FOR = timedelta(minutes=10)
BETWEEN_PAGES = timedelta(minutes=2)
# A poll is always soon due in a session, and loses nothing by waiting.
_MAY_WAIT = (TimedTask.JANITOR, TimedTask.POLL_FEEDS)
_CLEAR_OF_WAKE_UPS = timedelta(seconds=2 * CALL_SECONDS)
_SMALLEST_PAGE_BYTES = 600
_MOVES_ON = (JanitorOutcome.READ, JanitorOutcome.NOTHING_TO_READ, JanitorOutcome.PASSED_OVER)


@dataclass(frozen=True)
class _RunContext:
    version: int
    today: date
    last_heard_id: int
    has_news: bool
    """They have written since the last run."""
    missed_before: bool
    chronicle: Chronicle
    sound: bool
    page: ConversationPage


@dataclass(frozen=True)
class Janitor:
    """It may run any number of times, side by side too: at most one run commits."""

    model: MeteredModel | None
    releases: Releases
    clock: Clock

    async def run(self, tenant: Tenant) -> None:
        await try_or_give_up(tenant, self.clock, "janitor", lambda: self._round(tenant), _put_off)

    async def _round(self, tenant: Tenant) -> None:
        if not await tenant.write(self._may_start):
            return
        lines = (await asyncio.to_thread(self.releases.current)).lines
        desk = await tenant.read(_lay_out)
        try:
            reading = await self._read(tenant, desk, lines)
        except TraderWrote:
            return
        report = await asyncio.to_thread(self._report, desk, reading, lines)
        if await tenant.write(lambda tx: self._commit(tx, desk, report, lines)):
            _count(tenant, report)

    def _may_start(self, tx: TenantTransaction) -> bool:
        """The workflow does one thing at a time, so the janitor steps aside for talk and for what is soon due."""
        now, status = self.clock.now(), tx.status
        plan = advance_to_today(tx, now)
        due = status.errands.get(TimedTask.JANITOR)
        if due is None or due > now or not status.coached or status.erasing:
            return False
        others = [slot.due for slot in tx.days.pending(plan)]
        others += [moment for task, moment in status.errands.items() if task not in _MAY_WAIT]
        talking = status.last_heard_at is not None and now - status.last_heard_at < QUIET_FOR
        if talking or tx.conversation.has_unread() or any(moment < now + _CLEAR_OF_WAKE_UPS for moment in others):
            status.set_task(TimedTask.JANITOR, now + QUIET_FOR)
            return False
        return True

    async def _read(self, tenant: Tenant, desk: _RunContext, lines: Lines) -> JanitorReading:
        if not desk.page.heard:
            return JanitorReading(JanitorOutcome.NOTHING_TO_READ, desk.page)
        if self.model is None:
            return JanitorReading(JanitorOutcome.NO_MODEL, desk.page)
        if desk.page.is_postscript and desk.has_news and desk.page.day < desk.today:
            return JanitorReading(JanitorOutcome.KEPT_FOR_NEXT, desk.page)
        if not self.model.breaker.allows():
            return JanitorReading(JanitorOutcome.FAILED, desk.page)
        meter = Meter(self.model, tenant, self.clock, (Allowance.JANITOR,))
        room = TALK_BYTES // 2 if desk.missed_before else TALK_BYTES
        while room >= _SMALLEST_PAGE_BYTES:
            page = desk.page.within(room)
            try:
                request = await asyncio.to_thread(request_for, page, desk.chronicle, lines)
                answer = await unless_trader_writes(tenant, meter.ask(request, time.monotonic() + CALL_SECONDS))
                return await asyncio.to_thread(_understood, answer, page, desk, self.clock.now())
            except OverBudget:
                room //= 2
            except ModelError as error:
                log.warning("janitor_got_no_answer", tenant=tenant.id, why=type(error).__name__)
                return JanitorReading(JanitorOutcome.FAILED, page)
        return JanitorReading(JanitorOutcome.PUT_OFF, desk.page)

    def _report(self, desk: _RunContext, reading: JanitorReading, lines: Lines) -> JanitorReport:
        chronicle = desk.chronicle
        for finding in reading.findings:
            chronicle = chronicle.plus([Dated(finding.day, finding.fact)], self.clock.now())
        return JanitorReport(reading, tuple(patterns_in(chronicle, desk.today, lines)), desk.sound)

    def _commit(self, tx: TenantTransaction, desk: _RunContext, report: JanitorReport, lines: Lines) -> bool:
        now, status = self.clock.now(), tx.status
        if status.version != desk.version or not status.coached:
            return False
        status.raise_version()
        if not report.sound:
            repair(tx, desk.chronicle, desk.today)
        findings = (*report.reading.findings, *report.patterns)
        for finding in findings:
            tx.journal.append([Dated(finding.day, finding.fact)], now, Author.JANITOR, finding.sources)
        for day in {finding.day for finding in findings}:
            tx.days.mark_from(sheet_of(day, tx.journal.on(day)))
        _move_on(tx, desk, report.reading, now)
        write_log(tx, report, lines, now)
        return True


def _lay_out(tx: TenantTransaction) -> _RunContext:
    require_none_under_way(tx)
    status = tx.status
    today, chronicle = status.day or date.max, rebuilt(tx)
    return _RunContext(
        version=status.version,
        today=today,
        last_heard_id=status.last_heard_id,
        has_news=status.last_heard_id > status.janitor_seen_id,
        missed_before=status.janitor_missed,
        chronicle=chronicle,
        sound=projections_hold(tx, chronicle, today),
        page=next_page(tx, today - OLDEST_UNREAD),
    )


def _put_off(tx: TenantTransaction, now: datetime) -> None:
    """This is no run, so Alfred finds the janitor late if it keeps happening."""
    tx.status.set_task(TimedTask.JANITOR, next_round(advance_to_today(tx, now), now, tx.status.id))
    tx.scope.after_commit(metrics.JANITOR_RUNS.labels("broke_off").inc)


def _understood(answer: ModelAnswer, page: ConversationPage, desk: _RunContext, now: datetime) -> JanitorReading:
    """Only the answer's text is looked at. A tool call in it is never run."""
    reported = reported_in(answer.text)
    findings = tuple(caught(reported or [], page, desk.chronicle, now))
    whole = answer.stop is not Stop.MAX_TOKENS and len(reported or []) <= MOST_FACTS
    if reported is None or not (whole or findings):
        return JanitorReading(JanitorOutcome.PASSED_OVER if desk.missed_before else JanitorOutcome.UNUSABLE, page)
    return JanitorReading(
        JanitorOutcome.READ if whole else JanitorOutcome.PARTLY_READ, page, findings, len(reported) - len(findings)
    )


def _move_on(tx: TenantTransaction, desk: _RunContext, reading: JanitorReading, now: datetime) -> None:
    status, outcome = tx.status, reading.outcome
    moves_on = outcome in _MOVES_ON and bool(reading.page.passages)
    read_id = reading.page.passages[-1].message.id if moves_on else status.janitor_read_id
    missed = outcome is JanitorOutcome.UNUSABLE or (desk.missed_before and not moves_on)
    status.note_janitor_run(now, seen_id=desk.last_heard_id, read_id=read_id, missed=missed)
    # With no model, nothing is waiting: a timer for messages that cannot be read would only wake it for nothing.
    waiting = None if outcome is JanitorOutcome.NO_MODEL else unread_since(tx, desk.today - OLDEST_UNREAD)
    status.wait_for_janitor(waiting)
    plan = advance_to_today(tx, now)
    if waiting is None:
        status.drop_task(TimedTask.JANITOR)
    elif (moves_on or outcome is JanitorOutcome.PARTLY_READ) and status.janitor_read_id < desk.last_heard_id:
        status.set_task(TimedTask.JANITOR, now + BETWEEN_PAGES)
    else:
        status.set_task(TimedTask.JANITOR, next_round(plan, now, status.id))


def _count(tenant: Tenant, report: JanitorReport) -> None:
    metrics.JANITOR_RUNS.labels(report.reading.outcome).inc()
    metrics.JANITOR_FACTS.inc(len(report.reading.findings))
    if not report.sound:
        metrics.JANITOR_REPAIRS.inc()
        log.error("janitor_repaired_the_record", tenant=tenant.id)
