"""Every way that a call to Claude fails, sorted by whether to try again and whether it may have cost money."""

import math
import re
from functools import cache
from typing import TYPE_CHECKING, Literal, get_args

import structlog

from atlas import metrics
from atlas.domain.operating.rejection import Rejection

if TYPE_CHECKING:
    from anthropic import APIStatusError

log = structlog.get_logger()

# Codes that say more than their status does. The SDK's others pass, blame the request, or belong to other endpoints.
REJECTING_CODES = {
    "enforced_spend_limit_reached": Rejection.TIER_CAP,
    "contract_spend_limit_reached": Rejection.CONTRACT_CAP,
    "linked_organization_spend_limit_reached": Rejection.SPEND_LIMIT,
    "linked_organization_billing_unavailable": Rejection.SPEND_LIMIT,
    "organization_on_hold": Rejection.ACCOUNT_ON_HOLD,
    "claude_code_key_creator_not_member": Rejection.KEY,
    "claude_code_version_too_old": Rejection.KEY,
    "cmek_key_disabled": Rejection.WORKSPACE,
    "cmek_key_network_blocked": Rejection.WORKSPACE,
    "cmek_not_approved": Rejection.WORKSPACE,
    "cmek_not_ruled_out": Rejection.WORKSPACE,
    "cmek_operation_unsupported": Rejection.WORKSPACE,
    "ip_not_in_allowed_range": Rejection.WORKSPACE,
    "inference_geo_required": Rejection.WORKSPACE,
    "linked_billing_required": Rejection.WORKSPACE,
    "organization_type_not_supported": Rejection.WORKSPACE,
    "parent_organization_required": Rejection.WORKSPACE,
    "sandbox_egress_restricted": Rejection.WORKSPACE,
    "workspace_human_review_disabled": Rejection.WORKSPACE,
}
_BUSY_STATUSES = frozenset({408, 409, 429, 499, 500, 502, 503, 504, 529})
_REJECTING_STATUSES = {
    **dict.fromkeys((400, 412, 413, 422, 431, 501), Rejection.REQUEST),
    401: Rejection.KEY,
    402: Rejection.SPEND_LIMIT,
    403: Rejection.KEY,
    404: Rejection.MODEL,
}
# These come with no code, so only the wording tells them apart.
_OUT_OF_MONEY = re.compile(r"usage limit|spend(ing)? limit|credit balance", re.IGNORECASE)
_WRONG_WORKSPACE = re.compile(r"workspace[-_ ]id|wrkspc_", re.IGNORECASE)
_IDENTIFIER = re.compile(r"\w{1,64}", re.ASCII)


class ModelError(Exception):
    """Its text is safe for logs and workflow history. The API's own is dropped, since it can quote the request."""


class ModelBusy(ModelError):
    """Not charged, and worth another try."""

    def __init__(self, retry_after: float | None = None, reason: str = "it is busy") -> None:
        super().__init__(f"The model gave no answer: {reason}.")
        self.retry_after = retry_after


class ModelRejected(ModelError):
    """Not charged, and the same request would be refused again."""

    def __init__(self, cause: Rejection, provider: str) -> None:
        super().__init__(f"{provider} refused the call. {cause.meaning}")
        self.cause = cause


class ModelOutcomeUnknown(ModelError):
    """The request left and no usable answer came back, so it may have been charged."""


def refusal(error: "APIStatusError", provider: str) -> ModelError:
    """An unknown code is taken as its bare status, and an unknown status as busy from 500 up."""
    status, code = error.status_code, error.error_code
    if code in REJECTING_CODES:
        return ModelRejected(REJECTING_CODES[code], provider)
    if code is not None and code not in error_codes():
        report_unknown("error_code", code)
    cause = _REJECTING_STATUSES.get(status)
    if cause is None and status not in _BUSY_STATUSES:
        report_unknown("status", str(status))
        cause = None if status >= 500 else Rejection.REQUEST
    if cause is None:
        return ModelBusy(_seconds(error.response.headers.get("retry-after", "")), f"HTTP {status}")
    if _OUT_OF_MONEY.search(error.message):
        return ModelRejected(Rejection.SPEND_LIMIT, provider)
    return ModelRejected(Rejection.WORKSPACE if _WRONG_WORKSPACE.search(error.message) else cause, provider)


@cache
def error_codes() -> frozenset[str]:
    """Every one that the SDK knows."""
    from anthropic.types.shared.error_details import ErrorDetails

    kinds = get_args(get_args(ErrorDetails)[0])
    return frozenset(code for kind in kinds for code in get_args(kind.model_fields["error_code"].annotation))


def report_unknown(what: Literal["error_code", "status", "stop_reason", "block"], which: str) -> None:
    metrics.MODEL_UNKNOWN.labels(what).inc()
    log.warning("model_unknown", what=what, which=which if _IDENTIFIER.fullmatch(which) else "?")


def _seconds(header: str) -> float | None:
    try:
        seconds = float(header)
    except ValueError:
        return None
    return seconds if 0 <= seconds < math.inf else None
