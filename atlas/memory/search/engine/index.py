"""The index: passages in, ranked hits out. docs/reference/memory.md explains the ranking."""

import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import islice
from typing import Self

import numpy as np

from atlas.memory.search.engine import ranking
from atlas.memory.search.engine.corpus import Corpus
from atlas.memory.search.engine.packed import Packed
from atlas.memory.search.engine.passages import Passage
from atlas.memory.search.engine.query import parse
from atlas.memory.search.engine.signals import RowEvidence, gather
from atlas.memory.search.engine.terms import Analyser
from atlas.memory.search.engine.vectors import Vectors, VectorTable

_SPARE_ROWS = 256


@dataclass(frozen=True, slots=True)
class Hit:
    passage: Passage
    score: float  # Comparable within one search only.
    matched: bool  # The passage itself fits the query; otherwise it is a neighbour or a weak guess.


class SearchIndex:
    """Safe to share between threads. Dates are those of `Passage.at` as given, so give it in the trader's zone."""

    def __init__(self) -> None:
        self._corpus = Corpus()
        self._vectors = VectorTable()
        self._lock = threading.RLock()

    @classmethod
    def unpacked(cls, packed: Packed, passage_at: Callable[[int], Passage]) -> Self:
        """`passage_at` gives each by its place among `packed["ids"]`."""
        index = cls()
        index._corpus, index._vectors = Corpus.unpacked(packed, passage_at), VectorTable(packed["vectors"])
        return index

    def packed(self) -> Packed:
        with self._lock:
            return {**self._corpus.packed(), "vectors": self._vectors.packed()}

    def __len__(self) -> int:
        return len(self._corpus.passages)

    @property
    def size_bytes(self) -> int:
        """Roughly the memory that the index keeps alive, its passages included."""
        return self._corpus.size_bytes + self._vectors.size_bytes

    def add(self, passages: Iterable[Passage]) -> None:
        """Append each to its thread. One that is already here is skipped; one with a known id replaces the old one."""
        analyser = Analyser()
        with self._lock:
            for passage in passages:
                if (row := self._corpus.rows.get(passage.id)) is not None:
                    if self._corpus.passages[row] == passage:
                        continue
                    self._remove([row], analyser)
                self._corpus.append(passage, analyser)

    def discard(self, ids: Iterable[str]) -> None:
        """Drop these passages, with their terms and vectors. Unknown ids are ignored."""
        with self._lock:
            self._remove([self._corpus.rows[each] for each in set(ids) if each in self._corpus.rows], Analyser())

    def set_vectors(self, ids: Sequence[str], vectors: Vectors) -> None:
        """One row of `vectors` for each id. A passage that was discarded while it was being embedded is ignored."""
        if len(ids) != len(vectors) or (ids and vectors.ndim != 2):
            raise ValueError(f"{len(ids)} ids need a matrix of {len(ids)} rows, not one of shape {vectors.shape}")
        with self._lock:
            rows = self._corpus.rows
            positions = {rows[each]: position for position, each in enumerate(ids) if each in rows}
            if positions:
                self._vectors.put(list(positions), vectors[list(positions.values())])

    def search(
        self,
        query: str,
        limit: int,
        query_vector: Vectors | None = None,
        *,
        only: Callable[[Passage], bool] | None = None,
        today: date | None = None,
    ) -> list[Hit]:
        """The best passages that `only` admits, best first. With `today`, the query may say "last week"."""
        with self._lock:
            if limit <= 0 or not len(self):
                return []
            evidence = self.evidence(query, query_vector, today)
            scores = ranking.scores(evidence.signals)
            rows = np.flatnonzero(evidence.candidates)[::-1]  # Of equals, the latest comes first.
            ranked = rows[np.argsort(-scores[rows], kind="stable")].tolist()
            passages = self._corpus.passages
            admitted = (row for row in ranked if only is None or only(passages[row]))
            return [
                Hit(passages[row], float(scores[row]), evidence.matches(row, passages[row].text))
                for row in islice(admitted, min(limit, len(ranked)))
            ]

    def evidence(self, query: str, query_vector: Vectors | None = None, today: date | None = None) -> RowEvidence:
        """The signals behind a search of a non-empty index, unweighed. The weights are fitted on these."""
        with self._lock:
            layout = self._corpus.layout()
            likeness = None if query_vector is None else self._vectors.likeness(query_vector, len(layout.live))
            return gather(parse(query, self._corpus.speakers, layout.years, today), self._corpus, likeness)

    def _remove(self, rows: list[int], analyser: Analyser) -> None:
        for row in sorted(rows, reverse=True):
            self._corpus.remove(row, analyser)
        self._vectors.clear(rows)
        # Renumbering costs as much as a build, so it waits until half the rows are empty.
        if self._corpus.row_count > 2 * len(self) + _SPARE_ROWS:
            compact = Corpus()
            for passage in self._corpus.passages.values():
                compact.append(passage, analyser)
            self._vectors.keep(list(self._corpus.passages))
            self._corpus = compact
