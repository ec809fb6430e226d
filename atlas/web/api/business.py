"""The routes for running Atlas as a business: revenue, and announcements."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Query

from atlas.clock import Clock
from atlas.domain.operating.operators import OperatorRole
from atlas.ops.actions.announcements import Announced, AnnouncementPreview, Announcements
from atlas.ops.views.announcements import AnnouncementProgress, latest_announcements
from atlas.ops.views.revenue import TRADERS_LISTED, RevenueReport, revenue_report
from atlas.tenants.fleet.handle import Fleet
from atlas.web.api.router import Actor, Api, Body, Shown


class AnnouncementText(Body):
    text: str


class AnnouncementList(Shown):
    items: list[AnnouncementProgress]


class Withdrawal(Shown):
    id: str
    withdrawn: int


@dataclass(frozen=True)
class BusinessRoutes:
    fleet: Fleet
    announcements: Announcements
    clock: Clock

    def add_to(self, api: Api) -> None:
        api.add("GET", "/revenue", self.get_revenue, OperatorRole.VIEWER)
        api.add("GET", "/announcements", self.list_announcements, OperatorRole.VIEWER)
        api.add("POST", "/announcements/preview", self.preview_announcement, OperatorRole.OWNER)
        api.add("POST", "/announcements", self.announce, OperatorRole.OWNER)
        api.add("POST", "/announcements/{announcement_id}/withdraw", self.withdraw_announcement, OperatorRole.SUPPORT)
        api.add("POST", "/tenants/{tenant_id}/message/preview", self.preview_message, OperatorRole.SUPPORT)
        api.add("POST", "/tenants/{tenant_id}/message", self.send_message, OperatorRole.SUPPORT)

    def get_revenue(self, traders: Annotated[int, Query(ge=0, le=1_000_000)] = TRADERS_LISTED) -> RevenueReport:
        """`traders` is how many to list, the least profitable first."""
        return revenue_report(self.fleet, self.clock.now(), traders)

    def list_announcements(self) -> AnnouncementList:
        """The latest twenty, and how far each has got."""
        return AnnouncementList(items=latest_announcements(self.fleet))

    def preview_announcement(self, body: AnnouncementText) -> AnnouncementPreview:
        """Sends nothing."""
        return self.announcements.preview(body.text)

    def announce(self, body: AnnouncementText, by: Actor) -> Announced:
        """To everyone who is coached. Safe to repeat: the same text within a day sends nothing more."""
        return self.announcements.send(body.text, by=by)

    def withdraw_announcement(self, announcement_id: str, by: Actor) -> Withdrawal:
        """Keeps it from those who are still waiting."""
        return Withdrawal(id=announcement_id, withdrawn=self.announcements.withdraw(announcement_id, by=by))

    def preview_message(self, tenant_id: str, body: AnnouncementText) -> AnnouncementPreview:
        """Sends nothing."""
        return self.announcements.preview(body.text, tenant_id)

    def send_message(self, tenant_id: str, body: AnnouncementText, by: Actor) -> Announced:
        """To one trader. Safe to repeat: the same text within a day sends nothing more."""
        return self.announcements.send(body.text, tenant_id, by=by)
