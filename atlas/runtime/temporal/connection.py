"""The connection to Temporal, and the two kinds of worker."""

import logging
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import cache

from temporalio.client import Client, Interceptor
from temporalio.contrib.pydantic import PydanticPayloadConverter
from temporalio.converter import CompositePayloadConverter, DataConverter
from temporalio.runtime import LogForwardingConfig, LoggingConfig, Runtime, TelemetryConfig
from temporalio.worker import (
    FixedSizeSlotSupplier,
    PollerBehaviorSimpleMaximum,
    UnsandboxedWorkflowRunner,
    Worker,
    WorkerTuner,
)

from atlas.activities.error_filter import ErrorFilter
from atlas.activities.local_turns import MOST_TURNS
from atlas.domain.errors import AtlasError
from atlas.runtime.process.thread_pools import ThreadPools
from atlas.runtime.temporal.faults import check_namespace, explained
from atlas.runtime.temporal.tls import tls_of
from atlas.runtime.temporal.worker_slots import WorkerSlots
from atlas.settings import Settings
from atlas.version import installed_version
from atlas.workflows.fresh_start import CANNOT_FOLLOW, FreshStarts

# Above the number of active traders, or each wake-up would replay a history.
CACHED_WORKFLOWS = 12_000
MOST_ACTIVITIES = 400
# A workflow keeps its slot while a local activity runs.
MOST_OTHER_TASKS = MOST_TURNS + 100
# How long a workflow waits for a worker that has died before any other may take it.
STICKY_PATIENCE = timedelta(seconds=2)
# Mornings fall due on whole seconds. A task that finds no poller waiting is written to Temporal's store and read back.
WORKFLOW_POLLERS = 20
# The SDK's warning that a workflow task was slow. One that holds a turn lasts as long as the model takes.
_SLOW_TASK = "[TMPRL1104]"


class _SharedConverters(CompositePayloadConverter):
    """Every run gets a converter of its own, and would otherwise build and keep its own parser for each type."""

    _shared = tuple(PydanticPayloadConverter().converters.values())

    def __init__(self) -> None:
        super().__init__(*self._shared)


async def connect(settings: Settings, address: str, *, lazy: bool = False) -> Client:
    """Raises AtlasError, naming the setting at fault. A lazy client makes no call until it is first used."""
    key = settings.temporal_api_key and settings.temporal_api_key.get_secret_value()
    # The SDK would leave out a key that does not fit in a header, without a word.
    if key and not (key.isascii() and key.isprintable()):
        raise AtlasError("ATLAS_TEMPORAL_API_KEY holds a line break or a character that no key has. Paste it again.")
    tls = tls_of(settings)
    async with explained(settings, address):
        client = await Client.connect(
            address,
            namespace=settings.temporal_namespace,
            api_key=key or None,
            tls=tls or False,
            data_converter=DataConverter(payload_converter_class=_SharedConverters),
            interceptors=_tracing(settings),
            lazy=lazy,
            runtime=_runtime(),
        )
    if not lazy:
        await check_namespace(client, settings)
    return client


def _tracing(settings: Settings) -> list[Interceptor]:
    """A worker takes on its client's interceptors."""
    if settings.otlp_endpoint is None:
        return []
    from atlas.runtime.process.traces import TemporalTracing

    return [TemporalTracing(settings.otlp_endpoint)]


@cache
def _runtime() -> Runtime:
    """The SDK's core would write its warnings to standard output. This sends them to our log."""
    logger = logging.getLogger("temporalio.core")
    logger.addFilter(lambda record: _SLOW_TASK not in record.getMessage())
    forwarding = LogForwardingConfig(logger)
    return Runtime(telemetry=TelemetryConfig(logging=LoggingConfig(LoggingConfig.default.filter, forwarding)))


def worker(
    client: Client,
    queue: str,
    activities: Sequence[Callable[..., object]],
    workflows: Sequence[type] = (),
    *,
    drain_seconds: float = 3,
    lanes: ThreadPools | None = None,
) -> Worker:
    usual = FixedSizeSlotSupplier(MOST_OTHER_TASKS)
    slots = WorkerSlots(MOST_ACTIVITIES, lanes.is_behind) if lanes else FixedSizeSlotSupplier(MOST_ACTIVITIES)
    return Worker(
        client,
        task_queue=queue,
        activities=activities,
        workflows=workflows,
        # By default the SDK reads and hashes every module that is loaded.
        build_id=installed_version(),
        workflow_task_poller_behavior=PollerBehaviorSimpleMaximum(WORKFLOW_POLLERS),
        # A sandbox for each run would more than double its memory. The tests replay the workflows inside one.
        workflow_runner=UnsandboxedWorkflowRunner(),
        interceptors=[ErrorFilter(), FreshStarts()],
        workflow_failure_exception_types=CANNOT_FOLLOW,
        max_cached_workflows=CACHED_WORKFLOWS,
        tuner=WorkerTuner.create_composite(
            workflow_supplier=usual, activity_supplier=slots, local_activity_supplier=usual, nexus_supplier=usual
        ),
        sticky_queue_schedule_to_start_timeout=STICKY_PATIENCE,
        max_heartbeat_throttle_interval=timedelta(seconds=2),
        graceful_shutdown_timeout=timedelta(seconds=drain_seconds),
    )
