"""Alfred while the roles are stopped on purpose. He opens no store and holds no lock, so a restore can run."""

from functools import partial

from atlas import metrics
from atlas.runtime.process.heartbeat import beat
from atlas.runtime.process.http import serving
from atlas.runtime.process.loops import forever
from atlas.runtime.process.ports import listen
from atlas.settings import Settings
from atlas.web.health import metrics_page, probes


async def announce_maintenance(settings: Settings, inner_port: int) -> None:
    """Keeps the alerts for absent roles, and the service that waits for his heartbeat, from paging."""

    async def waits_for_nothing() -> list[str]:
        return []

    with metrics.MAINTENANCE.track_inprogress(), listen(settings.host, inner_port) as listener:
        async with serving([metrics_page(), probes(waits_for_nothing)], listener):
            await forever("maintenance", partial(beat, settings), settings.alfred_seconds)
