"""A trader's memory: search when asked, and recall unasked. Whatever is opened stays in caches of bounded size."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import date
from typing import Generic, TypeVar

from cachetools import LRUCache

from atlas.insight.record.recollections import BankedQuote
from atlas.memory.search.distress_filter import DistressWords, without_distress
from atlas.memory.search.embedding_queue import SETTLE_SECONDS, EmbeddingQueue
from atlas.memory.search.engine.index import SearchIndex
from atlas.memory.search.engine.packed import Packed
from atlas.memory.search.engine.passages import chunks
from atlas.memory.search.engine.vectors import Vectors
from atlas.memory.search.receipts import Receipts
from atlas.memory.search.results import SearchResult, Source, Viewpoint
from atlas.memory.search.stored_indexes import IndexPart, is_stale, store, stored_part
from atlas.memory.search.tenant_index import TenantIndex
from atlas.policy.distress.passages import tidied
from atlas.policy.distress.screen import DistressScreen
from atlas.services.encoder.encoder import Encoder
from atlas.shared.release import Release
from atlas.tenants.records.erasures import require_none_under_way
from atlas.tenants.tenant import Tenant, TenantTransaction

CACHE_BYTES = 64 * 2**20
"""For the indexes that searches open, and as much again for what recall does."""
LONGEST_QUERY = 2_000
KNOWLEDGE_HITS = 2

Index = TypeVar("Index", TenantIndex, Receipts, DistressWords)


class _Cache(Generic[Index]):
    def __init__(
        self, part: IndexPart, model: str | None, open_from: Callable[[Viewpoint, Packed | None], Index]
    ) -> None:
        self._part, self._model = part, model
        self._open_from: Callable[[Viewpoint, Packed | None], Index] = open_from
        # One that is larger than the whole cache takes the whole cache.
        self._kept: LRUCache[str, Index] = LRUCache(CACHE_BYTES, lambda each: min(each.size_bytes + 1, CACHE_BYTES))
        self._lock = threading.Lock()

    def open(self, tx: TenantTransaction) -> Index:
        return self._open_from(Viewpoint.of(tx), stored_part(tx, self._part, self._model))

    @contextmanager
    def lent(
        self, tenant: Tenant, within: TenantTransaction | None = None
    ) -> Iterator[tuple[Index, TenantTransaction]]:
        """Out of the cache while in use, so no two threads share one, and one that failed half-way is not kept."""
        with self._lock:
            opened = self._kept.pop(tenant.id, None)
        with nullcontext(within) if within else tenant.reading() as tx:
            require_none_under_way(tx)
            viewpoint = Viewpoint.of(tx)
            if opened is None or opened.viewpoint != viewpoint:
                opened = self.open(tx)
            yield opened, tx
        with self._lock:
            self._kept[tenant.id] = opened

    def drop(self, tenant: Tenant) -> None:
        with self._lock:
            self._kept.pop(tenant.id, None)


class Memory:
    """Lexical without an embedder, and until its model has loaded. Only `embed_all` ever waits for that."""

    def __init__(
        self,
        embedder: Encoder | None = None,
        settle_seconds: float = SETTLE_SECONDS,
        screen: DistressScreen | None = None,
    ) -> None:
        self.screen = screen or DistressScreen()
        self._embedder = embedder
        self._backlog = EmbeddingQueue(embedder, settle_seconds) if embedder else None
        self._model = model = embedder.model_name if embedder else None
        self._shelves = _Cache(IndexPart.SEARCH, model, TenantIndex)
        self._sayings = _Cache(IndexPart.RECALL, model, Receipts)
        self._distress = _Cache(
            IndexPart.DISTRESS, model, lambda view, packed: DistressWords(view, self.screen, packed)
        )
        self._library: tuple[str, SearchIndex] | None = None
        self._library_lock = threading.Lock()

    def search(
        self,
        tenant: Tenant,
        release: Release | None,
        query: str,
        limit: int,
        *,
        today: date | None = None,
        besides: Collection[int] = (),
    ) -> list[SearchResult]:
        """The trader's best `limit`, leaving out the messages in `besides`; then any of the release's knowledge."""
        query = query[:LONGEST_QUERY]
        model, vector = self._meaning(tenant, query)
        with self._shelves.lent(tenant) as (tenant_index, tx):
            tenant_index.catch_up(tx, model)
            found = tenant_index.search(query, limit, vector, today, {f"message/{each}" for each in besides})
        known = self._knowledge(release).search(query, KNOWLEDGE_HITS) if release else []
        return found + [SearchResult(hit.passage, Source.KNOWLEDGE, hit.passage.thread) for hit in known if hit.matched]

    def recall(
        self, tenant: Tenant, cue: str, quotes: Sequence[BankedQuote], within: TenantTransaction | None = None
    ) -> list[SearchResult]:
        """The trader's own words that truly bear on `cue`, best first; often none."""
        cue = cue[:LONGEST_QUERY]
        # As the screen has just read it, so that the encoder need not again.
        model, vector = self._meaning(tenant, tidied(cue))
        if not cue.strip():
            return []
        with self._sayings.lent(tenant, within) as (sayings, tx):
            sayings.catch_up(tx, quotes, model)
            return without_distress(tx, sayings.bearing_on(cue, vector))

    def calm_hits(self, tenant: Tenant, hits: Sequence[SearchResult]) -> list[SearchResult]:
        """What is left of them without the words that were said in distress."""
        with self._distress.lent(tenant) as (distress, tx):
            distress.catch_up(tx)
            return list(distress.left_of(tx, hits))

    def calm_text(self, tenant: Tenant, text: str) -> str:
        with self._distress.lent(tenant) as (distress, tx):
            distress.catch_up(tx)
            return distress.scrubbed(text)

    def embed_all(self, tenant: Tenant, report: Callable[[int], None] = lambda _left: None) -> None:
        """Raises EncoderUnavailable, after which search goes on by words alone."""
        if self._backlog:
            self._backlog.clear(tenant, report)

    def store_indexes(self, tenant: Tenant) -> None:
        """If they have fallen behind. It may read a whole history, so it is for when nobody waits."""
        with tenant.reading() as tx:
            if tx.status.erasing or not is_stale(tx, self._model) or tx.conversation.has_unread():
                return
            viewpoint, through = Viewpoint.of(tx), tx.status.last_id
        embedded = self._backlog and self._backlog.progress(tenant, viewpoint)
        with tenant.reading() as tx:
            index, sayings, distress = self._shelves.open(tx), self._sayings.open(tx), self._distress.open(tx)
            index.catch_up(tx, self._model)
            sayings.catch_up(tx, tx.journal.chronicle().record.quotes, self._model)
            distress.catch_up(tx)
        parts = {
            IndexPart.SEARCH: index.packed(),
            IndexPart.RECALL: sayings.packed(),
            IndexPart.DISTRESS: distress.packed(),
        }
        if embedded:
            parts[IndexPart.EMBEDDED] = embedded
        store(tenant, viewpoint, through, self._model, parts)

    def drop(self, tenant: Tenant) -> None:
        """Lets go of what is open. Other processes do so when they see the new epoch."""
        self._shelves.drop(tenant)
        self._sayings.drop(tenant)
        self._distress.drop(tenant)

    def close(self) -> None:
        if self._backlog:
            self._backlog.close()

    def _meaning(self, tenant: Tenant, text: str) -> tuple[str | None, Vectors | None]:
        if self._embedder is None or self._backlog is None:
            return None, None
        self._backlog.notice(tenant)
        if not self._embedder.ready or not text.strip():
            return None, None
        return self._embedder.model_name, self._embedder.embed([text])[0]

    def _knowledge(self, release: Release) -> SearchIndex:
        with self._library_lock:
            if self._library is None or self._library[0] != release.id:
                index = SearchIndex()
                for path, text in release.files.items():
                    if path.startswith("knowledge/"):
                        index.add(chunks(path, text))
                self._library = release.id, index
            return self._library[1]
