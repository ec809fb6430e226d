"""How long a turn took and where the time went, for its row in `turns`, its log line and its span."""

import time
from collections.abc import Awaitable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import datetime

import structlog

from atlas import tracing
from atlas.coach.turn.events import Event, TurnOutcome
from atlas.domain.messages import Voice

log = structlog.get_logger()

_running: ContextVar["TurnTimer"] = ContextVar("turn_timer")


@dataclass
class TurnTimer:
    """One attempt at a turn, in real seconds."""

    tenant_id: str
    work: str
    attempt: int
    waited: float
    """Before this attempt began: a burst, a queue, an outage, earlier attempts and the pauses between them."""
    model: float = 0.0
    model_fault: str | None = None
    """Why the model was last busy."""
    _began: float = field(default_factory=time.monotonic)

    @contextmanager
    def running(self) -> Iterator[None]:
        """The threads that the turn's transactions run in inherit it."""
        token = _running.set(self)
        try:
            with tracing.span("turn", tenant=self.tenant_id, work=self.work, attempt=self.attempt):
                yield
        finally:
            _running.reset(token)

    def count_from_message(self, stored_at: datetime, now: datetime, waiting_since: float | None) -> None:
        """Either can be too early: a message parked yesterday, or a wait that began with one already answered."""
        if waiting_since is not None:
            age = min((now - stored_at).total_seconds(), time.time() - waiting_since)
            self.waited = max(self.waited, age - self._spent())

    async def waiting(self, pause: Awaitable[bool]) -> bool:
        """Its time counts as waited, though the attempt has begun."""
        began = time.monotonic()
        result = await pause
        seconds = time.monotonic() - began
        self.waited, self._began = self.waited + seconds, self._began + seconds
        return result

    def timings(self) -> dict[str, float]:
        return {
            "attempt": self.attempt,
            "waited_seconds": round(self.waited, 3),
            "model_seconds": round(self.model, 3),
            "total_seconds": round(self.waited + self._spent(), 3),
        }

    def report(
        self,
        outcome: TurnOutcome,
        timings: dict[str, float] | None = None,
        *,
        turn: int | None = None,
        message: int | None = None,
        flow: str | None = None,
        voice: Voice | None = None,
        events: tuple[Event, ...] = (),
    ) -> None:
        fields: dict[str, str | float | None] = {
            "tenant": self.tenant_id,
            "turn": turn,
            "message": message,
            "work": self.work,
            "flow": flow,
            "voice": voice and voice.value,
            "outcome": outcome.value,
            "events": " ".join(map(str, events)),
            **(timings or self.timings()),
        }
        tracing.annotate(**fields)
        log.info("turn", **fields, trace=tracing.trace_id())

    def report_retry(self, seconds: float) -> None:
        fields = {"tenant": self.tenant_id, "work": self.work, "cause": self.model_fault, "retry_in_seconds": seconds}
        log.warning("model_retry", **fields, **self.timings(), trace=tracing.trace_id())

    def _spent(self) -> float:
        return time.monotonic() - self._began


def running_timer() -> TurnTimer | None:
    return _running.get(None)
