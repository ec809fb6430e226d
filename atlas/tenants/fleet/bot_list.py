"""The installation's bots, how many traders each has, and which one the next trader is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from atlas.domain.operating.bots import FIRST_BOT, TRADERS_A_BOT
from atlas.domain.status import COACHED_STATES, CODE_LASTS
from atlas.tenants.db.tables.bots import bots
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.fleet.webhook_state import faults_by_bot

# Two processes may start together.
_ADD = sa.text("INSERT INTO bots (key, id, has_token) VALUES (:key, :id, TRUE) ON CONFLICT DO NOTHING")
_WITH_A_TOKEN = sa.select(bots.c.key).where(bots.c.has_token)
ON_A_MISSING_BOT = sa.and_(tenants.c.on_telegram, tenants.c.bot.not_in(_WITH_A_TOKEN), sa.exists(sa.select(bots.c.key)))


@dataclass(frozen=True)
class BotLoad:
    key: int
    id: int
    username: str | None
    has_token: bool
    traders: int
    """The coached. Archived traders are sent next to nothing."""
    invited: int
    """Those who hold a code for it that still works."""

    @property
    def name(self) -> str:
        return f"@{self.username}" if self.username else f"bot {self.id}"

    @property
    def fullness(self) -> float:
        return self.traders / TRADERS_A_BOT


def keys_by_id(connection: sa.Connection, *, with_a_token: bool = False) -> dict[int, int]:
    query = sa.select(bots.c.id, bots.c.key).where(bots.c.has_token if with_a_token else sa.true())
    return dict(connection.execute(query).all())


def enrol(connection: sa.Connection, ids: Sequence[int]) -> None:
    """These are the bots from now on. Their order matters only the first time."""
    known = keys_by_id(connection)
    if len(ids) == 1 and list(known.values()) == [FIRST_BOT] and ids[0] not in known:
        # The only bot was swapped for another, which takes its place and its traders.
        connection.execute(bots.update().values(id=ids[0], username=None))
    for bot_id in ids:
        connection.execute(_ADD, {"key": FIRST_BOT if not known and bot_id == ids[0] else bot_id, "id": bot_id})
    connection.execute(bots.update().values(has_token=bots.c.id.in_(ids)))


def note_username(connection: sa.Connection, bot: int, username: str) -> None:
    connection.execute(bots.update().where(bots.c.key == bot).values(username=username))


def bot_loads(connection: sa.Connection, now: datetime) -> list[BotLoad]:
    """A bot whose token is gone is listed until it is retired."""
    rows = {row.key: row for row in connection.execute(sa.select(bots))}
    if not rows:
        return []
    row, count = tenants.c, sa.func.count()
    holds_a_code = ~row.on_telegram & (sa.func.coalesce(row.relinked_at, row.created_at) > now - CODE_LASTS)
    counting = sa.select(row.bot, count.filter(row.on_telegram & row.state.in_(COACHED_STATES)))
    counts = {
        key: (traders, invited)
        for key, traders, invited in connection.execute(
            counting.add_columns(count.filter(holds_a_code)).group_by(row.bot)
        )
    }
    loads = [BotLoad(key, it.id, it.username, it.has_token, *counts.get(key, (0, 0))) for key, it in rows.items()]
    # A restore can bring back traders of a bot that its backup does not list.
    loads += [BotLoad(key, key, None, False, *its) for key, its in counts.items() if key not in rows and its[0]]
    return sorted(loads, key=lambda load: load.key)


def oldest_bot(connection: sa.Connection) -> int:
    """For a trader who is added by their chat's id, and so has started a bot already."""
    return min(connection.scalars(_WITH_A_TOKEN), default=FIRST_BOT)


def emptiest_bot(connection: sa.Connection, now: datetime) -> int:
    """Open invitations count, so that a thousand made at once are spread. It takes no lock: a tie does no harm."""
    keys = connection.scalars(_WITH_A_TOKEN).all()
    if len(keys) < 2:
        return min(keys, default=FIRST_BOT)
    working = [load for load in bot_loads(connection, now) if load.has_token]
    failing = faults_by_bot(connection, keys)
    return min(working, key=lambda load: (load.key in failing, load.traders + load.invited)).key


def username_for(connection: sa.Connection, tenant_id: str) -> str | None:
    """Of the trader's bot. If its token is gone, of another: their code works on any."""
    theirs = sa.select(tenants.c.bot).where(tenants.c.id == tenant_id).scalar_subquery()
    query = sa.select(bots.c.username).where(bots.c.has_token).order_by(bots.c.key != theirs, bots.c.key).limit(1)
    username: str | None = connection.scalar(query)
    return username
