"""Operators' accounts and tokens, without anything that would sign one in."""

from datetime import datetime
from enum import StrEnum

from atlas.domain.operating.operators import OperatorRole
from atlas.domain.value import Value
from atlas.ops.actions.accounts import Accounts
from atlas.tenants.access.operators import ApiToken, OperatorAccount


class AccountState(StrEnum):
    ACTIVE = "active"
    INVITED = "invited"
    LINK_EXPIRED = "link_expired"


class ListedAccount(Value):
    name: str
    role: OperatorRole
    state: AccountState
    sso_email: str | None
    sessions: int


class ListedToken(Value):
    id: str
    name: str
    role: OperatorRole
    made_at: datetime
    made_by: str


class AccountList(Value):
    accounts: list[ListedAccount]
    tokens: list[ListedToken]


def account_list(accounts: Accounts) -> AccountList:
    directory = accounts.store.read()
    in_order = sorted(directory.accounts, key=lambda each: each.name.casefold())
    return AccountList(
        accounts=[listed_account(accounts, each) for each in in_order], tokens=list(map(listed_token, directory.tokens))
    )


def listed_account(accounts: Accounts, account: OperatorAccount) -> ListedAccount:
    expired = account.set_up_until is not None and account.set_up_until <= accounts.clock.now()
    waiting = AccountState.LINK_EXPIRED if expired else AccountState.INVITED
    return ListedAccount(
        name=account.name,
        role=account.role,
        state=AccountState.ACTIVE if account.is_set_up else waiting,
        sso_email=account.sso_email,
        sessions=len(accounts.sessions.open_for(account.id)),
    )


def listed_token(token: ApiToken) -> ListedToken:
    return ListedToken.model_validate(token, from_attributes=True)
