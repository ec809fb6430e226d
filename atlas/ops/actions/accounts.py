"""What an owner does to operators' accounts and API tokens."""

import re
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

import structlog

from atlas.clock import Clock
from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.ops.sign_in.credentials import new_totp_secret
from atlas.ops.sign_in.sessions import Sessions
from atlas.services.storage.blobs import StoreUnavailable
from atlas.tenants.access.email_routes import read_address
from atlas.tenants.access.operators import ApiToken, OperatorAccount, OperatorDirectory, OperatorStore
from atlas.tenants.fleet.audit_log import Action, AuditEntry, record
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.recovery.copies import CopiedKeys
from atlas.tenants.registry import Registry

log = structlog.get_logger()

SET_UP_DAYS = 3
LONGEST_OPERATOR_NAME = 60
# Lets a scanner of secrets know one when it sees one.
TOKEN_PREFIX = "atlas_"
_NAME = re.compile(rf"\w[\w.@+'’ -]{{0,{LONGEST_OPERATOR_NAME - 1}}}")

Outcome = TypeVar("Outcome")


class NoSuchAccount(AtlasError):
    pass


@dataclass(frozen=True)
class AccountToSetUp:
    account: OperatorAccount
    key: str | None
    """For their one-time link. None if they use single sign-on."""


@dataclass(frozen=True)
class NewToken:
    token: ApiToken
    secret: str


@dataclass(frozen=True)
class Accounts:
    """A token that has a person's name, or that they made, never outranks them, and goes when they do."""

    fleet: Fleet
    registry: Registry
    store: OperatorStore
    copies: CopiedKeys
    clock: Clock
    has_sso: bool

    @property
    def sessions(self) -> Sessions:
        return Sessions(self.fleet, self.registry)

    def add(self, name: str, role: OperatorRole, *, by: str, sso_email: str | None = None) -> AccountToSetUp:
        name, email = _checked(name), None if sso_email is None else read_address(sso_email).lower()
        if email and not self.has_sso:
            raise AtlasError("Single sign-on is not set up, so they could not sign in. Set ATLAS_OIDC_ISSUER first.")

        def edit(directory: OperatorDirectory) -> AccountToSetUp:
            if directory.named(name):
                raise AtlasError(f"{name} has an account already. Reset it if they cannot get in.")
            if email and any(each.sso_email == email for each in directory.accounts):
                raise AtlasError(f"{email} belongs to another account.")
            account = OperatorAccount(
                id=f"o{secrets.token_hex(6)}", name=name, role=role, added_at=self.clock.now(), sso_email=email
            )
            directory.accounts.append(account)
            _cap_tokens(directory, account)
            return self._start_over(account)

        added = self.change(edit)
        self.log(by, Action.ACCOUNT_ADDED, f"{name} as {role}")
        return added

    def set_role(self, name: str, role: OperatorRole, *, by: str) -> OperatorAccount:
        """Holds from their next request."""

        def edit(directory: OperatorDirectory) -> OperatorAccount:
            account = _existing(directory, name)
            if role is not OperatorRole.OWNER:
                _keep_an_owner(directory, account)
            account.role = role
            _cap_tokens(directory, account)
            return account

        if (account := _existing(self.store.read(), name)).role is not role:
            account = self.change(edit)
            self.log(by, Action.ROLE_CHANGED, f"{account.name} to {role}")
        return account

    def reset(self, name: str, *, by: str) -> AccountToSetUp:
        """For a lost password or phone. Their sessions and tokens end too, since it may have been stolen."""

        def edit(directory: OperatorDirectory) -> AccountToSetUp:
            account = _existing(directory, name)
            _drop(directory, directory.tokens_of(account.name))
            return self._start_over(account)

        reset = self.change(edit)
        self.sessions.end_all(reset.account.id)
        self.log(by, Action.ACCOUNT_RESET, reset.account.name)
        return reset

    def remove(self, name: str, *, by: str) -> OperatorAccount:
        def edit(directory: OperatorDirectory) -> OperatorAccount:
            account = _existing(directory, name)
            _keep_an_owner(directory, account)
            directory.accounts.remove(account)
            _drop(directory, directory.tokens_of(account.name))
            return account

        account = self.change(edit)
        self.sessions.end_all(account.id)
        self.log(by, Action.ACCOUNT_REMOVED, account.name)
        return account

    def end_sessions(self, name: str, *, by: str, only: str | None = None) -> int:
        """Gives how many were open."""
        account = _existing(self.store.read(), name)
        ended = self.sessions.end_all(account.id) if only is None else int(self.sessions.end(account.id, only))
        if ended:
            self.log(by, Action.SESSIONS_ENDED, f"{ended} of {account.name}")
        return ended

    def make_token(self, name: str, role: OperatorRole, *, by: str) -> NewToken:
        name, secret = _checked(name), TOKEN_PREFIX + secrets.token_hex(24)
        token = ApiToken(
            id=f"k{secrets.token_hex(4)}",
            name=name,
            role=role,
            made_at=self.clock.now(),
            made_by=by,
            digest=self._token_digest(secret),
        )

        def edit(directory: OperatorDirectory) -> None:
            if (account := directory.named(name)) and not account.role.covers(role):
                raise AtlasError(f"{account.name} has the {account.role} role, so no token of theirs can have more.")
            directory.tokens.append(token)

        self.change(edit)
        self.log(by, Action.TOKEN_MADE, f"{token.id} for {name} as {role}")
        return NewToken(token, secret)

    def revoke_token(self, token_id: str, *, by: str) -> ApiToken:
        def edit(directory: OperatorDirectory) -> ApiToken:
            if not (found := [each for each in directory.tokens if each.id == token_id]):
                raise NoSuchAccount(f"There is no token {token_id[:20]!r}. `atlas operator list` shows their ids.")
            _drop(directory, found)
            return found[0]

        token = self.change(edit)
        self.log(by, Action.TOKEN_REVOKED, f"{token.id} of {token.name}")
        return token

    def token_for(self, secret: str) -> ApiToken | None:
        digest = self._token_digest(secret)
        return next((each for each in self.store.read().tokens if each.digest == digest), None)

    def change(self, edit: Callable[[OperatorDirectory], Outcome]) -> Outcome:
        def edited(directory: OperatorDirectory) -> Outcome:
            outcome = edit(directory)
            directory.has_had_an_owner |= bool(_working_owners(directory))
            return outcome

        outcome = self.store.change(edited)
        try:
            self.copies.follow_operators()
        # The running Atlas brings a copy up to date once it is back.
        except StoreUnavailable as outage:
            log.warning("copy_behind", cause=str(outage))
        return outcome

    def log(self, by: str, action: Action, detail: str) -> None:
        record(self.fleet, AuditEntry(self.clock.now(), by, action, detail))

    def set_up_digest(self, key: str) -> str:
        return self.registry.secret(f"account set-up:{key}")

    def _token_digest(self, secret: str) -> str:
        return self.registry.secret(f"api token:{secret}")

    def _start_over(self, account: OperatorAccount) -> AccountToSetUp:
        account.password_hash = account.sso_subject = None
        if account.sso_email:
            return AccountToSetUp(account, None)
        key = secrets.token_urlsafe(24)
        account.totp_secret, account.set_up_digest = new_totp_secret(), self.set_up_digest(key)
        account.set_up_until = self.clock.now() + timedelta(days=SET_UP_DAYS)
        return AccountToSetUp(account, key)


def _checked(name: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if not _NAME.fullmatch(name):
        raise AtlasError(
            f"A name has 1 to {LONGEST_OPERATOR_NAME} letters, digits, spaces or any of . @ + ' - and starts with a "
            "letter or digit."
        )
    return name


def _existing(directory: OperatorDirectory, name: str) -> OperatorAccount:
    if (account := directory.named(name)) is None:
        raise NoSuchAccount(f"There is no account named {name[:LONGEST_OPERATOR_NAME]!r}.")
    return account


def _working_owners(directory: OperatorDirectory) -> list[OperatorAccount]:
    return [each for each in directory.accounts if each.role is OperatorRole.OWNER and each.is_set_up]


def _keep_an_owner(directory: OperatorDirectory, leaving: OperatorAccount) -> None:
    if _working_owners(directory) == [leaving]:
        raise AtlasError(f"{leaving.name} is the only owner who can sign in. Make someone else an owner first.")


def _cap_tokens(directory: OperatorDirectory, account: OperatorAccount) -> None:
    for token in directory.tokens_of(account.name):
        token.role = token.role if account.role.covers(token.role) else account.role


def _drop(directory: OperatorDirectory, tokens: list[ApiToken]) -> None:
    directory.tokens = [each for each in directory.tokens if each not in tokens]
