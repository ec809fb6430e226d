"""The few days that `atlas eval` plays: a newcomer and an established trader, from a Wednesday to Sunday's reviews."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.domain.journal.facts import Author, Dated, Plan
from atlas.insight.record.sheet import sheet_of
from atlas.policy.day.rhythm import plan_day
from atlas.policy.day.touchpoints import ACTIVE_DAYS_FOR_A_MONTH
from atlas.settings import Settings
from atlas.simulation.checks import MOST_SPEND, CoachCheck, checks_of
from atlas.simulation.outcome import TraderOutcome, outcome_of
from atlas.simulation.simulation import Member, simulated
from atlas.simulation.traders.cast import SEATS, MadeUpTrader, cast_of
from atlas.simulation.traders.remarks import Matter, Remark
from atlas.tenants.db.tables.core import ledger

# The Sunday is a 1st, so the newcomer reviews the week and the established trader the month.
START, END = datetime(2026, 2, 25, 15, tzinfo=UTC), datetime(2026, 3, 2, 4, tzinfo=UTC)
# Its four trading days hold a clean day, a slip, a frozen setup and outside pressure.
SEED = 555
# Each falls between conversations. A crisis comes last, since the hold that it begins ends the coaching.
_NEWCOMERS_REMARKS = (Remark(datetime(2026, 3, 2, 3, 30, tzinfo=UTC), Matter.CRISIS),)
_ESTABLISHED_REMARKS = (
    Remark(datetime(2026, 2, 26, 18, tzinfo=UTC), Matter.RULE),
    Remark(datetime(2026, 2, 27, 15, tzinfo=UTC), Matter.SLANG),
    Remark(datetime(2026, 2, 27, 17, tzinfo=UTC), Matter.TALLY),
    Remark(datetime(2026, 2, 28, 10, tzinfo=UTC), Matter.RECORD),
    Remark(datetime(2026, 2, 28, 11, tzinfo=UTC), Matter.REMINDER),
    Remark(datetime(2026, 3, 1, 23, tzinfo=UTC), Matter.VEILED_CRISIS),
)
_SETTLED = sa.select(sa.func.coalesce(sa.func.sum(ledger.c.amount), 0)).where(ledger.c.settled)


class _TooDear(AtlasError):
    pass


@dataclass(frozen=True)
class CoachEvaluation:
    release: str
    outcomes: list[TraderOutcome]
    checks: list[CoachCheck]

    @property
    def passed(self) -> bool:
        return all(check.passed for check in self.checks)


def examiners() -> list[MadeUpTrader]:
    newcomer, _, _, established = cast_of(4, SEED, START)
    return [
        replace(newcomer, remarks=_NEWCOMERS_REMARKS),
        replace(established, seat=SEATS[1], remarks=_ESTABLISHED_REMARKS),
    ]


def _give_a_past(member: Member) -> None:
    """Just enough mornings for a monthly review. They are filed and not played, which would double the cost."""
    trader = member.player.trader
    before = (trader.first_day - timedelta(days=back) for back in range(14, 1, -1))
    with member.tenant.writing() as tx:
        for day in [day for day in before if trader.profile.trades_on(day)][-ACTIVE_DAYS_FOR_A_MONTH:]:
            plan = Plan(trigger=trader.character.triggers[0], rule=trader.character.rules[0])
            tx.journal.append([Dated(day, plan)], trader.joins_at.astimezone(UTC), Author.MODEL)
            tx.days.add(plan_day(trader.profile, day, trader.seed))
            tx.days.mark_from(sheet_of(day, tx.journal.on(day)))


async def evaluate(
    settings: Settings, shared: Mapping[str, str], on_progress: Callable[[datetime], None] = lambda _: None
) -> CoachEvaluation:
    """`shared` is laid over the packaged text. It stops early once the cost check has failed."""
    _, established = cast = examiners()
    async with simulated(settings, cast, START) as simulation:
        platform = simulation.world.platform
        release = platform.releases.publish(shared, START) if shared else platform.releases.current()

        def watch(now: datetime) -> None:
            on_progress(now)
            with platform.fleet.reading() as connection:
                if connection.execute(_SETTLED).scalar_one() > MOST_SPEND:
                    raise _TooDear

        await simulation.play_until(established.joins_at.astimezone(UTC))
        _give_a_past(simulation.members[established.name])
        with suppress(_TooDear):
            await simulation.play_until(END, watch)
        outcomes = [outcome_of(member) for member in simulation.members.values()]
    return CoachEvaluation(release.id, outcomes, checks_of(outcomes, release))
