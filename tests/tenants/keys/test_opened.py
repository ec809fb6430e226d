from contextlib import suppress
from datetime import date, timedelta

import pytest

from atlas.domain.journal.facts import Author, Dated, Plan
from atlas.domain.status import TenantState
from atlas.insight.record.chronicle import Chronicle
from atlas.insight.record.record import Record
from atlas.tenants.keys import opened
from atlas.tenants.keys.opened import Opened, OpenedCache
from tests.fakes.traders import user_md
from tests.insight import journals


@pytest.fixture
def tenant(platform):
    made = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, user_md=user_md())
    return platform.registry.open(made.tenant_id)


def test_tenants_share_no_value_and_the_oldest_makes_room():
    cache = OpenedCache()
    handles = [Opened(f"t{number}", cache) for number in range(4)]
    for number, each in enumerate(handles):
        each.follow(0)
        each.keep("form", "same", number, opened.MOST_BYTES // 40)
    assert [each.last("form")[1] for each in handles] == [None, 1, 2, 3]


@pytest.mark.parametrize("ending", ["erasure", "wipe"])
def test_what_was_opened_is_shared_by_transactions_until_words_are_erased(platform, tenant, ending):
    with tenant.reading() as first, tenant.reading() as second:
        assert first.documents.profile is second.documents.profile
    kept = first.scope.cipher.opened
    assert kept.last("profile")[1].name == first.documents.profile.name
    if ending == "wipe":
        platform.wiper.wipe(tenant.id, platform.clock.now(), "operator")
    else:
        with tenant.writing() as tx:
            tx.status.outdate_caches()
    assert kept.last("profile") == (None, None)


def test_entries_that_were_rolled_back_leave_no_trace_in_the_record(platform, tenant):
    now, day = platform.clock.now(), date(2026, 3, 2)
    with suppress(ZeroDivisionError), tenant.writing() as tx:
        tx.journal.append([Dated(day, Plan(rule="never kept"))], now, Author.MODEL)
        assert tx.journal.chronicle().sheet(day).plan.rule == "never kept"
        raise ZeroDivisionError
    with tenant.writing() as tx:
        tx.journal.append([Dated(day, Plan(trigger="kept"))], now, Author.MODEL)
        assert tx.journal.chronicle().sheet(day).plan == Plan(trigger="kept")


def test_a_chronicle_that_grew_entry_by_entry_is_the_one_read_afresh():
    entries = list(journals.lifelike(9).entries)
    entries.append(entries.pop(3))  # a late word about an earlier day
    grown = Chronicle(Record(), ())
    for count, entry in enumerate(entries, 1):
        grown, afresh = grown.followed_by((entry,)), Chronicle(Record(), tuple(entries[:count]))
        assert grown.record == afresh.record
        assert grown.record_before(entry.day - timedelta(days=1)) == afresh.record_before(entry.day - timedelta(days=1))
