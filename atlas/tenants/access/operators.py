"""Operators' accounts and tokens: one sealed document beside the keys, where no restore can undo a change."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

from pydantic import BaseModel

from atlas.domain.errors import AtlasError
from atlas.domain.operating.operators import OperatorRole, api_actor, console_actor
from atlas.services.storage.blobs import Blobs, StoreUnavailable
from atlas.tenants.keys.cipher import Cipher, Unreadable
from atlas.tenants.keys.keyring import Keyring
from atlas.tenants.records.stored_json import read_stored, rewritten

FORMAT = 1
OPERATORS = "operators/"
# A number must stay taken for as long as a slow writer could still try for it.
_VERSIONS_KEPT = 10

Outcome = TypeVar("Outcome")


class OperatorAccount(BaseModel):
    id: str
    """Never used again, so a new account with an old name inherits no session."""
    name: str
    role: OperatorRole
    added_at: datetime
    password_hash: str | None = None
    totp_secret: str | None = None
    set_up_digest: str | None = None
    set_up_until: datetime | None = None
    sso_email: str | None = None
    sso_subject: str | None = None
    """The issuer and its id for them, from their first sign-in. An address can pass to someone else."""

    @property
    def is_set_up(self) -> bool:
        return bool(self.password_hash or self.sso_subject)


class ApiToken(BaseModel):
    id: str
    name: str
    role: OperatorRole
    made_at: datetime
    made_by: str
    digest: str


class OperatorDirectory(BaseModel):
    format: int = FORMAT
    accounts: list[OperatorAccount] = []
    tokens: list[ApiToken] = []
    has_had_an_owner: bool = False
    """From then on the shared password and the printed link sign nobody in."""

    def named(self, name: str) -> OperatorAccount | None:
        return next((each for each in self.accounts if each.name.casefold() == name.casefold()), None)

    def with_id(self, account_id: str) -> OperatorAccount | None:
        return next((each for each in self.accounts if each.id == account_id), None)

    def tokens_of(self, name: str) -> list[ApiToken]:
        """Those in their name, and those that they made under another, since they were shown each one."""
        name = name.casefold()
        as_actor = console_actor(name), api_actor(name)
        return [each for each in self.tokens if each.name.casefold() == name or each.made_by.casefold() in as_actor]


@dataclass(frozen=True)
class OperatorStore:
    """Each version has the next number for its name, which only one writer can take. Reading needs either store."""

    keyring: Keyring

    def read(self) -> OperatorDirectory:
        return read_stored(OperatorDirectory, self._unsealed(self._newest()))

    def change(self, edit: Callable[[OperatorDirectory], Outcome]) -> Outcome:
        """`edit` is run again if someone else wrote meanwhile."""
        self.keyring.require_stores()
        store, mirror = self.keyring.stores
        while True:
            newest = self._newest()
            stored = self._unsealed(newest)
            before, directory = (read_stored(OperatorDirectory, stored) for _ in range(2))
            outcome = edit(directory)
            name = f"{OPERATORS}{int(newest.removeprefix(OPERATORS)) + 1 if newest else 1:020}"
            sealed = self._cipher.seal(rewritten(stored, before, directory), name)
            if store.put_new(name, sealed):
                mirror.put(name, sealed)
                _drop_old_versions(store)
                _drop_old_versions(mirror)
                return outcome

    def copy_into(self, target: Blobs) -> None:
        if (name := self._newest()) and target.get(name) is None:
            target.put(name, self._cipher.seal(self._unsealed(name), name))
            _drop_old_versions(target)

    @property
    def _cipher(self) -> Cipher:
        return Cipher("operators", self.keyring.digest("operators").encode())

    def _newest(self) -> str | None:
        names, outages = [], []
        for store in self.keyring.stores:
            try:
                # Every request comes here, and a store that lists a version is plainly there.
                names += store.blobs.names(OPERATORS) or store.names(OPERATORS)
            except StoreUnavailable as outage:
                outages.append(outage)
        if len(outages) == len(self.keyring.stores):
            raise outages[0]
        return max(names, default=None)

    def _unsealed(self, name: str | None) -> bytes:
        """Never an earlier version, which could hold someone who has been removed."""
        if name is None:
            return OperatorDirectory().model_dump_json().encode()
        for store in self.keyring.stores:
            with suppress(Unreadable, StoreUnavailable):
                content = self._cipher.open(store.get(name) or b"", name)
                if json.loads(content)["format"] > FORMAT:
                    raise AtlasError("The operators' accounts were written by a newer Atlas. Upgrade Atlas.")
                return content
        raise StoreUnavailable(
            f"The operators' accounts cannot be read from the key store or its mirror. If {name} is damaged in both, "
            f"put it back from a copy, or delete {OPERATORS} from both and add everyone again."
        )


def _drop_old_versions(store: Blobs) -> None:
    for name in store.names(OPERATORS)[:-_VERSIONS_KEPT]:
        store.erase(name)
