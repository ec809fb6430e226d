"""One call to Claude through Anthropic's SDK, and the Anthropic API as its first provider."""

import asyncio
import logging
import re
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import quote

from atlas.domain.operating.rejection import Rejection
from atlas.services.model.errors import ModelBusy, ModelError, ModelOutcomeUnknown, ModelRejected, refusal
from atlas.services.model.messages import ModelAnswer, ModelListing, Request, read_answer, read_listing

if TYPE_CHECKING:
    from anthropic import APIStatusError, AsyncAnthropic, AsyncAnthropicBedrock, AsyncAnthropicVertex

    SdkClient = AsyncAnthropic | AsyncAnthropicBedrock | AsyncAnthropicVertex

# The clouds' clients turn this path into their own.
MESSAGES = "/v1/messages"
_CONNECT_SECONDS = 5.0
_MODEL_VERSION = re.compile(r"claude-[a-z]+-(\d)(?:-(\d{1,2}))?\b")
_FIRST_VERSION_WITH_EFFORT = (4, 6)


class SdkModel(ABC):
    """What the three providers share of being a `Model`."""

    provider: str

    def __init__(self, base_url: str | None, model: str, api_key: str | None = None) -> None:
        self.model = model
        self._api_key = api_key and api_key.strip()
        self._base_url = base_url
        self._opening: asyncio.Task[SdkClient] | None = None

    async def warm_up(self) -> None:
        await self._client()

    async def ask(self, request: Request, seconds: float) -> ModelAnswer:
        body = {"model": self.model, **request.body()}
        if _takes_effort(self.model):
            body["output_config"] = {"effort": "low"}
        content = await self._send(MESSAGES, body, seconds)
        try:
            return read_answer(content)
        except ValueError:
            raise ModelOutcomeUnknown("The model's answer could not be read.") from None

    async def aclose(self) -> None:
        opening, self._opening = self._opening, None
        if opening is not None:
            with suppress(ModelRejected):
                await (await opening).close()

    @abstractmethod
    def _connect(self) -> "SdkClient":
        """With no retries, which are Temporal's job, and no spans, which can be told to carry the conversation."""

    def _refusal(self, error: "APIStatusError") -> ModelError:
        return refusal(error, self.provider)

    def _sign_in_failure(self, error: BaseException) -> ModelError | None:
        """What it means if this error came of fetching credentials, before anything was sent."""
        return None

    async def _send(self, path: str, body: dict[str, object] | None, seconds: float) -> bytes:
        """A POST of the body, or a GET without one."""
        deadline = asyncio.get_running_loop().time() + seconds
        client = await self._client_by(deadline)
        import anthropic
        import httpx2

        if (seconds := deadline - asyncio.get_running_loop().time()) <= 0:
            raise ModelBusy(reason="no time was left to ask")
        # Connecting gives up ahead of the deadline, so that "never sent" is told apart from "no answer".
        connect = min(_CONNECT_SECONDS, seconds * 0.8)
        timeout = httpx2.Timeout(seconds, connect=connect, pool=connect)
        try:
            async with asyncio.timeout_at(deadline):
                # The raw response, because messages.create() builds its result without checking it.
                if body is None:
                    response = await client.get(path, cast_to=httpx2.Response, options={"timeout": timeout})
                else:
                    response = await client.post(path, body=body, cast_to=httpx2.Response, options={"timeout": timeout})
        except anthropic.APIStatusError as error:
            raise self._refusal(error) from None
        except Exception as error:
            if failure := self._sign_in_failure(error):
                raise failure from None
            if not isinstance(error, anthropic.APIConnectionError | TimeoutError):
                raise
            unsent = httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.PoolTimeout
            if isinstance(error.__cause__, unsent | httpx2.ProxyError | httpx2.UnsupportedProtocol):
                raise ModelBusy(reason="it could not be reached") from None
            if isinstance(error, anthropic.APITimeoutError | TimeoutError):
                raise ModelOutcomeUnknown("The model did not answer in time.") from None
            raise ModelOutcomeUnknown("The connection to the model was lost.") from None
        return response.content

    async def _client_by(self, deadline: float) -> "SdkClient":
        if (key := self._api_key) is not None and not (key and key.isascii() and key.isprintable()):
            raise ModelRejected(Rejection.KEY, self.provider)
        try:
            async with asyncio.timeout_at(deadline):
                return await self._client()
        except TimeoutError:
            raise ModelBusy(reason="its client was still loading") from None

    async def _client(self) -> "SdkClient":
        if self._opening is None:
            self._opening = asyncio.create_task(asyncio.to_thread(self._open))
        return await asyncio.shield(self._opening)

    def _open(self) -> "SdkClient":
        import anthropic
        import httpx2

        # At lower levels these log whole requests, or credentials.
        for name in (anthropic.__name__, "httpx2", "httpcore2", "botocore", "google.auth"):
            logging.getLogger(name).setLevel(logging.WARNING)
        try:
            return self._connect()
        except httpx2.InvalidURL:
            raise ModelRejected(Rejection.REQUEST, self.provider) from None


class Claude(SdkModel):
    provider = "Anthropic"

    def __init__(self, api_key: str, base_url: str | None, model: str, workspace: str | None = None) -> None:
        super().__init__(base_url, model, api_key)
        self._workspace = workspace

    async def listing(self, seconds: float) -> ModelListing:
        content = await self._send(f"/v1/models/{quote(self.model, '')}", None, seconds)
        try:
            return read_listing(content)
        except ValueError:
            raise ModelOutcomeUnknown("Its description of the model could not be read.") from None

    def _connect(self) -> "AsyncAnthropic":
        from anthropic import AsyncAnthropic

        return AsyncAnthropic(
            api_key=self._api_key,
            base_url=self._base_url,
            max_retries=0,
            open_telemetry=False,
            default_headers={"anthropic-workspace-id": self._workspace} if self._workspace else None,
        )


def _takes_effort(model: str) -> bool:
    version = _MODEL_VERSION.search(model)
    return version is not None and (int(version[1]), int(version[2] or 0)) >= _FIRST_VERSION_WITH_EFFORT
