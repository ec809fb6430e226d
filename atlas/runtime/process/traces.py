"""Sends traces to an OTLP receiver, and carries them across Temporal. Imported only when an endpoint is set."""

import asyncio
import logging
import socket
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import cache

import structlog
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import ReadableSpan, TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, SpanExporter, SpanExportResult
from opentelemetry.trace import Status
from pydantic import SecretStr
from temporalio import worker, workflow
from temporalio.api.common.v1 import Payload
from temporalio.contrib.opentelemetry import TracingInterceptor

from atlas import tracing
from atlas.version import installed_version
from atlas.workflows.contract import WAKE_SIGNAL, Activity, WakeReason

log = structlog.get_logger()

TRACES_PATH = "/v1/traces"
# A receiver that is down holds up a stopping process for this long.
EXPORT_SECONDS = 3


@asynccontextmanager
async def exporting_traces(endpoint: SecretStr) -> AsyncIterator[None]:
    provider = _provider(endpoint)
    tracing.use_tracer(provider.get_tracer("atlas"))
    try:
        yield
    finally:
        tracing.use_tracer(None)
        _provider.cache_clear()
        await asyncio.to_thread(provider.shutdown)


class TemporalTracing(TracingInterceptor):
    """Temporal's own spans for clients and activities.

    Its workflow half would put every turn of a trader's life in the trace that first started their workflow.
    """

    def __init__(self, endpoint: SecretStr) -> None:
        super().__init__(_provider(endpoint).get_tracer("temporalio"))

    def workflow_interceptor_class(  # type: ignore[override]
        self, _input: worker.WorkflowInterceptorClassInput
    ) -> type[worker.WorkflowInboundInterceptor]:
        return _MessageSignals


class _MessageSignals(worker.WorkflowInboundInterceptor):
    """Hands the trace of the latest message to the turn that answers it. Replay does not compare headers."""

    def init(self, outbound: worker.WorkflowOutboundInterceptor) -> None:
        self._turns = _TurnStarts(outbound)
        super().init(self._turns)

    async def handle_signal(self, input: worker.HandleSignalInput) -> None:  # noqa: A002
        if input.signal == WAKE_SIGNAL and WakeReason.MESSAGE in input.args:
            self._turns.headers = input.headers
        await super().handle_signal(input)


class _TurnStarts(worker.WorkflowOutboundInterceptor):
    headers: Mapping[str, Payload] | None = None
    _of_the_local_try: Mapping[str, Payload] | None = None

    def start_local_activity(self, input: worker.StartLocalActivityInput) -> workflow.ActivityHandle[object]:  # noqa: A002
        if input.activity == Activity.TAKE_TURN:
            self._of_the_local_try, self.headers = self.headers, None
            input.headers = {**input.headers, **(self._of_the_local_try or {})}
        return super().start_local_activity(input)

    def start_activity(self, input: worker.StartActivityInput) -> workflow.ActivityHandle[object]:  # noqa: A002
        if input.activity == Activity.TAKE_TURN:
            input.headers = {**input.headers, **(self.headers or self._of_the_local_try or {})}
            self.headers = self._of_the_local_try = None
        return super().start_activity(input)


class _WordlessExporter(SpanExporter):
    """An exception's text may quote a trader or an address with a secret, so only its type leaves the process."""

    def __init__(self, exporter: SpanExporter) -> None:
        self._exporter = exporter
        self._failing = False

    def export(self, spans: Sequence[ReadableSpan]) -> SpanExportResult:
        result = self._exporter.export([_wordless(span) for span in spans])
        was_failing, self._failing = self._failing, result is SpanExportResult.FAILURE
        if self._failing and not was_failing:
            log.warning("traces_not_exported", setting="ATLAS_OTLP_ENDPOINT")
        return result

    def shutdown(self) -> None:
        self._exporter.shutdown()


def _wordless(span: ReadableSpan) -> ReadableSpan:
    attributes = dict(span.attributes or {})
    for event in span.events:
        if kind := (event.attributes or {}).get("exception.type"):
            attributes["error.type"] = kind
    return ReadableSpan(
        span.name,
        span.context,
        span.parent,
        span.resource,
        attributes,
        kind=span.kind,
        status=Status(span.status.status_code),
        start_time=span.start_time,
        end_time=span.end_time,
        instrumentation_scope=span.instrumentation_scope,
    )


@cache
def _provider(endpoint: SecretStr) -> TracerProvider:
    """Never made the global one: libraries would then add spans of their own, and a chat's address is its key."""
    # Its complaints quote the endpoint and the headers, and either may hold a secret.
    logging.getLogger("opentelemetry").setLevel(logging.CRITICAL)
    address = endpoint.get_secret_value().rstrip("/").removesuffix(TRACES_PATH) + TRACES_PATH
    ours = {"service.name": "atlas", "service.version": installed_version(), "host.name": socket.gethostname()}
    provider = TracerProvider(resource=Resource(ours).merge(OTELResourceDetector().detect()), shutdown_on_exit=False)
    exporter = _WordlessExporter(OTLPSpanExporter(address, timeout=EXPORT_SECONDS))
    provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider
