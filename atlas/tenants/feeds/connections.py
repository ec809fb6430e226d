"""A trader's connections, sealed in one document, and the timer that polls them."""

import secrets
from datetime import datetime, timedelta

from atlas.domain.day import DayPlan
from atlas.domain.timed_tasks import TimedTask
from atlas.domain.trading.connections import Connections
from atlas.domain.trading.fills import FeedSource
from atlas.item_faults import fault_contained
from atlas.policy.polling import next_poll
from atlas.tenants.feeds.address import require_open
from atlas.tenants.feeds.states import feed_states, forget_feed
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.records.stored_json import read_stored
from atlas.tenants.registry import Registry, Route
from atlas.tenants.tenant import TenantTransaction

# Enough to hold a session that is under way.
FIRST_FETCH_REACHES = timedelta(days=1)
_NAME = "connections"
_FIELDS = {FeedSource.HYPERLIQUID: "hyperliquid", FeedSource.IBKR: "ibkr", FeedSource.FOLDER: "has_folder"}


def connections_of(registry: Registry, tx: TenantTransaction) -> Connections:
    stored = _stored(tx)
    return stored if stored.route and registry.is_bound(tx, Route.CONNECTIONS, stored.route) else Connections()


def save_connections(tx: TenantTransaction, connections: Connections) -> None:
    tx.documents.put_value(DocumentKind.FEED, connections, _NAME)


def set_connection(registry: Registry, tx: TenantTransaction, source: FeedSource, connection: object) -> None:
    """Connects a source or replaces it. With None it is disconnected, and the fills that it brought stay."""
    require_open(tx.status)
    route, kept = secrets.token_hex(16), dict(connections_of(registry, tx))
    del kept[_FIELDS[source]]
    given = {_FIELDS[source]: connection} if connection else {}
    registry.bind(tx, Route.CONNECTIONS, route)
    save_connections(tx, Connections.model_validate(kept | given | {"route": route}))
    forget_feed(tx, source)
    tx.status.wake()


def fetch_soon(registry: Registry, tx: TenantTransaction, now: datetime, *sources: FeedSource) -> bool:
    """False if none of them is connected. However often it is asked, each service's limit is kept."""
    connections = connections_of(registry, tx)
    asked = {
        _FIELDS[source]: each.model_copy(
            update={"is_urgent": True, "is_stopped": False, "setbacks": 0, "not_before": max(each.not_before, now)}
        )
        for source in sources
        if (each := getattr(connections, _FIELDS[source]))
    }
    if asked:
        save_connections(tx, connections.model_copy(update=asked))
        tx.status.wake()
    return bool(asked)


def keep_poll_timer(tx: TenantTransaction, plan: DayPlan) -> None:
    due = None
    if tx.status.has_fills:
        with fault_contained("poll_timer", tenant=tx.status.id):
            due = next_poll(_stored(tx), plan)
    if due is None:
        tx.status.drop_task(TimedTask.POLL_FEEDS)
    else:
        tx.status.set_task(TimedTask.POLL_FEEDS, due)


def exported_feeds(tx: TenantTransaction) -> dict[str, object]:
    """What is connected and how fresh it is, with no token."""
    shown = {"hyperliquid": {"address"}, "ibkr": {"query", "zone"}, "has_folder": True}
    connected = _stored(tx).model_dump(mode="json", include=shown, exclude_defaults=True)  # type: ignore[arg-type]
    states = [state.model_dump(mode="json") for state in feed_states(tx).values()]
    return {"connected": connected, "states": states} if connected or states else {}


def _stored(tx: TenantTransaction) -> Connections:
    return read_stored(Connections, tx.documents.get(DocumentKind.FEED, _NAME) or b"{}")
