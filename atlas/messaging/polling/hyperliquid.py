"""One poll of Hyperliquid: a cheap look at the account, and its fills if that has changed."""

import asyncio
import random
from dataclasses import replace
from datetime import datetime, timedelta

from atlas.domain.trading.connections import HyperliquidConnection
from atlas.messaging.polling.step import FeedProblem, PollStep
from atlas.policy.polling import wait_after
from atlas.services.brokers.http import BrokerUnavailable
from atlas.services.brokers.hyperliquid import Hyperliquid, LimitReached
from atlas.statements.live.reading import BadFill, read_fill

EVERY = timedelta(seconds=15)
# The cheap look does not cover markets that others have built on Hyperliquid.
FETCH_ANYWAY = timedelta(minutes=5)
_NEXT_PAGE = timedelta(seconds=8)
_URGENT_TRIES = 8


async def poll_hyperliquid(client: Hyperliquid, connection: HyperliquidConnection, now: datetime) -> PollStep:
    try:
        if not connection.is_checked and not await client.can_trade(connection.address):
            stopped = connection.model_copy(update={"is_stopped": True, "not_before": now + EVERY})
            return PollStep(stopped, problem=FeedProblem("not_an_account", is_told=True))
        connection = connection.model_copy(update={"is_checked": True})
        return await _look(client, connection, now)
    except LimitReached:
        problem = FeedProblem("limit") if connection.setbacks else None
    except BrokerUnavailable as error:
        problem = FeedProblem("unavailable", {"broker": "Hyperliquid", "cause": error})
    except BadFill as bad:
        problem = FeedProblem("bad_fill", {"broker": "Hyperliquid", "cause": bad})
    return replace(hyperliquid_setback(connection, now), problem=problem)


def hyperliquid_setback(connection: HyperliquidConnection, now: datetime) -> PollStep:
    # Traders on one schedule begin together, and would otherwise meet the limit together each time.
    wait = wait_after(connection.setbacks, EVERY) * random.uniform(0.5, 1)
    is_urgent = connection.is_urgent and connection.setbacks < _URGENT_TRIES
    later = {"not_before": now + wait, "setbacks": connection.setbacks + 1, "is_urgent": is_urgent}
    return PollStep(connection.model_copy(update=later))


async def _look(client: Hyperliquid, was: HyperliquidConnection, now: datetime) -> PollStep:
    fingerprint = await client.fingerprint(was.address)
    has_changed = fingerprint != was.fingerprint
    rested = was.model_copy(update={"not_before": now + EVERY, "setbacks": 0, "is_urgent": False})
    if not (has_changed or was.is_urgent or was.fetch_by is None or was.fetch_by <= now):
        return PollStep(rested, [])
    page = await client.fills(was.address, was.since)
    fills = await asyncio.to_thread(lambda: [read_fill(fields, now) for fields in page.fills])
    # The account can show a fill before the list does.
    is_awaited = has_changed and bool(was.fingerprint) and page.next_since == was.since
    fetched = {
        "fingerprint": fingerprint,
        "since": page.next_since,
        "fetch_by": now if is_awaited else now + FETCH_ANYWAY,
        **({} if page.is_last else {"is_urgent": True, "not_before": now + _NEXT_PAGE}),
    }
    return PollStep(rested.model_copy(update=fetched), fills, None if page.is_last else FeedProblem("catching_up"))
