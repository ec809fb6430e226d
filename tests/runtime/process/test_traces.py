"""Traces cost nothing when they are off, and a receiver's fault tells no secret."""

import subprocess
import sys

import pytest
from pydantic import SecretStr

from atlas import tracing
from atlas.logs import configure_logs
from atlas.runtime.process.traces import exporting_traces
from tests.fakes.server import FakeServer, HttpResponse


class RefusingReceiver(FakeServer):
    def handle(self, request):
        self.asked = request
        return HttpResponse(401, request.path.encode())


async def test_a_receiver_that_refuses_is_reported_without_its_address_or_key(capsys, monkeypatch):
    configure_logs("debug")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_HEADERS", "x-key=hunter2")
    with RefusingReceiver() as receiver:
        async with exporting_traces(SecretStr(f"{receiver.url}/hunter2/v1/traces")):
            with tracing.span("turn"):
                assert len(tracing.trace_id()) == 32
    assert (receiver.asked.path, receiver.asked.headers["x-key"]) == ("/hunter2/v1/traces", "hunter2")
    log = capsys.readouterr().err
    assert "traces_not_exported" in log
    assert "hunter2" not in log
    assert tracing.trace_id() is None


@pytest.mark.slow
def test_without_an_endpoint_a_span_imports_nothing():
    program = """
import sys
import atlas.runtime.temporal.connection
from atlas import tracing
with tracing.span("turn"):
    tracing.annotate(trace=tracing.trace_id())
print([name for name in sys.modules if "opentelemetry" in name])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
