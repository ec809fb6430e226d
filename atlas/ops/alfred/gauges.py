"""The fleet's gauges. Alfred's process alone exports them, so adding up processes never counts a trader twice."""

import time
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from atlas.domain.business.money import dollars
from atlas.domain.delivery import IN_FLIGHT
from atlas.domain.status import AlertKind, TenantState
from atlas.ops.alfred.findings import AlfredRepair, AlfredReport, HealthCheck
from atlas.policy.day.silence import LADDER
from atlas.tenants.db.scope import Condition
from atlas.tenants.db.tables.core import alerts, outbox, tenants
from atlas.tenants.fleet.bot_list import bot_loads
from atlas.tenants.fleet.handle import COACHED, Fleet
from atlas.tenants.fleet.totals import spent_since

_DAY = timedelta(days=1)
_COUNT = sa.func.count()


class Gauges(Collector):
    """A scrape reads what the last round left here, and never waits for the database."""

    def __init__(self) -> None:
        self._published: Sequence[Metric] = ()
        self._repairs = Counter(dict.fromkeys(AlfredRepair, 0))

    def describe(self) -> Iterable[Metric]:
        return ()

    def collect(self) -> Iterable[Metric]:
        repairs = CounterMetricFamily("atlas_alfred_repairs", "What Alfred has repaired.", labels=["repair"])
        for repair, count in self._repairs.items():
            repairs.add_metric([repair], count)
        return [*self._published, repairs]

    def publish(self, report: AlfredReport, census: Sequence[Metric], seconds: float) -> None:
        self._repairs.update(report.repairs)
        found = {finding.check: len(finding.traders) or 1 for finding in report.findings}
        findings = {check.value: found.get(check, 0) for check in HealthCheck}
        self._published = [
            _by("check", "atlas_alfred_findings", "Traders that fail a check, or 1 for the platform.", findings),
            GaugeMetricFamily("atlas_alfred_last_run_timestamp_seconds", "When the last round ended.", time.time()),
            GaugeMetricFamily("atlas_alfred_run_duration_seconds", "How long the last round took.", seconds),
            *census,
        ]


def take_census(fleet: Fleet, now: datetime) -> list[Metric]:
    with fleet.reading() as connection:
        return [
            *_traders(connection, now),
            *_retention(connection, now),
            *_work(connection, now),
            _bots(connection, now),
        ]


def _traders(connection: sa.Connection, now: datetime) -> list[Metric]:
    row, last_rung = tenants.c, len(LADDER) - 1
    states = {state.value: row.state == state for state in TenantState}
    silence = {str(days): row.silence_days == days for days in range(last_rung)}
    silence[f"{last_rung}+"] = row.silence_days >= last_rung
    conditions = {
        "onboarding": ~row.onboarded,
        "web_only": ~row.on_telegram,
        "on_hold": row.hold_since.is_not(None),
        "unreachable": row.unreachable_since.is_not(None),
        "budget_spent": row.budget_spent & (row.budget_until > now),
    }
    heard = {f"{days}d": row.last_heard_at >= now - days * _DAY for days in (1, 7, 30)}
    return [
        _by("state", "atlas_tenants", "Traders by the state of their subscription.", _tally(connection, states)),
        _by(
            "days",
            "atlas_tenants_by_silence",
            "Coached traders by trading days in a row without a word.",
            _tally(connection, silence, COACHED),
        ),
        _by(
            "condition",
            "atlas_tenants_by_condition",
            "Coached traders in each condition. These overlap.",
            _tally(connection, conditions, COACHED),
        ),
        _by("within", "atlas_tenants_heard", "Coached traders who wrote lately.", _tally(connection, heard, COACHED)),
    ]


def _retention(connection: sa.Connection, now: datetime) -> list[Metric]:
    started = tenants.c.state != TenantState.INVITED
    engaged = COACHED & (tenants.c.last_heard_at >= now - 7 * _DAY)
    ages = {f"{days}d": tenants.c.created_at <= now - days * _DAY for days in (14, 30, 90)}
    new = connection.scalar(sa.select(_COUNT).where(started, tenants.c.created_at > now - _DAY))
    return [
        GaugeMetricFamily("atlas_tenants_new", "Traders who joined in the last 24 hours.", new or 0),
        _by(
            "age",
            "atlas_cohort_joined",
            "Traders who joined at least this long ago.",
            _tally(connection, ages, started),
        ),
        _by(
            "age",
            "atlas_cohort_engaged",
            "Those of them who wrote in the last week.",
            _tally(connection, ages, engaged),
        ),
    ]


def _work(connection: sa.Connection, now: datetime) -> list[Metric]:
    kinds = {kind.value: alerts.c.kind == kind for kind in AlertKind}
    waiting_since = connection.scalar(sa.select(sa.func.min(tenants.c.waiting_since)).where(COACHED))
    queued = connection.scalar(sa.select(_COUNT).where(outbox.c.delivery.in_(IN_FLIGHT)))
    spent = spent_since(connection, now - _DAY, now)
    return [
        _by(
            "kind",
            "atlas_open_alerts",
            "Alerts that nobody has acknowledged.",
            _tally(connection, kinds, alerts.c.acknowledged_at.is_(None)),
        ),
        GaugeMetricFamily(
            "atlas_oldest_unanswered_seconds",
            "The longest that any trader is now waiting for an answer.",
            time.time() - waiting_since if waiting_since else 0,
        ),
        GaugeMetricFamily("atlas_outbox_messages", "Messages on their way to Telegram.", queued or 0),
        GaugeMetricFamily("atlas_recent_spend_dollars", "The ledger's last 24 hours.", dollars(spent)),
    ]


def _bots(connection: sa.Connection, now: datetime) -> Metric:
    traders = {str(load.id): load.traders for load in bot_loads(connection, now)}
    return _by("bot", "atlas_bot_traders", "Coached traders on each Telegram bot, by its id.", traders)


def _tally(connection: sa.Connection, groups: Mapping[str, Condition], *where: Condition) -> dict[str, int]:
    counts = connection.execute(sa.select(*(_COUNT.filter(group) for group in groups.values())).where(*where)).one()
    return dict(zip(groups, counts, strict=True))


def _by(label: str, name: str, meaning: str, values: Mapping[str, int]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
