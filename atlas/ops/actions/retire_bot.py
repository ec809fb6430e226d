"""Gives up a Telegram bot for good."""

from datetime import datetime

import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.tenants.db.tables.bots import bots
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.fleet.audit_log import Action, AuditEntry, note_on
from atlas.tenants.fleet.bot_list import BotLoad, bot_loads, emptiest_bot
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.recovery.flag import flag_checkpoint


def retire_bot(fleet: Fleet, bot_id: int, now: datetime, *, by: str, confirmed: bool) -> tuple[BotLoad, BotLoad]:
    """Gives the bot, and the one that its traders have passed to."""
    with fleet.writing() as connection:
        loads = bot_loads(connection, now)
        if (retired := next((load for load in loads if load.id == bot_id), None)) is None:
            raise AtlasError(f"There is no bot {bot_id}. `atlas bot list` shows the ids.")
        if retired.has_token:
            raise AtlasError(f"Atlas still uses {retired.name}. Take it out of ATLAS_TELEGRAM_TOKEN, and restart.")
        emptiest = emptiest_bot(connection, now)
        heir = next(load for load in loads if load.key == emptiest)
        if not confirmed:
            raise AtlasError(
                f"Its traders ({retired.traders}) would pass to {heir.name}, which cannot write to them until they "
                "write to it. Add --yes to go ahead."
            )
        theirs = tenants.c.bot == retired.key
        for tenant_id in connection.scalars(sa.select(tenants.c.id).where(theirs).order_by(tenants.c.id)).all():
            flag_checkpoint(connection, tenant_id)
        connection.execute(tenants.update().where(theirs), {"bot": heir.key})
        connection.execute(bots.delete().where(bots.c.key == retired.key))
        note_on(connection, AuditEntry(now, by, Action.BOT_RETIRED, f"{retired.name}, to {heir.name}"), None)
    return retired, heir
