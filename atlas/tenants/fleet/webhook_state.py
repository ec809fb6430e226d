"""What this installation knows of a bot's webhook. Each fact lapses unless it is renewed, so they are leases."""

import time
from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from atlas.domain.operating.bots import FIRST_BOT, of_bot
from atlas.tenants.db.tables.core import leases
from atlas.tenants.db.upsert import upsert
from atlas.tenants.fleet.handle import Fleet

_REGISTERED, _FAULT = "webhook", "webhook_fault"


def faults_by_bot(connection: sa.Connection, bots: Collection[int]) -> dict[int, str]:
    names = {of_bot(_FAULT, bot): bot for bot in bots}
    rows = connection.execute(sa.select(leases).where(leases.c.name.in_(names), leases.c.until > time.time()))
    return {names[row.name]: row.holder for row in rows}


@dataclass(frozen=True)
class WebhookState:
    fleet: Fleet
    bot: int = FIRST_BOT

    def note_registered(self, url: str, in_use_for: float) -> None:
        self._put(_REGISTERED, url, in_use_for)

    def was_left_by_us(self, url: str) -> bool:
        """This installation registered it, and none of its processes is using it now."""
        return self._holder(_REGISTERED, leases.c.until < time.time()) == url

    def note_fault(self, cause: str | None, seconds: float) -> None:
        if cause is not None or self.fault() is not None:
            self._put(_FAULT, cause or "", seconds if cause else 0)

    def fault(self) -> str | None:
        return self._holder(_FAULT, leases.c.until > time.time())

    def _put(self, name: str, holder: str, seconds: float) -> None:
        values = {"holder": holder, "until": time.time() + seconds}
        with self.fleet.writing() as connection:
            insert = upsert(connection, leases)
            row = insert.values(name=of_bot(name, self.bot), **values)
            connection.execute(row.on_conflict_do_update(index_elements=["name"], set_=values))

    def _holder(self, name: str, when: sa.ColumnElement[bool]) -> str | None:
        with self.fleet.reading() as connection:
            named = leases.c.name == of_bot(name, self.bot)
            holder: str | None = connection.scalar(sa.select(leases.c.holder).where(named, when))
        return holder
