"""Keeps Telegram's updates coming to this installation, and tells Alfred when they are not."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import structlog

from atlas import metrics
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.status import AlertKind
from atlas.services.channel_errors import ChannelError, Refused
from atlas.services.telegram.client import BadToken, Telegram, WebhookInfo
from atlas.tenants.db.outages import STORAGE_FAULTS
from atlas.tenants.fleet.webhook_state import WebhookState

log = structlog.get_logger()

# Telegram tries a failing webhook again within minutes, so an older error says nothing about now.
RECENT_ERROR_SECONDS = 15 * 60
LAPSE_SECONDS = 150.0


class ForeignWebhook(AtlasError):
    def __init__(self, url: str) -> None:
        # Another program's path may hold its secret.
        super().__init__(
            f"This bot's updates go to a webhook at {urlsplit(url).hostname}, which another Atlas may be using. "
            "Polling would cut it off. Give this one a bot of its own, or set ATLAS_TELEGRAM_WEBHOOK_SECRET if the "
            "webhook is its own. If nothing uses it any more, run `atlas drop-webhook --yes`."
        )


async def make_way_for_polling(telegram: Telegram, state: WebhookState) -> None:
    """Deletes only a webhook that this installation has left behind."""
    if url := (await telegram.webhook_info()).url:
        if not await asyncio.to_thread(state.was_left_by_us, url):
            raise ForeignWebhook(url)
        await telegram.drop_webhook()


@dataclass
class WebhookWatch:
    telegram: Telegram
    state: WebhookState
    clock: Clock
    url: str
    secret: str = field(repr=False)
    _registered: bool = field(default=False, init=False)
    _drained_at: float = field(default=0.0, init=False)

    async def check(self) -> None:
        """No refusal is final: a name that does not resolve now may in a minute."""
        try:
            fault = await self._mend()
        except (Refused, BadToken) as error:
            await self._note(f"{error} Check ATLAS_PUBLIC_URL." if isinstance(error, Refused) else str(error))
            raise
        except ChannelError:
            self._withdraw_gauges()
            raise
        await self._note(fault)
        await asyncio.to_thread(self.state.note_registered, self.url, LAPSE_SECONDS)

    async def release(self) -> None:
        """The webhook stays, so that Telegram keeps the updates. A start without the secret may then delete it."""
        self._withdraw_gauges()
        if self._registered:
            with suppress(*STORAGE_FAULTS):
                await asyncio.to_thread(self.state.note_registered, self.url, 0)

    async def _mend(self) -> str | None:
        if not self._registered:
            await self.telegram.register_webhook(self.url, self.secret)
            self._registered, self._drained_at = True, time.time()
            return None
        info = await self.telegram.webhook_info()
        metrics.WEBHOOK_BACKLOG.labels(self._label).set(info.pending_update_count)
        was_changed, fault = info.url != self.url or info.misses_updates, self._failure_in(info)
        if was_changed or fault:
            # This also puts back the secret, and has Telegram look the address up afresh.
            await self.telegram.register_webhook(self.url, self.secret)
        if was_changed:
            log.error("webhook_repaired", found=urlsplit(info.url).hostname)
            await asyncio.to_thread(self.state.fleet.raise_alert, AlertKind.WEBHOOK_REPAIRED, self.clock.now())
        return fault

    def _failure_in(self, info: WebhookInfo) -> str | None:
        """Telegram goes on showing its last error after it has recovered, so only one with a backlog counts."""
        now = time.time()
        if not info.pending_update_count:
            self._drained_at = now
            return None
        if info.last_error_date < int(max(self._drained_at, now - RECENT_ERROR_SECONDS)):
            return None
        cause = "".join(filter(str.isprintable, info.last_error_message))[:120]
        return f"Updates waiting: {info.pending_update_count}. Telegram's last error: {cause}."

    @property
    def _label(self) -> str:
        return urlsplit(self.url).path

    def _withdraw_gauges(self) -> None:
        """A figure that is no longer renewed must not keep an alert firing."""
        for gauge in (metrics.WEBHOOK_BACKLOG, metrics.WEBHOOK_FAILING):
            gauge.labels(self._label).set(0)

    async def _note(self, fault: str | None) -> None:
        # Prometheus reads this at once. By way of Alfred's round the page would come too late.
        metrics.WEBHOOK_FAILING.labels(self._label).set(fault is not None)
        if fault:
            log.error("webhook_failing", cause=fault)
        await asyncio.to_thread(self.state.note_fault, fault, LAPSE_SECONDS)
