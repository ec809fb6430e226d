"""/tenants: the traders, and what an operator can do to one."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated

from fastapi import Header, Query
from pydantic import Field

from atlas.billing.queues import BillingQueues
from atlas.clock import Clock
from atlas.domain.business.money import dollars
from atlas.domain.operating.operators import OperatorRole
from atlas.domain.status import TenantState
from atlas.messaging.channels.web_links import chat_link
from atlas.ops.actions.coaching import Interventions
from atlas.ops.actions.lost_links import LostLinks
from atlas.ops.actions.seats import Seats, seat_of
from atlas.ops.pager import wipe_warning
from atlas.ops.views.timeline import nameplate, timeline
from atlas.ops.views.trader_list import LONGEST_SEARCH, Flag, TraderFilter, traders_after
from atlas.ops.views.trader_summary import details_of
from atlas.ops.views.turn_timings import TurnTimings, turn_timings
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.registry import Invitation, Registry
from atlas.web.api.paging import PAGE, Cursor, Limit, cursor_at, row_of
from atlas.web.api.router import Actor, Api, Body, Shown

Once = Annotated[str | None, Header(min_length=1, max_length=255, description="A repeat gets the same link.")]


class TenantItem(Shown):
    id: str
    name: str | None
    state: TenantState
    flags: list[Flag]
    created_at: datetime
    last_heard_at: datetime | None
    silence_days: int
    spent_today_usd: float


class TenantPage(Shown):
    items: list[TenantItem]
    next: str | None


class TenantDetails(Shown):
    id: str
    name: str | None
    state: TenantState
    onboarded: bool
    silence_days: int
    channel: str
    day: date | None
    next_wake_at: datetime | None
    last_heard_at: datetime | None
    spent_today_usd: float
    budget_spent: bool
    on_hold: bool
    under_18: bool
    unreachable: bool
    checkout_name: str | None
    stripe_customer: str | None
    stripe_subscriptions: list[str]
    paused: bool
    paused_by_operator: bool
    paused_until: date | None = Field(description="The first day back. Null for a pause with no end.")


class SeatDetails(Shown):
    id: str
    state: TenantState
    free_seat: bool
    founding: bool
    stripe_says: str | None
    cancels_at: datetime | None
    next: str | None
    next_at: datetime | None


class WakeUpItem(Shown):
    at: datetime
    touchpoint: str
    sent: bool
    reason: str
    explanation: str


class DayItem(Shown):
    day: date
    spoke: bool
    planned: bool
    debriefed: bool
    spent_usd: float
    wake_ups: list[WakeUpItem]
    pruned: bool = Field(description="The day is past the retention, so its spend and wake-ups are incomplete.")


class NewTenant(Body):
    name: str


class InvitationDetails(Shown):
    id: str
    code: str
    web_link: str = Field(description="For the trader alone. It is not shown again.")
    telegram_link: str | None = Field(description="Opens the emptiest bot with their code.")


class PauseBody(Body):
    until: date | None = Field(None, description="The first day back. Without it the pause has no end.")


class LinkAddress(Body):
    address: str | None = Field(None, description="Needed only if it is not the one at Stripe. It must be on record.")


class WipeOutcome(Shown):
    id: str
    state: TenantState
    unfinished: str | None = Field(description="Which store has yet to confirm. Atlas goes on until it has.")
    warning: str | None


@dataclass(frozen=True)
class TenantRoutes:
    fleet: Fleet
    registry: Registry
    seats: Seats
    interventions: Interventions
    lost_links: LostLinks
    clock: Clock
    public_url: str

    def add_to(self, api: Api) -> None:
        one = "/tenants/{tenant_id}"
        api.add("GET", "/tenants", self.list_tenants, OperatorRole.VIEWER)
        api.add("GET", one, self.get_tenant, OperatorRole.VIEWER)
        api.add("GET", f"{one}/subscription", self.get_subscription, OperatorRole.VIEWER)
        api.add("GET", f"{one}/days", self.list_days, OperatorRole.VIEWER)
        api.add("GET", f"{one}/turns", self.list_turns, OperatorRole.VIEWER)
        api.add("POST", f"{one}/pause", self.pause_tenant, OperatorRole.SUPPORT)
        api.add("POST", f"{one}/resume", self.resume_tenant, OperatorRole.SUPPORT)
        api.add("POST", f"{one}/release", self.release_tenant, OperatorRole.SUPPORT)
        api.add("POST", f"{one}/end", self.end_tenant, OperatorRole.SUPPORT)
        api.add("POST", f"{one}/restore", self.restore_tenant, OperatorRole.SUPPORT)
        api.add("POST", f"{one}/send-link", self.send_link, OperatorRole.SUPPORT)
        api.add("POST", "/tenants", self.invite_tenant, OperatorRole.OWNER, status=201)
        api.add("POST", f"{one}/relink", self.relink_tenant, OperatorRole.OWNER)
        api.add("DELETE", one, self.wipe_tenant, OperatorRole.OWNER)

    def list_tenants(
        self,
        q: Annotated[
            str, Query(max_length=LONGEST_SEARCH, description="A name, an email address, an id's start or a Stripe id.")
        ] = "",
        state: TenantState | None = None,
        flag: Flag | None = None,
        limit: Limit = PAGE,
        cursor: Cursor = None,
    ) -> TenantPage:
        """In the order of their ids. Wiped traders are left out unless they are asked for."""
        search, after = TraderFilter(q, state, flag), row_of("tenants", cursor)
        found = traders_after(self.fleet, self.registry, search, self.clock.now(), after, limit + 1, self.seats.stripe)
        items = [
            TenantItem.model_validate(
                vars(each.status)
                | {"name": each.name, "flags": each.flags, "spent_today_usd": dollars(each.spent_today)}
            )
            for each in found[:limit]
        ]
        return TenantPage(items=items, next=cursor_at("tenants", items[-1].id) if len(found) > limit else None)

    def get_tenant(self, tenant_id: str) -> TenantDetails:
        details = details_of(self.registry, self.fleet, tenant_id, self.clock.now())
        status = self.fleet.status(tenant_id)
        until = nameplate(self.registry, status).paused_until
        details["paused_by_operator"] = until is not None and status.paused_by_operator
        pause = {"paused": until is not None, "paused_until": until if isinstance(until, date) else None}
        return TenantDetails.model_validate(details | pause)

    def get_subscription(self, tenant_id: str) -> SeatDetails:
        return SeatDetails.model_validate(seat_of(BillingQueues(self.fleet).of(self.fleet.status(tenant_id).id)))

    def list_days(
        self, tenant_id: str, until: date | None = None, count: Annotated[int, Query(ge=1, le=92)] = 7
    ) -> list[DayItem]:
        """What was sent or stood down on each day, and why. The oldest comes first."""
        status = self.fleet.status(tenant_id)
        last = max(until or status.day or self.clock.now().date(), date.fromordinal(count))
        return [
            DayItem.model_validate(vars(day) | {"spent_usd": dollars(day.spent)})
            for day in timeline(self.fleet, status.id, last, count)
        ]

    def list_turns(self, tenant_id: str) -> TurnTimings:
        """How long their latest turns took, in seconds, and whether a message is still waiting."""
        return turn_timings(self.fleet, tenant_id)

    def pause_tenant(self, tenant_id: str, by: Actor, body: PauseBody | None = None) -> TenantDetails:
        """Atlas sends nothing unprompted, and still replies."""
        self.interventions.pause(tenant_id, body.until if body else None, by=by)
        return self.get_tenant(tenant_id)

    def resume_tenant(self, tenant_id: str, by: Actor) -> TenantDetails:
        self.interventions.resume(tenant_id, by=by)
        return self.get_tenant(tenant_id)

    def release_tenant(self, tenant_id: str, by: Actor) -> TenantDetails:
        """Ends a safety hold, or lifts the stop on someone who was taken to be under 18."""
        self.interventions.release_hold(tenant_id, by=by)
        return self.get_tenant(tenant_id)

    def end_tenant(self, tenant_id: str, by: Actor) -> TenantDetails:
        """Archives them, and cancels any Stripe subscription."""
        self.seats.end(tenant_id, by=by)
        return self.get_tenant(tenant_id)

    def restore_tenant(self, tenant_id: str, by: Actor) -> TenantDetails:
        """Brings an archived trader back, on a free seat until Stripe shows a payment."""
        self.seats.restore(tenant_id, by=by)
        return self.get_tenant(tenant_id)

    def send_link(self, tenant_id: str, by: Actor, body: LinkAddress | None = None) -> TenantDetails:
        """Emails a sign-in link to the trader's own address. The caller sees neither."""
        self.lost_links.send(tenant_id, body.address if body else None, by=by)
        return self.get_tenant(tenant_id)

    def invite_tenant(self, body: NewTenant, by: Actor, idempotency_key: Once = None) -> InvitationDetails:
        """A new trader on a free seat."""
        return self._hand_over(self.seats.invite(body.name, by=by, once=idempotency_key))

    def relink_tenant(self, tenant_id: str, by: Actor, idempotency_key: Once = None) -> InvitationDetails:
        """Replaces a link that was never opened."""
        return self._hand_over(self.seats.replace_unopened_link(tenant_id, by=by, once=idempotency_key))

    def wipe_tenant(self, tenant_id: str, by: Actor) -> WipeOutcome:
        """Erases their key and records for good, and cancels any subscription. It is safe to repeat."""
        warning = wipe_warning(self.fleet, self.fleet.status(tenant_id).id)
        state = self.seats.wipe(tenant_id, by=by)
        unfinished = self.seats.wiper.why_unfinished(tenant_id)
        return WipeOutcome(id=tenant_id, state=state, unfinished=unfinished or None, warning=warning or None)

    def _hand_over(self, invitation: Invitation) -> InvitationDetails:
        link = chat_link(self.public_url, invitation.web_token)
        to_bot = self.registry.telegram_link(invitation)
        return InvitationDetails(id=invitation.tenant_id, code=invitation.code, web_link=link, telegram_link=to_bot)
