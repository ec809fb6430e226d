"""Claude on Amazon Bedrock and on Google's Vertex AI. Each finds its credentials as its cloud's own tools do."""

import re
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from atlas.domain.errors import AtlasError
from atlas.domain.operating.rejection import Rejection
from atlas.services.model.client import MESSAGES, SdkModel
from atlas.services.model.errors import ModelBusy, ModelError, ModelRejected, refusal
from atlas.services.model.messages import ModelListing

if TYPE_CHECKING:
    from anthropic import APIStatusError, AsyncAnthropicBedrock, AsyncAnthropicVertex

_PROFILE = re.compile(r"(?:global|us|eu|apac|au|jp)\.anthropic\.(.+?)(?:-v\d+(?::\d+)?)?")
_GEOGRAPHY = re.compile(r"(us|eu)-[a-z]+-\d")
# Bedrock answers a wrong model id with the same status and type as a wrong request.
_WRONG_MODEL = re.compile(r"model identifier|inference profile", re.IGNORECASE)
_PASSING_ON_BEDROCK = ("ModelErrorException", "ServiceQuotaExceededException")


class CloudModel(SdkModel):
    listed_as: str
    """The model's name on Anthropic's price list, if its id shows that."""
    is_regional: bool

    async def listing(self, seconds: float) -> ModelListing:
        """Neither cloud describes a model. A request with no messages gets past every other check, and is free."""
        try:
            await self._send(MESSAGES, {"model": self.model, "max_tokens": 1, "messages": []}, seconds)
        except ModelRejected as rejection:
            if rejection.cause is not Rejection.REQUEST:
                raise
        return ModelListing(id=self.model)

    def _refusal(self, error: "APIStatusError") -> ModelError:
        # Google's 400 for a model that a region or an organisation's policy does not allow.
        if error.status_code in (401, 403) or "FAILED_PRECONDITION" in error.message:
            return ModelRejected(Rejection.CLOUD_ACCESS, self.provider)
        return refusal(error, self.provider)


class Bedrock(CloudModel):
    provider = "Bedrock"

    def __init__(self, region: str, base_url: str | None, model: str, api_key: str | None = None) -> None:
        """A plain name becomes the inference profile that keeps requests inside the region's geography."""
        if model.startswith("claude-"):
            if not (geography := _GEOGRAPHY.fullmatch(region)):
                raise AtlasError(
                    f"In {region}, set ATLAS_MODEL to an inference profile's id, such as global.anthropic.{model}."
                )
            model = f"{geography[1]}.anthropic.{model}"
        super().__init__(base_url, model, api_key)
        self._region = region
        self.listed_as = profile[1] if (profile := _PROFILE.fullmatch(model)) else model
        self.is_regional = not model.startswith("global.")

    def _connect(self) -> "AsyncAnthropicBedrock":
        from anthropic import AsyncAnthropicBedrock

        client = AsyncAnthropicBedrock(
            aws_region=self._region, base_url=self._base_url, max_retries=0, open_telemetry=False
        )
        # Left to itself, the SDK takes an empty AWS_BEARER_TOKEN_BEDROCK for a key.
        client.api_key = self._api_key
        return client

    def _refusal(self, error: "APIStatusError") -> ModelError:
        if error.response.headers.get("x-amzn-errortype", "").startswith(_PASSING_ON_BEDROCK):
            return ModelBusy(reason=f"HTTP {error.status_code}")
        if error.status_code == 400 and _WRONG_MODEL.search(error.message):
            return ModelRejected(Rejection.MODEL, self.provider)
        return super()._refusal(error)

    def _sign_in_failure(self, error: BaseException) -> ModelError | None:
        from botocore import exceptions as aws

        if isinstance(error, aws.CredentialRetrievalError) or isinstance(error.__cause__, aws.BotoCoreError):
            return ModelBusy(reason="AWS's credentials could not be fetched")
        # The SDK raises a bare RuntimeError when boto3 finds no credentials.
        is_missing = isinstance(error, RuntimeError) and "credentials" in str(error)
        if is_missing or isinstance(error, aws.BotoCoreError | aws.ClientError):
            return ModelRejected(Rejection.CLOUD_ACCESS, self.provider)
        return None


class Vertex(CloudModel):
    provider = "Vertex AI"

    def __init__(self, region: str, base_url: str | None, model: str, project: str) -> None:
        if not _has_google_auth():
            raise AtlasError("ATLAS_MODEL_PROVIDER=vertex needs Atlas's `vertex` extra. Install atlas-coach[vertex].")
        super().__init__(base_url, model)
        self._region, self._project = region, project
        self.listed_as = model.partition("@")[0]
        self.is_regional = region != "global"

    def _connect(self) -> "AsyncAnthropicVertex":
        from anthropic import AsyncAnthropicVertex

        return AsyncAnthropicVertex(
            region=self._region, project_id=self._project, base_url=self._base_url, max_retries=0, open_telemetry=False
        )

    def _sign_in_failure(self, error: BaseException) -> ModelError | None:
        from google.auth.exceptions import GoogleAuthError

        # The SDK wraps the error when the token service could not be reached.
        if not isinstance(error, GoogleAuthError) and not isinstance(error.__cause__, GoogleAuthError):
            return None
        if not isinstance(error, GoogleAuthError) or error.retryable:
            return ModelBusy(reason="Google's credentials could not be fetched")
        return ModelRejected(Rejection.CLOUD_ACCESS, self.provider)


def _has_google_auth() -> bool:
    with suppress(ModuleNotFoundError):
        return find_spec("google.auth") is not None
    return False
