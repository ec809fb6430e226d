"""The list of traders, each one's own page, and what an operator can do to them."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import TypeVar

from atlas.billing.queues import BillingQueues
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.domain.status import TenantState
from atlas.messaging.channels.web_links import chat_link
from atlas.ops.actions.coaching import Interventions
from atlas.ops.actions.lost_links import LostLinks
from atlas.ops.actions.seats import Seats
from atlas.ops.alfred.last_report import latest_report
from atlas.ops.pager import meaning_of, wipe_warning
from atlas.ops.views.fleet_summary import CHARTED_DAYS
from atlas.ops.views.outcomes import after_ending, after_release, after_restoring
from atlas.ops.views.timeline import nameplate, timeline
from atlas.ops.views.trader_list import Flag, SortOrder, TraderFilter, roster
from atlas.ops.views.trader_summary import customer_of, name_of
from atlas.ops.views.turn_timings import turn_timings
from atlas.tenants.fleet.audit_log import latest
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.registry import LONGEST_NAME, Invitation, Registry
from atlas.web.console.fleet_pages import page_number
from atlas.web.console.gate import ConsolePage, ConsoleRequest, Done, Gate

TIMELINE_DAYS = 7
LOG_ENTRIES = 12
_EARLIEST = date(2000, 1, 1)

Choice = TypeVar("Choice", bound=StrEnum)


@dataclass(frozen=True)
class TraderPages:
    fleet: Fleet
    registry: Registry
    seats: Seats
    interventions: Interventions
    lost_links: LostLinks
    clock: Clock
    public_url: str

    def add_to(self, gate: Gate) -> None:
        gate.page("/traders", self.everyone, OperatorRole.VIEWER)
        gate.page("/invite", lambda _visit: ConsolePage("invite.html", {"longest": LONGEST_NAME}), OperatorRole.OWNER)
        gate.change("/invite", self.invite, OperatorRole.OWNER)
        gate.page("/traders/{id}", self.trader, OperatorRole.VIEWER)
        gate.page("/traders/{id}/wipe", self.ask_before_wiping, OperatorRole.OWNER)
        for change in (self.pause, self.resume, self.release, self.end, self.restore):
            gate.change(f"/traders/{{id}}/{change.__name__}", change, OperatorRole.SUPPORT)
        gate.change("/traders/{id}/send-link", self.send_link, OperatorRole.SUPPORT)
        gate.change("/traders/{id}/relink", self.relink, OperatorRole.OWNER)
        gate.change("/traders/{id}/wipe", self.wipe, OperatorRole.OWNER)

    def everyone(self, visit: ConsoleRequest) -> ConsolePage:
        state, flag = _choice(visit, "state", TenantState), _choice(visit, "flag", Flag)
        search = TraderFilter(
            visit["q"], state, flag, _choice(visit, "order", SortOrder) or SortOrder.LAST_HEARD, page_number(visit)
        )
        found = roster(self.fleet, self.registry, search, self.clock.now(), self.seats.stripe)
        choices = {"states": list(TenantState), "flags": list(Flag), "orders": list(SortOrder)}
        return ConsolePage("traders.html", {"search": search, "found": found, **choices})

    def trader(self, visit: ConsoleRequest) -> ConsolePage:
        status, now = self.fleet.status(visit["id"]), self.clock.now()
        plate, report = nameplate(self.registry, status), latest_report(self.fleet)
        today = max(status.day or _EARLIEST, now.date()) if not status.coached else status.day or now.date()
        last = min(max(_date(visit, "until") or today, _EARLIEST), today)
        week = timeline(self.fleet, status.id, last, TIMELINE_DAYS + 1)
        seat, stripe = BillingQueues(self.fleet).of(status.id), self.seats.stripe
        values = {
            "status": status,
            "customer": customer_of(self.registry, status.id),
            "stripe_link": stripe.dashboard_link if stripe else None,
            "no_link_because": self.lost_links.why_not(status),
            "ending": after_ending(status, seat.subscription),
            "plate": plate,
            "today": today,
            "seat": seat,
            "spent": self.fleet.spent_today(status, now),
            "month": timeline(self.fleet, status.id, today, CHARTED_DAYS),
            "timings": turn_timings(self.fleet, status.id, plate.zone),
            "week": week[:0:-1],
            "earlier": week[0].day if week[0].day >= status.created_at.astimezone(plate.zone).date() else None,
            "alerts": [alert for alert in self.fleet.open_alerts() if alert.tenant_id == status.id],
            "meaning_of": meaning_of,
            "findings": [each for each in report.findings if status.id in each.traders] if report else [],
            "entries": latest(self.fleet, LOG_ENTRIES, status.id)[::-1],
        }
        return ConsolePage("trader.html", values)

    def invite(self, visit: ConsoleRequest) -> ConsolePage:
        return self._hand_over(self.seats.invite(visit["name"], by=visit.actor, once=_once(visit)))

    def relink(self, visit: ConsoleRequest) -> ConsolePage:
        return self._hand_over(self.seats.replace_unopened_link(visit["id"], by=visit.actor, once=_once(visit)))

    def send_link(self, visit: ConsoleRequest) -> Done:
        self.lost_links.send(visit["id"], visit["address"] or None, by=visit.actor)
        return _done(visit, "link_sent")

    def pause(self, visit: ConsoleRequest) -> Done:
        outcome = self.interventions.pause(visit["id"], _date(visit, "until"), by=visit.actor)
        return _done(visit, f"paused_{outcome}")

    def resume(self, visit: ConsoleRequest) -> Done:
        outcome = self.interventions.resume(visit["id"], by=visit.actor)
        return _done(visit, f"resumed_{outcome}")

    def release(self, visit: ConsoleRequest) -> Done:
        if not self.interventions.release_hold(visit["id"], by=visit.actor):
            return _done(visit, "not_held")
        return _done(visit, after_release(self.registry, self.fleet.status(visit["id"])))

    def end(self, visit: ConsoleRequest) -> Done:
        self.seats.end(visit["id"], by=visit.actor)
        status = self.fleet.status(visit["id"])
        return _done(visit, after_ending(status, BillingQueues(self.fleet).of(status.id).subscription))

    def restore(self, visit: ConsoleRequest) -> Done:
        self.seats.restore(visit["id"], by=visit.actor)
        return _done(visit, after_restoring(self.fleet.status(visit["id"])))

    def ask_before_wiping(self, visit: ConsoleRequest, *, mistyped: bool = False) -> ConsolePage:
        tenant_id = self.fleet.status(visit["id"]).id
        values = {"id": tenant_id, "name": name_of(self.registry, tenant_id), "mistyped": mistyped}
        return ConsolePage(
            "wipe.html", values | {"warning": wipe_warning(self.fleet, tenant_id)}, 400 if mistyped else 200
        )

    def wipe(self, visit: ConsoleRequest) -> ConsolePage | Done:
        if visit["confirmation"].lower().split() != ["wipe", visit["id"]]:
            return self.ask_before_wiping(visit, mistyped=True)
        self.seats.wipe(visit["id"], by=visit.actor)
        return _done(visit, "wipe_unfinished" if self.seats.wiper.why_unfinished(visit["id"]) else "wiped")

    def _hand_over(self, invitation: Invitation) -> ConsolePage:
        link, name = chat_link(self.public_url, invitation.web_token), name_of(self.registry, invitation.tenant_id)
        links = {"link": link, "telegram_link": self.registry.telegram_link(invitation)}
        return ConsolePage("invited.html", {"invitation": invitation, "name": name, **links})


def _once(visit: ConsoleRequest) -> str:
    """The same for a form that is sent twice, and for nobody outside this session."""
    return f"{visit.session.form_token}:{visit['once']}"


def _done(visit: ConsoleRequest, what: str) -> Done:
    return Done(f"/traders/{visit['id']}", what)


def _choice(visit: ConsoleRequest, name: str, kind: type[Choice]) -> Choice | None:
    try:
        return kind(visit[name]) if visit[name] else None
    except ValueError:
        raise AtlasError(f"The {name} must be one of {', '.join(kind)}.") from None


def _date(visit: ConsoleRequest, name: str) -> date | None:
    try:
        return date.fromisoformat(visit[name]) if visit[name] else None
    except ValueError:
        raise AtlasError("That is not a date. Write it as 2027-01-31.") from None
