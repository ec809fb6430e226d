"""A message finds its day by its time, with Temporal down, and leaves closing the earlier days to the workflow."""

from datetime import date

import pytest

from atlas.activities.schedule import read_schedule
from atlas.domain.messages import ChannelName, TraderMessage
from atlas.domain.status import TenantState
from atlas.messaging.intake import Arrival, Intake
from atlas.runtime.wiring.billing import Billing
from atlas.shared.helplines import load_helplines
from tests.fakes.traders import local, user_md

MONDAY = date(2026, 3, 2)


class NoTemporal:
    async def wake(self, _tenant_id, _reason):
        return False


def trader(platform):
    invitation = platform.registry.create("Nadia", platform.clock.now(), TenantState.ACTIVE, user_md=user_md())
    tenant = platform.registry.open(invitation.tenant_id)
    plan_day(platform, tenant)
    return tenant


def plan_day(platform, tenant):
    with tenant.writing() as tx:
        read_schedule(tx, platform.clock.now())


async def write(platform, tenant, text):
    commands = Billing(platform, NoTemporal(), "", None).commands
    intake = Intake(platform.releases, load_helplines(None), NoTemporal(), platform.clock, commands)
    await intake.receive(tenant, Arrival(ChannelName.WEB, str(platform.clock.now()), TraderMessage(text=text)))


def record(tx):
    status = tx.status
    return {
        "days": [(each.day, each.fact) for each in tx.journal.entries() if each.fact.kind == "day_closed"],
        "wake-ups": [(each.day, each.touchpoint, each.reason) for each in tx.wakeups.since()],
        "messages": [each.day for each in tx.conversation.after(0)],
        "silence": (status.silence_days, status.soft_touches, status.missed_sundays, status.returned_on),
        "today": (status.day, tx.days.get(status.day).spoke, status.owed),
    }


@pytest.mark.parametrize(
    ("moments", "text", "day"),
    [
        (["2026-03-03 08:00"], "Morning", date(2026, 3, 3)),
        (["2026-03-04 00:30"], "Still up", date(2026, 3, 3)),
        (["2026-03-17 10:00"], "I'm back", date(2026, 3, 17)),
        (["2026-03-06 10:00", "2026-03-06 11:00", "2026-03-10 10:00"], "Here again", date(2026, 3, 10)),
        (["2026-03-05 10:00"], "I want to kill myself", date(2026, 3, 5)),
    ],
)
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.slow
async def test_days_closed_after_a_message_end_as_if_they_had_been_closed_before_it(platform, moments, text, day):
    late, in_time = trader(platform), trader(platform)
    for moment in moments:
        platform.clock.set(local(moment))
        plan_day(platform, in_time)
        for tenant in (late, in_time):
            await write(platform, tenant, text)

    assert await late.read(lambda tx: (tx.status.day, tx.journal.entries(), tx.wakeups.since())) == (MONDAY, [], [])
    plan_day(platform, late)
    closed_late = await late.read(record)
    assert closed_late["messages"][-1] == day
    assert closed_late["days"]
    assert closed_late == await in_time.read(record)
