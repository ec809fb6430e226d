"""An operator's own account, and the owner's page of everyone's accounts and API tokens."""

import secrets
from dataclasses import dataclass

from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole
from atlas.ops.actions.accounts import LONGEST_OPERATOR_NAME, SET_UP_DAYS, Accounts, AccountToSetUp
from atlas.ops.sign_in.credentials import SHORTEST_PASSWORD
from atlas.ops.sign_in.methods import SignIn
from atlas.ops.sign_in.sessions import SESSION_SECONDS
from atlas.ops.views.account_list import account_list
from atlas.tenants.access.tickets import Tickets
from atlas.web.console.accounts.sign_in_pages import set_up_link
from atlas.web.console.gate import ConsolePage, ConsoleRequest, Done, Gate, NewSession


@dataclass(frozen=True)
class AccountPages:
    accounts: Accounts
    sign_in: SignIn

    def add_to(self, gate: Gate) -> None:
        gate.page("/account", self.own, OperatorRole.VIEWER)
        gate.change("/account/password", self.change_password, OperatorRole.VIEWER)
        gate.change("/account/end-session", self.end_own_session, OperatorRole.VIEWER)
        gate.page("/accounts", self.everyone, OperatorRole.OWNER)
        gate.change("/accounts/add", self.add, OperatorRole.OWNER)
        gate.change("/accounts/role", self.set_role, OperatorRole.OWNER)
        gate.change("/accounts/reset", self.reset, OperatorRole.OWNER)
        gate.change("/accounts/remove", self.remove, OperatorRole.OWNER)
        gate.change("/accounts/end-sessions", self.end_sessions, OperatorRole.OWNER)
        gate.change("/tokens/make", self.make_token, OperatorRole.OWNER)
        gate.change("/tokens/revoke", self.revoke_token, OperatorRole.OWNER)

    def own(self, visit: ConsoleRequest) -> ConsolePage:
        account = self.accounts.store.read().with_id(visit.session.account_id or "")
        sessions = self.accounts.sessions.open_for(account.id) if account else {}
        values = {"account": account, "sessions": sessions, "shortest": SHORTEST_PASSWORD}
        return ConsolePage("accounts/own.html", values)

    def change_password(self, visit: ConsoleRequest) -> NewSession:
        present, new, again = (visit.fields.get(name, "") for name in ("present", "password", "again"))
        if new != again:
            raise AtlasError("The two new passwords differ.")
        cookie = self.sign_in.change_password(visit.session.name, present, visit["code"], new, visit.address)
        return NewSession(cookie, "/account?done=password_changed")

    def end_own_session(self, visit: ConsoleRequest) -> Done:
        ended = self.accounts.end_sessions(visit.session.name, by=visit.actor, only=visit["session"])
        return Done("/account", "sessions_ended" if ended else "no_sessions")

    def everyone(self, _visit: ConsoleRequest) -> ConsolePage:
        values = {
            "listed": account_list(self.accounts),
            "roles": list(OperatorRole),
            "sso": self.accounts.has_sso,
            "longest": LONGEST_OPERATOR_NAME,
            "form_id": secrets.token_hex(8),
        }
        return ConsolePage("accounts/everyone.html", values)

    def add(self, visit: ConsoleRequest) -> ConsolePage:
        added = self.accounts.add(visit["name"], _role(visit), by=visit.actor, sso_email=visit["sso_email"] or None)
        return _hand_over(visit, added)

    def set_role(self, visit: ConsoleRequest) -> Done:
        account = self.accounts.set_role(visit["name"], _role(visit), by=visit.actor)
        stepped_down = account.id == visit.session.account_id and account.role is not OperatorRole.OWNER
        return Done("/account" if stepped_down else "/accounts", "role_set")

    def reset(self, visit: ConsoleRequest) -> ConsolePage:
        self._only_once(visit)
        return _hand_over(visit, self.accounts.reset(visit["name"], by=visit.actor))

    def remove(self, visit: ConsoleRequest) -> Done:
        self.accounts.remove(visit["name"], by=visit.actor)
        return Done("/accounts", "account_removed")

    def end_sessions(self, visit: ConsoleRequest) -> Done:
        ended = self.accounts.end_sessions(visit["name"], by=visit.actor)
        return Done("/accounts", "sessions_ended" if ended else "no_sessions")

    def make_token(self, visit: ConsoleRequest) -> ConsolePage:
        self._only_once(visit)
        made = self.accounts.make_token(visit["name"], _role(visit), by=visit.actor)
        return ConsolePage("accounts/token.html", {"made": made, "origin": visit.origin})

    def revoke_token(self, visit: ConsoleRequest) -> Done:
        self.accounts.revoke_token(visit["token"], by=visit.actor)
        return Done("/accounts", "token_revoked")

    def _only_once(self, visit: ConsoleRequest) -> None:
        """A reload would otherwise make a second token, or end the link that was just shown."""
        key = self.accounts.registry.secret(f"account form:{sorted(visit.fields.items())}")
        if not Tickets(self.accounts.fleet, "account-form").issue(key, SESSION_SECONDS):
            raise AtlasError("That form was sent already, so nothing more was done. Open the accounts page again.")


def _hand_over(visit: ConsoleRequest, new: AccountToSetUp) -> ConsolePage:
    link = new.key and set_up_link(visit.origin, new.key)
    values = {"account": new.account, "link": link, "origin": visit.origin, "days": SET_UP_DAYS}
    return ConsolePage("accounts/added.html", values)


def _role(visit: ConsoleRequest) -> OperatorRole:
    try:
        return OperatorRole(visit["role"])
    except ValueError:
        raise AtlasError(f"The role must be one of {', '.join(OperatorRole)}.") from None
