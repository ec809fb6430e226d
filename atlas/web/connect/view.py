"""What the page shows of each way in."""

from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

from atlas.domain.trading.connections import Connections
from atlas.domain.trading.fills import FeedSource, FeedState
from atlas.tenants.access.connect_links import ConnectLinks
from atlas.tenants.feeds.address import feed_url, present_token
from atlas.tenants.feeds.connections import connections_of
from atlas.tenants.feeds.states import feed_states
from atlas.tenants.tenant import TenantTransaction


@dataclass(frozen=True)
class WayIn:
    is_connected: bool
    is_fetching: bool
    state: FeedState


@dataclass(frozen=True)
class ConnectView:
    tenant_id: str
    ways: dict[str, WayIn]
    connections: Connections
    script_url: str | None
    zone: tzinfo

    def when(self, moment: datetime) -> str:
        local = moment.astimezone(self.zone)
        return f"{local.day}\N{NO-BREAK SPACE}{local:%b, %H:%M:%S}"


def view_of(links: ConnectLinks, tx: TenantTransaction) -> ConnectView:
    connections, states = connections_of(links.registry, tx), feed_states(tx)
    token, profile = present_token(links.registry, tx), tx.documents.profile
    brokers = {FeedSource.HYPERLIQUID: connections.hyperliquid, FeedSource.IBKR: connections.ibkr}
    connected = {FeedSource.SCRIPT: token, FeedSource.FOLDER: connections.has_folder, **brokers}
    fetching = {source for source, each in brokers.items() if each and each.is_urgent and not each.is_stopped}
    ways = {
        source.value: WayIn(bool(each), source in fetching, states.get(source, FeedState(source=source)))
        for source, each in connected.items()
    }
    url = token and feed_url(links.public_url, token)
    return ConnectView(tx.status.id, ways, connections, url, profile.zone if profile else UTC)
