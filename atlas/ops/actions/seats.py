"""What an operator does to a trader's seat. Each takes who did it, and works with Stripe and Temporal away."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import structlog

from atlas.billing.queues import BillingQueues, BillingRow
from atlas.billing.signup.seat_merge import SeatMerger
from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.status import CODE_LASTS, TenantState
from atlas.policy.subscription import REPORT_UNOPENED_AFTER, Cause
from atlas.services.stripe.client import Stripe, StripeUnavailable
from atlas.tenants.access.email_routes import read_address, set_address
from atlas.tenants.access.relink import relink
from atlas.tenants.access.tickets import Tickets
from atlas.tenants.db.tables.core import journal, messages
from atlas.tenants.db.tables.memory import history
from atlas.tenants.fleet.audit_log import Action, AuditEntry, note, record
from atlas.tenants.fleet.bot_list import emptiest_bot
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.leaving.wipe import Wiper
from atlas.tenants.records.language import their_lines
from atlas.tenants.records.subscriptions import account_of, changing, move, stop_charging
from atlas.tenants.registry import Invitation, Registry, Route, RouteTaken
from atlas.tenants.releases import Releases
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()


@dataclass(frozen=True)
class _LinkRequest:
    """Worked out from the request, so that a reload or a double click comes to the same link."""

    key: str
    code: str
    web_token: str


@dataclass(frozen=True)
class Seats:
    fleet: Fleet
    registry: Registry
    releases: Releases
    wiper: Wiper
    stripe: Stripe | None
    clock: Clock

    def add(
        self,
        name: str,
        *,
        by: str,
        user_md: str | None = None,
        telegram_chat: int | None = None,
        stripe_subscription: str | None = None,
        furnish: Callable[[TenantTransaction], None] | None = None,
    ) -> Invitation:
        """With a form or a chat they are coached at once. With neither, they are only invited."""
        if stripe_subscription is not None:
            self._check_exists(stripe_subscription)
        return self.registry.create(
            name,
            self.clock.now(),
            TenantState.INVITED if user_md is None and telegram_chat is None else TenantState.ACTIVE,
            user_md=user_md,
            telegram_chat=telegram_chat,
            stripe_subscription=stripe_subscription,
            furnish=furnish,
            by=by,
        )

    def invite(self, name: str, *, by: str, user_md: str | None = None, once: str | None = None) -> Invitation:
        """A new trader on a free seat. A request that repeats an earlier one's `once` gets the same invitation."""
        create = partial(self.registry.create, name, self.clock.now(), TenantState.INVITED, user_md=user_md, by=by)
        if once is None:
            return create()
        request = self._request(f"invite:{by}:{once}:{name}")
        if not self._answered.has(request.key):
            # Of two that arrive together, the route lets one through.
            with suppress(RouteTaken):
                create(web_token=request.web_token, code=request.code)
        return self._answer(request)

    def relink(self, tenant_id: str, *, by: str) -> Invitation:
        bot = self._emptiest_bot()
        with self._open(tenant_id).writing() as tx:
            return self._relink(tx, by, bot)

    def replace_unopened_link(self, tenant_id: str, *, by: str, once: str | None = None) -> Invitation:
        """For the console and the API, whose users must never hold a link to a trader's words."""
        request = self._request(f"relink:{by}:{once or secrets.token_hex()}:{tenant_id}")
        answered, bot = self._answered.has(request.key), self._emptiest_bot()
        with self._open(tenant_id).writing() as tx:
            # A trader who was imported, or invited with their USER.md, has words here before they open a link.
            holds_words = tx.status.onboarded or any(tx.scope.first(table) for table in (messages, history, journal))
            if tx.status.state is not TenantState.INVITED or holds_words:
                raise AtlasError("This trader has a record, so a new link must come from `atlas tenant relink`.")
            if not (answered or self.registry.is_bound(tx, Route.WEB, request.web_token)):
                self._relink(tx, by, bot, request.web_token, request.code)
        return self._answer(request)

    def set_email(self, tenant_id: str, address: str | None, *, by: str) -> None:
        """The address that can sign in to their chat."""
        set_address(self.registry, self._open(tenant_id), None if address is None else read_address(address))
        record(self.fleet, AuditEntry(self.clock.now(), by, Action.EMAIL_CHANGED), tenant_id)

    def grant(self, tenant_id: str, *, by: str) -> TenantState:
        """A free seat from now on. Any Stripe subscription is cancelled."""
        with self._open(tenant_id).writing() as tx:
            return self._change(tx, Action.SEAT_GRANTED, Cause.PAID, by, cancel=True)

    def end(self, tenant_id: str, *, by: str) -> TenantState:
        """Archives them now, with the farewell. Any Stripe subscription is cancelled."""
        with self._open(tenant_id).writing() as tx:
            if tx.status.state is TenantState.ARCHIVED:
                raise AtlasError(f"Tenant {tenant_id} is archived already.")
            return self._change(tx, Action.ENDED, Cause.ENDED, by, cancel=True)

    def restore(self, tenant_id: str, *, by: str) -> TenantState:
        """Brings an archived trader back, on a free seat until Stripe shows a payment."""
        with self._open(tenant_id).writing() as tx:
            if tx.status.state is not TenantState.ARCHIVED:
                raise AtlasError(f"Tenant {tenant_id} is {tx.status.state}, so there is nothing to restore.")
            return self._change(tx, Action.RESTORED, Cause.PAID, by, cancel=False)

    def merge(self, new_id: str, old_id: str, *, by: str) -> TenantState:
        """For an operator who has made sure that both are one person's."""
        bought, known = self._open(new_id), self._open(old_id)
        if bought.id == known.id:
            raise AtlasError("Give two different traders: the new seat, and then the old record.")
        with known.reading() as tx:
            if account_of(tx).merging_into is not None:
                raise AtlasError(f"Tenant {old_id} is itself being merged into another.")
        with bought.writing() as tx:
            if not account_of(tx).subscriptions:
                raise AtlasError(f"Tenant {new_id} has no subscription to move.")
            note(tx.scope, AuditEntry(self.clock.now(), by, Action.ENDED, f"merged into {old_id}"))
        SeatMerger(self.registry, self.releases, self.wiper, self.clock).merge(bought, known)
        return self.fleet.status(old_id).state

    def confirm_cancelled(self, stripe_id: str, *, by: str) -> str:
        """Gives the id of the trader whose it was."""
        queues = BillingQueues(self.fleet)
        if (tenant_id := queues.being_cancelled(stripe_id)) is None:
            raise AtlasError(f"Atlas is not waiting to cancel {stripe_id!r}. `atlas alerts list` shows the ids.")
        queues.note_cancelled(tenant_id, stripe_id, self.clock.now(), by)
        return tenant_id

    def wipe(self, tenant_id: str, *, by: str) -> TenantState:
        """Wiping twice is no error."""
        self.wiper.wipe(self._open(tenant_id).id, self.clock.now(), by)
        return TenantState.WIPED

    @property
    def _answered(self) -> Tickets:
        return Tickets(self.fleet, "invitation-request")

    def _request(self, what: str) -> _LinkRequest:
        secret = self.registry.secret
        return _LinkRequest(secret(f"request:{what}"), secret(f"its code:{what}")[:24], secret(f"its link:{what}")[:40])

    def _answer(self, request: _LinkRequest) -> Invitation:
        """A link is shown again only while it leads to nobody's words."""
        self._answered.issue(request.key, CODE_LASTS.total_seconds())
        tenant = self.registry.find(Route.WEB, request.web_token)
        if tenant is None or self.fleet.status(tenant.id).state is not TenantState.INVITED:
            raise AtlasError(
                "That form was sent before, and its link has since been used or replaced. Nothing changed."
            )
        return Invitation(tenant.id, request.code, request.web_token)

    def _emptiest_bot(self) -> int:
        with self.fleet.reading() as connection:
            return emptiest_bot(connection, self.clock.now())

    def _relink(
        self, tx: TenantTransaction, by: str, bot: int, web_token: str | None = None, code: str | None = None
    ) -> Invitation:
        note(tx.scope, AuditEntry(self.clock.now(), by, Action.RELINKED))
        if tx.status.state is TenantState.INVITED:
            with changing(tx) as subscription:
                subscription.report_unopened_at = self.clock.now() + REPORT_UNOPENED_AFTER
                subscription.flag()
        tx.status.move_to_bot(bot)
        return relink(self.registry, tx, self.clock.now(), web_token, code)

    def _check_exists(self, stripe_id: str) -> None:
        """Where Stripe cannot be asked now, the trader's first review asks, and raises an alert."""
        try:
            missing = self.stripe is not None and self.stripe.subscription(stripe_id) is None
        except StripeUnavailable as error:
            log.warning("subscription_unchecked", cause=str(error))
            return
        if missing:
            raise AtlasError(
                f"Stripe has no subscription {stripe_id!r}, so nobody was added. Check the id, "
                "and that ATLAS_STRIPE_API_KEY is of the same mode, test or live."
            )

    def _change(self, tx: TenantTransaction, action: Action, cause: Cause, by: str, *, cancel: bool) -> TenantState:
        now = self.clock.now()
        note(tx.scope, AuditEntry(now, by, action))
        with changing(tx) as subscription:
            if cancel:
                stop_charging(tx, subscription)
            subscription.free = cause is Cause.PAID
            move(tx, subscription, cause, now, by, their_lines(tx, self.releases.current().lines))
            subscription.flag()
        return tx.status.state

    def _open(self, tenant_id: str) -> Tenant:
        return self.registry.open(self.fleet.status(tenant_id).id)


def seat_of(held: BillingRow) -> dict[str, object]:
    """What an operator is shown of a subscription."""
    subscription, deadline = held.subscription, held.deadline
    return {
        "id": held.tenant_id,
        "state": held.state,
        "free_seat": subscription.free,
        "founding": subscription.founding,
        "stripe_says": subscription.payment,
        "cancels_at": subscription.cancel_at,
        "next": deadline and deadline.timer,
        "next_at": deadline and deadline.at,
        "archive_stored": subscription.archive_stored,
        "waiting_on_stripe_or_store": subscription.retries > 0,
        "clean_up_pending": subscription.chores_due is not None,
    }
