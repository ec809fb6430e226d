"""The errors that mean that storage is away, as against wrong. Waiting cures these, and nothing else does."""

import sqlalchemy as sa

from atlas.services.storage.blobs import StoreUnavailable

OUTAGES = (
    sa.exc.OperationalError,
    sa.exc.InterfaceError,
    # A server that has become read-only in a failover.
    sa.exc.InternalError,
    # No free connection in the pool.
    sa.exc.TimeoutError,
    # The connection was lost earlier in the transaction, in a step that contained its own fault.
    sa.exc.PendingRollbackError,
    StoreUnavailable,
    OSError,
)

# For work that must go on, or end cleanly, whether storage is away or wrong: a damaged file, or a dropped table.
STORAGE_FAULTS = (sa.exc.SQLAlchemyError, *OUTAGES)
