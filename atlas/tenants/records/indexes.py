"""Where a tenant's search indexes are stored. They repeat the trader's words, and can always be made again."""

from collections.abc import Mapping

from atlas.tenants.db.scope import Scope
from atlas.tenants.db.tables.core import documents

_KIND = "index"
IS_AN_INDEX = documents.c.kind == _KIND


def read_index(scope: Scope, name: str) -> bytes | None:
    row = scope.find(documents, kind=_KIND, name=name)
    return None if row is None else scope.cipher.open(row.sealed, f"documents/{_KIND}/{name}")


def replace_indexes(scope: Scope, contents: Mapping[str, bytes]) -> None:
    scope.delete(documents, IS_AN_INDEX)
    for name, content in contents.items():
        scope.insert(documents, kind=_KIND, name=name, sealed=scope.cipher.seal(content, f"documents/{_KIND}/{name}"))


def drop_indexes(scope: Scope) -> None:
    """After words have been erased: the stored ones, and whatever any process has open."""
    replace_indexes(scope, {})
    scope.status.outdate_caches()
