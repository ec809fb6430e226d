"""Divides the bots among the `control` processes that are alive. A bot's lease still decides who may send."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress

import sqlalchemy as sa
import structlog

from atlas.tenants.db.outages import STORAGE_FAULTS
from atlas.tenants.db.tables.core import leases
from atlas.tenants.fleet.handle import Fleet, take_lease

log = structlog.get_logger()

ROLL_CALL_SECONDS = 5.0
# With one roll call more, no longer than a dead process's leases last.
PRESENT_SECONDS = 15.0
_PRESENT = "sender:"
_IS_A_PRESENCE = leases.c.name.startswith(_PRESENT)


def divide(tokens: Mapping[str, Collection[int]]) -> dict[int, str]:
    """Gives each bot to a process that has its token, evenly. Every process comes to the same answer."""
    bots = {bot: sorted(each for each in tokens if bot in tokens[each]) for held in tokens.values() for bot in held}
    shares: dict[int, str] = {}
    for bot in sorted(bots, key=lambda bot: (len(bots[bot]), bot)):
        shares[bot] = min(bots[bot], key=Counter(shares.values()).__getitem__)
    return shares


class BotShares:
    def __init__(self, fleet: Fleet, holder: str, bots: Collection[int]) -> None:
        self._fleet, self._holder, self._bots = fleet, holder, frozenset(bots)
        self._mine: frozenset[int] = frozenset()
        self._changed = asyncio.Condition()

    async def run(self) -> None:
        if len(self._bots) == 1:
            # Its lease is enough, and rest then costs no write.
            await self._take(self._bots)
            return
        try:
            while True:
                try:
                    mine = await asyncio.to_thread(self._renew_and_divide)
                except STORAGE_FAULTS:
                    # Nobody can tell who is alive, and a full disk must not leave a crisis reply without a sender.
                    mine = self._bots
                await self._take(mine)
                await asyncio.sleep(ROLL_CALL_SECONDS)
        finally:
            with suppress(*STORAGE_FAULTS):
                await asyncio.to_thread(self._leave)

    async def until(self, bot: int, *, is_mine: bool) -> None:
        async with self._changed:
            await self._changed.wait_for(lambda: (bot in self._mine) == is_mine)

    async def _take(self, mine: frozenset[int]) -> None:
        if mine != self._mine and len(self._bots) > 1:
            log.info("sending_for_bots", bots=sorted(mine))
        async with self._changed:
            self._mine = mine
            self._changed.notify_all()

    def _renew_and_divide(self) -> frozenset[int]:
        """Each process writes a row of its own, so none waits for another."""
        with self._fleet.writing() as connection:
            take_lease(connection, _PRESENT + self._holder, " ".join(map(str, sorted(self._bots))), PRESENT_SECONDS)
            rows = connection.execute(sa.select(leases).where(_IS_A_PRESENCE)).all()
            alive = {row.name: set(map(int, row.holder.split())) for row in rows if row.until > time.time()}
            if dead := [row.name for row in rows if row.name not in alive]:
                lapsed = sa.select(leases.c.name).where(leases.c.name.in_(dead), leases.c.until < time.time())
                connection.execute(leases.delete().where(leases.c.name.in_(lapsed.with_for_update(skip_locked=True))))
        return frozenset(bot for bot, process in divide(alive).items() if process == _PRESENT + self._holder)

    def _leave(self) -> None:
        with self._fleet.writing() as connection:
            connection.execute(leases.delete().where(leases.c.name == _PRESENT + self._holder))
