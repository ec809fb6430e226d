"""Whether the database takes a write. One on a full disk, or a read-only replica, still answers every read."""

import asyncio
import time

import sqlalchemy as sa

from atlas.tenants.fleet.handle import Fleet

# /readyz is public, and must not let a stranger make Atlas write at will.
GOOD_FOR_SECONDS = 1.0
# Under a probe's own timeout, so that the answer can say what is wrong.
PATIENCE_SECONDS = 3.0


class WriteProbe:
    def __init__(self, fleet: Fleet) -> None:
        self._fleet = fleet
        self._attempt: asyncio.Task[bool] | None = None
        self._good_until = 0.0

    async def succeeds(self) -> bool:
        """One write at a time, however many ask. One that hangs counts as failed."""
        if self._attempt is None or (self._attempt.done() and time.monotonic() >= self._good_until):
            self._attempt = asyncio.create_task(asyncio.to_thread(self._write))
        attempt = self._attempt
        await asyncio.wait([attempt], timeout=PATIENCE_SECONDS)
        return attempt.done() and attempt.result()

    def _write(self) -> bool:
        try:
            self._fleet.hold_lease("readiness", "anyone", 0)
        except sa.exc.SQLAlchemyError:
            return False
        finally:
            self._good_until = time.monotonic() + GOOD_FOR_SECONDS
        return True
