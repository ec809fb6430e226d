"""Alfred's checks of the Telegram bots: that each one hears and is there, and that one of them has room."""

from datetime import datetime

import sqlalchemy as sa

from atlas.domain.operating.bots import FIRST_BOT, NEARLY_FULL, TRADERS_A_BOT
from atlas.ops.alfred.findings import HealthCheck, Sighting, among
from atlas.tenants.fleet.bot_list import ON_A_MISSING_BOT, bot_loads
from atlas.tenants.fleet.handle import COACHED, ids_where
from atlas.tenants.fleet.webhook_state import faults_by_bot


def check_bots(connection: sa.Connection, now: datetime) -> list[Sighting]:
    loads, sightings = bot_loads(connection, now), []
    working = {load.key: load for load in loads if load.has_token}
    if faults := faults_by_bot(connection, working or [FIRST_BOT]):
        named = (f"{working[bot].name}: {fault}" if len(working) > 1 else fault for bot, fault in faults.items())
        sightings.append(Sighting(HealthCheck.TELEGRAM_UPDATES, detail=" ".join(named)))
    if missing := [load.name for load in loads if not load.has_token]:
        advice = f"Put back the token of {', '.join(missing)}, or see `atlas bot retire`."
        sightings += among(HealthCheck.BOT_MISSING, ids_where(connection, COACHED, ON_A_MISSING_BOT), advice)
    if working and (emptiest := min(working.values(), key=lambda load: load.traders)).fullness >= NEARLY_FULL:
        detail = f"The emptiest, {emptiest.name}, has {emptiest.traders:,} traders of {TRADERS_A_BOT:,}."
        sightings.append(Sighting(HealthCheck.BOTS_FILLING, detail=detail))
    return sightings
