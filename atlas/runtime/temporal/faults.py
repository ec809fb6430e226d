"""Says which setting is at fault when Temporal cannot be used."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta

from temporalio.api.enums.v1 import NamespaceState
from temporalio.api.workflowservice.v1 import DescribeNamespaceRequest
from temporalio.client import Client
from temporalio.service import RPCError, RPCStatusCode

from atlas.domain.errors import AtlasError
from atlas.runtime.temporal.tls import AUTHORITY, CERTIFICATE, KEY, asking_for_tls
from atlas.settings import Settings

PATIENCE = timedelta(seconds=10)
# A failure to connect is a RuntimeError, whose text is all that the SDK gives.
_STATUS_IN_TEXT = re.compile(r"Status \{ code: (\w+)")
_CLIENT_REFUSED = re.compile(r"fatal alert: (\w*Certificate|UnknownCA|AccessDenied|DecryptError)")
# TLS 1.3 judges a client after the handshake, so the first call may meet a closed connection before the alert.
_HUNG_UP = re.compile(r"error after connection.*(connection closed|channel closed|BrokenPipe|ConnectionReset)")


async def check_namespace(client: Client, settings: Settings) -> None:
    """Raises AtlasError unless Temporal answers, takes the key and has the namespace."""
    address, request = client.service_client.config.target_host, DescribeNamespaceRequest(namespace=client.namespace)
    async with explained(settings, address):
        found = await client.workflow_service.describe_namespace(request, timeout=PATIENCE)
    if found.namespace_info.state != NamespaceState.NAMESPACE_STATE_REGISTERED:
        raise AtlasError(
            f"The namespace {client.namespace!r} at {address} is out of use. Correct ATLAS_TEMPORAL_NAMESPACE."
        )


@asynccontextmanager
async def explained(settings: Settings, address: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(PATIENCE.total_seconds()):
            yield
    except (RPCError, RuntimeError, ValueError, TimeoutError) as error:
        raise AtlasError(_explanation(error, settings, address)) from error


def _explanation(error: Exception, settings: Settings, address: str) -> str:
    text, namespace, there = str(error), repr(settings.temporal_namespace), f"Temporal at {address}"
    has_key, tls = settings.temporal_api_key is not None, asking_for_tls(settings)
    if isinstance(error, ValueError):
        return f"ATLAS_TEMPORAL_ADDRESS must be a host and a port, such as temporal:7233, and is {address!r}."
    if "InvalidCertificate" in text:
        if "NotValidForName" in text:
            return (
                f"The certificate of {there} is for another name. "
                "Correct ATLAS_TEMPORAL_SERVER_NAME or ATLAS_TEMPORAL_ADDRESS."
            )
        return f"The certificate of {there} has expired, or its issuer is not trusted. Name that in {AUTHORITY}."
    if "InvalidContentType" in text or "tls handshake eof" in text:
        return f"{there} does not speak TLS. Unset {' and '.join(tls)}, or correct ATLAS_TEMPORAL_ADDRESS."
    if _CLIENT_REFUSED.search(text) or (tls and not has_key and _HUNG_UP.search(text)):
        if settings.temporal_client_cert:
            return f"{there} hangs up, as it does on a client that it does not trust. Check {CERTIFICATE}'s issuer."
        return f"{there} hangs up, as it does when it wants a client certificate. Set {CERTIFICATE} and {KEY}."
    # A server that wants TLS hangs up on plain text, which gets one status or another by timing.
    match status := RPCStatusCode.UNKNOWN if not tls and _HUNG_UP.search(text) else _status_of(error):
        case RPCStatusCode.NOT_FOUND | RPCStatusCode.INVALID_ARGUMENT:
            return f"{there} has no namespace {namespace}. Create it, or correct ATLAS_TEMPORAL_NAMESPACE."
        case RPCStatusCode.UNAUTHENTICATED | RPCStatusCode.PERMISSION_DENIED if not has_key:
            return f"{there} lets nobody in without a key. Set ATLAS_TEMPORAL_API_KEY."
        case RPCStatusCode.UNAUTHENTICATED:
            return f"{there} refuses ATLAS_TEMPORAL_API_KEY, which may have expired. Correct it."
        case RPCStatusCode.PERMISSION_DENIED:
            return (
                f"{there} does not let ATLAS_TEMPORAL_API_KEY into the namespace {namespace}. Correct the key, or "
                "ATLAS_TEMPORAL_NAMESPACE, which on Temporal Cloud ends in the account's id."
            )
        case RPCStatusCode.UNKNOWN | RPCStatusCode.INTERNAL | RPCStatusCode.UNIMPLEMENTED:
            hint = "" if tls else " If it speaks only TLS, set ATLAS_TEMPORAL_TLS=true."
            return f"What answers at {address} does not speak as Temporal does. Correct ATLAS_TEMPORAL_ADDRESS.{hint}"
        case None | RPCStatusCode.UNAVAILABLE | RPCStatusCode.DEADLINE_EXCEEDED | RPCStatusCode.CANCELLED:
            port = "" if re.search(r":\d+$", address) else ", which names no port"
            return f"Temporal does not answer at {address}. Start it, or correct ATLAS_TEMPORAL_ADDRESS{port}."
        case _:
            return f"{there} answered with {status.name}. Check its health and its limits."


def _status_of(error: Exception) -> RPCStatusCode | None:
    if isinstance(error, RPCError):
        return error.status
    written = _STATUS_IN_TEXT.search(str(error))
    return RPCStatusCode.__members__.get(re.sub("(?<=.)(?=[A-Z])", "_", written[1]).upper()) if written else None


def check_embedded(settings: Settings) -> None:
    """The Temporal that `atlas up` starts has one namespace, no TLS and no keys."""
    names = ["ATLAS_TEMPORAL_NAMESPACE"] * (settings.temporal_namespace != "default") + asking_for_tls(settings)
    if settings.temporal_address is None and names:
        raise AtlasError(
            f"Atlas's own Temporal has no use for {' or '.join(names)}. Unset that, or set ATLAS_TEMPORAL_ADDRESS."
        )
