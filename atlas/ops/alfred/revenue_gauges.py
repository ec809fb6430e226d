"""The business's gauges. They read a month of the ledger, so they are not worked out in every round."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from prometheus_client.core import GaugeMetricFamily, Metric

from atlas.domain.business.revenue import DOLLARS
from atlas.ops.views.revenue import RevenueNow, revenue_now
from atlas.tenants.fleet.handle import Fleet

EVERY = timedelta(minutes=5)


@dataclass
class RevenueGauges:
    _taken_at: datetime | None = None
    _metrics: list[Metric] = field(default_factory=list)

    def read(self, fleet: Fleet, now: datetime) -> list[Metric]:
        if self._taken_at is None or abs(now - self._taken_at) >= EVERY:
            self._metrics, self._taken_at = _metrics(revenue_now(fleet, now)), now
        return self._metrics


def _metrics(seen: RevenueNow) -> list[Metric]:
    def by_plan(name: str, meaning: str, figure: str) -> Metric:
        return _gauge(name, meaning, "plan", {plan.plan: getattr(plan, figure) for plan in seen.plans})

    def ratio(name: str, meaning: str, value: float | None) -> Metric:
        return GaugeMetricFamily(name, meaning, math.nan if value is None else value)

    by_currency = {DOLLARS: seen.mrr_usd, **seen.other_currencies}
    return [
        _gauge("atlas_mrr", "Monthly recurring revenue, in each currency's own units.", "currency", by_currency),
        by_plan("atlas_plan_mrr_dollars", "Monthly recurring revenue that is in dollars.", "mrr_usd"),
        by_plan("atlas_plan_paying", "Traders who pay.", "paying"),
        by_plan("atlas_plan_trialing", "Traders on a trial.", "trialing"),
        by_plan("atlas_plan_model_cost_dollars", "The model's cost in the last 30 days.", "model_cost_usd"),
        ratio("atlas_margin_ratio", "The share of revenue that the model's cost leaves.", seen.margin),
        ratio("atlas_churn_ratio", "The share of the last 30 days' payers who have stopped.", seen.churn),
        ratio("atlas_trial_conversion_ratio", "The share of 90 days' ended trials that paid.", seen.trial_conversion),
    ]


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
