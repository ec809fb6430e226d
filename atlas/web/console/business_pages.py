"""The pages for running Atlas as a business: revenue, and announcements."""

from dataclasses import dataclass
from datetime import datetime

from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.ops.actions.announcements import Announcements
from atlas.ops.views.announcements import latest_announcements
from atlas.ops.views.revenue import RevenueMonth, caveats, revenue_report
from atlas.ops.views.trader_summary import name_of
from atlas.policy.announcements import LONGEST
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.registry import Registry
from atlas.web.charts import Point, bar_chart, plain
from atlas.web.console.gate import ConsolePage, ConsoleRequest, Done, Gate
from atlas.web.console.wording import money

_ANNOUNCEMENTS = "/announcements"


@dataclass(frozen=True)
class BusinessPages:
    fleet: Fleet
    registry: Registry
    announcements: Announcements
    clock: Clock

    def add_to(self, gate: Gate) -> None:
        gate.page("/revenue", self.revenue, OperatorRole.VIEWER)
        gate.page(_ANNOUNCEMENTS, self.draft, OperatorRole.VIEWER)
        gate.change(_ANNOUNCEMENTS, self.announce, OperatorRole.OWNER)
        gate.change(_ANNOUNCEMENTS + "/{announcement}/withdraw", self.withdraw, OperatorRole.SUPPORT)
        gate.page("/traders/{id}/message", self.draft_for_one, OperatorRole.SUPPORT)
        gate.change("/traders/{id}/message", self.write_to_one, OperatorRole.SUPPORT)

    def revenue(self, _visit: ConsoleRequest) -> ConsolePage:
        report = revenue_report(self.fleet, self.clock.now())
        charts = {
            figure: bar_chart(title, points, span=(0, max(5, *(each.value for each in points))), text=_dollars)
            for figure, title in (
                ("mrr_usd", "Monthly revenue in dollars"),
                ("model_cost_usd", "Model cost each month"),
            )
            for points in [[_point(month, figure, report.months) for month in report.months]]
        }
        names = {each.id: name_of(self.registry, each.id) for each in report.traders}
        values = {"report": report, "caveats": caveats(report), "charts": charts, "names": names, "dollars": money}
        return ConsolePage("revenue.html", values)

    def draft(self, _visit: ConsoleRequest) -> ConsolePage:
        return self._page(None)

    def draft_for_one(self, visit: ConsoleRequest) -> ConsolePage:
        return self._page(self.fleet.status(visit["id"]).id)

    def announce(self, visit: ConsoleRequest) -> ConsolePage | Done:
        return self._preview_or_send(visit, None)

    def write_to_one(self, visit: ConsoleRequest) -> ConsolePage | Done:
        return self._preview_or_send(visit, self.fleet.status(visit["id"]).id)

    def withdraw(self, visit: ConsoleRequest) -> Done:
        spared = self.announcements.withdraw(visit["announcement"], by=visit.actor)
        return Done(_ANNOUNCEMENTS, "withdrawn" if spared else "nobody_waiting")

    def _preview_or_send(self, visit: ConsoleRequest, to: str | None) -> ConsolePage | Done:
        """A refusal keeps what was typed."""
        text = visit["text"]
        try:
            if not visit["send"]:
                return self._page(to, text=text, preview=self.announcements.preview(text, to))
            sent = self.announcements.send(text, to, by=visit.actor)
        except AtlasError as error:
            return self._page(to, 400, text=text, problem=str(error))
        return Done(_ANNOUNCEMENTS, "sent_before" if sent.repeat else "queued" if sent.recipients else "no_audience")

    def _page(self, to: str | None, status: int = 200, **values: object) -> ConsolePage:
        shown = {"to": to, "name": to and name_of(self.registry, to), "longest": LONGEST}
        blank = {"text": "", "preview": None, "problem": None, "latest": [] if to else latest_announcements(self.fleet)}
        return ConsolePage("announcements.html", {**shown, **blank, **values}, status)


def _point(month: RevenueMonth, figure: str, months: list[RevenueMonth]) -> Point:
    label = f"{datetime.fromisoformat(month.month + '-01'):%b}"
    return Point(label, getattr(month, figure), marked=month is months[-1])


def _dollars(amount: float) -> str:
    return f"${plain(round(amount, 2))}"
