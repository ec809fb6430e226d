"""What a running Atlas does so that a restore is safe: it holds the lock, and keeps checkpoints and copies current."""

import asyncio
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import sqlalchemy as sa
import structlog

from atlas.domain.errors import AtlasError
from atlas.item_faults import fault_contained
from atlas.ops.backups.catch_up import apply_sealed_part, awaiting_checkpoint, skip_lost_ids
from atlas.runtime.platform import Platform
from atlas.runtime.process.loops import forever, on_change, when_due
from atlas.tenants.db.running_lock import RENEW_SECONDS, RunningLock
from atlas.tenants.db.tables.billing import audit_log
from atlas.tenants.db.topics import Topic
from atlas.tenants.fleet.audit_log import Action
from atlas.tenants.fleet.handle import Fleet
from atlas.tenants.keys.keyring import KeyGone
from atlas.tenants.recovery.checkpoints import CHECKPOINTS

log = structlog.get_logger()

COPY_SECONDS = 300.0
_AT_ONCE = 50


@contextmanager
def no_restore_meanwhile(platform: Platform) -> Iterator[RunningLock]:
    lock = RunningLock(platform.database)
    lock.acquire()
    try:
        _refuse_a_lost_database(platform)
        skip_lost_ids(platform.database)
        yield lock
    finally:
        lock.release()


async def keep_lock(fleet: Fleet, lock: RunningLock) -> None:
    """A restart of the database drops the connection that listens too, and that sets off a sweep."""
    renew = partial(asyncio.to_thread, lock.renew)
    if lock.is_leased:
        await forever("running_lock", renew, RENEW_SECONDS)
    await on_change("running_lock", fleet, Topic.SWEEP, renew)


def recovery_loops(platform: Platform) -> list[Coroutine[None, None, None]]:
    """For the control role, since the agent role may not write to the key store."""

    async def save() -> None:
        while await asyncio.to_thread(save_checkpoints, platform) == _AT_ONCE:
            pass

    finish, catch_up = partial(finish_restore, platform), platform.copies.catch_up
    return [
        when_due("checkpoints", platform.fleet, Topic.CHECKPOINTS, save),
        on_change("restore", platform.fleet, Topic.SWEEP, partial(asyncio.to_thread, finish)),
        forever("copies", partial(asyncio.to_thread, catch_up), COPY_SECONDS, after_a_fault=COPY_SECONDS),
    ]


def save_checkpoints(platform: Platform) -> int:
    """One batch, and its size. A copy that misses it catches up later."""
    if due := platform.checkpoints.due(by=time.time(), limit=_AT_ONCE):
        platform.checkpoints.save_each(due)
        try:
            platform.copies.follow(due)
        except AtlasError as error:
            log.warning("copy_behind", cause=str(error))
    return len(due)


def save_before_ending(platform: Platform) -> None:
    """What this misses stays flagged, for the control role or the next restore."""
    try:
        save_checkpoints(platform)
    except sa.exc.SQLAlchemyError as error:
        log.warning("checkpoints_wait", error=type(error).__name__)


def finish_restore(platform: Platform) -> None:
    """For a restore that was cut short, and for a trader whose key has been put back since."""
    for tenant_id in awaiting_checkpoint(platform.database):
        # Alfred reports a key that is missing.
        with fault_contained("restore", tenant=tenant_id), suppress(KeyGone):
            apply_sealed_part(platform.checkpoints, tenant_id)


def _refuse_a_lost_database(platform: Platform) -> None:
    """Serving from an empty one would treat every trader as a stranger, and give each who pays a second seat."""
    with platform.fleet.reading() as connection:
        restored = connection.scalar(sa.select(sa.exists().where(audit_log.c.action == Action.BACKUP_RESTORED)))
    if restored or platform.fleet.has_tenants():
        return
    # Asked again, since another process may be seating the first trader.
    if (
        any(store.names(CHECKPOINTS) for store in platform.keyring.stores if store.is_there())
        and not platform.fleet.has_tenants()
    ):
        raise AtlasError(
            "The database is empty, but the key store knows of traders. Check ATLAS_DATABASE_URL, or run "
            "`atlas restore`. To start afresh, use a new ATLAS_HOME and new key stores."
        )
