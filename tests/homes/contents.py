"""Everything in a home as plain JSON, read as the product reads it.

The maker records this and the tests read it again. When a reader or a column is renamed, keep the names given here.
"""

import hashlib
from dataclasses import asdict, is_dataclass

import sqlalchemy as sa
from pydantic import BaseModel, TypeAdapter
from pydantic_core import to_jsonable_python

from atlas.domain.status import TenantState
from atlas.memory.search.stored_vectors import StoredVectors
from atlas.ops.alfred.last_report import latest_report
from atlas.services.telegram.updates import Update
from atlas.tenants.db.inventory import every_table
from atlas.tenants.db.tables.announcements import direct_messages
from atlas.tenants.db.tables.core import Reach, days, documents
from atlas.tenants.db.tables.deferred_updates import deferred_bodies
from atlas.tenants.db.tables.memory import vectors
from atlas.tenants.feeds.fills import Fills
from atlas.tenants.fleet import audit_log
from atlas.tenants.fleet.deferred_updates import Deferred, DeferredUpdates
from atlas.tenants.records.announcements import direct_message
from atlas.tenants.records.attachments import Attachments
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.erasures import erasures_of
from atlas.tenants.records.history import History
from atlas.tenants.records.indexes import IS_AN_INDEX
from atlas.tenants.records.subscriptions import account_of, subscription_of
from atlas.tenants.records.trades import Trades

PRIVATE = [table for table in every_table() if table.info["reach"] is Reach.PRIVATE]


def living(platform):
    return [platform.tenant(each.id) for each in platform.fleet.statuses() if each.state is not TenantState.WIPED]


def contents_of(platform):
    traders = {}
    for tenant in living(platform):
        with tenant.reading() as tx:
            traders[tenant.id] = {**imported_record_of(tx), **_the_rest_of(tx)}
    with platform.fleet.reading() as connection:
        rows = {
            table.name: [row._asdict() for row in connection.execute(sa.select(table).order_by(*table.primary_key))]
            for table in every_table()
            if table not in PRIVATE
        }
    operations = {
        "open_alerts": sorted(alert.kind for alert in platform.fleet.open_alerts()),
        "actions": sorted(entry.deed.action for entry in audit_log.latest(platform.fleet, 1_000)),
        "findings": latest_report(platform.fleet).findings,
        "own_files": {path: platform.releases.current().files[path] for path in _published(platform)},
    }
    # No backup holds these, so they are kept apart from the traders' other tables.
    deferred = DeferredUpdates(platform.database, platform.keyring)
    rows["deferred_bodies"] = [
        TypeAdapter(Update).validate_json(deferred.body(Deferred(row["tenant_id"], row["digest"], 0)))
        for row in rows["deferred_updates"]
    ]
    return _plain({"traders": traders, "rows": rows, "operations": operations})


def imported_record_of(tx):
    """What an export carries."""
    return _plain(
        {
            "messages": tx.conversation.after(0),
            "journal": tx.journal.entries(),
            "files": tx.documents.files(DocumentKind.FILE, DocumentKind.LOG_NOTES),
            "history": History(tx.scope).after(0),
            "statements": Trades(tx.scope).imports(),
            "trades": Trades(tx.scope).every(tx.documents.profile),
        }
    )


def _the_rest_of(tx):
    scope, pending = tx.scope, Attachments(tx.scope)
    # This opens the spares, which only repeat what is listed.
    tx.documents.lacks_a_spare()
    spoken = {message.id for message in tx.conversation.after(0)}
    return {
        "identity": tx.documents.identity(),
        "state": tx.status.state,
        "profile": tx.documents.profile,
        "account": account_of(tx),
        "erasures": erasures_of(tx),
        "feeds": sorted(tx.documents.every(DocumentKind.FEED)),
        "fills": Fills(scope).every(),
        "fed_positions": Fills(scope).positions(),
        "direct_messages": [
            direct_message(scope, row.announcement_id) for row in scope.rows(scope.select(direct_messages))
        ],
        "deadline": subscription_of(tx).deadline(tx.status.state),
        "undelivered": [message for message in tx.conversation.everything() if message.id not in spoken],
        "inbox": [waiting.message.id for waiting in tx.conversation.inbox(parked=True)],
        "queued": sorted(outgoing.message_id for outgoing in tx.outbox.in_flight()),
        "slots": [
            [slot.touchpoint for slot in tx.days.get(row.day).plan.slots]
            for row in scope.rows(scope.select(days).order_by(days.c.day))
        ],
        "sent": [wake_up.touchpoint for wake_up in tx.wakeups.since() if wake_up.sent],
        "attachments": [
            {"details": pending.details(each.message_id), "content": pending.content(each.message_id)}
            for each in pending.all()
        ],
        "vectors": [
            StoredVectors(scope, row.model).load({"": row.key})[1].tobytes()
            for row in scope.rows(scope.select(vectors).order_by(vectors.c.key))
        ],
        # A search index is made again when it is missing, so no backup holds one.
        "document_kinds": sorted({row.kind for row in scope.rows(scope.select(documents, ~IS_AN_INDEX))}),
        "tables": sorted(table.name for table in PRIVATE if scope.count(table) and table is not deferred_bodies),
    }


def _published(platform):
    return next(listed for listed in platform.releases.history() if listed.current).own_files


def _plain(value):
    """Bytes stand as their checksum."""
    if isinstance(value, BaseModel):
        return _plain(value.model_dump())
    if is_dataclass(value):
        return _plain(asdict(value))
    if isinstance(value, dict):
        return {str(_plain(key)): _plain(each) for key, each in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value))
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, bytes):
        return f"sha256:{hashlib.sha256(value).hexdigest()}"
    return to_jsonable_python(value)


def lost(recorded, read, where=""):
    """Where `read` differs from `recorded`. A later version may add fields, and nothing else."""
    if isinstance(recorded, dict) and isinstance(read, dict):
        return [
            place
            for key, each in recorded.items()
            for place in (lost(each, read[key], f"{where}/{key}") if key in read else [f"{where}/{key} is gone"])
        ]
    if isinstance(recorded, list) and isinstance(read, list):
        if len(recorded) != len(read):
            return [f"{where} had {len(recorded)} and has {len(read)}"]
        return [place for at, each in enumerate(recorded) for place in lost(each, read[at], f"{where}/{at}")]
    return [] if recorded == read else [f"{where} was {recorded!r} and is {read!r}"]
