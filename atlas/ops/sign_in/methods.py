"""Each way into the console. All of them end in a session's cookie."""

import hmac
from dataclasses import dataclass
from functools import partial

from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import console_actor
from atlas.ops.actions.accounts import Accounts
from atlas.ops.sign_in.credentials import OneTimeCodes, hash_new_password, password_matches
from atlas.ops.sign_in.guesses import Guesses
from atlas.ops.sign_in.sessions import Session
from atlas.services.oidc import SsoIdentity
from atlas.tenants.access.operators import OperatorAccount, OperatorDirectory
from atlas.tenants.fleet.audit_log import Action

_NO_SUCH_LINK = "That link has been used, replaced or has run out. Ask an owner for another."


class SignInRefused(AtlasError):
    pass


@dataclass(frozen=True)
class SignIn:
    accounts: Accounts
    shared_password: str | None
    """An owner's way in until the first owner has an account."""

    def resume(self, cookie: str) -> Session | None:
        if not cookie:
            return None
        directory = self.accounts.store.read()
        return self.accounts.sessions.resume(cookie, directory, self.shared_password_in(directory))

    def shared_password_in(self, directory: OperatorDirectory) -> str | None:
        return None if directory.has_had_an_owner else self.shared_password

    def by_password(self, name: str, password: str, code: str, address: str) -> str:
        directory, name = self.accounts.store.read(), " ".join(name.split())
        account, shared = directory.named(name), self.shared_password_in(directory)
        if shared is not None and not (account and account.password_hash):
            with self._guesses.counted(None, address):
                if not hmac.compare_digest(self._digest(password.strip()), self._digest(shared)):
                    raise SignInRefused("That is not the password.")
            return self.accounts.sessions.begin_shared(shared)
        return self._begin(self._proven(account, name, password, code, address), "password")

    def by_sso(self, identity: SsoIdentity) -> str:
        def account_in(directory: OperatorDirectory) -> OperatorAccount:
            known = (each for each in directory.accounts if each.sso_subject == identity.subject)
            expected = (each for each in directory.accounts if each.sso_email and not each.sso_subject)
            email = (identity.verified_email or "").lower()
            if account := next(known, None) or next((each for each in expected if each.sso_email == email), None):
                return account
            if not email:
                raise SignInRefused("Your provider gave no verified email address, so Atlas cannot tell who you are.")
            raise SignInRefused(f"No account here is waiting for {email}. Ask an owner to add or reset yours.")

        def bind(directory: OperatorDirectory) -> OperatorAccount:
            account = account_in(directory)
            account.sso_subject = identity.subject
            return account

        account = account_in(self.accounts.store.read())
        if not account.is_set_up:
            account = self.accounts.change(bind)
            self.accounts.log(console_actor(account.name), Action.ACCOUNT_SET_UP, account.name)
        return self._begin(account, "single sign-on")

    def awaiting_set_up(self, key: str) -> OperatorAccount:
        return self._awaiting(key, self.accounts.store.read())

    def set_up(self, key: str, password: str, code: str) -> str:
        """The link shows the authenticator's secret, so the code is no guess: it proves that the app has it."""
        account = self.awaiting_set_up(key)
        password_hash = hash_new_password(password, account.name)
        if not OneTimeCodes(self.accounts.fleet).accept(account, code):
            raise AtlasError("That is not the code. Type the six digits that your app shows now.")
        account = self.accounts.change(partial(self._finish_set_up, key, password_hash))
        self.accounts.log(console_actor(account.name), Action.ACCOUNT_SET_UP, account.name)
        return self.accounts.sessions.begin(account)

    def change_password(self, name: str, present: str, code: str, new: str, address: str) -> str:
        """Ends every session of theirs, and begins one."""
        password_hash = hash_new_password(new, name)
        proven = self._proven(self.accounts.store.read().named(name), name, present, code, address)

        def replace(directory: OperatorDirectory) -> OperatorAccount:
            if (account := directory.with_id(proven.id)) is None or account.password_hash != proven.password_hash:
                raise SignInRefused("Your account was changed meanwhile. Sign in again.")
            account.password_hash = password_hash
            return account

        account = self.accounts.change(replace)
        self.accounts.sessions.end_all(account.id)
        self.accounts.log(console_actor(account.name), Action.PASSWORD_CHANGED, account.name)
        return self.accounts.sessions.begin(account)

    def _proven(
        self, account: OperatorAccount | None, name: str, password: str, code: str, address: str
    ) -> OperatorAccount:
        with self._guesses.counted(name, address):
            matches = password_matches(account.password_hash if account else None, password)
            if not (account and matches and OneTimeCodes(self.accounts.fleet).accept(account, code)):
                raise SignInRefused("That name, password and code do not match. Each code works once.")
        return account

    def _begin(self, account: OperatorAccount, how: str) -> str:
        self.accounts.log(console_actor(account.name), Action.OPERATOR_SIGNED_IN, how)
        return self.accounts.sessions.begin(account)

    def _awaiting(self, key: str, directory: OperatorDirectory) -> OperatorAccount:
        digest, now = self.accounts.set_up_digest(key), self.accounts.clock.now()
        for account in directory.accounts:
            if account.set_up_digest == digest and account.set_up_until and now < account.set_up_until:
                return account
        raise SignInRefused(_NO_SUCH_LINK)

    def _finish_set_up(self, key: str, password_hash: str, directory: OperatorDirectory) -> OperatorAccount:
        account = self._awaiting(key, directory)
        account.password_hash, account.set_up_digest, account.set_up_until = password_hash, None, None
        return account

    def _digest(self, password: str) -> str:
        return self.accounts.registry.secret(f"shared password:{password}")

    @property
    def _guesses(self) -> Guesses:
        return Guesses(self.accounts.fleet, self.accounts.registry)
