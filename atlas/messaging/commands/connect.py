"""/connect: the link to the page for live fills. `/connect now` fetches from their brokers at once."""

from atlas.domain.messages import CoachMessage
from atlas.domain.trading.fills import FeedSource
from atlas.messaging.commands.request import IntakeRequest, Reply
from atlas.tenants.access.connect_links import ConnectLinks
from atlas.tenants.feeds.connections import fetch_soon
from atlas.tenants.tenant import TenantTransaction


async def connect(request: IntakeRequest) -> Reply:
    billing, lines = request.services.links, request.lines
    links = ConnectLinks(billing.registry, billing.public_url)

    def reply(tx: TenantTransaction) -> list[CoachMessage]:
        if request.said.argument.strip().lower() != "now":
            return [CoachMessage(text=lines.say("connect.link", link=links.of(tx.status)))]
        asked = fetch_soon(links.registry, tx, request.services.clock.now(), FeedSource.HYPERLIQUID, FeedSource.IBKR)
        return [CoachMessage(text=lines.say("connect.fetching" if asked else "connect.nothing_to_fetch"))]

    return reply
