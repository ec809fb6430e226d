"""How long one of Alfred's rounds takes on a large fleet, with a real Temporal that holds a workflow for each trader.

python -m benchmarks.alfred [--traders 5000] [--days 30]
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import sqlalchemy as sa

from atlas.activities.schedule import read_schedule
from atlas.domain.status import TenantState
from atlas.logs import configure_logs
from atlas.ops.actions.reconcile import reconcile
from atlas.ops.alfred.findings import HealthCheck
from atlas.ops.alfred.gauges import take_census
from atlas.ops.alfred.rounds import Alfred
from atlas.runtime.platform import Platform, open_platform
from atlas.runtime.temporal.connection import connect
from atlas.runtime.wiring.alfred import build_alfred
from atlas.services.temporal.server import embedded_temporal
from atlas.settings import Settings
from atlas.simulation.clock.stepper import SteppedClock
from atlas.tenants.db.tables.core import ledger, outbox, tenants, turns, wakeups
from atlas.workflows.contract import Queues
from atlas.workflows.waker import Waker

FORM = "name: Nadia\ntimezone: America/New_York\nsession_start: 09:30\nsession_end: 12:30\n"
NOW = datetime(2026, 3, 4, 11, tzinfo=UTC)
MESSAGES_A_DAY = 4


def fill(platform: Platform, traders: int, days: int) -> None:
    for _ in range(traders):
        tenant_id = platform.registry.create("Nadia", NOW, TenantState.ACTIVE, user_md=FORM).tenant_id
        with platform.registry.open(tenant_id).writing() as tx:
            read_schedule(tx, NOW)
            tx.status.scheduled_since = NOW - timedelta(days=days)
    with platform.fleet.writing() as connection:
        for number in range(1, days * MESSAGES_A_DAY + 1):
            at = NOW - timedelta(days=number / MESSAGES_A_DAY)
            row = {"id": -number, "at": at}
            day = row | {"day": at.date()}
            sent = {"message_id": -number, "channel": "telegram", "urgency": 2, "delivery": "sent", "due_at": at}
            for table, values in (
                (turns, row | {"release": "r", "flow": "morning", "voice": "model", "events": ""}),
                (ledger, day | {"allowance": "daily", "amount": 9000, "settled": True, "overran": False}),
                (wakeups, day | {"slot": "morning", "touchpoint": "morning", "message_id": -number}),
                (outbox, sent | {"parts_sent": 0, "doubts": 0, "interrupted": False, "failures": 0, "not_before": 0.0}),
            ):
                each = sa.select(
                    tenants.c.id, *(sa.literal(value, table.c[name].type) for name, value in values.items())
                )
                connection.execute(table.insert().from_select(["tenant_id", *values], each))


async def measure(name: str, alfred: Alfred) -> None:
    seconds, before = [], time.process_time()
    for _ in range(5):
        started = time.perf_counter()
        report = await alfred.make_round()
        take_census(alfred.fleet, report.at)
        seconds.append(time.perf_counter() - started)
    # No worker runs here, so that the figures are Alfred's alone.
    expected = (HealthCheck.ROLE_ABSENT, HealthCheck.WORKER_MISSING)
    found = {str(each.check): len(each.traders) for each in report.findings if each.check not in expected}
    cpu = (time.process_time() - before) / len(seconds)
    print(f"{name:<28} median {statistics.median(seconds):.2f} s, own CPU {cpu:.2f} s, found {found}", flush=True)


async def main(traders: int, days: int, home: Path) -> None:
    settings, clock = Settings(home=home), SteppedClock(NOW)
    with open_platform(settings, clock) as platform:
        fill(platform, traders, days)
        async with embedded_temporal(home / "temporal", ui=False) as server:
            client = await connect(settings, server.address)
            alfred = build_alfred(platform, lambda: asyncio.sleep(0, client))
            await measure("every workflow lost", alfred)
            await reconcile(platform.fleet, Waker(client, Queues.under(settings.task_queue)))
            await measure("healthy", alfred)
            with platform.fleet.writing() as connection:
                connection.execute(wakeups.update().where(wakeups.c.id == -1), {"reason": "expired"})
            clock.set(NOW + timedelta(hours=5))
            await measure("all overdue after an outage", alfred)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--traders", type=int, default=5000)
    parser.add_argument("--days", type=int, default=30)
    options = parser.parse_args()
    configure_logs("error")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(options.traders, options.days, Path(folder)))
