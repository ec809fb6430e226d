"""One step of a fetch from Interactive Brokers: ask for the report, or collect it."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from zoneinfo import ZoneInfo

from atlas.domain.day import DayPlan
from atlas.domain.trading.connections import FlexConnection
from atlas.domain.trading.fills import LiveFill
from atlas.messaging.polling.step import FeedProblem, PollStep
from atlas.policy.polling import before_the_debrief, wait_after
from atlas.services.brokers.flex import BETWEEN_REQUESTS, Flex, FlexRefused, FlexReport, ReportLost, ReportPending
from atlas.services.brokers.http import BrokerUnavailable
from atlas.statements.live.flex_rows import read_flex_rows, report_date

MOST_SETBACKS = 10
# These end within the time that is left before the debrief.
_USUAL_WAITS = 3


async def poll_flex(
    client: Flex, connection: FlexConnection, plan: DayPlan, known: Callable[[], Iterable[LiveFill]], now: datetime
) -> PollStep:
    """`known` reads the fills of earlier reports, and may block."""
    if not connection.reference and (due := before_the_debrief(plan)) and due <= now:
        connection = connection.model_copy(update={"fetched_for": plan.day})
    ended = {"not_before": now + BETWEEN_REQUESTS, "is_urgent": False, "reference": "", "setbacks": 0}
    try:
        if not connection.reference:
            reference = await client.request(connection.token, connection.query)
            asked = {"not_before": now + BETWEEN_REQUESTS, "is_urgent": True, "reference": reference}
            return PollStep(connection.model_copy(update=asked))
        report = await client.collect(connection.token, connection.reference)
    except FlexRefused as refused:
        stopped = connection.model_copy(update=ended | {"is_stopped": True})
        return PollStep(stopped, problem=FeedProblem(f"flex.{refused.fault}", is_told=True))
    except BrokerUnavailable as error:
        if isinstance(error, ReportLost):
            connection = connection.model_copy(update={"reference": ""})
        is_usual = isinstance(error, ReportPending) and connection.setbacks < _USUAL_WAITS
        problem = FeedProblem("unavailable", {"broker": "Interactive Brokers", "cause": error})
        return replace(flex_setback(connection, now), problem=None if is_usual else problem)
    return await asyncio.to_thread(_read, report, connection.model_copy(update=ended), plan, known, now)


def flex_setback(connection: FlexConnection, now: datetime) -> PollStep:
    later: dict[str, object] = {"not_before": now + wait_after(connection.setbacks, BETWEEN_REQUESTS)}
    if connection.setbacks < MOST_SETBACKS:
        later |= {"is_urgent": True, "setbacks": connection.setbacks + 1}
    else:
        later |= {"is_urgent": False, "setbacks": 0, "reference": ""}
    return PollStep(connection.model_copy(update=later))


def _read(
    report: FlexReport,
    connection: FlexConnection,
    plan: DayPlan,
    known: Callable[[], Iterable[LiveFill]],
    now: datetime,
) -> PollStep:
    zone = ZoneInfo(connection.zone)
    found = read_flex_rows(report.rows, zone, known(), now)
    ends = [report_date(text) for text in report.last_dates]
    problem = None
    if found.refusal:
        problem = FeedProblem("flex.bad_row", {"cause": found.refusal})
    elif not ends or None in ends:
        problem = FeedProblem("flex.dates")
    elif plan.trading and plan.opens_at <= now and min(filter(None, ends)) < plan.opens_at.astimezone(zone).date():
        problem = FeedProblem("flex.not_today")
    return PollStep(connection, found.fills, problem)
