"""Which bot each trader is on, remembered, so that a commit sets only that bot's dispatcher to work."""

import asyncio
from collections.abc import Collection

import sqlalchemy as sa
from cachetools import LRUCache

from atlas.tenants.db.notifier import Change
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.db.topics import Topic
from atlas.tenants.fleet.handle import Fleet

_MOST_REMEMBERED = 200_000
_BOTS = sa.select(tenants.c.id, tenants.c.bot).where(tenants.c.id.in_(sa.bindparam("ids", expanding=True)))


class Placements:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._known: LRUCache[str, tuple[object, int]] = LRUCache(_MOST_REMEMBERED)
        # Every dispatcher asks at once, and one read serves them all.
        self._reading = asyncio.Lock()

    async def concerning(self, bot: int, changes: Collection[Change]) -> set[Change]:
        async with self._reading:
            versions = {each: self._fleet.notifier.version(Topic.WAYS_IN, each) for _, each in changes if each}
            unknown = [each for each, now in versions.items() if self._known.get(each, (None,))[0] != now]
            for each, its_bot in await asyncio.to_thread(self._read, unknown) if unknown else ():
                self._known[each] = versions[each], its_bot
        return {(topic, each) for topic, each in changes if self._known.get(each or "", (None, bot))[1] == bot}

    def _read(self, ids: list[str]) -> list[tuple[str, int]]:
        with self._fleet.reading() as connection:
            return list(connection.execute(_BOTS, {"ids": ids}))
