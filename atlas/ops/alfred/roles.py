"""The check that every role is running."""

from dataclasses import replace
from datetime import datetime

from atlas.ops.alfred.findings import AlfredReport, HealthCheck, Sighting, followed_up
from atlas.ops.alfred.last_report import latest_report
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.fleet.presence import absent_roles


def check_roles(fleet: Fleet) -> list[Sighting]:
    absent = absent_roles(fleet)
    return [Sighting(HealthCheck.ROLE_ABSENT, detail=f"Not running: {', '.join(absent)}.")] if absent else []


def report_with_roles(fleet: Fleet, now: datetime) -> AlfredReport | None:
    """The latest report, with the roles as they are now: an Alfred who has gone cannot report that himself."""
    if (report := latest_report(fleet)) is None:
        return None
    others = (finding for finding in report.findings if finding.check is not HealthCheck.ROLE_ABSENT)
    return replace(report, findings=(*followed_up(check_roles(fleet), report, now), *others))
