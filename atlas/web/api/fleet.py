"""The routes about everyone: the fleet at a glance, alerts, releases and the audit log."""

from dataclasses import dataclass
from datetime import date, datetime

from fastapi import HTTPException
from pydantic import Field

from atlas.clock import Clock
from atlas.domain.business.money import dollars
from atlas.domain.operating.operators import OperatorRole
from atlas.domain.status import AlertKind
from atlas.ops.actions.coaching import Interventions
from atlas.ops.alfred.roles import report_with_roles
from atlas.ops.pager import meaning_of
from atlas.ops.views.conduct_audit import audit
from atlas.ops.views.fleet_summary import summary
from atlas.tenants.fleet.audit_log import latest
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.releases import Releases
from atlas.web.api.paging import PAGE, Cursor, Limit, cursor_at, row_of
from atlas.web.api.router import Actor, Api, Shown


class FleetDayItem(Shown):
    day: date
    spent_usd: float
    wrote: int
    debriefed: int


class FindingItem(Shown):
    check: str
    meaning: str
    detail: str
    since: datetime
    traders: list[str]


class FleetDetails(Shown):
    states: dict[str, int]
    flags: dict[str, int]
    coached: int
    heard_this_week: int
    spent_in_24_hours_usd: float
    deliveries: dict[str, int] = Field(description="Touchpoints in the last 24 hours, by what became of them.")
    stand_downs: dict[str, int]
    days: list[FleetDayItem]
    alfred_looked_at: datetime | None
    findings: list[FindingItem]


class AlertItem(Shown):
    id: str
    raised_at: datetime
    kind: AlertKind
    tenant: str | None
    stripe_id: str | None
    helplines: str | None = Field(description="For a crisis: what became of the reply.")
    meaning: str


class AlertList(Shown):
    items: list[AlertItem]


class Acknowledgement(Shown):
    id: str
    acknowledged: bool


class TurnTally(Shown):
    turns: int
    counts: dict[str, int]


class ConductDetails(Shown):
    model: TurnTally = Field(description="Of the turns in which the model answered.")
    platform: TurnTally = Field(description="Of all turns.")


class ReleaseItem(Shown):
    id: str
    published_at: datetime | None
    current: bool
    rolled_back: bool
    own_files: list[str]
    conduct: ConductDetails | None


class ReleaseList(Shown):
    items: list[ReleaseItem]


class AuditItem(Shown):
    at: datetime
    tenant: str | None
    actor: str
    action: str
    detail: str


class AuditPage(Shown):
    items: list[AuditItem]
    next: str | None


@dataclass(frozen=True)
class FleetRoutes:
    fleet: Fleet
    releases: Releases
    interventions: Interventions
    clock: Clock

    def add_to(self, api: Api) -> None:
        api.add("GET", "/fleet", self.get_fleet, OperatorRole.VIEWER)
        api.add("GET", "/alerts", self.list_alerts, OperatorRole.VIEWER)
        api.add("POST", "/alerts/{alert_id}/acknowledge", self.acknowledge_alert, OperatorRole.SUPPORT)
        api.add("GET", "/releases", self.list_releases, OperatorRole.VIEWER)
        api.add("POST", "/releases/{release_id}/roll-back", self.roll_back_release, OperatorRole.OWNER)
        api.add("GET", "/audit-log", self.list_audit_log, OperatorRole.VIEWER)

    def get_fleet(self) -> FleetDetails:
        now = self.clock.now()
        seen, report = summary(self.fleet, now), report_with_roles(self.fleet, now)
        findings = report.findings if report else ()
        derived = {
            "spent_in_24_hours_usd": dollars(seen.spent_in_24_hours),
            "days": [vars(day) | {"spent_usd": dollars(day.spent)} for day in seen.days],
            "alfred_looked_at": report and report.at,
            "findings": [vars(each) | {"meaning": each.check.meaning} for each in findings],
        }
        return FleetDetails.model_validate(vars(seen) | derived)

    def list_alerts(self) -> AlertList:
        """Those that nobody has acknowledged, the most urgent first."""
        rows = (
            vars(alert) | {"tenant": alert.tenant_id, "helplines": alert.reply, "meaning": meaning_of(alert)}
            for alert in self.fleet.open_alerts()
        )
        return AlertList(items=list(map(AlertItem.model_validate, rows)))

    def acknowledge_alert(self, alert_id: str, by: Actor) -> Acknowledgement:
        """Stops it repeating. It does not end a hold."""
        if not self.interventions.acknowledge(alert_id, by=by):
            raise HTTPException(404, "No alert with that id is open.")
        return Acknowledgement(id=alert_id, acknowledged=True)

    def list_releases(self) -> ReleaseList:
        """The newest first, each with how the coach behaved under it."""
        audited = {each.release: each for each in audit(self.fleet)}
        rows = (vars(each) | {"conduct": audited.get(each.id)} for each in self.releases.history())
        return ReleaseList(items=list(map(ReleaseItem.model_validate, rows)))

    def roll_back_release(self, release_id: str, by: Actor) -> ReleaseList:
        """Undoes this release, if it is still the current one."""
        self.interventions.roll_back(release_id, by=by)
        return self.list_releases()

    def list_audit_log(self, tenant: str | None = None, limit: Limit = PAGE, cursor: Cursor = None) -> AuditPage:
        """The newest first."""
        tenant_id = None if tenant is None else self.fleet.status(tenant).id
        rows = latest(self.fleet, limit + 1, tenant_id, before=row_of("log", cursor))[::-1]
        items = [AuditItem.model_validate(vars(row.deed) | {"tenant": row.tenant_id}) for row in rows[:limit]]
        return AuditPage(items=items, next=cursor_at("log", rows[limit - 1].id) if len(rows) > limit else None)
