from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from atlas.coach.turn import burst
from atlas.domain.status import TenantState
from atlas.simulation.clock.stepper import SteppedClock

NOW = datetime(2026, 3, 2, 10, tzinfo=UTC)


def context_of(tenant):
    with tenant.reading() as tx:
        unread = [SimpleNamespace(at=tx.status.last_heard_at)]
        return SimpleNamespace(unread=unread, last_heard_id=tx.status.last_heard_id, version=tx.status.version)


@pytest.mark.parametrize(
    ("age", "later_lines", "pauses"),
    [
        (0.5, 0, [1.0]),
        (1.5, 0, []),
        (-60, 0, [1.5]),
        (0, 2, [1.5, 1.0, 1.0]),
        (0, 99, [1.5] + [1.0] * 8),
    ],
)
async def test_the_pause_counts_from_the_last_line_and_ends_after_ten(platform, monkeypatch, age, later_lines, pauses):
    clock, slept = SteppedClock(NOW), []
    tenant = platform.registry.open(platform.registry.create("Nadia", NOW, TenantState.ACTIVE).tenant_id)

    def line(seconds_ago):
        with tenant.writing() as tx:
            tx.status.note_heard(tx.scope.next_id(), clock.now() - timedelta(seconds=seconds_ago))

    async def sleep(seconds):
        slept.append(seconds)
        clock.set(clock.now() + timedelta(seconds=seconds))
        if len(slept) <= later_lines:
            line(0.5)

    line(age)
    monkeypatch.setattr(burst, "sleep", sleep)
    is_stale = await burst.wait_out_burst(tenant, context_of(tenant), clock, 1.5)
    assert (slept, is_stale) == (pauses, later_lines > 0)


async def test_a_commit_during_the_pause_outdates_the_context(platform):
    tenant = platform.registry.open(platform.registry.create("Nadia", NOW, TenantState.ACTIVE).tenant_id)
    await tenant.write(lambda tx: tx.status.note_heard(tx.scope.next_id(), NOW))
    context = context_of(tenant)
    await tenant.write(lambda tx: tx.status.raise_version())
    assert await burst.wait_out_burst(tenant, context, SteppedClock(NOW), 0.001)
