"""Creates tenants, opens them, and finds them by chat, code or link."""

import hmac
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from functools import partial

import sqlalchemy as sa

from atlas.domain.errors import AtlasError
from atlas.domain.operating.bots import FIRST_BOT
from atlas.domain.parsing.printable import is_printable_name
from atlas.domain.status import CODE_LASTS, TenantState, TenantStatus
from atlas.domain.user_md.document import parse_user_md
from atlas.policy.subscription import REPORT_UNOPENED_AFTER
from atlas.services.storage.blobs import StoreUnavailable
from atlas.tenants.access.name_keys import write_name_keys
from atlas.tenants.db import prepared
from atlas.tenants.db.database import FLEET_SCOPE, Database
from atlas.tenants.db.scope import Scope
from atlas.tenants.db.tables.billing import audit_log
from atlas.tenants.db.tables.core import routes, tenants
from atlas.tenants.feeds.ending import CONNECTIONS_ROUTE, FEED_ROUTE
from atlas.tenants.fleet.audit_log import UNNAMED, Action, AuditEntry, note
from atlas.tenants.fleet.bot_list import emptiest_bot, oldest_bot, username_for
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.keys.keyring import KeyGone, Keyring, Wiped
from atlas.tenants.records.documents import USER_MD, Identity
from atlas.tenants.records.subscriptions import Consent, Subscription, changing, take_on
from atlas.tenants.tenant import Relinked, Tenant, TenantTransaction, row_of

LONGEST_NAME = 80
_STRIPE_ID = re.compile(r"[\w-]{1,255}", re.ASCII)
_BY_ROUTE = sa.select(tenants.c.id, tenants.c.relinked_at).join(routes).where(routes.c.digest == sa.bindparam("digest"))


class Route(StrEnum):
    TELEGRAM = "telegram"
    INVITATION = "invitation"
    WEB = "web"
    STRIPE = "stripe"
    CUSTOMER = "customer"
    EMAIL = "email"
    FEED = FEED_ROUTE
    CONNECTIONS = CONNECTIONS_ROUTE


WAYS_IN = (Route.TELEGRAM, Route.INVITATION, Route.WEB, Route.FEED)
_FROM_STRIPE = (Route.STRIPE, Route.CUSTOMER)


class RouteTaken(AtlasError):
    pass


@dataclass(frozen=True)
class Invitation:
    tenant_id: str
    code: str
    """Works once, for seven days, as `/start CODE` in Telegram, and only while the seat has no chat."""
    web_token: str


@dataclass(frozen=True)
class Purchase:
    """A paid checkout. Its code is fixed beforehand, so that the browser can be shown it whoever made the tenant."""

    code: str
    consent: Consent
    founding: bool


class Registry:
    def __init__(self, database: Database, keyring: Keyring) -> None:
        self._database = database
        self._keyring = keyring
        self._caches: list[Callable[[Tenant], None]] = []

    def open(self, tenant_id: str) -> Tenant:
        return Tenant(tenant_id, self._database, partial(self._cipher, tenant_id))

    def find(self, route: Route, value: str) -> Tenant | None:
        """A handle that was found by a chat, code or link raises `Relinked` from the next relink on."""
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            row = next(iter(prepared.run(connection, _BY_ROUTE, {"digest": self._digest(route, value)}).rows), None)
        if row is None:
            return None
        return self._open_until_relink(row.id, row.relinked_at) if route in WAYS_IN else self.open(row.id)

    def find_invited(self, code: str, now: datetime) -> Tenant | None:
        """The tenant whose seat this code can still take."""
        tenant = self.find(Route.INVITATION, code)
        if tenant is None:
            return None
        with suppress(Relinked), tenant.reading() as tx:
            if not tx.status.on_telegram and now < _invited_at(tx) + CODE_LASTS:
                return tenant
        return None

    def find_signed(self, tenant_id: str, purpose: str, proof: str, chars: int) -> Tenant | None:
        """The tenant, if `proof` is how their present `signature` for this purpose starts."""
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            relinked_at = connection.scalar(sa.select(tenants.c.relinked_at).where(tenants.c.id == tenant_id))
        genuine = hmac.compare_digest(proof.encode(errors="replace"), self._sign(purpose, relinked_at)[:chars].encode())
        return self._open_until_relink(tenant_id, relinked_at) if genuine else None

    def signature(self, status: TenantStatus, purpose: str) -> str:
        """For a link that is not stored. It changes with every relink."""
        return self._sign(purpose, status.relinked_at)

    def chat_token(self, status: TenantStatus) -> str:
        """The one chat link of theirs that can be worked out again, for a sign-in."""
        return self.signature(status, f"own chat:{status.id}")

    def open_chat(self, tx: TenantTransaction) -> str:
        """Makes `chat_token` work, beside any link that they have bookmarked, and gives it."""
        token = self.chat_token(tx.status)
        if not self.is_bound(tx, Route.WEB, token):
            tx.scope.insert(routes, digest=self._digest(Route.WEB, token), kind=Route.WEB)
        return token

    def is_bound(self, tx: TenantTransaction, route: Route, value: str) -> bool:
        return tx.scope.find(routes, digest=self._digest(route, value)) is not None

    def create(
        self,
        name: str,
        now: datetime,
        state: TenantState,
        *,
        user_md: str | None = None,
        telegram_chat: int | None = None,
        stripe_subscription: str | None = None,
        web_token: str | None = None,
        code: str | None = None,
        furnish: Callable[[TenantTransaction], None] | None = None,
        purchase: Purchase | None = None,
        by: str = UNNAMED,
        tenant_id: str | None = None,
    ) -> Invitation:
        """With a USER.md, onboarding is done. Nothing is left behind if any part is refused."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or not is_printable_name(name):
            raise AtlasError(f"A trader's name must be 1 to {LONGEST_NAME} printable characters.")
        if stripe_subscription is not None and not _STRIPE_ID.fullmatch(stripe_subscription):
            raise AtlasError("That is not a Stripe subscription's id. One looks like sub_1PqXk2.")
        if user_md is not None:
            parse_user_md(user_md)
        tenant_id = tenant_id or f"t{secrets.token_hex(6)}"
        status = TenantStatus(id=tenant_id, state=state, created_at=now, onboarded=user_md is not None)
        status.link_telegram(linked=telegram_chat is not None)
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            status.move_to_bot(oldest_bot(connection) if status.on_telegram else emptiest_bot(connection, now))
        if status.coached:
            status.wake()
        with self._new_transaction(status) as tx:
            tx.documents.set_identity(Identity(name=name, telegram_chat=telegram_chat))
            if user_md is not None:
                tx.documents.write(USER_MD, user_md)
            if furnish is not None:
                furnish(tx)
            write_name_keys(tx, self.secret)
            if telegram_chat is not None:
                self.bind(tx, Route.TELEGRAM, str(telegram_chat))
            note(tx.scope, AuditEntry(now, by, Action.INVITED if state is TenantState.INVITED else Action.ADDED))
            with changing(tx) as subscription:
                _begin(subscription, status, stripe_subscription, purchase)
            if stripe_subscription is not None:
                self.bind(tx, Route.STRIPE, stripe_subscription)
                take_on(tx, (stripe_subscription,), (purchase.consent,) if purchase else (), now, by)
            return self.invite(tx, web_token, purchase.code if purchase else code)

    def invite(self, tx: TenantTransaction, web_token: str | None = None, code: str | None = None) -> Invitation:
        """A new code and link. The earlier ones stop working."""
        # Hex, since a code that begins with a dash would read as an option on a command line.
        code = code or secrets.token_hex(12)
        invitation = Invitation(tx.status.id, code, web_token or secrets.token_urlsafe(24))
        self.bind(tx, Route.INVITATION, invitation.code)
        self.bind(tx, Route.WEB, invitation.web_token)
        return invitation

    def redeem(self, code: str, chat_id: int, now: datetime, bot: int = FIRST_BOT) -> Tenant | None:
        """Ties a Telegram chat to the tenant that a code was made for, once. The code works on any bot."""
        tenant = self.find_invited(code, now)
        if tenant is None:
            return None
        with tenant.writing() as tx:
            if not tx.scope.delete(routes, routes.c.digest == self._digest(Route.INVITATION, code)):
                return None
            self.bind(tx, Route.TELEGRAM, str(chat_id))
            tx.status.move_to_bot(bot)
            tx.documents.set_identity(tx.documents.identity().model_copy(update={"telegram_chat": chat_id}))
        return tenant

    def bot_username(self, tenant_id: str) -> str | None:
        """None until Atlas has run with a token."""
        with self._database.transaction(FLEET_SCOPE, write=False) as connection:
            return username_for(connection, tenant_id)

    def telegram_link(self, invitation: Invitation) -> str | None:
        username = self.bot_username(invitation.tenant_id)
        return username and f"https://t.me/{username}?start={invitation.code}"

    def bind(self, tx: TenantTransaction, route: Route, value: str) -> None:
        """Replaces the tenant's route of this kind. Stripe's add up: a late event may name an earlier one."""
        if route not in _FROM_STRIPE:
            tx.scope.delete(routes, routes.c.kind == route)
        try:
            tx.scope.insert(routes, digest=self._digest(route, value), kind=route)
        except sa.exc.IntegrityError:
            what = {Route.TELEGRAM: "Telegram chat", Route.STRIPE: "Stripe subscription"}.get(route, "link")
            raise RouteTaken(f"That {what} already belongs to another trader.") from None

    def hand_over_billing(self, giver_id: str, taker_id: str) -> None:
        """From now on Stripe's events about the one tenant reach the other."""
        theirs = sa.and_(routes.c.tenant_id == giver_id, routes.c.kind.in_(_FROM_STRIPE))
        with self._database.transaction(FLEET_SCOPE, write=True) as connection:
            connection.execute(routes.update().where(theirs), {"tenant_id": taker_id})

    def on_wipe(self, forget: Callable[[Tenant], None]) -> None:
        """Whatever keeps a tenant's data in this process's memory says here how to drop it."""
        self._caches.append(forget)

    def drop_from_memory(self, tenant_id: str) -> None:
        self._keyring.forget(tenant_id)
        for forget in self._caches:
            forget(self.open(tenant_id))

    def secret(self, purpose: str) -> str:
        """An unguessable token that stays the same for as long as this installation's keys do."""
        return self._keyring.digest(f"secret:{purpose}")

    @contextmanager
    def _new_transaction(self, status: TenantStatus) -> Iterator[TenantTransaction]:
        cipher = self._keyring.create(status.id)
        try:
            with self._database.transaction(status.id, write=True) as connection:
                connection.execute(tenants.insert(), row_of(status))
                yield TenantTransaction(Scope(connection, status, cipher))
                connection.execute(tenants.update().where(tenants.c.id == status.id), row_of(status))
        except AtlasError:
            self._keyring.destroy(status.id)
            raise

    def _open_until_relink(self, tenant_id: str, relinked_at: datetime | None) -> Tenant:
        cipher = partial(self._cipher, tenant_id)
        return Tenant(tenant_id, self._database, cipher, lambda status: status.relinked_at == relinked_at)

    def _sign(self, purpose: str, relinked_at: datetime | None) -> str:
        return self.secret(purpose if relinked_at is None else f"{purpose}:{relinked_at.astimezone(UTC).isoformat()}")

    def _cipher(self, tenant_id: str) -> Cipher:
        try:
            return self._keyring.cipher(tenant_id)
        # A store that is away cannot say that the key is gone, but the database can.
        except (KeyGone, StoreUnavailable):
            with self._database.transaction(FLEET_SCOPE, write=False) as connection:
                state = connection.scalar(sa.select(tenants.c.state).where(tenants.c.id == tenant_id))
            if state == TenantState.WIPED:
                raise Wiped(tenant_id) from None
            raise

    def _digest(self, route: Route, value: str) -> str:
        return self._keyring.digest(f"{route}:{value}")


def _invited_at(tx: TenantTransaction) -> datetime:
    """When the present code was made. Only the audit log knows of a relink by 0.1.0."""
    relinks = tx.scope.rows(tx.scope.select(audit_log, audit_log.c.action == Action.RELINKED))
    return max([tx.status.relinked_at or tx.status.created_at, *(row.at for row in relinks)])


def _begin(subscription: Subscription, status: TenantStatus, stripe_id: str | None, purchase: Purchase | None) -> None:
    subscription.free = stripe_id is None
    subscription.founding = purchase is not None and purchase.founding
    if status.state is TenantState.INVITED:
        subscription.report_unopened_at = status.created_at + REPORT_UNOPENED_AFTER
        subscription.flag()
