"""One tenant's whole memory, opened for searching. It is brought up to date as it is used."""

from collections.abc import Collection, Sequence
from datetime import date

from atlas.memory.search.engine.dates import earliest_day
from atlas.memory.search.engine.index import SearchIndex
from atlas.memory.search.engine.packed import Packed, Runs, Unpacking, end_to_end
from atlas.memory.search.engine.passages import Passage
from atlas.memory.search.engine.vectors import Vectors
from atlas.memory.search.feed import QUOTES, Feed, Groups
from atlas.memory.search.results import SearchResult, Source, Viewpoint
from atlas.memory.search.stored_vectors import PendingVectors
from atlas.tenants.tenant import TenantTransaction

_BYTES_PER_PASSAGE = 250  # Beside the index's own: its `Found`, and its place in the tables here.


class TenantIndex:
    def __init__(self, viewpoint: Viewpoint, packed: Packed | None = None) -> None:
        self.viewpoint = viewpoint
        self._feed = Feed(viewpoint, packed and packed["feed"])
        self._index = SearchIndex()
        self._found = Unpacking[str, SearchResult]()
        self._groups: dict[str, list[str]] = {}
        self._awaited = PendingVectors(packed and packed["awaited"])
        if packed:
            runs = Runs(packed["found"])
            self._found = Unpacking(packed["index"]["ids"], lambda place: SearchResult.unpacked(runs[place]))
            self._index = SearchIndex.unpacked(
                packed["index"], lambda place: SearchResult.unpacked(runs[place]).passage
            )
            self._groups = dict(packed["groups"])

    def packed(self) -> Packed:
        index = self._index.packed()
        return {
            "feed": self._feed.packed(),
            "index": index,
            "found": end_to_end([self._found[each].packed() for each in index["ids"]]),
            "groups": list(self._groups.items()),
            "awaited": self._awaited.packed(),
        }

    @property
    def size_bytes(self) -> int:
        return self._index.size_bytes + _BYTES_PER_PASSAGE * len(self._found)

    def catch_up(self, tx: TenantTransaction, model: str | None) -> None:
        self._add(self._feed.said(tx), embedded=True)
        self._replace(self._feed.written(tx), embedded=True)
        recorded = self._feed.recorded(tx, with_logs=True)
        self._replace({name: recorded.pop(name) for name in tuple(recorded) if name.startswith(QUOTES)}, embedded=True)
        self._replace(recorded, embedded=False)
        if model is not None:
            self._index.set_vectors(*self._awaited.collect(tx.scope, model))

    def search(
        self, query: str, limit: int, vector: Vectors | None, today: date | None, besides: Collection[str]
    ) -> list[SearchResult]:
        earliest = earliest_day(query, today) if today else None

        def is_wanted(passage: Passage) -> bool:
            return passage.id not in besides and not self._found[passage.id].is_before(earliest)

        hits = self._index.search(query, 3 * limit, vector, only=is_wanted, today=today)
        shown: list[SearchResult] = []
        for hit in hits:
            found = self._found[hit.passage.id]
            # A message's neighbours help to explain it. The rest of a file is one `memory_get` away.
            is_filler = found.source is Source.FILE and not hit.matched and any(found.place == x.place for x in shown)
            if not is_filler and not any(_repeats(found, earlier) for earlier in shown):
                shown.append(found)
            if len(shown) == limit:
                break
        return shown

    def _replace(self, groups: Groups, *, embedded: bool) -> None:
        changed: list[SearchResult] = []
        for name, members in groups.items():
            ids = [each.passage.id for each in members]
            if gone := set(self._groups.pop(name, ())).difference(ids):
                self._index.discard(gone)
                for each in gone:
                    del self._found[each]
            if ids:
                self._groups[name] = ids
            changed += [each for each in members if self._found.get(each.passage.id) != each]
        self._add(changed, embedded=embedded)

    def _add(self, added: Sequence[SearchResult], *, embedded: bool) -> None:
        passages = [each.passage for each in added]
        self._found.update((each.passage.id, each) for each in added)
        self._index.add(passages)
        if embedded:
            self._awaited.add(passages)


def _repeats(found: SearchResult, earlier: SearchResult) -> bool:
    """A banked quote adds nothing after the message that it came from, nor does a log that cites it after the quote."""
    if found.source is Source.QUOTE:
        return earlier.source is Source.MESSAGE and earlier.day == found.day and found.text in earlier.text
    return found.source is Source.FILE and earlier.source is Source.QUOTE and f'"{earlier.text}"' in found.text
