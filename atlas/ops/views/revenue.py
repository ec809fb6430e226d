"""Revenue against the model's cost, for the console, `atlas revenue`, the API and the gauges. It needs no key."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from atlas.billing.revenue import figures
from atlas.billing.revenue.figures import History, RevenuePeriod
from atlas.domain.business.money import dollars
from atlas.domain.business.plans import FREE
from atlas.domain.business.revenue import DOLLARS, NOTHING, Earning, RevenueStage
from atlas.domain.status import TenantState
from atlas.tenants.db.tables.core import ledger, tenants
from atlas.tenants.db.tables.totals import SPEND_TABLES
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.totals import spent_since
from atlas.tenants.records.revenue import every_history

WINDOW = timedelta(days=30)
TRIAL_WINDOW = timedelta(days=90)
MONTHS = 12
TRADERS_LISTED = 10


@dataclass(frozen=True)
class RevenueSummary:
    """Revenue as it stands, against the last 30 days' cost."""

    mrr_usd: float
    other_currencies: dict[str, float]
    """Monthly revenue that is not in dollars, by currency. It is in no figure in dollars."""
    paying: int
    unpriced: int
    """Those of the paying for whom Stripe gives no fixed amount."""
    trialing: int
    model_cost_usd: float
    margin: float | None
    """The share of `mrr_usd` that the cost leaves. Payers outside `mrr_usd` are outside this too."""

    @property
    def written(self) -> str:
        """The monthly revenue, with each currency apart."""
        others = [f"{amount:,.2f} {currency.upper()}" for currency, amount in self.other_currencies.items()]
        others += ["unknown"] * bool(self.unpriced)
        return " + ".join([f"${self.mrr_usd:,.2f}"] * bool(self.mrr_usd or not others) + others)


@dataclass(frozen=True)
class PlanTakings(RevenueSummary):
    plan: str


@dataclass(frozen=True)
class TraderTakings(RevenueSummary):
    id: str
    plan: str


@dataclass(frozen=True)
class RevenueNow(RevenueSummary):
    as_of: datetime
    overdue_mrr_usd: float
    churn: float | None
    churned: int
    trials_ended: int
    trials_converted: int
    trial_conversion: float | None
    plans: list[PlanTakings]


@dataclass(frozen=True)
class RevenueMonth:
    """Revenue and payers are as they stood at its end."""

    month: str
    mrr_usd: float
    other_currencies: dict[str, float]
    paying: int
    new: int
    churned: int
    churn: float | None
    trials_started: int
    model_cost_usd: float


@dataclass(frozen=True)
class RevenueCohort:
    month: str
    size: int
    retained: list[float]
    """The share that was paying at the end of that month, and of each month since."""


@dataclass(frozen=True)
class RevenueReport(RevenueNow):
    months: list[RevenueMonth]
    cohorts: list[RevenueCohort]
    traders: list[TraderTakings]
    """The least profitable first."""


@dataclass(frozen=True)
class _Books:
    histories: Mapping[str, History]
    earnings: Mapping[str, Earning]
    costs: Mapping[tuple[str | None, str], int]
    """By trader, of whom the wiped are None, and by the plan that they were on at the time."""


def revenue_now(fleet: Fleet, now: datetime) -> RevenueNow:
    with fleet.reading() as connection:
        return _headline(_read(connection, now), now)


def revenue_report(fleet: Fleet, now: datetime, most_traders: int | None = TRADERS_LISTED) -> RevenueReport:
    months = figures.months_to(now, MONTHS)
    with fleet.reading() as connection:
        books = _read(connection, now)
        spent = [spent_since(connection, month.start, month.end) for month in months]
        present = dict(connection.execute(_PRESENT).all())
    histories = books.histories.values()
    rows = [_month(histories, month, cost) for month, cost in zip(months, spent, strict=True)]
    while len(rows) > 1 and not (rows[0].paying or rows[0].new or rows[0].trials_started or rows[0].model_cost_usd):
        del rows[0]
    cohorts = [
        RevenueCohort(f"{month.start:%Y-%m}", size, [round(count / size, 4) for count in counts])
        for month, size, counts in figures.cohorts(histories, months)
    ]
    traders = _traders(books, present)[:most_traders]
    return RevenueReport(**vars(_headline(books, now)), months=rows, cohorts=cohorts, traders=traders)


def caveats(report: RevenueSummary) -> list[str]:
    """What the figures in dollars leave out."""
    others = ", ".join(f"{amount:,.2f} {currency.upper()}" for currency, amount in report.other_currencies.items())
    notes = [f"{others} a month comes in besides. It is not converted, and is in no figure in dollars."] * bool(others)
    if report.unpriced:
        notes.append(
            f"Stripe gives no fixed amount for {report.unpriced:,} of the paying, so they add no revenue here. "
            "Check that the key may read coupons, and that their price is a flat one in its own currency."
        )
    return notes


_PRESENT = sa.select(tenants.c.id, tenants.c.plan).where(tenants.c.state != TenantState.WIPED)


def _read(connection: sa.Connection, now: datetime) -> _Books:
    # A whole hour, since that is how finely the wiped are counted.
    since = (now - WINDOW).replace(minute=0, second=0, microsecond=0)
    histories, costs = every_history(connection), Counter[tuple[str | None, str]]()
    for table in SPEND_TABLES:
        keys = [table.c.plan, ledger.c.tenant_id] if table is ledger else [table.c.plan]
        query = sa.select(sa.func.sum(table.c.amount), *keys).where(table.c.at.between(since, now)).group_by(*keys)
        for amount, plan, *trader in connection.execute(query):
            costs[trader[0] if trader else None, plan or FREE] += int(amount)
    return _Books(histories, {each: figures.earning_at(history, now) for each, history in histories.items()}, costs)


def _headline(books: _Books, now: datetime) -> RevenueNow:
    earnings, histories = books.earnings.values(), books.histories.values()
    turnover = figures.turnover(histories, RevenuePeriod(now - WINDOW, now))
    trials = figures.trials(histories, RevenuePeriod(now - TRIAL_WINDOW, now))
    plans = []
    for name in {*(each.plan for each in earnings if each.plan), *(plan for _, plan in books.costs)}:
        costs = {key: cost for key, cost in books.costs.items() if key[1] == name}
        plans.append(PlanTakings(**vars(_takings(books, [e for e in earnings if e.plan == name], costs)), plan=name))
    return RevenueNow(
        **vars(_takings(books, earnings, books.costs)),
        as_of=now,
        overdue_mrr_usd=_cents(sum(each.micro_dollars for each in earnings if each.stage is RevenueStage.OVERDUE)),
        churn=turnover.churn,
        churned=turnover.left,
        trials_ended=trials.ended,
        trials_converted=trials.converted,
        trial_conversion=figures.share(trials.converted, trials.ended),
        plans=sorted(plans, key=lambda each: (-each.mrr_usd, each.plan)),
    )


def _takings(
    books: _Books, earnings: Collection[Earning], costs: Mapping[tuple[str | None, str], int]
) -> RevenueSummary:
    revenue = sum(each.micro_dollars for each in earnings)
    comparable = sum(cost for (trader, _), cost in costs.items() if _in_dollars(books.earnings.get(trader or "")))
    return RevenueSummary(
        _cents(revenue),
        _other_currencies(earnings),
        sum(each.pays for each in earnings),
        sum(each.monthly is None for each in earnings),
        sum(each.stage is RevenueStage.TRIAL for each in earnings),
        dollars(sum(costs.values())),
        figures.margin(revenue, comparable),
    )


def _traders(books: _Books, plans: Mapping[str, str | None]) -> list[TraderTakings]:
    costs: dict[str | None, dict[tuple[str | None, str], int]] = {}
    for key, cost in books.costs.items():
        costs.setdefault(key[0], {})[key] = cost
    # Someone who has left is listed under the plan that their cost was on.
    former = {trader: plan for trader, plan in books.costs if plan != FREE}
    rows = [
        TraderTakings(
            **vars(_takings(books, [earning], costs.get(each, {}))), id=each, plan=plan or former.get(each, FREE)
        )
        for each, plan in plans.items()
        if (earning := books.earnings.get(each, NOTHING)) != NOTHING or each in costs
    ]
    return sorted(rows, key=lambda r: (not _in_dollars(books.earnings.get(r.id)), r.mrr_usd - r.model_cost_usd, r.id))


def _month(histories: Collection[History], month: RevenuePeriod, cost: int) -> RevenueMonth:
    earnings, turnover = [figures.earning_at(each, month.end) for each in histories], figures.turnover(histories, month)
    return RevenueMonth(
        f"{month.start:%Y-%m}",
        _cents(sum(each.micro_dollars for each in earnings)),
        _other_currencies(earnings),
        sum(each.pays for each in earnings),
        turnover.joined,
        turnover.left,
        turnover.churn,
        figures.trials(histories, month).started,
        dollars(cost),
    )


def _in_dollars(earning: Earning | None) -> bool:
    """Whether all that they pay, which may be nothing, is known in dollars."""
    return earning is None or not earning.pays or earning.micro_dollars > 0


def _other_currencies(earnings: Collection[Earning]) -> dict[str, float]:
    totals = Counter[str]()
    for each in earnings:
        if each.monthly and each.currency and each.currency != DOLLARS:
            totals[each.currency] += each.monthly
    return {currency: _cents(total) for currency, total in sorted(totals.items())}


def _cents(millionths: int) -> float:
    return round(dollars(millionths), 2)
