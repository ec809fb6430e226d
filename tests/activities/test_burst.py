from datetime import UTC, datetime, timedelta

import pytest

from atlas.activities import burst
from atlas.domain.status import TenantState
from atlas.simulation.clock.stepper import SteppedClock

NOW = datetime(2026, 3, 2, 10, tzinfo=UTC)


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
    await burst.wait_out_burst(tenant, clock, 1.5)
    assert slept == pauses
