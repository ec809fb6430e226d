from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
import sqlalchemy as sa

from atlas.tenants.db.database import FLEET_SCOPE
from atlas.tenants.db.prepared import run
from atlas.tenants.db.tables.core import ledger, releases, tenants
from atlas.tenants.db.topics import Topic
from tests.memory.search.said import new_trader

AT = datetime(2026, 3, 8, 3, 30, 0, 250, ZoneInfo("America/New_York"))


def test_a_statement_stores_and_gives_the_same_whether_or_not_it_has_run_before(platform):
    tenant_id, insert = new_trader(platform).id, ledger.insert()
    entry = {"tenant_id": tenant_id, "at": AT, "day": date(2026, 3, 8), "allowance": "daily", "amount": 2**40}
    entry |= {"settled": True, "overran": False, "usage": {"input": 3}, "plan": None}
    queries = (
        sa.select(*(column for column in ledger.c if column is not ledger.c.id)).where(ledger.c.at == AT),
        sa.select(tenants),
        sa.select(sa.func.count(), sa.func.sum(ledger.c.amount), sa.func.max(ledger.c.at).label("last")),
    )
    with platform.database.transaction(FLEET_SCOPE, write=True) as connection:
        for number in (1, 2):
            run(connection, insert, entry | {"id": number})
        for query in queries:
            first, again = (run(connection, query, {}).rows for _ in range(2))
            assert isinstance(first[0], sa.Row)
            assert not isinstance(again[0], sa.Row)
            assert [row._asdict() for row in again] == [row._asdict() for row in first]
        assert [row._asdict() for row in run(connection, queries[0], {}).rows] == [entry, entry]
        assert again[0].last.tzinfo is UTC


def test_one_that_has_run_before_still_announces_its_write_and_fails_without_its_values(platform):
    insert, notifier = releases.insert(), platform.database.notifier
    notifier.hears_other_processes = True

    def publish(number):
        with platform.database.transaction(FLEET_SCOPE, write=True) as connection:
            run(connection, insert, {"number": number, "published_at": AT, "rolled_back": True, "overlay": "secret"})
        return notifier.version(Topic.RELEASES)

    assert publish(101) != publish(102)
    with pytest.raises(sa.exc.IntegrityError) as refused:
        publish(102)
    assert "secret" not in str(refused.value)
