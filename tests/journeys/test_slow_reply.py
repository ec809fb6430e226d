"""One reply, held up by an overloaded model, as the log, `tenant why` and a trace each tell of it."""

import json

import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from opentelemetry.proto.trace.v1.trace_pb2 import Status

from atlas.messaging.channels.telegram.channel import TelegramChannel
from atlas.ops.views.turn_timings import turn_timings
from atlas.services.channel_errors import NotSent
from tests.fakes.anthropic import error, hang, say
from tests.fakes.server import FakeServer, HttpResponse
from tests.fakes.waiting import eventually_async

pytestmark = pytest.mark.slow

HERS, ITS = "I keep thinking about the zeppelin", "Tell me about the gondola."


class OtlpReceiver(FakeServer):
    def __init__(self):
        super().__init__()
        self.bodies = []

    def handle(self, request):
        assert (request.path, request.headers.get_content_type()) == ("/v1/traces", "application/x-protobuf")
        self.bodies.append(request.body)
        return HttpResponse(200)

    @property
    def spans(self):
        batches = [each for body in self.bodies for each in ExportTraceServiceRequest.FromString(body).resource_spans]
        return [span for batch in batches for scope in batch.scope_spans for span in scope.spans]


async def test_a_slow_reply_is_followed_from_webhook_to_send_without_a_word_of_it(
    stage, anthropic, telegram, capsys, monkeypatch
):
    with OtlpReceiver() as receiver:
        await stage.start("2026-03-07 10:00", ATLAS_OTLP_ENDPOINT=receiver.url)
        nadia = await stage.add()
        await nadia.say("Hello")

        slow = hang(then=say(ITS))
        anthropic.script.extend([error(529, retry_after=0.3, message=HERS), slow])
        asked = len(anthropic.requests)
        telegram.write(nadia.chat, HERS)
        await eventually_async(lambda: len(anthropic.requests) == asked + 2)
        assert turn_timings(stage.platform.fleet, nadia.id).waiting_seconds >= 0.3
        slow.release()
        await stage.settle()
        assert nadia.received[-1] == ITS
        timings = turn_timings(stage.platform.fleet, nadia.id)

        async def fail_with_words(*_):
            monkeypatch.setattr(channel, "send", send)
            raise NotSent from ValueError(f"{HERS} {nadia.link}")

        send = (channel := TelegramChannel).send
        monkeypatch.setattr(channel, "send", fail_with_words)
        telegram.write(nadia.chat, "/help")
        await eventually_async(lambda: channel.send is send)
        await stage.stop()

    hello, turn = timings.turns[-2:]
    assert (timings.still_waiting, turn.attempt, turn.outcome, turn.delivery) == ([], 2, "spoke", "sent")
    assert turn.waited_seconds >= 0.3
    assert 0 < turn.model_seconds < turn.total_seconds - turn.waited_seconds

    log = capsys.readouterr().err
    lines = [json.loads(line) for line in log.splitlines() if turn.trace_id in line]
    assert [(line["event"], line["attempt"]) for line in lines] == [("model_retry", 1), ("turn", 2)]
    assert "HTTP 529" in lines[0]["cause"]
    assert lines[1].items() >= {"turn": turn.id, "voice": "model", "total_seconds": turn.total_seconds}.items()

    spans = {span.span_id: span for span in receiver.spans if span.trace_id.hex() == turn.trace_id}

    def path(span):
        return [*path(spans[span.parent_span_id]), span.name] if span.parent_span_id else [span.name]

    (sent,) = (span for span in spans.values() if span.name == "send")
    across = ["SignalWithStartWorkflow:TraderWorkflow", "RunActivity:take_turn"]
    assert path(sent) == ["webhook", "intake", *across, "turn", "send"]
    calls = sorted((span.start_time_unix_nano, span.status.code) for span in spans.values() if span.name == "model")
    assert [code for _, code in calls] == [Status.STATUS_CODE_ERROR, Status.STATUS_CODE_UNSET]
    assert hello.trace_id not in (None, turn.trace_id)

    assert b"NotSent" in b"".join(receiver.bodies)
    assert not any(span.events or span.status.message for span in receiver.spans)
    for secret in ("zeppelin", "gondola", "Nadia", nadia.link.rpartition("/")[2], telegram.token, anthropic.key):
        assert secret not in log
        assert secret.encode() not in b"".join(receiver.bodies)
