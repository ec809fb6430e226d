"""Mutual TLS: OpenSSL demands a client certificate, in front of a real Temporal."""

import ssl
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from atlas.domain.errors import AtlasError
from atlas.runtime.temporal.connection import connect
from atlas.runtime.temporal.faults import check_embedded
from atlas.runtime.temporal.tls import tls_of
from atlas.settings import Settings
from tests.fakes.temporal_gate import demanding_gate, tls_context
from tests.runtime.temporal.test_temporal_settings import told

PEM, PKCS8 = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8


def issue(folder, host, issuer=None, days=1):
    """Writes HOST.pem and HOST.key. With no issuer it is an authority."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, host)])
    signer, signing_key = issuer or (name, key)
    valid = now - timedelta(days=2), now + timedelta(days=days)
    builder = x509.CertificateBuilder(signer, name, key.public_key(), x509.random_serial_number(), *valid)
    builder = builder.add_extension(x509.BasicConstraints(issuer is None, None), True)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
    (folder / f"{host}.pem").write_bytes(builder.sign(signing_key, hashes.SHA256()).public_bytes(PEM))
    (folder / f"{host}.key").write_bytes(key.private_bytes(PEM, PKCS8, serialization.NoEncryption()))
    return name, key


@pytest.fixture
def files(tmp_path):
    """Gives the settings that are right, but for any file that is named instead."""
    authority = issue(tmp_path, "ca")
    issue(tmp_path, "temporal.internal", authority)
    _, key = issue(tmp_path, "atlas", authority)
    issue(tmp_path, "expired", authority, days=-1)
    issue(tmp_path, "stranger", issue(tmp_path, "other-ca"))
    (tmp_path / "locked.key").write_bytes(key.private_bytes(PEM, PKCS8, serialization.BestAvailableEncryption(b"word")))

    def settings(**changes):
        names = {"client_cert": "atlas.pem", "client_key": "atlas.key", "ca": "ca.pem"} | changes
        paths = {f"temporal_{setting}": name and tmp_path / name for setting, name in names.items()}
        return paths | {"temporal_server_name": "temporal.internal"}

    return settings


@pytest.fixture
def gate(files, tmp_path, temporal_address):
    context = tls_context(tmp_path / "temporal.internal.pem")
    context.load_verify_locations(tmp_path / "ca.pem")
    context.verify_mode = ssl.CERT_REQUIRED
    with demanding_gate(context, temporal_address) as opened:
        yield opened


async def test_the_certificate_lets_atlas_in(files, gate):
    address, admitted = gate
    client = await connect(Settings(**files()), address)
    assert (await client.count_workflows("WorkflowId = 'nobody'")).count == 0
    assert set(admitted) == {"atlas"}


async def test_a_handshake_that_fails_names_the_setting(files, gate):
    address, admitted = gate
    assert "Set ATLAS_TEMPORAL_CLIENT_CERT and" in await told(address, **files(client_cert=None, client_key=None))
    stranger = files(client_cert="stranger.pem", client_key="stranger.key")
    assert "Check ATLAS_TEMPORAL_CLIENT_CERT" in await told(address, **stranger)
    assert "ATLAS_TEMPORAL_CA" in await told(address, **files(ca="other-ca.pem"))
    assert "ATLAS_TEMPORAL_SERVER_NAME" in await told(address, **files() | {"temporal_server_name": None})
    assert admitted == []


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"client_key": None}, "needs both"),
        ({"client_cert": None}, "needs both"),
        ({"client_cert": "absent.pem"}, "ATLAS_TEMPORAL_CLIENT_CERT .* cannot be read: No such file"),
        ({"ca": "."}, "ATLAS_TEMPORAL_CA .* cannot be read: Is a directory"),
        ({"ca": "ca.key"}, "ATLAS_TEMPORAL_CA .* holds no certificate"),
        ({"client_cert": "atlas.key"}, "ATLAS_TEMPORAL_CLIENT_CERT .* holds no certificate"),
        ({"client_key": "atlas.pem"}, "ATLAS_TEMPORAL_CLIENT_KEY .* holds no private key"),
        ({"client_key": "locked.key"}, "ATLAS_TEMPORAL_CLIENT_KEY .* needs a passphrase"),
        ({"client_key": "stranger.key"}, "is not the key of"),
        ({"client_cert": "expired.pem", "client_key": "expired.key"}, "is valid only from .* Renew it"),
    ],
)
def test_a_bad_file_is_named(files, changes, said):
    with pytest.raises(AtlasError, match=said):
        tls_of(Settings(**files(**changes)))


def test_the_embedded_server_takes_none_and_a_server_name_takes_no_port(files, monkeypatch):
    with pytest.raises(AtlasError, match="no use for ATLAS_TEMPORAL_CLIENT_CERT"):
        check_embedded(Settings(**files()))
    monkeypatch.setenv("ATLAS_TEMPORAL_SERVER_NAME", "temporal.internal:7233")
    with pytest.raises(AtlasError, match="ATLAS_TEMPORAL_SERVER_NAME is not valid"):
        Settings.from_environment()
