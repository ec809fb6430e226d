"""Helplines that need no write, for a message that cannot be stored: a full disk, a database that is away or hangs.

The message itself stays with its channel, which sends it again. The hold and the alert follow from that.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar

import sqlalchemy as sa
import structlog
from cachetools import TTLCache

from atlas import metrics
from atlas.clock import Clock
from atlas.coach.safety import question
from atlas.coach.safety.country import country_of_trader
from atlas.coach.safety.response import SafetyResponse
from atlas.domain.language.choice import LanguageSigns
from atlas.domain.messages import TraderMessage
from atlas.domain.operating.runbook import runbook_link
from atlas.domain.parsing.zones import country_of
from atlas.messaging.channels.channel import Channel
from atlas.messaging.intake import ButtonPress, tapped
from atlas.policy.distress.assent import level_of_answer
from atlas.policy.distress.levels import Level, most_urgent
from atlas.policy.distress.screen import DistressScreen
from atlas.services.channel_errors import ChannelError
from atlas.shared.helplines import Helplines
from atlas.tenants.db.outages import OUTAGES
from atlas.tenants.records.language import recent_signs
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import Tenant

log = structlog.get_logger()

Result = TypeVar("Result")

STORING_PATIENCE_SECONDS = 5.0
LOOKUP_PATIENCE_SECONDS = 1.5
# A channel may hold back a chat's later messages until this one is taken, and a cry for help may be among them.
EXPLAIN_AFTER_SECONDS = 60.0
REFUSAL_COUNTS_SECONDS = 15.0
_REPEAT_PAGE_SECONDS = 15 * 60
_REMEMBER_SECONDS = question.OPEN_FOR.total_seconds()
_MOST_REMEMBERED = 10_000
_PAGE = (
    "Atlas alert: {who} may be in crisis, and their message could not be stored. {outcome} There is no hold and no "
    "alert to acknowledge until storage is back.\nWhat to do: {link}"
)


@dataclass(frozen=True)
class UnstoredMessage:
    sender: str
    """Their address on the channel, which tells senders apart while storage cannot. It is kept in memory only."""
    origin: str
    contents: Sequence[TraderMessage | ButtonPress]
    """With any that wait behind it."""
    find_tenant: Callable[[], Tenant | None]
    browser_zone: str = ""
    device_language: str | None = None

    @property
    def said(self) -> list[TraderMessage]:
        return [content for content in self.contents if isinstance(content, TraderMessage)]


@dataclass
class _Reading:
    """Filled in step by step, so that whatever was learned before storage failed still counts."""

    level: Level
    country: str | None
    language: LanguageSigns
    tenant_id: str | None = None


class EmergencyReplies:
    def __init__(
        self,
        releases: Releases,
        helplines: Helplines,
        clock: Clock,
        operator_channel: Channel | None,
        operator_chat: int | None,
        screen: DistressScreen | None = None,
        docs_url: str | None = None,
    ) -> None:
        self._runbook = runbook_link("AtlasCrisisUnstored", docs_url)
        self._screen = screen or DistressScreen()
        self._releases, self._helplines, self._clock = releases, helplines, clock
        self._operator_channel, self._operator_chat = operator_channel, operator_chat
        # The shared threads may all be waiting for the database.
        self._screener = ThreadPoolExecutor(1, "emergency")
        self._refused_at: float | None = None
        self._first_failed: TTLCache[str, float] = TTLCache(_MOST_REMEMBERED, _REMEMBER_SECONDS)
        self._sent: TTLCache[str, bool] = TTLCache(_MOST_REMEMBERED, _REMEMBER_SECONDS)
        self._asked: TTLCache[str, LanguageSigns] = TTLCache(_MOST_REMEMBERED, _REMEMBER_SECONDS)
        self._paged: TTLCache[tuple[str | None, bool], bool] = TTLCache(_MOST_REMEMBERED, _REPEAT_PAGE_SECONDS)

    @property
    def storage_refuses(self) -> bool:
        """The database turned the latest message away, a moment ago. A smaller write may still fit."""
        return self._refused_at is not None and time.monotonic() - self._refused_at < REFUSAL_COUNTS_SECONDS

    async def watch(
        self,
        storing: Awaitable[Result],
        rescue: Callable[[], Awaitable[None]],
        expected: tuple[type[Exception], ...],
    ) -> Result:
        """Ends as `storing` does. If that fails other than as `expected`, or takes too long, `rescue` runs first."""
        task = asyncio.ensure_future(storing)
        try:
            await asyncio.wait([task], timeout=STORING_PATIENCE_SECONDS)
            if not task.done():
                await rescue()
            return await task
        except expected:
            raise
        except Exception as error:
            if task.done():
                if isinstance(error, sa.exc.SQLAlchemyError) and isinstance(error, OUTAGES):
                    self._refused_at = time.monotonic()
                await rescue()
            raise
        finally:
            if task.done() and not task.cancelled() and task.exception() is None:
                self._refused_at = None
            task.cancel()

    async def answer(self, message: UnstoredMessage, channel: Channel) -> None:
        """Once for each message, however often the channel delivers it. A send that fails is tried at the next."""
        explains = False
        if not channel.shows_unsent:
            if message.origin in self._sent:
                return
            first_failed = self._first_failed.setdefault(message.origin, time.monotonic())
            explains = time.monotonic() - first_failed >= EXPLAIN_AFTER_SECONDS and message.sender not in self._sent
        reading, care = await self._read(message), self._care()
        if reading.level is not Level.NONE:
            text = care.for_stranger(reading.level, reading.language, reading.country)
        elif explains and self.storage_refuses:
            text = care.while_unstored(reading.language, reading.country)
        else:
            return
        try:
            await channel.say(message.sender, text)
            if not channel.shows_unsent:
                self._sent[message.origin] = self._sent[message.sender] = True
        except ChannelError as error:
            log.warning("emergency_reply_unsent", tenant=reading.tenant_id, error=type(error).__name__)
            await self._report(reading, delivered=message.origin in self._sent)
        else:
            await self._report(reading, delivered=True)

    def _care(self) -> SafetyResponse:
        return SafetyResponse(self._helplines, self._releases.last_known().lines)

    async def _read(self, message: UnstoredMessage) -> _Reading:
        texts = [said.text for said in message.said]
        levels = await asyncio.get_running_loop().run_in_executor(self._screener, list, map(self._screen.level, texts))
        if message.sender in self._asked:
            levels += filter(None, (level_of_answer(text, directly=False) for text in texts))
        language = LanguageSigns.of("", message.said, message.device_language)
        if language.written is None:
            # A bare yes shows no language, but the words that drew the question may have.
            language = self._asked.get(message.sender, language)
        reading = _Reading(most_urgent(levels), country_of(message.browser_zone), language)
        try:
            await asyncio.wait_for(asyncio.to_thread(self._look_up, message, reading), LOOKUP_PATIENCE_SECONDS)
        except Exception as error:
            log.warning("emergency_lookup_failed", error=type(error).__name__)
        if reading.level is Level.UNSURE:
            self._asked[message.sender] = reading.language
        return reading

    def _look_up(self, message: UnstoredMessage, reading: _Reading) -> None:
        """A full disk can still be read."""
        if (tenant := message.find_tenant()) is None:
            return
        reading.tenant_id = tenant.id
        with tenant.reading() as tx:
            reading.country = country_of_trader(tx) or reading.country
            for content in message.contents:
                said = tapped(tx, content) if isinstance(content, ButtonPress) else content
                answer = said and question.answer_in(tx, said, self._clock.now())
                reading.level = most_urgent([reading.level, answer or Level.NONE])
            reading.language = recent_signs(tx, message.said, message.device_language)

    async def _report(self, reading: _Reading, *, delivered: bool) -> None:
        if reading.level is not Level.CRISIS or (reading.tenant_id, delivered) in self._paged:
            return
        self._paged[reading.tenant_id, delivered] = True
        log.error("crisis_unstored", tenant=reading.tenant_id, delivered=delivered)
        metrics.UNSTORED_CRISES.labels("delivered" if delivered else "undelivered").inc()
        if self._operator_channel is None or self._operator_chat is None:
            return
        who = f"trader {reading.tenant_id}" if reading.tenant_id else "someone who could not be looked up"
        outcome = "They were given helplines." if delivered else "The helplines did NOT reach them."
        try:
            await self._operator_channel.say(
                str(self._operator_chat), _PAGE.format(who=who, outcome=outcome, link=self._runbook)
            )
        except ChannelError as error:
            log.warning("emergency_page_unsent", error=type(error).__name__)
            self._paged.pop((reading.tenant_id, delivered), None)
