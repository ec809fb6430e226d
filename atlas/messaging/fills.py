"""The one path that every live fill takes, whichever way it came in."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial

from cachetools import TTLCache

from atlas import metrics
from atlas.clock import Clock
from atlas.coach.rules.watch import watch_rules
from atlas.domain.trading.fills import FeedSource, LiveFill
from atlas.item_faults import report_fault
from atlas.policy.rules.after_a_loss import TOO_LATE
from atlas.shared.lines import Lines
from atlas.tenants.db.outages import OUTAGES
from atlas.tenants.db.scope import NeedsWriting
from atlas.tenants.feeds.address import require_open
from atlas.tenants.feeds.fills import Fills, from_source
from atlas.tenants.feeds.states import note_report
from atlas.tenants.keys.keyring import Wiped
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import Relinked, Tenant, TenantTransaction

# SQLite has one writer, so a long history is stored in steps that others can get between.
FILLS_AT_ONCE = 200
# No day is this long, so an older fill cannot bear on today's rules.
_HISTORY = timedelta(days=2)
# Reading a day costs as many trades as it has. After one that was dear, a trader's next reading waits this many
# times as long, and covers every fill that came meanwhile.
_DEAR_SECONDS, _REST, _LONGEST_REST_SECONDS = 0.03, 10, 1.0
_BRIEF_SECONDS = 0.015
_MOST_REMEMBERED = 50_000
_AFTER_AN_OUTAGE_SECONDS = 1.0


class FillIntake:
    def __init__(self, releases: Releases, clock: Clock) -> None:
        self.releases, self.clock = releases, clock
        self._watching: dict[str, asyncio.Task[None]] = {}
        self._unwatched: dict[str, datetime] = {}
        self._long_days: TTLCache[str, bool] = TTLCache(_MOST_REMEMBERED, 3600)
        self._without_accounts: set[tuple[str, int, int]] = set()
        self._is_finishing = False

    async def take(self, tenant: Tenant, source: FeedSource, batch: Sequence[LiveFill]) -> int:
        """Stores what `read_fill` gave, and says how many were new or corrected. An empty batch shows a live feed.

        Raises `FeedClosed` or `TooManyFills`. Whatever is raised, the same batch can be given again.
        """
        changed: list[LiveFill] = []
        in_order = sorted(batch, key=lambda fill: fill.at)
        for start in range(0, len(in_order) or 1, FILLS_AT_ONCE):
            changed += await tenant.write(partial(self._store, source, in_order[start : start + FILLS_AT_ONCE]))
        metrics.FILLS.labels(source, "stored").inc(len(changed))
        metrics.FILLS.labels(source, "repeated").inc(len(batch) - len(changed))
        # A fresh repeat is looked at too: it may be a retry, after a crash between storing and speaking.
        if in_order and (age := self.clock.now() - in_order[-1].at) < _HISTORY and (changed or age < TOO_LATE):
            await self._watch(tenant, (changed or in_order)[-1].at)
        return len(changed)

    async def finish(self) -> None:
        """Returns once every fill that was taken has been held against its trader's rules. It waits out no outage."""
        self._is_finishing = True
        while self._watching:
            await asyncio.wait(self._watching.values())
        self._is_finishing = False

    def _store(self, source: FeedSource, batch: Sequence[LiveFill], tx: TenantTransaction) -> list[LiveFill]:
        require_open(tx.status)
        profile = tx.documents.profile
        changed = Fills(tx.scope).store(from_source(source, batch), profile.session_zone if profile else UTC)
        note_report(tx, source, batch, len(changed), self.clock.now())
        return changed

    async def _watch(self, tenant: Tenant, newest: datetime) -> None:
        self._unwatched[tenant.id] = max(newest, self._unwatched.get(tenant.id, newest))
        if tenant.id not in self._watching:
            first: asyncio.Future[None] = asyncio.get_running_loop().create_future()
            self._watching[tenant.id] = asyncio.create_task(self._keep_watching(tenant, first))
            await first

    async def _keep_watching(self, tenant: Tenant, first: asyncio.Future[None]) -> None:
        try:
            while newest := self._unwatched.pop(tenant.id, None):
                rest = 0.0
                try:
                    seconds = await asyncio.to_thread(self._speak_if_due, tenant, newest, tenant.id in self._long_days)
                    if seconds > _BRIEF_SECONDS:
                        self._long_days[tenant.id] = True
                    if seconds > _DEAR_SECONDS:
                        rest = min(_REST * seconds, _LONGEST_REST_SECONDS)
                except Exception as error:
                    report_fault("fills", error, tenant=tenant.id)
                    # After any other fault the fills stay stored, and the next has the whole day looked at again.
                    if isinstance(error, OUTAGES) and not first.done():
                        # Their sender is still waiting, and its retry outlives this process.
                        first.set_exception(error)
                    elif isinstance(error, OUTAGES) and not self._is_finishing:
                        self._unwatched.setdefault(tenant.id, newest)
                        rest = _AFTER_AN_OUTAGE_SECONDS
                if not first.done():
                    first.set_result(None)
                if rest:
                    await asyncio.sleep(rest)
        finally:
            first.cancel()
            del self._watching[tenant.id]

    def _speak_if_due(self, tenant: Tenant, newest: datetime, is_long: bool) -> float:
        """Gives the seconds of CPU that it took. A day's first fills often change its verdict, so a short day is read
        under the lock. A long one is read without it, and again only if there is something to write."""
        began = time.thread_time()
        with suppress(Wiped, Relinked):
            lines = self.releases.current().lines
            if is_long:
                with suppress(NeedsWriting):
                    with tenant.reading_if_unchanged() as tx:
                        self._watch_rules(tx, lines, newest)
                    return time.thread_time() - began
            with tenant.writing() as tx:
                self._watch_rules(tx, lines, newest)
        return time.thread_time() - began

    def _watch_rules(self, tx: TenantTransaction, lines: Lines, newest: datetime) -> None:
        """Finding their prop accounts means reading the journal, and most have none."""
        unchanged = tx.status.id, tx.status.last_id, tx.status.epoch
        accounts = () if unchanged in self._without_accounts else tx.journal.chronicle().prop_accounts
        if not accounts:
            if len(self._without_accounts) >= _MOST_REMEMBERED:
                self._without_accounts.clear()
            self._without_accounts.add(unchanged)
        watch_rules(tx, lines, self.clock.now(), accounts=accounts, newest_fill=newest)
