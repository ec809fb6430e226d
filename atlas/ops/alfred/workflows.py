"""Checks on Temporal. While all is well they cost three calls, whatever the size of the fleet."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from temporalio.api.enums.v1 import TaskQueueType
from temporalio.api.taskqueue.v1 import TaskQueue
from temporalio.api.workflowservice.v1 import DescribeTaskQueueRequest, ListWorkflowExecutionsRequest
from temporalio.client import Client, WorkflowExecutionDescription, WorkflowExecutionStatus
from temporalio.service import RPCError, RPCStatusCode

from atlas.ops.alfred.findings import HealthCheck, Sighting, among
from atlas.ops.alfred.traders import PATIENCE, overdue
from atlas.tenants.db.tables.core import tenants
from atlas.tenants.fleet.handle import COACHED, SCHEDULED, Fleet, ids_where
from atlas.workflows.contract import TRADER_WORKFLOW, Queues, trader_workflow_id

CALL = timedelta(seconds=5)
# A worker with nothing to do asks again every minute.
POLLED_WITHIN = timedelta(minutes=2)
MOST_EXAMINED = 50
# Either a workflow has stored its next wake-up, or no flag is up that would have the sweep start one.
_SHOULD_RUN = sa.and_(SCHEDULED, tenants.c.next_wake_at.is_not(None) | tenants.c.wake_due.is_(None))

Connect = Callable[[], Awaitable[Client]]


@dataclass(frozen=True)
class WorkflowList:
    """What the database expects of Temporal."""

    running: frozenset[str]
    overdue: frozenset[str]
    unplanned: frozenset[str]
    starting: int
    """How many more may be running by the time that Temporal is asked."""


def take_roll(fleet: Fleet, now: datetime) -> WorkflowList:
    needed_since = sa.case((COACHED, tenants.c.created_at), else_=tenants.c.hold_since)
    unplanned = sa.and_(SCHEDULED, tenants.c.next_wake_at.is_(None), needed_since < now - PATIENCE)
    with fleet.reading() as connection:
        running, late, lost = (
            frozenset(ids_where(connection, each)) for each in (_SHOULD_RUN, overdue(now), unplanned)
        )
        starting = connection.scalar(sa.select(sa.func.count()).where(SCHEDULED, ~_SHOULD_RUN))
    return WorkflowList(running, late, lost, starting or 0)


def flag(fleet: Fleet, traders: Collection[str]) -> int:
    """Has the sweep wake each workflow, which also starts one that is missing. Gives how many flags were down."""
    ordered, raised = sorted(traders), 0
    for start in range(0, len(ordered), 500):
        down = sa.and_(tenants.c.id.in_(ordered[start : start + 500]), SCHEDULED, tenants.c.wake_due.is_(None))
        with fleet.writing() as connection:
            raised += connection.execute(tenants.update().where(down), {"wake_due": 0.0}).rowcount
    return raised


async def check_workers(client: Client, queues: Queues) -> list[Sighting]:
    roles = {"control": queues.control, "agent": queues.agent}
    missing = [role for role, queue in roles.items() if not await _is_polled(client, queue)]
    return [Sighting(HealthCheck.WORKER_MISSING, detail=f"Not running: {' and '.join(missing)}.")] if missing else []


async def check_workflows(client: Client, queues: Queues, roll: WorkflowList) -> list[Sighting]:
    unlisted = await _unlisted(client, queues, roll)
    suspects = [*sorted(unlisted), *sorted(roll.overdue - unlisted), *sorted(roll.unplanned - unlisted)]
    examined = suspects[:MOST_EXAMINED]
    answers = await asyncio.gather(*(_running(client, each) for each in examined), return_exceptions=True)
    runs = {each: run for each, run in zip(examined, answers, strict=True) if not isinstance(run, BaseException)}
    # Temporal has just answered a count, so one workflow that it cannot describe is that trader's trouble.
    undescribed = set(examined) - runs.keys()
    dead = {trader for trader, run in runs.items() if run is None} & roll.running
    # Temporal's list lags a little, so it is believed only where it was right about every one that was examined.
    if unlisted.intersection(examined) <= dead:
        dead |= unlisted
    long_ago = datetime.now(UTC) - PATIENCE
    never_planned = {trader for trader in roll.unplanned if (run := runs.get(trader)) and run.start_time < long_ago}
    detail = _retrying([run for trader, run in runs.items() if run and trader in roll.overdue | never_planned])
    return [
        *among(HealthCheck.WORKFLOW_DEAD, dead),
        *among(HealthCheck.WORKFLOW_OVERDUE, (roll.overdue | never_planned | undescribed) - dead, detail),
    ]


async def _is_polled(client: Client, queue: str) -> bool:
    request = DescribeTaskQueueRequest(
        namespace=client.namespace,
        task_queue=TaskQueue(name=queue),
        task_queue_type=TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY,
    )
    answer = await client.workflow_service.describe_task_queue(request, timeout=CALL)
    lately = datetime.now(UTC) - POLLED_WITHIN
    return any(poller.last_access_time.ToDatetime(UTC) >= lately for poller in answer.pollers)


async def _unlisted(client: Client, queues: Queues, roll: WorkflowList) -> frozenset[str]:
    """Listing a large fleet takes seconds of both processes, so it is done only when the count is unexplained."""
    queue = queues.control.replace("\\", "\\\\").replace("'", "\\'")
    query = f"WorkflowType = '{TRADER_WORKFLOW}' AND ExecutionStatus = 'Running' AND TaskQueue = '{queue}'"
    if 0 <= (await client.count_workflows(query, rpc_timeout=CALL)).count - len(roll.running) <= roll.starting:
        return frozenset()
    # The client's own iterator would decode every run's search attributes.
    request, listed = ListWorkflowExecutionsRequest(namespace=client.namespace, query=query), set[str]()
    while True:
        page = await client.workflow_service.list_workflow_executions(request, retry=True, timeout=CALL)
        listed.update(run.execution.workflow_id for run in page.executions)
        if not page.next_page_token:
            return frozenset(trader for trader in roll.running if trader_workflow_id(trader) not in listed)
        request.next_page_token = page.next_page_token


async def _running(client: Client, trader: str) -> WorkflowExecutionDescription | None:
    """Asks the server and not the workflow, so the answer needs no worker."""
    try:
        run = await client.get_workflow_handle(trader_workflow_id(trader)).describe(rpc_timeout=CALL)
    except RPCError as error:
        if error.status is RPCStatusCode.NOT_FOUND:
            return None
        raise
    return run if run.status in (WorkflowExecutionStatus.RUNNING, WorkflowExecutionStatus.CONTINUED_AS_NEW) else None


def _retrying(runs: Collection[WorkflowExecutionDescription]) -> str:
    failing = {
        f"{pending.activity_type.name} ({pending.last_failure.application_failure_info.type or 'timed out'})"
        for run in runs
        for pending in run.raw_description.pending_activities
        if pending.attempt > 1
    }
    return f"Being retried: {', '.join(sorted(failing))}." if failing else ""
