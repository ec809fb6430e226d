"""Each way of getting Temporal's settings wrong is told as the setting to correct."""

import socket
from datetime import timedelta

import pytest
from temporalio.service import RPCStatusCode

from atlas.domain.errors import AtlasError
from atlas.domain.operating.roles import ProcessRole
from atlas.runtime import serving
from atlas.runtime.temporal import faults as temporal_faults
from atlas.runtime.temporal.connection import connect
from atlas.runtime.temporal.faults import check_embedded, check_namespace
from atlas.settings import Settings
from tests.fakes.server import FakeServer
from tests.fakes.temporal_gate import certificate, refusing_gate

KEY = {"temporal_api_key": "cloud-key"}


@pytest.fixture
def trusted(tmp_path, monkeypatch):
    monkeypatch.delenv("SSL_CERT_DIR", raising=False)
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate(tmp_path / "server.pem")))
    return tmp_path / "server.pem"


async def told(address, **settings):
    """The same, whether the client connects at once or, as for the web role and Alfred, on first use."""
    settings, messages = Settings(**settings), set()

    async def attempt(lazy):
        await check_namespace(await connect(settings, address, lazy=lazy), settings)

    for lazy in (False, True):
        with pytest.raises(AtlasError) as refusal:
            await attempt(lazy)
        messages.add(str(refusal.value))
    (message,) = messages
    assert "cloud-key" not in message
    return message


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"temporal_namespace": "prod"}, "no namespace 'prod'. Create it, or correct ATLAS_TEMPORAL_NAMESPACE"),
        ({"temporal_tls": True}, "does not speak TLS. Unset ATLAS_TEMPORAL_TLS"),
        (KEY, "does not speak TLS. Unset ATLAS_TEMPORAL_API_KEY"),
        ({"temporal_api_key": "cloud-key\nmore"}, "ATLAS_TEMPORAL_API_KEY holds a line break"),
    ],
)
async def test_against_a_real_server(temporal_address, settings, advice):
    assert advice in await told(temporal_address, **settings)


@pytest.mark.parametrize(
    ("status", "settings", "advice"),
    [
        (RPCStatusCode.UNAUTHENTICATED, KEY, "refuses ATLAS_TEMPORAL_API_KEY"),
        (RPCStatusCode.UNAUTHENTICATED, {"temporal_tls": True}, "Set ATLAS_TEMPORAL_API_KEY"),
        (RPCStatusCode.PERMISSION_DENIED, KEY, "into the namespace 'default'"),
        (RPCStatusCode.UNAUTHENTICATED, {}, "set ATLAS_TEMPORAL_TLS=true"),
        (RPCStatusCode.FAILED_PRECONDITION, KEY, "answered with FAILED_PRECONDITION"),
    ],
)
async def test_against_a_front_door_that_wants_tls_and_a_key(trusted, status, settings, advice):
    with refusing_gate(status, trusted) as address:
        assert advice in await told(address, **settings)


async def test_a_hang_up_on_plain_text_suggests_tls_whichever_status_it_gets():
    hung_up = 'call error after connection: Status { code: Cancelled, source: Canceled, "connection closed" }'
    with pytest.raises(AtlasError, match="set ATLAS_TEMPORAL_TLS=true"):
        async with temporal_faults.explained(Settings(), "temporal:7233"):
            raise RuntimeError(hung_up)


async def test_a_certificate_that_does_not_fit(trusted, tmp_path):
    with refusing_gate(RPCStatusCode.UNAUTHENTICATED, trusted) as address:
        assert "is for another name" in await told(address.replace("localhost", "127.0.0.1"), **KEY)
    with refusing_gate(RPCStatusCode.UNAUTHENTICATED, certificate(tmp_path / "stranger.pem")) as address:
        assert "issuer is not trusted" in await told(address, **KEY)


async def test_an_address_that_is_not_temporals(monkeypatch):
    assert "must be a host and a port" in await told("not an address")
    with FakeServer() as web_page:
        assert "does not speak as Temporal does" in await told(f"127.0.0.1:{web_page.port}")
    monkeypatch.setattr(temporal_faults, "PATIENCE", timedelta(seconds=0.1))
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert "does not answer" in await told(f"127.0.0.1:{silent.getsockname()[1]}")


def test_settings_for_another_temporal_are_not_tried_on_the_embedded_one():
    with pytest.raises(AtlasError, match="no use for ATLAS_TEMPORAL_NAMESPACE or ATLAS_TEMPORAL_API_KEY"):
        check_embedded(Settings(temporal_namespace="prod", **KEY))


@pytest.mark.parametrize("role", [ProcessRole.CONTROL, ProcessRole.AGENT])
async def test_a_role_with_a_worker_does_not_start_on_a_wrong_namespace(tmp_path, temporal_address, role):
    settings = Settings(home=tmp_path, temporal_address=temporal_address, temporal_namespace="prod")
    with pytest.raises(AtlasError, match="ATLAS_TEMPORAL_NAMESPACE"):
        await serving.serve(settings, [role], 0, 0)
