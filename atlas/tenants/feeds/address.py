"""The address to which a trader's fills are posted. It is a route, so a restore cannot bring back one that ended."""

import secrets

from atlas.domain.errors import AtlasError
from atlas.domain.status import DORMANT_STATES, TenantStatus
from atlas.domain.trading.fills import FeedSource
from atlas.tenants.db.tables.core import routes
from atlas.tenants.feeds.states import forget_feed
from atlas.tenants.records.documents import DocumentKind
from atlas.tenants.registry import Registry, Route
from atlas.tenants.tenant import TenantTransaction

_TOKEN = "token"


class FeedClosed(AtlasError):
    def __init__(self) -> None:
        super().__init__("Coaching is off for this trader, so Atlas takes no fills for them.")


def require_open(status: TenantStatus) -> None:
    if status.state in DORMANT_STATES or status.minor:
        raise FeedClosed


def feed_token(registry: Registry, tx: TenantTransaction, *, replace: bool = False) -> str:
    """The same one each time, until it is replaced or the feed ends."""
    require_open(tx.status)
    token = present_token(registry, tx)
    if replace or token is None:
        token = secrets.token_hex(24)
        registry.bind(tx, Route.FEED, token)
        tx.documents.put(DocumentKind.FEED, token.encode(), _TOKEN)
    return token


def present_token(registry: Registry, tx: TenantTransaction) -> str | None:
    token = (tx.documents.get(DocumentKind.FEED, _TOKEN) or b"").decode()
    return token if registry.is_bound(tx, Route.FEED, token) else None


def end_token(tx: TenantTransaction) -> None:
    tx.scope.delete(routes, routes.c.kind == Route.FEED)
    forget_feed(tx, FeedSource.SCRIPT)


def feed_url(public_url: str, token: str) -> str:
    return f"{public_url}/fills/{token}"
