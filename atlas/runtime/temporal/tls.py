"""TLS to Temporal. The files are checked here, since the SDK reports any fault in them as a transport error."""

from datetime import UTC, datetime
from pathlib import Path

from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_pem_private_key
from temporalio.service import TLSConfig

from atlas.domain.errors import AtlasError
from atlas.settings import Settings

CERTIFICATE, KEY, AUTHORITY = "ATLAS_TEMPORAL_CLIENT_CERT", "ATLAS_TEMPORAL_CLIENT_KEY", "ATLAS_TEMPORAL_CA"


def asking_for_tls(settings: Settings) -> list[str]:
    """The settings that turn TLS on, of those that are set."""
    values = {
        "ATLAS_TEMPORAL_API_KEY": settings.temporal_api_key,
        "ATLAS_TEMPORAL_TLS": settings.temporal_tls,
        CERTIFICATE: settings.temporal_client_cert,
        KEY: settings.temporal_client_key,
        AUTHORITY: settings.temporal_ca,
        "ATLAS_TEMPORAL_SERVER_NAME": settings.temporal_server_name,
    }
    return [name for name, value in values.items() if value]


def tls_of(settings: Settings) -> TLSConfig | None:
    if not asking_for_tls(settings):
        return None
    config = TLSConfig(domain=settings.temporal_server_name)
    if settings.temporal_ca:
        config.server_root_ca_cert, _ = _certificates(AUTHORITY, settings.temporal_ca)
    certificate, key = settings.temporal_client_cert, settings.temporal_client_key
    if certificate and key:
        config.client_cert, config.client_private_key = _identity(certificate, key)
    elif certificate or key:
        raise AtlasError(f"A client certificate needs both {CERTIFICATE} and {KEY}. Set both, or neither.")
    return config


def _identity(certificate_file: Path, key_file: Path) -> tuple[bytes, bytes]:
    (chain, own), key = _certificates(CERTIFICATE, certificate_file), _read(KEY, key_file)
    try:
        public = load_pem_private_key(key, None).public_key()
    except TypeError:
        raise AtlasError(f"{KEY} {key_file} needs a passphrase. Save it with none, by `openssl pkey`.") from None
    except (ValueError, UnsupportedAlgorithm):
        raise AtlasError(f"{KEY} {key_file} holds no private key in PEM form.") from None
    if public != own.public_key():
        raise AtlasError(f"{KEY} {key_file} is not the key of the first certificate in {certificate_file}.")
    begins, ends = own.not_valid_before_utc, own.not_valid_after_utc
    if not begins <= datetime.now(UTC) <= ends:
        raise AtlasError(
            f"{CERTIFICATE} {certificate_file} is valid only from {begins:%Y-%m-%d %H:%M} to {ends:%Y-%m-%d %H:%M} "
            "UTC. Renew it, or correct this machine's clock."
        )
    return chain, key


def _certificates(setting: str, file: Path) -> tuple[bytes, x509.Certificate]:
    """The whole file, and the first in it."""
    content = _read(setting, file)
    try:
        return content, x509.load_pem_x509_certificates(content)[0]
    except ValueError:
        raise AtlasError(f"{setting} {file} holds no certificate in PEM form.") from None


def _read(setting: str, file: Path) -> bytes:
    try:
        return file.expanduser().read_bytes()
    except OSError as error:
        raise AtlasError(f"{setting} {file} cannot be read: {error.strerror}.") from error
