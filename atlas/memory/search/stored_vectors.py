"""A tenant's sealed vectors. Each is found by its text and its model, so none can stand for words that have changed."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from atlas.memory.search.engine.packed import Packed
from atlas.memory.search.engine.passages import Passage, embedding_text
from atlas.memory.search.engine.vectors import Vectors, pack_vectors, unpack_vectors
from atlas.tenants.db.scope import Condition, Query, Scope
from atlas.tenants.db.tables.memory import vectors

# With more keys than this to find, reading the tenant's rows through is quicker than naming them.
_MOST_NAMED = 400


def key_of(scope: Scope, passage: Passage) -> str:
    return scope.cipher.digest(f"vector:{embedding_text(passage)}")


def stored_keys(scope: Scope) -> set[str]:
    """Of any model."""
    return {row.key for row in scope.rows(scope.select(vectors).with_only_columns(vectors.c.key))}


def drop_vectors(scope: Scope, keys: Sequence[str]) -> None:
    scope.delete_each(vectors, vectors.c.key, keys)


class StoredVectors:
    def __init__(self, scope: Scope, model: str) -> None:
        self._scope = scope
        self._model = model

    def missing(self, keys: Collection[str]) -> set[str]:
        return set(keys) - {row.key for row in self._scope.rows(self._among(keys).with_only_columns(vectors.c.key))}

    def load(self, keys: Mapping[str, str]) -> tuple[list[str], NDArray[np.int8]]:
        """Given passages' keys by their ids: the ids that have a vector, and those vectors."""
        query = self._among(keys.values()).with_only_columns(vectors.c.key, vectors.c.sealed)
        sealed = {row[0]: row[1] for row in self._scope.rows(query)} if keys else {}
        ids = [each for each, key in keys.items() if key in sealed]
        packed = b"".join(self._scope.cipher.open(sealed[keys[each]], self._binding(keys[each])) for each in ids)
        return ids, unpack_vectors(packed, len(ids))

    def save(self, keys: Sequence[str], embedded: Vectors) -> None:
        """Another process may have saved some of them meanwhile."""
        missing, seal = self.missing(keys), self._scope.cipher.seal
        rows = [
            {"key": key, "model": self._model, "sealed": seal(pack_vectors(vector), self._binding(key))}
            for key, vector in zip(keys, embedded, strict=True)
            if key in missing
        ]
        self._scope.insert_all(vectors, rows)

    def drop_other_models(self) -> None:
        self._scope.delete(vectors, vectors.c.model != self._model)

    def _among(self, keys: Collection[str]) -> Query:
        named: list[Condition] = [vectors.c.key.in_(list(keys))] if len(keys) <= _MOST_NAMED else []
        return self._scope.select(vectors, vectors.c.model == self._model, *named)

    def _binding(self, key: str) -> str:
        return f"vectors/{self._model}/{key}"


class PendingVectors:
    """Passages in memory whose vectors have not been read yet, or are still to be made."""

    def __init__(self, packed: Packed | None = None) -> None:
        self._unnamed: dict[str, Passage] = {}
        self._keys: dict[str, str] = dict(packed["keys"]) if packed else {}

    def add(self, passages: Iterable[Passage]) -> None:
        self._unnamed.update((passage.id, passage) for passage in passages)

    def packed(self) -> Packed:
        """As of the last `collect`. Without an embedder there is none, and nothing to wait for."""
        return {"keys": list(self._keys.items())}

    def collect(self, scope: Scope, model: str) -> tuple[list[str], NDArray[np.int8]]:
        """Those that are stored by now, which are then no longer awaited."""
        self._keys.update((each, key_of(scope, passage)) for each, passage in self._unnamed.items())
        self._unnamed.clear()
        ids, found = StoredVectors(scope, model).load(self._keys)
        for each in ids:
            del self._keys[each]
        return ids, found
