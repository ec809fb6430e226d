"""What each button on the page does."""

import re
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from zoneinfo import available_timezones

from atlas.domain.errors import AtlasError
from atlas.domain.trading.connections import FlexConnection, HyperliquidConnection
from atlas.domain.trading.fills import FeedSource
from atlas.tenants.feeds.address import end_token, feed_token
from atlas.tenants.feeds.connections import FIRST_FETCH_REACHES, connections_of, fetch_soon, set_connection
from atlas.tenants.registry import Registry
from atlas.tenants.tenant import TenantTransaction

USUAL_FLEX_ZONE = "America/New_York"
_SHAPES = {"address": "0[xX][0-9a-fA-F]{40}", "token": "[0-9]{10,64}", "query": "[0-9]{1,16}"}


class BadField(AtlasError):
    def __init__(self, field: str) -> None:
        super().__init__(field)
        self.field = field


@cache
def zones() -> list[str]:
    return ["UTC", *sorted(name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))]


def connect(
    registry: Registry, tx: TenantTransaction, source: FeedSource, form: Mapping[str, str], now: datetime
) -> None:
    match source:
        case FeedSource.SCRIPT:
            feed_token(registry, tx, replace=True)
        case FeedSource.FOLDER:
            set_connection(registry, tx, source, connection=True)
        case FeedSource.HYPERLIQUID:
            address, since = _field(form, "address").lower(), now - FIRST_FETCH_REACHES
            set_connection(registry, tx, source, HyperliquidConnection(address=address, since=since, not_before=now))
        case FeedSource.IBKR:
            token, query, was = _field(form, "token"), _field(form, "query"), connections_of(registry, tx).ibkr
            if (zone := form.get("zone", USUAL_FLEX_ZONE)) not in zones():
                raise BadField("zone")
            rested = max(now, was.not_before) if was and was.token == token else now
            set_connection(registry, tx, source, FlexConnection(token=token, query=query, zone=zone, not_before=rested))


def disconnect(
    registry: Registry, tx: TenantTransaction, source: FeedSource, _: Mapping[str, str], __: datetime
) -> None:
    if source is FeedSource.SCRIPT:
        end_token(tx)
    else:
        set_connection(registry, tx, source, None)


def fetch(registry: Registry, tx: TenantTransaction, source: FeedSource, _: Mapping[str, str], now: datetime) -> None:
    if source in (FeedSource.HYPERLIQUID, FeedSource.IBKR):
        fetch_soon(registry, tx, now, source)


ACTIONS = {"connect": connect, "disconnect": disconnect, "fetch": fetch}


def _field(form: Mapping[str, str], name: str) -> str:
    if not re.fullmatch(_SHAPES[name], text := form.get(name, "").strip()):
        raise BadField(name)
    return text
