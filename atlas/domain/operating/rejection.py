"""Why the model's provider refuses calls, and what the operator can do about it."""

from enum import StrEnum


class Rejection(StrEnum):
    KEY = "key"
    CLOUD_ACCESS = "cloud_access"
    MODEL = "model"
    TIER_CAP = "tier_cap"
    CONTRACT_CAP = "contract_cap"
    SPEND_LIMIT = "spend_limit"
    ACCOUNT_ON_HOLD = "account_on_hold"
    WORKSPACE = "workspace"
    REQUEST = "request"

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


_MEANINGS = {
    Rejection.KEY: "The key is wrong, revoked or lacks permission. Replace ANTHROPIC_API_KEY.",
    Rejection.CLOUD_ACCESS: (
        "The cloud credentials are missing, expired or lack permission, or the model is not enabled for the account."
    ),
    Rejection.MODEL: "It does not know the model id. Correct ATLAS_MODEL.",
    Rejection.TIER_CAP: (
        "The monthly spend cap of your usage tier is reached, and holds until the 1st. Ask for a higher tier."
    ),
    Rejection.CONTRACT_CAP: "The spend limit of your contract is reached. Ask Anthropic to raise it.",
    Rejection.SPEND_LIMIT: "Your own spend limit is reached, or credit has run out. See billing in the Claude Console.",
    Rejection.ACCOUNT_ON_HOLD: "Your organisation is on hold. The Claude Console says how to appeal.",
    Rejection.WORKSPACE: "The workspace does not allow it. Check ATLAS_ANTHROPIC_WORKSPACE and that one's settings.",
    Rejection.REQUEST: "It finds fault with the request. Roll back the last deploy or release.",
}
