"""A tenant's indexes as the janitor last left them, sealed, so that opening one does not mean reading years of talk.

They are only a head start: whoever opens one reads on from where it ends. Every erasure deletes them.
"""

from collections.abc import Mapping
from enum import StrEnum

import structlog

from atlas.domain.errors import NewerFormat
from atlas.insight.record.record import RECORD_VERSION
from atlas.memory.search.engine.packed import Packed, from_bytes, to_bytes
from atlas.memory.search.results import Viewpoint
from atlas.tenants.keys.cipher import Unreadable
from atlas.tenants.records.indexes import read_index, replace_indexes
from atlas.tenants.tenant import Tenant, TenantTransaction
from atlas.version import installed_version

log = structlog.get_logger()

# Of the ids that messages, facts and turns share: about ten days' worth. Reading so far takes tens of milliseconds.
STALE_AFTER_IDS = 600
_LABEL = "label"


class IndexPart(StrEnum):
    SEARCH = "search"
    RECALL = "recall"
    DISTRESS = "distress"
    EMBEDDED = "embedded"


def stored_part(tx: TenantTransaction, part: IndexPart, model: str | None) -> Packed | None:
    return _read(tx, part) if _stored_through(tx, model) else None


def is_stale(tx: TenantTransaction, model: str | None) -> bool:
    return tx.status.last_id - _stored_through(tx, model) > STALE_AFTER_IDS


def store(
    tenant: Tenant, viewpoint: Viewpoint, through: int, model: str | None, parts: Mapping[IndexPart, Packed]
) -> None:
    """Unless there has been an erasure since `viewpoint`: these may hold the very words."""
    label = {"made_for": _made_for(viewpoint, model), "through": through}
    contents = {str(name): to_bytes(packed) for name, packed in (*parts.items(), (_LABEL, label))}
    with tenant.writing() as tx:
        if not tx.status.erasing and Viewpoint.of(tx) == viewpoint:
            replace_indexes(tx.scope, contents)


def _stored_through(tx: TenantTransaction, model: str | None) -> int:
    label = _read(tx, _LABEL) if tx.status.last_id > STALE_AFTER_IDS else None
    return int(label["through"]) if label and label["made_for"] == _made_for(Viewpoint.of(tx), model) else 0


def _read(tx: TenantTransaction, name: str) -> Packed | None:
    try:
        content = read_index(tx.scope, name)
    except (Unreadable, NewerFormat):
        log.warning("stored_index_damaged", tenant=tx.status.id, part=name)
        return None
    return None if content is None else from_bytes(content)


def _made_for(viewpoint: Viewpoint, model: str | None) -> list[object]:
    """Another version of Atlas may cut words or write logs in another way."""
    return [installed_version(), RECORD_VERSION, model, viewpoint.epoch, viewpoint.name, str(viewpoint.zone)]
