"""Embeds what traders have said, on a thread of its own, so that no reply waits for the model or for old messages."""

import threading
import time
from collections.abc import Callable
from itertools import chain

import structlog
from cachetools import LRUCache

from atlas import metrics
from atlas.insight.record.record import Record
from atlas.memory.search.engine.packed import Packed
from atlas.memory.search.engine.passages import Passage, embedding_text
from atlas.memory.search.feed import Feed
from atlas.memory.search.results import Viewpoint
from atlas.memory.search.stored_indexes import IndexPart, stored_part
from atlas.memory.search.stored_vectors import StoredVectors, key_of, stored_keys
from atlas.services.encoder.encoder import Encoder
from atlas.tenants.tenant import Tenant, TenantTransaction

log = structlog.get_logger()

BATCH = 64
# By then the turn that asked has sent its prompt and is waiting on the network.
SETTLE_SECONDS = 2.0
RETRY_MODEL_SECONDS = 600.0
# Today's words are in the prompt anyway, so a busy process makes only one batch in each longest wait.
BUSY_SHARE_OF_A_CORE, LOOK_SECONDS, LONGEST_WAIT_SECONDS = 0.3, 1.0, 5.0
_TENANTS_FOLLOWED = 2_000


def embeddable(feed: Feed, tx: TenantTransaction) -> list[Passage]:
    """Logs that are projected from the journal change all day and repeat the conversation, so they get no vectors."""
    groups = feed.written(tx) | feed.recorded(tx, with_logs=False)
    return [found.passage for found in chain(feed.said(tx), *groups.values())]


def unused_vectors(tx: TenantTransaction, record: Record) -> list[str]:
    """The keys of those that nothing has a use for any more. `record` stands in for a snapshot that is out of date."""
    if not (stored := stored_keys(tx.scope)):
        return []
    feed = Feed(Viewpoint.of(tx))
    in_use = chain(feed.said(tx), feed.quotes(record), *feed.written(tx).values())
    return list(stored - {key_of(tx.scope, found.passage) for found in in_use})


class _Job:
    """One tenant's passages that have no vector, and how far their words have been read."""

    def __init__(self, viewpoint: Viewpoint, packed: Packed | None = None) -> None:
        self.feed = Feed(viewpoint, packed)
        self.texts: dict[str, str] = {}
        self.pruned = packed is not None


class _OtherThreads:
    """How hard the rest of this process has worked lately."""

    def __init__(self) -> None:
        self._at, self._used, self._busy = time.monotonic(), self._cpu_seconds(), False

    def are_busy(self) -> bool:
        if (now := time.monotonic()) >= self._at + LOOK_SECONDS:
            used = self._cpu_seconds()
            self._busy = used - self._used > BUSY_SHARE_OF_A_CORE * (now - self._at)
            self._at, self._used = now, used
        return self._busy

    @staticmethod
    def _cpu_seconds() -> float:
        return time.process_time() - time.thread_time()


class EmbeddingQueue:
    def __init__(self, embedder: Encoder, settle_seconds: float = SETTLE_SECONDS) -> None:
        self._embedder = embedder
        self._settle_seconds = settle_seconds
        self._jobs: LRUCache[str, _Job] = LRUCache(_TENANTS_FOLLOWED)
        self._waiting: dict[str, Tenant] = {}
        self._lock = threading.Lock()
        self._working = threading.Lock()
        self._closing = threading.Event()
        self._thread: threading.Thread | None = None
        self._retry_at = 0.0

    def notice(self, tenant: Tenant) -> None:
        """There may be something new to embed. Returns at once."""
        with self._lock:
            if self._closing.is_set() or time.monotonic() < self._retry_at:
                return
            self._waiting[tenant.id] = tenant
            if self._thread is None:
                self._thread = threading.Thread(target=self._work, name="embedding-backlog", daemon=True)
                self._thread.start()

    def clear(self, tenant: Tenant, report: Callable[[int], None] = lambda _left: None) -> None:
        """Waits for the model, and embeds all that the tenant has. Raises EncoderUnavailable."""
        self._embedder.wait()
        left = 1
        while left:
            report(left := self._step(tenant))

    def progress(self, tenant: Tenant, viewpoint: Viewpoint) -> Packed | None:
        """How far all of their words have vectors. None while more than a batch is still to be made."""
        if not self._embedder.ready or self._step(tenant):
            return None
        with self._working:
            job = self._jobs.get(tenant.id)
            return job.feed.packed() if job and not job.texts and job.feed.viewpoint == viewpoint else None

    def close(self) -> None:
        with self._lock:
            self._closing.set()
            thread = self._thread
        if thread is not None:
            thread.join()

    def _work(self) -> None:
        others = _OtherThreads()
        self._closing.wait(self._settle_seconds)
        self._load_model()
        # One batch at a time and round again, so that one trader's long history holds up nobody else's last message.
        while (tenant := self._next(others)) is not None:
            try:
                if self._step(tenant):
                    self.notice(tenant)
            # The tenant may have been wiped, or the database gone. Their next turn brings them back here.
            except Exception as error:
                metrics.LOOP_FAILURES.labels("embedding").inc()
                log.warning("embedding_failed", tenant=tenant.id, cause=type(error).__name__)

    def _load_model(self) -> None:
        if self._closing.is_set():
            return
        self._embedder.start()
        while self._embedder.loading:
            if self._closing.wait(0.1):
                return
        if not self._embedder.ready:
            metrics.LOOP_FAILURES.labels("embedding").inc()
            log.warning("search_is_lexical", cause=self._embedder.failure)
            self._retry_at = time.monotonic() + RETRY_MODEL_SECONDS

    def _next(self, others: _OtherThreads) -> Tenant | None:
        until = time.monotonic() + LONGEST_WAIT_SECONDS
        while others.are_busy() and time.monotonic() < until and not self._closing.wait(LOOK_SECONDS):
            pass
        with self._lock:
            if self._waiting and self._embedder.ready and not self._closing.is_set():
                return self._waiting.pop(next(iter(self._waiting)))
            self._waiting.clear()
            self._thread = None
            return None

    def _step(self, tenant: Tenant) -> int:
        """Embeds one batch, the latest first, and gives how many passages are left."""
        with self._working:
            # Out of the cache while it is worked on: after a failure, the tenant is read afresh.
            job = self._read(tenant, self._jobs.pop(tenant.id, None))
            batch = dict(job.texts.popitem() for _ in range(min(BATCH, len(job.texts))))
            if batch:
                embedded = self._embedder.embed(list(batch.values()))
                with tenant.writing() as tx:
                    # After an erasure these may be the very words that were forgotten.
                    if tx.status.epoch != job.feed.viewpoint.epoch:
                        return len(batch) + len(job.texts)
                    stored = StoredVectors(tx.scope, self._embedder.model_name)
                    stored.save(list(batch), embedded)
                    if not job.pruned:
                        stored.drop_other_models()
                        job.pruned = True
            self._jobs[tenant.id] = job
            return len(job.texts)

    def _read(self, tenant: Tenant, job: _Job | None) -> _Job:
        with tenant.reading() as tx:
            viewpoint = Viewpoint.of(tx)
            # Their next turn brings them back here.
            if tx.status.erasing:
                return _Job(viewpoint)
            if job is None or job.feed.viewpoint != viewpoint:
                job = _Job(viewpoint, stored_part(tx, IndexPart.EMBEDDED, self._embedder.model_name))
            texts = {key_of(tx.scope, each): embedding_text(each) for each in embeddable(job.feed, tx)}
            missing = StoredVectors(tx.scope, self._embedder.model_name).missing(texts) if texts else set()
        job.texts.update((key, text) for key, text in texts.items() if key in missing)
        return job
