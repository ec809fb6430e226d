"""Each erasure that a tenant has asked for, with no word of what it took, so that it can be finished or repeated."""

import secrets
from collections.abc import Callable, Collection
from datetime import date, datetime

from pydantic import Field

from atlas.domain.value import Value
from atlas.tenants.db.tables.core import messages
from atlas.tenants.keys.cipher import Cipher
from atlas.tenants.records.conversation import InboxStatus
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.indexes import drop_indexes
from atlas.tenants.tenant import TenantTransaction

_CUT_ID_LENGTH = 12


class ErasureUnderWay(Exception):
    """The record is half erased, so none of it may be read."""


class Erasure(Value):
    id: str = Field(default_factory=lambda: secrets.token_hex(8))
    at: datetime
    messages: dict[int, datetime] = Field(default_factory=dict)
    """With the time of each, so that an id which a restored record has given to another message is left alone."""
    history: dict[int, datetime] = Field(default_factory=dict)
    day: date | None = None
    cuts: tuple[str, ...] = ()
    """The ids of other sentences that held the words which were named."""
    afresh: bool = False


class _Logged(Value):
    epoch: int
    erasure: Erasure


class SentencePicker:
    """Picks sentences by their words and notes their ids, or picks them again by those ids."""

    def __init__(
        self, cipher: Cipher, ids: Collection[str] = (), mentions: Callable[[str], bool] | None = None
    ) -> None:
        self._cipher = cipher
        self._mentions = mentions
        self.ids = set(ids)

    def takes(self, sentence: str) -> bool:
        if self._mentions is None:
            return bool(self.ids) and self._id(sentence) in self.ids
        if taken := self._mentions(sentence):
            self.ids.add(self._id(sentence))
        return taken

    def _id(self, sentence: str) -> str:
        return self._cipher.digest(f"cut:{sentence}")[:_CUT_ID_LENGTH]


def log_erasure(tx: TenantTransaction, erasure: Erasure) -> None:
    drop_indexes(tx.scope)
    logged = _Logged(epoch=tx.status.epoch, erasure=erasure)
    tx.documents.put(DocumentKind.ERASURE, logged.model_dump_json(exclude_defaults=True).encode(), erasure.id)


def is_logged(tx: TenantTransaction, erasure_id: str) -> bool:
    return tx.documents.get(DocumentKind.ERASURE, erasure_id) is not None


def unfinished(tx: TenantTransaction) -> Erasure | None:
    return _logged(tx)[-1] if tx.status.erasing else None


def require_none_under_way(tx: TenantTransaction) -> None:
    if tx.status.erasing:
        raise ErasureUnderWay


def erasures_of(tx: TenantTransaction) -> tuple[Erasure, ...]:
    """Oldest first. Release 0.1.0 kept no log, so what it erased is read off the empty rows that it left."""
    logged = _logged(tx)
    if tx.status.epoch <= 2 * len(logged):
        return tuple(logged)
    earlier = [messages.c.at < logged[0].at] if logged else []
    dropped = tx.conversation.matching(messages.c.status == InboxStatus.DROPPED, *earlier)
    if not (blank := {message.id: message.at for message in dropped if not message.body.text}):
        return tuple(logged)
    return Erasure(id=f"unlogged-{max(blank)}-{len(blank)}", at=max(blank.values()), messages=blank), *logged


def _logged(tx: TenantTransaction) -> list[Erasure]:
    stored = map(_Logged.model_validate_json, tx.documents.every(DocumentKind.ERASURE))
    return [each.erasure for each in sorted(stored, key=lambda each: each.epoch)]
