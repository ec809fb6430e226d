"""One turn, whatever its occasion: read the context, speak outside any transaction, and commit once."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from functools import partial
from typing import TypeAlias, TypeVar

from atlas.clock import Clock
from atlas.coach.commands.request import OwnCommit, TurnRequest
from atlas.coach.commands.run import run_command
from atlas.coach.figures.review import with_rule_price
from atlas.coach.janitor.run import Janitor
from atlas.coach.model.meter import Bill
from atlas.coach.reminders.due import DueReminders
from atlas.coach.safety.response import SafetyResponse
from atlas.coach.turn import replies
from atlas.coach.turn.burst import wait_out_burst
from atlas.coach.turn.commit import claim
from atlas.coach.turn.context import Draft, TurnContext
from atlas.coach.turn.events import TurnOutcome
from atlas.coach.turn.failures import try_or_give_up
from atlas.coach.turn.interruption import TraderWrote
from atlas.coach.turn.occasion import Occasion, Turn
from atlas.coach.turn.replies import Inbox
from atlas.coach.turn.speaker import Attempt, Speaker, Spoken, TryAgain, Unspoken
from atlas.coach.turn.timed_tasks import DueTask
from atlas.coach.turn.timing import TurnTimer
from atlas.coach.turn.touchpoints import DueTouchpoint
from atlas.coach.turn.voice_note_wait import wait_for_voice_note
from atlas.domain.commands import Command, Runner
from atlas.domain.day import Touchpoint
from atlas.domain.messages import Voice
from atlas.domain.timed_tasks import TimedTask
from atlas.item_faults import fault_contained
from atlas.memory.erasure.eraser import finish_erasure
from atlas.shared.helplines import Helplines
from atlas.shared.release import Release
from atlas.tenants.access.progress_links import ProgressLinks
from atlas.tenants.db.scope import NeedsWriting
from atlas.tenants.records.erasures import ErasureUnderWay
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import Tenant, TenantTransaction

# Each keeps a thread busy for seconds, and takes its turn at the interpreter ahead of replies.
ERASURES_AT_ONCE = 2

Result = TypeVar("Result")
_Ending: TypeAlias = Callable[[TenantTransaction, datetime], None]


@dataclass(frozen=True)
class Coach:
    """Each method may run any number of times, side by side too: at most one run commits."""

    speaker: Speaker
    releases: Releases
    helplines: Helplines
    news_calendar: Callable[[], Mapping[date, str]]
    clock: Clock
    progress_links: ProgressLinks
    erasure_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(ERASURES_AT_ONCE))

    async def answer(
        self,
        tenant: Tenant,
        attempt: Attempt,
        then: Callable[[TenantTransaction], Result] | None = None,
        burst_seconds: float = 0,
    ) -> Result | None:
        return await self.take_turn(tenant, Inbox(), attempt, then, burst_seconds)

    async def reach_out(
        self,
        tenant: Tenant,
        kind: Touchpoint,
        attempt: Attempt,
        then: Callable[[TenantTransaction], Result] | None = None,
    ) -> Result | None:
        return await self.take_turn(tenant, DueTouchpoint(kind, self.news_calendar), attempt, then)

    async def run_timed_task(
        self,
        tenant: Tenant,
        task: TimedTask,
        attempt: Attempt,
        then: Callable[[TenantTransaction], Result] | None = None,
    ) -> Result | None:
        if task is TimedTask.JANITOR:
            await Janitor(self.speaker.model, self.releases, self.clock).run(tenant)
            with fault_contained("stored_indexes", tenant=tenant.id):
                await asyncio.to_thread(self.speaker.memory.store_indexes, tenant)
            return None
        occasion: Occasion = DueReminders() if task is TimedTask.REMINDER else DueTask(task)
        return await self.take_turn(tenant, occasion, attempt, then)

    async def take_turn(
        self,
        tenant: Tenant,
        occasion: Occasion,
        attempt: Attempt,
        then: Callable[[TenantTransaction], Result] | None = None,
        burst_seconds: float = 0,
    ) -> Result | None:
        """`then` runs last in the turn's commit. Gives its result, or None if the turn never got that far."""
        timer = TurnTimer(tenant.id, occasion.work, attempt.number, attempt.elapsed)
        release = await self.releases.current_soon()
        care = SafetyResponse(self.helplines, release.lines)
        begin = partial(self._begin, tenant, occasion, release, care, timer)

        async def try_once() -> Result | None:
            turn = await asyncio.to_thread(begin)
            if turn is not None and await timer.waiting(
                wait_out_burst(tenant, turn.context, self.clock, burst_seconds)
            ):
                turn = await asyncio.to_thread(begin)
            if turn is not None and await wait_for_voice_note(tenant, turn.context):
                turn = await asyncio.to_thread(begin)
            if turn is None:
                return None
            bill = Bill()
            try:
                ending = await self._speak(tenant, turn, care, attempt, bill, timer)
                return await tenant.write(partial(self._end, ending, bill, then))
            finally:
                if bill.calls:
                    await tenant.write(bill.settle)

        async def on_a_whole_record() -> Result | None:
            try:
                return await try_once()
            except ErasureUnderWay:
                async with self.erasure_slots:
                    await asyncio.to_thread(finish_erasure, tenant)
                return await try_once()

        with timer.running():
            return await try_or_give_up(
                tenant,
                self.clock,
                occasion.work,
                on_a_whole_record,
                lambda tx, now: occasion.give_up(tx, release, care, now),
            )

    def _begin(
        self, tenant: Tenant, occasion: Occasion, release: Release, care: SafetyResponse, timer: TurnTimer
    ) -> Turn | None:
        """Recall may have a whole history to open, so it never runs under the lock."""

        def begin(tx: TenantTransaction) -> Turn | None:
            turn = occasion.begin(tx, release, care, self.clock.now())
            if turn is not None and turn.context.unread:
                timer.count_from_message(turn.context.unread[0].at, self.clock.now(), tx.status.waiting_since)
            return turn

        with suppress(NeedsWriting), tenant.reading_if_unchanged() as tx:
            return self._with_recall(tenant, tx, begin(tx))
        with tenant.writing() as tx:
            turn = begin(tx)
        if turn is None:
            return None
        with tenant.reading() as tx:
            return self._with_recall(tenant, tx, turn)

    def _with_recall(self, tenant: Tenant, tx: TenantTransaction, turn: Turn | None) -> Turn | None:
        if turn is None or _command_in(turn.context):
            return turn
        return replace(turn, context=self.speaker.with_recall(tenant, tx, with_rule_price(tx, turn.context)))

    async def _speak(
        self, tenant: Tenant, turn: Turn, care: SafetyResponse, attempt: Attempt, bill: Bill, timer: TurnTimer
    ) -> _Ending:
        context, command = turn.context, _command_in(turn.context)
        outcome: Spoken | Unspoken
        if command is None:
            try:
                outcome = await self.speaker.speak(tenant, context, attempt, bill)
            except TryAgain as again:
                timer.report_retry(again.seconds)
                raise
            except TraderWrote:
                timer.report(TurnOutcome.GAVE_WAY)
                return turn.give_way
        else:
            request = TurnRequest(context, context.heard[0].argument, tenant, self.progress_links)
            async with self.erasure_slots if command.erases else nullcontext():
                answer = await asyncio.to_thread(run_command, command, request)
            if not isinstance(answer, Draft):
                return partial(self._commit_its_own_way, request, answer, care)
            outcome = Spoken(answer, "command", Voice.PLATFORM)

        def commit(tx: TenantTransaction, now: datetime) -> None:
            if claim(tx, context, now):
                turn.commit(tx, outcome, now)
            else:
                timer.report(TurnOutcome.SUPERSEDED, flow=outcome.flow)

        return commit

    def _commit_its_own_way(
        self, request: TurnRequest, commit: OwnCommit, care: SafetyResponse, tx: TenantTransaction, now: datetime
    ) -> None:
        if commit(tx, now):
            replies.answer_distress(tx, request.context, care, now)
        tx.scope.after_commit(partial(self.speaker.memory.drop, request.tenant))

    def _end(
        self, ending: _Ending, bill: Bill, then: Callable[[TenantTransaction], Result] | None, tx: TenantTransaction
    ) -> Result | None:
        bill.settle(tx)
        ending(tx, self.clock.now())
        return None if then is None else then(tx)


def _command_in(context: TurnContext) -> Command | None:
    return context.heard[0].command if context.occasion is None and context.heard[0].is_run_by(Runner.TURN) else None
