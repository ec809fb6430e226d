"""The pages about everyone: the fleet at a glance, alerts, releases and the audit log."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from math import ceil

from markupsafe import Markup

from atlas.clock import Clock
from atlas.domain.business.money import dollars
from atlas.domain.delivery import IN_FLIGHT, Delivery
from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.domain.status import AlertKind
from atlas.ops.actions.coaching import Interventions
from atlas.ops.alfred.roles import report_with_roles
from atlas.ops.pager import meaning_of
from atlas.ops.views.conduct_audit import MODEL_HEADINGS, PLATFORM_HEADINGS, Conduct, Share, TurnCounts, audit, measures
from atlas.ops.views.fleet_summary import FleetDay, summary
from atlas.ops.views.trader_list import PAGE_SIZE, Flag, TraderFilter, roster
from atlas.ops.views.trader_summary import name_of
from atlas.tenants.fleet.audit_log import latest
from atlas.tenants.fleet.bot_list import bot_loads
from atlas.tenants.fleet.handle import Alert, Fleet
from atlas.tenants.registry import Registry
from atlas.tenants.releases import Releases
from atlas.web.charts import Format, Point, bar_chart
from atlas.web.console.gate import ConsolePage, ConsoleRequest, Done, Gate
from atlas.web.console.wording import day, money

# Alfred's slowest setting is a round every two minutes.
ALFRED_OVERDUE_AFTER = timedelta(minutes=5)
LOG_ENTRIES = 200
RELEASES_LISTED = 10


@dataclass(frozen=True)
class Compared:
    measure: str
    before: Share
    after: Share


@dataclass(frozen=True)
class FleetPages:
    fleet: Fleet
    registry: Registry
    releases: Releases
    interventions: Interventions
    clock: Clock

    def add_to(self, gate: Gate) -> None:
        gate.page("", self.overview, OperatorRole.VIEWER)
        gate.page("/alerts", self.alerts, OperatorRole.VIEWER)
        gate.change("/alerts/{alert}/acknowledge", self.acknowledge, OperatorRole.SUPPORT)
        gate.page("/releases", self.release_history, OperatorRole.VIEWER)
        gate.change("/releases/roll-back", self.roll_back, OperatorRole.OWNER)
        gate.page("/log", self.log, OperatorRole.VIEWER)

    def overview(self, _visit: ConsoleRequest) -> ConsolePage:
        now = self.clock.now()
        seen, report, alerts = summary(self.fleet, now), report_with_roles(self.fleet, now), self.fleet.open_alerts()
        sent, waiting = seen.deliveries[Delivery.SENT], sum(seen.deliveries[each] for each in IN_FLIGHT)
        with self.fleet.reading() as connection:
            bots = bot_loads(connection, now)
        values = {
            "fleet": seen,
            "bots": bots,
            "report": report,
            "alfred_overdue": report is not None and now - report.at > ALFRED_OVERDUE_AFTER,
            "alerts": len(alerts),
            "crises": sum(alert.kind is AlertKind.CRISIS for alert in alerts),
            "undelivered": sum(alert.undelivered for alert in alerts),
            "sent": sent,
            "waiting": waiting,
            "lost": seen.deliveries.total() - sent - waiting,
            "spend_chart": daily_chart("Spend each day", seen.days, lambda each: dollars(each.spent), money),
            "engagement_chart": daily_chart(
                "Traders who wrote each day", seen.days, lambda each: each.wrote, _whole, at_least=4
            ),
        }
        return ConsolePage("overview.html", values)

    def alerts(self, visit: ConsoleRequest) -> ConsolePage:
        alerts = self.fleet.open_alerts()
        pages = max(1, ceil(len(alerts) / PAGE_SIZE))
        page = min(page_number(visit), pages)
        shown: list[Alert] = alerts[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
        values = {
            "alerts": shown,
            "page": page,
            "pages": pages,
            "meaning_of": meaning_of,
            "names": self._names(alert.tenant_id for alert in shown),
            "held": roster(self.fleet, self.registry, TraderFilter(flag=Flag.ON_HOLD), self.clock.now()),
        }
        return ConsolePage("alerts.html", values)

    def acknowledge(self, visit: ConsoleRequest) -> Done:
        was_open = self.interventions.acknowledge(visit["alert"], by=visit.actor)
        return Done("/alerts", "acknowledged" if was_open else "not_open")

    def release_history(self, visit: ConsoleRequest) -> ConsolePage:
        history, audited = self.releases.history(RELEASES_LISTED), {each.release: each for each in audit(self.fleet)}
        in_order = list(audited.values())
        values: dict[str, object] = {"history": history, "audited": audited, "before": None, "after": None}
        if in_order:
            before = _chosen(audited, visit["before"]) or in_order[-2:][0]
            after = _chosen(audited, visit["after"]) or in_order[-1]
            values |= {
                "before": before,
                "after": after,
                "model": _compared(MODEL_HEADINGS, before.model, after.model),
                "platform": _compared(PLATFORM_HEADINGS, before.platform, after.platform),
            }
        return ConsolePage("releases.html", values)

    def roll_back(self, visit: ConsoleRequest) -> Done:
        self.interventions.roll_back(visit["release"], by=visit.actor)
        return Done("/releases", "rolled_back")

    def log(self, _visit: ConsoleRequest) -> ConsolePage:
        return ConsolePage("log.html", {"entries": latest(self.fleet, LOG_ENTRIES)[::-1], "most": LOG_ENTRIES})

    def _names(self, tenant_ids: Iterable[str | None]) -> dict[str, str | None]:
        return {each: name_of(self.registry, each) for each in set(tenant_ids) if each}


def page_number(visit: ConsoleRequest) -> int:
    typed = visit["page"] or "1"
    if not (typed.isascii() and typed.isdecimal() and len(typed) < 10 and int(typed) > 0):
        raise AtlasError("A page is a whole number, from 1.")
    return int(typed)


def daily_chart(
    title: str, days: Sequence[FleetDay], value: Callable[[FleetDay], float], text: Format, at_least: float = 0.04
) -> Markup:
    """`at_least` keeps the axis of a quiet fleet in whole traders or cents."""
    points = [Point(day(each.day), value(each), marked=each is days[-1]) for each in days]
    return bar_chart(title, points, span=(0, max(at_least, *(point.value for point in points))), text=text)


def _whole(value: float) -> str:
    return f"{value:,.0f}"


def _chosen(audited: dict[str, Conduct], release: str) -> Conduct | None:
    if release and release not in audited:
        raise AtlasError("No turn has been taken under that release, so there is nothing to compare.")
    return audited.get(release)


def _compared(headings: Sequence[str], before: TurnCounts, after: TurnCounts) -> list[Compared]:
    return [Compared(each, before.share(each), after.share(each)) for each in measures(headings, [before, after])]
