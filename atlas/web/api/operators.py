"""/operators and /tokens: who may use the console and the API."""

from dataclasses import dataclass

from fastapi import Request
from pydantic import Field

from atlas.domain.operating.operators import OperatorRole
from atlas.ops.actions.accounts import Accounts, AccountToSetUp
from atlas.ops.views.account_list import (
    AccountList,
    ListedAccount,
    ListedToken,
    account_list,
    listed_account,
    listed_token,
)
from atlas.web.api.router import Actor, Api, Body, Caller, Shown
from atlas.web.console.accounts.sign_in_pages import set_up_link
from atlas.web.console.gate import console_origin


class RoleBody(Body):
    role: OperatorRole


class TokenBody(RoleBody):
    name: str


class OperatorBody(TokenBody):
    sso_email: str | None = Field(None, description="For single sign-on, in place of a password.")


class OperatorToSetUp(ListedAccount):
    set_up_link: str | None = Field(description="For that person alone. Null for single sign-on.")


class TokenWithSecret(ListedToken):
    token: str = Field(description="It is not shown again.")


class SessionsEnded(Shown):
    sessions_ended: int


@dataclass(frozen=True)
class OperatorRoutes:
    accounts: Accounts
    console_url: str | None

    def add_to(self, api: Api) -> None:
        api.add("GET", "/tokens/current", self.get_current_token, OperatorRole.VIEWER)
        api.add("POST", "/tokens", self.make_token, OperatorRole.OWNER, status=201)
        api.add("DELETE", "/tokens/{token_id}", self.revoke_token, OperatorRole.OWNER)
        api.add("GET", "/operators", self.list_operators, OperatorRole.OWNER)
        api.add("POST", "/operators", self.add_operator, OperatorRole.OWNER, status=201)
        api.add("PATCH", "/operators/{name}", self.set_operator_role, OperatorRole.OWNER)
        api.add("DELETE", "/operators/{name}", self.remove_operator, OperatorRole.OWNER)
        api.add("POST", "/operators/{name}/reset", self.reset_operator, OperatorRole.OWNER)
        api.add("DELETE", "/operators/{name}/sessions", self.end_operator_sessions, OperatorRole.OWNER)

    def get_current_token(self, token: Caller) -> ListedToken:
        return listed_token(token)

    def make_token(self, body: TokenBody, by: Actor) -> TokenWithSecret:
        made = self.accounts.make_token(body.name, body.role, by=by)
        return TokenWithSecret(token=made.secret, **listed_token(made.token).model_dump())

    def revoke_token(self, token_id: str, by: Actor) -> ListedToken:
        return listed_token(self.accounts.revoke_token(token_id, by=by))

    def list_operators(self) -> AccountList:
        """Every account and token."""
        return account_list(self.accounts)

    def add_operator(self, body: OperatorBody, by: Actor, request: Request) -> OperatorToSetUp:
        return self._hand_over(request, self.accounts.add(body.name, body.role, by=by, sso_email=body.sso_email))

    def set_operator_role(self, name: str, body: RoleBody, by: Actor) -> ListedAccount:
        return listed_account(self.accounts, self.accounts.set_role(name, body.role, by=by))

    def remove_operator(self, name: str, by: Actor) -> ListedAccount:
        """Their sessions and tokens end with the account."""
        return listed_account(self.accounts, self.accounts.remove(name, by=by))

    def reset_operator(self, name: str, by: Actor, request: Request) -> OperatorToSetUp:
        """They set the account up afresh. Their sessions and tokens end."""
        return self._hand_over(request, self.accounts.reset(name, by=by))

    def end_operator_sessions(self, name: str, by: Actor) -> SessionsEnded:
        return SessionsEnded(sessions_ended=self.accounts.end_sessions(name, by=by))

    def _hand_over(self, request: Request, new: AccountToSetUp) -> OperatorToSetUp:
        link = new.key and set_up_link(console_origin(request, self.console_url), new.key)
        return OperatorToSetUp(set_up_link=link, **listed_account(self.accounts, new.account).model_dump())
