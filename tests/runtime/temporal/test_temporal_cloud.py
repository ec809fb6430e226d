"""Temporal Cloud is out of reach, so a TLS proxy that reads each call's headers stands before a real server."""

import asyncio

import pytest
from hpack import Decoder
from hyperframe.frame import Frame, HeadersFrame

from atlas.domain.errors import AtlasError
from atlas.runtime.temporal.connection import connect
from atlas.settings import Settings
from tests.fakes.temporal_gate import PREFACE_BYTES, certificate, tls_context


async def test_an_api_key_turns_on_tls_and_goes_with_every_call(temporal_address, tmp_path, monkeypatch):
    trusted, calls, relays = certificate(tmp_path / "server.pem"), [], []
    context = tls_context(trusted)

    async def answers(reader, writer):
        while chunk := await reader.read(65536):
            writer.write(chunk)

    async def requests(reader, writer):
        decoder = Decoder()
        writer.write(await reader.readexactly(PREFACE_BYTES))
        while True:
            head = await reader.readexactly(9)
            frame, length = Frame.parse_frame_header(memoryview(head))
            body = await reader.readexactly(length)
            if isinstance(frame, HeadersFrame):
                frame.parse_body(memoryview(body))
                calls.append(dict(decoder.decode(frame.data)))
            writer.write(head + body)

    async def relay(from_client, to_client):
        from_server, to_server = await asyncio.open_connection(*temporal_address.split(":"))
        relays.append(
            (
                asyncio.gather(
                    requests(from_client, to_server), answers(from_server, to_client), return_exceptions=True
                ),
                to_server,
                to_client,
            )
        )

    proxy = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=context)
    address = f"localhost:{proxy.sockets[0].getsockname()[1]}"
    settings = Settings(temporal_api_key="cloud-key")
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate(tmp_path / "stranger.pem")))
    with pytest.raises(AtlasError):
        await connect(settings, address)
    assert calls == []

    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    client = await connect(settings, address)
    assert (await client.count_workflows("WorkflowId = 'nobody'")).count == 0
    assert {call["authorization"] for call in calls} == {"Bearer cloud-key"}
    assert calls[-1]["temporal-namespace"] == "default"
    proxy.close()
    for work, *writers in relays:
        work.cancel()
        for writer in writers:
            writer.close()
