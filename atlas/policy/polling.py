"""When a trader's brokers are asked for fills: around their session, before their debrief, and on request."""

from datetime import datetime, timedelta

from atlas.domain.day import DayPlan, Touchpoint
from atlas.domain.trading.connections import Connections, FlexConnection, HyperliquidConnection

AROUND_THE_SESSION = timedelta(minutes=30)
BEFORE_THE_DEBRIEF = timedelta(minutes=3)
LONGEST_WAIT = timedelta(minutes=2)


def next_poll(connections: Connections, plan: DayPlan) -> datetime | None:
    """None if this day holds no more."""
    dues = hyperliquid_due(connections.hyperliquid, plan), flex_due(connections.ibkr, plan)
    return min(filter(None, dues), default=None)


def hyperliquid_due(connection: HyperliquidConnection | None, plan: DayPlan) -> datetime | None:
    if connection is None or connection.is_stopped:
        return None
    if connection.is_urgent:
        return connection.not_before
    if plan.trading and connection.not_before <= plan.closes_at + AROUND_THE_SESSION:
        return max(connection.not_before, plan.opens_at - AROUND_THE_SESSION)
    last = before_the_debrief(plan)
    return last if last and connection.not_before <= last else None


def flex_due(connection: FlexConnection | None, plan: DayPlan) -> datetime | None:
    if connection is None or connection.is_stopped:
        return None
    if connection.is_urgent:
        return connection.not_before
    due = before_the_debrief(plan)
    return max(due, connection.not_before) if due and connection.fetched_for != plan.day else None


def before_the_debrief(plan: DayPlan) -> datetime | None:
    debrief = plan.slot(Touchpoint.DEBRIEF)
    return debrief.due - BEFORE_THE_DEBRIEF if debrief else None


def wait_after(setbacks: int, usual: timedelta) -> timedelta:
    return min(LONGEST_WAIT, usual * (1 << min(setbacks, 8)))
