"""Shares a few connections among many threads, in order of arrival."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field

import sqlalchemy as sa

PATIENCE_SECONDS = 30.0
_NONE_FREE = f"No connection to the database came free in {PATIENCE_SECONDS:g} s."


@dataclass(eq=False)
class _Place:
    writes_to: str | None
    called: threading.Event = field(default_factory=threading.Event)


class ConnectionQueue:
    """The pool alone would let a newcomer overtake, and would deadlock once every holder wanted a second connection."""

    def __init__(self, connections: int) -> None:
        # One is kept back for a transaction that begins inside another.
        self._most, self._lent = connections - 1, 0
        self._spare = threading.RLock()
        self._lock = threading.Lock()
        self._waiting: list[_Place] = []
        self._written: set[str] = set()
        self._depths: Counter[int] = Counter()

    def widen_to(self, connections: int) -> None:
        self._most = connections - 1

    @contextmanager
    def turn(self, writes_to: str | None) -> Iterator[None]:
        """One tenant's writes wait for each other here, where they would otherwise each hold a connection to wait."""
        thread = threading.get_ident()
        with ExitStack() as held:
            if not self._depths[thread]:
                held.callback(self._leave, self._enter(writes_to))
            elif self._spare.acquire(timeout=PATIENCE_SECONDS):
                held.callback(self._spare.release)
            else:
                raise sa.exc.TimeoutError(_NONE_FREE)
            self._depths[thread] += 1
            try:
                yield
            finally:
                self._depths[thread] -= 1

    def _enter(self, writes_to: str | None) -> _Place:
        place = _Place(writes_to)
        try:
            with self._lock:
                self._waiting.append(place)
                self._call_next()
            if not place.called.wait(PATIENCE_SECONDS):
                raise sa.exc.TimeoutError(_NONE_FREE)
        except BaseException:
            self._leave(place)
            raise
        return place

    def _leave(self, place: _Place) -> None:
        with self._lock:
            if place.called.is_set():
                self._lent -= 1
                self._written -= {place.writes_to}
                self._call_next()
            else:
                self._waiting.remove(place)

    def _call_next(self) -> None:
        while self._lent < self._most and (
            place := next((p for p in self._waiting if p.writes_to not in self._written), None)
        ):
            self._waiting.remove(place)
            self._lent += 1
            if place.writes_to is not None:
                self._written.add(place.writes_to)
            place.called.set()
