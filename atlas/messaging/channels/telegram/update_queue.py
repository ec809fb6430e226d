"""Decides when an update is confirmed to Telegram: once it is stored, or once it is safely set aside.

Setting one aside is itself a write, so it tells a single update's fault from an outage. In an outage that write fails
too, nothing is confirmed, and Telegram delivers it all again.
"""

import asyncio
import time
from collections import defaultdict
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

import structlog
from pydantic import TypeAdapter

from atlas import metrics
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.status import AlertKind
from atlas.item_faults import fault_contained, report_fault
from atlas.messaging.channels.telegram.updates import TelegramUpdates
from atlas.services.telegram.client import Telegram
from atlas.services.telegram.updates import Update
from atlas.tenants.fleet.deferred_updates import Deferred, DeferredUpdates
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.registry import Registry, Route

log = structlog.get_logger()

LOOP = "updates"
POLL_SECONDS = 25
# A proxy or a local Bot API server may answer a long poll at once.
BETWEEN_EMPTY_POLLS_SECONDS = 0.05
# The next page of updates waits no longer than this for one slow chat.
PATIENCE_SECONDS = 5.0
KEY_PATIENCE_SECONDS = 1.0
FIRST_RETRY_SECONDS = 1.0
LONGEST_RETRY_SECONDS = 60.0
REPORT_AFTER_ATTEMPTS = 2
KEPT_SECONDS = 7 * 24 * 3600
# About an hour's worth.
STRANGER_ATTEMPTS = 60
MOST_IN_MEMORY = 1_000
_AT_ONCE = 25
_UPDATE = TypeAdapter(Update)


class UpdateQueue:
    def __init__(
        self,
        telegram: Telegram,
        updates: TelegramUpdates,
        registry: Registry,
        fleet: Fleet,
        deferred: DeferredUpdates,
        clock: Clock,
        bot: int,
    ) -> None:
        self._bot = bot
        self._telegram, self._telegram_updates = telegram, updates
        self._registry, self._fleet, self._deferred = registry, fleet, deferred
        self._clock = clock
        self._offset: int | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    async def accept(self, update: Update) -> bool:
        """False if it was set aside. Raises only if it is neither stored nor kept, and so must not be confirmed."""
        update = replace(update, bot=self._bot)
        try:
            await self._telegram_updates.handle(update)
        except Exception as error:
            report_fault(LOOP, error, update=update.update_id)
            if not await self._keep(update, FIRST_RETRY_SECONDS) and len(self._tasks) < MOST_IN_MEMORY:
                self._start(self._retry_from_memory(update))
            return False
        return True

    async def poll_once(self) -> None:
        """An update is confirmed to Telegram only by the poll after the one in which it was accepted."""
        updates = [replace(each, bot=self._bot) for each in await self._telegram.poll(self._offset, POLL_SECONDS)]
        # Ids may jump backwards after a quiet week, and an offset kept from before would hide them.
        self._offset = None
        if not updates:
            await asyncio.sleep(BETWEEN_EMPTY_POLLS_SECONDS)
            return
        chats: defaultdict[int | None, list[Update]] = defaultdict(list)
        for update in updates:
            chats[update.message.chat_id if update.message else None].append(update)
        unsafe: dict[Update, Exception | None] = dict.fromkeys(updates)
        kept: dict[Update, Deferred] = {}
        tasks = [self._start(self._accept_in_order(chat, unsafe, kept)) for chat in chats.values()]
        try:
            await asyncio.wait(tasks, timeout=PATIENCE_SECONDS)
            # A slow chat's work goes on behind the next poll. What it has yet to store is kept in case it never does.
            for update in [each for each, fault in unsafe.items() if fault is None]:
                if update in unsafe and (copy := await self._keep(update, LONGEST_RETRY_SECONDS)):
                    kept[update] = copy
                unsafe.pop(update, None)
        finally:
            for update in takewhile(lambda each: each not in unsafe, updates):
                self._offset = update.update_id + 1
        if fault := next(filter(None, unsafe.values()), None):
            raise fault

    async def retry_deferred(self, queues: Mapping[int, "UpdateQueue"] | None = None) -> None:
        """Those of every bot, each by its own queue. One whose token is gone is still stored."""
        due = await asyncio.to_thread(self._deferred.take_due, _AT_ONCE, _pause_after)
        if retries := [self._start(self._retry(theirs, queues or {})) for theirs in due]:
            await asyncio.wait(retries, timeout=PATIENCE_SECONDS)

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _accept_in_order(
        self, chat: list[Update], unsafe: dict[Update, Exception | None], kept: dict[Update, Deferred]
    ) -> None:
        """Goes on even in an outage, since a later message may be one that is answered without being stored."""
        for update in chat:
            try:
                stored = await self.accept(update)
            except Exception as error:
                unsafe[update] = error
                continue
            unsafe.pop(update, None)
            if stored and update in kept:
                with fault_contained(LOOP, update=update.update_id):
                    await asyncio.to_thread(self._deferred.remove, kept[update])

    async def _keep(self, update: Update, seconds: float) -> Deferred | None:
        """None for a stranger's, since nothing of theirs is stored."""
        chat_id = update.message.chat_id if update.message else None
        tenant = await asyncio.to_thread(self._registry.find, Route.TELEGRAM, str(chat_id))
        if tenant is None:
            # Raises in an outage, when a newcomer's code must stay with Telegram.
            await asyncio.to_thread(self._fleet.hold_lease, LOOP, "anyone", 0)
            return None
        own: Cipher | None = None
        with suppress(AtlasError, TimeoutError):
            async with asyncio.timeout(KEY_PATIENCE_SECONDS):
                own = await asyncio.to_thread(self._deferred.keyring.cipher, tenant.id)
        return await asyncio.to_thread(self._deferred.keep, tenant.id, _UPDATE.dump_json(update), own, seconds)

    async def _retry(self, theirs: list[Deferred], queues: Mapping[int, "UpdateQueue"]) -> None:
        failed, chat_id, updates = [], None, self._telegram_updates
        for kept in theirs:
            try:
                if body := await asyncio.to_thread(self._deferred.body, kept):
                    update = _UPDATE.validate_json(body)
                    chat_id = update.message.chat_id if update.message else None
                    updates = queues.get(update.bot, self)._telegram_updates
                    await updates.handle(update)
            except Exception as error:
                report_fault(LOOP, error, tenant=kept.tenant_id, attempts=kept.attempts)
                if time.time() - kept.received_at < KEPT_SECONDS:
                    failed.append(kept)
                    continue
                metrics.GIVEN_UP.labels("update").inc()
                await asyncio.to_thread(self._fleet.raise_alert, AlertKind.GIVEN_UP, self._clock.now(), kept.tenant_id)
            await asyncio.to_thread(self._deferred.remove, kept)
        if any(kept.attempts == REPORT_AFTER_ATTEMPTS for kept in failed):
            await asyncio.to_thread(
                self._fleet.raise_alert, AlertKind.SET_ASIDE, self._clock.now(), failed[0].tenant_id
            )
            if chat_id is not None:
                await updates.apologise(chat_id)

    async def _retry_from_memory(self, update: Update) -> None:
        for attempt in range(STRANGER_ATTEMPTS):
            await asyncio.sleep(_pause_after(attempt))
            with fault_contained(LOOP, update=update.update_id):
                await self._telegram_updates.handle(update)
                return
        metrics.GIVEN_UP.labels("update").inc()
        log.error("update_given_up", update=update.update_id)

    def _start(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            report_fault(LOOP, error)


def _pause_after(attempts: int) -> float:
    return min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2.0 ** min(attempts, 10))
