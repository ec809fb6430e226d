"""One trader's subscription: where it stands, whom Stripe knows them as, and how it moves."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from pydantic import BaseModel

from atlas.domain.messages import TraderMessage
from atlas.domain.status import DORMANT_STATES, TenantState, TenantStatus
from atlas.domain.value import Value
from atlas.policy.subscription import (
    BillingNotice,
    Cause,
    Deadline,
    Payment,
    SeatStatus,
    deadline_of,
    seat_status,
    step_from,
)
from atlas.shared.lines import Lines
from atlas.tenants.day.pause import set_pause
from atlas.tenants.db.tables.billing import accounts, subscriptions
from atlas.tenants.db.tables.core import messages, outbox
from atlas.tenants.feeds.ending import end_feeds
from atlas.tenants.fleet.audit_log import BILLING, TRADER, Action, AuditEntry, note
from atlas.tenants.records.conversation import InboxMessage, InboxStatus
from atlas.tenants.records.stored_json import read_stored, rewritten
from atlas.tenants.tenant import TenantTransaction

_ACCOUNT_ROW = "accounts"


class Subscription(BaseModel):
    """One row of `subscriptions`."""

    # What Stripe said is applied only if this is still what it was before Stripe was asked.
    version: int = 0
    # Wake flags, in real time: for SubscriptionWorkflow, and for what an ending or a wipe has left to do.
    review_due: float | None = None
    chores_due: float | None = None
    next_review_at: datetime | None = None
    retries: int = 0
    # Paid for by the operator, until Stripe shows a payment.
    free: bool = True
    founding: bool = False
    payment: Payment | None = None
    cancel_at: datetime | None = None
    # When billing last changed the state. Grace and retention count from it.
    since: datetime | None = None
    never_opened: bool = False
    report_unopened_at: datetime | None = None
    renewing_until: datetime | None = None
    owed: BillingNotice | None = None
    archive_stored: bool = False
    export_message: int | None = None
    # In the clear, since cancelling may have to outlive the key. Emptied once Stripe has done it.
    to_cancel: tuple[str, ...] = ()

    def deadline(self, state: TenantState) -> Deadline | None:
        return deadline_of(state, self.since, self.renewing_until)

    def status(self, state: TenantState) -> SeatStatus:
        return seat_status(state, self.payment, free=self.free, cancelled=self.cancel_at is not None)

    def was_opened(self, status: TenantStatus) -> bool:
        return status.state is not TenantState.INVITED and not (self.never_opened and not status.last_heard_id)

    def flag(self) -> None:
        self.version += 1
        self.review_due = 0.0

    def cancel(self, stripe_ids: tuple[str, ...]) -> None:
        if stripe_ids:
            self.to_cancel = tuple(dict.fromkeys(self.to_cancel + stripe_ids))
            self.chores_due = 0.0


class Consent(Value):
    at: datetime
    terms: str
    """A digest of the five legal texts as they were shown."""


class Account(Value):
    subscriptions: tuple[str, ...] = ()
    customer: str | None = None
    consents: tuple[Consent, ...] = ()
    checkout: str | None = None
    """The last that they opened to renew, until it is known that it can no longer be paid."""
    merging_into: str | None = None
    """The tenant to whom this seat's subscription is on its way."""


def subscription_of(tx: TenantTransaction) -> Subscription:
    row = tx.scope.first(subscriptions)
    return Subscription() if row is None else Subscription.model_validate(row._asdict())


@contextmanager
def changing(tx: TenantTransaction) -> Iterator[Subscription]:
    """Holds the row, since a webhook flags it without the tenant's lock, and saves it at the end."""
    rows = tx.scope.rows(tx.scope.select(subscriptions).with_for_update())
    subscription = Subscription.model_validate(rows[0]._asdict()) if rows else Subscription()
    yield subscription
    if rows:
        tx.scope.update(subscriptions, **subscription.model_dump())
    else:
        tx.scope.insert(subscriptions, **subscription.model_dump())


def account_of(tx: TenantTransaction) -> Account:
    return read_stored(Account, _stored_account(tx))


def _stored_account(tx: TenantTransaction) -> bytes:
    row = tx.scope.first(accounts)
    return b"{}" if row is None else tx.scope.cipher.open(row.sealed, _ACCOUNT_ROW)


def amend_account(tx: TenantTransaction, **changes: object) -> None:
    before = read_stored(Account, stored := _stored_account(tx))
    sealed = tx.scope.cipher.seal(rewritten(stored, before, before.model_copy(update=changes)), _ACCOUNT_ROW)
    if not tx.scope.update(accounts, sealed=sealed):
        tx.scope.insert(accounts, sealed=sealed)


def take_on(
    tx: TenantTransaction, stripe_ids: tuple[str, ...], consents: tuple[Consent, ...], now: datetime, by: str
) -> None:
    """Makes these Stripe subscriptions the trader's, and has them looked at. A repeat changes nothing."""
    account = account_of(tx)
    new_ids = tuple(each for each in stripe_ids if each not in account.subscriptions)
    new_consents = tuple(each for each in consents if each not in account.consents)
    amend_account(tx, subscriptions=account.subscriptions + new_ids, consents=account.consents + new_consents)
    for consent in new_consents:
        note(tx.scope, AuditEntry(consent.at, by, Action.CONSENTED, f"terms {consent.terms}"))
    if new_ids:
        note(tx.scope, AuditEntry(now, by, Action.SUBSCRIBED))
    with changing(tx) as subscription:
        subscription.flag()


def stop_charging(tx: TenantTransaction, subscription: Subscription) -> None:
    subscription.cancel(account_of(tx).subscriptions)
    subscription.payment, subscription.cancel_at = Payment.ENDED, None
    amend_account(tx, subscriptions=())


def drop_export(tx: TenantTransaction) -> None:
    """The file that `/export` last sent is a copy of everything, so it goes with any erasure, or a newer one."""
    if (message_id := subscription_of(tx).export_message) is not None:
        tx.scope.delete(outbox, outbox.c.message_id == message_id)
        tx.scope.delete(messages, messages.c.id == message_id)


def has_opened(tx: TenantTransaction, subscription: Subscription) -> bool:
    return subscription.was_opened(tx.status)


def activate(tx: TenantTransaction, now: datetime) -> None:
    """An invited trader has opened their link."""
    status = tx.status
    note(tx.scope, AuditEntry(now, TRADER, Action.STATE_CHANGED, f"{status.state} to {TenantState.ACTIVE}: opened"))
    status.move_to(TenantState.ACTIVE)


def move(tx: TenantTransaction, subscription: Subscription, cause: Cause, now: datetime, by: str, lines: Lines) -> None:
    """Takes the table's step for this cause, if it has one. The step to `wiped` is the Wiper's."""
    status, opened = tx.status, has_opened(tx, subscription)
    step = step_from(status.state, cause, opened=opened)
    if step is None or step.to is TenantState.WIPED:
        return
    note(
        tx.scope,
        AuditEntry(now, by, Action.STATE_CHANGED, f"{status.state} to {step.to}: {_logged(cause, subscription, by)}"),
    )
    if step.word is BillingNotice.WELCOME_BACK:
        _lift_pause(tx, lines, now)
    # There may be one that is out of date or half made, and the next review must destroy that too.
    subscription.archive_stored |= status.state is TenantState.ARCHIVED
    was_coached = status.coached
    status.move_to(step.to)
    subscription.since, subscription.owed, subscription.never_opened = now, step.word, not opened
    subscription.renewing_until = None
    if step.to in DORMANT_STATES:
        # Left unread, these would be answered weeks later, on a return.
        unread = tx.conversation.inbox(parked=True)
        tx.conversation.mark([each.message.id for each in unread if not _is_for_anyone(each)], InboxStatus.DONE)
    elif opened and not was_coached:
        status.forgive_silence()
    if step.to is TenantState.ARCHIVED:
        subscription.archive_stored = False
        end_feeds(tx)
    if opened and status.coached != was_coached:
        status.supersede_turns()


def _logged(cause: Cause, subscription: Subscription, by: str) -> str:
    """The table treats alike whatever earns coaching. The log says "paid" only of money."""
    if cause is not Cause.PAID:
        return cause
    if subscription.free and by != BILLING:
        return "free seat"
    return subscription.payment if subscription.payment in (Payment.TRIAL, Payment.CLEARING) else cause


def _lift_pause(tx: TenantTransaction, lines: Lines, now: datetime) -> None:
    if (profile := tx.documents.profile) is not None and profile.paused_until is not None:
        set_pause(tx, None, lines.say("billing.pause_lifted"), now)


def commands_for_anyone(tx: TenantTransaction) -> list[InboxMessage]:
    """All of the inbox that is answered for someone who is not coached."""
    return list(filter(_is_for_anyone, tx.conversation.inbox(parked=False)))


def _is_for_anyone(waiting: InboxMessage) -> bool:
    return isinstance(waiting.message.body, TraderMessage) and waiting.message.body.is_for_anyone
