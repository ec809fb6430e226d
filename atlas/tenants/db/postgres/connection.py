"""A connection to PostgreSQL that knows whether a pooler is in between. Importing this loads psycopg."""

from typing import Any, TypeVar

import psycopg
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus
from psycopg.rows import TupleRow

Result = TypeVar("Result")

# PgBouncer keeps a client waiting for two minutes when its server is gone or every session is lent out.
ANSWER_SECONDS = 10.0


class PostgresConnection(psycopg.Connection[TupleRow]):
    is_pooled = True
    in_a_hurry = True
    """Until a transaction has begun. What it then runs may rightly take long."""

    def look_for_a_pooler(self) -> None:
        """A pooler gives its client a process id of its own, and may lend the session out between transactions."""
        self.is_pooled = self.execute("SELECT pg_backend_pid()").fetchone() != (self.info.backend_pid,)
        if not self.is_pooled:
            self.prepare_threshold = 5
            # More than the statements of a turn and of every loop, so that none is prepared twice.
            self.prepared_max = 300

    def wait(self, gen: PQGen[Result], *args: Any, **kwargs: Any) -> Result:
        if not self.in_a_hurry:
            return super().wait(gen, *args, **kwargs)
        try:
            return super().wait(gen, timeout=ANSWER_SECONDS)
        except psycopg.OperationalError as error:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.close()
            raise psycopg.OperationalError(
                f"no answer in {ANSWER_SECONDS:g} s: the server is away, or a pooler has no session to lend"
            ) from error
