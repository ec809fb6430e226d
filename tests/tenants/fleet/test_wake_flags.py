"""The sweep's hold on traders' rows."""

from atlas.domain.status import TenantState
from tests.fakes.postgres import only_on_postgres


@only_on_postgres
def test_the_sweep_passes_over_a_trader_whose_row_is_held_and_takes_each_flag_once(platform):
    busy, free = (platform.registry.create("N", platform.clock.now(), TenantState.ACTIVE).tenant_id for _ in range(2))
    with platform.registry.open(busy).writing():
        assert platform.fleet.take_flagged(10, 60) == [free]
    assert platform.fleet.take_flagged(10, 60) == [busy]
    assert platform.fleet.take_flagged(10, 60) == []
